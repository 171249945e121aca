"""What ingest made of the source files: which tables there are, and whether the data is restricted."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Literal

from chartaudit.chart.schemas import NOTE_TABLES, OTHER_NOTES
from chartaudit.sources.adapters.left_out import LeftOut
from chartaudit.study.answers import Frozen
from chartaudit.study.files import digest

SourceKind = Literal["synthetic", "open-demo", "restricted"]
MOST_NAMED = 50


class SourceTable(Frozen):
    rows: int
    fingerprint: str
    """Changes whenever the table's content may have."""


class Source(Frozen):
    kind: SourceKind
    tables: dict[str, SourceTable]
    """Only the tables that were supplied."""
    unread: tuple[str, ...] = ()
    """The data files in the source's folders that are no table of it."""
    unlike_demo: str = ""
    """The first table whose rows are not the open demo's."""
    clock: dict[str, str] = {}
    """The zone that its times carried, if any, with the place of one."""
    left_out: tuple[LeftOut, ...] = ()
    """What an adapter counted and did not keep, or kept in part."""
    carries: tuple[str, ...] | None = None
    """The concepts and itemids that mapping showed it to carry. None before that is known."""
    findings: str = ""
    """The digest of what mapping found."""

    @property
    def restricted(self) -> bool:
        return self.kind == "restricted"

    @property
    def rows(self) -> int:
        return sum(table.rows for table in self.tables.values())

    def only(self, tables: Collection[str]) -> "Source":
        return self.model_copy(update={"tables": {n: t for n, t in self.tables.items() if n in tables}})

    @property
    def has_notes(self) -> bool:
        return any(name in self.tables for name in NOTE_TABLES)

    @property
    def has_other_notes(self) -> bool:
        return OTHER_NOTES in self.tables

    @property
    def notices(self) -> list[str]:
        """What the user may not expect of the files that they gave."""
        notices = [unread_notice(self.unread)] if self.unread else []
        if rows := sum(one.rows for one in self.left_out if not one.kept):
            notices.append(
                f"The adapter left out {rows:,} rows. `chartaudit source check` says which, and why."
            )
        if self.unlike_demo not in ("", "patients"):
            notices.append(
                f"The patients are the open demo's, but the rows of {self.unlike_demo} are not, "
                "so the source is restricted."
            )
        return notices

    @property
    def fingerprint(self) -> str:
        return digest(self.model_dump(include={"kind", "tables"}))

    @property
    def rows_digest(self) -> str:
        return digest(self.model_dump(include={"tables"}))


def unread_notice(names: Sequence[str]) -> str:
    more = f", and {len(names) - MOST_NAMED:,} more" if len(names) > MOST_NAMED else ""
    return f"These data files in the source were not read: {', '.join(names[:MOST_NAMED])}{more}."


def table_file(cache: Path, table: str) -> Path:
    """A table's typed Parquet. One that was not supplied has a file with no rows, for dbt to bind to."""
    return cache / "mimic" / f"{table}.parquet"


def source_file(cache: Path) -> Path:
    return cache / "mimic" / "source.json"


def read_source(cache: Path) -> Source:
    return Source.model_validate_json(source_file(cache).read_bytes())
