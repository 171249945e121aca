"""What one sibling's chart has that the other's lacks, ids aside."""

import re
from collections import Counter
from functools import cache, lru_cache
from typing import NamedTuple

from chartaudit.chart.schemas import NOTE_TABLES
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.record import Row

_ID = re.compile(r"(?<!provider)(?<!caregiver)_id$|orderid$|_seq$")
# Lines are broken at a fixed width, so only a line that starts an item or a heading starts a sentence.
_BREAK = re.compile(r"(?=\s)(?:(?<=[.?!])\s+|\s*\n\s*\n\s*|\s*\n(?=[#*-]|\d+\.\s|[A-Z][\w /&]*:))")


class Piece(NamedTuple):
    """A row, or one sentence of a note."""

    table: str
    cells: tuple[tuple[str, object], ...]
    sentence: str = ""


@lru_cache(maxsize=200)
def sentence_spans(text: str) -> list[tuple[int, int]]:
    """The list is shared, as siblings share most notes."""
    spans, start = [], 0
    for gap in _BREAK.finditer(f"{text}\n\n"):
        if gap.start() > start:
            spans.append((start, gap.start()))
        start = gap.end()
    return spans


def cells_of(row: Row) -> tuple[tuple[str, object], ...]:
    return tuple([(name, row[name]) for name in _content(*row) if row[name] is not None])


@cache
def _content(*columns: str) -> list[str]:
    return [column for column in sorted(columns) if column != "text" and not _ID.search(column)]


def pieces_of(p: Patient) -> Counter[Piece]:
    pieces: list[Piece] = []
    for table, rows in p.record.tables.items():
        for row in rows:
            cells = cells_of(row)
            pieces.append(Piece(table, cells))
            if table in NOTE_TABLES:
                sentences = (
                    " ".join(row["text"][start:end].split()) for start, end in sentence_spans(row["text"])
                )
                pieces.extend(Piece(table, cells, sentence) for sentence in sentences)
    return Counter(pieces)


def differences(plain: Patient, overturned: Patient) -> tuple[Counter[Piece], Counter[Piece]]:
    """What only the first has, and what only the second has."""
    one, other = pieces_of(plain), pieces_of(overturned)
    return one - other, other - one
