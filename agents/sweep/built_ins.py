"""Running the built-in systems. Their attempts cost nothing, so they live in the cache."""

import time
from collections.abc import Callable, Sequence
from itertools import groupby

from agents.sweep.planning import stored_by_slot
from agents.systems.built_in import run_built_in
from chartaudit.chart.chart import Chart
from chartaudit.planned import SLOT_LENGTH, Planned
from chartaudit.sources.charts import load_chart
from chartaudit.study.attempts import Attempt, Outcome, Usage
from chartaudit.study.folder import Study
from chartaudit.study.store import AttemptStore


def run_built_ins(study: Study, work: Sequence[Planned], finished: Callable[[Planned], None]) -> None:
    stores = {planned.system: AttemptStore(study, planned.system) for planned in work}
    earlier = {system: stored_by_slot(store) for system, store in stores.items()}
    for digest, group in groupby(sorted(work, key=lambda p: p.chart), key=lambda p: p.chart):
        chart = load_chart(study.cache, study.store, digest)
        for planned in group:
            store = stores[planned.system]
            store.save(_attempt(planned, chart))
            # One made by older code would no longer replay.
            for outdated in earlier[planned.system].get(planned.attempt_id[:SLOT_LENGTH], ()):
                if outdated != planned.attempt_id:
                    store.path(outdated).unlink(missing_ok=True)
            finished(planned)


def _attempt(planned: Planned, chart: Chart) -> Attempt:
    started = time.perf_counter()
    episode = run_built_in(planned.system, planned.case, chart, planned.setup)
    outcome = Outcome(
        status="answered" if episode.answer else "no_answer",
        stop_reason="submitted" if episode.answer else "stopped",
        usage=Usage(),
        working_seconds=time.perf_counter() - started,
    )
    return planned.record(outcome, episode)
