"""A policy's Markdown as a tree of elements and text. No markup or link of its own reaches the page."""

import re
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").disable(["link", "image", "autolink"])
# A document's headings go beneath the page's own.
TAGS = {f"h{level}": "h4" for level in range(1, 7)} | {"": "span"}
# Markdown would take a sentence that follows a list, with no blank line, for part of its last item.
AFTER_LIST = re.compile(r"^((?:[-*] |\d+\. | ).*\.\n)(?=[A-Z])", re.M)
SENTENCE_ENDS = (".", ":", ";")


@cache
def policy_tree(text: str) -> list[Any]:
    """Each node is a text, or a tag, its attributes and then its children."""
    blocks = SyntaxTreeNode(MARKDOWN.parse(AFTER_LIST.sub("\\1\n", text))).children
    # The page shows the title already.
    return [_node(block) for place, block in enumerate(blocks) if place or block.tag != "h1"]


def _node(node: SyntaxTreeNode) -> Any:
    if node.type == "text":
        return node.content
    if node.type == "softbreak":
        # Protocols give a rule a line, and run together they are hard to apply.
        before = node.previous_sibling
        return ["br", {}] if before and before.content.endswith(SENTENCE_ENDS) else " "
    if node.tag == "code":
        return ["code" if node.type == "code_inline" else "pre", {}, node.content]
    attributes = {"start": node.attrs.get("start")} if node.tag == "ol" else {}
    return [TAGS.get(node.tag, node.tag), attributes, *map(_node, node.children)]
