"""Counts as ranges, which is how a publication of restricted data hides the small ones.

Blanking small cells is not enough, since totals, rates and other tables give them back. So every count is
widened to a band, and every rate is worked out from the bands alone. Bands start one above a multiple of ten
and end on one, so sums and differences of them leave slack. The first ends at 20, and not at 10, so that a
bound from a missed target cannot press a small count against the band's end.
"""

from collections.abc import Callable
from typing import NamedTuple

FIRST_BAND_END, BAND = 20, 10


class Range(NamedTuple):
    low: float
    high: float


Shown = Callable[[int], Range]


def exact(count: int) -> Range:
    return Range(count, count)


def banded(count: int) -> Range:
    high = -(-count // BAND) * BAND
    return Range(0, FIRST_BAND_END) if high <= FIRST_BAND_END else Range(high - BAND + 1, high)


def share_of(part: Range, rest: Range) -> Range | None:
    """The part over the two together. None where both may be empty."""
    if not part.low + rest.low:
        return None
    return Range(part.low / (part.low + rest.high), part.high / (part.high + rest.low))


def rate(part: Range, whole: Range) -> Range | None:
    return Range(part.low / whole.high, min(part.high / whole.low, 1)) if whole.low else None


def complement(share: Range | None) -> Range | None:
    return share and Range(1 - share.high, 1 - share.low)


def gap(one: Range | None, other: Range | None) -> Range | None:
    if not (one and other):
        return None
    least, most = one.low - other.high, one.high - other.low
    return Range(max(least, -most, 0), max(most, -least))
