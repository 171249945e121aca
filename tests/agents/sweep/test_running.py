import errno
import logging
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from agents.paid.runner import FAILURES_IN_A_ROW
from agents.sweep import find_attempts
from agents.systems.journal import Journal
from chartaudit.environment import sandbox
from chartaudit.episode import Episode
from chartaudit.study import store
from chartaudit.study.errors import BadInput, ChartauditError
from tests.support.model_server import DROP, Crowd, call, closed_port, error, submit, turns
from tests.support.sweeps import RESTRICTED, Sweep, make_cases, scripted

LOOK = call("list_admissions")
A_DOLLAR = {"usage": {"prompt_tokens": 1_000_000, "completion_tokens": 0}}
PRICES = {"input": 1, "output": 1}


def test_a_rerun_calls_no_model_and_an_addition_runs_alone(study, server, elsewhere):
    cases, systems = make_cases(study, 3), {"qwen": scripted(server.url)}
    assert Sweep(study, cases[:1], systems).counts == {"done": 1}
    assert Sweep(study, cases, systems).counts == {"done": 2, "reused": 1}

    again = Sweep(study, cases, systems | {"other": scripted(elsewhere.url, trials=2)})

    assert (again.counts, again.summary.complete, again.summary.message) == ({"reused": 3}, True, None)
    assert (len(server.requests), len(elsewhere.requests), again.summaries["other"].done) == (3, 6, 6)
    assert not list(study.store.glob("journals/*/*"))


def test_stale_attempts_wait_to_be_asked_for_and_are_never_deleted(study, server):
    cases, revised = make_cases(study, 2), {"qwen": scripted(server.url, revision=2)}
    Sweep(study, cases[:1], {"qwen": scripted(server.url)})

    waiting = Sweep(study, cases, revised)
    assert (waiting.counts, waiting.attempts[0], waiting.summary.complete) == (
        {"done": 1, "stale": 1},
        None,
        False,
    )
    assert Sweep(study, cases, revised, rerun_stale=True).counts == {"done": 1, "reused": 1}
    assert Sweep(study, cases[:1], {"qwen": scripted(server.url)}).counts == {"reused": 1}
    assert len(server.requests) == len(list(find_attempts(study))) == 3


def test_systems_run_together_each_at_its_own_concurrency(study, server, elsewhere):
    together, active, most = threading.Barrier(5, timeout=30), [], []

    def script(request):
        active.append(request)
        most.append(len(active))
        together.wait()
        active.pop()
        return submit()

    server.script = elsewhere.script = script
    systems = {
        "three": scripted(server.url, concurrency=3, trials=3),
        "two": scripted(elsewhere.url, concurrency=2, trials=2),
    }
    assert Sweep(study, make_cases(study, 2), systems).counts == {"done": 6}
    assert (max(most), len(server.requests), len(elsewhere.requests)) == (5, 6, 4)


@pytest.mark.parametrize(("fault", "stop_reason"), [(error(401), "bad_key"), (error(404), "bad_model")])
def test_a_hopeless_system_stops_at_once_and_the_others_finish(study, server, elsewhere, fault, stop_reason):
    server.script = Crowd(turns(fault), gather=2)
    systems = {"qwen": scripted(server.url, concurrency=2), "good": scripted(elsewhere.url)}

    run = Sweep(study, make_cases(study, 6), systems)

    assert run.counts == {"failed": 2, "pending": 4}
    assert run.endings == [("failed", stop_reason)] * 2 + [None] * 4
    assert run.summary.message.startswith(f"qwen ({server.url}): ")
    assert (len(server.requests), run.summaries["good"].done) == (2, 6)


def test_so_does_an_unreachable_one(study, server):
    with closed_port() as url:
        run = Sweep(
            study, make_cases(study, 3), {"qwen": scripted(url, concurrency=1), "good": scripted(server.url)}
        )
    assert (run.endings, run.summaries["good"].done) == ([("failed", "unreachable"), None, None], 3)


def test_failures_in_a_row_stop_a_system_but_cannot_starve_the_other_cases(study, server):
    cases, systems = make_cases(study, 7), {"qwen": scripted(server.url, concurrency=1)}
    doomed = {case.question for case in cases[:FAILURES_IN_A_ROW]}
    server.script = lambda request: (
        (error(400) if request.question in doomed else submit()) if request.turn else LOOK
    )

    first = Sweep(study, cases, systems)
    assert first.counts == {"failed": 5, "pending": 2}
    assert "5 failures in a row" in first.summary.message
    assert Sweep(study, cases, systems).counts == {"done": 2, "failed": 5}


