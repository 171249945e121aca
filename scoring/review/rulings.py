"""Clinicians' rulings on attempts, and the samples from which the attempts were drawn."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Literal, get_args

from chartaudit.grading.defects import DEFECT_KINDS
from chartaudit.study.answers import Frozen
from chartaudit.study.files import digest

Route = Literal["sound", "shown", "unchecked", "uncited"]
"""An attempt has no defect, or this is the kind of its gravest."""
ROUTES: tuple[Route, ...] = get_args(Route)
Stratum = Literal["flagged", "unflagged"]
STRATA: tuple[Stratum, ...] = get_args(Stratum)
RULING_ITEM = {"clinician-ruling": "Have a defect that a clinician found, and no grader did."}
"""The rubric item that an attempt gains with a ruling."""


class Drawn(Frozen):
    """An attempt that went out for review."""

    sample: str
    """The digest of all the attempts that could have been drawn, by stratum."""
    stratum: Stratum
    flagged: int
    unflagged: int
    """How many attempts each stratum held."""
    case_id: str
    content: str
    """The digest of its question, chart, policies, trace and answer. Identical attempts share it."""

    @property
    def version(self) -> str:
        """Its first letter tells it from a case's."""
        return f"a{digest([self.sample, self.content])[:12]}"


class Ruling(Frozen):
    drawn: Drawn
    reviewer: str
    route: Route
    comment: str = ""

    @property
    def slot(self) -> tuple[Drawn, str]:
        return self.drawn, self.reviewer


def last_words(rulings: Iterable[Ruling]) -> dict[str, dict[str, Ruling]]:
    """By content, then by reviewer. The rulings come oldest first."""
    found: dict[str, dict[str, Ruling]] = {}
    for ruling in rulings:
        found.setdefault(ruling.drawn.content, {})[ruling.reviewer] = ruling
    return found


def standing(said: Mapping[str, Ruling]) -> Route | None:
    """More than half decide whether it has a defect. Its kind is the commonest, or else the gravest."""
    routes = Counter(ruling.route for ruling in said.values())
    if 2 * routes["sound"] == len(said):
        return None
    commonest = max(DEFECT_KINDS, key=lambda kind: routes[kind])
    return "sound" if 2 * routes["sound"] > len(said) else commonest


def standing_routes(rulings: Iterable[Ruling]) -> dict[str, Route | None]:
    """By content. None where the reviewers are evenly divided."""
    return {content: standing(said) for content, said in last_words(rulings).items()}
