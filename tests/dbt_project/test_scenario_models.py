"""Reading a scenario's folder, which needs no dbt."""

import pytest

from chartaudit.scenarios.custom.starting import copy_scenario
from chartaudit.scenarios.spec import read_spec
from chartaudit.study.errors import BadInput
from dbt_project.scenario_models import explain, scenario_models, with_boundaries


@pytest.fixture
def spec(tmp_path):
    copy_scenario(tmp_path / "mine", "post-ct-aki")
    return read_spec(tmp_path / "mine")


def test_steps_and_unread_files_are_no_models(spec):
    (spec.folder / "scratch.sql").write_text("{{ ref('nothing') }}")
    assert set(scenario_models(spec)) == {
        f"mine__{name}" for name in ("criteria", "candidates", "cases", "rule")
    }


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("rule/02_scans.sql", "\nfrom {{ ref('stg_pox') }}", "02_scans.sql:2: There is no model 'stg_pox'"),
        ("rule/02_scans.sql", " ;\n", "02_scans.sql:1: It is empty"),
        ("rule/scans.sql", "select 1", "scans.sql: Give a step a number"),
        ("candidates.sql", "from {{ ref('cases') }}", "These read each other"),
        ("boundaries.yaml", "unit_tests: [", "boundaries.yaml:1: Not valid YAML"),
        ("boundaries.yaml", "- name: x", "Give `unit_tests`"),
        ("boundaries.yaml", "unit_tests: [{given: [input: ref('cultures')]}]", "'cultures' is not there"),
    ],
)
def test_a_mistake_is_named_with_its_file(spec, name, text, message):
    (spec.folder / name).write_text(text)
    with pytest.raises(BadInput, match=message):
        with_boundaries(spec, scenario_models(spec))


def test_a_databases_error_is_traced_to_its_step(spec):
    (step := spec.folder / "rule" / "02_scans.sql").write_text("select 1,\n    scanned_on as scanned_at")
    output = 'Binder Error: Referenced column "scanned_on" not found\nLINE 40:     scanned_on as scanned_at'
    assert explain(spec, scenario_models(spec)["mine__rule"], None, output).startswith(
        f"{step}:2: Referenced"
    )


def test_a_name_in_an_error_is_sought_as_a_whole_word(spec):
    (step := spec.folder / "rule" / "02_scans.sql").write_text(
        "select 1 as hours\nfrom {{ source('ours', 'x') }}"
    )
    output = "Compilation Error: It depends on a source named 'ours.x' which was not found"
    assert explain(spec, scenario_models(spec)["mine__rule"], None, output).startswith(f"{step}:2: ")
