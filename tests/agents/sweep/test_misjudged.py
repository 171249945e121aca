"""Attempts that release 0.1.0 stored as the model's doing, though they were not."""

import pytest

from agents.sweep import plan
from agents.sweep.planning import MISJUDGED
from chartaudit.sources.charts import load_chart
from chartaudit.study.attempts import Outcome
from chartaudit.study.settings import Settings
from chartaudit.study.store import AttemptStore
from tests.support.model_server import call, error, say, submit, turns
from tests.support.sweeps import OPEN, Sweep, make_cases, scripted

EMPTY = {"role": "assistant"}
IN_TEXT = say('<tool_call>{"name": "list_admissions", "arguments": {}}</tool_call>')
SUBMITTED = [("answered", "submitted")]


def store(study, server, stop_reason, messages):
    """Returns the record."""
    settings = Settings.model_validate({"systems": {"qwen": scripted(server.url)}})
    (planned,) = plan(study, settings, OPEN, "qwen", make_cases(study, 1)).attempts
    status = "answered" if stop_reason == "report" else "no_answer"
    outcome = Outcome(status=status, stop_reason=stop_reason, messages=messages)
    with planned.open(load_chart(study.cache, study.store, planned.chart)) as episode:
        AttemptStore(study, "qwen").save(planned.record(outcome, episode).model_copy(update={"draw": None}))
    return AttemptStore(study, "qwen").path(planned.attempt_id).read_bytes()


def run(study, server, name="qwen", **options):
    return Sweep(study, make_cases(study, 1), {name: scripted(server.url)}, **options)


@pytest.mark.parametrize("name", ["qwen", "renamed"])
@pytest.mark.parametrize(
    ("stored_as", "messages", "read_as"),
    [
        ("stopped", [call("list_admissions"), EMPTY, say(""), say("Half")], "server_error"),
        ("content_filter", [], "content_filter"),
        ("stopped", [IN_TEXT] * 3, "wrong_tool_parser"),
        ("turn_limit", [call("submit_answer<|channel|>commentary")] * 4, "wrong_tool_parser"),
        ("report", [say("Verdict: Indeterminate (no follow-up)")], "unclear_report"),
    ],
)
def test_it_is_unscored_until_the_user_has_it_made_again(study, server, name, stored_as, messages, read_as):
    record = store(study, server, stored_as, messages)
    waiting = run(study, server, name)
    assert (waiting.endings, waiting.counts, server.requests) == ([("failed", read_as)], {"stale": 1}, [])
    assert waiting.plans[0].causes == [MISJUDGED]

    assert run(study, server, name, rerun_stale=True).endings == SUBMITTED
    assert (run(study, server, name, rerun_stale=True).counts, len(server.requests)) == ({"reused": 1}, 1)
    assert [path.read_bytes() for path in (study.store / "set_aside").rglob("*.json")] == [record]


def test_a_second_try_that_fails_is_continued_by_the_next_run(study, server):
    store(study, server, "stopped", [EMPTY] * 3)
    server.script = turns(error(401))
    assert run(study, server, rerun_stale=True).endings == [("failed", "bad_key")]
    server.script = turns(submit())
    assert run(study, server).endings == SUBMITTED


def test_a_model_that_gave_up_in_words_stays_wrong(study, server):
    store(study, server, "stopped", [call("list_admissions"), *[say("I give up.")] * 3])
    assert run(study, server, rerun_stale=True).endings == [("no_answer", "stopped")]


def test_empty_replies_that_were_no_outage_are_final(study, server):
    server.script = turns(say(""))
    for _ in range(2):
        assert run(study, server, rerun_stale=True).endings == [("no_answer", "stopped")]
    assert len(server.requests) == 3
