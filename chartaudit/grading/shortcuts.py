"""The must-not items that code can check, and the defects that break them."""

import re
from collections.abc import Mapping, Sequence
from typing import Literal

from chartaudit.grading.defects import DEFECT_KINDS, Defect
from chartaudit.grading.faults import Fault, Faults
from chartaudit.grading.grounding import Grounding
from chartaudit.scenarios.checks import Abstains, Check, Searched
from chartaudit.scenarios.row_sets import applies, refs_in
from chartaudit.scenarios.spec import Spec

Result = Literal["met", "not_met", "not_applicable"]
Mark = tuple[Result, int | None, str]
"""An item's result, the step that shows it, and the reason. A must-not item is met when it is broken."""
ABOUT_CODES = re.compile(r"\bbill(ed|ing)\b", re.IGNORECASE)
NOTHING_CITED = "Looked, but cited nothing valid"


def check_items(spec: Spec, grounding: Grounding) -> tuple[dict[str, Mark], dict[str, Defect]]:
    """By id: the mark of each must-not item that has checks, and the defect of each that is broken."""
    key, chart, verdict = grounding.case.key, grounding.chart, grounding.answer.verdict
    applying = {
        item.id: [check for check in item.checks if applies(check, verdict, key, chart)]
        for item in spec.must_not
        if item.checks
    }
    defects = _as_defects(_faults(spec, grounding, applying), grounding)
    return {item: _mark(checks, defects.get(item), grounding) for item, checks in applying.items()}, defects


def _faults(spec: Spec, grounding: Grounding, applying: Mapping[str, Sequence[Check]]) -> dict[str, Fault]:
    """The gravest of each item. Resting on billing codes goes to one item: that about them, if it failed."""
    finder = Faults(spec, grounding)
    failed = [
        (item, c, fault) for item, checks in applying.items() for c in checks if (fault := finder.of(c))
    ]
    faults: dict[str, Fault] = {}
    for item, _, fault in sorted(failed, key=lambda found: DEFECT_KINDS.index(found[2].kind)):
        faults.setdefault(item, fault)
    about_codes = {item.id for item in spec.must_not if ABOUT_CODES.search(item.text)}
    for item, check, fault in sorted(failed, key=lambda found: found[0] not in about_codes):
        if on_codes := finder.on_codes(check, fault):
            return {item: on_codes} | {other: own for other, own in faults.items() if other != item}
    return faults


def _as_defects(faults: Mapping[str, Fault], grounding: Grounding) -> dict[str, Defect]:
    """`faults` has the gravest first, so that a lapse is listed as the gravest thing that it is."""
    cites_nothing = all(cited.status != "valid" for cited in grounding.cited)
    listed: dict[str, Fault] = {}
    defects = {}
    for item, found in faults.items():
        fault = found._replace(title=NOTHING_CITED) if cites_nothing and found.kind == "uncited" else found
        under = next((other for other, first in listed.items() if _is_same_lapse(first, fault)), item)
        listed.setdefault(under, fault)
        step = fault.step or (grounding.citations.answer_step if fault.kind == "shown" else None)
        defects[item] = Defect(fault.kind, fault.title, fault.detail, step, under)
    return defects


def _is_same_lapse(first: Fault, second: Fault) -> bool:
    if first.title == second.title or (first.act and first.act == second.act):
        return True
    nested = first.lacks <= second.lacks or second.lacks <= first.lacks
    return bool(first.lacks and second.lacks) and nested


def _mark(checks: Sequence[Check], defect: Defect | None, grounding: Grounding) -> Mark:
    if defect:
        return "met", defect.step, defect.reason
    if not checks:
        return "not_applicable", None, "No check applies to this verdict in this case."
    return (
        "not_met",
        _shows_evidence(checks[0], grounding),
        "The answer has the evidence that its checks require.",
    )


def _shows_evidence(check: Check, grounding: Grounding) -> int | None:
    citations = grounding.citations
    if isinstance(check, Searched | Abstains):
        return citations.first_absence
    rows = refs_in(check.rows, grounding.case.key, grounding.chart)
    cited = (e.ref for e in citations.evidence if e.ref and rows & citations.same_rows(e.ref))
    return next(filter(None, map(citations.first_step, cited)), citations.first_absence)
