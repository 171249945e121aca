"""Checks on the cases, before any system is asked one."""

from collections.abc import Sequence
from pathlib import Path

from chartaudit.chart.database import connect, parquet
from chartaudit.chart.schemas import ID_TABLES
from chartaudit.scenarios.catalogue import catalogue
from chartaudit.scenarios.spec import spec_digest
from chartaudit.sources.check_report import CheckReport, importing_checks
from chartaudit.sources.source import read_source, table_file
from chartaudit.study.cache import cached
from chartaudit.study.cases import Case
from chartaudit.study.files import digest


def check_cases(cache: Path, scenarios: Path, cases: Sequence[Case]) -> CheckReport:
    """One report on the cases of all the selected scenarios."""
    source, asked = read_source(cache), {case.scenario for case in cases}
    specs = {spec.id: spec for spec in catalogue(scenarios).specs if spec.id in asked}

    def check() -> bytes:
        with importing_checks():
            from chartaudit.scenarios.case_expectations import validate_cases

        return validate_cases(cases, specs, source, _ids_in_source(cache, cases)).model_dump_json().encode()

    # A run of a few scenarios must not displace the report on all.
    path = cache / "checks" / f"cases-{digest(sorted(asked))[:16]}.json"
    contents = [digest(case.model_dump_json().encode()) for case in cases]
    entry = cached(path, __name__, source.fingerprint, list(map(spec_digest, specs.values())), contents)
    return CheckReport.model_validate_json(entry.get(check))


def _ids_in_source(cache: Path, cases: Sequence[Case]) -> set[tuple[int, str, str]]:
    """Each id that the cases' patients have, with its patient and its name."""
    ids = " union all ".join(
        f"select subject_id, '{name}', {name}::varchar from {parquet(table_file(cache, table))}"
        for name, tables in ID_TABLES.items()
        for table in tables
    )
    with connect() as database:
        query = f"from ({ids}) where subject_id in (select unnest(?::bigint[]))"
        return set(database.execute(query, [[case.subject_id for case in cases]]).fetchall())
