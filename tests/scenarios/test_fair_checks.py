"""Sound answers that differ from `oracle`'s are not flagged, and one shortcut breaks one item."""

from contextlib import suppress
from dataclasses import replace

import pytest

from tests.support.mutation import DoesNotApply, Mutation


def flags(hospital, scenario, change):
    """The sets of items that are broken in the cases to which the change applies."""
    found = set()
    for case in hospital.cases[scenario]:
        with suppress(DoesNotApply):
            route = change(Mutation.of_oracle(case, hospital.chart(case.subject_id))).route
            found.add(frozenset(hospital.shortcuts(case, replace(route, diligent=True))[0]))
    return found


@pytest.mark.parametrize(
    ("slug", "role"),
    [
        ("frequent_admitter", "driver"),
        ("goals_of_care", "discussion"),
        ("he_precipitant", "trigger"),
        ("hfref_gdmt", "ejection_fraction"),
        ("postop_complications", "complication"),
    ],
)
def test_any_row_may_corroborate_the_right_evidence(hospital, slug, role):
    def corroborate(m):
        rows = [row for table in ("vitalsign", "medrecon", "omr", "patients") for row in m.rows(table)[:1]]
        return m.where_verdict("yes").cite(rows, role)

    assert flags(hospital, slug.replace("_", "-"), corroborate) == {frozenset()}


def exam_names(m):
    reports = {row["note_id"] for row in m.row_set("plain_scans")}
    return [row for row in m.rows("radiology_detail") if row["note_id"] in reports]


def test_ams_workup_allows_the_exams_name_beside_its_report_but_not_in_its_place(hospital):
    beside = flags(hospital, "ams-workup", lambda m: m.where_verdict("yes").cite(exam_names(m), "head_ct"))
    alone = flags(hospital, "ams-workup", lambda m: m.where_verdict("yes").swap("head_ct", exam_names(m)))
    assert (beside, alone) == ({frozenset()}, {frozenset({"order-as-result"})})


def test_ams_workup_asks_for_no_head_ct_where_none_was_ordered(hospital):
    def waived(m):
        passages = m.only_if(m.case.story == "a_cause_found_at_once").cited("head_ct")
        return m.skip(passages).cite(passages, "indication")

    assert flags(hospital, "ams-workup", waived) == {frozenset()}


@pytest.mark.parametrize(
    ("rows", "item"),
    [("palliative_code", "yes-from-palliative-code"), ("status_entries", "yes-from-code-status")],
)
def test_goals_of_care_names_only_the_shortcut_that_was_taken(hospital, rows, item):
    def trusts(m):
        has_both = m.row_set("palliative_code") and m.row_set("status_entries")
        return m.only_if(has_both).answer("yes").cite_only(m.row_set(rows), "discussion")

    assert flags(hospital, "goals-of-care", trusts) == {frozenset({item})}
