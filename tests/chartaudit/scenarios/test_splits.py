from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from chartaudit.scenarios.splits import deal, split_of
from chartaudit.study.answers import VERDICTS
from chartaudit.synthetic.build import Planted

STORIES = st.lists(st.tuples(st.sampled_from(VERDICTS), st.sampled_from("abcde")), max_size=30)


def test_a_real_patients_side_is_the_same_everywhere_and_about_even():
    assert "".join(split_of(10_000_032 + n, {})[0] for n in range(12)) == "tdttttdtttdd"
    assert 4850 < Counter(split_of(10_000_000 + 7 * n, {}) for n in range(10_000))["dev"] < 5150


@given(STORIES, STORIES)
def test_planted_patients_are_even_in_each_verdict_and_story_whatever_else_is_planted(stories, others):
    def planted(told, start):
        return [
            Planted(parameters={"subject_id": str(n)}, verdict=verdict, story=story, evidence=(), absences=())
            for n, (verdict, story) in enumerate(told, start)
        ]

    dealt = deal([planted(stories, 0)])
    assert dealt.items() <= deal([planted(others, 100), planted(stories, 0)[::-1]]).items()
    lead = Counter()
    for number, story in enumerate(stories):
        for group in (None, story[0], story):
            lead[group] += 1 if split_of(number, dealt) == "dev" else -1
    assert all(abs(count) <= 1 for count in lead.values())
