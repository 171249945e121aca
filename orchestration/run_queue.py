"""Dagster's queue of runs, which is also the only place where our code meets its daemon."""

import sqlite3
from pathlib import Path

from dagster import QueuedRunCoordinator

from orchestration.local_launcher import Launcher

QUEUE_SECONDS, BACKFILL_SECONDS = 1, 2
SHARED_DATABASES = ("history/runs.db", "history/runs/index.db", "schedules/schedules.db")


class Queue(QueuedRunCoordinator):
    @property
    def dequeue_interval_seconds(self) -> int:
        """The daemon alone asks for this, once, before it starts its loops."""
        from dagster._daemon import controller

        # It would look at backfills every 30 seconds, and has no setting for that.
        controller.DEFAULT_DAEMON_INTERVAL_SECONDS = BACKFILL_SECONDS
        # Otherwise their logs are removed and made again many times a second.
        files = (Path(self._instance.root_directory, name) for name in SHARED_DATABASES)
        self._held = [_hold_log(file) for file in files if file.exists()]
        if isinstance(launcher := self._instance.run_launcher, Launcher):
            launcher.get_ready()
        return QUEUE_SECONDS


def _hold_log(file: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(file, check_same_thread=False)
    # A connection joins the log when it first reads.
    connection.execute("pragma journal_mode").fetchall()
    return connection
