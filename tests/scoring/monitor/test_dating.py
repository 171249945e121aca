"""The day that a new case belongs to."""

from datetime import date
from types import SimpleNamespace

import pandas as pd
import pytest

from chartaudit.scenarios.rulings import rulings_file
from chartaudit.sources.source import table_file
from scoring.monitor.new_cases import ends_of

JANUARY, MARCH = pd.Timestamp("2026-01-05"), pd.Timestamp("2026-03-05")
STAY = pd.Timedelta(days=2)
# Patient 2 is in hospital. An old stay of patient 3 lacks its end.
ADMISSIONS = [
    (1, 10, JANUARY, JANUARY + STAY),
    (1, 11, MARCH, MARCH + STAY),
    (2, 20, JANUARY, JANUARY + STAY),
    (2, 21, MARCH, None),
    (3, 30, JANUARY, None),
    (3, 31, MARCH, MARCH + STAY),
]


@pytest.mark.parametrize(
    "parameters",
    [["subject_id"], ["subject_id", "window_start", "window_end"], ["subject_id", "hadm_id", "stay_id"]],
)
def test_a_case_is_dated_by_its_discharge_and_waits_for_it(tmp_path, parameters):
    spec = SimpleNamespace(id="s", slug="s", parameters=parameters)
    admissions = pd.DataFrame(ADMISSIONS, columns=["subject_id", "hadm_id", "admittime", "dischtime"])
    cases = admissions[1::2].assign(stay_id=7, window_start=JANUARY)
    files = {
        table_file(tmp_path, "admissions"): admissions,
        table_file(tmp_path, "patients"): cases[["subject_id"]],
        rulings_file(tmp_path, spec): cases.assign(window_end=cases["dischtime"].fillna(MARCH)),
    }
    for path, rows in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        rows.to_parquet(path)
    study, source = SimpleNamespace(cache=tmp_path), SimpleNamespace(kind="restricted")
    ends = ends_of(SimpleNamespace(study=study, source=source), spec)
    assert [ends[name] for name in sorted(ends)] == [date(2026, 3, 7), None, date(2026, 3, 7)]
