import asyncio
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import chartaudit
from agents.sweep import find_attempts
from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.study.folder import Study
from chartaudit.study.views import Narrowed
from scoring.prepared_cases import keep_prepared
from scoring.review.labels import Label, keep_labels, shown_now
from tests.support import cli
from tests.support.cli import CHECKOUT, add_settings, table


def answered(study, case_id, verdict, **answer):
    with study.episode(case_id) as episode:
        episode.call("submit_answer", {"verdict": verdict, "confidence": 0.5, **answer})
        return episode.grade()


def evaluation_of(root, **cases):
    study = Study.open(root)
    settings = study.read_settings()
    return Evaluation(study, settings.model_copy(update={"cases": settings.cases.model_copy(update=cases)}))


@pytest.mark.parametrize("page", ["README.md", "docs/python-api.md"])
def test_the_documented_example_runs(first_run, page, monkeypatch, capsys):
    example = re.search(r"```python\n(.*?)```", (CHECKOUT / page).read_text(), re.DOTALL)[1]
    monkeypatch.chdir(first_run[0].parent)
    exec(example, {})
    assert "The verdict is yes, which is" in capsys.readouterr().out


def test_cases_are_those_of_the_tables_and_hold_no_answer(first_run):
    study, cases = chartaudit.open(first_run[0]), table(first_run[0], "cases")
    assert {case.case_id: case.split for case in study.cases()} == {
        case.case_id: case.split for case in evaluation_of(first_run[0]).cases
    }
    assert len(study.cases(split="dev")) + len(study.cases(split="test")) == len(cases)
    assert {case.split for case in study.cases(split="dev")} == {"dev"}
    assert set(vars(study.cases()[0])) == {"case_id", "scenario", "split", "question"}
    assert repr(study.episode(cases["case_id"][0])) == f"<episode of {cases['case_id'][0]}, open, 0 steps>"


def test_a_few_cases_are_chosen_by_id_since_the_order_of_sampling_tells_verdicts(small):
    ids = sorted(case.case_id for case in evaluation_of(small).cases)
    for count in range(1, 8):
        assert [case.case_id for case in chartaudit.open(small).cases(per_scenario=count)] == ids[:count]


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda study: study.cases(scenario="post-ct-akk"), "Did you mean post-ct-aki"),
        (lambda study: study.cases(split="train"), "Choose from: dev, test"),
        (lambda study: study.cases(per_scenario=0), "at least 1"),
        (lambda study: study.episode("nothing"), "no case 'nothing'"),
        (lambda study: study.episode(study.cases()[0]), "case.case_id"),
        (lambda study: study.episode(study.cases()[0].case_id, trial=2), "need a system"),
    ],
)
def test_mistakes_are_named(first_run, mistake, message):
    with pytest.raises(chartaudit.BadInput, match=message):
        mistake(chartaudit.open(first_run[0]))


def test_a_study_that_is_missing_unprepared_or_changed_is_refused(small, study, tmp_path):
    with pytest.raises(chartaudit.BadInput, match="There is no study"):
        chartaudit.open(tmp_path / "typo")
    assert not (tmp_path / "typo").exists()
    with pytest.raises(chartaudit.BadInput, match=r"no cases prepared.*chartaudit prepare"):
        chartaudit.open(study.root)
    add_settings(small, 'sampling = "natural"')
    with pytest.raises(chartaudit.BadInput, match=r"change in the settings under \[cases\]\. Run"):
        chartaudit.open(small)


def test_grades_agree_with_the_tables_and_with_show(first_run):
    root, study = first_run[0], chartaudit.open(first_run[0])
    scored = table(root, "attempts").set_index("attempt_id")
    shortcuts, rewards = table(root, "shortcuts"), set()
    for attempt in find_attempts(Study(root)):
        row = scored.loc[attempt.attempt_id]
        with study.episode(row["case_id"]) as episode:
            for step in attempt.trace:
                episode.call(step.tool, step.arguments)
            grade = episode.grade()
        found = shortcuts[shortcuts["attempt_id"] == attempt.attempt_id]
        assert grade.defects == dict(zip(found["item"], found["reason"], strict=True))
        assert (grade.correct, grade.reward) == (row["correct"], row["correct"] and not row["trace_defect"])
        if (grade.correct, grade.reward) not in rewards:
            rewards.add((grade.correct, grade.reward))
            shown = cli.chartaudit("show", attempt.attempt_id, "--study", root).out.partition("\nGrade\n")[2]
            assert shown.split() == f"{grade.explanation} reward: {grade.reward}".split()
    assert rewards == {(True, 1), (True, 0), (False, 0)}


