from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chartaudit.scenarios.sampling import pool_for, sample, sample_pools, seeded_order
from chartaudit.study.answers import VERDICTS

COHORTS = st.dictionaries(st.text(max_size=4), st.sampled_from(VERDICTS), max_size=60)


@given(COHORTS, st.integers(1, 40), st.integers(0, 40), st.booleans())
def test_a_smaller_sample_is_a_subset_whatever_the_order(cohort, size, more, stratified):
    small = sample(cohort, size, stratified=stratified)
    assert len(set(small)) == min(size, len(cohort))
    assert set(small) <= set(sample(dict(reversed(cohort.items())), size + more, stratified=stratified))


@given(COHORTS, st.integers(1, 60), st.randoms())
def test_cases_that_end_at_the_first_gate_are_at_most_a_tenth_and_displace_no_other(cohort, size, random):
    gated = {name for name in cohort if random.random() < 0.4}
    chosen, whole = (sample(cohort, n, stratified=True, gated=gated) for n in (size, 100))
    assert chosen == whole[:size]
    assert len(gated.intersection(chosen)) * 10 <= len(chosen)
    others = len(cohort) - len(gated)
    assert len(whole) == others + min(len(gated), others // 9)
    assert sample(cohort, size, stratified=False, gated=gated) == sample(cohort, size, stratified=False)


def test_strata_get_their_shares_and_natural_sampling_keeps_the_mix():
    cohort = {
        f"{verdict}{n}": verdict for verdict in VERDICTS for n in range(9000 if verdict == "no" else 50)
    }
    stratified = Counter(cohort[name] for name in sample(cohort, 30, stratified=True))
    assert stratified == {"yes": 12, "no": 12, "lack_of_data": 3, "ambiguous": 3}
    assert Counter(cohort[name] for name in sample(cohort, 300, stratified=False))["no"] >= 285


def test_an_exhausted_stratum_leaves_its_places_to_the_rest():
    cohort = {"rare": "yes"} | {str(n): "no" for n in range(100)}
    assert Counter(cohort[name] for name in sample(cohort, 30, stratified=True)) == {"yes": 1, "no": 29}


def drawn(cohort, size, ruled=None, **options):
    order = seeded_order(cohort)[:ruled]
    return sample_pools(order, len(cohort), {name: cohort[name] for name in order}, size, **options)


def large_cohort(random, weights, gated_share):
    cohort = dict(zip(map(str, range(2000)), random.choices(VERDICTS, weights, k=2000), strict=True))
    return cohort, {name for name in cohort if random.random() < gated_share}


@pytest.mark.parametrize("size", [1, 30, 31, 100, 500])
def test_pools_give_the_whole_cohorts_sample_unless_they_lack_a_verdict(size):
    cohort, gated = large_cohort(Random(size), [1, 1, 1, 1], 0.2)
    assert drawn(cohort, size, pool_for(size), stratified=True, gated=gated) == sample(
        cohort, size, stratified=True, gated=gated
    )
    rare, _ = large_cohort(Random(size), [1, 200, 0, 1], 0)
    assert drawn(rare, size, pool_for(size), stratified=False) == sample(rare, size, stratified=False)


@pytest.mark.parametrize("gated_share", [0, 0.5, 0.97, 1])
def test_a_pooled_sample_is_as_large_and_as_nested_however_many_were_ruled_on(gated_share):
    cohort, gated = large_cohort(Random(0), [1, 200, 0, 1], gated_share)
    options = {"stratified": True, "gated": gated}
    largest = drawn(cohort, 2000, **options)
    for size in (10, 30, 45, 130):
        chosen = drawn(cohort, size, **options)
        assert chosen == largest[:size]
        assert len(set(chosen)) == len(sample(cohort, size, **options))
        assert len(gated.intersection(chosen)) * 10 <= len(chosen)
        assert all(drawn(cohort, size, ruled, **options) in (None, chosen) for ruled in (300, 700, 1999))
    assert (drawn(cohort, 30, 300, **options) is None) == (gated_share > 0.9)
