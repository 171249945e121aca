from collections import Counter

from chartaudit.scenarios.splits import split_of


def test_a_real_patients_side_is_the_same_everywhere_and_about_even():
    assert "".join(split_of(10_000_032 + n, {})[0] for n in range(12)) == "tdttttdtttdd"
    assert 4850 < Counter(split_of(10_000_000 + 7 * n, {}) for n in range(10_000))["dev"] < 5150
