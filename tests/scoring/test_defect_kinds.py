"""Overturners, from a grade to the figures."""

import pytest

from chartaudit.grading import grade as grading
from chartaudit.grading.diligence import Diligence
from scoring.attempt_scores import Item, defect_figures
from tests.chartaudit.grading.test_grade import CREATININE, YES, ended
from tests.support.scores import SHORTCUT, WAITING, many, overall, scored

TITLE = "Never looked for dialysis before the scan"
CLEARED = Item("codes", "must_not", -2, "not_met", "code", None, None)
UNCHECKED = SHORTCUT | {"defect_kind": "unchecked", "published_defect": False}


@pytest.mark.parametrize(
    ("result", "reward", "said"),
    [
        ("looked", 1, "Code finds no defect."),
        ("unchecked", 0, f"Unchecked: {TITLE}. Any dialysis."),
        ("ungraded", 1, "Ungraded: Code cannot tell whether it looked for dialysis before the scan."),
    ],
)
def test_an_overturner_decides_the_reward(study, monkeypatch, result, reward, said):
    found = {"dialysis": Diligence(result, None, TITLE, "Any dialysis.")}
    monkeypatch.setattr(grading, "check_items", lambda *_: ({}, {}))
    monkeypatch.setattr(grading, "check_overturners", lambda *_: found)
    graded = ended(study, CREATININE, YES)[0].grade()
    assert (graded.reward, graded.kinds) == (reward, {} if reward else {"dialysis": "unchecked"})
    assert said in graded.explanation


@pytest.mark.parametrize(
    ("result", "kind", "defect"), [("met", None, False), ("not_met", "unchecked", True), (None, None, None)]
)
def test_an_overturner_is_a_defect_but_not_the_papers(result, kind, defect):
    overturner = Item("dialysis", "overturner", None, result, "code", None, None, defect_kind=kind)
    expected = {"trace_defect": defect, "defect": defect, "published_defect": False, "defect_kind": kind}
    assert defect_figures([CLEARED], [overturner]) == expected


def test_kinds_are_counted_apart_and_published_figures_leave_overturners_out():
    rows = many(1, **SHORTCUT) + many(16, 1, **UNCHECKED) + many(2, 17, **SHORTCUT, defect_kind="uncited")
    found = scored(rows + many(1, 19) + many(20, system="b"))
    row = found["leaderboard"].set_index("system").loc["a"]
    kinds = [row[f"right_with_{kind}"] for kind in ("shown", "unchecked", "uncited")]
    assert kinds == pytest.approx([1 / 20, 16 / 20, 2 / 20])
    assert (row["defect_free_accuracy"], row["published_defect_free_accuracy"]) == (1 / 20, 17 / 20)
    assert (row["tier"], row["published_tier"]) == (2, 1)


def test_no_kind_is_counted_while_a_judge_may_find_more():
    card = overall(scored(many(3, **UNCHECKED) + many(1, 3, **WAITING))["scorecard"])
    assert card["right_with_unchecked"].isna().all()
