"""What is expected of the cases. A `description` completes "3 cases have ..."."""

from collections.abc import Iterator, Mapping, Sequence

import great_expectations.expectations as gxe
import pandas as pd
from great_expectations.expectations.row_conditions import Column

from chartaudit.chart.refs import table_of
from chartaudit.chart.schemas import ID_TABLES
from chartaudit.scenarios.spec import FREE_ROLE, Spec
from chartaudit.sources.check_report import CheckReport
from chartaudit.sources.source import Source
from chartaudit.sources.validation import ODDITY, Count, in_order, report_on, unexpected_rows
from chartaudit.study.answers import VERDICTS
from chartaudit.study.cases import Case

STRAYS = {
    "subject_id": "a patient who is not in the source",
    "hadm_id": "an admission that is not their patient's",
    "stay_id": "a stay that is not their patient's",
    "note_id": "a note that is not their patient's",
    "parameters.names": "other parameters than their scenario's",
    "parameters.ids": "parameters of another patient or admission",
    "question": "a parameter that the question does not state",
    "key.tables": "evidence in a table that was not supplied",
    "key.roles": "a role that their scenario does not list",
    "key.searches": "a search that their scenario does not list",
}
"""The columns that list what is out of place in a case, and so must be null."""

Ids = set[tuple[int, str, str]]
"""Each is a patient, the name of an id, and its value."""


def validate_cases(
    cases: Sequence[Case], specs: Mapping[str, Spec], source: Source, known: Ids
) -> CheckReport:
    rows = pd.DataFrame([_row(case, specs.get(case.scenario), source, known) for case in cases], dtype=object)
    counts = []
    for expectation, found in unexpected_rows(rows, list(_suite(specs, source))):
        column = (getattr(expectation, "column", "") or expectation.column_A).partition(".")[0]
        # A case's id is salted, so it can be shown even where the data is restricted.
        failure = (
            f"cases.{column}: {len(found):,} of {len(cases):,} cases {'has' if len(found) == 1 else 'have'} "
            f"{expectation.description} (such as {min(found.get('case_id', ()), default='')})."
        )
        counts.append(Count(expectation, f"cases with {expectation.description}", len(found), 0, failure))
    return report_on(counts)


def _suite(specs: Mapping[str, Spec], source: Source) -> Iterator[gxe.Expectation]:
    yield gxe.ExpectColumnValuesToBeUnique(column="case_id", description="the id of another case")
    for column, values, description in (
        ("scenario", specs, "an unknown scenario"),
        ("rule_verdict", VERDICTS, "an unknown rule verdict"),
        ("reference.verdict", VERDICTS, "an unknown reference verdict"),
    ):
        yield gxe.ExpectColumnValuesToBeInSet(column=column, value_set=[*values], description=description)
    yield gxe.ExpectColumnValuesToMatchRegex(
        column="rule_reason", regex=r"\S", description="no reason for the rule's verdict"
    )
    for column, description in STRAYS.items():
        yield gxe.ExpectColumnValuesToBeNull(column=column, description=description)
    yield gxe.ExpectColumnValuesToNotBeInSet(
        column="reference.source",
        value_set=["rule"],
        row_condition=Column("rule") == "unsettled",
        description="a rule reference that is not settled",
    )
    agree = {"column_A": "reference.verdict", "column_B": "rule_verdict"}
    yield gxe.ExpectColumnPairValuesToBeEqual(
        **agree,
        row_condition=Column("reference.source") == "rule",
        description="a rule reference that is not the rule's verdict",
    )
    if source.kind != "synthetic":
        yield gxe.ExpectColumnValuesToNotBeInSet(
            column="reference.source",
            value_set=["planted"],
            description="a planted reference but no synthetic patient",
        )
    yield gxe.ExpectColumnValuesToNotBeNull(column="reference.verdict", description="no reference", **ODDITY)
    yield gxe.ExpectColumnPairValuesToBeEqual(
        **agree,
        row_condition=(Column("rule") == "settled") & Column("reference.verdict").is_not_null(),
        description="a reference that differs from a settled rule",
        **ODDITY,
    )
    yield in_order("audit_start", "audit_end", "an audit window that ends before it starts")


def _row(case: Case, spec: Spec | None, source: Source, known: Ids) -> dict[str, object]:
    own = {"subject_id": case.subject_id, "hadm_id": case.hadm_id}
    ids = {name: value for name, value in case.parameters.items() if name in ID_TABLES}
    ids |= {name: str(value) for name, value in own.items() if value is not None}
    stated = {f"{name}={value}" for name, value in case.parameters.items()}
    strays = {
        **{name: {value} for name, value in ids.items() if (case.subject_id, name, value) not in known},
        "parameters.names": spec and set(case.parameters) ^ set(spec.parameters),
        "parameters.ids": {name for name in ids if case.parameters.get(name, ids[name]) != ids[name]},
        "question": stated - set(case.question.splitlines()),
        "key.tables": {table_of(row.ref) for row in case.key.evidence if row.ref} - source.tables.keys(),
        "key.roles": spec and {row.role for row in case.key.evidence} - {*spec.roles, FREE_ROLE, None},
        "key.searches": spec and set(case.key.absences) - spec.searches.keys(),
    }
    return {
        **{name: getattr(case, name) for name in ("case_id", "scenario", "rule_verdict", "rule_reason")},
        "rule": "settled" if case.settled else "unsettled",
        "reference.verdict": case.reference and case.reference.verdict,
        "reference.source": case.reference and case.reference.source,
        "audit_start": case.key.audit_start,
        "audit_end": case.key.audit_end,
        **{column: str(found) if (found := strays.get(column)) else None for column in STRAYS},
    }
