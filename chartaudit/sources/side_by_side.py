"""Threads for work that DuckDB and Arrow do without holding Python's lock."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager


@contextmanager
def side_by_side(workers: int) -> Iterator[ThreadPoolExecutor]:
    """After an error or Ctrl-C, the jobs that have not begun are given up."""
    pool = ThreadPoolExecutor(workers)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)
