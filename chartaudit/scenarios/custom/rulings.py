"""A user's cohort, and any cases that they listed, in the shape of a shipped rule's rulings."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import duckdb

from chartaudit.chart.database import connect, literal, parquet
from chartaudit.scenarios.custom.folders import Mistakes
from chartaudit.scenarios.listings import Listed
from chartaudit.scenarios.rulings import rulings_file
from chartaudit.scenarios.spec import Spec, unknown
from chartaudit.study.answers import VERDICTS
from chartaudit.study.cases import PARAMETER_TYPES
from chartaudit.study.files import replacing
from chartaudit.study.folder import Study

OPTIONAL = {
    **dict.fromkeys(("verdict", "reason", "evidence", "row_sets"), "VARCHAR"),
    "settled": "BOOLEAN",
    **dict.fromkeys(("audit_start", "audit_end"), "TIMESTAMP"),
}
NO_RULE = "No rule gives a verdict."


def cohort_file(study: Study, spec: Spec) -> Path:
    """Where dbt leaves the rows of the scenario's cohort.sql."""
    return rulings_file(study, spec).with_name(f"{spec.slug}__own.parquet")


def write_own_rulings(study: Study, spec: Spec, sql: Path | None, listed: Sequence[Listed]) -> None:
    types = {name: PARAMETER_TYPES[name] for name in spec.parameters} | OPTIONAL
    parameters = ", ".join(spec.parameters)
    with connect() as database:
        database.execute(f"create table ruled ({', '.join(f'{n} {kind}' for n, kind in types.items())})")
        if sql and (mistakes := list(_load(database, spec, cohort_file(study, spec)))):
            raise Mistakes([f"{sql}: {mistake}" for mistake in mistakes])
        given = ", ".join(f"unnest(?::varchar[])::{types[name]} as {name}" for name in spec.parameters)
        database.execute(
            f"insert into ruled by name from (select {given}) anti join ruled using ({parameters})",
            [[case.parameters[name] for case in listed] for name in spec.parameters],
        )
        with replacing(rulings_file(study, spec)) as scratch:
            database.execute(
                f"""copy (select * replace (
                    coalesce(settled and verdict is not null, false) as settled,
                    coalesce(
                        nullif(trim(reason), ''), 'The rule gives ' || verdict || '.', {literal(NO_RULE)}
                    ) as reason
                ) from ruled) to {literal(scratch)} (format parquet)"""
            )


def _load(database: duckdb.DuckDBPyConnection, spec: Spec, rows: Path) -> Iterator[str]:
    columns = [name.lower() for name in database.sql(f"from {parquet(rows)}").columns]
    wrong = [f"It must select the parameter {name}." for name in spec.parameters if name not in columns]
    wrong += [
        message for name in columns if (message := unknown("column", name, [*spec.parameters, *OPTIONAL]))
    ]
    if ("verdict" in columns) != ("settled" in columns):
        wrong.append("Select both verdict and settled, or neither. Only a settled verdict is a reference.")
    if spec.searches and not {"audit_start", "audit_end"} <= set(columns):
        wrong.append("The spec has searches, so select audit_start and audit_end: the window to search.")
    if wrong:
        yield from wrong
        return
    try:
        database.execute(f"insert into ruled by name select distinct * from {parquet(rows)}")
    except duckdb.Error as error:
        yield str(error).splitlines()[0]
        return
    database.execute("update ruled set verdict = lower(verdict)")
    parameters = ", ".join(spec.parameters)
    faults = {
        "have an empty parameter": f"from ruled where {' is null or '.join(spec.parameters)} is null",
        f"have a verdict other than the spec's: {', '.join(spec.verdicts)}": (
            f"from ruled where verdict not in {(*(v for v in VERDICTS if v in spec.verdicts), '')}"
        ),
        "have several rows that differ": f"select {parameters} from ruled group by all having count(*) > 1",
    }
    for fault, query in faults.items():
        [(count,)] = database.execute(f"select count(*) from ({query})").fetchall()
        if count:
            yield f"{count:,} of its cases {fault}."
