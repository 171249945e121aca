"""The ways in which a request can make a vendor keep it, and how each is turned off."""

import re
from collections.abc import Mapping
from typing import Any

import httpx

from agents.models.replies import tables

Body = dict[str, Any]

# These work only on what the vendor has kept, so they cannot be turned off unseen.
# fmt: off
STATEFUL_FIELDS = (
    "background", "previous_response_id", "conversation", "container", "cached_content", "cachedContent",
)
# fmt: on
STATEFUL_TOOL = re.compile(r"code_?(interpreter|execution)|file_?search", re.I)
OPENAI_MODEL = re.compile(r"(ft:)?(gpt-(4o|4\.\d|[5-9])|o[1-9](-|$))")
WITHOUT_REASONING = re.compile(r"(ft:)?(gpt-[34]|chatgpt|gpt-[\d.]+-chat)")
ENCRYPTED_REASONING = "reasoning.encrypted_content"
SHORTEST_CACHE = "30m"


def is_openai(host: str, model: str) -> bool:
    """Many servers speak OpenAI's API. Behind a gateway, only the model's name tells that this is OpenAI."""
    return f".{host}".endswith(".openai.com") or bool(OPENAI_MODEL.match(model))


def needs_retention(body: Mapping[str, Any]) -> str | None:
    """The part of a request that cannot work unless the vendor keeps records."""
    names = [name for name in STATEFUL_FIELDS if body.get(name)]
    for tool in tables(body.get("tools")):
        names += filter(STATEFUL_TOOL.match, (*tool, str(tool.get("type"))))
    if any(item.get("type") == "item_reference" for item in tables(body.get("input"))):
        names.append("item_reference")
    return next(iter(names), None)


def asks_for_retention(body: Mapping[str, Any]) -> str | None:
    """The part of a request that needs the vendor to keep records, or merely asks it to."""
    return "store" if body.get("store") else needs_retention(body) or next(iter(_long_caches(body)), None)


def without_retention(url: httpx.URL, body: Body, *, restricted: bool) -> Body:
    long_caches = _long_caches(body)
    body = {name: value for name, value in body.items() if name not in long_caches}
    model = str(body.get("model"))
    if url.path.endswith("/responses"):
        body = _stateless(body, model)
    elif url.path.endswith("/chat/completions"):
        # Other servers, and Azure's older versions, keep nothing unasked and may refuse the field.
        knows_store = is_openai(url.host, model) and url.params.get("api-version", "v1") >= "2025"
        if knows_store or "store" in body:
            body["store"] = False
            body.pop("metadata", None)  # It labels what is stored, and is refused where nothing is.
    # Gemini's newer projects log by default. Vertex, whose paths name a publisher, lacks the field.
    elif url.path.lower().endswith("generatecontent") and "/publishers/" not in url.path:
        body["store"] = False
    if restricted and f".{url.host}".endswith(".openrouter.ai"):
        routing = next(iter(tables(body.get("provider"))), {})
        body["provider"] = routing | {"zdr": True, "data_collection": "deny"}
    return body


def _long_caches(body: Mapping[str, Any]) -> list[str]:
    names = ["prompt_cache_retention"] if body.get("prompt_cache_retention") == "24h" else []
    caches = tables(body.get("prompt_cache_options"))
    return names + [
        "prompt_cache_options" for cache in caches if cache.get("ttl") not in (None, SHORTEST_CACHE)
    ]


def _stateless(body: Body, model: str) -> Body:
    """The Responses API stores by default. With that off, reasoning must travel in the conversation."""
    body = body | {"store": False}
    included = body.get("include") or []
    if (
        isinstance(included, list)
        and ENCRYPTED_REASONING not in included
        and not WITHOUT_REASONING.match(model)
    ):
        body["include"] = [*included, ENCRYPTED_REASONING]
    items = tables(body.get("input"))
    if any(map(_only_points_to_reasoning, items)):
        # The vendor could not look it up, and refuses the id of a call whose reasoning is missing.
        body["input"] = [
            {name: value for name, value in item.items() if name != "id" or item.get("type") == "reasoning"}
            for item in items
            if not _only_points_to_reasoning(item)
        ]
    return body


def _only_points_to_reasoning(item: Body) -> bool:
    return item.get("type") == "reasoning" and not item.get("encrypted_content") and not item.get("content")
