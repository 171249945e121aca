"""A case as its checks see it. With no id, text or time left in it, many cases are of one kind."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from itertools import product
from typing import NamedTuple, get_args

from chartaudit.chart.refs import table_of
from chartaudit.chart.schemas import ID_TABLES
from chartaudit.scenarios.spec import FREE_ROLE, Spec
from chartaudit.sources.source import Source
from chartaudit.study.answers import VERDICTS
from chartaudit.study.cases import Case, ReferenceSource

Ids = set[tuple[int, str, str]]
"""Each is a patient, the name of an id, and its value."""


class Kind(NamedTuple):
    rule_verdict: str | None
    settled: bool
    reference_verdict: str | None
    reference_source: str | None
    audit_start: int | None
    audit_end: int | None
    """Each of the two is 1 if it is later than the other, and 0 if not."""
    strays: tuple[str, ...] = ()
    """The parts of the case that are out of place."""


def usual_kinds() -> Iterator[Kind]:
    """Every kind that has known verdicts and nothing out of place, whether it is sound or not."""
    references = [(None, None), *product(VERDICTS, get_args(ReferenceSource))]
    windows = [*product((None, 0), repeat=2), (0, 1), (1, 0)]
    for verdict, settled, reference, window in product((None, *VERDICTS), (False, True), references, windows):
        yield Kind(verdict, settled, *reference, *window)


def kinds_of(cases: Sequence[Case], specs: Mapping[str, Spec], source: Source, known: Ids) -> Iterator[Kind]:
    copies = Counter(case.case_id for case in cases)
    for case in cases:
        strays = {
            "case_id": copies[case.case_id] > 1,
            **_strays(case, specs.get(case.scenario), source, known),
        }
        yield Kind(
            case.rule_verdict,
            case.settled,
            case.reference.verdict if case.reference else None,
            case.reference.source if case.reference else None,
            _later(case.key.audit_start, case.key.audit_end),
            _later(case.key.audit_end, case.key.audit_start),
            tuple(part for part, found in strays.items() if found),
        )


def _later(time: datetime | None, other: datetime | None) -> int | None:
    return None if time is None else int(other is not None and time > other)


def _strays(case: Case, spec: Spec | None, source: Source, known: Ids) -> dict[str, object]:
    own = {"subject_id": case.subject_id, "hadm_id": case.hadm_id}
    ids = {name: value for name, value in case.parameters.items() if name in ID_TABLES}
    ids |= {name: str(value) for name, value in own.items() if value is not None}
    stated = {f"{name}={value}" for name, value in case.parameters.items()}
    return {
        "scenario": spec is None,
        "rule_reason": not case.rule_reason.strip(),
        **{name: (case.subject_id, name, value) not in known for name, value in ids.items()},
        "parameters.names": spec and set(case.parameters) ^ set(spec.parameters),
        "parameters.ids": {name for name in ids if case.parameters.get(name, ids[name]) != ids[name]},
        "question": stated - set(case.question.splitlines()),
        "key.tables": {table_of(row.ref) for row in case.key.evidence if row.ref} - source.tables.keys(),
        "key.roles": spec and {row.role for row in case.key.evidence} - {*spec.roles, FREE_ROLE, None},
        "key.searches": spec and set(case.key.absences) - spec.searches.keys(),
    }
