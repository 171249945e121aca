"""The open records that others converted to FHIR and OMOP. They are looked for beside the demo."""

import csv
import gzip
import re
from collections import Counter

import orjson
import pytest

from chartaudit.chart.own_ids import chart_id
from chartaudit.scenarios.gaps import unsettled, why_skipped
from chartaudit.scenarios.rulings import read_rulings, read_verdicts
from chartaudit.scenarios.spec import load_specs
from chartaudit.sources.source import read_source
from chartaudit.study.folder import Study
from chartaudit.study.settings import CaseSettings, Settings
from dbt_project.adapting import prepare_source
from dbt_project.rules import build_rules
from tests.support.cli import CHECKOUT, add_settings, board, chartaudit, table
from tests.support.mapping import confirm, sheet_rows
from tests.support.sources import read_table, write_text

pytestmark = [pytest.mark.demo, pytest.mark.xdist_group("open_records")]
READMISSION = load_specs()["readmission-30d"]


@pytest.fixture(scope="module")
def records(demo_folder):
    if not (folder := demo_folder.parent / "other-formats").is_dir():
        pytest.skip(f"put the open FHIR and OMOP records in {folder}")
    return folder


def csv_rows(path):
    with gzip.open(path, "rt") as file:
        return list(csv.DictReader(file))


def readmissions(root, data, admissions):
    """The study, its source, and the ruling on every admission, whether or not the cohort takes it."""
    study = Study.open(root)
    listing = study.root / "cases.csv"
    rows = [
        (READMISSION.id, orjson.dumps({"subject_id": chart_id(subject), "hadm_id": chart_id(stay)}).decode())
        for subject, stay in admissions
    ]
    with listing.open("w", newline="") as file:
        csv.writer(file).writerows([("scenario_id", "params_json"), *rows])
    cases = CaseSettings(cohort_file=str(listing))
    source = prepare_source(study, Settings(data=data, cases=cases), [READMISSION])
    build_rules(study, source, [READMISSION], cases, lambda _: None)
    found = read_rulings(study.cache, READMISSION, read_verdicts(study.cache, READMISSION))
    rulings = unsettled(study.cache, READMISSION, source, found).values()
    return study, source, {int(ruling.parameters["hadm_id"]): ruling for ruling in rulings}


@pytest.fixture(scope="module")
def original(studies, demo_folder):
    rows = csv_rows(demo_folder / "hosp" / "admissions.csv.gz")
    admissions = [(row["subject_id"], row["hadm_id"]) for row in rows]
    return readmissions(studies / "readmissions", {"mimic": [str(demo_folder)]}, admissions)


def fhir_admissions(folder):
    """By MIMIC-IV's hadm_id, the conversion's own ids of the patient and the admission."""
    with gzip.open(folder / "fhir" / "MimicEncounter.ndjson.gz") as file:
        return {
            int(one["identifier"][0]["value"]): (one["subject"]["reference"].split("/")[1], one["id"])
            for one in map(orjson.loads, file)
        }


def omop_admissions(folder):
    return {
        int(number): (row["person_id"], row["visit_occurrence_id"])
        for row in csv_rows(folder / "visit_occurrence.csv.gz")
        if (number := row["visit_source_value"].split("|")[1]).isdigit()
    }


@pytest.fixture(scope="module", params=["fhir", "omop"])
def converted(request, studies, records):
    folder = records / f"mimic-iv-demo-{request.param}"
    ids = {"fhir": fhir_admissions, "omop": omop_admissions}[request.param](folder)
    study, source, rulings = readmissions(studies / folder.name, {request.param: [str(folder)]}, ids.values())
    return (
        request.param,
        study,
        source,
        {hadm_id: rulings[chart_id(own)] for hadm_id, (_, own) in ids.items()},
    )


