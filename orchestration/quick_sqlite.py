"""Keeping the hundreds of events of a run from each waiting for the disk."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Engine, event


@contextmanager
def quick_sqlite() -> Iterator[None]:
    """Dagster connects for each event, and SQLite writes its log back whenever the last connection closes.

    So one more stays open. A power cut can then lose the last events, but cannot damage the database.
    """
    held: dict[str, sqlite3.Connection] = {}

    def connected(connection: object, _record: object) -> None:
        if isinstance(connection, sqlite3.Connection) and _has_log(connection):
            connection.execute("pragma synchronous = normal")
            [(file,)] = connection.execute("select file from pragma_database_list where name = 'main'")
            if file not in held:
                # A connection joins the log when it first reads.
                _has_log(held.setdefault(file, sqlite3.connect(file, check_same_thread=False)))

    event.listen(Engine, "connect", connected)
    try:
        yield
    finally:
        event.remove(Engine, "connect", connected)
        for connection in held.values():
            connection.close()


def _has_log(connection: sqlite3.Connection) -> bool:
    return connection.execute("pragma journal_mode").fetchall() == [("wal",)]
