import shutil

from agents.sweep import built_ins, cost_usd, find_attempts, load_attempt, plan, sweep
from agents.systems.built_in import built_in_key, run_built_in
from chartaudit.environment.setups import Setup
from chartaudit.scenarios.policies import load_policies
from chartaudit.scenarios.spec import load_specs
from chartaudit.study.answers import Evidence
from chartaudit.study.cases import Reference
from chartaudit.study.settings import Settings
from tests.chartaudit.grading.test_diligence import CASE
from tests.support.charts import sample_chart
from tests.support.sweeps import OPEN, make_cases

REAL_DATA = Settings(data={"mimic": ["/data"]})


def run(study, cases, **more):
    plans = [plan(study, Settings(), OPEN, name, cases) for name in REAL_DATA.built_ins]
    return plans, sweep(study, Settings(), OPEN, plans, **more)


def test_built_ins_answer_once_and_share_each_chart(study, monkeypatch):
    cases, loaded, lines, load = make_cases(study, 7), [], [], built_ins.load_chart
    monkeypatch.setattr(built_ins, "load_chart", lambda *a, **k: loaded.append(a) or load(*a, **k))

    plans, first = run(study, cases, progress=lines.append)
    _, second = run(study, cases)

    assert [(s.done, s.reused, s.spend_usd, s.complete) for s in first.values()] == [(7, 0, 0.0, True)] * 4
    assert [(s.done, s.reused) for s in second.values()] == [(0, 7)] * 4
    assert len(loaded) == len({case.subject_id for case in cases})
    assert lines[-1] == "28 of 28 attempts"
    attempt = load_attempt(study, plans[1].attempts[0])
    assert (attempt.system, attempt.answer.verdict) == ("always-abstain", "lack_of_data")
    assert cost_usd(attempt, None) == 0
    assert load_policies(study.store, attempt.corpus)


def test_several_processes_make_the_attempts_that_one_does(study, monkeypatch):
    cases, made = make_cases(study, 7), []
    times = {"outcome": {"working_seconds"}, "trace": {"__all__": {"seconds"}}}
    for size in (100, 1):
        monkeypatch.setattr(built_ins, "CHARTS_A_JOB", size)
        monkeypatch.setattr(built_ins, "CHARTS_A_PROCESS", size)
        assert sum(summary.done for summary in run(study, cases)[1].values()) == 28
        made.append([a.model_dump(exclude=times) for a in find_attempts(study)])
        shutil.rmtree(study.cache / "attempts")
    assert len(made[0]) == 28
    assert made[0] == made[1]


def test_their_attempts_live_in_the_cache_and_are_never_stale(study):
    (case,) = make_cases(study, 1)
    run(study, [case])
    assert not (study.store / "attempts").exists()

    _, summaries = run(study, [case.model_copy(update={"reference": Reference(verdict="no", source="rule")})])

    assert {name: summary.done for name, summary in summaries.items() if summary.done} == {"oracle": 1}
    assert [a.answer.verdict for a in find_attempts(study) if a.system == "oracle"] == ["no"]
    shutil.rmtree(study.cache / "attempts")
    assert all(summary.done == 1 for summary in run(study, [case])[1].values())


def test_first_look_is_for_synthetic_cases_and_reads_only_the_obvious_source():
    assert "first-look" in set(Settings().system_names) - set(REAL_DATA.system_names)
    obvious = Evidence(ref="labevents:106", role="context")
    told = CASE.key.model_copy(update={"suggested": "yes", "obvious": (obvious,)})
    case, setup = CASE.model_copy(update={"key": told}), Setup(load_specs()[CASE.scenario])
    episode = run_built_in("first-look", case, sample_chart(), setup)
    assert [step.retrieved for step in episode.trace] == [("labevents:106",), ()]
    assert (episode.answer.verdict, episode.answer.findings[0].evidence) == ("yes", (obvious,))
    assert built_in_key("first-look", case, "") != built_in_key("first-look", CASE, "")
