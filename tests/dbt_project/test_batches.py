"""Rules decide the same, however many ranges of patients they are built in."""

import shutil

import pytest

from chartaudit.scenarios.rulings import read_rulings, read_verdicts
from chartaudit.scenarios.sources import load_source
from chartaudit.scenarios.spec import load_specs
from chartaudit.sources.source import read_source
from chartaudit.study.folder import Study
from chartaudit.study.settings import CaseSettings, Settings
from dbt_project import batches
from dbt_project.rules import build_rules
from tests.support.sources import ANN, BEN, NOON, lab, note, write_source


@pytest.mark.parametrize(
    ("size", "ranges"), [(100, []), (7, [(batches.LOWEST, BEN - 1), (BEN, batches.HIGHEST)])]
)
def test_batches_leave_out_no_id_and_split_no_patient(study, tmp_path, monkeypatch, size, ranges):
    labs = [lab(n, subject_id=[ANN, BEN][n % 2]) for n in range(8)]
    folder = write_source(tmp_path / "source", labevents=labs)
    monkeypatch.setattr(batches, "ROWS_PER_BATCH", size)
    assert (
        batches.batches_of(study.cache, load_source(study, Settings(data={"mimic": [str(folder)]}), []))
        == ranges
    )


@pytest.mark.slow
def test_a_source_has_notes_even_for_a_batch_that_has_none(study, tmp_path, monkeypatch):
    ben = {"subject_id": BEN, "hadm_id": 7002}
    stay = ben | {"stay_id": 8002}
    folder = write_source(
        tmp_path / "source",
        discharge=[note(1, hadm_id=7001)],
        d_items=[{"itemid": 220179, "label": "Systolic"}, {"itemid": 225168, "label": "Red cells"}],
        labevents=[lab(1, **ben, itemid=51222, valuenum=9)],
        chartevents=[stay | {"itemid": 220179, "charttime": NOON, "valuenum": 120}],
        inputevents=[stay | {"itemid": 225168, "starttime": NOON, "amount": 350}],
    )
    source, spec = (
        load_source(study, Settings(data={"mimic": [str(folder)]}), []),
        load_specs()["transfusion-audit"],
    )
    monkeypatch.setattr(batches, "ROWS_PER_BATCH", 4)
    build_rules(study, source, [spec], CaseSettings())
    assert batches.batches_of(study.cache, source)[1][0] == BEN
    assert list(read_verdicts(study.cache, spec).values()) == ["lack_of_data"]


@pytest.mark.slow
def test_batched_rulings_are_the_whole_rulings(full_run, study, monkeypatch):
    whole, specs = Study(full_run[0]), list(load_specs().values())
    shutil.copytree(whole.cache / "mimic", study.cache / "mimic")
    shutil.copy(whole.cache / "planted.json", study.cache)
    source = read_source(study.cache)
    monkeypatch.setattr(batches, "ROWS_PER_BATCH", sum(t.rows for t in source.tables.values()) * 2 // 5)
    build_rules(study, source, specs, CaseSettings())
    assert len(batches.batches_of(study.cache, source)) == 3
    for spec in specs:
        expected, found = (read_rulings(s.cache, spec, read_verdicts(s.cache, spec)) for s in (whole, study))
        assert len(found) >= 30
        assert found == expected, spec.id
