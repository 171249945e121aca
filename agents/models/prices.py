"""What tokens cost. An unknown price is None, never zero."""

import importlib.util
import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import orjson

from chartaudit.study.attempts import CallTokens, Usage
from chartaudit.study.systems import Prices, Rates, SystemSettings

MILLION = 1_000_000
LISTED_AS = {
    "input": "input_cost_per_token",
    "output": "output_cost_per_token",
    "cache_read": "cache_read_input_token_cost",
    "cache_write": "cache_creation_input_token_cost",
}
TIER = re.compile(r"input_cost_per_token(_above_(\d+)k_tokens)")


def prices_of(settings: SystemSettings) -> Prices | None:
    if settings.prices or not settings.base_model:
        return settings.prices
    regional = settings.options.get("vertex_location", "global") != "global"
    return _list_prices(settings.base_model.replace("bedrock/converse/", "bedrock/"), regional)


def dollars(usage: Usage | None, prices: Prices | None) -> float | None:
    """What one model call costs."""
    return None if usage is None or prices is None else _call(usage.counts, prices)


def total_dollars(usage: Usage | None, calls: Sequence[CallTokens], prices: Prices | None) -> float | None:
    """What several calls cost. Where only their sum is known, none is taken to have been long."""
    if usage is None or prices is None:
        return None
    return sum(_call(call, prices) for call in calls) if calls and prices.tiers else _at(usage.counts, prices)


def _call(tokens: CallTokens, prices: Prices) -> float:
    passed = [tier for tier in prices.tiers if sum(tokens[:3]) > tier.above]
    return _at(tokens, max(passed, key=lambda tier: tier.above) if passed else prices)


def _at(tokens: CallTokens, rates: Rates) -> float:
    fresh, read, written, output = tokens
    cached = read * (rates.input if rates.cache_read is None else rates.cache_read)
    cached += written * (rates.input if rates.cache_write is None else rates.cache_write)
    return (fresh * rates.input + cached + output * rates.output) / MILLION


@cache
def _list_prices(model: str, regional: bool) -> Prices | None:
    provider, _, name = model.partition("/")
    entry = _price_list().get(model, {})
    if not entry and _price_list().get(name, {}).get("litellm_provider") in (
        provider,
        f"{provider}_converse",
    ):
        entry = _price_list()[name]
    # Vertex AI charges more for some models away from its global endpoint.
    scale = MILLION * (entry.get("regional_endpoint_uplift_multiplier", 1) if regional else 1)
    # The list has two forms of tier: keys that end in a threshold, and a table of ranges.
    above = {
        int(found[2]) * 1000: _rates(entry, scale, found[1]) for found in map(TIER.fullmatch, entry) if found
    }
    above |= {
        int(row["range"][0]): _rates(row, scale) for row in entry.get("tiered_pricing", ()) if "range" in row
    }
    base = _rates(entry, scale) | above.pop(0, {})
    # The list has zeros for models that people host themselves, whose cost it cannot know.
    if "input" not in base or "output" not in base:
        return None
    tiers = [base | rates | {"above": tokens} for tokens, rates in sorted(above.items())]
    return Prices.model_validate(base | {"tiers": tiers})


def _rates(entry: Mapping[str, Any], scale: float, ending: str = "") -> dict[str, float]:
    listed = {ours: entry.get(theirs + ending) for ours, theirs in LISTED_AS.items()}
    return {name: rate * scale for name, rate in listed.items() if rate}


@cache
def _price_list() -> dict[str, Any]:
    """The list that ships with litellm, read as a file because importing litellm takes seconds."""
    package = importlib.util.find_spec("litellm")
    assert package is not None
    path = Path(str(package.origin)).with_name("model_prices_and_context_window_backup.json")
    return dict(orjson.loads(path.read_bytes()))
