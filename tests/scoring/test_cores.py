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
from chartaudit.study.errors import ChartauditError
from chartaudit.study.folder import Study
from scoring import cores
from scoring.report.site import write_report
from scoring.results import write_leaderboard, write_references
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


def test_what_is_kept_from_before_changes_no_byte(small):
    study = Study.open(small)

    # Only a whole run writes it.
    (study.tables / "history.parquet").unlink()

    def holds_after(change):
        before = score(study)
        change()
        kept = score(study)
        for name in ("scores", "listed", "bundled"):
            shutil.rmtree(study.cache / name)
        for folder in (study.tables, study.report):
            shutil.rmtree(folder)
        assert {name for name, _ in score(study).items() ^ kept.items()} == set()
        return kept != before

    def rewrite(old, new):
        study.settings_file.write_text(study.settings_file.read_text().replace(old, new))

    def attempt_all():
        system = f'model = "openai/new"\napi_base = "{rescore.NOWHERE}"\nprices = {{input = 1, output = 5}}'
        add_settings(small, f"[systems.new]\n{system}")
        rescore.store_attempts(small)

    def lose_one():
        min((study.store / "attempts" / "new").iterdir()).unlink()

    assert holds_after(attempt_all)
    assert holds_after(lose_one)
    assert holds_after(lambda: rescore.store_attempts(small))
    assert holds_after(lambda: rewrite("output = 5", "output = 6"))
    assert holds_after(lambda: add_settings(small, "[delegation]\ntarget_error = 0.4"))
    assert holds_after(
        lambda: add_settings(small, f'[judge]\nmodel = "openai/j"\napi_base = "{rescore.NOWHERE}"')
    )
    assert holds_after(lambda: rescore.store_judgments(small))
    assert holds_after(
        lambda: rewrite('[systems.new]\nmodel = "openai/new"', '[systems.b]\nmodel = "openai/b"')
    )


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
