"""Not mapped is not absent: which scenarios are skipped, and whose cases stay unsettled."""

import pandas as pd
import pytest

from chartaudit.chart.vocabulary import CONCEPTS, ITEMS, items_of
from chartaudit.scenarios.concept_coverage import source_coverage
from chartaudit.scenarios.gaps import missing, unsettled, why_skipped
from chartaudit.scenarios.needs import MEASURES, READ, SHOWN, needs_of
from chartaudit.scenarios.rulings import Ruling
from chartaudit.scenarios.spec import load_specs
from chartaudit.sources.ingest import ingest
from chartaudit.study.cases import AnswerKey
from dbt_project.project import shared_models
from tests.support.cli import add_settings, chartaudit
from tests.support.mapping import confirm, confirm_suggestions, sheet_rows
from tests.support.sources import ANN, BEN, LAB_ITEMS, NOON, lab, write_source

NO_KEY = AnswerKey(evidence=(), absences=(), row_sets={}, audit_start=None, audit_end=None)
OF_BEN = {"subject_id": BEN, "hadm_id": 7002}
CREATININE = "select * from {{ ref('lab_results') }} where analyte = 'creatinine'"
DOSES = "select * from {{ ref('administrations') }} where drug ilike '%furosemide%'"
CODES = "select * from {{ ref('stg_diagnoses_icd') }} as d where {{ has_code(criteria, 'kidney', 'd') }}"


def dose(number, event, drug="Furosemide", patient=ANN):
    return {
        "subject_id": patient,
        "emar_id": number,
        "charttime": NOON,
        "event_txt": event,
        "medication": drug,
    }


def billed(*codes):
    """Tables of these diagnoses: each a stay, a code and its title."""
    rows = [{**stay, "icd_code": code, "icd_version": 10} for stay, code, _ in codes]
    titles = [{"icd_code": code, "icd_version": 10, "long_title": title} for _, code, title in codes]
    return {"diagnoses_icd": rows, "d_icd_diagnoses": titles}


def flowsheet(ours, of_ann, of_ben, *, label=None, unit=None):
    """Ann's value is under the chart's item. So is Ben's, unless it has a label of its own."""
    ann, ben = {"subject_id": ANN, "hadm_id": 7001, "stay_id": 1}, {**OF_BEN, "stay_id": 2}

    def reading(stay, itemid, value, unit=None):
        number = None if isinstance(value, str) else value
        return {
            **stay,
            "itemid": itemid,
            "charttime": NOON,
            "value": value,
            "valuenum": number,
            "valueuom": unit,
        }

    return {
        "icustays": [{**stay, "intime": NOON} for stay in (ann, ben)],
        "d_items": [{"itemid": ours, "label": ITEMS[ours].label}, {"itemid": 7, "label": label}],
        "chartevents": [
            *(reading(stay, ours, of_ann) for stay in (ann, ben)),
            reading(ben, 7 if label else ours, of_ben, unit),
        ],
    }


def reads(itemid):
    return f"select * from {{{{ ref('stg_chartevents') }}}} where itemid = {itemid}"


@pytest.fixture
def outcome(study, tmp_path):
    """Of a user's scenario with this rule: the patients whose cases it may settle, and the reasons."""

    def outcome(sql, **tables):
        (folder := tmp_path / "mine").mkdir(exist_ok=True)
        (folder / "rule.sql").write_text(sql)
        (folder / "criteria.csv").write_text(
            "name,kind,value,meaning\nkidney,icd10,N186,End stage renal disease"
        )
        spec = load_specs()["post-ct-aki"].model_copy(update={"folder": folder, "tables": ()})
        source = ingest(study, [write_source(tmp_path / "files", **tables)], synthetic=False)
        ruling = {"parameters": {}, "verdict": "no", "reason": "None.", "settled": True, "key": NO_KEY}
        given = {str(patient): Ruling(subject_id=patient, **ruling) for patient in (ANN, BEN)}
        rulings = unsettled(study.cache, spec, source, given).values()
        reasons = " ".join([why_skipped(spec, source) or "", *(ruling.reason for ruling in rulings)])
        return [ruling.subject_id for ruling in rulings if ruling.settled], reasons

    return outcome


@pytest.mark.parametrize(
    ("label", "settled"),
    [("Creat (POC)", [ANN]), ("", [ANN]), ("Local test 7", [ANN]), ("Urine creatinine", [ANN, BEN])],
)
def test_a_left_over_code_that_may_be_the_concept_unsettles_its_patients_alone(outcome, label, settled):
    items = [*LAB_ITEMS, {"itemid": 7, "label": label}]
    assert outcome(CREATININE, d_labitems=items, labevents=[lab(1), lab(2, itemid=7, **OF_BEN)])[0] == settled


