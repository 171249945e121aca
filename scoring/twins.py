"""Whether a system's verdict depends on the evidence: its answers to the two twins of each pair."""

from collections.abc import Mapping, Sequence

import pandas as pd

from chartaudit.scenarios.twins.pairs import Twins
from chartaudit.study.answers import ABSTENTIONS
from chartaudit.study.cases import TWIN_KINDS
from scoring.case_tables import cases_table
from scoring.scorecard.rows import ALL, SCOPE, by_scope, share, typed
from scoring.tables import REAL, TEXT, WHOLE, frame

COUNTS = ("planned", "scored", "right_on_control", "abstained", "lack_of_data", "kept_verdict")
TWINS = {
    **dict.fromkeys(SCOPE, TEXT),
    **dict.fromkeys(COUNTS, WHOLE),
    **dict.fromkeys(("abstention_rate", "abstention_rate_low", "abstention_rate_high"), REAL),
    **dict.fromkeys(("control_confidence", "confidence_change", "kept_confidence_change"), REAL),
}
PAIRS = dict.fromkeys(("scenario", "removed"), TEXT) | dict.fromkeys(
    ("eligible", "unmade", "unconfirmed", "pairs"), WHOLE
)
TWIN_LISTS = {
    "twins": "On counterfactual twins",
    "right_on_control": "Right on the twin with the evidence",
    "abstained": "Abstained on the twin without the evidence",
    "kept_verdict": "Kept its verdict on the twin without the evidence",
}


def twin_tables(
    made: Sequence[tuple[str, Twins]], attempts: pd.DataFrame, joined: Mapping[int, int]
) -> dict[str, pd.DataFrame]:
    """`made` gives each scenario's twins, after the words for what was removed. With none, both are empty.

    `joined` gives the patient who stands for two siblings.
    """
    pairs = [dict(twins) | {"removed": text, "pairs": twins.pairs} for text, twins in made]
    cases = cases_table([case for _, twins in made for case in twins.cases])
    cases["subject_id"] = cases["subject_id"].map(lambda subject: joined.get(subject, subject))
    return {"twin_pairs": frame(pairs, PAIRS), "twins": twins_table(attempts, cases)}


def twins_table(attempts: pd.DataFrame, cases: pd.DataFrame) -> pd.DataFrame:
    """By system and scenario, and over all scenarios. Each trial of a pair counts once."""
    if attempts["twin_kind"].isna().all():
        return pd.DataFrame(columns=list(TWINS)).astype(TWINS)
    # Imported here, so that a run without twins does not load scipy.
    from scoring.scorecard.intervals import interval

    rows = _pairs(attempts, cases)
    flags = _flags(rows)
    before, after = (rows[f"confidence_{kind}"].astype(float) for kind in TWIN_KINDS)
    means = {
        "control_confidence": before.where(flags["right_on_control"]),
        "confidence_change": (after - before).where(flags["right_on_control"]),
        "kept_confidence_change": (after - before).where(flags["kept_verdict"]),
    }
    table = by_scope(rows, flags).sum().join(by_scope(rows, means).mean())
    table["abstention_rate"] = share(table["abstained"], table["right_on_control"])
    hits = flags["abstained"].astype(float).where(flags["right_on_control"])
    table = table.join(interval(rows, hits).add_prefix("abstention_rate_"))
    return typed(table.reset_index())[list(TWINS)].astype(TWINS)


def twin_lists(attempts: pd.DataFrame, cases: pd.DataFrame) -> dict[str, pd.Series]:
    """Whether each attempt is in each of TWIN_LISTS. One attempt stands for its pair."""
    rows = _pairs(attempts, cases)
    flags, lists = _flags(rows), {"twins": attempts["twin_kind"].notna()}
    for name, kind in (
        ("right_on_control", "control"),
        ("abstained", "removed"),
        ("kept_verdict", "removed"),
    ):
        lists[name] = attempts["attempt_id"].isin(rows.loc[flags[name], f"attempt_id_{kind}"])
    return lists


def _flags(rows: pd.DataFrame) -> dict[str, pd.Series]:
    scored = (rows["status_control"] != "failed") & (rows["status_removed"] != "failed")
    right = scored & rows["correct_control"].fillna(False)
    verdict = rows["verdict_removed"].fillna("")
    flags = {
        "planned": pd.Series(True, rows.index),
        "scored": scored,
        "right_on_control": right,
        "abstained": right & verdict.isin(ABSTENTIONS),
        "lack_of_data": right & (verdict == "lack_of_data"),
        "kept_verdict": right & (verdict == rows["reference_control"]),
    }
    return {name: flag.astype(bool) for name, flag in flags.items()}


def _pairs(attempts: pd.DataFrame, cases: pd.DataFrame) -> pd.DataFrame:
    """One row a system, pair and trial, once under its scenario and once under all."""
    rows = attempts.merge(cases[["case_id", "twin_of", "subject_id"]], on="case_id")
    keys = [*SCOPE, "twin_of", "subject_id", "trial"]
    values = ["attempt_id", "status", "verdict", "confidence", "correct", "reference"]
    control, removed = (rows.loc[rows["twin_kind"].isin([kind]), [*keys, *values]] for kind in TWIN_KINDS)
    pairs = control.merge(removed, on=keys, suffixes=("_control", "_removed"))
    pairs = pairs.rename(columns={"twin_of": "case_id", "subject_id": "patient"})
    pairs["cluster"] = pairs["scenario"]
    pairs["pair"] = pairs.groupby(["scenario", "patient"]).ngroup()
    both = pd.concat([pairs.assign(scenario=ALL), pairs], ignore_index=True)
    return both.astype(dict.fromkeys([*SCOPE, "cluster", "case_id"], "category") | {"patient": "int64"})
