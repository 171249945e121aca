"""What systems, the panel and judges have yet to do, and the version of what they have done."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from agents.sweep import Plan, preflight
from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.scenarios.spec import spec_digest
from chartaudit.sources.charts import chart_digests
from chartaudit.study.errors import ChartauditError
from chartaudit.study.files import digest
from scoring.adjudication.panel import Panel, panel_of
from scoring.judge.judge_queue import Forecast, JudgeQueue, all_judgments, forecast, judge_queues
from scoring.partitions import Partition, all_partitions, plan_of, split_by_scenario
from scoring.trace_checks import TRACE_CHECKS


class Pending(NamedTuple):
    plans: list[Plan]
    judges: list[tuple[JudgeQueue, Forecast]]


def pending_work(
    evaluation: Evaluation, names: Collection[str], *, judging: bool, rerun_stale: bool
) -> Pending:
    """That of these systems and panel members."""
    systems = [name for name in evaluation.settings.system_names if name in names]
    tested = [plan_of(evaluation, system, *evaluation.cohorts) for system in systems]
    plans = tested + [plan for plan in panel_of(evaluation).plans if plan.system in names]
    if not (judging and evaluation.settings.all_judges):
        return Pending(plans, [])
    partitions = [part for plan in tested for part in split_by_scenario(evaluation.study, plan)]
    TRACE_CHECKS.update(partitions)
    queues = judge_queues(evaluation, partitions, rerun_stale=rerun_stale)
    return Pending(plans, [(queue, forecast(queue, partitions, rerun_stale=rerun_stale)) for queue in queues])


def require_ready(evaluation: Evaluation, pending: Pending, *, rerun_stale: bool) -> None:
    """Raise BadInput for whatever can be known to be wrong with a model that has work. Calls none."""
    for plan in pending.plans:
        if plan.to_make(rerun_stale=rerun_stale):
            preflight(evaluation.study, evaluation.settings, evaluation.source, plan.system)
    for queue, coming in pending.judges:
        if coming.attempts:
            # Imported here, so that a run with nothing to judge loads no HTTP library.
            from scoring.judge.running import checked_client

            checked_client(evaluation, queue.name)


def charted_scenarios(evaluation: Evaluation) -> list[str]:
    """Those whose charts and twins are all made, without which their attempts cannot be planned."""
    try:
        cohorts, charts = evaluation.cohorts, chart_digests(evaluation.study.cache, evaluation.source)
        return [
            name for name in cohorts if all(c.chart or c.subject_id in charts for c in evaluation.asked(name))
        ]
    except ChartauditError:
        return []


def votes_version(panel: Panel, scenario: str) -> str | None:
    """None while any vote is missing."""
    plans = panel.plans_in([scenario])
    if any(plan.having("to_do", "stale") for plan in plans):
        return None
    return digest([[planned.attempt_id for planned in plan.attempts] for plan in plans])


def partition_versions(evaluation: Evaluation, partition: Partition) -> dict[str, str]:
    """Those that its attempts, judgments and grades have once made. None while any attempt is missing."""
    if partition.plan.having("to_do", "stale"):
        return {}
    attempts = partition.token
    rubric = [spec_digest(planned.setup.spec) for planned in partition.plan.attempts[:1]]
    judges = [[judge.identity, rubric] for judge in evaluation.settings.all_judges.values()]
    return {
        "attempts": attempts,
        "judgments": digest([attempts, judges]),
        "grades": digest([TRACE_CHECKS.entry(partition).version, judges, rubric]),
    }


def unjudged(queues: Sequence[JudgeQueue]) -> set[tuple[str, str]]:
    """The scenario and system of each attempt that waits for a judge."""
    jobs = (job for queue in queues for job in (*queue.jobs, *queue.stale))
    return {(job.planned.case.scenario, job.planned.system) for job in jobs}


def settle_upgrade(evaluation: Evaluation) -> None:
    """Only a run over all of the study's cases shows that the upgrade has left no judge waiting."""
    study, settings = evaluation.study, evaluation.settings
    if not any(judge.predate_release() for judge in all_judgments(evaluation).values()):
        return
    saved = study.read_settings()
    if (settings.cases, settings.data) != (saved.cases, saved.data):
        return
    partitions = TRACE_CHECKS.update(all_partitions(evaluation, settings.system_names))
    # A built-in system that has yet to run again may still reopen questions.
    if any(part.plan.having("to_do") for part in partitions if not part.plan.settings):
        return
    for queue in judge_queues(evaluation, partitions):
        if not queue.stale:
            queue.judgments.settle()
