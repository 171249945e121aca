"""Small invented charts for tests."""

import gzip

import orjson

from chartaudit.chart.chart import CHART_FORMAT, CHART_TABLES, Chart, chart_columns
from chartaudit.chart.schemas import TABLES
from chartaudit.study.files import digest

SUBJECT, EARLIER_ADMISSION, ADMISSION, ED_STAY, ICU_STAY = 10000001, 20000001, 20000002, 30000001, 30000002
DISCHARGE_NOTE, CT_REPORT, CHEST_FILM = "10000001-DS-1", "10000001-RR-1", "10000001-RR-2"


def make_chart(without=(), **tables):
    """A chart with these rows, every other table empty, and the tables in `without` not supplied.

    Columns left out are null. A row's ref ends in its key if it has one, else in its position from 1.
    """
    assert set(tables) <= set(CHART_TABLES)
    made = {}
    for table in CHART_TABLES:
        if table not in without and (table in tables or not TABLES[table].extra):
            made[table] = [_row(table, n, row) for n, row in enumerate(tables.get(table, ()), 1)]
    return Chart(SUBJECT, made)


def _row(table, position, given):
    row = dict.fromkeys(column.name for column in chart_columns(table)) | {"subject_id": SUBJECT}
    assert set(given) <= set(row), f"{table} lacks {set(given) - set(row)}"
    row |= given
    return row | {"ref": row["ref"] or f"{table}:{row.get(TABLES[table].key) or position}"}


def save_chart(study, chart):
    """Put a chart where `load_chart` finds it, and return its digest."""
    tables = {
        table: {"columns": [c.name for c in chart_columns(table)], "rows": [list(r.values()) for r in rows]}
        for table, rows in chart.tables.items()
    }
    data = orjson.dumps({"format": CHART_FORMAT, "subject_id": chart.subject_id, "tables": tables})
    path = study.cache / "charts" / f"{digest(data)}.json.gz"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress(data))
    return digest(data)


def at(day, time="00:00"):
    return f"2150-03-{day:02} {time}:00"


def lab(number, time, value, label="Creatinine", itemid=50912, hadm_id=ADMISSION, **more):
    row = {"labevent_id": number, "hadm_id": hadm_id, "itemid": itemid, "label": label, "fluid": "Blood"}
    return row | {"charttime": time, "value": str(value), "valuenum": value} | more


