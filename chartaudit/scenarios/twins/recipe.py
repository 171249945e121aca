"""A spec's `twins` block: which rows decide a case, and which bear on nothing."""

from typing import Self

from pydantic import Field, model_validator

from chartaudit.chart.chart import CHART_TABLES, chart_columns
from chartaudit.chart.schemas import ENCOUNTER_TABLES, TABLES
from chartaudit.study.answers import Frozen

TWIN_TABLES = tuple(name for name in CHART_TABLES if TABLES[name].module != "note")
"""A note can restate a removed fact, so twins have none."""

DETAILS = {table.parent: name for name, table in TABLES.items() if table.inherits}
OWNERS = {name: TABLES[name].key for name in (*ENCOUNTER_TABLES, *DETAILS)}
"""A row of these tables takes with it the rows that carry its id."""
CASE_TIMES = ("audit_start", "audit_end", "admittime", "dischtime")


class Moment(Frozen):
    at: str
    """One of CASE_TIMES, or a role: then the time of the latest row that the key cites in it."""
    hours: int = 0


class Rows(Frozen):
    tables: tuple[str, ...] = TWIN_TABLES
    where: dict[str, str] = {}
    """For each column, a pattern that it must match, in any letter case."""
    elsewhere: bool = False
    """Whether the rows of the case's own admission are left out."""

    @model_validator(mode="after")
    def _columns_exist(self) -> Self:
        for table in self.tables:
            if table not in TWIN_TABLES:
                raise ValueError(f"a twin has no table {table}")
            if strange := self.where.keys() - {column.name for column in chart_columns(table)}:
                raise ValueError(f"{table} has no column {min(strange)}")
        return self


class Recipe(Frozen):
    text: str
    """What the removed twin lacks."""
    after: Moment | None = None
    before: Moment | None = None
    remove: tuple[Rows, ...] = Field(min_length=1)
    """The decisive rows between those moments, with their copies, fallbacks and proxies."""
    spare: tuple[Rows, ...] = ()
    """What the control may lose, beside ALWAYS_SPARE."""

    @model_validator(mode="after")
    def _spare_rows_own_nothing(self) -> Self:
        if owners := OWNERS.keys() & {table for rows in self.spare for table in rows.tables}:
            raise ValueError(f"other rows depend on those of {min(owners)}, so they cannot be spare")
        return self


ALWAYS_SPARE = (
    Rows(
        tables=("labevents", "chartevents"),
        where={
            "label": "^(magnesium|phosph(ate|orous)|calcium(, total| non-ionized)|MCV|MCHC?|RDW.*"
            "|(absolute )?(baso|eosino)phil.*|(absolute )?(mono|lympho)cyte.*|cholesterol.*|triglyceride.*)$"
        },
    ),
    Rows(tables=("chartevents",), where={"category": r"^(Alarms|Skin - I|Access Lines - P)|\(Pulses\)"}),
)
"""No protocol that has twins reads these."""
