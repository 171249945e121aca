"""The SQL fallback: run_sql and describe_tables."""

from chartaudit.chart.chart import CHART_TABLES, Chart, chart_columns
from chartaudit.environment.arguments import Arguments, BadCall, integer, terms, text
from chartaudit.environment.chart_index import ChartIndex
from chartaudit.environment.sql import MAX_ROWS, MAX_SECONDS, Result, unknown_table
from chartaudit.environment.sql_credit import credit
from chartaudit.environment.tool import PAGE, Entry, Found, PagedTool, Tool


def found_by_sql(chart: Chart, result: Result) -> Found:
    credits = credit(chart, result)
    notices = []
    if result.truncated:
        notices.append(
            f"The result has more rows than the {len(result.rows)} on these pages. Narrow the query."
        )
    if unsupported := [ref for earned in credits for ref in earned.unsupported]:
        notices.append(
            f"Refs such as {unsupported[0]} came without their values. Select those too, to cite them."
        )
    header = {"truncated": result.truncated, "columns": result.columns}
    return Found(
        [
            Entry(row, tuple(earned.retrieved), tuple(earned.excerpted))
            for row, earned in zip(result.rows, credits, strict=True)
        ],
        lambda entry: entry,
        header | ({"notice": " ".join(notices)} if notices else {}),
        known=not result.truncated,
    )


def _describe(index: ChartIndex, given: Arguments) -> Found:
    chart, tables = index.chart, given.get("table") or CHART_TABLES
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
    "Rows carry their labels, so join no dictionary. To cite a row, select its ref with its values. "
    f"hadm_id is null on many rows of an admission. Limits: {MAX_SECONDS} seconds, {MAX_ROWS} rows.",
    (
        text("query", "One SELECT statement.").needed(),
        integer("max_rows", "Most rows a page.", least=1),
        PAGE,
    ),
)
