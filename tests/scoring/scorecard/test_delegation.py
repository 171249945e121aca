"""What can be delegated."""

import numpy as np
import pytest
from scipy import stats

from benchmarks import statistics_check
from scoring.scorecard.bound import THRESHOLDS, choose, needed_at
from scoring.scorecard.delegation import delegation
from scoring.scorecard.rows import ALL, prepared
from tests.support.scores import FAILED, SHORTCUT, SILENT, SPLIT, inputs, many


def table(rows, **context):
    attempts, _, context = inputs(rows, **context)
    return delegation(prepared(attempts, context.patients, {}, judged=context.judged), context).set_index(
        "scenario"
    )


def pooled(rows, **context):
    return table(rows, **context).loc[ALL]


def test_30_flawless_cases_bound_the_error_at_9_5_percent_and_5_takes_59():
    rows = [{"confidence": 0.5 + number / 120} for number in range(59)]
    few, enough = pooled(rows[:30]), pooled(rows)
    assert few[["result", "patients_needed", "recommended"]].tolist() == ["too_few_cases", 59, False]
    assert all(words in few["summary"] for words in ("Too few cases", "9.5%", "59 patients"))
    assert not pooled(rows[:58])["recommended"]
    assert enough[["recommended", "preview", "threshold", "share"]].tolist() == [True, False, 0, 1]
    assert pooled(rows[:30], target_error=0.1)["recommended"]


@pytest.mark.parametrize("target", [0.01, 0.05, 0.2])
def test_more_flawless_cases_never_lose_the_target(target):
    met = [choose(np.ones(n), np.zeros(n, bool), target).meets_target for n in range(1, 600)]
    assert met == [(1 - target) ** n <= 0.05 for n in range(1, 600)]


def test_the_threshold_accepts_as_much_as_the_bound_allows():
    rows = [
        *many(200, confidence=0.95),
        *many(98, 200, confidence=0.8),
        *many(1, 298, confidence=0.8, verdict="no"),
        *many(1, 299, confidence=0.8, **SHORTCUT),
        *many(50, 300, confidence=0.75, verdict="no"),
        *many(10, 350, verdict="no"),
        *many(30, 360, confidence=1, verdict="lack_of_data"),
        *many(10, 390, **SILENT),
    ]
    row = pooled(rows)
    names = ["patients", "definite", "threshold", "accepted", "errors", "share", "recommended"]
    assert row[names].tolist() == [400, 360, 0.8, 300, 2, 0.75, True]
    exact = stats.binomtest(2, 300, alternative="less").proportion_ci(1 - 0.05 / len(THRESHOLDS))
    assert row["bound"] == pytest.approx(exact.high)


def test_the_forecast_is_enough_and_is_not_made_from_a_lucky_few():
    forecast = choose(np.ones(50), np.arange(50) < 1, 0.05).needed
    assert choose(np.ones(forecast), np.arange(forecast) < forecast / 50, 0.05).meets_target
    row = pooled(many(2, confidence=0.99) + many(28, 2, confidence=0.6, verdict="no"))
    assert row["result"] == "too_many_errors"
    assert pooled(many(3, verdict="ambiguous"))["result"] == "no_definite_verdicts"


def test_a_recommendation_counts_verdicts_without_a_reference_as_errors():
    row = pooled(many(600) + many(5, 600, reference=None) + many(9, 605, reference=None, verdict="ambiguous"))
    assert row[["recommended", "patients", "accepted", "errors"]].tolist() == [True, 614, 605, 5]


def test_too_few_verdicts_are_named_before_a_judge_is_paid():
    row = pooled(many(39, **SPLIT), judged=False, stratified=True)
    assert "it has 39 yes or no verdicts, and even a flawless system needs 59" in row["shortfall"]
    assert all(words in row["to_change"] for words in ("Add a judge", "as they come"))
    assert row["patients_needed"] == 59
    assert "Improve" not in row["shortfall"]
    assert "Improve" in pooled(many(30, **SPLIT) + many(9, 30, verdict="no"), judged=False)["shortfall"]


def test_a_declared_list_is_approved_and_the_approval_names_its_references():
    sources = {f"s-{case}": "rule" if case < 50 else "imported" for case in range(70)}
    row = pooled(many(70), declared=("s",), stratified=True, sources=sources)
    assert row["recommended"]
    assert "20 from the verdicts in the list of cases" in row["summary"]
    assert "50 from SQL rules, unreviewed by clinicians" in row["summary"]


def test_the_planned_size_is_the_first_that_meets_the_target():
    size = needed_at(0.01, 0.05)
    met = [choose(np.ones(n), np.arange(n) < n / 100, 0.05).meets_target for n in range(1, size + 1)]
    assert met == [False] * (size - 1) + [True]


def test_a_patient_counts_once():
    rows = [
        {"scenario": scenario, "case": case, "patient": case // 2, "trial": trial}
        | ({"verdict": "no"} if trial > 1 else {})
        for scenario in "st"
        for case in range(60)
        for trial in (1, 2)
    ]
    assert table(rows)[["patients", "errors"]].to_numpy().tolist() == [[30, 0]] * 3


@pytest.mark.parametrize("judged", [True, False])
def test_an_ungraded_answer_is_not_known_to_be_clean(judged):
    row = pooled(many(70, **SPLIT), judged=judged)
    assert row[["result", "ungraded", "bound", "recommended"]].tolist() == ["ungraded", 70, 1, False]
    assert row["trace_clean_bound"] < 0.05
    assert row["preview"] == (not judged)


@pytest.mark.parametrize(
    ("rows", "context", "named"),
    [
        (many(70), {"synthetic": True}, "Use real records"),
        (many(70), {"stratified": True}, "as they come"),
        (many(70), {"listed": ("s",)}, "census"),
        (many(70), {"provisional": ("s-3",)}, "provisional"),
        (many(70) + many(8, 70, reference=None), {}, "references for 90%"),
        (many(70) + many(5, 70, reference=None), {}, "settle the cases without a reference"),
        (many(70) + many(1, 70, **FAILED), {}, "Finish"),
        (many(70, system="oracle"), {}, "scripted"),
    ],
)
def test_anything_short_of_real_settled_cases_is_a_preview(rows, context, named):
    row = pooled(rows, **context)
    assert row[["result", "preview", "recommended"]].tolist() == ["meets_target", True, False]
    assert (named in row["to_change"], "preview" in row["summary"]) == (True, True)


@pytest.mark.parametrize("patients", [60, 750])
@pytest.mark.parametrize("name", statistics_check.RISKS)
def test_the_guarantee_holds_in_simulation(name, patients):
    too_low, wrongly_met, met = statistics_check.delegation(statistics_check.RISKS[name], patients, 500)
    assert wrongly_met <= too_low <= 0.05
    if patients == 750 and name in ("20% falling to 0%", "1% at any confidence"):
        assert met > 0.95


def test_the_simulation_catches_a_bound_that_ignores_the_choice(monkeypatch):
    monkeypatch.setattr("scoring.scorecard.bound.SHARED_ALPHA", 0.05)
    assert statistics_check.delegation(statistics_check.RISKS["5.1% at any confidence"], 750, 500)[0] > 0.08
