"""The processes that run agents' SQL. The first only forks the others, which answer each line of JSON.

It is run as a script and imports nothing of this package, so a worker holds only the tables that it is
sent. The operating system limits each, since DuckDB's own memory limit misses large strings.
"""

import gc
import math
import os
import resource
import selectors
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from typing import Any

import duckdb
import orjson

PROCESS_BYTES = 1536 * 2**20
DATABASE_MEMORY = "768MB"
# Time is counted on the processor, so that a busy machine changes no result. The clock is a backstop.
CLOCK_SECONDS = 300
MAX_MESSAGE = 800
TABLE_FUNCTIONS = ("range", "generate_series", "unnest", "json_each", "json_tree")
CLOCK_WORDS = ("current_date", "current_time", "current_timestamp", "localtime", "localtimestamp")
UNREPEATABLE = {"random", "setseed", "now", "today", "ago", "stats", "sleep_ms", "write_log"}
UNREPEATABLE_PREFIXES = (
    *("current_", "get_current_", "transaction_", "txid_", "uuid", "gen_random_"),
    *("pg_", "duckdb_", "json_serialize_"),
)
ONE_SELECT = "Send one SELECT statement. The chart is read-only."
TOO_LARGE = "The query needed too much memory. Narrow it, and check its joins."

Json = dict[str, Any]


class Refused(Exception):
    pass


def main() -> None:
    if sys.platform == "linux":
        hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
        most = PROCESS_BYTES if hard == resource.RLIM_INFINITY else min(hard, PROCESS_BYTES)
        resource.setrlimit(resource.RLIMIT_DATA, (most, most))
    # A core dump would be a copy of the chart.
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
    for timer in (signal.SIGPROF, signal.SIGALRM):
        signal.signal(timer, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_SETMASK, ())
    database = _connect()
    # What a first query sets up is then done once for all.
    _parse(database, "select 1")
    gc.freeze()
    talk = _fork_workers()
    for line in talk.makefile("rb"):
        request = orjson.loads(line)
        talk.sendall((_load if "load" in request else _answer)(database, request) + b"\n")


def _fork_workers() -> socket.socket:
    """Returns only in a worker, with its socket. A worker is killed when the far end of its leash closes."""
    requests, watched = socket.socket(fileno=0), selectors.PollSelector()
    watched.register(requests, selectors.EVENT_READ)
    while True:
        for key, _ in watched.select():
            if key.data:
                watched.unregister(key.fd)
                _end(key.data, key.fd)
                continue
            if not (given := socket.recv_fds(requests, 1, 2)[1]):
                # The process that asked for them has ended.
                os.killpg(os.getpid(), signal.SIGKILL)
            talk, leash = given
            if not (worker := os.fork()):
                requests.detach()
                for descriptor in (leash, *watched.get_map()):
                    os.close(descriptor)  # type: ignore[arg-type]
                # A copy stays open to the last, so that it is not killed as it exits for another cause.
                return socket.socket(fileno=os.dup(talk))
            os.close(talk)
            watched.register(leash, selectors.EVENT_READ, worker)


def _end(worker: int, leash: int) -> None:
    os.kill(worker, signal.SIGKILL)
    status = os.waitstatus_to_exitcode(os.waitpid(worker, 0)[1])
    with suppress(ConnectionError):
        os.write(leash, str(status).encode())
    os.close(leash)


def _connect() -> duckdb.DuckDBPyConnection:
    database = duckdb.connect(
        config={
            # With one thread, rows come in the same order every time, with or without ORDER BY.
            "threads": 1,
            # A fork would be left without them.
            "async_threads": 0,
            "memory_limit": DATABASE_MEMORY,
            "temp_directory": "",
            "secret_directory": os.devnull,
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "python_enable_replacements": False,
        }
    )
    database.execute("set enable_progress_bar = false")
    database.execute("set enable_external_access = false; set lock_configuration = true")
    return database


def _load(database: duckdb.DuckDBPyConnection, request: Json) -> bytes:
    for name, table in request["load"].items():
        columns = ", ".join(f'"{column}" {kind}' for column, kind in table["types"].items())
        if not request["more"]:
            database.execute(f"create or replace table {name} ({columns})")
        _insert(database, name, table)
    return b"{}"


def _insert(database: duckdb.DuckDBPyConnection, name: str, table: Json) -> None:
    values = ", ".join(f"""unnest(from_json(?, '["{kind}"]'))""" for kind in table["types"].values())
    if table["columns"][0]:
        columns = [orjson.dumps(cells).decode() for cells in table["columns"]]
        database.execute(f"insert into {name} select {values}", columns)


