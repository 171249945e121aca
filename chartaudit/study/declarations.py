"""What the user declares in the settings: what a list of cases is, and what a validation must show."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, StringConstraints

from chartaudit.study.answers import VERDICTS, Frozen, Verdict, spelled_verdict

ListKind = Literal["chosen", "census", "random_sample"]
# The summary must fit three printed pages.
MAX_USE_CHARACTERS = 800


def plain_label(text: str) -> str:
    return " ".join(text.casefold().split())


def _own_words(given: Any) -> Any:
    if not isinstance(given, Mapping):
        return given
    words: dict[str, Verdict] = {}
    for word, meaning in given.items():
        if not (verdict := spelled_verdict(str(meaning))):
            raise ValueError(f"{word!r} must stand for one of: {', '.join(VERDICTS)}")
        if words.setdefault(plain_label(word), verdict) != verdict:
            raise ValueError(f"{word!r} is given twice, with two meanings")
    return words


OwnWords = Annotated[dict[str, Verdict], BeforeValidator(_own_words)]
"""The verdict that each of the user's labels stands for, by `plain_label`."""
IntendedUse = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_USE_CHARACTERS)
]


class ValidationSettings(Frozen):
    intended_use: IntendedUse | None = None
    min_accuracy: float | None = Field(None, gt=0, le=1)
    min_share_accepted: float | None = Field(None, gt=0, le=1)
    max_rate_gap: float | None = Field(None, ge=0, lt=1)
