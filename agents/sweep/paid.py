"""Running one paid system's attempts, several at a time, within the dollar caps."""

import asyncio
import traceback
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from weakref import WeakValueDictionary

from agents.models.prices import dollars, prices_of, total_dollars
from agents.paid.slots import Slots
from agents.paid.spending import Spending
from agents.paid.summary import Summary
from agents.sweep.cards import note_begun
from agents.sweep.planned import Planned
from agents.systems.harness import Harness, StopSystem, Task
from agents.systems.rereading import misjudged
from chartaudit.chart.chart import Chart
from chartaudit.sources.charts import keep_chart, load_chart
from chartaudit.study.attempts import Outcome, Usage
from chartaudit.study.errors import ChartauditError
from chartaudit.study.folder import Study
from chartaudit.study.store import AttemptStore, attempt_ids
from chartaudit.study.systems import SystemSettings

FAILURES_IN_A_ROW = 5
POLL_SECONDS = 0.2
CONTINUED = "The next run continues from here."


@dataclass
class Shared:
    """What the systems of one sweep have in common."""

    study: Study
    max_run_usd: float | None
    changed: Callable[[], None]
    spending: Spending
    charts: WeakValueDictionary[str, Chart] = field(default_factory=WeakValueDictionary)
    loading: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def chart(self, digest: str) -> Chart:
        """One at a time and in a thread, so that the first attempts begin while the others' charts load."""
        async with self.loading:
            if (chart := self.charts.get(digest)) is None:
                chart = self.charts[digest] = await asyncio.to_thread(self._load, digest)
            return chart

    def _load(self, digest: str) -> Chart:
        chart = load_chart(self.study, digest)
        keep_chart(self.study, digest)
        return chart


