"""A source's own codes, units and words, through the sheet and into the chart's tables."""

import openpyxl
import pyarrow as pa
import pyarrow.parquet
import pytest

from chartaudit.chart.schemas import TABLES
from chartaudit.sources.adapters.publish import publish
from chartaudit.sources.adapters.unmapped import Unmapped, unmapped_columns
from chartaudit.sources.fast_path import ARROW_TYPES
from chartaudit.sources.ingest import ingest
from chartaudit.sources.mapping.findings import read_findings
from chartaudit.sources.mapping.sheet import SHEET, WORKBOOK, draft, read_confirmed
from chartaudit.sources.source import table_file
from chartaudit.study.errors import BadInput
from chartaudit.study.progress import silent
from tests.support.mapping import confirm, confirm_suggestions, save_sheet, sheet_rows
from tests.support.sources import ANN, NOON, lab, read_table, write_source

LOCAL = [
    {"itemid": 7, "label": "CREAT"},
    {"itemid": 8, "label": "=Ferritin;@x"},
    {"itemid": 50971, "label": "Lipase"},
]


def dose(number, event, drug="Furosemide"):
    return {"subject_id": ANN, "emar_id": number, "charttime": NOON, "event_txt": event, "medication": drug}


def si(number, result, **more):
    return lab(number, itemid=7, value=result, valuenum=result, valueuom="µmol/L") | more


@pytest.fixture
def load(study, tmp_path):
    def load(**tables):
        if tables:
            write_source(tmp_path / "files", **tables)
        return ingest(study, [tmp_path / "files"], synthetic=False)

    return load


def left_over(study, kind=""):
    return [e for e in read_findings(study.cache).entries if e.left_over and e.kind.startswith(kind)]


def test_a_suggestion_counts_only_once_it_is_confirmed_and_then_remakes_its_table_alone(study, load):
    labs = [si(1, 106, ref_range_upper=97), si(2, None, value="<18"), lab(3, itemid=8), lab(4, itemid=50971)]
    before = load(d_labitems=LOCAL, labevents=labs, emar=[dose(1, "Administered")])
    draft(study, left_over(study, "lab"))
    assert [(row["code"], row["rows"], row["maps_to"]) for row in sheet_rows(study)] == [
        ("local:7", "2", "50912 Creatinine (Blood)"),
        ("local:50971", "1", ""),
        ("local:8", "1", ""),
    ]
    assert load() == before
    assert not {"creatinine", "potassium"} & set(before.carries)
    files = {name: table_file(study.cache, name).stat().st_ino for name in before.tables}
    read = (study.cache / "as_read/labevents.parquet").stat().st_mtime_ns

    confirm_suggestions(study)
    assert "creatinine" in load().carries
    remade = {name for name, file in files.items() if table_file(study.cache, name).stat().st_ino != file}
    assert remade == {"labevents", "d_labitems"}
    assert (study.cache / "as_read/labevents.parquet").stat().st_mtime_ns == read
    labels = {row["itemid"]: row["label"] for row in read_table(study, "d_labitems")}
    rows = read_table(study, "labevents")
    assert [(labels[r["itemid"]], r["value"], r["valuenum"], r["valueuom"]) for r in rows] == [
        ("Creatinine", "1.2", 1.2, "mg/dL"),
        ("Creatinine", "<0.2", None, "mg/dL"),
        ("=Ferritin;@x", "1.10", 1.1, None),
        ("Lipase", "1.10", 1.1, None),
    ]
    assert (rows[0]["itemid"], rows[0]["ref_range_upper"]) == (50912, 1.1)
    # The hospital's number for lipase is MIMIC-IV's for potassium.
    assert rows[3]["itemid"] != 50971

    (study.root / SHEET).unlink()
    assert load() == before


