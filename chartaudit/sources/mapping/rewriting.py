"""Writing the chart's tables: as they were read where mapping changes nothing, and else row for row."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa
import pyarrow.parquet

from chartaudit.chart.database import connect
from chartaudit.chart.schemas import Table
from chartaudit.sources.fast_path import ARROW_TYPES
from chartaudit.sources.mapping.as_read import CODE_COLUMNS, Lookup
from chartaudit.sources.typed_parquet import NOTES_PER_GROUP, ROWS_PER_GROUP, write_rows


def write_mapped(table: Table, origin: Path, lookups: Sequence[Lookup], target: Path) -> None:
    """A group at a time, so that memory stays small and the rows keep their order."""
    columns, joins = {name: f'theirs."{name}"' for name in table.column_names}, ""
    with connect() as database:
        for at, lookup in enumerate(lookups):
            _load(database, f"lookup{at}", lookup)
            joins += f" left join lookup{at} on {lookup.key} = lookup{at}._key"
            for name, sql in lookup.columns.items():
                # An earlier lookup may have changed the same column.
                sql = sql.replace("$.", f"lookup{at}._")
                changed = columns[name] != f'theirs."{name}"'
                columns[name] = f"if(lookup{at}._key is null, {columns[name]}, {sql})" if changed else sql
        new = {name for lookup in lookups for name in lookup.columns}
        listed = ", ".join(f'{sql} as "{name}"' for name, sql in columns.items() if name in new)
        query = f"select {listed} from theirs {joins} order by theirs._position"

        def mapped(rows: pa.Table) -> pa.Table:
            if not lookups:
                return rows.select(table.column_names)
            numbered = rows.append_column("_position", pa.arange(0, len(rows)))
            ours = database.register("theirs", numbered).sql(query).to_arrow_table()
            return pa.table({name: (ours if name in new else rows)[name] for name in columns})

        write_rows(table, map(mapped, _groups(table, origin)), target)


def write_dictionary(
    table: Table, origin: Path | None, added: Sequence[Mapping[str, Any]], target: Path
) -> None:
    rows = [row for group in (_groups(table, origin) if origin else ()) for row in group.to_pylist()]
    theirs = {tuple(row[name] for name in table.lookup) for row in rows}
    ours = {tuple(row[name] for name in table.lookup): row for row in added}
    # An item takes the chart's label, since rules and tools go by it. An ICD code keeps the source's title.
    if "itemid" not in table.lookup:
        ours = {key: row for key, row in ours.items() if key not in theirs}
    rows = [row for row in rows if tuple(row[name] for name in table.lookup) not in ours]
    schema = pa.schema([(column.name, ARROW_TYPES[column.type]) for column in table.columns])
    write_rows(table, [pa.Table.from_pylist([*rows, *ours.values()], schema)], target)


def _groups(table: Table, origin: Path) -> Iterator[pa.Table]:
    with origin.open("rb") as file:
        size = NOTES_PER_GROUP if table.notes else ROWS_PER_GROUP
        rows, wanted = pyarrow.parquet.ParquetFile(file), {*table.column_names, *CODE_COLUMNS}
        columns = [name for name in rows.schema_arrow.names if name in wanted]
        yield from map(pa.table, rows.iter_batches(size, columns=columns))


def _load(database: duckdb.DuckDBPyConnection, name: str, lookup: Lookup) -> None:
    """Its columns begin with _, so that none has the name of one of the table's."""
    types = {"key": "varchar", **lookup.types}
    rows = [[key, *values] for key, values in lookup.rows.items()]
    text = {
        c: pa.array([None if r[at] is None else str(r[at]) for r in rows], pa.string())
        for at, c in enumerate(types)
    }
    typed = ", ".join(f'"{column}"::{kind} as _{column}' for column, kind in types.items())
    database.register("written", pa.table(text)).execute(
        f"create table {name} as select {typed} from written"
    )
