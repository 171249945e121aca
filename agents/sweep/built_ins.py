"""Running the built-in systems. Their attempts cost nothing, so they live in the cache."""

import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain

from agents.sweep.planning import stored_by_slot
from agents.systems.built_in import run_built_in
from chartaudit.chart.chart import Chart
from chartaudit.planned import SLOT_LENGTH, Planned
from chartaudit.sources.charts import load_chart, processes_repaid
from chartaudit.study.attempts import Attempt, Outcome, Usage
from chartaudit.study.folder import Study
from chartaudit.study.processes import in_processes
from chartaudit.study.store import AttemptStore

CHARTS_A_JOB = 30
FEWEST_JOBS = 16
"""So that processes end together, though a few charts are much larger than the rest."""
CHARTS_A_PROCESS = 150
"""Fewer are done sooner than a process starts."""


def run_built_ins(study: Study, work: Sequence[Planned], finished: Callable[[Planned], None]) -> None:
    stores = {planned.system: AttemptStore(study, planned.system) for planned in work}
    earlier = {system: stored_by_slot(store) for system, store in stores.items()}
    by_chart = defaultdict(list)
    for planned in work:
        by_chart[planned.chart].append(planned)
    groups = list(by_chart.values())
    size = min(CHARTS_A_JOB, len(groups) // FEWEST_JOBS + 1)
    jobs = [groups[start : start + size] for start in range(0, len(groups), size)]
    wanted = max(len(groups) // CHARTS_A_PROCESS, processes_repaid(study.cache, by_chart))
    made = in_processes([partial(_make, study, job) for job in jobs], wanted)
    for job, _ in zip(jobs, made, strict=True):
        for planned in chain.from_iterable(job):
            # One made by older code would no longer replay.
            for outdated in earlier[planned.system].get(planned.attempt_id[:SLOT_LENGTH], ()):
                if outdated != planned.attempt_id:
                    stores[planned.system].path(outdated).unlink(missing_ok=True)
            finished(planned)


def _make(study: Study, groups: Sequence[Sequence[Planned]]) -> None:
    """Each group shares a chart."""
    for group in groups:
        chart = load_chart(study.cache, study.store, group[0].chart, lazy=True)
        for planned in group:
            AttemptStore(study, planned.system).save(_attempt(planned, chart))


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
