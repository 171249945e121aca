import sys
from datetime import datetime

import pytest

from chartaudit.scenarios import case_checks
from chartaudit.scenarios.case_checks import check_cases
from chartaudit.scenarios.prompts import render_question
from chartaudit.scenarios.spec import load_specs
from chartaudit.sources.ingest import ingest
from chartaudit.study.answers import Evidence
from chartaudit.study.cases import AnswerKey, Case, Reference
from chartaudit.study.folder import Study
from tests.support.sources import ANN, lab, write_source

PARAMETERS = {"subject_id": str(ANN), "hadm_id": "7001"}
KEY = AnswerKey(
    evidence=(Evidence(ref="labevents:1", role="baseline"),),
    absences=("scan",),
    row_sets={},
    audit_start=None,
    audit_end=None,
)
CASE = Case(
    case_id="first",
    scenario="post-ct-aki",
    parameters=PARAMETERS,
    subject_id=ANN,
    hadm_id=7001,
    split="dev",
    question=render_question(load_specs()["post-ct-aki"], PARAMETERS, has_notes=False),
    rule_verdict="yes",
    rule_reason="rise",
    settled=True,
    reference=Reference(verdict="yes", source="rule"),
    key=KEY,
)


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    study = Study.open(tmp_path_factory.mktemp("study"))
    ingest(study, [write_source(tmp_path_factory.mktemp("mimic"), labevents=[lab(1)])], synthetic=False)
    return study


def changed(**fields):
    return CASE.model_copy(update={"case_id": "second"} | fields)


def keyed(**fields):
    return changed(key=KEY.model_copy(update=fields))


def test_sound_cases_pass_and_are_not_checked_twice(study, monkeypatch):
    cases = [CASE, changed(settled=False, reference=None)]
    report = check_cases(study.cache, study.scenarios, cases)
    assert (report.passed, report.failures, report.oddities) == (True, (), {"cases with no reference": 1})
    monkeypatch.delattr(case_checks, "_ids_in_source")
    assert check_cases(study.cache, study.scenarios, cases) == report


def test_a_failure_names_column_count_and_case(study):
    assert check_cases(study.cache, study.scenarios, [CASE, changed(settled=False)]).failures == (
        "cases.reference: 1 of 2 cases has a rule reference that is not settled (such as second).",
    )


FAULTS = {
    "the id of another case": CASE,
    "an unknown scenario": changed(scenario="nothing"),
    "an unknown rule verdict": changed(rule_verdict="maybe"),
    "an unknown reference verdict": changed(
        reference=Reference.model_construct(verdict="maybe", source="rule")
    ),
    "no reason": changed(rule_reason=""),
    "a patient who is not in the source": changed(subject_id=5),
    "an admission that is not their patient's": changed(hadm_id=7002),
    "a stay that is not their patient's": changed(parameters=PARAMETERS | {"stay_id": "1"}),
    "a note that is not their patient's": changed(parameters=PARAMETERS | {"note_id": "DS-1"}),
    "other parameters than their scenario's": changed(parameters={"subject_id": str(ANN)}),
    "parameters of another patient": changed(parameters=PARAMETERS | {"hadm_id": "7002"}),
    "the question does not state": changed(question=CASE.question.replace("=7001", "=70012")),
    "not the rule's verdict": changed(rule_verdict="no"),
    "no synthetic patient": changed(reference=Reference(verdict="yes", source="planted")),
    "a table that was not supplied": keyed(evidence=(Evidence(ref="emar:1"),)),
    "a role that": keyed(evidence=(Evidence(ref="labevents:1", role="hunch"),)),
    "a search that": keyed(absences=("hunch",)),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_each_fault_fails(study, fault):
    report = check_cases(study.cache, study.scenarios, [CASE, FAULTS[fault]])
    assert not report.passed
    assert any(fault in failure for failure in report.failures)


def windowed(start, end):
    return keyed(audit_start=start and datetime(2150, 1, start), audit_end=end and datetime(2150, 1, end))


@pytest.mark.parametrize(("start", "end"), [(1, 2), (2, 2), (2, 1), (None, 1), (2, None)])
def test_only_a_reversed_window_is_an_oddity(study, start, end):
    report = check_cases(study.cache, study.scenarios, [CASE, windowed(start, end)])
    reversed_window = {"cases with an audit window that ends before it starts": 1}
    assert (report.passed, report.oddities) == (True, reversed_window if (start, end) == (2, 1) else {})


def test_great_expectations_is_asked_again_only_about_an_unusual_kind_of_case(study, monkeypatch):
    check_cases(study.cache, study.scenarios, [changed(case_id="judged first")])
    monkeypatch.setitem(sys.modules, "chartaudit.scenarios.case_expectations", None)
    labelled = changed(case_id="third", reference=Reference(verdict="no", source="imported"))
    report = check_cases(study.cache, study.scenarios, [labelled, windowed(3, 4)])
    assert report.oddities == {"cases with a reference that differs from a settled rule": 1}
    assert not check_cases(study.cache, study.scenarios, [changed(rule_verdict="lack_of_data")]).passed
    with pytest.raises(ImportError):
        check_cases(study.cache, study.scenarios, [changed(rule_verdict="never seen")])


def test_what_was_judged_for_one_kind_of_source_does_not_hold_for_another(tmp_path):
    study, folder = Study.open(tmp_path / "study"), write_source(tmp_path / "mimic", labevents=[lab(1)])
    for synthetic in (True, False):
        ingest(study, [folder], synthetic=synthetic)
        report = check_cases(study.cache, study.scenarios, [FAULTS["no synthetic patient"]])
        assert report.passed == synthetic
