"""Two systems side by side, on the cases that both were scored on."""

from dataclasses import dataclass

import pandas as pd

from chartaudit.study.errors import BadInput, ChartauditError
from scoring.scorecard.paired import Difference, Scores
from scoring.scorecard.rows import ACCURACIES, ALL, of_cases, prepared


@dataclass(frozen=True)
class Comparison:
    board: pd.DataFrame
    """The two rows of the leaderboard, by system."""
    unjudged: dict[str, int]
    """For each of the two that is not yet judged, the attempts that wait."""
    metric: str
    """The strictest accuracy that is known of both. The scenarios and the cases are compared on it."""
    overall: dict[str, Difference]
    """By metric."""
    by_scenario: dict[str, Difference]
    cases: pd.DataFrame
    """Those that differ, the widest first: `gap`, and one attempt of the system that did worse."""
    only_in_accuracy: pd.DataFrame
    """Likewise, those that are level on `metric` and differ in plain accuracy."""


def compare(board: pd.DataFrame, attempts: pd.DataFrame, listed: pd.DataFrame, a: str, b: str) -> Comparison:
    """From the tables `leaderboard`, `attempts` and `cases`."""
    board = board.set_index("system")
    for name in (a, b):
        if name not in board.index:
            raise BadInput(f"The leaderboard has no system {name!r}. It has: {', '.join(board.index)}.")
    if a == b:
        raise BadInput("Name two different systems.")
    metric = min(board.loc[[a, b], "ranked_by"], key=ACCURACIES.index)
    metrics = ACCURACIES[: ACCURACIES.index(metric) + 1]
    attempts = attempts[attempts["system"].isin([a, b])]
    if not attempts["case_id"].isin(listed["case_id"]).all():
        raise ChartauditError("The cases have changed since they were scored. Run `chartaudit run` first.")
    rows = prepared(attempts, *of_cases(listed), judged=metrics == ACCURACIES)
    rows = rows[rows["scored"] & (rows["scenario"] != ALL)]
    unjudged = {str(name): len(own) for name, own in rows[rows["unjudged"]].groupby("system")}
    if unjudged:
        metric, metrics = ACCURACIES[1], ACCURACIES[:2]
    scores = {name: Scores(rows, name, [a, b]) for name in metrics}
    overall = {name: found.difference(a, b) for name, found in scores.items()}
    if not overall[metric].cases:
        raise BadInput(f"No case is scored for both {a} and {b}. Run `chartaudit run` to finish them.")
    by_scenario = {
        str(scenario): found
        for scenario, own in rows.groupby("scenario")
        if (found := Scores(own, metric, [a, b]).difference(a, b)).cases
    }
    cases, plain = (_differing(rows, scores[name], name, a, b) for name in (metric, ACCURACIES[0]))
    others = plain[~plain["case_id"].isin(cases["case_id"])]
    return Comparison(board.loc[[a, b]], unjudged, metric, overall, by_scenario, cases, others)


def _differing(rows: pd.DataFrame, scores: Scores, metric: str, a: str, b: str) -> pd.DataFrame:
    means = scores.means.dropna().droplevel(["cluster", "patient"])
    gaps = (means[a] - means[b]).rename("gap")
    worst = rows.sort_values([metric, "trial"]).drop_duplicates(["system", "case_id"])
    worst = worst.join(gaps[gaps != 0], on="case_id", how="inner")
    worst = worst[(worst["system"] == b) == (worst["gap"] > 0)].sort_values("case_id")
    return worst.sort_values("gap", key=abs, ascending=False, kind="stable")
