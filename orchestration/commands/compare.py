"""`chartaudit compare`."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from agents.sweep.revisions import MARK, PREVIOUS, find_revision, plan_as_of
from chartaudit.study.errors import BadInput
from chartaudit.study.folder import Study
from chartaudit.study.systems import BUILT_IN_SYSTEMS
from chartaudit.study.terminal_text import escape_terminal
from orchestration.summary import ACCURACY_NAMES, print_narrowing
from orchestration.terminal import print_table, say
from scoring.case_tables import cases_table
from scoring.report.words import SPLITS, percent
from scoring.review.selection import as_last_scored, scored_cases
from scoring.revisions import changes, present_plan, score_plans, stored_revisions
from scoring.scorecard.comparison import Comparison, compare
from scoring.scorecard.paired import ENOUGH_SCENARIOS, Difference
from scoring.scorecard.rows import ALPHA, NOT_YET_JUDGED
from scoring.tables import read_table

SHOWN_CASES = 20
FAULTS = {"shown": "shortcut", "unchecked": "never looked", "uncited": "did not cite"}


def compare_systems(study: Study, a: str, b: str | None, *, every_case: bool) -> None:
    if b is None and MARK in a:
        a, b = a.partition(MARK)[0], a
    b = b or f"{a}{MARK}{PREVIOUS}"
    if MARK in a + b:
        found, remarks = _compare_revisions(study, a, b)
    else:
        board, attempts, listed = (read_table(study.tables, n) for n in ("leaderboard", "attempts", "cases"))
        found, remarks = compare(board, attempts, listed, a, b), []
    print_narrowing(study)
    _print_figures(found, remarks)
    _print_cases(found.cases, "", every_case=every_case)
    # While a prompt is young, every answer may take a shortcut, and only its verdicts move.
    if remarks and not found.only_in_accuracy.empty:
        _print_cases(found.only_in_accuracy, "Of the rest, by the verdict alone: ", every_case=every_case)


def _compare_revisions(study: Study, a: str, b: str) -> tuple[Comparison, list[str]]:
    """With what to say of the two."""
    evaluation = as_last_scored(study)
    cases, remarks, plans, revisions = scored_cases(evaluation), [], [], []
    for letter, name in zip("AB", (a, b), strict=True):
        if name in BUILT_IN_SYSTEMS:
            plans.append(present_plan(evaluation, name))
            continue
        now, stored = stored_revisions(evaluation, name.partition(MARK)[0])
        revisions.append(revision := find_revision(stored, name))
        plans.append(plan_as_of(revision, now))
        if not (covered := len({planned.case.case_id for planned in plans[-1].attempts})):
            raise BadInput(
                f"{revision.name} has no attempt on the study's cases as they are now. "
                f"`chartaudit revisions {revision.system}` shows which revisions have."
            )
        which = "the current" if revision.current else "an earlier"
        remarks.append(f"{letter} is {which} revision, with attempts on {covered} of {len(cases)} cases.")
    first, second = (plan.system for plan in plans)
    if first == second:
        raise BadInput(f"{a} and {b} are the same revision. Name two.")
    if len(revisions) == 2 and (changed := changes(revisions[1].example, revisions[0].example)):
        remarks += ["What changed from B to A:", *(f"  {line}" for told in changed.values() for line in told)]
    return compare(*score_plans(evaluation, plans), cases_table(cases), first, second), remarks


def _print_figures(found: Comparison, remarks: Sequence[str]) -> None:
    a, b = found.board.index
    name, main = ACCURACY_NAMES[found.metric].lower(), found.overall[found.metric]
    for letter, (system, row) in zip("AB", found.board.iterrows(), strict=True):
        say(f"{letter}: {system} ({_about(row, found.unjudged.get(str(system), 0))})")
    for remark in remarks:
        say(escape_terminal(remark))
    say(f"Both are scored on {main.cases} cases in {main.scenarios} scenario{'s' * (main.scenarios != 1)}.")
    if split := found.board.iloc[0].get("split"):
        say(SPLITS[split])
    if found.metric == "accuracy":
        say("An answer file's route is unknown, so they are compared on accuracy alone.")
    if found.unjudged:
        say("Until the judge has finished, neither is known to do better on defect-free accuracy.")
    headings = ["A", "B", "A - B", "95% interval", "p"]
    print_table(
        ["", *headings, "McNemar p"],
        ([ACCURACY_NAMES[metric], *_cells(d), _p(d.mcnemar_p)] for metric, d in found.overall.items()),
    )
    if main.p < ALPHA:
        say(f"On {name} answers, {a if main.difference > 0 else b} does better.")
    else:
        say(f"On {name} answers, these cases do not separate the two.")
    say(f"Differences are in points. The test is {main.test}, with no correction for other comparisons.")
    if 1 < main.scenarios < ENOUGH_SCENARIOS:
        say("With few scenarios, only a difference that is much the same in each of them can show.")
    if main.scenarios > 1:
        rows = ([scenario, d.cases, *_cells(d)] for scenario, d in found.by_scenario.items())
        print_table([ACCURACY_NAMES[found.metric], "Cases", *headings], rows)


def _print_cases(cases: pd.DataFrame, lead: str, *, every_case: bool) -> None:
    better = int((cases["gap"] > 0).sum())
    say(f"{lead}A did better on {better} cases, and B on {len(cases) - better}.")
    if cases.empty:
        return
    shown = cases if every_case else cases.head(SHOWN_CASES)
    print_table(
        ["Case", "Reference", "Worse", "Its fault", "Its attempt"],
        (
            [c["case_id"], c["reference"], "B" if c["gap"] > 0 else "A", _fault(c), c["attempt_id"][:12]]
            for c in shown.to_dict("records")
        ),
    )
    more = f"--all lists the other {len(cases) - len(shown)}. " * (len(shown) < len(cases))
    say(f"{more}`chartaudit show ATTEMPT` prints an attempt.")


def _about(row: pd.Series, unjudged: int) -> str:
    parts = ["scripted" if row["scripted"] else row["harness"], row["model"]]
    if row["failed"]:
        parts.append(f"{row['failed']} attempts unfinished")
    if unjudged:
        parts.append(f"{unjudged} attempts {NOT_YET_JUDGED}")
    elif row["ranked_by"] == "defect_free_accuracy" and row["ungraded"]:
        parts.append(f"{row['ungraded']} attempts ungraded, and so not counted as clean")
    return ", ".join(part for part in parts if pd.notna(part))


def _cells(found: Difference) -> list[str]:
    return [
        percent(found.rate_a),
        percent(found.rate_b),
        f"{found.difference * 100:+.1f}",
        f"{found.low * 100:+.1f} to {found.high * 100:+.1f}",
        _p(found.p),
    ]


def _p(value: float) -> str:
    return "<0.001" if value < 0.001 else f"{value:.3f}"


def _fault(attempt: dict[Any, Any]) -> str:
    if not attempt["accuracy"]:
        return "no answer" if pd.isna(attempt["verdict"]) else f"said {attempt['verdict']}"
    return "ungraded" if pd.isna(attempt["defect_kind"]) else FAULTS[attempt["defect_kind"]]
