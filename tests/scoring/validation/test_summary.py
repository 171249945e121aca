"""The validation summary's figures, when its criteria were set, and the plan before paying."""

import math
import os
import re

import pandas as pd
import pytest
from scipy import stats

from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.study.errors import BadInput
from chartaudit.study.folder import Study
from chartaudit.study.settings import Settings
from scoring.scorecard.obstacles import LISTED, STRATIFIED
from scoring.validation.declared import note_declared, read_declared, timing
from scoring.validation.groups import grouped, groups_of
from scoring.validation.needs import needs_of
from scoring.validation.summary import summaries
from tests.support.cli import add_settings, chartaudit, table
from tests.support.contestants import evaluation_of
from tests.support.scores import SHORTCUT, SILENT, many
from tests.support.summaries import tallied


def test_the_figures_and_the_criteria():
    rows = many(60, sex="F") + many(30, 60, sex="M", reference="no", verdict="no")
    rows += many(6, 90, sex="M", reference="no") + many(3, 96, sex="F", title="A shortcut", **SHORTCUT)
    rows += many(1, 99, **SILENT) + many(9, 0, trial=2, verdict="no", sex="F") + many(5, 200, reference=None)
    limits = {"min_accuracy": 0.93, "min_share_accepted": 0.5, "max_rate_gap": 0.06}
    one = summaries(tallied(rows), limits, hide=False)[0]
    by_sex = [
        (g["group"], g["patients"].low, g["wrong"].low, g["defective"].low) for g in one["groups"]["Sex"]
    ]
    assert by_sex == [("Female", 63, 0, 3), ("Male", 36, 6, 0), ("Not recorded", 1, 1, 0)]
    assert list(one["groups"]) == ["Sex"]
    assert one["interval"] == pytest.approx(stats.binomtest(93, 100).proportion_ci(method="wilson"))
    assert [rate.low for rate in one["measure"].values()] == pytest.approx([69 / 99, 0.64, 69 / 99 - 0.64])
    assert [(text, count.low) for text, count in one["failures"]] == [
        ("Said yes where the reference says no", 6),
        ("A shortcut", 3),
        ("Gave no answer", 1),
    ]
    assert ([c["met"] for c in one["criteria"]], one["passed"]) == ([False, True, False, True], False)
    assert summaries(tallied(many(59)), limits, hide=False)[0]["passed"]


@pytest.mark.parametrize(
    ("limits", "passed"),
    [
        ({"min_accuracy": 0.8, "min_share_accepted": 0.8, "max_rate_gap": 0.2}, [True, True, True]),
        ({"min_accuracy": 0.85}, [True, False, True]),
        ({"min_share_accepted": 0.95}, [False, False, True]),
        ({"max_rate_gap": 0.15}, [False, False, True]),
    ],
)
def test_delegation_approves_only_what_the_summary_passes(limits, passed):
    rows = many(120, confidence=0.9) + many(30, 120, confidence=0.1, reference="no")
    rows += many(150, 200, scenario="t", confidence=0.9)
    found = tallied(rows, criteria=limits)
    assert [one.ruling["result"] for one in found] == ["meets_target"] * 3
    assert [one["passed"] for one in summaries(found, limits, hide=False)] == passed
    assert [one.ruling["recommended"] for one in found] == passed
    assert [one.ruling["summary"].startswith("Accept") for one in found] == passed
    # The exact ruling would narrow a restricted publication's ranges.
    assert summaries(found, limits, hide=True) == summaries(tallied(rows), limits, hide=True)


def test_a_criterion_that_cannot_be_measured_approves_nothing():
    rows, limits = many(60) + many(5, 60, scenario="t", **SILENT), {"max_rate_gap": 0.5}
    found = tallied(rows, criteria=limits)
    assert [one["passed"] for one in summaries(found, limits, hide=False)] == [None, True, False]
    assert [one.ruling["recommended"] for one in found] == [False, True, False]


def test_groups_are_banded_and_the_rarest_are_joined():
    races = ["WHITE - RUSSIAN", "White", "?", *"ABCDEF"]
    found = grouped([(str(n), None, [17, 18, 64, 65, 80, None][n % 6], r, None) for n, r in enumerate(races)])
    ages = ["Under 18", "18 to 44", "45 to 64", "65 to 79", "80 and over", "Not recorded"]
    assert list(found["Age"].values())[:6] == ages
    assert (list(found["Race"].values()).count("White"), len(set(found["Race"].values()))) == (2, 6)


