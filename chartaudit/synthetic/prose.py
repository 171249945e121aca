"""Passages of a note, the words in them that are evidence, and MIMIC-IV's line breaks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from chartaudit.synthetic.record import PlantedRow, Record, Row

QUOTE_MARK = "**"
_FULL_LINE = re.compile(r"(?m)^(?=.{73})(.{1,72}) ")


@dataclass(frozen=True)
class Passage:
    text: str
    role: str | None = None

    @property
    def plain(self) -> str:
        return self.text.replace(QUOTE_MARK, "")

    @property
    def quotes(self) -> list[str]:
        """The parts between ** marks, or else the whole."""
        return self.text.split(QUOTE_MARK)[1::2] or [self.text]


def wrap(text: str) -> str:
    """Break long lines at spaces. Every character keeps its position."""
    changed = 1
    while changed:
        text, changed = _FULL_LINE.subn("\\1\n", text)
    return text


def file_note(record: Record, table: str, text: str, passages: Sequence[Passage], **columns: object) -> Row:
    """Add a note whose text holds these passages, and mark those that have a role."""
    wrapped = wrap(text)
    row = record.add(table, note_id=record.draft_id(table), text=wrapped, **columns)
    for passage in passages:
        if passage.role:
            for quote in passage.quotes:
                start = text.index(quote, text.index(passage.plain))
                record.marks.append(PlantedRow(table, row, passage.role, wrapped[start : start + len(quote)]))
    return row
