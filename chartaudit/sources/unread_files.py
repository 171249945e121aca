"""Files in a source folder that are not read. Those that may hold a table's rows stop the run."""

import re
import zipfile
from collections.abc import Collection
from pathlib import Path, PurePath

import pyarrow as pa
import pyarrow.parquet
from isal import isal_zlib

from chartaudit.chart.schemas import TABLES
from chartaudit.sources.csv_file import unpacked
from chartaudit.sources.file_names import (
    ARCHIVES,
    DATA_ENDINGS,
    Name,
    endings_of,
    format_of,
    read_name,
    tables_mentioned,
)
from chartaudit.study.delimited import MAX_TITLE_LINES, possible_headers
from chartaudit.study.errors import BadInput

NO_DATA = ("md5", "sha256", "crc", "html", "md", "log", "sql", "py")
PEEK_BYTES = 16_384
MOST_COLUMNS = 0.75
"""A folder's partitions leave out the columns that they are split by."""


def is_data(path: PurePath) -> bool:
    endings = endings_of(path)
    # PhysioNet's demo comes with this list of its patients.
    if path.name == "demo_subject_id.csv" or (endings and endings[-1] in NO_DATA):
        return False
    if DATA_ENDINGS.intersection(endings):
        return True
    tables = tables_mentioned(PurePath(path.name)) or read_name(path)
    return bool(tables) and all(ending == "txt" or ending.isdigit() for ending in endings)


def table_named(path: Path) -> Name | None:
    """Anyone may keep a file called notes beside MIMIC-IV, so it must also have that table's columns."""
    name = read_name(path)
    if name and TABLES[name.table].extra:
        if path.suffix.lower() == ".zip":  # Its members say what it holds.
            return None
        columns = set(TABLES[name.table].column_names)
        return name if any(len(columns.intersection(row)) > 1 for row in _first_rows(path)) else None
    return name


def refuse_if_rows(path: Path, shown: PurePath, tables: Collection[str], read: Collection[str]) -> None:
    """`tables` were supplied, by files with the names in `read`. `shown` is the path within its folder."""
    if name := table_named(path):
        if not path.exists():
            raise BadInput(f"Cannot read {path}: the link is broken.")
        if name.table not in tables or name.number is not None:
            remedy = "Unpack it" if is_archive(path) else "Save it as one of those"
            raise BadInput(f"Cannot read {path}: a table must be .csv.gz, .csv or .parquet. {remedy}.")
        if format_of(path) is None:
            return
    if is_archive(path):
        _refuse_packed_tables(path, tables, read)
    elif table := _table_within(path, tables_mentioned(shown)):
        raise BadInput(
            f"{path} looks like rows of {table}, but its name does not say whether it is the table, a piece "
            f"or a copy. Name it as in {table}.csv or {table}_2.csv, or move it out of the folder."
        )


def is_archive(path: PurePath) -> bool:
    return any(ending in ARCHIVES for ending in endings_of(path))


def _refuse_packed_tables(path: Path, tables: Collection[str], read: Collection[str]) -> None:
    try:
        with zipfile.ZipFile(path) as archive:
            members = [PurePath(member) for member in archive.namelist()]
    except (OSError, zipfile.BadZipFile):
        return
    for member in members:
        name = None if member.name.startswith(".") or not is_data(member) else read_name(member)
        if name and TABLES[name.table].extra and format_of(member) in (None, "txt"):
            continue
        if name and (name.table not in tables or (name.number is not None and member.name not in read)):
            raise BadInput(
                f"{path} holds rows of {name.table}, and has not been unpacked. "
                "Unpack it, or move it out of the folder."
            )


def _table_within(path: Path, mentioned: Collection[str]) -> str | None:
    """The table whose very columns the file has, or a table that it is named after and resembles."""
    rows = _first_rows(path)
    for table in sorted(TABLES.values(), key=lambda table: table.name not in mentioned):
        columns = set(table.column_names)
        if any(set(row) - {""} == columns for row in rows):
            return table.name
        if table.name in mentioned and rows:
            most = max(len(columns.intersection(row)) for row in rows)
            headless = not most and len(columns) > 1 and any(len(row) == len(columns) for row in rows)
            if headless or most >= MOST_COLUMNS * len(columns):
                return table.name
    return None


def _first_rows(path: Path) -> list[list[str]]:
    if not path.is_file():
        return []
    try:
        with path.open("rb") as raw:
            if raw.peek(4).startswith(b"PAR1"):
                return [[name.lower() for name in pyarrow.parquet.read_schema(raw).names]]
            lines = unpacked(raw).read(PEEK_BYTES).lower().splitlines()[: MAX_TITLE_LINES + 1]
    except (OSError, EOFError, isal_zlib.error, pa.ArrowException):
        return []
    # Column names are ASCII in every encoding, so the rest can go.
    words = [re.sub(rb"[^!-~\t]", b"", line).decode() for line in lines]
    return [header.names for header in possible_headers(words)]
