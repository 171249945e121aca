"""One small export, in the habits of several servers, read once."""

from datetime import datetime

import pytest

from chartaudit.chart.own_ids import chart_id
from chartaudit.scenarios.concept_coverage import source_coverage
from chartaudit.scenarios.gaps import unsettled
from chartaudit.scenarios.rulings import Ruling
from chartaudit.scenarios.spec import load_specs
from chartaudit.sources.mapping.findings import read_findings
from chartaudit.sources.source import read_source
from chartaudit.study.folder import Study
from chartaudit.study.settings import Settings
from dbt_project.adapting import prepare_source
from tests.chartaudit.scenarios.test_gaps import NO_KEY
from tests.support.fhir import (
    ANN,
    HL7,
    PATIENT,
    PERSONAL,
    at,
    attachment,
    bundle,
    coded,
    encounter,
    observation,
    resource,
    to,
    write_document,
    write_lines,
)
from tests.support.sources import read_parquet, read_table

CREATININE, STAY = coded("2160-0", "Creatinine"), to("Encounter/stay")
ICD10 = "http://hl7.org/fhir/sid/icd-10-cm"


def lab(name, value, **more):
    return observation(name, CREATININE, valueQuantity={"value": value, "unit": "mg/dL"}, **more)


def bed(name, first, last):
    return {
        "location": to("Location?identifier=u|7" if name == "ed" else f"Location/{name}"),
        "period": {"start": first, "end": last},
    }


def dose(name, status, **more):
    own = {"status": status, "effectiveDateTime": at(6), "medicationCodeableConcept": {"text": name}}
    return resource("MedicationAdministration", name, **own | more)


def document(name, kind, attached, **more):
    own = {"status": "current", "type": kind, "date": at(8), "content": [{"attachment": attached}]}
    return resource("DocumentReference", name, **own | more)


