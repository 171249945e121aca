"""Keeps a conversation and its reply within Ollama's context.

Before 0.12.6, and through its OpenAI API, Ollama cannot be told to refuse what does not fit: it drops the
oldest messages without a word. It offers no count of tokens either, so they are estimated, on the high side.
"""

import json
import math
import re
from collections.abc import Mapping
from typing import Any

from agents.models.call_failed import CallFailed

OLLAMA_CONTEXT_TOKENS = 32_768
REPLY_LIMITS = ("num_predict", "max_completion_tokens", "max_tokens")
CHARACTERS_PER_TOKEN = 2.5
# Qwen, Gemma and others spend a token on every digit, so tables of results cost more than that.
TOKEN = re.compile(r"[A-Z]?[a-z]{1,6}|[A-Z]{1,2}|[^A-Za-z0-9]{2,3}|[^ ]| (?=[0-9])")
MARGIN = 1.05
REPLY_SHARE = 1 / 8


def fitted(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """litellm's arguments, with the reply held to the room that is left. Raises CallFailed."""
    context = int(arguments["num_ctx"])
    left = context - estimated_tokens([arguments["messages"], arguments.get("tools")])
    # Ollama writes "no limit" as a number below 0.
    limit = next((arguments[name] for name in REPLY_LIMITS if arguments.get(name, 0) > 0), None)
    needed = math.ceil(min(limit, context / 2) if limit else context * REPLY_SHARE)
    if left < needed:
        outgrown = f"the conversation and {needed} tokens for a reply have outgrown num_ctx, {context}."
        raise CallFailed("context_overflow", outgrown)
    others = {name: value for name, value in arguments.items() if name not in REPLY_LIMITS}
    return others | {"max_tokens": int(min(limit or left, left))}


def estimated_tokens(prompt: Any) -> int:
    text = json.dumps(prompt, separators=(",", ":"))
    pieces = len(TOKEN.findall(text.replace('\\"', '"')))
    return math.ceil(max(len(text) / CHARACTERS_PER_TOKEN, pieces * MARGIN))
