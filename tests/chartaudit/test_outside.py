import errno
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import chartaudit
from agents.sweep import find_attempts, plan
from chartaudit import stored_episode
from chartaudit.prepared import Prepared
from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.sources.source import read_source, source_file
from chartaudit.study.folder import Study
from chartaudit.study.settings import parse_settings
from chartaudit.study.store import AttemptStore
from scoring.prepared_cases import keep_prepared
from tests.support import cli
from tests.support.cli import add_settings, board, table

NO = {"verdict": "no", "confidence": 0.5}


def answer(episode):
    with episode:
        episode.call("list_admissions", {})
        episode.call("submit_answer", NO)
    return episode


def first_case(root):
    study = chartaudit.open(root)
    return study, study.cases()[0].case_id


def states(root, system):
    study = Study(root)
    evaluation = Evaluation(study, study.read_settings())
    planned = plan(study, evaluation.settings, evaluation.source, system, evaluation.cases)
    return [one.state for one in planned.attempts], planned.causes


def test_an_attempt_resumes_is_graded_only_once_stored_and_is_final(small):
    study, case_id = first_case(small)
    with study.episode(case_id, system="mine") as episode:
        seen = episode.call("list_admissions", {})
        with pytest.raises(chartaudit.BadInput, match="withheld"):
            episode.grade()
    with pytest.raises(chartaudit.BadInput, match="is closed"):
        episode.call("list_admissions", {})
    # As a kill in the middle of a write leaves it.
    journal = AttemptStore(Study(small), "mine").journal_path(episode.attempt_id)
    journal.write_bytes(journal.read_bytes() + b'{"format":1,"st')

    episode = chartaudit.open(small).episode(case_id, system="mine")
    assert [step.result for step in episode.trace] == [seen]
    grade = answer(episode).grade()
    again = study.episode(case_id, system="mine")
    assert "has ended" in again.call("submit_answer", NO | {"verdict": "yes"})
    assert (again.ended, len(again.trace), again.grade(), journal.exists()) == (True, 3, grade, False)


def test_a_result_that_could_not_be_journalled_is_not_given(small, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    study, case_id = first_case(small)
    episode = study.episode(case_id, system="mine")
    monkeypatch.setattr(stored_episode, "append_line", full)
    with pytest.raises(OSError, match="No space"):
        episode.call("list_admissions", {})
    assert episode.trace == study.episode(case_id, system="mine").trace == []


def test_two_episodes_write_one_attempt_only_if_it_is_shared(small):
    study, case_id = first_case(small)
    one, other = (study.episode(case_id, system="mine") for _ in range(2))
    one.call("list_admissions", {})
    with pytest.raises(chartaudit.BadInput, match="Another episode"):
        other.call("list_admissions", {})
    shared = [study.system("mine").episode(case_id, shared=True) for _ in range(3)]
    with ThreadPoolExecutor(6) as threads:
        results = threads.map(lambda episode: episode.call("list_notes", {}), shared * 4)
        assert sorted(json.loads(result)["step"] for result in results) == list(range(2, 14))
    assert [step.number for step in answer(shared[0]).trace] == list(range(1, 16))


def test_workers_take_each_trial_once_and_never_one_case_together(small):
    add_settings(small, "[systems.mine]\noutside = true\ntrials = 2")
    with ThreadPoolExecutor(8) as threads:
        for trial in (1, 2):
            taken = list(
                filter(None, threads.map(lambda _: chartaudit.open(small).system("mine").next(), range(8)))
            )
            assert len({episode.case_id for episode in taken}) == len(taken) == 6
            assert {answer(episode).trial for episode in taken} == {trial}
    assert states(small, "mine") == (["stored"] * 12, [])
    with pytest.raises(chartaudit.BadInput, match="no trial 3"):
        chartaudit.open(small).episode(taken[0].case_id, system="mine", trial=3)


def test_too_many_calls_end_an_attempt(small, monkeypatch):
    monkeypatch.setattr(stored_episode, "MAX_CALLS", 1)
    study, case_id = first_case(small)
    assert answer(study.episode(case_id, system="mine")).answer is None
    (attempt,) = find_attempts(Study(small), systems=["mine"])
    assert (attempt.outcome.status, attempt.outcome.stop_reason) == ("no_answer", "call_limit")


def test_a_change_makes_attempts_stale_and_no_other_name_inherits_them(small):
    study, case_id = first_case(small)
    before = (small / "chartaudit.toml").read_text()
    answer(study.episode(case_id, system="mine"))
    add_settings(small, "approved = true")
    assert states(small, "mine")[0][0] == "stored"
    add_settings(small, "revision = 2")
    assert states(small, "mine") == (["stale"] + ["to_do"] * 5, ["revision"])
    assert study.system("mine").next().case_id == case_id

    (small / "chartaudit.toml").write_text(f"{before}\n[systems.other]\noutside = true\n")
    assert states(small, "other")[0] == ["to_do"] * 6
    assert study.episode(case_id, system="mine").ended


def test_a_name_of_another_kind_of_system_is_refused(small):
    add_settings(small, '[systems.qwen]\nmodel = "openai/qwen3"')
    attempt = next(find_attempts(Study(small), systems=["oracle"]))
    AttemptStore(Study(small), "removed").save(attempt)
    study, case_id = first_case(small)
    for name in ("oracle", "qwen", "removed", "panel@a", "../up", ""):
        with pytest.raises(chartaudit.BadInput, match=r"another name|must be up to 64"):
            study.episode(case_id, system=name)
    assert list(Study(small).read_settings().systems) == ["qwen"]


def test_restricted_data_needs_approval(small):
    study = Study(small)
    source_file(study.cache).write_text(
        read_source(study.cache).model_copy(update={"kind": "restricted"}).model_dump_json()
    )
    # The rule's rulings on the synthetic patients stand in for real ones.
    evaluation = Evaluation(study, study.read_settings())
    evaluation.cohorts = {"post-ct-aki": synthetic_cohort(small)}
    keep_prepared(evaluation)
    opened, case_id = first_case(small)
    for settings in ("", "[systems.vendor]\noutside = true"):
        add_settings(small, settings)
        with pytest.raises(chartaudit.BadInput, match="approved = true"):
            opened.episode(case_id, system="vendor")
        assert [cli.play(small, "vendor", *words).status for words in (["next"], ["call", case_id])] == [2, 2]
    add_settings(small, "approved = true")
    assert Prepared(study).restricted
    assert answer(opened.episode(case_id, system="vendor")).ended


def synthetic_cohort(root):
    study = Study(root)
    evaluation = Evaluation(study, study.read_settings())
    evaluation.source = read_source(study.cache).model_copy(update={"kind": "synthetic"})
    return evaluation.cohorts["post-ct-aki"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[systems.a]\noutside = true\napi_base = "http://127.0.0.1:1"', "takes no api_base"),
        ('[systems.a]\nmodel = "openai/a"\napproved = true', "approved is for an outside system"),
        ("".join(f"[panel.{name}]\noutside = true\n" for name in "abc"), "cannot sit on the panel"),
        ("[systems.v1.2]\noutside = true", "with its quotes"),
    ],
)
def test_settings_that_make_no_sense_are_refused(text, message):
    with pytest.raises(chartaudit.BadInput, match=message):
        parse_settings(text, Path("chartaudit.toml"))


