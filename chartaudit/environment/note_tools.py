"""The tools that serve notes."""

from dataclasses import replace
from functools import partial
from typing import Any

from chartaudit.chart.schemas import DETAIL_TABLES, NOTE_TABLES
from chartaudit.environment.arguments import Arguments, BadCall, Parameter, brief, flag, integer, terms, text
from chartaudit.environment.call_filter import listed
from chartaudit.environment.chart_index import ChartIndex
from chartaudit.environment.note_filter import find_notes
from chartaudit.environment.note_search import PART_CHARACTERS, search_notes
from chartaudit.environment.rows import Filter, find_rows, nest, show
from chartaudit.environment.timeline import Hit
from chartaudit.environment.tool import HADM_ID, PAGE, WINDOW, Entry, Found, NotePart, PagedTool


def note_parts(note: str) -> list[str]:
    """A note in pieces that fit a page, each ending at a line's end where one is near."""
    parts, start = [], 0
    while len(note) - start > PART_CHARACTERS:
        limit = start + PART_CHARACTERS
        end = note.rfind("\n", start + PART_CHARACTERS // 2, limit) + 1 or limit
        parts.append(note[start:end])
        start = end
    return [*parts, note[start:]]


def _heading(index: ChartIndex, hit: Hit) -> dict[str, Any]:
    exam = index.exam_name(hit.row) if hit.table == "radiology" else ""
    return show(hit.table, hit.row) | ({"exam": exam} if exam else {})


def _part(index: ChartIndex, hit: Hit, number: int = 1) -> Entry:
    parts = note_parts(hit.row["text"] or "")
    shown = _heading(index, hit)
    if len(parts) > 1:
        shown["part"] = f"{number} of {len(parts)}; each is a page of get_note"
    entry = Entry(shown | {"text": parts[number - 1]}, part=NotePart(hit.row["ref"], number, len(parts)))
    details = index.details(hit.table, hit.row) if number == 1 else ()
    return nest(entry, hit.row, DETAIL_TABLES[hit.table], details) if details else entry


def _list_notes(index: ChartIndex, given: Arguments) -> Found:
    def describe(hit: Hit) -> Entry:
        return Entry(_heading(index, hit) | {"characters": len(hit.row["text"] or "")})

    return replace(find_notes(index, given), entry=describe)


def _get_note(index: ChartIndex, given: Arguments) -> Found:
    found, wanted = find_notes(index, {}), given["note_id"].strip()
    for hit in found.items:
        if wanted in (hit.row["note_id"], hit.row["ref"]):
            numbers = range(1, len(note_parts(hit.row["text"] or "")) + 1)
            return Found(numbers, partial(_part, index, hit), page_rows=1)
    if not found.known:
        return found
    valid = listed(hit.row["note_id"] for hit in found.items)
    raise BadCall(f"This patient has no note {brief(wanted)}. Their note_id values: {valid}.")


def _read_notes(index: ChartIndex, given: Arguments) -> Found:
    found = find_notes(index, given)
    parts = [(hit, n) for hit in found.items for n, _ in enumerate(note_parts(hit.row["text"] or ""), 1)]
    return replace(found, items=parts, entry=lambda part: _part(index, *part))


def _imaging(index: ChartIndex, given: Arguments) -> Found:
    found = find_rows(index, ("radiology",), given, Filter(given.get("modality", ()), ("imaging",)))
    return replace(found, entry=partial(_part, index))


def _listing_tool(description: str, *filters: Parameter) -> PagedTool[ChartIndex]:
    return PagedTool("list_notes", "typed", description, (HADM_ID, *filters, PAGE), _list_notes)


def _search_tool(more: str, *filters: Parameter) -> PagedTool[ChartIndex]:
    return PagedTool(
        "search_notes",
        "typed",
        "Passages of notes around a word or phrase, in any case. It matches letters, not synonyms. "
        "A keyword of 4 letters or more also matches inside words, so dialys finds hemodialysis. "
        f"One of 3 must start a word, and a shorter one must be a word.{more}",
        (
            terms("keyword", "Any of these words or phrases.").needed(),
            HADM_ID,
            *filters,
            flag("whole_word", "True for whole words only, false to match inside any word."),
            integer("max_hits", "Most passages a page.", least=1),
            integer("max_notes", "Most notes a page.", least=1),
            PAGE,
        ),
        search_notes,
    )


IMAGING: PagedTool[ChartIndex] = PagedTool(
    "get_imaging_studies",
    "typed",
    "Radiology reports with their text. Imaging orders are in list_orders, and ICU scan times in "
    "get_procedures.",
    (terms("modality", "Any of CXR, CT, MRI, US, TEE, or words of the exam."), HADM_ID, *WINDOW, PAGE),
    _imaging,
    reads=("radiology",),
)
GET_NOTE: PagedTool[ChartIndex] = PagedTool(
    "get_note",
    "typed",
    "The text of one note. A long one has several pages. ___ marks text that was removed.",
    (text("note_id", "From list_notes.").needed(), PAGE),
    _get_note,
)
FILTERS = (
    terms("note_type", "Any of discharge, radiology, notes (all others), or words of a type, as progress."),
    terms("author_role", "Words of the author's role. Summaries and reports have none."),
    *WINDOW,
)
READ_NOTES: PagedTool[ChartIndex] = PagedTool(
    "read_notes",
    "typed",
    "The text of every note that passes the filters, oldest first, many to a page.",
    (HADM_ID, *FILTERS, PAGE),
    _read_notes,
    reads=NOTE_TABLES,
)
NOTE_TOOLS = (
    IMAGING,
    _listing_tool(
        "The notes that exist, without their text: discharge summaries, radiology reports, and others such "
        "as progress, nursing and consultation notes. What a summary leaves out may be in any of them.",
        *FILTERS,
    ),
    GET_NOTE,
    READ_NOTES,
    _search_tool(
        " Lines that were copied forward are shown once: same_lines_in lists the later notes that have them, "
        "where the text around them may differ.",
        *FILTERS,
    ),
)
MIMIC_TYPE = terms("note_type", "discharge or radiology.")
MIMIC_NOTE_TOOLS = (
    IMAGING,
    _listing_tool(
        "The discharge summaries and radiology reports that exist, without their text. "
        "There are no other notes.",
        MIMIC_TYPE,
    ),
    GET_NOTE,
    _search_tool("", MIMIC_TYPE),
)
"""In place of NOTE_TOOLS, for a source without the table of other notes."""
