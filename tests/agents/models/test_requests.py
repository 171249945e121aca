"""Settings that are refused before any call, and what is changed in a request as it leaves."""

import json

import httpx
import pytest

from agents.models.call_failed import CallFailed
from agents.models.ollama_context import fitted
from agents.models.request_bodies import amended
from chartaudit.study.errors import BadInput
from tests.support.providers import make_client

pytestmark = pytest.mark.usefixtures("fence")
GATEWAY = "https://gateway.invalid/v1"


def client(url, model, **settings):
    return make_client(url, model, restricted=False, **settings)


def sent(url, restricted=False, **body):
    """Nothing is sent: this is the body as the guard would send it."""
    request = amended(httpx.Request("POST", url, json=body), restricted=restricted)
    assert int(request.headers["content-length"]) == len(request.content)
    return json.loads(request.content)


@pytest.mark.parametrize("nested", [False, True])
@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("store", True),
        ("background", True),
        ("previous_response_id", "resp_1"),
        ("conversation", "conv_1"),
        ("prompt_cache_retention", "24h"),
        ("prompt_cache_options", {"ttl": "12h"}),
        ("cached_content", "cachedContents/1"),
        ("truncation", "auto"),
        ("truncate_prompt_tokens", 4000),
        ("transforms", ["middle-out"]),
    ],
)
def test_options_cannot_have_records_kept_or_dropped(name, value, nested):
    with pytest.raises(BadInput, match=name):
        client(GATEWAY, "openai/x", options={"extra_body": {name: value}} if nested else {name: value})


def test_options_may_say_what_holds_anyway():
    options = {"store": False, "prompt_cache_retention": "in_memory", "truncation": "disabled"}
    assert client(GATEWAY, "openai/x", options=options)


@pytest.mark.parametrize(
    ("model", "url"),
    [
        ("openai/anything", None),
        ("gpt-4o", None),
        ("openai/anything", "https://eu.api.openai.com/v1"),
        ("openai/gpt-5.5", GATEWAY),
        ("azure/audit", GATEWAY),
        ("anthropic/claude-opus-5", None),
        ("openrouter/anthropic/claude-opus-5", None),
        ("openrouter/openai/o3", None),
    ],
)
def test_json_mode_is_refused_where_its_schema_would_be(model, url):
    with pytest.raises(BadInput, match="Remove tool_mode"):
        client(url, model, tool_mode="json")


@pytest.mark.parametrize("model", ["openai/gpt-oss-20b", "hosted_vllm/qwen3", "ollama_chat/olmo", "gemini/x"])
def test_json_mode_stays_for_other_servers(model):
    assert client(GATEWAY, model, tool_mode="json")


def test_ollama_is_not_reached_by_a_route_that_hides_its_context():
    with pytest.raises(BadInput, match="Write ollama_chat/qwen3"):
        client("http://ollama.invalid:11434/v1", "openai/qwen3")
    assert client("http://ollama.invalid:11434/v1", "openai/qwen3", options={"num_ctx": 32_768})


def test_a_deployments_own_path_is_refused_where_the_responses_api_is_needed():
    url = "https://azure.invalid/openai/deployments/audit"
    with pytest.raises(BadInput, match="End api_base before"):
        client(url, "azure/audit", options={"reasoning_effort": "high"})
    assert client(url, "azure/audit")


@pytest.mark.parametrize(
    ("url", "body", "store"),
    [
        (f"{GATEWAY}/responses", {"store": True}, False),
        (f"{GATEWAY}/responses/compact", {}, None),
        (f"{GATEWAY}/chat/completions", {"store": True, "metadata": {"run": "1"}}, False),
        (f"{GATEWAY}/chat/completions", {"model": "mistral-large"}, None),
        ("https://api.openai.com/v1/chat/completions", {"model": "anything"}, False),
        (f"{GATEWAY}/chat/completions?api-version=2024-10-21", {"model": "gpt-4o"}, None),
        (f"{GATEWAY}/models/x:streamGenerateContent?alt=sse", {"store": True}, False),
        (f"{GATEWAY}/publishers/google/models/x:generateContent", {}, None),
    ],
)
def test_storing_is_turned_off_wherever_the_api_has_the_field(url, body, store):
    left = sent(url, **body, prompt_cache_retention="24h", prompt_cache_options={"ttl": "12h"})
    assert left.get("store") is store
    assert not {"metadata", "prompt_cache_retention", "prompt_cache_options"} & set(left)


def test_openrouter_takes_restricted_records_only_to_hosts_that_keep_nothing():
    url, routing = "https://openrouter.ai/api/v1/chat/completions", {"sort": "price"}
    assert sent(url, True, provider=routing)["provider"] == routing | {"zdr": True, "data_collection": "deny"}
    assert sent(url, False, provider=routing)["provider"] == routing


def test_reasoning_is_asked_for_only_from_models_that_have_it():
    assert "include" not in sent(f"{GATEWAY}/responses", model="gpt-4.1")
    assert sent(f"{GATEWAY}/responses", include=["x"])["include"] == ["x", "reasoning.encrypted_content"]


def test_a_conversation_begun_with_storing_on_can_go_on():
    made = {"type": "function_call", "call_id": "call_1"}
    whole = {"type": "reasoning", "id": "rs_2", "encrypted_content": "ZW5j"}
    items = [{"type": "reasoning", "id": "rs_1", "summary": []}, made | {"id": "fc_1"}, whole]
    assert sent(f"{GATEWAY}/responses", input=items)["input"] == [made, whole]


def test_a_programs_tools_are_strict_only_if_it_says_so():
    tools = [{"type": "function"}, {"type": "function", "strict": True}]
    (namespace,) = sent(f"{GATEWAY}/responses", tools=[{"type": "namespace", "tools": tools}])["tools"]
    assert [tool["strict"] for tool in namespace["tools"]] == [False, True]


@pytest.mark.parametrize(("text", "characters_per_token"), [("note ", 2.6), ("2180-07-23 14:05,4.1,", 1)])
@pytest.mark.parametrize(
    ("limit", "room"),
    [({}, 1000), ({"num_predict": -1}, 1000), ({"max_tokens": 3000}, 3000), ({"max_tokens": 99_999}, 4000)],
)
def test_a_conversation_and_its_reply_never_outgrow_ollamas_context(text, characters_per_token, limit, room):
    def reply_limit(content):
        return fitted({"num_ctx": 8000, "messages": [{"role": "user", "content": content}]} | limit)[
            "max_tokens"
        ]

    accepted = 0
    for length in range(1000, 24_000, 500):
        try:
            reply = reply_limit((text * length)[:length])
        except CallFailed:
            continue
        accepted = length / characters_per_token
        assert room <= reply <= 8000 - accepted
    assert accepted > 0.8 * (8000 - room)