def test_a_fault_of_ours_costs_one_attempt_and_is_not_scored(study, server, monkeypatch):
    cases, usual = make_cases(study, 2), Episode.step
    server.script = lambda request: LOOK if request.question == cases[0].question else submit()
    monkeypatch.setattr(
        Episode,
        "step",
        lambda episode, tool, given: usual(episode, tool, given) if "submit" in tool else 1 / 0,
    )
    run = Sweep(study, cases, {"qwen": scripted(server.url)})
    assert run.endings == [("failed", "internal_error"), ("answered", "submitted")]
    assert "ZeroDivisionError" in run.summary.message


@pytest.mark.parametrize(
    ("bad", "settings", "message"),
    [
        ({"api_key_env": "UNSET_KEY"}, {}, "UNSET_KEY"),
        ({"max_attempt_usd": 1}, {}, "max_attempt_usd cannot be enforced.*price is unknown"),
        ({}, {"budget": {"max_run_usd": 1}}, "max_run_usd cannot be enforced.*price is unknown"),
        ({"model": "groq/x"}, {"source": RESTRICTED}, "restricted"),
        ({"shell": True}, {}, "shell = false"),
    ],
)
def test_one_bad_system_is_refused_before_any_spends(study, server, monkeypatch, bad, settings, message):
    def no_sandbox():
        raise BadInput("Set shell = false.")

    monkeypatch.setattr(sandbox, "require_sandbox", no_sandbox)
    systems = {"good": scripted(server.url, prices=PRICES), "bad": scripted(server.url, **bad)}
    with pytest.raises(BadInput, match=message):
        Sweep(study, make_cases(study, 1), systems, **settings)
    assert not server.requests


def test_finished_work_needs_no_key(study, server):
    cases = make_cases(study, 1)
    Sweep(study, cases, {"qwen": scripted(server.url)})
    assert Sweep(study, cases, {"qwen": scripted(server.url, api_key_env="UNSET_KEY")}).counts == {
        "reused": 1
    }


def test_an_attempt_cap_leaves_it_pending_until_the_cap_is_raised(study, server):
    server.script = turns(LOOK | A_DOLLAR, LOOK | A_DOLLAR, submit() | A_DOLLAR)
    cases = make_cases(study, 6)

    def run(cap):
        return Sweep(
            study, cases, {"qwen": scripted(server.url, prices=PRICES, max_attempt_usd=cap, concurrency=1)}
        )

    capped, again, raised = run(2), run(2), run(3)

    assert capped.endings == again.endings == [("failed", "attempt_cap")] * 6
    assert "max_attempt_usd, $2" in capped.summary.message
    assert [each.summary.spend_usd for each in (capped, again, raised)] == [12, 0, 6]
    assert raised.counts == {"done": 6}
    assert {attempt.outcome.usage.input for attempt in raised.attempts} == {3_000_000}


def test_the_run_cap_covers_all_systems_and_the_next_run_continues(study, server):
    server.script = turns(LOOK | A_DOLLAR, submit() | A_DOLLAR)
    cases = make_cases(study, 4)
    systems = dict.fromkeys(("one", "two"), scripted(server.url, prices=PRICES, concurrency=1))

    capped = Sweep(study, cases, systems, budget={"max_run_usd": 5})

    # The other system's call may have been in flight.
    assert sum(summary.spend_usd for summary in capped.summaries.values()) == len(server.requests) in (5, 6)
    assert all("max_run_usd, $5" in summary.message for summary in capped.summaries.values())
    assert set(capped.endings) <= {("answered", "submitted"), ("failed", "run_cap"), None}
    assert all(summary.complete for summary in Sweep(study, cases, systems).summaries.values())
    assert len(server.requests) == 16


def test_a_cap_stops_a_server_that_reports_no_usage(study, server):
    server.script = turns(LOOK | {"usage": None})
    run = Sweep(
        study,
        make_cases(study, 2),
        {"qwen": scripted(server.url, prices=PRICES, max_attempt_usd=1, concurrency=1)},
    )
    assert (run.endings, run.summary.spend_usd) == ([("failed", "unknown_cost"), None], None)
    assert (run.attempts[0].outcome.usage, len(server.requests)) == (None, 1)


