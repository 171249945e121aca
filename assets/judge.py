"""The judges' work, partitioned as attempts are."""

import dagster as dg

from assets.attempts import ATTEMPTS, JUDGMENTS, ONE_A_RUN, checked_partitions, what_remains
from assets.checks import require_sound
from assets.failures import redact_errors
from assets.run_scope import RunScope
from scoring.judge.judge_queue import judge_queues


def judgments_of(partitions: dg.MultiPartitionsDefinition) -> dg.AssetsDefinition:
    @dg.asset(
        key=JUDGMENTS,
        deps=[ATTEMPTS],
        partitions_def=partitions,
        backfill_policy=ONE_A_RUN,
        group_name="systems",
    )
    @redact_errors
    def judgments(context: dg.AssetExecutionContext, scope: dg.ResourceParam[RunScope]) -> None:
        """Each judge's marks on what code cannot check. Without a judge, there is nothing to do."""
        evaluation = scope.evaluation()
        if not evaluation.settings.all_judges:
            return
        require_sound(evaluation)
        checked = checked_partitions(context, evaluation, scope.progress)
        dockets = judge_queues(evaluation, list(checked.values()), rerun_stale=scope.rerun_stale)
        summaries = {}
        if any(docket.jobs or docket.stale for docket in dockets):
            # Imported here, so that a run with nothing to judge loads no HTTP library.
            from scoring.judge.running import run_judges

            summaries = run_judges(evaluation, dockets, spending=scope.spending, progress=scope.progress)
            scope.judges.update(summaries)
        metadata = {key: {"judges": len(dockets)} for key in checked}
        if unfinished := [summary for summary in summaries.values() if not summary.complete]:
            # Logged one by one, so that only the unfinished partitions show as failed.
            for key, own in checked.items():
                if not any(docket.jobs or docket.stale for docket in judge_queues(evaluation, [own])):
                    context.log_event(
                        dg.AssetMaterialization(JUDGMENTS, partition=key, metadata=metadata[key])
                    )
            raise dg.Failure(what_remains(scope.study, unfinished), allow_retries=False)
        for key in checked:
            context.add_asset_metadata(metadata[key], partition_key=key)

    return judgments