def test_a_settled_readmission_has_mimics_verdict(original, converted):
    theirs, ours = original[2], converted[3]
    settled = {hadm_id: ruling for hadm_id, ruling in ours.items() if ruling.settled}
    assert len(ours) == 275
    assert {
        k: (r.reason, theirs[k].reason) for k, r in settled.items() if r.verdict != theirs[k].verdict
    } == {}
    assert {ruling.verdict for ruling in settled.values()} >= {"yes", "no", "lack_of_data"}


def test_admissions_are_found_whatever_their_class(original, converted):
    def ends(study):
        return Counter(
            (row["dischtime"], row["hospital_expire_flag"]) for row in read_table(study, "admissions")
        )

    assert ends(converted[1]) == ends(original[0])


def test_scenarios_that_need_labs_say_so(converted):
    needing = [
        spec for spec in load_specs().values() if "labevents" in spec.tables and spec.notes != "decisive"
    ]
    assert len(needing) > 5
    assert all("labevents" in why_skipped(spec, converted[2]) for spec in needing)


def test_neither_an_order_nor_a_withheld_dose_is_given(converted):
    kind, study, source, _ = converted
    events = Counter(row["event_txt"] for row in read_table(study, "emar"))
    if kind == "fhir":
        withheld = ("Not Given", "Not Flushed", "Hold Dose", "Not Given per Sliding Scale")
        assert sum(events[word] for word in withheld) == 186
    else:
        assert (events, source.tables["prescriptions"].rows) == ({}, 18_229)


def test_charted_heart_rhythms_are_no_diagnoses(converted):
    assert {row["icd_version"] for row in read_table(converted[1], "diagnoses_icd")} == {9, 10}


def run_to_a_leaderboard(root):
    """Returns the attempts that have a reference."""
    ran = chartaudit("run", "--study", root)
    assert ran.status == 0, ran.err
    assert board(root).loc["oracle", "accuracy"] == 1
    assert len(table(root, "coverage")) > 0
    return table(root, "attempts").dropna(subset="reference")


@pytest.mark.parametrize(
    ("kind", "name", "verdict"),
    [("fhir", "synthea-fhir-bundles", "lack_of_data"), ("omop", "synthea-omop", "no")],
)
def test_synthea_runs_a_scenario_with_labs_once_mapped(records, tmp_path, kind, name, verdict):
    study = Study.open(tmp_path)
    chosen = '[cases]\nscenarios = ["renal-trajectory"]\nsampling = "natural"'
    add_settings(study.root, f'[data]\n{kind} = ["{records / name}"]\n{chosen}')
    assert "not shown to carry ICD diagnoses" in chartaudit("source", "check", "--study", study.root).out
    codes = [row for row in sheet_rows(study) if row["kind"] in ("diagnosis", "procedure_code")]
    assert any(row["maps_to"].startswith("icd10:") for row in codes)
    choices = [(row["kind"], row["code"], row["maps_to"] or "other") for row in codes]
    confirm(
        study, *choices, *(("concept", f"concept:{one}", "recorded") for one in ("dialysis", "diagnosis"))
    )
    assert set(run_to_a_leaderboard(study.root)["reference"]) == {verdict}


def test_the_manuals_scenario_runs_on_syntheas_notes(records, tmp_path):
    root, page = Study.open(tmp_path).root, (CHECKOUT / "docs" / "fhir.md").read_text()
    for name, text in re.findall(r"`study/(\S+)`:\n\n```\w+\n(.*?)```", page, re.DOTALL):
        write_text(root / name, text)
    chosen = '[cases]\nscenarios = ["complaint"]\nper_scenario = 6'
    add_settings(root, f'[data]\nfhir = ["{records / "synthea-bulk-fhir"}"]\n{chosen}')
    assert set(run_to_a_leaderboard(root)["reference"]) == {"yes", "no"}
    assert len(read_table(Study.open(root), "notes")) == 1_215
    assert "Encounter.location" not in {one.what for one in read_source(Study.open(root).cache).left_out}
