"""What becomes of the rows that an adapter's models give."""

from datetime import datetime

import duckdb
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chartaudit.chart.database import connect
from chartaudit.chart.own_ids import chart_id, chart_id_sql, chart_parameter, chart_text_id_sql, with_own_ids
from chartaudit.sources.adapters.clock import clock_sql
from chartaudit.sources.adapters.conform import Built, conform
from chartaudit.study.errors import BadInput
from chartaudit.study.files import digest

PATIENTS = [{"subject_id": "Z1", "birth_date": "1950-06-01"}, {"subject_id": "007", "birth_date": "1960"}]
STAY = {"subject_id": "Z1", "hadm_id": "E1", "admittime": "2020-01-01 10:00", "dischtime": "2020-01-05 10:00"}
LAB = {"subject_id": "Z1", "code": "K", "charttime": "2020-01-02 08:00", "value": "4.1"}
ZONE = "America/New_York"


class Adapted:
    def __init__(self, cache, timezone=None, **models):
        models = {"patients": PATIENTS, "admissions": [STAY]} | models
        self.opened = False

        def warehouse():
            self.opened, database = True, connect()
            for name, rows in models.items():
                columns = list(dict.fromkeys(column for row in rows for column in row))
                database.execute(f"create table {name} (place text, {' text, '.join(columns)} text)")
                cells = [[f"{name}.csv, row {n}", *map(row.get, columns)] for n, row in enumerate(rows, 2)]
                database.executemany(f"insert into {name} values (?{', ?' * len(columns)})", cells)
            return database

        (cache / "adapter").mkdir(exist_ok=True)
        built = {name: Built(digest([rows, timezone]), f"{name}.sql") for name, rows in models.items()}
        self.made = conform(cache, "custom", built, timezone, warehouse, lambda _: None)
        self.account = list(map(str, self.made.left_out))

    def rows(self, table, columns):
        return duckdb.sql(f"select {columns} from '{self.made.files[table]}' order by place").fetchall()


@settings(derandomize=True, max_examples=20, deadline=None)
@given(
    st.lists(st.text("0123456789.aZ-é ~'", min_size=1, max_size=20).map(str.strip).filter(bool), min_size=1)
)
def test_a_typed_id_finds_the_row_that_had_it(ids):
    query = f"select {chart_id_sql('own')}, {chart_text_id_sql('own')} from unnest(?) as ids (own)"
    found = duckdb.execute(query, [ids]).fetchall()
    assert found == [(chart_id(own), chart_parameter("note_id", own)) for own in ids]
    assert all(number < 2**53 for number, _ in found)


def test_ids_stay_apart_and_stay_the_same_when_the_export_grows(tmp_path):
    before = Adapted(tmp_path, labevents=[LAB]).rows("labevents", "subject_id, hadm_id, labevent_id")
    owns = ["7", "A", "a", "-5", "0b9e3c1e-8f5a-4c6e-9d55-2f3a1b7c9e10", "1234567890123456"]
    more = [{"subject_id": own} for own in owns]
    grown = Adapted(tmp_path, patients=more + PATIENTS, labevents=[LAB | {"subject_id": "A"}, LAB])
    assert grown.rows("labevents", "subject_id, hadm_id, labevent_id")[1:] == before
    numbers = [number for (number,) in grown.rows("patients", "subject_id")]
    assert [with_own_ids(tmp_path, number) for number in numbers] == [*owns, "Z1", "007"]
    assert with_own_ids(tmp_path, f"hadm_id={before[0][1]}.") == "hadm_id=E1."
    assert (numbers[0], chart_id("Z01")) == (7, 1767242135485057)


def test_an_age_is_that_at_the_first_visit(tmp_path):
    assert Adapted(tmp_path).rows("patients", "anchor_age, anchor_year") == [(69, 2020), (39, 2000)]


def test_rows_are_tied_to_an_admission_by_time_where_they_name_none_of_their_patient(tmp_path):
    other = STAY | {"subject_id": "007", "hadm_id": "E2"}
    labs = [LAB, LAB | {"hadm_id": "E2", "value": "5"}, LAB | {"charttime": "2020-01-05 10:01"}]
    codes = [{"hadm_id": "E2", "code": "I10"}, {"subject_id": "Z1", "hadm_id": "gone", "code": "I10"}]
    adapted = Adapted(tmp_path, admissions=[STAY, other], labevents=labs, diagnoses_icd=codes)
    stay = chart_id("E1")
    assert adapted.rows("labevents", "hadm_id, valuenum") == [(stay, 4.1), (stay, 5), (None, 4.1)]
    assert adapted.rows("diagnoses_icd", "subject_id") == [(chart_id("007"),)]
    assert adapted.account == [
        "diagnoses_icd: 1 row left out, since it is of no admission. First: diagnoses_icd.csv, row 3.",
        "labevents: 1 row kept, but placed by time, since its admission is unknown. "
        "First: labevents.csv, row 3.",
    ]


