"""The SQL fallback: run_sql and describe_tables."""

import re
from typing import Any

from chartaudit.chart.chart import CHART_TABLES, Chart, chart_columns
from chartaudit.chart.refs import table_of
from chartaudit.environment.arguments import Arguments, BadCall, integer, terms, text
from chartaudit.environment.call_filter import CallFilter
from chartaudit.environment.chart_index import ChartIndex
from chartaudit.environment.charting import remarks
from chartaudit.environment.sql import MAX_ROWS, MAX_SECONDS, Result, unknown_table
from chartaudit.environment.sql_credit import credit, wanted_columns
from chartaudit.environment.tool import PAGE, Entry, Found, PagedTool, Tool

COLUMNS_SUGGESTED = 3
NAMED_ID = re.compile(r"\b(hadm_id|stay_id)\s*=\s*'?(\d{1,18})\b", re.I)


def found_by_sql(index: ChartIndex, query: str, result: Result) -> Found:
    credits = credit(index.chart, result)
    notices = []
    if result.truncated:
        notices.append(
            f"The result has more rows than the {len(result.rows)} on these pages. Narrow the query."
        )
    # A ref that one row of the result supports can be cited, whatever the others show.
    credited = {ref for earned in credits for ref in (*earned.retrieved, *earned.excerpted)}
    if unsupported := [ref for earned in credits for ref in earned.unsupported if ref not in credited]:
        notices.append(_uncitable(index.chart, unsupported))
    header = {"truncated": result.truncated, "columns": result.columns}
    return Found(
        [
            Entry(row, tuple(earned.retrieved), tuple(earned.excerpted))
            for row, earned in zip(result.rows, credits, strict=True)
        ],
        lambda entry: entry,
        header | ({"notice": " ".join(notices)} if notices else {}),
        known=not result.truncated,
        remarks=lambda: _remarks(index, query, result),
    )


def _uncitable(chart: Chart, refs: list[str]) -> str:
    advice = []
    for table, ref in {table_of(ref): ref for ref in reversed(refs)}.items():
        columns = " or ".join(wanted_columns(chart.row(ref) or {})[:COLUMNS_SUGGESTED])
        advice.append(f"{columns} from {table} (as for {ref})")
    count = len(set(refs))
    return (
        f"{count} of these refs came without their values, and cannot be cited. "
        f"Beside ref, select unchanged: {'; '.join(advice)}."
    )


def named_encounter(query: str) -> Arguments:
    named = {(column.lower(), int(number)) for column, number in NAMED_ID.findall(query)}
    return dict(named) if len(dict(named)) == len(named) else {}


def _remarks(index: ChartIndex, query: str, result: Result) -> dict[str, Any]:
    """For the one admission or stay that the query names, or else for the whole chart."""
    try:
        scope = CallFilter(index, named_encounter(query))
    except BadCall as problem:
        return {"unknown_id": str(problem)}
    tables = [table for table in result.tables if table in index.chart.tables]
    # A count of 0 or a null maximum is as empty as no rows.
    empty = len(result.rows) <= 1 and not any(cell for row in result.rows for cell in row)
    told = remarks(index, tables, scope, empty=empty)
    return scope.header | told if "not_charting" in told else told


def _describe(index: ChartIndex, given: Arguments) -> Found:
    chart, tables = index.chart, given.get("table") or index.chart.expected()
    if unknown := [table for table in tables if table not in CHART_TABLES]:
        raise BadCall(unknown_table(unknown[0]))

    def describe(table: str) -> Entry:
        columns = [c.name if c.type == "VARCHAR" else f"{c.name} {c.type}" for c in chart_columns(table)]
        return Entry({"table": table, "rows": len(chart.rows(table)), "columns": ", ".join(columns)})

    supplied = [table for table in tables if table in chart.tables]
    missing = [table for table in tables if table not in chart.tables]
    header = (
        {"not_supplied": missing, "notice": "A table that was not supplied is unknown."} if missing else {}
    )
    return Found(supplied, describe, header, counted={table: chart.rows(table) for table in supplied})


DESCRIBE_TABLES: PagedTool[ChartIndex] = PagedTool(
    "describe_tables",
    "sql",
    "The tables that run_sql reads, with row counts and columns. A column shown without a type is text.",
    (terms("table", "Only these tables."), PAGE),
    _describe,
)
RUN_SQL = Tool(
    "run_sql",
    "sql",
    "A fallback for what the other tools cannot do: one DuckDB SELECT on this patient's MIMIC-IV tables. "
    "Rows carry their labels, so join no dictionary. To cite a row, select its ref with its result, "
    "unchanged: valuenum or value for a measurement, text for a note, a name or time for the rest. "
    f"hadm_id is null on many rows of an admission. Limits: {MAX_SECONDS} seconds, {MAX_ROWS} rows.",
    (
        text("query", "One SELECT statement.").needed(),
        integer("max_rows", "Most rows a page.", least=1),
        PAGE,
    ),
)
