"""Accuracy on the synthetic cases that have each complication, beside that on the cases without it."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from scoring.scorecard.intervals import interval
from scoring.scorecard.rows import SCOPE, mean_of, scopes_of
from scoring.tables import REAL, TEXT, WHOLE

FIGURES = {
    **dict.fromkeys(("cases", "scored", "right"), WHOLE),
    **dict.fromkeys(("accuracy", "accuracy_low", "accuracy_high"), REAL),
}
COLUMNS = dict.fromkeys((*SCOPE, "complication"), TEXT) | FIGURES
COLUMNS |= {f"without_{name}": kind for name, kind in FIGURES.items()}
COLUMNS["trace_clean_accuracy"] = REAL


def by_complication(rows: pd.DataFrame, complications: Mapping[str, Sequence[str]]) -> pd.DataFrame:
    """`complications` is by case."""
    kept = [*SCOPE, "cluster", "patient", "case_id", "pair", "accuracy", "trace_clean_accuracy"]
    rows, found = rows.loc[rows["scored"], kept], []
    for name in sorted({name for names in complications.values() for name in names}):
        has = rows["case_id"].isin([case for case, names in complications.items() if name in names])
        # Scenarios differ in difficulty, so only those in which it occurs are compared.
        without = ~has & rows["cluster"].isin(rows.loc[has, "cluster"].unique())
        if has.any():
            table = _figures(own := rows[has])
            table = table.join(_figures(rows[without]).add_prefix("without_")) if without.any() else table
            clean = mean_of(own, own["trace_clean_accuracy"])
            found.append(table.assign(complication=name, trace_clean_accuracy=clean).reset_index())
    table = (pd.concat(found) if found else pd.DataFrame()).reindex(columns=list(COLUMNS)).astype(COLUMNS)
    counts = {name: 0 for name, kind in COLUMNS.items() if kind == WHOLE}
    return table.fillna(counts).sort_values([*SCOPE, "complication"], ignore_index=True)


def _figures(rows: pd.DataFrame) -> pd.DataFrame:
    places, scopes = scopes_of(rows)
    cases = np.bincount(places[~rows.duplicated([*SCOPE, "case_id"])])
    scored, right = np.bincount(places), np.bincount(places, rows["accuracy"])
    ends = {f"accuracy_{end}": at.to_numpy() for end, at in interval(rows, rows["accuracy"]).items()}
    counts = {"cases": cases, "scored": scored, "right": right}
    return pd.DataFrame({**counts, "accuracy": right / scored, **ends}, scopes)