def test_every_row_is_kept_or_counted(tmp_path):
    patients = [*PATIENTS, {"subject_id": "T", "left_out": "as a test patient"}]
    changes = [{}, {}, {"subject_id": "T"}, {"subject_id": "?"}, {"left_out": "in error"}, {"code": None}]
    adapted = Adapted(tmp_path, patients=patients, labevents=[LAB | change for change in changes])
    assert len(adapted.rows("labevents", "*")) == 1
    assert {(one.reason, one.rows, one.places[0][-1]) for one in adapted.made.left_out[1:]} == {
        ("since it repeats another row", 1, "3"),
        ("with its patient", 1, "4"),
        ("since it names no patient of the source", 1, "5"),
        ("in error", 1, "6"),
        ("since it has neither a code nor a label", 1, "7"),
    }


def test_rows_that_differ_only_in_which_column_is_filled_get_their_own_keys(tmp_path):
    labs = [LAB | {"flag": "high"}, LAB | {"comments": "high"}]
    assert len(set(Adapted(tmp_path, labevents=labs).rows("labevents", "labevent_id"))) == 2


def test_a_table_with_no_row_left_is_not_supplied(tmp_path):
    assert "labevents" not in Adapted(tmp_path, labevents=[LAB | {"left_out": "in error"}]).made.files


def test_a_dose_brings_its_amount_and_route(tmp_path):
    dose = {"subject_id": "Z1", "charttime": "2020-01-02 08:00", "medication": "Insulin", "dose_given": "10"}
    adapted = Adapted(tmp_path, emar=[dose | {"route": "IV"}, dose | {"route": "SC"}])
    [(first, by_vein), (second, under_skin)] = adapted.rows("emar", "emar_id, pharmacy_id")
    assert adapted.rows("emar_detail", "emar_id, dose_given") == [(first, "10"), (second, "10")]
    assert adapted.rows("pharmacy", "pharmacy_id, route") == [(by_vein, "IV"), (under_skin, "SC")]


@pytest.mark.parametrize(
    ("models", "message"),
    [
        (
            {"labevents": [LAB, LAB | {"charttime": "1/2/2020"}]},
            "labevents.csv, row 3, as charttime: .*ambiguous",
        ),
        ({"labevents": [LAB | {"value": "4,1"}]}, "row 2, as value: the comma"),
        ({"labevents": [LAB | {"valuenum": "high"}]}, "row 2, as valuenum: 'high' is not a number"),
        ({"labevents": [LAB | {"subject_id": "1.23E+11"}]}, "row 2, as subject_id: .*rounded"),
        ({"labevents": [LAB | {"subject_id": "7"}]}, "1 of 1 rows name no patient.*row 2.*leading zeros"),
        ({"labevents": [LAB | {"mistake": "it is cut short"}]}, "row 2: it is cut short"),
        ({"labevents": [LAB | {"chart_time": "x"}]}, "labevents.sql: .*Did you mean charttime"),
        ({"labevents": [LAB | {"itemid": "1"}]}, "Give code_system, code and label"),
        ({"admissions": [STAY | {"admittime": None}]}, "admissions.csv, row 2: it has no admittime"),
        ({"admissions": [STAY, STAY | {"dischtime": None}]}, "row 2 and .*row 3 have the same hadm_id, 'E1'"),
        ({"patients": [{"subject_id": "Z1", "left_out": "as a test"}]}, "gives no patients.*as a test"),
        ({"labevents": [LAB | {"charttime": "2020-01-02T08:00Z"}]}, "different clocks.*timezone ="),
    ],
)
def test_a_mistake_is_named_with_its_place(tmp_path, models, message):
    with pytest.raises(BadInput, match=message):
        Adapted(tmp_path, **models)


