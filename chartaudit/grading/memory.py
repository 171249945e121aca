"""What grading has worked out about a chart, kept for the other attempts on it."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from chartaudit.chart.chart import Chart

Kept = TypeVar("Kept")
MOST_KEPT = 20_000


class Memory(dict[Hashable, Any]):
    """What has been worked out about one chart. It must not hold the chart, with which it is dropped."""

    def recall(self, key: Hashable, work_out: Callable[[], Kept]) -> Kept:
        if (kept := self.get(key, self)) is self:
            if len(self) >= MOST_KEPT:
                self.clear()
            kept = self[key] = work_out()
        return kept  # type: ignore[no-any-return]


_memories = WeakKeyDictionary[Chart, Memory]()


def memory_of(chart: Chart) -> Memory:
    return _memories.setdefault(chart, Memory())
