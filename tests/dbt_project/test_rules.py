"""What the one runner builds, and what it reports."""

import shutil

import pandas as pd
import pytest

from chartaudit.scenarios.catalogue import catalogue
from chartaudit.scenarios.custom.starting import copy_scenario, start_scenario
from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.scenarios.rulings import read_verdicts
from chartaudit.sources.source import read_source
from chartaudit.study.folder import Study
from chartaudit.study.settings import CaseSettings, Settings
from dbt_project import batches
from dbt_project.rules import build_rules
from dbt_project.runner import DbtFailed, Warehouse
from dbt_project.twins import build_twins

pytestmark = pytest.mark.slow


def build(study, *ids):
    """The outcome of each model and test that ran, and the mistakes."""
    results, specs = [], catalogue(study.scenarios, ids).specs
    settings = study.read_settings().cases
    mistakes = build_rules(study, read_source(study.cache), specs, settings, results.append)
    return {r.test or r.model: r.outcome for r in results if r.outcome != "current"}, mistakes


def test_one_more_listed_case_rebuilds_only_its_own_rule(small):
    study = Study.open(small)
    copy_scenario(study.scenarios / "mine", "post-ct-aki")
    # The first run was in another folder, whose seeds dbt must not go back to.
    ran, mistakes = build(study, "post-ct-aki", "mine")
    assert (ran, mistakes) == (
        {f"mine__{n}": "done" for n in ("criteria", "candidates", "cases", "rule")},
        {},
    )
    assert build(study, "post-ct-aki", "mine") == ({}, {})

    (spec,) = catalogue(study.scenarios, ["mine"]).specs
    with Warehouse(study.cache).connect() as warehouse:
        new = "select subject_id, hadm_id from stg_admissions except from mine__cases order by all"
        subject_id, hadm_id = warehouse.sql(new).fetchall()[0]
    (spec.folder / "cases.csv").write_text(f"subject_id,hadm_id\n{subject_id},{hadm_id}\n")
    assert build(study, "post-ct-aki", "mine") == ({"mine__cases": "done", "mine__rule": "done"}, {})
    assert read_verdicts(study.cache, spec)[f"mine|{subject_id}|{hadm_id}"] == "lack_of_data"


def test_a_copy_has_twins_like_its_originals(small):
    study = Study.open(small)
    copy_scenario(study.scenarios / "mine", "post-ct-aki")
    build(study, "mine")
    cases = {"scenarios": ["post-ct-aki", "mine"], "per_scenario": 6, "twins": True}
    asked = Evaluation(study, Settings(cases=cases))
    build_twins(study.cache, asked.source, asked.twinned, asked.cohorts)
    theirs, mine = (
        {(c.subject_id, c.twin_kind, c.rule_verdict) for c in t.cases} for t in asked.twins.values()
    )
    assert mine == theirs != set()


def test_a_cohort_sees_every_patient_at_once_and_may_give_evidence_as_text(small, monkeypatch):
    study = Study.open(small)
    monkeypatch.setattr(batches, "ROWS_PER_BATCH", 10_000)
    start_scenario(study.scenarios / "mine")
    (study.scenarios / "mine" / "cohort.sql").write_text(
        """select subject_id, hadm_id, stay_id, {{ named_refs(stay='ref') }} as evidence
        from {{ ref('stg_' ~ 'icustays') }} order by stay_id limit 2;"""
    )
    assert build(study, "mine")[1] == {}
    cases = Evaluation(study, Settings(cases={"scenarios": ["mine"]})).cases
    assert len(batches.batches_of(study.cache, read_source(study.cache))) > 1
    assert [case.key.evidence[0].ref for case in cases] == [
        f"icustays:{c.parameters['stay_id']}" for c in cases
    ]
    assert len(cases) == 2


def test_a_model_whose_test_fails_is_reported_and_never_counts_as_built(small):
    study, results = Study.open(small), []
    shutil.rmtree(study.cache / "dbt")
    admissions = study.cache / "mimic" / "admissions.parquet"
    pd.concat([pd.read_parquet(admissions)] * 2).to_parquet(admissions)
    specs = catalogue(study.scenarios, ["post-ct-aki"]).specs
    with pytest.raises(DbtFailed, match="unique_admission_windows_hadm_id"):
        build_rules(study, read_source(study.cache), specs, CaseSettings(), results.append)
    outcomes = {result.test or result.model: result.outcome for result in results}
    assert (outcomes["unique_admission_windows_hadm_id"], outcomes["post_ct_aki__rule"]) == (
        "failed",
        "skipped",
    )
    assert {"admission_windows", "lab_results"} & set(Warehouse(study.cache).built()) == {"lab_results"}
