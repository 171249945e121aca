"""Operating one small study through a real web server and daemon. The tests share both, and run in order."""

import re
import shutil
import sqlite3
import threading
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx
import msgpack
import pytest

from chartaudit.scenarios.custom.starting import start_scenario
from chartaudit.scenarios.spec import load_specs
from chartaudit.study.files import digest
from chartaudit.study.folder import Study
from tests.support.cli import add_settings, board, start, table
from tests.support.deployment import Ui, served, until
from tests.support.model_server import Crowd, ModelServer, error, submit, turns

pytestmark = pytest.mark.slow

ANSWERS = turns(submit() | {"usage": {"prompt_tokens": 1_000_000, "completion_tokens": 0}})
CASES = 3
SCHEDULED = {"tags": [{"key": "dagster/schedule_name", "value": "refresh_results"}]}
NEVER = 'cron = "0 0 29 2 *"'


@dataclass
class Site:
    root: Path
    ui: Ui
    model: ModelServer

    def add_system(self, name, more=""):
        """At a dollar an attempt."""
        add_settings(
            self.root,
            f'[systems.{name}]\nmodel = "openai/{name}"\napi_base = "{self.model.url}"\nshell = false\n'
            f"prices = {{ input = 1, output = 1 }}\n{more}",
        )

    def calls(self, system):
        return sum(request.body["model"] == system for request in self.model.answered)

    def set(self, old, new):
        replace(self.root / "chartaudit.toml", old, new)


