import pytest
from hypothesis import given
from hypothesis import strategies as st

from chartaudit.environment.note_search import PART_CHARACTERS
from chartaudit.environment.paging import PAGE_CHARACTERS
from chartaudit.environment.toolbox import CHART_TOOLS
from chartaudit.episode import Episode
from tests.support.charts import (
    ADMISSION,
    CHEST_FILM,
    CT_REPORT,
    DISCHARGE_NOTE,
    EARLIER_ADMISSION,
    ED_STAY,
    ICU_STAY,
    at,
    body,
    error,
    lab,
    make_chart,
    sample_chart,
)

CHART = sample_chart()
H = {"hadm_id": ADMISSION}


def call(tool, arguments, chart=CHART):
    return Episode(chart).step(tool, arguments)


def labs(*numbers):
    return " ".join(f"labevents:{number}" for number in numbers)


# fmt: off
RETRIEVALS = [
    ("get_patient_demographics", {}, "patients:10000001"),
    ("get_data_availability", H, ""),
    ("list_admissions", {}, f"admissions:{EARLIER_ADMISSION} admissions:{ADMISSION} diagnoses_icd:1"),
    ("get_admission_details", H,
     f"admissions:{ADMISSION} edstays:{ED_STAY} transfers:7 icustays:{ICU_STAY} services:1 drgcodes:1"),
    ("list_ed_visits", {}, f"edstays:{ED_STAY}"),
    ("get_ed_visit_details", {"stay_id": ED_STAY},
     f"edstays:{ED_STAY} triage:{ED_STAY} vitalsign:1 pyxis:1 diagnosis:1"),
    ("list_icu_stays", H, f"icustays:{ICU_STAY}"),
    ("list_icu_stays", {"hadm_id": EARLIER_ADMISSION}, ""),
    ("get_icu_stay_details", {"stay_id": ICU_STAY}, f"icustays:{ICU_STAY}"),
    ("get_lab_timeline", {"lab_name": "Creatinine"}, labs(101, 102, 103, 106)),
    # 103 was drawn in the emergency department and 102 in a clinic. Neither has a hadm_id.
    ("get_lab_timeline", H | {"lab_name": "serum creatinine level"}, labs(103, 106)),
    ("get_lab_timeline", {"stay_id": ED_STAY}, labs(103)),
    ("get_lab_timeline", {"stay_id": ICU_STAY}, labs(104, 105, 106)),
    ("get_lab_timeline", {"lab_name": "K"}, labs(104)),
    ("get_lab_timeline", {"lab_name": ["hgb", "BUN"], "itemid": [50971]}, labs(104, 107, 108)),
    ("get_lab_timeline", {"start_time": at(11, "07:00"), "end_time": at(12, "18:00")}, labs(104, 105, 106)),
    ("get_lab_timeline", {"start_time": "2150-03-12", "end_time": "2150-03-12"}, labs(106)),
    ("get_vitals_timeline", H | {"metric": "HR"}, f"triage:{ED_STAY} vitalsign:1 chartevents:1"),
    ("get_vitals_timeline", {"stay_id": ICU_STAY}, "chartevents:1"),
    ("get_vitals_timeline", {"metric": "GCS"}, ""),
    ("get_chart_timeline", {"concept": "RASS"}, "chartevents:2"),
    ("get_chart_timeline", {"concept": ["arterial line", "urine output"]}, "datetimeevents:1 outputevents:1"),
    ("get_icu_administrations", {"drug_name": "NS", "start_time": at(11, "17:00")}, "inputevents:1"),
    ("get_medication_administered", {"drug_name": "Lasix"}, "emar:e-1 emar_detail:1 emar:e-2"),
    ("get_medication_prescribed", {"start_time": at(11, "20:00"), "end_time": at(11, "21:00")},
     "prescriptions:1 pharmacy:301"),
    # Senna has no stop time.
    ("get_medication_prescribed", {"start_time": "2150-03-15"}, "pharmacy:302"),
    ("get_medication_prescribed", {"start_time": "2150-03-16"}, ""),
    ("get_medication_reconciliation", H, "medrecon:1"),
    ("get_medication_reconciliation", {"stay_id": ICU_STAY}, "medrecon:1"),
    ("get_medication_reconciliation", {"hadm_id": EARLIER_ADMISSION}, ""),
    ("get_diagnosis_history", {"keyword": "N17.9"}, "diagnoses_icd:1"),
    ("get_diagnosis_history", {"keyword": ["AKI", "abdominal pain"]}, "diagnoses_icd:1 diagnosis:1"),
    ("get_procedures", {"keyword": "paracentesis", "start_time": at(12, "15:00")}, "procedures_icd:1"),
    ("get_procedures", {"keyword": "CT"}, "procedureevents:1"),
    ("get_imaging_studies", {"modality": "CT"}, f"radiology_detail:1 radiology:{CT_REPORT}"),
    ("get_imaging_studies", H | {"modality": "CXR"}, f"radiology:{CHEST_FILM}"),
    ("get_microbiology_results", H | {"specimen_type": "urine"}, "microbiologyevents:201"),
    ("get_fluid_balance", {"stay_id": ICU_STAY}, "inputevents:1 outputevents:1"),
    ("list_orders", {"order_type": "full code"}, "poe:p-1 poe_detail:1"),
    ("get_outpatient_measurements", {"result_name": "weight"}, "omr:1"),
    ("list_notes", H, ""),
    ("get_note", {"note_id": DISCHARGE_NOTE}, f"discharge_detail:1 discharge:{DISCHARGE_NOTE}"),
    ("search_notes", {"keyword": "held"}, ""),
]
# fmt: on