PLACES = [
    {
        "resourceType": "Location",
        "id": "ed",
        "name": "Main ED",
        "identifier": [{"system": "u", "value": "7"}],
    },
    {"resourceType": "Location", "id": "icu", "name": "4 West", "type": [coded("ICU", system=HL7)]},
    {"resourceType": "Location", "id": "home", "name": "12 Larkspur Lane", "physicalType": coded("ho")},
    *(
        {"resourceType": "Location", "id": name, "physicalType": coded("bd"), "partOf": to("Location/icu")}
        for name in ("bed1", "bed2")
    ),
]
ENCOUNTERS = [
    encounter(
        "stay", "IMP", at(1), at(9),
        location=[bed("ed", at(1), at(1, "18:00")), bed("bed1", at(2), at(3)), bed("bed2", at(3), at(5))],
        hospitalization={"dischargeDisposition": coded("snf", system=f"{HL7}discharge-disposition")},
        diagnosis=[{"condition": to("Condition/sepsis"), "rank": 1}],
    ),
    encounter("mistaken", "IMP", at(20), at(22), status="entered-in-error"),
    encounter("clinic", "AMB", at(25), at(25, "13:00")),
]  # fmt: skip
LABS = [
    lab("absolute", 1.1, subject=to("https://fhir.example/r4/Patient/ann/_history/2")),
    lab("searched", 1.2, subject=to("Patient?identifier=http://hospital.example/mrn%7CMRN-77")),
    lab("utc", 1.3, effectiveDateTime="2021-07-04T02:30:00Z"),
    lab("corrected", 9.9, meta={"versionId": "1"}),
    lab("corrected", 1.4, meta={"versionId": "2"}),
    lab("twice", 1.5),
    lab("twice", 1.5),
    lab("wrong", 7.0, status="entered-in-error"),
    lab("vague", 7.1, effectiveDateTime="2021-07"),
    lab("stranger", 7.2, subject=to("Patient/nobody")),
    lab("deleted", 7.3),
    observation("bound", CREATININE, valueQuantity={"value": 0.2, "comparator": "<", "unit": "mg/dL"}),
    observation("as-text", CREATININE, valueString="1.7"),
    observation("si", coded("14682-9"), valueQuantity={"value": 176.8, "unit": "umol/L"}),
]
BEDSIDE = [
    observation("pressure", coded("85354-9"), "vital-signs", component=[
        {"code": coded(code), "valueQuantity": {"value": value, "unit": "mm[Hg]"}}
        for code, value in (("8480-6", 91), ("8462-4", 52))
    ]),
    observation("verbal", coded("9270-0"), "survey", valueCodeableConcept=coded("LA6560-2")),
    observation("fever", {"coding": [*coded("8716-3")["coding"], *coded("8310-5")["coding"]]}, "vital-signs",
        effectiveDateTime=at(1, "13:00"), valueQuantity={"value": 39, "unit": "Cel"}),
    observation("form", coded("93025-5"), "survey", component=[
        {"code": coded("56799-0"), "valueString": "12 Larkspur Lane"},
        {"code": {"text": "Daughter's phone"}, "valueString": "555-0142"},
    ]),
]  # fmt: skip
CULTURES = [
    observation("grew", coded("600-7", "Bacteria identified in Blood by Culture"),
        valueCodeableConcept={"text": "Escherichia coli"}, hasMember=[to("Observation/panel")]),
    observation("panel", coded("50545-3", "Bacterial susceptibility panel"),
        hasMember=[to("Observation/mic")]),
    observation("mic", coded("18970-4", "Piperacillin+Tazobactam [Susceptibility]"),
        valueQuantity={"value": 128, "comparator": ">="}, interpretation=[coded("R")]),
    observation("sterile", coded("630-4", "Bacteria identified in Urine by Culture"),
        valueString="No growth"),
]  # fmt: skip
DRUGS = [
    {"resourceType": "Medication", "id": "cef", "code": {"text": "ceftriaxone"}},
    resource("MedicationRequest", "ordered", status="active", intent="order", authoredOn=at(6),
        encounter=STAY, medicationReference=to("Medication/cef")),
    resource("MedicationRequest", "draft", status="draft", intent="order", authoredOn=at(6),
        encounter=STAY, medicationReference=to("Medication/cef")),
    dose("heparin", "not-done"),
    dose("insulin", "entered-in-error"),
    dose("warfarin", "completed", dosage={"method": {"text": "Held"}}),
    dose("inner", "completed", medicationCodeableConcept=None, medicationReference=to("#m"),
        contained=[{"resourceType": "Medication", "id": "m", "code": {"text": "aspirin"}}]),
]  # fmt: skip
NOTES = [
    document("summary", coded("18842-5"), attachment("<p>Went home.</p>", "text/html")),
    document("older", {"text": "Progress note"}, attachment("First try."), status="superseded"),
    document("newer", {"text": "Progress note"}, {"url": "https://fhir.example/r4/Binary/b1"},
        relatesTo=[{"code": "replaces", "target": to("DocumentReference/older")}]),
    {"resourceType": "Binary", "id": "b1", **attachment("Second try.")},
    document("consult", {"text": "Consult note"}, attachment("Seen."), status="superseded", author=[ANN]),
    document("scan", {"text": "Consent"}, attachment("%PDF-1.4", "application/pdf")),
    document("copy", {"text": "Imaging"}, attachment("No bleed.")),
    resource("DiagnosticReport", "ct", status="final", code={"text": "CT head"}, category=[coded("RAD")],
        effectiveDateTime=at(2), presentedForm=[attachment("No bleed.")]),
]  # fmt: skip
CONDITIONS = [
    resource("Condition", "sepsis", code={
        "coding": [{"system": "http://snomed.info/sct", "code": "91302008"},
            {"system": ICD10, "code": "A41.9"}, {"system": ICD10, "code": "R65.20"},
            {"system": "http://hl7.org/fhir/sid/icd-9-cm", "code": "038.9"}]
    }),
    resource("Condition", "ruled-out", code=coded("I26.99", system=ICD10), encounter=STAY,
        verificationStatus=coded("refuted")),
    resource("Procedure", "declined", status="not-done", encounter=STAY, performedDateTime=at(4),
        code=coded("5A1D70Z", system="urn:oid:2.16.840.1.113883.6.4")),
]  # fmt: skip

