"""What every file format is read as: a table's declared columns, all text, with null for an empty cell."""

from collections.abc import Callable, Generator, Mapping, Sequence
from pathlib import Path

import duckdb
import pyarrow as pa

from chartaudit.chart.schemas import Table
from chartaudit.study.delimited import plain_name
from chartaudit.study.errors import BadInput

ROWS_PER_FETCH = 2048

Batches = Generator[pa.Table, None, None]
OnRead = Callable[[int], None]
"""Hears how many of the file's bytes are done."""


def empty_as_null(cells: Mapping[str, str]) -> dict[str, str]:
    return {name: f"nullif({cell}, '')" for name, cell in cells.items()}


def fetch_cells(database: duckdb.DuckDBPyConnection, cells: Mapping[str, str], rows: str) -> Batches:
    columns = ", ".join(f'{cell} as "{name}"' for name, cell in cells.items())
    with database.cursor() as cursor:
        try:
            for batch in cursor.sql(f"select {columns} from {rows}").to_arrow_reader(ROWS_PER_FETCH):
                yield pa.table(batch)
        except (OSError, pa.ArrowException) as error:
            # Arrow passes on DuckDB's errors as its own.
            raise duckdb.InvalidInputException(str(error)) from None


def column_positions(path: Path, table: Table, header: Sequence[str]) -> dict[str, int]:
    names = [plain_name(name) for name in header]
    if missing := [name for name in table.column_names if name not in names]:
        raise BadInput(
            f"{path} lacks the column{'s' * (len(missing) > 1)} {', '.join(missing)}, "
            f"which {table.name} has in MIMIC-IV v2.2 and v3.1."
        )
    if repeated := [name for name in table.column_names if names.count(name) > 1]:
        raise BadInput(f"{path} has more than one column named {repeated[0]}.")
    return {name: names.index(name) for name in table.column_names}
