"""A FHIR export into a chart's tables, against DuckDB's reading of the same files to Parquet.

python -m benchmarks.fhir WORK --resources 10e6

The export is copies of a small synthetic hospital. A quarter of the size is read too, to show how time grows.
"""

import re
import sys
import tempfile
from pathlib import Path

import duckdb
import typer
from isal import igzip

from benchmarks.usage import Usage, gigabytes, measure, print_usage, size_of
from chartaudit.chart.database import literal

TARGET, MEMORY = 3, "4 GB"
COPIES_PER_FILE = 20
ID = re.compile(rb'("id":"|"reference":"\w+/)')


def plain_copy(source: Path, out: Path) -> None:
    """Each type of resource whole, with DuckDB's defaults. A key that its sample missed is passed over."""
    database = duckdb.connect(config={"temp_directory": str(out / "spill")})
    for kind in sorted({path.name.split(".")[0] for path in source.iterdir()}):
        rows = f"read_ndjson({literal(source / f'{kind}.*')}, ignore_errors = true)"
        database.execute(f"copy (from {rows}) to {literal(out / f'{kind}.parquet')}")


def our_adapter(source: Path, out: Path) -> None:
    # Imported here, so that the baseline does not pay for it.
    from benchmarks.fhir_export import TIMEZONE
    from chartaudit.study.folder import Study
    from chartaudit.study.settings import Settings
    from dbt_project.adapting import prepare_source

    settings = Settings.model_validate({"data": {"fhir": [str(source)], "timezone": TIMEZONE}})
    tables = prepare_source(Study.open(out), settings, []).tables
    print(f"{sum(table.rows for table in tables.values()):,} rows")


def _first_copy(work: Path) -> dict[str, bytes]:
    from benchmarks.fhir_export import write_fhir
    from chartaudit.scenarios.spec import load_specs
    from chartaudit.study.folder import Study
    from chartaudit.study.settings import Settings
    from dbt_project.adapting import prepare_source

    if not (folder := work / "fhir-first").exists():
        study, settings = (
            Study.open(work / "fhir-study"),
            Settings.model_validate({"cases": {"per_scenario": 4}}),
        )
        prepare_source(study, settings, [load_specs()[name] for name in ("sepsis-bundle", "post-ct-aki")])
        write_fhir(study.cache, work / "fhir-draft")
        (work / "fhir-draft").rename(folder)
    return {path.name.split(".")[0]: igzip.decompress(path.read_bytes()) for path in folder.iterdir()}


def _export(work: Path, resources: float) -> tuple[Path, int]:
    """The folder, and how many resources it holds."""
    first = _first_copy(work)
    each = sum(lines.count(b"\n") for lines in first.values())
    copies = max(1, round(resources / each))
    if not (folder := work / f"fhir-{copies}").exists():
        (draft := folder.with_suffix(".draft")).mkdir(exist_ok=True)
        for kind, lines in first.items():
            marked = ID.sub(rb"\1@copy@", lines)
            for start in range(0, copies, COPIES_PER_FILE):
                with igzip.open(draft / f"{kind}.{start:05}.ndjson.gz", "wb", 1) as file:
                    for copy in range(start, min(copies, start + COPIES_PER_FILE)):
                        file.write(marked.replace(b"@copy@", b"c%d-" % copy))
        draft.rename(folder)
    return folder, copies * each


def _measure(runner: str, source: Path, work: Path) -> Usage:
    code = f"import sys, pathlib, benchmarks.fhir as b; b.{runner}(*map(pathlib.Path, sys.argv[1:]))"
    with tempfile.TemporaryDirectory(dir=work) as out:
        return measure([sys.executable, "-c", code, source, out], Path(out))


def main(work: Path, resources: float = 1e6) -> None:
    work.mkdir(parents=True, exist_ok=True)
    runs = {}
    for size in (resources / 4, resources):
        source, count = _export(work, size)
        for name, runner in (("DuckDB `read_ndjson`", "plain_copy"), ("chartaudit", "our_adapter")):
            runs[f"{name}, {count:,} resources"] = _measure(runner, source, work)
    small_baseline, small, baseline, ours = runs.values()
    print(f"{ours.output.strip()} from {gigabytes(size_of(source))} of .ndjson.gz\n")
    print_usage(runs)
    further = (ours.cpu_seconds - small.cpu_seconds) / (baseline.cpu_seconds - small_baseline.cpu_seconds)
    print(
        f"The adapter takes {ours.seconds / baseline.seconds:.1f} times the baseline's wall time (target: at "
        f"most {TARGET}), and {ours.cpu_seconds / baseline.cpu_seconds:.1f} times its CPU time, or "
        f"{further:.1f} times for each further resource. Its memory peaks at {gigabytes(ours.peak_memory)} "
        f"(target: under {MEMORY}). The larger export takes {ours.seconds / small.seconds:.1f} times as long."
    )


if __name__ == "__main__":
    typer.run(main)
