"""A large source's rules decide only a pool of the candidates, and its cases are none the worse."""

import dagster as dg
import pytest

from chartaudit.chart.vocabulary import ITEMS
from chartaudit.scenarios import pools, sampling
from chartaudit.scenarios.cases import cohort_of
from chartaudit.scenarios.rulings import read_rulings, read_verdicts
from chartaudit.scenarios.salt import salt_file, secret_salt
from chartaudit.scenarios.sources import load_source
from chartaudit.scenarios.spec import load_specs
from chartaudit.study.errors import ChartauditError
from chartaudit.study.settings import CaseSettings, Settings
from dbt_project import batches
from dbt_project.pools import AS_VIEWS, WHOLE, WITHOUT_REFS, find_candidates
from dbt_project.project import lineage, shared_models, versions_of
from dbt_project.rules import build_rules
from dbt_project.scenario_models import scenario_models
from orchestration.definitions import study_definitions
from orchestration.instance import open_instance
from tests.support.sources import LAB_ITEMS, NOON, lab, note, write_source

SPEC = load_specs()["transfusion-audit"]
TRANSFUSED = 90
EMPTY = ("outputevents", "diagnoses_icd", "d_icd_diagnoses", "procedures_icd", "d_icd_procedures")


@pytest.fixture
def source(study, tmp_path, monkeypatch):
    """Every other patient is anaemic. The only note is that of a patient who is no candidate."""
    monkeypatch.setattr(pools, "LARGE_SOURCE", 100)
    monkeypatch.setattr(sampling, "FIRST_POOL", 20)
    monkeypatch.setattr(batches, "ROWS_PER_BATCH", 100)
    admitted = [{"subject_id": n, "hadm_id": 7000 + n} for n in range(TRANSFUSED + 1)]
    stays = [one | {"stay_id": 8000 + n} for n, one in enumerate(admitted[1:])]
    folder = write_source(
        tmp_path / "source",
        patients=[{"subject_id": one["subject_id"]} for one in admitted],
        admissions=[one | {"admittime": NOON} for one in admitted],
        **{table: [] for table in EMPTY},
        discharge=[note(1, **admitted[0])],
        d_labitems=[*LAB_ITEMS, {"itemid": 51222, "label": "Hemoglobin", "fluid": "Blood"}],
        d_items=[{"itemid": itemid, "label": ITEMS[itemid].label} for itemid in (220179, 225168)],
        labevents=[
            *(lab(n, **one, itemid=51222, valuenum=[6, 9][n % 2]) for n, one in enumerate(admitted)),
            *(lab(100 + n, **one) for n, one in enumerate(admitted)),
        ],
        chartevents=[stay | {"itemid": 220179, "charttime": NOON, "valuenum": 120} for stay in stays],
        inputevents=[stay | {"itemid": 225168, "starttime": NOON, "amount": 350} for stay in stays],
    )
    return load_source(study, Settings(data={"mimic": [str(folder)]}), [])


@pytest.mark.slow
def test_a_pool_grows_with_the_sample_and_gives_the_cases_that_ruling_on_all_gives(study, source):
    def built(again=(), **settings):
        results, asked = [], CaseSettings(**settings)
        build_rules(study, source, [SPEC], asked, results.append, again=again)
        done = {result.model for result in results if result.outcome == "done"}
        return cohort_of(study, source, SPEC, asked), len(read_verdicts(study.cache, SPEC)), done

    few, ruled, done = built(per_scenario=2)
    assert (len(few.cases), ruled, few.candidates) == (2, 20, TRANSFUSED)
    assert built(per_scenario=2) == (few, 20, set())
    assert built(per_scenario=2, again=["lab_results"]) == (few, 20, done)
    for unbuilt in (CaseSettings(per_scenario=4), CaseSettings(per_scenario=2, rule_on_all=True)):
        with pytest.raises(ChartauditError, match="prepare_cases"):
            cohort_of(study, source, SPEC, unbuilt)

    more, ruled, _ = built(per_scenario=4)
    assert (ruled, {case.rule_verdict for case in more.cases}) == (40, {"yes", "lack_of_data"})
    assert cohort_of(study, source, SPEC, CaseSettings(per_scenario=2)) == few
    assert built(per_scenario=4, rule_on_all=True)[:2] == (more, TRANSFUSED)
    assert not (study.cache / "pools").exists()


