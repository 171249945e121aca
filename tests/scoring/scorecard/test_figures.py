"""The scorecard and the leaderboard, on invented tables."""

import re
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as sk
from sklearn.calibration import calibration_curve

from chartaudit.study.answers import VERDICTS
from scoring.scorecard.figures import SPENT
from scoring.scorecard.measures import Ratio
from scoring.scorecard.metrics import METRICS
from scoring.scorecard.rows import ALL
from tests.support.cli import CHECKOUT
from tests.support.scores import FAILED, SHORTCUT, SILENT, SPLIT, many, overall, random_rows, scored

LABELS = [*VERDICTS, "no_answer"]
RANDOM = random_rows(seed=0, systems=3, trials=3)


@pytest.fixture(scope="module")
def tables():
    return scored(RANDOM)


def scopes(tables, name):
    """Each system's and scenario's rows of a table, with the attempts behind them."""
    every = pd.DataFrame(RANDOM).fillna({"verdict": "no_answer"})
    every["right"] = every["verdict"] == every["reference"]
    groups = tables[name].groupby(["system", "scenario"])
    assert len(groups) == 3 * 4
    for (system, scenario), rows in groups:
        yield rows, every[(every["system"] == system) & ((every["scenario"] == scenario) | (scenario == ALL))]


def test_outcome_figures_agree_with_scikit_learn(tables):
    for (card, own), (cells, _), (classes, _) in zip(
        *(scopes(tables, name) for name in ("scorecard", "confusion", "classes")), strict=True
    ):
        row, truth, said = card.iloc[0], own["reference"].to_numpy(str), own["verdict"].to_numpy(str)
        assert row["accuracy"] == pytest.approx(sk.accuracy_score(truth, said))
        f1 = sk.f1_score(truth, said, labels=VERDICTS, average="macro", zero_division=0)
        assert row["macro_f1"] == pytest.approx(f1)
        matrix = sk.confusion_matrix(truth, said, labels=LABELS)[:4]
        assert cells["attempts"].tolist() == matrix.ravel().tolist()
        expected = sk.precision_recall_fscore_support(truth, said, labels=VERDICTS, zero_division=np.nan)
        found = classes[["precision", "recall", "f1", "references"]].to_numpy(float, na_value=np.nan)
        np.testing.assert_allclose(found.T, expected)
        for name, rows, wrong in (
            ("over_commitment", matrix[2:], [0, 1]),
            ("over_abstention", matrix[:2], [2, 3]),
        ):
            assert row[name] == pytest.approx(rows[:, wrong].sum() / rows.sum())
            each = [cells[wrong].sum() / cells.sum() for cells in rows if cells.sum()]
            assert row[f"balanced_{name}"] == pytest.approx(np.mean(each))


def test_calibration_agrees_with_scikit_learn(tables):
    for (card, own), (bins, _), (curve, _) in zip(
        *(scopes(tables, name) for name in ("scorecard", "reliability_bins", "risk_coverage")), strict=True
    ):
        row, stated = card.iloc[0], own.dropna(subset="confidence")
        right, confidence = stated["right"].to_numpy(), stated["confidence"].to_numpy()
        assert row["brier"] == pytest.approx(sk.brier_score_loss(right, confidence))
        accuracy, mean = calibration_curve(right, confidence, n_bins=10)
        np.testing.assert_allclose(bins[["accuracy", "confidence"]].to_numpy(float).T, [accuracy, mean])
        sizes = np.unique((confidence * 10).astype(int), return_counts=True)[1]
        assert row["ece"] == pytest.approx(np.average(abs(accuracy - mean), weights=sizes))
        precision, _, thresholds = sk.precision_recall_curve(right, confidence)
        np.testing.assert_allclose(curve["risk"].to_numpy(float), 1 - precision[-2::-1], atol=1e-12)
        assert curve["coverage"].tolist() == [(confidence >= t).sum() / len(own) for t in thresholds[::-1]]
        assert row["aurc"] == pytest.approx(np.mean([1 - right[confidence >= c].mean() for c in confidence]))


