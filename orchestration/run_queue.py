"""Dagster's queue of runs, which is also the only place where our code meets its daemon."""

from dagster import QueuedRunCoordinator

from orchestration.local_launcher import Launcher

LOOK_SECONDS = 1


class Queue(QueuedRunCoordinator):
    @property
    def dequeue_interval_seconds(self) -> int:
        """The daemon alone asks for this, once, before it starts its loops."""
        from dagster._daemon import controller

        # It would look at backfills every 30 seconds, and has no setting for that.
        controller.DEFAULT_DAEMON_INTERVAL_SECONDS = LOOK_SECONDS
        if isinstance(launcher := self._instance.run_launcher, Launcher):
            launcher.get_ready()
        return LOOK_SECONDS
