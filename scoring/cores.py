"""Sharing the work on many attempts among the machine's cores."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from chartaudit.study.processes import in_processes

# Starting a process takes as long as checking about two thousand attempts.
ATTEMPTS_A_PROCESS = 5_000

Result = TypeVar("Result")


def across_cores(jobs: Sequence[Callable[[], Result]], attempts: int) -> Iterator[Result]:
    """The jobs' results, in order. `attempts` is how many they cover in all."""
    return in_processes(jobs, attempts // ATTEMPTS_A_PROCESS)
