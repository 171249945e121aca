"""Signing in to each cloud with its vendor's library, against services on loopback."""

import asyncio
import json
import logging
import sys
import threading

import pytest
import tomlkit

from agents.models.call_failed import CallFailed
from agents.models.clouds import credentials, sign_in
from agents.models.privacy import Privacy
from agents.models.reachability import reach
from chartaudit.study.errors import BadInput
from chartaudit.study.judges import JudgeSettings
from chartaudit.study.systems import SystemSettings
from tests.support.cli import add_settings, chartaudit, table
from tests.support.clouds import AWS_TOKEN, CLIENT_SECRET, HOUR, Clouds
from tests.support.judges import judge
from tests.support.model_server import Fault, Request, submit
from tests.support.providers import (
    HELLO,
    MODELS,
    REGIONS,
    anthropic_reply,
    ask,
    converse_reply,
    gemini_reply,
    greeting,
    make_client,
)
from tests.support.sweeps import RESTRICTED, Sweep, make_cases, scripted

AWS, GOOGLE, AZURE = MODELS["bedrock"], MODELS["vertex gemini"], MODELS["azure"]
each_cloud = pytest.mark.parametrize("model", [AWS, GOOGLE, AZURE])
SECRETS = ("issued-0", AWS_TOKEN, CLIENT_SECRET)


@pytest.fixture
def signed_out(server, tmp_path, monkeypatch):
    """A machine with an identity, whose user has no credentials and no cloud's command line."""
    clouds = Clouds(tmp_path)
    for name, value in (clouds.machine_variables() | {"HOME": tmp_path, "PATH": tmp_path}).items():
        monkeypatch.setenv(name, str(value))
    # It reads the variable once, on import.
    monkeypatch.setattr(
        "google.auth.compute_engine._metadata._GCE_METADATA_HOST",
        clouds.machine_variables()["GCE_METADATA_HOST"],
    )
    monkeypatch.setattr(sign_in, "time", clouds)
    server.script = clouds.model()
    with clouds.login, clouds.metadata:
        yield clouds


@pytest.fixture
def lookups_on(signed_out, monkeypatch):
    """The libraries may look for a metadata service, and would find the test's own."""
    for name in ("AWS_EC2_METADATA_DISABLED", "NO_GCE_CHECK", "AZURE_TOKEN_CREDENTIALS"):
        monkeypatch.delenv(name)


@pytest.fixture
def clouds(signed_out, monkeypatch):
    for name, value in signed_out.credential_variables().items():
        monkeypatch.setenv(name, value)
    return signed_out


def client_for(server, model, **settings):
    return make_client(server.origin, model, **{"sign_in": "environment"} | settings)


def settings_for(server, model, **more):
    options = REGIONS.get(model.partition("/")[0], {})
    return {"model": model, "api_base": server.origin, "sign_in": "environment", "options": options} | more


@pytest.mark.parametrize("model", [AWS, GOOGLE, MODELS["vertex claude"], AZURE, "azure/responses/scripted"])
def test_calls_share_a_sign_in_which_carries_no_record_and_is_renewed_as_it_expires(
    server, clouds, model, caplog
):
    caplog.set_level(logging.DEBUG)
    client = client_for(server, model)
    assert not clouds.login.requests

    async def two_hours():
        for hours in range(2):
            clouds.ahead = hours * HOUR
            replies = await asyncio.gather(*(client.complete(HELLO) for _ in range(3)))
            assert [reply.message["content"] for reply in replies] == ["Hello"] * 3
            assert len(clouds.expiries) == hours + 1
        await client.close()

    asyncio.run(two_hours())
    assert (clouds.refusals, clouds.metadata.requests) == (0, [])
    assert "invented record" not in str([vars(request) for request in clouds.login.requests])
    assert CLIENT_SECRET not in str([vars(request) for request in server.requests])
    assert [secret for secret in SECRETS if secret in caplog.text] == []


def test_calls_go_on_while_a_renewal_hangs_or_fails(server, clouds):
    client, asked, released = client_for(server, GOOGLE), threading.Event(), threading.Event()
    ask(client)
    clouds.before_issuing = lambda: (asked.set(), released.wait(60))
    clouds.ahead, clouds.refusal = HOUR - 120, "An outage."

    ask(client)
    assert asked.wait(60)
    ask(client)
    released.set()
    assert client._guard.sign_in._fetching.exception(60)
    ask(client)

    clouds.ahead, clouds.refusal = HOUR - 60, None
    ask(client)
    client._guard.sign_in._fetching.result(60)
    ask(client)
    assert [request.headers["authorization"][-1] for request in server.requests] == list("000001")


