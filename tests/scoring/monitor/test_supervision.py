"""The bound, the stop and the shifts, on records that are written by hand."""

import shutil
from datetime import UTC, date, datetime, timedelta
from itertools import product
from types import SimpleNamespace

import numpy as np
import pytest

from benchmarks.monitoring import bounds_and_truth
from chartaudit.chart.chart import Chart
from chartaudit.study.errors import BadInput
from chartaudit.study.folder import Study
from scoring.monitor.new_cases import period_of
from scoring.monitor.records import Entry, History, Round, Terms, Traits, Validation
from scoring.monitor.routing import route_of
from scoring.monitor.sequential import Batch, first_alarm, running_bounds
from scoring.monitor.shifts import periods_of, shifts_of
from scoring.monitor.standing import Standing, standing_of
from scoring.monitor.tables import write_monitor_tables
from scoring.monitor.traits import filled_tables
from scoring.review.labels import Label, Shown, keep_labels

TERMS = Terms(series="one", parts={"model": "a", "the protocol or the cohort": "b"})
USUAL = Traits(verdict="yes", confidence=0.9, diligent=True, tables=("emar", "labevents"), mapped=True)
VALIDATION = Validation(
    system="mine", scenario="audit", terms=TERMS, evidence="", obstacle=None, target=0.05, threshold=0.8,
    cases=(), traits=(USUAL,) * 60,
)  # fmt: skip


@pytest.mark.parametrize("shares", [(0.5,) * 10, (0.8,) * 3 + (0.3,) * 7, (0.3,) * 5 + (1,) * 5])
def test_over_every_possible_draw_the_bound_fails_at_most_one_time_in_twenty(shares):
    """Ten batches of one case, each of which is wrong."""
    failing = 0
    for draw in product((0, 1), repeat=len(shares)):
        pairs = list(zip(draw, shares, strict=True))
        if min(running_bounds(Batch(1, drawn, drawn, share) for drawn, share in pairs)) < 1:
            failing += np.prod([share if drawn else 1 - share for drawn, share in pairs])
    assert failing <= 0.05


def test_the_bound_holds_through_a_rise_and_is_not_idle():
    rng = np.random.default_rng(0)
    runs = np.array([bounds_and_truth([0.02] * 6 + [0.15] * 2, [0.2] * 8, rng) for _ in range(200)])
    assert (runs[:, 0] >= runs[:, 1]).all(axis=1).mean() >= 0.95
    assert np.median(runs[:, 0, 5]) < 0.05


def test_checking_everything_at_first_does_not_spoil_the_bound_of_later_months():
    first, *_, last = running_bounds([Batch(100, 100, 2, 1), *[Batch(1000, 100, 1, 0.1)] * 3])
    assert first == 0.02
    assert 0.01 < last < 0.05


def test_a_long_good_history_does_not_delay_the_stop():
    rise = [True, False, False] * 5
    assert first_alarm([False] * 5000 + rise, 0.05) == ("rise", 5000, 5000 + first_alarm(rise, 0.05).at)


def test_a_lasting_small_excess_stops_acceptance_and_an_early_error_does_not():
    assert first_alarm(([False] * 14 + [True]) * 10, 0.05) == ("total", 0, 119)
    assert first_alarm(([True] + [False] * 29) * 40, 0.05) is None


def with_checks(root, days_ago):
    """Ten spot checks and ninety accepted cases."""
    history = History(study := Study.open(root))
    history.add(VALIDATION)
    shared = {"identity": "", "ended": date(2026, 1, 5), "hadm_id": None, "parameters": "", "attempt_id": ""}
    shared |= {"subject_id": "=MRN", "reason": "", "traits": USUAL}
    entries = [
        Entry(case_id=str(n), route="accept" if n >= 10 else "spot_check", **shared) for n in range(100)
    ]
    time = datetime.now(UTC) - timedelta(days=days_ago)
    history.add(Round(time=time, system="mine", scenario="audit", terms=TERMS, share=0.1, entries=entries))
    return study


def after(study, verdict, cases, reviewer="a"):
    shown = (Shown(case_id=str(case), question="", chart="") for case in cases)
    keep_labels(study.cache, study.store, [Label(shown=s, reviewer=reviewer, verdict=verdict) for s in shown])
    return write_monitor_tables(study, return_days=21)["monitor"].iloc[0]


