"""A step is a function that does what is undone, and yields what is then current. Dagster runs it two ways.

As assets, it works on what the user selected. As an op of a job, it works on the whole study, and Dagster is
told only of what changed. An asset job could not do that: it takes one set of partitions, marks every asset
that it passed over as failed if any step fails, and scores nothing once one system has failed.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import dagster as dg

from assets.failures import redact_errors, what_remains
from assets.ledger import MONTHS, SCENARIOS, SYSTEMS, VERSION, Ledger, Made
from assets.run_scope import RunScope

Step = Callable[[RunScope], Iterator[Made | dg.AssetCheckResult]]
WAREHOUSE_POOL = "warehouse"
READ_SOURCE_FILES = ("source_tables", "monitored_cases")
SHARED_BY_ALL_RUNS = ("source_tables", "warehouse")


def as_assets(
    step: Step,
    specs: Sequence[dg.AssetSpec],
    checks: Sequence[dg.AssetCheckSpec] = (),
    pool: str | None = None,
) -> dg.AssetsDefinition:
    partitioned = bool(specs[0].partitions_def)

    @dg.multi_asset(
        name=step.__name__,
        specs=[spec.replace_attributes(skippable=True) for spec in specs],
        check_specs=checks,
        can_subset=True,
        pool=pool,
        # So that each partition can fail, be retried and go to a worker alone.
        backfill_policy=dg.BackfillPolicy.multi_run(1) if partitioned else None,
    )
    def materialize(context: dg.AssetExecutionContext, scope: dg.ResourceParam[RunScope]) -> Iterator[Any]:
        checked = context.selected_asset_check_keys
        scope.selected = {*context.selected_asset_keys, *(check.asset_key for check in checked)}
        scope.partitions = context.partition_keys if partitioned else None
        unmade = {(key, partition) for key in scope.selected for partition in scope.partitions or ()}
        for event in _events(step, scope, context.instance):
            if isinstance(event, dg.AssetCheckResult):
                is_selected = dg.AssetCheckKey(*_check_key(event)) in checked
                yield event if is_selected else _evaluation(event)
            elif event.partition or event.asset_key not in context.selected_asset_keys:
                unmade.discard((event.asset_key, event.partition or ""))
                yield event
            else:
                yield dg.MaterializeResult(
                    asset_key=event.asset_key,
                    metadata=event.metadata,
                    tags=event.tags,
                    data_version=dg.DataVersion((event.tags or {})[VERSION]),
                )
        if unmade:
            raise dg.Failure(what_remains(scope) or "Its attempts or judgments are not all made yet.")

    return materialize


def as_job(name: str, steps: Sequence[Step], description: str, pool: str | None = None) -> dg.JobDefinition:
    def as_op(step: Step) -> dg.OpDefinition:
        @dg.op(
            name=f"{name}_{step.__name__}",
            description=step.__doc__,
            ins={"after": dg.In(dg.Nothing)},
            out=dg.Out(dg.Nothing),
            pool=pool,
        )
        def bring_up_to_date(
            context: dg.OpExecutionContext, scope: dg.ResourceParam[RunScope]
        ) -> Iterator[Any]:
            for event in _events(step, scope, context.instance):
                yield _evaluation(event) if isinstance(event, dg.AssetCheckResult) else event

        return bring_up_to_date

    # A job that pays for nothing need not wait behind a backfill.
    @dg.job(name=name, description=description, run_tags={"dagster/priority": "1"})
    def job() -> None:
        before: list[Any] = []
        for step in steps:
            before = [as_op(step).alias(step.__name__)(*before)]

    return job


def _events(
    step: Step, scope: RunScope, instance: dg.DagsterInstance
) -> Iterator[dg.AssetMaterialization | dg.AssetCheckResult]:
    ledger, name = Ledger(instance), step.__name__
    with redact_errors(scope, reading_source=name in READ_SOURCE_FILES), scope.watch(name) as scope.progress:
        # Taken before the work that reads them, so that a change during it is not missed.
        inputs = scope.inputs
        for made in step(scope):
            if not (scope.recorded or name in SHARED_BY_ALL_RUNS):
                continue
            if isinstance(made, dg.AssetCheckResult):
                yield made
                continue
            read = (dependency.asset_key.path for dependency in made.asset.deps)
            ledger.observe({path[1]: inputs[path[1]] for path in read if path[0] == "inputs"})
            tags = ledger.tags(made)
            if made.asset.key in (scope.selected or ()) or not ledger.has(made, tags):
                sets = [MONTHS] if name == "monitored_cases" else [SCENARIOS, SYSTEMS]
                for partitions, key in zip(sets, (made.partition or "").split("|"), strict=False):
                    if key:
                        instance.add_dynamic_partitions(partitions, [key])
                metadata = made.metadata() if callable(made.metadata) else made.metadata
                yield dg.AssetMaterialization(made.asset.key, None, metadata, made.partition, tags)
                yield from made.checks


def _check_key(result: dg.AssetCheckResult) -> tuple[dg.AssetKey, str]:
    assert result.asset_key
    return result.asset_key, str(result.check_name)


def _evaluation(result: dg.AssetCheckResult) -> dg.AssetCheckEvaluation:
    return dg.AssetCheckEvaluation(
        *_check_key(result),
        result.passed,
        result.metadata,
        severity=result.severity,
        description=result.description,
    )
