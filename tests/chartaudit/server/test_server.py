"""The server, through real sockets."""

import asyncio
import errno
import json
import os
import signal
import socket
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import jsonschema
import pytest
from mcp import MCPError

import chartaudit
from agents.sweep import find_attempts
from chartaudit import stored_episode
from chartaudit.environment.sql import Sql
from chartaudit.prepared import Prepared
from chartaudit.server.tokens import TOKEN_VARIABLE
from chartaudit.study import prepared_files
from chartaudit.study.folder import Study
from tests.support import cli
from tests.support.episode_server import TOKEN, bearer, http_client, mcp_client, serve_command, serving

NO = {"verdict": "no", "confidence": 0.5}


def opened(http, headers=None, **asked):
    response = http.post("/episodes", json=asked, headers=headers)
    assert response.status_code == 200, response.text
    return response.json()


def call(http, episode, tool, arguments=None, **options):
    return http.post(f"/episodes/{episode['episode_id']}/tools/{tool}", json=arguments or {}, **options)


def client(http, name):
    return bearer(http.post("/clients", json={"name": name}).json()["token"])


def refused(response):
    return response.status_code, response.json()["error"]


def test_an_episode_resumes_with_its_owner_and_tokens_after_the_server_is_killed(small):
    without = {name: value for name, value in os.environ.items() if name != TOKEN_VARIABLE}
    with serve_command(small, "mine", env=without) as (process, url, place):
        token = Path(place).read_text().strip()
        assert Path(place).stat().st_mode & 0o777 == 0o600
        with http_client(url, token) as http:
            ana = client(http, "ana")
            episode = opened(http, ana)
            seen = call(http, episode, "run_sql", {"query": "select count(*) from labevents"}, headers=ana)
        second = cli.chartaudit("serve", "--study", small, "--system", "mine", "--port", 0)
        assert (second.status, "Another server" in second.err) == (2, True)
        process.send_signal(signal.SIGKILL)

    with serve_command(small, "mine", env=without, stderr=subprocess.STDOUT) as (process, url, _):
        with http_client(url, token) as http:
            assert http.post("/episodes", json={"case_id": episode["case_id"]}).status_code == 409
            again = opened(http, ana, case_id=episode["case_id"])
            assert [step["result"] for step in again["trace"]] == [seen.text]
            assert (
                call(http, episode, "submit_answer", NO, headers=bearer(episode["token"])).json()["step"] == 2
            )
        process.send_signal(signal.SIGINT)
        printed = process.stdout.read()
        assert (process.wait(), token in printed, "Traceback" in printed) == (0, False, False)
    (attempt,) = find_attempts(Study(small), systems=["mine"])
    assert (attempt.attempt_id, len(attempt.trace), attempt.rewarded) == (episode["episode_id"], 2, False)


def test_a_client_reaches_only_its_own_episodes_and_an_agent_only_its_one(small):
    with chartaudit.open(small).system("mine").next() as played, serving(small) as http:
        ana, ben = client(http, "ana"), client(http, "ben")
        hers, other, his = opened(http, ana), opened(http, ana), opened(http, ben)
        assert len({played.case_id, hers["case_id"], other["case_id"], his["case_id"]}) == 4
        listed = http.get("/episodes", headers=ben).json()["episodes"]
        assert [one["episode_id"] for one in listed] == [his["episode_id"]]

        missing = refused(http.get("/episodes/none"))
        paths = ["GET ", "GET /reward", "POST /give-up", "POST /mcp", "POST /tools/list_admissions"]
        for stranger in (ben, bearer(other["token"]), bearer(TOKEN)):
            for method, path in (one.split(" ") for one in paths):
                assert refused(http.request(method, hers["url"] + path, headers=stranger)) == missing
        for case_id in (hers["case_id"], played.case_id):
            assert http.post("/episodes", json={"case_id": case_id}, headers=ben).status_code == 409

        agent = bearer(hers["token"])
        assert http.get(hers["url"], headers=agent).json()["trace"] == []
        beyond = [http.get(path, headers=agent) for path in ("/cases", "/episodes")]
        beyond += [http.post("/episodes", headers=agent)]
        beyond += [http.post("/clients", json={"name": "ana"}, headers=one) for one in (agent, ben)]
        assert {response.status_code for response in beyond} == {403}


def test_clients_that_ask_at_once_share_the_cases_out(small):
    with serving(small) as http, ThreadPoolExecutor(8) as threads:
        cases = [case["case_id"] for case in http.get("/cases").json()["cases"]]
        replies = list(threads.map(lambda _: http.post("/episodes"), range(len(cases) + 2)))
    assert sorted(r.json()["case_id"] for r in replies if r.is_success) == sorted(cases)
    assert [r.status_code for r in replies if not r.is_success] == [410, 410]


