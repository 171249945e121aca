"""A study's own scenarios and cohort files, through the command line."""

import csv
import hashlib
import json
import re
import shutil
import subprocess
import sys

import dagster as dg
import pandas as pd
import pytest

from agents.sweep import find_attempts
from assets.ledger import SCENARIOS
from chartaudit.scenarios.evaluation import UNBUILT, Evaluation
from chartaudit.scenarios.policies import load_policies
from chartaudit.scenarios.rulings import rulings_file
from chartaudit.scenarios.spec import load_specs
from chartaudit.study.errors import ChartauditError
from chartaudit.study.folder import Study
from orchestration.definitions import study_definitions
from orchestration.instance import open_instance
from tests.support.cli import CHECKOUT, add_settings, board, chartaudit, table

pytestmark = pytest.mark.slow

BROKEN = {
    "bad-ref": ("stg_icustays", "stg_icustay", "There is no model 'stg_icustay'. Did you mean stg_icustays?"),
    "bad-braces": ("'lab_results') }}", "'lab_results' }}", "Between the braces"),
    "bad-column": ("lab.analyte", "lab.analyt", '"analyt"'),
    "bad-source": ("ref('lab_results')", "source('ours', 'labs')", "source named 'ours.labs'"),
}


@pytest.fixture
def demo_copy(demo_run, tmp_path):
    return shutil.copytree(demo_run[0], tmp_path / "study")


def new(root, scenario, *options):
    assert chartaudit("scenario", "new", scenario, "--study", root, *options).status == 0
    return root / "scenarios" / scenario


@pytest.mark.demo
def test_broken_scenarios_are_explained_and_stop_no_other(demo_copy):
    new(demo_copy, "sound")
    expected = {}
    for scenario, (old, replacement, message) in BROKEN.items():
        path = new(demo_copy, scenario) / "cohort.sql"
        text = path.read_text()
        path.write_text(text.replace(old, replacement))
        expected[f"{path}:{text[: text.index(old)].count(chr(10)) + 1}: "] = message
    (new(demo_copy, "bad-spec") / "spec.yaml").write_text("title: [")
    expected[f"{demo_copy}/scenarios/bad-spec/spec.yaml:1: "] = "Not valid YAML"
    new(demo_copy, "bad-policy")
    (document := demo_copy / "policies" / "bad-policy" / "ours.docx").touch()
    expected[str(document)] = "is not a .md"

    listed = new(demo_copy, "listed", "--list") / "cases.csv"
    header, first, second, *_ = listed.read_text().splitlines()
    listed.write_text(f"Our audit\n{header}\n{first}Yes\n\n{second}\n1,2,3,no\n".replace(",", ";"))

    study = Study.open(demo_copy)
    before = Evaluation(study, study.read_settings())
    assert (len(before.cases) > 100, before.skipped["sound"]) == (True, UNBUILT)

    names = [*BROKEN, "bad-spec", "bad-policy", "sound", "listed"]
    ran = chartaudit("run", "--study", demo_copy, *(f"--scenario={name}" for name in names))
    assert ran.status == 2
    for place, message in expected.items():
        assert any(line.startswith(place) and message in line for line in ran.err.splitlines()), ran.err
    apart = demo_copy / "cache" / "narrowed"
    cases = table(apart, "cases").merge(table(apart, "references"), how="left")
    assert cases.groupby(["scenario", "source"], dropna=False).size().to_dict() == {
        ("listed", "imported"): 1,
        ("listed", pd.NA): 1,
        ("sound", "rule"): 30,
    }
    assert table(apart, "missing_cases")["place"].tolist() == [f"{listed}, row 6"]
    assert board(apart).loc["oracle", "accuracy"] == 1

    definitions = study_definitions(Study.open(demo_copy))
    dg.Definitions.validate_loadable(definitions)
    graph = definitions.resolve_asset_graph()
    rule = graph.get(dg.AssetKey("sound__rule"))
    assert {key.path[-1] for key in rule.parent_keys} == {"stg_icustays", "lab_results"}
    assert rule.child_keys == {dg.AssetKey("cases")}

    with open_instance(study) as instance:
        instance.add_dynamic_partitions(SCENARIOS, ["bad-column"])
        with pytest.raises(dg.Failure, match="bad-column cannot be run, because of mistakes"):
            definitions.resolve_job_def("run_systems").execute_in_process(
                partition_key=dg.MultiPartitionKey({"scenario": "bad-column", "system": "oracle"}),
                instance=instance,
            )

    # While it is built again, nothing is scored without it.
    during = Evaluation(study, study.read_settings())
    (sound,) = (spec for spec in during.selected if spec.id == "sound")
    rulings_file(study.cache, sound).with_suffix(".version").unlink()
    with pytest.raises(ChartauditError, match="sound has not been built"):
        during.asked()


