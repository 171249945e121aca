"""A Parquet source file as batches of cells."""

from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.parquet

from chartaudit.chart.database import literal, parquet
from chartaudit.chart.schemas import Column, Table
from chartaudit.sources.cells import Batches, OnRead, column_positions, empty_as_null, fetch_cells
from chartaudit.sources.time_zones import Clock, zone_name
from chartaudit.sources.values import BadValue
from chartaudit.study.errors import BadInput

LARGEST_EXACT_FLOAT32 = 2**24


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
        positions = column_positions(path, table, [field.name for field in fields])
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
        for batch in fetch_cells(self.database, empty_as_null(self.cells), parquet(self.path)):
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
