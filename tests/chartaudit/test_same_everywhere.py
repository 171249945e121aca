"""The same calls give the same results, trace and grade, by whichever way they reach an episode.

To add a way, put a function in WAYS. It makes the calls as the system of its name, and returns the results.
"""

import asyncio
import json
import shutil

import pytest

import chartaudit
from agents.sweep import find_attempts
from chartaudit.prepared import Prepared
from chartaudit.sources.source import read_source
from chartaudit.study.folder import Study
from tests.support import model_server
from tests.support.cli import play
from tests.support.episode_server import mcp_client, serving
from tests.support.sweeps import Sweep, scripted


def through_the_loop(root, system, case_id, calls):
    study = Study.open(root)
    script = model_server.turns(*(model_server.call(*call) for call in calls))
    with model_server.ModelServer(script) as server:
        Sweep(
            study,
            [Prepared(study).case(case_id)],
            {system: scripted(server.url)},
            source=read_source(study.cache),
        )
    # A model is never sent the result of its answer.
    return [message["content"] for message in server.requests[-1].messages if message["role"] == "tool"]


def through_the_api(root, system, case_id, calls):
    with chartaudit.open(root).episode(case_id, system=system) as episode:
        return [episode.call(*call) for call in calls]


def through_play(root, system, case_id, calls):
    """A command for each call, so that each resumes the attempt."""
    lines = (f"{tool} {text}\n" for tool, text in calls)
    return [play(root, system, "call", case_id, given=line).out.removesuffix("\n") for line in lines]


def through_http(root, system, case_id, calls):
    with serving(root, system) as http:
        url = http.post("/episodes", json={"case_id": case_id}).json()["url"]
        return [http.post(f"{url}/tools/{tool}", content=text).text for tool, text in calls]


def through_mcp(root, system, case_id, calls):
    """MCP cannot carry arguments that are not JSON, so that one call goes by HTTP."""

    async def use(http, episode):
        async with mcp_client(episode) as client:

            async def call(tool, text):
                if not text.endswith("}"):
                    return http.post(f"{episode['url']}/tools/{tool}", content=text).text
                return (await client.call_tool(tool, json.loads(text))).content[0].text

            return [await call(*one) for one in calls]

    with serving(root, system) as http:
        return asyncio.run(use(http, http.post("/episodes", json={"case_id": case_id}).json()))


WAYS = {
    "loop": through_the_loop,
    "api": through_the_api,
    "play": through_play,
    "http": through_http,
    "mcp": through_mcp,
}


@pytest.fixture(scope="module")
def expected(first_run, tmp_path_factory):
    """A study, a case, calls with their arguments as text, and the episode that they make unstored."""
    root = shutil.copytree(first_run[0], tmp_path_factory.mktemp("ways") / "study")
    prepared = Prepared(Study(root))
    case = next(c for c in (prepared.case(c.case_id) for c in prepared.cases()) if c.rule_verdict == "yes")
    # One role is right and one is wrong, so that the grade holds both kinds of mark.
    ref = case.key.row_sets["in_window"][0]
    cited = [{"ref": ref, "role": "follow_up"}, {"ref": ref, "role": "baseline"}, {"absent": 3}]
    answer = {
        "verdict": "yes",
        "confidence": 0.8,
        "findings": [{"claim": "κ rose ≥ 0.3.", "evidence": cited}],
    }
    calls = [
        ("list_admissions", "{}"),
        ("get_lab_timeline", '{"lab_name": "creatinine"}'),
        ("run_sql", '{"query": "select ref, valuenum from labevents order by ref limit 3"}'),
        ("search_policy", '{"query": "baseline"}'),
        ("no_such_tool", "{}"),
        ("get_lab_timeline", '{"lab_name":'),
        ("submit_answer", '{"verdict": "perhaps", "confidence": 1}'),
        ("submit_answer", json.dumps(answer, ensure_ascii=False)),
    ]
    with chartaudit.open(root).episode(case.case_id) as episode:
        for call in calls:
            episode.call(*call)
    assert [step.error for step in episode.trace] == [False] * 4 + [True] * 3 + [False]
    defects = ["wrong-baseline", "earlier-scan", "end-stage-disease", "dialysis-before-scan"]
    assert (episode.grade().correct, list(episode.grade().defects)) == (True, defects)
    return root, case.case_id, calls, episode


def untimed(trace):
    return [step.model_dump(exclude={"seconds"}) for step in trace]


@pytest.mark.parametrize("way", WAYS)
def test_the_same_calls_give_the_same_trace_and_grade(expected, way, fence):
    root, case_id, calls, episode = expected
    results = WAYS[way](root, way, case_id, calls)
    shown = [step.result for step in episode.trace]
    assert results == (shown[:-1] if way == "loop" else shown)

    (attempt,) = find_attempts(Study(root), systems=[way])
    assert (attempt.instructions, attempt.question) == (episode.instructions, episode.question)
    assert untimed(attempt.trace) == untimed(episode.trace)
    assert Prepared(Study(root)).grade(attempt) == episode.grade()
