"""Whether an attempt's own calls would have shown each overturner of its verdict."""

from typing import Literal, NamedTuple

from chartaudit.grading.grounding import Grounding
from chartaudit.scenarios.spec import Spec


class Diligence(NamedTuple):
    result: Literal["looked", "unchecked", "ungraded"]
    step: int | None
    """The call that looked."""
    title: str
    wanted: str
    """What a call would have had to cover."""


def check_overturners(spec: Spec, grounding: Grounding) -> dict[str, Diligence]:
    """By id, each overturner that is asked for in this case and for this verdict."""
    return {o.id: Diligence("ungraded", None, o.title, "") for o in spec.overturners}
