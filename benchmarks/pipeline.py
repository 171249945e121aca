"""From source files to charts, with the time of each stage.

python -m benchmarks.pipeline DEMO WORK --rows 900e6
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
from orchestration.flags import Flags

TARGET_ROWS, TARGET_MINUTES, TARGET_MEMORY = 900e6, 16, 4e9
STAGES = {
    "Start and ingest": "as_read/source.json",
    "Mapping": "mimic/source.json",
    # The last tables to be checked have an underscore in their names, and the cases' report has none.
    "Checks": "checks/*_*.json",
    "Finding candidates": "rulings/*__candidates.version",
    "Rules": "rulings/*__rule.version",
    "Cases": "cases/*.json",
    "Charts": "charts/index.json",
}
"""A stage ends when the last of these files in the cache is written. A small source skips one stage."""


@dataclass(frozen=True)
class Run:
    rows: int
    cases: int
    charts: int
    usage: Usage
    stages: dict[str, float]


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
        ended = max((path.stat().st_mtime for path in study.cache.glob(pattern)), default=last)
        stages[name], last = ended - last, ended
    return Run(
        rows=read_source(study.cache).rows,
        cases=sum(path.read_bytes().count(b'"case_id"') for path in study.cache.glob(STAGES["Cases"])),
        charts=len(chart_digests(study.cache, read_source(study.cache))),
        usage=usage,
        stages=stages,
    )


def print_runs(runs: dict[str, Run]) -> None:
    print_usage(
        {f"{name} (cases: {run.cases}, charts: {run.charts})": run.usage for name, run in runs.items()}
    )
    print_table(
        ["Stage", *runs], [[s, *(f"{run.stages[s]:,.0f} s" for run in runs.values())] for s in STAGES]
    )


def main(demo: Path, work: Path, rows: float = 10e6, scenario: list[str] | None = None) -> None:
    source = replicate(demo, work, rows)
    with tempfile.TemporaryDirectory(dir=work) as scratch:
        run = run_to_charts(Study.open(Path(scratch)), source, scenario or [])
    print_runs({f"{run.rows:,} rows in {gigabytes(size_of(source))} of .csv.gz": run})
    print(
        f"{run.cases} cases take {run.usage.seconds / 60:.1f} minutes, in {gigabytes(run.usage.peak_memory)} "
        f"(target for {TARGET_ROWS:,.0f} rows: {TARGET_MINUTES} minutes, under {TARGET_MEMORY / 1e9:.0f} GB)."
    )


if __name__ == "__main__":
    typer.run(main)
