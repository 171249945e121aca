"""Remarks scattered through a stay's notes: those that tell siblings apart, and those that only seem to."""

from collections.abc import Sequence
from typing import NamedTuple

from chartaudit.synthetic.admission import Admission, Kind
from chartaudit.synthetic.patient import Patient

# fmt: off
ROUTINE = (
    "[Chart and orders|The notes and orders|The results so far] were [reviewed|looked over].",
    "[Spoke with|Discussed with|Checked in with] the [bedside|charge] nurse.",
    "The [attending|senior resident] is [aware|up to date].",
    "Will [pass this on|go over this] at [sign-out|rounds].",
    "[Can be reached|Available] by pager for any questions.",
    "[Seen|Looked in on {him}] at the bedside.",
    "The problem list [was checked|is up to date].",
)
# fmt: on
"""Lines that stand around a remark in a short note, where it would otherwise always come first."""
SHORT: tuple[Kind, ...] = ("addendum", "social work", "pharmacy", "consult", "ed")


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
        a.note(one.kind, one.at, _set_in(p, one.kind, text, marked), marked, heading, one.service)


def near_misses(p: Patient, a: Admission, remarks: Sequence[Remark], count: int) -> None:
    """Some of these remarks, each up to three hours after its time. They must decide nothing."""
    for one in p.shuffled(remarks)[: count if p.hard else 1]:
        at = min(a.end, one.at + p.between(0, 3))
        a.note(one.kind, at, _set_in(p, one.kind, one.text), service=one.service)


def _set_in(p: Patient, kind: Kind, text: str, role: str | None = None) -> str:
    lines = [p.word(line) for line in p.shuffled(ROUTINE)[: p.integer(2, 6) if kind in SHORT else 0]]
    lines.insert(p.integer(0, len(lines)), f"**{text}**" if role else text)
    return " ".join(lines)
