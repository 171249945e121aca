"""What an adapter's models give: the chart's tables, with the source's own codes, units and words."""

from dataclasses import dataclass, field
from pathlib import Path

from chartaudit.chart.schemas import TABLES, Column, Table
from chartaudit.sources.adapters.left_out import LeftOut

DRUG_TABLES = ("emar", "prescriptions", "pharmacy", "medrecon", "pyxis")
DOSE_COLUMNS = ("dose_given", "dose_given_unit", "route", "infusion_rate", "infusion_rate_unit")
"""Those of emar_detail that a model of emar may give, to spare it a second model."""
MAPPED_COLUMNS = ("itemid", "icd_code", "icd_version")
"""Filled from code_system, code and label, and never by a model."""
ABOUT_A_ROW = ("place", "left_out", "mistake")
ADAPTED_TABLES = {name: table for name, table in TABLES.items() if table.holds_patients}


@dataclass(frozen=True)
class Unmapped:
    kind: str
    files: dict[str, Path]
    """Of the tables that have rows. Each has the columns of `unmapped_columns`, and those of the checks."""
    fingerprints: dict[str, str]
    left_out: tuple[LeftOut, ...]
    lost: dict[str, Path] = field(default_factory=dict)
    """By version, the files that count each patient's lost rows."""


def unmapped_columns(table: Table) -> list[Column]:
    extra: tuple[str, ...] = ()
    if "itemid" in table.column_names:
        extra = ("code_system", "code", *TABLES[table.dictionary].words)
    elif "icd_code" in table.column_names:
        extra = ("code_system", "code", "label")
    elif table.name in DRUG_TABLES:
        extra = ("code_system", "code", *(DOSE_COLUMNS if table.name == "emar" else ()))
    return [*table.columns, *(Column(name, "VARCHAR") for name in extra)]


def model_columns(table: Table) -> list[str]:
    """All that a model of this table may give."""
    names = [column.name for column in unmapped_columns(table) if column.name not in MAPPED_COLUMNS]
    return [*names, *(["birth_date"] if table.name == "patients" else []), *ABOUT_A_ROW]
