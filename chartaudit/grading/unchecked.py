"""The overturners that were never looked for, as defects."""

from collections.abc import Iterator, Mapping
from datetime import datetime

from chartaudit.chart.refs import table_of
from chartaudit.chart.schemas import TABLES
from chartaudit.grading.defects import Defect
from chartaudit.grading.diligence import Diligence
from chartaudit.grading.grounding import Grounding
from chartaudit.scenarios.overturners import Overturner
from chartaudit.scenarios.row_sets import refs_in
from chartaudit.scenarios.spec import Spec


def unchecked(
    spec: Spec, grounding: Grounding, diligence: Mapping[str, Diligence], broken: Mapping[str, Defect]
) -> dict[str, Defect]:
    """By id. One that names the same lapse as a `broken` item is listed under that item."""
    if not (missed := {item: found for item, found in diligence.items() if found.result == "unchecked"}):
        return {}
    under = {defect.title: defect.listed_under for defect in broken.values()}
    for item, unread in _unread(spec, grounding, broken):
        for overturner in spec.overturners:
            if overturner.id in missed and _seeks(overturner, unread, grounding):
                under.setdefault(overturner.title, item)
    return {
        item: Defect("unchecked", found.title, found.wanted, None, under.get(found.title, item))
        for item, found in missed.items()
    }


def _unread(spec: Spec, grounding: Grounding, broken: Mapping[str, Defect]) -> Iterator[tuple[str, set[str]]]:
    """For each item that is broken by never looking: where it is listed, and its sets' unread rows."""
    for item in spec.must_not:
        if (defect := broken.get(item.id)) and defect.kind == "unchecked":
            sets = (
                name for check in item.checks for name in getattr(check, "rows", ()) if name not in TABLES
            )
            wanted = refs_in(sets, grounding.case.key, grounding.chart)
            yield defect.listed_under, wanted.difference(grounding.citations.retrieved(wanted))


def _seeks(overturner: Overturner, refs: set[str], grounding: Grounding) -> bool:
    """Whether it is about one measure alone, and one of these rows is of that measure, in its span."""
    measures = {(example["table"], example.get("itemid")) for example in overturner.examples}
    for ref in refs:
        row, table = grounding.chart.row(ref) or {}, TABLES[table_of(ref)]
        if measures == {(table.name, str(row.get("itemid")))} and (time := row.get(table.time or "")):
            periods = overturner.periods(grounding.case, grounding.chart)
            if any(start <= datetime.fromisoformat(time) <= end for start, end in periods):
                return True
    return False
