"""A backfill of one system's 25 partitions from Dagster's UI, against the command line on the same work.

python -m benchmarks.backfill WORK [--cases 2]

The model is scripted and answers at once. The UI is up and idle when its backfill is launched, and its time
includes the `score` job, since `chartaudit run` scores too. WORK keeps the prepared study for the next time.
"""

import shutil
import time
from contextlib import suppress
from pathlib import Path

import pandas as pd
import psutil
import typer

from benchmarks.script import TURNS
from benchmarks.scripted_model import scripted_model
from benchmarks.usage import measure, print_table, process_tree
from chartaudit.study.folder import Study
from tests.support.cli import COMMAND, add_settings, table
from tests.support.deployment import served, until

TARGET = 3
SYSTEM = "scripted"
IDLE_CORES, IDLE_SECONDS = 0.2, 3


def _prepared(work: Path, cases: int) -> Path:
    study = Study.open(work / f"prepared-{cases}")
    study.settings_file.write_text(f'[cases]\nper_scenario = {cases}\n[schedule]\ncron = "0 0 29 2 *"\n')
    measure([*COMMAND, "run", "--study", study.root], study.tables)
    return study.root


def _with_system(prepared: Path, root: Path, url: str) -> Path:
    shutil.rmtree(root, ignore_errors=True)
    shutil.copytree(prepared, root)
    add_settings(root, f'[systems.{SYSTEM}]\nmodel = "openai/{SYSTEM}"\napi_base = "{url}"\nshell = false')
    return root


def _cpu_seconds(pid: int) -> float:
    """Of a process and all that it has started, ended or not."""
    total = 0.0
    for process in process_tree(pid):
        with suppress(psutil.Error):
            total += sum(process.cpu_times()[:4])
    return total


def _is_idle(pid: int) -> bool:
    before = _cpu_seconds(pid)
    time.sleep(IDLE_SECONDS)
    return _cpu_seconds(pid) - before < IDLE_CORES * IDLE_SECONDS


def _from_the_ui(root: Path, count: int) -> tuple[float, float]:
    """Wall time and CPU time."""
    with served(root, root.with_suffix(".log")) as ui:
        partitions = until(lambda: len(found := ui.partitions(f"|{SYSTEM}")) == count and found)
        until(lambda: _is_idle(ui.process.pid))
        started, cpu = time.perf_counter(), _cpu_seconds(ui.process.pid)
        ended = ui.backfill_outcome(ui.launch_backfill(partitions)), ui.outcome(ui.launch("score"))
        if ended != ("COMPLETED_SUCCESS", "SUCCESS"):
            raise SystemExit(f"The backfill and the score job ended as {ended}. See {ui.log}.")
        return time.perf_counter() - started, _cpu_seconds(ui.process.pid) - cpu


def _attempts(root: Path) -> pd.DataFrame:
    attempts: pd.DataFrame = table(root, "attempts")
    return attempts.query(f"system == '{SYSTEM}'").drop(columns="working_seconds")


def main(work: Path, cases: int = 2) -> None:
    prepared = _prepared(work := work.resolve(), cases)
    count = table(prepared, "cases")["scenario"].nunique()
    with scripted_model() as url:
        typed, launched = (_with_system(prepared, work / name, url) for name in ("command", "ui"))
        command = measure([*COMMAND, "run", "--study", typed], typed / "tables")
        seconds, cpu = _from_the_ui(launched, count)
    pd.testing.assert_frame_equal(made := _attempts(typed), _attempts(launched))
    if set(made["turns"]) != {TURNS}:
        raise SystemExit("The attempts did not follow the script.")
    sides = {"The command line": (command.seconds, command.cpu_seconds), "The UI": (seconds, cpu)}
    print_table(
        ["Launched from", "Wall time", "CPU time"],
        [[name, *(f"{figure:.1f} s" for figure in figures)] for name, figures in sides.items()],
    )
    print(
        f"The UI takes {seconds / command.seconds:.1f} times as long (target: at most {TARGET}), for {count} "
        f"partitions with {len(made)} attempts of {TURNS} turns in all."
    )


if __name__ == "__main__":
    typer.run(main)
