"""Threads, which use several cores for what DuckDB and Arrow do without holding Python's lock."""

import os
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

Item = TypeVar("Item")
Made = TypeVar("Made")
MOST_THREADS = 4
"""Each thread has buffers of its own, so a large server's cores would exhaust the memory."""
SHORT_TURN_SECONDS = 0.0005


def thread_count() -> int:
    return min(os.cpu_count() or 1, MOST_THREADS)


@contextmanager
def side_by_side(workers: int) -> Iterator[ThreadPoolExecutor]:
    """After an error or Ctrl-C, the jobs that have not begun are given up."""
    pool = ThreadPoolExecutor(workers)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def taking_short_turns() -> Iterator[None]:
    """After each of a request's dozens of system calls, a busy thread would keep Python's lock for 5 ms."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(SHORT_TURN_SECONDS)
    try:
        yield
    finally:
        sys.setswitchinterval(usual)


def map_ahead(
    work: Callable[[Item], Made], items: Iterable[Item], ahead: int, workers: int | None = None
) -> Generator[Made, None, None]:
    """Like `map`, in threads. It takes only so many items ahead, where an executor's `map` takes them all."""
    waiting: deque[Future[Made]] = deque()
    with side_by_side(workers or thread_count()) as threads:
        for item in items:
            waiting.append(threads.submit(work, item))
            if len(waiting) > ahead:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
