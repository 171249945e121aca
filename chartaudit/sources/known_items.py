"""The table in which a chart keeps each standard code, as a raw table for the shipped adapters' models."""

from pathlib import Path

import pyarrow as pa
import pyarrow.parquet

from chartaudit.chart.vocabulary import codes_by_table


def write_known_items(out: Path) -> None:
    rows = [
        dict(zip(("code_system", "code", "home"), (*code.split(":", 1), table), strict=True))
        for code, table in codes_by_table().items()
    ]
    (out / "known_items").mkdir()
    pyarrow.parquet.write_table(pa.Table.from_pylist(rows), out / "known_items" / "0.parquet")