RXNORM = "http://www.nlm.nih.gov/research/umls/rxnorm"
SNOMED = "http://snomed.info/sct"
KIDNEYS = "select * from {{ ref('lab_results') }} where analyte = 'creatinine'"
DOSES = "select * from {{ ref('administrations') }} where drug ilike '%ceftriaxone%'"
CODES = "select * from {{ ref('stg_diagnoses_icd') }}"
BREATHS = "select * from {{ ref('vital_signs') }} where vital = 'respiratory_rate'"
RULES = {KIDNEYS, DOSES, CODES, BREATHS}


def in_emergency(code, **value):
    return observation("", code, "vital-signs", effectiveDateTime=at(12, "13:00"), **value)


UNREAD = {
    "pdf": (document("", {"text": "Consult"}, attachment("%PDF-1.4", "application/pdf")), RULES),
    "stay-with-no-day": (encounter("", "IMP", "2021-08", "2021-08"), RULES),
    "own-class": (
        encounter("", "4", at(20), at(24), hospitalization={"dischargeDisposition": {"text": "Home"}}),
        RULES,
    ),
    "day-case": (
        encounter(
            "", "4", at(20), at(20, "16:00"), hospitalization={"dischargeDisposition": {"text": "Home"}}
        ),
        set(),
    ),
    "result-with-no-day": (lab("", 4, effectiveDateTime="2021-07"), {KIDNEYS}),
    "other-test": (observation("", coded("2093-3", "Cholesterol"), effectiveDateTime="2021"), set()),
    "local-vital": (in_emergency(coded("5", "R ZX9", "urn:ours"), valueInteger=32), {BREATHS}),
    "vital-in-words": (in_emergency(coded("9279-1"), valueString="over 30"), {BREATHS}),
    "vital-as-text": (in_emergency(coded("9279-1"), valueString="32"), set()),
    "other-reading": (in_emergency(coded("6", "Weight", "urn:ours"), valueInteger=32), set()),
    "in-error": (lab("", 4, status="entered-in-error"), set()),
    "strange-label": (
        observation("", coded("77", "KRE-S", "urn:ours"), valueQuantity={"value": 310, "unit": "umol/L"}),
        {KIDNEYS},
    ),
    "known-label": (
        observation("", coded("78", "Magnesium", "urn:ours"), valueQuantity={"value": 2, "unit": "mg/dL"}),
        set(),
    ),
    "dangling-drug": (
        dose("", "completed", medicationCodeableConcept=None, medicationReference=to("Medication/gone")),
        {DOSES},
    ),
    "ingredient": (dose("", "completed", medicationCodeableConcept=coded("2193", system=RXNORM)), {DOSES}),
    "product": (dose("", "completed", medicationCodeableConcept=coded("1665021", system=RXNORM)), {DOSES}),
    "local-drug": (
        dose("", "completed", medicationCodeableConcept=coded("CTX1", system="urn:ours")),
        {DOSES},
    ),
    "other-drug": (dose("", "completed", medicationCodeableConcept=coded("4603", system=RXNORM)), set()),
    "named": (
        dose("", "completed", medicationCodeableConcept=coded("1665021", "cefTRIAXone", RXNORM)),
        set(),
    ),
    "dangling-code": (
        resource("Condition", "", code=coded("N18.6", system=ICD10), encounter=to("Encounter/gone")),
        {CODES},
    ),
    "problem-list": (resource("Condition", "", code=coded("46177005", system=SNOMED)), {CODES}),
    "other-problem": (resource("Condition", "", code=coded("J45.909", system=ICD10)), set()),
}
"""A patient for each, with the one resource that they have, and the rules whose verdicts it could change."""


