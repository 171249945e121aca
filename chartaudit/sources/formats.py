"""Source files as batches of a table's declared columns, all as text, with null for an empty cell."""

import csv
import itertools
import os
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import BinaryIO, TextIO

import duckdb
import pyarrow as pa
import pyarrow.parquet

from chartaudit.chart.database import literal, parquet
from chartaudit.chart.schemas import Column, Table
from chartaudit.sources.clocks import Clock, zone_name
from chartaudit.sources.dialects import POSTGRES_NULL, Dialect, Signs, quotes_all_text, unescaped
from chartaudit.sources.opening import DELIMITERS, MAX_TITLE_LINES, as_utf8, open_text
from chartaudit.sources.plain import NotPlain, plain_rows
from chartaudit.sources.values import BadValue
from chartaudit.study.errors import BadInput

MAX_ROW_BYTES = 2_000_000
CHUNK = 1 << 20
LARGEST_EXACT_FLOAT32 = 2**24
ROWS_PER_FETCH = 2048

Batches = Generator[pa.Table, None, None]
OnRead = Callable[[int], None]
"""Hears how many of the file's bytes are done."""


@dataclass(frozen=True)
class Header:
    line: int
    delimiter: str
    names: list[str]
    quotes_text: bool = False

    @property
    def spaced(self) -> bool:
        """Whether a space follows each separator."""
        return all(name.startswith(" ") for name in self.names[1:])


