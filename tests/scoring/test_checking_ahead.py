"""Checking a partition while the model works on the next."""

import shutil
import time

import psutil
import pytest

from scoring import checking_ahead, trace_checks
from scoring.partitions import all_partitions
from tests.support.cli import add_settings, chartaudit, table
from tests.support.contestants import Skill, contestants, evaluation_of
from tests.support.model_server import ModelServer

pytestmark = pytest.mark.slow
SYSTEMS = ("quick", "slow")


@pytest.fixture
def server(small, monkeypatch):
    monkeypatch.setattr(checking_ahead, "FEWEST_ATTEMPTS", 1)
    with ModelServer(contestants(small, dict.fromkeys(SYSTEMS, Skill(right=0.6, wrong_row=0.3)))) as server:
        for name in SYSTEMS:
            add_settings(small, f'[systems.{name}]\nmodel = "openai/{name}"\napi_base = "{server.url}"')
            add_settings(small, "trials = 1\nconcurrency = 2")
        yield server


def checkers():
    children = psutil.Process().children()
    return [one for one in children if one.status() != "zombie" and checking_ahead.__name__ in one.cmdline()]


def before_each_reply(server, model, act):
    script = server.script

    def acting(request):
        if request.body["model"] == model:
            act()
        return script(request)

    server.script = acting


def test_scoring_finds_an_ended_partition_checked_as_it_would_have_checked_it(small, server, monkeypatch):
    checked, check = set(), trace_checks._check

    def wait_for_the_check():
        deadline = time.monotonic() + 120
        while not any(small.glob("cache/details/quick/[!.]*")) and checkers() and time.monotonic() < deadline:
            time.sleep(0.05)

    def noting(loaded):
        checked.add(loaded.planned.system)
        return check(loaded)

    before_each_reply(server, "slow", wait_for_the_check)
    monkeypatch.setattr(trace_checks, "_check", noting)
    ran = chartaudit("run", "--study", small)
    assert (ran.status, checked - {"slow"}, checkers()) == (0, set(), []), ran.err

    def kept():
        trace_checks.TRACE_CHECKS.update(all_partitions(evaluation_of(small), ["quick"]))
        return {file: file.read_bytes() for folder in folders for file in folder.iterdir()}

    folders = [small / "cache" / name / "quick" for name in ("trace_checks", "details")]
    ahead = kept()
    for folder in folders:
        shutil.rmtree(folder)
    assert kept() == ahead
    assert "quick" in checked


def test_a_run_loses_nothing_if_that_process_is_killed(small, server):
    killed = []

    def kill():
        for process in checkers():
            killed.append(process)
            process.kill()

    before_each_reply(server, "quick", kill)
    ran = chartaudit("run", "--study", small)
    assert (ran.status, bool(killed)) == (0, True), ran.err
    checked = table(small, "attempts").groupby("system")["trace_defect"].count()
    assert list(checked[list(SYSTEMS)]) == [6, 6]
