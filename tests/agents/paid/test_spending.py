"""One cap over several runs."""

from agents.paid.spending import Spending
from agents.sweep import plan, sweep
from chartaudit.study.settings import Settings
from tests.support.model_server import submit, turns
from tests.support.sweeps import OPEN, make_cases, scripted


def test_runs_that_share_a_total_stop_at_one_cap(study, server):
    server.script = turns(submit() | {"usage": {"prompt_tokens": 1_000_000, "completion_tokens": 0}})
    system = scripted(server.url, concurrency=1, prices={"input": 1, "output": 1})
    settings, cases = Settings(systems={"a": system}, budget={"max_run_usd": 3}), make_cases(study, 6)

    def done(some):
        plans = [plan(study, settings, OPEN, "a", some)]
        return sweep(study, settings, OPEN, plans, spending=Spending(study.cache / "new" / "total"))["a"].done

    assert [done(cases[start : start + 2]) for start in (0, 2, 4)] == [2, 1, 0]
