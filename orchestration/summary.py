"""A run's cases and leaderboard, on the terminal."""

from collections.abc import Iterable, Sequence
from typing import Any

from rich import box
from rich.table import Column, Table

from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.study.answers import VERDICTS
from chartaudit.study.folder import Study
from chartaudit.study.views import is_apart
from orchestration.terminal import console, say
from scoring.adjudication.references import references_of
from scoring.coverage import coverage
from scoring.narrowed import holds_narrowed_results
from scoring.report import words
from scoring.scorecard.rows import NOT_YET_JUDGED
from scoring.tables import read_table

WIDTH = 100
ACCURACY_NAMES = {
    "accuracy": "Right",
    "trace_clean_accuracy": "Trace-clean",
    "defect_free_accuracy": "Defect-free",
}


def print_cases(evaluation: Evaluation) -> None:
    for line in words.cases_in_brief(evaluation):
        say(line)
    short = [cohort for cohort in evaluation.cohorts.values() if len(cohort.cases) < cohort.wanted]
    if evaluation.source.kind != "synthetic":
        references = references_of(evaluation)
        found = {name: coverage(cohort.cases, references) for name, cohort in evaluation.cohorts.items()}
        rows = ([name, c.cases, *c.verdicts.values(), c.cases - c.referenced] for name, c in found.items())
        print_table(["Scenario", "Cases", *VERDICTS, "No reference"], rows)
    if short:
        counts = ", ".join(f"{cohort.scenario} ({len(cohort.cases)})" for cohort in short)
        say(f"Fewer candidates than the {short[0].wanted} cases wanted: {counts}.")


def print_leaderboard(study: Study) -> None:
    board = read_table(study, "leaderboard").to_dict("records")
    if board:
        metric = board[0]["ranked_by"]
        headings = [
            "Rank and system",
            "Tier",
            "Scored",
            "Accuracy",
            ACCURACY_NAMES[metric].replace("-", "-\n"),
        ]
        headings += ["95%\ninterval", *["Un-\ngraded"] * (metric == "defect_free_accuracy")]
        print_table([*headings, "Over-\ncommits", "Over-\nabstains", "ECE"], map(_leaderboard_row, board))
        say(words.ranking(metric))
        for row in board:
            if row["unjudged"]:
                say(f"{row['system']} is unranked: {row['unjudged']} attempts are {NOT_YET_JUDGED}.")
        say("* Scripted, with no model. A new tier starts where a system clearly trails its tier's leader.")
    say(f"Report: {study.report / 'index.html'}")


def print_narrowing(study: Study) -> None:
    if is_apart(study):
        say(f"{words.NARROWED} The study's own are unchanged, and these tables are in {study.tables}.")
    elif holds_narrowed_results(study):
        say(f"{words.NARROWED} A run without those flags replaces them, and reuses what was paid for.")


def _leaderboard_row(row: dict[Any, Any]) -> list[object]:
    metric = row["ranked_by"]
    low, high = row[f"{metric}_low"], row[f"{metric}_high"]
    return [
        f"{row['rank'] or words.UNKNOWN} {row['system']}{' *' * row['scripted']}",
        row["tier"] or words.UNKNOWN,
        f"{row['scored']}/{row['planned']}",
        *map(words.percent, (row["accuracy"], row[metric])),
        f"{low * 100:.1f}-{high * 100:.1f}" if low is not None else words.UNKNOWN,
        *[row["ungraded"]] * (metric == "defect_free_accuracy"),
        *map(words.percent, (row["over_commitment"], row["over_abstention"])),
        words.decimal(row["ece"]),
    ]


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    first, *others = headings
    columns = [
        Column(first, overflow="fold"),
        *(Column(heading, justify="right", no_wrap=True) for heading in others),
    ]
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for row in rows:
        table.add_row(*map(str, row))
    say()
    console().print(table, width=WIDTH)
    say()
