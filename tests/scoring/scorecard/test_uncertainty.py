"""Intervals and paired tests, against scipy, statsmodels and simulated truth."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats import contingency_tables, multitest

from benchmarks.statistics_check import DESIGNS, Design, coverage, false_separation, false_tiers, simulate
from scoring.scorecard import paired
from scoring.scorecard.build import score
from scoring.scorecard.intervals import interval
from tests.support.scores import SHORTCUT, SPLIT, inputs, many

FEW = [name for name, design in DESIGNS.items() if len(design.sizes) < 25]
FULL = DESIGNS["25 x 30, 1 trial"]


def ends(hits, **clusters):
    cases = np.arange(len(hits))
    rows = pd.DataFrame(
        {"system": 0, "scenario": 0, "cluster": 0, "patient": cases, "case_id": cases} | clusters
    )
    return tuple(interval(rows, pd.Series(hits, dtype=float)).iloc[0])


def wilson(right, cases):
    return pytest.approx(tuple(stats.binomtest(right, cases).proportion_ci(method="wilson")))


@pytest.mark.parametrize(("right", "cases"), [(0, 30), (30, 30), (11, 30), (1, 1), (1, 2)])
def test_independent_cases_get_wilsons_interval(right, cases):
    assert ends(np.arange(cases) < right) == wilson(right, cases)


@pytest.mark.parametrize("right", [0, 11, 30])
def test_trials_that_only_repeat_themselves_add_nothing(right):
    case = np.repeat(np.arange(30), 3)
    assert ends(case < right, patient=case, case_id=case) == wilson(right, 30)


@pytest.mark.parametrize("unit", ["cluster", "patient"])
def test_cases_that_stand_or_fall_together_count_as_one(unit):
    cluster = np.repeat(np.arange(10), 30)
    assert ends(cluster < 7, **{unit: cluster}) == wilson(7, 10)


@given(st.lists(st.integers(-12, 12), min_size=2, max_size=9), st.sampled_from([1, 3, 7, 8, 56, 100]))
def test_sign_flips_agree_with_scipy(steps, trials):
    expected = stats.permutation_test(
        [np.array(steps)], np.sum, permutation_type="samples", n_resamples=np.inf
    )
    assert paired.sign_flip(np.array(steps) / trials) == pytest.approx(expected.pvalue)


@given(st.integers(0, 400), st.integers(0, 400))
def test_mcnemar_agrees_with_statsmodels(only_a, only_b):
    expected = contingency_tables.mcnemar([[0, only_a], [only_b, 0]]).pvalue
    assert paired.mcnemar(only_a, only_b) == pytest.approx(expected)
    assert paired.sign_flip(np.repeat([1.0, -1.0], [only_a, only_b])) == pytest.approx(expected, abs=1e-11)


@given(st.lists(st.sampled_from([0.001, 0.01, 0.02]) | st.floats(0, 1), min_size=1, max_size=12))
def test_benjamini_hochberg_agrees_with_statsmodels(p):
    assert paired.benjamini_hochberg(pd.Series(p)).tolist() == pytest.approx(multitest.fdrcorrection(p)[1])


def test_pairs_are_corrected_together_and_few_scenarios_get_a_t_test():
    rows = simulate(Design((30,) * 8, 2), 5, np.random.default_rng(0)).astype({"system": "str"})
    rows.loc[(rows["system"] > "2") & (rows["patient"] % 2 == 0), "accuracy"] = 0
    pairs = paired.pairwise(rows, list("01234"), ["accuracy"])
    for p in ("p", "mcnemar_p"):
        for suffix, method in (("holm", "holm"), ("bh", "fdr_bh")):
            np.testing.assert_allclose(
                pairs[f"{p}_{suffix}"], multitest.multipletests(pairs[p], method=method)[1]
            )
    means = rows.pivot_table("accuracy", "cluster", "system")
    pair, expected = pairs.iloc[2], stats.ttest_rel(means["0"], means["3"])
    assert (pair["system_b"], pair["test"], pair["p"]) == ("3", "scenario t", pytest.approx(expected.pvalue))
    assert (pair["low"], pair["high"]) == pytest.approx(tuple(expected.confidence_interval()))


@pytest.mark.parametrize(
    ("scenarios", "trials", "test"),
    [(1, 1, "mcnemar"), (1, 3, "patient sign-flip"), (14, 1, "scenario sign-flip")],
)
def test_the_test_suits_the_study_and_identical_systems_may_still_differ(scenarios, trials, test):
    rows = simulate(Design((30,) * scenarios, trials), 2, np.random.default_rng(0))
    found = paired.Scores(rows, "accuracy", [0, 1]).difference(0, 1)
    assert found.test == test
    assert (found.p == pytest.approx(found.mcnemar_p)) == (test == "mcnemar")
    same = paired.Scores(rows.assign(accuracy=1.0), "accuracy", [0, 1]).difference(0, 1)
    assert (same.p, same.low < 0 < same.high) == (1, True)


def test_a_tier_is_measured_from_its_leader_and_never_splits_a_tie():
    ranks = pd.Series({"a": 1, "b": 2, "c": 3, "d": 4, "e": 4, "f": 6, "out": None}, dtype="Int64")
    apart = [("a", "c"), ("a", "d"), ("a", "e"), ("c", "d"), ("c", "f")]
    pairs = pd.DataFrame(apart, columns=["system_a", "system_b"]).assign(p=0.01, difference=0.1)
    assert paired.tiers(ranks, pairs, "p").tolist() == [1, 1, 2, 2, 2, 3, pd.NA]


@pytest.mark.parametrize("beats", "ab")
def test_a_tier_does_not_depend_on_the_names_of_tied_leaders(beats):
    ranks = pd.Series({"a": 1, "b": 1, "c": 3}, dtype="Int64")
    pairs = pd.DataFrame([(beats, "c")], columns=["system_a", "system_b"]).assign(p=0.01, difference=0.1)
    assert paired.tiers(ranks, pairs, "p").tolist() == [1, 1, 1]


@pytest.mark.parametrize(("flaw", "tier"), [(SPLIT, 1), (SHORTCUT, 2)])
def test_answers_on_which_judges_split_start_no_tier(flaw, tier):
    board = score(*inputs(many(40, system="a") + many(40, system="b", **flaw)))["leaderboard"]
    assert board.set_index("system").loc["b", ["defect_free_accuracy", "tier"]].tolist() == [0, tier]


def test_at_full_size_intervals_cover_95_percent_and_equals_are_parted_5_percent_of_the_time():
    assert 0.925 <= coverage(FULL, 600) <= 0.975
    ours, mcnemar, covered = false_separation(FULL, 500)
    assert (0.025 <= ours <= 0.075, 0.925 <= covered <= 0.975) == (True, True)
    assert mcnemar > 0.12


@pytest.mark.slow
@pytest.mark.parametrize("name", FEW)
def test_with_few_scenarios_they_err_on_the_safe_side(name):
    assert coverage(DESIGNS[name], 1000) >= 0.93
    ours, _, covered = false_separation(DESIGNS[name], 1000)
    assert (ours <= 0.07, covered >= 0.93) == (True, True)


@pytest.mark.slow
def test_equal_systems_share_a_tier():
    split = false_tiers(FULL, 8, 150)
    assert split["p_holm"] <= 0.08 < 0.3 < split["mcnemar_p_bh"]