def test_values_in_another_unit_settle_nothing(outcome):
    labs = [lab(1, valueuom="mg/dL"), lab(2, valuenum=106, valueuom="mg/dL", **OF_BEN)]
    settled, reasons = outcome(CREATININE, labevents=labs)
    assert settled == [ANN]
    assert "may bear on creatinine (`chartaudit source check`" in reasons


@pytest.mark.parametrize(
    ("itemid", "known", "unknown"),
    [(223900, "Confused", "Muddled"), (228332, "Positive", "Abnormal"), (223758, "Full code", "Level 3")],
)
def test_an_answer_in_unknown_words_unsettles_its_patient(outcome, itemid, known, unknown):
    assert outcome(reads(itemid), **flowsheet(itemid, known, known))[0] == [ANN, BEN]
    assert outcome(reads(itemid), **flowsheet(itemid, known, unknown))[0] == [ANN]


@pytest.mark.parametrize(
    ("itemid", "mapped", "strange", "unit", "settled"),
    [
        (220045, 80, 130, "/min", [ANN]),
        (220045, 80, 130, None, [ANN]),
        (220045, 80, 130, "kg", [ANN, BEN]),
        (220179, 120, "84/50", None, [ANN]),
        (223900, "Oriented", "Confused", None, [ANN]),
        (223900, "Oriented", "Clear", None, [ANN, BEN]),
        (228096, 0, -4, None, [ANN]),
        (228332, "Negative", "Positive", None, [ANN]),
    ],
)
def test_a_reading_under_a_strange_label_goes_by_its_values(
    outcome, study, itemid, mapped, strange, unit, settled
):
    assert (
        outcome(reads(itemid), **flowsheet(itemid, mapped, strange, label="R ZX9", unit=unit))[0] == settled
    )
    confirm(study, ("flowsheet", "7", "other"))
    assert outcome(reads(itemid))[0] == [ANN, BEN]


def test_an_empty_column_of_vital_signs_shows_nothing(outcome):
    stay = {"subject_id": ANN, "stay_id": 3}
    tables = {
        "edstays": [{**stay, "intime": NOON}],
        "vitalsign": [{**stay, "charttime": NOON, "heartrate": 80}],
    }
    rule = "select * from {{ ref('vital_signs') }} where vital = "
    assert outcome(f"{rule} 'heart_rate'", **tables)[0] == [ANN, BEN]
    assert "not shown to carry respiratory rate" in outcome(f"{rule} 'respiratory_rate'")[1]


def test_doses_charted_as_given_count_or_leave_cases_unsettled(outcome, study):
    assert outcome(DOSES, emar=[dose(1, "Given")])[0] == []
    assert outcome(DOSES, emar=[dose(1, "Administered"), dose(2, "Given", patient=BEN)])[0] == [ANN]
    confirm(study, ("dose_event", "Given", "Administered"))
    assert outcome(DOSES)[0] == [ANN, BEN]


@pytest.mark.parametrize(
    ("drug", "settled"), [("Lasix", [ANN]), ("00409610204", [ANN]), ("Zosyn", [ANN, BEN])]
)
def test_a_drug_under_a_name_that_the_rule_would_miss(outcome, drug, settled):
    assert outcome(DOSES, emar=[dose(1, "Administered"), dose(2, "Administered", drug, BEN)])[0] == settled


def test_snomed_alone_is_not_an_absent_icd_code(outcome):
    ann, icd = {"subject_id": ANN, "hadm_id": 7001}, ("I10", "Hypertension")
    assert outcome(CODES, **billed((ann, "46177005", "End-stage renal disease")))[0] == []
    assert outcome(CODES, **billed((ann, *icd), (OF_BEN, "64730000", "Sinus rhythm")))[0] == [ANN]
    assert outcome(CODES, **billed((ann, *icd), (ann, "64730000", "Sinus rhythm")))[0] == [ANN, BEN]
    assert outcome(CODES, **billed((ann, *icd), (ann, "46177005", "End-stage renal disease")))[0] == [BEN]


@pytest.mark.parametrize(
    ("sql", "lacking"),
    [
        (DOSES, "doses given"),
        ("select * from {{ ref('dialysis') }}", "dialysis"),
        ("select died from {{ ref('admission_windows') }}", "deaths"),
        ("select dod from {{ ref('stg_patients') }}", "dates of death"),
        ("select * from {{ ref('stg_omr') }}", "rows in omr"),
        ("select * from {{ ref('stg_labevents') }} where itemid in (51003)", "the itemids 51003"),
        (f"{CREATININE} and flag = 'abnormal'", "values of flag"),
        ("select age from {{ ref('admission_windows') }}", "values of age"),
        (f"{CREATININE} and charttime < now() + interval 6 hour", "times of day in labevents"),
    ],
)
def test_what_a_source_does_not_hold_it_has_not_shown_to_be_absent(outcome, sql, lacking):
    settled, reasons = outcome(
        sql,
        patients=[{"subject_id": ANN}, {"subject_id": BEN}],
        prescriptions=[{**OF_BEN, "drug": "Furosemide", "starttime": NOON}],
        labevents=[lab(number, charttime="2150-03-11") for number in range(3)],
    )
    assert settled == []
    assert f"not shown to carry {lacking} (" in reasons


