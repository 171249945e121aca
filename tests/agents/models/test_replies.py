"""What comes back from a server, as the client reads it."""

import asyncio
import gc

import httpx
import pytest

from agents.models import retries
from agents.models.call_failed import CallFailed
from chartaudit.study.attempts import Usage
from tests.support.model_server import Fault, after, call, error, say, turns
from tests.support.providers import HELLO, MODELS, ask, greeting, make_client, responses_reply

TOKENS = {"prompt_tokens": 9, "completion_tokens": 2}
BILLED = Usage(input=9, output=2)


def chat(*choices, **more):
    return Fault(200, {"choices": list(choices), "usage": TOKENS, **more})


def gemini(reason, **more):
    usage = {"promptTokenCount": 9, "candidatesTokenCount": 2}
    return Fault(200, {"candidates": [{"finishReason": reason, **more}], "usageMetadata": usage})


def responses(status, **more):
    return Fault(200, responses_reply([]).body | {"status": status, **more})


@pytest.mark.parametrize(
    ("provider", "outage"),
    [
        *(
            ("openai", say(text, finish_reason=reason, usage=TOKENS))
            for text, reason in [
                ("", "error"),
                ("Half", "abort"),
                ("", "insufficient_system_resource"),
                ("", None),
            ]
        ),
        ("hosted_vllm", chat({"message": say(""), "finish_reason": "stop", "error": {"code": 502}})),
        ("openai", chat(error={"message": "Upstream is down"})),
        ("openai", chat(error={"code": 429, "message": "Slow down"})),
        ("openai", chat()),
        ("openai responses", responses("failed", error={"code": "server_error", "message": "Sorry"})),
        ("openai responses", responses("cancelled")),
        ("gemini", gemini("OTHER")),
        (
            "ollama_chat",
            Fault(200, {"message": say(""), "done": False, "prompt_eval_count": 9, "eval_count": 2}),
        ),
    ],
)
def test_an_outage_with_status_200_is_billed_and_retried(server, provider, outage):
    server.script, billed = after([outage, outage], greeting), []
    completion = ask(make_client(server.url, MODELS[provider]), discarded=billed.append)
    assert (completion.message["content"], billed) == ("Hello", [BILLED] * 2)


def test_an_empty_error_object_and_a_stop_word_are_no_outage(server):
    choice = {"message": say("Hello"), "finish_reason": "stop", "stop_reason": "error"}
    server.script = lambda _: chat(choice, error={"message": "", "code": None})
    assert ask(make_client(server.url)).message["content"] == "Hello"


PER_DAY = {"details": [{"violations": [{"quotaId": "GenerateRequestsPerDayPerProjectPerModel"}]}]}
VLLM = "You passed 9 input tokens. However, the model's context length is only 8 tokens"


@pytest.mark.parametrize(
    ("provider", "fault", "reason", "fatal"),
    [
        ("hosted_vllm", error(400, VLLM), "context_overflow", False),
        (
            "openai",
            error(400, "The input (9) is longer than the model's context length (8)"),
            "context_overflow",
            False,
        ),
        *(
            ("ollama_chat", Fault(status, {"error": words}), "context_overflow", False)
            for status, words in [
                (400, "the input length exceeds the context length"),
                (500, "the input length exceeds the context length"),
                (400, "the prompt is longer than the context length currently available to the model"),
                (400, '{"error":{"code":400,"type":"exceed_context_size_error","n_ctx":512}}'),
            ]
        ),
        ("openai", chat(error={"code": 400, "message": VLLM}), "context_overflow", False),
        ("gemini", Fault(429, {"error": {"message": "Quota exceeded", **PER_DAY}}), "daily_quota", True),
        ("openai", error(429, "Request too large for x on tokens per min"), "request_too_large", False),
        ("openai", Fault(413, "<html>"), "request_too_large", False),
        ("anthropic", error(400, "You have reached your specified API usage limits."), "usage_limit", True),
        ("openai", error(403, "Key limit exceeded"), "usage_limit", True),
        ("openai", Fault(403, "<html>Request rejected</html>"), "blocked", False),
        ("azure", error(403, "Access denied due to Virtual Network/Firewall rules."), "blocked", False),
        ("openai", error(403, "This key may not use the model"), "bad_key", True),
        ("azure", error(400, "The response was filtered", "content_filter"), "content_filter", False),
        ("azure", say(None, finish_reason="content_filter"), "content_filter", False),
        ("gemini", gemini("SAFETY"), "content_filter", False),
        ("gemini", Fault(200, {"promptFeedback": {"blockReason": "OTHER"}}), "content_filter", False),
        (
            "openai responses",
            responses("incomplete", incomplete_details={"reason": "content_filter"}),
            "content_filter",
            False,
        ),
    ],
)
def test_each_refusal_has_its_own_cause_and_is_tried_once(server, provider, fault, reason, fatal):
    server.script = lambda request: greeting(request) if len(server.requests) == 1 else fault
    with pytest.raises(CallFailed) as failed:
        ask(make_client(server.url, MODELS[provider]), times=2)
    assert (failed.value.reason, failed.value.fatal, len(server.requests)) == (reason, fatal, 2)


