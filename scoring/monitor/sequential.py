"""What spot checks show, however often they are read. docs/monitor.md gives the argument."""

import math
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

import numpy as np

from scoring.scorecard.rows import ALPHA

# Large stakes give a tight bound from few checks, and small ones from many.
STAKES = np.array([0.9, 0.7, 0.5, 0.35, 0.2, 0.1, 0.05])
HIGHEST_ODDS = 9
# The last two are kept so small that a share which is later lowered to a tenth, or to 1%, can pay for them.
CAPS = np.array([*[np.inf] * 5, 0.05, 0.006])
RISE = 3
"""The detector is tuned to errors at this many times the target."""
LIKELIER = 50
FEWEST_ERRORS = 8
"""With fewer, a system well under the target would often pass it by chance."""


class Batch(NamedTuple):
    accepted: int
    """With those that were drawn."""
    drawn: int
    not_cleared: int
    """The drawn that are wrong, or not known to be right."""
    share: float
    """The chance that each had of being drawn."""


class Alarm(NamedTuple):
    cause: Literal["rise", "total"]
    since: int
    at: int
    """The places of the first and the last check that raised it."""


def running_bounds(batches: Iterable[Batch]) -> Iterator[float | None]:
    """After each batch, the most that can be wrong of all that were accepted. The bounds hold together.

    Each stake b is a fair bet on the draw: an error that escapes it pays 1 + b, and one that is drawn costs
    what makes that fair. So their mean ever reaches 1 / ALPHA with a chance of at most ALPHA (Ville).
    """
    stakes, log_wealth = None, np.zeros(len(STAKES))
    accepted = unseen = found = 0
    for batch in batches:
        if batch.accepted:
            against = (1 - batch.share) / batch.share
            if stakes is None:
                stakes = np.minimum(STAKES / max(against, 1 / HIGHEST_ODDS), CAPS)
            # A stake that a lower share can no longer pay for is given up.
            affordable = stakes * against < 1
            log_wealth += batch.not_cleared * np.log1p(-np.where(affordable, stakes * against, 0))
            log_wealth[~affordable] = -np.inf
            accepted, found = accepted + batch.accepted, found + batch.not_cleared
            unseen += batch.accepted - batch.drawn
        if stakes is None:
            yield None
            continue
        low, high = 0, unseen
        while low < high:
            escaped = (low + high + 1) // 2
            if np.logaddexp.reduce(log_wealth + escaped * np.log1p(stakes)) < math.log(len(STAKES) / ALPHA):
                low = escaped
            else:
                high = escaped - 1
        yield (found + low) / accepted


def first_alarm(wrong: Iterable[bool], target: float) -> Alarm | None:
    """Page's CUSUM, which forgets a good past, and the plain share, which finds a lasting small excess."""
    risen = min(RISE * target, (1 + target) / 2)
    up, down = math.log(risen / target), math.log((1 - risen) / (1 - target))
    evidence, since, errors = 0.0, 0, 0
    for place, error in enumerate(wrong):
        since = since if evidence else place
        evidence, errors = max(0.0, evidence + (up if error else down)), errors + error
        if evidence >= math.log(LIKELIER):
            return Alarm("rise", since, place)
        if errors >= FEWEST_ERRORS and errors > target * (place + 1):
            return Alarm("total", 0, place)
    return None