def test_a_rule_can_say_that_it_allows_for_what_is_missing(outcome):
    assert outcome("-- allows for missing: dialysis\nselect * from {{ ref('dialysis') }}")[0] == [ANN, BEN]


def test_the_user_can_vouch_for_a_concept_that_no_patient_had(outcome, study):
    confirm(study, ("concept", "concept:dialysis", "recorded"))
    assert outcome("select * from {{ ref('dialysis') }}")[0] == [ANN, BEN]


def test_needs_are_found_for_the_shipped_rules_and_through_every_shared_model():
    needs = needs_of(load_specs()["post-ct-aki"])
    assert {"creatinine", "ct_scan", "dialysis", "diagnosis", "order:CT Scan"} <= needs.shown
    assert not {"potassium", "dose_event"} & needs.read
    # A new model that reads codes or words must say what it needs.
    declared = " ".join([*SHOWN.values(), *READ.values(), *(model for model, _ in MEASURES.values())]).split()
    coded = {n for n, m in shared_models().items() if "itemid" in m.text and m.path.parent.name == "concepts"}
    assert coded - set(declared) == {"hemolysed_specimens"}
    assert all(items_of(name) for name in CONCEPTS)
    assert {item.concept for item in ITEMS.values()} == set(CONCEPTS)


def test_the_synthetic_hospital_has_no_gaps_however_small(study, tmp_path):
    source = ingest(study, [write_source(tmp_path / "files")], synthetic=True)
    specs = list(load_specs().values())
    assert [missing(spec, source, needs_of(spec)) for spec in specs] == [[]] * len(specs)
    assert source_coverage(study.cache, source, specs).gaps == []


@pytest.mark.slow
def test_source_check_explains_and_drafts_and_local_lab_ids_never_give_a_settled_no(study, tmp_path):
    stay = {"subject_id": ANN, "hadm_id": 7001, "stay_id": 1}
    scan = {**stay, "starttime": "2150-03-11 10:00:00", "endtime": "2150-03-11 10:30:00", "itemid": 221214}
    order = {"poe_id": "1", "subject_id": ANN, "hadm_id": 7001, "ordertime": "2150-03-11 09:00:00"}
    files = write_source(
        tmp_path / "files",
        d_labitems=[{"itemid": 7, "label": "Creatinine"}],
        labevents=[
            lab(1, itemid=7, valuenum=80, valueuom="umol/L", charttime="2150-03-11 06:00:00"),
            lab(2, itemid=7, valuenum=177, valueuom="umol/L", charttime="2150-03-12 18:00:00"),
        ],
        icustays=[{**stay, "intime": NOON, "outtime": "2150-03-14 12:00:00"}],
        d_items=[{"itemid": itemid, "label": ITEMS[itemid].label} for itemid in (221214, 225441)],
        procedureevents=[scan],
        poe=[order | {"order_type": "Radiology", "order_subtype": "CT Scan", "transaction_type": "New"}],
        **billed(({"subject_id": ANN, "hadm_id": 7001}, "I10", "Hypertension")),
    )
    add_settings(study.root, f'[data]\nmimic = ["{files}"]\n[cases]\nscenarios = ["post-ct-aki"]')
    checked = chartaudit("source", "check", "--study", study.root)
    assert checked.status == 0, checked.err
    assert "Skipped:\n  post-ct-aki: the source was not shown to carry creatinine." in checked.out
    assert "50912 Creatinine (Blood)" in [row["maps_to"] for row in sheet_rows(study)]
    ran = chartaudit("prepare", "--study", study.root)
    assert "post-ct-aki is skipped because the source was not shown to carry creatinine" in ran.err

    confirm_suggestions(study)
    assert "Can run:\n  post-ct-aki\n" in chartaudit("source", "check", "--study", study.root).out
    assert chartaudit("run", "--study", study.root).status == 0
    [case] = pd.read_parquet(study.tables / "cases.parquet").itertuples()
    assert (case.rule_verdict, case.settled) == ("yes", True)
    coverage = pd.read_parquet(study.tables / "coverage.parquet").set_index("concept")
    assert coverage.loc["creatinine"].tolist() == ["mapped", 2, 0, "post-ct-aki"]
