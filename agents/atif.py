"""Attempts as trajectories in the Agent Trajectory Interchange Format, which other viewers open."""

from collections import deque
from collections.abc import Iterator, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

import orjson

from agents.sweep import cost_usd, find_attempts
from agents.systems.tool_modes import MODES
from chartaudit.scenarios.salt import salt_file
from chartaudit.sources.source import read_source, source_file
from chartaudit.study.attempts import Attempt, Step
from chartaudit.study.errors import BadInput
from chartaudit.study.files import write_atomically
from chartaudit.study.folder import Study
from chartaudit.study.systems import BUILT_IN_SYSTEMS, SystemSettings

SCHEMA_VERSION = "ATIF-v1.6"
DEFAULT_FOLDER = "atif"
RELAYED_FILE = "trajectory.relayed.json"
RELAYED = (
    "What the program sent to its model, and the replies. It is not graded: trajectory.json holds the trace."
)
FROM_FILE = "It came in an answer file, so its route is unknown. The answer is under extra."
SCRIPTED = "A scripted system made this attempt, with no model."

Json = dict[str, Any]


def export_trajectories(study: Study, folder: Path, systems: Sequence[str], ids: Sequence[str]) -> int:
    """Write the finished attempts, or those of these systems and ids. Returns how many there were."""
    if _may_hold_restricted(study.cache, study.store) and not study.is_private(folder):
        private = study.root / DEFAULT_FOLDER
        raise BadInput(f"This study's attempts may hold restricted records. Export them into {private}.")
    settings, written = study.read_settings(), 0
    for attempt in find_attempts(study, ids, systems):
        document = trajectory(attempt, settings.systems.get(attempt.system))
        trial = folder / attempt.system / f"{attempt.scenario}__{attempt.attempt_id}"
        if not (path := trial / "agent" / "trajectory.json").resolve().is_relative_to(folder):
            raise BadInput(f"{trial} leads out of {folder} by a link.")
        write_atomically(path, orjson.dumps(document, option=orjson.OPT_INDENT_2))
        if attempt.outcome.relayed:
            relayed = relayed_trajectory(document, study.store, attempt.outcome.relayed)
            write_atomically(path.with_name(RELAYED_FILE), orjson.dumps(relayed, option=orjson.OPT_INDENT_2))
        written += 1
    return written


def _may_hold_restricted(cache: Path, store: Path) -> bool:
    """The store outlives the source, and only restricted data is ever salted."""
    return salt_file(store).exists() or (source_file(cache).exists() and read_source(cache).restricted)


def trajectory(attempt: Attempt, settings: SystemSettings | None) -> Json:
    """What is unknown is left out."""
    outcome, usage = attempt.outcome, attempt.outcome.usage
    steps = [
        {"source": "system", "message": attempt.instructions},
        {"source": "user", "message": attempt.question},
        *_agent_steps(attempt),
    ]
    totals = {"total_steps": len(steps), "total_cost_usd": cost_usd(attempt, settings)}
    if usage:
        totals["total_prompt_tokens"] = usage.input + usage.cache_read + usage.cache_write
        totals |= {"total_cached_tokens": usage.cache_read, "total_completion_tokens": usage.output}
    agent = {
        "name": attempt.system,
        "version": version("chartaudit"),
        "model_name": attempt.settings.get("model"),
    }
    extra = {
        **attempt.model_dump(mode="json", include={"scenario", "parameters", "trial", "chart", "answer"}),
        **outcome.model_dump(mode="json", include={"status", "stop_reason", "working_seconds"}),
        **({"relayed_trajectory": RELAYED_FILE} if outcome.relayed else {}),
    }
    return _known(
        {
            "schema_version": SCHEMA_VERSION,
            "session_id": attempt.attempt_id,
            "agent": _known(agent),
            "notes": SCRIPTED
            if attempt.system in BUILT_IN_SYSTEMS
            else FROM_FILE
            if attempt.from_file
            else None,
            "steps": [{"step_id": number, **step} for number, step in enumerate(steps, 1)],
            "final_metrics": _known(totals),
            "extra": extra,
        }
    )


def relayed_trajectory(traced: Json, store: Path, log: str) -> Json:
    """The same attempt as its model saw it. The format wants a step, even where nothing was said."""
    # Imported here, since they load an HTTP library that other attempts have no use for.
    from agents.relayed_steps import RelayedSteps
    from agents.systems.relay_log import read_log

    found = RelayedSteps(read_log(store, log))
    steps = found.steps or [{"source": "user", "message": ""}]
    return traced | {
        "agent": _known(traced["agent"] | {"tool_definitions": found.tools or None}),
        "notes": RELAYED,
        "steps": [{"step_id": number, **step} for number, step in enumerate(steps, 1)],
        "final_metrics": traced["final_metrics"] | {"total_steps": len(steps)},
    }


def _agent_steps(attempt: Attempt) -> Iterator[Json]:
    """One step a turn of the tool loop. Where turns are not known, one a call, then the last words."""
    trace = deque(attempt.trace)
    mode = MODES[attempt.settings.get("tool_mode", "native")](())
    turns = [(message, len(mode.calls(message))) for message in attempt.outcome.messages]
    if sum(calls for _, calls in turns) < len(trace):
        turns = [*(({}, 1) for _ in trace), *((message, 0) for message, _ in turns)]
    for message, calls in turns:
        # Calls after the answer, or past a limit, were never run.
        made = [trace.popleft() for _ in range(min(calls, len(trace)))]
        results = [{"source_call_id": _call_id(step), "content": step.result} for step in made]
        yield _known(
            {
                "source": "agent",
                "message": message.get("content") or "",
                "reasoning_content": message.get("reasoning_content"),
                "tool_calls": [_tool_call(step) for step in made] or None,
                "observation": {"results": results} if made else None,
            }
        )


def _tool_call(step: Step) -> Json:
    arguments = step.arguments if isinstance(step.arguments, dict) else {"unparsed": step.arguments}
    return {"tool_call_id": _call_id(step), "function_name": step.tool, "arguments": arguments}


def _call_id(step: Step) -> str:
    """By the number that an absence cites."""
    return f"step-{step.number}"


def _known(values: Json) -> Json:
    return {name: value for name, value in values.items() if value is not None}