def test_a_sign_in_that_hangs_holds_up_no_other_model_and_is_given_up(server, elsewhere, clouds, monkeypatch):
    released = threading.Event()
    clouds.before_issuing = lambda: released.wait(60)
    stuck, other = client_for(server, GOOGLE), make_client(elsewhere.url)

    async def both():
        waiting = [asyncio.create_task(stuck.complete(HELLO)) for _ in range(40)]
        await other.complete(HELLO)
        assert not any(task.done() for task in waiting)
        for task in waiting:
            task.cancel()
        await other.close()

    asyncio.run(both())
    monkeypatch.setattr(sign_in, "TIMEOUT_SECONDS", 0.01)
    with pytest.raises(CallFailed, match="cannot sign in to Google Cloud: no answer in"):
        ask(stuck)
    released.set()
    stuck._guard.sign_in._fetching.result(60)


@each_cloud
def test_revoked_credentials_are_replaced_once_and_never_quoted(server, clouds, model):
    client = client_for(server, model)
    ask(client)
    clouds.revoke()
    assert ask(client).message["content"] == "Hello"
    assert (clouds.refusals, len(clouds.expiries)) == (1, 2)

    server.script = lambda request: clouds.revoke() or clouds.model()(request)
    with pytest.raises(CallFailed, match=r"identity that signed in was refused.*\[key\]") as failed:
        ask(client)
    assert (failed.value.reason, failed.value.fatal, clouds.refusals) == ("sign_in", True, 3)
    assert [secret for secret in SECRETS if secret in str(failed.value)] == []


@each_cloud
def test_a_refused_sign_in_gives_its_cause_and_no_secret(server, clouds, model):
    from_a_file = "1//0gInventedRefreshToken0123456789abcdef"
    clouds.refusal = f"The account is disabled: {CLIENT_SECRET} {from_a_file}"
    with pytest.raises(
        CallFailed, match=r"cannot sign in to .*account is disabled: \[key\] \[key\]"
    ) as failed:
        ask(client_for(server, model))
    assert (failed.value.reason, failed.value.fatal, server.requests) == ("sign_in", True, [])
    assert from_a_file not in str(failed.value)


@each_cloud
def test_the_machines_identity_is_used_only_when_asked_for(server, signed_out, lookups_on, model):
    with pytest.raises(CallFailed, match=r'no credentials were found.*sign_in = "machine"'):
        ask(client_for(server, model))
    assert signed_out.metadata.requests == server.requests == []

    assert ask(client_for(server, model, sign_in="machine")).message["content"] == "Hello"


def test_the_environment_can_ask_for_the_machines_identity_too(server, signed_out, monkeypatch):
    monkeypatch.setenv("AZURE_TOKEN_CREDENTIALS", "ManagedIdentityCredential")
    monkeypatch.setenv(
        "AWS_CONTAINER_CREDENTIALS_FULL_URI", f"{signed_out.metadata.origin}/security-credentials/audit"
    )
    for model in (AZURE, AWS):
        assert ask(client_for(server, model)).message["content"] == "Hello"
    assert "cognitiveservices.azure.com" in signed_out.metadata.requests[0].path


def test_a_profile_is_read_again_when_its_keys_are_refused(server, signed_out, tmp_path):
    def write(name):
        signed_out.revoke()
        signed_out.expiries[name] = signed_out.time() + HOUR
        keys = f"aws_access_key_id={name}\naws_secret_access_key={name}-secret\naws_session_token={AWS_TOKEN}"
        (tmp_path / "AWS_SHARED_CREDENTIALS_FILE").write_text(f"[audit]\n{keys}")

    # The ARN's colons and slash are escaped twice in a signature.
    model = "bedrock/arn:aws:bedrock:us-east-1:000000000000:provisioned-model/audit"
    client = client_for(server, model, options={"aws_profile_name": "audit"})
    for name in ("first-key", "second-key"):
        write(name)
        assert ask(client).message["content"] == "Hello"


def test_a_profile_that_would_ask_for_a_code_is_refused(server, signed_out, tmp_path):
    (tmp_path / "AWS_CONFIG_FILE").write_text("[default]\nrole_arn=a\nmfa_serial=b\nsource_profile=default")
    with pytest.raises(CallFailed, match="MFA code"):
        ask(client_for(server, AWS))


def test_a_key_pasted_in_place_of_its_file_is_not_repeated(server, signed_out, monkeypatch):
    monkeypatch.setenv("GOOGLE_APPLICATION_CREDENTIALS", json.dumps({"private_key": "x" * 2000}))
    with pytest.raises(CallFailed, match=r"GOOGLE_APPLICATION_CREDENTIALS names no file\.$"):
        ask(client_for(server, GOOGLE))


@each_cloud
def test_another_endpoint_gets_no_credentials_unasked(server, clouds, model):
    server.script = greeting
    ask(client_for(server, model, sign_in=None))
    assert ("authorization" in server.requests[0].headers, clouds.login.requests) == (False, [])


