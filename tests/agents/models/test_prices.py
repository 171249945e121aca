import pytest

from agents.models.prices import dollars, prices_of, total_dollars
from agents.sweep import plan, sweep
from chartaudit.scenarios.cases import Cohort
from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.study.attempts import Usage
from chartaudit.study.settings import Settings
from chartaudit.study.systems import Prices, SystemSettings
from scoring.adjudication.families import family_of
from scoring.attempt_scores import scores_of
from scoring.judge.judge_queue import all_judgments
from scoring.partitions import all_partitions
from tests.support.model_server import ModelServer, say, turns
from tests.support.sweeps import OPEN, make_cases, scripted

USAGE = Usage(input=1_000_000, cache_read=2_000_000, cache_write=3_000_000, output=4_000_000)


def test_each_class_of_token_is_charged_once():
    assert dollars(USAGE, Prices(input=1, cache_read=10, cache_write=100, output=1000)) == 4321
    assert dollars(USAGE, Prices(input=1, cache_read=0, output=0)) == 4


@pytest.mark.parametrize("model", ["gpt-4o", "openai/gpt-4o"])
def test_list_prices_are_per_million_tokens(model):
    prices = prices_of(SystemSettings(model=model))
    assert (prices.input, prices.cache_read, prices.output) == pytest.approx((2.5, 1.25, 10))


@pytest.mark.parametrize("model", ["openai/home-made", "hosted_vllm/gpt-4o", "ollama/llama3"])
def test_an_unknown_price_is_not_zero(model):
    assert dollars(USAGE, prices_of(SystemSettings(model=model))) is None


def test_the_users_prices_win():
    free = Prices(input=0, output=0)
    assert dollars(USAGE, prices_of(SystemSettings(model="gpt-4o", prices=free))) == 0
    assert dollars(None, free) is None


@pytest.mark.parametrize(
    ("model", "usage", "cost"),
    [
        ("gemini/gemini-2.5-pro", Usage(input=200_000, output=1000), 0.25 + 0.01),
        ("gemini/gemini-2.5-pro", Usage(input=100_000, cache_read=200_000, output=1000), 0.25 + 0.05 + 0.015),
        ("openai/gpt-5.4", Usage(input=300_000, output=1000), 1.5 + 0.0225),
        ("dashscope/qwen3.7-flash", Usage(input=10_000), 0.0003),
        ("dashscope/qwen3.7-flash", Usage(input=100_000), 0.01),
        ("dashscope/qwen3.7-flash", Usage(input=300_000), 0.06),
    ],
)
def test_a_long_call_is_charged_whole_at_its_tier(model, usage, cost):
    assert dollars(usage, prices_of(SystemSettings(model=model))) == pytest.approx(cost)


def test_a_tier_follows_each_call_and_not_their_sum():
    prices = Prices(input=1, output=0, tiers=[{"above": 1_000_000, "input": 2, "output": 0}])
    total, short, long = Usage(input=3_000_000), (1_000_000, 0, 0, 0), (2_000_000, 0, 0, 0)
    assert [total_dollars(total, calls, prices) for calls in ([short] * 3, [short, long], [])] == [3, 5, 3]


def test_a_deployment_has_the_price_and_family_of_its_base_model():
    deployed = SystemSettings(model="azure/gpt-4o-mini", options={"base_model": "gpt-4o"})
    assert prices_of(deployed).input == pytest.approx(2.5)
    assert family_of(deployed.model_copy(update={"model": "azure/ours"}).base_model) == "gpt"


@pytest.mark.parametrize(("above", "cost"), [(1_000_000, 2), (999_999, 20)])
def test_the_run_and_the_grades_price_an_attempt_call_by_call(study, above, cost):
    usage = {"prompt_tokens": 1_000_000, "completion_tokens": 1}
    prices = {"input": 1, "output": 0, "tiers": [{"above": above, "input": 10, "output": 0}]}
    with ModelServer(turns(*(say(text, usage=usage) for text in ("Thinking.", "Verdict: yes")))) as server:
        systems, cases = {"a": scripted(server.url) | {"prices": prices}}, make_cases(study, 1)
        settings = Settings.model_validate({"systems": systems})
        spent = sweep(study, settings, OPEN, [plan(study, settings, OPEN, "a", cases)])["a"].spend_usd
    evaluation, scenario = Evaluation(study, settings), cases[0].scenario
    evaluation.source = OPEN
    evaluation.cohorts = {scenario: Cohort(scenario=scenario, wanted=1, candidates=1, cases=cases)}
    (grade,) = scores_of(*all_partitions(evaluation, ["a"]), all_judgments(evaluation))
    assert spent == grade.figures["cost_usd"] == cost
