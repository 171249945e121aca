"""dbt's models as assets. Dagster is told only of the models that dbt built, and the tests that it ran."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

import dagster as dg

from assets.ledger import Made
from assets.run_scope import RunScope
from assets.sources import SOURCE_TABLES
from chartaudit.scenarios.custom.folders import ID
from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.scenarios.sources import expected_source
from chartaudit.scenarios.spec import Spec, load_specs
from chartaudit.study.errors import BadInput
from dbt_project.project import Model, lineage, shared_models
from dbt_project.rules import build_rules
from dbt_project.runner import Result
from dbt_project.scenario_models import scenario_models

NO_MISTAKES = "has_no_mistakes"


def rule_key(scenario: str) -> dg.AssetKey:
    return dg.AssetKey(f"{scenario.replace('-', '_')}__rule")


def needed_scenarios(evaluation: Evaluation) -> dict[str, Spec | None]:
    """The selected ones that the source's files can support. One whose spec cannot be read has None."""
    source = expected_source(evaluation.study, evaluation.settings)
    unreadable = [name for name in evaluation.unreadable if ID.fullmatch(name) and name not in load_specs()]
    return {s.id: s for s in evaluation.selected if not s.lacks(source)} | dict.fromkeys(unreadable)


def warehouse_graph(
    scenarios: Mapping[str, Spec | None],
) -> tuple[list[dg.AssetSpec], list[dg.AssetCheckSpec]]:
    found = _models(scenarios.values())
    models = {model.name: model for model in lineage(found, (n for n in found if found[n].scenario))}
    assets = {asset.key: asset for asset in map(_asset, models.values())}
    custom = [name for name in scenarios if name not in load_specs()]
    checks = [dg.AssetCheckSpec(test, asset=name) for name, model in models.items() for test in model.tests]
    checks += [dg.AssetCheckSpec(NO_MISTAKES, asset=rule_key(name)) for name in custom]
    return [*assets.values(), *(_unbuilt(name) for name in custom if rule_key(name) not in assets)], checks


def warehouse(scope: RunScope) -> Iterator[Made | dg.AssetCheckResult]:
    """Builds the dbt models that are out of date. Those that were selected by hand are built in any case."""
    evaluation, results = scope.evaluation(), list[Result]()
    models = _models(evaluation.selected)
    chosen = [model for name, model in models.items() if dg.AssetKey(name) in (scope.selected or ())]
    specs, named = evaluation.supported, {model.scenario for model in chosen}
    if scope.selected:
        specs = [s for s in evaluation.selected if s.id in named or rule_key(s.id) in scope.selected]

    def report(result: Result) -> None:
        if result.outcome in ("done", "failed"):
            results.append(result)
            scope.progress(f"{result.model} ({len(results)} steps done)")

    try:
        with scope.preparing():
            shared = [model for model in chosen if not model.scenario]
            cases, again = scope.settings.cases, [model.name for model in chosen]
            build_rules(scope.study, evaluation.source, specs, cases, report, also=shared, again=again)
    finally:
        built = {result.model: result for result in results if not result.test and result.outcome == "done"}
        for name, result in built.items():
            tests = [_test(test) for test in results if test.model == name and test.test]
            yield Made(_asset(models[name]), result.version, {"seconds": float(result.seconds)}, tests)
    for name in sorted({*evaluation.broken, *(spec.id for spec in specs)} - set(load_specs())):
        if ID.fullmatch(name):
            key, broken = rule_key(name), name in evaluation.broken
            # Dagster would skip every scenario's cases for want of this one rule.
            if key in (scope.selected or ()) and key.path[0] not in built:
                yield Made(_unbuilt(name), "not built", {"built": "no, it has mistakes"})
            # A database's error can quote a record, so the mistakes themselves stay out of Dagster.
            advice = f"Run: chartaudit scenario check {name}" if broken else None
            yield dg.AssetCheckResult(
                passed=not broken, asset_key=key, check_name=NO_MISTAKES, description=advice
            )


def _models(specs: Iterable[Spec | None]) -> dict[str, Model]:
    models = dict(shared_models())
    for spec in filter(None, specs):
        with suppress(BadInput):
            models |= scenario_models(spec)
    return models


def _asset(model: Model) -> dg.AssetSpec:
    folder = model.path.parent.name if model.path.suffix == ".sql" else "code_lists"
    return dg.AssetSpec(
        model.name,
        deps=[*model.reads, *(SOURCE_TABLES[table] for table in set(model.tables) & set(SOURCE_TABLES))],
        description=model.properties.get("description"),
        group_name=_group(model.scenario) if model.scenario else folder,
        kinds={"dbt", "duckdb"},
    )


def _unbuilt(scenario: str) -> dg.AssetSpec:
    return dg.AssetSpec(rule_key(scenario), group_name=_group(scenario))


def _group(scenario: str) -> str:
    return f"scenarios/{scenario.replace('-', '_')}"


def _test(result: Result) -> dg.AssetCheckResult:
    return dg.AssetCheckResult(
        passed=result.outcome == "done", asset_key=result.model, check_name=result.test
    )
