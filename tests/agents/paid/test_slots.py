"""An endpoint's limit holds over the systems that share it."""

import asyncio

import pytest

from agents.paid.slots import Slots
from chartaudit.study.systems import SystemSettings
from tests.support.model_server import Crowd, submit, turns
from tests.support.sweeps import Sweep, make_cases, scripted


def test_systems_on_one_server_share_the_largest_of_their_limits(study, server):
    server.script = crowd = Crowd(turns(submit()), gather=3)
    systems = {"a": scripted(server.url, concurrency=3), "b": scripted(server.url, concurrency=2)}
    run = Sweep(study, make_cases(study, 6), systems)
    assert all(summary.complete for summary in run.summaries.values())
    assert crowd.most == 3


@pytest.mark.parametrize(
    ("first", "second", "shared"),
    [
        ({"api_base": "http://localhost:8080/v1"}, {"api_base": "http://127.0.0.1:8080/"}, True),
        ({}, {"api_base": "https://API.openai.com:443/v1"}, True),
        ({}, {"model": "gpt-5.5", "preset": "codex"}, True),
        ({}, {"model": "anthropic/b"}, False),
    ],
)
def test_a_server_is_known_however_it_is_written(study, first, second, shared):
    def slots(name, settings):
        return Slots(
            study.cache, name, SystemSettings(**{"model": f"openai/{name}", "concurrency": 1} | settings)
        )

    async def take_both():
        stop_at_second_try = iter([False, True]).__next__
        async with slots("a", first).take(), slots("b", second).take(stop_at_second_try) as taken:
            return taken

    assert asyncio.run(take_both()) is not shared
