"""Tables in several files or under an export's name, and the files that are not read."""

import zipfile

import pandas as pd
import pytest

from chartaudit.sources.ingest import ingest
from chartaudit.study.errors import BadInput
from tests.support.sources import csv_text, lab, read_table, write_source, write_text


@pytest.fixture
def folder(tmp_path):
    return write_source(tmp_path / "mimic")


def write_labs(folder, files):
    for name, numbers in files.items():
        path = write_text(folder / name, csv_text("labevents", map(lab, numbers)) if numbers else "")
        if path.suffix == ".parquet":
            pd.read_csv(path).to_parquet(path)


@pytest.mark.parametrize(
    "files",
    [
        {"labevents.csv": [1], "labevents_2.csv.gz": [2], "labevents_3.parquet": [3]},
        {"labevents-000000000000.csv": [1, 2], "labevents-000000000001.csv": [3]},
        {"labevents/000000000000.csv": [1], "labevents/000000000001.csv": [2, 3]},
        {
            "labevents.parquet/part-00000-ab-c000.snappy.parquet": [1],
            "labevents.parquet/part-00000-ab-c001.snappy.parquet": [2],
            "labevents.parquet/part-00007-ab-c000.snappy.parquet": [3],
            "labevents.parquet/_SUCCESS": [],
        },
        {"labevents_202403011015.csv": [1, 2, 3]},
        {"mimiciv_hosp.labevents.csv": [1, 2, 3], "labevents (1).csv": [1, 2, 3]},
        {"labevents.csv": [1, 2, 3], "labevents_1.csv": [1], "labevents_2.csv": [2, 3]},
    ],
    ids=lambda files: next(iter(files)),
)
def test_every_row_is_read_once(study, folder, files):
    write_labs(folder, files)
    assert ingest(study, [folder], synthetic=False).notices == []
    assert [row["labevent_id"] for row in read_table(study, "labevents")] == [1, 2, 3]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"labevents.csv": [1], "labevents_3.csv": [3]}, "piece 2 is missing"),
        ({"labevents-1-of-2.csv": [1]}, "piece 2 is missing"),
        ({"labevents.csv": [1, 2], "labevents_2.csv": [2, 3]}, "share rows"),
        ({"labevents.csv": [1], "labevents_2.xlsx": [2]}, "Cannot read .*labevents_2.xlsx"),
        ({"labevents.csv": [1], "labevents_rest.csv": [2]}, "labevents_rest.csv looks like rows"),
        ({"labevents.csv": [1], "export.csv": [2]}, "export.csv looks like rows of labevents"),
        ({"labevents_20240301.csv": [1], "labevents_20240302.csv": [2]}, "two different copies"),
        ({"labevents/part-00000.csv": [1], "labevents/_delta_log/0.json": []}, "holds _delta_log"),
    ],
)
def test_what_may_be_a_piece_and_cannot_be_placed_stops_the_run(study, folder, files, cause):
    write_labs(folder, files)
    with pytest.raises(BadInput, match=cause):
        ingest(study, [folder], synthetic=False)


def test_a_later_piece_is_read_and_other_data_files_are_named(study, folder):
    write_labs(folder, {"labevents.csv": [1]})
    ingest(study, [folder], synthetic=False)
    write_labs(folder, {"labevents_2.csv": [2]})
    whole = ingest(study, [folder], synthetic=False)
    assert whole.tables["labevents"].rows == 2
    for name in ("extra/cohort.csv", "README.txt", "index.html"):
        write_text(folder / name, "subject_id\n901\n")
    source = ingest(study, [folder], synthetic=False)
    assert source.notices == ["These data files in the source were not read: extra/cohort.csv."]
    assert source.fingerprint == whole.fingerprint


def test_a_zip_stops_the_run_until_it_is_unpacked(study, folder):
    with zipfile.ZipFile(packed := folder / "notes.zip", "w") as archive:
        archive.writestr("note/discharge.csv", csv_text("discharge", []))
    for given in (folder, packed):
        with pytest.raises(BadInput, match=r"notes\.zip .*has not been unpacked"):
            ingest(study, [given], synthetic=False)
    with zipfile.ZipFile(packed) as archive:
        archive.extractall(folder)
    assert ingest(study, [folder], synthetic=False).unread == ("notes.zip",)
