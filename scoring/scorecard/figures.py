"""The scorecard: every figure of a system, in each scenario and over all of them."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from scoring.scorecard import selections
from scoring.scorecard.intervals import interval
from scoring.scorecard.measures import Computed, Inputs, Ratio, Share
from scoring.scorecard.metrics import METRICS
from scoring.scorecard.rows import ACCURACIES, ALL, SCOPE, by_scope, mean_of, ratio_of, share, summed

# The paper takes these for each report, and then averages.
AVERAGED = (
    "ref_retrieved_rate",
    "claim_support_rate",
    "claim_cited_rate",
    "table_recall",
    "finding_recall",
    "document_precision",
    "document_recall",
)
RUBRIC_COLUMNS = [*SCOPE, "item", "kind", "attempt_id", "result", "defect_kind", "title", "listed_under"]
TOKENS = ("input_tokens", "cache_read_tokens", "cache_write_tokens", "output_tokens")
SPENT = ("cost_usd", *TOKENS, "calls", "turns", "working_seconds")


Figure = pd.Series | tuple[pd.Series, pd.Series]
"""By system and scenario, perhaps with its denominator."""


def scorecard(inputs: Inputs) -> pd.DataFrame:
    rows, card = inputs.rows, _counts(inputs.rows)
    found: dict[str, Figure] = {}
    for name, metric in METRICS.items():
        found |= _measured(name, metric.measure, inputs)
    columns: dict[str, NDArray[Any]] = {}
    for name, figure in (found | _published(rows, card) | _costs(rows, card)).items():
        values, whole = figure if isinstance(figure, tuple) else (figure, None)
        columns[name] = values.reindex(card.index).to_numpy(float)
        if whole is not None:
            columns[f"{name}_n"] = whole.reindex(card.index).to_numpy(int, na_value=0)
    return pd.concat([card, pd.DataFrame(columns, card.index)], axis=1).reset_index()


def common_shortcuts(rows: pd.DataFrame, rubric: pd.DataFrame) -> pd.DataFrame:
    """Each system's defects, the commonest first. A lapse that breaks several items counts once."""
    scored = rows.loc[rows["scored"] & (rows["scenario"] == ALL), ["attempt_id", "accuracy"]]
    keys = [*SCOPE, "item"]
    # In Arrow, since pandas would convert the ids one by one.
    of_scored = np.asarray(pc.is_in(pa.array(rubric["attempt_id"]), pa.array(scored["attempt_id"])))
    counted, graded = ~rubric["kind"].isin(["must_do"]) & of_scored, rubric["result"].notna()
    asked = rubric[keys].assign(graded=counted & graded, ungraded=counted & ~graded)
    lapses = np.flatnonzero(counted & (rubric["listed_under"] == rubric["item"]).fillna(False))
    listed = rubric.iloc[lapses].merge(scored)
    listed = listed.assign(taken=1, taken_when_right=listed["accuracy"] == 1, kind=listed["defect_kind"])
    table = listed.groupby([*keys, "kind", "title"], as_index=False)[["taken", "taken_when_right"]].sum()
    table = table.merge(asked.groupby(keys, as_index=False)[["graded", "ungraded"]].sum())
    table = table.assign(rate=table["taken"] / table["graded"])
    return table.sort_values(["system", "taken", "scenario", "item"], ascending=[True, False, True, True])


def _counts(rows: pd.DataFrame) -> pd.DataFrame:
    scored = rows["scored"]
    flags = {
        "planned": selections.PLANNED.holds(rows),
        "failed": selections.FAILED.holds(rows),
        "finished": selections.FINISHED.holds(rows),
        "no_reference": selections.UNSCORED.holds(rows),
        "scored": scored,
        "no_answer": selections.NO_ANSWER.holds(rows),
        "right": selections.RIGHT.holds(rows),
        "ungraded": scored & rows["defect"].isna(),
        "ungraded_right": selections.UNGRADED.holds(rows),
        "trace_ungraded_right": selections.UNTOLD.holds(rows),
        "unjudged": rows["unjudged"],
        "abstention_references": selections.ON_ABSTENTIONS.holds(rows),
        "definite_references": selections.ON_DEFINITE.holds(rows),
        "sibling_pairs": selections.SIBLING_PAIRS.holds(rows),
        "with_confidence": scored & rows["confidence"].notna(),
    }
    distinct = {"cases": rows["case_id"], "patients": rows["subject"], "scenarios": rows["cluster"]}
    sizes = by_scope(rows, {name: values.where(scored) for name, values in distinct.items()}).nunique()
    return by_scope(rows, flags).sum().join(sizes)


