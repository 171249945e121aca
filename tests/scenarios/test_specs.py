import re

import duckdb
import pytest

from chartaudit.chart.codes import CODE_LISTS
from chartaudit.scenarios.checks import Cites, Role, row_names
from chartaudit.scenarios.criteria import read_criteria
from chartaudit.scenarios.custom.vetting import vet_policies
from chartaudit.scenarios.policies import load_corpus
from dbt_project.scenario_models import scenario_models
from tests.support.mutation import mutants_of

SUMMARIES, OTHER_NOTES = {"discharge", "summary", "summaries"}, {"notes", "other_notes"}
ONLY_SUMMARIES = {"hfref-gdmt": ["fraction-from-codes"]}
"""Its protocol takes an ejection fraction only from a discharge summary or a radiology report."""


def test_an_item_is_checked_by_code_or_says_why_not_but_never_both(spec):
    assert [item.id for item in spec.must_not if item.checks and item.why_not_code] == []


def test_every_checked_item_has_a_mutant(spec):
    assert {mutant.item for mutant in mutants_of(spec)} == {item.id for item in spec.must_not if item.checks}


def test_every_row_set_is_used(spec):
    used = {
        name for each in spec.overturners for name in (*each.rows, *each.if_any, *each.if_none, each.during)
    }
    assert set(spec.row_sets) <= used | {name for check in spec.checks for name in row_names(check)}
    assert {*spec.spans, *spec.facts} <= used


def test_a_check_that_accepts_a_summary_accepts_the_other_notes_too(spec):
    """Being asked to read the summary is another matter."""
    narrow = [
        item.id
        for item in spec.must_not
        for check in item.checks
        if isinstance(check, Cites | Role) and SUMMARIES & {*check.rows} and not OTHER_NOTES & {*check.rows}
    ]
    assert narrow == ONLY_SUMMARIES.get(spec.id, [])


def test_every_threshold_is_in_a_governing_policy(spec, study):
    assert f"local-{spec.id}" in spec.policies
    assert [c.name for c in read_criteria(spec.folder) if c.kind == "number" and not c.wording] == []
    vet_policies(spec, load_corpus(study))


def test_the_rule_reads_every_criterion_file_and_step(spec):
    read = {path for model in scenario_models(spec).values() for path in model.written_in}
    assert read == set(spec.folder.rglob("*.sql"))
    sql = "".join(path.read_text() for path in read)
    steps = [path.stem.partition("_")[2] for path in read if path.parent != spec.folder]
    assert [step for step in steps if not re.search(rf"(from|join) {step}\b", sql)] == []
    assert {
        c.name for c in read_criteria(spec.folder) if not re.search(rf"""['"]{c.name}['"]""", sql)
    } == set()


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
    criteria = read_criteria(spec.folder)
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