@pytest.mark.parametrize(("tool", "arguments", "refs"), RETRIEVALS)
def test_a_tool_returns_the_rows_asked_for(tool, arguments, refs):
    step = call(tool, arguments)
    assert (step.error, step.kind, step.retrieved) == (False, "typed", tuple(refs.split()))
    assert all(f'"{ref}"' in step.result for ref in step.retrieved)


def test_every_tool_is_exercised():
    assert {tool for tool, _, _ in RETRIEVALS} == set(CHART_TOOLS) - {"read_notes"}  # See test_other_notes.


@pytest.mark.parametrize(
    ("name", "labels"),
    [
        ("dextrose", ["Dextrose 5%", "Dextrose 50%", "D5NS", "D5LR", "D5 1/2NS"]),
        ("D5", ["Dextrose 5%", "D5NS", "D5LR", "D5 1/2NS"]),
        ("potassium", ["Potassium Chloride", "KCL (Bolus)", "K Phos"]),
        ("red blood cells", ["Packed Red Blood Cells", "OR Packed RBC Intake"]),
        ("plasma", ["Fresh Frozen Plasma", "OR FFP Intake"]),
        ("saline", ["NaCl 0.9%", "NaCl 3% (Hypertonic Saline)"]),
    ],
)
def test_a_drugs_name_also_finds_the_icus_abbreviations_for_it(name, labels):
    chart = make_chart(inputevents=[{"label": label} for label in (*labels, "Vitamin D3", "Propofol")])
    rows = body(call("get_icu_administrations", {"drug_name": name}, chart))["rows"]
    assert sorted(row["label"] for row in rows) == sorted(labels)


def test_a_pharmacy_charge_does_not_run_until_discharge():
    order = H | {"drug": "Lorazepam", "starttime": at(11)}
    chart = sample_chart(prescriptions=[order, order | {"route": "IV"}], pharmacy=[])
    assert call("get_medication_prescribed", {"start_time": at(13)}, chart).retrieved == ("prescriptions:2",)


def test_an_admission_starts_with_an_icu_stay_that_preceded_its_registration():
    chart = make_chart(
        admissions=[H | {"admittime": at(10, "10:15"), "dischtime": at(15)}],
        icustays=[H | {"stay_id": ICU_STAY, "intime": at(10, "09:30")}],
        labevents=[lab(1, at(10, "09:00"), 1.0, hadm_id=None), lab(2, at(10, "09:45"), 1.0, hadm_id=None)],
    )
    assert call("get_lab_timeline", H, chart).retrieved == ("labevents:2",)


def test_an_admission_runs_until_a_death_later_on_its_last_day():
    chart = make_chart(
        admissions=[H | {"admittime": at(10), "dischtime": at(15, "00:00"), "deathtime": at(15, "14:00")}],
        labevents=[lab(1, at(15, "09:00"), 1.0, hadm_id=None), lab(2, at(15, "15:00"), 1.0, hadm_id=None)],
    )
    assert call("get_lab_timeline", H, chart).retrieved == ("labevents:1",)