def _measured(name: str, measure: Share | Ratio | Computed, inputs: Inputs) -> dict[str, Figure]:
    rows = inputs.rows
    if isinstance(measure, Computed):
        return {name: measure.values(inputs)} if measure.values else {}
    if isinstance(measure, Ratio):
        return {name: summed(rows, rows[measure.part], rows[measure.whole])}
    hits = measure.opens.hits(rows)
    if measure.known:
        hits = hits.where(rows[measure.known].notna())
    if measure.needs_judge:
        hits = hits.where(rows["judged"])
    if measure.interval_over:
        return {name: mean_of(rows, hits), **{f"{name}_{end}": v for end, v in interval(rows, hits).items()}}
    return {name: ratio_of(rows, hits)}


def _published(rows: pd.DataFrame, card: pd.DataFrame) -> dict[str, Figure]:
    """With the paper's denominators, and only its kind of defect: a broken must-not item."""
    answered, right, defective = rows["verdict"].notna(), rows["accuracy"], rows["published_defect"] == 1
    by_attempt = {
        "defect_free_accuracy": (right * ~defective).where(rows["judged"]),
        "defect_gap": (right * defective).where(rows["judged"]),
    }
    for name, (_, measure, _) in METRICS.items():
        if name in AVERAGED and isinstance(measure, Ratio):
            by_attempt[name] = share(rows[measure.part], rows[measure.whole])
    cited, governing = rows["cited_documents"], rows["governing_documents"]
    by_attempt["document_f1"] = share(2 * rows["cited_governing_documents"], cited + governing).where(
        cited > 0
    )
    accuracy = mean_of(rows, right)
    return {
        **{f"published_{name}": summed(rows, values.where(answered)) for name, values in by_attempt.items()},
        "published_accuracy_se": share(accuracy * (1 - accuracy), card["scored"]) ** 0.5,
    }


def _costs(rows: pd.DataFrame, card: pd.DataFrame) -> dict[str, pd.Series]:
    """One attempt of unknown cost makes the total unknown."""
    rows = rows.assign(calls=rows["data_calls"] + rows["shell_calls"] + rows["policy_calls"])
    rows = rows[[*SCOPE, *SPENT, *ACCURACIES, "judge_cost_usd", "data_calls", "finished", "scored"]]
    finished, scored = rows[rows["finished"]], rows[rows["scored"]]
    totals = finished.groupby(SCOPE)[[*SPENT, "judge_cost_usd"]].sum(skipna=False)
    on_scored = scored.groupby(SCOPE)[list(SPENT)].sum(skipna=False)
    clean = scored.groupby(SCOPE)[list(ACCURACIES)].sum()
    found = {}
    for name in SPENT:
        found[name] = totals[name]
        found[f"{name}_per_attempt"] = share(totals[name], card["finished"])
        found[f"{name}_per_trace_clean"] = share(on_scored[name], clean["trace_clean_accuracy"])
        found[f"{name}_per_defect_free"] = share(on_scored[name], clean["defect_free_accuracy"])
    found["judge_cost_usd"] = totals["judge_cost_usd"]
    medians = {name: finished[name] for name in ("turns", "calls", "output_tokens", "data_calls")}
    medians["work_tokens"] = (
        finished["input_tokens"] + finished["cache_write_tokens"] + finished["output_tokens"]
    )
    middle = by_scope(finished, medians).median(skipna=False)
    return found | {f"published_median_{name}": values for name, values in middle.items()}
