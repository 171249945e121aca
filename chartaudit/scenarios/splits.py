"""The dev and test split. It follows the patient alone, so no sample, scenario or salt can move a case."""

from collections.abc import Iterable, Mapping, Sequence

from chartaudit.study.cases import SPLITS, Split
from chartaudit.study.files import digest
from chartaudit.synthetic.planted import Planted


def split_of(subject_id: int, dealt: Mapping[int, Split]) -> Split:
    """A real patient's is a coin toss: evening out a sample would move patients as it grew."""
    return dealt.get(subject_id) or SPLITS[int(digest(["split", subject_id]), 16) % 2]


def deal(scenarios: Iterable[Sequence[Planted]]) -> dict[int, Split]:
    """A synthetic patient's was set before their story was told."""
    return {case.subject_id: case.split for planted in scenarios for case in planted}
