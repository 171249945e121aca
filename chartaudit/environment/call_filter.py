"""Narrowing rows to an admission, a stay and a window, without losing those that lack an id or a time."""

from collections.abc import Iterable

from chartaudit.chart.admission_span import LATEST
from chartaudit.chart.chart import Row
from chartaudit.chart.schemas import TABLES
from chartaudit.environment.arguments import Arguments, BadCall
from chartaudit.environment.chart_index import ALL_TIME, EARLIEST, ChartIndex, Span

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
        if self.hadm_id is not None:
            possible = (self.hadm_id, None)
            rows = [row for row in rows if row.get("hadm_id") in possible]
        kept, (start, end) = self._index.spans(table, rows), self.window
        if self.window != ALL_TIME:
            kept = [(span, row) for span, row in kept if span[0] <= end and span[1] >= start]
        if self.hadm_id is not None:
            kept = [pair for pair in kept if pair[1].get("hadm_id") or self._in_admission(table, *pair)]
        if self.stay_id is not None:
            kept = [(span, row) for span, row in kept if self._in_stay(table, row, span)]
        return kept

    def _in_admission(self, table: str, span: Span, row: Row) -> bool:
        hadm_id = self._index.hadm_id(table, row)
        return overlap(span, self._admission) if hadm_id is None else hadm_id == self.hadm_id

    def _in_stay(self, table: str, row: Row, span: Span) -> bool:
        if row.get("stay_id") is not None and TABLES[table].stays == self._stays:
            return bool(row["stay_id"] == self.stay_id)
        return overlap(span, self._stay)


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
