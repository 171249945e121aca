"""Nothing is paid for twice, or unasked, when names, case ids or the release change."""

import shutil
from dataclasses import replace

import orjson
import pytest

from agents.sweep import find_attempts, plan, sweep, unasked
from chartaudit.scenarios.custom.starting import start_scenario
from chartaudit.study.settings import CaseSettings, Settings
from tests.support.model_server import call, error, submit, turns
from tests.support.sweeps import OPEN, Sweep, make_cases, scripted


@pytest.fixture
def model(server):
    server.script = turns(submit())
    return scripted(server.url)


@pytest.fixture
def pool(study):
    return make_cases(study, 5)


def states(study, cases, system, /, **settings):
    found = plan(study, Settings.model_validate(settings), OPEN, system, cases)
    return [planned.state for planned in found.attempts], found.causes


def resalted(cases):
    return [case.model_copy(update={"case_id": f"salted-{case.case_id}"}) for case in cases]


def records(study):
    return {path: path.read_bytes() for path in study.store.glob("attempts/*/*")}


def as_first_release(study, **selection):
    for path, data in records(study).items():
        record = orjson.loads(data)
        del record["draw"], record["outcome"]["calls"]
        path.write_bytes(orjson.dumps(record))
    shutil.rmtree(study.store / "begun")
    shutil.rmtree(study.cache / "attempt_index", ignore_errors=True)
    if selection:
        (study.cache / "selection.json").write_bytes(orjson.dumps(selection))


@pytest.mark.parametrize(("name", "change"), [("new", list), ("old", resalted), ("new", resalted)])
def test_a_new_name_or_case_id_reuses_the_records_as_they_are(study, server, model, pool, name, change):
    first, before = Sweep(study, pool[:2], {"old": model}), records(study)
    again = Sweep(study, change(pool[:3]), {name: model})
    assert (again.counts, len(server.requests)) == ({"reused": 2, "done": 1}, 3)
    assert again.attempts[:2] == first.attempts
    assert before.items() <= records(study).items()
    assert len(list(find_attempts(study, systems=[name]))) == 3


def test_a_name_can_pass_to_another_model(study, model, pool):
    Sweep(study, pool[:1], {"qwen": model})
    systems = {"qwen": model | {"revision": 2}, "qwen-old": model}
    assert states(study, pool[:1], "qwen-old", systems=systems)[0] == ["stored"]


@pytest.mark.parametrize(
    ("before", "after", "paid"),
    [("a", "ab", 1), ("a", "bc", 1), ("ab", "cd", 0), ("ab", "bc", 0), ("ab", "cde", 1)],
)
def test_systems_that_are_alike_share_no_attempt(study, server, model, pool, before, after, paid):
    Sweep(study, pool[:1], dict.fromkeys(before, model))
    for _ in range(2):
        plans = Sweep(study, pool[:1], dict.fromkeys(after, model)).plans
        assert len({one.attempts[0].attempt_id for one in plans}) == len(after)
        assert len(server.requests) == len(before) + paid


def test_a_renamed_system_goes_stale_as_any_other(study, model, pool):
    Sweep(study, pool[:1], {"old": model})
    reworded = [pool[0].model_copy(update={"question": "Another"})]
    assert states(study, reworded, "new", systems={"new": model}) == (["stale"], ["question"])
    assert states(study, pool[:1], "new", systems={"new": model}) == (["stored"], [])
    assert states(study, pool[:1], "new", systems={"new": model | {"revision": 2}}) == (
        ["stale"],
        ["revision"],
    )
    assert states(study, pool[:1], "other", systems={"other": model | {"revision": 2}}) == (["to_do"], [])


def test_a_member_can_be_renamed_but_waits_when_it_changes_sides(study, model, pool):
    others = {"b": model | {"revision": 2}, "c": model | {"revision": 3}}
    Sweep(study, pool[:1], {"a": model})
    assert states(study, pool[:1], "panel@a", panel={"a": model} | others) == (["stale"], ["instructions"])
    assert states(study, pool[:1], "panel@a", systems={"a": model}, panel={"a": model} | others)[0] == [
        "to_do"
    ]

    settings = Settings.model_validate({"panel": {"a": model} | others})
    sweep(study, settings, OPEN, [plan(study, settings, OPEN, "panel@b", pool[:1])])
    renamed = {"a": model, "z": others["b"], "c": others["c"]}
    assert states(study, pool[:1], "panel@z", panel=renamed)[0] == ["stored"]
    assert states(study, pool[:1], "b", systems={"b": others["b"]}) == (["stale"], ["instructions"])