EXAMS = [
    "CHEST (PA & LAT)",
    "MR HEAD W/O CONTRAST",
    "CTA CHEST",
    "CT HEAD",
    "RENAL U.S.",
    "RECTAL TUBE STUDY",
]


@pytest.mark.parametrize(
    ("term", "places"),
    [("lat x-ray", [0]), ("brain MRI", [1]), ("CT chest", [2]), ("CT", [2, 3]), ("renal ultrasound", [4])],
)
@pytest.mark.parametrize("masked", [False, True])
def test_imaging_is_found_by_the_words_that_clinicians_use(term, places, masked):
    chart = make_chart(
        radiology=[{"note_id": exam, "text": f"EXAMINATION: {exam}" * masked} for exam in EXAMS],
        radiology_detail=[
            {"note_id": exam, "field_name": "exam_name", "field_value": "___" if masked else exam}
            for exam in EXAMS
        ],
    )
    rows = body(call("get_imaging_studies", {"modality": term}, chart))["rows"]
    assert [row["exam"] for row in rows] == [EXAMS[place] for place in places]


def test_a_redacted_lab_shows_its_number_and_comment():
    (row,) = body(call("get_lab_timeline", {"lab_name": "potassium"}))["rows"]
    assert (row["value"], row["valuenum"], row["comments"]) == ("___", 6.1, "Hemolyzed.")


def test_a_name_that_matches_nothing_is_told_apart_from_an_empty_window():
    misspelt = body(call("get_lab_timeline", {"lab_name": "creatinen"}))
    assert "Creatinine" in misspelt["unmatched"]["nearest_names"]["creatinen"]
    empty = body(call("get_lab_timeline", {"lab_name": "creatinine", "start_time": at(20)}))
    assert (empty["total_rows"], "unmatched" in empty) == (0, False)


def test_a_table_that_was_not_supplied_is_unknown():
    chart = sample_chart(["discharge", "radiology", "labevents"], emar=[])
    for tool, arguments in (("get_lab_timeline", {}), ("list_notes", {}), ("get_note", {"note_id": "x"})):
        result = body(call(tool, arguments, chart))
        assert result["total_rows"] is None
        assert result["not_supplied"]
    tables = body(call("get_data_availability", {}, chart))["tables"]
    assert (tables["labevents"], tables["emar"]) == ("not supplied", {"rows": 0})


@pytest.mark.parametrize(("tool", "arguments"), [(tool, arguments) for tool, arguments, _ in RETRIEVALS])
def test_no_tool_claims_zero_rows_from_tables_that_it_lacks(tool, arguments):
    chart = sample_chart(set(CHART.tables) - {"patients", "admissions", "edstays", "icustays"})
    result = body(call(tool, arguments, chart))
    assert result["total_rows"] != 0 or tool == "list_icu_stays"


def test_age_follows_the_anchor_year_and_admits_the_cap():
    assert body(call("list_admissions", {}))["rows"][0]["age"] == 62
    old = sample_chart(patients=[{"anchor_age": 91, "anchor_year": 2148}])
    assert body(call("list_admissions", {}, old))["rows"][0]["age"] == "over 91"


def test_fluid_totals_count_an_infusion_by_its_share_and_leave_unknowns_unknown():
    def totals(**window):
        result = body(call("get_fluid_balance", window))
        return result["intake_ml"], result["output_ml"], result["net_ml"]

    assert totals() == (1000, 300, 700)
    assert totals(end_time=at(11, "13:00")) == (500, 300, 200)
    assert totals(start_time=at(11, "16:00")) == (200, None, None)


@given(st.lists(st.sampled_from([0, 10, 3000, PAGE_CHARACTERS + 1]), max_size=30), st.integers(1, 300))
def test_pages_hold_every_row_once_and_whole(sizes, limit):
    chart = make_chart(labevents=[lab(n, at(1), 1.0, comments="x" * size) for n, size in enumerate(sizes, 1)])
    steps = Episode(chart).read_all("get_lab_timeline", {"limit": limit})
    pages = [body(step) for step in steps]
    assert [len(row["comments"]) for page in pages for row in page["rows"]] == sizes
    assert [ref for step in steps for ref in step.retrieved] == [
        row["ref"] for row in chart.rows("labevents")
    ]
    for step, page in zip(steps, pages, strict=True):
        assert page["total_rows"] == len(sizes)
        assert len(page["rows"]) <= limit
        assert len(step.result) < PAGE_CHARACTERS + 200 or len(page["rows"]) == 1


