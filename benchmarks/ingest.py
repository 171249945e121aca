"""Ingest of all tables, against DuckDB's sorted COPY of one table after another.

python -m benchmarks.ingest DEMO WORK --rows 100e6
"""

import sys
import tempfile
from pathlib import Path

import duckdb
import typer

from benchmarks.usage import Usage, gigabytes, measure, print_usage, size_of
from chartaudit.chart.database import literal
from chartaudit.chart.schemas import TABLES

TARGET = 0.75
RUNNERS = {"DuckDB `COPY … ORDER BY subject_id`": "sorted_copy", "chartaudit": "our_ingest"}


def sorted_copy(source: Path, out: Path) -> None:
    """The published method, with DuckDB's defaults for threads and memory. Told the types, it is faster."""
    database = duckdb.connect(config={"temp_directory": str(out / "spill")})
    for name, table in TABLES.items():
        columns = {column.name: column.type for column in table.columns}
        database.execute(
            f"""copy (
                from read_csv({literal(source / table.module / f"{name}.csv.gz")},
                    auto_detect = false, header = true, quote = '"', escape = '"', columns = {columns})
                {"order by subject_id" * table.holds_patients}
            ) to {literal(out / f"{name}.parquet")} (compression zstd, row_group_size 122880)"""
        )


def our_ingest(source: Path, out: Path) -> None:
    # Imported here, so that the baseline does not pay for it.
    from chartaudit.sources.ingest import ingest
    from chartaudit.study.folder import Study

    rows = sum(table.rows for table in ingest(Study.open(out), [source], synthetic=False).tables.values())
    print(f"{rows:,} rows")


def _measure(runner: str, source: Path, work: Path) -> Usage:
    code = f"import sys, pathlib, benchmarks.ingest as b; b.{runner}(*map(pathlib.Path, sys.argv[1:]))"
    with tempfile.TemporaryDirectory(dir=work) as out:
        return measure([sys.executable, "-c", code, source, out], Path(out))


def main(demo: Path, work: Path, rows: float = 10e6) -> None:
    from benchmarks.replicate import replicate

    source = replicate(demo, work, rows)
    # Neither side should be the one that brings the files into memory.
    for path in source.rglob("*.csv.gz"):
        with path.open("rb") as file:
            while file.read(1 << 24):
                pass
    runs = {name: _measure(runner, source, work) for name, runner in RUNNERS.items()}
    baseline, ours = runs.values()
    print(f"{ours.output.strip()} in {gigabytes(size_of(source))} of .csv.gz\n")
    print_usage(runs)
    print(
        f"Ingest takes {ours.seconds / baseline.seconds:.2f} of the baseline's wall time (target: at most "
        f"{TARGET}), and {ours.cpu_seconds / baseline.cpu_seconds:.2f} of its CPU time."
    )


if __name__ == "__main__":
    typer.run(main)
