"""Which addresses of Bedrock and Vertex AI restricted records may go to. Only loopback is contacted."""

import re

import pytest

from agents.models.call_failed import CallFailed
from agents.models.clouds.places import bedrock
from agents.models.litellm_setup import load_litellm
from agents.models.prices import prices_of
from chartaudit.study.errors import BadInput
from chartaudit.study.systems import SystemSettings
from tests.support.model_server import Fault, after
from tests.support.providers import MODELS, REGIONS, ask, converse_reply, greeting, make_client

pytestmark = pytest.mark.usefixtures("fence")

CLAUDE, GEMINI = MODELS["bedrock"], MODELS["vertex gemini"]
VIRGINIA = "https://bedrock-runtime.us-east-1.amazonaws.com"
PROFILE = "arn:aws:bedrock:us-east-1:000000000000:application-inference-profile/audit"


def route(model, *approved, **settings):
    return make_client(None, model, approved=approved, **settings)._requests.route


@pytest.mark.parametrize(
    ("model", "url", "another"),
    [
        (CLAUDE, VIRGINIA, VIRGINIA.replace("east", "west")),
        (GEMINI, "https://us-east5-aiplatform.googleapis.com", "https://aiplatform.googleapis.com"),
    ],
)
def test_a_regions_endpoint_is_derived_and_must_be_approved(model, url, another):
    with pytest.raises(BadInput, match=f"restricted, and {url} is not on this machine"):
        route(model, another)
    approved = route(model, url)
    assert (approved.url.startswith(f"{url}/"), bool(approved.sign_in)) == (True, True)
    assert route(model, approved.url).url == route(model, restricted=False).url == approved.url


@pytest.mark.parametrize(
    ("model", "location", "server"),
    [
        ("bedrock/us.anthropic.claude-opus-5", None, VIRGINIA),
        ("bedrock/converse/global.anthropic.claude-opus-5", None, VIRGINIA),
        (f"bedrock/{PROFILE}", None, VIRGINIA),
        ("bedrock/a1b2c3d4e5f6", None, VIRGINIA),
        (GEMINI, "global", "https://aiplatform.googleapis.com"),
        (MODELS["vertex claude"], "eu", "https://aiplatform.eu.rep.googleapis.com"),
    ],
)
def test_a_model_that_may_run_in_other_regions_must_be_approved_by_name(model, location, server):
    options = {"vertex_location": location} if location else {}
    with pytest.raises(BadInput, match="in other regions") as refused:
        route(model, server, options=options)
    (url,) = re.findall(rf"add ({server}/\S+) to", str(refused.value))
    assert route(model, url, options=options).url == url
    with pytest.raises(BadInput, match="in other regions"):
        make_client("http://127.0.0.1:1", model, options=options)


def test_every_listed_bedrock_model_is_told_from_its_inference_profiles():
    listed = {name for name in load_litellm().bedrock_converse_models if "/" not in name and "@" not in name}
    geographies = {"us", "us-gov", "eu", "apac", "au", "ca", "in", "jp", "global"}
    profiles = {name for name in listed if name.partition(".")[0] in geographies or "." not in name}
    assert min(len(profiles), len(listed - profiles)) > 20
    assert {name for name in listed if bedrock("a", name, None, REGIONS["bedrock"]).roams} == profiles


def test_a_request_for_another_location_on_the_same_server_is_not_sent(server):
    client = make_client(server.origin, GEMINI)
    shared = client._requests._shared
    shared["api_base"] = shared["api_base"].replace("us-east5", "global")
    with pytest.raises(CallFailed, match="outside api_base"):
        ask(client)
    assert not server.requests


@pytest.mark.parametrize(
    ("model", "options", "said"),
    [
        (CLAUDE, {"aws_region_name": "evil.invalid/"}, 'give options.aws_region_name, such as "us-east-1"'),
        (GEMINI, {"vertex_project": "a/../b"}, "give options.vertex_project"),
        (GEMINI, {"vertex_location": 5}, "give options.vertex_location"),
        (CLAUDE, {"model_id": PROFILE}, "cannot hold model_id"),
        (CLAUDE, {"aws_bedrock_runtime_endpoint": VIRGINIA}, "cannot hold aws_bedrock_runtime_endpoint"),
        (GEMINI, {"vertex_ai_location": "global"}, "cannot hold vertex_ai_location"),
        (GEMINI, {"cache_control_injection_points": []}, "have Google keep the records"),
        (MODELS["gemini"], {"cache_control_injection_points": []}, "have Google keep the records"),
    ],
)
def test_options_can_neither_move_a_call_nor_have_it_kept(model, options, said):
    with pytest.raises(BadInput, match=said):
        route(model, options=options, restricted=False)


@pytest.mark.parametrize(
    ("model", "variable"),
    [
        (CLAUDE, "AWS_ENDPOINT_URL_BEDROCK_RUNTIME"),
        (CLAUDE, "AWS_BEDROCK_RUNTIME_ENDPOINT"),
        (GEMINI, "VERTEXAI_API_BASE"),
    ],
)
def test_an_address_in_the_environment_is_refused(model, variable, monkeypatch):
    monkeypatch.setenv(variable, "https://other.invalid")
    with pytest.raises(BadInput, match=f"{variable} is set"):
        route(model, restricted=False)


def test_bedrocks_usual_key_is_used_unless_the_settings_name_another_way(monkeypatch):
    monkeypatch.setenv("AWS_BEARER_TOKEN_BEDROCK", "usual-key")
    ways = [{}, {"sign_in": "machine"}, {"options": {"aws_profile_name": "audit"}}]
    routes = [route(CLAUDE, VIRGINIA, **way) for way in ways]
    assert [(one.key, bool(one.sign_in)) for one in routes] == [
        ("usual-key", False),
        (None, True),
        (None, True),
    ]


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (Fault(400, {"message": "The provided model identifier is invalid."}), "bad_model"),
        (Fault(400, {"message": "Input is too long for requested model."}), "context_overflow"),
        (Fault(424, {"message": "The model failed."}), "server_error"),
        (converse_reply([{"text": "Sorry."}], "guardrail_intervened"), "content_filter"),
    ],
)
def test_bedrocks_failures_are_not_the_models_answers(server, reply, reason):
    server.script = lambda _: reply
    with pytest.raises(CallFailed) as failed:
        ask(make_client(server.origin, CLAUDE))
    assert failed.value.reason == reason


def test_bedrocks_tokens_are_counted_alike_in_a_reply_and_in_one_that_is_discarded(server):
    cached = {"cacheReadInputTokens": 100, "cacheWriteInputTokens": 30}
    replies = [
        converse_reply([{"text": "Hello"}], end, **cached) for end in ("malformed_model_output", "end_turn")
    ]
    server.script, discarded = after(replies, greeting), []
    usage = ask(make_client(server.origin, CLAUDE), discarded=discarded.append).usage
    assert (usage.counts, discarded) == ((9, 100, 30, 2), [usage])


def test_list_prices_follow_the_model_and_where_it_runs():
    def price(model, **options):
        return prices_of(SystemSettings(model=model, options=options)).input

    anywhere = price("bedrock/global.anthropic.claude-opus-5")
    assert price(f"bedrock/{PROFILE}", base_model="us.anthropic.claude-opus-5") == pytest.approx(
        anywhere * 1.1
    )
    assert price(GEMINI, vertex_location="us-east5") == pytest.approx(
        price(GEMINI, vertex_location="global") * 1.1
    )
