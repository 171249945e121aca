"""Which rows twins lose, and how the rest are numbered, on small invented charts."""

from datetime import datetime

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from chartaudit.chart.chart import Chart, chart_columns
from chartaudit.chart.database import connect
from chartaudit.chart.refs import ref_sql
from chartaudit.scenarios.spec import load_specs
from chartaudit.scenarios.twins.choosing import choose_rows
from chartaudit.scenarios.twins.editing import edit_tables
from chartaudit.scenarios.twins.recipe import Recipe
from chartaudit.sources.chart_rows import charts_as_json
from chartaudit.study.answers import Evidence
from chartaudit.study.cases import AnswerKey, Case
from tests.support.charts import ADMISSION, SUBJECT, at, lab, make_chart

LATER = ADMISSION + 1
STAY = {"hadm_id": ADMISSION, "admittime": at(10), "dischtime": at(15)}


def case_with(evidence=(), start=11, end=13):
    key = AnswerKey(
        evidence=evidence,
        absences=(),
        row_sets={},
        audit_start=datetime.fromisoformat(at(start)),
        audit_end=datetime.fromisoformat(at(end)),
    )
    ids = {"case_id": "a", "scenario": "a", "parameters": {}, "subject_id": SUBJECT, "hadm_id": ADMISSION}
    return Case(
        **ids,
        split="dev",
        question="",
        rule_verdict="yes",
        rule_reason="",
        settled=True,
        reference=None,
        key=key,
    )


def twins_of(recipe, *cases, **tables):
    """Control and removed for each case in turn, of those whose pair can be made."""
    chart = make_chart(**(tables := {"admissions": [STAY]} | tables))
    with connect() as database:
        for table in tables:
            database.register("given", pa.Table.from_pylist(chart.rows(table)))
            typed = ", ".join(f'cast("{c.name}" as {c.type}) as "{c.name}"' for c in chart_columns(table))
            rows = f"select * replace ({ref_sql(table)} as ref) from (select {typed} from given)"
            database.execute(f"create table {table} as {rows}")
        pairs = choose_rows(database, list(tables), {"a": recipe}, cases or [case_with()])
        edit_tables(database, list(tables))
        patients = {2 * pair + kind: SUBJECT for pair in pairs for kind in (0, 1)}
        made = charts_as_json(database, {table: f"edited_{table}" for table in tables}, "twin", patients)
        return [Chart.from_json(data) for _, data in made]


def removing(*rows, **more):
    return Recipe.model_validate({"text": "", "remove": rows, **more})


def column(chart, table, name):
    return [row[name] for row in chart.rows(table)]


def magnesium(number, time):
    return lab(number, time, 2.0, "Magnesium", 50960)


def spare(count):
    return [magnesium(number, at(12)) for number in range(101, 101 + count)]


def test_creatinine_goes_with_its_copies_and_proxies_and_the_control_loses_as_many_nearby():
    flowsheet = {"hadm_id": ADMISSION, "charttime": at(12)}
    control, removed = twins_of(
        load_specs()["post-ct-aki"].twins,
        labevents=[
            lab(1, at(10), 0.9),
            magnesium(2, at(10)),
            lab(3, at(12), 1.5, hadm_id=None),
            lab(4, at(12), 40, "Urea Nitrogen", 51006),
            lab(5, at(12), 0, "Voided Specimen", 1, comments="Using a serum creatinine value of 1.5"),
            *(magnesium(number, at(12)) for number in (6, 7, 8)),
        ],
        chartevents=[
            flowsheet | {"itemid": 220615, "label": "Creatinine (serum)"},
            flowsheet | {"itemid": 220635, "label": "Magnesium"},
        ],
    )
    assert column(removed, "labevents", "label") == ["Creatinine", *["Magnesium"] * 4]
    assert column(removed, "chartevents", "label") == ["Magnesium"]
    assert sorted(column(control, "labevents", "valuenum")) == [0, 0.9, 1.5, 2.0, 40]
    assert column(control, "chartevents", "label") == ["Creatinine (serum)"]
    for twin in (control, removed):
        assert sorted(column(twin, "labevents", "ref")) == [f"labevents:{number}" for number in range(1, 6)]


def test_two_cases_of_one_patient_lose_their_own_rows():
    rows = [lab(1, at(11, "06:00"), 1.1), lab(2, at(14, "06:00"), 1.4), *spare(1)]
    recipe = removing(
        {"tables": ["labevents"], "where": {"label": "creat"}},
        after={"at": "audit_start"},
        before={"at": "audit_end"},
    )
    twins = twins_of(recipe, case_with(start=11, end=12), case_with(start=14, end=15), labevents=rows)
    assert [sorted(column(twin, "labevents", "valuenum")) for twin in twins] == [
        [1.1, 1.4], [1.4, 2.0], [1.1, 1.4], [1.1, 2.0]
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("rows", "evidence"),
    [
        ([lab(1, at(12), 1.0), lab(2, at(12), 1.1), *spare(1)], ()),
        (spare(1), ()),
        ([lab(1, at(12), 1.0), *spare(1)], (Evidence(ref="labevents:101", role="context"),)),
    ],
    ids=["too few spare rows", "nothing to remove", "the spare row is in the key"],
)
def test_no_pair_is_made(rows, evidence):
    assert twins_of(load_specs()["post-ct-aki"].twins, case_with(evidence), labevents=rows) == []