@pytest.mark.parametrize(("model", "extra"), [(AWS, "bedrock"), (GOOGLE, "vertex"), (AZURE, "azure")])
def test_a_missing_extra_is_named(server, model, extra, monkeypatch):
    make_client(server.url)
    monkeypatch.setitem(sys.modules, credentials.CLOUDS[model.partition("/")[0]][2], None)
    with pytest.raises(BadInput, match=rf"as chartaudit\[{extra}\]"):
        client_for(server, model)


def test_sign_in_is_refused_where_it_would_be_ignored(server):
    with pytest.raises(BadInput, match="sign_in is for bedrock/"):
        client_for(server, "openai/scripted")
    for other in ({"api_key_env": "KEY"}, {"command": ["agent"]}):
        with pytest.raises(ValueError, match="sign_in"):
            SystemSettings(model=AZURE, sign_in="machine", **other)


def test_a_run_outlasts_its_credentials_and_a_lost_sign_in_is_never_scored(study, server, clouds):
    def an_hour_a_turn(request):
        clouds.ahead += HOUR
        clouds.refusal = "The role is gone." if len(server.requests) == 3 else None
        answering = len(request.messages) > 1
        tool = (
            ("submit_answer", {"verdict": "yes", "confidence": 1}) if answering else ("list_admissions", {})
        )
        return converse_reply(
            [{"toolUse": {"toolUseId": "a", "name": tool[0], "input": tool[1]}}], "tool_use"
        )

    server.script, cases = clouds.model(an_hour_a_turn), make_cases(study, 3)
    system = scripted(server.url) | settings_for(server, AWS, concurrency=1)

    run = Sweep(study, cases, {"claude": system}, source=RESTRICTED)
    assert sorted(filter(None, run.endings))[:2] == [("answered", "submitted"), ("failed", "sign_in")]
    assert (run.counts, "The role is gone" in run.summary.message) == (
        {"done": 1, "failed": 1, "pending": 1},
        True,
    )

    # No turn is paid for twice, and the way of signing in is no part of an attempt's key.
    clouds.refusal = None
    keyed = run.plans[0].attempts[0].settings
    run = Sweep(study, cases, {"claude": system}, source=RESTRICTED)
    assert (run.counts, len(server.requests), "sign_in" in keyed) == ({"done": 2, "reused": 1}, 6, False)
    kept = b"".join(path.read_bytes() for path in study.root.rglob("*") if path.is_file())
    assert [secret for secret in SECRETS if secret.encode() in kept] == []


@each_cloud
def test_doctor_signs_in_for_a_judge_and_calls_no_model(server, clouds, model):
    def examine():
        return asyncio.run(reach("judge", JudgeSettings(**settings_for(server, model)), Privacy(True)))[1]

    server.script = clouds.model(lambda _: Fault(200, {"data": [{"id": "scripted"}]}))
    assert ("lists scripted" if model == AZURE else "there are credentials for") in examine()
    assert ([request.data for request in server.requests], clouds.refusals) == ([b""], 0)

    clouds.refusal = "The account is disabled."
    with pytest.raises(BadInput, match=r"cannot sign in to .*account is disabled"):
        examine()


@pytest.mark.slow
def test_a_system_a_panel_and_a_judge_run_on_the_clouds_from_the_command_line(small, server, clouds):
    answer = {"name": "submit_answer", "input": {"verdict": "yes", "confidence": 1}}

    def script(request):
        if not request.data:
            return Fault(404)
        if request.path.endswith("/converse"):
            return converse_reply([{"toolUse": answer | {"toolUseId": "a"}}], "tool_use")
        if request.path.endswith(":rawPredict"):
            return anthropic_reply([answer | {"type": "tool_use", "id": "a"}])
        if request.path.endswith(":generateContent"):
            question = {"role": "user", "content": request.body["contents"][0]["parts"][0]["text"]}
            return gemini_reply([{"text": judge()(Request("", {}, {"messages": [question]}))["content"]}])
        return submit()

    models = {"a": AWS, "b": MODELS["vertex claude"], "c": AZURE}
    panel = {name: settings_for(server, model, shell=False) for name, model in models.items()}
    settings = {"systems": {"claude": panel["a"]}, "panel": panel, "judge": settings_for(server, GOOGLE)}
    add_settings(small, tomlkit.dumps(settings))
    server.script = clouds.model(script)

    doctor, ran = chartaudit("doctor", "--study", small), chartaudit("run", "--study", small)

    assert (doctor.status, ran.status, clouds.refusals) == (0, 0, 0), doctor.out + ran.err
    assert "decided 6 of 6 cases" in ran.out
    assert table(small, "attempts").query("system == 'claude'")["process_score"].notna().sum() == 6
    kept = b"".join(path.read_bytes() for path in small.rglob("*") if path.is_file())
    kept += (doctor.out + ran.out + ran.err).encode()
    assert [secret for secret in SECRETS if secret.encode() in kept] == []
