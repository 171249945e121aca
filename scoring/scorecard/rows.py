"""The attempts as every figure reads them: once under their scenario, and once under all scenarios."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from chartaudit.chart.own_ids import chart_id
from chartaudit.study.answers import Frozen
from chartaudit.study.cases import Covered
from chartaudit.study.siblings import joined_patients

ALL = "(all)"
"""In place of a scenario. No scenario's id has brackets."""
SCOPE = ["system", "scenario"]
CASE = [*SCOPE, "case_id"]
ACCURACIES = ("accuracy", "trace_clean_accuracy", "defect_free_accuracy")
NOT_YET_JUDGED = "not yet judged"
ROUTE_UNKNOWN = "route unknown"
ALPHA = 0.05


class Context(Frozen):
    """What the attempts and rubric tables do not say about a study."""

    systems: dict[str, tuple[str, str | None]]
    """The harness and the model of each."""
    patients: dict[str, int]
    """By case."""
    siblings: dict[str, str] = {}
    """Each case's, where the study has both."""
    complications: dict[str, tuple[str, ...]] = {}
    """By case."""
    provisional: tuple[str, ...]
    """The cases whose references are provisional."""
    judged: bool
    corpus: str
    synthetic: bool
    stratified: bool
    listed: tuple[str, ...]
    """The scenarios whose cases were chosen, and so stand for no others."""
    declared: tuple[str, ...] = ()
    """Those whose list is declared a census or a random sample."""
    sources: dict[str, str] = {}
    """Where each case's reference came from."""
    target_error: float
    criteria: dict[str, float] = {}
    """The other pass criteria that the user set."""
    narrowed: bool = False
    """Whether the run left out some of the study's cases."""
    split: Covered = "both"

    @property
    def ranked_by(self) -> str:
        return "defect_free_accuracy" if self.judged else "trace_clean_accuracy"


def prepared(
    attempts: pd.DataFrame,
    patients: Mapping[str, int],
    siblings: Mapping[str, str],
    *,
    judged: bool,
    twins: bool = False,
) -> pd.DataFrame:
    """Flags become 0 or 1 and unknown becomes NaN. Each accuracy is a column, NaN where nothing is scored.

    `judged` holds for a system's rows in a scenario only once none of them waits. Those that are judged
    first are no random share, so until then no figure may rest on defects. `all_found` is null while
    a judge may yet find more. Two siblings share a `pair`, which is any other case's own id, and a `patient`.
    """
    rows = attempts[attempts["twin_kind"].notna() == twins].reset_index(drop=True)
    waiting, unseen = awaits_judge(rows) & judged, from_file(rows)
    rows = rows.astype(dict.fromkeys(rows.select_dtypes(["number", "boolean"]), float))
    right = rows["correct"]
    subject, joined = rows["case_id"].map(patients).astype("int64"), joined_patients(patients, siblings)
    pair = rows["case_id"].map({one: min(one, other) for one, other in siblings.items()})
    pair = pair.astype(rows["case_id"].dtype).fillna(rows["case_id"])
    together = right.groupby([rows["system"], pair, rows["trial"]])
    rows = rows.assign(
        subject=subject,
        patient=subject.map(joined).fillna(subject).astype("int64") if joined else subject,
        pair=pair,
        # One attempt stands for its pair.
        both_right=together.transform("min").where(
            together.transform("count").eq(2) & (pair == rows["case_id"])
        ),
        cluster=rows["scenario"],
        finished=(rows["status"] != "failed").astype(bool),
        scored=right.notna(),
        data_calls=rows["typed_calls"] + rows["sql_calls"],
        accuracy=right,
        trace_clean_accuracy=right.mask(unseen) * (rows["trace_defect"] == 0),
        defect_free_accuracy=right * (rows["defect"] == 0),
        unjudged=waiting & right.notna(),
        from_file=unseen,
    )
    rows = rows.astype(dict.fromkeys(["system", "cluster", "case_id", "pair"], "category"))
    both = pd.concat([rows.assign(scenario=ALL), rows], ignore_index=True).astype({"scenario": "category"})
    whole = ~both.groupby(SCOPE)["unjudged"].transform("any").astype(bool) & ~both["from_file"] & judged
    return both.assign(
        judged=whole,
        defect_free_accuracy=both["defect_free_accuracy"].where(whole),
        all_found=both["accuracy"].where(whole if judged else ~both["from_file"]),
    )


