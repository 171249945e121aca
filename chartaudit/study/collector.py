"""Python's garbage collector, during work that makes objects by the million."""

import atexit
import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager

OBJECTS_BETWEEN_COLLECTIONS = 100_000


@contextmanager
def collecting_seldom() -> Iterator[None]:
    """At Python's own pace, each few charts have it walk every library that is loaded."""
    usual = gc.get_threshold()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@contextmanager
def as_a_command() -> Iterator[None]:
    """For all the work of a process that then ends."""
    # Python would end by looking through all that the libraries have loaded, several times.
    atexit.register(gc.freeze)
    # Each of numpy's and scipy's threads would spin for a while after the import, and after each task.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
    with collecting_seldom():
        yield
