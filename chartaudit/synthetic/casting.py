"""Which story each of a scenario's patients gets, and on which side of the split.

The order is endless and fixed, so a larger number of cases keeps the smaller number's patients.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from chartaudit.study.answers import Verdict
from chartaudit.study.cases import Split
from chartaudit.synthetic.dice import Dice
from chartaudit.synthetic.patient import Patient


@dataclass(frozen=True)
class Story:
    name: str
    verdict: Verdict
    weight: int
    """How often it is told in one round of the mix."""
    tell: Callable[[Patient], None]
    overturned: Verdict | None = None
    """For siblings, the verdict of the one that has the overturner."""
    overturner: str | None = None

    @property
    def verdicts(self) -> tuple[Verdict, ...]:
        return (self.verdict, self.overturned) if self.overturned else (self.verdict,)

    @property
    def cases(self) -> int:
        return self.weight * len(self.verdicts)


@dataclass(frozen=True)
class Casting:
    """One patient's part."""

    story: Story
    variant: int
    split: Split
    overturned: bool
    slot: int
    """Its position in the order."""
    sibling: int | None
    """The slot of the other of a pair."""

    @property
    def verdict(self) -> Verdict:
        return self.story.verdicts[self.overturned]

    @property
    def name(self) -> str:
        return f"{self.story.name}_overturned" if self.overturned else self.story.name


def cast(stories: Sequence[Story], dice: Dice) -> Iterator[Casting]:
    """Each round has the stories' mix exactly, and any number of cases has it nearly."""
    slot = 0
    dev_lead: Counter[object] = Counter()
    for _ in count():
        waiting = _round(stories, dice)
        while waiting:
            # Pairs start at even slots, so that an even number of cases cuts none.
            singles = (n for n, (story, _) in enumerate(waiting) if not story.overturned)
            story, variant = waiting.pop(next(singles, 0) if slot % 2 else 0)
            split = _side(story, dev_lead, dice)
            if story.overturned:
                first = dice.chance(0.5)
                yield Casting(story, variant, split, first, slot, slot + 1)
                yield Casting(story, variant, split, not first, slot + 1, slot)
            else:
                yield Casting(story, variant, split, False, slot, None)
            slot += len(story.verdicts)


def _round(stories: Sequence[Story], dice: Dice) -> list[tuple[Story, int]]:
    """Verdicts are spread evenly over a round, and each verdict's stories over its turns."""
    by_verdicts = defaultdict(list)
    for story in stories:
        for turn, variant in enumerate(dice.shuffled(range(story.weight))):
            by_verdicts[story.verdicts].append(((turn + dice.random()) / story.weight, story, variant))
    turns = [
        ((turn + 0.5) / len(tellings), dice.random(), story, variant)
        for tellings in by_verdicts.values()
        for turn, (_, story, variant) in enumerate(sorted(tellings, key=lambda telling: telling[0]))
    ]
    return [(story, variant) for *_, story, variant in sorted(turns, key=lambda turn: turn[:2])]


def _side(story: Story, dev_lead: Counter[object], dice: Dice) -> Split:
    """The side that has had less of this story, its verdicts and all cases."""
    groups = [group for verdict in story.verdicts for group in (None, verdict, (story.name, verdict))]
    lead = sum(dev_lead[group] for group in groups) or dice.pick(-1, 1)
    for group in groups:
        dev_lead[group] += 1 if lead < 0 else -1
    return "dev" if lead < 0 else "test"
