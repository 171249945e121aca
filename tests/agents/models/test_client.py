import asyncio
import gzip
import json
import threading
import time
from email.utils import formatdate

import httpx
import pytest

from agents.models import retries
from agents.models.call_failed import CallFailed
from agents.models.client import ModelClient
from chartaudit.study.attempts import Usage
from chartaudit.study.errors import BadInput
from tests.support.model_server import (
    DROP,
    TRANSIENT_FAULTS,
    Crowd,
    Fault,
    after,
    closed_port,
    error,
    say,
    turns,
)
from tests.support.providers import HELLO, MODELS, anthropic_reply, ask, greeting, make_client

every_provider = pytest.mark.parametrize("model", MODELS.values(), ids=MODELS)


@pytest.fixture
def waits(monkeypatch):
    """The waits between tries, recorded and skipped."""
    asked = []

    async def wait(_client, seconds):
        asked.append(seconds)

    monkeypatch.setattr(ModelClient, "_wait", wait)
    return asked


def failure(client, **request):
    with pytest.raises(CallFailed) as failed:
        ask(client, **request)
    return failed.value


def test_options_pass_through(server):
    options = {"temperature": 0.3, "reasoning_effort": "high", "max_tokens": 99, "extra_body": {"top_k": 5}}
    ask(make_client(server.url, options=options | {"extra_headers": {"X-Team": "audit"}}))
    (request,) = server.requests
    expected = {"temperature": 0.3, "reasoning_effort": "high", "max_tokens": 99, "top_k": 5}
    assert {name: request.body.get(name) for name in expected} == expected
    assert request.headers["x-team"] == "audit"


def test_an_option_that_the_provider_lacks_stops_the_system_rather_than_vanishing(server):
    failed = failure(make_client(server.url, "anthropic/scripted", options={"presence_penalty": 1}))
    assert (failed.reason, failed.fatal, server.requests) == ("bad_request", True, [])
    assert "presence_penalty" in str(failed)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"model": "qwen3-home"}, "write openai/qwen3-home"),
        ({"model": "hosted_vllm/x"}, "give api_base"),
        ({"model": "groq/x"}, "GROQ_API_KEY"),
        ({"options": {"timeout": "long"}}, "timeout must be a number"),
        ({"options": {"extra_body": 1}}, "extra_body must be a table"),
    ],
)
def test_bad_settings_are_named_before_any_call(fence, settings, message):
    with pytest.raises(BadInput, match=message):
        make_client(None, restricted=False, **settings)


def test_token_classes_do_not_overlap(server):
    usage = {"prompt_tokens": 100, "completion_tokens": 7, "prompt_tokens_details": {"cached_tokens": 60}}
    server.script = turns(say("Hello", usage=usage))
    assert ask(make_client(server.url)).usage == Usage(input=40, cache_read=60, output=7)

    cached = {"cache_read_input_tokens": 60, "cache_creation_input_tokens": 30}
    server.script = lambda _: anthropic_reply([{"type": "text", "text": "Hello"}], **cached)
    usage = ask(make_client(server.url, "anthropic/scripted")).usage
    assert usage == Usage(input=9, cache_read=60, cache_write=30, output=2)


def test_usage_that_is_not_reported_is_unknown(server):
    server.script = turns(say("Hello", usage=None))
    assert ask(make_client(server.url)).usage is None


def test_a_compressed_reply_is_read(server):
    body = json.dumps({"choices": [{"index": 0, "message": say("Hello"), "finish_reason": "stop"}]})
    server.script = lambda _: Fault(200, gzip.compress(body.encode()), {"Content-Encoding": "gzip"})
    assert ask(make_client(server.url)).message["content"] == "Hello"


@pytest.mark.parametrize(
    "fault", [*TRANSIENT_FAULTS, error(529), error(408), Fault(200, "<html>"), Fault(200, {"choices": []})]
)
def test_a_transient_fault_is_retried(server, fault):
    server.script = after([fault, fault], greeting)
    assert ask(make_client(server.url)).message["content"] == "Hello"
    assert len(server.requests) == 3


@every_provider
@pytest.mark.parametrize("fault", [error(500), DROP])
def test_only_one_layer_retries(server, waits, model, fault):
    server.script = lambda request: greeting(request) if len(server.requests) == 1 else fault
    failed = failure(make_client(server.url, model), times=2)
    assert (len(server.requests), len(waits)) == (1 + retries.TRIES, retries.TRIES - 1)
    assert not failed.fatal


