"""The notes of a stay: their bulk, their agreement with the tables, and where a story's words go."""

import re
from statistics import median

import pytest

from chartaudit.chart.schemas import NOTE_TABLES
from chartaudit.synthetic.complicating import split_fact, stale_line
from chartaudit.synthetic.notes.abbreviations import abbreviated, formal
from chartaudit.synthetic.notes.writing import KINDS
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.prose import Passage, said_once, untag
from chartaudit.synthetic.story import finish
from chartaudit.synthetic.vocabulary import conditions, exams, labs

DECIDING = "Missed the last two doses"


def chart(tell=lambda p, a: None, seed="0", *, reserve=("clots",), hard=True, **plan):
    p = Patient(seed, 0, 0, split="test", hard=hard)
    p.reserve(*reserve)
    a = p.admit("Cough", **{"days": 3} | plan)
    a.diagnose(conditions.PNEUMONIA)
    tell(p, a)
    finish(p)
    return p


def notes(p, note_type=None):
    rows = [row for table in NOTE_TABLES for row in p.record.tables[table]]
    own = [row for row in rows if row["charttime"].date() >= p.index.arrival.date()]
    return [row for row in own if note_type in (None, row["note_type"])]


def words(rows):
    return " ".join(" ".join(row["text"] for row in rows).split())


def usual(p, a):
    a.write("hpi", "Three days of cough.")
    a.write("hpi", f"**{DECIDING}** at home.", role="context")
    a.problem("Pneumonia", "Treated, and the cough eased.")
    a.problem("Adherence", "Cannot pay for the inhaler.", role="context")
    a.image(exams.CHEST_XRAY, 1, "Left lower lobe consolidation.")


@pytest.fixture(scope="module")
def charts():
    return [chart(usual, str(seed), days=5) for seed in range(16)]


def test_an_admission_has_many_notes_of_every_kind_and_is_not_too_long_to_read(charts):
    assert median(len(notes(p)) for p in charts) >= 10
    assert 25_000 <= median(sum(len(row["text"]) for row in notes(p)) for p in charts) <= 35_000
    assert {row["note_type"] for p in charts for row in notes(p)} >= {kind[0] for kind in KINDS.values()}
    assert not re.search(r"[{}|\x00-\x08]|@\w|<\d+-\d+>", words(row for p in charts for row in notes(p)))


def test_a_deciding_passage_is_written_once_and_never_first(charts):
    places = set()
    for p in charts:
        summary = words(notes(p, "DS"))
        assert words(notes(p)).count(DECIDING) == words(notes(p)).count("Cannot pay") == 1
        assert summary.index("cough eased") < summary.index("# Adherence")
        history = summary.partition("History of Present Illness:")[2]
        places.add(history[: history.index(DECIDING)].count(". "))
    assert min(places) >= 2
    assert len(places) > 1


def test_quoted_results_are_ones_that_had_been_reported(charts):
    quoted = 0
    for p in charts:
        rows = [row for row in p.record.tables["labevents"] if row["itemid"] == labs.PLATELETS.itemid]
        for note in notes(p, "Progress note"):
            known = {r["value"] for r in rows if p.index.arrival <= r["storetime"] <= note["charttime"]}
            values = re.findall(r"Plt[- ](\d+)", note["text"])
            assert set(values) <= known
            quoted += len(values)
    assert quoted > 30


def test_sex_and_marriage_agree_across_the_chart(charts):
    for p in charts:
        text = words(p.record.tables["notes"] + p.record.tables["discharge"])
        other = r"\b(she|her|woman|husband)\b" if p.sex == "M" else r"\b(he|his|him|man|wife)\b"
        assert not re.search(other, text, re.IGNORECASE)
        (status,) = {row["marital_status"] for row in p.record.tables["admissions"]}
        assert (status == "MARRIED") == bool(re.search(r"\b(wife|husband)\b", text))


