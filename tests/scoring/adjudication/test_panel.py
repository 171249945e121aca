"""A scripted panel, reached through litellm over HTTP."""

from itertools import product

import pandas as pd
import pytest

from agents.paid.spending import Spending
from chartaudit.scenarios.spec import load_specs
from chartaudit.study.errors import BadInput
from chartaudit.study.settings import parse_settings
from scoring.adjudication.ballots import Ballot, Vote
from scoring.adjudication.families import family_of
from scoring.adjudication.overlap import overlap_table
from scoring.adjudication.panel import panel_of
from scoring.adjudication.references import references_of
from scoring.adjudication.tables import panel_tables
from scoring.adjudication.words import overlap_in_brief
from scoring.coverage import coverage
from scoring.tables import write_table
from tests.support.model_server import ModelServer, say, submit
from tests.support.panels import evaluation_of, members, ruled_cases, vote, voting
from tests.support.sweeps import RESTRICTED, Sweep, scripted


@pytest.fixture
def server():
    with ModelServer() as running:
        yield running


def held(study, server, votes, source="rule", **settings):
    server.script = voting(votes)
    cases = ruled_cases(study, len(votes), source)
    evaluation = evaluation_of(study, cases, **{"panel": members(server.url)} | settings)
    vote(evaluation)
    return evaluation


def verdicts(evaluation):
    found = references_of(evaluation)
    return [found[c.case_id].verdict if c.case_id in found else None for c in evaluation.cases]


def outcomes(evaluation):
    return [ballot.outcome for ballot in panel_of(evaluation).ballots.values()]


def test_a_majority_overturns_the_rule_and_a_split_leaves_nothing(study, server):
    evaluation = held(study, server, ["yyy", "nny", "ynl", "??n"])
    assert verdicts(evaluation) == ["yes", "no", None, "ambiguous"]
    assert {(r.source, r.provisional) for r in references_of(evaluation).values()} == {("panel", False)}
    found = coverage(evaluation.cases, references_of(evaluation))
    assert (found.by_rule_verdict, found.provisional) == ({"yes": (3, 4)}, True)
    assert all(summary.reused == 4 for summary in vote(evaluation).values())
    assert len(server.requests) == 12


def test_a_failed_member_casts_no_vote_and_is_tried_again(study, server):
    evaluation = held(study, server, ["nn!", "yn!", "y!!"])
    assert (verdicts(evaluation), outcomes(evaluation)) == (
        ["no", None, None],
        ["decided", "waiting", "waiting"],
    )
    assert references_of(evaluation)["post-ct-aki-0"].provisional
    server.script, before = voting(["nny", "ynn", "ynl"]), len(server.requests)
    assert all(summary.complete for summary in vote(evaluation).values())
    assert (verdicts(evaluation), len(server.requests) - before) == (["no", "no", None], 4)
    assert not references_of(evaluation)["post-ct-aki-0"].provisional


def test_an_outage_that_is_billed_casts_no_vote_and_counts_towards_the_cap(study, server):
    usage = {"prompt_tokens": 1_000_000, "completion_tokens": 0}
    server.script = lambda _: say("", finish_reason="error", usage=usage)
    panel = members(server.url, prices={"input": 1, "output": 1}, max_attempt_usd=2)
    evaluation = evaluation_of(study, ruled_cases(study, 1), panel=panel)
    assert [(one.failed, one.spend_usd) for one in vote(evaluation).values()] == [(1, 2)] * 3
    assert outcomes(evaluation) == ["waiting"]


def test_a_member_without_an_answer_gets_two_more_tries_where_its_vote_matters(study, server):
    evaluation = held(study, server, ["yy-", "yn-"])
    assert outcomes(evaluation) == ["decided", "split"]
    tried = [(p.case.case_id[-1], p.trial, p.state) for p in panel_of(evaluation).plans[2].attempts]
    assert tried == [("0", 1, "stored"), ("1", 1, "stored"), ("1", 2, "stored"), ("1", 3, "stored")]


