"""A study's own adapter, from its draft to the chart's tables."""

import re
import shutil
import time

import dagster as dg
import duckdb
import pytest

from assets.sources import source_graph
from chartaudit.chart.own_ids import chart_id
from chartaudit.scenarios.listings import read_listing, split_by_source
from chartaudit.scenarios.spec import load_specs
from chartaudit.sources.adapters.unmapped import ADAPTED_TABLES, model_columns
from chartaudit.study.errors import BadInput
from chartaudit.study.folder import Study
from chartaudit.study.settings import CaseSettings, parse_settings
from dbt_project.adapter_models import load_adapter
from dbt_project.adapting import adapter_warehouse, prepare_source
from tests.support.cli import chartaudit

FILES = {
    "Patient.csv": "PAT_ID,PAT_NAME,HOME_PHONE,BIRTH_DATE\n007,Invented Name,555-0100,1950-01-01\n",
    "Admissions.csv": "CSN;PAT_ID;Admit time\nE 1;007;2020-01-01 10:00\n",
    "Parking.csv": "car,bay\n1,2\n",
}
TESTED = "models: [{name: patients, columns: [{name: birth_date, data_tests: [not_null]}]}]"


def drafted(folder):
    (folder / "extract").mkdir()
    for name, text in FILES.items():
        (folder / "extract" / name).write_text(text)
    ran = chartaudit("source", "new", folder / "extract", "--study", folder / "study")
    assert (ran.status, "Not recognised: parking." in ran.out) == (0, True)
    return Study.open(folder / "study")


def prepared(study):
    results = []
    return prepare_source(study, study.read_settings(), [], report=results.append), results


@pytest.fixture(scope="module")
def adapted(tmp_path_factory):
    study = drafted(tmp_path_factory.mktemp("adapted"))
    (study.sources / "models.yml").write_text(TESTED)
    return study, *prepared(study)


def test_a_draft_that_has_no_blanks_gives_restricted_tables(adapted):
    study, source, results = adapted
    assert (source.kind, set(source.tables)) == ("restricted", {"patients", "admissions"})
    found = duckdb.sql(f"select subject_id, hadm_id from '{study.cache}/mimic/admissions.parquet'").fetchall()
    assert found == [(chart_id("007"), chart_id("E 1"))]
    assert ("not_null_patients_birth_date", "done") in {(one.test, one.outcome) for one in results}


def test_no_name_or_phone_number_is_copied_into_the_study(adapted):
    copied = [str(duckdb.sql(f"from '{file}'").fetchall()) for file in adapted[0].root.rglob("*.parquet")]
    assert any("1950-01-01" in rows for rows in copied)
    assert not any("Invented" in rows or "555-0100" in rows for rows in copied)


def test_an_unchanged_source_builds_and_writes_nothing(adapted):
    study, source, _ = adapted
    before = {file: file.stat().st_mtime_ns for file in study.cache.rglob("*.parquet")}
    again, results = prepared(study)
    assert (again, {one.outcome for one in results}) == (source, {"current"})
    assert {file: file.stat().st_mtime_ns for file in before} == before


def test_dbt_starts_while_the_files_are_read_and_runs_no_model_before(adapted, tmp_path):
    study = Study.open(shutil.copytree(adapted[0].root, tmp_path / "study"))
    adapter = load_adapter(study, study.read_settings().data)
    warehouse, models = adapter_warehouse(study, adapter), list(adapter.models.values())
    raw = warehouse.cache / "raw"
    raw.rename(tmp_path / "unread")
    warehouse.file.unlink()

    def read_slowly():
        # dbt makes its database just before its first model.
        while not warehouse.file.exists():
            time.sleep(0.05)
        time.sleep(1)
        (tmp_path / "unread").rename(raw)

    results, versions = [], dict.fromkeys(adapter.models, "new")
    assert warehouse.build(models, versions, list, results.append, read_slowly) == []
    assert {one.outcome for one in results} == {"done"}


