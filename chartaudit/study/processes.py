"""Sharing work among the machine's cores."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from chartaudit.study.collector import collecting_seldom
from chartaudit.study.errors import ChartauditError

MOST_PROCESSES = 8
IDLE_SECONDS = 30
SAFE_PATH = "PYTHONSAFEPATH"

Result = TypeVar("Result")


def in_processes(jobs: Sequence[Callable[[], Result]], wanted: int) -> Iterator[Result]:
    """The jobs' results, in order. `wanted` is how many processes the work would repay."""
    if (wanted := min(wanted, len(jobs), MOST_PROCESSES)) < 2:
        yield from map(_do, jobs)
        return
    import joblib
    from joblib.externals.loky.process_executor import TerminatedWorkerError

    pool = joblib.Parallel(
        min(wanted, joblib.cpu_count()), return_as="generator", batch_size=1, idle_worker_timeout=IDLE_SECONDS
    )
    try:
        with _safe_path():
            results = pool(joblib.delayed(_do)(job) for job in jobs)
        yield from results
    except TerminatedWorkerError:
        raise ChartauditError(
            "A worker process was killed. If memory is short, set LOKY_MAX_CPU_COUNT=1 and run again.",
            public=True,
        ) from None


def _do(job: Callable[[], Result]) -> Result:
    with collecting_seldom():
        return job()


@contextmanager
def _safe_path() -> Iterator[None]:
    """Without it, a new process would import a random.py from the user's current folder."""
    added = SAFE_PATH not in os.environ
    os.environ.setdefault(SAFE_PATH, "1")
    try:
        yield
    finally:
        if added:
            del os.environ[SAFE_PATH]