def test_age_and_race_are_those_of_the_cases_own_admission(first_run):
    evaluation = evaluation_of(root := first_run[0])
    charts = (table(root, f"../cache/mimic/{name}") for name in ("admissions", "patients"))
    rows = pd.merge(*charts).merge(table(root, "cases")[["case_id", "hadm_id"]])
    rows["age"] = rows["anchor_age"] + rows["admittime"].dt.year - rows["anchor_year"]
    expected = grouped(rows[["case_id", "gender", "age", "race", "language"]].to_numpy().tolist())
    assert groups_of(evaluation.study.cache, evaluation.cases) == expected
    assert {"Sex", "Age"} <= set(expected)


def test_beforehand_is_said_only_of_what_was_recorded_before_any_attempt(study):
    def declare(target=0.05, **validation):
        note_declared(study, Settings(validation=validation, delegation={"target_error": target}))
        return [timing(read_declared(study), part)["when"] for part in ("use", "criteria")]

    def attempt(system):
        (path := study.store / "attempts" / system / "one.json").parent.mkdir(parents=True)
        path.touch()
        # A copy of a study can have any times.
        os.utime(path, (4e9, 4e9))

    note_declared(study, Settings())
    assert timing(read_declared(study), "criteria") == {"when": "never"}
    attempt("panel@one")
    assert declare(0.02) == declare(min_accuracy=0.9) == ["never", "before"]
    attempt("mine")
    assert declare(min_accuracy=0.9) == ["never", "before"]
    assert declare(min_accuracy=0.9, intended_use="Audit.") == ["after", "before"]
    assert declare(0.1, min_accuracy=0.9, intended_use="More.") == ["changed", "changed"]
    assert declare(min_accuracy=0.9) == ["never", "changed"]


def test_a_dry_run_gives_the_patients_the_dollars_and_every_obstacle(small):
    add_settings(small, '[systems.m]\nmodel = "openai/m"\napi_base = "http://127.0.0.1:9/v1"\nshell = false')
    add_settings(small, "trials = 2\nprices = {input = 1, output = 10}\n[validation]\nmin_accuracy = 0.9")
    ran = chartaudit("run", "--study", small, "--dry-run")
    found = re.search(
        r"has (\d+) patients.\s+With no error, .* (\d+) patients, 0 labels, \$(\d+\.\d+)", ran.out
    )
    has, needs, usd = map(float, found.groups())
    oracle = table(small, "delegation").query("system == 'oracle'").iloc[0]
    assert (has, needs) == (oracle["patients"], math.ceil(59 * has / oracle["definite"]))
    assert usd == pytest.approx(math.ceil(needs * 6 / has) * 2 * 0.35)
    assert all(words in ran.out for words in ("more patients", "real records", "as they come", "Add a judge"))
    assert read_declared(Study.open(small)) == []


def test_a_list_in_the_users_own_words_can_be_a_census(small):
    cases = table(small, "cases")[["subject_id", "hadm_id"]].to_numpy(int).tolist()
    labels = ["PASS", "fail", " U.T.D. ", "Yes", "no", ""]
    rows = [("post-ct-aki", f'{{"subject_id": {s}, "hadm_id": {h}}}') for s, h in cases]
    listed = pd.DataFrame(rows, columns=["scenario_id", "params_json"]).assign(label=labels)
    listed.to_csv(small / "list.csv", index=False)

    def evaluated(more):
        (small / "chartaudit.toml").write_text(f'[cases]\ncohort_file = "list.csv"\n{more}')
        return Evaluation(study := Study.open(small), study.read_settings())

    def obstacles(more):
        evaluation = evaluated(f"{more}\n{words}")
        return {LISTED, STRATIFIED} & set(needs_of(evaluation, {}).obstacles)

    with pytest.raises(BadInput, match=r"row 2: 'PASS' is not a verdict.*cases.labels"):
        evaluated("").cases  # noqa: B018
    with pytest.raises(BadInput, match="'Pass' must stand for one of"):
        evaluated('labels = {Pass = "fine"}')
    words = 'labels = {Pass = "no", Fail = "yes", "U.T.D." = "lack of data", Yes = "no"}'
    found = {case.hadm_id: case for case in evaluated(words).cases}
    references = [found[admission].reference for _, admission in cases]
    assert [one.verdict for one in references[:5]] == ["no", "yes", "lack_of_data", "no", "no"]
    assert not any(case.published for case in found.values())
    assert obstacles('list_is = "census"') == obstacles('list_is = {post-ct-aki = "random_sample"}') == set()
    assert obstacles("") == obstacles('list_is = "census"\nper_scenario = 5') == {LISTED}
