"""Running SQL on one chart, in a worker process that starts on first use."""

import signal
import threading
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from operator import itemgetter
from typing import Any, NamedTuple
from weakref import WeakSet

import orjson

from chartaudit.chart.chart import CHART_TABLES, Chart, Row, column_types
from chartaudit.chart.schemas import TABLE_ALIASES, TABLES
from chartaudit.environment.arguments import BadCall, brief
from chartaudit.environment.sql_workers import Worker
from chartaudit.study.errors import ChartauditError

MAX_SECONDS = 10
MAX_ROWS = 5000
MAX_BYTES = 2_000_000
MAX_ROW_BYTES = 100_000
KEPT_WORKERS = 24
ROWS_PER_LOAD = 10_000

_kept: "WeakSet[Sql]" = WeakSet()


class OverLimit(BadCall):
    """A query ran out of time or memory, which on another machine it might not."""


class Killed(OverLimit):
    """The worker was ended from outside, as Linux does when the whole machine is short of memory."""


class Result(NamedTuple):
    columns: list[str]
    rows: list[list[Any]]
    truncated: bool
    tables: list[str]
    """Those that the query names."""
    literals: list[str]
    """The constants that the query selects."""


class Sql:
    """One worker. A query that overruns ends it, and the next starts another."""

    def __init__(self, patience: int = 1) -> None:
        """`patience` multiplies the time that a query may take."""
        self._patience = patience
        self._worker: Worker | None = None
        self._loaded: dict[str, Sequence[Row]] = {}
        self._closed = False
        self._turn = threading.Lock()
        # Apart from the turn, so that close() need not wait for a query.
        self._lifetime = threading.Lock()

    def run(self, chart: Chart, query: str, added: Mapping[str, Sequence[Row]] | None = None) -> Result:
        """The query's result, as if the chart also held the rows in `added`."""
        lowered = query.lower()
        # Most queries need one or two tables, and none reads a table without spelling its name.
        needed = {table: rows for table, rows in chart.tables.items() if table in lowered}
        request = {
            "query": query,
            "tables": list(chart.tables),
            "add": {t: _by_column(t, rows) for t, rows in (added or {}).items() if t in needed},
            "seconds": MAX_SECONDS * self._patience,
            "rows": MAX_ROWS,
            "bytes": MAX_BYTES,
            "row_bytes": MAX_ROW_BYTES,
        }
        with self._turn:
            try:
                reply = self._ask(self._prepare(needed), request)
            except BaseException:
                self._stop()
                raise
            if reply.get("spent"):
                self._stop()
                raise OverLimit(reply["error"])
            # An idle worker holds a copy of its tables, so past this many, each query starts its own.
            if self in _kept or len(_kept) < KEPT_WORKERS:
                _kept.add(self)
            else:
                self._stop()
        if "error" in reply:
            raise BadCall(reply["error"])
        if "unknown_table" in reply:
            raise BadCall(unknown_table(reply["unknown_table"]))
        return Result(**reply)

    def close(self) -> None:
        with self._lifetime:
            self._closed = True
            if self._worker:
                self._worker.kill()
        with self._turn:
            self._stop()

    def _prepare(self, needed: Mapping[str, Sequence[Row]]) -> Worker:
        """A running worker that holds these tables."""
        if self._worker and not self._worker.waiting:
            self._stop()
        try:
            with self._lifetime:
                if self._closed:
                    raise BadCall("The attempt has ended.")
                self._worker = worker = self._worker or Worker()
            self._ask(worker, {"load": {}})
            for table, rows in needed.items():
                if self._loaded.get(table) is not rows:
                    self._load(worker, table, rows)
        except (OSError, OverLimit) as error:
            if self._closed:
                raise BadCall("The attempt has ended.") from None
            # No query has run yet, so this is the machine's failure and not the agent's.
            cause = error.strerror if isinstance(error, OSError) else "it ended while loading the chart"
            raise ChartauditError(f"The SQL worker failed: {cause}. Is memory short?") from None
        self._loaded |= needed
        return worker

    def _load(self, worker: Worker, table: str, rows: Sequence[Row]) -> None:
        """In pieces, since other threads wait while one is written out."""
        for start in range(0, len(rows) or 1, ROWS_PER_LOAD):
            piece = _by_column(table, rows[start : start + ROWS_PER_LOAD])
            self._ask(worker, {"load": {table: piece}, "more": start > 0})

    def _ask(self, worker: Worker, request: dict[str, Any]) -> dict[str, Any]:
        if reply := worker.ask(orjson.dumps(request)):
            return dict(orjson.loads(reply))
        if (ended_by := -worker.end()) in (signal.SIGPROF, signal.SIGALRM):
            raise OverLimit(f"The query ran for over {MAX_SECONDS} seconds. Narrow it, and check its joins.")
        ending = Killed if ended_by == signal.SIGKILL else OverLimit
        raise ending("The query needed too much memory. Narrow it, and check its joins.")

    def _stop(self) -> None:
        _kept.discard(self)
        with self._lifetime:
            worker, self._worker, self._loaded = self._worker, None, {}
        if worker:
            worker.end()


def _by_column(table: str, rows: Sequence[Row]) -> dict[str, Any]:
    types = column_types(table)
    return {"types": types, "columns": [list(map(itemgetter(name), rows)) for name in types]}


def unknown_table(name: str) -> str:
    """Why a chart has no table of this name, and what to use."""
    if name in CHART_TABLES:
        return f"The table {name} was not supplied. What it would hold is unknown, not empty."
    if users := [table for table in TABLES if name and TABLES[table].dictionary == name]:
        words = ", ".join(TABLES[name].words)
        return f"There is no need to join {name}: each row of {', '.join(users)} has its own {words}."
    near = [TABLE_ALIASES[name]] if name in TABLE_ALIASES else get_close_matches(name[:80], CHART_TABLES, 1)
    hint = f" Did you mean {near[0]}?" if near else ""
    return f"There is no table {brief(name)}.{hint} describe_tables lists them."
