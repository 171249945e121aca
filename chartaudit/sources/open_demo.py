"""Whether a source's rows are those of PhysioNet's open demos.

`python -m chartaudit.sources.open_demo STUDY SHA256SUMS...` writes the digests again, from a demo study.
"""

import sys
from collections.abc import Mapping
from pathlib import Path

import duckdb
import orjson

from chartaudit.chart.database import connect, parquet
from chartaudit.chart.schemas import TABLES, Column, Table
from chartaudit.sources.discover import Found
from chartaudit.sources.file_names import read_name
from chartaudit.sources.source import read_source, table_file
from chartaudit.sources.typed_parquet import count_rows
from chartaudit.study.answers import Frozen
from chartaudit.study.files import sha256_of
from chartaudit.study.folder import Study

DIGESTS_FILE = Path(__file__).with_name("demo_digests.json")
UNVERIFIED_TABLE = "chartevents"
UNVERIFIED_COLUMNS = ("caregiver_id", "storetime", "warning")
"""The copy of the demo that the digests were made from lacks these. Only PhysioNet's checksum covers them."""
LARGEST_FILE = 20_000_000
CREDIT = "Digests of the MIMIC-IV Clinical Database Demo 2.2 and MIMIC-IV-ED Demo 2.2 (PhysioNet, ODbL 1.0)."


class DemoTable(Frozen):
    checksum: str
    """Of PhysioNet's own file."""
    rows: int
    digests: str
    """One word for each patient's rows, or one for a whole table that has no patients."""


class Demo(Frozen):
    credit: str = CREDIT
    tables: dict[str, DemoTable]


def first_unlike_demo(
    database: duckdb.DuckDBPyConnection, converted: Mapping[str, Path], found: Found
) -> str:
    """The first supplied table whose rows are not the demo's, if any. Whole patients may be left out."""
    demo = Demo.model_validate_json(DIGESTS_FILE.read_bytes()).tables
    for name in sorted(found.tables, key=lambda name: name != "patients"):
        known, path = demo.get(name), converted[name]
        if not known or count_rows(path) > known.rows:
            return name
        if all(_checksum(origin) == known.checksum for origin in found.files(name)):
            continue
        if not set(_digests(database, TABLES[name], path)) <= set(known.digests.split()):
            return name
    return ""


def describe_demo(cache: Path, checksums: Mapping[str, str]) -> Demo:
    with connect() as database:
        return Demo(
            tables={
                name: DemoTable(
                    checksum=checksums[name],
                    rows=table.rows,
                    digests=" ".join(_digests(database, TABLES[name], table_file(cache, name))),
                )
                for name, table in read_source(cache).tables.items()
            }
        )


def _digests(database: duckdb.DuckDBPyConnection, table: Table, converted: Path) -> list[str]:
    skipped = UNVERIFIED_COLUMNS if table.name == UNVERIFIED_TABLE else ()
    cells = ", ".join(f"coalesce({_cell(table, c)}, chr(30))" for c in table.columns if c.name not in skipped)
    totals = database.execute(
        f"""select sum(md5_number_upper(concat_ws(chr(31), {cells}))) from {parquet(converted)}
        {"group by subject_id" * table.holds_patients} having count(*) > 0"""
    ).fetchall()
    return sorted(f"{total % 2**64:016x}" for (total,) in totals)


def _cell(table: Table, column: Column) -> str:
    """Numbers are compared by value, since tools that convert the demo spell and round them anew."""
    cell = f'"{column.name}"'
    if column.type == "DOUBLE" or (table.name, column.name) == (UNVERIFIED_TABLE, "value"):
        return f"coalesce(try_cast(try_cast({cell} as double) as float)::varchar, {cell}::varchar)"
    if column.type == "VARCHAR":
        return f"coalesce(try_cast({cell} as double)::varchar, {cell})"
    return f"{cell}::varchar"


def _checksum(path: Path) -> str | None:
    return sha256_of(path) if path.stat().st_size < LARGEST_FILE else None


if __name__ == "__main__":
    entries = [line.split() for listing in sys.argv[2:] for line in Path(listing).read_text().splitlines()]
    published = {name.table: checksum for checksum, file in entries if (name := read_name(Path(file)))}
    described = describe_demo(Study(Path(sys.argv[1])).cache, published).model_dump()
    DIGESTS_FILE.write_bytes(orjson.dumps(described, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE))