def test_holding_back_wrong_checks_pauses_acceptance_and_does_not_lower_the_bound(tmp_path):
    assert after(with_checks(tmp_path / "new", days_ago=1), "yes", range(5))["state"] == "accepting"
    study = with_checks(tmp_path / "overdue", days_ago=30)
    held = after(study, "yes", range(5))
    assert (held["state"], held["unreturned"]) == ("paused", 5)
    assert after(study, "yes", range(5, 10))["state"] == "accepting"
    assert after(study, "no", range(5, 10), reviewer="b")["state"] == "paused"
    told = after(study, "no", range(5, 10))
    assert (told["state"], told["recalled"], told["bound"]) == ("stopped", 90, held["bound"])
    after(study, "yes", range(10), reviewer="b")
    assert after(study, "yes", range(10))["state"] == "stopped"
    assert ",'=MRN," in (study.root / "exports/monitor/worklist.csv").read_text()
    assert standing_of(History(study), "renamed", "audit", TERMS, {}, 21).state == "stopped"


def test_a_validation_holds_only_on_its_own_terms_and_only_the_latest_counts(tmp_path):
    history = History(with_checks(tmp_path, days_ago=0))
    changed = Terms(series="one", parts=TERMS.parts | {"the protocol or the cohort": "c"})
    assert "change in the protocol" in standing_of(history, "mine", "audit", changed, {}, 21).why
    assert (
        standing_of(history, "mine", "other", Terms(series="two", parts={}), {}, 21).state == "not_validated"
    )
    history.add(VALIDATION.model_copy(update={"obstacle": "Too many errors."}))
    assert standing_of(history, "mine", "audit", TERMS, {}, 21)[:2] == ("not_validated", "Too many errors.")


@pytest.mark.parametrize(
    ("confidence", "defect", "route"),
    [(0.8, False, "accept"), (0.79, False, "review"), (None, False, "review"), (1, None, "review")],
)
def test_only_a_confident_verdict_that_is_known_to_be_clean_is_accepted(confidence, defect, route):
    figures = {"defect": defect, "unjudged": False}
    score = SimpleNamespace(status="answered", verdict="no", confidence=confidence, figures=figures)
    assert route_of(score, Standing("accepting", "", VALIDATION), judged=True)[0] == route


@pytest.mark.parametrize(
    ("change", "shifted"),
    [
        ({}, set()),
        ({"verdict": "no"}, {"yes", "no"}),
        ({"confidence": 1}, {"mean"}),
        ({"confidence": 0.91}, set()),
        ({"diligent": False}, {"no_defect"}),
        ({"tables": ("labevents",)}, {"emar"}),
        ({"mapped": False}, {"all_mapped"}),
    ],
)
def test_each_kind_of_shift_is_found_alone(change, shifted):
    now = [USUAL.model_copy(update=change)] * 20 + [USUAL] * 10
    assert {one.measure for one in shifts_of(VALIDATION.traits, now) if one.shifted} == shifted


def test_sparse_months_are_joined():
    months = {f"21{year}-01": [USUAL] * 8 for year in range(10, 17)}
    assert [(len(names), len(cases)) for names, cases in periods_of(months)] == [(3, 24), (3, 24), (1, 8)]


def test_an_earlier_admissions_rows_do_not_hide_a_feed_that_stopped():
    stay = {"hadm_id": 2, "admittime": "2026-03-01 00:00:00", "dischtime": "2026-03-05 00:00:00"}
    tables = {
        "admissions": [stay | dict.fromkeys(("edregtime", "edouttime", "deathtime"))],
        "emar": [{"hadm_id": 1, "charttime": "2025-01-01 00:00:00"}],
        "labevents": [{"hadm_id": None, "charttime": "2026-03-02 00:00:00"}],
    }
    assert filled_tables(Chart(1, tables), {"hadm_id": "2"}) == ("admissions", "labevents")


def test_a_period_takes_days_or_months_and_nothing_that_could_be_read_two_ways():
    assert period_of("2104/2", " 2104-02") == (date(2104, 2, 1), date(2104, 2, 29))
    for first, last in (("03/04/2026", "2026-05"), ("2026-02-30", "2026-05"), ("2026-06", "2026-05-31")):
        with pytest.raises(BadInput):
            period_of(first, last)


@pytest.mark.slow
def test_the_page_gives_the_command_and_then_the_stop_with_its_plots(first_run, tmp_path, page):
    study = with_checks(tmp_path, days_ago=0)
    shutil.copytree(first_run[0] / "report", study.report)
    page.goto(f"{(study.report / 'index.html').as_uri()}#/monitor")
    page.get_by_text("Nothing is monitored yet").wait_for()
    after(study, "no", range(10))
    page.reload()
    page.get_by_text("Acceptance has stopped.").wait_for()
    page.wait_for_function("() => document.querySelectorAll('.js-plotly-plot').length === 5")
    assert "90 recalled" in page.inner_text("main")
