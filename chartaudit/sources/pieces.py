"""A table's converted pieces into one file, with no row twice."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import duckdb

from chartaudit.chart.database import parquet
from chartaudit.chart.schemas import Table
from chartaudit.sources.discover import Piece
from chartaudit.sources.typed_parquet import concatenate
from chartaudit.study.errors import BadInput

ROWS_COMPARED = 5_000_000
"""Beyond this, pieces are searched for shared rows in a sample, which holds all copies of a row or none."""
CHANCE_REPEATS = 0.001
"""A table without a key has a few identical rows, and they may fall in different pieces."""


def require_same_rows(
    database: duckdb.DuckDBPyConnection, table: Table, first: tuple[Path, Path], second: tuple[Path, Path]
) -> None:
    """Each is a source file and what it was converted into. The rows may be in any order."""
    if _total(database, table, [first[1]]) != _total(database, table, [second[1]]):
        raise BadInput(
            f"There are two different copies of {table.name}: {first[0]} and {second[0]}. "
            f"Remove one. If they are pieces, put them in one folder as {table.name}_1 and {table.name}_2."
        )


def join(
    database: duckdb.DuckDBPyConnection, table: Table, converted: Mapping[Piece, Path], target: Path
) -> None:
    firsts: dict[int | None, Piece] = {}
    for piece, file in converted.items():
        if (first := firsts.setdefault(piece.number, piece)) != piece:
            require_same_rows(database, table, (first.path, converted[first]), (piece.path, file))
    files = [converted[piece] for piece in firsts.values()]
    # A file with no number is either the first piece, or the whole that the others were cut from.
    if len(files) == 1 or (
        None in firsts and _total(database, table, files[:1]) == _total(database, table, files[1:])
    ):
        files[0].replace(target)
        return
    _refuse_overlap(database, table, [piece.path for piece in firsts.values()], files)
    concatenate(table, files, target)


def _refuse_overlap(
    database: duckdb.DuckDBPyConnection, table: Table, origins: Sequence[Path], files: Sequence[Path]
) -> None:
    row = f'hash("{table.key}")' if table.key else _row_hash(table)
    pieces = " union all ".join(
        f"select {n} as piece, {row} as row from {parquet(f)}" for n, f in enumerate(files)
    )
    [(rows,)] = database.execute(f"select count(*) from ({pieces})").fetchall()
    [(sampled, shared, within, pair)] = database.execute(
        f"""select sum(copies), sum(pieces - 1), sum(copies - pieces), min([low, high]) filter (pieces > 1)
        from (
            select count(*) as copies, count(distinct piece) as pieces, min(piece) as low, max(piece) as high
            from ({pieces}) where row % {rows // ROWS_COMPARED + 1} = 0 group by row)"""
    ).fetchall()
    if pair and (table.key or shared > max(sampled * CHANCE_REPEATS, within * len(files) * 2)):
        raise BadInput(
            f"{origins[pair[0]]} and {origins[pair[1]]} share rows, so they are neither pieces of "
            f"{table.name} nor copies of it. Remove one, or export each row once."
        )


def _total(database: duckdb.DuckDBPyConnection, table: Table, files: Sequence[Path]) -> object:
    rows = " union all ".join(f"from {parquet(file)}" for file in files)
    return database.execute(f"select count(*), sum({_row_hash(table)}) from ({rows})").fetchall()


def _row_hash(table: Table) -> str:
    row = ", ".join(f'"{name}"' for name in table.column_names)
    return f"hash(json_array({row}))"
