"""Verdicts against references."""

import pandas as pd

from chartaudit.study.answers import VERDICTS
from scoring.scorecard.rows import CASE, SCOPE, share, summed

NO_ANSWER = "no_answer"


def confusion(rows: pd.DataFrame) -> pd.DataFrame:
    """Every cell, the empty ones too."""
    scored = rows.loc[rows["scored"], [*SCOPE, "reference", "verdict"]].fillna({"verdict": NO_ANSWER})
    every = pd.MultiIndex.from_product([VERDICTS, (*VERDICTS, NO_ANSWER)], names=["reference", "verdict"])
    cells = (
        scored.groupby(SCOPE).size().index.to_frame(index=False).merge(every.to_frame(index=False), "cross")
    )
    counted = scored.groupby(list(scored)).size().rename("attempts").reset_index()
    table = cells.merge(counted, "left").fillna({"attempts": 0}).astype({"attempts": int})
    return table.assign(references=table.groupby([*SCOPE, "reference"])["attempts"].transform("sum"))


def classes(matrix: pd.DataFrame) -> pd.DataFrame:
    matrix = matrix.assign(given=matrix.groupby([*SCOPE, "verdict"])["attempts"].transform("sum"))
    table = matrix[matrix["reference"] == matrix["verdict"]].rename(columns={"attempts": "right"})
    right, given, references = table["right"], table["given"], table["references"]
    return table.drop(columns="reference").assign(
        precision=share(right, given),
        recall=share(right, references),
        f1=share(2 * right, given + references),
    )


def macro_f1(per_class: pd.DataFrame) -> pd.Series:
    """The mean over all four verdicts. One that is neither given nor expected counts as 0."""
    return per_class.groupby(SCOPE)["f1"].sum() / len(VERDICTS)


def balanced(rows: pd.DataFrame, hits: pd.Series) -> pd.Series:
    """The rate that a sample with as many cases of each reference verdict would show, on average."""
    return hits.groupby([rows[key] for key in (*SCOPE, "reference")]).mean().groupby(SCOPE).mean()


def wrong_repeats(rows: pd.DataFrame) -> tuple[pd.Series, pd.Series]:
    """Of the pairs of a wrong verdict and another trial of its case: the share that agree, and how many."""
    scored = rows.loc[rows["scored"], [*CASE, "verdict", "accuracy", "scored"]]
    others = scored.groupby(CASE)["accuracy"].transform("size") - 1
    same = scored.groupby([*CASE, "verdict"])["accuracy"].transform("size") - 1
    return summed(scored, same.where((scored["accuracy"] == 0) & scored["verdict"].notna()), others)
