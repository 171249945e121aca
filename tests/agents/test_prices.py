import pytest

from agents.prices import dollars, prices_of, total_dollars
from chartaudit.study.attempts import Usage
from chartaudit.study.systems import Prices, SystemSettings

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
