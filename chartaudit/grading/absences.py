"""Whether a call shows an absence: would it have returned invented rows of the missing kind?"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import orjson

from chartaudit.chart.chart import Chart, Row
from chartaudit.chart.refs import table_of
from chartaudit.chart.schemas import ENCOUNTER_TABLES, NOTE_TABLES, TABLES
from chartaudit.environment.arguments import Arguments, read_arguments
from chartaudit.environment.chart_index import ChartIndex
from chartaudit.environment.paging import next_page
from chartaudit.environment.probe_rows import as_chart_rows
from chartaudit.environment.sql_tools import DESCRIBE_TABLES, RUN_SQL
from chartaudit.environment.tool import Tool
from chartaudit.environment.toolbox import CHART_TOOLS
from chartaudit.grading.sql_absences import would_show
from chartaudit.study.attempts import Step

PAGE_SIZES = ("limit", "max_hits", "max_notes", "max_rows")
PAGED_TOOLS = CHART_TOOLS | {DESCRIBE_TABLES.name: DESCRIBE_TABLES}
SEARCHING_TOOLS: dict[str, Tool] = {**PAGED_TOOLS, RUN_SQL.name: RUN_SQL}


def would_have_found(
    chart: Chart, trace: Sequence[Step], step_number: int, table: str, probes: Sequence[Row]
) -> bool:
    """Whether the cited call shows that the chart has no rows like these invented ones.

    A table that was not supplied is unknown, so no call shows that.
    """
    step = next((step for step in trace if step.number == step_number), None)
    if step is None or not probes or table not in chart.tables or not read_to_the_end(chart, trace, step):
        return False
    rows = as_chart_rows(chart, table, probes)
    if step.tool != "list_notes" and _finds(chart, step, table, rows):
        return True
    if table not in NOTE_TABLES or step.tool not in ("list_notes", "get_note", "run_sql"):
        return False
    # Reading a note shows what it lacks. Only a listing shows that there is no other.
    read = any(table_of(ref) == table for ref in (*step.retrieved, *step.excerpted))
    listings = [other for other in trace if other.tool in ("list_notes", "run_sql")] if read else [step]
    unwritten = [row | {"text": ""} for row in rows]
    return _were_read(chart, trace, table, rows) and any(
        read_to_the_end(chart, trace, listing) and _finds(chart, listing, table, unwritten)
        for listing in listings
    )


def _finds(chart: Chart, step: Step, table: str, probes: Sequence[Row]) -> bool:
    query, refs = _query(chart, step), {probe["ref"] for probe in probes}
    if step.tool == "run_sql":
        return would_show(chart, query["query"], table, probes)
    if step.tool == "get_note":
        return False
    find = PAGED_TOOLS[step.tool].find
    found = find(ChartIndex(_skeleton(chart, table, probes)), query)
    if step.tool == "list_notes":
        return refs <= {hit.row["ref"] for hit in found.items}
    if refs <= {row["ref"] for row in found.counted.get(table, ())}:
        # A count shows an absence only when it is 0.
        counted = find(ChartIndex(_skeleton(chart, table, [*chart.rows(table), *probes])), query).counted
        if len(counted[table]) == len(probes):
            return True
    for entry in map(found.entry, found.items):
        refs -= {*entry.retrieved, *entry.excerpted, entry.part and entry.part.ref}
    return not refs


def _skeleton(chart: Chart, table: str, rows: Sequence[Row]) -> Chart:
    """These rows, with only what places them. No other row decides whether a typed tool returns one."""
    kept = (*ENCOUNTER_TABLES, TABLES[table].parent)
    tables = {name: chart.rows(name) if name in kept else () for name in chart.tables}
    every_row = {row["ref"]: row for row in (*tables[table], *rows)}
    return Chart(chart.subject_id, tables | {table: list(every_row.values())})


def _were_read(chart: Chart, trace: Sequence[Step], table: str, probes: Sequence[Row]) -> bool:
    """A listing shows that a note is missing, but not what one says: those in the window must be read."""
    if not any(probe["text"] for probe in probes):
        return True
    index = ChartIndex(chart)
    times = [time for probe in probes for time in index.span(table, probe)]
    admissions = {probe["hadm_id"] for probe in probes} - {None}
    read = {ref for step in trace for ref in step.retrieved}
    for note in chart.rows(table):
        start, end = index.span(table, note)
        in_window = start <= max(times) and end >= min(times)
        # A discharge summary is dated at the end of the admission that it tells of.
        if note["ref"] not in read and (
            in_window or (table == "discharge" and note["hadm_id"] in admissions)
        ):
            return False
    return True


def _query(chart: Chart, step: Step) -> Arguments:
    given = step.arguments if isinstance(step.arguments, dict) else {}
    return read_arguments(SEARCHING_TOOLS[step.tool].parameters, given, chart.subject_id)


def read_to_the_end(chart: Chart, trace: Sequence[Step], cited: Step) -> bool:
    def question(query: Arguments) -> Arguments:
        return {name: value for name, value in query.items() if name not in ("page", *PAGE_SIZES)}

    if cited.error or cited.tool not in SEARCHING_TOOLS:
        return False
    if cited.tool == "run_sql" and orjson.loads(cited.result)["truncated"]:
        return False
    asked = question(_query(chart, cited))
    readings: dict[tuple[Any, ...], dict[int, Step]] = defaultdict(dict)
    for step in trace:
        if step.tool == cited.tool and not step.error and question(query := _query(chart, step)) == asked:
            readings[tuple(query.get(size) for size in PAGE_SIZES)][query.get("page", 1)] = step
    return any(len(pages) == max(pages) and not next_page(pages[max(pages)]) for pages in readings.values())
