"""Chance that depends only on what is asked and when, so that adding a row to a chart moves no other."""

from datetime import datetime
from functools import cache, lru_cache

from chartaudit.synthetic.dice import REMEMBERED, Dice

_BITS = 2**64 - 1
_DEVIATES = 2**14


def _mixed(number: int) -> int:
    number = number * 0x9E3779B97F4A7C15 & _BITS
    return (number ^ number >> 31) * 0xBF58476D1CE4E5B9 & _BITS


def minute_of(time: datetime) -> int:
    """Patients' dates are spread over decades, so a minute is as good as the patient's own seed."""
    return time.toordinal() * 1440 + time.hour * 60 + time.minute


def luck(time: datetime, purpose: int = 0) -> float:
    """From 0 up to 1."""
    return (_mixed(minute_of(time) + (purpose << 32)) >> 11) * 2**-53


def shift_luck(time: datetime) -> float:
    """The same throughout a shift, from seven to seven."""
    return (_mixed((minute_of(time) - 420) // 720) >> 11) / 2**53


@cache
def _table() -> list[float]:
    random = Dice("deviates").random
    return [2 * (random() + random() + random() - 1.5) for _ in range(_DEVIATES + 100)]


def deviates(key: int, purpose: int, count: int) -> list[float]:
    """Up to 100 bell-shaped numbers, with a mean of 0 and a standard deviation of 1, and none beyond 3."""
    start = _mixed(key + (purpose << 32)) >> 50
    return _table()[start : start + count]


@lru_cache(maxsize=REMEMBERED // 8)
def wander(minute: int, hours: int, purpose: int, count: int) -> list[float]:
    """Deviates that change smoothly, and are unrelated after twice this many hours. The list is shared."""
    knot, rest = divmod(minute, hours * 60)
    share = rest / (hours * 60)
    pairs = zip(deviates(knot, purpose, count), deviates(knot + 1, purpose, count), strict=True)
    return [1.2 * (first + (last - first) * share) for first, last in pairs]


def factor(deviation: float) -> float:
    """Skewed as laboratory values are. It stands in for `exp`, whose last digit differs between machines."""
    return 1 + deviation + deviation * deviation / 2 if deviation > 0 else 1 / (1 - deviation)