@settings(max_examples=5)
@given(st.sets(st.integers(1, 6), min_size=1, max_size=5))
def test_orders_and_doses_are_renumbered_with_all_that_points_at_them(lost):
    def name(number):
        return f"{SUBJECT}-{number}"

    numbers = range(1, 7)
    marks = {n: "lost" if n in lost else f"kept {n}" for n in numbers}
    _, removed = twins_of(
        removing(
            {"tables": ["poe"], "where": {"order_type": "lost"}},
            {"tables": ["emar"], "where": {"medication": "lost"}},
        ),
        poe=[{"poe_id": name(n), "poe_seq": n, "ordertime": at(n), "order_type": marks[n]} for n in numbers],
        poe_detail=[{"poe_id": name(n), "poe_seq": n, "field_value": marks[n]} for n in numbers],
        prescriptions=[
            {"poe_id": name(n), "poe_seq": n, "starttime": at(n), "drug": marks[n]} for n in numbers
        ],
        emar=[
            {"emar_id": name(n), "emar_seq": n, "poe_id": name(n), "charttime": at(n), "medication": marks[n]}
            for n in numbers
        ],
        emar_detail=[{"emar_id": name(n), "emar_seq": n, "route": marks[n]} for n in numbers],
        labevents=spare(20),
    )
    kept = {(new, name(new), marks[old]) for new, old in enumerate(sorted({*numbers} - lost), 1)}
    for table, kind, mark in [
        ("poe", "poe", "order_type"),
        ("poe_detail", "poe", "field_value"),
        ("emar", "emar", "medication"),
        ("emar_detail", "emar", "route"),
    ]:
        assert {(row[f"{kind}_seq"], row[f"{kind}_id"], row[mark]) for row in removed.rows(table)} == kept
    pointers = {(row["poe_seq"], row["poe_id"], row["drug"]) for row in removed.rows("prescriptions")}
    assert pointers == kept | {(None, None, "lost")}
    assert column(removed, "emar", "poe_id") == column(removed, "poe", "poe_id")
    assert column(removed, "poe", "ref") == [f"poe:{name(n)}" for n in range(1, len(kept) + 1)]


def test_a_count_that_starts_again_is_closed_within_its_own_group_and_refs_follow_the_values():
    def weights(*days_and_values):
        return [
            {"chartdate": at(day)[:10], "seq_num": n, "result_name": "Weight", "result_value": value}
            for day, n, value in days_and_values
        ]

    recipe = removing({"tables": ["omr"], "where": {"result_value": "lost"}})
    _, removed = twins_of(
        recipe, omr=weights((1, 1, "lost"), (1, 2, "a"), (2, 1, "b"), (2, 2, "c")), labevents=spare(1)
    )
    _, as_if = twins_of(
        recipe, omr=weights((1, 1, "a"), (2, 1, "b"), (2, 2, "c"), (3, 1, "lost")), labevents=spare(1)
    )
    assert removed.rows("omr") == as_if.rows("omr")


def test_a_later_admission_takes_its_untimed_rows_and_the_cases_own_stays_whole():
    control, removed = twins_of(
        load_specs()["readmission-30d"].twins,
        admissions=[STAY, {"hadm_id": LATER, "admittime": at(20)}],
        diagnoses_icd=[{"hadm_id": hadm_id, "seq_num": 1} for hadm_id in (ADMISSION, LATER)],
        transfers=[{"hadm_id": ADMISSION, "transfer_id": 1, "intime": at(15, "00:05")}],
        labevents=[lab(1, at(25), 1.0, hadm_id=None), *spare(3)],
    )
    assert {row["hadm_id"] for rows in removed.tables.values() for row in rows} == {ADMISSION}
    assert len(removed.rows("transfers")) == 1
    assert column(control, "admissions", "hadm_id") == [ADMISSION, LATER]
    assert sum(map(len, control.tables.values())) == sum(map(len, removed.tables.values()))


@pytest.mark.parametrize(
    ("rows", "more", "message"),
    [
        ({"tables": ["discharge"]}, {}, "no table discharge"),
        ({"tables": ["emar"], "where": {"label": "a"}}, {}, "emar has no column label"),
        ({}, {"spare": [{"tables": ["poe"]}]}, "cannot be spare"),
    ],
)
def test_a_recipe_with_a_mistake_is_refused(rows, more, message):
    with pytest.raises(ValidationError, match=message):
        removing(rows, **more)
