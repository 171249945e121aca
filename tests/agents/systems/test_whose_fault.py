"""Only the model's own doing counts against it."""

import pytest

from agents.models import retries
from agents.systems.misread_calls import MisreadCalls
from chartaudit.study.attempts import Usage
from tests.support.model_server import after, call, error, say, submit, turns
from tests.support.sweeps import Sweep, make_cases, scripted

MILLION = {"usage": {"prompt_tokens": 1_000_000, "completion_tokens": 0}}
PRICED = {"prices": {"input": 1, "output": 1}, "max_tokens": 1_500_000}
LOOK = call("list_admissions")
OUTAGE = say("", finish_reason="error") | MILLION
IN_TEXT = say('<tool_call>\n{"name": "list_admissions", "arguments": {}}\n</tool_call>')
IN_NAME = call("list_admissions<|channel|>commentary")
SUBMITTED = ("answered", "submitted")


@pytest.fixture
def run(study, server):
    def sweep(script, cases=1, **settings):
        server.script = script
        return Sweep(
            study, make_cases(study, cases), {"qwen": scripted(server.url, concurrency=1, **settings)}
        )

    return sweep


def test_an_outage_is_failed_and_billed_but_uses_none_of_the_agents_limits(run):
    first = run(turns(OUTAGE), **PRICED)
    tries = retries.TRIES_BEFORE_ANY_SUCCESS
    assert (first.endings, first.summary.spend_usd) == ([("failed", "server_error")], tries)

    second = run(turns(submit() | MILLION), **PRICED)
    outcome = second.attempts[0].outcome
    assert (second.endings, outcome.turns, second.summary.spend_usd) == ([SUBMITTED], 1, 1)
    assert (outcome.usage, len(outcome.calls)) == (Usage(input=(tries + 1) * 1_000_000), tries + 1)


def test_a_cap_ends_the_retries_in_this_run_and_the_next(run, server):
    for _ in range(2):
        assert run(turns(OUTAGE), max_attempt_usd=2, **PRICED).endings == [("failed", "attempt_cap")]
    assert len(server.requests) == 2


@pytest.mark.parametrize(
    "fault", [error(400, code="content_filter"), say("", finish_reason="content_filter")]
)
def test_a_content_filter_is_not_a_wrong_answer(run, fault):
    assert run(turns(LOOK, fault)).endings == [("failed", "content_filter")]
    assert run(turns(LOOK, submit())).endings == [SUBMITTED]


def test_the_model_is_told_of_a_call_that_the_server_could_not_parse(run, server):
    bad = error(500, "error parsing tool call: invalid character ']'")
    made = run(turns(bad, submit()), max_attempt_usd=1, **PRICED)
    assert (made.endings, made.attempts[0].outcome.turns) == ([SUBMITTED], 2)
    assert "invalid character ']'" in server.requests[1].messages[-1]["content"]


@pytest.mark.parametrize(
    "replies",
    [
        [IN_TEXT],
        [IN_NAME],
        [LOOK, IN_NAME],
        [IN_TEXT, say("## Answer: No")],
        [say("", reasoning_content=IN_TEXT["content"])],
        [error(500, "Failed to parse input at pos 3: <|tool_call_start|>[list_admissions()]")],
    ],
)
def test_a_wrong_parser_stops_the_system_and_leaves_no_mark_once_it_is_put_right(run, server, replies):
    stopped = run(turns(*replies), cases=2, max_turns=5)
    assert stopped.endings == [("failed", "wrong_tool_parser"), None]
    assert "tool parser" in stopped.summary.message

    mended = run(turns(LOOK, submit()), cases=2, max_turns=5)
    assert mended.endings == [SUBMITTED] * 2
    assert [step.tool for step in mended.attempts[0].trace] == ["list_admissions", "submit_answer"]
    assert sum(request.turn == 0 for request in server.requests) == (2 if replies[0] is LOOK else 3)


@pytest.mark.parametrize(
    ("replies", "ending"),
    [
        ([IN_TEXT, submit()], SUBMITTED),
        ([LOOK, IN_NAME, submit()], SUBMITTED),
        ([LOOK, IN_TEXT, say("I give up.")], ("no_answer", "stopped")),
        ([call("look_it_up")], ("no_answer", "turn_limit")),
    ],
)
def test_an_odd_reply_is_the_models_own(run, replies, ending):
    assert run(turns(*replies), max_turns=5).endings == [ending]


def test_calls_that_parsed_in_another_attempt_speak_for_the_server(run):
    made = run(after([submit(), IN_TEXT], turns(say("I give up."))), cases=2)
    assert made.endings == [SUBMITTED, ("no_answer", "stopped")]


@pytest.mark.parametrize(
    ("text", "is_call"),
    [
        ('<|python_tag|>{"name": "get_labs", "parameters": {}}', True),
        ('Let me look.\n```json\n{"name": "get_labs", "arguments": {}}\n```', True),
        ("[get_labs(hadm_id=1)]", True),
        ("[TOOL_CALLS]get_labs[ARGS]{}", True),
        ('get_labs{"hadm_id": 1}', True),
        ("analysisLook.assistantcommentary to=functions.get_labs json{}", True),
        ("<\uff5ctool\u2581calls\u2581begin\uff5c>get_labs", True),
        ("<function=get_labs>\n<parameter=hadm_id>1</parameter>\n</function>", True),
        ("<tool_call>get_labs\n<arg_key>hadm_id</arg_key>", True),
        ("I would call get_labs(hadm_id=1), in a <tool_call> tag.", False),
        ("lack_of_data (no labs)", False),
        ('{"verdict": "no"}', False),
    ],
)
def test_each_familys_call_syntax_is_known(text, is_call):
    assert MisreadCalls().notice(say(text)) == is_call


def test_calls_that_can_never_be_parsed_use_up_the_turns(run, server):
    made = run(turns(error(500, "error parsing tool call")), max_turns=4)
    assert (made.endings, len(server.requests)) == ([("no_answer", "turn_limit")], 4)
