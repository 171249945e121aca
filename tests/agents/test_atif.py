import json
import os
import subprocess
import sys

import pytest

from agents.atif import trajectory
from chartaudit.scenarios.salt import salt_file
from chartaudit.sources.source import source_file
from chartaudit.study.files import write_atomically
from chartaudit.study.folder import Study
from chartaudit.study.systems import SystemSettings
from tests.support.cli import chartaudit
from tests.support.commands import program, sweep_of
from tests.support.model_server import call, calls, say, submit, turns
from tests.support.other_harnesses import UV
from tests.support.sweeps import RESTRICTED, Sweep, make_cases, scripted

HARBOR = "harbor==0.25.0"
VALIDATE = """
import pathlib, sys
from harbor.models.trajectories import Trajectory
paths = list(pathlib.Path(sys.argv[1]).glob("*/*/agent/trajectory*.json"))
print(len([Trajectory.model_validate_json(path.read_bytes()) for path in paths]))
"""
TWO_TURNS = """
told, tools = [{"role": "user", "content": "?"}, {"role": "assistant", "content": "Hm."}], [{"name": "labs"}]
told.append(json.loads(ask(messages=told, tools=tools)[1])["choices"][0]["message"])
ask(messages=[*told, *({"role": "tool", "tool_call_id": id, "content": "7"} for id in ("call_1_0", "none"))])
submit()
"""
OUTER_ENVIRONMENT = dict(os.environ)
"""With the proxy that uv may need, which the scripted server's fixture removes."""
PRICES = {"input": 1, "output": 2}


@pytest.fixture
def attempt(study, server):
    """One of a model that talks, calls two tools at once and garbles a call."""
    server.script = turns(
        say("Let me think."),
        calls(("list_admissions", {}), ("get_labs", "{not json")),
        call("no_such_tool"),
        submit("no"),
    )
    systems = {"a": scripted(server.url, prices=PRICES)}
    return Sweep(study, make_cases(study, 1), systems).attempts[0]


def exported(folder):
    return [json.loads(path.read_text()) for path in sorted(folder.rglob("trajectory.json"))]


def calls_by_step(document):
    return [[call["function_name"] for call in step.get("tool_calls", ())] for step in document["steps"][2:]]


def test_a_turn_is_a_step_with_its_calls_and_what_they_returned(attempt):
    document = trajectory(attempt, SystemSettings(model="openai/scripted", prices=PRICES))
    steps, usage = document["steps"], attempt.outcome.usage
    assert [step["message"] for step in steps[:3]] == [
        attempt.instructions,
        attempt.question,
        "Let me think.",
    ]
    assert calls_by_step(document) == [
        [],
        ["list_admissions", "get_labs"],
        ["no_such_tool"],
        ["submit_answer"],
    ]
    assert steps[3]["tool_calls"][1]["arguments"] == {"unparsed": "{not json"}
    results = [result["content"] for step in steps[3:] for result in step["observation"]["results"]]
    assert results == [step.result for step in attempt.trace]
    assert document["final_metrics"] == {
        "total_steps": 6,
        "total_prompt_tokens": usage.total - usage.output,
        "total_cached_tokens": usage.cache_read,
        "total_completion_tokens": usage.output,
        "total_cost_usd": pytest.approx((usage.total + usage.output) / 1e6),
    }
    assert document["extra"]["answer"]["verdict"] == "no"


def test_a_program_has_one_step_a_call_and_unknown_usage_is_left_out(attempt):
    said = ({"role": "assistant", "content": "Done."},)
    outcome = attempt.outcome.model_copy(update={"messages": said, "usage": None})
    document = trajectory(attempt.model_copy(update={"outcome": outcome}), None)
    assert calls_by_step(document) == [*([step.tool] for step in attempt.trace), []]
    assert document["steps"][-1]["message"] == "Done."
    assert list(document["final_metrics"]) == ["total_steps"]


@pytest.mark.parametrize("since_changed", [False, True], ids=["is restricted", "once was"])
def test_restricted_data_is_exported_only_into_the_study(study, attempt, tmp_path, since_changed):
    if since_changed:
        salt_file(study.store).write_text("{}")
    else:
        write_atomically(source_file(study.cache), RESTRICTED.model_dump_json().encode())
    (outside := tmp_path / "outside").mkdir()
    (study.root / "link").symlink_to(outside)
    for folder in (outside, study.root / ".." / "outside", study.root / "link"):
        ran = chartaudit("export-atif", folder, "--study", study.root)
        assert (ran.status, "restricted" in ran.err) == (2, True)
    assert not list(outside.iterdir())
    assert chartaudit("export-atif", "--study", study.root).status == 0
    assert [document["session_id"] for document in exported(study.root / "atif")] == [attempt.attempt_id]


def test_a_projects_own_folders_are_no_place_for_restricted_data(tmp_path):
    for name in ("chartaudit.toml", "main.py"):
        (tmp_path / name).write_text("")
    salt_file(Study.open(tmp_path).store).write_text("{}")
    ran = chartaudit("export-atif", tmp_path / "docs", "--study", tmp_path)
    assert (ran.status, "restricted" in ran.err) == (2, True)


def test_open_data_goes_anywhere_and_a_system_can_be_chosen(small, tmp_path):
    ran = chartaudit("export-atif", tmp_path / "out", "--study", small, "--system", "oracle")
    assert ran.out.startswith("Wrote 6 trajectories")
    documents = exported(tmp_path / "out")
    assert [document["agent"]["name"] for document in documents] == ["oracle"] * 6
    assert "scripted" in documents[0]["notes"]
    ran = chartaudit("export-atif", "--study", small, "--system", "orcale")
    assert (ran.status, "orcale" in ran.err) == (2, True)


@pytest.mark.slow
def test_harbors_own_models_accept_every_trajectory(study, server, attempt, small, tmp_path):
    out, harbor = tmp_path / "out", tmp_path / "harbor"
    sweep_of(study, program(TWO_TURNS, server.url))
    for root in (study.root, small):
        assert chartaudit("export-atif", out, "--study", root).status == 0
    # Its models need only pydantic. The rest of it wants a newer Python, and heavy packages.
    options = ["--no-deps", "--python", sys.executable, "--python-version", "3.12", "--target", harbor]
    install = [UV, "--quiet", "--no-config", "pip", "install", *options, HARBOR]
    subprocess.run(install, check=True, env=OUTER_ENVIRONMENT)

    def validate():
        environment = os.environ | {"PYTHONPATH": str(harbor)}
        command = [sys.executable, "-c", VALIDATE, out]
        return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)

    done = validate()
    assert done.stdout == f"{5 * 6 + 3}\n", done.stderr  # Five scripted systems on six cases, and this study.
    (path,) = out.glob("a/*/agent/trajectory.json")
    path.write_text(path.read_text().replace('"step_id": 2', '"step_id": 7'))
    assert "ValidationError" in validate().stderr
