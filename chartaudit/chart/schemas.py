"""The declared schemas of MIMIC-IV's tables."""

from dataclasses import dataclass
from pathlib import Path

import yaml

SCHEMA_FILE = Path(__file__).with_name("tables.yaml")
SQL_TYPES = {"": "VARCHAR", "int": "BIGINT", "float": "DOUBLE", "timestamp": "TIMESTAMP", "date": "DATE"}
NOTE_TABLES = ("discharge", "radiology")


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
    key: str | None = None
    time: str | None = None

    @property
    def column_names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def holds_patients(self) -> bool:
        return "subject_id" in self.column_names


def _column(declaration: str) -> Column:
    name, _, kind = declaration.removesuffix("!").partition(":")
    return Column(name, SQL_TYPES[kind], declaration.endswith("!"))


TABLES: dict[str, Table] = {
    name: Table(
        name, module, tuple(map(_column, table["columns"].split())), table.get("key"), table.get("time")
    )
    for module, tables in yaml.safe_load(SCHEMA_FILE.read_text()).items()
    for name, table in tables.items()
}
