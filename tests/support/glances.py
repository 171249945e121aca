"""What the slow tests need of each seed's patients, so that none of them is told twice."""

import os
from types import SimpleNamespace

from benchmarks.tells import glance
from chartaudit.scenarios.spec import load_specs
from chartaudit.scenarios.stories import story_file
from chartaudit.study.settings import SyntheticSettings
from chartaudit.synthetic.differences import cells_of, pieces_of
from chartaudit.synthetic.record import OBVIOUS
from chartaudit.synthetic.story import CASES, USUAL
from tests.support.survey import watch

OTHER_CASES = int(os.environ.get("CHARTAUDIT_TEST_CASES", "10"))
"""A scenario, in the study of each other seed. The default seed's 30 are in the quick tests."""


def glanced(cache, scenario, seed):
    """Another seed leaves its first patients in `cache`. The usual one compares a pair of each story."""
    settings, waiting = SyntheticSettings(seed=seed), {}
    seen = SimpleNamespace(glances=[], terms={}, pairs={})

    def look(casting, p):
        seen.glances.append(glance(casting, p))
        seen.terms |= p.record.terms
        if settings == USUAL and casting.sibling is not None and casting.story.name not in seen.pairs:
            waiting[casting.overturned] = p
            if len(waiting) == 2:
                seen.pairs[casting.story.name] = compared(
                    casting.story, waiting.pop(False), waiting.pop(True)
                )

    written = 0 if settings == USUAL else min(OTHER_CASES, CASES)
    watch(look, cache, story_file(load_specs()[scenario]), settings, written)
    return seen


def compared(story, plain, overturned):
    one, other = pieces_of(plain), pieces_of(overturned)
    lost, gained = one - other, other - one
    new = {(piece.table, piece.cells) for piece in gained}
    marks = [mark for mark in overturned.record.marks if mark.role != OBVIOUS]
    return SimpleNamespace(
        overturner=story.overturner,
        pieces=one.total(),
        differing=max(lost.total(), gained.total()),
        traits=[(p.age, p.sex, p.origin, p.complications) for p in (plain, overturned)],
        cited_in_one={mark.table for mark in marks if (mark.table, cells_of(mark.row)) in new},
    )