def test_an_explanation_names_the_rows_that_were_wanted(first_run):
    case = next(case for case in evaluation_of(first_run[0]).cases if case.reference.verdict == "yes")
    findings = [{"claim": "It rose.", "evidence": [{"ref": "labevents:1"}]}]
    grade = answered(chartaudit.open(first_run[0]), case.case_id, "yes", findings=findings)
    wanted = f"creatinine results in the 48 hours after the scan ({case.key.row_sets['in_window'][0]}"
    assert wanted in grade.defects["injury-from-codes"]
    assert "The citation of labevents:1 does not count." in grade.explanation
    assert not re.search("in_window|before_scan|injury-from-codes", grade.explanation)


def test_the_reference_is_the_final_one(small):
    evaluation = evaluation_of(small)
    overruled, disputed, *_ = (case.case_id for case in evaluation.cases if case.rule_verdict != "ambiguous")
    said = [(overruled, "a", "ambiguous"), (disputed, "a", "yes"), (disputed, "b", "no")]
    shown = shown_now(evaluation)
    labels = [Label(shown=shown[c], reviewer=r, verdict=v) for c, r, v in said]
    keep_labels(evaluation.study.cache, evaluation.study.store, labels)
    with pytest.raises(chartaudit.ChartauditError, match="labels have changed"):
        answered(chartaudit.open(small), overruled, "ambiguous")

    keep_prepared(evaluation)
    grade = answered(chartaudit.open(small), overruled, "ambiguous")
    assert (grade.correct, grade.reference.source) == (True, "clinician")
    assert (grade.reward, set(grade.kinds.values())) == (0, {"unchecked"})
    grade = answered(chartaudit.open(small), disputed, "yes")
    assert (grade.correct, grade.reward) == (None, None)


def test_threads_and_a_running_event_loop_get_the_same_grades(first_run):
    study = chartaudit.open(first_run[0])
    ids = [case.case_id for case in study.cases()] * 3

    async def in_a_notebook():
        return [answered(chartaudit.open(first_run[0]), case_id, "no") for case_id in ids]

    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(lambda case_id: answered(study, case_id, "no"), ids)) == asyncio.run(
            in_a_notebook()
        )


UNTOUCHED = """
import asyncio, builtins, logging, os, signal, socket, sys, warnings

def state():
    handlers = [signal.getsignal(number) for number in signal.valid_signals()]
    modules = [dict(vars(module)) for module in (asyncio, builtins, socket)]
    logs = logging.root.level, list(logging.root.handlers), logging.getLoggerClass()
    return dict(os.environ), os.getcwd(), list(sys.path), sys.stdout, sys.excepthook, handlers, modules, logs

before = state()
import chartaudit
study = chartaudit.open(sys.argv[1])
with study.episode(study.cases()[0].case_id, system="mine") as episode:
    assert '"rows":[[1]]' in episode.call("run_sql", {"query": "select 1"})
    episode.call("submit_answer", {"verdict": "no", "confidence": 1})
    episode.grade()
assert state() == before

import orchestration.cli, orchestration.commands.play
assert not sys.modules.keys() & {"dagster", "dbt", "litellm", "pandas", "numpy", "pyarrow", "scoring"}
"""


def test_the_callers_process_is_left_alone_and_nothing_heavy_is_imported(small):
    subprocess.run([sys.executable, "-c", UNTOUCHED, small], cwd=CHECKOUT, check=True)


def test_a_narrowed_run_leaves_its_cases_only_where_there_are_no_others(small):
    narrowed = Evaluation(Narrowed(small, apart=True), evaluation_of(small, per_scenario=2).settings)
    keep_prepared(narrowed)
    assert len(chartaudit.open(small).cases()) == 6
    shutil.rmtree(small / "cache" / "prepared")
    keep_prepared(narrowed)
    assert len(chartaudit.open(small).cases()) == 2