def test_one_reply_without_usage_does_not_stop_later_runs(study, server):
    server.script = turns(LOOK | {"usage": None}, submit())
    cases, systems = make_cases(study, 1), {"qwen": scripted(server.url, prices=PRICES, max_attempt_usd=1)}
    endings = [Sweep(study, cases, systems).endings for _ in range(2)]
    assert endings == [[("failed", "unknown_cost")], [("answered", "submitted")]]


def test_a_longer_timeout_makes_nothing_stale(study, server):
    server.script = turns(submit())
    cases = make_cases(study, 1)
    Sweep(study, cases, {"qwen": scripted(server.url)})
    assert Sweep(study, cases, {"qwen": scripted(server.url, options={"timeout": 1200})}).counts == {
        "reused": 1
    }


def test_two_runs_at_once_share_the_work(study, server):
    cases, first_running, both_running = make_cases(study, 8), threading.Event(), threading.Event()

    def script(request):
        if first_running.is_set():
            both_running.set()
        first_running.set()
        both_running.wait(30)
        return turns(LOOK, submit())(request)

    server.script = script
    with ThreadPoolExecutor() as pool:
        first = pool.submit(Sweep, study, cases, {"qwen": scripted(server.url, concurrency=1)})
        assert first_running.wait(60)
        # With the same limit, it would have to wait for the first run's slot.
        second = Sweep(study, cases, {"qwen": scripted(server.url, concurrency=2)})
        runs = [first.result(), second]

    assert all(run.summary.complete and run.summary.done for run in runs)
    assert sum(run.summary.done for run in runs) == 8
    assert runs[0].attempts == runs[1].attempts
    assert len(server.requests) == 16


def test_ctrl_c_loses_only_the_call_in_flight(study, server):
    cases, systems = make_cases(study, 2), {"qwen": scripted(server.url, concurrency=1)}
    interrupted = threading.Event()

    def script(request):
        if len(server.requests) == 4:
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
            interrupted.wait(30)
            return DROP
        return turns(LOOK, submit())(request)

    server.script = script
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            Sweep(study, cases, systems)
    finally:
        signal.signal(signal.SIGINT, usual)
        interrupted.set()

    assert Sweep(study, cases, systems).counts == {"done": 1, "reused": 1}
    assert [request.turn for request in server.requests] == [0, 1, 0, 1, 1]


def test_a_full_disk_under_the_journal_loses_one_call(study, server, monkeypatch):
    server.script = turns(LOOK, LOOK, submit())
    cases, systems, add = make_cases(study, 1), {"qwen": scripted(server.url)}, Journal.add

    def torn(journal, entry):
        add(journal, entry)
        if len(server.requests) == 2:
            journal._path.write_bytes(journal._path.read_bytes()[:-20])
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Journal, "add", torn)
        with pytest.raises(ChartauditError, match=r"No space left on device.*next run continues"):
            Sweep(study, cases, systems)
    # Failing again shows that what follows the torn line can be read.
    server.script = turns(LOOK, LOOK, error(400))
    Sweep(study, cases, systems)
    server.script = turns(LOOK, LOOK, submit())

    assert len(Sweep(study, cases, systems).attempts[0].trace) == 3
    assert [request.turn for request in server.answered] == [0, 1, 1, 2]


def test_a_full_disk_under_the_record_loses_none(study, server, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    cases, systems = make_cases(study, 1), {"qwen": scripted(server.url)}
    with monkeypatch.context() as patch:
        patch.setattr(store, "write_once", full)
        with pytest.raises(ChartauditError, match="No space left"):
            Sweep(study, cases, systems)
    assert (Sweep(study, cases, systems).counts, len(server.requests)) == ({"done": 1}, 1)


def test_no_key_reaches_the_study_a_log_or_a_message(study, server, monkeypatch, caplog, capfd):
    caplog.set_level(logging.DEBUG)
    monkeypatch.setenv("QWEN_KEY", "invented-key")
    cases = make_cases(study, 2)

    def echo(request):
        key = request.headers["authorization"]
        if not request.turn:
            return call("search_notes", {"keyword": key})
        return submit(summary=key) if request.question == cases[0].question else error(401, f"Bad {key}")

    server.script = echo
    run = Sweep(study, cases, {"qwen": scripted(server.url, api_key_env="QWEN_KEY", concurrency=1)})

    assert server.requests[0].headers["authorization"] == "Bearer invented-key"
    assert run.counts == {"done": 1, "failed": 1}
    written = [path.read_text(errors="replace") for path in study.root.rglob("*") if path.is_file()]
    assert "invented-key" not in str([written, run.summary, caplog.text, capfd.readouterr()])
