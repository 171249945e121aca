"""A source table against its expectations, in bounded memory.

DuckDB sorts the rows into kinds that no expectation can tell apart. Great Expectations judges one row of each
kind, and that row counts for all the others. It also counts for rows of that kind in other columns and
tables, since most expectations differ only in the column that they name.
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import duckdb
import great_expectations.expectations as gxe
import numpy as np
import pandas as pd

from chartaudit.chart.codes import KNOWN_LABELS
from chartaudit.chart.database import literal, parquet
from chartaudit.chart.schemas import TABLES, Table
from chartaudit.sources.check_report import CheckReport, Count, report_on
from chartaudit.sources.table_expectations import (
    PATIENTS_SAMPLED,
    row_expectations,
    size_expectations,
    uniqueness,
)
from chartaudit.sources.validation import is_oddity, unexpected_rows

COMPARING = {
    *(gxe.ExpectColumnValuesToBeNull, gxe.ExpectColumnValuesToNotBeNull, gxe.ExpectColumnValuesToBeBetween),
    *(gxe.ExpectColumnPairValuesToBeEqual, gxe.ExpectColumnPairValuesAToBeGreaterThanB),
    gxe.ExpectColumnValuesToNotBeInSet,
}
"""The expectations whose outcome follows from `_questions`."""
HASHES_AT_ONCE = 80_000_000
"""They take 1.5 GB, and each further part reads the whole column again."""
COLUMN_FIELDS = ("column", "column_A", "column_B")
NO_PART_OF_THE_TEST = {*COLUMN_FIELDS, "description", "notes", "meta", "severity", "mostly"}

_breaks: dict[Hashable, bool] = {}
"""What Great Expectations has said, by `_trials`."""


def validate_table(
    database: duckdb.DuckDBPyConnection, table: Table, files: Mapping[str, Path], rows: int, *, examples: bool
) -> CheckReport:
    """`files` has the table, and the supplied ones that it links to. `examples` lets failures quote an id."""
    _, sizes = _judged(database, f"select {rows} as row_count", list(size_expectations(table)))
    counts = [Count(is_oddity(size), size.description, len(found), 0, size.notes) for size, found in sizes]
    if table.key or table.holds_patients:
        repeats = _repeats(database, table, files, rows)
        counts += [
            _count(table, repeats, *one, examples) for one in unexpected_rows(repeats, [uniqueness(table)])
        ]
    ids = [name for name in table.column_names if name in (table.key, "subject_id")]
    kinds, broken = _judged(database, _linked_rows(table, files), list(row_expectations(table, files)), ids)
    return report_on([*counts, *(_count(table, kinds, *one, examples) for one in broken)])


def _count(table: Table, kinds: pd.DataFrame, expectation: Any, found: pd.DataFrame, examples: bool) -> Count:
    meta = expectation.meta or {}
    # A share of faulty links is of the rows that have the id.
    among = int((kinds.dropna(subset=meta["id"]) if "id" in meta else kinds)["stands_for"].sum())
    count, share = int(found["stands_for"].sum()), round(1 - expectation.mostly, 6)
    # A row is shown by the id that is at fault, or else by one that it has.
    ids = (name for name in (meta.get("id"), table.key, "subject_id") if name in found)
    shown = next((name for name in ids if count and examples and found[name].notna().any()), None)
    example = f" (such as {shown} {found[shown].dropna().min()})" if shown else ""
    limit = f", more than the {share:.0%} allowed" if share else ""
    failure = (
        f"{table.name}.{meta.get('id') or _columns(expectation)[0]}: {count:,} of {among:,} rows "
        f"{'has' if count == 1 else 'have'} {expectation.description}{example}{limit}. {expectation.notes}"
    )
    allowed = max(int(among * share), meta.get("tolerated", 0))
    return Count(is_oddity(expectation), f"rows with {expectation.description}", count, allowed, failure)


def _judged(
    database: duckdb.DuckDBPyConnection, rows: str, suite: Sequence[gxe.Expectation], ids: Sequence[str] = ()
) -> tuple[pd.DataFrame, list[tuple[Any, pd.DataFrame]]]:
    """One row of each kind that this query gives, and each expectation with those that break it."""
    questions = sorted({question for expectation in suite for question in _questions(expectation)})
    kinds = _kinds(database, rows, questions, ids)
    trials = [_trials(expectation, questions, kinds["answers"].tolist()) for expectation in suite]
    for expectation, ones in zip(suite, trials, strict=True):
        if not _breaks.keys() >= set(ones):
            [(_, found)] = unexpected_rows(kinds, [expectation])
            _breaks.update(zip(ones, kinds.index.isin(found.index), strict=True))
    return kinds, [
        (e, kinds.loc[[_breaks[one] for one in ones]]) for e, ones in zip(suite, trials, strict=True)
    ]


def _trials(
    expectation: gxe.Expectation, questions: Sequence[tuple[str, str]], answers: Sequence[int]
) -> list[Hashable]:
    """For each kind of row, all that decides whether it breaks this expectation, whatever its columns."""
    own, places = list(_questions(expectation)), {name: n for n, name in enumerate(_columns(expectation))}
    settings = [(name, repr(value)) for name, value in expectation if name not in NO_PART_OF_THE_TEST]
    test = (type(expectation), *settings, *(places.get(column, column) for column, _ in own))
    bits = [questions.index(question) for question in own]
    return [(test, *(kind >> bit & 1 for bit in bits)) for kind in answers]


def _kinds(
    database: duckdb.DuckDBPyConnection, rows: str, questions: Sequence[tuple[str, str]], ids: Sequence[str]
) -> pd.DataFrame:
    """One row of each kind, from one pass. `answers` has a bit for each question."""
    columns = {*ids, *(column for column, _ in questions)}
    row = ", ".join(f'"{name}"' for name in sorted(columns))
    # Grouping by one number is much quicker than by each answer.
    kind = " | ".join(f"""if("{column}" {test}, {1 << n}, 0)""" for n, (column, test) in enumerate(questions))
    kinds = database.sql(
        f"""select unnest(first(struct_pack({row}))), count(*) as stands_for, {kind} as answers
        from ({rows}) group by answers"""
    )
    # As floats, large ids would lose digits.
    return pd.DataFrame(kinds.to_arrow_table().to_pandas(integer_object_nulls=True))


def _columns(expectation: gxe.Expectation) -> list[str]:
    return [name for field in COLUMN_FIELDS if (name := getattr(expectation, field, ""))]


def _questions(expectation: gxe.Expectation) -> Iterator[tuple[str, str]]:
    """All that the expectation can ask of a row, each as a column and the rest of a SQL test."""
    if type(expectation) not in COMPARING:
        raise NotImplementedError(f"Rows cannot be sorted into kinds for {type(expectation).__name__}.")
    column, *others = _columns(expectation)
    limits = [getattr(expectation, "min_value", None), getattr(expectation, "max_value", None)]
    constants = [(column, value) for value in (*limits, *getattr(expectation, "value_set", ()))]
    conditions = [expectation.row_condition] if expectation.row_condition else []
    for condition in conditions:
        if hasattr(condition, "conditions"):
            conditions += condition.conditions
        else:
            constants.append((condition.column.name, getattr(condition, "parameter", None)))
    yield from ((name, "is null") for name in (*others, *dict(constants)))
    compared = [(name, literal(value)) for name, value in constants if value is not None]
    for name, other in (*compared, *((column, f'"{other}"') for other in others)):
        yield from ((name, f"{sign} {other}") for sign in "<=")


def _linked_rows(table: Table, files: Mapping[str, Path]) -> str:
    """The table's rows, each beside what it links to and is compared with."""
    added, joins = ["t.*"], []
    for parent, on in table.links.items():
        if parent in files:
            keys, owner = ", ".join(on), ("subject_id",) * TABLES[parent].encounter
            added += [f'{parent}.{name} as "{parent}.{name}"' for name in (on[0], *owner)]
            # Grouped, so that a repeated key fails its own table's check and no other.
            joins.append(
                f"""left join (
                    select {keys} {", min(subject_id) as subject_id" * len(owner)}
                    from {parquet(files[parent])} group by {keys}
                ) as {parent} on {" and ".join(f"t.{key} = {parent}.{key}" for key in on)}"""
            )
    if labels := KNOWN_LABELS.get(table.name):
        known = " ".join(f"when {itemid} then {literal(label.lower())}" for itemid, label in labels.items())
        added = [
            "t.* replace (trim(lower(coalesce(label, ''))) as label)",
            f"case itemid {known} end as known_label",
        ]
    if table.name == "admissions":
        added.append(
            """max(dischtime) over (partition by t.subject_id order by admittime, hadm_id
            rows between unbounded preceding and 1 preceding) as earlier_dischtime"""
        )
    return f"select {', '.join(added)} from {parquet(files[table.name])} as t {' '.join(joins)}"


