"""A table's rows in order of time, and selections of them. A row is touched only when its page is shown."""

import heapq
from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import compress, groupby, islice
from operator import itemgetter, le
from typing import Any, NamedTuple, TypeVar, overload

from chartaudit.chart.chart import Keeping, Row

Span = tuple[str, str]
Value = TypeVar("Value")


class Hit(NamedTuple):
    span: Span
    table: str
    row: Row


class Kinds(NamedTuple):
    """What rows have in some respect. Values repeat, so a call tests each once."""

    values: list[Any]
    codes: Sequence[int]
    """For each row, the place of its own among the values."""

    def where(self, test: Callable[[Any], object]) -> set[int]:
        return {code for code, value in enumerate(self.values) if test(value)}


class Timeline(Keeping):
    """Rows that began together keep the order that they were given in. A position is a place in `rows`."""

    def __init__(self, table: str, rows: Sequence[Row], starts: Sequence[str], ends: Sequence[str]) -> None:
        super().__init__()
        self.table, self.given, self.instants = table, rows, starts is ends
        in_order = all(map(le, starts, islice(starts, 1, None)))
        self._order = None if in_order else sorted(range(len(rows)), key=starts.__getitem__)
        self.rows, self.starts = self._ordered(rows), self._ordered(starts)
        self.ends = self.starts if self.instants else self._ordered(ends)

    @property
    def whole(self) -> "Selection":
        return Selection(self, range(len(self.rows)))

    @cached_property
    def runs(self) -> list[tuple[Row, int, int]]:
        """Each stretch of rows with the same admission and stay: its first row, start and end."""
        ids = [column for column in ("hadm_id", "stay_id") if self.rows and column in self.rows[0]]
        runs, start = [], 0
        for _, run in groupby(self.rows, itemgetter(*ids) if ids else type):
            runs.append((self.rows[start], start, start := start + sum(1 for _ in run)))
        return runs

    def kinds(self, *columns: str) -> Kinds:
        """By their value in one column, or their values in several."""
        return self.kept(columns, lambda: self.coded(map(itemgetter(*columns), self.given)))

    def coded(self, values: Iterable[Hashable]) -> Kinds:
        """From a value for each of the rows as they were given."""
        places: dict[Hashable, int] = {}
        codes = [places.setdefault(value, len(places)) for value in values]
        return Kinds(list(places), self._ordered(tuple(codes)))

    def having(self, kinds: Kinds, wanted: Container[int]) -> "Selection":
        passing = map(wanted.__contains__, kinds.codes) if wanted else ()
        return Selection(self, list(compress(range(len(self.rows)), passing)))

    def _ordered(self, values: Sequence[Value]) -> Sequence[Value]:
        return values if self._order is None else tuple([values[place] for place in self._order])


class Selection:
    """Some of a timeline's rows, in its order."""

    def __init__(self, timeline: Timeline, positions: Sequence[int]) -> None:
        self.timeline, self.positions = timeline, positions

    def __len__(self) -> int:
        return len(self.positions)

    def __iter__(self) -> Iterator[Row]:
        return map(self.timeline.rows.__getitem__, self.positions)

    def hits(self) -> Iterator[Hit]:
        line = self.timeline
        return (Hit((line.starts[at], line.ends[at]), line.table, line.rows[at]) for at in self.positions)

    def extremes(self, unknown: Container[str]) -> Span | None:
        """The earliest and latest of its rows' times, but for these."""
        line, positions = self.timeline, self.positions
        if line.instants and positions:
            first, last = line.starts[positions[0]], line.starts[positions[-1]]
            if first not in unknown and last not in unknown:
                return first, last
        times = [time for at in positions for time in (line.starts[at], line.ends[at]) if time not in unknown]
        return (min(times), max(times)) if times else None


class Hits(Sequence[Hit]):
    """Selections as one, oldest first. They are merged only as far as they are read."""

    def __init__(self, selections: Iterable[Selection]) -> None:
        self.selections = [selection for selection in selections if selection.positions]
        self._read: list[Hit] = []
        self._rest = iter(self)

    def __len__(self) -> int:
        return sum(map(len, self.selections))

    def __iter__(self) -> Iterator[Hit]:
        parts = [selection.hits() for selection in self.selections]
        return parts[0] if len(parts) == 1 else heapq.merge(*parts, key=lambda hit: hit.span[0])

    @overload
    def __getitem__(self, place: int) -> Hit: ...
    @overload
    def __getitem__(self, place: slice) -> list[Hit]: ...
    def __getitem__(self, place: int | slice) -> Hit | list[Hit]:
        if isinstance(place, int):
            return self[:][place]
        wanted = range(len(self))[place]
        self._read += islice(self._rest, max(0, max(wanted, default=-1) + 1 - len(self._read)))
        return [self._read[at] for at in wanted]