def test_units_that_are_unknown_or_that_the_values_belie_are_left_over(study, load):
    labs = [lab(n, valuenum=90 + n) for n in range(3)] + [lab(9, valueuom="mg/kg")]
    load(labevents=labs)
    assert [(e.code, e.problem, e.maps_to) for e in left_over(study, "lab")] == [
        ("local:50912 in mg/kg", "have a unit that is not known", ""),
        ("local:50912 in no unit", "have values that look like another unit", "umol/L"),
    ]
    confirm(study, ("lab_unit", "local:50912 in no unit", "umol/L"), ("lab_unit", "50912 in mg/kg", "mg/dl"))
    load()
    assert left_over(study, "lab") == []
    assert [row["valuenum"] for row in read_table(study, "labevents")] == [1.02, 1.03, 1.04, 1.1]
    confirm(study, ("lab_unit", "local:50912 in no unit", "mg/dL"))
    load()
    assert "have values that are impossible in their unit" in [e.problem for e in left_over(study, "lab")]


@pytest.mark.parametrize(("usual", "odd", "problems"), [(1, 30, [(31, "umol/L")]), (300, 3, [])])
def test_a_reading_counts_as_often_as_it_is_repeated(study, load, usual, odd, problems):
    numbers = [1.1] * usual + [25] * 3 + [90] * (odd - 3)
    unreadable = [lab(-n, valuenum=None, value="see note", valueuom="mg/dL") for n in range(1, 6)]
    load(labevents=[*(lab(n, valuenum=number) for n, number in enumerate(numbers)), *unreadable])
    assert [(e.rows, e.maps_to) for e in left_over(study, "lab")] == [*problems, (5, "")]


def test_words_and_codes_of_other_systems(study, load):
    codes = [("N186", 10), ("46177005", 10), ("4019", 9), ("38341003", 9)]
    diagnoses = [{"subject_id": ANN, "hadm_id": 7001, "icd_code": c, "icd_version": v} for c, v in codes]
    doses = [dose(1, "Given", "Lasix"), dose(2, "not given"), dose(3, "Delayed Flushed")]
    assert "dose_event" not in load(emar=doses, diagnoses_icd=diagnoses, d_icd_diagnoses=[]).carries
    assert [e.code for e in left_over(study, ("dose", "drug", "diagnosis"))] == [
        "local:Given",
        "local:Lasix",
        "icd10:46177005",
        "icd9:38341003",
    ]
    confirm(
        study,
        ("Dose event", "GIVEN", "administered"),
        ("drug", "Lasix", "Furosemide"),
        ("diagnosis", "icd10:46177005", "ICD10:N18.6"),
    )
    assert "dose_event" in load().carries
    assert [(row["event_txt"], row["medication"]) for row in read_table(study, "emar")] == [
        (event, "Furosemide") for event in ("Administered", "Not Given", "Delayed Flushed")
    ]
    assert [(row["icd_code"], row["icd_version"]) for row in read_table(study, "diagnoses_icd")] == [
        ("N186", 10), ("N186", 10), ("4019", 9), ("38341003", 0),
    ]  # fmt: skip


