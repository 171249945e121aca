import json
import time

import pytest

from agents.models import retries
from chartaudit.study.attempts import Usage
from tests.support.model_server import after, call, calls, error, say, submit, turns
from tests.support.providers import anthropic_reply, gemini_reply, responses_reply
from tests.support.sweeps import Sweep, make_cases, scripted

LOOK = call("list_admissions")
USAGE = {"prompt_tokens": 100, "completion_tokens": 10}
ANSWER = {"verdict": "yes", "confidence": 0.8}


@pytest.fixture
def attempt(study, server):
    def run(script, **settings):
        server.script = script
        return Sweep(study, make_cases(study, 1), {"qwen": scripted(server.url, **settings)}).attempts[0]

    return run


def ending(attempt):
    return attempt.outcome.status, attempt.outcome.stop_reason


def test_a_model_investigates_and_answers(attempt, server):
    both = calls(("list_admissions", {}), ("describe_tables", {}), usage=USAGE)
    made = attempt(turns(both, submit("no") | {"usage": USAGE}))

    assert (ending(made), made.answer.verdict) == (("answered", "submitted"), "no")
    assert [(step.tool, step.error) for step in made.trace] == [
        ("list_admissions", False),
        ("describe_tables", False),
        ("submit_answer", False),
    ]
    assert (made.outcome.turns, made.outcome.usage) == (2, Usage(input=200, output=20))
    system, question, _, *results = server.requests[1].messages
    assert (system["content"], question["content"]) == (made.instructions, made.question)
    assert [(r["tool_call_id"], r["content"]) for r in results] == [
        (f"call_0_{n}", step.result) for n, step in enumerate(made.trace[:2])
    ]
    assert "run_shell" not in [tool["function"]["name"] for tool in server.requests[0].body["tools"]]


def test_malformed_calls_are_counted_and_explained_and_never_sent_back_broken(attempt, server):
    slips = calls(
        ("list_admissions", ""),
        ("list_admissions", '{"hadm'),
        ("list_admissions", "[]"),
        ("nope", {}),
        ("", {}),
    )
    made = attempt(turns(slips, call("submit_answer", {"verdict": "maybe"}), submit()))

    assert ending(made) == ("answered", "submitted")
    assert [step.error for step in made.trace] == [False, True, True, True, True, True, False]
    assert made.trace[1].arguments == '{"hadm'
    assert "not valid JSON" in server.requests[1].results[1]["error"]
    sent_back = [made["function"] for made in server.requests[1].messages[2]["tool_calls"]]
    assert all(function["name"] and json.loads(function["arguments"]) == {} for function in sent_back)


def test_text_that_is_not_unicode_is_stored(attempt):
    made = attempt(turns(say("half \ud83d a face"), submit()))
    assert made.outcome.messages[0]["content"] == "half ? a face"


def test_nothing_after_the_answer_is_run(attempt):
    made = attempt(turns(calls(("submit_answer", ANSWER), ("list_admissions", {}))))
    assert [step.tool for step in made.trace] == ["submit_answer"]


@pytest.mark.parametrize("tool_mode", ["native", "json"])
def test_the_published_report_is_an_answer(attempt, tool_mode):
    made = attempt(turns(say("## Answer: No\n## Confidence: 70%")), tool_mode=tool_mode)
    assert (ending(made), made.answer.verdict, made.answer.confidence) == (("answered", "report"), "no", 0.7)


def test_a_reminder_brings_a_chatty_model_back(attempt, server):
    made = attempt(turns(say("Thinking."), say(None), LOOK, say("Hm."), submit()))
    assert ending(made) == ("answered", "submitted")
    assert all(m.get("content") or m.get("tool_calls") for m in server.requests[-1].messages)


@pytest.mark.parametrize(
    ("script", "settings", "stop_reason", "requests"),
    [
        (turns(say("I would rather not.")), {}, "stopped", 3),
        (turns(say("On and on", finish_reason="length")), {}, "output_limit", 3),
        (turns(LOOK), {"max_turns": 4}, "turn_limit", 4),
        (turns(LOOK | {"usage": USAGE}), {"max_tokens": 220}, "token_limit", 3),
        (turns(submit()), {"max_seconds": 1e-9}, "time_limit", 1),
        (turns(LOOK, error(400, "Too long", "context_length_exceeded")), {}, "context_overflow", 2),
    ],
)
def test_the_agents_own_endings_are_final(attempt, server, script, settings, stop_reason, requests):
    made = attempt(script, **settings)
    assert (ending(made), made.answer) == (("no_answer", stop_reason), None)
    assert attempt(script, **settings) == made
    assert len(server.requests) == requests


def test_a_context_too_small_to_start_in_is_not_a_wrong_answer(attempt):
    made = attempt(turns(error(400, "Too long", "context_length_exceeded")))
    assert ending(made) == ("failed", "context_too_small")
    assert "cannot hold even the question" in made.outcome.detail


