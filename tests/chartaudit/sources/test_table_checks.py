import subprocess
import sys
from importlib import import_module

import pytest

from chartaudit.chart.database import connect
from chartaudit.sources.check_report import importing_checks
from chartaudit.sources.ingest import ingest
from chartaudit.sources.table_checks import check_tables
from tests.support.sources import ADMISSIONS, ANN, BEN, NOON, lab, note, write_source

LABS = [lab(n) for n in range(20)]
EARLIER = "2150-03-09 00:00:00"


@pytest.fixture(scope="module", autouse=True)
def _library():
    """Imported as a run imports it, and not by every worker while it collects the tests."""
    with importing_checks():
        import_module("chartaudit.sources.table_validation")


@pytest.fixture
def check(study, tmp_path):
    def reports(synthetic=True, progress=lambda line: None, **tables):
        source = ingest(study, [write_source(tmp_path / "mimic", **tables)], synthetic=synthetic)
        return check_tables(study.cache, source, progress)

    return reports


def failures(reports):
    assert all(report.passed == (not report.failures) for report in reports.values())
    return [failure.partition(". ")[0] for report in reports.values() for failure in report.failures]


def test_broken_tables_fail_with_table_column_count_and_example(check):
    reports = check(
        admissions=[*ADMISSIONS, ADMISSIONS[0]],
        d_labitems=[{"itemid": 50912, "label": "Sodium"}],
        labevents=[lab(1, itemid=7), lab(2, subject_id=None), lab(3, subject_id=BEN)],
        omr=[{"subject_id": ANN, "chartdate": "2150-01-01", "seq_num": n} for n in range(11)] * 2,
        services=[{"subject_id": 5, "hadm_id": 6, "transfertime": NOON}],
        d_items=[{"itemid": 221214, "label": "MRI"}],
        discharge=[note(1, text=None, charttime=None)],
    )
    label = "another label than their itemid has in MIMIC-IV v2.2 and v3.1"
    tenth = "more than the 10% allowed"
    assert failures(reports) == [
        "admissions.hadm_id: 1 of 3 rows has the hadm_id of an earlier row (such as hadm_id 7001)",
        f"d_labitems.label: 1 of 1 rows has {label} (such as itemid 50912)",
        "labevents.subject_id: 1 of 3 rows has no subject_id (such as labevent_id 2)",
        f"labevents.hadm_id: 1 of 3 rows has another patient's hadm_id (such as hadm_id 7001), {tenth}",
        f"labevents.itemid: 1 of 3 rows has itemid values that d_labitems lacks (such as itemid 7), {tenth}",
        "omr.*: 11 of 22 rows have every value of an earlier row, among the first 200 patients, "
        "more than the 40% allowed",
        f"services.subject_id: 1 of 1 rows has subject_id values that patients lacks "
        f"(such as subject_id 5), {tenth}",
        f"services.hadm_id: 1 of 1 rows has hadm_id values that admissions lacks "
        f"(such as hadm_id 6), {tenth}",
        f"d_items.label: 1 of 1 rows has {label} (such as itemid 221214)",
        "discharge.charttime: 1 of 1 rows has no charttime (such as note_id DS-1), more than the 50% allowed",
        f"discharge.text: 1 of 1 rows has no text (such as note_id DS-1), {tenth}",
    ]


def test_an_empty_required_table_and_one_cut_by_a_spreadsheet_fail(check, monkeypatch):
    monkeypatch.setattr("chartaudit.sources.table_expectations.FULL_SPREADSHEET", len(LABS))
    reports = check(admissions=[], omr=[], labevents=[row | {"hadm_id": None} for row in LABS])
    assert failures(reports) == [
        "admissions has no rows, and every study needs them.",
        "labevents has exactly 20 rows, so a spreadsheet has cut it short",
    ]
    assert reports["omr"].oddities == {"empty table": 1}


def test_what_real_records_have_is_counted_and_passes(check):
    stay = {"subject_id": ANN, "hadm_id": 7001, "intime": NOON}
    reports = check(
        admissions=[
            *ADMISSIONS,
            ADMISSIONS[0] | {"hadm_id": 7003, "admittime": "2150-03-11 00:00:00", "dischtime": EARLIER},
            ADMISSIONS[1] | {"hadm_id": 7004, "hospital_expire_flag": 1},
        ],
        labevents=[
            *LABS,
            lab(20, hadm_id=None, value="___"),
            lab(21, hadm_id=9, storetime=EARLIER),
            lab(22, subject_id=BEN, value=None, valuenum=None, comments="NEGATIVE"),
        ],
        # Another release: a third of its patients are not in this one.
        edstays=[
            stay | {"stay_id": 1},
            stay | {"stay_id": 2},
            stay | {"stay_id": 3, "subject_id": 5, "hadm_id": 6},
        ],
        triage=[{"subject_id": ANN, "stay_id": 1, "temperature": 36.8, "o2sat": 9322}],
    )
    assert failures(reports) == []
    assert {name: set(report.oddities) for name, report in reports.items() if report.oddities} == {
        "admissions": {
            "rows with dischtime before admittime",
            "rows with a death with no deathtime",
            "rows with an admittime inside an earlier admission",
        },
        "labevents": {
            "rows with no hadm_id",
            "rows with hadm_id values that admissions lacks",
            "rows with another patient's hadm_id",
            "rows with storetime before charttime",
            "rows with a redacted value beside a valuenum",
            "rows with comments in place of a value",
        },
        "edstays": {
            "rows with subject_id values that patients lacks",
            "rows with hadm_id values that admissions lacks",
        },
        "triage": {"rows with a temperature that looks like Celsius", "rows with o2sat outside 0 to 100"},
    }
    assert {count for report in reports.values() for count in report.oddities.values()} == {1}