def test_repeats_are_means_over_every_choice_of_k_trials(tables):
    for rows, own in scopes(tables, "repeats"):
        assert rows["k"].tolist() == [1, 2, 3]
        trials = own.pivot(index="case", columns="trial", values="right").to_numpy()
        said = own.pivot(index="case", columns="trial", values="verdict").to_numpy()
        for row in rows.itertuples():
            chosen = trials[:, list(combinations(range(3), row.k))]
            expected = chosen.mean(), chosen.any(axis=2).mean(), chosen.all(axis=2).mean()
            assert (row.avg_at_k, row.pass_at_k, row.pass_hat_k) == pytest.approx(expected)
            first = trials[(said[:, : row.k] != "no_answer").all(axis=1), : row.k]
            expected = len(first), first.mean(), first.any(axis=1).mean(), first.all(axis=1).mean()
            found = row.published_avg_at_k, row.published_pass_at_k, row.published_pass_hat_k
            assert (row.published_cases, *found) == pytest.approx(expected)


def test_the_order_of_attempts_and_the_presence_of_twins_change_nothing(tables):
    twins = many(5, start=900, twin_kind="removed", verdict="no", scenario="s0")
    for name, table in scored([*twins, *RANDOM[::-1]]).items():
        pd.testing.assert_frame_equal(table, tables[name], obj=name)


def test_the_docs_define_every_column_and_no_other(tables):
    page = (CHECKOUT / "docs" / "metrics.md").read_text()
    defined = set()
    for cell in re.findall(r"^\| (`.*?) \|", page, re.M):
        for name in re.findall(r"`(\w+)`", cell):
            defined |= {name.replace("COST", cost) for cost in SPENT}
    columns = {column for table in tables.values() for column in table}
    parts = {c for c in columns if re.sub("_(n|low|high)$", "", c) in columns - {c}}
    assert defined - parts == columns - parts | set(tables)


def test_each_figure_has_its_own_denominator():
    ratios = [metric.measure for metric in METRICS.values() if isinstance(metric.measure, Ratio)]
    counts = {name: 0 for ratio in ratios for name in (ratio.part, ratio.whole)}
    rows = [
        counts | {"cited_claims": 1, "supported_claims": 1, "valid_citations": 1, "process_score": 1},
        counts
        | {"cited_claims": 3, "supported_claims": 0, "valid_citations": 0, "process_score": 0.5}
        | SHORTCUT,
        counts | {"cited_claims": 9, "supported_claims": None, "valid_citations": 2} | SPLIT,
        {"verdict": "no", "sql_calls": 1, "typed_calls": 3},
        SILENT,
        {"reference": None, "cited_claims": 9, "supported_claims": 9},
        FAILED,
    ]
    rubric = [
        {
            "attempt_id": str(number),
            "system": "a",
            "scenario": "s",
            "item": item,
            "kind": kind,
            "result": result,
            **({"defect_kind": "shown", "title": "T", "listed_under": item} if result == "met" else {}),
        }
        for item, kind, results in (
            ("rare", "must_not", ["not_met", "met", None, "not_applicable", "not_met", "met"]),
            ("common", "must_not", ["not_met", "met", "not_met", "met"]),
            ("never", "must_not", ["not_met"]),
            ("good", "must_do", ["met"]),
        )
        for number, result in enumerate(results)
    ]
    priced = [row | {"cost_usd": 2, "output_tokens": 5 if place else None} for place, row in enumerate(rows)]
    found = scored(priced, rubric)
    row = found["leaderboard"].iloc[0]
    expected = {
        "planned": 7,
        "failed": 1,
        "finished": 6,
        "no_reference": 1,
        "scored": 5,
        "no_answer": 1,
        "accuracy": 3 / 5,
        "trace_clean_accuracy": 2 / 5,
        "defect_free_accuracy": 1 / 5,
        "ungraded": 1,
        "defect_gap": 2 / 5,
        "trace_gap": 1 / 5,
        "right_with_defect": 1 / 3,
        "right_uncited": 1 / 3,
        "published_defect_free_accuracy": 2 / 4,
        "published_defect_gap": 1 / 4,
        "process_score": 0.75,
        "process_score_n": 2,
        "sql_use": 1 / 5,
        "sql_call_share": 1 / 4,
        "claim_support_rate": 1 / 4,
        "claim_support_rate_n": 4,
        "published_claim_support_rate": 1 / 2,
        "cost_usd": 12,
        "cost_usd_per_attempt": 2,
        "cost_usd_per_defect_free": 10,
        "cost_usd_per_trace_clean": 5,
        "calls": 4,
        "quote_found_rate_n": 0,
    }
    assert row[list(expected)].to_dict() == pytest.approx(expected)
    unknown = ["rank", "ece", "brier", "over_commitment", "over_commitment_low", "quote_found_rate"]
    assert row[[*unknown, "output_tokens", "output_tokens_per_attempt", "wrong_repeat_rate"]].isna().all()
    assert found["common_shortcuts"].drop(columns=["system", "scenario"]).to_numpy().tolist() == [
        ["common", "shown", "T", 2, 1, 4, 0, 0.5],
        ["rare", "shown", "T", 1, 1, 4, 1, 0.25],
    ]