def test_an_adapters_standard_codes_are_mapped_and_the_rest_keep_their_labels(study):
    def coded(system, code, label=None, **more):
        return {"subject_id": ANN, "code_system": system, "code": code, "label": label} | more

    tables = {
        "labevents": [
            coded("loinc", "14682-9", valuenum=106, value="106", valueuom="umol/L"),
            coded("loinc", "2276-4", "Ferritin", valuenum=80),
            coded("mimic", "51003", "Troponin T"),
        ],
        "chartevents": [
            coded("loinc", "8310-5", valuenum=100.4, value="100.4", valueuom="[degF]"),
            coded("snomed", "304251008", value="No CPR"),
        ],
        "diagnoses_icd": [coded("icd10cm", "N18.6", "ESRD"), coded("snomed", "5856", "Another system's")],
        "emar": [coded("rxnorm", "11289", event_txt="Administered")],
    }
    files = {name: study.cache / f"{name}.parquet" for name in tables}
    for name, rows in tables.items():
        schema = pa.schema([(c.name, ARROW_TYPES[c.type]) for c in unmapped_columns(TABLES[name])])
        pyarrow.parquet.write_table(pa.Table.from_pylist(rows, schema), files[name])
    unmapped = Unmapped("custom", files, {name: name for name in files}, ())
    assert set(publish(study, unmapped, silent).tables) == {
        *tables,
        "d_labitems",
        "d_items",
        "d_icd_diagnoses",
    }
    assert [(e.code, e.maps_to) for e in left_over(study)] == [
        ("loinc:2276-4", ""),
        ("local:rxnorm:11289", "Warfarin"),
        ("local:No CPR", "DNR (do not resuscitate)"),
        ("snomed:5856", ""),
    ]
    confirm(study, ("code_status", "No CPR", "DNR"), ("drug", "local:rxnorm:11289", "Warfarin"))
    publish(study, unmapped, silent)
    labels = {row["itemid"]: row["label"] for t in ("d_labitems", "d_items") for row in read_table(study, t)}
    assert [(labels[r["itemid"]], r["value"]) for t in list(tables)[:2] for r in read_table(study, t)] == [
        ("Creatinine", "1.2"), ("Ferritin", None), ("Troponin T", None),
        ("Temperature Celsius", "38"), ("Code Status", "DNR"),
    ]  # fmt: skip
    codes = [(row["icd_code"], row["icd_version"]) for row in read_table(study, "diagnoses_icd")]
    assert codes == [("N186", 10), ("snomed:5856", 0)]
    assert read_table(study, "emar")[0]["medication"] == "Warfarin"


def test_redrafting_keeps_what_the_user_wrote_however_it_was_saved(study, load):
    load(d_labitems=LOCAL, labevents=[si(1, 106), lab(2, itemid=8)], emar=[dose(1, "+ok;=1")])
    draft(study, left_over(study, "lab"))
    assert sheet_rows(study)[1]["label"] == "'=Ferritin;'@x"
    first, second = sheet_rows(study)
    rows = [first | {"Confirmed": "TRUE", "Checked by": "Zoë"}, second | {"maps_to": "other"}]
    rows = [{name: cell for name, cell in row.items() if name != "confirmed"} for row in rows]
    save_sheet(study, rows, "cp1252", delimiter=";")
    assert draft(study, left_over(study, "lab")) == 0
    assert draft(study, left_over(study, "dose")) == 1
    assert draft(study, left_over(study, "dose")) == 0
    assert [(r["code"], r["maps_to"], r["confirmed"], r["checked_by"]) for r in sheet_rows(study)] == [
        ("local:7", "50912 Creatinine (Blood)", "TRUE", "Zoë"),
        ("local:8", "other", "", ""),
        ("local:+ok;'=1", "", "", ""),
    ]
    book = openpyxl.Workbook()
    for row in (["Our codes"], ["Kind", "Code", "Maps to", "Confirmed"], ["lab", 8, 51003, True]):
        book.active.append(row)
    book.save(study.root / WORKBOOK)
    load()
    assert [row["itemid"] for row in read_table(study, "labevents")] == [50912, 51003]


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ([("lab", "7", "creatinin")], "row 2: 'creatinin' is not a concept .* Did you mean creatinine"),
        ([("lab", "7", "220045")], "is not a concept or an itemid of labevents"),
        ([("dose_event", "Given", "other")], "Write one of: Not Given"),
        (
            [("lab", "7", "50912"), ("lab_unit", "7 in µmol/L", "kg")],
            "row 3: 'kg' is not a unit of creatinine",
        ),
        ([("lab", "7", "sodium"), ("lab", "local:7", "potassium")], "row 2 and .*row 3 map one code to two"),
        ([("labs", "7", "sodium")], "Did you mean lab"),
        ([("lab", "7", "")], "needs a code and what that maps to"),
    ],
)
def test_a_wrong_row_is_named_and_changes_nothing(study, load, choices, message):
    before = load(d_labitems=LOCAL, labevents=[si(1, 106)], emar=[dose(1, "Given")])
    confirm(study, *choices)
    with pytest.raises(BadInput, match=message):
        load()
    (study.root / SHEET).unlink()
    assert load() == before


