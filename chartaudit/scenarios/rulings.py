"""What dbt is given and what it hands back: case parameters in, each rule's rulings out."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from datetime import datetime
from pathlib import Path

import pyarrow as pa

from chartaudit.chart.database import connect, literal, parquet
from chartaudit.scenarios.spec import Spec
from chartaudit.sources.source import table_file
from chartaudit.study.answers import Evidence, Frozen, Verdict
from chartaudit.study.cases import PARAMETER_TYPES, AnswerKey
from chartaudit.study.files import replacing
from chartaudit.study.folder import Study

ABSENT = "absent"


class Ruling(Frozen):
    """One row of a scenario's rule."""

    parameters: dict[str, str]
    subject_id: int
    verdict: Verdict | None
    reason: str
    settled: bool
    key: AnswerKey


def given_cases_file(study: Study) -> Path:
    return study.cache / "given_cases.parquet"


def rulings_file(study: Study, spec: Spec) -> Path:
    return study.cache / "rulings" / f"{spec.slug}__rule.parquet"


def stamp_file(study: Study, spec: Spec) -> Path:
    return rulings_file(study, spec).with_suffix(".stamp")


def read_stamp(study: Study, spec: Spec) -> str | None:
    """The digest of what the scenario's rulings were made from, or None if there are none."""
    built = stamp_file(study, spec).exists() and rulings_file(study, spec).exists()
    return stamp_file(study, spec).read_text() if built else None


def identity(spec: Spec, parameters: Mapping[str, str]) -> str:
    """What tells one case from every other."""
    return "|".join([spec.id, *(parameters[name] for name in spec.parameters)])


def write_given_cases(study: Study, cases: Iterable[tuple[str, Mapping[str, str]]]) -> None:
    """Hand the rules cases, as (scenario, parameters), that their own cohorts may not select."""
    schema = pa.schema([(name, pa.string()) for name in ("scenario", *PARAMETER_TYPES)])
    rows = pa.Table.from_pylist([{"scenario": scenario, **given} for scenario, given in cases], schema)
    typed = ", ".join(f"cast({name} as {kind}) as {name}" for name, kind in PARAMETER_TYPES.items())
    with connect() as database, replacing(given_cases_file(study)) as scratch:
        database.register("given", rows)
        database.execute(f"copy (select scenario, {typed} from given) to {literal(scratch)} (format parquet)")


def read_verdicts(study: Study, spec: Spec) -> dict[str, Verdict | None]:
    """The rule's verdict on each case, by identity. Cases from rows that point nowhere are left out."""
    known = f"semi join {parquet(table_file(study, 'patients'))} using (subject_id)"
    if "hadm_id" in spec.parameters:
        known += f" semi join {parquet(table_file(study, 'admissions'))} using (subject_id, hadm_id)"
    with connect() as database:
        rows = database.execute(f"select identity, verdict from {_rulings_sql(study, spec)} {known}")
        return dict(rows.fetchall())


def read_rulings(study: Study, spec: Spec, identities: Collection[str]) -> dict[str, Ruling]:
    with connect() as database:
        rows = database.execute(
            f"""select identity, subject_id, verdict, reason, settled,
                evidence, row_sets, audit_start, audit_end
            from {_rulings_sql(study, spec)} where identity in (select unnest(?::varchar[]))""",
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


def _rulings_sql(study: Study, spec: Spec) -> str:
    name = f"concat_ws('|', {literal(spec.id)}, {', '.join(spec.parameters)})"
    return f"(select {name} as identity, * from {parquet(rulings_file(study, spec))})"


def _key(
    evidence: str | None, row_sets: str | None, start: datetime | None, end: datetime | None
) -> AnswerKey:
    cited = _named_refs(evidence)
    absences = cited.pop(ABSENT, ())
    return AnswerKey(
        evidence=tuple(
            Evidence(ref=ref, role=name.partition("/")[0]) for name, refs in cited.items() for ref in refs
        ),
        absences=absences,
        row_sets=_named_refs(row_sets),
        audit_start=start,
        audit_end=end,
    )


def _named_refs(text: str | None) -> dict[str, tuple[str, ...]]:
    """Read what the named_refs macro wrote: `name=ref` or `name=part/ref`, with spaces between."""
    named = defaultdict(set)
    for entry in (text or "").split():
        name, _, value = entry.partition("=")
        part, _, ref = value.rpartition("/")
        named[f"{name}/{part}" if part else name].add(ref)
    return {name: tuple(sorted(refs)) for name, refs in sorted(named.items())}
