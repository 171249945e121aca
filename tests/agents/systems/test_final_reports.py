"""Reports in the loop, and those that were stored with a verdict that they do not give."""

import pytest

from agents.sweep import find_attempts, load_attempt, plan
from agents.systems.tool_modes import REMINDER
from chartaudit.sources.charts import load_chart
from chartaudit.study.answers import Answer
from chartaudit.study.attempts import Outcome
from chartaudit.study.settings import Settings
from chartaudit.study.store import AttemptStore
from tests.support.model_server import say, submit, turns
from tests.support.sweeps import OPEN, Sweep, make_cases, scripted

UNCLEAR = "Verdict: Indeterminate (no follow-up)"


@pytest.mark.parametrize("reply", [say(UNCLEAR), say("Answer: No\nThe second st", finish_reason="length")])
def test_a_reply_with_no_plain_and_finished_verdict_brings_a_reminder(study, server, reply):
    server.script = turns(reply, submit("ambiguous"))
    (attempt,) = Sweep(study, make_cases(study, 1), {"qwen": scripted(server.url)}).attempts
    assert (attempt.outcome.stop_reason, attempt.answer.verdict) == ("submitted", "ambiguous")
    assert server.requests[1].messages[-1]["content"] == REMINDER


def stored_as_yes(study, text, url="http://127.0.0.1:1/v1", **settings):
    systems = Settings.model_validate({"systems": {"qwen": scripted(url)}})
    (planned,) = plan(study, systems, OPEN, "qwen", make_cases(study, 1)).attempts
    with planned.open(load_chart(study.cache, study.store, planned.chart)) as episode:
        episode.answer = Answer(verdict="yes", summary=text)
    outcome = Outcome(status="answered", stop_reason="report", messages=({"content": text},))
    attempt = planned.record(outcome, episode)
    AttemptStore(study, "qwen").save(attempt.model_copy(update={"settings": attempt.settings | settings}))
    return planned, attempt


@pytest.mark.parametrize(
    ("text", "settings", "read"),
    [
        ("Answer: Yes\nWait.\nFinal answer: No", {}, ("answered", "report", "no")),
        (UNCLEAR, {}, ("failed", "unclear_report", None)),
        (UNCLEAR, {"command": ["agent"]}, ("no_answer", "stopped", None)),
    ],
)
def test_a_misread_report_is_read_again_and_its_record_is_kept(study, text, settings, read):
    planned, _ = stored_as_yes(study, text, **settings)
    record = AttemptStore(study, "qwen").path(planned.attempt_id)
    before = record.read_bytes()
    for found in (load_attempt(study, planned), *find_attempts(study)):
        assert (
            found.outcome.status,
            found.outcome.stop_reason,
            found.answer and found.answer.verdict,
        ) == read
    assert record.read_bytes() == before


def test_a_report_that_was_read_rightly_keeps_the_answer_that_was_judged(study):
    planned, attempt = stored_as_yes(study, "<think>It rose.</think>\nAnswer: Yes")
    assert load_attempt(study, planned) == attempt