def sample_chart(without=(), **replaced):
    """One row or more in every table: an admission from 10 to 15 March 2150, by way of the ED and the ICU."""
    inpatient, ed = {"hadm_id": ADMISSION}, {"stay_id": ED_STAY}
    icu = inpatient | {"stay_id": ICU_STAY}
    # fmt: off
    tables = {
        "patients": [{"gender": "F", "anchor_age": 60, "anchor_year": 2148}],
        "admissions": [
            {"hadm_id": EARLIER_ADMISSION, "admittime": at(1, "09:00"), "dischtime": at(3, "12:00")},
            inpatient | {"edregtime": at(10, "08:10"), "admittime": at(10, "14:00"),
                         "dischtime": at(15, "16:00"), "discharge_location": "HOME"},
        ],
        "edstays": [inpatient | ed | {"intime": at(10, "08:00"), "outtime": at(10, "15:00")}],
        "icustays": [icu | {"intime": at(11, "06:00"), "outtime": at(13, "06:00"), "first_careunit": "MICU"}],
        "transfers": [inpatient | {"transfer_id": 7, "careunit": "Medicine", "intime": at(10, "15:00")}],
        "services": [inpatient | {"transfertime": at(10, "14:00"), "curr_service": "MED"}],
        "drgcodes": [inpatient | {"drg_code": "683", "description": "RENAL FAILURE"}],
        "labevents": [
            lab(101, at(2, "06:00"), 0.8, hadm_id=EARLIER_ADMISSION),
            lab(102, at(7, "10:00"), 0.85, hadm_id=None),
            lab(103, at(10, "08:05"), 0.9, hadm_id=None),
            lab(104, at(11, "07:00"), 6.1, "Potassium", 50971, comments="Hemolyzed.") | {"value": "___"},
            lab(105, at(11, "07:00"), 70.0, "Alkaline Phosphatase", 50863),
            lab(106, at(12, "18:00"), 1.5),
            lab(107, at(14, "06:00"), 9.4, "Hemoglobin", 51222),
            lab(108, at(14, "06:00"), 31.0, "Urea Nitrogen", 51006),
        ],
        "microbiologyevents": [
            {"microevent_id": 201, "chartdate": at(10), "spec_type_desc": "URINE", "comments": "NO GROWTH."},
        ],
        "omr": [{"chartdate": "2150-03-07", "result_name": "Weight (Lbs)", "result_value": "150"}],
        "diagnoses_icd": [
            inpatient | {"seq_num": n, "icd_code": code, "icd_version": 10, "long_title": title}
            for n, code, title in [(1, "N179", "Acute kidney failure"), (2, "I10", "Essential hypertension")]
        ],
        "procedures_icd": [
            inpatient | {"chartdate": "2150-03-12", "icd_code": "5491", "icd_version": 9,
                         "long_title": "Percutaneous abdominal drainage"},
        ],
        "hcpcsevents": [inpatient | {"chartdate": "2150-03-10", "short_description": "Observation"}],
        "emar": [
            inpatient | {"emar_id": "e-1", "charttime": at(11, "09:00"), "medication": "Furosemide",
                         "event_txt": "Administered"},
            inpatient | {"emar_id": "e-2", "charttime": at(12, "09:00"), "medication": "Furosemide",
                         "event_txt": "Not Given"},
        ],
        "emar_detail": [{"emar_id": "e-1", "dose_given": "40", "dose_given_unit": "mg"}],
        "prescriptions": [
            inpatient | {"pharmacy_id": 301, "drug": "Furosemide", "starttime": at(11, "08:00"),
                         "stoptime": at(14, "08:00")},
        ],
        "pharmacy": [
            inpatient | {"pharmacy_id": 301, "medication": "Furosemide", "frequency": "DAILY"},
            inpatient
            | {"pharmacy_id": 302, "medication": "Senna", "route": "PO", "starttime": at(12, "08:00")},
        ],
        "poe": [
            inpatient | {"poe_id": "p-1", "ordertime": at(11, "08:00"), "order_type": "General Care",
                         "order_subtype": "Code status"},
        ],
        "poe_detail": [{"poe_id": "p-1", "field_name": "Code status", "field_value": "Full code"}],
        "chartevents": [
            icu | {"charttime": at(11, "07:00"), "itemid": 220045, "label": "Heart Rate", "valuenum": 88.0},
            icu | {"charttime": at(11, "08:00"), "itemid": 228096, "label": "Richmond-RAS Scale",
                   "value": "-1 Awakens to voice", "valuenum": -1.0},
        ],
        "datetimeevents": [
            icu | {"charttime": at(11, "07:00"), "itemid": 224288, "label": "Arterial line Insertion Date",
                   "value": at(11)},
        ],
        "inputevents": [
            icu | {"starttime": at(11, "08:00"), "endtime": at(11, "18:00"), "itemid": 225158,
                   "label": "NaCl 0.9%", "amount": 1000.0, "amountuom": "ml"},
        ],
        "ingredientevents": [icu | {"starttime": at(11, "08:00"), "itemid": 220490, "amount": 1000.0}],
        "outputevents": [
            icu | {"charttime": at(11, "12:00"), "itemid": 226559, "label": "Foley", "value": 300.0},
        ],
        "procedureevents": [
            icu | {"starttime": at(11, "11:00"), "endtime": at(11, "11:01"), "itemid": 221214,
                   "label": "CT scan"},
        ],
        "triage": [ed | {"heartrate": 104.0, "chiefcomplaint": "Abdominal pain"}],
        "vitalsign": [ed | {"charttime": at(10, "09:00"), "heartrate": 99.0}],
        "pyxis": [ed | {"charttime": at(10, "09:30"), "name": "Ondansetron"}],
        "medrecon": [ed | {"charttime": at(10, "10:00"), "name": "lisinopril"}],
        "diagnosis": [ed | {"seq_num": 1, "icd_code": "R109", "icd_title": "Unspecified abdominal pain"}],
        "discharge": [
            inpatient | {"note_id": DISCHARGE_NOTE, "note_type": "DS", "charttime": at(15),
                         "text": "Hospital Course:\nCreatinine rose after CT. Lisinopril was\nheld."},
        ],
        "discharge_detail": [{"note_id": DISCHARGE_NOTE, "field_name": "author", "field_value": "___"}],
        "radiology": [
            inpatient | {"note_id": CT_REPORT, "note_type": "RR", "charttime": at(11, "11:00"),
                         "text": "INDICATION: Pain.\nIMPRESSION: No abscess."},
            {"note_id": CHEST_FILM, "note_type": "RR", "charttime": at(10, "09:00"),
             "text": "EXAMINATION: CHEST (PA AND LAT)\nIMPRESSION: Clear lungs."},
        ],
        "radiology_detail": [
            {"note_id": CT_REPORT, "field_name": "exam_name", "field_value": "CT ABD & PELVIS WITH CONTRAST"},
        ],
    }
    # fmt: on
    return make_chart(without, **(tables | replaced))


def body(step):
    """A step's result, which must not be an error."""
    assert not step.error, step.result
    return orjson.loads(step.result)


def error(step):
    """A step's error message. An error earns no credit."""
    assert step.error, step.result
    assert not step.retrieved
    return orjson.loads(step.result)["error"]


def other_note(note_id, time, text, note_type="Progress note", author_role="Resident", hadm_id=ADMISSION):
    written = {"note_type": note_type, "author_role": author_role, "charttime": time, "text": text}
    return {"note_id": note_id, "hadm_id": hadm_id, **written}
