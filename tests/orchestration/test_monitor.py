"""A scripted system is validated on invented rows, and then monitored."""

import csv
import re
from datetime import UTC, date, datetime

import dagster as dg
import pytest
from openpyxl import load_workbook

from assets.ledger import MONTHS
from assets.monitor import WORKLIST_CHECKS
from chartaudit.study.folder import Study
from orchestration.definitions import scope_of, study_definitions
from orchestration.instance import open_instance
from orchestration.monitor_schedule import months_due
from scoring.report.monitor import MONITOR_TABLES
from tests.support.cli import add_settings, chartaudit, table
from tests.support.judges import judge
from tests.support.model_server import ModelServer, call, submit
from tests.support.sources import lab, write_source

# A patient's id gives their month, and an odd one has a creatinine.
PATIENTS = {
    "2025-12": range(100, 116),
    "2026-01": range(200, 210),
    "2026-02": range(300, 310),
    "2026-03": range(400, 420),
    "2026-04": range(500, 504),
    "2026-05": range(600, 603),
}
UNSURE, UNCITED, IN_HOSPITAL = 200, 201, 503


def export(folder, months):
    tables = {"patients": [], "admissions": [], "icustays": [], "labevents": []}
    for month, patient in ((one, patient) for one in months for patient in PATIENTS[one]):
        ids = {"subject_id": patient, "hadm_id": patient + 1000}
        start, end = f"{month}-10 08:00:00", f"{month}-12 08:00:00"
        tables["patients"].append({"subject_id": patient})
        tables["admissions"].append(
            ids | {"admittime": start, "dischtime": None if patient == IN_HOSPITAL else end}
        )
        tables["icustays"].append(ids | {"stay_id": patient + 2000, "intime": start, "outtime": end})
        tables["labevents"].append(
            lab(patient, **ids, charttime=f"{month}-{10 if patient % 2 else 11} 09:00:00")
        )
    return write_source(folder, **tables)


def truth(patient):
    return "yes" if patient % 2 else "no"


def agent(request):
    """From March on, it gives the opposite verdict, and is surer of it."""
    patient = int(re.search(r"subject_id=(\d+)", request.question)[1])
    if not request.turn:
        return call("get_lab_timeline", {"lab_name": "creatinine"})
    cited = [] if patient == UNCITED else [{"ref": f"labevents:{patient}", "role": "context"}]
    verdict = "lack_of_data" if patient == UNSURE else truth(patient + (patient >= 400))
    findings = [{"claim": "The first creatinine.", "evidence": cited}]
    return submit(verdict, 0.99 if patient >= 400 else 0.9, summary="=1+1", findings=findings)


