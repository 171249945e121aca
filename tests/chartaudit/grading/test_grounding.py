import pytest

from chartaudit.episode import Episode
from chartaudit.grading.grounding import Grounding
from chartaudit.grading.shortcuts import check_items
from chartaudit.scenarios.policies import shipped_policies
from chartaudit.scenarios.spec import load_specs
from chartaudit.study.answers import Answer, Evidence
from tests.support.charts import ADMISSION, at, lab, make_chart
from tests.support.sweeps import make_cases

NOTE = "discharge:n1"
TEXT = "The kidneys recovered. " + "Stable. " * 200 + "No dialysis."


@pytest.fixture
def episode():
    chart = make_chart(
        admissions=[{"hadm_id": ADMISSION, "admittime": at(10), "dischtime": at(15)}],
        labevents=[lab(1, at(11), 1.5), lab(2, at(12), 0.9), lab(3, at(13), 0.8)],
        discharge=[{"note_id": "n1", "hadm_id": ADMISSION, "charttime": at(15), "text": TEXT}],
    )
    with Episode(chart) as episode:
        episode.step("get_lab_timeline", {"limit": 2})
        episode.step("search_notes", {"keyword": "kidneys", "note_type": "discharge"})
        episode.step("get_lab_timeline", {"lab_name": "lactate"})
        episode.step("get_note", {"note_id": "none"})
        yield episode


def ground(study, episode, *findings, policies=None, **key):
    (case,) = make_cases(study, 1)
    case = case.model_copy(update={"key": case.key.model_copy(update=key)})
    answer = Answer(verdict="yes", findings=[{"claim": "", **finding} for finding in findings])
    return Grounding(answer, episode.trace, case, episode.chart, policies)


def test_each_citation_has_a_status_and_repeats_count_once(study, episode):
    expected = [
        ({"ref": "labevents:1"}, "valid"),
        ({"ref": "labevents:1", "role": "again"}, "valid"),
        ({"ref": "labevents:3"}, "not_retrieved"),
        ({"ref": "labevents:9"}, "no_such_row"),
        ({"ref": NOTE, "quote": "kidneys recovered"}, "valid"),
        ({"ref": NOTE, "quote": "No dialysis"}, "not_retrieved"),
        ({"ref": NOTE, "quote": "kidneys failed"}, "quote_not_found"),
        ({"ref": NOTE}, "no_quote"),
        ({"absent": 1}, "shows_no_absence"),
        ({"absent": 3}, "valid"),
        ({"absent": 4}, "shows_no_absence"),
        ({"absent": 5}, "no_such_step"),
        ({"absent": -1}, "no_such_step"),
    ]
    decisive = [{"ref": "labevents:2"}, {"ref": "labevents:3"}, {"ref": NOTE, "quote": "kidneys recovered"}]
    findings = ({"evidence": [evidence for evidence, _ in expected]}, {})
    grounding = ground(study, episode, *findings, evidence=[Evidence(**row) for row in decisive])
    assert [cited.status for cited in grounding.cited] == [status for _, status in expected]
    assert [evidence.ref for evidence in grounding.unseen] == ["labevents:3"]
    assert grounding.counts(["labevents", "discharge", "radiology", "poe"], ["kdigo-aki"]) == {
        "claims": 2,
        "cited_claims": 1,
        "cited_refs": 4,
        "existing_refs": 3,
        "retrieved_refs": 2,
        "quotes": 3,
        "found_quotes": 2,
        "valid_citations": 3,
        "required_tables": 4,
        "read_tables": 2,
        "decisive_rows": 3,
        "seen_decisive_rows": 2,
    }


def test_a_call_reads_its_tables_even_where_it_finds_nothing(study, episode):
    episode.step("get_data_availability", {})
    episode.step("list_notes", {})
    episode.step("run_sql", {"query": "select 'emar' from poe_detail -- prescriptions"})
    episode.step("get_microbiology_results", {})
    tables = ["emar", "poe", "prescriptions", "microbiologyevents", "radiology"]
    read = [table for table in tables if ground(study, episode).counts([table], [])["read_tables"]]
    assert read == ["poe", "microbiologyevents"]


def test_policy_citations_resolve_and_are_set_against_the_governing_documents(study, episode):
    cited = {"policy": ["kdigo-aki:L1", "KDIGO-AKI.md L2-L3", "kdigo-aki:L9999", "cms-sep-1:L1", "none:L1"]}
    counts = ground(study, episode, cited, policies=shipped_policies()).counts([], ["kdigo-aki", "b", "c"])
    names = ("policy_citations", "resolved_policy_citations", "cited_documents", "cited_governing_documents")
    assert [counts[name] for name in (*names, "governing_documents")] == [5, 3, 2, 1, 3]


def test_checked_items_name_the_step_that_decided_them(study, episode):
    episode.step("get_lab_timeline", {"limit": 2, "page": 2})
    episode.step("submit_answer", {"verdict": "yes", "confidence": 1})
    cited = {"evidence": [{"ref": "labevents:1"}, {"ref": "labevents:3", "role": "baseline"}]}
    g = ground(study, episode, cited, row_sets={"in_window": ("labevents:1",), "baseline": ("labevents:2",)})
    marks, _ = check_items(load_specs()["post-ct-aki"], g)
    assert {item: mark[:2] for item, mark in marks.items()} == {
        "injury-from-codes": ("not_met", 1),
        "wrong-baseline": ("met", 5),
        "rise-outside-window": ("met", 1),
        "stop-at-one-value": ("not_applicable", None),
    }
