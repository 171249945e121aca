"""One small database with no vocabulary, partly in CDM 5.3 and saved by several tools, read once."""

from datetime import datetime

import duckdb
import pytest

from chartaudit.sources.mapping.findings import read_findings
from chartaudit.sources.omop.reader import find, read
from chartaudit.study.errors import BadInput
from chartaudit.study.folder import Study
from chartaudit.study.progress import silent
from chartaudit.study.settings import Settings
from dbt_project.adapting import prepare_source
from tests.support.sources import read_parquet, read_table, write_text

FILES = {
    "PERSON.txt": """PERSON_ID|GENDER_CONCEPT_ID|YEAR_OF_BIRTH|PERSON_SOURCE_VALUE
        1|8532|1960|Quillfeather""",
    "location.csv": """location_id,address_1
        1,12 Larkspur Lane""",
    "cdm.visit_occurrence.csv.gz": """visit_occurrence_id,person_id,visit_concept_id,visit_start_date,\
visit_start_datetime,visit_end_date,visit_end_datetime,discharge_to_concept_id
        10,1,9203,2021-07-01,2021-07-01 08:00:00,2021-07-01,2021-07-01 12:00:00,
        11,1,9201,2021-07-01,2021-07-01 12:00:00,2021-07-09,2021-07-09 12:00:00,4216643
        12,1,9202,2021-05-01,,2021-05-01,,8536""",
    "visit_detail.csv": """visit_detail_id,person_id,visit_occurrence_id,visit_detail_concept_id,\
visit_detail_start_date,visit_detail_end_date
        1,1,11,32037,2021-07-02,2021-07-05""",
    "condition_occurrence.csv": """person_id,visit_occurrence_id,condition_concept_id,condition_source_value,\
condition_start_date,condition_type_concept_id,condition_status_concept_id
        1,11.0,132797,A41.9,2021-07-01,32821,32902.0
        1,11.0,4000001,ICD10CM:A41.9,2021-07-01,32821,NA
        1,11,4145513,Sinus rhythm,2021-07-02,32817,""",
    "observation.csv": """observation_id,person_id,visit_occurrence_id,observation_concept_id,\
observation_source_value,observation_date,value_as_string
        1,1,11,4000002,Z51.5,2021-07-01,
        2,1,11,40759918,56799-0,2021-07-01,12 Larkspur Lane
        3,1,11,0,Code status,2021-07-03,DNR""",
    "drug_exposure.csv": """drug_exposure_id,person_id,visit_occurrence_id,drug_concept_id,drug_source_value,\
drug_exposure_start_date,drug_type_concept_id
        1,1,11,0,heparin,2021-07-02,32838
        2,1,11,0,aspirin,2021-07-02,32818
        3,1,11,0,warfarin,2021-07-02,32865""",
    "measurement.csv": """measurement_id,person_id,measurement_concept_id,measurement_date,measurement_time,\
value_as_number,operator_concept_id,unit_source_value
        1,1,3016723,20210703,06:30,1.1,NA,mg/dL
        2,1,3016723,2021-07-04,06:30,0.2,4171756,mg/dL
        3,1,3027018,2021-07-03,06:30,88,,/min""",
    "note.csv": """note_id,person_id,visit_occurrence_id,note_date,note_type_concept_id,note_title,note_text
        1,1,11,2021-07-09,32824,,Died.
        2,1,11,2021-07-03,32831,Nursing note,Slept.""",
}


@pytest.fixture(scope="module")
def adapted(tmp_path_factory):
    folder = tmp_path_factory.mktemp("omop")
    for name, text in FILES.items():
        write_text(folder / name, "".join(f"{line.strip()}\n" for line in text.splitlines()))
    duckdb.read_csv(folder / "note.csv").write_parquet(str(folder / "Note.parquet"))
    (folder / "note.csv").unlink()
    study = Study.open(tmp_path_factory.mktemp("study"))
    prepare_source(study, Settings(data={"omop": [str(folder)]}), [])
    return study


def cells(study, table, *columns):
    return sorted((tuple(row[name] for name in columns) for row in read_table(study, table)), key=str)


def test_an_emergency_visit_leads_to_its_admission(adapted):
    assert cells(adapted, "admissions", "hadm_id", "edregtime", "hospital_expire_flag") == [
        (11, datetime(2021, 7, 1, 8), 1)
    ]
    assert cells(adapted, "edstays", "stay_id", "hadm_id") == [(10, 11)]
    assert cells(adapted, "icustays", "hadm_id") == [(11,)]


def test_billed_codes_are_found_once_in_any_table(adapted):
    assert cells(adapted, "diagnoses_icd", "icd_code", "seq_num") == [("A419", 1), ("Z515", None)]


def test_an_order_is_not_a_dose(adapted):
    assert cells(adapted, "prescriptions", "drug") == [("heparin",)]
    assert cells(adapted, "emar", "medication") == [("aspirin",)]


def test_measurements_are_known_by_their_concept_ids(adapted):
    assert cells(adapted, "labevents", "itemid", "charttime", "value", "valuenum") == [
        (50912, datetime(2021, 7, 3, 6, 30), "1.1", 1.1),
        (50912, datetime(2021, 7, 4, 6, 30), "<0.2", None),
    ]
    assert cells(adapted, "chartevents", "itemid", "valuenum") == [(220045, 88)]


def test_an_observation_that_is_not_read_is_a_loss_if_rules_read_its_like(adapted):
    assert [loss.concepts for loss in read_findings(adapted.cache).losses if loss.concepts] == [
        ("code_status",)
    ]


def test_notes_keep_their_types(adapted):
    assert cells(adapted, "discharge", "text") == [("Died.",)]
    assert cells(adapted, "notes", "note_type", "text") == [("Nursing note", "Slept.")]


def test_no_name_or_address_is_copied(adapted):
    kept = " ".join(str(read_parquet(path)) for path in adapted.root.rglob("*.parquet"))
    assert [word for word in ("heparin", "Quillfeather", "Larkspur") if word in kept] == ["heparin"]


def test_a_missing_table_or_column_is_named(tmp_path):
    write_text(tmp_path / "omop" / "person.csv", "person_id,gender_concept_id\n1,8532\n")
    with pytest.raises(BadInput, match="no visit_occurrence"):
        find([tmp_path / "omop"], tmp_path / "study")
    with pytest.raises(BadInput, match=r"person\.csv lacks year_of_birth"):
        read([tmp_path / "omop" / "person.csv"], tmp_path / "raw", silent)
