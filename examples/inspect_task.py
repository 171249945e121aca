# /// script
# requires-python = ">=3.11"
# dependencies = ["inspect-ai==0.3.299", "mcp==2.4.1", "openai==3.77.0", "httpx==0.29.0"]
# ///
"""An Inspect AI task on the cases of `chartaudit serve --rewards`. The score is chartaudit's reward.

export CHARTAUDIT_SERVER_URL=http://127.0.0.1:PORT CHARTAUDIT_SERVER_TOKEN=...
uvx --with-requirements inspect_task.py --from inspect-ai inspect eval inspect_task.py --model MODEL
"""

import asyncio
import json
import os

import httpx
from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageSystem, ChatMessageUser, GenerateConfig
from inspect_ai.scorer import Score, Target, mean, scorer, stderr
from inspect_ai.solver import Generate, TaskState, solver
from inspect_ai.tool import mcp_connection, mcp_server_http

MAX_TURNS = 50


def ask(method: str, path: str, body: dict | None = None) -> dict:
    headers = {"Authorization": f"Bearer {os.environ['CHARTAUDIT_SERVER_TOKEN']}"}
    url = os.environ["CHARTAUDIT_SERVER_URL"] + path
    reply = httpx.request(method, url, json=body, headers=headers, timeout=60, trust_env=False)
    if reply.is_error:
        raise RuntimeError(f"chartaudit refused {method} {path}: {reply.text}")
    return reply.json()


@solver
def investigate():
    async def solve(state: TaskState, generate: Generate) -> TaskState:
        # With repeat, each epoch and each retry begins the case afresh.
        opening = {"case_id": state.sample_id, "repeat": True}
        episode = await asyncio.to_thread(ask, "POST", "/episodes", opening)
        state.store.set("episode", path := f"/episodes/{episode['episode_id']}")
        state.messages = [
            ChatMessageSystem(content=episode["instructions"]),
            ChatMessageUser(content=episode["question"]),
        ]
        chart = mcp_server_http(
            name="chart", url=episode["mcp_url"], authorization=episode["token"], timeout=60
        )
        async with mcp_connection(chart):
            state.tools = await chart.tools()
            for _ in range(MAX_TURNS):
                state = await generate(state, tool_calls="single")
                if (
                    not state.output.message.tool_calls
                    or (await asyncio.to_thread(ask, "GET", path))["ended"]
                ):
                    break
        return state

    return solve


@scorer(metrics=[mean(), stderr()])
def reward():
    async def score(state: TaskState, _target: Target) -> Score | None:
        path = state.store.get("episode")
        await asyncio.to_thread(ask, "POST", f"{path}/give-up")  # This leaves an answered episode as it is.
        grade = await asyncio.to_thread(ask, "GET", f"{path}/reward")
        if grade["reward"] is None:  # The case has no reference.
            return None
        return Score(value=grade["reward"], explanation=json.dumps(grade))

    return score


@task
def chart_audit() -> Task:
    cases = ask("GET", "/cases")["cases"]
    return Task(
        dataset=[Sample(id=case["case_id"], input=case["scenario"], metadata=case) for case in cases],
        solver=investigate(),
        scorer=reward(),
        # Inspect would cut a long result short, and the trace would then hold rows that the model never saw.
        config=GenerateConfig(max_tool_output=0),
    )
