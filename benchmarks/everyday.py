"""The waits of everyday work, beside those of release 0.1.0, and then those of the other commands.

python -m benchmarks.everyday OLD_PROGRAM DEMO WORK [--study STUDY]
"""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, NamedTuple

import pandas as pd
import typer

from benchmarks.usage import Usage, measure, print_table

PROGRAM = Path(sys.executable).with_name("chartaudit")
SCENARIOS = ["post-ct-aki"]
OWN = "my-audit"
REPEATS = 3
"""Of a command that takes about a second, of which the least time counts."""


class Wait(NamedTuple):
    work: str
    seconds: float
    target: float
    is_ratio: bool = True


def run(program: Path, study: Path, *words: str | Path) -> Usage:
    return measure([program, *words, "--study", study], study / "tables")


def waits(program: Path, demo: Path, folder: Path, scenarios: Sequence[str]) -> Iterator[Wait]:
    # The first run compiles the code that it imports, as an installer would have.
    for number, scenario in enumerate([scenarios[0], *scenarios]):
        one = run(program, folder / f"one-{number}", "run", "--scenario", scenario, "--cases", "1")
        if number:
            yield Wait(f"One case of {scenario} in a new study, CPU", one.cpu_seconds, 0.5)
    study = folder / "demo"
    yield Wait("The first run on the demo, wall", run(program, study, "run", "--mimic", demo).seconds, 0.6)
    unchanged = min(run(program, study, "run").cpu_seconds for _ in range(REPEATS))
    yield Wait("A run with nothing changed, CPU", unchanged, 0.25)
    run(program, study, "scenario", "new", OWN)
    yield Wait("The first check of an own scenario, CPU", _check(program, study), 4, is_ratio=False)
    _edit(study / "scenarios" / OWN / "cohort.sql")
    yield Wait("A check after an edit of its SQL, CPU", _check(program, study), 4, is_ratio=False)


def _check(program: Path, study: Path) -> float:
    return run(program, study, "scenario", "check", OWN).cpu_seconds


def _edit(cohort: Path) -> None:
    """An edit that changes verdicts, so that the cases must be checked again too."""
    if (sql := cohort.read_text()) == (edited := sql.replace("6 hour", "2 hour")):
        raise SystemExit(f"{cohort} has no window of 6 hours to shorten.")
    cohort.write_text(edited)


def print_waits(old: Sequence[Wait], new: Sequence[Wait]) -> None:
    rows = []
    for before, now in zip(old, new, strict=True):
        ratio = now.seconds / before.seconds
        target = f"a ratio of {now.target}" if now.is_ratio else f"{now.target} s"
        met = "met" if (ratio if now.is_ratio else now.seconds) <= now.target else "missed"
        rows.append(
            [now.work, f"{before.seconds:.1f} s", f"{now.seconds:.1f} s", f"{ratio:.2f}", f"{target}: {met}"]
        )
    print_table(["Work", "The other release", "This one", "Ratio", "Target"], rows)


def other_commands(study: Path, out: Path) -> Iterator[tuple[str, Usage]]:
    """They change the study, which must have had a run."""
    yield "--help", measure([PROGRAM, "--help"], out)
    # A study that was moved, or made by other code, is brought up to date first.
    run(PROGRAM, study, "run")
    attempt = pd.read_parquet(study / "tables" / "attempts.parquet")["attempt_id"].iloc[0]
    commands: dict[str, list[str | Path]] = {
        "run --dry-run": [],
        "prepare": [],
        "doctor": [],
        "source check": [],
        "show": [attempt],
        "replay": [attempt],
        "compare": ["oracle", "always-yes"],
        "revisions": [],
        "export": ["attempts"],
        "export-atif": ["--attempt", attempt],
        "publish": [out / "published"],
        "review export": [study / "timed-review.xlsx"],
        "export-cases": [out / "cases"],
        "scenario new": [f"{OWN}-too"],
        "scenario check": [f"{OWN}-too"],
    }
    for name, arguments in commands.items():
        yield name, run(PROGRAM, study, *name.split(), *arguments)


def main(
    old_program: Path,
    demo: Path,
    work: Path,
    study: Annotated[Path | None, typer.Option(help="For the other commands. Default: the demo's.")] = None,
    scenario: Annotated[list[str], typer.Option(help="Those of which one case is run.")] = SCENARIOS,
) -> None:
    work.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=work) as name:
        folder = Path(name).resolve()
        # Both releases keep their bytecode, however they were installed, and neither's folder is written to.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")
        old = list(waits(old_program, demo, folder / "old", scenario))
        print_waits(old, list(waits(PROGRAM, demo, folder / "new", scenario)))
        given = shutil.copytree(study, folder / "given") if study else folder / "new" / "demo"
        timed = other_commands(given, folder)
        print_table(
            ["Command", "Wall time", "CPU time"],
            [[command, f"{usage.seconds:.1f} s", f"{usage.cpu_seconds:.1f} s"] for command, usage in timed],
        )


if __name__ == "__main__":
    typer.run(main)
