"""A CSV source file as batches of cells."""

import csv
import io
import itertools
import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TextIO, cast

import duckdb
import pyarrow as pa
from isal import igzip, isal_zlib

from chartaudit.chart.database import literal
from chartaudit.chart.schemas import Table
from chartaudit.sources.cells import Batches, OnRead, column_positions, empty_as_null, fetch_cells
from chartaudit.sources.csv_dialects import POSTGRES_NULL, Dialect, Signs, quotes_all_text, unescaped
from chartaudit.sources.fast_path import NotPlain, plain_rows
from chartaudit.sources.time_zones import Clock
from chartaudit.sources.values import BadValue
from chartaudit.study.delimited import MAX_TITLE_LINES, find_header
from chartaudit.study.errors import BadInput
from chartaudit.study.text import decode

MAX_ROW_BYTES = 2_000_000
CHUNK = 1 << 20
MAX_DECODED_BYTES = 100_000_000
"""Only UTF-8 is streamed. A file in another encoding is held in memory."""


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
            lines = self._first_lines()
        except UnicodeError:
            self.utf8 = as_utf8(path)
            lines = self._first_lines()
        if not (header := find_header(lines, table.column_names)):
            raise BadInput(
                f"{path} is damaged or has no header: it names none of the columns of {table.name}."
            )
        self.header = header
        self.quotes_text = quotes_all_text(lines[header.line - 1 :])
        self.positions = column_positions(path, table, self.header.names)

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
            cells = empty_as_null(cells)
        with ThreadPoolExecutor(1) as thread:
            feeding = thread.submit(self._feed, writing, on_read)
            try:
                rows = f"""read_csv(
                    '/dev/fd/{reading}', auto_detect = false, header = false, columns = {{{fields}}},
                    delim = {literal(self.header.delimiter)},
                    quote = '{self.dialect.quote}', escape = '{self.dialect.escape}',
                    nullstr = [{", ".join(map(literal, marks or [""]))}],
                    allow_quoted_nulls = {self.dialect.quoted_marks or not marks},
                    new_line = '\\n', compression = 'none', max_line_size = {MAX_ROW_BYTES})"""
                with closing(fetch_cells(self.database, cells, rows)) as batches:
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

    def _first_lines(self) -> list[str]:
        with self._open() as (text, _):
            lines = [text.readline(csv.field_size_limit()) for _ in range(MAX_TITLE_LINES + 1)]
        if "\0" in lines[0]:
            raise UnicodeError
        if not lines[0]:
            raise BadInput(f"{self.path} is empty. Download or copy it again.")
        return lines


def unpacked(raw: io.BufferedReader) -> BinaryIO:
    """By content, since a browser may unpack a .gz and keep its name. DuckDB's gzip skips the checksum."""
    return cast(BinaryIO, igzip.IGzipFile(fileobj=raw)) if raw.peek(2).startswith(b"\x1f\x8b") else raw


def as_utf8(path: Path) -> bytes:
    with open_text(path) as (text, _):
        data = text.buffer.read(MAX_DECODED_BYTES + 1)
    if len(data) > MAX_DECODED_BYTES:
        raise BadInput(
            f"{path} is not UTF-8 text, and other encodings are read only up to "
            f"{MAX_DECODED_BYTES // 10**6} MB. Save it as UTF-8, or copy it again."
        )
    return decode(data, path).encode()


@contextmanager
def open_text(path: Path, utf8: bytes | None = None) -> Iterator[tuple[TextIO, BinaryIO]]:
    """The file's text, or else `utf8`, with every kind of line end as a newline, and the file beneath it."""
    try:
        with path.open("rb") as raw:
            if utf8 is not None:
                raw.seek(0, io.SEEK_END)
            data = unpacked(raw) if utf8 is None else io.BytesIO(utf8)
            with io.TextIOWrapper(data, encoding="utf-8-sig") as text:
                yield text, raw
    except EOFError:
        raise BadInput(f"{path} is truncated. Download or copy it again.") from None
    except (igzip.BadGzipFile, isal_zlib.error) as error:
        raise BadInput(f"{path} is damaged ({error}). Download or copy it again.") from None
    except BrokenPipeError:
        raise
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None
