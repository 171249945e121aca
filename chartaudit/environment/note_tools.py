"""The tools that serve discharge summaries and radiology reports."""

from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any

from chartaudit.chart.schemas import DETAIL_TABLES, NOTE_TABLES, TABLES
from chartaudit.environment.arguments import Arguments, BadCall, brief, flag, integer, terms, text
from chartaudit.environment.call_filter import listed
from chartaudit.environment.chart_index import ChartIndex
from chartaudit.environment.keywords import Keyword
from chartaudit.environment.rows import Filter, Hit, find_rows, nest, show
from chartaudit.environment.tool import HADM_ID, PAGE, WINDOW, Entry, Found, NotePart, PagedTool

PART_CHARACTERS = 16_000
EXCERPT_MARGIN = 120
DEFAULT_HITS = 50
WORDS_PASSED_OVER = 6
PASSED_OVER = "The words in passed_over were not counted. Search for one, or set whole_word to false."
NOTE_TYPES = {kind: t for t in NOTE_TABLES for kind in (t, *TABLES[t].aliases, *TABLES[t].note_types)}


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


def _notes(index: ChartIndex, given: Arguments) -> Found:
    kinds = given.get("note_type", ())
    if unknown := [kind for kind in kinds if kind not in NOTE_TYPES]:
        raise BadCall(f"Unknown note_type {brief(unknown[0])}. The only notes are discharge and radiology.")
    return find_rows(
        index, sorted({NOTE_TYPES[kind] for kind in kinds}) or index.chart.expected(NOTE_TABLES), given
    )


def _list_notes(index: ChartIndex, given: Arguments) -> Found:
    def describe(hit: Hit) -> Entry:
        return Entry(_heading(index, hit) | {"characters": len(hit.row["text"] or "")})

    return replace(_notes(index, given), entry=describe)


def _get_note(index: ChartIndex, given: Arguments) -> Found:
    found, wanted = _notes(index, {}), given["note_id"].strip()
    for hit in found.items:
        if wanted in (hit.row["note_id"], hit.row["ref"]):
            numbers = range(1, len(note_parts(hit.row["text"] or "")) + 1)
            return Found(numbers, partial(_part, index, hit), page_rows=1)
    if not found.known:
        return found
    valid = listed(hit.row["note_id"] for hit in found.items)
    raise BadCall(f"This patient has no note {brief(wanted)}. Their note_id values: {valid}.")


def _search_notes(index: ChartIndex, given: Arguments) -> Found:
    if not given["keyword"]:
        raise BadCall("Missing argument: keyword.")
    keywords = [Keyword(keyword, given.get("whole_word")) for keyword in given["keyword"]]
    found = _notes(index, given)
    passages: list[tuple[Hit, int, int]] = []
    missing = dict.fromkeys(given["keyword"])
    for hit in found.items:
        # Far quicker than a pattern that ignores case. Only this one capital would grow, and move the places.
        note = (hit.row["text"] or "").replace("\u0130", "I").lower()
        places = {keyword.keyword: list(keyword.places(note)) for keyword in keywords}
        missing = {keyword: None for keyword in missing if not places[keyword]}
        passages += [(hit, *span) for span in _passages(sorted(chain(*places.values())))]
    header: dict[str, Any] = {"notes_searched": len(found.items)} if found.known else {}
    if missing and found.items:
        header["not_found"] = list(missing)
    if passed_over := {k.keyword: _likeliest(k) for k in keywords if k.passed_over}:
        header |= {"passed_over": passed_over, "notice": PASSED_OVER}

    def excerpt(passage: tuple[Hit, int, int]) -> Entry:
        (_, _, row), start, end = passage
        shown = {key: row[key] for key in ("ref", "note_id", "hadm_id", "charttime") if row[key] is not None}
        return Entry(shown | {"excerpt": row["text"][start:end]}, excerpted=(row["ref"],))

    return replace(
        found,
        items=passages,
        entry=excerpt,
        header=found.header | header,
        page_rows=given.get("max_hits", DEFAULT_HITS),
        page_notes=given.get("max_notes"),
    )


def _likeliest(keyword: Keyword) -> list[str]:
    """Those that it is the stem of come first, and then the commonest."""
    words = [word for word, _ in keyword.passed_over.most_common()]
    return sorted(words, key=lambda word: not word.startswith(keyword.keyword))[:WORDS_PASSED_OVER]


def _passages(matches: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The text around each match. Passages that touch are one, unless that would outgrow a page."""
    passages: list[tuple[int, int]] = []
    for first, last in matches:
        start, end = max(0, first - EXCERPT_MARGIN), last + EXCERPT_MARGIN
        if passages and start <= passages[-1][1] and end - passages[-1][0] <= PART_CHARACTERS:
            start, before = passages.pop()
            end = max(end, before)
        passages.append((start, end))
    return passages


def _imaging(index: ChartIndex, given: Arguments) -> Found:
    found = find_rows(index, ("radiology",), given, Filter(given.get("modality", ()), ("imaging",)))
    return replace(found, entry=partial(_part, index))


NOTE_TYPE = terms("note_type", "discharge or radiology.")
NOTE_TOOLS: tuple[PagedTool[ChartIndex], ...] = (
    PagedTool(
        "get_imaging_studies",
        "typed",
        "Radiology reports with their text. Imaging orders are in list_orders, and ICU scan times in "
        "get_procedures.",
        (terms("modality", "Any of CXR, CT, MRI, US, TEE, or words of the exam."), HADM_ID, *WINDOW, PAGE),
        _imaging,
        reads=("radiology",),
    ),
    PagedTool(
        "list_notes",
        "typed",
        "The discharge summaries and radiology reports that exist, without their text. "
        "There are no other notes.",
        (HADM_ID, NOTE_TYPE, PAGE),
        _list_notes,
    ),
    PagedTool(
        "get_note",
        "typed",
        "The text of one note. A long one has several pages. ___ marks text that was removed.",
        (text("note_id", "From list_notes.").needed(), PAGE),
        _get_note,
    ),
    PagedTool(
        "search_notes",
        "typed",
        "Passages of notes around a word or phrase, in any case. It matches letters, not synonyms. "
        "A keyword of 4 letters or more also matches inside words, so dialys finds hemodialysis. "
        "One of 3 must start a word, and a shorter one must be a word.",
        (
            terms("keyword", "Any of these words or phrases.").needed(),
            HADM_ID,
            NOTE_TYPE,
            flag("whole_word", "True for whole words only, false to match inside any word."),
            integer("max_hits", "Most passages a page.", least=1),
            integer("max_notes", "Most notes a page.", least=1),
            PAGE,
        ),
        _search_notes,
    ),
)