def test_a_spare_try_brings_the_vote_in_the_same_run(study, server):
    silent = voting(["yn-"])
    starts = []

    def script(request):
        if "gemini" in request.body["model"] and request.turn == 0:
            starts.append(request)
            if len(starts) > 1:
                return submit("no")
        return silent(request)

    server.script = script
    evaluation = evaluation_of(study, ruled_cases(study, 1), panel=members(server.url))
    summary = vote(evaluation)["panel@c"]
    assert (verdicts(evaluation), summary.done, summary.complete) == (["no"], 2, True)


def test_several_trials_make_one_vote(study, server):
    panel = members(server.url)
    panel["a"]["trials"] = 3
    assert verdicts(held(study, server, ["ynn", "ynl"], panel=panel)) == ["no", None]


def test_an_outcome_is_final_only_when_no_missing_vote_could_change_it():
    choices = ("yes", "no", "lack_of_data", "ambiguous")
    for size in (3, 4, 5):
        for cast in product((*choices[:3], None), repeat=size):
            ballot = Ballot({str(n): Vote(verdict, awaited=not verdict) for n, verdict in enumerate(cast)})
            endings = {
                next((v for v in choices if 2 * full.count(v) > size), None)
                for full in product(*([verdict] if verdict else choices for verdict in cast))
            }
            expected = "waiting" if len(endings) > 1 else "split" if endings == {None} else "decided"
            assert ballot.outcome == expected
            assert ballot.verdict == (endings.pop() if expected == "decided" else None)


def test_members_see_the_verdict_rules_and_nothing_of_the_rule_or_each_other(study, server):
    evaluation = held(study, server, ["ynl"])
    assert len({str(request.messages) for request in server.requests}) == 1
    told = "".join(message["content"] for message in server.requests[0].messages)
    rules = load_specs()["post-ct-aki"].verdicts.values()
    assert all(rule in told for rule in rules)
    assert evaluation.cases[0].rule_reason not in told
    # A contestant of the same name and model is asked on its own, without them.
    Sweep(study, evaluation.cases, {"a": members(server.url)["a"]}, panel=members(server.url))
    assert len(server.requests) == 4
    assert not any(rule in server.requests[-1].messages[0]["content"] for rule in rules)


def test_family_is_outside_the_key_and_revision_is_inside(study, server):
    cases, panel = held(study, server, ["yyy"]).cases, members(server.url)
    panel["a"]["family"] = "OpenAI"
    assert references_of(evaluation_of(study, cases, panel=panel))["post-ct-aki-0"].provisional
    revised = evaluation_of(study, cases, panel=members(server.url, revision=2))
    assert ([summary.stale for summary in vote(revised).values()], verdicts(revised)) == ([1, 1, 1], [None])
    assert len(server.requests) == 3
    vote(revised, rerun_stale=True)
    assert verdicts(revised) == ["yes"]


def test_unknown_families_are_not_distinct():
    assert Ballot(
        {"a": Vote("yes", family="gpt"), "b": Vote("yes", family="qwen"), "c": Vote("yes")}
    ).provisional


def test_the_panel_keeps_to_the_cap_and_the_privacy_rule(study, server):
    cases, panel = ruled_cases(study, 1), members(server.url, prices={"input": 1, "output": 1})
    (spent := Spending()).add(1)
    summaries = vote(evaluation_of(study, cases, panel=panel, budget={"max_run_usd": 1}), spending=spent)
    assert all("max_run_usd" in summary.message for summary in summaries.values())
    panel["c"] = {"model": "anthropic/claude-x", "shell": False}
    with pytest.raises(BadInput, match="approved_endpoints"):
        vote(evaluation_of(study, cases, RESTRICTED, panel=panel))
    assert server.requests == []


