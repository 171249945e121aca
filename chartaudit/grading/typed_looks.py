"""Which probes a typed call would have given away. The tool itself is run, on a chart that holds them."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache
from typing import Any

from chartaudit.chart.chart import Chart, Row
from chartaudit.chart.schemas import DETAIL_TABLES, ENCOUNTER_TABLES, TABLES
from chartaudit.environment.arguments import Arguments
from chartaudit.environment.call_filter import CallFilter, overlap
from chartaudit.environment.chart_index import ChartIndex
from chartaudit.environment.charting import IN_EVERY_ADMISSION, Gap
from chartaudit.environment.timeline import Hit
from chartaudit.environment.tool import Found, PagedTool
from chartaudit.grading.memory import memory_of
from chartaudit.grading.probes import Probe


def returned(
    chart: Chart, tool: PagedTool[ChartIndex], query: Arguments, probes: tuple[Probe, ...]
) -> set[Probe]:
    """Those on any page of the result. No real row decides whether a tool's filters pass one."""
    found = tool.find(_alone(chart, probes), query)
    refs = {ref for item in found.items for ref in _refs(found, item)}
    return {probe for probe in probes if probe.row["ref"] in refs}


def on_pages_read(
    chart: Chart,
    tool: PagedTool[ChartIndex],
    query: Arguments,
    probes: Sequence[Probe],
    passing: set[Probe],
    seen: Collection[str],
) -> set[Probe]:
    """Of those `passing` the call's filters, the ones that would have stood between two real rows that
    came back, or between one and an end.
    """
    found = tool.find(_holding(chart, probes, real=True, others=tool.reads), query)
    by_ref, items = {probe.row["ref"]: probe for probe in probes}, list(found.items)

    # An entry is costly to make, so only the probes' and their neighbours' are.
    @cache
    def refs(place: int) -> tuple[str, ...]:
        return _refs(found, items[place])

    def invented(places: Iterable[int]) -> list[tuple[int, Probe]]:
        return [(place, by_ref[ref]) for place in places for ref in refs(place) if ref in by_ref]

    def next_is_seen(places: Iterable[int]) -> bool:
        real = (refs(place) for place in places if by_ref.keys().isdisjoint(refs(place)))
        return (first := next(real, None)) is None or any(ref in seen for ref in first)

    placed = invented(n for n, item in enumerate(items) if type(item) is not Hit or item.row["ref"] in by_ref)
    if not passing.issubset(probe for _, probe in placed):
        # A probe can be shown inside a real row's entry.
        placed = invented(range(len(items)))
    return {
        probe
        for place, probe in placed
        if next_is_seen(range(place - 1, -1, -1)) and next_is_seen(range(place + 1, len(items)))
    }


def ruled_out(
    chart: Chart, tool: PagedTool[ChartIndex], query: Arguments, probes: Sequence[Probe], result: str
) -> set[Probe]:
    """Those that a count excludes: it is 0, or comes with first and last times that leave them outside."""
    table, index = probes[0].table, _holding(chart, probes, real=True)
    counted = {row["ref"]: row for row in tool.find(index, query).counted.get(table, ())}
    inside = [probe for probe in probes if counted.pop(probe.row["ref"], None)]
    if not counted:
        return set(inside)
    times = [time for span, _ in index.spans(table, counted.values()) for time in span]
    first, last = min(times), max(times)
    if not TABLES[table].time or first[:16] not in result or last[:16] not in result:
        return set()
    return {p for p in inside if (span := index.span(table, p.row))[1] < first or span[0] > last}


def noticed(chart: Chart, scope: Arguments, gap: Gap, probes: tuple[Probe, ...]) -> set[Probe]:
    """Those that a result excludes by its notice that their table was not charting."""
    if gap.reason != "no_rows" and not gap.charted:
        return set()
    index = _alone(chart, probes)
    call_filter = CallFilter(index, scope)
    encounter = CallFilter(index, {name: scope[name] for name in ("hadm_id", "stay_id") if name in scope})

    def excluded(probe: Probe) -> bool:
        span, admission = (
            index.span(probe.table, probe.row),
            index.admissions.get(probe.row.get("hadm_id") or 0),
        )
        # Of these tables the notice speaks for whole admissions, however narrow the call's window.
        told_of = admission if admission and probe.table in IN_EVERY_ADMISSION else span
        in_scope = encounter.keep(probe.table, [probe.row]) and overlap(told_of, call_filter.window)
        return bool(in_scope) and not any(overlap(span, period) for period in gap.charted)

    return set(filter(excluded, probes))


def _alone(chart: Chart, probes: tuple[Probe, ...]) -> ChartIndex:
    """Kept, since many calls are asked about the same probes."""
    return memory_of(chart).recall(("alone", probes), lambda: _holding(chart, probes, real=False))


def _holding(chart: Chart, probes: Sequence[Probe], *, real: bool, others: Sequence[str] = ()) -> ChartIndex:
    """The probes with the encounters that place them, and with `real` the rows that they stand among."""
    added: dict[str, list[Row]] = {}
    for probe in probes:
        for table, rows in probe.rows.items():
            added.setdefault(table, []).extend(rows)
    kept = {*ENCOUNTER_TABLES, *((*added, *others, *map(DETAIL_TABLES.get, others)) if real else ())}
    tables = {name: chart.rows(name) if name in kept else () for name in chart.tables}
    return ChartIndex(Chart(chart.subject_id, tables | {t: [*tables[t], *rows] for t, rows in added.items()}))


def _refs(found: Found, item: Any) -> tuple[str, ...]:
    """A listing of notes earns no credit for them, and still shows that they exist."""
    entry = found.entry(item)
    refs = (*entry.retrieved, *entry.excerpted, *([entry.part.ref] if entry.part else ()))
    return refs or ((item.row["ref"],) if hasattr(item, "row") else ())
