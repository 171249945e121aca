"""Works through one model's paid jobs, several at a time, within the dollar caps."""

import asyncio
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from agents.models.call_failed import CallFailed
from agents.models.prices import dollars, prices_of
from agents.paid.slots import Slots
from agents.paid.spending import Spending
from agents.paid.summary import Summary
from chartaudit.study.attempts import Usage
from chartaudit.study.collector import collecting_seldom
from chartaudit.study.errors import BadInput, ChartauditError
from chartaudit.study.settings import BudgetSettings
from chartaudit.study.systems import SystemSettings

FAILURES_IN_A_ROW = 5
CAPS = ("run_cap", "attempt_cap", "unknown_cost")
POLL_SECONDS = 0.2
CONTINUED = "The next run continues from here."

Job = TypeVar("Job")


@dataclass(frozen=True)
class Limits:
    """What all the runners of one run share."""

    cache: Path
    """The study's, where each endpoint's slots are."""
    budget: BudgetSettings
    spending: Spending


def require_price(who: str, settings: SystemSettings, budget: BudgetSettings) -> None:
    if (settings.max_attempt_usd or budget.max_run_usd) and not prices_of(settings):
        cap = "max_attempt_usd" if settings.max_attempt_usd else budget.cap_name
        raise BadInput(
            f"{who}: {cap} cannot be enforced, because its model's price is unknown. "
            "Give it prices = { input = ..., output = ... }, in dollars per million tokens."
        )


