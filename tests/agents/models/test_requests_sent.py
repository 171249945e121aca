"""The requests that really leave, over several turns, for each vendor's API."""

import json

import pytest

from agents.systems.tool_modes import NativeMode, sendable
from chartaudit.environment.toolbox import tool_definitions
from scoring.judge.questions import Question
from scoring.judge.replies import schema
from tests.support.model_server import Fault, call
from tests.support.providers import (
    anthropic_reply,
    ask,
    converse_reply,
    gemini_reply,
    make_client,
    responses_reply,
)
from tests.support.vendor_types import beyond_the_api

TOOL = "list_admissions"
TOOLS = NativeMode(tool_definitions(policies=True, shell=True)).request["tools"]
OPENING = [{"role": "system", "content": "Audit."}, {"role": "user", "content": "An invented question."}]
HIGH = {"reasoning_effort": "high"}
DETAILS = [{"type": "reasoning.encrypted", "data": "U0lHTkVE"}]
SIGNED = "U0lHTkVE"
CHAT, RESPONSES = "/chat/completions", "/responses"
VERTEX = "/v1/projects/audit/locations/us-east5/publishers"
# The model, its options, the end of the path that it must take with tools, and whether `store` is sent.
ROUTES = {
    "openai chat": ("openai/gpt-4.1", {}, CHAT, True),
    "openai responses": ("openai/gpt-5.5", HIGH, RESPONSES, True),
    "openai responses only": ("openai/gpt-5.4-pro", {}, RESPONSES, True),
    "azure chat": ("azure/audit", {"base_model": "gpt-4.1"}, f"/openai/deployments/audit{CHAT}", False),
    "azure by name": ("azure/gpt-5.5", HIGH, RESPONSES, True),
    "azure effort": ("azure/audit", HIGH, f"/openai/v1{RESPONSES}", True),
    "azure base model": ("azure/audit", HIGH | {"base_model": "azure/gpt-5.5"}, RESPONSES, True),
    "azure default effort": ("azure/audit", {"base_model": "gpt-5.6"}, RESPONSES, True),
    "anthropic": ("anthropic/claude-opus-5", {}, "/v1/messages", False),
    "gemini": ("gemini/gemini-3.5-flash", {}, ":generateContent", True),
    "openrouter": ("openrouter/google/gemini-3.5-flash", {}, CHAT, False),
    "vllm": ("hosted_vllm/qwen3", {}, CHAT, False),
    "ollama": ("ollama_chat/qwen3", {}, "/api/chat", False),
    "bedrock": ("bedrock/us.anthropic.claude-opus-5", HIGH, "/us.anthropic.claude-opus-5/converse", False),
    "vertex gemini": (
        "vertex_ai/gemini-3.5-flash",
        HIGH,
        f"{VERTEX}/google/models/gemini-3.5-flash:generateContent",
        False,
    ),
    "vertex claude": (
        "vertex_ai/claude-opus-5",
        HIGH,
        f"{VERTEX}/anthropic/models/claude-opus-5:rawPredict",
        False,
    ),
}
# What these servers document beyond OpenAI's API.
EXTENSIONS = {"openrouter": {"usage", "reasoning_details"}, "vllm": {"reasoning", "reasoning_content"}}


def path_of(request):
    return request.path.partition("?")[0]


def reasoning_and_a_call(request):
    path, name = path_of(request), f"call_{len(json.dumps(request.body))}"
    if path.endswith(RESPONSES):
        reasoning = {"type": "reasoning", "id": f"rs_{name}", "summary": []}
        if "reasoning.encrypted_content" in request.body.get("include", ()):
            reasoning["encrypted_content"] = SIGNED
        made = {"type": "function_call", "id": f"fc_{name}", "call_id": name, "name": TOOL, "arguments": "{}"}
        return responses_reply([reasoning, made])
    if path.endswith("/converse"):
        thinking = {"reasoningContent": {"reasoningText": {"text": "Look.", "signature": SIGNED}}}
        return converse_reply(
            [thinking, {"toolUse": {"toolUseId": name, "name": TOOL, "input": {}}}], "tool_use"
        )
    if path.endswith(("/messages", ":rawPredict")):
        thinking = {"type": "thinking", "thinking": "Look.", "signature": SIGNED}
        return anthropic_reply([thinking, {"type": "tool_use", "id": name, "name": TOOL, "input": {}}])
    if path.endswith(":generateContent"):
        return gemini_reply([{"functionCall": {"name": TOOL, "args": {}}, "thoughtSignature": SIGNED}])
    if path.endswith("/api/chat"):
        made = {"function": {"name": TOOL, "arguments": {}}}
        message = {"role": "assistant", "content": "", "thinking": SIGNED, "tool_calls": [made]}
        return Fault(200, {"message": message, "done": True, "prompt_eval_count": 9, "eval_count": 2})
    if "/" in request.body["model"]:
        return call(TOOL, reasoning_details=DETAILS)
    return call(TOOL, reasoning=SIGNED) if request.body["model"] == "qwen3" else call(TOOL, refusal=None)