def test_a_request_that_hangs_is_retried_and_its_time_is_not_counted(server):
    released = threading.Event()
    server.script = lambda _: (len(server.requests) == 2 and released.wait(30) and DROP) or say("Hello")
    ask(make_client(server.url))
    completion = ask(make_client(server.url, options={"timeout": 1}))
    released.set()
    assert completion.seconds < 1
    assert len(server.requests) >= 3


def test_retry_after_is_honoured_and_backoff_grows(server, waits, monkeypatch):
    monkeypatch.setattr(retries, "FIRST_WAIT_SECONDS", 1)
    server.script = after([error(429, headers={"Retry-After": "30"}), error(500), error(500)], greeting)
    ask(make_client(server.url))
    assert waits == [30, pytest.approx(2, rel=0.25), pytest.approx(4, rel=0.25)]


def test_retry_after_may_be_a_date_or_nonsense():
    def seconds(value):
        return retries.retry_after(httpx.Response(429, headers={"Retry-After": value}))

    assert seconds(formatdate(time.time() + 600, usegmt=True)) == pytest.approx(600, abs=60)
    assert [seconds(value) for value in ("1.5", "soon", "-1", "nan", "")] == [1.5, 0, 0, 0, 0]


@pytest.mark.parametrize(
    ("fault", "reason", "fatal"),
    [
        (error(401), "bad_key", True),
        (error(400, "API key not valid. Please pass a valid API key."), "bad_key", True),
        (error(404, "The model `x` does not exist"), "bad_model", True),
        (error(400, "Invalid model name passed in"), "bad_model", True),
        (error(429, "You exceeded your quota", "insufficient_quota"), "no_credit", True),
        (error(429, headers={"Retry-After": "86400"}), "rate_limited", True),
        (error(400, "Unknown parameter: top_z"), "bad_request", True),
        (error(400, "Too long", "context_length_exceeded"), "context_overflow", False),
        (error(400, "the request exceeds the available context size"), "context_overflow", False),
        (error(400, "prompt is too long: 9 tokens > 8 maximum"), "context_overflow", False),
        (error(400, "Refused", "content_policy_violation"), "content_filter", False),
    ],
)
def test_what_retrying_cannot_mend_is_tried_once(server, fault, reason, fatal):
    server.script = lambda _: fault
    failed = failure(make_client(server.url))
    assert (failed.reason, failed.fatal, len(server.requests)) == (reason, fatal, 1)


def test_a_request_refused_deep_in_one_conversation_stops_no_other(server):
    server.script = lambda _: error(400)
    assert not failure(make_client(server.url), messages=[*HELLO, say("Hello"), *HELLO]).fatal


def test_an_endpoint_that_never_answered_is_given_up_within_seconds(fence, waits):
    with closed_port() as url:
        failed = failure(make_client(url))
    assert (failed.reason, failed.fatal) == ("unreachable", True)
    assert str(failed).startswith(f"qwen ({url}): cannot connect")
    assert sum(waits) < 3


def test_a_key_that_the_server_repeats_goes_no_further(server, monkeypatch):
    monkeypatch.setenv("NAMED", "invented-key")
    server.script = lambda request: say(f"You sent {request.headers['authorization']}")
    assert ask(make_client(server.url, api_key_env="NAMED")).message["content"] == "You sent Bearer [key]"

    server.script = lambda request: Fault(401, f"\x1b[2JBad\n{request.headers['authorization']}")
    failed = failure(make_client(server.url, api_key_env="NAMED"))
    assert str(failed).endswith("(HTTP 401: [2JBad Bearer [key]).")
    assert failed.__context__ is None


def test_ollama_gets_a_context_size_and_no_conversation_that_outgrows_it(server):
    server.script = greeting
    ask(make_client(server.origin, "ollama_chat/scripted"))
    assert server.requests[0].body["options"]["num_ctx"] == 32_768

    client = make_client(server.origin, "ollama_chat/scripted", options={"num_ctx": 100})
    assert failure(client, messages=HELLO * 20).reason == "context_overflow"
    assert len(server.requests) == 1


def test_calls_run_together_and_later_ones_reuse_their_connections(server):
    crowd, connections = Crowd(greeting, gather=4), set()
    server.script = lambda request: connections.add(threading.current_thread()) or crowd(request)
    client = make_client(server.url)

    async def two_rounds():
        for _ in range(2):
            await asyncio.gather(*(client.complete(HELLO) for _ in range(4)))
        await client.close()

    asyncio.run(two_rounds())
    assert (len(server.requests), crowd.most, len(connections)) == (8, 4, 4)
