"""Which call returns a row, or would return one like it. `oracle` finds its way by this."""

from datetime import datetime
from typing import Any

from chartaudit.chart.chart import Chart, Row
from chartaudit.chart.database import literal
from chartaudit.chart.refs import table_of
from chartaudit.chart.schemas import NOTE_TABLES, TABLES
from chartaudit.environment.arguments import MAX_TERM_CHARACTERS, Arguments
from chartaudit.environment.chart_index import ALL_TIME, ChartIndex
from chartaudit.environment.names import words
from chartaudit.environment.note_tools import READ_NOTES
from chartaudit.environment.probe_rows import as_chart_rows
from chartaudit.environment.toolbox import CHART_TOOLS
from chartaudit.study.errors import ChartauditError

Call = tuple[str, Arguments]
ALWAYS_OFFERED = [tool for tool in CHART_TOOLS.values() if tool is not READ_NOTES]
# By table: the first tool that reads it, unless a later one suits it better.
TOOL_FOR = {table: tool.name for tool in reversed(ALWAYS_OFFERED) for table in tool.reads} | {
    "admissions": "get_admission_details",
    "edstays": "list_ed_visits",
    "icustays": "list_icu_stays",
    "chartevents": "get_chart_timeline",
    "diagnosis": "get_diagnosis_history",
}


def call_for(chart: Chart, ref: str) -> Call:
    """A narrow call whose pages return this row's values: a typed one, wherever one serves the row."""
    index, table, row = ChartIndex(chart), table_of(ref), chart.row(ref)
    if row is None:
        raise ChartauditError(f"The chart has no row {ref}.")
    if parents := index.parents(table, row):
        table, row = TABLES[table].parent, parents[0]
    if table in NOTE_TABLES:
        return "get_note", {"note_id": row["note_id"]}
    start = index.span(table, row)[0]
    moment = None if start in ALL_TIME else start
    call = _typed_call(index, table, row, moment, moment)
    return call or ("run_sql", {"query": f"select * from {table} where ref = {literal(ref)}"})


def search_for(
    chart: Chart, table: str, probe: Row, start: datetime | str | None, end: datetime | str | None
) -> Call:
    """A call that would return a row like `probe` anywhere in the window."""
    (row,) = as_chart_rows(chart, table, [probe])
    index = ChartIndex(chart)
    if table == "admissions":
        return "list_admissions", {}
    if TABLES[table].notes and table not in TOOL_FOR:
        admission = {"hadm_id": row["hadm_id"]} if row["hadm_id"] in index.admissions else {}
        if keyword := " ".join((row["text"] or "").split())[:MAX_TERM_CHARACTERS]:
            return "search_notes", {"keyword": [keyword], "note_type": [table], **admission}
        return "list_notes", {"note_type": [table], **admission}
    call = _typed_call(index, table, row, start and str(start), end and str(end))
    return call or ("run_sql", {"query": f"select * from {table}"})


def _typed_call(index: ChartIndex, table: str, row: Row, start: Any, end: Any) -> Call | None:
    if not (tool := TOOL_FOR.get(table)):
        return None
    # A tool that filters by name takes the names first.
    filter_ = CHART_TOOLS[tool].parameters[0].name
    takes = {parameter.name for parameter in CHART_TOOLS[tool].parameters}
    arguments: Arguments = {}
    if "itemid" in takes and row["itemid"] is not None:
        arguments["itemid"] = [row["itemid"]]
    elif (TABLES[table].names or TABLES[table].notes) and (name := _name(index, table, row)):
        arguments[filter_] = [name]
        if table == "labevents" and row["fluid"] != "Blood":
            arguments["fluid"] = ["any"]
    elif tool == "get_chart_timeline":
        tool = "get_fluid_balance" if table == "outputevents" else "get_vitals_timeline"
    if "start_time" in takes and (start or end):
        arguments |= {name: time for name, time in (("start_time", start), ("end_time", end)) if time}
    elif "stay_id" in takes and TABLES[table].module == "ed" and index.stay("edstays", row["stay_id"]):
        arguments["stay_id"] = row["stay_id"]
    elif "hadm_id" in takes and index.hadm_id(table, row) in index.admissions:
        arguments["hadm_id"] = index.hadm_id(table, row)
    return tool, arguments


def _name(index: ChartIndex, table: str, row: Row) -> str | None:
    names = [index.exam_name(row)] if table == "radiology" else [row[c] for c in TABLES[table].names]
    return next((n for n in names if n and words(n).strip() and len(n) <= MAX_TERM_CHARACTERS), None)
