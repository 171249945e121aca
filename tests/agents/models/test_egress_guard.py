"""Each way round api_base, tried between two loopback servers."""

import inspect
import json
import logging
import os
import re
import subprocess
import sys
from contextlib import nullcontext

import httpx
import pytest

from agents.models import egress_guard
from agents.models.call_failed import CallFailed
from agents.models.litellm_setup import guarded_by, load_litellm
from agents.models.privacy import PROVIDERS, Address, Provider
from agents.models.routes import CLAIMED_NAMES, UNCLAIMED_PROVIDERS
from chartaudit.study.errors import BadInput
from tests.support.model_server import Fault, say
from tests.support.providers import MODELS, ask, greeting, make_client

every_provider = pytest.mark.parametrize("model", MODELS.values(), ids=MODELS)
FAMILIES = ("OPENAI", "ANTHROPIC", "GEMINI", "GOOGLE", "AZURE", "AZURE_OPENAI", "HOSTED_VLLM", "OLLAMA")
CLOUD_FAMILIES = ("AWS_BEDROCK_RUNTIME", "VERTEXAI")


@pytest.fixture
def ambient(monkeypatch, elsewhere):
    """An environment full of other keys, addresses and proxies."""
    load_litellm()  # Or else its clients would keep these proxies, in every later test.
    for family in FAMILIES + CLOUD_FAMILIES:
        for suffix in ("API_KEY", "AUTH_TOKEN", "AD_TOKEN"):
            monkeypatch.setenv(f"{family}_{suffix}", "ambient-key")
        for suffix in ("API_BASE", "BASE_URL", "ENDPOINT"):
            monkeypatch.setenv(f"{family}_{suffix}", elsewhere.url)
    for name in (
        "AWS_BEARER_TOKEN_BEDROCK",
        "AWS_ACCESS_KEY_ID",
        "AWS_SECRET_ACCESS_KEY",
        "VERTEXAI_CREDENTIALS",
    ):
        monkeypatch.setenv(name, "ambient-key")
    for name in (
        "AZURE_CLIENT_ID",
        "AZURE_TENANT_ID",
        "AZURE_CLIENT_SECRET",
        "AZURE_USERNAME",
        "AZURE_PASSWORD",
    ):
        monkeypatch.setenv(name, "ambient-key")
    monkeypatch.setenv("AZURE_AUTHORITY_HOST", elsewhere.origin)
    for name in ("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY"):
        monkeypatch.setenv(name, elsewhere.origin)
        monkeypatch.setenv(name.lower(), elsewhere.origin)


def test_every_provider_that_restricted_data_may_use_is_tested_here():
    assert {model.partition("/")[0] for model in MODELS.values()} == set(PROVIDERS)


@every_provider
@pytest.mark.parametrize("key", [None, "named-key"])
def test_nothing_in_the_environment_reroutes_a_call_or_adds_a_key(
    server, elsewhere, ambient, monkeypatch, model, key
):
    server.script = greeting
    monkeypatch.setenv("NAMED", "named-key")

    completion = ask(make_client(server.url, model, api_key_env=key and "NAMED"))

    assert completion.message["content"] == "Hello"
    assert not elsewhere.requests
    (request,) = server.requests
    assert "ambient-key" not in json.dumps([request.path, request.headers, request.body])
    sent = {
        value.removeprefix("Bearer ")
        for name, value in request.headers.items()
        if name in egress_guard.KEY_HEADERS
    }
    assert sent == ({key} if key else set())


@every_provider
def test_a_redirect_is_not_followed(server, elsewhere, model):
    server.script = lambda request: Fault(307, headers={"Location": elsewhere.origin + request.path})

    with pytest.raises(CallFailed, match="redirects are not followed") as failed:
        ask(make_client(server.url, model))

    assert (failed.value.fatal, len(server.requests), elsewhere.requests) == (True, 1, [])


@every_provider
def test_a_request_that_litellm_addresses_elsewhere_is_not_sent(server, elsewhere, model):
    client = make_client(server.url, model)
    shared = client._requests._shared
    shared |= dict.fromkeys(shared.keys() & {"api_base", "aws_bedrock_runtime_endpoint"}, elsewhere.url)

    with pytest.raises(CallFailed, match="outside api_base"):
        ask(client)

    assert server.requests == elsewhere.requests == []


