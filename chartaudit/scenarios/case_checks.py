"""Checks on the cases, before any system is asked one."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from chartaudit.chart.database import connect, parquet
from chartaudit.chart.refs import table_of
from chartaudit.chart.schemas import ID_TABLES
from chartaudit.scenarios.catalogue import catalogue
from chartaudit.scenarios.spec import FREE_ROLE, Spec, spec_digest
from chartaudit.sources.source import Source, read_source, table_file
from chartaudit.sources.suites import CheckReport, Measure, cached_report
from chartaudit.study.answers import VERDICTS
from chartaudit.study.cases import Case
from chartaudit.study.files import digest
from chartaudit.study.folder import Study

Test = Callable[[Case], object]


def check_cases(study: Study, cases: Sequence[Case]) -> CheckReport:
    """One report on the cases of all the selected scenarios."""
    source, asked = read_source(study), {case.scenario for case in cases}
    specs = {spec.id: spec for spec in catalogue(study).specs if spec.id in asked}
    inputs = [
        digest(Path(__file__).read_bytes()),
        source.fingerprint,
        list(map(spec_digest, specs.values())),
        [digest(case.model_dump_json().encode()) for case in cases],
    ]
    return cached_report(study, "cases", inputs, lambda: _profile(study, source, specs, cases))


def _profile(study: Study, source: Source, specs: Mapping[str, Spec], cases: Sequence[Case]) -> list[Measure]:
    measures = []
    for column, text, test in _faults(study, source, specs, cases):
        # A case's id is salted, so it can be shown even where the data is restricted.
        found = [case.case_id for case in cases if test(case)]
        verb = "has" if len(found) == 1 else "have"
        example = min(found, default="")
        failure = f"cases.{column}: {len(found):,} of {len(cases):,} cases {verb} {text} (such as {example})."
        measures.append(Measure(f"cases with {text}", len(found), 0, failure))
    return measures + [
        Measure(f"cases with {text}", sum(bool(test(case)) for case in cases))
        for text, test in _ODDITIES.items()
    ]


_ODDITIES: dict[str, Test] = {
    "no reference": lambda case: case.reference is None,
    "a reference that differs from a settled rule": lambda case: (
        case.settled and case.reference and case.reference.verdict != case.rule_verdict
    ),
    "an audit window that ends before it starts": lambda case: (
        case.key.audit_start and case.key.audit_end and case.key.audit_end < case.key.audit_start
    ),
}


def _faults(
    study: Study, source: Source, specs: Mapping[str, Spec], cases: Sequence[Case]
) -> list[tuple[str, str, Test]]:
    uses = Counter(case.case_id for case in cases)
    known = {name: _ids_in_source(study, name, cases) for name in ID_TABLES}

    def unknown(name: str) -> Test:
        return lambda case: name in _ids(case) and (case.subject_id, _ids(case)[name]) not in known[name]

    def by_rule(case: Case) -> bool:
        return case.reference is not None and case.reference.source == "rule"

    return [
        ("case_id", "the id of another case", lambda case: uses[case.case_id] > 1),
        ("scenario", "an unknown scenario", lambda case: case.scenario not in specs),
        ("rule_verdict", "an unknown rule verdict", lambda case: case.rule_verdict not in (*VERDICTS, None)),
        ("rule_reason", "no reason for the rule's verdict", lambda case: not case.rule_reason.strip()),
        ("subject_id", "a patient who is not in the source", unknown("subject_id")),
        ("hadm_id", "an admission that is not their patient's", unknown("hadm_id")),
        ("stay_id", "a stay that is not their patient's", unknown("stay_id")),
        ("note_id", "a note that is not their patient's", unknown("note_id")),
        (
            "parameters",
            "other parameters than their scenario's",
            lambda case: (
                case.scenario in specs and set(case.parameters) != set(specs[case.scenario].parameters)
            ),
        ),
        (
            "parameters",
            "parameters of another patient or admission",
            lambda case: any(case.parameters.get(name, value) != value for name, value in _ids(case).items()),
        ),
        (
            "question",
            "a parameter that the question does not state",
            lambda case: (
                {f"{name}={value}" for name, value in case.parameters.items()}
                - set(case.question.splitlines())
            ),
        ),
        (
            "reference",
            "an unknown reference verdict",
            lambda case: case.reference and case.reference.verdict not in VERDICTS,
        ),
        (
            "reference",
            "a rule reference that is not settled",
            lambda case: by_rule(case) and not case.settled,
        ),
        (
            "reference",
            "a rule reference that is not the rule's verdict",
            lambda case: by_rule(case) and case.reference and case.reference.verdict != case.rule_verdict,
        ),
        (
            "reference",
            "a planted reference but no synthetic patient",
            lambda case: case.reference and case.reference.source == "planted" and source.kind != "synthetic",
        ),
        (
            "key",
            "evidence in a table that was not supplied",
            lambda case: {table_of(row.ref) for row in case.key.evidence if row.ref} - source.tables.keys(),
        ),
        (
            "key",
            "a role that their scenario does not list",
            lambda case: (
                case.scenario in specs
                and {row.role for row in case.key.evidence} - {*specs[case.scenario].roles, FREE_ROLE, None}
            ),
        ),
        (
            "key",
            "a search that their scenario does not list",
            lambda case: (
                case.scenario in specs and set(case.key.absences) - specs[case.scenario].searches.keys()
            ),
        ),
    ]


def _ids(case: Case) -> dict[str, str]:
    own = {"subject_id": case.subject_id, "hadm_id": case.hadm_id}
    given = {name: value for name, value in case.parameters.items() if name in ID_TABLES}
    return given | {name: str(value) for name, value in own.items() if value is not None}


def _ids_in_source(study: Study, name: str, cases: Sequence[Case]) -> set[tuple[int, str]]:
    """Each id of this kind that the cases' patients have, with its patient."""
    tables = " union all ".join(
        f"select subject_id, {name}::varchar as id from {parquet(table_file(study, table))}"
        for table in ID_TABLES[name]
    )
    with connect() as database:
        return set(
            database.execute(
                f"select subject_id, id from ({tables}) where subject_id in (select unnest(?::bigint[]))",
                [[case.subject_id for case in cases if name in _ids(case)]],
            ).fetchall()
        )
