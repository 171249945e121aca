"""Which notes a call asks for: by type, author, admission and time."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from chartaudit.chart.chart import Row
from chartaudit.chart.schemas import NOTE_TABLES, OTHER_NOTES, TABLES
from chartaudit.environment.arguments import Arguments, BadCall, brief
from chartaudit.environment.call_filter import CallFilter, overlap
from chartaudit.environment.chart_index import ChartIndex
from chartaudit.environment.names import matcher
from chartaudit.environment.rows import listing
from chartaudit.environment.timeline import Hit, Hits
from chartaudit.environment.tool import Found

NOTE_TYPES = {kind: t for t in NOTE_TABLES for kind in (t, *TABLES[t].aliases, *TABLES[t].note_types)}
"""The words that ask for a whole table. Any other is sought in the other notes' own types."""
MOST_NAMES = 40


def tables_asked(kinds: Sequence[str]) -> list[str]:
    return sorted({NOTE_TYPES.get(kind, OTHER_NOTES) for kind in kinds}) or list(NOTE_TABLES)


def find_notes(index: ChartIndex, given: Arguments) -> Found:
    """Oldest first."""
    chart, kinds, roles = index.chart, given.get("note_type", ()), given.get("author_role", ())
    unknown = [kind for kind in kinds if NOTE_TYPES.get(kind, OTHER_NOTES) == OTHER_NOTES]
    if unknown and OTHER_NOTES not in chart.tables:
        raise BadCall(f"Unknown note_type {brief(unknown[0])}. The only notes are discharge and radiology.")
    rows = {table: chart.rows(table) for table in chart.expected(tables_asked(kinds))}
    others = chart.rows(OTHER_NOTES)
    if kinds and OTHER_NOTES not in kinds:
        # A hospital may file a discharge summary among its other notes.
        typed = _matching(others, "note_type", kinds)
        rows |= {OTHER_NOTES: typed} if typed or OTHER_NOTES in rows else {}
    if roles:
        rows = {OTHER_NOTES: _matching(rows.get(OTHER_NOTES, ()), "author_role", roles)}
    scope = CallFilter(index, given)
    hits = _in_time_order(index, scope, rows | ({"discharge": ()} if "discharge" in rows else {}))
    hits += _summaries(index, scope, rows.get("discharge", ()))
    hits.sort(key=lambda hit: (hit.span[0], NOTE_TABLES.index(hit.table)))
    found = listing(index, list(rows), hits, scope.header, scope)
    own_words = [kind for kind in kinds if kind not in NOTE_TYPES]
    told = _unmatched(others, "note_type", own_words) | _unmatched(others, "author_role", roles)
    return replace(found, header=found.header | ({"unmatched": told} if told else {}))


def _in_time_order(index: ChartIndex, scope: CallFilter, rows: Mapping[str, Sequence[Row]]) -> list[Hit]:
    return list(
        Hits(scope.narrow(index.timeline_of(table, rows[table]).whole) for table in rows if rows[table])
    )


def _matching(notes: Sequence[Row], column: str, terms: Sequence[str]) -> list[Row]:
    tests = [matcher(term, ("notes",)) for term in terms]
    passing = {name for name in {note[column] for note in notes} if name and any(t(name) for t in tests)}
    return [note for note in notes if note[column] in passing]


def _summaries(index: ChartIndex, scope: CallFilter, rows: Sequence[Row]) -> list[Hit]:
    """A summary tells of its whole admission, whenever it is dated."""
    return [
        hit
        for hit in _in_time_order(index, scope.at_any_time(), {"discharge": rows})
        if overlap(hit.span, scope.window)
        or overlap(index.admissions.get(hit.row["hadm_id"], hit.span), scope.window)
    ]


def _unmatched(notes: Sequence[Row], column: str, terms: Sequence[str]) -> dict[str, Any]:
    if not (unmatched := [term for term in terms if not _matching(notes, column, [term])]):
        return {}
    names = sorted({note[column] for note in notes if note[column]})
    return {column: {"terms": unmatched, "this_chart_has": names[:MOST_NAMES]}}
