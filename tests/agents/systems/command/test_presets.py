"""Each preset with its maker's real CLI, against a scripted model.

Opt in with CHARTAUDIT_AGENTS, the folder that .ci/install-agents prints. A CLI runs under bubblewrap, so it
has an empty home, a cleared environment, a dummy key and a network with only loopback.
"""

import json
import os
import re
from pathlib import Path

import pytest

from agents.relayed_steps import RelayedSteps
from agents.replay import replay
from agents.systems.command import relay
from agents.systems.command.presets import PRESETS
from agents.systems.relay_log import read_log
from chartaudit.environment.paging import PAGE_CHARACTERS
from chartaudit.environment.toolbox import tool_definitions
from tests.support.model_server import after, error
from tests.support.sandboxes import bubblewrap  # noqa: F401
from tests.support.sweeps import RESTRICTED, Sweep, make_cases
from tests.support.vendor_apis import USAGE, offered, streaming, tool_results

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("bubblewrap")]

MODELS = {
    "claude-code": "anthropic/claude-opus-5",
    "codex": "openai/gpt-5.5",
    "gemini-cli": "gemini/gemini-3.1-pro-preview",
    "opencode": "openai/scripted",
}
FULL_PAGE = ("run_sql", {"query": "select i, repeat(md5(i::varchar), 6) from range(200) r(i) order by i"})
SUBMIT = ("submit_answer", {"verdict": "yes", "confidence": 0.8})
OURS = tuple(tool.name for tool in tool_definitions(policies=True, shell=True))
# The CLIs' own tools that stay on. None reaches the web or a shell.
KEPT = {
    "claude-code": "DeferredToolPlaceholder",
    "codex": """
        tool_search apply_patch list_mcp_resources list_mcp_resource_templates read_mcp_resource
        exec wait sleep request_user_input_async send_message_to_user_async
        list_agent_models list_agents spawn_agent wait_agent interrupt_agent followup_task send_message
    """,
}


@pytest.fixture
def attempt_by(study, server, monkeypatch):
    if not (folder := os.environ.get("CHARTAUDIT_AGENTS")):
        pytest.skip("set CHARTAUDIT_AGENTS to the folder that .ci/install-agents prints")
    monkeypatch.setenv("PATH", folder, prepend=os.pathsep)
    monkeypatch.setenv("DUMMY_KEY", "a-dummy-key")

    def attempt_by(preset, script, **more):
        # Never fall back on a CLI that the machine happens to have.
        assert os.access(Path(folder, PRESETS[preset].program), os.X_OK)
        server.script = script
        system = {"preset": preset, "model": MODELS[preset], "api_base": server.url}
        system |= {"api_key_env": "DUMMY_KEY", "max_seconds": 300, "max_turns": 8, **more}
        (attempt,) = Sweep(study, make_cases(study, 1), {"cli": system}, source=RESTRICTED).attempts
        own = {t["name"] for r in server.requests for t in offered(r) if not t["name"].endswith(OURS)}
        assert own <= set(KEPT.get(preset, "").split())
        return attempt

    return attempt_by


@pytest.mark.parametrize("preset", PRESETS)
def test_a_cli_investigates_with_our_tools_and_submits(attempt_by, preset, study, server):
    attempt = attempt_by(preset, streaming(FULL_PAGE, SUBMIT), options={"reasoning_effort": "low"})

    assert (attempt.outcome.stop_reason, attempt.outcome.detail) == ("submitted", "")
    assert [step.tool for step in attempt.trace] == ["run_sql", "submit_answer"]
    assert replay(study.cache, study.store, attempt) == []
    assert attempt.outcome.turns == len(server.requests)
    assert attempt.outcome.usage.model_dump() == {kind: n * len(server.requests) for kind, n in USAGE}
    first, last = server.requests[0], server.requests[-1]
    assert attempt.question in json.dumps(first.body)
    assert re.search(r'(effort|thinkingLevel)": "low"', json.dumps(first.body), re.I)
    assert "a-dummy-key" in str(first.headers)
    # The trace credits all of a page, so the model must be shown all of it.
    assert len(attempt.trace[0].result) > PAGE_CHARACTERS * 0.9
    assert json.dumps(attempt.trace[0].result)[1:-1] in tool_results(last)[-1]

    steps = RelayedSteps(read_log(study.store, attempt.outcome.relayed)).steps
    replies = [step for step in steps if step["source"] == "agent"]
    assert [step["extra"].get("reply_to_call") for step in replies] == [*range(1, len(server.requests) + 1)]
    assert sum(attempt.question in step["message"] for step in steps) == 1
    (query,) = [step for step in replies if step["tool_calls"][0]["function_name"].endswith("run_sql")]
    assert attempt.trace[0].result[-60:-40] in query["observation"]["results"][0]["content"]


@pytest.mark.parametrize("preset", PRESETS)
def test_a_cli_waits_out_a_failing_endpoint_and_its_report_is_an_answer(
    attempt_by, preset, study, monkeypatch
):
    monkeypatch.setattr(relay, "KEEP_ALIVE_SECONDS", 0.05)
    faults = [error(429, headers={"Retry-After": "0.3"}), error(500)]

    attempt = attempt_by(preset, after(faults, streaming("## Answer: No\n## Confidence: 0.7")))

    assert (attempt.outcome.stop_reason, attempt.outcome.turns) == ("report", 1)
    assert (attempt.answer.verdict, attempt.answer.confidence) == ("no", 0.7)
    assert replay(study.cache, study.store, attempt) == []


def test_codex_calls_our_tools_from_its_javascript(attempt_by, server):
    look = "text(ALL_TOOLS.map(tool => tool.name).join()); text(await tools.mcp__chart__list_admissions({}))"
    answer = f"await tools.mcp__chart__submit_answer({json.dumps(SUBMIT[1])})"

    attempt = attempt_by("codex", streaming(("exec", look), ("exec", answer)), model="openai/gpt-6.2-sol")

    assert [step.tool for step in attempt.trace] == ["list_admissions", "submit_answer"]
    callable_ = re.search(r"[\w,]*mcp__chart__run_sql[\w,]*", tool_results(server.requests[-1])[0])[0]
    own = {name for name in callable_.split(",") if not name.endswith(OURS)}
    assert own <= {*KEPT["codex"].split(), "clock__curr_time", "message_user__request_user_input"}


def test_gemini_cli_makes_its_side_calls_to_the_declared_model(attempt_by, server):
    """It looks for loops from the 30th turn."""
    looks = [("get_note", {"note_id": f"{n}", "wait_for_previous": True}) for n in range(32)]
    script = streaming(*looks, SUBMIT)

    attempt = attempt_by("gemini-cli", lambda r: script(r) if offered(r) else error(400), max_turns=50)

    assert attempt.outcome.stop_reason == "submitted"
    assert any(not offered(request) for request in server.requests)
    assert not any("Unknown argument 'wait" in step.result for step in attempt.trace)