class SystemRun:
    def __init__(
        self,
        shared: Shared,
        settings: SystemSettings,
        harness: Harness,
        summary: Summary,
        work: Sequence[Planned],
    ) -> None:
        self.shared, self.settings, self.summary = shared, settings, summary
        self._harness = harness
        self._prices = prices_of(settings)
        self._slots = Slots(shared.study, summary.system, settings)
        # Earlier failures go last, so that a few cases that always fail cannot hold up the rest.
        stores = [AttemptStore(shared.study, name) for name in {planned.stored_under for planned in work}]
        failed = {attempt_id for store in stores for attempt_id in attempt_ids(store.failures)}
        self._queue = deque(sorted(work, key=lambda planned: planned.attempt_id in failed))
        self._stop_reason: str | None = None
        self._failures_in_a_row = 0
        self._begun = 0
        self._dearest_usd: float | None = None

    async def run(self) -> None:
        workers = [asyncio.create_task(self._work()) for _ in range(self.settings.concurrency)]
        try:
            await asyncio.gather(*workers)
        finally:
            for worker in workers:
                worker.cancel()
            await asyncio.gather(*workers, return_exceptions=True)
            await self._harness.close()

    def charge(self, usage: Usage | None, *, earlier_run: bool) -> float:
        cost = dollars(usage, self._prices)
        if not earlier_run:
            if cost is None and (self.shared.max_run_usd or self.settings.max_attempt_usd):
                self._stop("unknown_cost", "no token usage was reported, so a dollar cap cannot be enforced.")
            self.shared.spending.add(cost or 0.0)
            spent = self.summary.spend_usd
            self.summary.spend_usd = None if cost is None or spent is None else spent + cost
        return cost or 0.0

    def stop_reason(self) -> str | None:
        """Why this system may make no more model calls, if it may not."""
        if (cap := self.shared.max_run_usd) and self.shared.spending.usd >= cap:
            self._stop("run_cap", self._say(f"the run reached budget.max_run_usd, ${cap:g}. {CONTINUED}"))
        return self._stop_reason

    def _can_afford_another(self) -> bool:
        """A program that the run's cap stops must start again, so no more begin than are likely to finish."""
        cap, resumes = self.shared.max_run_usd, not (self.settings.command or self.settings.preset)
        if not cap or resumes or (not self._begun and self._dearest_usd is None):
            return True
        each = self.settings.max_attempt_usd if self._dearest_usd is None else self._dearest_usd
        return each is not None and self.shared.spending.usd + each * (self._begun + 1) <= cap

    async def _work(self) -> None:
        while self._queue and not self.stop_reason():
            if not self._can_afford_another():
                # With none in flight, waiting would change nothing.
                if not self._begun:
                    cap = f"budget.max_run_usd, ${self.shared.max_run_usd:g}"
                    self._stop("run_cap", f"one more attempt would pass {cap}. {CONTINUED}")
                await asyncio.sleep(POLL_SECONDS)
                continue
            planned = self._queue.popleft()
            self._begun += 1
            store = AttemptStore(self.shared.study, planned.stored_under)
            with store.claim(planned.attempt_id) as journal:
                stored = store.read(store.path(planned.attempt_id))
                if stored and not (planned.state == "stale" and misjudged(stored)):
                    self.summary.reused += 1
                elif journal:
                    async with self._slots.take(self.stop_reason) as taken:
                        if taken:
                            if stored:
                                store.set_aside(planned.attempt_id)
                            await self._attempt(planned, store, journal)
                else:
                    # Another run is making it. Come back, in case that run dies.
                    self._queue.append(planned)
                    await asyncio.sleep(POLL_SECONDS)
            self._begun -= 1
            self.shared.changed()

    async def _attempt(self, planned: Planned, store: AttemptStore, journal: Path) -> None:
        note_begun(store, planned.heading)
        chart = await self.shared.chart(planned.chart)
        with planned.environment(chart) as environment:
            task = Task(planned.setup.instructions, planned.case.question, environment, _Meter(self), journal)
            outcome = await self._outcome(task)
        # In a thread, since it waits for the disk.
        await asyncio.to_thread(store.save, planned.record(outcome, environment))
        self._count(outcome)

    async def _outcome(self, task: Task) -> Outcome:
        try:
            return await self._harness.run(task)
        except StopSystem as stop:
            self._stop(stop.stop_reason, str(stop))
            return Outcome(status="failed", stop_reason=stop.stop_reason, detail=str(stop))
        except ChartauditError as error:
            return Outcome(status="failed", stop_reason="environment_error", detail=self._say(str(error)))
        except OSError:
            raise
        # A fault that one chart brings out would otherwise end every run at the same attempt.
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            fault = f"{type(error).__name__} at {Path(place.filename).name}:{place.lineno}"
            detail = self._say(f"a fault in chartaudit, {fault}. Please report it.")
            return Outcome(status="failed", stop_reason="internal_error", detail=detail)

    def _count(self, outcome: Outcome) -> None:
        if outcome.status != "failed":
            self.summary.done += 1
            self._failures_in_a_row = 0
            self._dearest_usd = max(
                self._dearest_usd or 0, total_dollars(outcome.usage, outcome.calls, self._prices) or 0
            )
            return
        self.summary.failed += 1
        if self._stop_reason:
            return
        if outcome.stop_reason == "attempt_cap":
            cap = f"max_attempt_usd, ${self.settings.max_attempt_usd:g}"
            self.summary.message = self._say(f"attempts reached {cap}. Raise it, and they continue.")
            return
        self.summary.message = self._say(outcome.detail or f"{outcome.stop_reason}.")
        self._failures_in_a_row += 1
        if self._failures_in_a_row >= FAILURES_IN_A_ROW:
            streak = f"Stopped after {FAILURES_IN_A_ROW} failures in a row. {CONTINUED}"
            self._stop("system_stopped", f"{self.summary.message} {streak}")

    def _stop(self, stop_reason: str, message: str) -> None:
        if not self._stop_reason:
            self._stop_reason, self.summary.message = stop_reason, self._say(message)

    def _say(self, message: str) -> str:
        name = self.summary.system
        return message if message.startswith((f"{name}:", f"{name} (")) else f"{name}: {message}"


@dataclass
class _Meter:
    run: SystemRun
    spent_usd: float = 0.0

    def add(self, usage: Usage | None, *, earlier_run: bool = False) -> None:
        self.spent_usd += self.run.charge(usage, earlier_run=earlier_run)

    def cap_reached(self) -> str | None:
        cap = self.run.settings.max_attempt_usd
        return "attempt_cap" if cap and self.spent_usd >= cap else self.run.stop_reason()
