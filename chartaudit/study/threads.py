"""Work on several cores, for functions that release the interpreter's lock."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Made = TypeVar("Made")
MOST_THREADS = 4


def map_ahead(work: Callable[[Item], Made], items: Iterable[Item], ahead: int) -> Iterator[Made]:
    """Like `map`, in threads. It takes only so many items ahead, where an executor's `map` takes them all."""
    waiting: deque[Future[Made]] = deque()
    with ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_THREADS)) as threads:
        for item in items:
            waiting.append(threads.submit(work, item))
            if len(waiting) > ahead:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
