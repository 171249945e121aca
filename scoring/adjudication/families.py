"""Which models are kin, and so are likely to share their mistakes."""

import re

from chartaudit.study.delimited import plain_name

# Each family's models, then its maker, which is what people also write for `family`.
FAMILIES = {
    "claude": ("claude|opus|sonnet|haiku", "anthropic"),
    "gpt": (r"(chat)?gpt(?![-_]?(j|neo|4all))|codex|o[134](?!\d)", "openai"),
    "gemini": ("gemini|(med|code)?gemma", "google"),
    "llama": ("(code)?llama", "meta"),
    "qwen": ("qwen|qwq", "alibaba"),
    "deepseek": ("deepseek", "deepseek"),
    "mistral": ("(mis|mix|minis|magis|devs|codes|pix)tral", "mistralai"),
    "glm": ("(chat)?glm", "zhipu"),
    "kimi": ("kimi|moonshot", "moonshotai"),
    "minimax": ("minimax", "minimax"),
    "grok": ("grok", "xai"),
    "phi": ("phi", "microsoft"),
    "command": ("command[-_][ar]", "cohere"),
    "nova": ("nova", "amazon"),
    "granite": ("granite", "ibm"),
}


def family_of(model: str | None, family: str | None = None) -> str | None:
    """The stated family, else the one that the model's own name shows. None where it shows none, or two."""
    if family:
        stated = plain_name(family)
        makers = {maker: name for name, (_, maker) in FAMILIES.items()}
        return makers.get(stated) or _named_in(family) or stated
    # The prefix is only the protocol: openai/qwen3 is no GPT.
    return _named_in((model or "").rpartition("/")[2])


def _named_in(text: str) -> str | None:
    found = [
        name
        for name, (models, _) in FAMILIES.items()
        if re.search(rf"(?<![a-z0-9])({models})(?![a-z])", text.lower())
    ]
    return found[0] if len(found) == 1 else None
