"""Whether a query's result shows that a row is absent: run it again with the row there, and compare."""

import atexit
import os
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from chartaudit.chart.chart import Chart, Row, chart_columns
from chartaudit.chart.schemas import DETAIL_TABLES, TABLES
from chartaudit.environment.arguments import BadCall
from chartaudit.environment.chart_index import EXAMINATION, ChartIndex
from chartaudit.environment.sql import Killed, Sql
from chartaudit.study.errors import ChartauditError

Rows = list[list[Any]]

LONG_AGO = "1901-01-01"
FILLER = "\n-" * 2000 + "\n"
# The query kept to the limit once. It must not fail now because the grading machine is slower.
PATIENCE = 6


@cache
def _worker(_process_id: int) -> Sql:
    """One serves all the grading in a process, since starting one costs as much as fifty queries."""
    worker = Sql(PATIENCE)
    atexit.register(worker.close)
    return worker


def rerun(chart: Chart, query: str, added: Mapping[str, Sequence[Row]]) -> Rows:
    try:
        return _worker(os.getpid()).run(chart, query, added).rows
    except Killed:
        raise ChartauditError(
            "The SQL worker was killed while grading. Is memory short? Run again.", public=True
        ) from None


def gives_away(names: Row, before: Rows, after: Rows) -> bool:
    """Whether a changed result has plainly gone from none of something to some."""
    return not before or _blanks(after) < _blanks(before) or _names_appear(names, before, after)


def would_show(chart: Chart, query: str, table: str, probes: Sequence[Row]) -> bool:
    """Whether each probe would have changed the result in a way that gives it away."""
    if table not in query.lower():
        return False

    def result(row: Row | None = None) -> Rows:
        added = {table: [row], **_details(chart, table, row)} if row else {}
        return rerun(chart, query, added)

    def shows(probe: Row, before: Rows) -> bool:
        after = result(probe)
        if after == before:
            return False
        names = names_of(table, probe)
        if gives_away(names, before, after):
            return True
        # A count of 500 becomes 501 whatever the row is, and whenever it happened.
        decoys = [elsewhere(table, probe), *([probe | other_values(names)] if names else [])]
        return all(result(decoy) != after for decoy in decoys)

    try:
        before = result()
        return all(shows(buried(probe), before) for probe in probes)
    except BadCall:
        return False


def buried(probe: Row) -> Row:
    """A passage can be anywhere in a note, so a query that reads only the start or the end misses it."""
    if probe.get("text") and not EXAMINATION.match(probe["text"]):
        return probe | {"text": FILLER + probe["text"] + FILLER}
    return probe


def _details(chart: Chart, table: str, row: Row) -> dict[str, list[Row]]:
    """The detail row that a real dose or report has, without which a join would lose the probe."""
    if table == "emar":
        given = {"product_description": row["medication"]}
    elif table == "radiology":
        given = {
            "field_name": "exam_name",
            "field_value": ChartIndex(chart).exam_name(row),
            "field_ordinal": 1,
        }
    else:
        return {}
    child = DETAIL_TABLES[table]
    shared = {column.name: row.get(column.name) for column in chart_columns(child)}
    return {child: [shared | given | {"ref": f"{child}:probe"}]}


def names_of(table: str, probe: Row) -> Row:
    """The values that say what a row is."""
    columns = (*TABLES[table].names, "itemid", "name", "text", "org_name")
    return {column: probe[column] for column in columns if probe.get(column)}


def other_values(names: Row) -> Row:
    return {column: "x" * len(name) if isinstance(name, str) else -1 for column, name in names.items()}


def elsewhere(table: str, probe: Row) -> Row:
    times = [c.name for c in chart_columns(table) if c.type in ("TIMESTAMP", "DATE") and probe[c.name]]
    encounters = [column for column in ("hadm_id", "stay_id") if column in probe]
    return probe | dict.fromkeys(times, LONG_AGO) | dict.fromkeys(encounters)


def _blanks(rows: Rows) -> int:
    """The cells that say "none": a count of 0, false, null or an empty list."""
    return sum(not cell for row in rows for cell in row)


def _names_appear(names: Row, before: Rows, after: Rows) -> bool:
    """As when a list of the distinct drugs gains one."""
    was, now = repr(before).lower(), repr(after).lower()
    spelled = [repr(name).strip("'\"").lower() for name in names.values()]
    return any(name not in was and name in now for name in spelled)