@pytest.mark.parametrize(("name", "change", "old"), [("new", list, True), ("old", resalted, False)])
def test_a_half_finished_attempt_is_continued(study, server, model, pool, name, change, old):
    server.script = turns(call("list_policies"), error(401))
    assert Sweep(study, pool[:1], {"old": model}).counts == {"failed": 1}
    if old:
        as_first_release(study)
    server.script = turns(call("list_policies"), submit())
    for counts in ({"done": 1}, {"reused": 1}):
        assert Sweep(study, change(pool[:1]), {name: model}).counts == counts
    assert len(server.requests) == 3
    assert not list(study.store.glob("begun/*/*"))


def test_a_renamed_scenario_waits_and_a_copy_is_asked_for(study, model):
    def cases(scenario):
        start_scenario(study.scenarios / scenario)
        (case,) = make_cases(study, 1, scenario)
        return [case.model_copy(update={"question": f"Audit: {scenario}\n\nWas it given?"})]

    Sweep(study, cases("mine"), {"a": model})
    ours = cases("ours")
    assert states(study, ours, "a", systems={"a": model}) == (["to_do"], [])
    shutil.rmtree(study.scenarios / "mine")
    assert states(study, ours, "a", systems={"a": model}) == (["stale"], [unasked.RENAMED])


def test_the_other_split_is_asked_for_and_goes_on_across_upgrades(study, model, pool, monkeypatch):
    def run(split, cases, made):
        settings = Settings.model_validate({"systems": {"a": model}, "cases": {"split": split}})
        whole = plan(study, settings, OPEN, "a", cases)
        sweep(study, settings, OPEN, [replace(whole, attempts=whole.attempts[:made])])
        monkeypatch.setattr(unasked, "release", lambda: f"after {split}")
        return [planned.state for planned in whole.attempts]

    assert run("dev", pool[:2], 2) == run("test", pool[2:4], 1) == ["to_do", "to_do"]
    assert run("test", pool[2:4], 0) == ["stored", "to_do"]
    assert run("dev", [pool[0], pool[4]], 0) == ["stored", "stale"]


class TestAnUpgrade:
    @pytest.fixture(params=["from this release", "from the first"])
    def upgrade(self, request, study, monkeypatch):
        def upgraded(size):
            if request.param == "from the first":
                as_first_release(study, per_scenario=size)
            monkeypatch.setattr(unasked, "release", lambda: "later")

        return upgraded

    @pytest.mark.parametrize(("size", "drawn"), [(2, [0, 3]), (30, [0, 1, 3])], ids=["redrawn", "grown"])
    def test_does_not_pay_for_the_cases_that_it_brings(self, study, model, pool, upgrade, size, drawn):
        asked = {"cases": {"per_scenario": size}}
        settings, cases = Settings.model_validate({"systems": {"a": model}} | asked), [pool[n] for n in drawn]
        sweep(study, settings, OPEN, [plan(study, settings, OPEN, "a", pool[:2])])
        upgrade(size)
        waiting = ["stored"] * (len(drawn) - 1) + ["stale"], [unasked.REDRAWN]
        for name in "ab":
            assert states(study, cases, name, systems={name: model}, **asked) == waiting

        twice = Settings.model_validate({"systems": {"a": model | {"trials": 2}}} | asked)
        sweep(study, twice, OPEN, [plan(study, twice, OPEN, "a", cases)])
        assert states(study, cases, "a", systems={"a": model}, **asked) == waiting
        assert (
            states(study, cases, "a", systems={"a": model}, cases={"per_scenario": size + 1})[0][-1]
            == "to_do"
        )
        added = make_cases(study, 5, "readmission-30d")[:1]
        assert states(study, added, "a", systems={"a": model}, **asked)[0] == ["to_do"]

        sweep(study, settings, OPEN, [plan(study, settings, OPEN, "a", cases)], rerun_stale=True)
        assert set(states(study, cases, "a", systems={"a": model}, **asked)[0]) == {"stored"}

    def test_pays_for_a_named_case_and_for_no_other_in_any_split(self, study, model, pool, upgrade):
        settings = Settings.model_validate({"systems": {"a": model}})
        Sweep(study, pool[:2], {"a": model})
        upgrade(30)
        named = settings.model_copy(update={"cases": CaseSettings(only=[pool[2].case_id])})
        assert sweep(study, named, OPEN, [plan(study, named, OPEN, "a", pool[2:3])])["a"].done == 1
        for split in ("both", "test"):
            found = states(study, pool[1:4], "a", systems={"a": model}, cases={"split": split})
            assert found == (["stored", "stored", "stale"], [unasked.REDRAWN])

    def test_lets_an_unfinished_system_go_on(self, study, server, model, pool, upgrade):
        server.script = lambda request: error(401) if len(server.requests) > 1 else submit()
        assert Sweep(study, pool, {"a": model | {"concurrency": 1}}).counts["done"] == 1
        upgrade(30)
        assert states(study, pool, "a", systems={"a": model})[0] == ["stored", *["to_do"] * 4]
        assert states(study, pool[2:], "a", systems={"a": model}) == (["stale"] * 3, [unasked.REDRAWN])
