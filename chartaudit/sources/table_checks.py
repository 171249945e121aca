"""The checks on the source tables. A table is checked again only when it, or one it links to, changes."""

import functools
import tempfile
from contextlib import ExitStack
from pathlib import Path

import duckdb

from chartaudit.chart.database import connect
from chartaudit.chart.schemas import TABLES
from chartaudit.sources.check_report import CheckReport, importing_checks
from chartaudit.sources.source import Source, table_file
from chartaudit.study.cache import cached
from chartaudit.study.errors import ChartauditError
from chartaudit.study.progress import Progress, silent


def check_tables(cache: Path, source: Source, progress: Progress = silent) -> dict[str, CheckReport]:
    """A report on each supplied table."""

    @functools.cache
    def database() -> duckdb.DuckDBPyConnection:
        spill = held.enter_context(tempfile.TemporaryDirectory(dir=cache))
        return held.enter_context(connect(Path(spill)))

    def check(name: str, position: int, read: list[str]) -> bytes:
        progress(f"checking {name} ({position} of {len(source.tables)})")
        with importing_checks():
            from chartaudit.sources.table_validation import validate_table

        files = {table: table_file(cache, table) for table in read}
        # Reports reach logs and Dagster's pages, so they quote no restricted record.
        examples = not (source.restricted and TABLES[name].holds_patients)
        try:
            report = validate_table(
                database(), TABLES[name], files, source.tables[name].rows, examples=examples
            )
        except (duckdb.IOException, duckdb.OutOfMemoryException) as error:
            raise ChartauditError(f"Cannot check {name}: {str(error).splitlines()[0]}") from None
        return report.model_dump_json().encode()

    reports = {}
    with ExitStack() as held:
        for position, name in enumerate(source.tables, 1):
            read = [table for table in (name, *TABLES[name].links) if table in source.tables]
            contents = {table: source.tables[table].fingerprint for table in read}
            entry = cached(cache / "checks" / f"{name}.json", __name__, source.kind, contents)
            made = entry.get(functools.partial(check, name, position, read))
            reports[name] = CheckReport.model_validate_json(made)
    return reports
