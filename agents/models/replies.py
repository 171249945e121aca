"""Reads a model's raw reply, whole or streamed. litellm reports most ways of failing as a normal stop.

It knows OpenAI's chat and responses APIs, Anthropic's messages, Gemini's generateContent, Bedrock's
Converse and Ollama's chat.
"""

import json
from contextlib import suppress
from typing import Any, NamedTuple

from chartaudit.study.attempts import Usage

Event = dict[str, Any]

# Reasons for finishing, in lower case, by the stop_reason that each gives.
# fmt: off
ENDINGS = {
    "malformed_call": {"malformed_function_call", "unexpected_tool_call", "malformed_tool_use"},
    "content_filter": {
        "content_filter", "content_filtered", "refusal", "safety", "recitation", "blocklist", "spii",
        "prohibited_content", "language", "model_armor", "guardrail_intervened", "sensitive", "error_toxic",
    },
    "server_error": {
        "error", "abort", "aborted", "insufficient_system_resource", "network_error", "server_error",
        "internal_error", "engine_error", "overloaded", "timeout", "failed", "cancelled", "canceled",
        "queued", "in_progress", "other", "malformed_response", "missing_thought_signature", "load", "unload",
        "malformed_model_output",
    },
}
# fmt: on
EXPLANATIONS = {
    "malformed_call": "the model's tool call could not be parsed",
    "content_filter": "the provider's content filter withheld the reply",
    "server_error": "the server broke off its reply",
}


class Fault(NamedTuple):
    """What went wrong in a reply whose status is 200."""

    reason: str | None
    """The stop_reason, or None for an error object, whose words and status tell it."""
    words: str
    status: int | None = None


def events(body: bytes) -> list[Event]:
    """The JSON objects in a reply. There are none if it is neither JSON nor a stream of it."""
    streamed = not body.lstrip().startswith((b"{", b"["))
    texts = [line[5:] for line in body.splitlines() if line.startswith(b"data:")] if streamed else [body]
    found = []
    for text in texts:
        # Not orjson, which refuses a whole reply for one lone surrogate.
        with suppress(ValueError, RecursionError):
            decoded = json.loads(text.decode(errors="replace"))
            found += decoded if isinstance(decoded, list) else [decoded]
    return [event for event in found if isinstance(event, dict)]


def fault_in(reply: list[Event]) -> Fault | None:
    holders = [held for event in reply for held in _holders(event)]
    endings = [ending for held in holders for ending in _endings(held)]
    for reason, names in ENDINGS.items():
        # An error object says more than a bare "error" does.
        if reason == "server_error" and (error := next(filter(None, map(_error, holders)), None)):
            return error
        if ending := next((ending for ending in endings if ending.lower() in names), None):
            said = "".join(str(held.get("finishMessage", "")) for held in holders)
            return Fault(reason, f"{EXPLANATIONS[reason]} ({ending}). {said}".strip())
    if any(_table(event, "promptFeedback").get("blockReason") for event in reply):
        return Fault("content_filter", "the provider's content filter refused the request")
    choices = _choices(reply, "choices", "candidates")
    if not choices and any(event.keys() & {"choices", "candidates", "usageMetadata"} for event in reply):
        return Fault("bad_reply", "the reply holds no completion")
    if (choices and not endings and not any(map(_says_anything, choices))) or _unfinished(reply):
        return Fault("server_error", EXPLANATIONS["server_error"])
    return None


def only_reasoned(reply: list[Event]) -> bool:
    """Whether the Responses API finished with no message and no call, which litellm takes for an error."""
    return any(
        event.get("status") == "completed"
        and {item.get("type") for item in tables(event.get("output"))} == {"reasoning"}
        for event in reply
    )


def with_parts_joined(reply: list[Event]) -> Event | None:
    """A chat completion's first choice, if its content is a list of parts, with its text as the content."""
    choice = next(iter(_choices(reply, "choices")), {})
    message = _table(choice, "message")
    if not isinstance(message.get("content"), list):
        return None
    parts = [{"text": part} if isinstance(part, str) else part for part in message["content"]]
    parts = [part for part in parts if isinstance(part, dict)]
    said = [part for part in parts if part.get("type", "text") in ("text", "output_text")]
    joined = {"content": "".join(part["text"] for part in said if isinstance(part.get("text"), str))}
    if any(part.get("type") == "thinking" for part in parts):
        joined["content_parts"] = message["content"]
    return {"message": message | joined, "finish_reason": choice.get("finish_reason")}


