"""Rows as CSV, a column at a time. The `csv` module takes each cell alone, and over twice as long."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import repeat

import orjson

from chartaudit.chart.schemas import TABLES
from chartaudit.study.errors import BadInput
from chartaudit.synthetic.record import Row

_NEEDS_QUOTES = re.compile(r'[,"\n\r]')
_T_AS_SPACE = bytes.maketrans(b"T", b" ")


class _Texts(dict[object, str]):
    """Each text as a cell. Nothing else is kept, since 1 and 1.0 would be one key."""

    def __missing__(self, value: object) -> str:
        if not isinstance(value, str):
            return self[str(value)]
        self[value] = cell = '"' + value.replace('"', '""') + '"' if _NEEDS_QUOTES.search(value) else value
        return cell


def as_csv(tables: Mapping[str, Sequence[Row]]) -> dict[str, bytes]:
    """The lines of each table, with no heading."""
    texts = _Texts({None: ""})
    return {name: _lines(name, rows, texts) if rows else b"" for name, rows in tables.items()}


def _lines(table: str, rows: Sequence[Row], texts: _Texts) -> bytes:
    columns: list[Iterable[str]] = []
    for column in TABLES[table].columns:
        values = map(dict.get, rows, repeat(column.name))
        try:
            cells = [*map(texts.__getitem__, values)] if column.type == "VARCHAR" else _figures([*values])
        except (TypeError, ValueError) as error:
            raise BadInput(
                f"A story gave {table}.{column.name} a value that it cannot hold: {error}"
            ) from None
        columns.append(cells)
    return "\n".join([*map(",".join, zip(*columns, strict=True)), ""]).encode()


def _figures(values: list[object]) -> list[str]:
    """Numbers and times, which JSON spells nearly as MIMIC-IV does."""
    text = orjson.dumps(values, default=str).translate(_T_AS_SPACE, b'"')[1:-1].decode()
    cells = text.replace("null", "").split(",")
    if len(cells) != len(values) or ("null" in text and text.count("null") != values.count(None)):
        raise ValueError("not one finite number or time")
    return cells
