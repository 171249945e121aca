"""The dbt project as assets."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

import dagster as dg

from assets.failures import redact_errors
from assets.run_scope import WAREHOUSE_POOL, RunScope
from assets.sources import TABLE_KEYS
from chartaudit.scenarios.spec import Spec
from chartaudit.study.errors import BadInput
from dbt_project.project import Model, lineage, shared_models
from dbt_project.rules import build_rules
from dbt_project.runner import Result
from dbt_project.scenario_models import scenario_models

Event = dg.MaterializeResult[None] | dg.AssetCheckResult
NO_MISTAKES = "has_no_mistakes"


def rule_key(scenario: str) -> dg.AssetKey:
    return dg.AssetKey(f"{scenario.replace('-', '_')}__rule")


def warehouse(specs: Sequence[Spec], unreadable: Sequence[str] = ()) -> dg.AssetsDefinition:
    """A custom scenario's mistakes fail a check on its rule, and not the run."""
    found = dict(shared_models())
    for spec in specs:
        with suppress(BadInput):
            found |= scenario_models(spec)
    models = {model.name: model for model in lineage(found, found)}
    rules = {rule_key(name): name for name in (*(spec.id for spec in specs), *unreadable)}

    @dg.multi_asset(
        name="warehouse",
        specs=[
            *map(_asset_spec, models.values()),
            *(dg.AssetSpec(key, skippable=True) for key in rules if key.path[0] not in models),
        ],
        check_specs=[
            *(dg.AssetCheckSpec(test, asset=model.name) for model in models.values() for test in model.tests),
            *(dg.AssetCheckSpec(NO_MISTAKES, asset=key) for key in rules),
        ],
        can_subset=True,
        pool=WAREHOUSE_POOL,
    )
    @redact_errors
    def build(context: dg.AssetExecutionContext, scope: dg.ResourceParam[RunScope]) -> Iterator[Event]:
        evaluation, results = scope.evaluation(), list[Result]()
        keys = {
            *context.selected_asset_keys,
            *(check.asset_key for check in context.selected_asset_check_keys),
        }
        chosen = [model for name, model in models.items() if dg.AssetKey(name) in keys]
        scenarios = {model.scenario for model in chosen} | set(map(rules.get, keys))
        asked = [spec for spec in evaluation.supported if spec.id in scenarios]

        def report(result: Result) -> None:
            results.append(result)
            scope.progress(f"{result.model} ({len(results)} steps done)")

        try:
            shared = [] if any(scenarios) else chosen
            build_rules(scope.study, evaluation.source, asked, evaluation.settings.cases, report, also=shared)
        finally:
            yield from _selected(context, _events(results, models))
        built = {dg.AssetKey(result.model) for result in results if _is_built(result)}
        # Dagster would skip the cases if a rule were passed over.
        passed_over = (
            dg.MaterializeResult[None](asset_key=key, metadata={"built": "no"})
            for key in rules.keys() - built
        )
        yield from _selected(context, passed_over)
        checked = {*evaluation.broken, *(spec.id for spec in asked)}
        yield from _selected(context, (_mistakes_check(name, name in evaluation.broken) for name in checked))

    return build


def _asset_spec(model: Model) -> dg.AssetSpec:
    group = model.path.parent.name if model.path.suffix == ".sql" else "code_lists"
    return dg.AssetSpec(
        model.name,
        deps=[*model.reads, *(TABLE_KEYS[table] for table in model.tables if table in TABLE_KEYS)],
        description=model.properties.get("description"),
        group_name=f"scenarios/{model.scenario.replace('-', '_')}" if model.scenario else group,
        kinds={"dbt", "duckdb"},
        skippable=True,
    )


def _is_built(result: Result) -> bool:
    return not result.test and result.outcome in ("current", "done")


def _events(results: Sequence[Result], models: Mapping[str, Model]) -> Iterator[Event]:
    """Dagster wants each asset after those that it reads."""
    for result in (result for name in models for result in results if result.model == name):
        if _is_built(result):
            built = "no, nothing that it reads has changed" if result.outcome == "current" else "yes"
            yield dg.MaterializeResult(
                asset_key=result.model,
                data_version=dg.DataVersion(result.version),
                metadata={"built": built, "seconds": float(result.seconds)},
            )
        elif result.test and result.outcome != "skipped":
            yield dg.AssetCheckResult(
                passed=result.outcome == "done", asset_key=result.model, check_name=result.test
            )


def _mistakes_check(scenario: str, broken: bool) -> dg.AssetCheckResult:
    """A database's error can quote a record, so the mistakes themselves stay out of Dagster."""
    advice = f"Run: chartaudit scenario check {scenario}" if broken else None
    return dg.AssetCheckResult(
        passed=not broken, asset_key=rule_key(scenario), check_name=NO_MISTAKES, description=advice
    )


def _selected(context: dg.AssetExecutionContext, events: Iterator[Event]) -> Iterator[Event]:
    selected = {
        *context.selected_asset_keys,
        *((c.asset_key, c.name) for c in context.selected_asset_check_keys),
    }
    for event in events:
        key = (
            (event.asset_key, event.check_name) if isinstance(event, dg.AssetCheckResult) else event.asset_key
        )
        if key in selected:
            yield event