@pytest.mark.demo
def test_check_finds_what_would_give_wrong_results(demo_copy):
    folder = new(demo_copy, "mine")
    sql, spec = folder / "cohort.sql", folder / "spec.yaml"
    starter = sql.read_text()
    documented = (CHECKOUT / "docs" / "writing-scenarios.md").read_text()
    (folder / "boundaries.yaml").write_text(re.search(r"```yaml\n(unit_tests:.*?)```", documented, re.S)[1])
    checked = chartaudit("scenario", "check", "--study", demo_copy)
    assert (checked.status, "mine: 140 candidates" in checked.out) == (0, True), checked.err
    assert "tests pass: the_window_ends_at_six_hours" in checked.out
    (folder / "boundaries.yaml").unlink()
    for path, text, message in (
        (
            spec,
            spec.read_text().replace("[icustays, labevents]}", "[emar]}"),
            "unsupported-verdict flags an answer",
        ),
        (spec, spec.read_text().replace("[protocol]", "[protocoll]"), "Did you mean protocol?"),
        (
            spec,
            spec.read_text().replace("  no: None was, and", "  ambiguous: And"),
            "have a verdict other than",
        ),
        (sql, starter.replace("true as settled", "true as setled"), "Did you mean settled?"),
        (sql, starter.replace("'stay': ref", "'stay': 'icustays:1'"), "whose chart has no such row"),
    ):
        before = path.read_text()
        path.write_text(text)
        checked = chartaudit("scenario", "check", "mine", "--study", demo_copy)
        assert (checked.status, message in checked.err) == (2, True), checked.err
        path.write_text(before)


def replace_in(folder, old, new, *names):
    for path in (folder / name for name in names):
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))


def test_a_copy_with_another_threshold_is_never_scored_by_the_originals_stories(small):
    folder = new(small, "aki-72h", "--from", "post-ct-aki")
    (small / "chartaudit.toml").write_text('[cases]\nscenarios = ["post-ct-aki", "aki-72h"]')

    def check(*ids):
        return chartaudit("scenario", "check", *ids, "--study", small)

    replace_in(folder, "window_hours,number,48", "window_hours,number,72", "criteria.csv")
    replace_in(folder, "48 hours", "72 hours", "criteria.csv", "protocol.md", "spec.yaml")
    checked = check()
    assert (checked.status, "post_ct_aki_boundaries fails" in checked.err, "no→yes" in checked.err) == (
        2,
        True,
        True,
    )
    replace_in(folder, "  2,no,", "  2,ambiguous,", "boundaries.yaml")
    replace_in(folder, "  3,no,", "  3,yes,", "boundaries.yaml")
    replace_in(folder, "  16,no,", "  16,yes,", "boundaries.yaml")
    checked = check("aki-72h", "post-ct-aki")
    assert (checked.status, checked.out.count("boundary tests pass")) == (0, 2), checked.err

    assert chartaudit("run", "--study", small).status == 0
    cases = (
        table(small, "cases")
        .merge(table(small, "references"), how="left")
        .set_index(["scenario", "parameters"])
    )
    original, copy = cases.loc["post-ct-aki"], cases.loc["aki-72h"]
    assert (set(original["source"]), set(copy["source"].dropna())) == ({"planted"}, {"rule"})
    late = original.index[original["story"] == "rise_just_outside_the_window"]
    assert (list(original["verdict"][late]), list(copy["verdict"][late])) == (["no"] * 3, ["yes"] * 3)
    assert board(small).loc["oracle", "accuracy"] == 1

    # To vouch for the stories without mending them is a mistake too.
    vouching = re.search("stories_written_for: .*", checked.out)[0]
    replace_in(
        folder,
        re.search("stories_written_for: .*", (folder / "spec.yaml").read_text())[0],
        vouching,
        "spec.yaml",
    )
    ran = chartaudit("run", "--study", small)
    assert (ran.status, "rise_just_outside_the_window is no, but the rule settles it as yes" in ran.err) == (
        2,
        True,
    )
    assert set(table(small, "cases")["scenario"]) == {"post-ct-aki"}


