"""Whether an attempt's own calls would have shown each overturner of its verdict."""

from collections.abc import Sequence
from datetime import datetime
from functools import cache
from typing import Literal, NamedTuple

from chartaudit.chart.chart import Chart
from chartaudit.chart.refs import table_of
from chartaudit.chart.schemas import NARRATIVE_TABLES, OTHER_NOTES, TABLES
from chartaudit.environment.chart_index import EXAMINATION
from chartaudit.grading.grounding import Grounding
from chartaudit.grading.looks import Looks
from chartaudit.grading.memory import memory_of
from chartaudit.grading.probes import Probe, Probes
from chartaudit.grading.wanted import in_a_sentence
from chartaudit.scenarios.overturners import Overturner
from chartaudit.scenarios.row_sets import refs_in
from chartaudit.scenarios.spec import Spec
from chartaudit.study.answers import Verdict
from chartaudit.study.cases import Case

Result = Literal["looked", "unchecked", "ungraded"]
Examples = list[list[Probe]]
"""The probes of each example."""

WORST_FIRST: tuple[Result, ...] = ("unchecked", "ungraded", "looked")


class Diligence(NamedTuple):
    result: Result
    step: int | None
    """The call that looked. Where several did so together, the last."""
    title: str
    wanted: str
    """What a call would have had to cover."""


class _Outcome(NamedTuple):
    result: Result
    step: int | None
    probes: Sequence[Probe]


def asked_for(spec: Spec, verdict: Verdict, case: Case, chart: Chart) -> list[tuple[Overturner, Examples]]:
    """The overturners of this verdict that could matter in this case, and that its source could hold."""
    concerned = (each for each in spec.overturners if each.concerns(verdict, case, chart))
    return [(each, examples) for each in concerned if (examples := _probes(each, case, chart))]


def check_overturners(spec: Spec, grounding: Grounding) -> dict[str, Diligence]:
    """By id, each overturner that is asked for in this case and for this verdict."""
    if not (asked := asked_for(spec, grounding.answer.verdict, grounding.case, grounding.chart)):
        return {}
    looks = Looks(grounding.chart, grounding.trace)
    return {overturner.id: _check(overturner, examples, looks, grounding) for overturner, examples in asked}


def _probes(
    overturner: Overturner, case: Case, chart: Chart, at: tuple[datetime, ...] | None = None
) -> Examples:
    # Neither can be hashed. The entry holds both, so that no other object takes their ids.
    key = (id(overturner), id(case), at)
    return memory_of(chart).recall(key, lambda: (Probes(case, chart).of(overturner, at), overturner, case))[0]


def _check(overturner: Overturner, examples: Examples, looks: Looks, grounding: Grounding) -> Diligence:
    confirming = grounding.answer.verdict not in overturner.overturns
    one_is_enough = confirming or overturner.needs == "any"
    if confirming:
        # To learn that there are no other notes confirms nothing.
        examples = [probes for probes in examples if not _no_other_notes(probes)] or examples
    if step := _saw_one(overturner, grounding, confirming):
        return Diligence("looked", step, overturner.title, _wanted(examples, one_is_enough))
    outcomes = [_outcome(overturner, probes, looks, grounding, confirming) for probes in examples]
    if one_is_enough and not confirming:
        outcomes = _notes_as_one(outcomes)
    results = sorted((outcome.result for outcome in outcomes), key=WORST_FIRST.index)
    result = results[-1 if one_is_enough else 0]
    deciding = [outcome for outcome in outcomes if outcome.result == result]
    step = max(outcome.step or 0 for outcome in deciding) or None
    return Diligence(result, step, overturner.title, _wanted([o.probes for o in deciding], one_is_enough))


def _no_other_notes(probes: Sequence[Probe]) -> bool:
    return probes[0].table == OTHER_NOTES and all(probe.notes == [] for probe in probes)


def _notes_as_one(outcomes: Sequence[_Outcome]) -> list[_Outcome]:
    """A summary and the other notes are one place to look, and as well covered as the worse of them."""
    told = [o for o in outcomes if o.probes[0].table in NARRATIVE_TABLES and o.probes[0].notes is not None]
    worst = sorted(told, key=lambda outcome: WORST_FIRST.index(outcome.result))[:1]
    return [*worst, *(outcome for outcome in outcomes if outcome not in told)]


def _saw_one(overturner: Overturner, grounding: Grounding, confirming: bool) -> int | None:
    """The step that returned a real record of this kind."""
    case, citations = grounding.case, grounding.citations
    real = refs_in(overturner.rows, case.key, grounding.chart)
    retrieved = citations.retrieved(real)
    if seen := real & retrieved.keys():
        return min(retrieved[ref] for ref in seen)
    if confirming or case.story in overturner.stories:
        tables = overturner.tables
        planted = [each for each in case.key.evidence if each.ref and table_of(each.ref) in tables]
        if confirming or all(map(citations.holds, planted)):
            return next(filter(None, (citations.first_step(each.ref or "") for each in planted)), None)
    return None


def _outcome(
    overturner: Overturner, probes: Sequence[Probe], looks: Looks, grounding: Grounding, confirming: bool
) -> _Outcome:
    cover = looks.cover(probes)
    steps, missed = set(cover.steps.values()), {probe for probe in probes if probe not in cover.steps}
    # One note among many is not a place to look: the other notes are.
    if confirming and steps and probes[0].table != OTHER_NOTES:
        return _Outcome("looked", min(steps), probes)
    doubted = cover.doubted
    if not missed and len(steps) > 1:
        # Several calls share the span, and may have left a gap between them.
        edges = _probes(overturner, grounding.case, grounding.chart, looks.edges(steps))
        for between in (each for each in edges if _kind(each[0]) == _kind(probes[0])):
            cover = looks.cover(between)
            missed, doubted = missed | set(between) - set(cover.steps), doubted | cover.doubted
    if not missed:
        return _Outcome("looked", max(steps), probes)
    unsure = missed <= doubted or (confirming and doubted)
    return _Outcome("ungraded" if unsure else "unchecked", None, probes)


@cache
def _title(table: str) -> str:
    return in_a_sentence(TABLES[table].title or table)


def _kind(probe: Probe) -> str:
    """A probe's table and name, in words."""
    table, row = TABLES[probe.table], probe.row
    title = _title(probe.table)
    if probe.notes is not None:
        return f"the text of the {title}, read whole or searched for words that fit"
    exam = EXAMINATION.match(row.get("text") or "")
    name = exam[1] if exam else next(filter(None, map(row.get, (*table.names, "name"))), None)
    return f"{title} such as {name}" if name else title


def _wanted(examples: Sequence[Sequence[Probe]], one_is_enough: bool) -> str:
    by_span: dict[str, list[str]] = {}
    for probes in examples:
        start, end = min(p.place.start for p in probes), max(p.place.end for p in probes)
        timed = TABLES[probes[0].table].time and probes[0].table != "discharge"
        span = f"from {start.isoformat(' ', 'minutes')} to {end.isoformat(' ', 'minutes')}"
        by_span.setdefault(span if timed else f"for the stay {span}", []).append(_kind(probes[0]))
    joiner = "or" if one_is_enough else "and"
    parts = (f"{f' {joiner} '.join(dict.fromkeys(kinds))}, {span}" for span, kinds in by_span.items())
    return f"Its calls would have had to cover {f'; {joiner} '.join(parts)}."
