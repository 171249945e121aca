"""The result tables, as Parquet in the study's tables folder."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import orjson
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from chartaudit.study.cache import Cached
from chartaudit.study.errors import ChartauditError
from chartaudit.study.files import digest, replacing
from chartaudit.study.threads import map_ahead

TEXT, WHOLE, REAL, FLAG = "string", "Int64", "Float64", "boolean"
Table = pd.DataFrame | Sequence[Path]
"""Its rows, or the Parquet files that hold them, which have the same columns."""


def frame(rows: Iterable[Mapping[str, Any]], columns: Mapping[str, str]) -> pd.DataFrame:
    listed = list(rows)
    return pd.DataFrame(
        {name: pd.Series([r.get(name) for r in listed], dtype=t) for name, t in columns.items()}
    )


def write_table(tables: Path, name: str, table: Table) -> None:
    with replacing(tables / f"{name}.parquet") as scratch:
        if isinstance(table, pd.DataFrame):
            table.to_parquet(scratch, index=False)
        else:
            _join_files(table, scratch)


def _join_files(files: Sequence[Path], joined: Path) -> None:
    """Texts stay in Parquet's dictionaries, since spelling them out would take most of the time."""
    first = pq.read_metadata(files[0])
    read = partial(pq.ParquetFile, read_dictionary=first.schema.names)
    # Readers are given the files' own types, and not the dictionaries.
    with pq.ParquetWriter(joined, read(files[0]).schema_arrow, store_schema=False) as writer:
        writer.add_key_value_metadata(first.metadata)
        for file in files:
            writer.write_table(read(file).read(use_threads=False))


def keep_tables(tables: Path, entry: Cached, make: Callable[[], Mapping[str, Table]]) -> None:
    """Write the tables, unless the entry is current and they are still as it left them."""
    # Otherwise two runs could leave one's entry on the other's tables.
    with entry.lock():
        written = orjson.loads(entry.read() or b"{}")
        if written and all(table_digest(tables, name) == found for name, found in written.items()):
            return
        made = make()
        list(map_ahead(lambda name: write_table(tables, name, made[name]), made, len(made)))
        entry.write(orjson.dumps({name: table_digest(tables, name) for name in made}))


def read_table(tables: Path, name: str, columns: list[str] | None = None) -> pd.DataFrame:
    if not (path := tables / f"{name}.parquet").exists():
        raise ChartauditError(f"{tables.parent} has no {name} table yet. Run `chartaudit run` first.")
    return pd.read_parquet(path, columns=columns)


def table_digest(tables: Path, name: str) -> str | None:
    path = tables / f"{name}.parquet"
    return digest(path.read_bytes()) if path.exists() else None


def digests_by_system(table: pd.DataFrame) -> dict[str, str]:
    """Of each system's rows, in their order."""
    whole = pa.Table.from_pandas(table, preserve_index=False).combine_chunks()
    columns = list(map(str, whole.schema))
    return {
        str(system): digest([columns, *(digest(rows.serialize().to_pybytes()) for rows in batches)])
        for system, places in table.groupby("system").indices.items()
        for batches in [whole.take(places).to_batches()]
    }
