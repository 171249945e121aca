"""Parquet files on the way to a chart. Arrow writes them, in a third of the time that DuckDB takes."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.parquet

from chartaudit.sources.typed_parquet import NOTES_PER_GROUP

ROWS_AT_ONCE = 32_768
DICTIONARY_BYTES = 1 << 16
"""Codes and labels fit, and on a column of ids the attempt is soon given up."""


@contextmanager
def quick_writer(target: Path, schema: pa.Schema) -> Iterator[pyarrow.parquet.ParquetWriter]:
    with (
        pa.OSFile(str(target), "w") as file,
        pyarrow.parquet.ParquetWriter(
            file, schema, dictionary_pagesize_limit=DICTIONARY_BYTES, write_statistics=["subject_id"]
        ) as writer,
    ):
        yield writer


def write_apart(
    database: duckdb.DuckDBPyConnection, sql: str, used: Path, unused: Path, *, notes: bool
) -> int:
    """The query's rows, in two files by whether `left_out` is null. Returns the number that are used."""
    count = 0
    with (
        database.sql(sql).to_arrow_reader(NOTES_PER_GROUP if notes else ROWS_AT_ONCE) as reader,
        quick_writer(used, reader.schema) as kept,
        quick_writer(unused, reader.schema) as left,
    ):
        for rows in _batches(database, sql, reader):
            count += (whole := rows["left_out"].null_count)
            if whole < len(rows):
                left.write(rows.filter(rows["left_out"].is_valid()))
            if whole:
                kept.write(rows if whole == len(rows) else rows.filter(rows["left_out"].is_null()))
    return count


def _batches(
    database: duckdb.DuckDBPyConnection, sql: str, reader: pa.RecordBatchReader
) -> Iterator[pa.RecordBatch]:
    try:
        yield from reader
    except OSError:
        # Arrow gives every error of DuckDB's this one type. Run alone, the query says whose fault it is.
        database.execute(f"explain analyze {sql}")
        raise
