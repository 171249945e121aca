"""Seeded choices. They rest on `Random.random` alone, the one method that Python promises to keep stable."""

import random
import re
from collections.abc import Hashable, Iterable
from functools import lru_cache
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")
_ALTERNATIVES = re.compile(r"\[([^\[\]]*\|[^\[\]]*)\]")
HELD_OUT_FROM = 3
"""Of this many wordings or more, the last is held out."""
REMEMBERED = 8_192
"""How many results a function keeps: about one chart's, since a sibling asks for nearly the same."""


class Dice:
    def __init__(self, seed: str, *, held_out: bool = False) -> None:
        """`held_out` lets it use the wordings that are kept for the test split."""
        self.seed, self.held_out = seed, held_out
        self.random = random.Random(seed).random

    def fork(self, *key: Hashable) -> "Dice":
        """Dice for one purpose, admission or time, which no other draw can shift."""
        return Dice(seed_of(self.seed, *key), held_out=self.held_out)

    def roll(self, *key: Hashable) -> float:
        """One number from 0 to 1 that follows from the key alone. It costs far less than `fork`."""
        return _roll(self.seed, *key)

    def between(self, low: float, high: float, digits: int = 1) -> float:
        return round(low + (high - low) * self.random(), digits)

    def integer(self, low: int, high: int) -> int:
        """From `low` to `high`, both included."""
        return low + int((high - low + 1) * self.random())

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def pick(self, *options: T) -> T:
        return options[int(len(options) * self.random())]

    def shuffled(self, options: Iterable[T]) -> list[T]:
        return sorted(options, key=lambda _: self.random())

    def wording(self, *options: T) -> T:
        """One of several ways to say the same thing. Of three or more, only test patients get the last."""
        usable = len(options) - (len(options) >= HELD_OUT_FROM and not self.held_out)
        return options[int(usable * self.random())]

    def word(self, text: str) -> str:
        """The text with one wording chosen from each `[this|that]`."""
        while "|" in text:
            text, choices = _choices(text)
            if not choices:
                break
            for options, following in choices:
                text += self.wording(*options) + following
        return text


def seed_of(*key: Hashable) -> str:
    return "/".join(map(str, key))


@lru_cache(maxsize=REMEMBERED, typed=True)
def _roll(*key: Hashable) -> float:
    return int.from_bytes(blake2b(seed_of(*key).encode(), digest_size=6).digest()) / 2**48


@lru_cache(maxsize=REMEMBERED)
def _choices(text: str) -> tuple[str, list[tuple[list[str], str]]]:
    """The words before the first choice, and the options of each innermost one with the words after it."""
    first, *rest = _ALTERNATIVES.split(text)
    return first, [(options.split("|"), words) for options, words in zip(rest[::2], rest[1::2], strict=True)]
