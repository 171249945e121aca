"""Small tables that people fill in: a spreadsheet or CSV file, as they really save it."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from chartaudit.study.answers import VERDICTS, Verdict, spelled_verdict
from chartaudit.study.delimited import EMPTY_MARKS, MAX_TITLE_LINES, find_header, plain_name
from chartaudit.study.errors import BadInput
from chartaudit.study.text import MEGABYTE, read_text

MAX_BYTES = 100_000_000
"""Of a file, and of a workbook once unpacked."""
MAX_ROWS = 300_000
MAX_COLUMNS = 200
WORKBOOKS = (".xlsx", ".xlsm")
# Where a spreadsheet would begin a formula. One that splits on semicolons or tabs begins cells inside ours.
FORMULA = re.compile('(?<![^;\t\r\n])(?=[ "]*[-=+@\uff0d\uff1d\uff0b\uff20])')

Grid = Iterator[Sequence[object]]


class SheetRow(NamedTuple):
    place: str
    """The file and the row's number as a spreadsheet shows it, for messages."""
    cells: dict[str, str]
    """Trimmed text, by `plain_name` of the column. An empty cell is an empty string."""


def without_formulas(text: str) -> str:
    return FORMULA.sub("'", text)


def read_verdict(text: str, place: str) -> Verdict:
    """A verdict in our spelling or the published one, in any letter case."""
    if verdict := spelled_verdict(text):
        return verdict
    raise BadInput(f"{place}: {text[:40]!r} is not a verdict. Write one of: {', '.join(VERDICTS)}.")


def read_sheet(path: Path, required: Collection[str]) -> list[SheetRow]:
    """The rows that are not blank, under the first row that names the required columns."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise BadInput(f"{path} is over {MAX_BYTES // 10**6} MB.")
        grids = _worksheets(path) if path.suffix.lower() in WORKBOOKS else [_csv_rows(path, required)]
        found = [(grid, header) for grid in grids if (header := _header(grid, required))]
        if not found:
            raise BadInput(
                f"{path} has no row that names the column{'s' * (len(required) > 1)} {', '.join(required)} "
                f"among its first {MAX_TITLE_LINES}."
            )
        if len(found) > 1:
            raise BadInput(f"{path} has these columns on more than one sheet. Keep one.")
        grid, (number, names) = found[0]
        return list(_rows(path, grid, number, names))
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None
    except csv.Error as error:
        raise BadInput(f"{path} is not valid CSV: {error}. A quote may not be closed.") from None


def _csv_rows(path: Path, required: Collection[str]) -> Grid:
    text = read_text(path, MAX_BYTES // MEGABYTE)
    # A quoted title or name may run over several lines.
    header = find_header(list(islice(io.StringIO(text), 2 * MAX_TITLE_LINES)), required)
    delimiter = header.delimiter if header else ","
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)


def _worksheets(path: Path) -> list[Grid]:
    import openpyxl

    try:
        with zipfile.ZipFile(path) as packed:
            if sum(part.file_size for part in packed.infolist()) > MAX_BYTES:
                raise BadInput(f"{path} holds over {MAX_BYTES // 10**6} MB.")
        # It warns of each style and extension that it leaves out.
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(path.read_bytes()), read_only=True, data_only=True)
            sheets = [sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True) for sheet in book.worksheets]
            return [iter([_trimmed(row) for row in islice(rows, MAX_ROWS + 1)]) for rows in sheets]
    except (BadInput, OSError):
        raise
    except Exception:  # A damaged file raises KeyError, ValueError and others from deep in the parser.
        raise BadInput(f"{path} is damaged, needs a password, or is not a workbook.") from None


def _trimmed(row: Sequence[object]) -> Sequence[object]:
    return row[: max((at for at, cell in enumerate(row, 1) if cell is not None), default=0)]


def _header(grid: Grid, required: Collection[str]) -> tuple[int, list[str]] | None:
    for number in range(1, MAX_TITLE_LINES + 1):
        try:
            names = list(map(plain_name, _texts(next(grid, ()))))
        except csv.Error:  # A title need not be CSV.
            continue
        if set(required) <= set(names):
            return number, names
    return None


def _rows(path: Path, grid: Grid, header_row: int, names: list[str]) -> Iterator[SheetRow]:
    if repeated := [name for name in names if name and names.count(name) > 1]:
        raise BadInput(f"{path} has more than one column named {repeated[0]}.")
    for number, row in enumerate(grid, header_row + 1):
        cells = _texts(row)
        if number > MAX_ROWS:
            raise BadInput(f"{path} has over {MAX_ROWS:,} rows.")
        if any(cells[len(names) :]) and path.suffix.lower() not in WORKBOOKS:
            raise BadInput(f"{path}, row {number} has more cells than there are columns. Check its quotes.")
        if any(cells) and list(map(plain_name, cells)) != names:
            padded = zip(names, [*cells, *[""] * len(names)], strict=False)
            yield SheetRow(f"{path}, row {number}", {name: cell for name, cell in padded if name})


def _texts(row: Iterable[object]) -> list[str]:
    texts = ("" if cell is None else str(cell).strip() for cell in row)
    return ["" if text in EMPTY_MARKS else text for text in texts]