@pytest.mark.parametrize(
    ("text", "zone", "time"),
    [
        ("2020-07-01T12:00:00Z", ZONE, "2020-07-01 08:00"),
        ("2020-01-01T12:00:00+01:00", ZONE, "2020-01-01 06:00"),
        ("2020-01-01 12:00 +0100", ZONE, "2020-01-01 06:00"),
        ("2020-01-01T12:00:00.5 UTC", ZONE, "2020-01-01 07:00:00.5"),
        ("2150-07-01T12:00:00-04:00", ZONE, "2150-07-01 12:00"),
        ("2020-01-01T12:00:00-05:00", None, "2020-01-01 12:00"),
        ("2020-01-01T12:00:00.12345", ZONE, "2020-01-01 12:00:00.12345"),
        ("2020/1/2 3:04", ZONE, "2020-01-02 03:04"),
        ("2020-01-01", ZONE, "2020-01-01"),
        ("2020-01-01 03:00 PM", ZONE, None),
        ("2020-01-01 3:00:00 PM", None, None),
        ("2020-13-01 03:00:00", None, None),
    ],
)
def test_times_go_to_the_hospitals_clock(text, zone, time):
    [(found,)] = duckdb.execute(
        f"select {clock_sql('text', zone)} from (select ? as text)", [text]
    ).fetchall()
    assert found == (time and datetime.fromisoformat(time))


def test_an_unchanged_source_opens_no_database(tmp_path):
    first, again = Adapted(tmp_path, labevents=[LAB]), Adapted(tmp_path, labevents=[LAB])
    assert (first.opened, again.opened, again.made) == (True, False, first.made)


def test_celsius_is_never_read_as_fahrenheit(tmp_path):
    visit = {"subject_id": "Z1", "stay_id": "V1"}
    signs = [
        visit | {"charttime": LAB["charttime"], "temperature": value} for value in ("38.3", "100.9", "24")
    ]
    adapted = Adapted(tmp_path, edstays=[visit | {"intime": STAY["admittime"]}], vitalsign=signs)
    assert adapted.rows("vitalsign", "temperature") == [(100.94,), (100.9,), (75.2,)]


def test_kilograms_are_never_read_as_pounds(tmp_path):
    given = {
        "Body weight (kg)": "70",
        "Weight (oz)": "2400",
        "weight (LBS)": "150.25",
        "Weight": "70",
        "BMI": "22",
    }
    day = {"subject_id": "Z1", "chartdate": "2020-01-02"}
    adapted = Adapted(tmp_path, omr=[day | {"result_name": n, "result_value": v} for n, v in given.items()])
    assert adapted.rows("omr", "result_name, result_value") == [
        *(("Weight (Lbs)", pounds) for pounds in ("154.3", "150", "150.25")),
        ("Weight (no unit)", "70"),
        ("BMI", "22"),
    ]
    assert "omr: 1 row kept, but not relied on, since its weight has no known unit" in adapted.account[0]


def test_a_dose_in_another_unit_and_an_unreadable_row_are_losses(tmp_path):
    dose = {"subject_id": "Z1", "charttime": LAB["charttime"], "medication": "Alteplase", "dose_given": "0.9"}
    doses = [dose | {"dose_given_unit": unit} for unit in ("mg", "mg/kg")]
    labs = [LAB, LAB | {"left_out": "as unreadable"}, LAB | {"left_out": "as a duplicate"}]
    files = list(map(str, Adapted(tmp_path, emar=doses, labevents=labs).made.lost.values()))
    assert duckdb.sql(f"select home, reason, rows from read_parquet({files}) order by all").fetchall() == [
        ("emar", "since its dose is in a unit that rules do not read", 1),
        ("labevents", "as unreadable", 1),
    ]


def conformed_labs(cache, value):
    """From a view of more rows than are written at once, of which every 1,000th is left out."""

    def warehouse():
        return connect().execute(f"""
            create table patients as select 'Z1' as subject_id, 50 as anchor_age, 2020 as anchor_year;
            create table admissions as select 'Z1' as subject_id, 'E1' as hadm_id, '2020-01-01' as admittime;
            create view labevents as
            select 'Z1' as subject_id, n + 1 as labevent_id, 'K' as code, '2020-01-02 08:00' as charttime,
                {value} as value, if(n % 1000 = 0, 'as a test', null) as left_out
            from range(100000) as numbers(n)""")

    (cache / "adapter").mkdir()
    built = {name: Built(name, f"{name}.sql") for name in ("patients", "admissions", "labevents")}
    return conform(cache, "custom", built, None, warehouse, lambda _: None)


def test_rows_that_are_left_out_are_parted_from_the_rest_throughout(tmp_path):
    made = conformed_labs(tmp_path, "n")
    found = duckdb.sql(f"select valuenum from '{made.files['labevents']}' order by all").fetchall()
    assert found == [(n,) for n in range(100000) if n % 1000]
    assert [one.rows for one in made.left_out if one.what == "labevents"] == [100]


def test_a_view_that_fails_on_a_late_row_is_named(tmp_path):
    with pytest.raises(BadInput, match=r"^labevents\.sql: Conversion Error: .*'high'"):
        conformed_labs(tmp_path, "if(n < 99999, '1', 'high')::integer")