def test_a_panel_is_vetted_against_planted_verdicts(study, server):
    evaluation = held(study, server, ["yyy", "yyy", "yyn", "nnn", "ynl", "yy!"], source="planted")
    assert verdicts(evaluation) == ["yes"] * 6
    tables = panel_tables(evaluation.cases, panel_of(evaluation).ballots)
    overall = tables["panel"].iloc[0]
    assert list(overall[["cases", "decided", "split", "all_voted", "unanimity"]]) == [6, 5, 1, 5, 3 / 5]
    # 20 of 30 ordered pairs match. The 15 votes are 9 yes, 5 no and 1 lack_of_data.
    assert overall["fleiss_kappa"] == pytest.approx((20 / 30 - 107 / 225) / (1 - 107 / 225))
    rows = tables["panel_agreement"].query("scenario.isna()").set_index(["against", "rater"])
    for against in ("planted", "rule"):
        assert list(rows.loc[(against, "panel"), ["cases", "no_verdict", "agreement"]]) == [5, 1, 4 / 5]
    assert list(rows.loc["planted", "agreement"][1:]) == [5 / 6, 4 / 6, 2 / 5]


def test_a_contestant_is_scored_again_without_its_kin(study, server):
    names = {"kin": "anthropic/claude-x", "apart": "openai/qwen3", "unknown": "openai/ours"}
    systems = {name: scripted(server.url, model=model) for name, model in names.items()}
    evaluation = held(
        study, server, ["yyn", "yny", "yyy", "ynn"], systems=systems, judge={"model": "ollama/qwq"}
    )
    rows = [
        (name, case.case_id, "answered", "yes", False, False) for name in names for case in evaluation.cases
    ]
    attempts = pd.DataFrame(
        rows, columns=["system", "case_id", "status", "verdict", "trace_defect", "defect"]
    )
    table = overlap_table(evaluation, attempts).set_index("system")
    columns = ["members", "scored", "accuracy", "scored_without", "accuracy_without"]
    assert list(table.loc["kin", columns]) == ["panel@a", 4, 3 / 4, 2, 1 / 2]
    assert table["shares_panel"].tolist() == [True, False, pd.NA]
    assert table["shares_judge"].tolist() == [False, True, pd.NA]

    judged = evaluation_of(study, evaluation.cases, systems=systems, judge={"model": "openai/unheard-of"})
    write_table(study.tables, "family_overlap", overlap_table(judged, attempts))
    (line,) = overlap_in_brief(study.tables)
    assert "with the judge is unknown: kin, apart, unknown." in line


@pytest.mark.parametrize(
    ("model", "stated", "family"),
    [
        ("anthropic/claude-opus-5", None, "claude"),
        ("bedrock/us.anthropic.claude-sonnet-5-v1:0", None, "claude"),
        ("azure/GPT-5.5", None, "gpt"),
        ("openai/o3-mini", None, "gpt"),
        ("openai/Qwen/Qwen3-32B", None, "qwen"),
        ("ollama/medgemma:27b", None, "gemini"),
        ("ollama/llama3.3", None, "llama"),
        ("ollama/dolphin", None, None),
        ("openai/our-deployment", None, None),
        ("openai/deepseek-r1-distill-llama-70b", None, None),
        (None, None, None),
        ("openai/gpt-5", "Anthropic", "claude"),
        ("openai/x", "Claude Opus", "claude"),
        ("openai/x", "In House", "in_house"),
    ],
)
def test_families(model, stated, family):
    assert family_of(model, stated) == family


def test_a_panel_needs_three_and_no_system_can_take_a_members_name(tmp_path):
    with pytest.raises(BadInput, match="at least 3 members, and this one has 2"):
        parse_settings('[panel.a]\nmodel = "x"\n[panel.b]\nmodel = "y"', tmp_path)
    with pytest.raises(BadInput, match="must be up to 64 letters"):
        parse_settings('[systems."panel@a"]\nmodel = "x"', tmp_path)
