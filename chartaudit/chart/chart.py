"""One patient's chart, in memory."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import repeat
from typing import Any, Self

import orjson

from chartaudit.chart.refs import table_of
from chartaudit.chart.schemas import TABLES, Column

Row = dict[str, Any]
"""A row by column, `ref` among them. Times are text, `2180-07-23 12:35:00`, so they sort as they are."""

CHART_FORMAT = 1
CHART_TABLES = tuple(name for name, table in TABLES.items() if table.holds_patients)


def chart_columns(table: str) -> list[Column]:
    """A table's columns in a chart: its ref, MIMIC-IV's own, then its dictionary's words."""
    words = TABLES[dictionary].words if (dictionary := TABLES[table].dictionary) else ()
    return [Column("ref", "VARCHAR"), *TABLES[table].columns, *(Column(word, "VARCHAR") for word in words)]


class _StoredTables(Mapping[str, Sequence[Row]]):
    """Making rows is most of what loading a chart costs, so a table's are made when it is first read."""

    def __init__(self, stored: Mapping[str, Mapping[str, Any]]) -> None:
        self._stored = stored
        self._made: dict[str, list[Row]] = {}

    def __getitem__(self, name: str) -> list[Row]:
        if name not in self._made:
            table = self._stored[name]
            self._made[name] = list(map(dict, map(zip, repeat(table["columns"]), table["rows"])))
        return self._made[name]

    def __contains__(self, name: object) -> bool:
        return name in self._stored

    def __iter__(self) -> Iterator[str]:
        return iter(self._stored)

    def __len__(self) -> int:
        return len(self._stored)


class Chart:
    """Every row of one patient, oldest first within each table. Attempts share it, so nothing edits it."""

    def __init__(self, subject_id: int, tables: Mapping[str, Sequence[Row]]) -> None:
        self.subject_id = subject_id
        self.tables = tables
        """Only the tables that the source supplied: a missing one is unknown, not empty."""
        self._by_ref: dict[str, dict[str, Row]] = {}
        self._groups: dict[tuple[str, str], dict[Any, list[Row]]] = {}

    @classmethod
    def from_json(cls, data: bytes, *, lazy: bool = False) -> Self:
        """`lazy` suits work that reads a few tables and then drops the chart. It holds their rows twice."""
        stored = orjson.loads(data)
        tables = _StoredTables(stored["tables"])
        return cls(stored["subject_id"], tables if lazy else dict(tables))

    def expected(self, tables: Iterable[str] = CHART_TABLES) -> list[str]:
        """Those of these tables that it has, or that a reader would miss."""
        return [table for table in tables if table in self.tables or not TABLES[table].extra]

    def rows(self, table: str) -> Sequence[Row]:
        return self.tables.get(table, ())

    def row(self, ref: str) -> Row | None:
        table = table_of(ref)
        if table not in self._by_ref:
            self._by_ref[table] = {row["ref"]: row for row in self.rows(table)}
        return self._by_ref[table].get(ref)

    def grouped(self, table: str, column: str) -> Mapping[Any, Sequence[Row]]:
        """A table's rows by their value in a column. Those where it is null are left out."""
        if (table, column) not in self._groups:
            groups: dict[Any, list[Row]] = {}
            for row in self.rows(table):
                if row[column] is not None:
                    groups.setdefault(row[column], []).append(row)
            self._groups[table, column] = groups
        return self._groups[table, column]

    def with_rows(self, table: str, rows: Iterable[Row]) -> "Chart":
        """A copy with these rows at the end of `table`. Columns that they leave out are null."""
        blank = dict.fromkeys(column.name for column in chart_columns(table))
        added = [blank | {"subject_id": self.subject_id} | row for row in rows]
        return Chart(self.subject_id, {**self.tables, table: [*self.rows(table), *added]})
