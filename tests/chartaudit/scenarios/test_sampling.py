from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from chartaudit.scenarios.sampling import sample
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