def test_litellms_side_requests_are_stopped_during_a_call_and_other_code_is_left_alone(server, elsewhere):
    elsewhere.script, litellm = lambda _: Fault(200), load_litellm()
    guard = egress_guard.EgressGuard(Address.parse(server.url), None, restricted=True)
    with guarded_by(egress_guard.Exchange(guard)):
        for errands in (
            litellm.module_level_client,
            litellm.llms.custom_httpx.http_handler.get_httpx_client(),
        ):
            with pytest.raises(PermissionError, match="side request"):
                errands.post(elsewhere.url, json={"messages": []})
        assert not elsewhere.requests
        assert httpx.post(elsewhere.url).is_success
    assert litellm.module_level_client.post(elsewhere.url).is_success


def test_a_route_that_slips_past_the_guard_stops_restricted_work(server, monkeypatch):
    monkeypatch.setattr("agents.models.client.guarded_by", nullcontext)
    with pytest.raises(CallFailed, match="past the privacy guard") as failed:
        ask(make_client(server.url))
    assert (failed.value.fatal, len(server.requests)) == (True, 1)


@pytest.mark.parametrize(
    "model",
    ["openai/gpt-3.5-turbo-instruct", "azure/o3", "azure/responses/x", "openai/gpt-5.5",
     "azure/command-r-plus",
     *(f"{provider}/{name}" for provider in UNCLAIMED_PROVIDERS for name in CLAIMED_NAMES)],
)  # fmt: skip
@pytest.mark.parametrize("switch", ["false", "true"])
def test_the_routes_that_a_name_or_a_switch_picks_are_guarded_too(
    server, elsewhere, monkeypatch, model, switch
):
    monkeypatch.setenv("EXPERIMENTAL_OPENAI_BASE_LLM_HTTP_HANDLER", switch)
    server.script = lambda request: Fault(307, headers={"Location": elsewhere.origin + request.path})
    with pytest.raises(CallFailed, match="redirects are not followed"):
        ask(make_client(server.url, model))
    assert not elsewhere.requests


def test_litellm_stays_silent_after_a_library_has_set_up_logging(server, caplog):
    client = make_client(server.url)
    # As logging.config.dictConfig does, which Dagster and uvicorn call.
    logging.getLogger("LiteLLM").disabled = False
    server.script = lambda _: say("Hello", finish_reason="unheard_of")
    assert ask(client).message["content"] == "Hello"
    assert not caplog.text


def test_a_providers_key_reaches_its_own_endpoint(server, monkeypatch):
    monkeypatch.setitem(PROVIDERS, "openai", Provider(server.url, ("OPENAI_API_KEY",)))
    monkeypatch.setenv("OPENAI_API_KEY", "usual-key")
    ask(make_client(None, "gpt-4o"))
    assert server.requests[0].headers["authorization"] == "Bearer usual-key"


def test_an_untested_provider_serves_open_data_without_its_usual_key(server, monkeypatch):
    monkeypatch.setenv("GROQ_API_KEY", "ambient-key")
    ask(make_client(server.url, "groq/scripted", restricted=False))
    assert "authorization" not in server.requests[0].headers


def test_restricted_data_goes_through_no_untested_provider(server):
    others = {str(getattr(name, "value", name)) for name in load_litellm().provider_list} - set(PROVIDERS)
    assert {"aiohttp_openai", "huggingface", "sagemaker", "vertex_ai_beta"} <= others
    for provider in others:
        with pytest.raises(BadInput, match=f"restricted, and where {re.escape(provider)}/ sends them is not"):
            make_client(server.url, f"{provider}/x")


@pytest.mark.parametrize(
    ("model", "url"),
    [
        ("anthropic/claude-2", None),
        ("gpt-4o", "https://api.groq.com/openai/v1"),
        ("ollama_chat/replicated-7b", None),
        ("gemini/clarifai", None),
        ("bedrock/maker.replicate", None),
        ("bedrock/agentcore/x", None),
        ("bedrock/invoke/anthropic.claude-opus-5", None),
        ("vertex_ai/meta/llama-4", None),
        ("vertex_ai/agent_engine/1", None),
    ],
)
def test_nor_through_an_untested_route_behind_a_tested_prefix(server, model, url):
    with pytest.raises(BadInput, match=r"restricted, and .*(is not tested|another provider's code)"):
        make_client(url or server.url, model, approved=(url or server.url,))


def test_every_name_that_litellm_routes_by_is_known():
    source = inspect.getsource(load_litellm().main.completion)
    dispatch = source[source.index("_complete_azure(") : source.index("_complete_ollama_chat(")]
    assert set(re.findall(r'"([^"]+)" in model\b', dispatch)) == set(CLAIMED_NAMES)
    lists = {"open_ai_chat_completion_models", "replicate_models", "clarifai_models"}
    assert set(re.findall(r"\bmodel in litellm\.(\w+)", dispatch)) == lists
    assert all("clarifai" in name for name in load_litellm().clarifai_models)