def test_a_firewall_that_lets_nothing_through_stops_the_system(server):
    server.script = lambda _: Fault(403, "<html>")
    with pytest.raises(CallFailed, match="firewall") as failed:
        ask(make_client(server.url))
    assert failed.value.fatal


@pytest.mark.parametrize(
    ("provider", "reply", "usage"),
    [
        ("ollama_chat", Fault(500, {"error": "error parsing tool call: raw='prompt is too long'"}), Usage()),
        ("openai", error(500, "Failed to parse tool call arguments as JSON"), Usage()),
        ("openai", error(400, "Failed to call a function", "tool_use_failed"), Usage()),
        ("gemini", gemini("MALFORMED_FUNCTION_CALL", finishMessage="Malformed function call: f("), BILLED),
        (
            "openai",
            chat(
                {
                    "message": say(""),
                    "finish_reason": "error",
                    "native_finish_reason": "MALFORMED_FUNCTION_CALL",
                }
            ),
            BILLED,
        ),
    ],
)
def test_a_call_that_the_server_cannot_parse_is_a_turn(server, provider, reply, usage):
    server.script = lambda _: reply
    completion = ask(make_client(server.url, MODELS[provider]))
    assert (bool(completion.malformed), completion.usage, len(server.requests)) == (True, usage, 1)


@pytest.mark.parametrize(
    ("reply", "finish_reason"),
    [
        (responses("incomplete", incomplete_details={"reason": "max_output_tokens"}), "length"),
        (responses_reply([{"type": "reasoning", "id": "r", "summary": []}]), "stop"),
    ],
)
def test_a_model_that_only_reasoned_has_had_its_turn(server, reply, finish_reason):
    server.script = lambda _: reply
    completion = ask(make_client(server.url, MODELS["openai responses"]))
    assert (completion.finish_reason, completion.usage, len(server.requests)) == (finish_reason, BILLED, 1)


@pytest.mark.parametrize("model", ["openai/scripted", "hosted_vllm/scripted", "azure/scripted"])
def test_content_in_parts_is_read_and_its_reasoning_goes_back(server, model):
    thinking = {"type": "thinking", "thinking": [{"type": "text", "text": "A draft"}]}
    parts = [thinking, {"type": "text", "text": "Hel"}, {"type": "text", "text": "lo"}]
    server.script = turns(call("look", usage=TOKENS) | {"content": parts})
    completion = ask(make_client(server.url, model))
    assert (completion.message["content"], completion.usage, len(server.requests)) == ("Hello", BILLED, 1)
    assert completion.message["tool_calls"][0]["function"]["name"] == "look"
    ask(make_client(server.url, model), messages=[*HELLO, completion.message, *HELLO])
    assert "content_parts" not in server.requests[1].messages[1]
    if model.startswith("openai"):
        assert server.requests[1].messages[1]["content"] == parts


@pytest.mark.parametrize("provider", MODELS)
def test_no_request_waits_for_the_garbage_collector(server, provider):
    """Each holds the whole conversation, so keeping them would take memory by the square of the turns."""
    faults = (error(500), error(429), say("", finish_reason="error"))
    server.script = lambda request: faults[n % 3] if (n := len(server.requests)) % 2 else greeting(request)
    client = make_client(server.url, MODELS[provider])

    async def kept():
        await client.complete(HELLO)
        gc.collect(0)
        gc.disable()
        try:
            for _ in range(retries.TRIES):
                await client.complete(HELLO)
            return sum(type(held) is httpx.Request and bool(held.content) for held in gc.get_objects(0))
        finally:
            gc.enable()
            await client.close()

    assert asyncio.run(kept()) <= 2
