"""The reference panel's votes, partitioned by scenario."""

from collections import Counter
from collections.abc import Sequence

import dagster as dg

from assets.attempts import ONE_A_RUN, what_remains
from assets.cases import charts, policies
from assets.checks import require_sound
from assets.failures import redact_errors
from assets.run_scope import RunScope
from scoring.adjudication.convening import convene
from scoring.adjudication.panel import panel_of

PANEL_VOTES = dg.AssetKey("panel_votes")


def panel_asset(
    partitions: dg.PartitionsDefinition, only: Sequence[str] | None = None
) -> dg.AssetsDefinition:
    """`only` names the members to run, where that is not all of them."""

    @dg.asset(
        key=PANEL_VOTES,
        deps=[charts, policies],
        partitions_def=partitions,
        backfill_policy=ONE_A_RUN,
        group_name="panel",
    )
    @redact_errors
    def panel_votes(context: dg.AssetExecutionContext, scope: dg.ResourceParam[RunScope]) -> None:
        """Each member's own investigation of each case. Without a panel in the settings, it does nothing."""
        evaluation = scope.evaluation()
        require_sound(evaluation)
        scenarios = [name for name in context.partition_keys if name in evaluation.cohorts]
        summaries = convene(
            evaluation,
            scenarios,
            only or evaluation.settings.members,
            rerun_stale=scope.rerun_stale,
            spending=scope.spending,
            progress=scope.progress,
        )
        scope.summaries.update(summaries)
        panel, done = panel_of(evaluation), {}
        for name in scenarios:
            if not any(plan.having("to_do", "stale") for plan in panel.plans_in([name])):
                ballots = (panel.ballots.get(case.case_id) for case in evaluation.cohorts[name].cases)
                done[name] = dict(Counter(str(ballot.outcome) for ballot in ballots if ballot))
        if len(done) < len(scenarios):
            # Logged one by one, so that only the unfinished partitions show as failed.
            for name, counts in done.items():
                context.log_event(dg.AssetMaterialization(PANEL_VOTES, partition=name, metadata=counts))
            left = what_remains(
                scope.study, [summary for summary in summaries.values() if not summary.complete]
            )
            raise dg.Failure(f"Some votes are missing. {left}", allow_retries=False)
        for name, counts in done.items():
            context.add_asset_metadata(counts, partition_key=name)

    return panel_votes