def test_a_long_note_is_retrieved_once_every_part_is():
    text = "A line of the hospital course.\n" * (PART_CHARACTERS // 12)
    episode = Episode(make_chart(discharge=[{"note_id": "n", "text": text}]))
    steps = episode.read_all("get_note", {"note_id": "n"})
    assert "".join(body(step)["rows"][0]["text"] for step in steps) == text
    assert [step.retrieved for step in steps] == [(), (), ("discharge:n",)]
    assert steps[0].excerpted == ("discharge:n",)


def test_a_search_crosses_line_ends_and_only_excerpts():
    step = call("search_notes", {"keyword": "WAS HELD"})
    assert "was\nheld" in body(step)["rows"][0]["excerpt"]
    assert (step.retrieved, step.excerpted) == ((), (f"discharge:{DISCHARGE_NOTE}",))
    assert body(call("search_notes", {"keyword": ".*"}))["total_rows"] == 0


@pytest.mark.parametrize("size", ["max_hits", "max_notes"])
def test_a_searchs_limits_page_it_and_lose_nothing(size):
    steps = Episode(CHART).read_all("search_notes", {"keyword": "impression", size: 1})
    assert [step.excerpted for step in steps] == [(f"radiology:{CHEST_FILM}",), (f"radiology:{CT_REPORT}",)]


@pytest.mark.parametrize(
    ("tool", "arguments", "advice"),
    [
        ("get_lab_timeline", {"hadm_id": 5}, f"{EARLIER_ADMISSION}, {ADMISSION}"),
        ("get_lab_timeline", {"stay_id": 5}, f"ICU {ICU_STAY}; emergency {ED_STAY}"),
        ("get_lab_timeline", {"hadm_id": EARLIER_ADMISSION, "stay_id": ICU_STAY}, f"admission {ADMISSION}"),
        ("get_lab_timeline", {"hadm_id": "first"}, "hadm_id must be a whole number"),
        ("get_lab_timeline", {"start_time": "03/04/2150"}, "such as 2180-07-23 14:05"),
        ("get_lab_timeline", {"start_time": at(5), "end_time": at(4)}, "start_time is after end_time"),
        ("get_lab_timeline", {"test": "creatinine"}, "This tool takes: lab_name"),
        ("get_lab_timeline", {"subject_id": 5}, "only the patient of this case"),
        ("get_lab_timeline", {"page": 2}, "last page of this result is 1"),
        ("get_lab_timeline", {"limit": 0}, "1 or more"),
        ("get_icu_stay_details", {}, "Missing argument: stay_id"),
        ("get_icu_stay_details", {"stay_id": ED_STAY}, "no ICU stay"),
        ("get_vitals_timeline", {"metric": "weight"}, "HR, BP"),
        ("get_chart_timeline", {}, "concept or itemid"),
        ("get_note", {"note_id": "other"}, DISCHARGE_NOTE),
        ("list_notes", {"note_type": "nursing"}, "discharge and radiology"),
        ("search_notes", {"keyword": [" "]}, "Missing argument: keyword"),
    ],
)
def test_a_bad_argument_is_answered_with_what_to_change(tool, arguments, advice):
    assert advice in error(call(tool, arguments))


@pytest.mark.parametrize(
    "slip",
    [
        {"hadm_id": str(ADMISSION)},
        {"hadm_id": float(ADMISSION)},
        {"hadm_id": [ADMISSION]},
        {"lab_name": '["creatinine"]'},
        {"subject_id": 10000001},
        {"start_time": "2150-03-10T00:00:00Z"},
        {"stay_id": None, "itemid": [], "end_time": ""},
    ],
)
def test_a_harmless_slip_changes_nothing(slip):
    arguments = H | {"lab_name": "creatinine"}
    assert call("get_lab_timeline", arguments | slip).result == call("get_lab_timeline", arguments).result
