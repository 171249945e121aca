import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest
from sklearn.metrics import cohen_kappa_score

from chartaudit.study.answers import VERDICTS
from scoring.adjudication.agreement import agreement, fleiss_kappa

verdicts = st.sampled_from(VERDICTS)


@given(st.lists(st.lists(st.tuples(verdicts, verdicts), min_size=1, max_size=3), min_size=1, max_size=30))
def test_cohens_kappa_is_scikit_learns(cases):
    first, second, weights = zip(*((*pair, 1 / len(pairs)) for pairs in cases for pair in pairs), strict=True)
    found = agreement(cases)
    if len({*first, *second}) == 1:
        assert (found.agreement, found.kappa) == (1, None)
    else:
        assert found.kappa == pytest.approx(cohen_kappa_score(first, second, sample_weight=weights), abs=1e-9)
        assert -1 <= found.kappa_low <= found.kappa <= found.kappa_high <= 1


def test_fleiss_kappa_is_the_share_of_the_agreement_beyond_chance_that_was_reached():
    # Of the 12 pairs of raters, 3 + 3 + 1 + 0 agree. The verdicts were given 6, 5 and 1 times.
    ratings = [["yes"] * 3, ["no"] * 3, ["yes", "yes", "no"], ["yes", "no", "ambiguous"]]
    chance = (6**2 + 5**2 + 1**2) / 12**2
    assert fleiss_kappa(ratings) == pytest.approx((7 / 12 - chance) / (1 - chance))
    assert fleiss_kappa([["yes"] * 3] * 2) is fleiss_kappa([]) is None


@pytest.mark.parametrize("copies", [0, 0.5, 0.9])
def test_fleiss_kappa_finds_the_simulated_truth(copies):
    """Raters who each copy the truth this often, and otherwise draw afresh, have its square as kappa."""
    chance = np.random.default_rng(0)
    truth, *fresh = chance.choice(VERDICTS, (4, 5000), p=[0.4, 0.4, 0.1, 0.1])
    ratings = np.where(chance.random((3, 5000)) < copies, truth, fresh).T.tolist()
    assert fleiss_kappa(ratings) == pytest.approx(copies**2, abs=0.02)


@pytest.mark.parametrize(("same", "different"), [(9, 1), (20, 0), (0, 3)])
def test_the_interval_of_agreement_is_scipys(same, different):
    found = agreement([[("yes", "yes")]] * same + [[("yes", "no")]] * different)
    expected = binomtest(same, same + different).proportion_ci(method="wilson")
    assert (found.agreement_low, found.agreement_high) == pytest.approx(tuple(expected))


@pytest.mark.parametrize("size", [30, 100])
@pytest.mark.parametrize("kappa", [0.6, 0.9])
def test_the_interval_of_kappa_covers_the_truth(size, kappa):
    """A rater who copies the other this often, and otherwise draws afresh, has exactly this kappa."""
    chance = np.random.default_rng(0)
    first, fresh = chance.choice(VERDICTS, (2, 1000, size), p=[0.4, 0.4, 0.1, 0.1])
    second = np.where(chance.random(first.shape) < kappa, first, fresh)
    samples = (
        zip(one, other, strict=True) for one, other in zip(first.tolist(), second.tolist(), strict=True)
    )
    found = [agreement([pair] for pair in sample) for sample in samples]
    covered = np.mean([one.kappa_low <= kappa <= one.kappa_high for one in found])
    assert 0.93 <= covered <= 0.98
