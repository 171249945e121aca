"""The SQL that gives a model's rows the chart's columns and types, and finds the values that do not fit."""

from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches

from chartaudit.chart.database import literal
from chartaudit.chart.own_ids import (
    OWN_COLUMNS,
    ROW_STAND_INS,
    STAND_INS,
    chart_id_sql,
    chart_text_id_sql,
    stand_in_sql,
)
from chartaudit.chart.schemas import Column, Table
from chartaudit.sources.adapters.clock import clock_sql, zone_sql
from chartaudit.sources.adapters.unmapped import MAPPED_COLUMNS, model_columns, unmapped_columns
from chartaudit.study.errors import BadInput

BIRTH_DATE = Column("birth_date", "DATE")
ROUNDED_ID = r"\d\.\d+E\+\d+"
DECIMAL_COMMA = r"-?\d+,\d+"


@dataclass(frozen=True)
class TypedModel:
    table: Table
    given: Mapping[str, str]
    """The DuckDB type of each of the model's columns."""
    timezone: str | None
    file: str

    def __post_init__(self) -> None:
        known = model_columns(self.table)
        for name in (name for name in self.given if name not in known):
            if name in MAPPED_COLUMNS:
                advice = "Give code_system, code and label, from which it is filled."
            elif close := get_close_matches(name, known, n=1):
                advice = f"Did you mean {close[0]}?"
            else:
                advice = f"Name each column with `as`, from these: {', '.join(known)}."
            raise BadInput(f"{self.file}: {self.table.name} takes no column {name}. {advice}", public=True)

    @property
    def columns(self) -> list[Column]:
        return [*unmapped_columns(self.table), *([BIRTH_DATE] if self.table.name == "patients" else [])]

    def sql(self) -> str:
        """It adds _own (the key as written), _bad (a column and its text), _zones and _day_only."""
        texts = [f'{self._text(name)} as "_text_{name}"' for name in model_columns(self.table)]
        values = [f'{self._value(column)} as "{column.name}"' for column in self.columns]
        bad = " ".join(
            f"""when {misfit} then [{literal(column.name)}, "_text_{column.name}"]"""
            for column in self.columns
            if (misfit := self._misfit(column))
        )
        key, time = self.table.key, self.table.time
        times = [
            c.name for c in self.columns if c.type == "TIMESTAMP" and self.given.get(c.name) == "VARCHAR"
        ]
        zones = "" if self.timezone else ", ".join(zone_sql(f'"_text_{name}"') for name in times)
        timed = time in self.given and time != self.table.day
        kept = [f'"{name}" as "_given_{name}"' for name in self.given]
        return f"""select {", ".join(f'"{column.name}"' for column in self.columns)},
                coalesce(_text_place, {literal(self.file)}) as place,
                _text_left_out as left_out, _text_mistake as mistake,
                {f'"_text_{key}"' if key in OWN_COLUMNS or key in self.given else "null::varchar"} as _own,
                case when false then null::varchar[] {bad} end as _bad,
                list_distinct([{zones}]::varchar[]) as _zones,
                {f'''length("_text_{time}") <= 10''' if timed else "false"} as _day_only
            from (select *, {", ".join(values)}
                from (select {", ".join(kept + texts)} from "{self.table.name}"))"""

    def _text(self, name: str) -> str:
        if not (kind := self.given.get(name)):
            return "null::varchar"
        if kind in ("DOUBLE", "FLOAT"):
            return rf"""regexp_replace("{name}"::varchar, '\.0$', '')"""
        if kind == "TIMESTAMP WITH TIME ZONE":
            return f"""timezone('UTC', "{name}")::varchar || 'Z'"""
        text = f'"{name}"::integer::varchar' if kind == "BOOLEAN" else f'"{name}"::varchar'
        if name == "text":
            return f"nullif(replace({text}, chr(13) || chr(10), chr(10)), '')"
        # Trimming is slow, and few cells need it.
        return f"nullif(case when {text} ^@ ' ' or suffix({text}, ' ') then trim({text}) else {text} end, '')"

    def _value(self, column: Column) -> str:
        text = f'"_text_{column.name}"'
        if column.name not in self.given:
            return f"null::{column.type}"
        if is_id(column):
            room = ROW_STAND_INS if column.name.endswith("event_id") else STAND_INS
            return chart_id_sql(text, room) if column.type == "BIGINT" else chart_text_id_sql(text)
        if column.type == "VARCHAR":
            return text
        if self.given[column.name] == column.type:
            return f'"_given_{column.name}"'
        if column.type == "BIGINT":
            return (
                rf"case when regexp_full_match({text}, '[+-]?\d+(\.0*)?') then try_cast({text} as bigint) end"
            )
        if column.type == "DOUBLE":
            return _number(text)
        if column is BIRTH_DATE:
            # The middle of a year or a month is the least wrong day.
            text = f"({text} || case length({text}) when 4 then '-07-01' when 7 then '-15' else '' end)"
        return f"{clock_sql(text, self.timezone)}::{column.type}"

    def _misfit(self, column: Column) -> str | None:
        text = f'"_text_{column.name}"'
        if column.name not in self.given:
            return None
        if is_id(column):
            return f"'E+' in {text} and regexp_full_match({text}, '{ROUNDED_ID}')"
        if column.name == "value" and column.type == "VARCHAR":
            return f"valuenum is null and ',' in {text} and regexp_full_match({text}, '{DECIMAL_COMMA}')"
        if column.type in ("VARCHAR", self.given[column.name]):
            return None
        return f'"{column.name}" is null and {text} is not null'


def is_id(column: Column) -> bool:
    return column.name.endswith(("_id", "orderid"))


def filled_in(table: Table) -> dict[str, str]:
    """SQL over the typed columns, for those that follow from others where a model leaves them null."""
    names, filled = table.column_names, {}
    if {"value", "valuenum"} <= {*names}:
        filled = {"valuenum": _number("value"), "value": r"regexp_replace(valuenum::varchar, '\.0$', '')"}
    if table.name == "labevents":
        filled["specimen_id"] = _made_id("subject_id, charttime, fluid", "BIGINT", STAND_INS)
    elif table.name == "microbiologyevents":
        specimen = "subject_id, coalesce(charttime, chartdate), spec_type_desc"
        filled["micro_specimen_id"] = _made_id(specimen, "BIGINT", STAND_INS)
        filled["chartdate"] = "date_trunc('day', charttime)"
    elif table.name == "admissions":
        filled["hospital_expire_flag"] = "case when deathtime is not null then 1 end"
    elif table.name == "icustays":
        filled["los"] = "epoch(outtime - intime) / 86400"
    if table.key and table.key not in ("subject_id", "hadm_id", "stay_id"):
        columns = {column.name: column.type for column in unmapped_columns(table)}
        # A null keeps its place between two separators, so that it cannot pass for its neighbour.
        row = ", '', ".join(f'"{name}"' for name in columns if name != table.key)
        filled[table.key] = _made_id(row, columns[table.key], STAND_INS if table.notes else ROW_STAND_INS)
    return {name: f'coalesce("{name}", {sql})' for name, sql in filled.items()}


def _number(text: str) -> str:
    number = f"try_cast({text} as double)"
    return f"case when isfinite({number}) and '_' not in {text} then {number} end"


def _made_id(values: str, kind: str, room: int) -> str:
    return f"({stand_in_sql(f'concat_ws(chr(31), {values})', room)})::{kind}"
