"""The steps that call models: the panel's votes, and each system's attempts with their judgments."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from typing import Any

import dagster as dg

from agents.sweep import Plan, sweep
from assets.cases import CHARTS, POLICIES, TWINS, ready_to_ask
from assets.ledger import SCENARIOS, SYSTEMS, Made
from assets.run_scope import RunScope
from chartaudit.scenarios.evaluation import HAS_MISTAKES, UNBUILT, Evaluation
from chartaudit.study.errors import ChartauditError
from scoring.adjudication.convening import convene
from scoring.adjudication.panel import panel_of
from scoring.attempt_scores import scores_of
from scoring.checking_ahead import checking_ahead
from scoring.judge.judge_queue import all_judgments, judge_queues
from scoring.partitions import Partition, partitions_of, planned_again
from scoring.pending import partition_versions, pending_work, require_ready, unjudged, votes_version
from scoring.trace_checks import TRACE_CHECKS
from scoring.validation.declared import note_declared

BY_SCENARIO, BY_SYSTEM = (dg.DynamicPartitionsDefinition(name=name) for name in (SCENARIOS, SYSTEMS))
_partitioned = partial(
    dg.AssetSpec,
    partitions_def=dg.MultiPartitionsDefinition({"scenario": BY_SCENARIO, "system": BY_SYSTEM}),
    group_name="systems",
)
PANEL_VOTES = dg.AssetSpec(
    "panel_votes",
    deps=[CHARTS, POLICIES],
    description="Each member's own investigation of each case. Without a panel, there is nothing to do.",
    partitions_def=BY_SCENARIO,
    group_name="panel",
)
ATTEMPTS = _partitioned(
    "attempts",
    deps=[CHARTS, TWINS, POLICIES],
    description="Each system's investigation of each case: its trace and its answer.",
)
JUDGMENTS = _partitioned(
    "judgments",
    deps=[ATTEMPTS],
    description="Each judge's marks on what code cannot check. Without a judge, there is nothing to do.",
)
GRADES = _partitioned(
    "grades",
    deps=[ATTEMPTS, JUDGMENTS],
    description="Each attempt's defects, as code and the judges find them: shown, unchecked or uncited.",
)


def check_models(scope: RunScope) -> Iterator[Made]:
    """Checks the key, price and privacy of each model that has work, before any is paid."""
    evaluation, stale = scope.evaluation(), scope.rerun_stale
    scope.pending = pending_work(evaluation, scope.systems, judging=scope.pays, rerun_stale=stale)
    require_ready(evaluation, scope.pending, rerun_stale=stale)
    yield from ()


def panel(scope: RunScope) -> Iterator[Made]:
    """Has the panel vote on the cases that it has not decided."""
    evaluation = ready_to_ask(scope)
    yield from _without_cases(scope, evaluation, [PANEL_VOTES])
    scenarios = [name for name in scope.partitions or evaluation.cohorts if name in evaluation.cohorts]
    scope.summaries |= convene(evaluation, scenarios, scope.systems, **_paying(scope))
    votes = panel_of(evaluation)
    for name in scenarios:
        if version := votes_version(votes, name):
            ballots = (votes.ballots.get(case.case_id) for case in evaluation.cohorts[name].cases)
            outcomes = Counter(str(ballot.outcome) for ballot in ballots if ballot)
            yield Made(PANEL_VOTES, version, outcomes, partition=name)


def systems(scope: RunScope) -> Iterator[Made]:
    """Makes the attempts that are not stored, and has them judged. A model that fails stops alone."""
    evaluation = ready_to_ask(scope)
    note_declared(scope.study, scope.settings)
    yield from _without_cases(scope, evaluation, [ATTEMPTS, JUDGMENTS, GRADES])
    everything = map("|".join, product(evaluation.cohorts, scope.settings.system_names))
    pairs = (key.split("|") for key in scope.partitions or everything)
    keys = [(scenario, system) for scenario, system in pairs if scenario in evaluation.cohorts]
    partitions = partitions_of(evaluation, keys)
    plans = [part.plan for part in partitions if part.plan.system in scope.systems]
    if scope.wants(ATTEMPTS) and any(plan.having("to_do", "stale") for plan in plans):
        _attempt(scope, evaluation, plans)
        partitions = planned_again(evaluation, partitions)
    versions = {part: found for part in partitions if (found := partition_versions(evaluation, part))}
    for part, version in versions.items():
        yield Made(ATTEMPTS, version["attempts"], {"attempts": len(part.plan.attempts)}, partition=part.key)

    waiting = _judge(scope, evaluation, TRACE_CHECKS.update(partitions, scope.progress))
    for part, version in versions.items():
        if (part.scenario, part.plan.system) not in waiting:
            counts = {"judges": len(scope.settings.all_judges)}
            yield Made(JUDGMENTS, version["judgments"], counts, partition=part.key)
            yield Made(GRADES, version["grades"], partial(_counts, evaluation, part), partition=part.key)


def _attempt(scope: RunScope, evaluation: Evaluation, plans: Sequence[Plan]) -> None:
    paid = (plan for plan in plans if plan.settings)
    coming = [planned for plan in paid for planned in plan.to_make(rerun_stale=scope.rerun_stale)]
    with checking_ahead(evaluation, coming) as ended:
        study, settings, source = scope.study, scope.settings, evaluation.source
        scope.summaries |= sweep(study, settings, source, plans, ended=ended, **_paying(scope))


def _judge(scope: RunScope, evaluation: Evaluation, partitions: Sequence[Partition]) -> set[tuple[str, str]]:
    """Returns the partitions that still wait for a judge."""
    chosen = [part for part in partitions if part.plan.system in scope.systems]
    if scope.pays and scope.wants(JUDGMENTS):
        queues = judge_queues(evaluation, chosen, rerun_stale=scope.rerun_stale)
        if unjudged(queues):
            # Imported here, so that a run with nothing to judge loads no HTTP library.
            from scoring.judge.running import run_judges

            scope.judges |= run_judges(evaluation, queues, spending=scope.spending, progress=scope.progress)
        elif len(chosen) == len(partitions):
            return set()
    return unjudged(judge_queues(evaluation, partitions))


def _paying(scope: RunScope) -> dict[str, Any]:
    return {"rerun_stale": scope.rerun_stale, "spending": scope.spending, "progress": scope.progress}


def _without_cases(scope: RunScope, evaluation: Evaluation, assets: Sequence[dg.AssetSpec]) -> Iterator[Made]:
    """A partition of a scenario that the source cannot support has nothing to do."""
    for key in scope.partitions or ():
        scenario = key.partition("|")[0]
        if (why := evaluation.skipped.get(scenario)) in (UNBUILT, HAS_MISTAKES):
            raise ChartauditError(f"{scenario} cannot be run, because {why}.", public=True)
        if scenario not in evaluation.cohorts:
            yield from (Made(asset, "no cases", partition=key) for asset in assets)


def _counts(evaluation: Evaluation, partition: Partition) -> dict[str, Any]:
    scores = scores_of(partition, all_judgments(evaluation))
    return {
        "statuses": dict(Counter(str(score.status) for score in scores)),
        "defects": dict(Counter(item.defect_kind for score in scores for item in score.defects)),
    }