def _hashes_repeat(database: duckdb.DuckDBPyConnection, values: str, rows: int) -> bool:
    """Sorting hashes is several times quicker than counting each value, and spills nothing to disk."""
    parts = rows // HASHES_AT_ONCE + 1
    for part in range(parts):
        query = f"select hash(value) as hashed from ({values}) where hashed % {parts} = {part}"
        hashes = np.asarray(database.sql(query).fetchnumpy()["hashed"])
        hashes.sort()
        if (hashes[1:] == hashes[:-1]).any():
            return True
    return False


def _repeats(
    database: duckdb.DuckDBPyConnection, table: Table, files: Mapping[str, Path], size: int
) -> pd.DataFrame:
    """If any value repeats: one such, twice, to stand for every repeat, and a null for the other rows."""
    values = f"select {table.key} as value from {parquet(files[table.name])} where {table.key} is not null"
    if not table.key:
        # Comparing whole rows takes memory, so this looks at a sample of patients.
        first = f"select subject_id from {parquet(files['patients'])} order by 1 limit {PATIENTS_SAMPLED}"
        [(last,)] = database.execute(f"select coalesce(max(subject_id), 0) from ({first})").fetchall()
        values = f"select hash(t) as value from {parquet(files[table.name])} as t where subject_id <= {last}"
    value, distinct, repeats = None, 0, 0
    if not table.key or _hashes_repeat(database, values, size):
        [(value, distinct, repeats)] = database.execute(
            f"""select min(value) filter (copies > 1), count(*), coalesce(sum(copies - 1), 0)
            from (select value, count(*) as copies from ({values}) group by value)"""
        ).fetchall()
    rows = {table.key or "*": [None, value, value], "stands_for": [distinct, 0, repeats]}
    return pd.DataFrame(rows, dtype=object).head(3 if repeats else 0)
