"""Finding the header and the separator of delimited text, for source tables and people's sheets alike."""

import csv
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

DELIMITERS = ",;\t|"
MAX_TITLE_LINES = 20
EMPTY_MARKS = ("NA", "NULL", "\\N")
"""What R and databases write for an empty cell."""


class Header(NamedTuple):
    line: int
    """Its last line, from 1."""
    delimiter: str
    names: list[str]

    @property
    def spaced(self) -> bool:
        """Whether a space follows each separator."""
        return all(name.startswith(" ") for name in self.names[1:])


def plain_name(text: str) -> str:
    """`Case ID` and `case-id` are both `case_id`."""
    return "_".join(re.findall(r"[^\W_]+", text.casefold()))


def possible_headers(lines: Sequence[str]) -> Iterator[Header]:
    """The row that starts on each of the first lines, as each separator would split it."""
    for start in range(min(len(lines), MAX_TITLE_LINES + 1)):
        for delimiter in DELIMITERS:
            with suppress(csv.Error):
                names = next(reader := csv.reader(lines[start:], delimiter=delimiter))
                yield Header(start + reader.line_num, delimiter, names)


def find_header(lines: Sequence[str], columns: Collection[str]) -> Header | None:
    """The first row that names the most of these columns, if any names one."""

    def rank(header: Header) -> tuple[int, int, int]:
        return len(set(columns).intersection(map(plain_name, header.names))), -header.line, len(header.names)

    header = max(possible_headers(lines), key=rank, default=None)
    return header if header and rank(header)[0] else None
