"""Intervals and paired tests, against published examples, scipy and simulated truth."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.proportion import proportion_confint

from benchmarks.statistics_check import DESIGNS, Design, coverage, false_separation, false_tiers, simulate
from scoring.scorecard import paired
from scoring.scorecard.bound import upper_bound
from scoring.scorecard.build import score
from scoring.scorecard.intervals import interval
from scoring.scorecard.intervals import wilson as our_wilson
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


@pytest.mark.parametrize(
    ("right", "cases", "score", "exact"),
    [(81, 263, (0.2553, 0.3662), 0.3676), (0, 20, (0, 0.1611), 0.1684), (1, 29, (0.0061, 0.1718), 0.1776)],
)
def test_intervals_and_exact_bounds_are_those_that_newcombe_published_in_1998(right, cases, score, exact):
    assert ends(np.arange(cases) < right) == pytest.approx(score, abs=5e-5)
    assert upper_bound(np.array([right]), np.array([cases]), 0.025) == pytest.approx([exact], abs=5e-5)


@given(st.integers(0, 2000), st.integers(0, 2000), st.floats(0.01, 1))
def test_the_closed_forms_agree_with_statsmodels(hits, misses, worth):
    size = hits + misses
    exact = mcnemar([[0, hits], [misses, 0]], exact=True).pvalue
    assert paired.mcnemar(hits, misses) == pytest.approx(exact, rel=1e-9, abs=1e-300)
    bound = proportion_confint(hits, size, 0.005, method="beta", alternative="larger")[1] if size else 1
    assert upper_bound(np.array([hits]), np.array([size]), 0.005) == pytest.approx([bound], rel=1e-12)
    if size:
        expected = proportion_confint(hits * worth, size * worth, method="wilson")
        assert our_wilson(hits / size, size * worth) == pytest.approx(expected, abs=1e-12)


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


@given(st.integers(0, 400), st.integers(1, 400))
def test_sign_flips_of_single_cases_are_a_binomial_test(only_a, only_b):
    expected = stats.binomtest(only_a, only_a + only_b).pvalue
    assert paired.sign_flip(np.repeat([1.0, -1.0], [only_a, only_b])) == pytest.approx(expected, abs=1e-11)


def test_mcnemar_gives_the_published_p_of_1_case_against_7():
    """Fagerland, Lydersen and Laake (2013), the exact conditional test of 21 children."""
    rows = simulate(Design((21,), 1), 2, np.random.default_rng(0))
    rows["accuracy"] = np.repeat([1.0, 1, 0, 0, 1, 0, 1, 0], [1, 1, 7, 12] * 2)
    found = paired.Scores(rows, "accuracy", [0, 1]).difference(0, 1)
    assert (found.only_a, found.only_b, round(found.mcnemar_p, 4)) == (1, 7, 0.0703)


def test_the_pairs_of_each_metric_are_corrected_together(monkeypatch):
    """Of Benjamini and Hochberg's (1995) fifteen p-values, their method rejects four, and Holm's three."""
    published = np.array([1, 4, 19, 95, 201, 278, 298, 344, 459, 3240, 4262, 5719, 6528, 7590, 10000]) / 1e4
    found = (paired.Difference(1, 1, p=p, mcnemar_p=p) for p in [*published[::-1]] * 2)
    monkeypatch.setattr(paired.Scores, "difference", lambda *_: next(found))
    rows = simulate(Design((1,), 1), 6, np.random.default_rng(0)).astype({"system": "str"}).assign(other=1)
    for _, pairs in paired.pairwise(rows, list("012345"), ["accuracy", "other"]).groupby("metric"):
        for p in ("p", "mcnemar_p"):
            holm, bh = (pairs[f"{p}_{method}"].to_numpy()[::-1] for method in ("holm", "bh"))
            assert ((holm < 0.05).sum(), (bh < 0.05).sum()) == (3, 4)
            assert (holm[3], bh[3]) == pytest.approx((0.0095 * 12, 0.0095 * 15 / 4))


def test_the_interval_that_is_shown_leaves_out_zero_exactly_where_the_finding_is_clear():
    pairs = pd.DataFrame(
        [(0.01, 0.1, 0.3), (0.2, 0.1, 0.3), (0.2, -0.3, -0.1), (0.03, -0.01, 0.3), (0.9, -0.2, 0.3)],
        columns=["p_holm", "low", "high"],
    )
    assert paired.findings(pairs).to_numpy().tolist() == [
        [True, False, 0.1, 0.3],
        [False, False, 0, 0.3],
        [False, False, -0.3, 0],
        [False, True, -0.01, 0.3],
        [False, False, -0.2, 0.3],
    ]


def test_the_cases_that_favour_each_system_are_counted_over_all_their_trials():
    rows = simulate(Design((3,), 2), 2, np.random.default_rng(0)).sort_values(["system", "case_id", "trial"])
    rows["accuracy"] = [1.0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 1]
    found = paired.Scores(rows, "accuracy", [0, 1]).difference(0, 1)
    assert (found.better_a, found.better_b) == (1, 1)
    assert (found.only_a, found.only_b) == (1, 1)
    rows["accuracy"] = [1.0] * 6 + [1, 0, 1, 0, 1, 1]
    found = paired.Scores(rows, "accuracy", [0, 1]).difference(0, 1)
    assert (found.better_a, found.better_b, found.only_a) == (2, 0, 0)


def test_few_scenarios_get_a_t_test():
    rows = simulate(Design((30,) * 8, 2), 5, np.random.default_rng(0)).astype({"system": "str"})
    rows.loc[(rows["system"] > "2") & (rows["patient"] % 2 == 0), "accuracy"] = 0
    pairs = paired.pairwise(rows, list("01234"), ["accuracy"])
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
