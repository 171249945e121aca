"""Queries and commands take turns: more at once than there are processors would only take more memory."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager

PLACES = threading.Semaphore(max(4, os.cpu_count() or 1))
SECONDS_IN_A_PLACE = 20


@contextmanager
def place_to_run() -> Iterator[None]:
    """One that runs long gives up its place, so that a few which sleep cannot hold up the others."""
    over, places = threading.Event(), PLACES

    def hold() -> None:
        over.wait(SECONDS_IN_A_PLACE)
        places.release()

    places.acquire()
    threading.Thread(target=hold, daemon=True).start()
    try:
        yield
    finally:
        over.set()
