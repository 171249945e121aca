"""What a run of judges may send and pay for: caps, privacy, settings and upgrades."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from chartaudit.scenarios.spec import load_specs
from chartaudit.study.errors import BadInput
from chartaudit.study.settings import parse_settings
from chartaudit.study.store import AttemptStore
from scoring.judge.judge_queue import judge_queues
from scoring.judge.running import run_judges
from scoring.partitions import all_partitions
from tests.support.judge_bench import (
    DOLLAR_A_CALL,
    MILLION,
    SCENARIO,
    SYSTEM,
    Bench,
    at_server,
)
from tests.support.judges import judge, shown
from tests.support.model_server import ModelServer, say
from tests.support.sweeps import RESTRICTED


def test_the_caps_count_what_the_run_has_spent_and_the_next_run_continues(study):
    with ModelServer(judge(usage=MILLION)) as server:
        bench, settings = Bench(study, 3), at_server(server, concurrency=1, **DOLLAR_A_CALL)
        summary = bench.judge(spent_usd=2, judge=settings, budget={"max_run_usd": 5}).summaries["judge"]
        assert (len(server.requests), summary.done, summary.spend_usd) == (3, 1, 3)
        assert "max_run_usd" in summary.message
        summary = bench.judge(judge=settings | {"max_attempt_usd": 1}).summaries["judge"]
        assert (len(server.requests), summary.failed) == (5, 1)
        assert bench.judge(judge=settings).summaries["judge"].complete
        assert len(server.requests) == 6
        with pytest.raises(BadInput, match="price is unknown"):
            bench.judge(judge=at_server(server, revision=2), budget={"max_run_usd": 5})


def test_an_outage_that_is_billed_counts_towards_the_judges_cap(study):
    with ModelServer(lambda _: say("", finish_reason="error", usage=MILLION)) as server:
        settings = at_server(server, max_attempt_usd=2, **DOLLAR_A_CALL)
        summary = Bench(study).judge(judge=settings).summaries["judge"]
    assert (len(server.requests), summary.failed, summary.spend_usd) == (2, 1, 2)


def test_an_upgrade_reopens_no_question_unasked_and_new_attempts_are_judged(study, monkeypatch):
    with ModelServer(judge()) as server:
        Bench(study).judge(judge=at_server(server))
        monkeypatch.setattr("scoring.judge.records.release", lambda: "later")
        assert Bench(study).judge(judge=at_server(server)).summaries == {}
        monkeypatch.setattr("scoring.judge.instructions.PROCESS", "Other words.")
        bench = Bench(study, 2).judge(judge=at_server(server))
        summary = bench.summaries["judge"]
        assert (summary.stale, summary.done, len(server.requests)) == (1, 1, 4)
        assert bench.figures["defect"] is None
        evaluation = bench.evaluation(judge=at_server(server))
        run_judges(
            evaluation, judge_queues(evaluation, all_partitions(evaluation, [SYSTEM]), rerun_stale=True)
        )
        assert bench.judge(judge=at_server(server)).figures["defect"] is False
        assert len(server.requests) == 5


def test_a_judge_that_is_never_usable_is_stopped(study):
    with ModelServer(lambda _: say("No.")) as server:
        bench = Bench(study, 7, answer={"findings": []}).judge(judge=at_server(server, concurrency=1))
    assert (len(server.requests), bench.summaries["judge"].pending) == (15, 2)


def test_a_second_run_waits_for_the_first_and_pays_nothing(study):
    waiting = threading.Event()

    def script(request):
        if len(server.requests) == 1:
            # Started only now, so that it finds the attempt claimed and unjudged.
            queues = judge_queues(evaluation, all_partitions(evaluation, [SYSTEM]))
            second.append(threads.submit(run_judges, evaluation, queues, progress=lambda _: waiting.set()))
            waiting.wait(30)
        return judge()(request)

    with ModelServer(script) as server, ThreadPoolExecutor() as threads:
        bench, second = Bench(study), []
        evaluation = bench.evaluation(judge=at_server(server))
        bench.judge(judge=at_server(server))
        summary = second[0].result()["judge"]
    assert (len(server.requests), summary.reused, summary.complete) == (2, 1, True)


def test_restricted_records_go_to_no_unapproved_judge(study):
    # Refused before a client exists, so nothing is sent.
    with pytest.raises(BadInput, match="judge: these records are restricted"):
        Bench(study).judge(
            source=RESTRICTED, judge={"model": "openai/x", "api_base": "https://judge.invalid"}
        )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[judge]", "judge.model"),
        ('[judge]\nmodel = "a/b"\ntrials = 3', "no setting 'trials'"),
        ('[judge.first]\nmodel = "a/b"', r"\[judges.NAME\]"),
        ('[judge]\nmodel = "a/b"\n[judges.x]\nmodel = "a/c"', "not both"),
        ('[judges.x]\nmodel = "a/b"\n[judges.y]\nmodel = "a/b"', "same as another"),
    ],
)
def test_bad_settings_name_their_cause(text, message):
    with pytest.raises(BadInput, match=message):
        parse_settings(text, "chartaudit.toml")


@pytest.fixture
def long_protocol(study, monkeypatch):
    (study.policies / "all").mkdir(parents=True)
    (study.policies / "all" / "ours.md").write_text(text := "Recheck creatinine daily.\n" * 1500)
    spec = load_specs()[SCENARIO].model_copy(update={"policies": ("ours",)})
    monkeypatch.setitem(load_specs(), SCENARIO, spec)
    return text


def test_a_long_protocol_reaches_the_judge_whole_or_the_cause_is_named(study, long_protocol):
    bench = Bench(study, answer={"findings": []})
    with ModelServer(judge()) as server:
        refused = bench.judge(judge=at_server(server, max_characters=35_000)).summaries["judge"]
        assert "protocols" in refused.message
        assert (refused.failed, server.requests) == (1, [])
        bench.judge(judge=at_server(server))
    assert [protocol.strip() for protocol in shown(server.requests[0])["protocols"]] == [
        long_protocol.strip()
    ]


def assert_judged_again_only_when_asked(bench, server):
    assert len(server.requests) == 1
    bench.judge(judge=at_server(server))
    assert (bench.stale, len(server.requests), bench.figures.get("process_score")) == (1, 1, None)
    bench.judge(judge=at_server(server), rerun_stale=True).judge(judge=at_server(server))
    assert (bench.stale, len(server.requests), bench.figures["process_score"]) == (0, 2, 1)


def test_what_was_judged_without_a_long_protocol_waits_to_be_asked_for(study, long_protocol, monkeypatch):
    bench = Bench(study, answer={"findings": []})
    with ModelServer(judge()) as server:
        with monkeypatch.context() as earlier:
            earlier.setattr("chartaudit.environment.setups._is_protocol", lambda policy, spec: False)
            bench.judge(judge=at_server(server))
        assert_judged_again_only_when_asked(bench, server)


def test_what_was_judged_on_a_misread_report_waits_to_be_asked_for(study, monkeypatch):
    bench = Bench(study, answer={"findings": []})
    (path,) = AttemptStore(study, SYSTEM).finished.iterdir()
    record = json.loads(path.read_text())
    record["outcome"] |= {"stop_reason": "report", "messages": [{"content": "Final answer: ambiguous"}]}
    path.write_text(json.dumps(record))
    with ModelServer(judge()) as server:
        with monkeypatch.context() as earlier:
            earlier.setattr("agents.sweep.reading.reread", lambda attempt: attempt)
            earlier.setattr("chartaudit.study.cache.code_version", lambda module: "earlier")
            bench.judge(judge=at_server(server))
        assert_judged_again_only_when_asked(bench, server)
    assert [shown(request)["answer"]["verdict"] for request in server.requests] == [
        "lack_of_data",
        "ambiguous",
    ]
