"""What one sibling's chart has that the other's lacks, ids aside."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from chartaudit.chart.schemas import NOTE_TABLES
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.record import Row

_ID = re.compile(r"(?<!provider)(?<!caregiver)_id$|orderid$|_seq$")
# Lines are broken at a fixed width, so only a line that starts an item or a heading starts a sentence.
_BREAK = re.compile(r"(?<=[.?!])\s+|\s*\n\s*\n\s*|\s*\n(?=[#*-]|\d+\.\s|[A-Z][\w /&]*:)")


@dataclass(frozen=True)
class Piece:
    """A row, or one sentence of a note."""

    table: str
    cells: tuple[tuple[str, object], ...]
    sentence: str = ""


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for gap in _BREAK.finditer(f"{text}\n\n"):
        if gap.start() > start:
            yield start, gap.start()
        start = gap.end()


def cells_of(row: Row) -> tuple[tuple[str, object], ...]:
    return tuple((name, row[name]) for name in sorted(row) if row[name] is not None and _is_content(name))


@cache
def _is_content(column: str) -> bool:
    return column != "text" and not _ID.search(column)


def pieces_of(p: Patient) -> Counter[Piece]:
    pieces: Counter[Piece] = Counter()
    for table, rows in p.record.tables.items():
        for row in rows:
            cells = cells_of(row)
            pieces[Piece(table, cells)] += 1
            if table in NOTE_TABLES:
                sentences = (
                    " ".join(row["text"][start:end].split()) for start, end in sentence_spans(row["text"])
                )
                pieces.update(Piece(table, cells, sentence) for sentence in sentences)
    return pieces


def differences(plain: Patient, overturned: Patient) -> tuple[Counter[Piece], Counter[Piece]]:
    """What only the first has, and what only the second has."""
    one, other = pieces_of(plain), pieces_of(overturned)
    return one - other, other - one
