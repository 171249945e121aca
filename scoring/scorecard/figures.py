"""The scorecard: every figure of a system, in each scenario and over all of them."""

from collections.abc import Iterator
from typing import NamedTuple

import pandas as pd

from chartaudit.study.answers import ABSTENTIONS, DEFINITE
from scoring.scorecard import calibration, outcome
from scoring.scorecard.intervals import interval
from scoring.scorecard.repeats import wrong_repeats
from scoring.scorecard.rows import ACCURACIES, SCOPE, by_scope, share

# Each is a column of the attempts table over another.
COUNTED = {
    "ref_exists_rate": ("existing_refs", "cited_refs"),
    "ref_retrieved_rate": ("retrieved_refs", "cited_refs"),
    "quote_found_rate": ("found_quotes", "quotes"),
    "claim_support_rate": ("supported_claims", "cited_claims"),
    "claim_cited_rate": ("cited_claims", "claims"),
    "table_recall": ("read_tables", "required_tables"),
    "decisive_row_recall": ("seen_decisive_rows", "decisive_rows"),
    "finding_recall": ("addressed_findings", "required_findings"),
    "policy_resolve_rate": ("resolved_policy_citations", "policy_citations"),
    "policy_support_rate": ("supported_policy_citations", "resolved_policy_citations"),
    "policy_correct_rate": ("supported_policy_citations", "policy_citations"),
    "document_precision": ("cited_governing_documents", "cited_documents"),
    "document_recall": ("cited_governing_documents", "governing_documents"),
}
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
TOKENS = ("input_tokens", "cache_read_tokens", "cache_write_tokens", "output_tokens")
SPENT = ("cost_usd", *TOKENS, "calls", "turns", "working_seconds")


class Rate(NamedTuple):
    name: str
    part: pd.Series
    """By attempt. NaN where the attempt is outside the denominator."""
    whole: pd.Series | None = None
    """By attempt. One each unless given."""


def scorecard(
    rows: pd.DataFrame, classes: pd.DataFrame, bins: pd.DataFrame, curve: pd.DataFrame
) -> pd.DataFrame:
    card = _counts(rows)
    reference, verdict, scored = rows["reference"], rows["verdict"], rows["scored"]
    errors = {
        "over_commitment": _among(verdict.isin(DEFINITE), scored & reference.isin(ABSTENTIONS)),
        "over_abstention": _among(verdict.isin(ABSTENTIONS), scored & reference.isin(DEFINITE)),
    }
    found: dict[str, pd.Series] = {}
    for name, hits in ({name: rows[name] for name in ACCURACIES} | errors).items():
        found[name] = _mean(rows, hits)
        found |= {f"{name}_{end}": values for end, values in interval(rows, hits).items()}
    found |= {f"balanced_{name}": outcome.balanced(rows, hits) for name, hits in errors.items()}
    found |= {
        "defect_gap": found["accuracy"] - found["defect_free_accuracy"],
        "trace_gap": found["accuracy"] - found["trace_clean_accuracy"],
        "macro_f1": outcome.macro_f1(classes),
        "ece": calibration.calibration_error(bins),
        "brier": _mean(rows, (rows["confidence"] - rows["accuracy"]) ** 2),
        "aurc": calibration.area_under_risk(curve),
    }
    found["wrong_repeat_rate"], found["wrong_repeat_rate_n"] = wrong_repeats(rows)
    for name, part, whole in _rates(rows):
        whole = part.notna() if whole is None else whole
        known = (part.notna() & whole.notna()).astype(float)
        sums = by_scope(rows, {"part": part * known, "whole": whole * known}).sum()
        found[name], found[f"{name}_n"] = share(sums["part"], sums["whole"]), sums["whole"]
    found["published_accuracy_se"] = share(found["accuracy"] * (1 - found["accuracy"]), card["scored"]) ** 0.5
    found |= _costs(rows, card)
    figures: dict[str, pd.Series] = {name: v.reindex(card.index).astype(float) for name, v in found.items()}
    figures |= {name: values.fillna(0).astype(int) for name, values in figures.items() if name.endswith("_n")}
    return pd.concat([card, pd.DataFrame(figures)], axis=1).reset_index()