@pytest.mark.slow
def test_acceptance_stops_in_the_month_in_which_a_validated_system_degrades(tmp_path):
    root, sheets = tmp_path / "study", tmp_path / "study" / "exports" / "monitor"
    assert chartaudit("scenario", "new", "arrival", "--study", root).status == 0
    # With the secret below, so that the same cases are drawn in every run of this test.
    (root / "store/salt.json").write_text('{"salt": "fixed"}')

    def monitor(first, last, *flags):
        model.requests.clear()
        return chartaudit(
            "monitor", "--study", root, "--system", "mine", "--from", first, "--to", last, *flags
        )

    def listed(month):
        return table(root, "worklist").query("month == @month").set_index("subject_id")

    def check(month):
        """A clinician fills in the newest sheet."""
        book = load_workbook(sheet := max(sheets.glob("*.xlsx")))
        drawn = listed(month).query("route == 'spot_check'").reset_index().set_index("case_id")["subject_id"]
        rows = list(book.worksheets[0].iter_rows(min_row=2))
        assert {row[0].value for row in rows} == set(drawn.index)
        for row in rows:
            row[3].value = truth(drawn[row[0].value])
        book.save(sheet)
        ran = chartaudit("review", "import", sheet, "--study", root, "--reviewer", "Scripted")
        assert ran.status == 0, ran.err
        return ran.out

    def passed():
        with open_instance(Study(root)) as instance:
            last = [instance.get_latest_asset_check_evaluation_record(one.key) for one in WORKLIST_CHECKS]
        return [record.evaluation.passed for record in last]

    def validation():
        return {
            p.name: p.read_bytes()
            for p in [*(root / "tables").iterdir(), root / "report/index.html"]
            if p.stem not in MONITOR_TABLES
        }

    with ModelServer(agent) as model, ModelServer(judge()) as judging:
        add_settings(root, f'[data]\nmimic = "{export(tmp_path / "first", ["2025-12"])}"')
        add_settings(
            root, '[cases]\nscenarios = ["arrival"]\nsampling = "natural"\n[delegation]\ntarget_error = 0.2'
        )
        add_settings(
            root, f'[monitor]\ndata = "{export(tmp_path / "latest", PATIENTS)}"\nspot_check_share = 0.8'
        )
        prices = "prices = {input = 1, output = 1}"
        add_settings(root, f'[judge]\nmodel = "openai/judge"\napi_base = "{judging.url}"\n{prices}')
        add_settings(
            root, f'[systems.mine]\nmodel = "openai/mine"\napi_base = "{model.url}"\nshell = false\n{prices}'
        )
        ran = chartaudit("run", "--study", root, "--system", "mine")
        assert ran.status == 0, ran.err
        assert table(root, "delegation").query("system == 'mine'")["recommended"].all()
        before = validation()

        ran = monitor("2025-12", "2026-01", "--dry-run")
        assert ("10 to run" in ran.out, model.requests, (root / "store/monitor").exists()) == (
            True,
            [],
            False,
        ), ran
        (root / "store/monitor").mkdir()
        (root / "store/monitor/secret.json").write_text('{"secret": "fixed"}')

        ran = monitor("2025-12", "2026-01")
        assert (ran.status, len(model.requests)) == (0, 2 * 10), ran
        january = listed("2026-01")
        assert set(january.query("route == 'review'").index) == {UNSURE, UNCITED}
        assert set(january["route"]) == {"accept", "review", "spot_check"}
        with (sheets / "worklist.csv").open(encoding="utf-8-sig") as file:
            rows = list(csv.DictReader(file))
        assert {(r["verdict"], r["summary"], r["evidence"]) for r in rows if r["route"] == "spot_check"} == {
            ("", "", "")
        }
        assert {r["summary"] for r in rows if r["route"] != "spot_check"} == {"'=1+1"}
        assert "labevents:200" in january.loc[UNSURE, "evidence"]
        assert (monitor("2026-01-01", "2026-01-31").status, model.requests) == (0, [])
        assert listed("2026-01").equals(january)
        unchecked = table(root, "monitor")["bound"][0]
        assert "Acceptance goes on" in check("2026-01")
        assert table(root, "monitor")["bound"][0] < unchecked

        # The UI's way: a partition of the asset.
        with open_instance(Study(root)) as instance:
            instance.add_dynamic_partitions(MONTHS, ["2026-02"])
            job = study_definitions(Study(root)).resolve_implicit_global_asset_job_def()
            month = [dg.AssetKey("monitored_cases")]
            job.execute_in_process(instance=instance, partition_key="2026-02", asset_selection=month)
        assert "Acceptance goes on" in check("2026-02")
        assert passed() == [True, True]

        assert "SHIFTED since the validation" in monitor("2026-03", "2026-03").out
        assert (passed(), "accept" in set(listed("2026-03")["route"])) == ([False, True], True)
        assert "ACCEPTANCE HAS STOPPED" in check("2026-03")
        assert (passed(), set(listed("2026-03")["route"])) == ([False, False], {"review", "spot_check"})
        assert listed("2026-01")["route"].equals(january["route"])
        assert validation() == before

        # A looser target is no new validation.
        settings = root / "chartaudit.toml"
        settings.write_text(settings.read_text().replace("error = 0.2", "error = 0.5"))
        assert chartaudit("run", "--study", root, "--system", "mine").status == 0
        ran = monitor("2026-04", "2026-04")
        assert "no discharge yet: 1" in ran.out
        assert listed("2026-04")["reason"].tolist() == ["Acceptance has stopped."] * 3

        add_settings(root, "revision = 2")
        settings.write_text(settings.read_text().replace("[monitor]", "[monitor]\nmax_usd = 1e-9"))
        ran, paid = monitor("2026-01", "2026-05"), len(model.requests)
        assert (ran.status, "monitor.max_usd" in ran.err) == (1, True), ran
        assert listed("2026-05")["reason"].str.contains("not finished").all()
        settings.write_text(settings.read_text().replace("1e-9", "1"))
        ran = monitor("2026-01", "2026-05")
        assert (ran.status, paid + len(model.requests)) == (0, 2 * 3)
        assert "there was a change in revision" in ran.out
        assert listed("2026-05")["route"].tolist() == ["review"] * 3
    with open_instance(Study(root)) as instance:
        assert {"2026-01", "2026-02", "2026-03", "2026-04"} <= set(instance.get_dynamic_partitions(MONTHS))


@pytest.mark.parametrize(
    ("done", "due"),
    [
        ([], ("2026-02", "2026-02")),
        (["2026-01"], ("2026-01", "2026-02")),
        (["2020-01", "2026-01"], ("2025-12", "2026-02")),
        (["2150-12"], ("2150-12", "2151-01")),
    ],
)
def test_the_schedule_takes_the_last_whole_month_or_the_next_shifted_one(done, due):
    assert months_due(date(2026, 3, 15), done) == due


def test_the_schedule_is_off_and_spends_nothing_without_a_cap(study):
    def tick():
        with open_instance(study) as instance:
            repository = study_definitions(study).get_repository_def()
            schedule = repository.get_schedule_def("monitor_monthly")
            assert schedule.default_status == dg.DefaultScheduleStatus.STOPPED
            context = dg.build_schedule_context(instance, now, repository_def=repository)
            return schedule.evaluate_tick(context)

    now = datetime(2026, 3, 15, tzinfo=UTC)
    add_settings(study.root, '[monitor]\nsystems = ["mine"]')
    assert "monitor.max_usd" in tick().skip_message
    add_settings(study.root, "max_usd = 5")
    run = dg.DagsterRun("monitor", tags=tick().run_requests[0].tags)
    assert scope_of(study, run).period == ("2026-02", "2026-02")
