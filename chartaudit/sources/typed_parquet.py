"""Typed Parquet files. The same rows make the same file, however they were read."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.parquet

from chartaudit.chart.database import parquet
from chartaudit.chart.schemas import NOTE_TABLES, Column, Table
from chartaudit.sources.fast_path import ARROW_TYPES
from chartaudit.study.files import replacing
from chartaudit.study.threads import map_ahead

ROWS_PER_GROUP = 122_880
NOTES_PER_GROUP = 4096
"""A group is held in memory while it is written, and a note is a hundred times the size of other rows."""
GROUPS_AHEAD = 1
SELDOM_REPEATED = ("emar_id", "poe_id", "text")


def write_rows(
    table: Table,
    batches: Iterable[pa.Table],
    target: Path,
    typed: Callable[[pa.Table], pa.Table] = lambda rows: rows,
) -> None:
    """One thread reads a group of rows, another types it, and a third writes it."""
    schema = pa.schema([(column.name, ARROW_TYPES[column.type]) for column in table.columns])
    # Only ids and times are looked up by range.
    ranged = [column.name for column in table.columns if column.type in ("BIGINT", "TIMESTAMP")]
    repeated = [column.name for column in table.columns if _suits_a_dictionary(table, column)]

    def whole(group: pa.Table) -> pa.Table:
        return typed(group).combine_chunks().cast(schema)

    groups = _groups(batches, NOTES_PER_GROUP if table.name in NOTE_TABLES else ROWS_PER_GROUP)
    with (
        pa.OSFile(str(target), "w") as file,
        pyarrow.parquet.ParquetWriter(
            file, schema, compression="zstd", use_dictionary=repeated, write_statistics=ranged
        ) as writer,
        closing(map_ahead(whole, groups, GROUPS_AHEAD, workers=1)) as ready,
    ):
        for _ in map_ahead(writer.write_table, ready, GROUPS_AHEAD, workers=1):
            pass


def _suits_a_dictionary(table: Table, column: Column) -> bool:
    """Most ids and times take less time and room without one. DuckDB filters itemids by it."""
    if column.name.endswith(("itemid", "_seq")):
        return True
    return column.type not in ("BIGINT", "TIMESTAMP") and column.name not in (table.key, *SELDOM_REPEATED)


def count_rows(converted: Path) -> int:
    with converted.open("rb") as file:
        return int(pyarrow.parquet.read_metadata(file).num_rows)


def concatenate(table: Table, converted: Sequence[Path], target: Path) -> None:
    def groups() -> Iterator[pa.Table]:
        for path in converted:
            with path.open("rb") as file:
                rows = pyarrow.parquet.ParquetFile(file)
                yield from map(rows.read_row_group, range(rows.num_row_groups))

    write_rows(table, groups(), target)


def rewrite(
    database: duckdb.DuckDBPyConnection,
    table: Table,
    converted: Path,
    target: Path,
    values: Mapping[str, str],
) -> None:
    """The same rows, with this SQL in place of some columns."""
    changes = ", ".join(f'{value} as "{name}"' for name, value in values.items())
    with replacing(target) as scratch, database.cursor() as cursor:
        rows = cursor.sql(f"select * replace ({changes}) from {parquet(converted)}")
        write_rows(table, map(pa.table, rows.to_arrow_reader(ROWS_PER_GROUP)), scratch)


def _groups(batches: Iterable[pa.Table], size: int) -> Iterator[pa.Table]:
    waiting, rows = [], 0
    for batch in batches:
        waiting.append(batch)
        rows += len(batch)
        while rows >= size:
            whole = pa.concat_tables(waiting)
            yield whole[:size]
            waiting, rows = [whole[size:]], rows - size
    if rows:
        yield pa.concat_tables(waiting)
