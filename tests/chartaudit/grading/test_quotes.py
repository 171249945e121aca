import pytest
from hypothesis import given
from hypothesis import strategies as st

from chartaudit.grading.quotes import holds_quote

HONEST = [
    ("RASS -4 overnight", "rass \u22124"),
    ("RASS-4 overnight", "RASS -4 overnight"),
    ("RASS -4 overnight", "-4 overnight"),
    ("RASS +4.", "RASS +4"),
    ("nitrite (-), blood (+)", "nitrite (\u2013)"),
    ("Give 5-10 mg", "5 \u2013 10mg"),
    ("troponin <0.01 twice", "Troponin < 0.01"),
    ("EF <=40%", "EF \u2264 40 %"),
    ("Cr 1.0 -> 2.5 today", "1.0 \u2192 2.5"),
    ("Cr 1.0->2.5 today", "2.5 today"),
    ("Na-140 K-4.0 Cl-99", "K-4.0"),
    ("Lasix - 40 mg daily", "40 mg daily"),
    ("Plan:\n- 5 mg daily\n- recheck", "Plan: 5 mg daily; recheck"),
    ("Plan:\n-Continue heparin", "Continue heparin"),
    ("\u2022 Continue heparin", "- Continue heparin"),
    ("needs follow-\nup soon", "needs follow-up"),
    ("stable\u2014no pain", "stable - no pain"),
    ("was non-compliant", "was noncompliant"),
    ('She said "I don\'t want it."', "\u201cI don\u2019t want it\u201d"),
    ("atrial \ufb01brillation", "atrial\u00a0fibrillation"),
    ("heparin 5,000 units", "heparin 5000 units"),
    ("BP 120/80, HR 90", "BP 120 / 80"),
    ("Seen by Dr. ___ on ___ at home", "Dr. ___ on ___ at home"),
    ("Pain began at noon and then resolved", "\u2026Pain began [...] resolved..."),
    ("He said no... I refuse", "no... I refuse"),
    ("unstable, then stable", "stable"),
]
FALSE = [
    ("RASS -4", "RASS +4"),
    ("RASS +4", "RASS -4"),
    ("RASS \u22124", "RASS 4"),
    ("RASS 4", "RASS -4"),
    ("RASS -4 overnight", "4 overnight"),
    ("RASS 4 overnight", "-4 overnight"),
    ("RASS +4 overnight", "4 overnight"),
    ("nitrite (-)", "nitrite (+)"),
    ("nitrite (+)", "nitrite (-)"),
    ("nitrite +", "nitrite -"),
    ("HIV- man", "HIV man"),
    ("ER+/PR- tumor", "ER+/PR+ tumor"),
    ("was unstable", "stable"),
    ("was afebrile", "was a febrile"),
    ("notable for", "no table"),
    ("painless", "pain"),
    ("is pain-free", "is pain"),
    ("non-compliant with insulin", "compliant with insulin"),
    ("non-\ncompliant", "compliant"),
    ("hypo-osmolar", "osmolar"),
    ("she can't walk", "she can"),
    ("GCS 14 today", "4 today"),
    ("lactate 4.5", "lactate 4"),
    ("lactate 45", "lactate 4"),
    ("lactate 4,5", "lactate 4"),
    ("gave 0.5 mg", "5 mg"),
    ("gave .5 mg", "gave 5 mg"),
    ("gave 1,500 mg", "500 mg"),
    ("gave 5-10 mg", "10 mg"),
    ("gave 5-10 mg", "-10 mg"),
    ("gave 5 - 10 mg", "gave 5"),
    ("gave 1-2 mg", "gave 12 mg"),
    ("gave 1/2 tablet", "2 tablet"),
    ("gave 1/2 tablet", "gave 1-2 tablet"),
    ("seen at 10:30", "seen at 10"),
    ("edema 2+", "edema 2"),
    ("troponin <0.01", "troponin >0.01"),
    ("troponin <0.01", "troponin 0.01"),
    ("troponin < 0.01 twice", "0.01 twice"),
    ("EF \u226540%", "EF \u226440%"),
    ("EF >=40%", "EF >40%"),
    ("\u2191 creatinine", "\u2193 creatinine"),
    ("patient is unstable", "patient is ... stable"),
    ("patient is not stable", "patient is ... stable"),
    ("RASS was -4 overnight", "RASS ... 4 overnight"),
    ("anything", "..."),
]


@pytest.mark.parametrize(("text", "quote"), HONEST)
def test_what_copying_changes_is_forgiven(text, quote):
    assert holds_quote(text, quote)


@pytest.mark.parametrize(("text", "quote"), FALSE)
def test_a_quote_with_another_sense_is_not_found(text, quote):
    assert not holds_quote(text, quote)


WORDS = ["RASS", "-4", "+2", "(-)", "non-tender", "K-4.0", "<0.01", "5-10", "mg,", "don't", "120/80", "well."]


@given(
    words=st.lists(st.sampled_from(WORDS), max_size=8),
    space=st.sampled_from([" ", "  ", "\n", "\r\n", "\t", "\u00a0"]),
    dash=st.sampled_from("-\u2010\u2013\u2212"),
    case=st.sampled_from([str, str.upper, str.lower]),
)
def test_any_passage_is_found_however_it_is_typed(words, space, dash, case):
    quote = case(" ".join(["Noted", *words])).replace("-", dash)
    assert holds_quote(space.join(["Then", "noted", *words, "today"]), quote)


FIGURES = st.from_regex(r"[-+<>]?[0-9]{1,2}(\.[0-9])?(-[0-9])?", fullmatch=True)


@given(FIGURES, FIGURES)
def test_a_figure_is_found_only_as_itself(written, quoted):
    text = f"The score {written} points"
    assert (
        holds_quote(text, f"score {quoted}") == holds_quote(text, f"{quoted} points") == (written == quoted)
    )
