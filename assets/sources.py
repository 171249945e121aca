"""The source tables, each with its checks, and the models of the adapter that makes them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

import dagster as dg

from assets.checks import require_passed, suite_check, suite_result
from assets.ledger import INPUTS, Made
from assets.run_scope import RunScope
from chartaudit.chart.schemas import TABLES
from chartaudit.sources.adapters.doses import FROM_DOSES
from chartaudit.sources.table_checks import check_tables
from chartaudit.study.errors import BadInput
from chartaudit.study.folder import Study
from chartaudit.study.settings import DataSettings
from dbt_project.adapter_models import RAW, Adapter, load_adapter
from dbt_project.adapting import prepare_source
from dbt_project.runner import Result

SOURCE_TABLES = {
    name: dg.AssetSpec(
        ["mimic", name],
        deps=[INPUTS["source_files"]],
        description=f"The chart's {name}, typed. It is empty if it was not supplied.",
        group_name="sources",
        kinds={"parquet"},
    )
    for name, table in TABLES.items()
}


def source_graph(study: Study, data: DataSettings) -> tuple[list[dg.AssetSpec], list[dg.AssetCheckSpec]]:
    adapter = _adapter(study, data)
    checks = [suite_check(asset) for asset in SOURCE_TABLES.values()]
    if not adapter:
        return list(SOURCE_TABLES.values()), checks
    models = _models(adapter)
    checks += [dg.AssetCheckSpec(t, asset=models[n].key) for n in models for t in adapter.models[n].tests]
    return [*_raw_tables(adapter), *models.values(), *_tables(adapter).values()], checks


def source_tables(scope: RunScope) -> Iterator[Made]:
    """Reads the source's files, or makes the synthetic hospital, and checks each table."""
    study, adapter, results = scope.study, _adapter(scope.study, scope.settings.data), list[Result]()
    try:
        with scope.preparing():
            specs = scope.evaluation().selected
            source = prepare_source(study, scope.settings, specs, scope.progress, results.append)
            reports = check_tables(study.cache, source, scope.progress)
    finally:
        if adapter and results:
            yield from (Made(asset, scope.inputs["source_files"]) for asset in _raw_tables(adapter))
            yield from _built(adapter, results)
    for name, asset in (_tables(adapter) if adapter else SOURCE_TABLES).items():
        table = source.tables.get(name)
        counted = {"dagster/row_count": table.rows} if table else {}
        metadata = {"source": source.kind, "supplied": bool(table), **counted}
        checks = [suite_result(asset, reports[name])] if name in reports else []
        yield Made(asset, table.fingerprint if table else "not supplied", metadata, checks)
    require_passed(reports.values())


def _adapter(study: Study, data: DataSettings) -> Adapter | None:
    """None also if it has a mistake, which reading the source explains."""
    with suppress(BadInput):
        return load_adapter(study, data) if data.adapted else None
    return None


def _raw_tables(adapter: Adapter) -> list[dg.AssetSpec]:
    about = "The source's files of this name, as Parquet."
    return [
        dg.AssetSpec(
            _raw_key(name),
            deps=[INPUTS["source_files"]],
            description=about,
            group_name="raw",
            kinds={"parquet"},
        )
        for name in adapter.raw_tables
    ]


def _raw_key(name: str) -> dg.AssetKey:
    return dg.AssetKey(["raw", name])


def _models(adapter: Adapter) -> dict[str, dg.AssetSpec]:
    return {
        name: dg.AssetSpec(
            [adapter.kind, name],
            deps=[
                *(dg.AssetKey([adapter.kind, read]) for read in dict.fromkeys(model.reads)),
                *map(_raw_key, dict.fromkeys(RAW.findall(model.text))),
            ],
            description=model.properties.get("description"),
            group_name="adapter",
            kinds={"dbt", "duckdb"},
        )
        for name, model in adapter.models.items()
    }


def _tables(adapter: Adapter) -> dict[str, dg.AssetSpec]:
    """Each after the models that it is made from: its own, or those whose codes or doses it holds."""

    def models(name: str) -> list[dg.AssetKey]:
        names = [name, *(other for other in TABLES if TABLES[other].dictionary == name)]
        names += ["emar"] if name in FROM_DOSES and name not in adapter.models else []
        return [dg.AssetKey([adapter.kind, model]) for model in names if model in adapter.models]

    return {name: asset.merge_attributes(deps=models(name)) for name, asset in SOURCE_TABLES.items()}


def _built(adapter: Adapter, results: Sequence[Result]) -> Iterator[Made]:
    """A model that was current passed its tests when it was built."""
    outcomes = {(result.model, result.test): result for result in results}
    for name, asset in _models(adapter).items():
        if (built := outcomes.get((name, None))) and built.outcome in ("done", "current"):
            tests = {test: outcomes.get((name, test), built) for test in adapter.models[name].tests}
            checks = [
                dg.AssetCheckResult(
                    passed=one.outcome in ("done", "current"), asset_key=asset.key, check_name=test
                )
                for test, one in tests.items()
            ]
            yield Made(asset, built.version, checks=checks)
