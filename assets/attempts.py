"""Attempts and their grades, partitioned by system and scenario."""

from collections import Counter
from collections.abc import Iterator, Sequence

import dagster as dg

from agents.sweep import Plan, Summary, sweep
from assets.cases import charts, policies
from assets.checks import require_sound
from assets.failures import kept_apart, redact_errors
from assets.run_scope import RERUN_STALE, RunScope
from assets.twins import twins
from chartaudit.scenarios.evaluation import HAS_MISTAKES, UNBUILT, Evaluation
from chartaudit.study.errors import ChartauditError
from chartaudit.study.folder import Study
from chartaudit.study.progress import Progress
from scoring.attempt_scores import all_judgments, scores_of
from scoring.partitions import Partition, partitions_of, plan_of
from scoring.trace_checks import TRACE_CHECKS

ATTEMPTS, JUDGMENTS, GRADES = dg.AssetKey("attempts"), dg.AssetKey("judgments"), dg.AssetKey("grades")
# In a run of several, one failed partition would keep the others from being graded.
ONE_A_RUN = dg.BackfillPolicy.multi_run(1)


def by_system_and_scenario(partitions: dg.MultiPartitionsDefinition) -> list[dg.AssetsDefinition]:
    @dg.asset(
        deps=[charts, twins, policies],
        partitions_def=partitions,
        backfill_policy=ONE_A_RUN,
        group_name="systems",
    )
    @redact_errors
    def attempts(context: dg.AssetExecutionContext, scope: dg.ResourceParam[RunScope]) -> None:
        """Each system's investigation of each case: its trace and its answer."""
        evaluation = scope.evaluation()
        require_sound(evaluation)
        summaries = sweep(
            scope.study,
            evaluation.settings,
            evaluation.source,
            [plan for _, _, plan in _plans(context, evaluation)],
            rerun_stale=scope.rerun_stale,
            spending=scope.spending,
            progress=scope.progress,
        )
        scope.summaries.update(summaries)
        done = {
            key: plan for key, _, plan in _plans(context, evaluation) if not plan.having("to_do", "stale")
        }
        if unfinished := [summary for summary in summaries.values() if not summary.complete]:
            # Logged one by one, so that only the unfinished partitions show as failed.
            for key, plan in done.items():
                context.log_event(dg.AssetMaterialization(ATTEMPTS, partition=key, metadata=_counts(plan)))
            raise dg.Failure(what_remains(scope.study, unfinished), allow_retries=False)
        for key, plan in done.items():
            context.add_asset_metadata(_counts(plan), partition_key=key)

    @dg.asset(
        deps=[attempts, JUDGMENTS], partitions_def=partitions, backfill_policy=ONE_A_RUN, group_name="systems"
    )
    @redact_errors
    def grades(context: dg.AssetExecutionContext, scope: dg.ResourceParam[RunScope]) -> None:
        """The forbidden shortcuts that each attempt took, as code and the stored judgments find them."""
        evaluation = scope.evaluation()
        for key, partition in checked_partitions(context, evaluation, scope.progress).items():
            graded = scores_of(partition, all_judgments(evaluation))
            shortcuts = Counter(item.item for grade in graded for item in grade.shortcuts)
            metadata = {"statuses": Counter(str(grade.status) for grade in graded), "shortcuts": shortcuts}
            context.add_asset_metadata(
                {name: dg.MetadataValue.json(dict(counts)) for name, counts in metadata.items()},
                partition_key=key,
            )

    return [attempts, grades]


def checked_partitions(
    context: dg.AssetExecutionContext, evaluation: Evaluation, progress: Progress
) -> dict[str, Partition]:
    pairs = (key.split("|") for key in sorted(context.partition_keys))
    wanted = [(scenario, system) for scenario, system in pairs if scenario in evaluation.cohorts]
    checked = TRACE_CHECKS.update(partitions_of(evaluation, wanted), progress)
    return dict(zip(map("|".join, wanted), checked, strict=True))


def _plans(context: dg.AssetExecutionContext, evaluation: Evaluation) -> Iterator[tuple[str, str, Plan]]:
    """A scenario that the source cannot support has no cases, and so nothing to do."""
    for key in sorted(context.partition_keys):
        scenario, system = key.split("|")
        if scenario in evaluation.cohorts:
            yield key, scenario, plan_of(evaluation, system, scenario)
        elif (why := evaluation.skipped.get(scenario)) in (UNBUILT, HAS_MISTAKES):
            raise ChartauditError(f"{scenario} cannot be run, because {why}.", public=True)


def _counts(plan: Plan) -> dict[str, int]:
    return {"attempts": len(plan.attempts)}


def what_remains(study: Study, unfinished: Sequence[Summary]) -> str:
    lines = [f"{s.system}: {s.failed} failed, {s.pending} pending, {s.stale} stale." for s in unfinished]
    if any(summary.stale for summary in unfinished):
        lines.append(f"To pay for stale ones again, launch with the tag {RERUN_STALE}=true.")
    if causes := [summary.message for summary in unfinished if summary.message]:
        lines.append(kept_apart(study, "\n".join(causes)))
    return " ".join(lines)
