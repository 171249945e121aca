"""A table as CSV or JSON."""

from difflib import get_close_matches
from pathlib import Path

import orjson
import pandas as pd

from chartaudit.scenarios.salt import salt_file
from chartaudit.sources.source import read_source, source_file
from chartaudit.study.errors import BadInput, ChartauditError
from chartaudit.study.files import replacing
from chartaudit.study.folder import Study
from chartaudit.study.sheets import without_formulas
from scoring.report.aggregates import AGGREGATES
from scoring.stored_tables import STORED_TABLES
from scoring.tables import read_table

FORMATS = ("csv", "json")


def as_csv(table: pd.DataFrame) -> bytes:
    guarded = {
        str(name): column.map(without_formulas, na_action="ignore")
        for name, column in table.items()
        if column.dtype.kind == "O"
    }
    text = table.assign(**guarded).to_csv(index=False, lineterminator="\r\n")
    # Without the mark that utf-8-sig adds, Excel misreads accents.
    return text.encode("utf-8-sig")


def as_records(table: pd.DataFrame) -> bytes:
    rows = table.astype(object).where(table.notna(), None).to_dict("records")
    return orjson.dumps(
        rows, default=pd.Timestamp.isoformat, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE
    )


def table_names(tables: Path) -> list[str]:
    return sorted({*STORED_TABLES, *(path.stem for path in tables.glob("*.parquet"))})


def find_table(tables: Path, asked: str) -> str:
    name = asked.strip().lower().replace("-", "_").removesuffix(".parquet")
    if name not in (names := table_names(tables)):
        if len(names) == len(STORED_TABLES):
            raise ChartauditError(f"{tables.parent} has no tables yet. Run `chartaudit run` first.")
        near = "".join(f" Did you mean {close}?" for close in get_close_matches(name, names, n=1))
        raise BadInput(f"There is no table {asked[:80]!r}.{near} The tables are: {', '.join(names)}.")
    return name


def is_private(cache: Path, store: Path, name: str) -> bool:
    """Whether it can hold restricted patients' data. The tables may be of an earlier source."""
    ever_restricted = salt_file(store).exists()
    return name not in AGGREGATES and (
        ever_restricted or not source_file(cache).exists() or read_source(cache).restricted
    )


def exported(study: Study, name: str, kind: str) -> bytes:
    table = STORED_TABLES[name](study) if name in STORED_TABLES else read_table(study.tables, name)
    return as_csv(table) if kind == "csv" else as_records(table)


def write_export(path: Path, data: bytes, *, private: bool) -> None:
    if path.exists() and not path.is_file():
        raise BadInput(f"{path} is not an ordinary file. To print the table, give --out -")
    with replacing(path.resolve()) as scratch:
        scratch.touch(0o600 if private else 0o666)
        scratch.write_bytes(data)
