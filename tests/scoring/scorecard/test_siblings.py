"""Pairs of siblings, and accuracy by complication."""

import pandas as pd
import pytest

from chartaudit.synthetic.complications import COMPLICATIONS
from scoring.report.complication_words import COMPLICATION_WORDS
from scoring.review.tables import agreement_table
from scoring.scorecard.intervals import wilson
from tests.support.scores import FAILED, many, overall, scored

WRONG = {"verdict": "no"}


def paired(count):
    return {f"s-{case}": f"s-{case ^ 1}" for case in range(2 * count)}


def test_a_pair_is_right_only_if_both_are_in_one_trial_and_counts_only_if_both_are_scored():
    first = [{}, {}, {}, WRONG, WRONG, WRONG, {}, FAILED, {}]
    second = [{}, {}, WRONG, {}]
    rows = [
        {"case": n, "trial": t} | row
        for t, made in enumerate((first, second), 1)
        for n, row in enumerate(made)
    ]
    (row,) = scored(rows, siblings=paired(4))["leaderboard"].to_dict("records")
    assert (row["sibling_pairs"], row["both_siblings_right"]) == (5, 2 / 5)
    assert row["both_siblings_right_low"] < 0.4 < row["both_siblings_right_high"]
    assert row["patients"] == 8


def test_without_siblings_the_figure_is_unknown():
    (row,) = scored(many(4))["leaderboard"].to_dict("records")
    assert row["sibling_pairs"] == 0
    assert pd.isna(row["both_siblings_right"])


@pytest.mark.parametrize("wrong_pairs", [0, 8])
def test_siblings_that_always_agree_tell_no_more_than_one_of_each(wrong_pairs):
    def ends(each, **context):
        rows = many(each * wrong_pairs, **WRONG) + many(each * (20 - wrong_pairs), each * wrong_pairs)
        return list(scored(rows, **context)["leaderboard"].iloc[0][["accuracy_low", "accuracy_high"]])

    assert ends(2, siblings=paired(20)) == pytest.approx(ends(1))
    assert ends(2)[0] > ends(1)[0] + 0.02


def test_a_pair_is_one_cluster_in_the_paired_test_and_one_patient_in_the_bound():
    rows = many(6) + many(6, system="b", **WRONG)
    apart, together = scored(rows), scored(rows, siblings=paired(3))
    assert (apart["pairwise"]["p"][0], together["pairwise"]["p"][0]) == pytest.approx((2 / 2**6, 2 / 2**3))
    assert overall(together["delegation"])["patients"].item() == 3


def test_a_complication_is_compared_with_the_other_cases_of_its_own_scenarios():
    rows = many(3, **WRONG) + many(5, 3) + many(9, 8, scenario="easy")
    complications = {f"s-{case}": ("stale_line",) for case in range(4)} | {
        "s-0": ("stale_line", "split_fact")
    }
    table = overall(scored(rows, complications=complications)["complications"]).set_index("complication")
    counts = ["right", "scored", "without_right", "without_scored"]
    assert table[counts].T.to_dict("list") == {"split_fact": [0, 1, 5, 7], "stale_line": [1, 4, 4, 4]}
    assert table.loc["stale_line", "accuracy_low"] < 0.25 < table.loc["stale_line", "accuracy_high"]
    assert scored(rows)["complications"].empty


def test_raters_who_agree_on_both_siblings_have_agreed_once():
    labels = {f"s-{case}": {"ann": "yes", "ben": "yes"} for case in range(8)}
    together = agreement_table({}, labels, paired(4)).iloc[0]
    assert (together["cases"], together["agreement_low"]) == (8, pytest.approx(wilson(1.0, 4)[0]))


def test_the_report_has_words_for_every_complication():
    assert set(COMPLICATION_WORDS) == set(COMPLICATIONS)
