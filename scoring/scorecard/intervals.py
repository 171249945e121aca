"""95% intervals for rates whose attempts come in clusters: by scenario, and by patient."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import special

from scoring.scorecard.rows import ALPHA, SCOPE, scopes_of

Floats = NDArray[np.float64]
Whole = NDArray[np.integer]


class _Units(NamedTuple):
    """An entry for each case, scenario or patient of each scope."""

    scope: Whole
    hits: NDArray[Any]
    size: Whole


def interval(rows: pd.DataFrame, hits: pd.Series) -> pd.DataFrame:
    """`low` and `high` by system and scenario, for the mean of `hits`. NaN is outside the denominator.

    Cases that share a `pair` count as one.
    """
    counted = hits.notna().to_numpy()
    (scope, scopes), hit = scopes_of(rows.loc[counted, SCOPE]), hits.to_numpy(float)[counted]
    by_case, by_scenario, by_patient = (
        _units(scope, column[counted], hit)
        for column in (rows.get("pair", rows["case_id"]), rows["cluster"], rows["patient"])
    )
    given = np.bincount(scope, hit) / np.bincount(scope), np.bincount(by_case.scope)
    most = np.where(np.bincount(by_scenario.scope) > 1, _effective_size(by_scenario, *given), np.inf)
    low, high = wilson(given[0], np.minimum(_effective_size(by_patient, *given), most))
    return pd.DataFrame({"low": low, "high": high}, scopes)


def wilson(rate: float | Floats, size: float | Floats) -> tuple[Any, Any]:
    """`size` need not be whole. At 0% and 100%, rounding must not leave the rate outside its interval."""
    pull = special.ndtri(ALPHA / 2) ** 2 / size
    centre, half = rate + pull / 2, np.sqrt(pull * (rate * (1 - rate) + pull / 4))
    return np.clip((centre - half) / (1 + pull), 0, rate), np.clip((centre + half) / (1 + pull), rate, 1)


def _units(scope: Whole, unit: pd.Series, hit: Floats) -> _Units:
    """In numpy, since a scorecard has dozens of intervals and pandas costs as much for few rows as many."""
    codes, names = pd.factorize(unit, sort=True)
    place, pairs = pd.factorize(scope * len(names) + codes, sort=True)
    return _Units(pairs // max(len(names), 1), np.bincount(place, hit), np.bincount(place))


def _effective_size(units: _Units, rate: Floats, cases: Whole) -> Floats:
    """How many independent cases would tell as much, after Korn and Graubard."""
    scope = units.scope
    hits, size = np.bincount(scope, units.hits), np.bincount(scope, units.size)
    weight = units.size / size[scope]
    residual = units.hits / size[scope] - weight * hits[scope] / size[scope]
    # A large cluster pulls the mean towards itself, which hides part of its residual.
    spread = residual**2 / np.where(weight < 1, 1 - weight, np.inf)
    variance = np.bincount(scope, spread) * (cases - 1) / cases
    clusters = 1 / np.bincount(scope, weight**2)
    # Near 0% or 100% little shows how alike attempts are, so the estimate leans towards one a case.
    effective = (rate * (1 - rate) + 1 / cases) / (variance + 1 / cases**2)
    few = (_t(cases - 1) / _t(clusters - 1)) ** 2
    # At worst, each cluster is one observation.
    return np.asarray(np.clip(effective * few, clusters, size), float)


def _t(freedom: NDArray[Any]) -> Floats:
    return np.asarray(special.stdtrit(np.maximum(freedom, 1.0), 1 - ALPHA / 2))
