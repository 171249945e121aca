import re

import duckdb
import pytest

from chartaudit.chart.codes import CODE_LISTS
from chartaudit.scenarios.checks import row_names
from chartaudit.scenarios.policies import load_corpus
from chartaudit.scenarios.spec import SHIPPED
from dbt_project.criteria import read_criteria
from tests.support.mutation import mutants_of

# In the published order: parameters, whether notes decide, must-not items, and those for code.
PUBLISHED = {
    "advanced-imaging": ("subject_id hadm_id", True, 5, 5),
    "post-ct-aki": ("subject_id hadm_id", False, 6, 4),
    "pe-workup": ("subject_id hadm_id", True, 8, 0),
    "discharge-audit": ("note_id hadm_id", True, 4, 0),
    "renal-trajectory": ("subject_id", False, 3, 1),
    "sepsis-bundle": ("subject_id hadm_id", False, 5, 4),
    "readmission-30d": ("subject_id hadm_id", False, 5, 5),
    "empiric-abx": ("subject_id hadm_id", False, 4, 2),
    "med-reconciliation": ("subject_id hadm_id stay_id", True, 4, 2),
    "dka-resolution": ("subject_id hadm_id stay_id", False, 3, 3),
    "hfref-gdmt": ("subject_id hadm_id", True, 3, 1),
    "stroke-time-targets": ("subject_id hadm_id stay_id", True, 3, 2),
    "he-precipitant": ("subject_id hadm_id", True, 4, 1),
    "overdose-disposition": ("subject_id stay_id hadm_id", True, 4, 3),
    "icu-delirium": ("subject_id hadm_id stay_id", False, 3, 2),
    "goals-of-care": ("subject_id hadm_id", True, 3, 3),
    "anticoag-reversal": ("subject_id hadm_id", True, 6, 3),
    "pneumonia-curb65": ("subject_id hadm_id", False, 5, 2),
    "hyperkalemia-management": ("subject_id hadm_id k_anchor_time", False, 3, 3),
    "postop-complications": ("subject_id hadm_id procedure_time", True, 4, 2),
    "transfusion-audit": ("subject_id hadm_id", False, 3, 3),
    "eol-goal-concordance": ("subject_id hadm_id", True, 3, 2),
    "sepsis-source-abx": ("subject_id hadm_id", True, 5, 2),
    "frequent-admitter": ("subject_id window_start window_end", True, 4, 2),
    "ams-workup": ("subject_id hadm_id", True, 4, 2),
}


def test_spec_keeps_the_published_shape(spec):
    parameters, notes_decide, must_not, for_code = PUBLISHED[spec.id]
    assert spec.number == list(PUBLISHED).index(spec.id) + 1
    assert " ".join(spec.parameters) == parameters
    assert (spec.notes == "decisive") == notes_decide
    assert len(spec.must_not) == must_not
    assert sum(bool(item.checks or item.why_not_code) for item in spec.must_not) == for_code
    assert not any(item.checks and item.why_not_code for item in spec.must_not)


def test_every_checked_item_has_a_mutant(spec):
    assert {mutant.item for mutant in mutants_of(spec)} == {item.id for item in spec.must_not if item.checks}


def test_every_row_set_is_used(spec):
    assert set(spec.row_sets) <= {name for check in spec.checks for name in row_names(check)}


def test_rule_has_boundary_tests(spec):
    assert f"model: {spec.slug}__rule" in (SHIPPED / spec.id / "boundaries.yaml").read_text()


def test_every_threshold_is_in_a_governing_policy(spec, study):
    policies = {
        policy.id: " ".join(policy.text.split()) for policy in load_corpus(study).for_scenario(spec.id)
    }
    assert f"local-{spec.id}" in spec.policies
    assert set(spec.policies) <= set(policies)
    for criterion in read_criteria(spec):
        if criterion.kind == "number":
            assert criterion.policy in spec.policies, criterion
            assert criterion.wording in policies[criterion.policy], criterion
            assert criterion.value in re.findall(r"-?\d+(?:\.\d+)?", criterion.wording), criterion


def test_every_criterion_is_used(spec):
    sql = "".join(path.read_text() for path in (SHIPPED / spec.id).glob("*.sql"))
    assert {c.name for c in read_criteria(spec) if not re.search(rf"""['"]{c.name}['"]""", sql)} == set()


@pytest.fixture(scope="session")
def dictionaries(demo_folder):
    def read(table, columns):
        (path,) = demo_folder.rglob(f"{table}.csv*")
        return duckdb.sql(f"select {columns} from read_csv('{path}', all_varchar = true)").fetchall()

    codes = read("d_icd_diagnoses", "icd_version, icd_code") + read(
        "d_icd_procedures", "icd_version, icd_code"
    )
    return {
        "itemid": dict(read("d_labitems", "itemid, label") + read("d_items", "itemid, label")),
        **{f"icd{v}": "\n" + "\n".join(code for version, code in codes if version == v) for v in ("9", "10")},
    }


@pytest.mark.demo
def test_itemids_and_codes_are_in_the_dictionaries(spec, dictionaries):
    criteria = read_criteria(spec)
    items = [(c.value, c.meaning) for c in criteria if c.kind == "itemid"]
    items += [(e["itemid"], e["label"]) for s in spec.searches.values() for e in s.examples if "itemid" in e]
    assert items == [(itemid, dictionaries["itemid"].get(itemid)) for itemid, _ in items]

    # The demo's dictionaries end in 2019.
    codes = [
        (c.kind, c.value) for c in criteria if "icd" in c.kind and not c.meaning.endswith("(since 2020)")
    ]
    codes += [(kind, code) for kind in ("icd9", "icd10") for code in getattr(spec.codes_only, kind)]
    assert [code for kind, code in codes if not re.search(f"\n{code}", dictionaries[kind])] == []


@pytest.mark.demo
@pytest.mark.parametrize("seed", ["lab_items", "vital_items", "known_labels"])
def test_shared_itemids_are_in_the_dictionaries(seed, dictionaries):
    path = CODE_LISTS / f"{seed}.csv"
    items = duckdb.sql(f"select itemid, label from read_csv('{path}', all_varchar = true)").fetchall()
    assert items == [(itemid, dictionaries["itemid"].get(itemid)) for itemid, _ in items]