def replace(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def contents(path):
    if path.suffix != ".db":
        return path.read_text(errors="replace")
    with closing(sqlite3.connect(path, timeout=60)) as database:
        return "\n".join(database.iterdump())


@contextmanager
def edited(path, old, new):
    before = path.read_text()
    replace(path, old, new)
    try:
        yield
    finally:
        path.write_text(before)


@pytest.fixture(scope="module")
def site(first_run, tmp_path_factory):
    """Invented patients, given as files so that they count as restricted, and one scenario of its own."""
    folder = tmp_path_factory.mktemp("operations")
    files = shutil.copytree(first_run[0] / "cache" / "hospital", folder / "files")
    study = Study.open(folder / "study")
    start_scenario(study.scenarios / "mine")
    add_settings(
        study.root,
        f'[data]\nmimic = ["{files}"]\n[schedule]\n{NEVER}\n'
        f'[cases]\nscenarios = ["post-ct-aki", "mine"]\nper_scenario = {CASES}',
    )
    with ModelServer(ANSWERS) as model, served(study.root, folder / "ui.log") as ui:
        yield Site(study.root, ui, model)


def test_runs_that_need_dbt_take_turns_and_an_edit_rebuilds_one_scenario(site):
    ui, rulings = site.ui, site.root / "cache" / "rulings"
    first, second = ui.launch("prepare_cases"), ui.launch("prepare_cases")
    until(lambda: (rulings / "mine__rule.version").exists())
    built = {path.name: path.stat().st_mtime_ns for path in rulings.glob("*__*.parquet")}
    replace(site.root / "scenarios" / "mine" / "cohort.sql", "interval 6 hours", "interval 7 hours")
    assert (ui.outcome(first), ui.outcome(second)) == ("SUCCESS", "SUCCESS")
    later, earlier = ui.runs(runIds=[first, second])
    assert earlier["endTime"] <= later["startTime"]

    rebuilt = {name for name, time in built.items() if (rulings / name).stat().st_mtime_ns != time}
    assert rebuilt == {"mine__rule.parquet"}
    built = {name: len(ui.materialized(name)) for name in ("lab_results", "post_ct_aki__rule", "mine__rule")}
    assert built == {"lab_results": 1, "post_ct_aki__rule": 1, "mine__rule": 2}
    assert ui.checks("mine__rule") == {"has_no_mistakes": "SUCCEEDED"}
    assert ui.checks("mimic/labevents") == ui.checks("cases") == {"expectations": "SUCCEEDED"}


def test_every_asset_leads_to_the_report(site):
    parents, reached, waiting = site.ui.parents(), set(), ["report"]
    while waiting:
        if (key := waiting.pop()) not in reached:
            reached.add(key)
            waiting += parents[key]
    assert {"mimic/labevents", "mine__rule", "judgments", "panel_votes"} <= reached == set(parents)


def test_a_new_system_is_backfilled_and_its_failed_partition_retried_alone(site):
    ui, before = site.ui, site.ui.runs()
    site.add_system("new")
    partitions = until(lambda: ui.partitions("|new"))
    assert sorted(partitions) == ["mine|new", "post-ct-aki|new"]
    assert (ui.runs(), site.model.requests) == (before, [])

    # As servers do, it quotes the request that it refuses.
    site.model.script = lambda r: error(401, r.question[-300:]) if "ICU stay" in r.question else ANSWERS(r)
    runs = {run["status"]: run for run in ui.ended(2, **ui.backfill(partitions))}
    assert runs["FAILURE"]["tags"]["dagster/partition"] == "mine|new"
    assert ui.materialized("grades") == ["post-ct-aki|new"]
    shown = ui.failure(runs["FAILURE"]["id"])
    assert f"the stop reason is bad_key, at localhost:{httpx.URL(site.model.url).port}" in shown
    assert "the API key was refused" in Path(shown.split()[-1]).read_text()

    site.model.script = ANSWERS
    assert ui.outcome(ui.reexecute(runs["FAILURE"]["id"])) == "SUCCESS"
    assert ui.materialized("attempts") == ui.materialized("grades") == ["mine|new", "post-ct-aki|new"]
    assert site.calls("new") == 2 * CASES


def test_the_ui_and_the_command_line_share_an_endpoints_limit_and_a_killed_run_is_ended(site):
    ui, release = site.ui, threading.Event()
    site.model.script = crowd = Crowd(lambda request: (release.wait(400), ANSWERS(request))[1])
    site.add_system("left", "concurrency = 2")
    site.add_system("right", "concurrency = 2")
    with start("run", "--study", site.root, "--system", "left") as command:
        try:
            until(lambda: ui.partitions("|right") and crowd.now == 2)
            run = ui.launch("run_systems", "mine|right")
            # It has claimed an attempt, and so wants a slot.
            until(lambda: list(site.root.glob("store/journals/right/*")))
            (lost,) = {found["id"] for found in ui.runs(statuses=["STARTED"])} - {run}
            assert (crowd.most, site.calls("right")) == (2, 0)
            command.kill()
            until(lambda: site.calls("right") == 2)
        finally:
            command.kill()
            release.set()
    assert (ui.outcome(run), ui.outcome(lost)) == ("SUCCESS", "FAILURE")


def test_a_run_can_be_cancelled_and_one_whose_process_is_killed_fails(site):
    ui, release, before = site.ui, threading.Event(), len(site.model.requests)
    site.model.script = lambda request: (release.wait(400), ANSWERS(request))[1]
    try:
        cancelled = ui.launch("run_systems", "post-ct-aki|right")
        until(lambda: len(site.model.requests) == before + 2)
        ui.cancel(cancelled)
        assert ui.outcome(cancelled) == "CANCELED"
        killed = ui.launch("run_systems", "post-ct-aki|right")
        until(lambda: len(site.model.requests) == before + 4)
        ui.process_of(killed).kill()
        assert ui.outcome(killed) == "FAILURE"
    finally:
        release.set()


def test_mistakes_in_the_study_do_not_take_the_ui_down(site):
    ui = site.ui
    with (
        edited(site.root / "scenarios" / "mine" / "spec.yaml", "title:", "title: ["),
        edited(site.root / "chartaudit.toml", "per_scenario", "per_senario"),
    ):
        run = ui.launch("score")
        ui.reload()
        assert "cases.per_senario: unknown setting" in ui.next_tick()
        assert ui.outcome(run) == "FAILURE"
        assert "cases.per_senario: unknown setting" in ui.failure(run)
        assert "has_no_mistakes" in ui.checks("mine__rule")


def test_the_schedule_spends_only_when_allowed_and_skips_when_nothing_changed(site):
    ui, site.model.script, before = site.ui, ANSWERS, len(site.model.requests)
    runs = len(ui.runs())
    site.set(NEVER, 'cron = "* * * * *"')
    ui.reload()
    until(lambda: ui.runs(**SCHEDULED))
    ui.stop_schedule()
    assert [run["status"] for run in ui.ended(**SCHEDULED)] == ["SUCCESS"]
    assert len(ui.runs()) == runs + 1
    assert set(ui.statuses().values()) == {"FRESH"}
    assert len(site.model.requests) == before
    assert board(site.root).loc["new", "failed"] == 0
    assert ui.next_tick() == "Nothing has changed."

    site.set("[schedule]", "[schedule]\ncall_models = true\nmax_usd = 2")
    site.set("concurrency = 2", "concurrency = 1")
    assert ui.next_tick() is None
    run = ui.launch("refresh")
    assert (ui.outcome(run), "reached schedule.max_usd, $2" in ui.failure(run)) == ("FAILURE", True)
    assert (len(site.model.requests), ui.next_tick()) == (before + 2, None)
    assert set(table(site.root, "history")["edition"]) == {1, 2}
    # Kept under the run's id, so that a cluster's worker that takes it over has no new cap.
    assert float((site.root / "cache" / "spending" / digest(run)[:16]).read_text()) >= 2


def test_the_report_is_linked_and_opens_with_the_printed_password(site):
    entries = site.ui.asset("report", "metadataEntries { ... on UrlMetadataEntry { url } }")[
        "metadataEntries"
    ]
    (url,) = (entry["url"] for entry in entries if entry)
    (password,) = re.findall(r"password (\S+)", site.ui.log.read_text())
    assert httpx.get(url, trust_env=False).status_code == 401
    assert "oracle" in httpx.get(url, auth=("report", password), trust_env=False).text


def test_dagster_shows_aggregates_and_stores_no_record(site):
    metadata = site.ui.metadata("leaderboard")
    assert len(metadata["preview"]["records"]) == len(board(site.root))
    assert "data:image/svg+xml;base64," in metadata["plot"]

    cases = table(site.root, "cases")
    secrets = {str(value) for name in ("subject_id", "hadm_id", "case_id") for value in cases[name].dropna()}
    patients = site.root.parent / "files" / "hosp" / "patients.csv"
    with edited(patients, f"\n{cases['subject_id'][0]},", "\nMRN-4711,"):
        run = site.ui.launch("prepare_cases")
        assert site.ui.outcome(run) == "FAILURE"
    assert "MRN-4711" in Path(site.ui.failure(run).split()[-1]).read_text()

    # Not inside a digest, a UUID or a number, of which Dagster stores thousands.
    secret = re.compile("|".join(["MRN-4711", *(rf"(?<![0-9a-f]){found}(?![0-9a-f])" for found in secrets)]))

    def holders(folder):
        # SQLite's logs come and go while the daemon runs, and are read through their databases.
        files = (path for path in folder.rglob("*") if not path.name.endswith(("-wal", "-shm", "-journal")))
        return [path for path in files if path.is_file() and secret.search(contents(path))]

    assert len(holders(site.root / "cache" / "errors")) >= 2
    assert holders(site.root / "cache" / "dagster") == []


def materialize_all(site, settings):
    """Returns the scenarios in the graph."""
    (site.root / "chartaudit.toml").write_text(f"{settings}\nper_scenario = 2\n[schedule]\n{NEVER}")
    site.ui.reload()
    assert site.ui.materialize_all("oracle") == "COMPLETED_SUCCESS"
    assert {name: status for name, status in site.ui.statuses().items() if status != "FRESH"} == {}
    return {name.removesuffix("__rule") for name in site.ui.parents() if name.endswith("__rule")}


def test_materialize_all_succeeds_on_three_scenarios_whose_lineage_is_dbts(site):
    """Some of their models are current already."""
    files, scenarios = site.root.parent / "files", ["post-ct-aki", "mine", "transfusion-audit"]
    found = materialize_all(site, f'[data]\nmimic = ["{files}"]\n[cases]\nscenarios = {scenarios}')
    assert found == {"post_ct_aki", "mine", "transfusion_audit"}

    parsed = site.root / "cache" / "dbt" / "project" / "target" / "partial_parse.msgpack"
    nodes = msgpack.unpackb(parsed.read_bytes())["nodes"].values()
    manifest = {
        node["name"]: {"/".join(read.split(".")[2:]) for read in node["depends_on"].get("nodes", ())}
        for node in nodes
        if node["resource_type"] in ("model", "seed")
    }
    parents = site.ui.parents()
    assert {f"{name}__rule" for name in found} < manifest.keys()
    assert {name: parents[name] for name in manifest} == {n: manifest[n] & set(parents) for n in manifest}


def test_materialize_all_succeeds_on_the_demo(site, demo_folder):
    shutil.rmtree(site.root / "scenarios")
    found = materialize_all(site, f'[data]\nmimic = ["{demo_folder}"]\n[cases]')
    assert found == {spec.slug for spec in load_specs().values() if spec.notes == "supporting"}
