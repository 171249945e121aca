"""The dev and test split. It follows the patient alone, so no sample, scenario or salt can move a case."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle

from chartaudit.study.cases import SPLITS, Split
from chartaudit.study.files import digest
from chartaudit.synthetic.build import Planted


def split_of(subject_id: int, dealt: Mapping[int, Split]) -> Split:
    """A real patient's is a coin toss: evening out a sample would move patients as it grew."""
    return dealt.get(subject_id) or SPLITS[int(digest(["split", subject_id]), 16) % 2]


def deal(scenarios: Iterable[Sequence[Planted]]) -> dict[int, Split]:
    """Synthetic patients take turns, so each scenario, verdict and story is even to within one."""
    dealt: dict[int, Split] = {}
    for planted in scenarios:
        order = sorted((case.verdict, case.story, int(case.parameters["subject_id"])) for case in planted)
        dealt |= {subject_id: split for (*_, subject_id), split in zip(order, cycle(SPLITS))}
    return dealt