@pytest.fixture(scope="module")
def unread(tmp_path_factory):
    export, study = tmp_path_factory.mktemp("export"), Study.open(tmp_path_factory.mktemp("study"))
    theirs = (one | {"id": name, "subject": to(f"Patient/{name}")} for name, (one, _) in UNREAD.items())
    patients = ({"resourceType": "Patient", "id": name, "birthDate": "1950"} for name in UNREAD)
    sound = PATIENT, ENCOUNTERS[0], lab("one", 1), dose("aspirin", "completed"), CONDITIONS[0]
    visits = (
        encounter(f"visit-{name}", "EMER", at(12), at(13), subject=to(f"Patient/{name}")) for name in UNREAD
    )
    misfiled = lab("misfiled", 4, subject=to("Patient/merged-away"), encounter=to("Encounter/second"))
    second = encounter("second", "IMP", at(2), at(4), subject=to("Patient/merged"))
    merged = {"resourceType": "Patient", "id": "merged", "birthDate": "1950", "deceasedBoolean": True}
    write_lines(export / "all.ndjson", *sound, *patients, *theirs, *visits, misfiled, second, merged)
    return study, prepare_source(study, Settings(data={"fhir": [str(export)]}), [])


@pytest.mark.parametrize("rule", [KIDNEYS, DOSES, CODES, BREATHS], ids=["labs", "doses", "codes", "vitals"])
def test_a_row_that_rules_cannot_read_unsettles_its_patient_where_it_could_matter(unread, tmp_path, rule):
    study, source = unread
    (tmp_path / "rule.sql").write_text(rule)
    (tmp_path / "criteria.csv").write_text(
        "name,kind,value,meaning\nkidney,icd10,N186,End stage renal disease"
    )
    spec = load_specs()["post-ct-aki"].model_copy(update={"folder": tmp_path, "tables": ()})
    ruling = {"parameters": {}, "verdict": "no", "reason": "None.", "settled": True, "key": NO_KEY}
    given = {name: Ruling(subject_id=chart_id(name), **ruling) for name in ("ann", "merged", *UNREAD)}
    rulings = unsettled(study.cache, spec, source, given)
    assert {name for name, one in rulings.items() if not one.settled} == {
        *(name for name, (_, rules) in UNREAD.items() if rule in rules),
        *(["merged"] if rule == KIDNEYS else []),
    }
    assert "notes that rules cannot read, since its attachment is not plain" in rulings["pdf"].reason


def test_the_sheet_says_what_to_do_with_a_lost_reading(unread):
    coverage = source_coverage(unread[0].cache, unread[1], [load_specs()["pneumonia-curb65"]])
    [entry] = [entry for entry in coverage.to_confirm if entry.label == "R ZX9"]
    assert (entry.kind, entry.rows) == ("flowsheet", 1)
    assert "Export it under its LOINC code, or map it to other" in entry.problem


def test_a_death_with_no_date_is_a_loss(unread):
    assert [loss.rows for loss in read_findings(unread[0].cache).losses if loss.table == "patients"] == [1]


def test_an_rxnorm_ingredient_is_suggested(unread):
    suggested = {entry.code: entry.maps_to for entry in read_findings(unread[0].cache).entries}
    assert (suggested["local:rxnorm:2193"], suggested["local:rxnorm:1665021"]) == ("Ceftriaxone", "")


@pytest.fixture(scope="module")
def adapted(tmp_path_factory):
    export = tmp_path_factory.mktemp("export")
    write_lines(export / "e8f2", *PLACES, *ENCOUNTERS, *LABS[:4], *CONDITIONS)
    write_lines(export / "more" / "2.ndjson.gz", *LABS[4:], *BEDSIDE, *CULTURES, *DRUGS, *NOTES)
    own = bundle(PATIENT, lab("bundled", 1.6, subject=to("urn:uuid:1234")), ann="urn:uuid:1234")
    own["entry"].append({"request": {"method": "DELETE", "url": "Observation/deleted"}})
    write_document(export / "Annabel_Quillfeather.json", own)
    study = Study.open(tmp_path_factory.mktemp("study"))
    prepare_source(study, Settings(data={"fhir": [str(export)], "timezone": "America/New_York"}), [])
    return study


