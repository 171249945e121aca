"""The quick way through CSV and values that are written as MIMIC-IV writes them.

Arrow is several times faster than DuckDB here, but forgives stray quotes and odd numbers. So it gets only
what can be read in one way, and DuckDB judges the rest.
"""

from collections.abc import Iterable, Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from chartaudit.chart.schemas import Column
from chartaudit.sources.values import is_code
from chartaudit.study.threads import map_ahead

ARROW_TYPES = {
    "VARCHAR": pa.string(),
    "BIGINT": pa.int64(),
    "DOUBLE": pa.float64(),
    "TIMESTAMP": pa.timestamp("us"),
    "DATE": pa.date32(),
}
LENGTHS = {"TIMESTAMP": len("2150-03-10 12:00:00"), "DATE": len("2150-03-10")}
QUOTE, NEWLINE = b'"\n'
BLOCKS_AHEAD = 16
"""About a group of rows, so that there is work for every core while one is written."""


class NotPlain(Exception):
    """The file has to be read again, the careful way."""


def plain_rows(chunks: Iterable[bytes], delimiter: str, width: int, longest: int) -> Iterator[pa.Table]:
    """The cells of CSV whose lines end in a newline, as text. Empty ones are null."""
    names = [str(position) for position in range(width)]
    options = (
        pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=longest),
        pyarrow.csv.ParseOptions(delimiter=delimiter, newlines_in_values=True),
        pyarrow.csv.ConvertOptions(
            column_types=dict.fromkeys(names, pa.string()),
            null_values=[""],
            strings_can_be_null=True,
            check_utf8=False,
        ),
    )

    def cells(block: pa.Buffer) -> pa.Table:
        # A block is checked for UTF-8 as one string, which is much quicker than cell by cell.
        ends = pa.py_buffer(np.array([0, len(block)], np.int32))
        try:
            pa.StringArray.from_buffers(1, ends, block).validate(full=True)
            return pyarrow.csv.read_csv(block, *options)
        except pa.ArrowInvalid:
            raise NotPlain from None

    return map_ahead(cells, _blocks(chunks, ord(delimiter), longest), BLOCKS_AHEAD)


def _blocks(chunks: Iterable[bytes], delimiter: int, longest: int) -> Iterator[pa.Buffer]:
    """Whole rows. Each block starts with the newline that ended the one before."""
    rest = b"\n"
    for chunk in chunks:
        block = rest + chunk
        if len(block) > longest:
            raise NotPlain
        end = _last_row_end(block, delimiter)
        rest = block[end:]
        yield pa.py_buffer(block)[: end + 1]
    if rest != b"\n":
        raise NotPlain


def _last_row_end(block: bytes, delimiter: int) -> int:
    """The place of the last newline outside quotes. Every quote before it must wrap a cell, or be doubled."""
    end = block.rfind(NEWLINE)
    if QUOTE not in block:
        return end
    data = np.frombuffer(block, np.uint8)
    quotes = np.flatnonzero(data == QUOTE)
    while (before := int(quotes.searchsorted(end))) % 2:
        end = block.rfind(NEWLINE, 0, int(quotes[before - 1]))
    outside = np.concatenate([data[quotes[:before:2] - 1], data[quotes[1:before:2] + 1]])
    if not ((outside == delimiter) | (outside == NEWLINE) | (outside == QUOTE)).all():
        raise NotPlain
    return end


def plain_values(column: Column, cells: pa.ChunkedArray) -> pa.ChunkedArray | None:
    """What `typed_sql` would make of these cells, or None if in doubt. Empty cells are null."""
    if column.type == "VARCHAR":
        return None if is_code(column) else cells
    if length := LENGTHS.get(column.type):
        if not {*pc.min_max(pc.binary_length(cells)).as_py().values()} <= {length, None}:
            return None
    # Letters come after the digits, and Arrow would read 0x10 and nan.
    elif any(np.frombuffer(part.buffers()[2], np.uint8).max(initial=0) > ord("9") for part in cells.chunks):
        return None
    try:
        values = cells.cast(ARROW_TYPES[column.type])
    except pa.ArrowInvalid:
        return None
    return None if column.type == "DOUBLE" and pc.any(pc.is_inf(values)).as_py() else values
