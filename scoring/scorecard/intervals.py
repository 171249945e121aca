"""95% intervals for rates whose attempts come in clusters: by scenario, and by patient."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import special
from statsmodels.stats.proportion import proportion_confint

from scoring.scorecard.rows import ALPHA, SCOPE


def interval(rows: pd.DataFrame, hits: pd.Series) -> pd.DataFrame:
    """`low` and `high` by system and scenario, for the mean of `hits`. NaN is outside the denominator.

    Cases that share a `pair` count as one.
    """
    case = rows.get("pair", rows["case_id"])
    counted = rows[[*SCOPE, "cluster", "patient"]].assign(hit=hits, case=case)[hits.notna()]
    groups = counted.groupby(SCOPE)
    rate, cases = groups["hit"].mean(), groups["case"].nunique()
    several = groups["cluster"].nunique() > 1
    by_scenario = _effective_size(counted, "cluster", rate, cases).where(several)
    low, high = wilson(rate, _effective_size(counted, "patient", rate, cases).clip(upper=by_scenario))
    return pd.DataFrame({"low": low, "high": high})


def wilson(rate: float | pd.Series, size: float | pd.Series) -> tuple[Any, Any]:
    """`size` need not be whole. At 0% and 100%, rounding must not leave the rate outside its interval."""
    low, high = proportion_confint(rate * size, size, ALPHA, method="wilson")
    return np.minimum(low, rate), np.maximum(high, rate)


def _effective_size(counted: pd.DataFrame, unit: str, rate: pd.Series, cases: pd.Series) -> pd.Series:
    """How many independent cases would tell as much, after Korn and Graubard."""
    units = counted.groupby([*SCOPE, unit])["hit"].agg(["sum", "size"])
    hits, size = (units.groupby(SCOPE)[name].transform("sum") for name in ("sum", "size"))
    weight = units["size"] / size
    # A large cluster pulls the mean towards itself, which hides part of its residual.
    spread = (units["sum"] / size - weight * hits / size) ** 2 / (1 - weight).where(weight < 1)
    variance = spread.groupby(SCOPE).sum() * (cases - 1) / cases
    clusters = 1 / (weight**2).groupby(SCOPE).sum()
    # Near 0% or 100% little shows how alike attempts are, so the estimate leans towards one a case.
    effective = (rate * (1 - rate) + 1 / cases) / (variance + 1 / cases**2)
    few = (_t(cases - 1) / _t(clusters - 1)) ** 2
    # At worst, each cluster is one observation.
    return (effective * few).clip(lower=clusters, upper=units["size"].groupby(SCOPE).sum())


def _t(freedom: pd.Series) -> pd.Series:
    return pd.Series(special.stdtrit(freedom.clip(lower=1).to_numpy(float), 1 - ALPHA / 2), freedom.index)
