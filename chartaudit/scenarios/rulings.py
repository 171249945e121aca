"""A rule's rulings: checked and kept as Parquet, then read with their keys."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

import duckdb
import orjson

from chartaudit.chart.database import connect, literal, parquet
from chartaudit.scenarios.folder import COHORT, RULE, Mistakes, find_file
from chartaudit.scenarios.overturners import AUDIT
from chartaudit.scenarios.spec import Spec, unknown
from chartaudit.sources.source import table_file
from chartaudit.study.answers import Evidence, Frozen, Verdict
from chartaudit.study.cache import Cached, cached, last_made
from chartaudit.study.cases import PARAMETER_TYPES, AnswerKey, Period
from chartaudit.study.files import replacing

Parameters = Mapping[str, str]
ABSENT = "absent"
NO_RULE = "No rule gives a verdict."
OPTIONAL = {
    **dict.fromkeys(("verdict", "reason", "evidence", "row_sets", "spans", "facts"), "VARCHAR"),
    **dict.fromkeys(("settled", "first_gate"), "BOOLEAN"),
    **dict.fromkeys(("audit_start", "audit_end"), "TIMESTAMP"),
}


class Ruling(Frozen):
    """What a scenario's rule says of one case."""

    parameters: dict[str, str]
    subject_id: int
    verdict: Verdict | None
    reason: str
    settled: bool
    key: AnswerKey


class NamedRow(NamedTuple):
    name: str
    """A role, or a row set."""
    part: object
    ref: str


def rulings_file(cache: Path, spec: Spec) -> Path:
    return cache / "rulings" / f"{spec.slug}__rule.parquet"


def rulings_entry(cache: Path, spec: Spec, rule_version: str, given: Sequence[Parameters]) -> Cached:
    checked_against = [
        spec.parameters,
        list(spec.verdicts),
        _needs_window(spec),
        [*spec.spans],
        [*spec.facts],
    ]
    return cached(_entry_file(cache, spec), __name__, rule_version, checked_against, given)


def rulings_version(cache: Path, spec: Spec) -> str | None:
    """None while the scenario has no rulings, or they are being made again."""
    made = last_made(_entry_file(cache, spec))
    return made[0] if made and rulings_file(cache, spec).exists() else None


def pool_ruled(cache: Path, spec: Spec) -> int | None:
    """How many of the first candidates the rulings cover. None if they cover all, or there are none."""
    made = last_made(_entry_file(cache, spec))
    return int(made[1]) if made and made[1] else None


def _entry_file(cache: Path, spec: Spec) -> Path:
    return rulings_file(cache, spec).with_suffix(".version")


def identity(spec: Spec, parameters: Parameters) -> str:
    """What tells one case from every other."""
    return "|".join([spec.id, *(parameters[name] for name in spec.parameters)])


def register_given(database: duckdb.DuckDBPyConnection, cases: Mapping[str, Sequence[Parameters]]) -> None:
    """Make the view `given` of these cases, by scenario, with a typed column for every parameter."""
    shape = [dict.fromkeys(("scenario", *PARAMETER_TYPES), "varchar")]
    rows = [{"scenario": scenario, **case} for scenario in cases for case in cases[scenario]]
    # As JSON, since Arrow would import pandas to read a list.
    database.execute(
        "create or replace temp table given_text as select unnest(from_json(?, ?), recursive := true)",
        [orjson.dumps(rows).decode(), orjson.dumps(shape).decode()],
    )
    typed = ", ".join(f"{name}::{kind} as {name}" for name, kind in PARAMETER_TYPES.items())
    database.execute(f"create or replace temp view given as select scenario, {typed} from given_text")