class Runner(ABC, Generic[Job]):
    """A subclass says what one job is. Runs that overlap share the jobs, and none is done twice."""

    harmless_failures: tuple[str, ...] = ()
    """The stop_reasons that say nothing of the next job, and so do not count as failures in a row."""

    def __init__(
        self, summary: Summary, settings: SystemSettings, jobs: Iterable[Job], limits: Limits
    ) -> None:
        self.summary, self.settings, self._limits = summary, settings, limits
        self._budget, self._queue = limits.budget, deque(jobs)
        self._prices = prices_of(settings)
        self._slots = Slots(limits.cache, summary.system, settings)
        self._stop_reason: str | None = None
        self._failures_in_a_row = self._begun = 0
        self._dearest_usd: float | None = None

    @abstractmethod
    def claim(self, job: Job) -> AbstractContextManager[bool]:
        """Yields False while another run has the job."""

    @abstractmethod
    def is_done(self, job: Job) -> bool: ...

    @abstractmethod
    async def do(self, job: Job, meter: "Meter") -> None:
        """Do the job and store what it gave. Raises CallFailed if it is left for the next run."""

    @abstractmethod
    async def close(self) -> None: ...

    async def run(self, changed: Callable[[], None]) -> None:
        workers = [asyncio.create_task(self._work(changed)) for _ in range(self.settings.concurrency)]
        try:
            await asyncio.gather(*workers)
        finally:
            for worker in workers:
                worker.cancel()
            await asyncio.gather(*workers, return_exceptions=True)
            await self.close()

    def stop(self, stop_reason: str, message: str) -> None:
        """Make no more calls to this model. The user is told the first cause."""
        self._say(stop_reason, message)
        self._stop_reason = self._stop_reason or stop_reason

    def stop_reason(self) -> str | None:
        """Why no more calls may be made, if they may not."""
        if (cap := self._budget.max_run_usd) and self._limits.spending.usd >= cap:
            self.stop("run_cap", f"the run reached {self._budget.cap_name}, ${cap:g}. {CONTINUED}")
        return self._stop_reason

    def price(self, usage: Usage | None) -> float:
        return dollars(usage, self._prices) or 0.0

    def charge(self, usage: Usage | None) -> float:
        cost = dollars(usage, self._prices)
        if cost is None and (self._budget.max_run_usd or self.settings.max_attempt_usd):
            self.stop("unknown_cost", "no token usage was reported, so a dollar cap cannot be enforced.")
        self._limits.spending.add(cost or 0.0)
        self.summary.add_cost(cost)
        return cost or 0.0

    async def _work(self, changed: Callable[[], None]) -> None:
        while self._queue and not self.stop_reason():
            if not self._can_afford_another():
                # With none in flight, waiting would change nothing.
                if not self._begun:
                    cap = f"{self._budget.cap_name}, ${self._budget.max_run_usd:g}"
                    self.stop("run_cap", f"one more attempt would pass {cap}. {CONTINUED}")
                await asyncio.sleep(POLL_SECONDS)
                continue
            job = self._queue.popleft()
            self._begun += 1
            with self.claim(job) as claimed:
                if self.is_done(job):
                    self.summary.reused += 1
                elif claimed:
                    async with self._slots.take(self.stop_reason) as taken:
                        if taken:
                            await self._do_and_count(job)
                else:
                    # Another run has it. Come back, in case that run dies.
                    self._queue.append(job)
                    await asyncio.sleep(POLL_SECONDS)
            self._begun -= 1
            changed()

    def _can_afford_another(self) -> bool:
        """A program that the run's cap stops must start again, so no more begin than are likely to finish."""
        cap = self._budget.max_run_usd
        if not cap or not self.settings.is_program or (not self._begun and self._dearest_usd is None):
            return True
        each = self.settings.max_attempt_usd if self._dearest_usd is None else self._dearest_usd
        return each is not None and self._limits.spending.usd + each * (self._begun + 1) <= cap

    async def _do_and_count(self, job: Job) -> None:
        try:
            await self.do(job, meter := Meter(self))
        except CallFailed as failure:
            self._count_failure(failure)
        else:
            self.summary.done += 1
            self._failures_in_a_row = 0
            self._dearest_usd = max(self._dearest_usd or 0, meter.this_run_usd)

    def _count_failure(self, failure: CallFailed) -> None:
        self.summary.failed += 1
        message = str(failure) or f"{failure.reason}."
        if failure.fatal:
            self.stop(failure.reason, message)
        elif failure.reason == "attempt_cap":
            cap = f"max_attempt_usd, ${self.settings.max_attempt_usd:g}"
            self._say(failure.reason, f"attempts reached {cap}. Raise it, and they continue.")
        else:
            self._failures_in_a_row += failure.reason not in self.harmless_failures
            if self._failures_in_a_row >= FAILURES_IN_A_ROW:
                streak = f"Stopped after {FAILURES_IN_A_ROW} failures in a row."
                self._say(failure.reason, f"{message} {streak} {CONTINUED}")
                self._stop_reason = self._stop_reason or "system_stopped"
            self._say(failure.reason, message)

    def _say(self, reason: str, message: str) -> None:
        if not self._stop_reason:
            name = self.summary.system
            named = message.startswith((f"{name}:", f"{name} ("))
            self.summary.message = message if named else f"{name}: {message}"
            stopped = f"{name}: the stop reason is {reason}, at {self._slots.server}."
            self.summary.public_cause = self.summary.message if reason in CAPS else stopped


@dataclass
class Meter:
    """One job's spending, against the dollar caps."""

    runner: Runner[Any]
    this_run_usd: float = 0.0
    earlier_usd: float = 0.0

    def add(self, usage: Usage | None) -> None:
        """Count one model call. None means that its tokens were not reported."""
        self.this_run_usd += self.runner.charge(usage)

    def add_earlier(self, usage: Usage | None) -> None:
        """Count a call that an earlier run paid for."""
        self.earlier_usd += self.runner.price(usage)

    def check(self) -> None:
        """Raises CallFailed if a cap, or the runner's having stopped, forbids another call."""
        cap = self.runner.settings.max_attempt_usd
        over = cap and self.this_run_usd + self.earlier_usd >= cap
        if reason := "attempt_cap" if over else self.runner.stop_reason():
            raise CallFailed(reason)


def run_together(runners: Sequence[Runner[Any]], changed: Callable[[], None]) -> None:
    """One that fails stops alone, and its summary says why."""

    async def together() -> None:
        # If one raises, asyncio.run cancels the others and waits while they clean up.
        await asyncio.gather(*(runner.run(changed) for runner in runners))

    with collecting_seldom():
        asyncio.run(together())


@contextmanager
def explaining_disk_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ChartauditError(
            f"The run stopped at {error.filename or 'a file of the study'}: {error.strerror or error}. "
            "What was finished is kept, and the next run continues from here."
        ) from None
