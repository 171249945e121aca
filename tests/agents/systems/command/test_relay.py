"""A program's model calls, as they pass through us."""

import json
import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.models.replies import events, fault_in, message_in, usage_in
from tests.support.commands import program, sweep_of
from tests.support.model_server import DROP, TRANSIENT_FAULTS, Fault, after, call, error, say, turns
from tests.support.sandboxes import bubblewrap  # noqa: F401
from tests.support.sweeps import RESTRICTED
from tests.support.vendor_apis import REPLIES, USAGE, stream, streaming

A_DOLLAR = say("", usage={"prompt_tokens": 1_000_000, "completion_tokens": 0})
OUTAGE = A_DOLLAR | {"finish_reason": "error"}
PRICES = {"input": 1, "output": 1}
THREE_CALLS = "ask(); ask(); ask(); submit()"
UNTIL_REFUSED = "sys.exit(any('error' in ask()[1] for _ in range(3)))"
OVERFLOW = error(400, code="context_length_exceeded")
TOO_LONG = (
    "The input token count (9) exceeds the maximum number of tokens allowed (8).",
    "input length and `max_tokens` exceed context limit: 9 + 1 > 8",
)


@pytest.mark.parametrize("route", REPLIES)
def test_each_vendors_tokens_fall_into_the_same_classes(route):
    assert usage_in(events(stream(REPLIES[route]("words", "model")).body.encode())) == USAGE


NAMES = st.sampled_from(["usage", "response", "message", "error", "prompt_tokens", "input_tokens_details"])
VALUES = st.recursive(
    st.none() | st.integers(-9, 9) | st.text(max_size=2),
    lambda v: st.dictionaries(NAMES, v, max_size=3),
    max_leaves=8,
)


@given(st.lists(VALUES, max_size=3), st.binary(max_size=10))
def test_no_reply_breaks_the_reader(values, noise):
    reply = events(b"".join(b"data: %s\n\n" % json.dumps(value).encode() for value in values) + noise)
    usage = usage_in(reply)
    assert usage is None or (usage.total > 0 and min(count for _, count in usage) >= 0)
    assert (fault := fault_in(reply)) is None or fault.words
    assert message_in(reply) is None


def test_faults_are_retried_unseen_and_the_wait_is_not_working_time(study, server):
    waits = [error(429, headers={"Retry-After": "4"}), stream([{"type": "error"}])]
    server.script = after([*waits, *TRANSIENT_FAULTS[1:]], streaming("fine"))

    (attempt,) = sweep_of(study, program("submit(ask(stream=True))", server.url)).attempts

    status, text = json.loads(attempt.answer.summary)
    assert (status, "fine" in text, len(server.requests)) == (200, True, 7)
    assert (attempt.outcome.turns, attempt.outcome.usage) == (1, USAGE)
    assert attempt.outcome.working_seconds < server.requests[-1].received - server.requests[0].received


@pytest.mark.parametrize(
    ("replies", "settings", "ending", "requests"),
    [
        ([error(401)], {}, ("failed", "bad_key"), 1),
        ([error(404)], {}, ("failed", "bad_model"), 1),
        ([error(400)], {}, ("failed", "bad_request"), 1),
        ([OVERFLOW], {}, ("failed", "context_too_small"), 1),
        ([A_DOLLAR, OVERFLOW], {}, ("no_answer", "context_overflow"), 2),
        *(([A_DOLLAR, error(400, words)], {}, ("no_answer", "context_overflow"), 2) for words in TOO_LONG),
        ([stream([{"error": {"code": "invalid_prompt"}}])], {}, ("failed", "content_filter"), 1),
        ([A_DOLLAR, say("", finish_reason="content_filter")], {}, ("failed", "content_filter"), 2),
        ([A_DOLLAR, *[OUTAGE] * 10], {"max_tokens": 1_500_000}, ("failed", "server_error"), 11),
        ([OUTAGE] * 3, {"prices": PRICES, "max_attempt_usd": 2}, ("failed", "attempt_cap"), 2),
        ([error(500, "error parsing tool call")], {}, ("no_answer", "malformed_call"), 1),
        ([error(429, "Limit: 50 requests per day")], {}, ("failed", "daily_quota"), 1),
        ([A_DOLLAR, *[DROP] * 10], {}, ("failed", "connection_lost"), 11),
        ([A_DOLLAR] * 3, {"max_turns": 2}, ("no_answer", "turn_limit"), 2),
        ([A_DOLLAR] * 3, {"max_tokens": 1_500_000}, ("no_answer", "token_limit"), 2),
        ([say("", usage=None)], {"prices": PRICES, "max_attempt_usd": 1}, ("failed", "unknown_cost"), 1),
    ],
    ids=lambda value: value[1] if isinstance(value, tuple) else "",
)
def test_endings_are_those_of_the_tool_loop(study, server, replies, settings, ending, requests):
    server.script = after(replies, turns(A_DOLLAR))
    run = sweep_of(study, program(UNTIL_REFUSED, server.url, **settings))
    assert (run.endings, len(server.requests)) == ([ending], requests)


