"""Keeping what is worked out from a frozen model, which cannot be hashed and so cannot key a cache."""

import weakref
from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from chartaudit.study.answers import Frozen

Model = TypeVar("Model", bound=Frozen)
Made = TypeVar("Made")


def once_each(make: Callable[[Model], Made]) -> Callable[[Model], Made]:
    """For as long as the model lives. A cached property would pass to a changed copy of it."""
    made: dict[int, Made] = {}

    @wraps(make)
    def recall(model: Model) -> Made:
        if id(model) not in made:
            made[id(model)] = make(model)
            weakref.finalize(model, made.pop, id(model), None)
        return made[id(model)]

    return recall
