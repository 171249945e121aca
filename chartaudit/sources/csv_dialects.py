"""How R, Spark and databases write a missing value or a quote, and the signs that a file is one of theirs.

MIMIC-IV leaves a missing value empty, and has text that reads NA. So a word is taken for a missing value only
in a file that is shown to write it so.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import pyarrow as pa
import pyarrow.compute as pc

from chartaudit.chart.schemas import Table
from chartaudit.study.delimited import EMPTY_MARKS

POSTGRES_NULL = r"\N"
MARKS = (*EMPTY_MARKS, "null", "NaN", "nan", "NaT", "<NA>")
"""None of them can be a number or a time."""
TEST_NAMES = ("label", "abbreviation")
"""Where NA may be sodium."""
FREE_TEXT = (
    *TEST_NAMES,
    *("value", "result_name", "result_value", "field_value", "comments", "text", "pain", "chiefcomplaint"),
    *("name", "test_name", "drug", "medication", "long_title", "short_description", "long_description"),
)
_POSTGRES_ESCAPES = {"\\": "\\", "n": "\n", "t": "\t", "r": "\n"}


@dataclass(frozen=True)
class Dialect:
    marks: tuple[str, ...] = ()
    """The words that stand for a missing value."""
    quoted_marks: bool = False
    """Whether they do so inside quotes too."""
    escape: str = '"'
    quote: str = '"'
    """Empty, as is `escape`, where a quote is only text."""


@dataclass
class Signs:
    """What one reading of a file has met."""

    empty_cells: bool = False
    marks: dict[str, set[str]] = field(default_factory=dict)
    """The text columns in which each mark stands."""
    marked: set[str] = field(default_factory=set)
    """The columns in which a mark of the dialect was read as a missing value."""

    def watch(self, table: Table, cells: pa.Table, quotes_text: bool) -> None:
        self.empty_cells |= any(column.null_count for column in cells.columns)
        # A clean file has empty cells, which rule the other marks out, and pays only for one quick search.
        marks = (POSTGRES_NULL,) if self.empty_cells and not quotes_text else EMPTY_MARKS
        for name in (column.name for column in table.columns if column.type == "VARCHAR"):
            text = [chunk.buffers()[2].to_pybytes() for chunk in cells[name].chunks]
            for mark in marks:
                begun = any(mark[0].encode() in part for part in text)
                if begun and pc.any(pc.equal(cells[name], mark)).as_py():
                    self.marks.setdefault(mark, set()).add(name)

    def missing_value_mark(self, quotes_text: bool) -> str | None:
        """The mark, found only in text columns, that is all the same certain to be no text."""
        for mark, columns in self.marks.items():
            out_of_place = not self.empty_cells and not columns <= set(FREE_TEXT)
            if mark == POSTGRES_NULL or quotes_text or out_of_place:
                return mark
        return None

    def doubtful_column(self, dialect: Dialect, quotes_text: bool) -> str | None:
        """A column where the dialect's mark may as well be text."""
        if set(dialect.marks) <= {POSTGRES_NULL} or (quotes_text and not dialect.quoted_marks):
            return None
        doubtful = FREE_TEXT if self.empty_cells else TEST_NAMES if "NA" in dialect.marks else ()
        return min(self.marked.intersection(doubtful), default=None)

    def without_marks(self, cells: pa.Table) -> pa.Table:
        """From cells that are null for a mark and may be empty, to cells that are null for either."""
        columns = {}
        for name, column in zip(cells.column_names, cells.columns, strict=True):
            empty = pc.equal(column, "")
            self.empty_cells |= bool(pc.any(empty).as_py())
            if column.null_count:
                self.marked.add(name)
            columns[name] = pc.if_else(empty, None, column)
        return pa.table(columns)


def quotes_all_text(lines: Sequence[str]) -> bool:
    """Whether a header and the lines below it quote every word, as R does, so that a bare word is no text."""
    bare = re.sub(r'"[^"]*("|$)', " ", "".join(lines).replace('\\"', ""))
    return set(re.findall(r"[A-Za-z]+", bare)) <= {*MARKS, "N", "e", "E", "T", "Z", "UTC", "TRUE", "FALSE"}


def unescaped(cells: pa.Table) -> pa.Table | None:
    """The text that Postgres's own format stands for, or None if a backslash is not one of its escapes."""

    def text(cell: str | None) -> str | None:
        return cell and re.sub(r"\\(?:r\\(?=n))?(.?)", lambda found: _POSTGRES_ESCAPES[found[1]], cell)

    for position, name in enumerate(cells.column_names):
        if pc.any(pc.match_substring(cells[name], "\\")).as_py():
            try:
                cells = cells.set_column(position, name, pa.array(map(text, cells[name].to_pylist())))
            except KeyError:
                return None
    return cells
