"""Checks on the cases, before any system is asked one."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import orjson

from chartaudit.chart.database import connect, parquet
from chartaudit.chart.schemas import ID_TABLES
from chartaudit.scenarios.case_kinds import Ids, Kind, kinds_of, usual_kinds
from chartaudit.scenarios.catalogue import catalogue
from chartaudit.scenarios.spec import spec_digest
from chartaudit.sources.check_report import CheckReport, Count, importing_checks, report_on
from chartaudit.sources.source import read_source, table_file
from chartaudit.study.cache import cached
from chartaudit.study.cases import Case
from chartaudit.study.files import digest


class _Judged(NamedTuple):
    """An expectation."""

    column: str
    description: str
    oddity: bool
    broken_by: set[Kind]


def check_cases(cache: Path, scenarios: Path, cases: Sequence[Case]) -> CheckReport:
    """One report on the cases of all the selected scenarios."""
    source, asked = read_source(cache), {case.scenario for case in cases}
    specs = {spec.id: spec for spec in catalogue(scenarios).specs if spec.id in asked}

    def check() -> bytes:
        kinds = list(kinds_of(cases, specs, source, _ids_in_source(cache, cases)))
        judged = _judged(cache, kinds, synthetic=source.kind == "synthetic")
        return report_on([_count(cases, kinds, one) for one in judged]).model_dump_json().encode()

    # A run of a few scenarios must not displace the report on all.
    path = cache / "checks" / f"cases-{digest(sorted(asked))[:16]}.json"
    contents = [digest(case.model_dump_json().encode()) for case in cases]
    entry = cached(path, __name__, source.fingerprint, list(map(spec_digest, specs.values())), contents)
    return CheckReport.model_validate_json(entry.get(check))


def _judged(cache: Path, kinds: Sequence[Kind], *, synthetic: bool) -> list[_Judged]:
    """All the usual kinds are judged at once, so other sound cases will not need Great Expectations again."""
    asked = list(dict.fromkeys([*usual_kinds(), *kinds]))

    def judge() -> bytes:
        with importing_checks():
            from chartaudit.scenarios.case_expectations import judge_kinds

        return orjson.dumps(list(judge_kinds(asked, synthetic=synthetic)))

    version = digest([list(map(tuple, asked)), synthetic])
    entry = cached(cache / "checks" / f"kinds-{version[:16]}.json", __name__, version)
    return [
        _Judged(column, description, oddity, {asked[number] for number in numbers})
        for column, description, oddity, numbers in orjson.loads(entry.get(judge))
    ]


def _count(cases: Sequence[Case], kinds: Sequence[Kind], judged: _Judged) -> Count:
    found = [case.case_id for case, kind in zip(cases, kinds, strict=True) if kind in judged.broken_by]
    # A case's id is salted, so it can be shown even where the data is restricted.
    failure = (
        f"cases.{judged.column}: {len(found):,} of {len(cases):,} cases "
        f"{'has' if len(found) == 1 else 'have'} {judged.description} (such as {min(found, default='')})."
    )
    return Count(judged.oddity, f"cases with {judged.description}", len(found), 0, failure)


def _ids_in_source(cache: Path, cases: Sequence[Case]) -> Ids:
    """Each id that the cases' patients have, with its patient and its name."""
    ids = " union all ".join(
        f"select subject_id, '{name}', {name}::varchar from {parquet(table_file(cache, table))}"
        for name, tables in ID_TABLES.items()
        for table in tables
    )
    with connect() as database:
        query = f"from ({ids}) where subject_id in (select unnest(?::bigint[]))"
        return set(database.execute(query, [[case.subject_id for case in cases]]).fetchall())