def write_rulings(
    database: duckdb.DuckDBPyConnection, rule: str, spec: Spec, given: Sequence[Parameters], path: Path
) -> None:
    """Keep the table `rule` with every column. A given case that it lacks gets a row with no verdict."""
    found = {name.lower(): kind for name, kind, *_ in database.execute(f"describe {rule}").fetchall()}
    types = {name: PARAMETER_TYPES[name] for name in ("subject_id", *spec.parameters)} | OPTIONAL
    _refuse(spec, _column_mistakes(spec, found, list(types)))
    types |= {name: found[name] for name in OPTIONAL if found.get(name, "").startswith("STRUCT")}
    typed = ", ".join(
        f"{name if name in found else 'null'}::{kind} as {name}" for name, kind in types.items()
    )
    parameters = ", ".join(spec.parameters)
    register_given(database, {spec.id: given})
    try:
        with replacing(path) as scratch:
            database.execute(
                f"""copy (
                    with ruled as not materialized (select {typed} from {rule})
                    select * replace (
                        lower(verdict) as verdict,
                        coalesce(settled and verdict is not null, false) as settled,
                        coalesce(
                            if(trim(reason) != '', reason, 'The rule gives ' || verdict || '.'), '{NO_RULE}'
                        ) as reason
                    ) from (
                        from ruled
                        union all by name select {parameters} from given anti join ruled using ({parameters})
                    )
                ) to {literal(scratch)} (format parquet)"""
            )
            _refuse(spec, _row_mistakes(database, spec, scratch))
    except duckdb.ConversionException as error:
        _refuse(spec, str(error).splitlines()[:1])


def _refuse(spec: Spec, mistakes: Iterable[str]) -> None:
    if lines := [f"{find_file(spec.folder, RULE, COHORT)}: {mistake}" for mistake in mistakes]:
        raise Mistakes(lines)


def _column_mistakes(spec: Spec, columns: Mapping[str, str], known: Sequence[str]) -> Iterator[str]:
    yield from (f"It must select {name}." for name in known if name not in (*columns, *OPTIONAL))
    yield from filter(None, (unknown("column", name, known) for name in columns))
    for name in ("evidence", "row_sets"):
        if columns.get(name, "").endswith("]"):
            yield f"{name} must be a struct that names its rows, such as {{'dose': refs}}, and not a list."
    if ("verdict" in columns) != ("settled" in columns):
        yield "Select both verdict and settled, or neither. Only a settled verdict is a reference."
    if not find_file(spec.folder, RULE, COHORT):
        return
    if _needs_window(spec) and {"audit_start", "audit_end"} - set(columns):
        needing = "searches" if spec.searches else "overturners"
        yield f"The spec has {needing}, so select audit_start and audit_end: the window to search."
    for column, names, kind, example in (
        ("spans", spec.spans, r"TIMESTAMP(\[\]){1,2}", "[first_time, last_time]"),
        ("facts", spec.facts, "BOOLEAN", "a condition"),
    ):
        for name in names:
            if not re.search(rf'[( ]"?{re.escape(name)}"? {kind}[,)]', columns.get(column, "")):
                yield f"The spec lists {name} under {column}, so select {{'{name}': {example}}} as {column}."


def _needs_window(spec: Spec) -> bool:
    return bool(spec.searches) or any(overturner.during == AUDIT for overturner in spec.overturners)


def _row_mistakes(database: duckdb.DuckDBPyConnection, spec: Spec, rulings: Path) -> Iterator[str]:
    parameters = ", ".join(spec.parameters)
    empty = " or ".join(f"{name} is null" for name in ("subject_id", *spec.parameters))
    faults = {
        "have an empty parameter": f"bool_or({empty})",
        f"have a verdict other than the spec's: {', '.join(spec.verdicts)}": (
            f"bool_or(verdict not in [{', '.join(map(literal, spec.verdicts))}])"
        ),
        "have several rows that differ": "count(distinct hash(rulings)) > 1",
    }
    by_case = f"select {', '.join(faults.values())} from {parquet(rulings)} as rulings group by {parameters}"
    [counts] = database.execute(f"select count_if(columns(*)) from ({by_case})").fetchall()
    yield from (
        f"{count:,} of its cases {fault}." for fault, count in zip(faults, counts, strict=True) if count
    )


def read_verdicts(
    cache: Path, spec: Spec, patients: Collection[int] | None = None
) -> dict[str, Verdict | None]:
    """The rule's verdict on each case, by identity, among these patients or all.

    Cases from rows that point nowhere are left out.
    """
    known = known_sql(cache, spec)
    if patients is not None:
        known += f" where subject_id in (select unnest({list(patients)}::bigint[]))"
    with connect() as database:
        rows = database.execute(f"select identity, verdict from {rulings_sql(cache, spec)} {known}")
        return dict(rows.fetchall())


