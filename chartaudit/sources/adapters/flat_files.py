"""CSV and Parquet files with any columns, as raw tables of text."""

import csv
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet

from chartaudit.chart.database import connect, parquet
from chartaudit.chart.schemas import Column, Table
from chartaudit.sources.cells import Batches, fetch_cells
from chartaudit.sources.convert import broken_row
from chartaudit.sources.csv_dialects import POSTGRES_NULL, Dialect
from chartaudit.sources.csv_file import CsvFile, as_utf8, open_text
from chartaudit.sources.discover import data_files
from chartaudit.sources.fast_path import NotPlain
from chartaudit.sources.file_names import FORMATS, format_of, stem_of
from chartaudit.sources.unread_files import is_data
from chartaudit.study.delimited import MAX_TITLE_LINES, Header, plain_name, possible_headers
from chartaudit.study.errors import BadInput

NO_VALUE = ("", "NULL", POSTGRES_NULL)
"""NA is not among them, since it can be sodium."""
BYTES_PER_GROUP = 32_000_000
PIECE = re.compile(r"(^|_)((part|shard|chunk|piece|batch|split|data)_?)?\d+(_(of_)?\d+)*$|^part_\d+_.*")
NAMES_IN_A_ROW = re.compile(r'"?\w+"?([,;]"?\w+"?)+\s*|.*\w"?[\t|]"?\w.*\s*')

Tidy = Callable[[str, pa.ChunkedArray], pa.ChunkedArray]
"""Of a column's name and its cells, the cells to keep."""


def find_tables(folders: Sequence[Path], skip: Path) -> dict[str, list[Path]]:
    return tables_of([path for path in data_files(folders, skip, _is_table) if format_of(path)])


def tables_of(files: Sequence[Path]) -> dict[str, list[Path]]:
    """By their names in lower case. Numbered files are pieces of one table if they have the same columns."""
    quickest: dict[tuple[Path, str], Path] = {}
    for path in sorted(files, key=lambda path: (list(FORMATS).index(format_of(path) or ""), path)):
        quickest.setdefault((path.parent, stem_of(path.name)), path)
    groups: dict[str, list[Path]] = {}
    for path in sorted(quickest.values()):
        groups.setdefault(PIECE.sub("", _name(path)) or _name(path.parent), []).append(path)
    tables: dict[str, list[Path]] = {}
    for name, paths in groups.items():
        # Clarity's PAT_ENC_2 is no piece of PAT_ENC.
        apart = len(set(map(_name, paths))) > 1 and len({frozenset(columns_of(p)) for p in paths}) > 1
        for path in paths:
            tables.setdefault(_name(path) if apart and PIECE.sub("", _name(path)) else name, []).append(path)
    return tables


def columns_of(path: Path) -> list[str]:
    """In lower case, with underscores between words."""
    return list(dict.fromkeys(filter(None, map(plain_name, _written_names(path)))))


def raw_name(column: str) -> str:
    return "place_" if column == "place" else column


def copy_table(files: Sequence[Path], folder: Path, columns: Sequence[str], tidy: Tidy | None = None) -> None:
    """These columns as text, with each row's place. One that a file lacks is null."""
    folder.mkdir(parents=True, exist_ok=True)
    if not files:
        _write((rows for rows in list[pa.Table]()), columns, "", 0, folder / "0.parquet", tidy)
    # A name alone is no place where several folders have it.
    alike = len({path.name for path in files}) < len(files)
    with connect() as database:
        for number, path in enumerate(files):
            shown = f"{path.parent.name}/{path.name}" if alike else path.name
            copy = _copy_parquet if format_of(path) == "parquet" else _copy_csv
            copy(database, path, columns, shown, folder / f"{number}.parquet", tidy)


def _is_table(path: Path) -> bool:
    """A .txt may be a licence or a note, so it must begin with the names of columns."""
    if is_data(path) or format_of(path) != "txt":
        return is_data(path)
    with suppress(BadInput):
        return any(NAMES_IN_A_ROW.fullmatch(line) for line in _lines(path)[:1])
    return False


def _name(path: Path) -> str:
    return plain_name(stem_of(path.name))


def _written_names(path: Path) -> list[str]:
    if format_of(path) == "parquet":
        try:
            with path.open("rb") as file:
                return list(pyarrow.parquet.read_schema(file).names)
        except (OSError, pa.ArrowException) as error:
            raise BadInput(f"Cannot read {path} as Parquet: {str(error).splitlines()[0]}") from None
    if not (lines := _lines(path)):
        raise BadInput(f"{path} is empty. Export or copy it again.")
    rows = sorted(possible_headers(lines), key=lambda row: (row.line, -len(row.names)))
    headers = [row for row in rows if _is_header(row, rows)]
    if headers:
        # A title can have a comma, but not as many as the row below it.
        return next((one for one in headers if _fits_next_row(one, lines)), headers[0]).names
    if re.fullmatch(r'"?[^\W\d]\w*"?', lines[0].strip()):
        return [lines[0]]
    raise BadInput(f"{path} has no row that names its columns. Export it with a header.")


def _lines(path: Path) -> list[str]:
    try:
        return _first_lines(path, None)
    except UnicodeError:
        return _first_lines(path, as_utf8(path))


