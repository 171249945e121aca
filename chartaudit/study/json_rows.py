"""A small table that a program wrote as JSON or JSON lines, read into the rows that a sheet gives."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from chartaudit.study.delimited import plain_name
from chartaudit.study.errors import BadInput
from chartaudit.study.sheets import MAX_BYTES, MAX_ROWS, SheetRow
from chartaudit.study.text import MEGABYTE, read_text

SUFFIXES = (".json", ".jsonl", ".ndjson")
VALUE_START = re.compile(r"\S")


class _Object(list[tuple[str, Any]]):
    """As pairs, since a dict would hide a key that is given twice."""


def read_json_rows(path: Path, key: str, value: str) -> list[SheetRow]:
    """Objects that have both columns: one a line, in a list that an object may wrap, or under their keys."""
    rows: list[SheetRow] = []
    for place, record in _records(path, key, value):
        if len(rows) == MAX_ROWS:
            raise BadInput(f"{path} has over {MAX_ROWS:,} rows.")
        names = [plain_name(name) for name, _ in record] if isinstance(record, _Object) else []
        if key not in names or value not in names:
            raise BadInput(f"{place} is not an object with a {key} and a {value}.")
        if len(set(names)) < len(names):
            raise BadInput(f"{place} gives one of its fields twice.")
        rows.append(
            SheetRow(place, {name: _text(cell) for name, (_, cell) in zip(names, record, strict=True)})
        )
    return rows


def _records(path: Path, key: str, value: str) -> Sequence[tuple[str, Any]]:
    found = list(_values(path))
    if len(found) != 1:
        return [(f"{path}, line {line}", one) for line, one in found]
    _, whole = found[0]
    if isinstance(whole, _Object) and not _has(whole, key):
        lists = [inner for _, inner in whole if type(inner) is list and any(_has(one, key) for one in inner)]
        if len(lists) > 1:
            raise BadInput(f"{path} holds more than one list of rows. Keep one.")
        whole = lists[0] if lists else [_keyed(key, name, value, inner) for name, inner in whole]
    return [(f"{path}, entry {n}", one) for n, one in enumerate(whole if type(whole) is list else [whole], 1)]


def _values(path: Path) -> Iterator[tuple[int, Any]]:
    """Each value at the top of the file, with the line that it starts on."""
    text, decoder = read_text(path, MAX_BYTES // MEGABYTE), json.JSONDecoder(object_pairs_hook=_Object)
    line, counted, end = 1, 0, 0
    while start := VALUE_START.search(text, end):
        line, counted = line + text.count("\n", counted, start.start()), start.start()
        try:
            found, end = decoder.raw_decode(text, counted)
        except json.JSONDecodeError as error:
            raise BadInput(f"{path}, line {error.lineno} is not valid JSON: {error.msg}.") from None
        except (ValueError, RecursionError):
            raise BadInput(f"{path}, line {line} is nested too deeply, or has too long a number.") from None
        yield line, found


def _has(record: Any, column: str) -> bool:
    return isinstance(record, _Object) and any(plain_name(name) == column for name, _ in record)


def _keyed(key: str, name: str, value: str, inner: Any) -> _Object:
    if not isinstance(inner, _Object):
        return _Object([(key, name), (value, inner)])
    return inner if (key, name) in inner else _Object([(key, name), *inner])


def _text(cell: Any) -> str:
    text = "" if cell is None else cell if isinstance(cell, str) else json.dumps(cell, ensure_ascii=False)
    return text.encode(errors="replace").decode().strip()
