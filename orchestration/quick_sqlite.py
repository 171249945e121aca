"""Keeping the hundreds of events of a run from each opening a database and waiting for the disk."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from weakref import WeakSet

from dagster._core.storage.event_log.sqlite import sqlite_event_log
from sqlalchemy import Connection, Engine, create_engine, event
from sqlalchemy.pool import ConnectionPoolEntry


@contextmanager
def quick_sqlite() -> Iterator[None]:
    """Dagster makes an engine for each query, which connects, reads the schema and compiles the SQL anew.

    Here each database keeps one. A power cut can then lose the last events, but cannot damage the database.
    """
    engines: dict[str, Engine] = {}

    def lasting_engine(address: str, *, poolclass: object, **options: Any) -> Engine:
        if address not in engines:
            engines[address] = _lasting(create_engine(address, max_overflow=-1, **options))
        return engines[address]

    names = vars(sqlite_event_log)
    usual, names["create_engine"] = names["create_engine"], lasting_engine
    try:
        yield
    finally:
        names["create_engine"] = usual
        for engine in engines.values():
            engine.pool.dispose()


def _lasting(engine: Engine) -> Engine:
    engine.dispose = lambda close=True: None  # type: ignore[method-assign]
    event.listen(engine, "connect", _wait_less)
    event.listen(engine, "before_cursor_execute", _note_cursor)
    event.listen(engine, "checkin", _close_cursors)
    return engine


def _wait_less(connection: sqlite3.Connection, _entry: ConnectionPoolEntry) -> None:
    # It is safe with a write-ahead log, which Dagster turns on as it makes the tables.
    connection.execute("pragma synchronous = normal")


def _note_cursor(connection: Connection, cursor: sqlite3.Cursor, *_: object) -> None:
    connection.info.setdefault("cursors", WeakSet()).add(cursor)


def _close_cursors(_connection: object, entry: ConnectionPoolEntry) -> None:
    """One that was left half read would hide from its connection all that other processes write."""
    for cursor in entry.info.pop("cursors", ()):
        cursor.close()
