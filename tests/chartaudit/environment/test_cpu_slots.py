import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace
from weakref import WeakSet

import pytest

from chartaudit.environment import cpu_slots, sql
from chartaudit.episode import Episode
from tests.support.charts import sample_chart


@pytest.fixture(autouse=True)
def one_place(monkeypatch):
    monkeypatch.setattr(cpu_slots, "PLACES", threading.Semaphore(1))


def test_a_command_waits_its_turn_and_the_wait_is_not_its_time(monkeypatch):
    clock = SimpleNamespace(now=0, perf_counter=lambda: clock.now)
    monkeypatch.setattr("chartaudit.episode.time", clock)
    with Episode(sample_chart(), shell=True) as episode, ThreadPoolExecutor() as threads:
        with cpu_slots.place_to_run():
            waiting = threads.submit(episode.step, "run_shell", {"command": "echo ran"})
            with pytest.raises(TimeoutError):
                waiting.result(0.5)
            assert episode.step("list_admissions", {}).number == 1
            clock.now = 1000
        assert ("ran" in waiting.result().result, waiting.result().seconds) == (True, 0)


def test_a_long_command_gives_up_its_place_once(monkeypatch):
    monkeypatch.setattr(cpu_slots, "SECONDS_IN_A_PLACE", 0)
    with cpu_slots.place_to_run():
        assert cpu_slots.PLACES.acquire(timeout=30)
    assert not cpu_slots.PLACES.acquire(timeout=0.1)


def test_only_so_many_sql_workers_wait_for_another_query(monkeypatch):
    monkeypatch.setattr(sql, "KEPT_WORKERS", 1)
    monkeypatch.setattr(sql, "_kept", WeakSet())
    query = "select count(*) from admissions"
    with closing(sql.Sql()) as first, closing(sql.Sql()) as second:
        assert [worker.run(sample_chart(), query).rows for worker in (first, second, second)] == [[[2]]] * 3
        assert (bool(first._worker), bool(second._worker)) == (True, False)
        first.close()
        second.run(sample_chart(), query)
        assert second._worker
