"""Siblings differ only in their overturner, and nothing but reading gives a case away."""

from dataclasses import replace

import pytest

from benchmarks.tells import SEEDS, Glance, Sentence, measure
from chartaudit.chart.schemas import NOTE_TABLES
from chartaudit.scenarios.spec import load_specs
from chartaudit.scenarios.stories import story_file
from chartaudit.synthetic.__main__ import main
from chartaudit.synthetic.casting import Casting, Story
from chartaudit.synthetic.dice import Dice
from chartaudit.synthetic.differences import differences
from chartaudit.synthetic.story import USUAL, StoryFile, castings_of, tell
from chartaudit.synthetic.vocabulary import conditions, labs

each_scenario = pytest.mark.parametrize("scenario", sorted(load_specs()))
MOST_THAT_FOLLOWS = 0.05
"""Of a chart's rows and sentences. An overturner has consequences: doses, and notes that quote results."""
PAIR = """from chartaudit.synthetic.story import siblings

@siblings("no", "yes", pairs=1, overturner="excuse")
def refusal(p):
    a = p.admit("Cough", days=2)
    if p.overturned:
        a.problem("Scan", "Would not have it done.", role="context")
"""


@each_scenario
def test_at_least_two_fifths_of_cases_are_siblings_of_an_overturner_in_the_spec(scenario):
    spec = load_specs()[scenario]
    castings = castings_of(story_file(spec))
    assert sum(one.sibling is not None for one in castings) >= 0.4 * len(castings)
    overturners = {each.id: each for each in spec.overturners}
    for story in {one.story.name: one.story for one in castings if one.overturned}.values():
        named = overturners[story.overturner]
        assert story.verdict in named.overturns or story.overturned in named.confirms, story.name


@pytest.mark.slow
@each_scenario
def test_siblings_differ_only_in_the_overturner(scenario, glances):
    spec, pairs = load_specs()[scenario], glances(scenario, USUAL.seed).pairs
    assert pairs
    assert set(pairs) == {one.story.name for one in castings_of(story_file(spec)) if one.overturned}
    for name, pair in pairs.items():
        assert pair.differing <= MOST_THAT_FOLLOWS * pair.pieces, name
        assert pair.traits[0] == pair.traits[1], name
        # The key cites something that only this sibling has, in a table where the spec seeks it.
        (overturner,) = [each for each in spec.overturners if each.id == pair.overturner]
        assert pair.cited_in_one & overturner.tables, name


@pytest.mark.parametrize("seed", ["a", "b"])
def test_an_overturner_with_no_consequences_changes_nothing_else_in_the_chart(tmp_path, seed):
    def told(p):
        a = p.admit("Cough", days=4)
        a.icu()
        a.diagnose(conditions.SEPSIS)
        if p.overturned:
            a.order("Consults", "Spiritual Care", p.between(20, 30))
            a.note("nursing", 40, "[Chaplain|Priest] came by.")
        a.lab(labs.CREATININE, p.between(1, 2), p.between(30, 50))

    story, file = Story("pair", "yes", 1, told, "no"), StoryFile(tmp_path, seed, 1)
    lost, gained = differences(
        *(tell(file, USUAL, Casting(story, 0, "dev", bool(n), n, 1 - n)) for n in (0, 1))
    )
    assert list(lost) == []
    assert [piece.table for piece in gained if piece.table not in NOTE_TABLES] == ["poe"]
    assert [piece.sentence[-8:] for piece in gained if piece.table in NOTE_TABLES] == ["came by."]


@pytest.mark.slow
@each_scenario
def test_neither_words_size_position_nor_rarity_gives_cases_away(scenario, glances):
    tells = measure(glances(scenario, seed).glances for seed in range(SEEDS))
    assert tells.misses == [], str(tells)


@pytest.mark.parametrize("leak", [None, "words", "size", "position", "rarity"])
def test_each_planted_tell_is_found_and_no_other(leak):
    def chart(number):
        dice, verdict = Dice(str(number // 2)), ("yes", "no")[number % 2]
        deciding = 0 if leak == "position" else dice.integer(0, 59)
        words = [frozenset(f"word{dice.integer(0, 300)}" for _ in range(5)) for _ in range(60)]
        if leak == "rarity":
            words[deciding] = frozenset([f"only{number // 2}"])
        sentences = [Sentence(f"{number} {n}", words[n], (("DS", "", n),), n == deciding) for n in range(60)]
        split, rows = ("dev", "test")[number // 2 % 2], dice.integer(4_000, 5_000)
        fair = Glance(verdict, split, number // 2, frozenset().union(*words), rows, 25_000, tuple(sentences))
        changes = {"words": {"words": fair.words | {verdict}}, "size": {"rows": rows + number % 2 * 3_000}}
        return replace(fair, **changes.get(leak, {}))

    assert measure([list(map(chart, range(80)))]).misses == ([leak] if leak else [])


def test_a_writer_can_list_cases_and_see_a_chart_and_how_siblings_differ(tmp_path, capsys):
    def printed(*words):
        main([str(tmp_path), *words, "--cases", "2", "--seed", "4"])
        return capsys.readouterr().out

    (tmp_path / "stories.py").write_text(PAIR)
    assert "Siblings: 100%. First look right: 50%." in printed()
    assert "[context] discharge" in printed("refusal_overturned")
    assert printed("0", "patients").count("--- patients") == 1
    assert any(
        line[0] == "+" and "have it done" in line for line in printed("refusal", "--diff").splitlines()
    )
    with pytest.raises(SystemExit):
        printed("7")
    assert "there is no case 7" in capsys.readouterr().err
