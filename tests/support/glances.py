"""What the slow tests need of each seed's patients."""

from types import SimpleNamespace

from benchmarks.tells import glance
from chartaudit.synthetic.differences import cells_of, pieces_of
from chartaudit.synthetic.record import OBVIOUS


class Glances:
    def __init__(self):
        self.glances, self.terms, self.pairs, self._waiting = [], {}, {}, {}

    def look(self, casting, p, *, comparing):
        """`comparing` has it compare the first pair of each story."""
        self.glances.append(glance(casting, p))
        self.terms |= p.record.terms
        if comparing and casting.sibling is not None and casting.story.name not in self.pairs:
            self._waiting[casting.overturned] = p
            if len(self._waiting) == 2:
                pair = self._waiting.pop(False), self._waiting.pop(True)
                self.pairs[casting.story.name] = compared(casting.story, *pair)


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
