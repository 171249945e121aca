"""The result tables, as Parquet in the study's tables folder."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

import orjson
import pandas as pd

from chartaudit.study.cache import Cached
from chartaudit.study.errors import ChartauditError
from chartaudit.study.files import digest, replacing
from chartaudit.study.threads import map_ahead

TEXT, WHOLE, REAL, FLAG = "string", "Int64", "Float64", "boolean"


def frame(rows: Iterable[Mapping[str, Any]], columns: Mapping[str, str]) -> pd.DataFrame:
    listed = list(rows)
    return pd.DataFrame(
        {name: pd.Series([r.get(name) for r in listed], dtype=t) for name, t in columns.items()}
    )


def write_table(tables: Path, name: str, table: pd.DataFrame) -> None:
    with replacing(tables / f"{name}.parquet") as scratch:
        table.to_parquet(scratch, index=False)


def keep_tables(tables: Path, entry: Cached, make: Callable[[], Mapping[str, pd.DataFrame]]) -> None:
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
