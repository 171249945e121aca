"""A judge under `chartaudit run`."""

import re
import shutil

import dagster as dg
import pytest

from chartaudit.scenarios.spec import load_specs
from chartaudit.study.folder import Study
from orchestration.instance import open_instance
from scoring.inputs import forget_refresh
from tests.support.cli import add_settings, board, chartaudit, table
from tests.support.contestants import Skill, contestants
from tests.support.judges import asked, judge
from tests.support.model_server import ModelServer, call, closed_port, error, submit, turns

AGENT = turns(call("list_admissions"), submit("lack_of_data"))


def settings(table, url):
    return f'[{table}]\nmodel = "openai/m"\napi_base = "{url}"\nprices = {{input = 1, output = 1}}'


def judged_partitions(root):
    with open_instance(Study.open(root)) as instance:
        return instance.get_materialized_partitions(dg.AssetKey("judgments"))


def edit_item(root, monkeypatch, **change):
    forget_refresh(Study(root).cache)  # An edit of the real file would be noticed.
    spec = load_specs()["post-ct-aki"]
    items = (spec.must_do[0].model_copy(update=change), *spec.must_do[1:])
    monkeypatch.setitem(load_specs(), spec.id, spec.model_copy(update={"must_do": items}))


@pytest.mark.slow
def test_a_changed_item_is_judged_alone_and_a_changed_weight_calls_no_model(small, monkeypatch):
    def run():
        agent.requests.clear()
        server.requests.clear()
        ran = chartaudit("run", "--study", small)
        assert ran.status == 0, ran.err
        return table(small, "attempts")

    def scores(attempts):
        return set(attempts.query("system == 'a'")["process_score"])

    with ModelServer(AGENT) as agent, ModelServer(judge({"must_do/time-the-scan": "not_met"})) as server:
        add_settings(small, settings("systems.a", agent.url) + "\n" + settings("judge", server.url))
        dry = chartaudit("run", "--study", small, "--dry-run")
        assert re.search(r"judge: 0 attempts judged, 24 to judge for about \$0\.\d\d", dry.out)
        assert server.requests == []

        first = run()
        assert scores(first) == {10 / 12}
        assert first["defect"].notna().all()
        costs = first.groupby("system")["judge_cost_usd"].sum()
        assert set(costs[costs == 0].index) == {"always-abstain", "always-yes"}
        assert len(table(small, "rubric").query("kind != 'overturner'")) == 16 * len(first)
        rows = board(small)
        assert rows.loc["oracle", "defect_free_accuracy"] == 1
        assert rows["defect_free_accuracy"].notna().all()

        edit_item(small, monkeypatch, weight=1)
        shutil.rmtree(small / "cache" / "trace_checks")
        assert scores(run()) == {10 / 11}
        assert (agent.requests, server.requests) == ([], [])

        edit_item(small, monkeypatch, text="Start the clock at the scan.")
        server.script = judge()
        last = run()
        assert (agent.requests, asked(server.requests)) == ([], ["must_do/time-the-scan"] * 24)
        assert scores(last) == {1}
        assert last["attempt_id"].equals(first["attempt_id"])


@pytest.mark.slow
def test_outages_leave_only_their_own_work_undone(small):
    # Code finds nothing in a careful agent's attempts, so only the judge can say whether they have a defect.
    careful = contestants(small, {"m": Skill()})
    with ModelServer(careful) as agent, ModelServer(lambda _: error(401)) as server, closed_port() as nowhere:
        add_settings(small, settings("systems.a", agent.url) + "\n" + settings("judge", server.url))
        ran = chartaudit("run", "--study", small)
        assert ran.status == 1
        assert re.search(r"judge \(.*API key.* 24 attempts remain", ran.err)
        attempts = table(small, "attempts").query("system == 'a'")
        assert attempts["correct"].notna().all()
        assert attempts[["defect", "process_score"]].isna().all(axis=None)
        assert "post-ct-aki|a" not in judged_partitions(small)
        assert "a is unranked: 6 attempts are not yet judged." in ran.out
        assert board(small)["rank"].isna().all()
        kept = table(small, "history").query("system == 'a'")
        assert kept["unranked_because"].tolist() == ["not yet judged"]
        for name in ("history", "leaderboard", "family_overlap"):
            assert table(small, name).query("system == 'a'")["defect_free_accuracy"].isna().tolist() == [True]

        server.script = judge()
        add_settings(small, settings("systems.gone", nowhere))
        ran = chartaudit("run", "--study", small)
        assert (ran.status, "judge judged 24 attempts" in ran.out) == (1, True)
        assert not table(small, "attempts").query("system == 'a'")["defect"].any(skipna=False)
        assert "post-ct-aki|a" in judged_partitions(small)
        assert board(small).loc["a", "rank"] >= 1


@pytest.mark.slow
def test_a_judge_without_its_key_is_refused_before_any_agent_is_paid(small, monkeypatch):
    monkeypatch.delenv("JUDGE_KEY", raising=False)
    with ModelServer(AGENT) as server:
        add_settings(small, settings("systems.a", server.url) + "\n" + settings("judge", server.url))
        add_settings(small, 'api_key_env = "JUDGE_KEY"')
        ran = chartaudit("run", "--study", small)
    assert (ran.status, "JUDGE_KEY" in ran.err, server.requests) == (2, True, [])


@pytest.mark.slow
def test_an_upgrade_that_changes_a_protocol_pays_for_nothing_unasked(small, monkeypatch):
    def run(*flags):
        agent.requests.clear()
        server.requests.clear()
        return chartaudit("run", "--study", small, *flags)

    with ModelServer(AGENT) as agent, ModelServer(judge()) as server:
        add_settings(small, settings("systems.a", agent.url) + "\n" + settings("judge", server.url))
        assert run().status == 0
        monkeypatch.setattr("scoring.judge.records.release", lambda: "later")
        monkeypatch.setattr("chartaudit.environment.setups.policies_digest", lambda _: "0" * 64)
        forget_refresh(Study(small).cache)
        for flags in ([], ["--cases", 1]):
            ran = run(*flags)
            assert (ran.status, agent.requests, server.requests) == (1, [], []), ran.err
            assert re.search(r"judge: \d+ attempts wait, because chartaudit was upgraded", ran.err)
        assert (run("--rerun-stale").status, bool(agent.requests), bool(server.requests)) == (0, True, True)
        edit_item(small, monkeypatch, text="Start the clock at the scan.")
        assert (run().status, len(server.requests)) == (0, 24)
