import gzip
import itertools
import os
import re
import shutil

import pandas as pd
import pytest

from chartaudit.chart.schemas import TABLES
from chartaudit.sources import csv_file, open_demo, releases
from chartaudit.sources.discover import discover
from chartaudit.sources.ingest import ingest
from chartaudit.sources.source import read_source, table_file
from chartaudit.study.errors import BadInput, ChartauditError
from chartaudit.study.folder import Study
from tests.support.sources import (
    ADMISSIONS,
    BEN,
    NOON,
    PATIENTS,
    csv_text,
    lab,
    note,
    read_table,
    write_source,
    write_text,
)

LABS = [lab(1), lab(2)]


@pytest.fixture
def folder(tmp_path):
    return write_source(tmp_path / "mimic", labevents=LABS)


def run(study, *folders, synthetic=False):
    """The source, and the tables whose files were read."""
    lines = []
    source = ingest(study, folders, synthetic=synthetic, progress=lines.append)
    return source, {line.split()[1] for line in lines}


def contents(study):
    return {path.name: path.read_bytes() for path in (study.cache / "mimic").iterdir()}


def test_all_42_tables_are_found_in_any_folder_and_format(tmp_path):
    study = Study.open(tmp_path / "o'brien [1]" / "year=2150")
    folders = [tmp_path / "it's [a]*", tmp_path / "subject_id=5"]
    cells = {
        "BIGINT": "1",
        "DOUBLE": "1.5",
        "TIMESTAMP": "2150-03-10 12:00:00",
        "DATE": "2150-03-10",
        "VARCHAR": "A",
    }
    billed = {"icd_code": "4280", "icd_version": "9"}  # Anything but ICD would be marked as left over.
    rows = {
        name: {column.name: billed.get(column.name, cells[column.type]) for column in table.columns}
        for name, table in TABLES.items()
    }
    for n, (name, table) in enumerate(TABLES.items()):
        path = (
            folders[n % 2]
            / "files"
            / table.module
            / [f"{name}.csv.gz", f"{name}.CSV".upper(), f"{name}.parquet"][n % 3]
        )
        write_text(path, csv_text(name, [rows[name]]))
        if path.suffix == ".parquet":
            pd.read_csv(path, dtype={"icd_code": str}).to_parquet(path)
    source, _ = run(study, *folders)
    assert len(source.tables) == 42
    for name, row in rows.items():
        [stored] = read_table(study, name)
        assert {column: str(value) for column, value in stored.items()} == row
        assert source.tables[name].rows == 1


