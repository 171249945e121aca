"""The text of a note's attachment."""

import binascii
import re
from email.message import Message
from functools import lru_cache
from html.parser import HTMLParser
from pathlib import Path

from chartaudit.study.errors import BadInput
from chartaudit.study.text import decode

PLAIN = ("text/plain", "text/markdown", "text/x-markdown")
HTML = ("text/html", "application/xhtml+xml")
BLOCKS = {
    "p",
    "div",
    "br",
    "li",
    "tr",
    "table",
    "ul",
    "ol",
    "pre",
    "hr",
    "section",
    *(f"h{n}" for n in "123456"),
}
UNSEEN = {"script", "style", "title"}
OTHER_FORMATS = (b"%PDF-", b"{\\rtf", b"PK\x03\x04")


def attachment_text(content_type: str | None, data: str | None) -> str | None:
    """None if it is of another format, or is not what it claims to be."""
    media, charset = _media(content_type or PLAIN[0])
    if not data or media not in (*PLAIN, *HTML):
        return None
    try:
        content = binascii.a2b_base64("".join(data.split()), strict_mode=True)
        if content.startswith(OTHER_FORMATS):
            return None
        text = _decode(content, charset).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    except (ValueError, BadInput):
        return None
    text = _from_html(text) if media in HTML else text
    return text if text.strip() and "\0" not in text else None


def _decode(content: bytes, charset: str | None) -> str:
    try:
        return content.decode(charset) if charset else decode(content, Path())
    except (LookupError, UnicodeDecodeError):
        return decode(content, Path())


@lru_cache(100)
def _media(content_type: str) -> tuple[str, str | None]:
    header = Message()
    header["content-type"] = " ".join(content_type.split())
    return header.get_content_type(), header.get_content_charset()


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self.open: set[str] = set()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.open.add(tag)
        self.parts.append("\n" if tag in BLOCKS else " " if tag in ("td", "th") else "")

    def handle_endtag(self, tag: str) -> None:
        self.open.discard(tag)
        self.parts.append("\n" if tag in BLOCKS - {"br"} else "")

    def handle_data(self, data: str) -> None:
        if not self.open & UNSEEN:
            self.parts.append(data if "pre" in self.open else re.sub(r"\s+", " ", data))


def _from_html(html: str) -> str:
    page = _Page()
    page.feed(html)
    page.close()
    lines = "\n".join(line.strip() for line in "".join(page.parts).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", lines).strip()
