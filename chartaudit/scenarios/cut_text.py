"""Finding where YAML cuts a sentence short without a word: at a # or, inside braces, at a comma."""

import re
from collections.abc import Iterator

import yaml

PROSE_KEYS = {"title", "question", "without_notes", "cohort", "text", "why_not_code"}
PROSE_SECTIONS = {"verdicts", "roles", "findings", "row_sets"}
NUMBER_SIGN = re.compile(r"[ \t]+#\d")
NUMBER_SIGN_ON_NEXT_LINE = re.compile(r"[ \t]*\n[ \t]+#\d")
# A comment that follows a finished sentence, or stands two spaces off, is plainly a comment.
CLOSE_SIGN = re.compile(r"[ \t]#")
HASH = "YAML reads a # after a space as a comment, and would cut this text there. Put quotes around the text."
COMMA = "Inside { }, a comma ends the text. Put quotes around text that holds a comma."


def cut_texts(node: yaml.Node, source: str, *, prose: bool = False) -> Iterator[tuple[int, str]]:
    """The line and the message of each cut."""
    if isinstance(node, yaml.SequenceNode):
        for item in node.value:
            yield from cut_texts(item, source, prose=prose)
    elif isinstance(node, yaml.MappingNode):
        for key, value in node.value:
            if node.flow_style and _has_no_colon(key, source):
                yield key.start_mark.line + 1, COMMA
            is_prose = prose or key.value in PROSE_KEYS | PROSE_SECTIONS
            yield from cut_texts(value, source, prose=is_prose)
    elif prose and isinstance(node, yaml.ScalarNode) and not node.style and _is_cut(node, source):
        yield node.end_mark.line + 1, HASH


def _has_no_colon(key: yaml.Node, source: str) -> bool:
    return not source[key.end_mark.index :].lstrip().startswith(":")


def _is_cut(text: yaml.ScalarNode, source: str) -> bool:
    end = text.end_mark.index
    unfinished = not text.value.endswith((".", "?", "!"))
    signs = [NUMBER_SIGN, *([CLOSE_SIGN, NUMBER_SIGN_ON_NEXT_LINE] if unfinished else [])]
    return any(sign.match(source, end) for sign in signs)
