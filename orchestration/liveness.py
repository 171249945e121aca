"""Telling a run that is at work from one whose process was killed, which Dagster would wait on for ever."""

import fcntl
import uuid
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING

import dagster as dg

from chartaudit.study.folder import Study

if TYPE_CHECKING:
    # Dagster's daemon imports this module, and needs none of the steps.
    from assets.run_scope import RunScope

MOST_RETRIES = 3
LOST = "Its process is gone. What it finished is kept, and the next run continues from there."
QUEUED_AGAIN = "Its worker is gone. Another will continue from what it finished."
BACKFILL = "dagster/backfill"
ON_A_WORKER = "dagster-celery/task_id"


@contextmanager
def alive(study: Study, run_id: str, *, leave: bool = False) -> Iterator[None]:
    """Hold a locked file. One that is found unlocked has its run ended, unless that run has ended itself.

    `leave` keeps the file, for a holder that cannot tell whether the run's end was recorded.
    """
    path = study.cache / "running" / f"{run_id}.{uuid.uuid4().hex}.new"
    path.parent.mkdir(exist_ok=True)
    with path.open("wb") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        path = path.rename(path.with_suffix(".lock"))
        try:
            yield
        finally:
            if not leave:
                path.unlink(missing_ok=True)


def while_alive(scope_of: Callable[[dg.DagsterRun], "RunScope"]) -> dg.ResourceDefinition:
    """The resource that gives a run its scope, and vouches for its process meanwhile."""

    @dg.resource
    def scope(context: dg.InitResourceContext) -> Iterator["RunScope"]:
        assert context.run
        found = scope_of(context.run)
        with alive(found.study, context.run.run_id):
            yield found

    return scope


def drop_if_cancelled(instance: dg.DagsterInstance, run_id: str) -> None:
    """Cancelling a backfill passes over the runs that wait for a worker, which would then start and spend."""
    run = instance.get_run_by_id(run_id)
    if run and not run.is_finished and (name := run.tags.get(BACKFILL)):
        backfill = instance.get_backfill(name)
        if backfill and backfill.status.name in ("CANCELING", "CANCELED"):
            instance.report_run_canceled(run, "Its backfill was cancelled.")


def end_lost_runs(study: Study, instance: dg.DagsterInstance) -> int:
    """Fail each run whose process died, which frees its pools. A cluster's run is queued again instead."""
    by_run = defaultdict(list)
    for path in (study.cache / "running").glob("*.lock"):
        by_run[path.name.partition(".")[0]].append(path)
    ended = 0
    for run_id, paths in by_run.items():
        with suppress(BlockingIOError, FileNotFoundError), ExitStack() as held:
            for path in paths:
                fcntl.flock(held.enter_context(path.open("r+b")), fcntl.LOCK_EX | fcntl.LOCK_NB)
            # A holder that removes its file does so before it lets go.
            if all(path.exists() for path in paths):
                ended += end_run(instance, run_id)
                for path in paths:
                    path.unlink()
    return ended


def end_run(instance: dg.DagsterInstance, run_id: str) -> bool:
    """That of a process which is gone, unless it has ended itself."""
    run = instance.get_run_by_id(run_id)
    if not run or run.is_finished or run.status == dg.DagsterRunStatus.QUEUED:
        return False
    losses = len(instance.all_logs(run_id, of_type=dg.DagsterEventType.RUN_ENQUEUED))
    if run.status == dg.DagsterRunStatus.CANCELING:
        instance.report_run_canceled(run, LOST)
    elif ON_A_WORKER in run.tags and losses <= MOST_RETRIES:
        # Dagster's own retries are dropped if the backfill sees the failure first, and ends.
        instance.report_engine_event(QUEUED_AGAIN, run)
        instance.report_dagster_event(dg.DagsterEvent.job_enqueue(run), run_id)
    else:
        instance.report_run_failed(run, LOST)
    return True
