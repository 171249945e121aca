"""An endpoint's limit on work in progress, shared by every system, process and machine of a study.

A slot is a lock on a file, so it ends with its process. Each user of an endpoint takes slots from among the
first `concurrency`. So it stays within its own limit over all runs, and all together within the largest.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import BinaryIO

from agents.models.privacy import PROVIDERS, Address
from chartaudit.study.files import digest
from chartaudit.study.store import try_lock
from chartaudit.study.systems import SystemSettings

POLL_SECONDS = 0.05


class Slots:
    def __init__(self, cache: Path, name: str, settings: SystemSettings) -> None:
        self.server = _server(name, settings)
        self._folder = cache / "endpoints" / digest(self.server)[:16]
        self._limit = settings.concurrency
        self._held: set[int] = set()
        self._polling = asyncio.Lock()

    @asynccontextmanager
    async def take(self, stopped: Callable[[], object] = bool) -> AsyncIterator[bool]:
        """Wait for a slot and hold it. Yields False, with no slot, once `stopped` gives a true value."""
        self._folder.mkdir(parents=True, exist_ok=True)
        slot = None
        async with self._polling:
            while not stopped() and not (slot := self._free_slot()):
                await asyncio.sleep(POLL_SECONDS)
        if not slot:
            yield False
            return
        number, file = slot
        self._held.add(number)
        try:
            yield True
        finally:
            file.close()
            self._held.remove(number)

    def _free_slot(self) -> tuple[int, BinaryIO] | None:
        # From the top, which leaves the low slots to those who can take no others.
        for number in sorted(set(range(self._limit)) - self._held, reverse=True):
            file = (self._folder / f"{number}.lock").open("ab")
            if try_lock(file.fileno()):
                return number, file
            file.close()
        return None


def _server(name: str, settings: SystemSettings) -> str:
    """One name for a server, however its address is written and whichever path is called."""
    provider = settings.provider
    url = settings.api_base or (PROVIDERS[provider].url if provider in PROVIDERS else None)
    if found := Address.parse(url or ""):
        return f"{'localhost' if found.loopback else found.host}:{found.port}"
    return provider or settings.model or name
