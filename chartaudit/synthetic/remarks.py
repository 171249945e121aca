"""Remarks scattered through a stay's notes: those that tell siblings apart, and those that only seem to."""

# ruff: noqa: E501
from collections.abc import Sequence
from typing import NamedTuple

from chartaudit.synthetic.admission import Admission, Kind
from chartaudit.synthetic.dice import Dice
from chartaudit.synthetic.patient import Patient

# fmt: off
AROUND: dict[Kind, tuple[str, ...]] = {
    "consult": (
        "[We went back through|I read|We looked over] the [clinic letters|older admissions|outpatient record] for this.",
        "[Our attending has seen this note|Staffed with our attending|Presented at our afternoon rounds].",
        "[Other problems are with the primary team|We have kept to the question asked|The rest is left to the primary team].",
        "[Talked it over with|Gave our advice to|Went through this with] the [intern|resident] by phone.",
    ),
    "pharmacy": (
        "[Asked on rounds to look at the orders for this|Followed up a question from the team|Looked at this problem's orders].",
        "[Times on the record were checked|Administration times were looked over|The schedule was gone over] with the nurse.",
        "[Will look again if the orders change|Pharmacy will follow|Page the unit pharmacist with questions].",
    ),
    "addendum": (
        "[Asked by the nurse to clarify the plan for this|Came up again at sign-out|Went back over this with the senior].",
        "[Orders checked against the plan|The orders were read through|Handoff sheet brought up to date].",
        "[Nurse told|The covering intern knows|Will mention it on rounds].",
    ),
}
# fmt: on
"""Lines that stand around a remark in a short note, whether or not it decides anything."""


class Remark(NamedTuple):
    kind: Kind
    at: float
    text: str
    overturning: str | None = None
    """What the overturned sibling's note says instead."""
    service: str | None = None


def scatter(p: Patient, a: Admission, title: str, gist: str, *remarks: Remark, role: str = "context") -> None:
    """Siblings get the same notes, in other words than the protocol's. Under `basic` they get none.

    There the overturned sibling's summary has the `gist`, as the problem `title`.
    """
    if not p.complicates("other_words", always=True):
        if p.overturned:
            a.problem(title, gist, role=role)
        return
    if len(remarks) > 1:
        p.complicates("split_fact", always=True)
    for one in remarks:
        text = one.overturning if p.overturned and one.overturning else one.text
        heading = title if one.kind in ("progress", "consult") else None
        marked = role if p.overturned else None
        text = set_in(p, one.kind, f"**{text}**" if marked else text)
        a.note(one.kind, one.at, text, marked, heading, one.service)


def near_misses(p: Patient, a: Admission, remarks: Sequence[Remark], count: int) -> None:
    """Some of these remarks, each up to three hours after its time. They must decide nothing."""
    for one in p.shuffled(remarks)[: count if p.hard else 1]:
        at = min(a.end, one.at + p.between(0, 3))
        a.note(one.kind, at, set_in(p, one.kind, one.text), service=one.service)


def set_in(dice: Dice, kind: Kind, text: str) -> str:
    """The text among a short note's other lines, where it would otherwise always come first."""
    lines = [dice.word(line) for line in dice.shuffled(AROUND.get(kind, ()))[: dice.integer(1, 3)]]
    lines.insert(dice.integer(0, len(lines)), text)
    return " ".join(lines)
