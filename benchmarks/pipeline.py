"""From source files to charts, at one size and at a tenth of it.

python -m benchmarks.pipeline DEMO WORK --rows 100e6
"""

import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import typer

from benchmarks.replicate import replicate
from benchmarks.usage import Usage, gigabytes, measure, print_table, print_usage, size_of
from chartaudit.sources.charts import chart_digests
from chartaudit.sources.source import read_source
from chartaudit.study.folder import Study
from dbt_project.runner import Warehouse
from orchestration.flags import Flags

TIME_TARGET, MEMORY_TARGET = 11, 4e9
STAGES = {
    "Start and ingest": "mimic/source.json",
    "Checks": "checks/*.json",
    "Rules": "rulings/*.version",
    "Cases": "cases/*.json",
    "Charts": "charts/index.json",
}
"""A stage ends when the last of these files in the cache is written."""
SLOWEST = 5


@dataclass(frozen=True)
class Run:
    rows: int
    cases: int
    charts: int
    usage: Usage
    stages: dict[str, float]
    models: dict[str, float]


def run_to_charts(study: Study, source: Path, scenarios: Sequence[str]) -> Run:
    """`chartaudit run --dry-run` does all but the attempts."""
    command = [sys.executable, "-c", "from orchestration.cli import main; main()", "run", "--dry-run"]
    command += ["--study", str(study.root), "--system", "always-yes"]
    # A dry run keeps nothing of a source that the settings do not name.
    Flags([source], None, None, [], [], None).save(study)
    last = time.time()
    usage = measure(command + [f"--scenario={scenario}" for scenario in scenarios], study.root)
    stages = {}
    for name, pattern in STAGES.items():
        ended = max(path.stat().st_mtime for path in study.cache.glob(pattern))
        stages[name], last = ended - last, ended
    return Run(
        rows=sum(table.rows for table in read_source(study.cache).tables.values()),
        cases=sum(path.read_bytes().count(b'"case_id"') for path in study.cache.glob(STAGES["Cases"])),
        charts=len(chart_digests(study.cache, read_source(study.cache))),
        usage=usage,
        stages=stages,
        models={name: result.seconds for name, result in Warehouse(study.cache).built().items()},
    )


def print_runs(runs: dict[str, Run]) -> None:
    print_usage(
        {f"{name} (cases: {run.cases}, charts: {run.charts})": run.usage for name, run in runs.items()}
    )
    print_table(
        ["Stage", *runs], [[s, *(f"{run.stages[s]:,.0f} s" for run in runs.values())] for s in STAGES]
    )
    last = list(runs.values())[-1].models
    print_table(
        ["Slowest dbt models", *runs],
        [
            [f"`{model}`", *(f"{run.models[model]:,.1f} s" for run in runs.values())]
            for model in sorted(last, key=last.__getitem__, reverse=True)[:SLOWEST]
        ],
    )


def main(demo: Path, work: Path, rows: float = 10e6, scenario: list[str] | None = None) -> None:
    runs = []
    for size in (rows / 10, rows):
        source = replicate(demo, work, size)
        with tempfile.TemporaryDirectory(dir=work) as scratch:
            runs.append(run := run_to_charts(Study.open(Path(scratch)), source, scenario or []))
        print(f"{run.rows:,} rows in {gigabytes(size_of(source))} of .csv.gz: {run.usage.seconds:,.0f} s\n")
    small, large = runs
    print_runs({"A tenth": small, "Whole": large})
    print(
        f"{large.rows / small.rows:.1f} times the rows take {large.usage.seconds / small.usage.seconds:.1f} "
        f"times the time (target: at most {TIME_TARGET}), in {gigabytes(large.usage.peak_memory)} "
        f"(target: under {MEMORY_TARGET / 1e9:.0f} GB)."
    )


if __name__ == "__main__":
    typer.run(main)
