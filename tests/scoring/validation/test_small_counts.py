"""A reader tries to work out a small count from all that a restricted publication says."""

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import LinearConstraint, milp

from scoring.scorecard.bound import choose
from scoring.scorecard.rows import ALL
from scoring.validation.groups import OTHERS
from scoring.validation.ranges import Range, banded
from scoring.validation.summary import summaries
from tests.support.scores import SHORTCUT, many
from tests.support.summaries import tallied

OUTCOMES = {
    "sound": {},
    "defective": SHORTCUT | {"title": "A shortcut"},
    "wrong": {"verdict": "no"},
    "abstained": {"verdict": "ambiguous"},
}
SIDES = {"scenario": ["s", "t"], "Sex": ["Female", "Male"], "Race": ["A", "B", "C"], "outcome": [*OUTCOMES]}
# What the reader solves for: the patients of each kind.
CELLS = pd.MultiIndex.from_product(SIDES.values(), names=SIDES).to_frame(index=False)
EVERYONE = pd.Series(True, CELLS.index)
COUNTED = {
    name: CELLS["outcome"].isin(outcomes)
    for name, outcomes in {
        "patients": [*OUTCOMES],
        "wrong": ["wrong", "abstained"],
        "defective": ["defective"],
        "system_yes": ["sound", "defective"],
        "system_no": ["wrong"],
        "definite": ["sound", "defective", "wrong"],
        "errors": ["defective", "wrong"],
        "abstained": ["abstained"],
        "A shortcut": ["defective"],
        "Said no where the reference says yes": ["wrong"],
        "Left undecided a case that the record settles": ["abstained"],
    }.items()
}
CRITERIA = {"min_accuracy": 0.95, "min_share_accepted": 0.9, "max_rate_gap": 0.02}


def study(seed):
    chance = np.random.default_rng(seed)
    flaws = chance.choice([0.003, 0.02, 0.1])
    weights = [chance.dirichlet(np.ones(len(values))) for values in list(SIDES.values())[:3]]
    weights = np.einsum("a,b,c,d->abcd", *weights, [1 - 3 * flaws, *[flaws] * 3]).ravel()
    truth = chance.multinomial(chance.choice([25, 70, 130, 400]), weights)
    cells = CELLS.loc[CELLS.index.repeat(truth)].to_numpy()
    return truth, [{"scenario": s, "sex": sex, "race": race} | OUTCOMES[end] for s, sex, race, end in cells]


def most_errors(verdicts):
    passes = (choose(np.ones(verdicts), np.arange(verdicts) < n, 0.05).meets_target for n in range(30))
    return sum(passes) - 1


def clues(published):
    """Each is a weighted sum of the cells, and its two ends."""
    for one in published:
        scope = EVERYONE if one["scenario"] == ALL else CELLS["scenario"] == one["scenario"]
        parts = [(scope, one["counts"] | dict(one["failures"]), one["accuracy"])]
        for attribute, groups in one["groups"].items():
            named = [group["group"] for group in groups]
            for group in groups:
                among = CELLS[attribute] == group["group"]
                among = ~CELLS[attribute].isin(named) if group["group"] == OTHERS else among
                parts.append((scope & among, group, group["accuracy"]))
        for among, counts, accuracy in parts:
            yield from ((among & COUNTED[name], *counts[name]) for name in counts.keys() & COUNTED.keys())
            if accuracy:
                right = among & ~COUNTED["wrong"]
                yield right - among * accuracy.low, -1e-6, np.inf
                yield right - among * accuracy.high, -np.inf, 1e-6
        if one["met"]:
            yield scope & COUNTED["definite"], max(one["accepted"].low, 59), one["accepted"].high
            yield scope & COUNTED["errors"], 0, most_errors(one["accepted"].high)
        elif one["met"] is False and (least := one["counts"]["system_yes"].low) >= 59:
            yield scope & COUNTED["errors"], min(most_errors(least), most_errors(max(least, 104))) + 1, np.inf


def recovered(truth, found):
    """How many small counts there are, and how many of them only one value fits."""
    sums, lows, highs = zip(*found, strict=True)
    known = LinearConstraint(np.array(sums, float), lows, highs)
    assert (np.concatenate(known.residual(truth)) >= 0).all(), "the publication says something untrue"
    scopes = [EVERYONE, *(CELLS["scenario"] == name for name in SIDES["scenario"])]
    groups = [EVERYONE, *(CELLS[side] == name for side in ("Sex", "Race") for name in SIDES[side])]
    sought = np.unique([a & b & c for a in scopes for b in groups for c in COUNTED.values()], axis=0) * 1.0
    small = [one for one in sought if 0 < one @ truth < 11]
    fits, pinned = [truth], 0
    for one in small:
        for sign in (1, -1):
            if len({one @ fit for fit in fits}) == 1:
                fits.append(milp(sign * one, constraints=known, integrality=1).x.round())
        pinned += len({one @ fit for fit in fits}) == 1
    return len(small), pinned


@pytest.mark.parametrize("seed", range(16))
def test_no_small_count_can_be_worked_out(seed):
    truth, rows = study(seed)
    small, pinned = recovered(truth, clues(summaries(tallied(rows), CRITERIA, hide=True)))
    assert (small > 0, pinned) == (True, 0)


def test_the_same_reader_defeats_blanking_the_small_cells(monkeypatch):
    monkeypatch.setattr(
        "scoring.validation.summary.banded", lambda n: Range(0, 10) if n < 11 else Range(n, n)
    )
    truth, rows = study(1)
    assert recovered(truth, clues(summaries(tallied(rows), CRITERIA, hide=True)))[1] > 0


def test_rates_intervals_and_order_say_no_more_than_the_ranges():
    def published(wrong, defective, rare):
        rows = many(300, race="A") + many(wrong, 300, race="A", verdict="no") + many(1, 400, race=rare)
        rows += many(defective, 500, race="A", title="A shortcut", **SHORTCUT)
        return summaries(tallied(rows), CRITERIA, hide=True)

    assert published(21, 24, "B") == published(25, 22, "C") != published(31, 22, "C")


def test_a_band_holds_its_count_and_all_small_counts_share_one():
    assert all(banded(count).low <= count <= banded(count).high for count in range(500))
    assert {banded(count) for count in range(11)} == {(0, 20)}


def test_a_pass_of_the_whole_is_withheld_beside_the_misses_of_its_parts():
    """The whole allows two errors and each part has at least one, so each has exactly one."""
    rows = [{"scenario": name, "verdict": "yes" if case else "no"} for name in "st" for case in range(92)]
    met = [[one["met"] for one in summaries(tallied(rows), {}, hide=hide)] for hide in (False, True)]
    assert met == [[True, False, False], [None, False, False]]


def test_the_defects_of_a_studys_own_scenario_are_not_named():
    found = tallied(many(30, scenario="own", title="Its own words", **SHORTCUT))
    assert ["own words" in str(summaries(found, {}, hide=hide)) for hide in (False, True)] == [True, False]
