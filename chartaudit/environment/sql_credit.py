"""Which chart rows a SQL result really shows. A ref earns credit only beside its row's own values."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import islice
from typing import Any, NamedTuple

from chartaudit.chart.chart import Chart, Row
from chartaudit.chart.refs import table_of
from chartaudit.chart.schemas import NOTE_TABLES, TABLES
from chartaudit.environment.rows import shown_columns
from chartaudit.environment.sql import Result

IDENTIFIERS = ("ref", "_id", "itemid", "orderid", "_seq", "seq_num", "_rn", "_ordinal", "icd_version")
MASK = "___"
SHORTEST_EXCERPT = 4
MOST_ROUNDING = 0.05
MOST_REFS_IN_A_ROW = 20

Cells = dict[str, Any]
Pairing = tuple[str, str, str]
"""The column of a ref, its table, and a column beside it."""


class Credit(NamedTuple):
    retrieved: list[str]
    excerpted: list[str]
    unsupported: list[str]
    """Refs that came back without their rows' values."""


def credit(chart: Chart, result: Result) -> list[Credit]:
    """The credit of each row of the result."""
    typed = {_normal(literal) for literal in result.literals}
    agreement: Counter[Pairing] = Counter()
    shown: list[dict[str, list[tuple[Pairing, bool]]]] = []
    for values in result.rows:
        shown.append(defaultdict(list))
        for cells in _records(dict(enumerate(values))):
            normal = {place: _normal(cell) for place, cell in cells.items() if cell is not None}
            for ref_place, row in islice(_addressed(chart, cells, result.tables), MOST_REFS_IN_A_ROW):
                ref, table = row["ref"], table_of(row["ref"])
                own, places = [_normal(row[c]) for c in wanted_columns(row)], shown[-1][ref]
                for place, cell in normal.items():
                    if cell in typed and _normal(ref) in typed:
                        continue
                    whole = any(_same(cell, value) for value in own)
                    key = (ref_place, table, place)
                    if whole or (cell not in typed and _is_excerpt(table, row, cell)):
                        places.append((key, whole))
                        agreement[key] += 1
                    elif cell not in ("", MASK):
                        agreement[key] -= 1
    credits = []
    for refs in shown:
        credits.append(Credit([], [], []))
        for ref, places in refs.items():
            # A column that is wrong for most of its rows holds a guess, which is right for some by chance.
            wholes = [whole for key, whole in places if agreement[key] > 0]
            retrieved, excerpted, unsupported = credits[-1]
            (retrieved if any(wholes) else excerpted if wholes else unsupported).append(ref)
    return credits


def _records(values: dict[Any, Any], path: str = "") -> Iterator[Cells]:
    """A row's plain cells, then those of each struct inside it."""
    yield {f"{path}.{key}": cell for key, cell in values.items() if not isinstance(cell, dict | list)}
    for key, cell in values.items():
        for inner in cell if isinstance(cell, list) else [cell]:
            if isinstance(inner, dict):
                yield from _records(inner, f"{path}.{key}")


def _addressed(chart: Chart, cells: Cells, tables: list[str]) -> Iterator[tuple[str, Row]]:
    for place, cell in cells.items():
        if isinstance(cell, str) and table_of(cell) in tables and (row := chart.row(cell)):
            yield place, row


def wanted_columns(row: Row) -> list[str]:
    """The columns of which one must come back beside this row's ref."""
    table = table_of(row["ref"])
    for columns in (TABLES[table].results, _descriptive_columns(table)):
        if filled := [column for column in columns if row[column] not in (None, "", MASK)]:
            return filled
    # A row with nothing to show has only its ref.
    return ["ref"]


@cache
def _descriptive_columns(table: str) -> tuple[str, ...]:
    return tuple(column for column in shown_columns(table) if not column.endswith(IDENTIFIERS))


@lru_cache(maxsize=256, typed=True)
def _normal(value: Any) -> float | str:
    """A value without what a harmless cast or change of case or spacing alters."""
    text = " ".join(str(value).lower().split()).removesuffix(" 00:00:00")
    try:
        return float(text) if text[-1:].isdigit() else text
    except ValueError:
        return text


def _same(cell: float | str, value: float | str) -> bool:
    """Equal, or rounded a little: 9 stands for 9.4, but 1 does not for 1.4."""
    if cell == value or isinstance(cell, str) or isinstance(value, str):
        return cell == value
    gap = abs(cell - value)
    rounded = any(round(cell, digits) == cell and gap <= 0.5001 / 10**digits for digits in range(7))
    return rounded and gap <= MOST_ROUNDING * abs(value)


def _is_excerpt(table: str, row: Row, cell: float | str) -> bool:
    if table not in NOTE_TABLES or not isinstance(cell, str) or len(cell) < SHORTEST_EXCERPT:
        return False
    return cell in str(_normal(row["text"] or ""))
