"""The tools over MCP, used by the SDK's own client."""

import asyncio
import socket
import threading
from contextlib import asynccontextmanager

import httpx
import pytest
from mcp import Client
from starlette.responses import PlainTextResponse

from chartaudit import tool_server
from chartaudit.episode import Episode
from tests.support.charts import sample_chart

EVIDENCE = [{"ref": "labevents:103", "role": "baseline"}]
ANSWER = {"verdict": "yes", "confidence": 0.9, "findings": [{"claim": "It was 0.9.", "evidence": EVIDENCE}]}
CALLS = [
    ("get_lab_timeline", {"lab_name": "creatinine"}),
    ("get_lab_timeline", {"colour": "red"}),
    ("no_such_tool", {}),
    ("submit_answer", ANSWER),
]
LISTING = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}


@pytest.fixture
def episode():
    with Episode(sample_chart()) as opened:
        yield opened


@asynccontextmanager
async def serving(episode, model=None):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = tool_server.ToolServer(episode, listener.getsockname()[1])
        async with server.serving(listener, model):
            yield server


def results_of(episode, calls, **options):
    async def use():
        async with serving(episode) as server, Client(server.url, **options) as client:
            return (await client.list_tools()).tools, [await client.call_tool(*call) for call in calls]

    return asyncio.run(use())


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_the_sdks_client_completes_a_case_and_leaves_the_trace_that_direct_calls_do(episode, mode):
    tools, results = results_of(episode, CALLS, mode=mode)

    with Episode(sample_chart()) as direct:
        steps = [direct.step(*call) for call in CALLS]
    assert [(t.name, t.description, t.input_schema) for t in tools] == [
        (t.name, t.description, t.parameters) for t in direct.tools
    ]
    assert [(r.content[0].text, r.is_error) for r in results] == [(s.result, s.error) for s in steps]
    assert [s.model_dump(exclude={"seconds"}) for s in episode.trace] == [
        s.model_dump(exclude={"seconds"}) for s in steps
    ]
    assert [step.error for step in steps] == [False, True, True, False]
    assert episode.answer.findings[0].evidence[0].ref in episode.trace[0].retrieved


def test_a_token_is_good_for_one_attempt(episode):
    async def use():
        headers = {"accept": "application/json, text/event-stream"}
        async with httpx.AsyncClient(headers=headers, trust_env=False) as http:
            async with serving(episode) as earlier:
                pass
            async with serving(episode) as server:
                tokens = (server.token, earlier.token, "", server.token[:-1], "é")
                urls = [server.url.replace(server.token, token) for token in tokens]
                return [(await http.post(url, json=LISTING)).status_code for url in urls]

    assert asyncio.run(use()) == [200, 404, 404, 404, 404]


def test_an_argument_that_a_client_adds_for_itself_is_left_out(episode):
    results_of(episode, [("list_admissions", {"wait_for_previous": True})])
    assert (episode.trace[0].arguments, episode.trace[0].error) == ({}, False)


def test_calls_are_limited(episode, monkeypatch):
    monkeypatch.setattr(tool_server, "MAX_CALLS", 2)
    _, results = results_of(episode, [("list_admissions", {})] * 3)
    assert ([result.is_error for result in results], len(episode.trace)) == ([False, False, True], 2)


def test_a_fault_of_ours_is_raised_rather_than_left_to_count_against_the_agent(episode, monkeypatch):
    monkeypatch.setattr(episode, "step", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        results_of(episode, CALLS[:1])


def test_a_slow_call_holds_up_no_quick_one(episode, monkeypatch):
    usual, began, answered = episode.step, threading.Event(), threading.Event()

    def call(tool, arguments):
        if tool == "run_sql":
            began.set()
            assert answered.wait(30)
        return usual("list_admissions", {})

    async def use():
        async with serving(episode) as server, Client(server.url) as client:
            slow = asyncio.create_task(client.call_tool("run_sql", {}))
            await asyncio.to_thread(began.wait, 30)
            await client.call_tool("list_admissions", {})
            answered.set()
            await slow

    monkeypatch.setattr(episode, "step", call)
    asyncio.run(use())
    assert len(episode.trace) == 2


def test_the_model_is_not_called_once_the_answer_is_in(episode):
    async def use():
        model = PlainTextResponse("paid for")
        async with httpx.AsyncClient(trust_env=False) as http, serving(episode, model) as server:
            assert (await http.post(server.model_url)).text == "paid for"
            episode.step("submit_answer", ANSWER)
            with pytest.raises(httpx.ReadTimeout):
                await http.post(server.model_url, timeout=httpx.Timeout(30, read=0.2))

    asyncio.run(use())