def common_shortcuts(rows: pd.DataFrame, rubric: pd.DataFrame) -> pd.DataFrame:
    """The must-not items that each system broke, the commonest first."""
    scored = rows.loc[
        rows["scored"] & (rows["scenario"] == rows["cluster"].astype("str")), ["attempt_id", "accuracy"]
    ]
    items = rubric.loc[rubric["kind"] == "must_not", ["attempt_id", *SCOPE, "item", "result"]].merge(scored)
    taken = items["result"].isin(["met"])
    counts = items.assign(
        taken=taken,
        taken_when_right=taken & (items["accuracy"] == 1),
        graded=items["result"].notna(),
        ungraded=items["result"].isna(),
    )
    table = counts.groupby([*SCOPE, "item"])[["taken", "taken_when_right", "graded", "ungraded"]].sum()
    table = table[table["taken"] > 0].assign(rate=lambda t: t["taken"] / t["graded"]).reset_index()
    return table.sort_values(["system", "taken", "scenario", "item"], ascending=[True, False, True, True])


def _counts(rows: pd.DataFrame) -> pd.DataFrame:
    scored, right = rows["scored"], rows["accuracy"] == 1
    flags = {
        "planned": pd.Series(True, rows.index),
        "failed": ~rows["finished"],
        "finished": rows["finished"],
        "no_reference": rows["finished"] & ~scored,
        "scored": scored,
        "no_answer": scored & rows["verdict"].isna(),
        "right": right,
        "ungraded": scored & rows["defect"].isna(),
        "ungraded_right": right & rows["defect"].isna(),
        "unjudged": rows["unjudged"],
        "abstention_references": scored & rows["reference"].isin(ABSTENTIONS),
        "definite_references": scored & rows["reference"].isin(DEFINITE),
        "with_confidence": scored & rows["confidence"].notna(),
    }
    distinct = {"cases": rows["case_id"], "patients": rows["patient"], "scenarios": rows["cluster"]}
    sizes = by_scope(rows, {name: values.where(scored) for name, values in distinct.items()}).nunique()
    return by_scope(rows, flags).sum().join(sizes)


def _rates(rows: pd.DataFrame) -> Iterator[Rate]:
    scored, right, judged = rows["scored"], rows["accuracy"] == 1, rows["judged"]
    answered = scored & rows["verdict"].notna()
    defective = rows["defect"] == 1
    yield Rate("process_score", rows["process_score"].where(scored))
    yield Rate("right_with_defect", _among(defective, right & judged))
    yield Rate("right_with_trace_defect", rows["trace_defect"].where(right))
    yield Rate("right_uncited", _among(rows["valid_citations"] == 0, right & rows["valid_citations"].notna()))
    yield Rate("sql_use", _among(rows["sql_calls"] > 0, scored))
    yield Rate("sql_call_share", rows["sql_calls"].where(scored), rows["sql_calls"] + rows["typed_calls"])
    for name, (part, whole) in COUNTED.items():
        yield Rate(name, rows[part].where(scored), rows[whole])

    yield Rate("published_defect_free_accuracy", _among(right & ~defective, answered & judged))
    yield Rate("published_defect_gap", _among(right & defective, answered & judged))
    for name in AVERAGED:
        part, whole = COUNTED[name]
        yield Rate(f"published_{name}", share(rows[part], rows[whole]).where(answered))
    cited, governing = rows["cited_documents"], rows["governing_documents"]
    overlap = share(2 * rows["cited_governing_documents"], cited + governing)
    yield Rate("published_document_f1", overlap.where(answered & (cited > 0)))


def _costs(rows: pd.DataFrame, card: pd.DataFrame) -> dict[str, pd.Series]:
    """One attempt of unknown cost makes the total unknown."""
    data_calls = rows["typed_calls"] + rows["sql_calls"]
    rows = rows.assign(calls=data_calls + rows["shell_calls"] + rows["policy_calls"])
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
    medians = {name: finished[name] for name in ("turns", "calls", "output_tokens")} | {
        "data_calls": data_calls[rows["finished"]],
        "work_tokens": finished["input_tokens"] + finished["cache_write_tokens"] + finished["output_tokens"],
    }
    middle = by_scope(finished, medians).median(skipna=False)
    return found | {f"published_median_{name}": values for name, values in middle.items()}


def _among(flags: pd.Series, counted: pd.Series) -> pd.Series:
    return flags.astype(float).where(counted)


def _mean(rows: pd.DataFrame, values: pd.Series) -> pd.Series:
    return values.groupby([rows[key] for key in SCOPE]).mean()
