import csv
import json
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chartaudit.scenarios.listings import follows_published_rules, read_listing, split_by_source
from chartaudit.scenarios.spec import load_specs
from chartaudit.sources.ingest import ingest
from chartaudit.study.errors import BadInput
from chartaudit.study.folder import Study
from chartaudit.study.settings import CaseSettings
from tests.support.sources import NOON, lab, write_source

SETTINGS = CaseSettings(cohort_file="cohort.csv")
SPEC = load_specs()["frequent-admitter"]
CLEAN = {"subject_id": "1", "window_start": "2150-03-01 00:00:00", "window_end": "2150-04-01 08:05:00"}


def write(study, *rows, name="cohort.csv"):
    with (study.root / name).open("w", newline="") as file:
        csv.writer(file).writerows([("task_id", "scenario_id", "params_json", "expected_label"), *rows])


def row(task="t", scenario=SPEC.id, label="YES", **changes):
    return task, scenario, json.dumps(CLEAN | changes), label


def test_other_spellings_give_the_same_case(study):
    write(study, row(scenario="24", subject_id=1.0, window_start="2150/3/1", window_end="2150-04-01T8:05"))
    (case,) = read_listing(study, SPEC, SETTINGS)
    assert (case.parameters, case.label, case.task_id) == (CLEAN, "yes", "t")


@pytest.mark.parametrize("zone", [" UTC", "+00:00", "Z", "-05"])
def test_ids_and_times_are_read_as_in_tables(study, zone):
    write(study, row(subject_id="2.9e+07", window_end=CLEAN["window_end"] + zone))
    assert read_listing(study, SPEC, SETTINGS)[0].parameters == CLEAN | {"subject_id": "29000000"}


def test_a_list_keeps_to_one_clock_with_itself_and_the_source(study, tmp_path):
    write(study, row(window_end=f"{NOON}Z"), row(subject_id=2, window_end=f"{NOON}-05:00"))
    with pytest.raises(BadInput, match=r"UTC in .*row 2, but -05:00 in .*row 3"):
        read_listing(study, SPEC, SETTINGS)
    write(study, row(window_end=f"{NOON}-05:00"))
    ingest(
        study, [write_source(tmp_path / "mimic", labevents=[lab(1, charttime=f"{NOON}Z")])], synthetic=False
    )
    with pytest.raises(BadInput, match=r"UTC in .*labevents\.csv, line 2.* but -05:00 in .*row 2"):
        split_by_source(study.cache, read_listing(study, SPEC, SETTINGS))


@given(st.datetimes(datetime(2100, 1, 1), datetime(2215, 1, 1)), st.sampled_from(" T"))
def test_any_time_is_read_as_duckdb_prints_it(tmp_path_factory, moment, separator):
    study = Study.open(tmp_path_factory.mktemp("any"))
    write(study, row(window_end=moment.isoformat(separator, "seconds")))
    assert read_listing(study, SPEC, SETTINGS)[0].parameters["window_end"] == f"{moment:%F %T}"


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (row(), "row 3 lists the same case as row 2"),
        (row(scenario="frequent-admiter"), "row 3: There is no scenario .* Did you mean frequent-admitter"),
        (row(label="ESCALATE", subject_id=2), "row 3: 'ESCALATE' is not a verdict"),
        (row(subject_id="1.0E+07"), "row 3: subject_id is '1.0E.07', not a whole number"),
        (row(window_end="01/04/2150"), "row 3: window_end .* year first"),
        (row(window_end="2150-02-30"), "row 3: window_end"),
        (row(hadm_id="2"), "row 3: the parameters of frequent-admitter are subject_id, window_start"),
        (("t", SPEC.id, "[]", "NO"), "row 3: params_json is not a JSON object"),
    ],
)
def test_a_bad_row_is_named(study, bad, message):
    write(study, row(), bad)
    with pytest.raises(BadInput, match=message):
        read_listing(study, SPEC, SETTINGS)


def test_ids_choose_among_the_rows(study):
    settings = CaseSettings(cohort_file="cohort.csv", cohort_ids="dev.csv")
    write(study, row("a"), row("b", subject_id=2), row("c", subject_id=3))
    (study.root / "dev.csv").write_text("task_id\nC\na\n")
    assert [case.task_id for case in read_listing(study, SPEC, settings)] == ["a", "c"]
    (study.root / "dev.csv").write_text("task_id\nc\na\nz\n")
    with pytest.raises(BadInput, match=r"dev.csv, row 4: this task_id is not in cohort.csv"):
        read_listing(study, SPEC, settings)


def test_only_labels_bring_the_published_rules(study):
    write(study, row(label=""))
    assert not follows_published_rules(study, SPEC, SETTINGS)
    write(study, row(label=""), row(subject_id=2))
    assert follows_published_rules(study, SPEC, SETTINGS)
