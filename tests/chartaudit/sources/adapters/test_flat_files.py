"""Files with any columns, as people save them."""

import gzip
from datetime import UTC, datetime

import duckdb
import pyarrow as pa
import pyarrow.parquet
import pytest

from chartaudit.sources.adapters.flat_files import columns_of, copy_table, find_tables
from chartaudit.sources.adapters.identifying import is_identifying
from chartaudit.study.errors import BadInput

PLAIN = 'PAT_ID,TEST,NOTE\n007,NA,"é, a\nb"\n8,K,\n'


def copied(path, columns=None):
    copy_table([path], path.parent / "raw", columns or columns_of(path))
    return duckdb.sql(f"from '{path.parent}/raw/*.parquet'").fetchall()


@pytest.mark.parametrize(
    "saved",
    [
        PLAIN.encode(),
        gzip.compress(PLAIN.encode()),
        PLAIN.replace("\n", "\r\n").encode("utf-8-sig"),
        PLAIN.encode("utf-16"),
        PLAIN.encode("cp1252"),
        'Pat ID;Test;Note\n007;NA;"é, a\nb"\n;;\n\n8;K;NULL\n'.encode(),
        f"Lab extract, March\n\n{PLAIN}".encode(),
        f"Lab extract,,\n{PLAIN}".encode(),
        'PAT_ID\tTEST\tNOTE\n007\tNA\t"é, a\nb"\n8\tK\t\\N\n'.encode(),
    ],
)
def test_however_a_file_was_saved_it_has_the_same_rows(tmp_path, saved):
    (path := tmp_path / "labs.csv").write_bytes(saved)
    assert columns_of(path) == ["pat_id", "test", "note"]
    assert [row[:3] for row in copied(path)] == [("007", "NA", "é, a\nb"), ("8", "K", None)]


def test_only_the_listed_columns_are_copied_with_each_rows_place(tmp_path):
    (path := tmp_path / "labs.csv").write_text(PLAIN)
    assert copied(path, ["test", "absent"]) == [
        ("NA", None, "labs.csv, row 2"),
        ("K", None, "labs.csv, row 3"),
    ]


def test_quotes_between_tabs_are_text_if_they_cannot_be_quoting(tmp_path):
    names = ['"Baby blues', 'Needle 1/2", steel', '"Pins" and needles']
    (path := tmp_path / "CONCEPT.csv").write_text("id\tname\n" + "".join(f"1\t{name}\n" for name in names))
    assert [row[1] for row in copied(path)] == names


def test_a_txt_file_is_a_table_if_it_names_its_columns(tmp_path):
    (tmp_path / "PAT_ENC.txt").write_text("PAT_ID\tCSN\n1\t2\n", encoding="utf-16")
    (tmp_path / "README.txt").write_text("These are our extracts, from March.\n")
    (tmp_path / "done.txt").touch()
    assert list(find_tables([tmp_path], skip=tmp_path / "study")) == ["pat_enc"]


def test_parquet_keeps_its_instants_and_whole_numbers(tmp_path):
    rows = pa.table({"ID": [12.0], "At": [datetime(2020, 1, 1, 5, tzinfo=UTC)]})
    pyarrow.parquet.write_table(rows, path := tmp_path / "labs.parquet")
    assert copied(path) == [("12", "2020-01-01 05:00:00Z", "labs.parquet, row 1")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b\n1,2\n3\n", "line 3: the row has 1 of 2"),
        ("a,b\n1,2,3\n4,5\n", "line 2"),
        ("1,2\n3,4\n", "no row that names its columns"),
        ("Z1,2020-01-01,Given\nZ2,Held,Given\n", "no row that names its columns"),
        ("", "is empty"),
    ],
)
def test_a_broken_file_is_named(tmp_path, text, message):
    (path := tmp_path / "labs.csv").write_text(text)
    with pytest.raises(BadInput, match=f"labs.csv.*{message}"):
        copied(path)


def test_numbered_files_are_pieces_only_if_their_columns_agree(tmp_path):
    headers = {
        "PAT_ENC": "a,b",
        "PAT_ENC_2": "a,c",
        "labs_1": "a,b",
        "labs_2": "b,a",
        "mar/part-00000-ab": "a,b",
    }
    (tmp_path / "mar").mkdir()
    for name, header in headers.items():
        (tmp_path / f"{name}.csv").write_text(f"{header}\n")
    found = find_tables([tmp_path], skip=tmp_path / "study")
    assert {name: len(paths) for name, paths in found.items()} == {
        "pat_enc": 1,
        "pat_enc_2": 1,
        "labs": 2,
        "mar": 1,
    }


def test_columns_that_say_who_a_patient_is_are_told_from_those_that_name_a_test():
    who = [
        "pat_name",
        "pat_first_name",
        "lastname",
        "name",
        "add_line_1",
        "zip",
        "home_phone",
        "email_address",
    ]
    assert all(is_identifying("patient", column) for column in who)
    what = ["name", "component_name", "drug_name", "pat_id", "ethnicity", "specimen_type_name"]
    assert not any(is_identifying("order_results", column) for column in what)
