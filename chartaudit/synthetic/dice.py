"""Seeded choices. They rest on `Random.random` alone, the one method that Python promises to keep stable."""

import random
import re
from collections.abc import Iterable
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")
_ALTERNATIVES = re.compile(r"\[([^\[\]]*\|[^\[\]]*)\]")
HELD_OUT_FROM = 3
"""Of this many wordings or more, the last is held out."""


class Dice:
    def __init__(self, seed: str, *, held_out: bool = False) -> None:
        """`held_out` lets it use the wordings that are kept for the test split."""
        self.seed, self.held_out = seed, held_out
        self.random = random.Random(seed).random

    def fork(self, *key: object) -> "Dice":
        """Dice for one purpose, admission or time, which no other draw can shift."""
        return Dice("/".join([self.seed, *map(str, key)]), held_out=self.held_out)

    def roll(self, *key: object) -> float:
        """One number from 0 to 1 that follows from the key alone. It costs far less than `fork`."""
        word = blake2b("/".join([self.seed, *map(str, key)]).encode(), digest_size=6).digest()
        return int.from_bytes(word) / 2**48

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
        return self.pick(*(options if self.held_out or len(options) < HELD_OUT_FROM else options[:-1]))

    def word(self, text: str) -> str:
        """The text with one wording chosen from each `[this|that]`."""
        chosen = 1
        while chosen and "|" in text:
            text, chosen = _ALTERNATIVES.subn(lambda match: self.wording(*match[1].split("|")), text)
        return text
