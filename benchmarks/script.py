"""What the scripted model does in an attempt: 19 calls on one admission, then an answer."""

from typing import Any, NamedTuple


class Call(NamedTuple):
    tool: str
    arguments: dict[str, Any]
    table: str = ""
    condition: str = "true"
    """With `table`, the one query that would stand in for the call."""


ANSWER = Call(
    "submit_answer", {"verdict": "lack_of_data", "confidence": 0.5, "summary": "Scripted.", "findings": []}
)
QUERIES = (
    "select label, count(*), max(valuenum) from labevents group by all order by 2 desc limit 20",
    "select ref, charttime, label, value from chartevents order by charttime desc limit 50",
    "select ref, drug, starttime from prescriptions where drug ilike '%heparin%'",
)
PROGRAM = """python -c '
import json, pandas, scipy.stats
rows = pandas.DataFrame(json.load(open("results/5.json"))["rows"])
print(rows.describe(), scipy.stats.norm.cdf(1))'"""

SYSTEMS = ["vital", "respiratory", "pulmonary", "cardiovascular", "neuro", "skin", "pain", "care", "alarms"]
BROAD_CALLS = (
    Call("get_data_availability", {}),
    Call("get_vitals_timeline", {}),
    Call("get_chart_timeline", {"concept": SYSTEMS, "start_time": "2150-01-02"}),
    Call("get_lab_timeline", {"lab_name": ["blood"]}),
    Call("get_fluid_balance", {}),
    Call("get_medication_administered", {}),
    Call("search_notes", {"keyword": ["the", "and", "of", "patient"]}),
    Call("list_orders", {"start_time": "2190-01-01"}),
)
"""Calls that match the most rows, and one that must say when the records end."""


def typed_calls(hadm_id: int) -> list[Call]:
    stay, during = {"hadm_id": hadm_id}, f"hadm_id = {hadm_id}"
    labs = "itemid in (from d_labitems select itemid where label ilike '%{}%')".format
    items = "itemid in (from d_items select itemid where label ilike '%{}%')".format
    return [
        Call("get_patient_demographics", {}, "patients"),
        Call("list_admissions", {}, "admissions"),
        Call("get_admission_details", stay, "transfers", during),
        Call("get_diagnosis_history", stay, "diagnoses_icd", during),
        Call("get_lab_timeline", {"lab_name": ["creatinine"]}, "labevents", labs("creatinine")),
        Call(
            "get_lab_timeline",
            stay | {"lab_name": ["lactate"]},
            "labevents",
            f"{during} and {labs('lactate')}",
        ),
        Call("get_lab_timeline", stay, "labevents", during),
        Call("list_icu_stays", stay, "icustays", during),
        Call(
            "get_vitals_timeline", stay | {"metric": ["HR"]}, "chartevents", f"{during} and itemid = 220045"
        ),
        Call(
            "get_chart_timeline", stay | {"concept": ["GCS"]}, "chartevents", f"{during} and {items('GCS')}"
        ),
        Call("get_icu_administrations", stay, "inputevents", during),
        Call(
            "get_medication_prescribed", {"drug_name": ["heparin"]}, "prescriptions", "drug ilike '%heparin%'"
        ),
        Call(
            "get_medication_administered", {"drug_name": ["insulin"]}, "emar", "medication ilike '%insulin%'"
        ),
        Call("get_procedures", stay, "procedures_icd", during),
        Call("get_microbiology_results", stay, "microbiologyevents", during),
        Call(
            "list_orders",
            stay | {"order_type": ["Radiology"]},
            "poe",
            f"{during} and order_type = 'Radiology'",
        ),
        Call("list_notes", stay, "discharge", during),
        Call("get_imaging_studies", stay, "radiology", during),
        Call("search_notes", {"keyword": ["pain"]}, "discharge", "text ilike '%pain%'"),
    ]


def attempt(hadm_id: int, *, computes: bool) -> list[Call]:
    """With `computes`, three queries and two commands take the place of five typed calls."""
    calls = typed_calls(hadm_id)
    if computes:
        calls[7], calls[10], calls[16] = (Call("run_sql", {"query": query}) for query in QUERIES)
        calls[12] = calls[17] = Call("run_shell", {"command": PROGRAM})
    return [*calls, ANSWER]


TURNS = len(attempt(0, computes=False))
