"""Telling what a model says from the reasoning that its server left in the same text."""

import re
from typing import Any

import orjson

_NAMES = r"(?:\w{1,10}:)?(?:think|thinking|thought|reasoning|scratchpad)"
OPENING = re.compile(
    rf"(?:^|(?<=[.!?:]))[ \t]{{0,20}}(?:<{_NAMES}>|\[think\]|\u25c1think\u25b7|<\|start_thinking\|>)"
    r"|<\|channel\|?>(?:analysis|thought)",
    re.I | re.M,
)
CLOSING = re.compile(
    rf"</{_NAMES}>|\[/think\]|\u25c1/think\u25b7|<\|end_thinking\|>|<channel\|>"
    r"|<\|channel\|>final<\|message\|>",
    re.I,
)


def without_reasoning(text: str) -> str:
    """What follows the reasoning, and nothing if that never ended.

    Many chat templates put the opening tag in the prompt, so a closing tag alone ends reasoning too.
    """
    ends = [found.end() for found in CLOSING.finditer(text)]
    # A tag inside a JSON reply is something that the reply quotes.
    for start in (0, *ends[:1]):
        if json_object(unfenced(text[start:])) is not None:
            return text[start:]
    said = text[ends[-1] :] if ends else text
    return "" if OPENING.search(said) else said


def unfenced(text: str) -> str:
    """A server that does not enforce a schema lets a model put its object in a code fence."""
    return re.sub(r"\A```json", "", text.strip(), flags=re.I).strip("`")


def json_object(text: str | bytes) -> dict[str, Any] | None:
    try:
        value = orjson.loads(text)
    except orjson.JSONDecodeError:
        return None
    return value if isinstance(value, dict) else None
