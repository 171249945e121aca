"""One patient's chart, in memory."""

import re
import time
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import repeat
from typing import Any, Self, TypeVar

import orjson

from chartaudit.chart.refs import table_of
from chartaudit.chart.schemas import TABLES, Column

Row = dict[str, Any]
"""A row by column, `ref` among them. Times are text, `2180-07-23 12:35:00`, so they sort as they are."""

CHART_FORMAT = 1
CHART_TABLES = tuple(name for name, table in TABLES.items() if table.holds_patients)
LARGE_ROWS = 50_000
PIECE_BYTES = 100_000
# No text can hold this: a quote in it is escaped, and no letter follows the quote that ends it.
BETWEEN_ROWS = re.compile(rb'\],\["[a-z]')

Kept = TypeVar("Kept")


def chart_columns(table: str) -> list[Column]:
    """A table's columns in a chart: its ref, MIMIC-IV's own, then its dictionary's words."""
    words = TABLES[dictionary].words if (dictionary := TABLES[table].dictionary) else ()
    return [Column("ref", "VARCHAR"), *TABLES[table].columns, *(Column(word, "VARCHAR") for word in words)]


def _pieces(data: bytes) -> Iterator[dict[str, Any]]:
    """A chart's JSON as several, since no other thread runs while one is read.

    It is cut between two rows. Each piece but the first begins with a table named "", the rest of the last.
    """
    start, opening = 0, b""
    while cut := BETWEEN_ROWS.search(data, start + PIECE_BYTES):
        yield orjson.loads(b"".join((opening, data[start : cut.start()], b"]]}}}")))
        start, opening = cut.start() + 2, b'{"tables":{"":{"rows":['
        time.sleep(0)
    yield orjson.loads(opening + data[start:])


def _as_rows(columns: list[str], stored: Iterable[list[Any]]) -> Iterator[Row]:
    return map(dict, map(zip, repeat(columns), stored))


class _StoredTables(Mapping[str, Sequence[Row]]):
    """Making rows is most of what loading a chart costs, so a table's are made when it is first read."""

    def __init__(self, columns: Mapping[str, list[str]], stored: Mapping[str, list[Any]]) -> None:
        self._columns, self._stored = columns, stored
        self._made: dict[str, list[Row]] = {}

    def __getitem__(self, name: str) -> list[Row]:
        if name not in self._made:
            self._made[name] = list(_as_rows(self._columns[name], self._stored[name]))
        return self._made[name]

    def __contains__(self, name: object) -> bool:
        return name in self._stored

    def __iter__(self) -> Iterator[str]:
        return iter(self._stored)

    def __len__(self) -> int:
        return len(self._stored)


class Keeping:
    """Something that never changes, and so keeps what is worked out from it."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, Any] = {}

    def kept(self, key: Hashable, make: Callable[[], Kept]) -> Kept:
        """Two threads may each make it at once, which only repeats work."""
        made: Kept = self._kept[key] if key in self._kept else self._kept.setdefault(key, make())
        return made


class Chart(Keeping):
    """Every row of one patient, oldest first within each table. Attempts share it, so nothing edits it."""

    def __init__(self, subject_id: int, tables: Mapping[str, Sequence[Row]]) -> None:
        super().__init__()
        self.subject_id = subject_id
        self.tables = tables
        """Only the tables that the source supplied: a missing one is unknown, not empty."""
        self.large = False
        """Whether it was loaded whole, with so many rows that a pass over them would be felt."""
        self._by_ref: dict[str, dict[str, Row]] = {}
        self._groups: dict[tuple[str, str], dict[Any, list[Row]]] = {}

    @classmethod
    def from_json(cls, data: bytes, *, lazy: bool = False) -> Self:
        """`lazy` suits work that reads a few tables and then drops the chart. It holds their rows twice."""
        columns: dict[str, list[str]] = {}
        tables: dict[str, list[Any]] = {}
        heading: dict[str, Any] = {}
        for piece in _pieces(data):
            for name, table in piece.pop("tables").items():
                if name:
                    columns[last := name], tables[name] = table["columns"], []
                tables[last] += table["rows"] if lazy else _as_rows(columns[last], table["rows"])
            heading |= piece
        chart = cls(heading["subject_id"], _StoredTables(columns, tables) if lazy else tables)
        chart.large = not lazy and sum(map(len, tables.values())) > LARGE_ROWS
        return chart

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
