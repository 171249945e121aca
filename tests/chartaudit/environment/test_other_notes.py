"""The note tools, where the source has notes beyond summaries and reports."""

import orjson
import pytest

from chartaudit.episode import Episode
from tests.support.charts import ADMISSION, DISCHARGE_NOTE, at, other_note, sample_chart

COPIED = "# AKI: creatinine is rising, so lisinopril stays on hold."
NOTES = [
    other_note("p1", at(11, "09:00"), f"Day 1. Slept badly.\n{COPIED}\nDiet: regular"),
    other_note("n1", at(11, "19:00"), "Refused lisinopril.", "RN Shift Summary", "Registered Nurse"),
    other_note("p2", at(12, "09:00"), f"Day 2. Walking.\n{COPIED}\nDiet: renal"),
    other_note("c1", at(12, "15:00"), "Seen for AKI.\n" * 2000, "Consult note", "Nephrology fellow"),
    other_note("p3", at(13, "09:00"), "Day 3.\n# AKI: creatinine has settled, so lisinopril is resumed."),
]
CHART = sample_chart(notes=NOTES)


def call(tool, chart=CHART, **arguments):
    with Episode(chart) as episode:
        return orjson.loads(episode.call(tool, arguments))


def listed(**arguments):
    return [row["note_id"] for row in call("list_notes", **arguments)["rows"]]


@pytest.mark.parametrize(
    ("arguments", "ids"),
    [
        ({"note_type": "Progress"}, "p1 p2 p3"),
        ({"note_type": ["nursing", "consultation"]}, "n1 c1"),
        ({"note_type": ["shift summary", "discharge"]}, f"n1 {DISCHARGE_NOTE}"),
        ({"note_type": "notes", "start_time": at(12), "end_time": at(12, "23:00")}, "p2 c1"),
        ({"author_role": "nephrology", "hadm_id": ADMISSION}, "c1"),
        ({"note_type": "discharge", "start_time": at(11), "end_time": at(12)}, DISCHARGE_NOTE),
        ({"note_type": "discharge", "end_time": at(5)}, ""),
    ],
)
def test_notes_are_picked_by_type_author_and_time(arguments, ids):
    assert listed(**arguments) == ids.split()


def test_a_type_that_matches_nothing_is_answered_with_those_that_exist():
    told = call("list_notes", note_type="dietitian")["unmatched"]["note_type"]
    assert told["this_chart_has"] == ["Consult note", "Progress note", "RN Shift Summary"]


def test_a_line_copied_forward_is_shown_once_and_its_correction_apart():
    rows = call("search_notes", keyword="lisinopril", note_type="notes")["rows"]
    assert [(row["note_id"], row.get("same_lines_in")) for row in rows] == [
        ("p1", {"notes:p2": at(12, "09:00")}),
        ("n1", None),
        ("p3", None),
    ]


def test_reading_notes_gives_every_character_and_credits_a_note_only_once_it_is_whole():
    with Episode(CHART) as episode:
        steps = episode.read_all("read_notes", {"note_type": ["notes"]})
    rows = [row for step in steps for row in orjson.loads(step.result)["rows"]]
    assert "".join(row["text"] for row in rows) == "".join(note["text"] for note in NOTES)
    assert "notes:c1" in steps[0].excerpted
    assert "notes:c1" not in steps[0].retrieved
    assert {ref for step in steps for ref in step.retrieved} == {f"notes:{n['note_id']}" for n in NOTES}


def test_a_source_without_the_table_never_hears_of_it():
    plain = sample_chart()
    with Episode(plain) as episode:
        assert "read_notes" not in [tool.name for tool in episode.tools]
    assert "notes" not in call("get_data_availability", plain)["tables"]
    assert "not_supplied" not in call("describe_tables", plain) | call("list_notes", plain)
    assert "The only notes are" in call("list_notes", plain, note_type="progress")["error"]
    assert call("get_data_availability")["tables"]["notes"]["rows"] == len(NOTES)


def test_a_source_may_have_only_the_other_notes():
    chart = sample_chart(["discharge", "radiology"], notes=NOTES)
    assert call("list_notes", chart)["total_rows"] == len(NOTES)
    assert call("get_note", chart, note_id="n1")["rows"][0]["author_role"] == "Registered Nurse"
