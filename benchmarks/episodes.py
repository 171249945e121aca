"""Opening a study, a `play` command, and episodes a second. It works on a copy of a prepared study.

python -m benchmarks.episodes STUDY WORK
"""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import median

import orjson
import typer

import chartaudit
from benchmarks.usage import print_table

PLAY = [sys.executable, "-c", "from orchestration.cli import main; main()", "play"]
LOOKS = (("list_admissions", "{}"), ("get_lab_timeline", '{"lab_name": "creatinine"}'))


def timed(work: Callable[[], object]) -> tuple[float, float]:
    """Wall time, and the CPU time of this process and its children."""
    wall, cpu = time.perf_counter(), sum(os.times()[:4])
    work()
    return time.perf_counter() - wall, sum(os.times()[:4]) - cpu


def command(words: Sequence[str], given: str = "") -> str:
    return subprocess.run(words, input=given, stdout=subprocess.PIPE, text=True, check=True).stdout


def every_case(folder: Path, system: str | None) -> None:
    """From a newly opened study, so that loading each chart counts."""
    study = chartaudit.open(folder)
    for case in study.cases():
        with study.episode(case.case_id, system=system) as episode:
            rows = [row for look in LOOKS for row in orjson.loads(episode.call(*look))["rows"][:2]]
            cited = [*({"ref": row["ref"], "role": "context"} for row in rows), {"absent": 2}]
            findings = [{"claim": "Scripted.", "evidence": cited}]
            episode.call("submit_answer", {"verdict": "no", "confidence": 0.5, "findings": findings})
            if not (episode.answer and episode.grade().explanation):
                raise SystemExit(f"{case.case_id} was not answered: {episode.trace[-1].result}")


def main(study: Path, work: Path, repeats: int = 5) -> None:
    shutil.rmtree(copy := work / "episodes", ignore_errors=True)
    shutil.copytree(study, copy)
    cases, rates = chartaudit.open(copy).cases(), []
    for name, system in (("Not stored", None), ("Stored", "benchmark")):
        wall, cpu = timed(partial(every_case, copy, system))
        rates.append([name, f"{len(cases) / wall:,.0f}", f"{len(cases) / cpu:,.0f}"])
    print_table([f"{len(cases)} episodes", "A second", "A second of CPU"], rates)

    play, calls = (
        [*PLAY, "--study", str(copy), "--system"],
        "".join(f"{t} {a}\n" for t, a in LOOKS),
    )
    opening = "import sys, chartaudit; chartaudit.open(sys.argv[1]).cases()"
    commands = {
        "Import, open and list": partial(command, [sys.executable, "-c", opening, str(copy)]),
        "play brief": partial(command, [*play, "player", "brief"]),
        "play next": partial(command, [*play, "player", "next"]),
        "play next, with every case finished": partial(command, [*play, "benchmark", "next"]),
        "play call, with two calls": partial(command, [*play, "player", "call", cases[0].case_id], calls),
    }
    times = {name: zip(*(timed(run) for _ in range(repeats)), strict=True) for name, run in commands.items()}
    rows = [[name, *(f"{median(kind):.2f} s" for kind in taken)] for name, taken in times.items()]
    print_table(["In a new process", "Wall time", "CPU time"], rows)


if __name__ == "__main__":
    typer.run(main)