def test_one_row_counts_for_all_of_its_kind_up_to_the_very_limit(check):
    def labs(strays):
        return [lab(n, hadm_id=9 if n < strays else 7001 if n < 300 else None) for n in range(400)]

    assert check(labevents=labs(30))["labevents"].oddities == {
        "rows with no hadm_id": 100,
        "rows with hadm_id values that admissions lacks": 30,
    }
    assert "31 of 300 rows have hadm_id values" in failures(check(labevents=labs(31)))[0]


def test_a_report_quotes_no_restricted_record(check):
    broken = {"labevents": [lab(4711, subject_id=4712, hadm_id=4713)] * 2}
    assert all("471" in failure for failure in failures(check(**broken)))
    hidden = failures(check(synthetic=False, **broken))
    assert len(hidden) == 3
    assert "471" not in "".join(hidden)


def test_a_table_is_checked_again_only_when_it_or_its_parent_changes(check, capsys):
    assert check(labevents=LABS)["labevents"].passed
    lines = []
    assert not check(labevents=LABS, admissions=ADMISSIONS[1:], progress=lines.append)["labevents"].passed
    assert [line.split()[1] for line in lines] == ["admissions", "labevents"]
    assert tuple(capsys.readouterr()) == ("", "")


def test_an_unchanged_source_does_not_import_great_expectations(check, study):
    check()
    script = """
import pathlib, sys
from chartaudit.sources.table_checks import check_tables
from chartaudit.sources.source import read_source
from chartaudit.study.folder import Study
study = Study(pathlib.Path(sys.argv[1]))
assert len(check_tables(study.cache, read_source(study.cache))) == 3
assert "great_expectations" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script, study.root], check=True)


@pytest.mark.demo
@pytest.mark.slow
def test_the_open_demo_passes(study, demo_folder):
    source = ingest(study, [demo_folder], synthetic=False)
    reports = check_tables(study.cache, source)
    assert (source.kind, len(reports), source.tables["labevents"].rows) == ("open-demo", 37, 107_727)
    assert failures(reports) == []
    assert reports["labevents"].oddities["rows with no hadm_id"] == 28_420


def test_a_judgment_is_shared_only_by_expectations_that_test_the_same():
    import great_expectations.expectations as gxe
    from great_expectations.expectations.row_conditions import Column

    from chartaudit.sources import table_validation
    from chartaudit.sources.validation import unexpected_rows

    rows = "from (values (1, 2, 'x'), (2, null, 'y'), (null, 1, null), (3, 3, 'x')) as given(a, b, c)"
    suite = [
        *(gxe.ExpectColumnValuesToNotBeNull(column=name) for name in "abc"),
        *(gxe.ExpectColumnValuesToBeNull(column=name) for name in "abc"),
        *(
            gxe.ExpectColumnValuesToBeNull(column=name, row_condition=condition)
            for name in "ab"
            for condition in (Column("a") == 2, Column("a") > 2, Column("b") == 2, Column("c").is_null())
        ),
        *(
            gxe.ExpectColumnPairValuesAToBeGreaterThanB(column_A=one, column_B=other, or_equal=or_equal)
            for one, other in ("ab", "ba")
            for or_equal in (True, False)
        ),
    ]
    with connect() as database:
        for given, expectations in ((rows, suite[:14]), (f"{rows} where a + b > 0", suite[14:])):
            kinds, shared = table_validation._judged(database, given, expectations)
            alone = unexpected_rows(kinds, expectations)
            assert [list(found.index) for _, found in shared] == [list(found.index) for _, found in alone]


@pytest.mark.parametrize("key", range(4))
def test_a_repeated_key_is_found_when_keys_are_compared_in_parts(check, monkeypatch, key):
    monkeypatch.setattr("chartaudit.sources.table_validation.HASHES_AT_ONCE", 4)
    assert failures(check(labevents=[*LABS, lab(key, value="2")])) == [
        "labevents.labevent_id: 1 of 21 rows has the labevent_id of an earlier row "
        f"(such as labevent_id {key})"
    ]
