"""Each example runs as it is, with the versions that it pins, against a scripted model."""

import json
import re
import shutil
import site
from collections import Counter

import pytest

import chartaudit as api
from agents.sweep import find_attempts
from chartaudit.prepared import Prepared
from chartaudit.study.folder import Study
from tests.support.cli import CHECKOUT, add_settings, board, chartaudit
from tests.support.contestants import Skill, contestants
from tests.support.episode_server import TOKEN, serving
from tests.support.model_server import ModelServer, call, error, say, submit
from tests.support.other_harnesses import environment, run_watched

pytestmark = pytest.mark.slow

EXAMPLES = CHECKOUT / "examples"
LESSON = "Find the scan's time before you read the creatinine."


@pytest.fixture(scope="module")
def served(first_run, tmp_path_factory):
    """A study, the variables that lead to its server, and the reward that the script earns on each case."""
    root = shutil.copytree(first_run[0], tmp_path_factory.mktemp("served") / "study")
    # A trial for each example, in whichever order they run.
    add_settings(root, "[systems.mine]\noutside = true\ntrials = 2")
    silent, wrong, *right = Prepared(Study(root)).cases()
    verdict = "yes" if Prepared(Study(root)).reference(wrong.case_id).verdict == "no" else "no"
    careful = contestants(root, {"scripted": Skill()})

    def script(request):
        if request.question.startswith(silent.question):
            return say("I cannot tell.")
        if request.question.startswith(wrong.question):
            return submit(verdict if request.turn else "perhaps")
        return one_at_a_time(careful, request)

    with serving(root, rewards=True) as http, ModelServer(script) as model:
        variables = {
            "CHARTAUDIT_SERVER_URL": str(http.base_url).rstrip("/"),
            "CHARTAUDIT_SERVER_TOKEN": TOKEN,
        }
        rewards = {silent.case_id: 0, wrong.case_id: 0} | {case.case_id: 1 for case in right}
        yield root, variables, model, rewards


def one_at_a_time(script, request):
    """Calls made at once may arrive in any order, and the script cites them by their numbers."""
    first = type(request)(request.path, request.headers, request.body | {"messages": request.messages[:2]})
    looks = [one["function"] for one in script(first)["tool_calls"]]
    return call(*looks[request.turn].values()) if request.turn < len(looks) else script(request)


def stored(root):
    return {one.attempt_id: one for one in find_attempts(Study(root)) if one.system == "mine"}


def assert_stored_since(before, root, rewards):
    new, prepared = (
        [attempt for name, attempt in stored(root).items() if name not in before],
        Prepared(Study(root)),
    )
    asked = {case.question: case.case_id for case in prepared.cases()}
    assert sorted((asked[one.question], prepared.grade(one).reward) for one in new) == sorted(rewards.items())
    assert Counter(one.outcome.status for one in new) == {"answered": len(rewards) - 1, "no_answer": 1}


def test_inspect_scores_each_case_with_our_reward(served, tmp_path):
    root, variables, model, rewards = served
    script, before = shutil.copy(EXAMPLES / "inspect_task.py", tmp_path), stored(root)
    inspect = environment(tmp_path / "env", "-r", script) / "inspect"
    flags = ("--model", "openai-api/local/scripted", "-M", "strict_tools=false", "--log-format", "json")
    local = {"LOCAL_BASE_URL": model.url, "LOCAL_API_KEY": "none"}
    ran = run_watched(tmp_path, inspect, "eval", "inspect_task.py", *flags, **variables, **local)

    (log,) = (json.loads(path.read_text()) for path in (tmp_path / "logs").glob("*chart-audit*.json"))
    assert log["status"] == "success", ran.stdout
    assert {sample["id"]: sample["scores"]["reward"]["value"] for sample in log["samples"]} == rewards
    assert TOKEN not in json.dumps(log)
    assert_stored_since(before, root, rewards)


def test_the_agents_sdk_takes_every_case_and_resumes_after_a_failure(served, tmp_path):
    root, variables, model, rewards = served
    script, before = EXAMPLES / "openai_agents_sdk.py", stored(root)
    python = environment(tmp_path / "env", "-r", script) / "python"
    variables = variables | {"OPENAI_BASE_URL": model.url, "OPENAI_API_KEY": "none"}

    with ModelServer(lambda request: error(401) if request.turn else call("list_admissions")) as failing:
        run_watched(
            tmp_path, python, script, "scripted", status=1, **variables | {"OPENAI_BASE_URL": failing.url}
        )
    assert stored(root).keys() == before.keys()

    model.requests.clear()
    run_watched(tmp_path, python, script, "scripted", **variables)
    assert '"tool": "list_admissions"' in model.requests[0].question
    assert_stored_since(before, root, rewards)


def test_gepa_tunes_on_dev_a_prompt_that_scores_better_on_test(small, tmp_path):
    script, study = EXAMPLES / "tune_prompt.py", api.open(small)
    programs = environment(tmp_path / "env", re.search(r"--with (\S+)", script.read_text())[1])
    # As `uv run --with` lays one environment over another.
    (packages,) = programs.parent.glob("lib/*/site-packages")
    (packages / "ours.pth").write_text(f"import site; site.addsitedir({site.getsitepackages()[0]!r})")
    careful = contestants(small, {"scripted": Skill()})

    def model(request):
        if "tools" not in request.body:
            # It learns only from a grade's explanation.
            return say(f"```\n{LESSON if 'The reference is' in request.question else 'Try harder.'}\n```")
        return careful(request) if request.messages[0]["content"].endswith(f"\n\n{LESSON}") else submit("yes")

    # Without their charts, opening a test case would fail.
    blind = shutil.copytree(small, tmp_path / "blind")
    for case in study.cases(split="test"):
        for chart in blind.rglob(f"{Prepared(Study(small)).chart_digest(case.case_id)}*"):
            chart.unlink()
        with pytest.raises(api.ChartauditError, match="neither the cache nor the store"):
            api.open(blind).episode(case.case_id)

    with ModelServer(model) as server:
        words = (script, blind, "scripted", small / "prompts" / "tuned.md", "--episodes", "12")
        ran = run_watched(
            tmp_path, programs / "python", *words, OPENAI_BASE_URL=server.url, OPENAI_API_KEY="none"
        )
        assert "0.00 at first, 1.00 with" in ran.stdout
        asked = {request.question for request in server.requests if "tools" in request.body}
        assert asked == {case.question for case in study.cases(split="dev")}

        system = f'model = "openai/scripted"\napi_base = "{server.url}"\nshell = false\n'
        tuned = f'[systems.tuned]\n{system}system_prompt = "prompts/tuned.md"'
        add_settings(small, f'split = "test"\n[systems.plain]\n{system}{tuned}')
        assert chartaudit("run", "--study", small).status == 0
    assert dict(board(small).trace_clean_accuracy[["plain", "tuned"]]) == {"plain": 0, "tuned": 1}