def test_without_rewards_a_case_is_never_begun_afresh_or_graded(small):
    with serving(small) as http:
        episode = opened(http)
        case = {"case_id": episode["case_id"]}
        call(http, episode, "list_admissions")
        assert len(opened(http, **case)["trace"]) == 1
        assert http.post("/episodes", json=case | {"repeat": True}).status_code == 403
        assert http.post("/episodes", json=case | {"trial": 2}).status_code == 400
        assert http.post(f"{episode['url']}/give-up").json()["ended"]
        assert "has ended" in call(http, episode, "submit_answer", NO).json()["error"]
        assert opened(http, **case)["ended"]
        assert "Rewards are off" in refused(http.get(f"{episode['url']}/reward"))[1]
    (attempt,) = find_attempts(Study(small), systems=["mine"])
    assert (attempt.outcome.stop_reason, attempt.rewarded) == ("gave_up", False)


def test_with_rewards_a_case_repeats_and_every_attempt_is_marked(small):
    prepared = Prepared(Study(small))
    case_id = next(c.case_id for c in prepared.cases() if prepared.reference(c.case_id).verdict == "yes")
    with serving(small, rewards=True) as http:
        episodes = [opened(http, case_id=case_id, repeat=True) for _ in range(2)]
        assert http.get(f"{episodes[0]['url']}/reward").status_code == 409
    with serving(small, rewards=True) as http:
        episodes.append(opened(http, case_id=case_id, repeat=True))
        for episode, verdict in zip(episodes, ("no", "yes", "no"), strict=True):
            call(http, episode, "submit_answer", NO | {"verdict": verdict})
        rewards = [http.get(f"/episodes/{episode['episode_id']}/reward").json() for episode in episodes]
    with prepared.episode(case_id) as direct:
        direct.call("submit_answer", NO | {"verdict": "yes"})
    grade = direct.grade()
    assert grade.defects
    words = {item: grade.broken[item].title for item in grade.defects}
    assert rewards[1] == {"reward": 0, "correct": True, "defects": words}
    assert [reward["correct"] for reward in rewards] == [False, True, False]
    attempts = find_attempts(Study(small), systems=["mine"])
    assert sorted((one.trial, one.rewarded) for one in attempts) == [(1, True), (2, True), (3, True)]


def test_a_wrong_token_host_or_origin_is_refused_and_begins_nothing(small):
    with serving(small) as http:
        ana, own = client(http, "ana")["Authorization"], str(http.base_url).rstrip("/")
        wrong = ["", TOKEN, f"Bearer {TOKEN}x", ana.replace("ana", "ben"), "Bearer é".encode()]
        assert {http.post("/episodes", headers={"Authorization": one}).status_code for one in wrong} == {401}
        foreign = [{"Host": "example.test"}, {"Host": "localhost.example.test"}]
        foreign += [{"Origin": origin} for origin in ("http://example.test", "null", "http://127.0.0.1:1")]
        for headers in foreign:
            assert http.post("/episodes", headers=headers).status_code == 403
            assert http.get("/openapi.json", headers=headers).status_code == 403
        assert http.get("/episodes", headers={"Origin": own}).json() == {"episodes": []}
        assert opened(http, {"Host": "localhost:9000"})["url"].startswith("http://localhost:9000/")


def test_past_a_limit_the_request_is_refused_and_nothing_is_lost(small):
    with serving(small, episodes=2, request_bytes=500, request_seconds=0.5) as http:
        first, second = opened(http), opened(http)
        status, why = refused(http.post("/episodes"))
        assert (status, "limit of 2 open episodes" in why) == (429, True)
        assert len(http.get("/episodes").json()["episodes"]) == 2
        for path in ("tools/run_sql", "mcp"):
            large = http.post(f"{first['url']}/{path}", content=iter([b" " * 300] * 2))
            assert refused(large) == (413, "A request may hold 500 bytes. Send less.")
        with socket.create_connection(("127.0.0.1", http.base_url.port)) as slow:
            head = f"Host: localhost\r\nAuthorization: Bearer {TOKEN}\r\nContent-Length: 2"
            slow.sendall(f"POST /episodes HTTP/1.1\r\n{head}\r\n\r\n".encode())
            assert slow.recv(12).endswith(b"408")
        assert call(http, first, "submit_answer", NO).json()["step"] == 1
        third = opened(http)
    with serving(small, episodes=1) as http:
        assert [call(http, one, "list_admissions").status_code for one in (second, third)] == [200, 429]
    with serving(small, episodes=1, idle_seconds=0) as http:
        steps = [call(http, one, "list_admissions").json()["step"] for one in (second, third, second)]
        assert steps == [2, 1, 3]


