import shutil
import subprocess
import sys

import orjson
import pytest

from agents.sweep import attempts_token, cost_usd, estimate, find_attempts, plan
from agents.sweep.attempt_index import index_of
from chartaudit.scenarios.policies import load_policies
from chartaudit.sources.charts import chart_digests, load_chart
from chartaudit.study.errors import BadInput, ChartauditError
from chartaudit.study.folder import Study
from chartaudit.study.settings import Settings
from chartaudit.study.store import AttemptStore
from tests.support.charts import SUBJECT, make_chart, save_chart
from tests.support.model_server import error, submit, turns
from tests.support.sweeps import OPEN, Sweep, make_cases, save_index, scripted

PRICES = {"input": 2, "output": 10}


def planned(study, cases, system):
    return plan(study, Settings.model_validate({"systems": {"qwen": system}}), OPEN, "qwen", cases)


@pytest.fixture
def stored(study, server):
    """Two cases, with an attempt stored for each."""
    server.script = turns(submit() | {"usage": {"prompt_tokens": 1_000_000, "completion_tokens": 100_000}})
    cases = make_cases(study, 2)
    Sweep(study, cases, {"qwen": scripted(server.url)})
    return cases


def test_what_the_agent_could_see_or_how_it_ran_makes_it_stale_and_is_named(study, server, stored):
    changes = {
        "model": "openai/other",
        "api_base": server.origin,
        "options": {"temperature": 0},
        "revision": 2,
        "max_turns": 5,
        "max_tokens": 5,
        "max_seconds": 5,
    }
    for name, value in changes.items():
        changed = planned(study, stored, scripted(server.url) | {name: value})
        assert (len(changed.having("stale")), changed.causes) == (2, [name])
    assert planned(study, stored, scripted(server.url, policies=False)).causes == [
        "instructions",
        "policies",
        "tools",
    ]
    reworded = [stored[0].model_copy(update={"question": "Another question"}), stored[1]]
    assert [p.causes for p in planned(study, reworded, scripted(server.url)).attempts] == [("question",), ()]

    save_index(study, chart_digests(study.cache, OPEN) | {SUBJECT: save_chart(study, make_chart())})
    assert [p.causes for p in planned(study, stored, scripted(server.url)).attempts] == [("chart",), ()]


def test_nothing_else_does(study, server, stored, tmp_path):
    system = scripted(
        server.url, concurrency=1, api_key_env="OTHER", prices=PRICES, max_attempt_usd=1, trials=2
    )
    relabelled = [case.model_copy(update={"rule_verdict": "no"}) for case in stored]
    moved = Study.open(shutil.move(study.root, tmp_path / "moved"))
    assert [p.state for p in planned(moved, relabelled, system).attempts] == ["stored", "to_do"] * 2


def test_only_its_own_scenarios_policies_count(study, server, stored):
    def causes_after_adding(folder):
        (study.policies / folder).mkdir(parents=True)
        (study.policies / folder / "ours.md").write_text("# Ours\n\nAn invented rule.\n")
        return planned(study, stored, scripted(server.url)).causes

    assert causes_after_adding("readmission-30d") == []
    assert causes_after_adding("post-ct-aki") == ["policies"]


def test_an_id_follows_the_salted_case_id_and_the_key_does_not(study, server):
    (case,) = make_cases(study, 1)
    resalted = case.model_copy(update={"case_id": "another salt"})
    one, other = planned(study, [case, resalted], scripted(server.url)).attempts
    assert one.key_parts == other.key_parts
    assert one.attempt_id[:12] != other.attempt_id[:12]
    assert one.attempt_id[12:] != other.attempt_id[12:]


def test_an_unknown_system_is_named(study):
    with pytest.raises(BadInput, match=r"no system 'qwen'.*oracle"):
        plan(study, Settings(), OPEN, "qwen", [])