def test_only_changed_files_are_read_again(study, folder):
    first, read = run(study, folder)
    assert read == set(first.tables) == {"patients", "admissions", "d_labitems", "labevents"}
    assert run(study, folder) == (first, set())

    path = folder / "labevents.csv"
    path.touch()
    assert run(study, folder) == (first, {"labevents"})

    before = path.stat()
    path.write_text(path.read_text().replace("1.1", "2.2"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    edited, read = run(study, folder)
    assert read == {"labevents"}
    assert edited.fingerprint != first.fingerprint
    assert [row["valuenum"] for row in read_table(study, "labevents")] == [2.2, 2.2]

    table_file(study.cache, "patients").write_bytes(b"damaged")
    assert run(study, folder) == (edited, {"patients"})

    path.unlink()
    assert "labevents" not in run(study, folder)[0].tables
    assert read_table(study, "labevents") == []


def test_bad_input_leaves_earlier_results_intact(study, folder, tmp_path):
    source, _ = run(study, folder)
    before = contents(study)
    clean = csv_text("labevents", [lab(n) for n in range(50)])
    faults = {
        "labevents.csv.gz is truncated": {
            "labevents.csv": None,
            "labevents.csv.gz": gzip.compress(clean.encode())[:-9],
        },
        "labevents.csv lacks the column flag": {"labevents.csv": clean.replace("flag", "mark").encode()},
        "labevents.csv, line 2, column hadm_id": {"labevents.csv": clean.replace("7001", "x").encode()},
        "admissions, which every study needs": {"admissions.csv": None},
        "d_labitems, which labevents needs": {"d_labitems.csv": None},
        "two different copies of labevents: .*labevents.csv and .*labevents.csv.gz": {
            "labevents.csv.gz": gzip.compress(clean.encode())
        },
        "omr.csv.zip: a table must be .* Unpack it": {"omr.csv.zip": b"PK"},
        "itemid 50912 is not Creatinine. MIMIC-IV v3.0": {
            "d_labitems.csv": csv_text("d_labitems", [{"itemid": 50912, "label": "Sodium"}]).encode()
        },
    }
    for n, (message, files) in enumerate(faults.items()):
        broken = write_source(
            tmp_path / f"broken{n}", labevents=LABS, patients=[*PATIENTS, {"subject_id": 903}]
        )
        for name, data in files.items():
            (broken / name).unlink() if data is None else (broken / name).write_bytes(data)
        with pytest.raises(BadInput, match=message):
            run(study, broken)
        assert contents(study) == before
    assert read_source(study.cache) == source
    assert run(study, folder) == (source, set())


def test_tables_converted_before_a_failure_are_not_read_again(study, folder):
    write_source(folder, labevents=[*(lab(n) for n in range(50)), lab("x")])
    with pytest.raises(BadInput):
        run(study, folder)
    write_text(folder / "labevents.csv", csv_text("labevents", LABS))
    source, read = run(study, folder)
    assert read == {"labevents"}
    assert source.tables["patients"].rows == 2


def test_a_full_disk_is_found_before_anything_is_read(study, folder, monkeypatch):
    usage = shutil.disk_usage(folder)._replace(free=3_000_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)
    lines = []
    with pytest.raises(ChartauditError, match=r"needs about 50 MB .* has 3 MB free"):
        ingest(study, [folder], synthetic=False, progress=lines.append)
    assert lines == []


def test_progress_follows_the_bytes_within_a_table(study, folder, monkeypatch):
    monkeypatch.setattr(csv_file, "CHUNK", 20_000)
    write_source(folder, labevents=[lab(n) for n in range(3000)])
    lines = []
    ingest(study, [folder], synthetic=False, progress=lines.append)
    shares = [int(re.search(r"(\d+)%", line)[1]) for line in lines]
    assert shares == sorted(shares)
    assert shares[-1] == 100
    assert max(after - before for before, after in itertools.pairwise(shares)) < 20


def test_copies_with_the_same_rows_are_one_table(study, folder):
    write_text(folder / "packed" / "labevents.csv.gz", csv_text("labevents", LABS[::-1]))
    assert run(study, folder, folder / "packed")[0].tables["labevents"].rows == 2


def test_v3_0_is_known_by_its_row_count(study, folder, monkeypatch):
    monkeypatch.setattr(releases, "V3_0_LAB_ROWS", len(LABS))
    with pytest.raises(BadInput, match=r"rows of v3\.0.*Use v3\.1 or v2\.2"):
        run(study, folder)


def test_only_the_demos_own_rows_are_open(study, folder, tmp_path, monkeypatch):
    """An invented source stands for the demo."""
    labs = [lab(1), lab(2), lab(3, subject_id=BEN)]
    tables = run(study, write_source(folder, labevents=labs))[0].tables
    described = open_demo.describe_demo(study.cache, dict.fromkeys(tables, "")).model_dump_json()
    monkeypatch.setattr(open_demo, "DIGESTS_FILE", write_text(tmp_path / "digests.json", described))
    for change, unlike in [
        ({"labevents": labs[::-1]}, ""),
        ({"labevents": labs[:2]}, ""),
        ({"labevents": [lab(1), lab(2, comments="Not in the demo")]}, "labevents"),
        ({"labevents": [*labs, lab(4)]}, "labevents"),
        ({"labevents": [lab(1, subject_id=None)]}, "labevents"),
        ({"radiology": [note(1)]}, "radiology"),
    ]:
        source, _ = run(study, write_source(folder, **{"labevents": labs} | change))
        assert (source.kind, source.unlike_demo) == ("restricted" if unlike else "open-demo", unlike)
        assert any(f"the rows of {unlike} are not" in notice for notice in source.notices) == bool(unlike)


def test_the_real_demo_stays_open_in_shards_but_not_with_a_changed_value(study, demo_folder, tmp_path):
    def rows(table):
        return pd.read_csv(next(demo_folder.rglob(f"{table}.csv.gz")), dtype=str, keep_default_na=False)

    (folder := tmp_path / "demo").mkdir()
    for table in ("patients", "admissions", "d_labitems"):
        rows(table).to_csv(folder / f"{table}.csv")
    labs = rows("labevents")
    for n in range(3):
        labs[n::3].to_csv(folder / f"labevents_{n + 1}.csv")
    source, _ = run(study, folder)
    assert (source.kind, source.tables["labevents"].rows) == ("open-demo", len(labs))
    labs.loc[0, "comments"] = "Not in the demo"
    labs[::3].to_csv(folder / "labevents_1.csv")
    assert run(study, folder)[0].kind == "restricted"


def test_two_zones_in_a_source_name_both_rows(study, folder):
    admissions = [ADMISSIONS[0] | {"admittime": f"{NOON}-05:00"}]
    write_source(folder, admissions=admissions, labevents=[lab(1, charttime=f"{NOON} UTC")])
    with pytest.raises(BadInput, match=r"admissions\.csv, line 2.* but UTC in .*labevents\.csv, line 2"):
        run(study, folder)


def coded(folder, codes, known):
    return write_source(
        folder,
        diagnoses_icd=[{"subject_id": BEN, "icd_code": code, "icd_version": 9} for code in codes.split()],
        d_icd_diagnoses=[{"icd_code": code, "icd_version": 9} for code in known.split()],
    )


@pytest.mark.parametrize(
    ("codes", "known", "restored"),
    [
        ("389 42 5849 V4986", "0389 042 5849", "0389 042 5849 V4986"),
        ("0389 389 99999", "0389 389", "0389 389 99999"),
    ],
)
def test_icd_codes_get_their_zeros_back(study, folder, codes, known, restored):
    run(study, coded(folder, codes, known))
    assert [row["icd_code"] for row in read_table(study, "diagnoses_icd")] == restored.split()


@pytest.mark.parametrize(
    ("codes", "known", "cause"),
    [
        ("42 389", "042 0389 389", "389 may be 389 or 0389"),
        ("42", "5849", "42 matches nothing"),
        ("42", "42", "d_icd_diagnoses.csv: codes such as 42"),
    ],
)
def test_icd_codes_that_cannot_be_restored_are_refused(study, folder, codes, known, cause):
    with pytest.raises(BadInput, match=cause):
        run(study, coded(folder, codes, known))


def test_the_synthetic_hospital_enters_from_the_cache_and_only_when_named(study, tmp_path):
    hospital = study.cache / "hospital"
    write_source(hospital / "hosp", discharge=[note(1)])
    source, _ = run(study, hospital, synthetic=True)
    assert (source.kind, source.has_notes) == ("synthetic", True)
    assert run(study, hospital, synthetic=True) == (source, set())

    write_source(tmp_path / "real")
    real, _ = run(study, tmp_path)
    assert (real.kind, real.has_notes) == ("restricted", False)


def test_discovery_passes_over_caches_hidden_files_and_loops(study, folder, tmp_path):
    other = Study.open(tmp_path / "other")
    write_source(other.cache / "mimic", omr=[])
    write_source(folder / ".trash", omr=[])
    (folder / "loop").symlink_to(tmp_path)
    write_text(folder / "discharge_notes.csv", csv_text("discharge", []))
    found = discover([tmp_path], skip=study.root)
    assert {name: len(found.files(name)) for name in found.tables} == dict.fromkeys(
        ["admissions", "d_labitems", "labevents", "patients", "discharge"], 1
    )


def test_a_studys_converted_tables_are_no_source(study, folder):
    """Their empty stand-ins would pass for supplied tables."""
    run(study, folder)
    for place in (study.cache, study.cache / "mimic"):
        with pytest.raises(BadInput, match="a study's own converted tables"):
            run(study, place)


def test_a_missing_folder_or_a_broken_link_is_named(study, folder):
    (folder / "omr.csv").symlink_to("nowhere")
    with pytest.raises(BadInput, match=r"omr\.csv: the link is broken"):
        run(study, folder)
    shutil.rmtree(folder)
    with pytest.raises(BadInput, match="mimic: No such file"):
        run(study, folder)
