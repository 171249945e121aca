"""A large chart must hold up no call: not its first, and not another attempt's."""

import threading
import time
import weakref
from collections.abc import Mapping, Sequence
from contextlib import suppress
from queue import SimpleQueue

from chartaudit.chart.admission_span import LATEST
from chartaudit.chart.chart import Chart, Row
from chartaudit.environment.arguments import BadCall
from chartaudit.environment.chart_index import ChartIndex
from chartaudit.environment.paging import Pages
from chartaudit.environment.toolbox import CHART_TOOLS

ROWS_FREED_AT_ONCE = 2000


def make_ready(chart: Chart) -> None:
    """Build now, and once, the look-ups that a small chart builds at its first calls."""

    def make() -> None:
        _rehearse(ChartIndex(chart))
        _free_gradually(chart)

    if chart.large:
        with chart.kept("making ready", threading.Lock):
            chart.kept("ready", make)


def _rehearse(index: ChartIndex) -> None:
    """Each tool is asked for everything, for a name, and for a time at which nothing happened."""
    for tool in CHART_TOOLS.values():
        first = tool.parameters[0]
        named = {first.name: ("none",)} if first.schema["type"] == "array" else {}
        for given in ({}, named, named | {"start_time": LATEST}):
            if all(parameter.name in given for parameter in tool.parameters if parameter.required):
                with suppress(BadCall):
                    Pages(tool.find(index, given), 1).reply(1)


def _free_gradually(chart: Chart) -> None:
    """Python would free all its rows in one step, during which no other thread runs."""
    dropped: SimpleQueue[Mapping[str, Sequence[Row]]] = SimpleQueue()

    def free() -> None:
        held = [row for rows in dropped.get().values() for row in rows]
        while held:
            del held[-ROWS_FREED_AT_ONCE:]
            time.sleep(0)

    weakref.finalize(chart, dropped.put, chart.tables)
    threading.Thread(target=free, daemon=True).start()