def converse(server, model, options=None, script=reasoning_and_a_call):
    """The last of three requests."""
    server.script, messages = script, list(OPENING)
    for _ in range(3):
        client = make_client(server.origin, model, restricted=False, options=options or {})
        reply = ask(client, messages=messages, tools=TOOLS).message
        result = {"role": "tool", "tool_call_id": reply["tool_calls"][0]["id"], "content": '{"rows":[]}'}
        messages += [sendable(reply), result]
    return server.requests[-1]


@pytest.mark.parametrize("route", ROUTES)
def test_a_conversation_is_valid_unretained_and_keeps_its_reasoning(server, route):
    model, options, path, says_store = ROUTES[route]
    last = converse(server, model, options)

    for request in server.requests:
        assert path_of(request).endswith(path)
        assert request.body.get("store") is (False if says_store else None)
        assert beyond_the_api(request) <= EXTENSIONS.get(route, set())
    if not route.endswith("chat"):
        assert json.dumps(last.body).count(SIGNED) >= 2
    if path.endswith(RESPONSES):
        assert last.body["model"] == model.partition("/")[2]
        assert last.body.get("reasoning", {}).get("effort") == options.get("reasoning_effort")
        assert [(tool["strict"], tool["parameters"].get("required")) for tool in last.body["tools"]] == [
            (False, tool["function"]["parameters"].get("required")) for tool in TOOLS
        ]


@pytest.mark.parametrize("route", ROUTES)
def test_a_judges_request_is_valid_unretained_and_holds_its_schema(server, route):
    model, options, *_ = ROUTES[route]
    server.script = reasoning_and_a_call
    shape = schema([Question("must_do", "baseline", "Finds the baseline.", "key")], graded=True)

    ask(make_client(server.origin, model, restricted=False, options=options), messages=OPENING, schema=shape)

    (request,) = server.requests
    assert beyond_the_api(request) <= EXTENSIONS.get(route, set())
    sent = request.body
    if route == "bedrock":  # Converse takes the schema as text.
        sent = json.loads(sent["outputConfig"]["textFormat"]["structure"]["jsonSchema"]["schema"])
    assert json.dumps(shape, sort_keys=True) in json.dumps(sent, sort_keys=True)
    stores_by_default = path_of(request).endswith((RESPONSES, ":generateContent")) and "vertex" not in route
    assert request.body.get("store", stores_by_default) is False


@pytest.mark.parametrize("model", ["openrouter/google/gemini-3.5-flash", "openai/google/gemini-3.5-flash"])
def test_reasoning_details_go_back_where_they_came_from(server, model):
    replies = [message for message in converse(server, model).messages if message["role"] == "assistant"]
    assert [(r["reasoning_details"], "provider_specific_fields" in r) for r in replies] == [
        (DETAILS, False)
    ] * 2


def test_a_signature_on_a_call_goes_back_on_that_call(server):
    signature = {"google": {"thought_signature": SIGNED}}
    reply = call(TOOL)
    reply["tool_calls"][0]["extra_content"] = signature
    last = converse(server, "openai/gemini-3.5-flash", script=lambda _: reply)
    assert last.messages[2]["tool_calls"][0]["extra_content"] == signature


@pytest.mark.parametrize(
    "model",
    [
        "anthropic/claude-opus-5",
        "anthropic/scripted",
        "openrouter/anthropic/claude-opus-5",
        "vertex_ai/claude-opus-5",
    ],
)
def test_claude_is_asked_to_cache_the_instructions_and_the_conversation_so_far(server, model):
    converse(server, model)
    for request in server.requests:
        assert json.dumps(request.body).count("cache_control") == 2
        assert request.messages[-1]["content"][-1]["cache_control"] == {"type": "ephemeral"}


@pytest.mark.parametrize(
    ("model", "options"),
    [
        ("us.anthropic.claude-opus-5", {}),
        (
            "arn:aws:bedrock:us-east-1:000000000000:application-inference-profile/audit",
            {"base_model": "us.anthropic.claude-opus-5"},
        ),
    ],
)
def test_bedrock_is_asked_to_cache_them_too(server, model, options):
    body = converse(server, f"bedrock/{model}", options).body
    assert body["system"][-1] == body["messages"][-1]["content"][-1] == {"cachePoint": {"type": "default"}}


def test_the_cache_can_be_turned_off_and_a_judge_does_not_pay_to_fill_it(server):
    last = converse(server, "anthropic/claude-opus-5", {"enable_prompt_caching": False})
    assert "cache_control" not in json.dumps(last.body)

    ask(make_client(server.origin, "anthropic/claude-opus-5"), messages=OPENING)
    assert "cache_control" not in json.dumps(server.requests[-1].messages)


def test_ollama_is_told_to_refuse_what_does_not_fit(server):
    body = converse(server, "ollama_chat/qwen3").body
    assert (body["truncate"], body["shift"]) == (False, False)
    assert 4096 <= body["options"]["num_predict"] < body["options"]["num_ctx"] - len(json.dumps(TOOLS)) / 3
