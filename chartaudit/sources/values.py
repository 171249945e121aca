"""The SQL that turns a cell's text into its declared type. Every file format goes through it.

DuckDB's own casts are too forgiving: they round 123.5, drop a "PM" and read 01-02-03 as the year 1.
"""

import re
from dataclasses import dataclass

from chartaudit.chart.database import literal
from chartaudit.chart.schemas import Column

CODE_WIDTHS = {"ndc": 11, "gsn": 6, "etccode": 8, "drg_code": 3, "hcpcs_cd": 5}
"""Codes of one width, whose zeros can be put back after a tool took them for numbers."""

_DATE = r"\d{4}[-/]\d\d?[-/]\d\d?"
ZONE = r"Z| UTC| GMT| ?[+-]\d\d(?::?\d\d)?"
_ZONE = f"({ZONE})?"
_EXPONENT = r"\d(\.\d+)?[eE]\+?\d\d?"
_COMPLAINT = re.compile(r"bad value in (\w+): ([0-9A-F]*)")


@dataclass(frozen=True)
class BadValue:
    column: str
    text: str


def typed_sql(column: Column) -> str:
    """SQL over a text column of the same name. It stops the query at a value that does not fit."""
    cell = f'"{column.name}"'
    bare = f"trim({cell})"
    refuse = f"error('bad value in {column.name}: ' || hex({cell}))"

    def when(pattern: str, value: str) -> str:
        return f"when regexp_full_match({bare}, {literal(pattern)}) then coalesce({value}, {refuse})"

    # Each type's first branch is the cheap test that a clean file passes.
    if column.type == "BIGINT":
        branches = f"when try_cast({cell} as bigint)::varchar = {cell} then {cell}::bigint " + when(
            r"[+-]?\d+(\.0*)?", f"try_cast(split_part({bare}, '.', 1) as bigint)"
        )
        branches += when(_EXPONENT, _unrounded(bare))
    elif column.type == "DOUBLE":
        branches = f"when isfinite(try_cast({cell} as double)) and '_' not in {cell} then {cell}::double"
    elif column.type == "TIMESTAMP":
        # MIMIC's times are clock times, so a zone that a tool attached is dropped. See time_zones.py.
        clock = rf"regexp_extract({bare}, '^[\d/-]+(( +|T)[\d:.]+)?')"
        branches = (
            f"when {cell} like '____-__-__ __:__:__' then coalesce(try_cast({cell} as timestamp), {refuse}) "
            + when(rf"{_DATE}(( +|T)\d\d?:\d\d(:\d\d(\.\d+)?)?{_ZONE})?", f"try_cast({clock} as timestamp)")
        )
    elif column.type == "DATE":
        day = f"try_cast(regexp_extract({bare}, '^{_DATE}') as date)"
        branches = when(rf"{_DATE}([ T]00?:00(:00(\.0+)?)?{_ZONE})?", day)
    elif column.name == "icd_code":
        branches = when("[A-Za-z0-9]+", f"upper({bare})")
    elif width := CODE_WIDTHS.get(column.name):
        digits = f"split_part({bare}, '.', 1)"
        # MIMIC writes a lone 0 where there is no code.
        branches = (
            when(r"0(\.0)?", "'0'")
            + when(rf"\d{{1,{width}}}(\.0)?", f"lpad({digits}, {width}, '0')")
            + when(_EXPONENT, f"printf('%0{width}d', {_unrounded(bare)})")
            + f" when {cell} <> '' then {cell}"
        )
    else:
        return f"nullif({cell}, '')"
    return f"case when {cell} is null then null {branches} when {bare} <> '' then {refuse} end"


def _unrounded(text: str) -> str:
    """The whole number that is written with an exponent, or null if digits may have been rounded away."""
    number = f"try_cast({text} as double)"
    power = rf"try_cast(regexp_extract({text}, '\d+$') as integer)"
    every_digit = rf"length(regexp_extract({text}, '\.(\d+)', 1)) >= {power}"
    # R uses an exponent only where that is exact and shorter, and Java never rounds. Excel writes 2.9E+07.
    by_r = rf"regexp_full_match({text}, '[1-9](\.\d*[1-9])?e\+\d\d') and length({text}) <= {power}"
    by_java = rf"regexp_full_match({text}, '[1-9]\.(0|\d*[1-9])E[1-9]\d?') and {power} >= 7"
    exact = f"({every_digit} or {by_r} or {by_java}) and {number} = floor({number}) and {number} < 1e15"
    return f"case when {exact} then try_cast({number} as bigint) end"


def is_code(column: Column) -> bool:
    """Whether this text column has its spelling put right."""
    return column.name == "icd_code" or column.name in CODE_WIDTHS


def bad_value_in(message: str) -> BadValue | None:
    """The value that stopped a query, from DuckDB's message."""
    match = _COMPLAINT.search(message)
    return BadValue(match[1], bytes.fromhex(match[2]).decode()) if match else None


def complaint(column: Column, text: str) -> str:
    """What is wrong with a value, and how to put it right."""
    # A shifted row can put a whole note here.
    shown = repr(text if len(text) <= 30 else f"{text[:30]}...")
    if text.strip().lower() in ("na", "n/a", "#n/a", "nan", "nat", "null", "none", r"\n"):
        return f"{shown} is not a value. Leave missing values empty"
    if column.type in ("DATE", "TIMESTAMP") and re.match(r"\s*\d\d?[-/.]\d\d?[-/.]\d", text):
        return f"{shown} is ambiguous: either the day or the month may come first. Write YYYY-MM-DD"
    if column.type != "DOUBLE" and re.fullmatch(_EXPONENT, text.strip()):
        return f"{shown} is not a whole number in plain digits, and may have been rounded. Export every digit"
    expected = {
        "BIGINT": "a whole number in plain digits",
        "DOUBLE": "a number such as 1234.5",
        "TIMESTAMP": "a time of the form YYYY-MM-DD HH:MM:SS",
        "DATE": "a date of the form YYYY-MM-DD",
        "VARCHAR": "an ICD code as MIMIC-IV writes it, with its leading zeros and no dot",
    }
    return f"{shown} is not {expected[column.type]}"
