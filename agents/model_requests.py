"""What is sent to one model, and where."""

import itertools
import json
import os
import re
from collections.abc import Mapping, Sequence
from typing import Any

from agents.litellm_setup import load_litellm
from agents.privacy import PROVIDERS, Privacy, endpoint, read_key, refuse_ambient_address
from chartaudit.study.errors import BadInput
from chartaudit.study.systems import SystemSettings

Message = dict[str, Any]

TIMEOUT_SECONDS = 600
OLLAMA_CONTEXT_TOKENS = 32_768
CHARACTERS_PER_TOKEN = 3
# Given no key, litellm would look for one in the environment. The wire removes this one.
NO_KEY = "none"

# fmt: off
RESERVED_OPTIONS = {
    "model", "messages", "tools", "functions", "response_format", "stream", "stream_options", "n",
    "api_base", "base_url", "fallbacks", "model_list", "deployment_id", "azure", "custom_llm_provider",
    "client", "headers", "max_retries", "num_retries", "web_search_options", "vector_store_ids",
}
HARMLESS_LITELLM_OPTIONS = {
    "api_version", "timeout", "drop_params", "additional_drop_params", "allowed_openai_params", "base_model",
    "cache_control_injection_points", "enable_prompt_caching", "aws_region_name", "aws_profile_name",
    "vertex_project", "vertex_location",
}
# fmt: on
SECRET_NAME = re.compile(
    r"(api|access|subscription)[-_]?key|secret|password|credential|authorization|cookie|[-_]token$", re.I
)


class WillNotFit(Exception):
    """The conversation is too long for a server that would shorten it without a word."""


class ModelRequests:
    """Building it checks the settings against the privacy rule."""

    def __init__(self, who: str, settings: SystemSettings, privacy: Privacy) -> None:
        self.model = settings.model or ""
        self.provider = _provider(who, self.model)
        _check_options(who, settings.options)
        self.url, self.key = _route(who, self.provider, settings, privacy)
        defaults: dict[str, Any] = {"timeout": TIMEOUT_SECONDS}
        if self.provider == "ollama_chat":
            defaults["num_ctx"] = OLLAMA_CONTEXT_TOKENS
        key = self.key or (NO_KEY if self.url else None)
        route = {"model": self.model, "api_base": self.url, "api_key": key}
        self._shared = defaults | settings.options | route | {"max_retries": 0, "num_retries": 0}

    def arguments(
        self, messages: Sequence[Message], tools: Sequence[Message] | None, schema: Mapping[str, Any] | None
    ) -> dict[str, Any]:
        """litellm's arguments for one call. Raises WillNotFit."""
        request: dict[str, Any] = {"messages": messages}
        if tools:
            request["tools"] = tools
        if schema:
            shape = {"name": "reply", "schema": schema}
            request["response_format"] = {"type": "json_schema", "json_schema": shape}
        # Ollama drops the oldest messages without a word, so that overflow has to be foreseen.
        context = self._shared.get("num_ctx")
        if context and len(json.dumps(request, separators=(",", ":"))) > context * CHARACTERS_PER_TOKEN:
            raise WillNotFit(f"the conversation has outgrown num_ctx, {context}")
        return self._shared | request


def _provider(who: str, model: str) -> str:
    if os.environ.get("USE_LITELLM_PROXY", "").strip().lower() not in ("", "false", "0"):
        raise BadInput(
            f"{who}: USE_LITELLM_PROXY is set, which would reroute every call. Unset it. "
            "To use a proxy, give its address as api_base."
        )
    litellm = load_litellm()
    prefix, slash, _ = model.partition("/")
    # Asking litellm about a prefixed name makes some providers start to sign in.
    if slash and prefix in litellm.provider_list:
        return prefix
    try:
        return str(litellm.get_llm_provider(model)[1])
    except litellm.BadRequestError:
        raise BadInput(
            f"{who}: the model {model!r} names no provider that litellm knows. "
            f"For a server with OpenAI's API, write openai/{model} and give api_base."
        ) from None


def _route(
    who: str, provider: str, settings: SystemSettings, privacy: Privacy
) -> tuple[str | None, str | None]:
    """The address and key to use. Where either is None, litellm uses the provider's own."""
    if provider not in PROVIDERS and privacy.restricted:
        raise BadInput(
            f"{who}: these records are restricted, and where {provider}/ sends them is not tested. "
            f"Use one of: {', '.join(PROVIDERS)}."
        )
    privacy.require_local_model(who, settings.model)
    if provider in PROVIDERS or settings.api_base:
        found = endpoint(who, provider, settings.api_base, settings.api_key_env, privacy)
        return found.url, found.key
    refuse_ambient_address(who, provider)
    if settings.api_key_env:
        return None, read_key(who, settings.api_key_env)
    # Cloud providers also sign in by files and roles, so only a missing API key is certain.
    missing = load_litellm().validate_environment(f"{provider}/model")["missing_keys"]
    if (variable := f"{provider.upper()}_API_KEY") in missing:
        read_key(who, variable)
    return None, None


def _check_options(who: str, options: Mapping[str, Any]) -> None:
    steering = set(load_litellm().types.utils.all_litellm_params) - HARMLESS_LITELLM_OPTIONS
    nested = {name: options.get(name, {}) for name in ("extra_body", "extra_headers")}
    for name, table in nested.items():
        if not isinstance(table, dict):
            raise BadInput(f"{who}: options.{name} must be a table.")
    for name in itertools.chain(options, *nested.values()):
        if SECRET_NAME.search(name):
            raise BadInput(
                f"{who}: options are stored with each attempt, so {name} cannot be among them. "
                "Put the key in an environment variable, and name that in api_key_env."
            )
        if name in RESERVED_OPTIONS or (name in options and (name in steering or "callback" in name)):
            raise BadInput(
                f"{who}: options cannot hold {name}. They are for model settings, such as temperature; "
                "chartaudit decides what is sent, where, and how often."
            )
    for name in ("timeout", "num_ctx"):
        if name in options and not (type(options[name]) in (int, float) and options[name] > 0):
            raise BadInput(f"{who}: options.{name} must be a number above 0.")
