"""Having the panel vote. This is the only part of adjudication that calls a model."""

from collections.abc import Collection

from agents.paid.spending import Spending
from agents.sweep import Summary, sweep
from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.study.progress import Progress, silent
from scoring.adjudication.panel import panel_of


def convene(
    evaluation: Evaluation,
    scenarios: Collection[str],
    members: Collection[str],
    *,
    rerun_stale: bool = False,
    spending: Spending | None = None,
    progress: Progress = silent,
) -> dict[str, Summary]:
    """Sweep, and again for as long as an attempt without an answer calls for a spare one."""
    summaries: dict[str, Summary] = {}
    spending = spending or Spending()
    while plans := [
        plan
        for plan in panel_of(evaluation).plans_in(scenarios)
        if plan.system in members
        and (
            plan.system not in summaries
            or (summaries[plan.system].complete and plan.having("to_do", "stale"))
        )
    ]:
        found = sweep(
            evaluation.study,
            evaluation.settings,
            evaluation.source,
            plans,
            rerun_stale=rerun_stale,
            spending=spending,
            progress=progress,
        )
        for name, summary in found.items():
            if first := summaries.get(name):
                summary.done += first.done
                summary.reused -= first.done
                summary.add_cost(first.spend_usd)
        summaries |= found
    return summaries
