"""`chartaudit run` in a new study, as `make run` gives it, and then with ten times the cases.

python -m benchmarks.default_run WORK
"""

import sys
import tempfile
from pathlib import Path

import typer

from benchmarks.usage import Usage, gigabytes, measure, print_usage
from chartaudit.study.settings import CaseSettings

SECONDS_TARGET, MEMORY_TARGET, RATIO_TARGET = 180, 3e9, 11


def run_anew(work: Path, *options: str) -> Usage:
    with tempfile.TemporaryDirectory(dir=work) as study:
        command = [sys.executable, "-c", "from orchestration.cli import main; main()", "run"]
        return measure([*command, "--study", study, *options], Path(study))


def main(work: Path, scenario: list[str] | None = None) -> None:
    """With --scenario, the ratio is taken on those scenarios alone, which is quicker."""
    work.mkdir(parents=True, exist_ok=True)
    default = run_anew(work)
    print_usage({"The default run": default})
    print(
        f"It takes {default.seconds:,.0f} s (target: under {SECONDS_TARGET}), in "
        f"{gigabytes(default.peak_memory)} (target: under {MEMORY_TARGET / 1e9:.0f} GB).\n",
        flush=True,
    )
    cases, only = CaseSettings().per_scenario, [f"--scenario={name}" for name in scenario or []]
    small = run_anew(work, *only) if only else default
    large = run_anew(work, *only, f"--cases={10 * cases}")
    print_usage({f"{cases} cases a scenario": small, f"{10 * cases} cases a scenario": large})
    print(
        f"Ten times the cases take {large.seconds / small.seconds:.1f} times the time (target: at most "
        f"{RATIO_TARGET}), and {large.cpu_seconds / small.cpu_seconds:.1f} times the CPU time."
    )


if __name__ == "__main__":
    typer.run(main)
