"""Checks on the source tables. DuckDB profiles each table, and Great Expectations judges the profile."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import duckdb

from chartaudit.chart.database import connect, parquet
from chartaudit.chart.schemas import TABLES, Table
from chartaudit.sources.faults import Link, faults_of, links_of
from chartaudit.sources.source import Source, table_file
from chartaudit.sources.suites import CheckReport, Measure, cached_report
from chartaudit.study.cache import code_version
from chartaudit.study.errors import ChartauditError
from chartaudit.study.folder import Study
from chartaudit.study.progress import Progress, silent

__all__ = ["CheckReport", "check_tables"]

FULL_SPREADSHEET = 2**20 - 1
"""The rows that are left under a header when a spreadsheet has cut a table short."""
PATIENTS_SAMPLED = 200
REPEATED_SHARE = 0.4
"""A table that was exported twice into one file has 0.5."""
FEW_ROWS = 10


def check_tables(study: Study, source: Source, progress: Progress = silent) -> dict[str, CheckReport]:
    """A report on each supplied table. One is made again only when it, or a table that it names, changed."""
    code = code_version(__name__)

    def profile(table: Table, position: int) -> list[Measure]:
        progress(f"checking {table.name} ({position} of {len(source.tables)})")
        try:
            with tempfile.TemporaryDirectory(dir=study.cache) as spill, connect(Path(spill)) as database:
                return list(_Profiler(database, study, source, table).measures())
        except (duckdb.IOException, duckdb.OutOfMemoryException) as error:
            raise ChartauditError(f"Cannot check {table.name}: {str(error).splitlines()[0]}") from None

    reports = {}
    for position, name in enumerate(source.tables, 1):
        read = [name, *(link.parent for link in links_of(TABLES[name]))]
        tables = {table: source.tables[table].fingerprint for table in read if table in source.tables}
        inputs = [code, source.kind, tables]
        reports[name] = cached_report(study, name, inputs, partial(profile, TABLES[name], position))
    return reports


class _Profiler:
    def __init__(
        self, database: duckdb.DuckDBPyConnection, study: Study, source: Source, table: Table
    ) -> None:
        self.database = database
        self.study = study
        self.source = source
        self.table = table
        self.rows = parquet(table_file(study, table.name))

    def measures(self) -> Iterator[Measure]:
        yield from self._size()
        if self.table.key:
            yield self._repeated_keys(self.table.key)
        elif self.table.holds_patients:
            yield self._repeated_rows()
        yield from self._faults()
        if self.table.name == "admissions":
            yield self._overlaps()

    def _size(self) -> Iterator[Measure]:
        name, rows = self.table.name, self.source.tables[self.table.name].rows
        empty = f"{name} has no rows, and every study needs them."
        yield Measure("empty table", int(rows == 0), 0 if self.table.required else None, empty)
        cut = f"{name} has exactly {rows:,} rows, so a spreadsheet has cut it short. Use the original file."
        yield Measure("cut short", int(rows == FULL_SPREADSHEET), 0, cut)

    def _repeated_keys(self, key: str) -> Measure:
        [(count, example)] = self.database.execute(
            f"""select coalesce(sum(copies - 1), 0), min({key}) from (
                select {key}, count(*) as copies from {self.rows} where {key} is not null
                group by {key} having copies > 1)"""
        ).fetchall()
        failure = (
            f"{self.table.name}.{key}: {_rows_have(count)} the {key} of an earlier row"
            f"{self._example(key, example)}. Each must be unique."
        )
        return Measure(f"repeated {key}", count, 0, failure)

    def _repeated_rows(self) -> Measure:
        """Comparing whole rows takes memory, so this looks at a sample of patients."""
        [(last,)] = self.database.execute(
            f"""select max(subject_id) from (
                select subject_id from {parquet(table_file(self.study, "patients"))}
                order by subject_id limit {PATIENTS_SAMPLED})"""
        ).fetchall()
        [(rows, count)] = self.database.execute(
            f"""select count(*), count(*) - count(distinct hash(t))
            from {self.rows} as t where subject_id <= ?""",
            [last],
        ).fetchall()
        sample = f"the first {PATIENTS_SAMPLED} patients"
        failure = (
            f"{self.table.name}: {count:,} of the {rows:,} rows of {sample} repeat an earlier row in every "
            "column. Export each row once."
        )
        return Measure(
            f"repeated rows among {sample}", count, max(FEW_ROWS, int(rows * REPEATED_SHARE)), failure
        )

    def _faults(self) -> Iterator[Measure]:
        """Every fault of single rows, in one pass."""
        faults = faults_of(self.table, self.source.tables)
        joins = " ".join(
            self._join(link) for link in links_of(self.table) if link.parent in self.source.tables
        )
        names = self.table.column_names
        totals, labels = [], []
        for fault in faults:
            # A row is shown by the id that is at fault, or else by one that it has.
            is_id = fault.among != "true"
            ids = [
                name
                for name in (self.table.key, "subject_id", *names)
                if name in names and name != fault.column
            ]
            label = fault.column if is_id or not ids else ids[0]
            labels.append(label)
            totals.append(
                f"""count(*) filter ({fault.where}), count(*) filter ({fault.among}),
                min(t."{label}") filter ({fault.where})"""
            )
        [row] = self.database.execute(f"select {', '.join(totals)} from {self.rows} as t {joins}").fetchall()
        for fault, label, count, among, example in zip(
            faults, labels, row[::3], row[1::3], row[2::3], strict=True
        ):
            limit = f", more than the {fault.share:.0%} allowed" if fault.share else ""
            yield Measure(
                f"rows with {fault.text}",
                count,
                None if fault.share is None else int(among * fault.share),
                f"{self.table.name}.{fault.column}: {_rows_have(count, among)} {fault.text}"
                f"{self._example(label, example)}{limit}. {fault.advice}",
            )

    def _join(self, link: Link) -> str:
        keys = ", ".join(link.on)
        owned = TABLES[link.parent].holds_patients and "subject_id" not in link.on
        # Grouped, so that a repeated key fails its own table's check and no other.
        return f"""left join (
            select {keys} {", min(subject_id) as subject_id" * owned}
            from {parquet(table_file(self.study, link.parent))} group by {keys}
        ) as {link.parent} on {" and ".join(f"t.{key} = {link.parent}.{key}" for key in link.on)}"""

    def _overlaps(self) -> Measure:
        [(count,)] = self.database.execute(
            f"""select count(*) from (
                select 1 from {self.rows} qualify admittime < max(dischtime) over (
                    partition by subject_id order by admittime, hadm_id
                    rows between unbounded preceding and 1 preceding))"""
        ).fetchall()
        return Measure("rows that overlap an earlier admission", count)

    def _example(self, column: str, value: object) -> str:
        """Reports reach logs and Dagster's pages, so they quote no restricted record."""
        hidden = self.source.restricted and self.table.holds_patients
        return "" if hidden or value is None else f" (such as {column} {value})"


def _rows_have(count: int, among: int | None = None) -> str:
    rows = f"{count:,} of {among:,} rows" if among else f"{count:,} row{'s' * (count != 1)}"
    return f"{rows} {'has' if count == 1 else 'have'}"
