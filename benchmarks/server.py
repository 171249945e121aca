"""The server's memory with many episodes open, before and after each has run SQL. It works on a copy.

python -m benchmarks.server STUDY WORK
"""

import shutil
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import httpx
import psutil
import typer

from benchmarks.usage import SAMPLE_SECONDS, gigabytes, print_table, process_tree, resident
from tests.support.episode_server import bearer, serve_command

QUERY = "select label, count(*), max(valuenum) from labevents group by label"


def phase(pid: int, work: Callable[[], object]) -> list[str]:
    """The CPU time of the server and its workers, and the peak of their resident sets' sum."""

    def cpu() -> float:
        return sum(sum(process.cpu_times()[:4]) for process in process_tree(pid))

    def sample() -> None:
        while not over.wait(SAMPLE_SECONDS):
            sizes.append(resident(process_tree(pid)))

    over, sizes = threading.Event(), [resident([psutil.Process(pid)])]
    threading.Thread(target=sample, daemon=True).start()
    spent = cpu()
    work()
    over.set()
    return [f"{cpu() - spent:.1f} s", gigabytes(max(sizes))]


def main(study: Path, work: Path, episodes: int = 256) -> None:
    shutil.rmtree(copy := work / "server", ignore_errors=True)
    shutil.copytree(study, copy)
    with (
        serve_command(copy, "benchmark", "--token-file", copy / "store" / "token") as (process, url, place),
        httpx.Client(
            base_url=url,
            headers=bearer(Path(place).read_text().strip()),
            # One thread would otherwise close, as too old, a connection that another has just taken.
            limits=httpx.Limits(max_connections=None, keepalive_expiry=None),
            timeout=None,
            trust_env=False,
        ) as http,
        ThreadPoolExecutor(episodes) as clients,
    ):
        urls: list[str] = []

        def post(path: str, body: dict[str, Any]) -> Any:
            if "error" in (reply := http.post(path, json=body).json()):
                raise SystemExit(reply["error"])
            return reply

        def begin() -> None:
            urls.extend(clients.map(lambda _: post("/episodes", {})["url"], range(episodes)))

        def calling(tool: str, arguments: dict[str, Any]) -> Callable[[], object]:
            return lambda: list(clients.map(lambda one: post(f"{one}/tools/{tool}", arguments), urls))

        phases = {
            "Begin": begin,
            "A typed call": calling("get_lab_timeline", {"lab_name": "creatinine"}),
            "A query": calling("run_sql", {"query": QUERY}),
            "Answer": calling("submit_answer", {"verdict": "no", "confidence": 0.5}),
        }
        rows = [[name, *phase(process.pid, step)] for name, step in phases.items()]
    print_table([f"{episodes} episodes at once", "CPU time", "Peak memory"], rows)


if __name__ == "__main__":
    typer.run(main)
