"""What a judge can say besides yes and no: that an item does not apply, or that a record was left unread."""

from types import SimpleNamespace

import pytest

from chartaudit.environment.setups import Setup
from chartaudit.grading.diligence import Diligence
from chartaudit.scenarios.spec import UNREAD_RECORD, RequiredFinding, load_specs
from scoring.judge.questions import Questions
from scoring.trace_checks import TraceChecks
from tests.support.judge_bench import BLAME, SCENARIO, Bench, at_server
from tests.support.judges import asked, judge
from tests.support.model_server import ModelServer

UNREAD = f"must_not/{UNREAD_RECORD.id}"
SPEC = load_specs()[SCENARIO]
NEEDLESS = dict.fromkeys(("must_do/time-the-scan", "finding/1"), "not_applicable")


def use_spec(monkeypatch, **changes):
    monkeypatch.setitem(load_specs(), SCENARIO, SPEC.model_copy(update=changes))


def judged(study, marks=None, **made):
    with ModelServer(judge(marks)) as server:
        return Bench(study, **made).judge(judge=at_server(server)), server.requests


def figures(bench):
    return [bench.figures[name] for name in ("process_score", "addressed_findings", "required_findings")]


def test_what_is_needless_leaves_both_sides_of_a_share(study):
    bench, _ = judged(study, NEEDLESS | {"must_do/find-peak": "not_met"})
    assert figures(bench) == [9 / 10, 3, 3]


def test_nothing_is_needless_for_an_attempt_that_read_nothing(study):
    bench, _ = judged(study, NEEDLESS, calls=())
    assert figures(bench)[1:] == [3, 4]
    assert [(bench.items[name].result, bench.items[name].graded_by) for name in NEEDLESS] == [
        ("not_met", "code")
    ] * 2


def test_needless_needs_a_reason(study):
    bench, _ = judged(study, {"finding/1": {"result": "not_applicable", "reason": ""}})
    assert bench.items["finding/1"].result is None
    assert ("addressed_findings" in bench.figures, bench.figures["required_findings"]) == (False, 4)


@pytest.mark.parametrize("verdict", ["lack_of_data", "ambiguous"])
def test_an_item_is_asked_only_of_its_verdicts(study, monkeypatch, verdict):
    only = {"when": ("ambiguous",)}
    use_spec(
        monkeypatch,
        findings=(RequiredFinding(text="Dialysis.", **only), *SPEC.findings[1:]),
        must_do=(SPEC.must_do[0].model_copy(update=only), *SPEC.must_do[1:]),
        must_not=(SPEC.must_not[1].model_copy(update=only),),
    )
    marks = {"must_do/time-the-scan": "not_met", "finding/1": "not_met", BLAME: "taken"}
    bench, requests = judged(study, marks, answer={"verdict": verdict})
    if verdict == "ambiguous":
        assert figures(bench) == [8 / 12, 3, 4]
    else:
        assert (figures(bench), set(marks) & set(asked(requests))) == ([1, 3, 3], set())
        assert {(bench.items[n].result, bench.items[n].graded_by) for n in marks} == {
            ("not_applicable", "code")
        }


def test_a_record_left_unread_is_a_defect_that_names_it(study):
    unread = {"result": "taken", "record": "the  operating room's log.", "reason": "It may time a scan."}
    bench, _ = judged(study, {UNREAD: unread})
    assert (bench.figures["defect"], bench.figures["trace_defect"]) == (True, False)
    (found,) = bench.grades[0].defects
    assert (bench.figures["published_defect"], bench.figures["process_score"]) == (False, 1)
    assert (found.defect_kind, found.graded_by) == ("unchecked", "judge")
    assert found.reason == f"{found.title}. The record: the operating room's log. It may time a scan."


@pytest.mark.parametrize("record", [None, " .", ["notes"]])
def test_no_attempt_is_accused_without_a_record(study, record):
    bench, requests = judged(study, {UNREAD: {"result": "taken", "record": record}}, answer={"findings": []})
    assert (bench.figures["defect"], asked(requests[1:])) == (None, [UNREAD] * 2)


def test_without_a_judge_no_record_is_sought(study, monkeypatch):
    use_spec(monkeypatch, must_not=SPEC.must_not[:1], overturners=())
    bench = Bench(study).judge()
    assert (UNREAD in bench.items, bench.figures["defect"]) == (False, False)


def test_the_judge_is_told_what_code_checks_for_this_verdict_and_could_grade():
    case = SimpleNamespace(published=False, twin_kind=None)
    overturners = [
        SimpleNamespace(id=name, record=f"the {name}", overturns=(verdict,), confirms=())
        for name, verdict in {"dose": "no", "excuse": "no", "note": "no", "exclusion": "yes"}.items()
    ]
    spec = SPEC.model_copy(update={"overturners": overturners})
    planned = SimpleNamespace(case=case, setup=Setup(spec))
    diligence = {"dose": Diligence("looked", 1, "", ""), "note": Diligence("ungraded", None, "", "")}
    checks = TraceChecks(status="answered", stop_reason="", verdict="no", content="x", diligence=diligence)
    (unread,) = [question for question in Questions(planned).about(planned, checks) if question.seeks_unread]
    assert unread.text.endswith("Checked by code: the dose; the excuse.")