def test_the_estimate_says_where_it_comes_from(study, server, stored):
    cases = make_cases(study, 5)
    unpriced = estimate(study, planned(study, cases, scripted(server.url)))
    assert (unpriced.stored, unpriced.to_do, unpriced.to_do_usd, unpriced.stale_usd) == (2, 3, None, 0)

    revised = estimate(study, planned(study, cases, scripted(server.url, prices=PRICES, revision=2)))
    assert (revised.to_do_usd, revised.stale_usd, revised.causes) == (9, 6, ("revision",))
    assert revised.basis == "from the tokens of 2 stored attempts"

    shutil.rmtree(study.store / "attempts")
    fresh = estimate(study, planned(study, cases, scripted(server.url, prices=PRICES)))
    assert fresh.to_do_usd == pytest.approx(5 * 0.65)
    assert fresh.basis == "assuming 300,000 input and 5,000 output tokens an attempt"


def test_cost_follows_todays_prices(study, server, stored):
    attempt = next(find_attempts(study))
    assert cost_usd(attempt, planned(study, [], scripted(server.url, prices=PRICES)).settings) == 3
    assert cost_usd(attempt, planned(study, [], scripted(server.url)).settings) is None


def test_the_token_changes_with_the_attempts_and_only_then(study, server):
    cases = make_cases(study, 1)
    tokens = [attempts_token(study, planned(study, cases, scripted(server.url)))]
    for reply in (error(401), error(404), submit(), submit()):
        server.script = turns(reply)
        tokens.append(attempts_token(study, Sweep(study, cases, {"qwen": scripted(server.url)}).plans[0]))
    assert len(set(tokens[:4])) == 4
    assert tokens[3] == tokens[4]


def test_attempts_are_found_by_prefix_and_outlive_the_cache(study, server, stored):
    server.script = turns(error(401))
    (failed,) = Sweep(study, stored[:1], {"broken": scripted(server.url, revision=2)}).attempts
    assert list(find_attempts(study, [failed.attempt_id[:8].upper()])) == [failed]
    with pytest.raises(BadInput, match="starts with 'zz'"):
        find_attempts(study, [failed.attempt_id, "zz"])

    shutil.rmtree(study.cache)
    found = list(find_attempts(study))
    assert sorted(attempt.question for attempt in found) == [case.question for case in stored]
    assert all(load_chart(study.cache, study.store, a.chart).tables for a in found)
    assert all(load_policies(study.store, a.corpus) for a in found)


def test_a_damaged_record_is_named(study, stored):
    path = AttemptStore(study, "qwen").path(next(find_attempts(study)).attempt_id)
    path.write_bytes(path.read_bytes()[:100])
    with pytest.raises(ChartauditError, match=f"{path.name} is damaged"):
        list(find_attempts(study))


def test_the_index_takes_any_layout_of_a_record_but_none_that_is_cut_short(study, stored):
    store = AttemptStore(study, "qwen")
    entry, *others = index_of(store)
    path = store.path(entry.attempt_id)
    data = path.read_bytes()
    nested = data.replace(b'"messages":[', b'"messages":[{"a":1,"trace":[]},', 1).replace(b"},]", b"}]")
    layouts = [(nested, True), (orjson.dumps(orjson.loads(data), option=orjson.OPT_INDENT_2), True)]
    for written, whole in (*layouts, (data[:-5], False), (b"", False)):
        path.write_bytes(written)
        shutil.rmtree(study.cache / "attempt_index")
        assert index_of(store) == [entry] * whole + others


PLANNING = """
import sys
from pathlib import Path
from agents.sweep import estimate, plan
from chartaudit.study.folder import Study
from chartaudit.study.settings import Settings
from tests.support.sweeps import OPEN, make_cases

study = Study.open(Path(sys.argv[1]))
cases = make_cases(study, 2)
for chart in study.cache.glob("charts/*.gz"):
    chart.unlink()
settings = Settings.model_validate({"systems": {"gpt": {"model": "openai/gpt-4o"}}})
print(estimate(study, plan(study, settings, OPEN, "gpt", cases)).to_do_usd > 0, "litellm" in sys.modules)
"""


def test_planning_and_pricing_load_neither_litellm_nor_a_chart(study, pytestconfig):
    ran = subprocess.run(
        [sys.executable, "-c", PLANNING, study.root], cwd=pytestconfig.rootpath, capture_output=True
    )
    assert ran.stdout == b"True False\n", ran.stderr