@pytest.mark.slow
def test_scenarios_with_other_patients_each_get_the_rows_that_their_rule_reads(study, source):
    specs = [SPEC, load_specs()["renal-trajectory"]]
    build_rules(study, source, specs, CaseSettings(per_scenario=2, sampling="natural"))
    pooled = [read_rulings(study.cache, spec, read_verdicts(study.cache, spec)) for spec in specs]
    transfused, renal = ({ruling.subject_id for ruling in one.values()} for one in pooled)
    assert transfused - renal
    assert renal - transfused
    build_rules(study, source, specs, CaseSettings(per_scenario=2, rule_on_all=True))
    assert [read_rulings(study.cache, spec, one) for spec, one in zip(specs, pooled, strict=True)] == pooled


@pytest.mark.slow
def test_a_partition_of_the_ui_grows_the_pool_by_itself(study, source, tmp_path):
    def ruled_and_attempted(cases, job, **partition):
        (study.root / "chartaudit.toml").write_text(
            f"[data]\nmimic = ['{tmp_path / 'source'}']\n"
            f"[cases]\nscenarios = ['{SPEC.id}']\nper_scenario = {cases}\n"
        )
        definitions = study_definitions(study)
        with open_instance(study) as instance:
            definitions.resolve_sensor_def("follow_settings")(dg.build_sensor_context(instance))
            definitions.resolve_job_def(job).execute_in_process(instance=instance, **partition)
            made = instance.get_latest_materialization_event(dg.AssetKey("attempts"))
        attempts = made and made.asset_materialization.metadata["attempts"].value
        return len(read_verdicts(study.cache, SPEC)), attempts

    assert ruled_and_attempted(2, "prepare_cases") == (20, None)
    assert ruled_and_attempted(4, "run_systems", partition_key=f"{SPEC.id}|oracle") == (40, 4)


@pytest.mark.slow
def test_a_build_that_is_stopped_leaves_no_rulings_of_an_earlier_source(study, source):
    def stop(result):
        raise KeyboardInterrupt

    settings = CaseSettings(per_scenario=2)
    build_rules(study, source, [SPEC], settings)
    changed = source.only(set(source.tables) - {"discharge"})
    with pytest.raises(KeyboardInterrupt):
        build_rules(study, changed, [SPEC], settings, stop)
    with pytest.raises(ChartauditError, match="has not been built"):
        cohort_of(study, changed, SPEC, settings)


def test_the_patients_of_given_cases_join_those_of_the_pool(study, source, tmp_path):
    with pools.connect() as database:
        pools.write_candidates(database, "(select 5 as subject_id, 7005 as hadm_id)", study.cache, SPEC)
    asked = [(SPEC, [{"subject_id": "6"}, {"hadm_id": "7007"}], 20)]
    assert pools.write_pools(study.cache, tmp_path, asked) == {SPEC.id: {5, 6, 7}}


def test_a_study_that_drew_cases_from_all_candidates_goes_on_doing_so(study, source):
    assert pools.is_pooled(study, source, SPEC, CaseSettings())
    secret_salt(study.cache, study.store)
    assert pools.is_pooled(study, source, SPEC, CaseSettings())
    salt_file(study.store).write_text('{"format": 1, "salt": "earlier"}')
    assert not pools.is_pooled(study, source, SPEC, CaseSettings())


def test_every_shipped_rule_can_be_built_on_an_excerpt():
    models = dict(shared_models())
    for spec in load_specs().values():
        models |= scenario_models(spec)
        assert models[f"{spec.slug}__cases"].reads.count(f"{spec.slug}__candidates") == 1
    assert [name for name, model in models.items() if "'whole'" in model.text] == [WHOLE]
    assert {*AS_VIEWS, *WITHOUT_REFS} <= set(models)


@pytest.mark.slow
def test_candidates_are_found_without_the_refs_that_are_left_out(study, source):
    specs = [spec for spec in load_specs().values() if reads_one_without_refs(spec)]
    models = dict(shared_models()) | {n: m for spec in specs for n, m in scenario_models(spec).items()}
    versions = versions_of(lineage(models, models), source.fingerprint)
    find_candidates(study.cache, source, specs, models, versions, lambda _: None)
    assert {pools.count_candidates(study.cache, spec) for spec in specs} == {0}


def reads_one_without_refs(spec):
    read = lineage(shared_models() | scenario_models(spec), [f"{spec.slug}__candidates"])
    return any(model.name in WITHOUT_REFS for model in read)
