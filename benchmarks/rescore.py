"""Time scoring and the report over many stored attempts: 16 systems, 750 cases and 3 trials by default.

    python -m benchmarks.rescore FOLDER [--systems 16] [--cases 30] [--trials 3]

The patients are synthetic. The attempts and judgments are scripted, with traces of about 20 real tool calls,
and are put straight into the store. One more system is then run against a scripted model on loopback.
FOLDER becomes a study, and needs about 10 GB. Given the same FOLDER again, it keeps the other attempts.
"""

import argparse
import random
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from benchmarks.usage import Usage as Cost
from benchmarks.usage import gigabytes, measure
from chartaudit.study.collector import as_a_command
from chartaudit.study.folder import Study

if TYPE_CHECKING:
    from chartaudit.scenarios.evaluation import Evaluation

MARK = "# Made by benchmarks.rescore."
ROUTES_A_CASE = 6
REPLAYED = "replayed"
ADDED_SECONDS_TARGET, JUDGED_RATIO_TARGET = 5, 1.5
# Reserved, so that a mistake cannot reach a model.
NOWHERE = "https://scripted.invalid/v1"


def settings(options: argparse.Namespace, systems: int, *, judged: bool = False) -> str:
    parts = [MARK, f"[cases]\nper_scenario = {options.cases}"]
    for number in range(systems):
        parts.append(_system(f"scripted-{number:02}", f"scripted-{number}", NOWHERE, options.trials, number))
    if judged:
        parts.append(
            f'[judge]\nmodel = "openai/judge"\napi_base = "{NOWHERE}"\nprices = {{input = 1, output = 5}}'
        )
    return "\n".join(parts) + "\n"


def _system(name: str, model: str, url: str, trials: int, dearer: int) -> str:
    prices = f"prices = {{input = {1 + dearer}, output = {5 + dearer}}}"
    return f'[systems.{name}]\nmodel = "openai/{model}"\napi_base = "{url}"\ntrials = {trials}\n{prices}'


def store_attempts(root: Path) -> None:
    """Those that are planned and not yet stored. A case's trials take different routes."""
    from agents.sweep import plan
    from chartaudit.sources.charts import load_chart
    from chartaudit.study.attempts import Outcome, Usage
    from chartaudit.study.store import AttemptStore
    from tests.support.contestants import Skill, investigate

    evaluation = _evaluation(root)
    study, names = evaluation.study, list(evaluation.settings.systems)
    plans = (plan(study, evaluation.settings, evaluation.source, name, evaluation.cases) for name in names)
    to_do = sorted((p for found in plans for p in found.having("to_do")), key=lambda p: p.case.case_id)
    skill = Skill(right=0.65, wrong_row=0.3, invents=0.1, commits=0.3, looks=15)
    for case_id, group in groupby(to_do, lambda planned: planned.case.case_id):
        work, chance, routes = list(group), random.Random(case_id), {}
        chart = load_chart(study.cache, study.store, work[0].chart)
        for planned in work:
            setup, own = planned.setup, random.Random(planned.system + case_id)
            number = (own.randrange(ROUTES_A_CASE) + planned.trial) % ROUTES_A_CASE
            if number not in routes:
                routes[number] = investigate(planned.case, chart, setup, skill, chance)
            env = routes[number]
            usage = Usage(input=sum(len(step.result) for step in env.trace), output=200 * len(env.trace))
            ended = Outcome(status="answered", stop_reason="submitted", turns=len(env.trace), usage=usage)
            # Attempts that are alike word for word would share their judgments.
            answer = env.answer.model_copy(update={"summary": f"{env.answer.summary} {planned.attempt_id}"})
            attempt = planned.record(ended, env).model_copy(update={"answer": answer})
            _write(AttemptStore(study, planned.system).path(planned.attempt_id), attempt.model_dump_json())


def store_judgments(root: Path) -> None:
    """A reply to every question that is asked of each attempt."""
    from chartaudit.grading.shortcuts import Mark
    from chartaudit.study.attempts import Usage
    from scoring.judge.judge_queue import all_judgments
    from scoring.judge.questions import Question, Questions
    from scoring.judge.records import Reply
    from scoring.partitions import all_partitions
    from scoring.trace_checks import read_checks

    evaluation, chance = _evaluation(root), random.Random(0)
    (judgments,) = all_judgments(evaluation).values()

    def mark(question: Question, attempt_id: str) -> Mark:
        met = chance.random() < (0.03 if question.kind == "must_not" else 0.85)
        reason = f"Scripted, and about as long as a judge's sentence on item {question.item} of {attempt_id}."
        return "met" if met else "not_met", 1 if question.reads_trace else None, reason

    for partition in all_partitions(evaluation, evaluation.settings.system_names):
        questions = Questions(partition.plan.attempts[0])
        for planned, checks in zip(partition.plan.attempts, read_checks(partition), strict=True):
            asked = questions.about(planned, checks)
            if asked and checks.content and not judgments.names(checks.content):
                marks = {question.key: mark(question, planned.attempt_id) for question in asked}
                reply = Reply(model="judge", usage=Usage(input=20_000, output=900), marks=marks)
                _write(judgments.folder / checks.content / "0000-scripted.json", reply.model_dump_json())


