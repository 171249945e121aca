"""What is sent to one model, and where."""

import itertools
from collections.abc import Mapping, Sequence
from typing import Any

from agents.models.litellm_setup import NO_KEY, load_litellm
from agents.models.ollama_context import OLLAMA_CONTEXT_TOKENS, REPLY_LIMITS, fitted
from agents.models.privacy import PROVIDERS, SECRET_NAME, Address, Privacy
from agents.models.retention import asks_for_retention, is_openai
from agents.models.routes import provider_of, route_for
from chartaudit.study.errors import BadInput
from chartaudit.study.systems import SystemSettings

Message = dict[str, Any]

TIMEOUT_SECONDS = 600
OLLAMA = ("ollama_chat", "ollama")
OLLAMA_PORT = 11434
CLAUDE_RESELLERS = ("openrouter", "bedrock", "vertex_ai", "azure_ai")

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
SHORTENING_OPTIONS = ("truncation", "truncate", "shift", "truncate_prompt_tokens", "transforms")


class ModelRequests:
    """Building it checks the settings against the privacy rule."""

    def __init__(self, who: str, settings: SystemSettings, privacy: Privacy) -> None:
        self.model = settings.model or ""
        self.provider = provider_of(who, self.model)
        _check_options(who, settings.options)
        _check_server(who, self.provider, settings)
        self.route = route_for(who, self.provider, settings, privacy)
        defaults: dict[str, Any] = {"timeout": TIMEOUT_SECONDS}
        if self.provider in OLLAMA:
            defaults["num_ctx"] = OLLAMA_CONTEXT_TOKENS
        key = self.route.key or (NO_KEY if self.route.url else None)
        route = {"model": self.model, "api_base": self.route.url, "api_key": key} | self.route.arguments
        self._shared = defaults | settings.options | route | {"max_retries": 0, "num_retries": 0}
        resold = self.provider in CLAUDE_RESELLERS and "claude" in (settings.base_model or "")
        self._marks_cache = (
            (self.provider == "anthropic" or resold)
            and settings.options.get("enable_prompt_caching", True)
            and "cache_control_injection_points" not in settings.options
        )

    def arguments(
        self, messages: Sequence[Message], tools: Sequence[Message] | None, schema: Mapping[str, Any] | None
    ) -> dict[str, Any]:
        """litellm's arguments for one call. Raises CallFailed."""
        request = self._shared | {"messages": messages}
        if tools:
            request["tools"] = tools
        if schema:
            shape = {"name": "reply", "schema": schema}
            request["response_format"] = {"type": "json_schema", "json_schema": shape}
        if self._marks_cache:
            # Writing to the cache costs extra, and only a conversation with tools sends its end again.
            places: list[Message] = [{"role": "system"}, {"index": -1}] if tools else [{"role": "system"}]
            request["cache_control_injection_points"] = [{"location": "message", **at} for at in places]
        if self.provider == "azure" and _needs_responses_api(self.model, self._shared, tools):
            request["model"] = self.model.replace("azure/", "azure/responses/", 1)
        return fitted(request) if "num_ctx" in request else request


def _needs_responses_api(model: str, options: Mapping[str, Any], tools: Sequence[Message] | None) -> bool:
    """litellm picks Azure's API by the deployment's name, which need say nothing of its model."""
    deployment, effort = model.removeprefix("azure/"), options.get("reasoning_effort")
    if "/" in deployment:  # It names its route already.
        return False
    litellm = load_litellm()
    if base_model := options.get("base_model"):
        name = base_model.rpartition("/")[2]
        route, _ = litellm.main.responses_api_bridge_check(
            name, "azure", tools=tools, reasoning_effort=effort
        )
        return bool(route.get("mode") == "responses")
    return bool(effort) and "reasoning_effort" not in litellm.get_supported_openai_params(deployment, "azure")


def _check_server(who: str, provider: str, settings: SystemSettings) -> None:
    """Refuse what this server is known to refuse, or to get wrong in silence."""
    model = settings.model or ""
    own_url = PROVIDERS[provider].url if provider in PROVIDERS else None
    server = Address.parse(settings.api_base or own_url or "")
    name = model.rpartition("/")[2]
    if settings.tool_mode == "json" and (
        provider in ("anthropic", "azure")
        or "claude-" in name
        or is_openai(server.host if server else "", name)
    ):
        raise BadInput(
            f"{who}: OpenAI, Azure and Anthropic refuse JSON mode's schema, and their models call tools "
            'natively. Remove tool_mode = "json".'
        )
    if "cache_control_injection_points" in settings.options and (
        provider == "gemini" or (provider == "vertex_ai" and "gemini" in name)
    ):
        raise BadInput(
            f"{who}: options.cache_control_injection_points would have Google keep the records. Remove it."
        )
    if server and server.port == OLLAMA_PORT and provider not in OLLAMA and "num_ctx" not in settings.options:
        raise BadInput(
            f"{who}: {OLLAMA_PORT} is Ollama's port, and through OpenAI's API Ollama drops old messages "
            f"without a word. Write ollama_chat/{model.removeprefix(f'{provider}/')}, with no /v1 in "
            "api_base, or give the server's context length as options.num_ctx."
        )
    if (
        provider == "azure"
        and "/deployments/" in (settings.api_base or "")
        and _needs_responses_api(model, settings.options, [{"type": "function", "name": "any"}])
    ):
        raise BadInput(
            f"{who}: this model needs Azure's Responses API, which is not under a deployment's path. "
            "End api_base before /openai/deployments."
        )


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
    for table in (options, nested["extra_body"]):
        if kept := asks_for_retention(table):
            raise BadInput(f"{who}: options.{kept} would have the vendor keep the records. Remove it.")
        for name in SHORTENING_OPTIONS:
            if table.get(name) and table[name] != "disabled":
                raise BadInput(f"{who}: options.{name} would drop part of a conversation unseen. Remove it.")
    if not isinstance(options.get("base_model", ""), str):
        raise BadInput(f"{who}: options.base_model must be a model's name, such as gpt-5.5.")
    for name in REPLY_LIMITS:
        if type(options.get(name, 0)) not in (int, float):
            raise BadInput(f"{who}: options.{name} must be a number.")
    for name in ("timeout", "num_ctx"):
        if name in options and not (type(options[name]) in (int, float) and options[name] > 0):
            raise BadInput(f"{who}: options.{name} must be a number above 0.")
