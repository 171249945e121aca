"""What the queue and the launcher do by themselves. The tests of operations launch runs through them."""

from unittest import mock

import dagster as dg
import pytest
from dagster._daemon import controller

from orchestration.instance import open_instance
from orchestration.local_launcher import Launcher


@pytest.fixture(autouse=True)
def no_fork_server(monkeypatch):
    monkeypatch.setattr("orchestration.local_launcher.forkserver", mock.Mock())


def test_a_daemon_looks_for_backfills_often_and_keeps_the_logs_of_its_databases(study, monkeypatch):
    monkeypatch.setattr(controller, "DEFAULT_DAEMON_INTERVAL_SECONDS", 30)
    with open_instance(study) as instance:
        controller.create_daemon_of_type("QUEUED_RUN_COORDINATOR", instance)
        instance.add_run(dg.DagsterRun("work"))
        logs = {path.name for path in study.cache.glob("dagster/**/*-wal")}
        assert logs == {"runs.db-wal", "index.db-wal", "schedules.db-wal"}
    assert controller.DEFAULT_DAEMON_INTERVAL_SECONDS == 2


def test_no_run_is_forked_from_code_that_has_since_been_edited(tmp_path, monkeypatch):
    monkeypatch.setattr("chartaudit.study.cache.INSTALLED", tmp_path)
    (module := tmp_path / "scoring" / "grades.py").parent.mkdir()
    module.write_text("WEIGHT = 1")
    (launcher := Launcher()).get_ready()
    assert launcher.start_method() == "forkserver"
    module.write_text("WEIGHT = 2")
    assert launcher.start_method() == "spawn"
