"""Filling in an invented row, so that the tools treat it as one of the chart's."""

from collections.abc import Sequence
from datetime import date

from chartaudit.chart.chart import Chart, Row, column_types
from chartaudit.chart.schemas import ENCOUNTER_TABLES, TABLES


def as_chart_rows(chart: Chart, table: str, probes: Sequence[Row]) -> list[Row]:
    """The probes as rows of this chart, with every column."""
    types = column_types(table)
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


def _first_with(chart: Chart, table: str, values: Row) -> Row | None:
    rows = chart.where(table, *next(iter(values.items())))
    return next((row for row in rows if all(row[name] == value for name, value in values.items())), None)


def _dictionary_words(chart: Chart, table: str, probe: Row) -> Row:
    """A probe with only an itemid, or only a label, takes the rest from a row of the same item."""
    if dictionary := TABLES.get(TABLES[table].dictionary):
        on, adds = dictionary.lookup, dictionary.words
        if given := [column for column in (*on, *adds) if column in probe and {on[0], adds[0]} & set(probe)]:
            known = {column: probe[column] for column in given}
            if row := chart.kept(("item", table, *known.items()), lambda: _first_with(chart, table, known)):
                return {column: row[column] for column in (*on, *adds)}
    return {}