def test_dagster_has_the_way_from_a_file_to_a_table(adapted):
    assets, checks = source_graph(adapted[0], adapted[0].read_settings().data)
    reads = {
        asset.key.to_user_string(): {one.asset_key.to_user_string() for one in asset.deps} for asset in assets
    }
    assert "custom/patients" in reads["mimic/patients"]
    assert reads["custom/patients"] == {"raw/patient"}
    test = dg.AssetCheckKey(dg.AssetKey(["custom", "patients"]), "not_null_patients_birth_date")
    assert test in {check.key for check in checks}


def test_a_list_of_cases_names_the_sources_own_ids(adapted, tmp_path):
    study, sheet = adapted[0], tmp_path / "cohort.csv"
    rows = (f'renal-trajectory,"{{""subject_id"": ""{own}""}}"\n' for own in ("007", "7", "Z9"))
    sheet.write_text("scenario_id,params_json\n" + "".join(rows))
    listed = read_listing(study, load_specs()["renal-trajectory"], CaseSettings(cohort_file=str(sheet)))
    present, missing = split_by_source(study.cache, listed)
    assert [case.parameters for case in present] == [{"subject_id": str(chart_id("007"))}]
    assert [case.reason for case in missing] == [f"the source has no subject_id {own}" for own in ("7", "Z9")]


def test_a_second_draft_replaces_nothing(adapted):
    ran = chartaudit("source", "new", "--study", adapted[0].root)
    assert (ran.status, "may hold your work" in ran.err) == (2, True)


def test_a_wrong_column_is_named_with_its_line_and_the_tables_stay(adapted, tmp_path):
    study = Study.open(shutil.copytree(adapted[0].root, tmp_path / "study"))
    model, kept = study.sources / "admissions.sql", (study.cache / "mimic" / "source.json").read_bytes()
    model.write_text(text := model.read_text().replace("admit_time as", "admit_tim as"))
    line = text[: text.index("admit_tim as")].count("\n") + 1
    with pytest.raises(BadInput, match=rf"admissions.sql:{line}: .*admit_tim.*not found.*admit_time"):
        prepared(study)
    assert (study.cache / "mimic" / "source.json").read_bytes() == kept


@pytest.mark.parametrize(
    ("name", "sql", "message"),
    [
        ("emar", "select\n FILL_IN as charttime", "emar.sql:2: FILL_IN must be replaced"),
        ("labevent", "select 1", "no table of a chart.*Name it labevents.sql"),
        ("emar", "from {{ ref('mar') }}", "there is no mar.sql"),
        ("emar", "from {{ ref('emar') }}", "in a circle"),
        ("emar", "from {{ source('raw', 'parkin') }}", "reads parkin.*It has parking"),
    ],
)
def test_a_mistake_in_the_models_is_named_before_dbt_starts(tmp_path, name, sql, message):
    study = drafted(tmp_path)
    (study.sources / f"{name}.sql").write_text(sql)
    with pytest.raises(BadInput, match=message):
        prepared(study)


def test_every_spare_draft_names_only_columns_that_its_table_takes(adapted):
    drafts = [path for path in adapted[0].sources.rglob("*.sql") if path.stem in ADAPTED_TABLES]
    assert len(drafts) > 10
    for path in drafts:
        given = set(re.findall(r" as (\w+),", path.read_text()))
        assert given - set(model_columns(ADAPTED_TABLES[path.stem])) == set()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ('fhir = "a"\nomop = "b"', "only one of fhir and omop"),
        ('fhir = "a"\ntimezone = "EST"', "America/New_York"),
        ('fhir = "a"\ntimezone = "America/Boston"', "America/New_York"),
        ('mimic = "a"\ntimezone = "UTC"', "clock times"),
    ],
)
def test_settings_name_one_source_and_a_real_zone(tmp_path, data, message):
    with pytest.raises(BadInput, match=message):
        parse_settings(f"[data]\n{data}", tmp_path / "chartaudit.toml")
