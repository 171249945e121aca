"""A run's source, cases and leaderboard, on the terminal."""

import shlex
from typing import Any

from chartaudit.scenarios.evaluation import FIRST_GATE, Evaluation
from chartaudit.sources.table_checks import check_tables
from chartaudit.study.answers import VERDICTS
from chartaudit.study.folder import DEFAULT_STUDY, Study
from chartaudit.study.terminal_text import escape_terminal
from chartaudit.study.views import is_apart
from orchestration.terminal import print_table, say
from orchestration.twins import print_pairs, print_twins
from scoring.adjudication.references import references_of
from scoring.adjudication.words import overlap_in_brief, panel_in_brief, review_in_brief
from scoring.coverage import coverage
from scoring.narrowed import holds_narrowed_results
from scoring.report import words
from scoring.scorecard.rows import NOT_YET_JUDGED
from scoring.tables import read_table

ACCURACY_NAMES = {
    "accuracy": "Right",
    "trace_clean_accuracy": "Trace-clean",
    "defect_free_accuracy": "Defect-free",
}


def print_source(evaluation: Evaluation) -> None:
    tables = evaluation.source.tables
    reports = check_tables(evaluation.study.cache, evaluation.source).values()
    say(
        f"{sum(table.rows for table in tables.values()):,} rows in {len(tables)} tables passed "
        f"{sum(report.expectations for report in reports)} checks. "
        "Oddities that fail none, such as results from outside an admission (see the report): "
        f"{sum(sum(report.oddities.values()) for report in reports):,}."
    )
    for notice in evaluation.source.notices:
        say(escape_terminal(notice))


def print_cases(evaluation: Evaluation) -> None:
    for line in words.cases_in_brief(evaluation):
        say(line)
    short = [one for one in evaluation.cohorts.values() if len(one.cases) + one.left_out < one.wanted]
    if evaluation.source.kind != "synthetic":
        references = references_of(evaluation)
        found = {name: coverage(cohort.cases, references) for name, cohort in evaluation.cohorts.items()}
        rows = ([name, c.cases, *c.verdicts.values(), c.cases - c.referenced] for name, c in found.items())
        print_table(["Scenario", "Cases", *VERDICTS, "No reference"], rows)
    if short:
        counts = ", ".join(f"{cohort.scenario} ({len(cohort.cases) + cohort.left_out})" for cohort in short)
        say(f"Fewer candidates than the {short[0].wanted} cases wanted: {counts}.")
    if any(len(one.cases) + one.left_out < one.candidates for one in short):
        say(FIRST_GATE)
    if evaluation.settings.cases.twins:
        print_pairs(evaluation.twins.values())


def print_results(evaluation: Evaluation) -> None:
    study = evaluation.study
    tables = study.tables
    for line in (*panel_in_brief(tables), *review_in_brief(tables), *overlap_in_brief(tables)):
        say(line)
    print_leaderboard(study)
    print_twins(study)
    print_narrowing(study)
    if evaluation.settings.cases.only:
        _print_attempts(evaluation)


def _print_attempts(evaluation: Evaluation) -> None:
    """Those of the study's own systems or, where it has none, of the scripted ones."""
    study, settings = evaluation.study, evaluation.settings
    attempts = read_table(study.tables, "attempts")
    made = attempts["system"].isin(settings.systems or settings.system_names)
    made &= ~attempts["stop_reason"].isin(["pending", "stale"])
    where = "" if study.root == DEFAULT_STUDY.resolve() else f" --study {shlex.quote(str(study.root))}"
    for row in attempts[made].to_dict("records"):
        ending = f"said {row['verdict']}" if row["verdict"] else f"ended with {row['stop_reason']}"
        defect = f", with a defect that is {row['defect_kind']}" if row["defect_kind"] else ""
        reference = f"The reference is {row['reference']}." if row["reference"] else "It has no reference."
        say(f"\n{row['system']} on {row['case_id']} {ending}{defect}. {reference}")
        say(f"  chartaudit show {row['attempt_id']}{where}")


def print_leaderboard(study: Study) -> None:
    rows = read_table(study.tables, "leaderboard").to_dict("records")
    board = [row for row in rows if row["ranked_by"] != "accuracy"]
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
        say(f"{words.SPLITS[board[0]['split']]} Edition {board[0]['benchmark_edition']} of the benchmark.")
        for row in board:
            if row["unjudged"]:
                say(f"{row['system']} is unranked: {row['unjudged']} attempts are {NOT_YET_JUDGED}.")
        say("* Scripted, with no model. A new tier starts where a system clearly trails its tier's leader.")
    if apart := [row for row in rows if row["ranked_by"] == "accuracy"]:
        headings = ["Answer files", "Scored", "Un-\nanswered", "Accuracy", "95%\ninterval"]
        print_table([*headings, "Over-\ncommits", "Over-\nabstains", "ECE"], map(_answer_file_row, apart))
        say(words.RANKED_APART)
    say(f"Report: {study.report / 'index.html'}")


def print_narrowing(study: Study) -> None:
    if is_apart(study):
        say(f"{words.NARROWED} The study's own are unchanged, and these tables are in {study.tables}.")
    elif holds_narrowed_results(study.tables):
        say(f"{words.NARROWED} A run without those flags replaces them, and reuses what was paid for.")


def _leaderboard_row(row: dict[Any, Any]) -> list[object]:
    metric = row["ranked_by"]
    return [
        f"{row['rank'] or words.UNKNOWN} {row['system']}{' *' * row['scripted']}",
        row["tier"] or words.UNKNOWN,
        f"{row['scored']}/{row['planned']}",
        *map(words.percent, (row["accuracy"], row[metric])),
        _interval(row),
        *[row["ungraded"]] * (metric == "defect_free_accuracy"),
        *_judgment(row),
    ]


def _answer_file_row(row: dict[Any, Any]) -> list[object]:
    name, scored = f"{row['file_rank'] or words.UNKNOWN} {row['system']}", f"{row['scored']}/{row['planned']}"
    return [name, scored, row["no_answer"], words.percent(row["accuracy"]), _interval(row), *_judgment(row)]


def _interval(row: dict[Any, Any]) -> str:
    low, high = (row[f"{row['ranked_by']}_{end}"] for end in ("low", "high"))
    return f"{low * 100:.1f}-{high * 100:.1f}" if low is not None else words.UNKNOWN


def _judgment(row: dict[Any, Any]) -> list[str]:
    return [
        *map(words.percent, (row["over_commitment"], row["over_abstention"])),
        words.decimal(row["ece"]),
    ]
