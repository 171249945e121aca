"""The one job behind `chartaudit run` and the schedule. test_operations.py runs it under the daemon."""

import shutil
import subprocess
import sys

import dagster as dg
import pytest

from chartaudit.study.folder import Study
from orchestration.definitions import scope_of
from orchestration.instance import open_instance
from orchestration.jobs import refresh, run_here
from scoring.inputs import input_versions, last_refresh, note_refreshed
from tests.support.cli import CHECKOUT, add_settings, chartaudit
from tests.support.model_server import ModelServer, error


def is_current(study):
    return last_refresh(study, input_versions(study, study.read_settings())).current


@pytest.mark.parametrize(
    "path",
    [
        "policies/local.md",
        "scenarios/errors/spec.yaml",
        "store/attempts/a/1.json",
        "store/review/imports/1.json",
        "tables/leaderboard.parquet",
        "cache/charts/a.json.gz",
        "cohort.csv",
    ],
)
def test_a_change_makes_a_refresh_due(study, path):
    add_settings(study.root, '[cases]\ncohort_file = "cohort.csv"')
    (file := study.root / path).parent.mkdir(parents=True, exist_ok=True)
    if not path.startswith("store"):
        file.write_text("before")
    note_refreshed(study, input_versions(study, study.read_settings()), paid=True)
    assert is_current(study)
    file.write_text("changed")
    assert not is_current(study)


def test_an_edit_in_a_linked_scenario_folder_makes_a_refresh_due(study, tmp_path):
    (tmp_path / "mine").mkdir()
    study.scenarios.mkdir()
    (study.scenarios / "mine").symlink_to(tmp_path / "mine")
    note_refreshed(study, input_versions(study, study.read_settings()), paid=True)
    (tmp_path / "mine" / "spec.yaml").write_text("changed")
    assert not is_current(study)


def test_a_run_is_one_run_of_the_refresh_job(first_run):
    with open_instance(Study.open(first_run[0])) as instance:
        assert [(run.job_name, run.is_success) for run in instance.get_runs()] == [("refresh", True)]


@pytest.mark.slow
def test_dagster_is_told_only_of_the_partitions_of_a_new_system(small):
    with ModelServer() as server:
        for name in ("a", "b"):
            add_settings(small, f'[systems.{name}]\nmodel = "openai/{name}"\napi_base = "{server.url}"')
            assert chartaudit("run", "--study", small).status == 0
            with open_instance(Study.open(small)) as instance:
                told = instance.all_logs(
                    instance.get_runs()[0].run_id, dg.DagsterEventType.ASSET_MATERIALIZATION
                )
            assert {event.asset_materialization.partition for event in told} == {None, f"post-ct-aki|{name}"}


def test_a_run_with_nothing_to_do_prints_the_same_without_loading_dagster(first_run):
    root, first = first_run
    script = "import sys; sys.modules['dagster'] = None; from orchestration.cli import main; main()"
    command = [sys.executable, "-c", script, "run", "--study", root]
    ran = subprocess.run(command, cwd=CHECKOUT, capture_output=True, text=True, check=False)
    assert (ran.returncode, ran.stdout) == (0, f"{first.out}Nothing has changed since the last run.\n"), (
        ran.stderr
    )


@pytest.mark.slow
def test_no_system_member_or_judge_is_called_without_opting_in(small):
    study = Study.open(small)
    shutil.rmtree(small / "cache" / "attempts")
    with ModelServer() as server, open_instance(study) as instance:
        for name in ("systems.a", "panel.x", "panel.y", "panel.z", "judge"):
            add_settings(small, f'[{name}]\nmodel = "openai/{name}"\napi_base = "{server.url}"')
        run_here(refresh, scope_of(study, dg.DagsterRun("refresh")), instance)
        assert (server.requests, is_current(study)) == ([], True)
        assert list((small / "cache" / "attempts" / "oracle").iterdir())
        # What that refresh left undone is still the command line's to do.
        server.script = lambda _: error(401)
        assert "Nothing has changed" not in chartaudit("run", "--study", small).out