def cells(study, table, *columns):
    return sorted((tuple(row[name] for name in columns) for row in read_table(study, table)), key=str)


def test_a_stay_is_told_from_its_beds(adapted):
    assert cells(adapted, "admissions", "hadm_id", "edregtime", "discharge_location") == [
        (chart_id("stay"), datetime(2021, 7, 1, 12), "SKILLED NURSING FACILITY")
    ]
    assert cells(adapted, "icustays", "first_careunit", "intime", "outtime") == [
        ("4 West", datetime(2021, 7, 2, 12), datetime(2021, 7, 5, 12))
    ]
    assert cells(adapted, "omr", "result_name") == [("Visit",)]


def test_each_result_that_stands_is_there_once(adapted):
    labs = {row["valuenum"]: row for row in read_table(adapted, "labevents")}
    assert len(read_table(adapted, "labevents")) == len(labs)
    assert labs.keys() == {1.1, 1.2, 1.3, 1.4, 1.5, 1.6, 1.7, 2.0, None}
    assert labs[None]["value"] == "<0.2"
    assert labs[1.3]["charttime"] == datetime(2021, 7, 3, 22, 30)
    assert {(row["itemid"], row["hadm_id"]) for row in labs.values()} == {(50912, chart_id("stay"))}


def test_vital_signs_go_where_the_patient_was(adapted):
    assert cells(adapted, "chartevents", "valuenum") == [(4,), (52,), (91,)]
    assert cells(adapted, "vitalsign", "temperature") == [(102.2,)]


def test_a_culture_has_its_susceptibilities(adapted):
    assert cells(
        adapted, "microbiologyevents", "spec_type_desc", "org_name", "ab_name", "interpretation"
    ) == [
        ("BLOOD CULTURE", "ESCHERICHIA COLI", "PIPERACILLIN/TAZO", "R"),
        ("Urine", None, None, None),
    ]


def test_statuses_mean_what_they_say(adapted):
    assert cells(adapted, "emar", "medication", "event_txt") == [
        ("aspirin", "Administered"),
        ("heparin", "Not Given"),
        ("warfarin", "Not Given"),
    ]
    assert cells(adapted, "prescriptions", "drug") == [("ceftriaxone",)]
    assert cells(adapted, "diagnoses_icd", "icd_code", "icd_version", "seq_num") == [
        ("A419", 10, 1),
        ("R6520", 10, None),
    ]
    assert cells(adapted, "procedures_icd", "icd_code") == []


def test_notes_keep_their_types(adapted):
    assert cells(adapted, "discharge", "hadm_id", "text") == [(chart_id("stay"), "Went home.")]
    assert cells(adapted, "radiology", "text") == [("No bleed.",)]
    assert cells(adapted, "radiology_detail", "field_value") == [("CT head",)]
    assert cells(adapted, "notes", "note_type", "text") == [
        ("Consult note", "Seen."),
        ("Progress note", "Second try."),
    ]


def test_what_was_left_out_is_counted_with_its_place(adapted):
    account = "\n".join(map(str, read_source(adapted.cache).left_out))
    for told in (
        "notes: 1 row left out, since its attachment is not plain text or HTML. First: more/2.ndjson",
        "labevents: 1 row left out, since its date has no day",
        "labevents: 1 row left out, since it names no patient",
        "Observation: 2 rows left out, since it was exported again",
        "Observation: 1 row left out, since a bundle deletes it",
        "Encounter: 1 row left out, since its status is entered-in-error",
    ):
        assert told in account


def test_no_name_address_or_phone_number_is_copied(adapted):
    files = [path for path in adapted.root.rglob("*") if path.is_file()]
    kept = " ".join(str(read_parquet(p) if p.suffix == ".parquet" else p.read_bytes()) for p in files)
    assert "ceftriaxone" in kept
    assert [word for word in PERSONAL if word in kept] == []
