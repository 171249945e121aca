"""The default run at its full size, on the synthetic hospital and on the open demo."""

import shutil
import subprocess
import threading

import pandas as pd
import pytest

from chartaudit.scenarios.spec import load_specs
from chartaudit.study.answers import ABSTENTIONS, VERDICTS
from chartaudit.study.files import digest
from tests.support.cli import add_settings, board, chartaudit, start, table
from tests.support.model_server import ModelServer, call, flaky, submit

pytestmark = pytest.mark.slow

CASES = 30 * len(load_specs())
CONCURRENCY = 32
KILLS_AFTER_REQUESTS = (300, 800, 1300)


def test_the_default_run_has_30_cases_a_scenario_that_oracle_solves(full_run):
    root, ran = full_run
    assert table(root, "cases")["scenario"].value_counts().to_dict() == dict.fromkeys(load_specs(), 30)
    assert 0.15 <= table(root, "references")["verdict"].isin(ABSTENTIONS).mean() <= 0.25
    rows = board(root)
    assert rows.loc["oracle", ["scored", "trace_clean_accuracy"]].tolist() == [CASES, 1]
    assert rows.loc[["always-yes", "codes-only", "first-look"], "accuracy"].max() <= 0.55
    assert rows.loc["first-look", "trace_clean_accuracy"] <= 0.15
    assert rows.loc["first-look", "unranked_because"] == "told where to look"
    assert rows.loc["codes-only", "trace_clean_accuracy"] < rows.loc["codes-only", "accuracy"]
    assert len(ran.out.splitlines()) < 25


def test_the_demo_gives_real_cases_and_says_what_it_lacks(demo_run):
    root, ran = demo_run
    references, scenarios = table(root, "references"), set(table(root, "cases")["scenario"])
    assert len(references) >= 100
    assert set(references["source"]) == {"rule"}
    assert board(root).loc["oracle", "trace_clean_accuracy"] == 1
    assert scenarios <= {spec.id for spec in load_specs().values() if spec.notes == "supporting"}
    (skipped,) = [line for line in ran.out.splitlines() if line.startswith("Skipped because notes decide")]
    assert all((spec.id in skipped) == (spec.notes == "decisive") for spec in load_specs().values())


def investigate(request):
    """Each case gets its own answer, so that a mix-up would show."""
    if not request.turn:
        return call("list_admissions")
    number = int(digest(request.question)[:8], 16)
    return submit(VERDICTS[number % len(VERDICTS)], number % 101 / 100)


def test_a_flaky_sweep_killed_three_times_ends_with_the_same_tables(full_run, tmp_path):
    with ModelServer(investigate) as server:
        calm, shaken = (shutil.copytree(full_run[0], tmp_path / name) for name in ("calm", "shaken"))
        for root in (calm, shaken):
            add_settings(root, f'[systems.a]\nmodel = "openai/a"\napi_base = "{server.url}"')
            add_settings(root, f"concurrency = {CONCURRENCY}\nprices = {{input = 1, output = 2}}")
        assert chartaudit("run", "--study", calm).status == 0
        undisturbed = len(server.requests)
        server.requests.clear()

        failing, due, finished, repeated = flaky(investigate), threading.Event(), set(), []
        for kill_after in (*KILLS_AFTER_REQUESTS, None):

            def script(request, kill_after=kill_after):
                if request.question in finished:
                    repeated.append(request.question)
                if kill_after and len(server.requests) >= kill_after:
                    due.set()
                return failing(request)

            server.script = script
            due.clear()
            with start("run", "--study", shaken, stdout=subprocess.DEVNULL) as run:
                while run.poll() is None:
                    if due.wait(0.05):
                        run.kill()
            assert run.returncode == (-9 if kill_after else 0)
            stored = (shaken / "store" / "attempts" / "a").glob("*.json")
            finished.update(pd.read_json(path, typ="series")["question"] for path in stored)
            assert (0 < len(finished) < CASES) if kill_after else len(finished) == CASES

    assert not repeated
    assert len(server.answered) <= undisturbed + len(KILLS_AFTER_REQUESTS) * CONCURRENCY
    assert len(server.answered) / len(server.requests) == pytest.approx(0.8, abs=0.03)
    for path in (calm / "tables").glob("*.parquet"):
        tables = (
            table(root, path.stem).filter(regex="^(?!.*seconds|recorded_at)") for root in (calm, shaken)
        )
        pd.testing.assert_frame_equal(*tables, obj=path.stem)
    attempts = CASES * len(board(shaken))
    assert chartaudit("replay", "--study", shaken).out == f"Replayed {attempts} attempts: 0 differed.\n"
