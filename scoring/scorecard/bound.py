"""An exact bound on the errors among the verdicts above a confidence, which is chosen on the same cases.

The thresholds and the risk that each is allowed depend only on how many verdicts there are. So all their
Clopper-Pearson bounds hold together, and the one that is chosen holds too.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import special

from scoring.scorecard.acceptance import flawless_needed
from scoring.scorecard.rows import ALPHA

THRESHOLDS = np.array([0, 0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95, 0.99])
SHARED_ALPHA = ALPHA / len(THRESHOLDS)
MOST_NEEDED = 100_000
# Any system has a few right answers at its highest confidence. They are no ground for a forecast.
FEWEST_TO_FORECAST = 10
SIZES = np.union1d(np.arange(1, 200), np.geomspace(200, MOST_NEEDED, 120).round())


class Choice(NamedTuple):
    threshold: float
    accepted: int
    errors: int
    bound: float
    meets_target: bool
    needed: int | None
    """The verdicts that would meet the target at the rates seen, where more of them could."""


def choose(confidence: NDArray[np.float64], bad: NDArray[np.bool_], target: float) -> Choice:
    """The lowest threshold whose bound meets the target. Failing that, the one with the lowest bound."""
    above = np.fmax(confidence, 0) >= THRESHOLDS[:, None]
    accepted, errors = above.sum(axis=1), (above & bad).sum(axis=1)
    # While no threshold could pass on a share of the risk, accepting every verdict gets all of it.
    if len(bad) >= flawless_needed(target, SHARED_ALPHA):
        bounds = upper_bound(errors, accepted, SHARED_ALPHA)
    else:
        bounds = upper_bound(errors[:1], accepted[:1], ALPHA)
    meets = bounds <= target
    best = int(meets.argmax() if meets.any() else bounds.argmin())
    needed = None if meets.any() else _needed(accepted, errors, target)
    counts = int(accepted[best]), int(errors[best])
    return Choice(float(THRESHOLDS[best]), *counts, float(bounds[best]), bool(meets.any()), needed)


def upper_bound(errors: NDArray[np.int_], size: NDArray[np.int_], alpha: float) -> NDArray[np.float64]:
    return np.where(errors < size, special.betainccinv(errors + 1, size - errors, alpha), 1.0)


def needed_at(rate: float, target: float) -> int | None:
    """The verdicts that meet the target if this share of them, rounded up, are errors."""
    sizes = SIZES.astype(int)
    alphas = np.where(sizes >= flawless_needed(target, SHARED_ALPHA), SHARED_ALPHA, ALPHA)
    enough = special.bdtr(np.ceil(np.round(sizes * rate, 9)).astype(int), sizes, target) <= alphas
    return int(sizes[enough.argmax()]) if enough.any() else None


def _needed(accepted: NDArray[np.int_], errors: NDArray[np.int_], target: float) -> int | None:
    seen, shared_from = int(accepted[0]), flawless_needed(target, SHARED_ALPHA)
    if not (hopeful := (errors < target * accepted) & (accepted >= min(seen, FEWEST_TO_FORECAST))).any():
        return None
    sizes = np.union1d(SIZES, [flawless_needed(target), shared_from]).astype(int)
    sizes = sizes[sizes > seen]
    shared = sizes >= shared_from
    enough = np.zeros(len(sizes), bool)
    for place in np.flatnonzero(hopeful):
        taken, wrong = accepted[place] * sizes // seen, -(-errors[place] * sizes // seen)
        chance = special.bdtr(np.minimum(wrong, taken), taken, target)
        enough |= chance <= np.where(shared, SHARED_ALPHA, 0 if place else ALPHA)
    return int(sizes[enough.argmax()]) if enough.any() else None
