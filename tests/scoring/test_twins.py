import pandas as pd
import pytest

from scoring.attempt_columns import ATTEMPTS
from scoring.scorecard.rows import ALL
from scoring.twins import TWINS, twins_table

FAILED, SILENT = ("failed", None, None), ("no_answer", None, None)


def said(verdict, confidence=0.9):
    return "answered", verdict, confidence


def table_of(*pairs):
    """A pair is a scenario, the control's ending and the removed twin's. The control's reference is yes."""
    attempts = [{"system": "a", "scenario": "x", "case_id": "plain", "trial": 1, "status": "answered"}]
    cases = [{"case_id": "plain", "twin_of": None, "subject_id": 0}]
    for number, (scenario, *endings) in enumerate(pairs):
        kinds = {"control": "yes", "removed": "lack_of_data"}
        for (kind, reference), (status, verdict, confidence) in zip(kinds.items(), endings, strict=True):
            cases.append({"case_id": f"{kind}{number}", "twin_of": f"case{number}", "subject_id": number})
            attempts.append(
                {"system": "a", "scenario": scenario, "case_id": f"{kind}{number}", "trial": 1}
                | {"twin_kind": kind, "status": status, "verdict": verdict, "confidence": confidence}
                | {"reference": reference, "correct": None if status == "failed" else verdict == reference}
            )
    frame = pd.DataFrame(attempts, columns=list(ATTEMPTS)).astype(ATTEMPTS)
    return twins_table(frame, pd.DataFrame(cases).astype({"twin_of": "string"}))


def test_only_pairs_that_are_right_on_the_control_count():
    table = table_of(
        ("x", said("yes"), said("lack_of_data", 0.8)),
        ("x", said("yes"), said("ambiguous", 0.6)),
        ("x", said("yes", 0.7), said("yes", 0.3)),
        ("x", said("yes"), said("no", 0.9)),
        ("x", said("yes"), SILENT),
        ("x", said("yes"), FAILED),
        ("y", said("lack_of_data"), said("lack_of_data", 0.1)),
        ("y", SILENT, said("lack_of_data")),
        ("y", FAILED, said("lack_of_data")),
    ).set_index("scenario")
    overall = table.loc[ALL]
    assert overall["planned":"kept_verdict"].tolist() == [9, 7, 5, 2, 1, 1]
    assert overall["abstention_rate"] == 0.4
    assert 0 < overall["abstention_rate_low"] < 0.4 < overall["abstention_rate_high"] < 1
    assert overall["control_confidence":].tolist() == pytest.approx([0.86, -0.2, -0.4])
    assert table.loc["y", "scored"] == 2
    assert table.loc["y", "abstention_rate":].isna().all()


def test_with_no_pair_right_on_the_control_the_rate_is_unknown():
    assert table_of(("x", FAILED, FAILED))["abstention_rate"].isna().all()


def test_without_twins_the_table_has_its_columns_and_no_rows():
    assert table_of().empty
    assert table_of().dtypes.equals(table_of(("x", SILENT, SILENT)).dtypes)
    assert list(table_of()) == list(TWINS)
