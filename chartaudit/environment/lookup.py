"""Which call returns a row, and whether a call would have. For `oracle` and the graders."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime
from typing import Any

import orjson

from chartaudit.chart.chart import Chart, Row, chart_columns
from chartaudit.chart.database import literal
from chartaudit.chart.refs import table_of
from chartaudit.chart.schemas import ENCOUNTER_TABLES, NOTE_TABLES, TABLES
from chartaudit.environment.arguments import MAX_TERM_CHARACTERS, Arguments, read_arguments
from chartaudit.environment.chart_index import ALL_TIME, ChartIndex
from chartaudit.environment.names import words
from chartaudit.environment.paging import next_page
from chartaudit.environment.sql_absence import would_show
from chartaudit.environment.sql_tools import DESCRIBE_TABLES, RUN_SQL
from chartaudit.environment.tool import Tool
from chartaudit.environment.toolbox import CHART_TOOLS
from chartaudit.study.attempts import Step
from chartaudit.study.errors import ChartauditError

Call = tuple[str, Arguments]
PAGE_SIZES = ("limit", "max_hits", "max_notes", "max_rows")
PAGED_TOOLS = CHART_TOOLS | {DESCRIBE_TABLES.name: DESCRIBE_TABLES}
SEARCHING_TOOLS: dict[str, Tool] = {**PAGED_TOOLS, RUN_SQL.name: RUN_SQL}


def call_for(chart: Chart, ref: str) -> Call:
    """A narrow call whose pages return this row's values: a typed one, wherever one serves the row."""
    patient, table, row = ChartIndex(chart), table_of(ref), chart.row(ref)
    if row is None:
        raise ChartauditError(f"The chart has no row {ref}.")
    if parents := patient.parents(table, row):
        table, row = TABLES[table].parent, parents[0]
    if table in NOTE_TABLES:
        return "get_note", {"note_id": row["note_id"]}
    start = patient.span(table, row)[0]
    moment = None if start in ALL_TIME else start
    call = _typed_call(patient, table, row, moment, moment)
    return call or ("run_sql", {"query": f"select * from {table} where ref = {literal(ref)}"})


def search_for(
    chart: Chart, table: str, probe: Row, start: datetime | str | None, end: datetime | str | None
) -> Call:
    """A call that would return a row like `probe` anywhere in the window."""
    (row,) = _complete(chart, table, [probe])
    patient = ChartIndex(chart)
    if table == "admissions":
        return "list_admissions", {}
    if TABLES[table].notes and not TABLES[table].tools:
        admission = {"hadm_id": row["hadm_id"]} if row["hadm_id"] in patient.admissions else {}
        if keyword := " ".join((row["text"] or "").split())[:MAX_TERM_CHARACTERS]:
            return "search_notes", {"keyword": [keyword], "note_type": [table], **admission}
        return "list_notes", {"note_type": [table], **admission}
    call = _typed_call(patient, table, row, start and str(start), end and str(end))
    return call or ("run_sql", {"query": f"select * from {table}"})


def _typed_call(patient: ChartIndex, table: str, row: Row, start: Any, end: Any) -> Call | None:
    if not TABLES[table].tools:
        return None
    tool = TABLES[table].tools[0]
    # A tool that filters by name takes the names first.
    filter_ = CHART_TOOLS[tool].parameters[0].name
    takes = {parameter.name for parameter in CHART_TOOLS[tool].parameters}
    arguments: Arguments = {}
    if "itemid" in takes and row["itemid"] is not None:
        arguments["itemid"] = [row["itemid"]]
    elif (TABLES[table].names or TABLES[table].notes) and (name := _name(patient, table, row)):
        arguments[filter_] = [name]
    elif tool == "get_chart_timeline":
        tool = "get_fluid_balance" if table == "outputevents" else "get_vitals_timeline"
    if "start_time" in takes and (start or end):
        arguments |= {name: time for name, time in (("start_time", start), ("end_time", end)) if time}
    elif "stay_id" in takes and TABLES[table].module == "ed" and patient.stay("edstays", row["stay_id"]):
        arguments["stay_id"] = row["stay_id"]
    elif "hadm_id" in takes and patient.hadm_id(table, row) in patient.admissions:
        arguments["hadm_id"] = patient.hadm_id(table, row)
    return tool, arguments


def _name(patient: ChartIndex, table: str, row: Row) -> str | None:
    names = [patient.exam_name(row)] if table == "radiology" else [row[c] for c in TABLES[table].names]
    return next((n for n in names if n and words(n).strip() and len(n) <= MAX_TERM_CHARACTERS), None)


def would_have_found(
    chart: Chart, trace: Sequence[Step], step_number: int, table: str, probes: Sequence[Row]
) -> bool:
    """Whether the cited call shows that the chart has no rows like these invented ones.

    A table that was not supplied is unknown, so no call shows that.
    """
    step = next((step for step in trace if step.number == step_number), None)
    if step is None or not probes or table not in chart.tables or not read_to_the_end(chart, trace, step):
        return False
    rows = _complete(chart, table, probes)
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
    patient = ChartIndex(chart)
    times = [time for probe in probes for time in patient.span(table, probe)]
    admissions = {probe["hadm_id"] for probe in probes} - {None}
    read = {ref for step in trace for ref in step.retrieved}
    for note in chart.rows(table):
        start, end = patient.span(table, note)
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


def _complete(chart: Chart, table: str, probes: Sequence[Row]) -> list[Row]:
    """The probes as rows of this chart, with every column."""
    types = {column.name: column.type for column in chart_columns(table)}
    blank = dict.fromkeys(types) | {"subject_id": chart.subject_id}
    rows = []
    for number, probe in enumerate(probes):
        given = {k: str(v) if isinstance(v, date) else v for k, v in probe.items() if v is not None}
        row = blank | _dictionary_words(chart, table, given) | given | {"ref": f"{table}:probe{number}"}
        # An invented admission is another admission, though it was made for a case that names one.
        key = TABLES[table].key
        if key and (
            row[key] is None or (table in ENCOUNTER_TABLES and row[key] in chart.grouped(table, key))
        ):
            row[key] = -1 - number if types[key] == "BIGINT" else f"probe{number}"
        # A query may ask when staff could see a row, and a real one would have that time.
        if "storetime" in row and not row["storetime"]:
            row["storetime"] = row[TABLES[table].time or "storetime"]
        rows.append(row)
    return rows


def _dictionary_words(chart: Chart, table: str, probe: Row) -> Row:
    """A probe with only an itemid, or only a label, takes the rest from a row of the same item."""
    if dictionary := TABLES.get(TABLES[table].dictionary):
        on, adds = dictionary.lookup, dictionary.words
        if given := [column for column in (*on, *adds) if column in probe and {on[0], adds[0]} & set(probe)]:
            for row in chart.grouped(table, given[0]).get(probe[given[0]], ()):
                if all(row[column] == probe[column] for column in given):
                    return {column: row[column] for column in (*on, *adds)}
    return {}
