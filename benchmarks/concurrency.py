"""Many attempts at once on a model that takes its time: against waiting alone, then with SQL and the shell.

python -m benchmarks.concurrency DEMO WORK
"""

import subprocess
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import psutil
import typer

from benchmarks.attempts import command, figures
from benchmarks.patients import demo_study
from benchmarks.script import TURNS
from benchmarks.scripted_model import scripted_model
from benchmarks.usage import gigabytes, print_table

TIME_TARGET, MEMORY_TARGET = 60, 4e9
SAMPLE_SECONDS = 0.5
TYPED, ALL = "Typed tools", "With SQL and the shell"


def run(words: Sequence[str | Path]) -> tuple[dict[str, float], int, int]:
    """The run's figures, the peak memory of all of its processes, and the first one's part of that."""
    peak = (0, 0)
    with tempfile.TemporaryFile("w+") as log:
        with subprocess.Popen(words, stdout=log, stderr=log) as child:
            root = psutil.Process(child.pid)
            while child.poll() is None:
                with suppress(psutil.NoSuchProcess):
                    own = _proportional(root)
                    peak = max(peak, (own + sum(map(_proportional, root.children(recursive=True))), own))
                time.sleep(SAMPLE_SECONDS)
        log.seek(0)
        output = log.read()
    if child.returncode:
        raise SystemExit(output)
    return figures(output), *peak


def _proportional(process: psutil.Process) -> int:
    """Shared pages count once. A sandbox's keeper hides which those are, so all of its pages count."""
    with suppress(psutil.NoSuchProcess):
        with suppress(psutil.AccessDenied):
            return int(process.memory_full_info().pss)
        return int(process.memory_info().rss)
    return 0


def main(
    demo: Path, work: Path, rows: float = 10e6, attempts: int = 64, seconds: float = 2, shell: bool = True
) -> None:
    charts, waiting = demo_study(demo, work, rows), TURNS * seconds
    runs = {}
    for name in (TYPED, ALL) if shell else (TYPED,):
        with scripted_model(seconds, computes=name == ALL) as url:
            runs[name] = run(command(charts, url, attempts, attempts, *["--shell"] * (name == ALL)))
    header = [
        "Wall time",
        f"Over {waiting:g} s of waiting",
        "CPU, main process",
        "CPU, the others",
        "Peak memory",
        "Main process",
    ]
    print_table(
        [f"{attempts} attempts at once", *header],
        [
            [
                name,
                f"{took['seconds']:.1f} s",
                f"{took['seconds'] / waiting:.2f}",
                f"{took['cpu_seconds']:.1f} s",
                f"{took['others_cpu_seconds']:.1f} s",
            ]
            + [gigabytes(size) for size in memory]
            for name, (took, *memory) in runs.items()
        ],
    )
    print(f"Targets: {TIME_TARGET} s and under {MEMORY_TARGET / 1e9:.0f} GB, with SQL and the shell.")


if __name__ == "__main__":
    typer.run(main)
