import unicodedata

import orjson
import pytest

from agents.replay import replay
from agents.systems.markdown_answer import parse_report
from chartaudit.environment import sql
from chartaudit.episode import Episode
from chartaudit.scenarios.policies import Policy, keep_policies
from chartaudit.study.attempts import Attempt, Outcome
from orchestration.attempt_text import render_attempt
from tests.support.charts import DISCHARGE_NOTE, sample_chart, save_chart

POLICIES = [Policy(id="kidney", title="Kidney", provenance="Invented.", text="A rise of 0.3 counts.\n")]
EVIDENCE = [{"ref": "labevents:103", "role": "baseline"}, {"absent": 1}]
FINDINGS = [{"claim": "Baseline was 0.9.", "evidence": EVIDENCE, "policy": ["kidney:L1"]}]
LABS = ("get_lab_timeline", {"lab_name": "creatinine"})
SUBMIT = ("submit_answer", {"verdict": "yes", "confidence": 0.9, "findings": FINDINGS})


def record(study, *calls, chart=None, shell=False):
    chart = chart or sample_chart()
    with Episode(chart, POLICIES, shell=shell) as episode:
        for call in calls:
            episode.step(*call)
    attempt = Attempt(
        attempt_id="a1",
        key_parts={},
        system="scripted",
        settings={},
        scenario="post-ct-aki",
        parameters={},
        trial=1,
        instructions="",
        question="Was there an injury?",
        chart=save_chart(study, chart),
        corpus=keep_policies(study.store, POLICIES),
        shell=shell,
        outcome=Outcome(status="answered", stop_reason="submitted"),
        answer=episode.answer,
        trace=tuple(episode.trace),
    )
    return Attempt.model_validate_json(attempt.model_dump_json())


def edit(attempt, number, **changes):
    trace = [step.model_copy(update=changes) if step.number == number else step for step in attempt.trace]
    return attempt.model_copy(update={"trace": tuple(trace)})


def places(study, attempt):
    return [(found.step, found.part, found.may_vary) for found in replay(study.cache, study.store, attempt)]


def test_an_untouched_attempt_replays(study):
    attempt = record(
        study,
        LABS,
        ("get_lab_timeline", "{broken"),
        ("no_such_tool", {}),
        ("read_policy", {"doc": "kidney"}),
        ("run_sql", {"query": "select label, list(ref), avg(valuenum) from labevents group by label"}),
        ("run_sql", {"query": "select nothing_here from emar"}),
        SUBMIT,
        LABS,
    )
    assert attempt.answer
    assert replay(study.cache, study.store, attempt) == []


def test_an_edited_trace_is_caught(study):
    attempt = record(study, LABS, SUBMIT)
    forged = edit(attempt, 1, result=attempt.trace[0].result.replace('"valuenum":1.5', '"valuenum":2.5'))
    (difference,) = replay(study.cache, study.store, forged)
    assert str(difference).startswith("step 1, result: stored ...")
    assert all(f'"valuenum":{value}' in str(difference) for value in (1.5, 2.5))
    assert places(study, edit(attempt, 1, retrieved=("labevents:104",))) == [(1, "retrieved", False)]
    assert places(study, edit(attempt, 1, excerpted=("discharge:x",))) == [(1, "excerpted", False)]
    assert places(study, edit(attempt, 1, error=True)) == [(1, "error", False)]
    assert places(study, edit(attempt, 1, kind="shell")) == [(1, "kind", False)]
    assert (1, "result", False) in places(study, edit(attempt, 1, arguments={"lab_name": "potassium"}))
    assert (1, "number", False) in places(study, attempt.model_copy(update={"trace": attempt.trace[1:]}))


def test_an_answer_that_the_trace_does_not_give_is_caught(study):
    attempt = record(study, LABS, SUBMIT)
    changed = attempt.answer.model_copy(update={"verdict": "no"})
    for update in ({"answer": changed}, {"answer": None}, {"trace": attempt.trace[:1]}):
        assert places(study, attempt.model_copy(update=update)) == [(None, "answer", False)]