def test_a_run_scores_outside_systems_and_starts_none(small, tmp_path, fence):
    add_settings(small, '[systems.absent]\noutside = true\nmodel = "openai/never-called"')
    study, first = first_case(small)
    answer(study.episode(first, system="half.way"))
    # Opened once with rewards on, and finished with them off.
    study.episode(first, system="trained", rewarded=True).close()
    study.episode(first, system="whole").give_up()
    for system in ("trained", "whole"):
        for case in study.cases():
            answer(study.episode(case.case_id, system=system))

    ran = cli.chartaudit("run", "--study", small, "--rerun-stale")
    assert ran.status == 0, ran.err
    assert "half.way is an outside system, with 1 of 6 attempts stored." in ran.out
    found, attempts = board(small), table(small, "attempts")
    assert "absent" not in found.index
    outside = found[found["harness"] == "outside"]
    assert outside["scored"].to_dict() == {"half.way": 1, "trained": 6, "whole": 6}
    assert outside["unranked_because"].dropna().to_dict() == {
        "half.way": "incomplete",
        "trained": "could see rewards",
    }
    assert attempts.loc[attempts["rewarded"], ["system", "case_id"]].values.tolist() == [["trained", first]]
    whole = attempts[attempts["system"] == "whole"]
    assert whole["stop_reason"].tolist() == ["gave_up"] + ["submitted"] * 5
    assert whole[["cost_usd", "working_seconds"]].isna().all(axis=None)
    rewards = [study.episode(case.case_id, system="whole").grade().reward for case in study.cases()]
    assert found.loc["whole", "trace_clean_accuracy"] == sum(rewards) / 6
    advice = table(small, "delegation").groupby("system")["to_change"].first().str.contains("rewards")
    assert list(advice[advice].index) == ["trained"]

    assert "0 differed" in cli.chartaudit("replay", *whole["attempt_id"], "--study", small).out
    exported = cli.chartaudit("export-atif", tmp_path / "atif", "--system", "whole", "--study", small)
    assert "Wrote 6 trajectories" in exported.out
