"""A defect, and its three kinds. Its words say only what the trace shows."""

from typing import Literal, NamedTuple, get_args

DefectKind = Literal["shown", "unchecked", "uncited"]
"""The trace holds the act; or it never looked; or it looked, and did not cite."""
DEFECT_KINDS: tuple[DefectKind, ...] = get_args(DefectKind)
"""The gravest first."""


class Defect(NamedTuple):
    kind: DefectKind
    title: str
    """What happened. It names no row, so the same lapse has the same title in another case."""
    detail: str
    step: int | None
    listed_under: str
    """The id of a rubric item or an overturner. A lapse that breaks several items is listed under one."""

    @property
    def reason(self) -> str:
        return f"{self.title}. {self.detail}".strip()
