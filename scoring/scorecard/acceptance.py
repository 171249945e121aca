"""Which verdicts a delegation rests on, and how many it takes."""

import math

import pandas as pd

from chartaudit.study.files import digest
from scoring.scorecard.rows import ALPHA, SCOPE
from scoring.scorecard.selections import ANY_DEFINITE


def one_a_patient(rows: pd.DataFrame) -> pd.DataFrame:
    """The first trial of one of each patient's cases, picked without regard to the system or its answer."""
    first = rows[rows["trial"] == 1]
    order = {case: place for place, case in enumerate(sorted(first["case_id"].unique(), key=digest))}
    picked = first.iloc[first["case_id"].map(order).to_numpy(float).argsort(kind="stable")]
    picked = picked.drop_duplicates([*SCOPE, "patient"])
    return picked[picked["finished"]]


def is_error(rows: pd.DataFrame) -> pd.Series:
    """Anything short of right and cleared of defects."""
    return (rows["accuracy"] != 1) | (rows["defect"] != 0)


def accepted(rows: pd.DataFrame, delegation: pd.DataFrame) -> pd.Series:
    """Whether each attempt is among those that its row of the delegation table accepts."""
    terms = rows[SCOPE].astype("string").merge(delegation, how="left", on=SCOPE).set_axis(rows.index)
    sample = one_a_patient(rows[rows["reference"].notna() | terms["counts_unreferenced"]])
    confident = rows["confidence"].fillna(0) >= terms["threshold"].astype(float)
    return ANY_DEFINITE.holds(rows) & confident & rows.index.isin(sample.index)


def flawless_needed(target: float, alpha: float = ALPHA) -> int:
    return math.ceil(math.log(alpha) / math.log1p(-target))