def message_in(reply: list[Event]) -> Event | None:
    """The text and the named calls of a chat completion, whole or streamed. None for any other reply."""
    choices = _choices(reply, "choices")
    pieces = [_table(choice, "message") or _table(choice, "delta") for choice in choices]
    calls = [call for piece in pieces for call in tables(piece.get("tool_calls"))]
    message = {
        "content": "".join(piece["content"] for piece in pieces if isinstance(piece.get("content"), str)),
        "tool_calls": [call for call in calls if _table(call, "function").get("name")],
    }
    return message if choices else None


def _choices(reply: list[Event], *fields: str) -> list[Event]:
    return [choice for event in reply for field in fields for choice in tables(event.get(field))]


def _holders(event: Event) -> list[Event]:
    """Every place in an event where some API says how the reply ended."""
    choices = tables(event.get("choices"))
    native = [_table(choice, "provider_specific_fields") for choice in choices]
    # A streamed response is `in_progress` until its last event.
    last = event.get("type") not in ("response.created", "response.queued", "response.in_progress")
    response = _table(event, "response") if last else {}
    return [event, response, _table(event, "delta"), *choices, *native, *tables(event.get("candidates"))]


def _endings(holder: Event) -> list[str]:
    names = ("finish_reason", "native_finish_reason", "finishReason", "stopReason", "done_reason")
    found = [holder.get(name) for name in names]
    # Beside a finish_reason, vLLM's stop_reason is the text that the model stopped at.
    if "finish_reason" not in holder:
        found.append(holder.get("stop_reason"))
    if "output" in holder or holder.get("object") == "response":
        found += [holder.get("status"), _table(holder, "incomplete_details").get("reason")]
    return [ending for ending in found if ending and isinstance(ending, str)]


def _error(holder: Event) -> Fault | None:
    error = holder.get("error")
    # Some servers send an empty error object with every reply.
    if not (any(error.values()) if isinstance(error, dict) else error):
        if "error" not in (holder.get("type"), holder.get("object")):
            return None
        error = holder
    code = str(error.get("code")) if isinstance(error, dict) else ""
    status = int(code) if len(code) == 3 and code.isdecimal() and code[0] in "45" else None
    return Fault(None, str(error), status)


def _says_anything(choice: Event) -> bool:
    message = _table(choice, "message") or _table(choice, "delta") or _table(choice, "content")
    return any(value for name, value in message.items() if name != "role")


def _unfinished(reply: list[Event]) -> bool:
    """Whether a reply began, and lacks the mark with which its API ends one."""
    kinds = {str(event.get("type")) for event in reply}
    return (
        ("message_start" in kinds and not kinds & {"message_delta", "message_stop"})
        or ("response.created" in kinds and not kinds & {"response.completed", "response.incomplete"})
        or (bool(reply) and reply[-1].get("done") is False)
    )


def usage_in(reply: list[Event]) -> Usage | None:
    """None unless the reply counts its prompt. Anthropic and Bedrock leave cached tokens out of it."""
    reported: Event = {}
    for event in reply:
        for holder in (_table(event, "message"), _table(event, "response"), event):
            latest = _table(holder, "usage") or _table(holder, "usageMetadata")
            if "prompt_eval_count" in holder:
                latest = {
                    "prompt_tokens": holder["prompt_eval_count"],
                    "output_tokens": holder.get("eval_count"),
                }
            reported |= {name: value for name, value in latest.items() if value}
    details = _table(reported, "prompt_tokens_details") or _table(reported, "input_tokens_details")
    prompt = _count(reported, "prompt_tokens", "input_tokens", "promptTokenCount", "inputTokens")
    read = _count(details, "cached_tokens") or _count(reported, "cachedContentTokenCount")
    written = _count(details, "cache_write_tokens", "cache_creation_tokens")
    if not details and "prompt_tokens" not in reported and "promptTokenCount" not in reported:
        read = _count(reported, "cache_read_input_tokens", "cacheReadInputTokens")
        written = _count(reported, "cache_creation_input_tokens", "cacheWriteInputTokens")
        prompt += read + written
    if not prompt:
        return None
    output = _count(reported, "completion_tokens", "output_tokens", "candidatesTokenCount", "outputTokens")
    return Usage(
        input=max(0, prompt - read - written),
        cache_read=read,
        cache_write=written,
        output=output + _count(reported, "thoughtsTokenCount"),
    )


def _table(holder: Event, name: str) -> Event:
    value = holder.get(name)
    return value if isinstance(value, dict) else {}


def tables(value: Any) -> list[Event]:
    """The objects in a field that any server or program may have written."""
    return [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, dict)]


def _count(holder: Event, *names: str) -> int:
    return next((holder[name] for name in names if isinstance(holder.get(name), int) and holder[name] > 0), 0)
