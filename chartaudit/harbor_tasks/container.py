"""What runs inside a Harbor task. It needs no study: each container has its own files in one folder.

serve FOLDER TRACE HOST PORT    in the chart's container, which holds no key
grade FOLDER TRACE REWARD       in the verifier's, after the agent has been stopped
"""

import asyncio
import json
import socket
import sys
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from chartaudit.chart.chart import Chart
from chartaudit.environment.setups import Setup
from chartaudit.episode import Episode
from chartaudit.scenarios.policies import Policy
from chartaudit.scenarios.spec import Spec
from chartaudit.study.answers import Frozen
from chartaudit.study.attempts import Step
from chartaudit.study.cases import Case, Reference
from chartaudit.study.errors import ChartauditError
from chartaudit.study.journal import StepLine, append_line
from chartaudit.tool_server import ToolServer

CHART, POLICIES, KEY = "chart.json", "policies.json", "key.json"
SERVED = TypeAdapter[tuple[Policy, ...] | None](tuple[Policy, ...] | None)
URL_PREFIX = "episode"


class Key(Frozen):
    """All that grading needs beside the chart and the policies."""

    case: Case
    reference: Reference
    spec: dict[str, Any]
    governing: tuple[str, ...]


def dump_spec(spec: Spec) -> dict[str, Any]:
    return spec.model_dump(mode="json", by_alias=True, exclude_unset=True)


def read_spec(scenario: str, dumped: dict[str, Any]) -> Spec:
    # Its folder is not here. The checks that look there passed in the study, so their findings are dropped.
    return Spec.model_validate(dumped | {"folder": scenario}, context=[])


class LoggedEpisode(Episode):
    def __init__(self, folder: Path, trace: Path) -> None:
        super().__init__(*_chart_and_policies(folder))
        self._file = trace
        trace.parent.mkdir(parents=True, exist_ok=True)
        trace.touch(exist_ok=False)

    def step(self, tool: str, arguments: Mapping[str, Any] | str) -> Step:
        try:
            return super().step(tool, arguments)
        except Exception as fault:
            cause = fault if isinstance(fault, ChartauditError | OSError) else type(fault).__name__
            print(f"A call failed: {cause}", file=sys.stderr)
            # With no trace there is no reward, so a fault of ours is never scored as the agent's.
            self.close()
            self._file.unlink(missing_ok=True)
            raise

    def _keep(self, step: Step) -> None:
        if not self._closed and (self.answer is None or (step.kind == "answer" and not step.error)):
            append_line(self._file, StepLine(step=step))
            super()._keep(step)


async def serve(folder: Path, trace: Path, host: str, port: int) -> None:
    with LoggedEpisode(folder, trace) as episode, socket.create_server((host, port)) as listener:
        server = ToolServer(episode, port)
        # The address stands in task.toml, and only the task's own containers are on its network.
        server.token = URL_PREFIX
        async with server.serving(listener):
            print(f"Serving on port {listener.getsockname()[1]}", flush=True)
            await asyncio.Event().wait()


def write_reward(folder: Path, trace: Path, reward: Path) -> None:
    if not trace.is_file():
        raise SystemExit(f"There is no trace at {trace}, so the chart's container failed. Nothing is graded.")
    key = Key.model_validate_json((folder / KEY).read_bytes())
    chart, policies = _chart_and_policies(folder)
    setup = Setup(read_spec(key.case.scenario, key.spec), policies=policies, governing=key.governing)
    with Episode.open(key.case, chart, setup) as episode:
        episode.resume(StepLine.model_validate_json(line).step for line in trace.read_bytes().splitlines())
        grade = replace(episode.grade(), reference=key.reference)
    print(grade.explanation)
    reward.parent.mkdir(parents=True, exist_ok=True)
    reward.write_text(json.dumps({"reward": grade.reward, "correct": int(bool(grade.correct))}))


def _chart_and_policies(folder: Path) -> tuple[Chart, tuple[Policy, ...] | None]:
    chart = Chart.from_json((folder / CHART).read_bytes())
    return chart, SERVED.validate_json((folder / POLICIES).read_bytes())


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["serve", folder, trace, host, port]:
            asyncio.run(serve(Path(folder), Path(trace), host, int(port)))
        case ["grade", folder, trace, reward]:
            write_reward(Path(folder), Path(trace), Path(reward))
        case _:
            raise SystemExit(__doc__)