def _first_lines(path: Path, utf8: bytes | None) -> list[str]:
    with open_text(path, utf8) as (text, _):
        lines = [text.readline(csv.field_size_limit()) for _ in range(MAX_TITLE_LINES + 2)]
    if "\0" in lines[0]:
        raise UnicodeError
    return list(filter(None, lines))


def _is_header(row: Header, rows: Sequence[Header]) -> bool:
    """It is all words, and only shorter rows, which are titles, stand above it."""
    names = _words(row)
    above = (len(_words(one)) for one in rows if one.line < row.line and one.delimiter == row.delimiter)
    is_wide = len(names) >= max(2, len(row.names) / 2) and len(names) > max(above, default=0)
    return is_wide and all(re.search(r"[^\W\d_]", name) for name in names)


def _words(row: Header) -> list[str]:
    return list(filter(None, map(plain_name, row.names)))


def _fits_next_row(header: Header, lines: Sequence[str]) -> bool:
    below: list[str] = []
    with suppress(csv.Error):
        below = next(filter(None, csv.reader(lines[header.line :], delimiter=header.delimiter)), [])
    return not any(below[len(header.names) :]) and len(below) != 1


def _copy_csv(
    database: duckdb.DuckDBPyConnection,
    path: Path,
    columns: Sequence[str],
    shown: str,
    target: Path,
    tidy: Tidy | None,
) -> None:
    there = columns_of(path)
    read = [name for name in there if name in columns] or there[:1]
    file = CsvFile(path, Table(_name(path), "raw", tuple(Column(name, "VARCHAR") for name in read)), database)
    plain, broken, dialects = True, None, [Dialect(escape="\\")]
    # Athena writes OMOP's vocabulary with tabs, and its quotes are text.
    if file.header.delimiter == "\t" and not file.quotes_text:
        dialects.append(Dialect(escape="", quote=""))
    while True:
        try:
            batches = (file.plain_batches if plain else file.batches)(lambda _: None)
            return _write(batches, columns, shown, file.header.line, target, tidy)
        except NotPlain:
            plain = False
        except UnicodeDecodeError:
            file.utf8 = as_utf8(path)
        except duckdb.Error as error:
            broken = broken or broken_row(file, str(error).splitlines()[0])
            if not dialects:
                raise broken from None
            file.dialect = dialects.pop(0)


def _copy_parquet(
    database: duckdb.DuckDBPyConnection,
    path: Path,
    columns: Sequence[str],
    shown: str,
    target: Path,
    tidy: Tidy | None,
) -> None:
    names = list(map(plain_name, _written_names(path)))
    try:
        types = database.sql(f"from {parquet(path)}").types
        cells = {name: _text(f"#{n + 1}", types[n].id) for n, name in enumerate(names) if name in columns}
        _write(fetch_cells(database, cells or {"none": "''"}, parquet(path)), columns, shown, 0, target, tidy)
    except duckdb.Error as error:
        raise BadInput(f"Cannot read {path} as Parquet: {str(error).splitlines()[0]}") from None


def _text(cell: str, kind: str) -> str:
    if kind in ("float", "double"):
        return rf"regexp_replace(nullif({cell}, 'nan')::varchar, '\.0$', '')"
    if kind == "timestamp with time zone":
        return f"timezone('UTC', {cell})::varchar || 'Z'"
    return f"decode({cell})" if kind == "blob" else f"{cell}::varchar"


def _write(
    batches: Batches, columns: Sequence[str], shown: str, above: int, target: Path, tidy: Tidy | None
) -> None:
    """Rows are numbered as a spreadsheet would number them."""
    schema = pa.schema([(name, pa.string()) for name in (*map(raw_name, columns), "place")])
    with (
        closing(batches),
        pa.OSFile(str(target), "w") as file,
        pyarrow.parquet.ParquetWriter(file, schema, compression="zstd", write_statistics=False) as writer,
    ):
        for rows in _groups(batches):
            cells = {name: _without_marks(rows[name]) for name in rows.column_names}
            if tidy:
                cells = {name: tidy(name, column) for name, column in cells.items()}
            numbers = pa.array(np.arange(above + 1, above + 1 + len(rows))).cast(pa.string())
            values = [cells.get(name, pa.nulls(len(rows), pa.string())) for name in columns]
            places = pc.binary_join_element_wise(f"{shown}, row ", numbers, "")
            writer.write_table(pa.table([*values, places], schema=schema).filter(_filled(cells)))
            above += len(rows)


def _groups(batches: Batches) -> Iterator[pa.Table]:
    waiting, size = [], 0
    for batch in batches:
        waiting.append(batch)
        if (size := size + batch.nbytes) >= BYTES_PER_GROUP:
            yield pa.concat_tables(waiting)
            waiting, size = [], 0
    if waiting:
        yield pa.concat_tables(waiting)


def _without_marks(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    cells = cells.cast(pa.string())
    return pc.if_else(pc.is_in(cells, pa.array(NO_VALUE)), None, cells)


def _filled(cells: Mapping[str, pa.ChunkedArray]) -> pa.ChunkedArray:
    filled, *others = map(pc.is_valid, cells.values())
    for other in others:
        filled = pc.or_(filled, other)
    return filled
