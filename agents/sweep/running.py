"""A sweep: making the planned attempts of several systems together."""

import asyncio
import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from agents.paid.spending import Spending
from agents.paid.summary import Summary
from agents.sweep.built_ins import run_built_ins
from agents.sweep.harnesses import checked_harness
from agents.sweep.paid import Shared, SystemRun
from agents.sweep.planned import Plan, Planned
from chartaudit.scenarios.policies import keep_policies
from chartaudit.sources.source import Source
from chartaudit.study.errors import ChartauditError
from chartaudit.study.folder import Study
from chartaudit.study.progress import Progress, silent
from chartaudit.study.settings import Settings

OBJECTS_BETWEEN_COLLECTIONS = 100_000


def sweep(
    study: Study,
    settings: Settings,
    source: Source,
    plans: Sequence[Plan],
    *,
    rerun_stale: bool = False,
    spending: Spending | None = None,
    progress: Progress = silent,
) -> dict[str, Summary]:
    """Make the attempts that are not stored, and return a summary by system.

    A system with work to do is checked first, so BadInput comes before any spend. One that fails later is
    stopped alone, and its summary says why. A study that cannot be written to raises ChartauditError.
    `spending` is shared by all that one cap covers.
    """
    summaries: dict[str, Summary] = {}
    work: dict[str, list[Planned]] = {}
    for plan in plans:
        summary = summaries.setdefault(plan.system, Summary(plan.system, planned=0, reused=0, stale=0))
        summary.planned += len(plan.attempts)
        summary.reused += len(plan.having("stored"))
        summary.stale += 0 if rerun_stale else len(plan.having("stale"))
        if wanted := plan.having("to_do", "stale") if rerun_stale else plan.having("to_do"):
            work.setdefault(plan.system, []).extend(wanted)

    def report() -> None:
        progress(_progress_line([summaries[name] for name in work]))

    def built_in_finished(planned: Planned) -> None:
        summaries[planned.system].done += 1
        report()

    shared = Shared(study, settings.budget.max_run_usd, report, spending or Spending())
    runs = [
        SystemRun(shared, system, checked_harness(study, settings, source, name), summaries[name], work[name])
        for name, system in settings.paid.items()
        if name in work
    ]
    everything = [planned for wanted in work.values() for planned in wanted]
    try:
        for policies in {planned.setup.corpus: planned.setup.policies for planned in everything}.values():
            if policies is not None:
                keep_policies(study, policies)
        run_built_ins(study, [p for p in everything if p.system not in settings.paid], built_in_finished)
        if runs:
            report()
            with _rare_collections():
                asyncio.run(_run_together(runs))
    except OSError as error:
        raise ChartauditError(
            f"The run stopped at {error.filename or study.root}: {error.strerror or error}. "
            "What was finished is kept, and the next run continues from here."
        ) from None
    return summaries


@contextmanager
def _rare_collections() -> Iterator[None]:
    """At Python's own pace, loading charts has the collector walk all of litellm again and again."""
    usual = gc.get_threshold()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


async def _run_together(runs: Sequence[SystemRun]) -> None:
    # If one raises, asyncio.run cancels the others and waits while they clean up.
    await asyncio.gather(*(run.run() for run in runs))


def _progress_line(summaries: Sequence[Summary]) -> str:
    finished = sum(summary.done + summary.reused for summary in summaries)
    line = f"{finished} of {sum(summary.planned - summary.stale for summary in summaries)} attempts"
    if failed := sum(summary.failed for summary in summaries):
        line += f", {failed} failed"
    if spent := sum(summary.spend_usd or 0.0 for summary in summaries):
        unknown = any(summary.spend_usd is None for summary in summaries)
        line += f", {'at least ' * unknown}${spent:.2f}"
    return line