@as_a_command()
def score(root: Path) -> None:
    """Run in a process of its own, so that nothing is loaded or remembered."""
    from scoring.partitions import partitions_by_system
    from scoring.report.site import write_report
    from scoring.results import write_leaderboard, write_references

    evaluation = _evaluation(root)
    write_references(evaluation)
    write_leaderboard(evaluation, by_system := partitions_by_system(evaluation))
    print(time.time())
    write_report(evaluation, by_system)


def wait_after_last_reply(study: Study, options: argparse.Namespace, copied: str) -> float:
    """In a whole `chartaudit run` that adds a system, whose model replays the attempts of another."""
    from benchmarks.replaying import replaying
    from chartaudit.study.attempts import Attempt

    study.settings_file.write_text(before := settings(options, options.systems))
    _run(study.root)
    files = (study.store / "attempts" / copied).iterdir()
    with replaying(Attempt.model_validate_json(file.read_bytes()) for file in files) as model:
        study.settings_file.write_text(before + _system(REPLAYED, REPLAYED, model.url, options.trials, 1))
        _run(study.root)
        return time.time() - model.last_reply


def _run(root: Path) -> None:
    command = [sys.executable, "-c", "from orchestration.cli import main; main()", "run", "--study"]
    subprocess.run([*command, root], check=True, stdout=subprocess.DEVNULL)


def _apart(work: Callable[[Path], None], root: Path) -> Cost:
    call = f"import pathlib, sys, benchmarks.rescore as b; b.{work.__name__}(pathlib.Path(sys.argv[1]))"
    return measure([sys.executable, "-c", call, root], root / "tables")


def _evaluation(root: Path) -> "Evaluation":
    from chartaudit.scenarios.evaluation import Evaluation

    study = Study.open(root)
    return Evaluation(study, study.read_settings())


def _write(path: Path, text: str) -> None:
    """Without the store's wait for the disk."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def _remove(path: Path) -> None:
    shutil.rmtree(path) if path.is_dir() else path.unlink()


def _size(folder: Path) -> str:
    return f"{sum(path.stat().st_size for path in folder.rglob('*') if path.is_file()) / 1e6:,.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--systems", type=int, default=16)
    parser.add_argument("--cases", type=int, default=30, help="a scenario")
    parser.add_argument("--trials", type=int, default=3)
    options = parser.parse_args()
    root, study = options.folder, Study(options.folder)
    if (
        root.exists()
        and any(root.iterdir())
        and not (study.settings_file.exists() and study.settings_file.read_text().startswith(MARK))
    ):
        parser.error(f"{root} was not made by this benchmark. Give a new folder.")
    Study.open(root).settings_file.write_text(settings(options, 0))
    added = f"scripted-{options.systems:02}"
    # Left by an earlier use of the folder.
    for path in (*root.glob(f"*/*/{added}*"), *root.glob(f"*/*/{REPLAYED}*"), *root.glob("store/judgments")):
        _remove(path)
    _run(root)

    def add_systems(count: int) -> None:
        study.settings_file.write_text(settings(options, count))
        _apart(store_attempts, root)

    def timed(name: str, *removed: Path) -> float:
        for path in removed:
            _remove(path)
        cost = _apart(score, root)
        reporting = time.time() - float(cost.output.split()[-1])
        figures = [f"{seconds:.1f} s" for seconds in (cost.seconds, reporting, cost.cpu_seconds)]
        print(f"| {name} | {' | '.join(figures)} | {gigabytes(cost.peak_memory)} |", flush=True)
        return cost.seconds

    add_systems(options.systems)
    stored = sum(1 for _ in (study.store / "attempts").glob("*/*.json"))
    print(f"{stored:,} stored attempts, {_size(study.store / 'attempts')}.\n")
    print("| Work | Wall time | Of it, the report | CPU time | Peak memory |\n|---|---|---|---|---|")
    results = (study.cache / "scores", study.tables, study.report)
    by_attempt = (study.cache / "trace_checks", study.cache / "details")
    listed = (study.cache / "listed", study.cache / "summarised", study.report / "index.html")
    anew = timed("Every attempt checked, graded and reported anew", *by_attempt, *results)
    regraded = timed("Every grade, table and page anew, as after a change of rubric", *results)
    timed("Every table anew, as after a change of references", study.tables, *listed)
    timed("Nothing changed")
    size = _size(study.report)
    add_systems(options.systems + 1)
    adding = timed("One system added, with its attempts already stored")
    waited = wait_after_last_reply(study, options, added)
    study.settings_file.write_text(settings(options, options.systems, judged=True))
    _apart(store_judgments, root)
    judged_anew = timed("With a judge: every attempt anew", *by_attempt, *results)
    judged_regraded = timed("With a judge: every grade, table and page anew", *results)
    print(
        f"\nAdding a system takes {adding:.1f} s (target: {ADDED_SECONDS_TARGET}). A whole run that adds one "
        f"ends {waited:.1f} s after the last reply. Before either, the report "
        f"took {size}.\nWith a judge, rescoring takes {judged_anew / anew:.2f} times as long (target: at "
        f"most {JUDGED_RATIO_TARGET}), and {judged_regraded / regraded:.2f} times after a change of rubric."
    )


if __name__ == "__main__":
    main()