def test_a_bin_includes_its_upper_edge_and_wrong_answers_repeat():
    edges = [float(f"0.{tenths}") for tenths in range(1, 10)]
    rows = [{"confidence": confidence} for confidence in (0, *edges, 1)]
    trials = [["no", "no", "yes"], ["no", "ambiguous", None]]
    rows += [
        {"system": "b", "case": case, "trial": trial} | ({"verdict": verdict} if verdict else SILENT)
        for case, verdicts in enumerate(trials)
        for trial, verdict in enumerate(verdicts, 1)
    ]
    found = scored(rows)
    bins = overall(found["reliability_bins"])
    assert (bins["bin_high"].tolist(), bins["attempts"].tolist()) == ([*edges, 1], [2] + [1] * 9)
    row = overall(found["scorecard"], "b").iloc[0]
    assert (row["wrong_repeat_rate"], row["wrong_repeat_rate_n"]) == (2 / 8, 8)


def test_ranks_follow_what_is_known_to_be_clean():
    rows = [
        *many(20, system="a", **SPLIT),
        *many(16, system="careful") + many(4, 16, system="careful", verdict="no"),
        *many(18, system="lucky", **SHORTCUT) + many(2, 18, system="lucky"),
        *many(19, system="down") + many(1, 19, system="down", **FAILED),
        *many(20, system="oracle"),
    ]
    judged, unjudged = (
        scored(rows, judged=judged)["leaderboard"].set_index("system") for judged in (True, False)
    )
    assert judged["rank"].dropna().to_dict() == {"careful": 1, "lucky": 2, "a": 3}
    assert judged["tier"].dropna().to_dict() == {"careful": 1, "lucky": 2, "a": 2}
    assert judged["rank_change"].dropna().to_dict() == {"careful": 2, "lucky": -1, "a": -2}
    assert judged["unranked_because"].dropna().to_dict() == {"down": "incomplete", "oracle": "told the key"}
    assert judged.loc["a", ["ungraded", "harness", "model", "corpus"]].tolist() == [
        20,
        "tool-loop",
        "openai/a",
        "corpus",
    ]
    assert unjudged["rank"].dropna().to_dict() == {"a": 1, "careful": 2, "lucky": 3}
    assert unjudged.filter(regex="(defect_free|defect_gap|with_defect)(?!.*_n$)").isna().all(axis=None)


@pytest.mark.parametrize("rows", [[], many(2, **FAILED) + many(2, system="b", reference=None)])
def test_with_nothing_scored_the_tables_keep_their_columns_and_types(tables, rows):
    found = scored(rows)
    for name, table in found.items():
        assert table.dtypes.to_dict() == tables[name].dtypes.to_dict(), name
    assert (
        found["leaderboard"][["rank", "tier", "accuracy", "accuracy_low", "macro_f1"]].isna().all(axis=None)
    )
