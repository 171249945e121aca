"""What a chart's page is given."""

import pytest

from chartaudit.chart.chart import CHART_TABLES, chart_columns
from chartaudit.chart.schemas import TABLES
from scoring.review.chart_data import VITALS, chart_data, question_data
from scoring.review.columns import COLUMNS, UNSHOWN
from scoring.review.policy_text import policy_tree
from tests.support.charts import ADMISSION, CT_REPORT, ED_STAY, ICU_STAY, at, make_chart, sample_chart


def rows(part, table):
    packed = part["tables"].get(table, {"columns": [], "data": []})
    return [dict(zip(packed["columns"], row, strict=True)) for row in packed["data"]]


def test_every_column_has_a_heading_or_is_left_out_on_purpose():
    for table in CHART_TABLES:
        names = {column.name for column in chart_columns(table)} - {TABLES[table].time, TABLES[table].day}
        assert names - {*COLUMNS, *UNSHOWN} == set(), table


def test_every_row_is_there_once_under_its_own_admission():
    chart = sample_chart(without=["omr"])
    data = chart_data(chart, str)
    for table in chart.tables.keys() - {"patients"}:
        assert sum(len(rows(part, table)) for part in data["parts"]) == len(chart.rows(table)), table
    earlier, asked, outside = data["parts"]
    assert data["parts"][question_data(chart, {"hadm_id": str(ADMISSION)}, str)["asked"]] is asked
    # The second was drawn in the emergency department, and carries no admission id.
    firsts = [rows(part, "labevents")[0]["value"] for part in (earlier, asked, outside)]
    assert firsts == ["0.8", "0.9", "0.85"]
    assert rows(asked, "triage")[0]["time"] == at(10, "08:00")
    assert [row["dose"] for row in rows(asked, "emar")] == ["40 mg", None]
    assert data["unknown"] == ["Outpatient measurements"]


@pytest.mark.parametrize(
    ("parameters", "asked"),
    [
        ({"stay_id": str(ICU_STAY)}, 1),
        ({"stay_id": str(ED_STAY)}, 1),
        ({"note_id": CT_REPORT}, 1),
        ({"hadm_id": "5"}, None),
        ({"subject_id": "1"}, None),
    ],
)
def test_the_encounter_in_question_is_found_from_any_id(parameters, asked):
    assert question_data(sample_chart(), parameters, str)["asked"] == asked


def test_a_visit_without_admission_is_a_part_and_ids_are_the_users_own():
    vitals = {"stay_id": 7, "charttime": at(2, "09:00"), "temperature": 100.4, "heartrate": 8000}
    chart = make_chart(edstays=[{"stay_id": 7, "intime": at(2), "outtime": at(3)}], vitalsign=[vitals])
    data = chart_data(chart, own := "own-{}".format) | question_data(chart, {"stay_id": "7"}, own)
    visit = data["parts"][data["asked"]]
    assert {visit["id"], rows(visit, "edstays")[0]["stay_id"], data["parameters"]["stay_id"]} == {"own-7"}
    assert [(row["vital"], row["valuenum"]) for row in rows(visit, VITALS)] == [("temperature", 38)]
    assert rows(visit, "vitalsign")[0]["heartrate"] == 8000


def test_a_policy_is_rendered_and_its_markup_stays_text():
    heading, paragraph, items, after = policy_tree(
        "# Title\n## Part\n<b>a</b> [b](javascript:c)\n\n3. **d**.\nE."
    )
    assert heading == ["h4", {}, ["span", {}, "Part"]]
    assert paragraph == ["p", {}, ["span", {}, "<b>a</b> [b](javascript:c)"]]
    assert after == ["p", {}, ["span", {}, "E."]]
    assert items[:2] == ["ol", {"start": 3}]
    assert "['strong', {}, 'd']" in str(items)