def test_an_outage_is_billed_and_is_no_turn(study, server):
    server.script = after([OUTAGE], turns(A_DOLLAR))
    run = sweep_of(study, program("submit(ask()[0])", server.url, prices=PRICES))
    outcome = run.attempts[0].outcome
    assert (outcome.turns, outcome.calls, run.summary.spend_usd) == (1, ((1_000_000, 0, 0, 0),) * 2, 2)


IN_TEXT = say('<tool_call>{"name": "list_admissions", "arguments": {}}</tool_call>')
WITH_TOOLS = "ask(tools=[{'type': 'function'}])"


@pytest.mark.parametrize(
    ("reply", "code", "ending"),
    [
        (IN_TEXT, WITH_TOOLS, ("failed", "wrong_tool_parser")),
        (call("list_admissions<|channel|>commentary"), WITH_TOOLS, ("failed", "wrong_tool_parser")),
        (IN_TEXT, "ask()", ("no_answer", "stopped")),
        (IN_TEXT, f"{WITH_TOOLS}; tool('list_admissions')", ("no_answer", "stopped")),
    ],
)
def test_a_wrong_parser_is_not_the_programs_doing(study, server, reply, code, ending):
    server.script = turns(reply)
    assert sweep_of(study, program(code, server.url)).endings == [ending]


def test_a_call_that_hangs_is_tried_again(study, server):
    over = threading.Event()
    server.script = lambda _: say("fine") if len(server.requests) > 1 else over.wait(30) and DROP
    try:
        run = sweep_of(study, program("submit(ask()[0])", server.url, options={"timeout": 0.5}))
    finally:
        over.set()
    assert (run.attempts[0].answer.summary, run.attempts[0].outcome.turns) == ("200", 1)


def test_a_bad_key_stops_the_system_and_goes_no_further(study, server, monkeypatch):
    monkeypatch.setenv("MY_KEY", "invented-key")
    server.script = lambda request: error(401, request.headers["authorization"])
    run = sweep_of(study, program(THREE_CALLS, server.url, api_key_env="MY_KEY", concurrency=1), cases=2)
    assert run.counts == {"failed": 1, "pending": 1}
    assert "Bearer [key]" in run.summary.message


def test_the_program_never_sees_a_key_that_the_server_repeats(study, server, monkeypatch):
    monkeypatch.setenv("MY_KEY", "invented-key")
    server.script = lambda request: say(request.headers["authorization"])
    run = sweep_of(
        study,
        program("submit([ask(), dict(os.environ)['OPENAI_API_KEY']])", server.url, api_key_env="MY_KEY"),
    )
    assert "Bearer [key]" in run.attempts[0].answer.summary
    assert "invented-key" not in run.attempts[0].model_dump_json()


