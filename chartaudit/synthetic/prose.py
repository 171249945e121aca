"""Passages of a note, the words in them that are evidence, and MIMIC-IV's line breaks."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

QUOTE_MARK = "**"
WIDTH = 72
_TAG = re.compile("\x02([0-9a-f]+)\x03")
_FULL_LINE = re.compile(rf"(?=.{{{WIDTH + 1}}})(.{{1,{WIDTH}}}) ")


@dataclass(frozen=True)
class Passage:
    text: str
    role: str | None = None

    @property
    def plain(self) -> str:
        return self.text.replace(QUOTE_MARK, "")

    @property
    def tagged(self) -> str:
        """With tags around its quotes, so that they follow the words through any rewriting."""
        if not self.role:
            return self.plain
        tag = f"\x02{self.role.encode().hex()}\x03"
        return self.text.replace(QUOTE_MARK, tag) if QUOTE_MARK in self.text else f"{tag}{self.text}{tag}"


def untag(text: str, *, wrapped: bool) -> tuple[str, list[tuple[str, str]]]:
    """A note's final text, and the role and words of each quote in it."""
    pieces = _TAG.split(text)
    words, roles = pieces[::2], pieces[1::2]
    final = wrap("".join(words)) if wrapped else "".join(words)
    quotes, start = [], 0
    for number, piece in enumerate(words):
        if number % 2:
            quotes.append((bytes.fromhex(roles[number - 1]).decode(), final[start : start + len(piece)]))
        start += len(piece)
    return final, quotes


def said_once(passages: Iterable[str]) -> list[str]:
    """Tagged passages without the sentences that were said before. Quotes and short phrases all stay."""
    seen, kept = set(), []
    for passage in passages:
        sentences, quoting = [], False
        for sentence in re.split(r"(?<=[.\x03]) (?=[A-Z{\x02])", passage):
            tags = len(_TAG.findall(sentence))
            if quoting or tags or sentence not in seen or sentence.count(" ") < 3:
                sentences.append(sentence)
            seen.add(sentence)
            quoting ^= bool(tags % 2)
        kept.append(" ".join(sentences))
    return [passage for passage in kept if passage]


def wrap(text: str) -> str:
    """Break long lines at spaces. Every character keeps its position."""
    lines = text.split("\n")
    return "\n".join(_FULL_LINE.sub(lambda m: m[1] + "\n", one) if len(one) > WIDTH else one for one in lines)


@lru_cache(maxsize=1_000)
def lowered(text: str) -> str:
    """Mid-sentence case, sparing abbreviations."""
    return " ".join(word.lower() if word[1:].islower() else word for word in text.split())


def listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
