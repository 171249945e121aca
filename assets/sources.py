"""The source tables, each with its checks."""

from collections.abc import Iterator

import dagster as dg

from assets.checks import require_passed, suite_check, suite_result
from assets.failures import redact_errors
from assets.run_scope import WAREHOUSE_POOL, RunScope
from chartaudit.chart.schemas import TABLES
from chartaudit.scenarios.sources import load_source
from chartaudit.sources.check_report import CheckReport
from chartaudit.sources.source import Source
from chartaudit.sources.table_checks import check_tables

TABLE_KEYS = {name: dg.AssetKey(["mimic", name]) for name in TABLES}
VERSION_TAG = "dagster/data_version"
NOT_SUPPLIED = CheckReport(passed=True, failures=(), oddities={}, expectations=0)


@dg.multi_asset(
    specs=[
        *(
            dg.AssetSpec(
                key, description=f"MIMIC-IV's {TABLES[name].module}.{name}, typed.", kinds={"parquet"}
            )
            for name, key in TABLE_KEYS.items()
        ),
    ],
    check_specs=[suite_check(key) for key in TABLE_KEYS.values()],
    group_name="sources",
    pool=WAREHOUSE_POOL,
)
@redact_errors
def source_tables(
    scope: dg.ResourceParam[RunScope],
) -> Iterator[dg.MaterializeResult[None] | dg.AssetCheckResult]:
    evaluation = scope.evaluation()
    source = load_source(scope.study, evaluation.settings, evaluation.selected, scope.progress)
    reports = check_tables(scope.study, source, scope.progress)
    versions = _versions(source)
    for name, key in TABLE_KEYS.items():
        table = source.tables.get(name)
        yield dg.MaterializeResult(
            asset_key=key,
            data_version=dg.DataVersion(versions[key]),
            metadata={"source": source.kind, "supplied": bool(table)}
            | ({"dagster/row_count": table.rows} if table else {}),
        )
        yield suite_result(key, reports.get(name, NOT_SUPPLIED))
    require_passed(reports.values())


def recorded_already(scope: RunScope, instance: dg.DagsterInstance) -> bool:
    """Whether Dagster has the source as it is now. Saying so again would be most of an unchanged run."""
    events = instance.get_latest_materialization_events(list(TABLE_KEYS.values()))
    recorded = {
        key: (event.asset_materialization.tags or {}).get(VERSION_TAG)
        for key, event in events.items()
        if event and event.asset_materialization
    }
    if not recorded:
        return False
    evaluation = scope.evaluation()
    source = load_source(scope.study, evaluation.settings, evaluation.selected, scope.progress)
    return recorded == _versions(source) and all(
        report.passed for report in check_tables(scope.study, source, scope.progress).values()
    )


def _versions(source: Source) -> dict[dg.AssetKey, str]:
    supplied = {TABLE_KEYS[name]: table.fingerprint for name, table in source.tables.items()}
    return dict.fromkeys(TABLE_KEYS.values(), "not supplied") | supplied
