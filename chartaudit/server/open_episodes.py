"""The episodes that the server holds in memory. Each works in a thread, so that none waits for another."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import TypeVar

from chartaudit.server.messages import Opening, Refused
from chartaudit.server.tickets import Ticket, Tickets
from chartaudit.stored_episode import StoredEpisode

Result = TypeVar("Result")

ENDED_AT_ONCE = 8
SPARE_THREADS = 8
SWEEP_SECONDS = 10


@dataclass(frozen=True)
class Limits:
    episodes: int
    idle_seconds: float
    request_bytes: int = 1_000_000
    request_seconds: float = 30
    """For its body to arrive."""
    connections: int = 4096


@dataclass
class _Place:
    episode: StoredEpisode | None = None
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    requests: int = 0
    last_used: float = field(default_factory=time.monotonic)

    def empty(self) -> None:
        episode, self.episode = self.episode, None
        if episode:
            episode.close()


class OpenEpisodes:
    """An episode that loses its place loses nothing else: the next request resumes it from its journal."""

    def __init__(self, tickets: Tickets, limits: Limits) -> None:
        self._tickets, self._limits = tickets, limits
        self._places: dict[str, _Place] = {}
        self._taking_a_place = asyncio.Lock()
        self._reading_ended = asyncio.Semaphore(ENDED_AT_ONCE)
        self._threads = ThreadPoolExecutor(limits.episodes + ENDED_AT_ONCE + SPARE_THREADS)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async def sweep() -> None:
            while True:
                await asyncio.sleep(SWEEP_SECONDS)
                self._put_away_idle()

        sweeping = asyncio.create_task(sweep())
        try:
            yield
        finally:
            sweeping.cancel()
            for place in self._places.values():
                place.empty()
            self._threads.shutdown(cancel_futures=True)

    async def in_thread(self, work: Callable[[], Result]) -> Result:
        return await asyncio.get_running_loop().run_in_executor(self._threads, work)

    async def issue(self, client: str, asked: Opening, work: Callable[[StoredEpisode], Result]) -> Result:
        async with self._taking_a_place:
            no_room = self._no_room()
            ticket = await self.in_thread(lambda: self._tickets.issue(client, asked, no_room))
            place = self._enter(ticket)
        return await self._work(ticket, place, work)

    async def use(self, ticket: Ticket, work: Callable[[StoredEpisode], Result]) -> Result:
        if ticket.attempt_id in self._places or self._tickets.ended(ticket):
            place = self._enter(ticket)
        else:
            async with self._taking_a_place:
                place = self._enter(ticket)
        # A client that hangs up must not free the episode's turn while its call still runs.
        return await asyncio.shield(self._work(ticket, place, work))

    def _enter(self, ticket: Ticket) -> _Place | None:
        """None for an episode that has ended, which needs no place."""
        if ticket.attempt_id not in self._places:
            if self._tickets.ended(ticket):
                return None
            if no_room := self._no_room():
                raise no_room
        place = self._places.setdefault(ticket.attempt_id, _Place())
        place.requests += 1
        return place

    async def _work(
        self, ticket: Ticket, place: _Place | None, work: Callable[[StoredEpisode], Result]
    ) -> Result:
        if place is None:
            async with self._reading_ended:
                return await self.in_thread(lambda: work(self._tickets.open(ticket)))

        def in_place() -> Result:
            place.episode = place.episode or self._tickets.open(ticket)
            try:
                return work(place.episode)
            except Exception:
                # What is in memory may now differ from the journal.
                place.empty()
                raise

        try:
            async with place.turn:
                return await self.in_thread(in_place)
        finally:
            place.requests -= 1
            place.last_used = time.monotonic()
            if not place.requests and (place.episode is None or place.episode.ended):
                del self._places[ticket.attempt_id]

    def _no_room(self) -> Refused | None:
        if len(self._places) >= self._limits.episodes:
            self._put_away_idle()
        if len(self._places) < self._limits.episodes:
            return None
        return Refused(
            429,
            f"The server holds its limit of {self._limits.episodes:,} open episodes. Try again when one has "
            f"ended, or has been idle for {self._limits.idle_seconds / 60:g} minutes. Nothing is lost.",
        )

    def _put_away_idle(self) -> None:
        since = time.monotonic() - self._limits.idle_seconds
        for attempt_id, place in list(self._places.items()):
            if not place.requests and place.last_used <= since:
                self._places.pop(attempt_id).empty()
