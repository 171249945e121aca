"""The two ways in which a model calls tools: natively, or by replying in JSON that a schema constrains."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import orjson

from agents.models.reasoning import json_object, unfenced, without_reasoning
from agents.models.requests import Message
from chartaudit.environment.tool import ToolDefinition

REMINDER = "That reply called no tool. Call a tool to go on, or submit_answer to finish."
JSON_PROTOCOL = """

Tools
Reply with one JSON object and nothing else: {"name": "the tool", "arguments": {...}}.
The next message is that call's result. The tools, one a line:
"""
EMPTY_REPLY = "(no reply)"


class Call(NamedTuple):
    id: str
    tool: str
    arguments: str


class NativeMode:
    def __init__(self, tools: Sequence[ToolDefinition]) -> None:
        self.protocol = ""
        self.request: dict[str, Any] = {
            "tools": [{"type": "function", "function": tool.model_dump()} for tool in tools]
        }

    def calls(self, reply: Message) -> list[Call]:
        functions = [(call["id"], call.get("function", {})) for call in reply.get("tool_calls", ())]
        return [Call(id_, f.get("name", ""), f.get("arguments", "")) for id_, f in functions]

    def result(self, call: Call, text: str) -> Message:
        return {"role": "tool", "tool_call_id": call.id, "content": text}


class JsonMode:
    def __init__(self, tools: Sequence[ToolDefinition]) -> None:
        self.protocol = JSON_PROTOCOL + "\n".join(tool.model_dump_json() for tool in tools)
        self.request: dict[str, Any] = {"schema": {"anyOf": [_call_schema(tool) for tool in tools]}}

    def calls(self, reply: Message) -> list[Call]:
        call = json_object(unfenced(without_reasoning(reply.get("content", ""))))
        if not call or not isinstance(call.get("name"), str):
            return []
        arguments = call.get("arguments")
        return [Call("", call["name"], arguments if isinstance(arguments, str) else _text(arguments))]

    def result(self, call: Call, text: str) -> Message:
        return {"role": "user", "content": text}


MODES: dict[str, type[NativeMode | JsonMode]] = {"native": NativeMode, "json": JsonMode}


def sendable(reply: Message) -> Message:
    """A reply as it goes back to the model: intact, but for what servers refuse to read in a history."""
    if not reply.get("tool_calls"):
        return reply if reply.get("content", "").strip() else reply | {"content": EMPTY_REPLY}
    calls = []
    for call in reply["tool_calls"]:
        function = call.get("function", {})
        mended = {"name": function.get("name") or "unnamed"}
        if json_object(function.get("arguments", "")) is None:
            mended["arguments"] = "{}"
        calls.append(call | {"function": function | mended})
    return reply | {"tool_calls": calls}


def _call_schema(tool: ToolDefinition) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": {
            "name": {"type": "string", "enum": [tool.name]},
            "arguments": tool.parameters | {"additionalProperties": False},
        },
        "required": ["name", "arguments"],
        "additionalProperties": False,
    }


def _text(arguments: Any) -> str:
    try:
        return orjson.dumps(arguments).decode()
    except orjson.JSONEncodeError:
        return "(too deeply nested)"
