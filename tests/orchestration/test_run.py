"""`chartaudit run` on a small synthetic study, through Dagster, dbt and litellm."""

import shutil

import dagster as dg
import pandas as pd

from agents.sweep import find_attempts
from chartaudit.study.folder import Study
from orchestration.instance import open_instance
from tests.support.cli import add_settings, board, chartaudit, table
from tests.support.model_server import ModelServer, call, closed_port, error, submit, turns

PROMISED = {
    "cases": "case_id scenario subject_id hadm_id rule_verdict twin_of twin_kind",
    "references": "case_id verdict source",
    "attempts": "attempt_id system case_id trial status stop_reason verdict confidence correct trace_defect "
    "defect cost_usd",
    "leaderboard": "system rank planned scored accuracy trace_clean_accuracy defect_free_accuracy macro_f1 "
    "over_commitment over_abstention ece brier",
}
SAYS_NO = turns(call("list_admissions"), submit("no", 0.75))


def system(name, url, more=""):
    return f'[systems.{name}]\nmodel = "openai/{name}"\napi_base = "{url}"\n{more}'


def test_a_first_run_ends_with_a_leaderboard(first_run):
    root, ran = first_run
    for name, columns in PROMISED.items():
        assert set(columns.split()) <= set(table(root, name))
    rows = board(root)
    assert (rows.loc["oracle", "trace_clean_accuracy"], rows.loc["oracle", "scored"]) == (1, 6)
    assert rows.loc["oracle", "rank"] is pd.NA
    assert rows.loc["codes-only", "trace_clean_accuracy"] < rows.loc["codes-only", "accuracy"]
    assert rows["defect_free_accuracy"].isna().all()
    assert "synthetic" in ran.out
    assert "Scripted" in ran.out
    assert len((ran.out + ran.err).splitlines()) < 25
    assert "oracle" in (root / "report" / "index.html").read_text()


def test_dagster_knows_what_the_command_line_did(first_run):
    with open_instance(Study.open(first_run[0])) as instance:
        assert "post-ct-aki|oracle" in instance.get_materialized_partitions(dg.AssetKey("attempts"))
        for key in (["mimic", "labevents"], "post_ct_aki__rule", "cases", "grades", "leaderboard"):
            assert instance.get_latest_materialization_event(dg.AssetKey(key))


def test_a_model_is_scored_and_paid_for_once(small):
    with ModelServer(SAYS_NO) as first, ModelServer(SAYS_NO) as second:
        dry = chartaudit("run", "--study", small, "--model", "openai/a", "--api-base", first.url, "--dry-run")
        assert "a: 0 of 6 attempts stored, 6 to run for an unknown cost" in dry.out
        assert (dry.status, first.requests) == (0, [])

        assert chartaudit("run", "--study", small, "--model", "openai/a", "--api-base", first.url).status == 0
        assert len(first.requests) == 12
        share_of_no = (table(small, "references")["verdict"] == "no").mean()
        row = board(small).loc["a"]
        assert (row["accuracy"], row["trace_clean_accuracy"]) == (share_of_no, 0)
        assert row["cost_usd"] is pd.NA
        before = table(small, "attempts")

        add_settings(small, system("b", second.url))
        shutil.rmtree(small / "cache" / "trace_checks")
        assert chartaudit("run", "--study", small).status == 0
        assert (len(first.requests), len(second.requests)) == (12, 12)
        after = table(small, "attempts")
        pd.testing.assert_frame_equal(after[after["system"] != "b"].reset_index(drop=True), before)

    with open_instance(Study.open(small)) as instance:
        assert len(instance.fetch_materializations(dg.AssetKey(["mimic", "labevents"]), 9).records) == 1
    replayed = chartaudit("replay", "--study", small)
    assert (replayed.status, replayed.out) == (0, "Replayed 42 attempts: 0 differed.\n")
    charts = [attempt.chart for attempt in find_attempts(Study(small), by_chart=True)]
    assert charts == sorted(attempt.chart for attempt in find_attempts(Study(small)))
    attempt = after[after["system"] == "a"]["attempt_id"].iloc[0]
    assert "Step 1: list_admissions" in chartaudit("show", attempt, "--study", small).out


def test_stale_attempts_wait_to_be_asked_for(small):
    with ModelServer() as server:
        add_settings(small, system("a", server.url, "prices = {input = 1, output = 1}"))
        chartaudit("run", "--study", small)
        add_settings(small, "revision = 2")
        waiting = chartaudit("run", "--study", small)
        assert (waiting.status, len(server.requests)) == (1, 6)
        assert "change in revision. --rerun-stale runs them again, for about $" in waiting.err
        assert board(small).loc["a", "rank"] is pd.NA
        assert chartaudit("run", "--study", small, "--rerun-stale").status == 0
        assert (len(server.requests), board(small).loc["a", "scored"]) == (12, 6)


def test_a_broken_system_is_unranked_and_the_others_finish(small, monkeypatch):
    secret = "sk-test-0123456789abcdef"
    monkeypatch.setenv("TEST_KEY", secret)
    refusing = ModelServer(lambda _: error(401, f"Bad key {secret}"))
    with ModelServer() as good, refusing, closed_port() as nowhere:
        add_settings(
            small, system("good", good.url, 'api_key_env = "TEST_KEY"') + "\n" + system("gone", nowhere)
        )
        add_settings(small, system("refused", refusing.url, 'api_key_env = "TEST_KEY"'))
        ran = chartaudit("run", "--study", small)
    assert ran.status == 1
    assert sorted(line.split()[0] for line in ran.err.splitlines() if "remain" in line) == [
        "gone",
        "refused",
    ]
    rows = board(small)
    assert rows.loc["good", "rank"] >= 1
    assert rows.loc[["gone", "refused"], ["rank", "accuracy"]].isna().all(axis=None)
    with open_instance(Study.open(small)) as instance:
        done = instance.get_materialized_partitions(dg.AssetKey("attempts"))
    assert ("post-ct-aki|good" in done, "post-ct-aki|gone" in done) == (True, False)
    assert secret not in ran.out + ran.err
    assert [p for p in small.rglob("*") if p.is_file() and secret.encode() in p.read_bytes()] == []


def test_bad_input_gets_one_message_and_leaves_results_alone(small, tmp_path, monkeypatch):
    monkeypatch.delenv("ANTHROPIC_API_KEY", raising=False)
    kept = ("tables/*", "cache/mimic/*.parquet", "cache/mimic/source.json", "chartaudit.toml")
    results = {path: path.read_bytes() for pattern in kept for path in small.glob(pattern)}
    doubled = shutil.copytree(small / "cache" / "hospital", tmp_path / "doubled")
    patients = doubled / "hosp" / "patients.csv"
    patients.write_text(patients.read_text() + patients.read_text().splitlines()[1] + "\n")
    for arguments, message in (
        (["--model", "anthropic/claude-x"], "ANTHROPIC_API_KEY"),
        (["--mimic", tmp_path / "nowhere"], "nowhere"),
        (["--mimic", doubled], "patients.subject_id"),
    ):
        ran = chartaudit("run", "--study", small, *arguments)
        (line,) = [line for line in ran.err.splitlines() if not line.startswith("Source tables: ")]
        assert (ran.status, message in line) == (2, True), line
        assert {path: path.read_bytes() for path in results} == results
