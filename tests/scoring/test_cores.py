"""Scoring in several processes, and grading only the systems that changed."""

import os
import shutil
import signal
import subprocess
import sys

import joblib
import pytest

from benchmarks import rescore
from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.scenarios.spec import load_specs
from chartaudit.study.errors import ChartauditError
from chartaudit.study.folder import Study
from scoring import cores
from scoring.report.site import write_report
from scoring.results import write_leaderboard, write_references
from scoring.review.labels import Label, keep_labels, shown_now
from tests.support.cli import add_settings


def score(study):
    evaluation = Evaluation(study, study.read_settings())
    write_references(evaluation)
    write_leaderboard(evaluation)
    write_report(evaluation)
    written = (*study.tables.iterdir(), *(study.report / "data").iterdir())
    return {path.name: path.read_bytes() for path in written}


def test_several_processes_write_what_one_does(small, monkeypatch):
    study, results = Study.open(small), []
    for attempts_a_process in (cores.ATTEMPTS_A_PROCESS, 1):
        monkeypatch.setattr(cores, "ATTEMPTS_A_PROCESS", attempts_a_process)
        for folder in (*(study.cache / name for name in ("trace_checks", "details", "scores")), study.report):
            shutil.rmtree(folder)
        (study.cache / "scores.written").unlink()
        results.append(score(study))
    assert results[0] == results[1]


def test_a_new_system_has_no_other_graded_again(small):
    def graded():
        score(Study.open(small))
        return {path: path.stat().st_mtime_ns for path in small.glob("cache/scores/*/*")}

    before = graded()
    add_settings(small, '[systems.new]\nmodel = "openai/new"')
    assert {path.parent.name for path, _ in graded().items() - before.items()} == {"new"}


@pytest.mark.slow
def test_what_is_kept_from_before_changes_no_byte(small, monkeypatch):
    study, spec = Study.open(small), load_specs()["post-ct-aki"]
    endpoint = f'api_base = "{rescore.NOWHERE}"\nprices = {{input = 1, output = 5}}'

    def add_a_system():
        add_settings(small, f'[systems.new]\nmodel = "openai/new"\n{endpoint}')
        rescore.store_attempts(small)

    def lose_an_attempt():
        min((study.store / "attempts" / "new").iterdir()).unlink()

    def make_it_again():
        rescore.store_attempts(small)

    def change_a_reference():
        evaluation = Evaluation(study, study.read_settings())
        case = next(case for case in evaluation.cases if case.reference.verdict != "ambiguous")
        label = Label(shown=shown_now(evaluation)[case.case_id], reviewer="one", verdict="ambiguous")
        keep_labels(study.cache, study.store, [label])

    def change_the_target():
        add_settings(small, "[delegation]\ntarget_error = 0.4")

    def add_a_judge():
        add_settings(small, f'[judge]\nmodel = "openai/judge"\n{endpoint}')
        rescore.store_judgments(small)

    def change_a_weight():
        items = (spec.must_do[0].model_copy(update={"weight": 1}), *spec.must_do[1:])
        monkeypatch.setitem(load_specs(), spec.id, spec.model_copy(update={"must_do": items}))

    def remove_the_system():
        text = study.settings_file.read_text()
        study.settings_file.write_text(text.replace(f'[systems.new]\nmodel = "openai/new"\n{endpoint}', ""))

    # Only a whole run writes it.
    (study.tables / "history.parquet").unlink()
    before = score(study)
    for change in (
        *(add_a_system, lose_an_attempt, make_it_again, change_a_reference),
        *(change_the_target, add_a_judge, change_a_weight, remove_the_system),
    ):
        change()
        kept = score(study)
        for name in ("trace_checks", "details", "scores", "listed", "summarised", "bundled", "attempt_index"):
            shutil.rmtree(study.cache / name, ignore_errors=True)
        for folder in (study.tables, study.report):
            shutil.rmtree(folder)
        assert not {name for name, _ in score(study).items() ^ kept.items()}, change.__name__
        assert kept != before, change.__name__
        before = kept


def test_files_that_a_power_cut_left_empty_are_made_again(small):
    study = Study.open(small)
    before = score(study)
    for pattern in (
        "cache/scores/*/*.parquet",
        "cache/details/*/*",
        "report/data/*",
        "tables/attempts.parquet",
    ):
        assert [path.write_bytes(b"") for path in small.glob(pattern)]
    assert score(study) == before


@pytest.mark.skipif(joblib.cpu_count() < 2, reason="one core starts no process")
def test_a_killed_process_is_explained():
    jobs = [lambda: os.kill(os.getpid(), signal.SIGKILL)] * 2
    with pytest.raises(ChartauditError, match="memory is short"):
        list(cores.across_cores(jobs, 2 * cores.ATTEMPTS_A_PROCESS))


def test_no_process_imports_from_the_current_folder(tmp_path):
    (tmp_path / "random.py").write_text("raise SystemExit('A file of the user was run.')")
    code = "from scoring.cores import across_cores; print(list(across_cores([int, str], 10**6)))"
    done = subprocess.run([sys.executable, "-P", "-c", code], cwd=tmp_path, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("[0, '']\n", "")