class CsvFile:
    """Delimited text. It starts as UTF-8 in MIMIC-IV's dialect, and `convert` changes what proves wrong."""

    def __init__(self, path: Path, table: Table, database: duckdb.DuckDBPyConnection) -> None:
        self.path = path
        self.database = database
        self.table = table
        self.dialect = Dialect()
        self.signs = Signs()
        self.clock: Clock = {}
        self.utf8: bytes | None = None
        try:
            self.header = self._find_header()
        except UnicodeError:
            self.utf8 = as_utf8(path)
            self.header = self._find_header()
        self.positions = _positions(path, table, self.header.names)

    def plain_batches(self, on_read: OnRead) -> Batches:
        """The same as `batches`, much sooner, unless it raises NotPlain."""
        if self.header.spaced or self.dialect != Dialect():
            raise NotPlain
        width = len(self.header.names)
        for rows in plain_rows(self._chunks(on_read), self.header.delimiter, width, MAX_ROW_BYTES):
            yield rows.select(list(self.positions.values())).rename_columns(list(self.positions))

    def _chunks(self, on_read: OnRead) -> Iterator[bytes]:
        """The bytes below the header, with each line ended by a newline. Decoding them would be slow."""
        with self._open() as (text, raw):
            above, held = self.header.line, b""
            while chunk := text.buffer.read(CHUNK):
                chunk, held = held + chunk, b""
                if b"\r" in chunk:
                    # The other half of a CRLF may be in the next chunk.
                    if chunk.endswith(b"\r"):
                        chunk, held = chunk[:-1], b"\r"
                    chunk = chunk.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
                while above and chunk:
                    _, found, chunk = chunk.partition(b"\n")
                    above -= len(found)
                yield chunk
                on_read(raw.tell())
        yield b"\n"

    def batches(self, on_read: OnRead) -> Batches:
        reading, writing = os.pipe()
        fields = ", ".join(f"c{position}: 'varchar'" for position in range(len(self.header.names)))
        cells = {name: self._cell(position) for name, position in self.positions.items()}
        marks = [space + mark for mark in self.dialect.marks for space in ("", " ")]
        if not marks:
            cells = _empty_as_null(cells)
        with ThreadPoolExecutor(1) as thread:
            feeding = thread.submit(self._feed, writing, on_read)
            try:
                rows = f"""read_csv(
                    '/dev/fd/{reading}', auto_detect = false, header = false, columns = {{{fields}}},
                    delim = {literal(self.header.delimiter)}, quote = '"', escape = '{self.dialect.escape}',
                    nullstr = [{", ".join(map(literal, marks or [""]))}],
                    allow_quoted_nulls = {self.dialect.quoted_marks or not marks},
                    new_line = '\\n', compression = 'none', max_line_size = {MAX_ROW_BYTES})"""
                with closing(_fetch(self.database, cells, rows)) as batches:
                    yield from map(self._as_meant, batches) if marks else batches
            finally:
                os.close(reading)
                # A damaged file is the cause of whatever DuckDB made of its last row.
                feeding.result()

    def _as_meant(self, cells: pa.Table) -> pa.Table:
        cells = self.signs.without_marks(cells)
        if POSTGRES_NULL not in self.dialect.marks or self.header.delimiter != "\t":
            return cells
        if (text := unescaped(cells)) is None:
            raise BadInput(
                f"{self.path} has Postgres's \\N, but a backslash that is no escape. Export it as CSV."
            )
        return text

    def _cell(self, position: int) -> str:
        # MIMIC has values that start with a space, so only the one after a separator goes.
        return f"regexp_replace(c{position}, '^ ', '')" if self.header.spaced and position else f"c{position}"

    def locate(self, bad: BadValue) -> str:
        position = self.positions[bad.column]
        for line, row in self._rows():
            if position < len(row) and row[position].strip() == bad.text.strip():
                return f", line {line + sum(cell.count(chr(10)) for cell in row[:position])}"
        return ""

    def refuse_broken_rows(self) -> None:
        """Name the first row that is not CSV. DuckDB counts rows, which are not lines where notes are."""
        width = len(self.header.names)
        for line, row in self._rows():
            if row and (len(row) < width or any(row[width:])):
                cause = f"the row has {len(row)} of {width} columns"
                if not "".join(row).strip():
                    cause = f"the row is blank, but is neither empty nor {width} columns wide. Remove it"
                raise BadInput(f"{self.path}, line {line}: {cause}.")

    def _rows(self) -> Iterator[tuple[int, list[str]]]:
        csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_BYTES))
        with self._open() as (text, _):
            body = itertools.islice(text, self.header.line, None)
            reader = csv.reader(
                body,
                delimiter=self.header.delimiter,
                skipinitialspace=self.header.spaced,
                strict=True,
                escapechar=None if self.dialect.escape == '"' else self.dialect.escape,
            )
            line = self.header.line + 1
            try:
                for row in reader:
                    yield line, row
                    line = self.header.line + reader.line_num + 1
            except csv.Error as error:
                cause = f"a quote is not closed, or one inside a value is not doubled ({error})"
                if "field limit" in str(error):
                    cause = f"a quote is not closed, or the row is over {MAX_ROW_BYTES:,} bytes"
                raise BadInput(f"{self.path}, line {line}: {cause}.") from None

    def _feed(self, writing: int, on_read: OnRead) -> None:
        with suppress(BrokenPipeError), os.fdopen(writing, "wb") as pipe, self._open() as (text, raw):
            for _ in range(self.header.line):
                text.readline()
            # DuckDB would drop a byte-order mark from the first cell, which the quick way keeps.
            pipe.write(b"\n")
            while chunk := text.read(CHUNK):
                pipe.write(chunk.encode())
                on_read(raw.tell())

    def _open(self) -> AbstractContextManager[tuple[TextIO, BinaryIO]]:
        return open_text(self.path, self.utf8)

    def _find_header(self) -> Header:
        """The first line, and the delimiter, that give the most declared columns."""
        with self._open() as (text, _):
            lines = [text.readline(csv.field_size_limit()) for _ in range(MAX_TITLE_LINES + 1)]
        if "\0" in lines[0]:
            raise UnicodeError
        if not lines[0]:
            raise BadInput(f"{self.path} is empty. Download or copy it again.")
        headers = (
            Header(number, delimiter, next(csv.reader([line], delimiter=delimiter), []))
            for number, line in enumerate(lines, 1)
            for delimiter in DELIMITERS
        )
        declared = set(self.table.column_names)
        header = max(headers, key=lambda header: len(declared.intersection(map(_plain, header.names))))
        if declared.isdisjoint(map(_plain, header.names)):
            raise BadInput(
                f"{self.path} is damaged or has no header: it names none of the columns of {self.table.name}."
            )
        return replace(header, quotes_text=quotes_all_text(lines[header.line - 1 :]))


