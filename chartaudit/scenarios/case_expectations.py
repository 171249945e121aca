"""What is expected of the cases. A `description` completes "3 cases have ..."."""

from collections.abc import Iterator, Sequence

import great_expectations.expectations as gxe
import pandas as pd
from great_expectations.expectations.row_conditions import Column

from chartaudit.scenarios.case_kinds import Kind
from chartaudit.sources.validation import ODDITY, in_order, is_oddity, unexpected_rows
from chartaudit.study.answers import VERDICTS

STRAYS = {
    "case_id": "the id of another case",
    "scenario": "an unknown scenario",
    "rule_reason": "no reason for the rule's verdict",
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
"""The columns that mark what is out of place in a case, and so must be null."""


def judge_kinds(kinds: Sequence[Kind], *, synthetic: bool) -> Iterator[tuple[str, str, bool, list[int]]]:
    """Each expectation's column and description, whether it is an oddity, and which kinds break it."""
    rows = pd.DataFrame(list(map(_row, kinds)), dtype=object)
    for expectation, found in unexpected_rows(rows, list(_suite(synthetic))):
        column = (getattr(expectation, "column", "") or expectation.column_A).partition(".")[0]
        yield column, expectation.description, is_oddity(expectation), found.index.tolist()


def _suite(synthetic: bool) -> Iterator[gxe.Expectation]:
    for column, description in STRAYS.items():
        yield gxe.ExpectColumnValuesToBeNull(column=column, description=description)
    for column, description in (
        ("rule_verdict", "an unknown rule verdict"),
        ("reference.verdict", "an unknown reference verdict"),
    ):
        yield gxe.ExpectColumnValuesToBeInSet(column=column, value_set=[*VERDICTS], description=description)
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
    if not synthetic:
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


def _row(kind: Kind) -> dict[str, object]:
    return {
        "rule_verdict": kind.rule_verdict,
        "rule": "settled" if kind.settled else "unsettled",
        "reference.verdict": kind.reference_verdict,
        "reference.source": kind.reference_source,
        "audit_start": kind.audit_start,
        "audit_end": kind.audit_end,
        **{column: "stray" if column in kind.strays else None for column in STRAYS},
    }
