"""Verdicts against references."""

import pandas as pd

from chartaudit.study.answers import VERDICTS
from scoring.scorecard.rows import CASE, SCOPE, by_scope, share, summed

NO_ANSWER = "no_answer"


def confusion(rows: pd.DataFrame) -> pd.DataFrame:
    """Every cell, the empty ones too."""
    scored = rows[rows["scored"]]
    said = scored["verdict"].fillna(NO_ANSWER)
    expected = {label: scored["reference"].isin([label]) for label in VERDICTS}
    given = {label: said.isin([label]) for label in (*VERDICTS, NO_ANSWER)}
    cells = [
        by_scope(scored, {"attempts": rows_of & column, "references": rows_of})
        .sum()
        .assign(reference=reference, verdict=verdict)
        for reference, rows_of in expected.items()
        for verdict, column in given.items()
    ]
    table = pd.concat(cells).reset_index().sort_values(SCOPE, kind="stable", ignore_index=True)
    return table[[*SCOPE, "reference", "verdict", "attempts", "references"]]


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
