"""What each vendor's API must be told, added to a request as it leaves.

Only then is the API certain: litellm picks one for each call, and a program picks its own.
"""

import json
import re

import httpx
import orjson

from agents.models.replies import tables
from agents.models.retention import Body, without_retention

MODEL_CALL = re.compile(
    r"(/responses(/compact)?|/chat/completions|generateContent|/api/(chat|generate))$", re.I
)
# Fields of a reply that its server wants back, and that litellm files under a name of its own.
REASONING_FIELDS = ("reasoning_details", "reasoning", "extra_content")
LITELLMS_FIELD = "provider_specific_fields"


def amended(request: httpx.Request, *, restricted: bool) -> httpx.Request:
    # A changed body would break a signature. Only routes closed to restricted data sign this early.
    signed = not restricted and request.headers.get("authorization", "").startswith("AWS4-")
    path = request.url.path
    if request.method != "POST" or signed or not MODEL_CALL.search(path):
        return request
    given = orjson.loads(request.content)
    body = without_retention(request.url, given, restricted=restricted)
    if path.endswith("/responses"):
        body = _with_optional_arguments(body)
    elif path.endswith("/chat/completions") and isinstance(body.get("messages"), list):
        body["messages"] = [_as_received(message) for message in tables(body["messages"])]
    elif path.endswith(("/api/chat", "/api/generate")):
        # Otherwise Ollama drops what does not fit, without a word.
        body |= {"truncate": False, "shift": False}
    if body == given:
        return request
    headers = request.headers.copy()
    headers.pop("content-length", None)
    content = json.dumps(body, separators=(",", ":")).encode()
    return httpx.Request("POST", request.url, headers=headers, content=content, extensions=request.extensions)


def _with_optional_arguments(holder: Body) -> Body:
    """Unless told that a function is not strict, the Responses API makes all its arguments required."""
    if holder.get("type") == "function" and holder.get("strict") is None:
        return holder | {"strict": False}
    # Tools also stand in namespaces, and in the results of a search for tools.
    lists = [name for name in ("tools", "input") if isinstance(holder.get(name), list)]
    return holder | {name: list(map(_with_optional_arguments, tables(holder[name]))) for name in lists}


def _as_received(message: Body) -> Body:
    if not isinstance(filed := message.get(LITELLMS_FIELD), dict):
        return message
    filed = {name: value for name, value in filed.items() if value is not None}
    restored = {name: value for name, value in message.items() if name != LITELLMS_FIELD}
    restored |= {name: filed.pop(name) for name in REASONING_FIELDS if name in filed}
    # What is left may have come under that very name, from a gateway that runs litellm.
    return restored | {LITELLMS_FIELD: filed} if filed else restored
