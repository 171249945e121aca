"""What a file's name says: its format, its table, and which piece of that table it is."""

import re
from dataclasses import dataclass
from pathlib import PurePath

from chartaudit.chart.schemas import TABLE_ALIASES, TABLES

FORMATS = {
    "parquet": r"(\.(snappy|zstd|gz|gzip|lz4))?\.(parquet|pq)",
    "csv": r"\.[ct]sv",
    "csv.gz": r"(\.[ct]sv|\.txt)?\.gz",
    "txt": r"\.txt",
}
"""The endings of the files that are read, quickest first."""
ARCHIVES = ("zip", "tar", "tgz", "7z", "rar")
DATA_ENDINGS = {
    *ARCHIVES,
    *("csv", "tsv", "psv", "tab", "dat", "parquet", "pq", "gz", "gzip", "bz2", "xz", "zst", "lz4", "snappy"),
    *("xlsx", "xlsm", "xls", "ods", "json", "jsonl", "ndjson", "avro", "orc", "feather", "arrow", "pkl"),
    *("rds", "rdata", "dta", "sav", "sas7bdat", "h5", "db", "sqlite", "duckdb", "dump"),
}

_TABLE = "|".join(sorted([*TABLES, *TABLE_ALIASES], key=len, reverse=True))
_GAP = r"[-_. ]"
_SCHEMA = rf"(?:.*\.|(?:(?:mimic(?:iv|4)?|iv|demo|hosp|icu|ed|note|public|dbo|v?\d){_GAP}+)*)"
_DATE = r"20\d\d-?[01]\d-?[0-3]\d(?:[-_t ]?\d\d(?:[-_.:]?\d\d){1,2})?"
_NUMBER = rf"(?P<number>\d{{1,18}})(?:{_GAP}*of{_GAP}*(?P<total>\d{{1,18}}))?"
_PART = "(?:part|shard|chunk|piece|batch|split|data)"
_COPY = rf"(?: ?\(\d+\)|{_GAP}+\(?copy(?: \d+)?\)?)*"
_NAMED = re.compile(
    rf"(?:copy of )?{_SCHEMA}(?P<table>{_TABLE})(?:{_GAP}+(?P<export>{_DATE})(?!\d))?"
    rf"(?:{_GAP}*{_PART}?{_GAP}*{_NUMBER})?{_COPY}"
)
_NUMBERED = re.compile(rf"{_PART}?{_GAP}*{_NUMBER}(?:-[-0-9a-z]+(?:\.c\d+)?)?{_COPY}")
_MENTION = re.compile(rf"(?<![a-z])({_TABLE})(?![a-z])")


@dataclass(frozen=True)
class Name:
    table: str
    export: str = ""
    """The date that a tool stamped on the file. The pieces of one export share it."""
    number: int | None = None
    total: int | None = None
    """How many pieces the name says that there are."""
    from_zero: bool = False
    """Whether the number is written as by Spark and BigQuery, whose first piece is 0."""


def format_of(path: PurePath) -> str | None:
    """None for a format that is not read."""
    stem, name = stem_of(path.name), path.name.lower()
    return next((form for form, ending in FORMATS.items() if re.fullmatch(ending, name[len(stem) :])), None)


def endings_of(path: PurePath) -> list[str]:
    return path.name.lower().split(".")[1:]


def read_name(path: PurePath) -> Name | None:
    """By the file's own name, or else by its number in a folder that is named after the table."""
    stem = stem_of(path.name)
    if own := _NAMED.fullmatch(stem):
        return _name(own, own)
    folder, piece = _NAMED.fullmatch(stem_of(path.parent.name)), _NUMBERED.fullmatch(stem)
    return _name(folder, piece) if folder and piece and not folder["number"] else None


def tables_mentioned(path: PurePath) -> set[str]:
    return {TABLE_ALIASES.get(name, name) for name in _MENTION.findall(str(path).lower())}


def _name(named: re.Match[str], piece: re.Match[str]) -> Name:
    number, total = (int(text) if text else None for text in piece.group("number", "total"))
    table = TABLE_ALIASES.get(named["table"], named["table"])
    from_zero = total is None and len(piece["number"] or "") >= len("00000")
    return Name(table, named["export"] or "", number, total, from_zero)


def stem_of(name: str) -> str:
    stem = name.lower()
    while "." in stem and stem.rpartition(".")[2] in (*DATA_ENDINGS, "txt", "zstd"):
        stem = stem.rpartition(".")[0]
    return stem
