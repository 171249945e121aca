"""Sharing the work on many attempts among the machine's cores."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from chartaudit.study.processes import in_processes

# Starting a process takes as long as checking a few hundred attempts with their charts.
ATTEMPTS_A_PROCESS = 1_000

Result = TypeVar("Result")


def across_cores(jobs: Sequence[Callable[[], Result]], attempts: int, at_least: int = 0) -> Iterator[Result]:
    """The jobs' results, in order. `attempts` is how many they cover in all."""
    return in_processes(jobs, max(attempts // ATTEMPTS_A_PROCESS, at_least))
