"""What the launcher decides by itself. The tests of operations launch runs through it."""

from unittest import mock

from orchestration.local_launcher import Launcher


def test_no_run_is_forked_from_code_that_has_since_been_edited(tmp_path, monkeypatch):
    monkeypatch.setattr("chartaudit.study.cache.INSTALLED", tmp_path)
    monkeypatch.setattr("orchestration.local_launcher.forkserver", mock.Mock())
    (module := tmp_path / "scoring" / "grades.py").parent.mkdir()
    module.write_text("WEIGHT = 1")
    (launcher := Launcher()).get_ready()
    assert launcher.start_method() == "forkserver"
    module.write_text("WEIGHT = 2")
    assert launcher.start_method() == "spawn"
