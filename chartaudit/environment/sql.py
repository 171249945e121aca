"""Running SQL on one chart, in a worker process that starts on first use."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakSet

import orjson

from chartaudit.chart.chart import CHART_TABLES, Chart, Row, chart_columns
from chartaudit.chart.schemas import TABLE_ALIASES, TABLES
from chartaudit.environment.arguments import BadCall, brief
from chartaudit.study.errors import ChartauditError

WORKER = Path(__file__).with_name("sql_worker.py")
MAX_SECONDS = 10
MAX_ROWS = 5000
MAX_BYTES = 2_000_000
MAX_ROW_BYTES = 100_000
KEPT_WORKERS = 24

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
        self._process: subprocess.Popen[bytes] | None = None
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
            # An idle worker has about 80 MB resident, so past this many, each query starts its own.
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
            if self._process:
                self._process.kill()
        with self._turn:
            self._stop()

    def _prepare(self, needed: Mapping[str, Sequence[Row]]) -> subprocess.Popen[bytes]:
        """A running worker that holds these tables."""
        if self._process and self._process.poll() is not None:
            self._stop()
        try:
            with self._lifetime:
                if self._closed:
                    raise BadCall("The attempt has ended.")
                self._process = process = self._process or _start()
            load = {t: _by_column(t, rows) for t, rows in needed.items() if self._loaded.get(t) is not rows}
            self._ask(process, {"load": load})
        except (OSError, OverLimit) as error:
            if self._closed:
                raise BadCall("The attempt has ended.") from None
            # No query has run yet, so this is the machine's failure and not the agent's.
            cause = error.strerror if isinstance(error, OSError) else "it ended while loading the chart"
            raise ChartauditError(f"The SQL worker failed: {cause}. Is memory short?") from None
        self._loaded |= needed
        return process

    def _ask(self, process: subprocess.Popen[bytes], request: dict[str, Any]) -> dict[str, Any]:
        assert process.stdin
        assert process.stdout
        with suppress(BrokenPipeError):
            process.stdin.write(orjson.dumps(request) + b"\n")
            process.stdin.flush()
        line = process.stdout.readline()
        if line.endswith(b"\n"):
            return dict(orjson.loads(line))
        if -process.wait() in (signal.SIGPROF, signal.SIGALRM):
            raise OverLimit(f"The query ran for over {MAX_SECONDS} seconds. Narrow it, and check its joins.")
        ending = Killed if -process.returncode == signal.SIGKILL else OverLimit
        raise ending("The query needed too much memory. Narrow it, and check its joins.")

    def _stop(self) -> None:
        _kept.discard(self)
        with self._lifetime:
            process, self._process, self._loaded = self._process, None, {}
        if process:
            with suppress(BrokenPipeError), process:
                process.kill()


def _start() -> subprocess.Popen[bytes]:
    environment = {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "TZ": "UTC"}
    # Some builds of Python find their own library only through this.
    environment |= {name: os.environ[name] for name in ("LD_LIBRARY_PATH",) if name in os.environ}
    return subprocess.Popen(
        [sys.executable, "-P", "-B", WORKER],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=environment | {"OPENBLAS_NUM_THREADS": "1"},
        # Ctrl-C would otherwise end it first, and go into the trace as a failed query.
        start_new_session=True,
    )


def _by_column(table: str, rows: Sequence[Row]) -> dict[str, Any]:
    types = {column.name: column.type for column in chart_columns(table)}
    return {"types": types, "columns": [[row[name] for row in rows] for name in types]}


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