class ParquetFile:
    def __init__(self, path: Path, table: Table, database: duckdb.DuckDBPyConnection) -> None:
        self.path = path
        self.database = database
        try:
            with path.open("rb") as file:
                # Only Arrow's schema remembers which zone a column's clock times were in.
                fields = list(pyarrow.parquet.read_schema(file))
            types = database.sql(f"from {parquet(path)}").types
        except (OSError, pa.ArrowException, duckdb.Error) as error:
            raise BadInput(f"Cannot read {path} as Parquet: {str(error).splitlines()[0]}") from None
        positions = _positions(path, table, [field.name for field in fields])
        self.cells = {}
        self.clock: Clock = {}
        for column in table.columns:
            position = positions[column.name]
            zone = getattr(fields[position].type, "tz", None)
            if zone and column.type == "TIMESTAMP":
                self.clock.setdefault(zone_name(zone), f"{path}, column {column.name}")
            self.cells[column.name] = self._text(column, f"#{position + 1}", types[position].id, zone)

    def batches(self, on_read: OnRead) -> Batches:
        [(rows,)] = self.database.execute(f"select count(*) from {parquet(self.path)}").fetchall()
        size, done = self.path.stat().st_size, 0
        for batch in _fetch(self.database, _empty_as_null(self.cells), parquet(self.path)):
            yield batch
            done += len(batch)
            on_read(size * done // rows)

    plain_batches = batches

    def locate(self, bad: BadValue) -> str:
        [(row,)] = self.database.execute(
            f"""select min(row) from (
                select row_number() over () as row, {self.cells[bad.column]} as cell from {parquet(self.path)}
            ) where cell = ?""",
            [bad.text],
        ).fetchall()
        return f", row {row}"

    def _text(self, column: Column, cell: str, kind: str, zone: str | None) -> str:
        """The cell as a clean CSV would have it."""
        floating = kind in ("float", "double")
        if column.name == "icd_code" and (floating or "int" in kind or kind == "decimal"):
            raise BadInput(
                f"{self.path}, column icd_code: the codes are stored as numbers, so 0389 cannot be told "
                "from 389. Convert the table again, reading icd_code as text."
            )
        if kind == "float" and column.type == "BIGINT":
            [(largest,)] = self.database.execute(
                f"select max(abs(nullif({cell}, 'nan'))) from {parquet(self.path)}"
            ).fetchall()
            if (largest or 0) >= LARGEST_EXACT_FLOAT32:
                raise BadInput(
                    f"{self.path}, column {column.name}: 32-bit floats have lost these numbers' last digits. "
                    "Convert the table again, with 64-bit numbers."
                )
        if floating:
            return rf"regexp_replace(nullif({cell}, 'nan')::varchar, '\.0$', '')"
        if kind == "boolean" and column.type == "BIGINT":
            return f"{cell}::integer::varchar"
        if zone and zone[0] in "+-":
            return f"(timezone('UTC', {cell}) + {literal(zone.removeprefix('+'))}::interval)::varchar"
        if zone:
            return f"timezone({literal(zone)}, {cell})::varchar"
        text = f"decode({cell})" if kind == "blob" else f"{cell}::varchar"
        if column.type == "VARCHAR":
            return f"replace(replace({text}, chr(13) || chr(10), chr(10)), chr(13), chr(10))"
        return text


def _empty_as_null(cells: Mapping[str, str]) -> dict[str, str]:
    return {name: f"nullif({cell}, '')" for name, cell in cells.items()}


def _fetch(database: duckdb.DuckDBPyConnection, cells: Mapping[str, str], rows: str) -> Batches:
    columns = ", ".join(f'{cell} as "{name}"' for name, cell in cells.items())
    with database.cursor() as cursor:
        try:
            for batch in cursor.sql(f"select {columns} from {rows}").to_arrow_reader(ROWS_PER_FETCH):
                yield pa.table(batch)
        except (OSError, pa.ArrowException) as error:
            # Arrow passes on DuckDB's errors as its own.
            raise duckdb.InvalidInputException(str(error)) from None


def _plain(name: str) -> str:
    return name.strip().lower()


def _positions(path: Path, table: Table, header: Sequence[str]) -> dict[str, int]:
    names = [_plain(name) for name in header]
    if missing := [name for name in table.column_names if name not in names]:
        raise BadInput(
            f"{path} lacks the column{'s' * (len(missing) > 1)} {', '.join(missing)}, "
            f"which {table.name} has in MIMIC-IV v2.2 and v3.1."
        )
    if repeated := [name for name in table.column_names if names.count(name) > 1]:
        raise BadInput(f"{path} has more than one column named {repeated[0]}.")
    return {name: names.index(name) for name in table.column_names}