def test_a_story_sets_the_life_or_implies_it():
    def tell(p, a):
        p.sex, p.life.residence = "F", "nursing home"
        a.write("hpi", "{He} was found by {his} {partner}.")

    p = chart(tell)
    assert "She was found by her husband." in words(notes(p, "DS"))
    assert "Lives in a nursing home" in words(notes(p, "DS"))
    (row,) = [row for row in p.record.tables["admissions"] if row["hadm_id"] == p.index.hadm_id]
    assert (row["marital_status"], row["admission_location"][-16:]) == ("MARRIED", "NURSING FACILITY")
    with pytest.raises(ValueError, match=r"\{aunt\} is not a slot"):
        chart(lambda p, a: a.write("hpi", "Came with {aunt}."))


@pytest.mark.parametrize(
    ("topic", "claim"),
    [
        ("mental_state", r"(?i)\balert|oriented|A&O|coherent"),
        ("vital_signs", "VS: "),
        ("heart_failure", "JVP|edema"),
    ],
)
def test_stock_text_keeps_off_a_reserved_topic(charts, topic, claim):
    assert re.search(claim, words(row for p in charts for row in notes(p)))
    assert not re.search(claim, words(notes(chart(reserve=[topic]))))


def test_a_passage_goes_into_the_next_note_of_its_kind_and_is_quoted_from_it():
    def tell(p, a):
        for kind in KINDS:
            a.note(kind, 2 if kind in ("ed", "admission") else 30, f"Seen. **Words for {kind}.**", "context")

    p = chart(tell)
    marks = {mark.quote: mark.row for mark in p.record.marks}
    for kind, (note_type, _, _, wait) in KINDS.items():
        row = marks[f"Words for {kind}."]
        assert row["note_type"] == note_type
        assert 0 <= p.index.hour(row["charttime"]) - (2 if kind in ("ed", "admission") else 30) <= wait


@pytest.mark.parametrize("hard", [True, False])
def test_stale_lines_and_split_facts_are_written_only_as_complications(hard):
    def tell(p, a):
        for name in ("stale_line", "split_fact"):
            p.complicates(name, always=True)
        stale_line(p, a, "Drain", "Drain in place.", "The drain came out.", 40, role="context")
        parts = ("nursing", 20, "First half."), ("consult", 30, "Second half.")
        split_fact(p, a, "Rash", "Both halves.", *parts, role="context")

    p = chart(tell, hard=hard)
    assert {"Drain in place." in row["text"] for row in notes(p, "Progress note")} == {hard}
    told = {"First half.", "Second half."} if hard else {"Both halves."}
    assert {mark.quote for mark in p.record.marks} == {"The drain came out.", *told}


def test_a_sentence_is_said_once_in_a_note_unless_it_is_quoted():
    stock, quoted = (
        "He could not add much.",
        Passage("**Fell. He could not add much. Then slept.**", "context").tagged,
    )
    assert said_once([f"{stock} Ate.", f"Slept. {stock}", stock, quoted]) == [
        f"{stock} Ate.",
        "Slept.",
        quoted,
    ]


def test_quotes_follow_their_words_into_shorthand():
    passage = Passage(
        "Has heart failure. **Furosemide was held for creatinine**, not Lasix (furosemide).", "why"
    )
    text = abbreviated(f"{passage.tagged}\n{formal('1. Furosemide')}")
    assert untag(text, wrapped=False) == (
        "Has HF. Lasix was held for Cr, not Lasix (furosemide).\n1. Furosemide",
        [("why", "Lasix was held for Cr")],
    )


def test_a_death_summary_has_no_advice_and_no_summary_means_no_notes():
    summary = words(notes(chart(died=True), "DS"))
    assert "Discharge Condition: Expired" in summary
    assert "Dear" not in summary
    assert {row["note_type"] for row in notes(chart(lambda p, a: a.no_summary()))} <= {"RR"}


def test_nobody_is_urged_to_come_in_for_a_planned_admission():
    def told(**plan):
        return words(row for seed in range(4) for row in notes(chart(seed=str(seed), ed=0, **plan)))

    sudden = re.compile(r"to come in|into coming|sent here|slept badly|presenting with")
    assert sudden.search(told())
    assert not sudden.search(told(type="ELECTIVE"))
