"""Seeded choices. They rest on `Random.random` alone, the one method that Python promises to keep stable."""

import random
import re
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")
_ALTERNATIVES = re.compile(r"\[([^\[\]]*\|[^\[\]]*)\]")


class Dice:
    def __init__(self, seed: str) -> None:
        self.random = random.Random(seed).random

    def between(self, low: float, high: float, digits: int = 1) -> float:
        return round(low + (high - low) * self.random(), digits)

    def integer(self, low: int, high: int) -> int:
        """From `low` to `high`, both included."""
        return low + int((high - low + 1) * self.random())

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def pick(self, *options: T) -> T:
        return options[self.integer(0, len(options) - 1)]

    def shuffled(self, options: Iterable[T]) -> list[T]:
        return sorted(options, key=lambda _: self.random())

    def word(self, text: str) -> str:
        """The text with one alternative chosen from each `[this|that]`."""
        while match := _ALTERNATIVES.search(text):
            text = text[: match.start()] + self.pick(*match[1].split("|")) + text[match.end() :]
        return text
