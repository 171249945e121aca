"""A system's or a panel member's attempts, as jobs for the runner of paid work."""

import asyncio
import traceback
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from weakref import WeakValueDictionary

from agents.models.call_failed import CallFailed
from agents.paid.runner import Limits, Meter, Runner
from agents.paid.summary import Summary
from agents.systems.harness import Harness, Task
from agents.systems.rereading import misjudged
from chartaudit.chart.chart import Chart
from chartaudit.environment.large_charts import make_ready
from chartaudit.planned import Planned
from chartaudit.sources.charts import keep_chart, load_chart
from chartaudit.study.attempts import Outcome
from chartaudit.study.errors import ChartauditError
from chartaudit.study.store import AttemptStore, attempt_ids

CHARTS_LOADING = 3


class SharedCharts:
    """The charts in use by the systems of one sweep, each loaded once and kept in the store."""

    def __init__(self, cache: Path, store: Path) -> None:
        self._cache, self._store = cache, store
        self._loading = asyncio.Semaphore(CHARTS_LOADING)
        self._turns = defaultdict[str, asyncio.Lock](asyncio.Lock)
        self._loaded = WeakValueDictionary[str, Chart]()

    async def get(self, digest: str) -> Chart:
        """In a thread and a few at a time, so that attempts begin while the others' charts load."""
        async with self._turns[digest]:
            if (chart := self._loaded.get(digest)) is None:
                async with self._loading:
                    chart = self._loaded[digest] = await asyncio.to_thread(self._load, digest)
            return chart

    def _load(self, digest: str) -> Chart:
        chart = load_chart(self._cache, self._store, digest)
        keep_chart(self._cache, self._store, digest)
        make_ready(chart)
        return chart


class AttemptRunner(Runner[Planned]):
    def __init__(
        self,
        summary: Summary,
        harness: Harness,
        work: Sequence[Planned],
        charts: SharedCharts,
        limits: Limits,
        ended: Callable[[Planned], None],
    ) -> None:
        self._harness, self._charts, self._ended = harness, charts, ended
        names = {planned.stored_under for planned in work}
        self._stores = {name: AttemptStore(harness.system.study, name) for name in names}
        # Earlier failures go last, so that a few cases that always fail cannot hold up the rest.
        failed = {name for store in self._stores.values() for name in attempt_ids(store.failures)}
        jobs = sorted(work, key=lambda planned: planned.attempt_id in failed)
        super().__init__(summary, harness.system.settings, jobs, limits)

    def claim(self, job: Planned) -> AbstractContextManager[bool]:
        return self._stores[job.stored_under].claim(job.attempt_id)

    def is_done(self, job: Planned) -> bool:
        store = self._stores[job.stored_under]
        stored = store.read(store.path(job.attempt_id))
        return stored is not None and not (job.state == "stale" and misjudged(stored))

    async def do(self, job: Planned, meter: Meter) -> None:
        store = self._stores[job.stored_under]
        store.begin(job.attempt_id, job.heading)
        with job.open(await self._charts.get(job.chart)) as episode:
            journal = store.journal_path(job.attempt_id)
            task = Task(episode, meter, journal)
            outcome = await self._outcome(task)
        # In a thread, since it waits for the disk.
        await asyncio.to_thread(store.save, job.record(outcome, episode))
        self._ended(job)
        if outcome.status == "failed":
            raise CallFailed(outcome.stop_reason, outcome.detail)

    async def close(self) -> None:
        await self._harness.close()

    async def _outcome(self, task: Task) -> Outcome:
        try:
            return await self._harness.run(task)
        except CallFailed as failure:
            if failure.fatal:
                self.stop(failure.reason, str(failure))
            return Outcome(status="failed", stop_reason=failure.reason, detail=str(failure))
        except ChartauditError as error:
            return Outcome(status="failed", stop_reason="environment_error", detail=str(error))
        except OSError:
            raise
        # A fault that one chart brings out would otherwise end every run at the same attempt.
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            fault = f"{type(error).__name__} at {Path(place.filename).name}:{place.lineno}"
            detail = f"a fault in chartaudit, {fault}. Please report it."
            return Outcome(status="failed", stop_reason="internal_error", detail=detail)