def test_a_doubtful_mark_is_no_confirmation(study):
    save_sheet(study, [{"kind": "lab", "code": "7", "maps_to": "sodium", "confirmed": "maybe"}])
    with pytest.raises(BadInput, match="Write yes under confirmed"):
        read_confirmed(study)


def charted(itemid, *values):
    """Each value is a text, or a text and a number."""
    pairs = (value if isinstance(value, tuple) else (value, None) for value in values)
    stay = {"subject_id": ANN, "hadm_id": 7001, "stay_id": 1}
    row = {**stay, "itemid": itemid, "charttime": NOON}
    return {
        "icustays": [{**stay, "intime": NOON}],
        "d_items": [{"itemid": 7, "label": "Ours"}],
        "chartevents": [{**row, "value": text, "valuenum": n} for text, n in pairs],
    }


def results(study, table="chartevents"):
    return [(row["value"], row["valuenum"]) for row in read_table(study, table)]


@pytest.mark.parametrize(
    ("item", "read_as"),
    [
        (
            "verbal_response",
            {
                "confused": ("confused", 4),
                "5-->(V5) oriented": ("5-->(V5) oriented", 5),
                "Inappropriate words (3)": ("Inappropriate words (3)", 3),
                "LA6560-2": ("Confused", 4),
                "1T": ("No Response-ETT", 1),
                "1": ("1", 1),
                "Unable to assess": ("Unable to assess", None),
            },
        ),
        ("sedation_scale", {"Alert and calm": ("Alert and calm", 0), "-4": ("-4", -4)}),
        ("mobility", {"Lying in bed": ("Bedrest", None), "Up in chair": ("Up in chair", None)}),
    ],
)
def test_a_score_in_words_gets_its_number(study, load, item, read_as):
    confirm(study, ("flowsheet", "7", item))
    load(**charted(7, *read_as))
    assert results(study) == list(read_as.values())
    assert left_over(study, "flowsheet") == []


def test_an_answer_that_is_unknown_or_belies_its_number_is_left_over_until_it_is_mapped(study, load):
    confirm(study, ("flowsheet", "7", "verbal_response"))
    load(**charted(7, "Muddled", ("Oriented", 1), ("On ventilator", 1), (None, 15)))
    codes = [entry.code for entry in left_over(study, "flowsheet_value")]
    assert codes == [f"local:7 = {text}" for text in ("15.0", "Muddled", "On ventilator", "Oriented")]
    answers = zip(codes, ("other", "4", "intubated", "Oriented"), strict=True)
    confirm(study, ("flowsheet", "7", "verbal_response"), *(("flowsheet_value", *one) for one in answers))
    load()
    assert left_over(study, "flowsheet") == []
    assert results(study) == [("Confused", 4), ("Oriented", 5), ("No Response-ETT", 1), (None, 15)]
    confirm(study, ("flowsheet", "7", "verbal_response"), ("flowsheet_value", codes[1], "Confuzed"))
    with pytest.raises(BadInput, match=r"not an answer of GCS - Verbal Response\. Did you mean Confused"):
        load()


def test_a_lab_result_with_no_number_is_left_over_unless_there_was_none(study, load):
    texts = (">1768", "Cancelled", "106")
    mapped = ("lab", "7", "creatinine")
    confirm(study, mapped)
    load(d_labitems=LOCAL, labevents=[si(n, None, value=text) for n, text in enumerate(texts)])
    bound, uncopied = left_over(study, "lab")
    assert (bound.maps_to, uncopied.problem) == ("1768", "have a number that valuenum lacks")
    confirm(study, mapped, ("lab_value", bound.code, "1768"))
    load()
    assert results(study, "labevents")[0] == (">20", 20)
    confirm(study, mapped, ("lab_value", uncopied.code, "106"))
    with pytest.raises(BadInput, match="Fill valuenum"):
        load()
