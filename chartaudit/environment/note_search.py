"""Searching notes for words. A line that was copied forward is shown once."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any

from chartaudit.chart.chart import Row
from chartaudit.chart.schemas import OTHER_NOTES
from chartaudit.environment.arguments import Arguments, BadCall
from chartaudit.environment.chart_index import ChartIndex
from chartaudit.environment.keywords import Keyword
from chartaudit.environment.note_filter import find_notes
from chartaudit.environment.timeline import Hit
from chartaudit.environment.tool import Entry, Found

PART_CHARACTERS = 16_000
EXCERPT_MARGIN = 120
DEFAULT_HITS = 50
WORDS_PASSED_OVER = 6
PASSED_OVER = "The words in passed_over were not counted. Search for one, or set whole_word to false."
# A shorter line is likely a heading, whose meaning lies in what follows it.
SHORTEST_COPIED_LINE = 30
MOST_COPIES = 40
Place = tuple[int, int]


@dataclass
class Passage:
    hit: Hit
    start: int
    end: int
    matches: list[Place]
    copies: list[Row] = field(default_factory=list)
    """The later notes whose matching lines are the same."""

    @property
    def lines(self) -> tuple[str, ...]:
        """Those with a match, as far as the passage shows them."""
        text, shown = self.hit.row["text"][self.start : self.end], self.start
        places = ((first - shown, last - shown) for first, last in self.matches)
        lines = (text[text.rfind("\n", 0, a) + 1 : b] + text[b:].partition("\n")[0] for a, b in places)
        return tuple(dict.fromkeys(line.strip() for line in lines))


def search_notes(index: ChartIndex, given: Arguments) -> Found:
    if not given["keyword"]:
        raise BadCall("Missing argument: keyword.")
    keywords = [Keyword(keyword, given.get("whole_word")) for keyword in given["keyword"]]
    found = find_notes(index, given)
    passages: list[Passage] = []
    missing = dict.fromkeys(given["keyword"])
    for hit in found.items:
        # Far quicker than a pattern that ignores case. Only this one capital would grow, and move the places.
        note = (hit.row["text"] or "").replace("\u0130", "I").lower()
        places = {keyword.keyword: list(keyword.places(note)) for keyword in keywords}
        missing = {keyword: None for keyword in missing if not places[keyword]}
        passages += _passages(hit, sorted(chain(*places.values())))
    header: dict[str, Any] = {"notes_searched": len(found.items)} if found.known else {}
    if missing and found.items:
        header["not_found"] = list(missing)
    if passed_over := {k.keyword: _likeliest(k) for k in keywords if k.passed_over}:
        header |= {"passed_over": passed_over, "notice": PASSED_OVER}
    return replace(
        found,
        items=_without_copies(passages),
        entry=_excerpt,
        header=found.header | header,
        page_rows=given.get("max_hits", DEFAULT_HITS),
        page_notes=given.get("max_notes"),
    )


def _excerpt(passage: Passage) -> Entry:
    _, table, row = passage.hit
    columns = (
        "ref",
        "note_id",
        "hadm_id",
        "charttime",
        *("note_type", "author_role") * (table == OTHER_NOTES),
    )
    shown = {column: row[column] for column in columns if row[column] is not None}
    shown["excerpt"] = row["text"][passage.start : passage.end]
    if passage.copies:
        shown["same_lines_in"] = {copy["ref"]: copy["charttime"] for copy in passage.copies}
    return Entry(shown, excerpted=(row["ref"], *(copy["ref"] for copy in passage.copies)))


def _likeliest(keyword: Keyword) -> list[str]:
    """Those that it is the stem of come first, and then the commonest."""
    words = [word for word, _ in keyword.passed_over.most_common()]
    return sorted(words, key=lambda word: not word.startswith(keyword.keyword))[:WORDS_PASSED_OVER]


def _passages(hit: Hit, matches: Sequence[Place]) -> list[Passage]:
    """The text around each match. Passages that touch are one, unless that would outgrow a page."""
    passages: list[Passage] = []
    for first, last in matches:
        start, end = max(0, first - EXCERPT_MARGIN), last + EXCERPT_MARGIN
        if passages and start <= passages[-1].end and end - passages[-1].start <= PART_CHARACTERS:
            passages[-1].end = max(end, passages[-1].end)
            passages[-1].matches.append((first, last))
        else:
            passages.append(Passage(hit, start, end, [(first, last)]))
    return passages


def _without_copies(passages: Sequence[Passage]) -> list[Passage]:
    kept: list[Passage] = []
    firsts: dict[tuple[Any, ...], Passage] = {}
    for passage in passages:
        _, table, row = passage.hit
        if table == OTHER_NOTES and min(map(len, lines := passage.lines)) >= SHORTEST_COPIED_LINE:
            first = firsts.get(key := (row["hadm_id"], row["note_type"], lines))
            if first and first.hit.row is not row and len(first.copies) < MOST_COPIES:
                first.copies.append(row)
                continue
            firsts[key] = passage
        kept.append(passage)
    return kept
