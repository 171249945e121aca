# /// script
# requires-python = ">=3.11"
# dependencies = ["openai-agents==0.30.0", "mcp==2.4.1", "openai==3.77.0", "httpx==0.29.0"]
# ///
"""An agent of the OpenAI Agents SDK takes every case of `chartaudit serve`. Run it again to resume.

export CHARTAUDIT_SERVER_URL=http://127.0.0.1:PORT CHARTAUDIT_SERVER_TOKEN=...
export OPENAI_BASE_URL=http://127.0.0.1:8080/v1 OPENAI_API_KEY=...
uv run openai_agents_sdk.py MODEL

The SDK's package is named `agents`, as one of chartaudit's is, so never install the two together.
"""

import asyncio
import json
import os
import sys
from contextlib import suppress

import httpx
from openai import AsyncOpenAI

from agents import (
    Agent,
    MaxTurnsExceeded,
    ModelBehaviorError,
    OpenAIChatCompletionsModel,
    Runner,
    set_tracing_disabled,
)
from agents.agent import ToolsToFinalOutputResult
from agents.mcp import MCPServerStreamableHttp

MAX_TURNS = 50

# Tracing is on by default, and would send the patient's record to OpenAI, whichever model you use.
set_tracing_disabled(True)


def ask(method: str, path: str, body: dict | None = None) -> dict:
    headers = {"Authorization": f"Bearer {os.environ['CHARTAUDIT_SERVER_TOKEN']}"}
    url = os.environ["CHARTAUDIT_SERVER_URL"] + path
    reply = httpx.request(method, url, json=body, headers=headers, timeout=60, trust_env=False)
    if reply.is_error:
        raise SystemExit(f"chartaudit refused {method} {path}: {reply.text}")
    return reply.json()


def tell_the_model(_context, error: Exception) -> str:
    if not isinstance(error, ModelBehaviorError):
        raise error  # A fault of the server stops the run, so that it is not scored as the agent's.
    return str(error)


async def investigate(episode: dict, model: OpenAIChatCompletionsModel) -> None:
    path, question = f"/episodes/{episode['episode_id']}", episode["question"]
    if episode["trace"]:
        question += f"\n\nYou were interrupted. These are your calls so far:\n{json.dumps(episode['trace'])}"

    def stop_once_answered(_context, _results) -> ToolsToFinalOutputResult:
        # An answer that is refused comes back as an error, and the agent may mend it.
        return ToolsToFinalOutputResult(is_final_output=ask("GET", path)["ended"], final_output="")

    address = {"url": episode["mcp_url"], "headers": {"Authorization": f"Bearer {episode['token']}"}}
    async with MCPServerStreamableHttp(
        address, cache_tools_list=True, client_session_timeout_seconds=60
    ) as chart:
        agent = Agent(
            name="auditor",
            instructions=episode["instructions"],
            model=model,
            mcp_servers=[chart],
            mcp_config={"failure_error_function": tell_the_model},
            tool_use_behavior=stop_once_answered,
        )
        with suppress(MaxTurnsExceeded, ModelBehaviorError):
            await Runner.run(agent, question, max_turns=MAX_TURNS)
    ask("POST", f"{path}/give-up")  # This leaves an answered episode as it is.


async def main(name: str) -> None:
    model = OpenAIChatCompletionsModel(name, AsyncOpenAI())
    for case in ask("GET", "/cases")["cases"]:
        episode = ask("POST", "/episodes", {"case_id": case["case_id"]})
        if not episode["ended"]:
            await investigate(episode, model)
        print(episode["episode_id"])
    print("These attempts are stored. `chartaudit run` scores them.")


if len(sys.argv) != 2:
    raise SystemExit(__doc__)
asyncio.run(main(sys.argv[1]))
