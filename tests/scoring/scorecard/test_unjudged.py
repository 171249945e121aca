"""While a judge has yet to finish, nothing takes an answer for defective or for clean."""

import pandas as pd
import pytest

from assets.previews import leaderboard_preview
from orchestration.summary import print_leaderboard
from scoring.attempt_scores import Item, unjudged
from scoring.scorecard.stored import write_scorecard
from scoring.tables import write_table
from tests.support.cli import chartaudit
from tests.support.scores import WAITING, inputs, many, overall, scored

ON_DEFECTS = "(defect_free|defect_gap|with_defect|defect_risk)(?!.*_n$)"
ABSTAINS = many(24, system="always-abstain", verdict="lack_of_data")
DOWN = [*many(23, **WAITING), *many(1, 23, verdict="no", **WAITING), *ABSTAINS]


@pytest.mark.parametrize("rows", [DOWN, many(23) + many(1, 23, **WAITING), many(24, defect=None)])
def test_no_figure_rests_on_defects(rows):
    found = scored([row | {"confidence": 0.9, "cost_usd": 1} for row in rows])
    row = overall(found["scorecard"]).iloc[0]
    assert row["trace_clean_accuracy"] == row["accuracy"] > 0.95
    for name in ("leaderboard", "scorecard", "risk_coverage", "repeats"):
        figures = found[name].query("system == 'a'").filter(regex=ON_DEFECTS)
        assert (figures.empty, figures.isna().all(axis=None)) == (False, True), name
    assert found["leaderboard"].set_index("system").loc["a", "unranked_because"] == "not yet judged"
    assert (found["leaderboard"]["rank"].isna().all(), found["pairwise"].empty) == (True, True)
    ruling = overall(found["delegation"]).iloc[0]
    assert ruling[["result", "recommended"]].tolist() == ["not_yet_judged", False]
    assert ruling[["threshold", "errors", "bound", "patients_needed"]].isna().all()


def test_what_is_judged_keeps_its_figures_and_its_rank():
    found = scored([*DOWN, *many(5, scenario="done"), *many(24, system="b")])
    assert found["leaderboard"].set_index("system")["rank"].dropna().to_dict() == {
        "b": 1,
        "always-abstain": 2,
    }
    own = found["scorecard"].query("system == 'a'").set_index("scenario")["defect_free_accuracy"]
    assert own.dropna().to_dict() == {"done": 1}


@pytest.mark.parametrize(
    ("kind", "result", "votes", "waits"),
    [
        ("must_not", None, [None], True),
        ("must_not", None, ["met", "not_met", None], True),
        ("must_not", None, ["met", "not_met"], False),
        ("must_not", "not_met", ["not_met", "not_met", None], False),
        ("must_not", None, [], False),
        ("must_do", None, [None], False),
    ],
)
def test_an_attempt_waits_while_a_vote_could_decide_a_shortcut(kind, result, votes, waits):
    assert unjudged([Item("x", kind, 1, result, "judge", None, None, votes)]) is waits


def test_the_terminal_compare_and_the_preview_say_so(study, capsys):
    attempts, rubric, context = inputs(DOWN)
    write_table(study.tables, "attempts", attempts)
    write_table(study.tables, "rubric", rubric)
    patients = pd.DataFrame(context.patients.items(), columns=["case_id", "subject_id"])
    write_table(study.tables, "cases", patients)
    write_scorecard(study, context)
    print_leaderboard(study)
    assert "a is unranked: 24 attempts are not yet judged." in capsys.readouterr().out

    compared = chartaudit("compare", "a", "always-abstain", "--study", study.root).out
    assert "24 attempts not yet judged" in compared
    assert ("On trace-clean answers, a does better" in compared, "Defect-free" in compared) == (True, False)

    preview = leaderboard_preview(pd.read_parquet(study.tables / "leaderboard.parquet"))
    first, second = (record.data for record in preview["preview"].records)
    assert list(first.values()) == ["not yet judged", "a", "24/24", "95.8%", "not yet judged"]
    assert second["rank"] == "others not yet judged"
    assert "a: defect-free accuracy" not in preview
