"""What a program sent to its model: kept small and without secrets, and exported in every API's shape."""

import json
import random

import orjson
import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.atif import RELAYED_FILE, relayed_trajectory
from agents.models.replies import events
from agents.systems import relay_log
from agents.systems.relay_log import RelayLog, log_file, read_log
from tests.support.cli import chartaudit
from tests.support.commands import program, sweep_of
from tests.support.model_server import say, turns
from tests.support.vendor_apis import REPLIES, stream

ARGUMENTS, SCHEMA = {"b": 1, "a": "é"}, {"type": "object"}
CALL = {"id": "c1", "name": "labs", "tool": {"name": "labs"}, "arguments": ARGUMENTS}
TOOL, TEXT = {"name": "labs", "description": "Lab results."}, json.dumps(ARGUMENTS, indent=1)
CHAT_CALL = {"role": "assistant", "content": None}
CHAT_CALL["tool_calls"] = [{"id": "c1", "type": "function", "function": {"name": "labs", "arguments": TEXT}}]
RESPONSES_CALL = {"type": "function_call", "call_id": "c1", "name": "labs", "arguments": TEXT}
USE = {"type": "tool_use", "id": "c1", "name": "labs", "input": ARGUMENTS}
GEMINI_CALL = {"role": "model", "parts": [{"functionCall": {"id": "own", "name": "labs", "args": ARGUMENTS}}]}
CACHED = {"cache_control": {"type": "ephemeral"}}
# By route: a first request, what the second adds to its last field, and the first reply when not streamed.
SHAPES = {
    "/chat/completions": (
        {
            "tools": [{"type": "function", "function": TOOL | {"parameters": SCHEMA}}],
            "messages": [{"role": "developer", "content": "Rules"}, {"role": "user", "content": "Question"}],
        },
        [CHAT_CALL, {"role": "tool", "tool_call_id": "c1", "content": "Result"}],
        {"choices": [{"index": 0, "message": CHAT_CALL}]},
    ),
    "/responses": (
        {
            "tools": [{"type": "function", "parameters": SCHEMA, **TOOL}],
            "instructions": "Rules",
            "input": [{"role": "user", "content": [{"type": "input_text", "text": "Question"}]}],
        },
        [RESPONSES_CALL, {"type": "function_call_output", "call_id": "c1", "output": "Result"}],
        {"object": "response", "output": [RESPONSES_CALL]},
    ),
    "/messages": (
        {
            "tools": [TOOL | {"input_schema": SCHEMA}],
            "system": [{"type": "text", "text": "Rules", **CACHED}],
            "messages": [{"role": "user", "content": "Question"}],
        },
        [
            {"role": "assistant", "content": [USE | CACHED]},
            {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "c1", "content": "Result"}]},
        ],
        {"type": "message", "role": "assistant", "content": [USE]},
    ),
    "Content": (
        {
            "tools": [{"functionDeclarations": [TOOL | {"parametersJsonSchema": SCHEMA}]}],
            "systemInstruction": {"role": "user", "parts": [{"text": "Rules"}]},
            "contents": [{"role": "user", "parts": [{"text": "Question"}]}],
        },
        [GEMINI_CALL, {"parts": [{"functionResponse": {"id": "own", "name": "labs", "response": "Result"}}]}],
        {"candidates": [{"content": GEMINI_CALL}]},
    ),
}


def logged(store, exchanges, secrets=()):
    log = RelayLog(secrets)
    for request, reply in exchanges:
        log.replied(log.sent("path", json.dumps(request, indent=1).encode(), request), 200, reply, None)
    return log.keep(store)


def exported(store, exchanges):
    document = relayed_trajectory({"agent": {}, "final_metrics": {}}, store, logged(store, exchanges))
    return json.loads(orjson.dumps(document))


def streamed(route, move):
    return events(stream(REPLIES[route](move, "model")).body.encode())


def chat(*texts):
    return {"messages": [{"role": "user", "content": text} for text in texts]}


@pytest.mark.parametrize("whole", [False, True], ids=["streamed", "whole"])
@pytest.mark.parametrize("route", REPLIES)
def test_each_api_gives_the_same_steps_and_nothing_twice(tmp_path, route, whole):
    first, added, reply = SHAPES[route]
    second = first | {(last := [*first][-1]): first[last] + added}
    exchanges = [(first, [reply] if whole else streamed(route, CALL)), (second, streamed(route, "Done."))]
    document = exported(tmp_path, exchanges)
    said = [(step["source"], step["message"]) for step in document["steps"]]
    assert said == [("system", "Rules"), ("user", "Question"), ("agent", ""), ("agent", "Done.")]
    (call,), (result,) = document["steps"][2]["tool_calls"], document["steps"][2]["observation"]["results"]
    assert (call["function_name"], call["arguments"]) == ("labs", ARGUMENTS)
    assert (result["source_call_id"], result["content"].strip('"')) == (call["tool_call_id"], "Result")
    function = TOOL | {"parameters": SCHEMA}
    assert document["agent"]["tool_definitions"] == [{"type": "function", "function": function}]