def known_sql(cache: Path, spec: Spec) -> str:
    """Joins that keep the cases whose patient and admission the source has."""
    known = f"semi join {parquet(table_file(cache, 'patients'))} using (subject_id)"
    if "hadm_id" in spec.parameters:
        known += f" semi join {parquet(table_file(cache, 'admissions'))} using (subject_id, hadm_id)"
    return known


def read_gated(cache: Path, spec: Spec) -> set[str]:
    """The cases that the rule says end at the first gate."""
    with connect() as database:
        rows = database.execute(f"select identity from {rulings_sql(cache, spec)} where first_gate")
        return {name for (name,) in rows.fetchall()}


def read_rulings(cache: Path, spec: Spec, identities: Collection[str]) -> dict[str, Ruling]:
    with connect() as database:
        rows = database.execute(
            f"""select identity, subject_id, verdict, reason, settled,
                evidence, row_sets, audit_start, audit_end, spans, facts
            from {rulings_sql(cache, spec)} where identity in (select unnest(?::varchar[]))""",
            [list(identities)],
        ).fetchall()
    return {
        name: Ruling(
            parameters=dict(zip(spec.parameters, name.split("|")[1:], strict=True)),
            subject_id=subject_id,
            verdict=verdict,
            reason=reason,
            settled=settled,
            key=_key(*key),
        )
        for name, subject_id, verdict, reason, settled, *key in rows
    }


def rulings_sql(cache: Path, spec: Spec) -> str:
    return f"(select {identity_sql(spec)} as identity, * from {parquet(rulings_file(cache, spec))})"


def identity_sql(spec: Spec) -> str:
    return f"concat_ws('|', {literal(spec.id)}, {', '.join(spec.parameters)})"


def _key(
    evidence: Any, row_sets: Any, start: datetime | None, end: datetime | None, spans: Any, facts: Any
) -> AnswerKey:
    cited = _by_name(evidence)
    absences = cited.pop(ABSENT, ())
    return AnswerKey(
        evidence=tuple(
            Evidence(ref=ref, role=name.partition("/")[0]) for name, refs in cited.items() for ref in refs
        ),
        absences=absences,
        row_sets=_by_name(row_sets),
        audit_start=start,
        audit_end=end,
        spans={name: periods for name, value in _fields(spans) if (periods := tuple(_periods(value)))},
        facts=tuple(name for name, true in _fields(facts) if true),
    )


def _fields(column: Any) -> list[tuple[str, Any]]:
    return sorted(column.items()) if isinstance(column, dict) else []


def _periods(value: Any) -> Iterator[Period]:
    """A span is a first and a last time, or a list of such pairs. One that lacks either is none."""
    match value:
        case [datetime() as start, datetime() as end] if start <= end:
            yield start, end
        case list():
            yield from sorted({period for item in value for period in _periods(item)})


def _by_name(column: dict[str, Any] | str | None) -> dict[str, tuple[str, ...]]:
    if isinstance(column, str):
        rows = _text_rows(column)
    else:
        rows = (row for name, value in (column or {}).items() for row in _rows(name, None, value))
    named = defaultdict(set)
    for name, part, ref in rows:
        named[name if part is None else f"{name}/{part}"].add(ref)
    return {name: tuple(sorted(refs)) for name, refs in sorted(named.items())}


def _rows(name: str, part: object, value: Any) -> Iterator[NamedRow]:
    """A struct's field holds a ref, a struct of `part` and `ref`, or a list of any of these."""
    if isinstance(value, list):
        yield from (row for item in value for row in _rows(name, part, item))
    elif isinstance(value, dict):
        yield from _rows(name, value.get("part"), value.get("ref"))
    elif value is not None:
        # admission_windows.summary_refs holds several.
        yield from (NamedRow(name, part, ref) for ref in str(value).split())


def _text_rows(text: str) -> Iterator[NamedRow]:
    """The form that the named_refs macro writes: `name=ref` or `name=part/ref`, with spaces between."""
    for entry in text.split():
        name, _, value = entry.partition("=")
        part, _, ref = value.rpartition("/")
        yield NamedRow(name, part or None, ref)
