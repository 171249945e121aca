"""Complications of the notes, each written in one call, with a plain form for when it is not dealt."""

from chartaudit.synthetic.admission import Admission, Kind
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.stay import When


def stale_line(
    p: Patient,
    a: Admission,
    title: str,
    stale: str,
    correction: str,
    at: When,
    *,
    role: str,
    kind: Kind = "addendum",
    service: str | None = None,
) -> None:
    """The correction is written at `at`. As a complication, every progress note copies the stale line."""
    if p.complicates("stale_line"):
        a.carry(title, stale)
    a.note(kind, at, correction, role, title if kind == "progress" else None, service)


def split_fact(
    p: Patient, a: Admission, title: str, whole: str, *parts: tuple[Kind, When, str], role: str
) -> None:
    """The fact is a problem of the hospital course or, as a complication, only its parts are written."""
    if p.complicates("split_fact"):
        for kind, at, text in parts:
            a.note(kind, at, text, role, title if kind in ("progress", "admission") else None)
    else:
        a.problem(title, whole, role=role)