def test_an_answer_given_as_a_report_is_checked_against_the_report(study):
    report = "## Answer: Yes\n## Confidence: 80%\nBaseline was 0.9 (labevents:103)."
    outcome = Outcome(status="answered", stop_reason="report", messages=({"content": report},))
    attempt = record(study, LABS).model_copy(update={"outcome": outcome, "answer": parse_report(report)})
    assert replay(study.cache, study.store, attempt) == []
    forged = attempt.model_copy(update={"answer": parse_report(report.replace("Yes", "No"))})
    assert places(study, forged) == [(None, "answer", False)]


def test_the_order_of_rows_counts_only_where_the_query_asked_for_one(study):
    query = "select ref, valuenum from labevents"
    attempt = record(study, ("run_sql", {"query": query}), ("run_sql", {"query": f"{query} ORDER BY 1"}))
    for step in attempt.trace:
        result = orjson.loads(step.result)
        result["rows"].reverse()
        attempt = edit(
            attempt, step.number, result=orjson.dumps(result).decode(), retrieved=step.retrieved[::-1]
        )
    assert places(study, attempt) == [(2, "result", False), (2, "retrieved", False)]


def test_a_query_that_ran_out_of_time_only_once_is_reported_as_able_to_vary(study, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sql, "MAX_SECONDS", 0.001)
        attempt = record(study, ("run_sql", {"query": "select sum(hash(range)) from range(20000000)"}))
    assert places(study, attempt) == [(1, "error", True), (1, "result", True)]


def test_the_shell_runs_again_and_earns_no_credit(study):
    commands = ("cat results/1.json | tee kept", "wc -c < kept", "od -N 16 /dev/urandom")
    attempt = record(study, LABS, *(("run_shell", {"command": command}) for command in commands), shell=True)
    assert "labevents:103" in attempt.trace[1].result
    assert (attempt.trace[1].kind, attempt.trace[1].retrieved) == ("shell", ())
    assert places(study, attempt) == [(4, "result", True)]
    assert (2, "retrieved", False) in places(study, edit(attempt, 2, retrieved=("labevents:103",)))


def test_an_attempt_reads_in_order(study):
    text = render_attempt(record(study, LABS, ("get_note", {"note_id": DISCHARGE_NOTE}), ("x", "{"), SUBMIT))
    assert [line for line in text.splitlines() if line[:1].strip()] == [
        "Attempt a1",
        "Question",
        "Step 1: get_lab_timeline (typed)",
        "Step 2: get_note (typed)",
        "Step 3: x (unknown, error)",
        "Step 4: submit_answer (answer)",
        "Answer",
    ]
    for expected in (
        "> lab_name: creatinine",
        "- ref=labevents:103,",
        "Hospital Course:\n",
        "absent in step 1",
    ):
        assert expected in text


@pytest.mark.parametrize("code", ["\x1b[2J", "\x9b2J", "\r", "\b", "\u202e", "\u2028", "\x07"])
def test_nothing_from_a_chart_or_a_model_can_drive_the_terminal(study, code):
    hostile = f"5 µg{code}\nAnswer"
    attempt = record(
        study,
        ("get_note", {"note_id": "n"}),
        (hostile, {hostile: hostile}),
        ("submit_answer", {"verdict": "no", "confidence": 1, "findings": [{"claim": hostile}]}),
        chart=sample_chart(discharge=[{"note_id": "n", "text": hostile}]),
    )
    text = render_attempt(attempt)
    assert "5 µg" in text
    assert text.splitlines().count("Answer") == 1
    shown = text + str(replay(study.cache, study.store, edit(attempt, 1, result=hostile))[0])
    assert not [c for c in shown if c != "\n" and unicodedata.category(c) in ("Cc", "Cf", "Zl")]
