"""One patient's chart, in memory."""

import re
import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain, pairwise, repeat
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
# Parsing a table costs as much as a few dozen searches of it.
MOST_SEARCHES = 16
# JSON has only one way to write these.
PLAIN = re.compile(r"[\w :.~-]+", re.ASCII)
# No text can hold these: a quote in it is escaped, and no letter follows the quote that ends it.
BETWEEN_ROWS = re.compile(rb'\],\["[a-z]')
REF = re.compile(rb'\[("[a-z][^"\\]*(?:\\.[^"\\]*)*")')
BEFORE_TABLES, AFTER_NAME, BEFORE_ROWS = b',"tables":{', b'":{"columns":[', b',"rows":['

Kept = TypeVar("Kept")


def chart_columns(table: str) -> list[Column]:
    """A table's columns in a chart: its ref, MIMIC-IV's own, then its dictionary's words."""
    words = TABLES[dictionary].words if (dictionary := TABLES[table].dictionary) else ()
    return [Column("ref", "VARCHAR"), *TABLES[table].columns, *(Column(word, "VARCHAR") for word in words)]


@cache
def column_types(table: str) -> Mapping[str, str]:
    return {column.name: column.type for column in chart_columns(table)}


def _table_starts(data: bytes) -> Iterator[int]:
    """Where each table's quoted name begins."""
    found = paused = 0
    # One byte is found ten times as fast as several, and few texts hold this one.
    while (found := data.find(b"{", found + 1)) >= 0:
        if data.startswith(AFTER_NAME, found - 2):
            yield data.rindex(b'"', 0, found - 2)
        if found - paused > 10 * PIECE_BYTES:
            paused = found
            time.sleep(0)


def _pieces(data: bytes, start: int, end: int) -> Iterator[list[list[Any]]]:
    """The rows between these places, a few at a time, since no other thread runs while JSON is read."""
    while cut := BETWEEN_ROWS.search(data, start + PIECE_BYTES, end):
        yield orjson.loads(b"[%b]]" % data[start : cut.start()])
        start = cut.start() + 2
        time.sleep(0)
    yield orjson.loads(b"[%b]" % data[start:end])


class _StoredTables(Mapping[str, Sequence[Row]]):
    """The tables of a chart's JSON. Each is parsed when it is first read."""

    def __init__(self, data: bytes) -> None:
        self._data, self._made = data, dict[str, list[Row]]()
        self._searches = Counter[str]()
        places = pairwise([*_table_starts(data), len(data)])
        self._stored = {
            data[start + 1 : data.index(b'"', start + 1)].decode(): (start, end) for start, end in places
        }

    def __getitem__(self, name: str) -> list[Row]:
        if name not in self._made:
            columns, start, end = self._layout(name)
            stored = chain.from_iterable(_pieces(self._data, start, end))
            # Two threads may each parse it at once, and must get the same rows.
            self._made.setdefault(name, list(map(dict, map(zip, repeat(columns), stored))))
        return self._made[name]

    def search(self, name: str, column: str, value: object) -> Iterator[Row] | None:
        """The rows with this value, each parsed alone. None where the whole table is the better place."""
        if name in self._made or name not in self._stored or self._searches[name] >= MOST_SEARCHES:
            return None
        if type(value) not in (str, int) or not PLAIN.fullmatch(str(value)):
            return None
        self._searches[name] += 1
        return (row for row in self._holding(name, orjson.dumps(value)) if row[column] == value)

    def refs(self, name: str) -> Iterable[str]:
        if name in self._made or name not in self._stored:
            return (row["ref"] for row in self.get(name, ()))
        _, start, end = self._layout(name)
        return list(orjson.loads(b"[%b]" % b",".join(REF.findall(self._data, start, end))))

    def _holding(self, name: str, text: bytes) -> Iterator[Row]:
        data, (columns, start, end), opening = self._data, self._layout(name), b'["%b:' % name.encode()
        while (found := data.find(text, start, end)) >= 0:
            first = data.rindex(opening, start, found + len(opening))
            start = cut.start() + 1 if (cut := BETWEEN_ROWS.search(data, found, end)) else end
            yield dict(zip(columns, orjson.loads(data[first:start]), strict=True))

    def _layout(self, name: str) -> tuple[list[str], int, int]:
        """Its columns, and where its rows begin and end."""
        data, (start, end) = self._data, self._stored[name]
        rows = data.index(BEFORE_ROWS, start)
        columns = orjson.loads(data[data.index(b"[", start) : rows])
        return columns, rows + len(BEFORE_ROWS), data.rindex(b"]", rows, end)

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
        self._sought: dict[str, Row | None] = {}
        self._groups: dict[tuple[str, str], dict[Any, list[Row]]] = {}

    @classmethod
    def from_json(cls, data: bytes, *, lazy: bool = False) -> Self:
        """`lazy` suits work that reads a few tables and then drops the chart. It holds on to the JSON."""
        heading, tables = orjson.loads(data[: data.index(BEFORE_TABLES)] + b"}"), _StoredTables(data)
        chart = cls(heading["subject_id"], tables if lazy else dict(tables))
        chart.large = not lazy and sum(map(len, tables.values())) > LARGE_ROWS
        return chart

    def expected(self, tables: Iterable[str] = CHART_TABLES) -> list[str]:
        """Those of these tables that it has, or that a reader would miss."""
        return [table for table in tables if table in self.tables or not TABLES[table].extra]

    def rows(self, table: str) -> Sequence[Row]:
        return self.tables.get(table, ())

    def refs(self, table: str) -> frozenset[str]:
        """Those of all its rows, for which a lazy chart need not parse the table."""
        if isinstance(tables := self.tables, _StoredTables):
            return self.kept(("refs", table), lambda: frozenset(tables.refs(table)))
        return self.kept(("refs", table), lambda: frozenset(row["ref"] for row in self.rows(table)))

    def row(self, ref: str) -> Row | None:
        table = table_of(ref)
        if table not in self._by_ref:
            if ref in self._sought:
                return self._sought[ref]
            if (found := self._search(table, "ref", ref)) is not None:
                return self._sought.setdefault(ref, next(found, None))
            self._by_ref[table] = {row["ref"]: row for row in self.rows(table)}
        return self._by_ref[table].get(ref)

    def where(self, table: str, column: str, value: object) -> Iterable[Row]:
        """One group of `grouped`, for which a lazy chart need not parse the table."""
        found = self._search(table, column, value)
        return self.grouped(table, column).get(value, ()) if found is None else found

    def _search(self, table: str, column: str, value: object) -> Iterator[Row] | None:
        return self.tables.search(table, column, value) if isinstance(self.tables, _StoredTables) else None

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
