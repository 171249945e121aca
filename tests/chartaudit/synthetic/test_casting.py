from collections import Counter
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chartaudit.study.answers import VERDICTS
from chartaudit.study.settings import SyntheticSettings
from chartaudit.synthetic.casting import Casting, Story, cast
from chartaudit.synthetic.complications import COMPLICATIONS, TEST_ONLY
from chartaudit.synthetic.dice import Dice
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.story import StoryFile, place_of, tell
from chartaudit.synthetic.vocabulary import labs

MIX = [
    Story("a", "yes", 3, print), Story("b", "yes", 2, print), Story("c", "no", 4, print),
    Story("d", "lack_of_data", 2, print), Story("e", "ambiguous", 3, print),
    Story("f", "yes", 4, print, "no"), Story("g", "no", 3, print, "yes"),
    Story("h", "no", 1, print, "ambiguous"),
]  # fmt: skip
SEEDS = st.integers(0, 10**6).map(str)


def first(cases, seed):
    return list(islice(cast(MIX, Dice(seed)), cases))


@given(SEEDS, st.integers(1, 200))
def test_any_number_of_cases_keeps_the_mix_and_is_even_between_the_sides(seed, cases):
    castings, mix = first(cases, seed), Counter(one.verdict for one in first(30, seed))
    assert mix == {"yes": 12, "no": 12, "lack_of_data": 2, "ambiguous": 4}
    for verdict in VERDICTS:
        sides = Counter(one.split for one in castings if one.verdict == verdict)
        assert abs(sides.total() - cases * mix[verdict] / 30) <= 2.5
        assert abs(sides["dev"] - sides["test"]) <= 4
    assert abs(sum(one.split == "dev" for one in castings) - cases / 2) <= 2


@given(SEEDS, st.integers(1, 45))
def test_siblings_name_each_other_stay_on_one_side_and_no_even_number_parts_them(seed, pairs):
    castings = first(2 * pairs, seed)
    for one in castings:
        if one.sibling is not None:
            other = castings[one.sibling]
            assert (other.sibling, other.split, other.story) == (one.slot, one.split, one.story)
            assert other.overturned != one.overturned


def test_ids_never_collide_and_neighbours_in_the_order_are_no_closer_than_strangers(tmp_path):
    files = [StoryFile(tmp_path, "seed", number) for number in (1, 2)]
    places = [place_of(file, SyntheticSettings(), slot) for file in files for slot in range(10_000)]
    assert len(set(places)) == 20_000
    gaps = [places[slot + 1] - places[slot] for slot in range(0, 10_000, 2)]
    assert sum(map(abs, gaps)) / len(gaps) == pytest.approx(10_000 / 3, rel=0.05)
    assert sum(gap > 0 for gap in gaps) / len(gaps) == pytest.approx(0.5, abs=0.03)


def test_what_the_overturned_sibling_draws_shifts_no_later_draw(tmp_path):
    def told(p):
        a = p.admit("Cough", days=5)
        for hour in (10, 30):
            if p.overturned:
                a.lab(labs.LACTATE, p.between(3, 9), hour + p.between(1, 2), role="context")
            a.lab(labs.INR, p.between(1, 9), hour + p.between(4, 9), role="context")

    def marked(overturned):
        casting = Casting(
            Story("pair", "yes", 1, told, "no"), 0, "dev", overturned, int(overturned), 1 - overturned
        )
        p = tell(StoryFile(tmp_path, "seed", 1), SyntheticSettings(), casting)
        assert p.suggested == "yes"
        return [[mark.row[name] for name in ("value", "charttime", "storetime")] for mark in p.record.marks]

    assert marked(True)[1::2] == marked(False)


def test_only_test_patients_get_the_last_of_three_wordings_and_some_combinations():
    seen = {}
    for split in ("dev", "test"):
        patients = [Patient(str(seed), 0, 0, split=split) for seed in range(100)]
        rates = [sum(p.complicates(name) for p in patients) for name in COMPLICATIONS]
        assert min(rates) > 50
        seen[split] = {p.fork("note").word(text) for p in patients for text in ("[a|b|c]", "[d|e]")}
        seen[split] |= {both for both in TEST_ONLY for p in patients if p.complications.issuperset(both)}
    assert seen == {"dev": set("abde"), "test": {*"abcde", *TEST_ONLY}}


def test_basic_patients_have_no_complications():
    p = Patient("seed", 0, 0, hard=False)
    assert not any(p.complicates(name, always=True) for name in COMPLICATIONS)
