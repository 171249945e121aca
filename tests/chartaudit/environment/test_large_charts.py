"""A chart is read in pieces and through indexes, and a large one holds up no other attempt."""

import asyncio
import sys
import threading
import time
import weakref

import pytest

from agents.sweep import attempt_runner
from chartaudit.chart import chart as chart_module
from chartaudit.chart.chart import Chart
from chartaudit.environment.call_filter import CallFilter
from chartaudit.environment.chart_index import ChartIndex
from chartaudit.environment.timeline import Timeline
from chartaudit.episode import Episode
from chartaudit.sources.charts import load_chart
from tests.support.charts import ADMISSION, ED_STAY, ICU_STAY, at, lab, sample_chart, save_chart


@pytest.fixture
def large(study, monkeypatch):
    monkeypatch.setattr(chart_module, "LARGE_ROWS", 0)
    return lambda: load_chart(study.cache, study.store, save_chart(study, sample_chart()))


@pytest.mark.parametrize("lazy", [False, True])
@pytest.mark.parametrize("size", [1, 150, 1000])
def test_a_chart_is_the_same_wherever_it_is_cut(study, monkeypatch, size, lazy):
    texts = ['],["labevents:1"', "ends in ],[", '\\"],["a', '"rows":[']
    chart = sample_chart(
        labevents=[lab(n, at(11), 1.0, comments=text) for n, text in enumerate(texts * 3, 1)]
    )
    monkeypatch.setattr(chart_module, "PIECE_BYTES", size)
    loaded = load_chart(study.cache, study.store, save_chart(study, chart), lazy=lazy)
    assert (loaded.subject_id, list(loaded.tables.items())) == (chart.subject_id, list(chart.tables.items()))


@pytest.mark.parametrize(
    "encounter", [{}, {"hadm_id": ADMISSION}, {"stay_id": ICU_STAY}, {"stay_id": ED_STAY}]
)
@pytest.mark.parametrize("window", [{}, {"start_time": at(12)}, {"start_time": at(11), "end_time": at(13)}])
def test_bisection_finds_the_rows_that_pass_one_by_one(encounter, window):
    labs = [lab(n, at(8 + n * 5 % 9), 1.0, hadm_id=[ADMISSION, None, 7][n % 3]) for n in range(1, 40)]
    for rows in (labs, [*labs, lab(40, None, 1.0)]):
        index = ChartIndex(sample_chart(labevents=rows))
        scope = CallFilter(index, encounter | window)
        for table, given in index.chart.tables.items():
            found = [(hit.span, hit.row) for hit in scope.narrow(index.timeline(table).whole).hits()]
            assert found == sorted(scope.keep(table, given), key=lambda pair: pair[0][0])


def test_no_call_on_a_large_chart_has_to_index_a_table(large, monkeypatch):
    calls = {
        "get_data_availability": {"hadm_id": ADMISSION},
        "get_lab_timeline": {"lab_name": "creatinine", "hadm_id": ADMISSION},
        "get_chart_timeline": {"concept": "heart rate"},
        "get_vitals_timeline": {},
        "get_fluid_balance": {},
        "get_medication_administered": {"drug_name": "heparin"},
    }
    with Episode(sample_chart()) as small, Episode(large()) as episode:
        expected = [small.call(*call) for call in calls.items()]
        for building in ("__init__", "coded"):
            monkeypatch.setattr(Timeline, building, None)
        assert [episode.call(*call) for call in calls.items()] == expected
        assert (episode.needs_a_thread("list_notes"), small.needs_a_thread("list_notes")) == (True, False)


def test_the_rows_of_a_large_chart_are_let_go_with_it(large):
    with Episode(large()) as episode:
        row = episode.chart.rows("labevents")[0]
        for tool in ("get_vitals_timeline", "get_data_availability", "get_note"):
            episode.call(tool, {})
    chart = weakref.ref(episode.chart)
    del episode
    assert chart() is None
    for _ in range(6000):
        if sys.getrefcount(row) == 2:
            break
        time.sleep(0.01)
    assert sys.getrefcount(row) == 2


def test_a_chart_that_is_loading_holds_up_no_other_and_is_loaded_once(monkeypatch, tmp_path):
    go_on, loaded = threading.Event(), []

    def load(_cache, _store, digest):
        assert digest == "quick" or go_on.wait(60)
        loaded.append(digest)
        return Chart(1, {})

    async def get_all():
        charts = attempt_runner.SharedCharts(tmp_path, tmp_path)
        slow = [asyncio.create_task(charts.get("slow")) for _ in range(5)]
        await asyncio.create_task(charts.get("quick"))
        go_on.set()
        await asyncio.gather(*slow)

    monkeypatch.setattr(attempt_runner, "load_chart", load)
    monkeypatch.setattr(attempt_runner, "keep_chart", lambda *_: None)
    asyncio.run(get_all())
    assert loaded == ["quick", "slow"]
