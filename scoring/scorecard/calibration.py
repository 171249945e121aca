"""Stated confidence against being right."""

import numpy as np
import pandas as pd

from scoring.scorecard.rows import ACCURACIES, SCOPE, mean_of

BINS = 10


def bin_of(rows: pd.DataFrame) -> pd.Series:
    """The lower edge of each scored answer's bin. Bins include their upper edge, and 0 joins the first."""
    stated = _stated(rows)["confidence"]
    # Dividing whole numbers makes each edge the very float that an agent's 0.3 is read as.
    return pd.Series(np.searchsorted(np.arange(1, BINS) / BINS, stated.to_numpy()) / BINS, stated.index)


def reliability_bins(rows: pd.DataFrame) -> pd.DataFrame:
    low = bin_of(rows)
    return (
        _stated(rows)
        .assign(bin_low=low, bin_high=((low * BINS).round() + 1) / BINS)
        .groupby([*SCOPE, "bin_low", "bin_high"])
        .agg(attempts=("accuracy", "size"), confidence=("confidence", "mean"), accuracy=("accuracy", "mean"))
        .reset_index()
    )


def calibration_error(bins: pd.DataFrame) -> pd.Series:
    return _weighted_mean(bins, (bins["confidence"] - bins["accuracy"]).abs(), bins["attempts"])


def brier(rows: pd.DataFrame) -> pd.Series:
    return mean_of(rows, (rows["confidence"] - rows["accuracy"]) ** 2)


def risk_coverage(rows: pd.DataFrame) -> pd.DataFrame:
    """At each confidence that was stated: the answers at or above it, and how many of those are bad."""
    losses = {"risk": "accuracy", "trace_risk": "trace_clean_accuracy", "defect_risk": "defect_free_accuracy"}
    stated = _stated(rows).assign(accepted=1).rename(columns={"confidence": "threshold"})
    steps = stated.groupby([*SCOPE, "threshold"])[["accepted", *losses.values()]].sum(min_count=1)
    above = steps.sort_index(ascending=[True, True, False]).groupby(SCOPE).cumsum()
    table = above[["accepted"]].join(rows.groupby(SCOPE)["scored"].sum())
    table["coverage"] = table["accepted"] / table["scored"]
    for name, accuracy in losses.items():
        table[name] = 1 - above[accuracy] / above["accepted"]
    return table.reset_index()


def area_under_risk(curve: pd.DataFrame) -> pd.Series:
    added = curve.groupby(SCOPE)["accepted"].diff().fillna(curve["accepted"])
    return _weighted_mean(curve, curve["risk"], added)


def _stated(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.loc[rows["scored"] & rows["confidence"].notna(), [*SCOPE, "confidence", *ACCURACIES]]


def _weighted_mean(table: pd.DataFrame, values: pd.Series, weights: pd.Series) -> pd.Series:
    keys = [table[key] for key in SCOPE]
    return (values * weights).groupby(keys).sum() / weights.groupby(keys).sum()
