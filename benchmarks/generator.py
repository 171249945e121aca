"""The CPU time that a synthetic patient takes, in one process, and a digest of all that was written.

python -m benchmarks.generator [--cases 10] [--seed 0] [--against FOLDER]

FOLDER is a checkout of another commit, which then writes the same patients.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Annotated

import typer

from chartaudit.scenarios.stories import shipped_stories
from chartaudit.study.files import digest
from chartaudit.study.settings import SyntheticSettings
from chartaudit.synthetic.build import PATIENTS_A_PROCESS, build_hospital


def written(cases: int, seed: int) -> tuple[float, str]:
    """The milliseconds a patient, and the digest of the tables."""
    seconds, tables, files = 0.0, [], shipped_stories()
    for file in files:
        with tempfile.TemporaryDirectory() as cache:
            start, settings = time.process_time(), SyntheticSettings(seed=seed)
            folder = build_hospital(Path(cache), [file], settings=settings, cases={file.scenario: cases})
            seconds += time.process_time() - start
            tables += [digest(path.read_bytes()) for path in sorted(folder.rglob("*.csv"))]
    return 1000 * seconds / cases / len(files), digest(tables)[:12]


def main(
    cases: Annotated[int, typer.Option(min=1, max=PATIENTS_A_PROCESS, help="Of each scenario.")] = 10,
    seed: int = 0,
    against: Path | None = None,
) -> None:
    ours, tables = written(cases, seed)
    print(f"{ours:.1f} ms of CPU a patient. The tables' digest is {tables}", flush=True)
    if against:
        if not (against / "chartaudit" / "synthetic").is_dir():
            raise typer.BadParameter(f"{against} has no chartaudit/synthetic.")
        environment = os.environ | {"PYTHONPATH": str(against.resolve())}
        command = [sys.executable, "-P", __file__, f"--cases={cases}", f"--seed={seed}"]
        theirs, *_, their_tables = subprocess.check_output(command, env=environment, text=True).split()
        print(
            f"The other commit takes {theirs} ms, and its tables are "
            f"{'the same' if their_tables == tables else 'others'}. "
            f"The ratio is {ours / float(theirs):.2f}."
        )


if __name__ == "__main__":
    typer.run(main)