def published_row(scenario, parameters, label):
    values = {name: str(parameters[name]) for name in load_specs()[scenario].parameters}
    task_id = f"{scenario}-{hashlib.sha256('|'.join(values.values()).encode()).hexdigest()[:6]}"
    return task_id, scenario, json.dumps(values, separators=(",", ":")), label


def run_cohort_file(root, rows):
    with (root / "full750.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("task_id", "scenario_id", "params_json", "expected_label"), *rows])
    add_settings(root, '[cases]\ncohort_file = "full750.csv"')
    ran = chartaudit("run", "--study", root)
    assert ran.status == 0, ran.err
    return ran, table(root, "cases").merge(table(root, "references"), how="left").set_index("task_id")


@pytest.mark.demo
def test_a_cohort_file_runs_on_the_demo_against_its_own_labels(demo_copy):
    injured = {"subject_id": 10003400, "hadm_id": 23559586}
    never_in_icu = {"subject_id": 10000032, "hadm_id": 22595853}
    rows = [
        published_row("post-ct-aki", injured, "YES"),
        published_row("post-ct-aki", never_in_icu, "INDETERMINATE_LACK_OF_DATA"),
        published_row("renal-trajectory", injured, ""),
        published_row("post-ct-aki", {"subject_id": 10000032, "hadm_id": 23559586}, "NO"),
        published_row("renal-trajectory", {"subject_id": 1}, "NO"),
    ]
    ran, cases = run_cohort_file(demo_copy, rows)
    tasks = [row[0] for row in rows]
    assert cases.loc[tasks[:3], "verdict"].tolist() == ["yes", "lack_of_data", pd.NA]
    assert cases.loc[tasks[0], ["rule_verdict", "source", "comparable"]].tolist() == ["no", "imported", False]
    assert sorted(table(demo_copy, "missing_cases")["task_id"]) == sorted(tasks[3:])
    assert "2 listed cases are not in the source" in ran.out
    assert "Not strictly comparable" in ran.out

    study = Study.open(demo_copy)
    for attempt in find_attempts(study, table(demo_copy, "attempts")["attempt_id"].tolist()):
        assert {policy.origin for policy in load_policies(study.store, attempt.corpus)} == {"standard"}
        assert "protocol" not in attempt.instructions


def test_a_cohort_file_takes_every_published_parameter_schema(full_run, tmp_path):
    root = shutil.copytree(full_run[0], tmp_path / "study")
    one_each = {spec.parameters: spec.id for spec in load_specs().values()}
    planted = table(root, "cases").groupby("scenario").first().loc[list(one_each.values())]
    rows = [
        published_row(scenario, dict(pair.split("=") for pair in text.split(", ")), "NO")
        for scenario, text in planted["parameters"].items()
    ]
    _, cases = run_cohort_file(root, rows)
    assert len(rows) == 8
    assert sorted(cases["case_id"]) == sorted(planted["case_id"])
    assert set(cases["source"]) == {"imported"}


@pytest.mark.demo
def test_a_check_of_a_sound_scenario_loads_no_large_library(demo_copy):
    code = (
        "import sys; from orchestration.cli import app\n"
        "for verb in ('new', 'check'):\n"
        "    assert not app(['scenario', verb, 'my-audit', '--study', sys.argv[1]], standalone_mode=False)\n"
        "assert not (loaded := {'dagster', 'great_expectations', 'pandas'} & sys.modules.keys()), loaded"
    )
    subprocess.run([sys.executable, "-c", code, demo_copy], check=True)