def of_cases(cases: pd.DataFrame) -> tuple[dict[str, int], dict[str, str]]:
    """From the table `cases`, each one's patient and sibling. Release 0.1.0 wrote no siblings."""
    subjects = cases["subject_id"]
    # An adapted source's table has its own ids, as text.
    numbers = subjects if pd.api.types.is_integer_dtype(subjects) else map(chart_id, subjects)
    patients = dict(zip(cases["case_id"], numbers, strict=True))
    named = zip(cases["case_id"], cases.get("sibling_of", ()), strict=False)
    return patients, {one: other for one, other in named if pd.notna(other) and other in patients}


def awaits_judge(attempts: pd.DataFrame) -> pd.Series:
    """An unknown defect waits for the judge, unless the table says that it does not."""
    unknown = attempts["defect"].isna()
    return attempts.get("unjudged", unknown).fillna(unknown).astype(bool)


def from_file(attempts: pd.DataFrame) -> pd.Series:
    """Whether each came in an answer file. A table that release 0.1.0 wrote has no such column."""
    return attempts.get("from_file", pd.Series(False, attempts.index)).fillna(False).astype(bool)


def by_scope(
    rows: pd.DataFrame, columns: Mapping[str, pd.Series]
) -> "pd.api.typing.DataFrameGroupBy[Any, Any]":
    """These columns, grouped by the system and scenario of their rows."""
    return pd.DataFrame(columns).groupby([rows[key] for key in SCOPE])


def share(part: pd.Series, whole: pd.Series) -> pd.Series:
    return part / whole.where(whole > 0)


def scopes_of(rows: pd.DataFrame) -> tuple[NDArray[np.intp], pd.MultiIndex]:
    """The scopes that occur, in order, and each row's place among them.

    A scorecard sums by scope a hundred times, and pandas would take longer to group than to sum.
    """
    systems, scenarios = (pd.Categorical(rows[key]) for key in SCOPE)
    width = max(len(scenarios.categories), 1)
    codes = systems.codes.astype(np.intp) * width + scenarios.codes
    occurs = np.bincount(codes) > 0
    levels = [pd.Categorical(key.categories, dtype=key.dtype) for key in (systems, scenarios)]
    parts = np.divmod(np.flatnonzero(occurs), width)
    scopes = pd.MultiIndex(levels, parts, names=SCOPE, verify_integrity=False)  # type: ignore[arg-type]
    return (np.cumsum(occurs) - 1)[codes], scopes


def ratio_of(rows: pd.DataFrame, part: pd.Series, whole: pd.Series | int = 1) -> tuple[pd.Series, pd.Series]:
    """By scope, one sum over another, and that other. A row counts if both are known of it.

    The values are matched to the rows by position.
    """
    places, scopes = scopes_of(rows)
    both = np.broadcast_arrays(np.asarray(part, float), np.asarray(whole, float))
    known = ~np.isnan(both[0] + both[1])
    above, below = (np.bincount(places, np.where(known, values, 0), len(scopes)) for values in both)
    return pd.Series(above / np.where(below > 0, below, np.nan), scopes), pd.Series(below, scopes)


def mean_of(rows: pd.DataFrame, values: pd.Series) -> pd.Series:
    return ratio_of(rows, values)[0]


def summed(rows: pd.DataFrame, part: pd.Series, whole: pd.Series | int = 1) -> tuple[pd.Series, pd.Series]:
    """The ratio among the attempts that are scored."""
    return ratio_of(rows, part.where(rows["scored"]), whole)


def typed(table: pd.DataFrame) -> pd.DataFrame:
    """With the nullable types of the other tables, so that unknown is null."""
    kinds: dict[str, Any] = {"f": "Float64", "i": "Int64", "b": "boolean"}
    columns = {name: pd.array(c.array, kinds.get(c.dtype.kind, "string")) for name, c in table.items()}
    return pd.DataFrame(columns, copy=False)