def _answer(database: duckdb.DuckDBPyConnection, request: Json) -> bytes:
    signal.setitimer(signal.ITIMER_PROF, request["seconds"])
    signal.setitimer(signal.ITIMER_REAL, CLOCK_SECONDS)
    try:
        return orjson.dumps(_run(database, request))
    except (duckdb.OutOfMemoryException, MemoryError):
        return orjson.dumps({"error": TOO_LARGE, "spent": True})
    except (duckdb.FatalException, duckdb.InternalException):
        # Their messages hold a stack trace, with this machine's paths.
        return orjson.dumps({"error": "The database failed on this query. Rewrite it.", "spent": True})
    except (Refused, duckdb.Error) as error:
        message = str(error)
        return orjson.dumps({"error": message[:MAX_MESSAGE] + ("..." if message[MAX_MESSAGE:] else "")})
    except (ValueError, TypeError, OverflowError, RecursionError):
        return orjson.dumps({"error": "The query or its result is too unusual to handle. Simplify it."})
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.setitimer(signal.ITIMER_REAL, 0)


def _run(database: duckdb.DuckDBPyConnection, request: Json) -> Json:
    nodes = _parse(database, request["query"])
    for node in nodes:
        _check(node)
    named = {node["table_name"].lower() for node in nodes if node.get("type") == "BASE_TABLE"}
    defined = {cte["key"].lower() for node in nodes for cte in node.get("cte_map", {}).get("map", ())}
    if unknown := named - defined - set(request["tables"]):
        return {"unknown_table": min(unknown)}
    # Only graders add rows, to queries that have already run read-only.
    database.execute("begin" if request["add"] else "begin transaction read only")
    try:
        for name, table in request["add"].items():
            _insert(database, name, table)
        result = _fetch(database, request)
    finally:
        database.execute("rollback")
    return result | {"tables": sorted(named), "literals": list(_literals(nodes))}


def _parse(database: duckdb.DuckDBPyConnection, query: str) -> list[Json]:
    """Every node of the query, as the database that will run it reads it."""
    serialized = database.execute("select json_serialize_sql(?, skip_null := true)", [query]).fetchall()
    tree = orjson.loads(serialized[0][0])
    if tree["error"] and tree["error_type"] == "parser":
        raise Refused(f"Parser Error: {tree['error_message']}")
    if tree["error"] or len(tree["statements"]) != 1:
        raise Refused(ONE_SELECT)
    found = [tree]
    for item in found:
        inside = item.values() if isinstance(item, dict) else item
        found.extend(value for value in inside if isinstance(value, dict | list))
    return [item for item in found if isinstance(item, dict)]


def _check(node: Json) -> None:
    kind = str(node.get("type"))
    if kind.endswith("_QUERY_NODE"):
        raise Refused(ONE_SELECT)
    if kind == "BASE_TABLE" and (
        node.get("catalog_name") or node.get("schema_name") not in (None, "", "main")
    ):
        raise Refused("Name a table without a schema. describe_tables lists them.")
    if kind == "SHOW_REF" and "query" not in node:
        raise Refused("Use describe_tables.")
    if kind == "TABLE_FUNCTION" and node["function"]["function_name"].lower() not in TABLE_FUNCTIONS:
        raise Refused(f"SQL reads only this chart. The table functions are: {', '.join(TABLE_FUNCTIONS)}.")
    if name := _unrepeatable(node):
        raise Refused(f"{name} is not available: a result may depend on the chart alone.")


def _unrepeatable(node: Json) -> str | None:
    function = node.get("function_name", "").lower()
    column = ".".join(node.get("column_names", ())).lower() if node.get("type") == "COLUMN_REF" else ""
    if function in UNREPEATABLE or function.startswith(UNREPEATABLE_PREFIXES):
        return f"{function}()"
    if function == "age" and len(node.get("arguments", ())) < 2:
        return "age() from today"
    return "Sampling" if node.get("sample") else column if column in CLOCK_WORDS else None


def _literals(nodes: list[Json]) -> Iterator[str]:
    """The constants that the query selects as they are."""
    for node in nodes:
        rows = node.get("values", ()) if node.get("type") == "EXPRESSION_LIST" else ()
        for item in (*node.get("select_list", ()), *(cell for row in rows for cell in row)):
            while item["class"] == "CAST":
                item = item["child"]
            if item["class"] == "CONSTANT":
                yield item["literal"].get("text", "")


def _fetch(database: duckdb.DuckDBPyConnection, request: Json) -> Json:
    cursor = database.execute(request["query"])
    columns = [column[0] for column in cursor.description]
    rows: list[orjson.Fragment] = []
    size = 0
    while (row := cursor.fetchone()) is not None:
        text = orjson.dumps(_plain(row))
        if len(text) > request["row_bytes"]:
            raise Refused(f"A row of the result is over {request['row_bytes']:,} bytes. Select less of it.")
        size += len(text)
        if len(rows) == request["rows"] or size > request["bytes"]:
            break
        rows.append(orjson.Fragment(text))
    return {"columns": columns, "rows": rows, "truncated": row is not None}


def _plain(value: Any) -> Any:
    """A value as JSON holds it. Times are spelled as the typed tools spell them."""
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else str(value)
    if value is None or (isinstance(value, int) and abs(value) < 2**63):
        return value
    return str(value)


if __name__ == "__main__":
    main()
