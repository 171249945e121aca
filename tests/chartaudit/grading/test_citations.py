import json

import pytest

from chartaudit.episode import Episode
from chartaudit.grading.citations import Citations
from chartaudit.study.answers import Answer, Evidence, Finding
from tests.support.charts import ADMISSION, at, lab, make_chart

NOTE = "discharge:n1"
TEXT = "Creatinine peaked at 1.5 and the patient's\nkidneys recovered. " + "Stable. " * 200 + "No dialysis."


@pytest.fixture
def episode():
    chart = make_chart(
        admissions=[{"hadm_id": ADMISSION, "admittime": at(10), "dischtime": at(15)}],
        labevents=[lab(1, at(11), 1.5), lab(2, at(12), 0.9), lab(4, at(11), 1.5, "Magnesium", 50960)],
        chartevents=[
            {
                "itemid": 220615,
                "label": "Creatinine (serum)",
                "category": "Labs",
                "charttime": at(11),
                "valuenum": 1.5,
            },
            {"itemid": 227442, "label": "K", "category": "Labs", "charttime": at(11), "valuenum": 1.5},
        ],
        discharge=[{"note_id": "n1", "hadm_id": ADMISSION, "charttime": at(15), "text": TEXT}],
    )
    return Episode(chart)


def cited(episode, **evidence):
    answer = Answer(verdict="yes", findings=(Finding(claim="", evidence=(Evidence(**evidence),)),))
    return Citations(answer, episode.trace, None, episode.chart).cited


def test_a_row_must_exist_and_have_come_back(episode):
    episode.step("get_lab_timeline", {"end_time": at(11)})
    assert cited(episode, ref="labevents:1") == {"labevents:1"}
    assert cited(episode, ref="labevents:2") == set()
    assert cited(episode, ref="labevents:3") == set()


def test_a_flowsheet_copy_stands_for_its_lab_result(episode):
    episode.step("get_chart_timeline", {"itemid": 220615})
    assert cited(episode, ref="chartevents:1") == {"chartevents:1", "labevents:1"}


def test_another_test_with_the_same_time_and_value_is_no_copy(episode):
    (ref,) = episode.step("get_chart_timeline", {"itemid": 227442}).retrieved
    assert cited(episode, ref=ref) == {ref}


@pytest.mark.parametrize(
    ("quote", "holds"),
    [
        ("the patient\u2019s KIDNEYS recovered", True),
        ("peaked at 1.5", True),
        ("peaked at 15", False),
        ("peaked at 2.5", False),
        ("kidneys failed", False),
        ("Creatinine peaked at 1.5 ... No dialysis.", True),
        ("No dialysis \u2026 Creatinine peaked", False),
        ("a", False),
        (None, False),
    ],
)
def test_a_note_must_hold_the_quote(episode, quote, holds):
    episode.step("get_note", {"note_id": "n1"})
    assert (cited(episode, ref=NOTE, quote=quote) == {NOTE}) == holds


def test_an_excerpt_supports_only_what_it_showed(episode):
    episode.step("search_notes", {"keyword": "kidneys"})
    assert cited(episode, ref=NOTE, quote="kidneys recovered") == {NOTE}
    assert cited(episode, ref=NOTE, quote="No dialysis") == set()


def test_an_excerpt_may_be_copied_though_it_ends_inside_a_word(episode):
    (row,) = json.loads(episode.step("search_notes", {"keyword": "kidneys"}).result)["rows"]
    assert TEXT[len(row["excerpt"]) - 1 :][:2].isalpha()
    assert cited(episode, ref=NOTE, quote=row["excerpt"]) == {NOTE}
