"""Whether a text holds a quote. Copying may change spacing, letter case and marks, but never the sense."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

MIN_QUOTE = 3
"""Letters, digits and signs. Less could be found in any note."""
ELLIPSIS = re.compile(r"\.(?: ?\.){2,}|\u2026")
COMPARISONS = "<>\u2264\u2265\u2260\u00b1"
SAME_MARKS = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        (r"[\u2010-\u2015\u2212]", "-"),
        (r"[\u00ad\u200b-\u200d\u2060\ufeff]", ""),
        (r"\u2044", "/"),
        (r"->|=>", "\u2192"),
        (r"</?=|=<|\u2a7d", "\u2264"),
        (r">/?=|\u2a7e", "\u2265"),
        (r"\+/?-", "\u00b1"),
        (r"n['\u2018\u2019\u02bc`]t\b", "nt"),
        (r"\u02bc", "'"),
        (r"non(?<!\wnon)[\s-]+(?=[a-z])", "non"),
        (r",(?<=\d,)(?=\d{3}(?!\d))", ""),
    )
]
# A whole word, a whole figure, or a sign. Dashes stay in the gaps, since only their place tells their sense.
TOKEN = re.compile(
    rf"([^\W\d_]+|\d+(?:[.,:]\d+)*|(?<![\w.)])\.\d+|[{COMPARISONS}+%\u2191\u2192\u2193])",
)
PREFIXES = {"un", "anti", "pre", "post", "sub", "hypo", "hyper", "ex", "semi", "mis", "dis"}
SUFFIXES = {"free", "less", "negative", "neg", "naive", "resistant", "sparing"}
NEGATIONS = {"no", "not", "non", "never", "without", "denies", "denied", "cannot", "nor", "neither"}
NEGATIONS |= {f"{verb}nt" for verb in ("is", "was", "were", "did", "does", "do", "has", "had", "ca", "wo")}
BULLET = re.compile(r"[\r\n][ \t]*-+[ \t]+$")
LONE_MINUS = re.compile(r"[(\[/]\s*-|-\s*[)\],;./]")


class Words(NamedTuple):
    tokens: list[str]
    gaps: list[str]
    """What stands before each token, and after the last."""

    def around(self, gap: int) -> tuple[str, str, str]:
        after = self.tokens[gap] if gap < len(self.tokens) else ""
        return self.tokens[gap - 1] if gap else "", self.gaps[gap], after


def pieces(quote: str) -> list[str]:
    """The passages between a quote's ellipses."""
    return [piece for piece in ELLIPSIS.split(quote) if _words(piece).tokens]


# Grading one answer asks about each of its quotes several times.
@lru_cache(256)
def holds_quote(text: str, quote: str) -> bool:
    """An ellipsis stands for anything but the negation of what follows it, or is the text's own."""
    words, parts = _words(text), list(map(_words, pieces(quote)))
    return _in_order(words, parts) or (len(parts) > 1 and _in_order(words, [_words(quote)]))


def _in_order(text: Words, parts: list[Words]) -> bool:
    end = 0
    for part in parts:
        if sum(map(len, part.tokens)) + any("-" in gap for gap in part.gaps) < MIN_QUOTE:
            return False
        places = (at for at in _places(text, part, end) if at == end or not end or not _negated(text, at))
        if (place := next(places, None)) is None:
            return False
        end = place + len(part.tokens)
    return bool(parts)


@lru_cache(256)
def _words(text: str) -> Words:
    text = unicodedata.normalize("NFKC", text).casefold()
    for pattern, plain in SAME_MARKS:
        text = pattern.sub(plain, text)
    parts = TOKEN.split(f"\n{text}")
    return Words(parts[1::2], parts[::2])


def _places(text: Words, quote: Words, start: int) -> Iterator[int]:
    count = len(quote.tokens)
    for at in range(start, len(text.tokens) - count + 1):
        if text.tokens[at] != quote.tokens[0] or text.tokens[at : at + count] != quote.tokens:
            continue
        added = any(_is_minus(*quote.around(n)) and "-" not in text.gaps[at + n] for n in range(count + 1))
        lost = any(_is_minus(*text.around(at + n)) and "-" not in quote.gaps[n] for n in range(1, count))
        cut_before = _belong_together(*text.around(at)) and not _is_signed(text, at, quote)
        if not (added or lost or cut_before or _ends_too_soon(text, at + count)):
            yield at


def _is_figure(token: str) -> bool:
    return token[-1:].isdigit()


def _is_minus(before: str, gap: str, after: str) -> bool:
    """Whether the gap has a dash that means something: a sign or a range, but no hyphen, pause or bullet."""
    if "-" not in gap or BULLET.search(gap):
        return False
    if _is_figure(after) or LONE_MINUS.search(gap):
        return True
    if not after:
        return "--" not in gap
    # As in "HIV- and" or "with -ve".
    return gap in ("- ", " -")


def _belong_together(before: str, gap: str, after: str) -> bool:
    """Whether a quote that began or ended in this gap would split a figure or a word."""
    if _is_figure(after):
        if before and before in COMPARISONS:
            return not gap.strip(" \t\r\n-")
        joined = _is_figure(before) and gap.strip(" \t") in ("-", "/")
        return joined or (gap.endswith("-") and "--" not in gap) or (before == "+" and not gap)
    return gap.rstrip("\r\n") == "-" and (before in PREFIXES or after in SUFFIXES)


def _is_signed(text: Words, at: int, quote: Words) -> bool:
    """Whether the quote begins with the sign that is all that binds its first figure to the text."""
    before, gap, after = text.around(at)
    bound = (before and before in COMPARISONS) or (_is_figure(before) and gap.strip(" \t") == gap)
    return _is_figure(after) and quote.gaps[0].endswith("-") and not bound


def _ends_too_soon(text: Words, end: int) -> bool:
    before, gap, after = text.around(end)
    if _is_figure(before) and after == "+" and not gap:
        return True
    # A name may be quoted without its value, as the "Na" of "Na-140".
    if _is_figure(after) and not _is_figure(before):
        return False
    if _is_figure(before) and _is_figure(after):
        return gap.strip(" \t") in ("-", "/")
    return _belong_together(before, gap, after)


def _negated(text: Words, at: int) -> bool:
    before, gap, _ = text.around(at)
    return before in NEGATIONS and not gap.strip()
