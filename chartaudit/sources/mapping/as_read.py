"""A source's tables before mapping, and the counts that mapping asks of them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import duckdb
import orjson

from chartaudit.chart.database import connect, literal, parquet
from chartaudit.sources.source import Source
from chartaudit.study.cache import cached

CODE = "if(code is null, 'label:' || coalesce(label, ''), coalesce(code_system, 'local') || ':' || code)"
"""Of an adapter's row."""
CODE_COLUMNS = ("code_system", "code", "label")
"""All that a lookup may read beside the chart's own columns."""
TALLIED_TABLES = ("labevents", "chartevents")
"""The largest tables. Each is counted in several ways, and its readings repeat."""
READING = ("itemid", *CODE_COLUMNS, "fluid", "category", "value", "valuenum", "valueuom")


def among(key: str, codes: Iterable[str | int]) -> str:
    """SQL that is true of the rows with one of these codes."""
    listed = dict.fromkeys(literal(code) if isinstance(code, str) else str(code) for code in codes)
    return f"{key} in ({', '.join(listed)})" if listed else "false"


def rows_where(condition: str = "true") -> str:
    """SQL that counts the rows of which this is true, for `AsRead.count`."""
    return f"sum(if({condition}, copies, 0))::bigint"


@dataclass(frozen=True)
class AsRead:
    cache: Path
    source: Source
    """Its tables are those that were supplied, with the fingerprints of `files`."""
    files: Mapping[str, Path]
    """A table that was not supplied may have one, with no rows."""
    coded: bool = False
    """Whether rows have code_system, code and label, as an adapter's do, in place of dictionaries."""
    lost: Mapping[str, Path] = field(default_factory=dict)
    """By version, the files that count what an adapter lost."""

    @cached_property
    def _database(self) -> duckdb.DuckDBPyConnection:
        return connect(self.cache / "counts" / "spill")

    def has(self, table: str) -> bool:
        return table in self.source.tables and self.source.tables[table].rows > 0

    def ask(self, table: str, about: str, sql: str) -> list[list[Any]]:
        """Query the table, as `theirs`. The answer is kept, so a new sheet counts no row again."""
        return self._ask(table, about, sql, lambda: f"from {parquet(self.files[table])}")

    def count(self, table: str, about: str, sql: str) -> list[list[Any]]:
        """Like `ask`, but a row of `theirs` stands for `copies` rows, and may have only READING's columns."""
        return self._ask(table, about, sql, lambda: self._tally(table))

    def _tally(self, table: str) -> str:
        rows = parquet(self.files[table])
        if table not in TALLIED_TABLES:
            return f"select *, 1 as copies from {rows}"
        self._database.execute(
            f"""create table if not exists {table} as
            select columns(lambda name: name in {READING}), count(*) as copies from {rows} group by all"""
        )
        return f"from {table}"

    def _ask(self, table: str, about: str, sql: str, theirs: Callable[[], str]) -> list[list[Any]]:
        if not self.has(table):
            return []

        def answer() -> bytes:
            self._database.execute(f"create or replace view theirs as {theirs()}")
            return orjson.dumps(self._database.execute(sql).fetchall())

        path = self.cache / "counts" / f"{table}.{about}.json"
        rows: list[list[Any]] = orjson.loads(
            cached(path, __name__, self.source.tables[table].fingerprint, sql).get(answer)
        )
        return rows


@dataclass
class Lookup:
    """New values for the rows in which the SQL `key` has one of some values."""

    key: str
    types: dict[str, str]
    rows: dict[str, list[Any]]
    columns: dict[str, str]
    """SQL for each column that changes, in which `$` stands for the row that was looked up."""


@dataclass
class Changes:
    lookups: dict[str, list[Lookup]] = field(default_factory=lambda: defaultdict(list))
    """By table."""
    definitions: dict[str, list[dict[str, Any]]] = field(default_factory=lambda: defaultdict(list))
    """By dictionary, rows that are added to it, or take the place of those with the same code."""