def test_a_conversation_that_is_rewritten_shows_what_was_left_out_and_put_in(tmp_path):
    forged = {"messages": [*chat("Go on", "Summary")["messages"], {"role": "assistant", "content": "Forged"}]}
    steps = exported(
        tmp_path, [(chat("Go on", "Long"), []), (chat("Go on", "Long", "Go on"), []), (forged, [])]
    )
    assert [(step["message"], step["extra"].get("left_out")) for step in steps["steps"]] == [
        *[("Go on", None), ("Long", None), ("", 0)],
        *[("Go on", None), ("", 0)],
        *[("Summary", None), ("Forged", None), ("", 2)],
    ]


@pytest.mark.parametrize("pack", [lambda said: chat(*said), lambda said: chat(f"{len(said)}: {said}")])
def test_the_record_grows_with_the_conversation_and_holds_every_request_whole(tmp_path, pack):
    said = [random.Random(turn).randbytes(2000).hex() for turn in range(80)]
    requests = [pack(said[:turn]) for turn in range(1, len(said) + 1)]
    name = logged(tmp_path, [(request, []) for request in requests])
    assert log_file(tmp_path, name).stat().st_size < 0.6 * len("".join(said))
    assert [line["request"] for line in read_log(tmp_path, name) if "request" in line] == requests


def test_a_record_past_its_limit_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(relay_log, "MAX_BYTES", 1000)
    exchanges = [(chat(random.Random(turn).randbytes(100_000).hex()), []) for turn in range(4)]
    assert [step["extra"].get("cut") for step in exported(tmp_path, exchanges)["steps"]] == [None, True]


def test_a_secret_that_a_stream_splits_is_hidden(tmp_path):
    reply = [{"choices": [{"delta": {"content": piece}}]} for piece in ("It is a-long-", "secret-token.")]
    _, line = read_log(tmp_path, logged(tmp_path, [(chat("?"), reply)], ["a-long-secret-token"]))
    assert line["reply"][0]["text"].startswith("It is ")
    assert "secret-token" not in str(line)


WORDS = """
    messages input contents system tools role type content parts text tool_calls function functionCall name
    functionResponse arguments id choices delta message candidates output item content_block index thought
    tool tool_use tool_result reasoning assistant content_block_delta response.output_item.done partial_json
"""
NAMES = st.sampled_from(WORDS.split())
VALUES = st.recursive(
    st.none() | st.integers(0, 2) | NAMES,
    lambda v: st.lists(v, max_size=3) | st.dictionaries(NAMES, v, max_size=4),
)
OBJECTS = st.dictionaries(NAMES, VALUES, max_size=4)


@given(OBJECTS, st.lists(OBJECTS, max_size=2))
def test_no_request_or_reply_breaks_the_export(tmp_path_factory, asked, reply):
    for step in exported(tmp_path_factory.getbasetemp(), [(asked, reply)] * 2)["steps"]:
        calls = {call["tool_call_id"] for call in step.get("tool_calls", ())}
        assert isinstance(step["message"], str)
        assert {
            result["source_call_id"] for result in step.get("observation", {}).get("results", ())
        } <= calls


def test_a_programs_calls_are_exported_with_no_key_or_token(study, server, monkeypatch):
    monkeypatch.setenv("DUMMY_KEY", "the-endpoints-dummy-key")
    server.script = turns(say("You sent the-endpoints-dummy-key"))
    code = """
told = [{"role": "system", "content": "My own rules. " + os.environ["CHARTAUDIT_MCP_URL"]}]
ask(messages=told, api_key="its-own-" + "dummy-key"); ask(model="undeclared"); submit()
"""
    (attempt,) = sweep_of(study, program(code, server.url, api_key_env="DUMMY_KEY")).attempts
    (request,) = server.requests
    token, kept = (
        request.messages[0]["content"].split("/")[-2],
        str([*read_log(study.store, attempt.outcome.relayed)]),
    )
    assert [secret for secret in (token, "dummy-key", "undeclared") if secret in kept] == []

    assert chartaudit("export-atif", "--study", study.root).status == 0
    (path,) = study.root.glob(f"atif/mine/*/agent/{RELAYED_FILE}")
    rules, reply = json.loads(path.read_text())["steps"]
    assert (rules["message"][:13], reply["message"][:8]) == ("My own rules.", "You sent")
    assert reply["metrics"]["completion_tokens"] == attempt.outcome.usage.output

    log_file(study.store, attempt.outcome.relayed).write_bytes(b"")
    ran = chartaudit("export-atif", "--study", study.root)
    assert (ran.status, "missing or damaged" in ran.err) == (1, True)