def test_slow_queries_hold_up_no_other_episode(small, monkeypatch):
    began, over = threading.Event(), threading.Event()

    def slow(*_):
        began.set()
        assert over.wait(60)
        raise chartaudit.ChartauditError("It took long.")

    monkeypatch.setattr(Sql, "run", slow)
    with serving(small, episodes=2, tell=lambda _: None) as http, ThreadPoolExecutor(30) as threads:
        busy = opened(http)
        # More than the server has threads.
        queries = [threads.submit(call, http, busy, "run_sql", {"query": "select 1"}) for _ in range(30)]
        try:
            assert began.wait(60)
            assert call(http, opened(http), "submit_answer", NO).json()["step"] == 1
            assert not any(query.done() for query in queries)
        finally:
            over.set()


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_a_fault_of_ours_is_no_step_and_only_the_operator_learns_its_cause(small, monkeypatch, mode):
    faults, told = [OSError(errno.ENOSPC, "No space left on device"), ValueError("a record")], []
    usual = stored_episode.append_line

    def append(*given):
        if faults:
            raise faults.pop()
        usual(*given)

    async def use(episode):
        async with mcp_client(episode, mode=mode) as agent:
            assert [t.name for t in (await agent.list_tools()).tools] == [t["name"] for t in episode["tools"]]
            with pytest.raises(MCPError, match="The server failed"):
                await agent.call_tool("list_admissions", {})
            return (await agent.call_tool("list_admissions", {})).content[0].text

    monkeypatch.setattr(stored_episode, "append_line", append)
    with serving(small, tell=told.append) as http:
        status, why = refused(call(http, episode := opened(http), "list_admissions"))
        assert (status, json.loads(asyncio.run(use(episode)))["step"]) == (500, 1)
    assert ("ValueError" in told[0], "No space" in told[1], "a record" in why + told[0]) == (
        True,
        True,
        False,
    )


def test_restricted_data_needs_an_approval_and_a_withdrawn_one_holds_at_once(small, monkeypatch):
    index = prepared_files.read_index(Study(small))
    monkeypatch.setattr(prepared_files, "read_index", lambda _: index.model_copy(update={"restricted": True}))
    ran = cli.chartaudit("serve", "--study", small, "--system", "mine", "--port", 0)
    assert (ran.status, "approved = true" in ran.err) == (2, True)

    cli.add_settings(small, "[systems.mine]\noutside = true\napproved = true")
    settings, told = small / "chartaudit.toml", []
    with serving(small, tell=told.append) as http:
        episode = opened(http)
        settings.write_text(settings.read_text().replace("approved = true", ""))
        replies = [call(http, episode, "list_admissions"), http.post(episode["mcp_url"]), http.get("/cases")]
    assert ({reply.status_code for reply in replies}, len(told)) == ({503}, 1)


def test_a_weak_or_exposed_token_is_refused_and_not_printed(small, tmp_path, monkeypatch):
    command = ("serve", "--study", small, "--system", "mine", "--port", 0)
    monkeypatch.setenv(TOKEN_VARIABLE, "hunter2")
    weak = cli.chartaudit(*command)
    assert (weak.status, TOKEN_VARIABLE in weak.err, "hunter2" in weak.err) == (2, True, False)
    (file := tmp_path / "token").write_text(TOKEN)
    file.chmod(0o644)
    exposed = cli.chartaudit(*command, "--token-file", file)
    assert (exposed.status, "mode 600" in exposed.err, TOKEN in exposed.err) == (2, True, False)


def test_every_operation_answers_as_its_openapi_description_says(small):
    with serving(small, rewards=True) as http:
        described, episode = http.get("/openapi.json", headers={"Authorization": ""}).json(), opened(http)
        bodies = {"add_client": {"name": "ana"}, "submit_answer": NO, "open_episode": {}}
        answered = set()

        def check(value, part):
            part = described["components"]["responses"][part["$ref"][-3:]] if "$ref" in part else part
            schema = part["content"]["application/json"]["schema"]
            jsonschema.validate(value, schema | {"components": described["components"]})

        operations = [(p, m, one) for p, methods in described["paths"].items() for m, one in methods.items()]
        for path, method, one in sorted(operations, key=lambda found: "/tools/" not in found[0]):
            name, sent = one["operationId"], bodies.get(one["operationId"])
            if sent is not None:
                check(sent, one["requestBody"])
            tries = [(episode["episode_id"], {"json": sent}), ("none", {"json": {"unknown": 1}})]
            for episode_id, options in (*tries, ("none", {"headers": bearer("wrong")})):
                reply = http.request(method, path.format(episode_id=episode_id), **options)
                check(reply.json(), one["responses"][str(reply.status_code)])
                answered |= {name} if reply.is_success else set()
    assert len(answered) == len(operations)
    assert answered > {tool["name"] for tool in episode["tools"]}
