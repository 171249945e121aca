"""The chart's tables, as tables.yaml declares them."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import yaml

SCHEMA_FILE = Path(__file__).with_name("tables.yaml")
SQL_TYPES = {"": "VARCHAR", "int": "BIGINT", "float": "DOUBLE", "timestamp": "TIMESTAMP", "date": "DATE"}
CLERICAL_EVERYWHERE = (
    *("subject_id", "admit_provider_id", "enter_provider_id", "order_provider_id", "caregiver_id"),
    *("poe_seq", "emar_seq", "gsn", "ndc", "isopenbag", "continueinnextdept"),
    *("originalamount", "originalrate"),
)

Names = tuple[str, ...]


@dataclass(frozen=True)
class Column:
    name: str
    type: str
    """Its DuckDB type."""
    required: bool = False


@dataclass(frozen=True)
class Table:
    name: str
    module: str
    columns: tuple[Column, ...]
    key: str = ""  # Given only where it is unique.
    required: bool = False  # Every source must supply the table.
    extra: bool = False  # MIMIC-IV has no such table, so a source without it is not said to lack it.
    aliases: Names = ()  # What the published benchmark calls it.

    time: str = ""  # When a row's event happened, or began.
    end: str = ""  # When it ended.
    day: str = ""  # Its date, where it has no time of day.

    encounter: bool = False  # A row is an admission or a stay, which other rows name by its key.
    notes: bool = False  # A row is a note, in the column `text`.
    note_types: Names = ()  # Other words by which an agent may ask for these notes.
    parent: str = ""  # Tools show a row inside the row of this table that has its `parent_key`.
    parent_key: str = ""
    inherits: Names = ()  # A row that means little without these columns of its parent is a part of it.
    dictionary: str = ""  # The table whose `words` a chart adds to each row, matched by its `lookup`.
    lookup: Names = ()
    words: Names = ()

    names: Names = ()  # The columns that a tool's filter searches. The first is the row's name.
    results: Names = ()  # To see a row through SQL is to see one of these, and not only its name or time.
    clerical: Names = ()  # The columns that only run_sql shows, beside CLERICAL_EVERYWHERE.

    title: str = ""  # Its heading on a clinician's page.
    place: float = 0  # That page's headings go from the lowest place to the highest.
    groups: Names = ()  # The columns by which that page groups its rows.

    @property
    def column_names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def holds_patients(self) -> bool:
        return "subject_id" in self.column_names

    @property
    def stays(self) -> str:
        """The table of the stays that its stay_id names. Emergency and ICU ids are unrelated."""
        return "edstays" if self.module == "ed" else "icustays"

    @property
    def links(self) -> dict[str, Names]:
        """The patients, encounters and dictionary that its rows name, each by these columns."""
        links: dict[str, Names] = {t: (TABLES[t].key,) for t in ("patients", "admissions", self.stays)}
        if self.dictionary:
            links[self.dictionary] = TABLES[self.dictionary].lookup
        return {table: on for table, on in links.items() if table != self.name and on[0] in self.column_names}


def _column(declaration: str) -> Column:
    name, _, kind = declaration.removesuffix("!").partition(":")
    return Column(name, SQL_TYPES[kind], declaration.endswith("!"))


def _table(name: str, module: str, columns: str, **declared: Any) -> Table:
    for field in fields(Table):
        if field.type is Names and (names := declared.get(field.name)):
            declared[field.name] = tuple(names.split() if isinstance(names, str) else names)
    return Table(name, module, tuple(map(_column, columns.split())), **declared)


TABLES: dict[str, Table] = {
    name: _table(name, module, **declared)
    for module, tables in yaml.load(SCHEMA_FILE.read_text(), yaml.CSafeLoader).items()
    for name, declared in tables.items()
}
NOTE_TABLES = tuple(name for name, table in TABLES.items() if table.notes)
OTHER_NOTES = "notes"
"""The table of every note that is neither in `discharge` nor in `radiology`."""
NARRATIVE_TABLES = ("discharge", OTHER_NOTES)
"""The notes that can tell of anything."""
ENCOUNTER_TABLES = tuple(name for name, table in TABLES.items() if table.encounter)
DETAIL_TABLES = {table.parent: name for name, table in TABLES.items() if table.parent}
"""By parent."""
TABLE_ALIASES = {alias: name for name, table in TABLES.items() for alias in table.aliases}
_IDENTIFIED = [TABLES[name] for name in ("patients", *ENCOUNTER_TABLES, *NOTE_TABLES)]
ID_TABLES = {one.key: [table.name for table in _IDENTIFIED if table.key == one.key] for one in _IDENTIFIED}
"""The ids that a case may name, each with the tables where it is found."""
