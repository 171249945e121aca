"""One measured sweep of the scripted model's attempts. Other benchmarks run it in a process of its own."""

import os
import shutil
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import orjson
import psutil
import typer

from agents.sweep import load_attempt, plan, sweep
from benchmarks.patients import busiest_admission
from benchmarks.script import TURNS
from benchmarks.scripted_model import scripted_model
from chartaudit.environment.toolbox import tool_definitions
from chartaudit.sources.charts import chart_digests, load_chart
from chartaudit.sources.source import read_source
from chartaudit.study.attempts import Attempt
from chartaudit.study.cases import AnswerKey, Case
from chartaudit.study.folder import Study
from chartaudit.study.settings import Settings

NO_KEY = AnswerKey(evidence=(), absences=(), row_sets={}, audit_start=None, audit_end=None)


def command(charts: Study, url: str, attempts: int, concurrency: int, *more: str | Path) -> list[str | Path]:
    return [sys.executable, "-m", __name__, charts.root, url, str(attempts), str(concurrency), *more]


def figures(output: str) -> dict[str, float]:
    """What a side printed last: its `seconds` and `cpu_seconds`, start-up aside."""
    return dict(orjson.loads(output.splitlines()[-1]))


def cases_on(charts: Study, count: int) -> list[Case]:
    """Each on its own patient, while there are patients."""
    patients = sorted(chart_digests(charts.cache, read_source(charts.cache)).items())
    cases = []
    for number in range(count):
        subject_id, chart = patients[number % len(patients)]
        hadm_id = busiest_admission(load_chart(charts.cache, charts.store, chart))
        cases.append(
            Case(
                case_id=f"scripted-{number}",
                scenario="post-ct-aki",
                parameters={"hadm_id": str(hadm_id)},
                subject_id=subject_id,
                hadm_id=hadm_id,
                split="dev",
                question=f"Scripted question {number}, about hadm_id={hadm_id}.",
                rule_verdict=None,
                rule_reason="",
                settled=False,
                reference=None,
                key=NO_KEY,
            )
        )
    return cases


def _others_cpu() -> float:
    """Of SQL workers and commands, ended or not."""
    spent = sum(os.times()[2:4])
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            spent += sum(process.cpu_times()[:4])
    return spent


def measured_sweep(
    charts: Study, cases: Sequence[Case], url: str, concurrency: int, shell: bool
) -> tuple[dict[str, float], list[Attempt]]:
    system = {"model": "openai/scripted", "api_base": url, "concurrency": concurrency, "shell": shell}
    settings, source = Settings.model_validate({"systems": {"scripted": system}}), read_source(charts.cache)
    with tempfile.TemporaryDirectory(dir=charts.root.parent) as scratch:
        study = Study.open(Path(scratch))
        shutil.copytree(charts.cache / "charts", study.cache / "charts")
        planned = plan(study, settings, source, "scripted", cases)
        wall, cpu, others = time.perf_counter(), time.process_time(), _others_cpu()
        [summary] = sweep(study, settings, source, [planned]).values()
        took = {"seconds": time.perf_counter() - wall, "cpu_seconds": time.process_time() - cpu}
        took["others_cpu_seconds"] = _others_cpu() - others
        made = [attempt for each in planned.attempts if (attempt := load_attempt(study, each))]
    if len(made) < len(cases) or any(len(attempt.trace) != TURNS for attempt in made):
        raise SystemExit(f"The attempts did not follow the script. {summary.message}")
    for step in (step for attempt in made for step in attempt.trace):
        if step.error or orjson.loads(step.result).get("exit_status", 0) != 0:
            raise SystemExit(f"{step.tool} failed: {step.result}")
    return took, made


def main(
    root: Path, url: str, attempts: int, concurrency: int, shell: bool = False, record: Path | None = None
) -> None:
    """`record` gets the prompts, tools and results, so that another harness can serve the same."""
    charts = Study.open(root)
    cases = cases_on(charts, attempts)
    with scripted_model() as at_once:
        measured_sweep(charts, cases[:1], at_once, 1, shell)
    took, made = measured_sweep(charts, cases, url, concurrency, shell)
    if record:
        tools = [tool.model_dump() for tool in tool_definitions(policies=True, shell=shell)]
        samples = [
            {"system": one.instructions, "question": one.question, "results": [s.result for s in one.trace]}
            for one in made
        ]
        record.write_bytes(orjson.dumps({"tools": tools, "samples": samples}))
    print(orjson.dumps(took).decode())


if __name__ == "__main__":
    typer.run(main)
