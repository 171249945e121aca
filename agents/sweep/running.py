"""A sweep: making the planned attempts of several systems together."""

from collections.abc import Callable, Sequence

from agents.paid.runner import Limits, explaining_disk_errors, run_together
from agents.paid.spending import Spending
from agents.paid.summary import Summary, progress_line
from agents.sweep.attempt_runner import AttemptRunner, SharedCharts
from agents.sweep.built_ins import run_built_ins
from agents.sweep.harnesses import checked_harness
from chartaudit.planned import Plan, Planned
from chartaudit.scenarios.policies import keep_policies
from chartaudit.sources.source import Source
from chartaudit.study.folder import Study
from chartaudit.study.progress import Progress, silent
from chartaudit.study.settings import Settings


def sweep(
    study: Study,
    settings: Settings,
    source: Source,
    plans: Sequence[Plan],
    *,
    rerun_stale: bool = False,
    spending: Spending | None = None,
    progress: Progress = silent,
    ended: Callable[[Planned], None] = lambda _: None,
) -> dict[str, Summary]:
    """Make the attempts that are not stored, and return a summary by system.

    A system with work to do is checked first, so BadInput comes before any spend. One that fails later is
    stopped alone, and its summary says why. A study that cannot be written to raises ChartauditError.
    `spending` is shared by all that one cap covers. `ended` is told of each paid attempt once it is saved.
    """
    summaries: dict[str, Summary] = {}
    work: dict[str, list[Planned]] = {}
    for plan in (plan for plan in plans if not plan.outside):
        summary = summaries.setdefault(plan.system, Summary(plan.system))
        summary.planned += len(plan.attempts)
        summary.reused += len(plan.having("stored"))
        summary.stale += 0 if rerun_stale else len(plan.having("stale"))
        if wanted := plan.to_make(rerun_stale=rerun_stale):
            work.setdefault(plan.system, []).extend(wanted)

    def report() -> None:
        progress(progress_line([summaries[name] for name in work], "attempts"))

    def built_in_finished(planned: Planned) -> None:
        summaries[planned.system].done += 1
        report()

    limits, charts = (
        Limits(study.cache, settings.budget, spending or Spending()),
        SharedCharts(study.cache, study.store),
    )
    harnesses = {
        name: checked_harness(study, settings, source, name) for name in settings.paid if name in work
    }
    runners = [
        AttemptRunner(summaries[name], one, work[name], charts, limits, ended)
        for name, one in harnesses.items()
    ]
    everything = [planned for wanted in work.values() for planned in wanted]
    with explaining_disk_errors():
        for policies in {planned.setup.corpus: planned.setup.policies for planned in everything}.values():
            if policies is not None:
                keep_policies(study.store, policies)
        run_built_ins(study, [p for p in everything if p.system not in settings.paid], built_in_finished)
        if runners:
            report()
            run_together(runners, report)
    return summaries
