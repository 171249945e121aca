"""How long others wait while a chart is loaded, called and dropped: in a run, over MCP and in the server."""

import asyncio
import gc
import shutil
import socket
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import httpx

from agents.sweep.attempt_runner import SharedCharts
from benchmarks.attempts import cases_on, measured_sweep
from benchmarks.script import ANSWER, Call
from benchmarks.scripted_model import scripted_model
from benchmarks.usage import measure
from chartaudit.episode import Episode
from chartaudit.study.collector import collecting_seldom
from chartaudit.study.folder import Study
from chartaudit.tool_server import ToolServer
from tests.support.episode_server import bearer, serve_command

TICK_SECONDS = 0.002
SETTINGS = """
[cases]
scenarios = ["icu-delirium"]
[systems.benchmark]
outside = true
approved = true
"""


@contextmanager
def ticking() -> Iterator[list[float]]:
    """Yields how late each tick came, on any event loop that is made meanwhile."""
    late: list[float] = []

    def tick(loop: asyncio.AbstractEventLoop, due: float) -> None:
        late.append(loop.time() - due)
        loop.call_later(TICK_SECONDS, tick, loop, loop.time() + TICK_SECONDS)

    class Ticking(asyncio.DefaultEventLoopPolicy):
        def new_event_loop(self) -> asyncio.AbstractEventLoop:
            loop = super().new_event_loop()
            loop.call_soon(lambda: tick(loop, loop.time()))
            return loop

    asyncio.set_event_loop_policy(Ticking())
    try:
        yield late
    finally:
        asyncio.set_event_loop_policy(None)


def in_a_run(small: Study, worst: Study) -> float:
    """An attempt on a small chart comes first, since the first imports the model client."""
    cases = cases_on(worst, 1)
    with scripted_model() as url:
        measured_sweep(small, cases_on(small, 1), url, 1, shell=False)
        with ticking() as late:
            measured_sweep(worst, cases, url, 1, shell=False)
    return max(late)


def over_mcp(worst: Study, digest: str, calls: Sequence[Call]) -> float:
    def make_calls(url: str) -> None:
        with httpx.Client(headers={"Accept": "application/json"}, trust_env=False, timeout=None) as http:
            for call in calls:
                asked = {"method": "tools/call", "params": {"name": call.tool, "arguments": call.arguments}}
                result = http.post(url, json={"jsonrpc": "2.0", "id": 1, **asked}).json()["result"]
                if result.get("isError"):
                    raise SystemExit(result)

    async def serve(store: Path) -> None:
        chart = await SharedCharts(worst.cache, store).get(digest)
        with Episode(chart) as episode, socket.create_server(("127.0.0.1", 0)) as listener:
            server = ToolServer(episode, listener.getsockname()[1])
            async with server.serving(listener):
                await asyncio.to_thread(make_calls, server.url)

    # The collector is paced as in a run, which is where this server is used.
    with tempfile.TemporaryDirectory() as store, collecting_seldom(), ticking() as late:
        asyncio.run(serve(Path(store)))
    return max(late)


def in_the_server(source: Path, root: Path, calls: Sequence[Call]) -> float:
    """The slowest answer to a second client, which keeps listing its episodes."""
    study = Study.open(root)
    study.settings_file.write_text(SETTINGS)
    shutil.rmtree(study.store)
    command = [sys.executable, "-c", "from orchestration.cli import main; main()", "prepare"]
    measure([*command, "--study", root, "--mimic", source], root)
    with serve_command(root, "benchmark", "--token-file", study.store / "token") as (_, url, place):
        token = bearer(Path(place).read_text().strip())
        with httpx.Client(base_url=url, headers=token, trust_env=False, timeout=None) as http:
            with _asking(lambda: http.get("/episodes").raise_for_status()) as waits:
                episode = http.post("/episodes", json={}).raise_for_status().json()["url"]
                for call in (*calls, ANSWER):
                    http.post(f"{episode}/tools/{call.tool}", json=call.arguments).raise_for_status()
            return max(waits)


@contextmanager
def _asking(ask: Callable[[], object]) -> Iterator[list[float]]:
    waits: list[float] = []
    over = threading.Event()

    def keep_asking() -> None:
        while not over.wait(TICK_SECONDS):
            began = time.perf_counter()
            ask()
            waits.append(time.perf_counter() - began)

    ask()
    # This process is only the client, and a pause for its own garbage would be blamed on the server.
    gc.disable()
    (thread := threading.Thread(target=keep_asking)).start()
    try:
        yield waits
    finally:
        over.set()
        thread.join()
        gc.enable()
