"""Narrowing rows to an admission, a stay and a window, without losing those that lack an id or a time."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import chain

from chartaudit.chart.admission_span import LATEST
from chartaudit.chart.chart import Row
from chartaudit.chart.schemas import TABLES
from chartaudit.environment.arguments import Arguments, BadCall
from chartaudit.environment.chart_index import ALL_TIME, EARLIEST, ChartIndex, Span
from chartaudit.environment.timeline import Selection

MAX_IDS_LISTED = 300
STAY_KINDS = {"icustays": "ICU", "edstays": "emergency"}


class CallFilter:
    def __init__(self, index: ChartIndex, arguments: Arguments) -> None:
        self._index = index
        self.hadm_id: int | None = arguments.get("hadm_id")
        self.stay_id: int | None = arguments.get("stay_id")
        self.window: Span = (arguments.get("start_time", EARLIEST), arguments.get("end_time", LATEST))
        if self.window[0] > self.window[1]:
            raise BadCall("start_time is after end_time.")
        self._admission = self._stay = ALL_TIME
        self._stays = ""
        if self.hadm_id is not None:
            if self.hadm_id not in index.admissions:
                raise BadCall(
                    f"This patient has no admission {self.hadm_id}. "
                    f"Their hadm_id values: {listed(index.admissions)}."
                )
            self._admission = index.admissions[self.hadm_id]
        if self.stay_id is not None:
            self._stays, stay = find_stay(index, self.stay_id, STAY_KINDS)
            if self.hadm_id is not None and stay["hadm_id"] not in (None, self.hadm_id):
                raise BadCall(f"Stay {self.stay_id} is part of admission {stay['hadm_id']}. Give one id.")
            end = stay["outtime"] or index.admissions.get(stay["hadm_id"], ALL_TIME)[1]
            self._stay = (stay["intime"] or EARLIEST, end)

    def at_any_time(self) -> "CallFilter":
        """The same admission and stay, without the window."""
        return CallFilter(self._index, {"hadm_id": self.hadm_id, "stay_id": self.stay_id})

    @property
    def span(self) -> Span:
        """The time that the call asks about."""
        starts, ends = zip(self.window, self._admission, self._stay, strict=True)
        return max(starts), min(ends)

    @property
    def header(self) -> dict[str, list[str | None]]:
        """The times by which rows without an id were placed, so that the agent knows what was covered."""
        spans = {"admission_span": self._admission, "stay_span": self._stay}
        return {
            name: [None if time in ALL_TIME else time for time in span]
            for name, span in spans.items()
            if span != ALL_TIME
        }

    def keep(self, table: str, rows: Iterable[Row]) -> list[tuple[Span, Row]]:
        """Those of a few rows that pass, in the order given."""
        spans = self._index.spans(table, rows)
        return [(span, row) for span, row in spans if (due := self._due(table, row)) and overlap(span, due)]

    def narrow(self, selection: Selection) -> Selection:
        """Those of a selection that pass, found by bisection."""
        line, positions = selection.timeline, selection.positions
        if not positions or (self.hadm_id is None and self.stay_id is None and self.window == ALL_TIME):
            return selection
        pieces = []
        for row, first, last in line.runs:
            if not (due := self._due(line.table, row)):
                continue
            last = bisect_right(line.starts, due[1], first, last)
            if line.instants:
                first = bisect_left(line.starts, due[0], first, last)
            begun = positions[bisect_left(positions, first) : bisect_left(positions, last)]
            pieces.append(begun if line.instants else [at for at in begun if line.ends[at] >= due[0]])
        return Selection(line, pieces[0] if len(pieces) == 1 else list(chain.from_iterable(pieces)))

    def _due(self, table: str, row: Row) -> Span | None:
        """What a row with these ids must overlap. None if they place it elsewhere."""
        start, end = self.window
        if self.hadm_id is not None:
            if (hadm_id := self._index.hadm_id(table, row)) is None:
                start, end = max(start, self._admission[0]), min(end, self._admission[1])
            elif hadm_id != self.hadm_id:
                return None
        if self.stay_id is not None:
            if row.get("stay_id") is None or TABLES[table].stays != self._stays:
                start, end = max(start, self._stay[0]), min(end, self._stay[1])
            elif row["stay_id"] != self.stay_id:
                return None
        return start, end


def find_stay(index: ChartIndex, stay_id: int, tables: Iterable[str]) -> tuple[str, Row]:
    for table in tables:
        if stay := index.stay(table, stay_id):
            return table, stay
    valid = [f"{kind} {listed(index.chart.grouped(t, 'stay_id'))}" for t, kind in STAY_KINDS.items()]
    kinds = " or ".join(STAY_KINDS[table] for table in tables)
    raise BadCall(f"This patient has no {kinds} stay {stay_id}. Their stay_id values: {'; '.join(valid)}.")


def listed(values: Iterable[object]) -> str:
    names = [str(value) for value in values]
    more = f" and {len(names) - MAX_IDS_LISTED} more" if len(names) > MAX_IDS_LISTED else ""
    return (", ".join(names[:MAX_IDS_LISTED]) or "none") + more


def overlap(one: Span, other: Span) -> bool:
    return one[0] <= other[1] and one[1] >= other[0]
