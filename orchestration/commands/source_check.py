"""`chartaudit source check`."""

from collections import Counter

from chartaudit.scenarios.concept_coverage import SourceCoverage
from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.scenarios.gaps import REMEDY, name_of
from chartaudit.sources.mapping.findings import Entry
from chartaudit.sources.mapping.kinds import CONCEPT
from chartaudit.sources.mapping.sheet import SHEET, draft
from chartaudit.sources.table_checks import check_tables
from chartaudit.study.errors import BadInput
from chartaudit.study.folder import Study
from chartaudit.study.terminal_text import escape_terminal
from dbt_project.adapting import prepare_source
from orchestration.terminal import print_table, say, step

MOST_SHOWN = 12
STATUSES = {
    "runs": "Can run",
    "partly settled": "Can run, but the cases of patients with left-over or lost rows are not settled",
    "unsettled": "Can run, but no case is settled",
    "skipped": "Skipped",
}


def check_source(study: Study) -> None:
    settings = study.read_settings()
    evaluation = Evaluation(study, settings)
    with step("Source tables") as progress:
        source = prepare_source(study, settings, evaluation.selected, progress)
        reports = check_tables(study.cache, source, progress)
    rows = sum(table.rows for table in source.tables.values())
    say(f"The source is {source.kind}, with {rows:,} rows in: {', '.join(source.tables)}.")
    for notice in (*source.model_copy(update={"left_out": ()}).notices, *source.left_out):
        say(escape_terminal(str(notice)))
    coverage = evaluation.coverage
    _concepts(coverage)
    _scenarios(coverage)
    if source.restricted:
        _remedies(study, coverage)
    if failures := [failure for report in reports.values() for failure in report.failures]:
        raise BadInput(f"The data failed its checks. {' '.join(failures)}")


def _concepts(coverage: SourceCoverage) -> None:
    rows = (
        (name_of(row.concept), f"{row.rows_mapped:,}", f"{row.rows_left_over:,}", row.status)
        for row in coverage.concepts
        if row.rows_mapped or row.rows_left_over
    )
    print_table(["Concept", "Rows mapped", "Left over", "Status"], rows)


def _scenarios(coverage: SourceCoverage) -> None:
    for status, heading in STATUSES.items():
        if rows := [row for row in coverage.scenarios if row.status == status]:
            say(f"{heading}:")
            for reason in Counter(row.reason for row in rows):
                names = ", ".join(row.scenario for row in rows if row.reason == reason)
                say(f"  {names}" + (f": {reason.removesuffix(f' ({REMEDY})')}." if reason else ""))


def _remedies(study: Study, coverage: SourceCoverage) -> None:
    if absent := [entry for entry in coverage.to_confirm if entry.kind == CONCEPT]:
        say("\nTo show what is missing:")
        for remedy in Counter(entry.problem for entry in absent):
            say(f"  {', '.join(entry.label for entry in absent if entry.problem == remedy)}: {remedy}")
    left_over = [entry for entry in coverage.to_confirm if entry.kind != CONCEPT]
    if left_over:
        say(f"\n{len(left_over):,} codes, units and words are left over. The commonest that may matter:")
        for entry in sorted(left_over, key=lambda entry: (not entry.concepts, -entry.rows))[:MOST_SHOWN]:
            say(escape_terminal(f"  {_described(entry)}"))
    if not coverage.to_confirm:
        say("\nNothing is left over.")
        return
    added = draft(study, coverage.to_confirm)
    say(f"\n{study.root / SHEET} has {added:,} new row{'s' * (added != 1)}.")
    say("Its maps_to holds suggestions. Correct them, write yes under confirmed, and check again.")


def _described(entry: Entry) -> str:
    label = "" if entry.code.endswith(entry.label) else f" ({entry.label[:60]})"
    suggestion = f" Perhaps {entry.maps_to}." if entry.maps_to else ""
    return f"{entry.kind} {entry.code[:80]}{label}: {entry.rows:,} rows {entry.problem}.{suggestion}"
