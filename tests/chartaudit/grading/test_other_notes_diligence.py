"""A passage that could be in any note was looked for only if every note of the span was covered."""

import pytest

from chartaudit.episode import Episode
from chartaudit.grading.citations import Citations
from chartaudit.scenarios.spec import Search
from chartaudit.study.answers import Answer, Evidence, Finding
from tests.chartaudit.grading.test_diligence import CASE, END, START, SUMMARY, TALK, check
from tests.support.charts import ADMISSION, DISCHARGE_NOTE, at, other_note, sample_chart

NOTES = [
    other_note("before", at(10, "18:00"), "Admitted."),
    other_note("p1", at(11, "09:00"), "Improving."),
    other_note("n1", at(12, "03:00"), "Slept.", "Nursing note", "Nurse"),
    other_note("p2", at(12, "09:00"), "Walking."),
    other_note("addendum", at(17), "A culture came back.", "Addendum"),
]
CHART = sample_chart(discharge=[SUMMARY | {"text": "Did well."}], notes=NOTES)
LISTING = ("list_notes", {})
WINDOW = {"start_time": START, "end_time": END}


def get(*ids):
    return [("get_note", {"note_id": note_id}) for note_id in ids]


def search(**more):
    return "search_notes", {"keyword": "hospice", **more}


READ_SUMMARY = get(DISCHARGE_NOTE)
CALLS = {
    "looked": [
        [search()],
        [search(hadm_id=ADMISSION, **WINDOW)],
        [("read_notes", WINDOW)],
        [LISTING, *get(DISCHARGE_NOTE, "p1", "n1", "p2")],
        [LISTING, search(note_type=["progress", "nursing", "discharge"])],
        [LISTING, *get(DISCHARGE_NOTE, "p1"), search(start_time=at(12))],
        [*READ_SUMMARY, "select ref, text from notes"],
        [*READ_SUMMARY, "select ref from notes where text ilike '%hospice%'"],
        [*READ_SUMMARY, "select count(*) from notes where text ilike '%hospice%'"],
    ],
    "unchecked": [
        READ_SUMMARY,
        [LISTING, *READ_SUMMARY],
        [("get_data_availability", {}), *READ_SUMMARY],
        [LISTING, *get(DISCHARGE_NOTE, "p1", "p2")],
        get(DISCHARGE_NOTE, "p1", "n1", "p2"),
        [search(note_type="discharge")],
        [search(note_type="notes")],
        [search(note_type=["progress", "nursing", "discharge"])],
        [LISTING, search(note_type=["progress", "discharge"])],
        [*READ_SUMMARY, search(keyword="dialysis")],
        [*READ_SUMMARY, search(end_time=at(12))],
        [*READ_SUMMARY, search(author_role="resident")],
        [*READ_SUMMARY, "select ref, note_type from notes"],
        [*READ_SUMMARY, "select ref, text from notes where note_type = 'Progress note'"],
    ],
}


@pytest.fixture(scope="module")
def tools():
    with Episode(CHART) as episode:
        yield episode


@pytest.mark.parametrize(("result", "calls"), [(r, calls) for r in CALLS for calls in CALLS[r]])
def test_calls_must_cover_every_kind_of_note(tools, result, calls):
    assert check(tools, TALK, *calls).result == result


def test_what_belongs_to_the_summary_is_sought_nowhere_else(tools):
    assert check(tools, TALK, *READ_SUMMARY, summary_only=True).result == "looked"


def test_the_summary_alone_is_not_one_of_several_places_that_would_do(tools):
    assert check(tools, TALK, *READ_SUMMARY, needs="any").result == "unchecked"


def test_a_whole_admission_includes_its_late_addendum(tools):
    during_stay = ("read_notes", {"end_time": at(16)})
    assert check(tools, TALK, during_stay, during="admission").result == "unchecked"
    assert check(tools, TALK, during_stay, *get("addendum"), during="admission").result == "looked"


def test_neither_a_listing_nor_one_stray_note_confirms_a_verdict(tools):
    confirming = {"verdict": "yes", "confirms": ["yes"]}
    assert check(tools, TALK, LISTING, *get("p1"), **confirming).result == "unchecked"
    assert check(tools, TALK, *READ_SUMMARY, **confirming).result == "looked"


def test_a_source_with_only_other_notes_is_asked_about_them():
    with Episode(sample_chart(["discharge", "radiology"], notes=NOTES)) as episode:
        assert check(episode, TALK, LISTING).result == "unchecked"
        assert check(episode, TALK, search()).result == "looked"


@pytest.mark.parametrize(
    ("call", "summary_only", "shown"),
    [
        (search(), False, True),
        (("read_notes", {}), False, True),
        (search(note_type="discharge"), False, False),
        (search(note_type=["discharge", "consult"]), False, False),
        (search(note_type="discharge"), True, True),
    ],
)
def test_a_cited_absence_must_cover_them_too(tools, call, summary_only, shown):
    tools.trace.clear()
    finding = Finding(claim="No talk.", evidence=(Evidence(absent=tools.step(*call).number),))
    citations = Citations(Answer(verdict="no", findings=(finding,)), tools.trace, CASE, CHART)
    assert citations.searched(Search(text="A talk.", examples=[TALK], summary_only=summary_only)) is shown
