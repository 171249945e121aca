"""The dbt project as assets."""

import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import redirect_stdout
from graphlib import TopologicalSorter
from importlib.metadata import version
from pathlib import Path
from typing import Any

import dagster as dg
from dagster_dbt import DagsterDbtTranslator, DbtCliResource, dbt_assets
from packaging.version import Version

from assets.failures import redact_errors
from assets.run_scope import WAREHOUSE_POOL, RunScope
from assets.sources import TABLE_KEYS
from chartaudit.scenarios.rulings import read_stamp
from chartaudit.scenarios.spec import Spec
from chartaudit.study.folder import Study
from dbt_project.own import build_own, models_read
from dbt_project.project import DBT, DbtFailed, building, out_of_date, parse, without_users_settings

Keys = set[dg.AssetKey]
UNCHANGED = {"built": "no, nothing that it reads has changed"}
UNUSED = {"built": "no, none of the study's shipped scenarios needs it"}


class _Dbt(DbtCliResource):
    @property
    def _cli_version(self) -> Version:
        """dagster-dbt would run `dbt --version`, which asks PyPI for the latest release."""
        return Version(version("dbt-core"))


class _Names(DagsterDbtTranslator):
    def get_group_name(self, dbt_resource_props: Mapping[str, Any]) -> str | None:
        slug, own, _ = dbt_resource_props["name"].partition("__")
        return f"scenarios/{slug}" if own else super().get_group_name(dbt_resource_props)

    def get_asset_check_spec(self, *arguments: Any, **named: Any) -> dg.AssetCheckSpec | None:
        """A failed test fails the build. Were it blocking too, Dagster would warn of each that is not run."""
        if not (check := super().get_asset_check_spec(*arguments, **named)):
            return None
        about = "A dbt test. If it fails, the build fails, and nothing reads its result."
        return dg.AssetCheckSpec(
            check.name, asset=check.asset_key, description=about, metadata=check.metadata
        )


def warehouse(project: Path, specs: Sequence[Spec]) -> dg.AssetsDefinition:
    @dbt_assets(
        manifest=parse(project), name="warehouse", pool=WAREHOUSE_POOL, dagster_dbt_translator=_Names()
    )
    @redact_errors
    def models(context: dg.AssetExecutionContext, scope: dg.ResourceParam[RunScope]) -> Iterator[Any]:
        evaluation, selected = scope.evaluation(), set(context.selected_asset_keys)
        asked = [spec for spec in specs if spec in evaluation.supported]
        with building(scope.study, evaluation.source, []) as build:
            stale = out_of_date(scope.study, evaluation.source, asked)
            shared = {dg.AssetKey(name) for name in build.shared}
            wanted = (selected & lineage(models, stale)) - shared
            # A rule that is rebuilt over older concepts must not pass for current.
            whole = [spec for spec in stale if lineage(models, [spec]) <= wanted | shared]
            build.start(whole, [spec for spec in stale if rule_key(spec.id) in wanted])
            yield from _unchanged(context, selected & shared)
            # A check can be asked for without its model.
            if wanted or any(check.asset_key not in selected for check in context.selected_asset_check_keys):
                yield from _build(context, scope, project, wanted)
            build.shared |= set(_names(lineage(models, whole)))
        current = lineage(models, [spec for spec in asked if spec not in stale])
        yield from _unchanged(context, (selected & current) - wanted - shared)
        # Dagster would skip whatever reads an asset that was passed over.
        graph = context.job_def.asset_layer
        for key in _in_order(models, selected - current - wanted - shared):
            if graph.get(key).child_keys - set(models.specs_by_key):
                yield dg.MaterializeResult(asset_key=key, metadata=UNUSED)

    return models


def _build(context: dg.AssetExecutionContext, scope: RunScope, project: Path, wanted: Keys) -> Iterator[Any]:
    dbt = _Dbt(project_dir=str(project), profiles_dir=str(project), dbt_executable=str(DBT))
    others = _names(set(context.selected_asset_keys) - wanted)
    arguments = ["build", *(["--exclude", " ".join(others)] if others else [])]
    steps = len(wanted) + sum(check.asset_key in wanted for check in context.selected_asset_check_keys)
    # dagster-dbt prints dbt's whole log.
    with redirect_stdout(io.StringIO()), without_users_settings():
        run = dbt.cli(arguments, context=context, target_path=project / "last_run", raise_on_error=False)
        for done, event in enumerate(run.stream(), 1):
            scope.progress(f"step {done} of {steps}")
            yield event
    if error := run.get_error():
        raise DbtFailed(project, "build", str(error).rpartition("Errors parsed from dbt logs:")[2].strip())


def _unchanged(context: dg.AssetExecutionContext, keys: Keys) -> Iterator[Any]:
    """A model counts as current only if its build succeeded, tests included."""
    for key in _in_order(context.assets_def, keys):
        yield dg.MaterializeResult(asset_key=key, metadata=UNCHANGED)
        for check in context.selected_asset_check_keys:
            if check.asset_key == key:
                yield dg.AssetCheckResult(
                    passed=True, asset_key=key, check_name=check.name, description="As when it was built."
                )


def _in_order(models: dg.AssetsDefinition, keys: Keys) -> list[dg.AssetKey]:
    parents = {key: [dep.asset_key for dep in spec.deps] for key, spec in models.specs_by_key.items()}
    return [key for key in TopologicalSorter(parents).static_order() if key in keys]


def _names(keys: Iterable[dg.AssetKey]) -> list[str]:
    return sorted(key.path[-1] for key in keys)


def own_rule(study: Study, scenario: str) -> dg.AssetsDefinition:
    """One of the study's own scenarios, readable or not. Its mistakes fail a check, and not the run."""
    key = rule_key(scenario)

    @dg.asset(
        key=key,
        deps=[dg.AssetKey(name) for name in sorted(models_read(study, scenario))] or [TABLE_KEYS["patients"]],
        description=f"The cohort of {scenario}, one of the study's own scenarios.",
        check_specs=[dg.AssetCheckSpec("has_no_mistakes", asset=key)],
        group_name=f"scenarios/{scenario.replace('-', '_')}",
        pool=WAREHOUSE_POOL,
    )
    @redact_errors
    def rule(scope: dg.ResourceParam[RunScope]) -> Iterator[dg.MaterializeResult[None] | dg.AssetCheckResult]:
        evaluation, stamp = scope.evaluation(), None
        for spec in evaluation.supported:
            if spec.id == scenario:
                build_own(study, evaluation.source, spec, evaluation.settings.cases)
                stamp = read_stamp(study, spec)
        broken = scenario in evaluation.broken
        # A database's error can quote a record, so the mistakes themselves stay out of Dagster.
        advice = f"Run: chartaudit scenario check {scenario}" if broken else None
        yield dg.MaterializeResult(data_version=dg.DataVersion(stamp or "not built"))
        yield dg.AssetCheckResult(passed=not broken, description=advice)

    return rule


def rule_key(scenario: str) -> dg.AssetKey:
    return dg.AssetKey(f"{scenario.replace('-', '_')}__rule")


def lineage(models: dg.AssetsDefinition, specs: Iterable[Spec]) -> Keys:
    """These scenarios' rules, and every model and seed that they are built from."""
    found, waiting = set(), [rule_key(spec.id) for spec in specs]
    while waiting:
        if (key := waiting.pop()) in models.specs_by_key and key not in found:
            found.add(key)
            waiting += [dependency.asset_key for dependency in models.specs_by_key[key].deps]
    return found