def test_an_attempt_cap_counts_what_earlier_runs_spent(study, server):
    server.script = turns(A_DOLLAR)
    runs = [
        sweep_of(study, program(THREE_CALLS, server.url, prices=PRICES, max_attempt_usd=cap))
        for cap in (2, 2, 5)
    ]
    assert [run.endings[0][1] for run in runs] == ["attempt_cap", "attempt_cap", "submitted"]
    assert [run.summary.spend_usd for run in runs] == [2, 0, 3]


def test_the_run_cap_is_not_spread_over_programs_that_cannot_finish(study, server):
    server.script = turns(A_DOLLAR)
    system = program(THREE_CALLS, server.url, prices=PRICES, concurrency=4)
    run = sweep_of(study, system, cases=4, budget={"max_run_usd": 7})
    assert (run.counts, run.summary.spend_usd) == ({"done": 2, "pending": 2}, 6)
    assert "would pass budget.max_run_usd, $7" in run.summary.message


def test_a_program_that_gives_up_on_a_slow_endpoint_is_not_scored(study, server):
    over = threading.Event()
    server.script = lambda _: over.wait(30) and DROP
    code = "connection = ask(how=send); time.sleep(0.2); tool('list_admissions'); sys.exit(1)"
    try:
        assert sweep_of(study, program(code, server.url)).endings == [("failed", "timeout")]
    finally:
        over.set()


def test_only_plain_calls_to_the_declared_model_are_passed_on(study, server):
    code = """
refused = [
    ask(model="another"), ask("v1beta/models/another:generateContent"), ask(background=True),
    ask(web_search_options={}), ask(mcp_servers=[]), ask(tools=[{"type": "web_search_20250305"}]),
    ask(tools=[{"googleSearch": {}}]), ask(tools=[{"type": "mcp"}]),
    post(os.environ["OPENAI_BASE_URL"] + "/responses", b"not json"), ask("files"), ask("../chat/completions"),
]
allowed = ask("v1/chat/completions", tools=[{"type": "function", "function": {"name": "web_search"}}])
submit([status for status, _ in (*refused, allowed)])
"""
    (attempt,) = sweep_of(study, program(code, server.url)).attempts
    assert json.loads(attempt.answer.summary) == [400] * 9 + [404, 404, 200]
    assert [(r.path, r.headers.get("authorization")) for r in server.requests] == [
        ("/v1/chat/completions", None)
    ]


@pytest.mark.usefixtures("bubblewrap")
def test_a_program_that_picks_its_own_models_cannot_pick_ollamas_cloud(study, server):
    code = "submit([ask(model=name)[0] for name in ('big:cloud', 'small')])"
    run = sweep_of(study, program(code, api_base=server.url), source=RESTRICTED)
    assert (run.attempts[0].answer.summary, len(server.requests)) == ("[400, 200]", 1)


def test_a_redirect_is_not_followed(study, server, elsewhere):
    server.script = turns(Fault(307, "", {"Location": f"{elsewhere.url}/chat/completions"}))
    run = sweep_of(study, program(THREE_CALLS, server.url))
    assert (run.endings, elsewhere.requests) == ([("failed", "misrouted")], [])


def test_a_program_cannot_have_the_provider_keep_records(study, server):
    code = """
passed = [
    ask("responses", tools=[{"type": "function", "name": "look"}]), ask("responses", store=True),
    ask(store=True), ask("v1beta/models/scripted:generateContent"),
]
refused = [
    ask("responses", previous_response_id="resp_1"), ask("responses", conversation="conv_1"),
    ask("responses", input=[{"type": "item_reference", "id": "rs_1"}]),
    ask("responses", tools=[{"type": "code_interpreter"}]), ask("messages", container="container_1"),
]
submit([[status for status, _ in passed], ["keep the records" in text for _, text in refused]])
"""
    server.script = lambda _: Fault(200, {"usage": {"input_tokens": 9}})
    (attempt,) = sweep_of(study, program(code, server.url)).attempts
    assert json.loads(attempt.answer.summary) == [[200] * 4, [True] * 5]
    assert [request.body["store"] for request in server.requests] == [False] * 4
    assert server.requests[0].body["tools"][0]["strict"] is False