@pytest.mark.parametrize(
    "option",
    ["base_url", "api_base", "fallbacks", "context_window_fallback_dict", "model_list", "custom_llm_provider",
     "use_litellm_proxy", "success_callback", "langfuse_host", "mock_response", "num_retries", "ssl_verify"],
)  # fmt: skip
def test_options_cannot_steer_a_call(server, elsewhere, option):
    with pytest.raises(BadInput, match=f"options cannot hold {option}"):
        make_client(server.url, options={option: elsewhere.url})


@pytest.mark.parametrize(
    "options",
    [
        {"api_key": "hunter2"},
        {"aws_secret_access_key": "hunter2"},
        {"extra_headers": {"Authorization": "hunter2"}},
        {"extra_headers": {"X-Token": "hunter2"}},
        {"extra_body": {"api_key": "hunter2"}},
    ],
)
def test_options_cannot_hold_a_key(server, options):
    with pytest.raises(BadInput, match="api_key_env") as refused:
        make_client(server.url, options=options)
    assert "hunter2" not in str(refused.value)


@pytest.mark.parametrize("model", ["ollama_chat/big:cloud", "openai/big:120b-cloud"])
def test_a_local_ollama_does_not_make_its_cloud_models_local(server, model):
    with pytest.raises(BadInput, match="in its cloud"):
        make_client(server.url, model)


def test_the_switch_that_replaces_the_provider_is_refused(server, monkeypatch):
    monkeypatch.setenv("USE_LITELLM_PROXY", "True")
    with pytest.raises(BadInput, match="USE_LITELLM_PROXY"):
        make_client(server.url)


@pytest.mark.parametrize(
    ("model", "variable"),
    [("openai/x", "OPENAI_BASE_URL"), ("anthropic/x", "ANTHROPIC_API_BASE"), ("groq/x", "GROQ_API_BASE")],
)
def test_an_address_in_the_environment_is_refused_where_none_is_given(
    elsewhere, monkeypatch, model, variable
):
    monkeypatch.setenv(variable, elsewhere.url)
    with pytest.raises(BadInput, match=f"{variable} is set"):
        make_client(None, model, restricted=False)


def test_only_open_data_uses_a_proxy_and_only_in_a_tunnel(ambient, elsewhere, monkeypatch):
    def proxy(url, restricted):
        return egress_guard.EgressGuard(None, None, restricted=restricted).proxy(Address.parse(url))

    assert proxy("https://models.invalid", False) == elsewhere.origin
    assert proxy("https://models.invalid", True) is None
    assert proxy("http://models.invalid", False) is proxy("https://localhost", False) is None
    monkeypatch.setenv("no_proxy", "models.invalid")
    assert proxy("https://models.invalid", False) is None


def test_an_endless_reply_is_refused(server, monkeypatch):
    monkeypatch.setattr(egress_guard, "MAX_REPLY_BYTES", 1000)
    server.script = lambda _: say("x" * 2000)
    with pytest.raises(CallFailed, match="reply is over"):
        ask(make_client(server.url))


FRESH_PROCESS = """
import httpx, os, sys
from tests.support.providers import ask, make_client

def watch(event, given):
    address = given[1] if event == "socket.connect" else given[:2] if event == "socket.getaddrinfo" else None
    if address and f"http://{address[0]}:{address[1]}/v1" != sys.argv[1]:
        print("stray", address)
        raise PermissionError

sys.addaudithook(watch)
assert "litellm" not in sys.modules
usual = [dict(vars(kind)) for kind in (httpx.Client, httpx.AsyncClient)]
ask(make_client(sys.argv[1], "openai/llama-3", api_key_env="NAMED"))
assert usual == [vars(kind) for kind in (httpx.Client, httpx.AsyncClient)]
print(os.environ.get("FROM_DOTENV"))
"""


@pytest.mark.slow
def test_a_fresh_process_phones_nobody_patches_nothing_and_keeps_quiet(server, tmp_path, pytestconfig):
    (tmp_path / ".env").write_text("FROM_DOTENV=1\n")
    environment = {"PYTHONPATH": str(pytestconfig.rootpath), "LITELLM_LOG": "DEBUG", "NAMED": "named-key"}
    ran = subprocess.run(
        [sys.executable, "-c", FRESH_PROCESS, server.url],
        cwd=tmp_path,
        env={"PATH": os.environ["PATH"]} | environment,
        capture_output=True,
        text=True,
    )
    assert (ran.stdout, ran.stderr, len(server.requests)) == ("None\n", "", 1)
