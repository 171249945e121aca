"""What every scenario's stories must satisfy."""

import functools
from collections import Counter
from datetime import timedelta

import duckdb
import numpy as np
import pytest

from chartaudit.scenarios.spec import FREE_ROLE, load_specs
from chartaudit.scenarios.stories import story_file
from chartaudit.study.answers import ABSTENTIONS, DEFINITE
from chartaudit.synthetic.complications import TEST_ONLY
from chartaudit.synthetic.dictionaries import COMMON, entries
from chartaudit.synthetic.record import OBVIOUS
from chartaudit.synthetic.story import USUAL, patients_of, stories_in
from tests.support.survey import faults

SCENARIOS = sorted(load_specs())
STORIES = {name: story_file(spec) for name, spec in load_specs().items()}
each_scenario = pytest.mark.parametrize("scenario", SCENARIOS)
PERMUTATIONS = 20_000
FALSE_ALARM = 0.01
"""For each of the two leak tests, over all of its features and scenarios together."""


def p_value(groups):
    """How often shuffling verdicts within each scenario separates the values' ranks as well as they are."""
    random = np.random.default_rng(0)
    sums, counts = {}, Counter()
    for values, verdicts in groups:
        values, verdicts = np.array(values)[:, None], np.array(verdicts)
        ranks = np.sign(values - values.T).sum(axis=1)
        dealt = np.vstack([ranks, random.permuted(np.tile(ranks, (PERMUTATIONS, 1)), axis=1)])
        for verdict in sorted(set(verdicts)):
            sums[verdict] = sums.get(verdict, 0) + dealt[:, verdicts == verdict].sum(axis=1)
            counts[verdict] += (verdicts == verdict).sum()
    separation = sum(total**2 / counts[verdict] for verdict, total in sums.items())
    return np.mean(separation >= separation[0] - 1e-9)


def leaks(surveys, comparisons):
    """The features that predict the verdict, by Bonferroni's bound over this many such calls."""
    names = surveys[0][0]["features"]
    return [
        name
        for name in names
        if p_value(
            [([c["features"][name] for c in s], [kind(c["story"].verdict) for c in s]) for s in surveys]
        )
        < FALSE_ALARM / len(names) / comparisons
    ]


def kind(verdict):
    return verdict if verdict in DEFINITE else "abstention"


@each_scenario
def test_stories_cover_the_verdicts(scenario):
    stories = stories_in(STORIES[scenario].path)
    for verdict in DEFINITE:
        assert sum(verdict in story.verdicts for story in stories) >= 3
    assert sum(story.cases for story in stories) == 30
    assert 4 <= sum(one.weight for one in stories for verdict in one.verdicts if verdict in ABSTENTIONS) <= 8


@each_scenario
def test_charts_are_consistent(scenario, survey):
    assert {case["story"].name: case["faults"] for case in survey(scenario) if case["faults"]} == {}


@each_scenario
def test_stories_speak_the_words_of_their_spec(scenario, survey):
    spec = load_specs()[scenario]
    for case in survey(scenario):
        assert case["roles"] <= {*spec.roles, FREE_ROLE, OBVIOUS}, case["story"].name
        assert case["absences"] <= set(spec.searches), case["story"].name
        assert case["parameters"] >= set(spec.parameters), case["story"].name
    assert {case["story"].verdict for case in survey(scenario)} == set(spec.verdicts)


@each_scenario
def test_no_note_states_a_verdict(scenario, survey):
    assert {case["story"].name: case["stated"] for case in survey(scenario) if case["stated"]} == {}


@each_scenario
def test_ids_dates_order_and_note_length_do_not_predict_the_verdict(scenario, survey):
    assert leaks([survey(scenario)], comparisons=25) == []


def test_nor_do_they_across_scenarios(survey):
    assert leaks([survey(scenario) for scenario in SCENARIOS], comparisons=1) == []


def test_some_combinations_of_complications_are_only_in_the_test_split(survey):
    cases = [case for scenario in SCENARIOS for case in survey(scenario)]
    sides = [{c["story"].split for c in cases if c["complications"].issuperset(held)} for held in TEST_ONLY]
    assert {"test"} in sides


def test_a_planted_leak_is_found(survey):
    padded = [
        case | {"features": case["features"] | {"note length": case["features"]["note length"] + extra}}
        for case in survey("post-ct-aki")
        for extra in [3_000 * (case["story"].verdict == "yes")]
    ]
    assert leaks([padded], comparisons=25) == ["note length"]


def test_a_planted_inconsistency_is_found():
    _, p = next(patients_of(STORIES["post-ct-aki"]))
    p.record.tables["emar"][0]["charttime"] += timedelta(days=30)
    p.record.tables["pharmacy"][0]["poe_id"] = "1-1"
    assert set(faults(p)) == {"emar is outside its stay", "pharmacy.poe_id links to nothing"}


def used_entries(terms):
    return [entry for term in dict.fromkeys([*COMMON, *terms]) for entry in entries(term)]


def test_scenarios_agree_on_each_dictionary_entry(survey):
    """Otherwise adding a scenario could change the words in another's charts."""
    spellings = {}
    for table, key, row in used_entries(t for s in SCENARIOS for case in survey(s) for t in case["terms"]):
        words = tuple(row.get(column) for column in ("label", "fluid", "category", "long_title"))
        spellings.setdefault((table, key), set()).add(words)
    assert {key: words for key, words in spellings.items() if len(words) > 1} == {}


@functools.cache
def demo_entries(folder, table, columns):
    path = next(folder.rglob(f"{table}.csv*"))
    query = f"select {', '.join(columns)} from read_csv(?, all_varchar = true)"
    return set(duckdb.execute(query, [str(path)]).fetchall())


@pytest.mark.demo
@each_scenario
def test_every_item_and_code_is_in_the_demos_dictionaries(scenario, demo_folder, glances):
    unknown = []
    for table, _, row in used_entries(glances(scenario, USUAL.seed).terms):
        columns = tuple(column for column in row if column not in ("abbreviation", "unitname"))
        if tuple(str(row[column]) for column in columns) not in demo_entries(demo_folder, table, columns):
            unknown.append(row)
    assert unknown == []
