"""The source tables, each with its checks."""

from collections.abc import Iterator

import dagster as dg

from assets.checks import require_passed, suite_check, suite_result
from assets.ledger import INPUTS, Made
from assets.run_scope import RunScope
from chartaudit.chart.schemas import TABLES
from chartaudit.sources.table_checks import check_tables
from dbt_project.adapting import prepare_source

SOURCE_TABLES = {
    name: dg.AssetSpec(
        ["mimic", name],
        deps=[INPUTS["source_files"]],
        description=f"MIMIC-IV's {table.module}.{name}, typed. It is empty if it was not supplied.",
        group_name="sources",
        kinds={"parquet"},
    )
    for name, table in TABLES.items()
}
SOURCE_CHECKS = [suite_check(asset) for asset in SOURCE_TABLES.values()]


def source_tables(scope: RunScope) -> Iterator[Made]:
    """Reads the source's files, or makes the synthetic hospital, and checks each table."""
    with scope.preparing():
        source = prepare_source(scope.study, scope.settings, scope.evaluation().selected, scope.progress)
        reports = check_tables(scope.study.cache, source, scope.progress)
    for name, asset in SOURCE_TABLES.items():
        table = source.tables.get(name)
        counted = {"dagster/row_count": table.rows} if table else {}
        metadata = {"source": source.kind, "supplied": bool(table), **counted}
        checks = [suite_result(asset, reports[name])] if name in reports else []
        yield Made(asset, table.fingerprint if table else "not supplied", metadata, checks)
    require_passed(reports.values())