def test_an_outage_fails_the_attempt_and_the_next_run_continues_it(attempt, server):
    failed = attempt(turns(LOOK, error(503)))
    assert (ending(failed), len(server.requests)) == (("failed", "server_error"), 1 + retries.TRIES)

    made = attempt(turns(LOOK, submit()))
    assert (ending(made), made.outcome.turns) == (("answered", "submitted"), 2)
    assert made.trace[0] == failed.trace[0]
    assert [request.turn for request in server.answered] == [0, 1]


@pytest.mark.parametrize(
    ("settings", "stop_reason"), [({"max_turns": 3}, "turn_limit"), ({"max_tokens": 220}, "token_limit")]
)
def test_an_outage_earns_an_agent_no_fresh_allowance(attempt, server, settings, stop_reason):
    look = LOOK | {"usage": USAGE}
    assert attempt(turns(look, look, error(400)), **settings).outcome.status == "failed"
    assert ending(attempt(turns(look), **settings)) == ("no_answer", stop_reason)
    assert len(server.answered) == 3


def test_waiting_is_not_working_time(attempt, server):
    started = time.monotonic()
    made = attempt(after([error(429, headers={"Retry-After": "0.3"})], turns(submit())))
    refused, accepted = server.requests
    assert accepted.received - refused.received >= 0.3
    assert 0 < made.outcome.working_seconds <= time.monotonic() - started - 0.3


def test_a_resumed_trace_holds_what_the_model_saw_and_the_shell_keeps_its_files(attempt, server):
    chance = call("run_shell", {"command": "echo $RANDOM$RANDOM$$ $(date +%N); echo kept > file"})
    attempt(turns(chance, error(400)), shell=True)
    made = attempt(turns(chance, call("run_shell", {"command": "cat file"}), submit()), shell=True)
    assert not made.trace[0].error
    assert "kept" in made.trace[1].result
    assert [request.messages[-1]["content"] for request in server.requests[1:3]] == [made.trace[0].result] * 2


def test_json_mode_needs_no_native_tool_calls(attempt, server):
    look = say(json.dumps({"name": "list_admissions", "arguments": {}}))
    fenced = say(f"```json\n{json.dumps({'name': 'submit_answer', 'arguments': ANSWER})}\n```")
    made = attempt(turns(look, say('{"name": "get_adm'), fenced), tool_mode="json")

    assert [step.tool for step in made.trace] == ["list_admissions", "submit_answer"]
    assert made.answer.verdict == "yes"
    last = server.requests[-1]
    assert "tools" not in last.body
    assert last.messages[3] == {"role": "user", "content": made.trace[0].result}
    choices = last.body["response_format"]["json_schema"]["schema"]["anyOf"]
    names = [choice["properties"]["name"]["enum"][0] for choice in choices]
    assert "submit_answer" in names
    assert all(f'"name":"{name}"' in last.messages[0]["content"] for name in names)


def anthropic(tool, arguments):
    thinking = {"type": "thinking", "thinking": "Look first.", "signature": "SIGNED"}
    return anthropic_reply([thinking, {"type": "tool_use", "id": tool, "name": tool, "input": arguments}])


def gemini(tool, arguments):
    return gemini_reply([{"functionCall": {"name": tool, "args": arguments}, "thoughtSignature": "SIGNED"}])


def responses(tool, arguments):
    reasoning = {"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": "SIGNED"}
    made = {
        "type": "function_call",
        "id": "fc_1",
        "call_id": tool,
        "name": tool,
        "arguments": json.dumps(arguments),
    }
    return responses_reply([reasoning, made])


@pytest.mark.parametrize(
    ("model", "reply", "field"),
    [
        ("anthropic/scripted", anthropic, '"signature": "SIGNED"'),
        ("gemini/scripted", gemini, '"thoughtSignature": "SIGNED"'),
        ("openai/responses/scripted", responses, '"encrypted_content": "SIGNED"'),
        ("openai/scripted", lambda *made: call(*made, reasoning_content="Why"), '"reasoning_content": "Why"'),
        (
            "hosted_vllm/scripted",
            lambda *made: call(*made, reasoning_content="Why"),
            '"reasoning_content": "Why"',
        ),
        (
            "openai/scripted",
            lambda *made: call(*made, reasoning_details=["Why"]),
            '"reasoning_details": ["Why"]',
        ),
    ],
)
def test_reasoning_goes_back_intact_even_after_a_restart(attempt, server, model, reply, field):
    attempt(after([reply("list_admissions", {})], lambda _: error(400)), model=model)
    made = attempt(lambda _: reply("submit_answer", ANSWER), model=model)

    assert ending(made) == ("answered", "submitted")
    _, interrupted, resumed = server.requests
    assert field in json.dumps(interrupted.body)
    assert resumed.body == interrupted.body
