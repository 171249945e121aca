"""Reading a conversation from any API that the relay carries, whoever wrote the request or the reply.

The four APIs (chat completions, responses, messages and generateContent) name things differently and never
use one name for two things, so one reader serves them all.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, Literal, NamedTuple

from agents.models.reasoning import json_object
from agents.models.replies import Event, tables

Role = Literal["system", "user", "agent"]
ROLES: dict[str, Role] = {
    "system": "system",
    "developer": "system",
    "user": "user",
    "assistant": "agent",
    "model": "agent",
}
STANDING = ("system", "instructions", "systemInstruction", "system_instruction")
TURNS = ("messages", "input", "contents")
SCHEMAS = ("parameters", "input_schema", "parametersJsonSchema")
MAX_DEPTH = 8


class Part(NamedTuple):
    role: Role
    kind: Literal["text", "reasoning", "call", "result"]
    text: str
    """For a call, its arguments. What has no words, such as an image, is given as JSON."""
    name: str = ""
    call_id: str = ""


def parts_sent(request: Event) -> list[Part]:
    # Gemini's client gives its system instruction the role of a user.
    standing = (p._replace(role="system") for p in _parts([request.get(name) for name in STANDING], "system"))
    return _joined([*standing, *_parts([request.get(name) for name in TURNS], "user")])


def parts_replied(reply: list[Event]) -> list[Part]:
    """Of a reply that came whole or streamed. Where it offers several choices, of the first."""
    candidates = [one.get("content") for event in reply for one in _first(event, "candidates")]
    return _joined(_parts([_chat(reply), _responses(reply), _messages(reply), candidates], "agent"))


def tools_offered(request: Event) -> Iterator[Event]:
    """Each as a function of the chat API."""
    for listed in tables(request.get("tools")):
        inner = listed.get("function") or listed.get("functionDeclarations") or listed.get("tools")
        for tool in tables(inner) or [listed]:
            found = {"name": tool.get("name") or tool.get("type"), "description": tool.get("description")}
            found["parameters"] = _field(tool, *SCHEMAS)
            yield {"type": "function", "function": {key: value for key, value in found.items() if value}}


def as_json(value: Any) -> str:
    try:
        return json.dumps(value, ensure_ascii=False, sort_keys=True)
    except RecursionError:
        return '"(nested too deeply)"'


def _parts(value: Any, role: Role, depth: int = 0) -> Iterator[Part]:
    if isinstance(value, list) and depth < MAX_DEPTH:
        for item in value:
            yield from _parts(item, role, depth + 1)
    elif isinstance(value, dict) and depth < MAX_DEPTH:
        yield from _item(value, ROLES.get(str(value.get("role")), role), depth + 1)
    elif value:
        yield Part(role, "text", value if isinstance(value, str) else as_json(value))


def _item(item: Event, role: Role, depth: int) -> Iterator[Part]:
    def words(*names: str) -> str:
        return "\n".join(part.text for part in _parts([item.get(name) for name in names], role, depth))

    kind, call_id = str(item.get("type")), _string(item, "call_id", "tool_call_id", "tool_use_id", "id")
    for inner in tables(_field(item, "functionResponse", "function_response"))[:1]:
        said = as_json(inner.get("response"))
        yield Part("user", "result", said, _string(inner, "name"), _string(inner, "id"))
        return
    if called := tables(_field(item, "functionCall", "function")):
        yield _call(called[0], call_id or _string(called[0], "id"))
    elif kind == "tool_use" or kind.endswith("_call"):
        yield _call(item, call_id)
    elif kind.endswith(("tool_result", "_output")) or (
        item.get("role") in ("tool", "function") and "parts" not in item
    ):
        yield Part("user", "result", words("content", "output", "tools"), _string(item, "name"), call_id)
    elif kind in ("thinking", "redacted_thinking", "reasoning") or item.get("thought"):
        yield Part("agent", "reasoning", words("thinking", "summary", "content", "text"))
    elif isinstance(item.get("text"), str):
        yield Part(role, "text", item["text"])
    elif item.keys() & {"content", "parts", "tool_calls"}:
        yield Part("agent", "reasoning", _string(item, "reasoning_content", "reasoning"))
        for name in ("content", "parts", "refusal", "tool_calls"):
            yield from _parts(item.get(name), role, depth)
        yield from (_call(called, "") for called in tables(item.get("function_call")))
    elif rest := {name: item[name] for name in item.keys() - {"role", "cache_control", "thoughtSignature"}}:
        yield Part(role, "text", as_json(rest))


def _call(called: Event, call_id: str) -> Part:
    """Its arguments in one spelling, since a program may send them back in another."""
    given = _field(called, "arguments", "input", "args") or {}
    parsed = json_object(given) if isinstance(given, str) else given
    arguments = str(given) if parsed is None else as_json(parsed)
    return Part("agent", "call", arguments, _string(called, "name", "type"), call_id)


def _joined(parts: Iterable[Part]) -> list[Part]:
    """A model's words come in pieces, which a program may send back as they came or as one."""
    joined = []
    said = (part for part in parts if part.text or part.kind in ("call", "result"))
    for (role, kind), run in groupby(said, lambda part: part[:2]):
        if role == "agent" and kind != "call":
            joined.append(Part(role, kind, "".join(part.text for part in run)))
        else:
            joined += run
    return joined


def _chat(reply: list[Event]) -> list[Event]:
    choices = [choice for event in reply for choice in _first(event, "choices")]
    deltas = [delta for choice in choices for delta in tables(choice.get("delta"))]
    calls: dict[str, dict[str, str]] = defaultdict(lambda: {"type": "tool_use", "name": "", "arguments": ""})
    for call in (call for delta in deltas for call in tables(delta.get("tool_calls"))):
        # Some servers number no call, and send each whole.
        made = calls[str(call.get("index", len(calls)))]
        made["id"] = made.get("id") or _string(call, "id")
        for function in tables(call.get("function")):
            made["name"] = made["name"] or _string(function, "name")
            made["arguments"] += _string(function, "arguments")
    whole = [message for choice in choices for message in tables(choice.get("message"))]
    return [*whole, *({"content": None} | delta | {"tool_calls": None} for delta in deltas), *calls.values()]


def _responses(reply: list[Event]) -> list[Any]:
    streamed = [event.get("item") for event in reply if event.get("type") == "response.output_item.done"]
    holders = [holder for event in reply[-1:] for holder in (event, *tables(event.get("response")))]
    return streamed or [item for holder in holders for item in tables(holder.get("output"))]


def _messages(reply: list[Event]) -> list[Event]:
    blocks: dict[str, Event] = defaultdict(dict)
    for event in reply:
        for started in tables(event.get("content_block")):
            blocks[str(event.get("index"))] = dict(started)
        for delta in tables(event.get("delta")) if event.get("type") == "content_block_delta" else ():
            block = blocks[str(event.get("index"))]
            for piece, name in (("text", "text"), ("thinking", "thinking"), ("partial_json", "arguments")):
                if more := _string(delta, piece):
                    block[name] = _string(block, name) + more
    return [*blocks.values(), *(event for event in reply if event.get("type") == "message")]


def _first(event: Event, name: str) -> list[Event]:
    return [one for one in tables(event.get(name))[:1] if not one.get("index")]


def _field(holder: Event, *names: str) -> Any:
    return next((holder[name] for name in names if holder.get(name)), None)


def _string(holder: Event, *names: str) -> str:
    return next((value for name in names if (value := holder.get(name)) and isinstance(value, str)), "")
