"""One file into one table: the forms that give the same rows, and those that are refused."""

import csv
import gzip
import io
import re
from datetime import datetime

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chartaudit.chart.database import connect
from chartaudit.chart.schemas import TABLES
from chartaudit.sources.convert import convert, open_file
from chartaudit.sources.csv_file import MAX_ROW_BYTES
from chartaudit.study.errors import BadInput
from tests.support.sources import ANN, NOON, NOTE, csv_text, lab, note, read_parquet, write_text

COLUMNS = TABLES["labevents"].column_names
LABS = [lab(1, value="___", comments='Said "redraw", twice'), lab(2, hadm_id=None, value="NA", valuenum=None)]
CLEAN = csv_text("labevents", LABS)
TYPED = [dict.fromkeys(COLUMNS) | row | {"charttime": datetime(2150, 3, 10, 12)} for row in LABS]


@pytest.fixture(scope="module")
def read():
    with connect() as database:

        def rows_of(path):
            table, target = TABLES[path.name.partition(".")[0]], path.with_name("converted")
            convert(database, open_file(database, path, table), table, target, lambda done: None)
            return read_parquet(target)

        yield rows_of


def refusal(read, path):
    with pytest.raises(BadInput) as raised:
        read(path)
    assert str(path) in str(raised.value)
    assert "\n" not in str(raised.value)
    return str(raised.value)


def frame():
    return pd.read_csv(io.StringIO(CLEAN), keep_default_na=False, na_values=[""], parse_dates=["charttime"])


SAME = {
    "clean": CLEAN,
    "upper-case header": CLEAN.replace(",".join(COLUMNS), ", ".join(COLUMNS).upper()),
    "reordered columns": csv_text("labevents", LABS, COLUMNS[::-1]),
    "extra column": csv_text("labevents", [row | {"site": "east"} for row in LABS], ["site", *COLUMNS]),
    "byte-order mark": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "T in times": CLEAN.replace(" 12:00", "T12:00"),
    "written by pandas": frame().to_csv(),
    "one zone": CLEAN.replace(":00:00", ":00:00Z", 1).replace(":00:00,", ":00:00+00:00,"),
    "ids as floats": CLEAN.replace(",7001,", ",7001.0,").replace(f",{ANN},", f",{ANN}.0,"),
    "space after commas": csv_text("labevents", LABS, delimiter="|").replace("|", ", "),
    "semicolons": csv_text("labevents", LABS, delimiter=";"),
    "tabs": csv_text("labevents", LABS, delimiter="\t"),
    "all quoted": csv_text("labevents", LABS, quoting=csv.QUOTE_ALL),
    "title": "Lab export\n\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n\n") + "," * (len(COLUMNS) - 1) + "\n",
}


@pytest.mark.parametrize("form", SAME)
def test_a_file_as_people_save_it_gives_the_clean_rows(read, tmp_path, form):
    assert read(write_text(tmp_path / "labevents.csv", SAME[form])) == TYPED


@pytest.mark.parametrize(("encoding", "delimiter"), [("cp1252", ","), ("utf-16", "\t")])
@pytest.mark.parametrize("above", [0, 500])
def test_excels_encodings_are_read_wherever_the_first_accent_is(read, tmp_path, encoding, delimiter, above):
    comment = "Patient\u2019s café, 5 µg"
    labs = [*map(lab, range(above)), lab(above, comments=comment)]
    text = csv_text("labevents", labs, delimiter=delimiter, lineterminator="\r\n")
    (path := tmp_path / "labevents.csv").write_bytes(text.encode(encoding))
    assert [row["comments"] for row in read(path)] == [None] * above + [comment]


def test_a_gz_that_a_browser_unpacked_is_read(read, tmp_path):
    (path := tmp_path / "labevents.csv.gz").write_text(CLEAN)
    assert read(path) == TYPED


def exported(table, rows, missing, quote="", delimiter=","):
    def cell(value):
        return missing if value is None else quote + value + quote if isinstance(value, str) else str(value)

    names = TABLES[table].column_names
    lines = [names, *([row.get(name) for name in names] for row in rows)]
    return "".join(delimiter.join(map(cell, line)) + "\n" for line in lines)


EXPORTS = {
    "write.csv": {"missing": "NA", "quote": '"'},
    "readr": {"missing": "NA"},
    "Postgres": {"missing": r"\N", "delimiter": "\t"},
    "SQL Server": {"missing": "NULL"},
}


@pytest.mark.parametrize("tool", EXPORTS)
@pytest.mark.parametrize(
    ("table", "row"),
    [
        ("labevents", lab(1)),
        ("patients", {"subject_id": ANN, "gender": "F"}),
        ("services", {"subject_id": ANN, "hadm_id": 7001, "transfertime": NOON, "curr_service": "MED"}),
    ],
)
def test_a_tools_word_for_a_missing_value_is_read_as_one(read, tmp_path, tool, table, row):
    clean = read(write_text(tmp_path / f"{table}.csv", csv_text(table, [row])))
    assert read(write_text(tmp_path / f"{table}.csv", exported(table, [row], **EXPORTS[tool]))) == clean


SODIUM = {"itemid": 1, "label": "NA", "fluid": "Blood", "category": "Chemistry"}


@pytest.mark.parametrize("form", [{"missing": ""}, EXPORTS["write.csv"], EXPORTS["Postgres"]])
@pytest.mark.parametrize("items", [[SODIUM], [SODIUM, SODIUM | {"itemid": 2, "fluid": None}]])
def test_sodium_is_no_missing_value(read, tmp_path, form, items):
    assert read(write_text(tmp_path / "d_labitems.csv", exported("d_labitems", items, **form))) == items


def test_a_word_that_may_be_either_is_refused(read, tmp_path):
    text = exported("d_labitems", [SODIUM | {"fluid": None}], "NA")
    assert "column label: NA may be text" in refusal(read, write_text(tmp_path / "d_labitems.csv", text))


def test_the_escapes_of_spark_and_postgres(read, tmp_path):
    spark = csv_text("discharge", [note(1)], doublequote=False, escapechar="\\", quoting=csv.QUOTE_ALL)
    escaped = NOTE.replace("\\", "\\\\").replace("\n", "\\n")
    for text in (spark, exported("discharge", [note(1, text=escaped)], **EXPORTS["Postgres"])):
        assert [row["text"] for row in read(write_text(tmp_path / "discharge.csv", text))] == [NOTE]


def test_two_zones_in_a_file_name_both_rows(read, tmp_path):
    text = csv_text("labevents", [lab(1, charttime=f"{NOON}-05:00"), lab(2), lab(3, storetime=f"{NOON}Z")])
    message = refusal(read, write_text(tmp_path / "labevents.csv", text))
    assert re.search("-05:00 in .*line 2, column charttime, but UTC in .*line 4, column storetime", message)


def test_gzip_of_one_member_or_several(read, tmp_path):
    path = write_text(tmp_path / "labevents.csv.gz", CLEAN)
    assert read(path) == TYPED
    path.write_bytes(gzip.compress(CLEAN[:200].encode()) + gzip.compress(CLEAN[200:].encode()))
    assert read(path) == TYPED


@pytest.mark.parametrize(
    "change",
    [
        lambda labs: labs,
        lambda labs: labs.rename(columns=str.upper).iloc[:, ::-1],
        lambda labs: labs.astype({"valuenum": "float32", "charttime": str}),
        lambda labs: labs.assign(charttime=labs.charttime.dt.tz_localize("UTC")),
        lambda labs: labs.assign(charttime=labs.charttime.dt.tz_localize("-05:00")),
        lambda labs: labs.assign(charttime=labs.charttime.dt.tz_localize("Asia/Tokyo")),
    ],
)
def test_parquet_gives_the_same_rows(read, tmp_path, change):
    change(frame()).to_parquet(path := tmp_path / "labevents.parquet")
    assert read(path) == TYPED


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_notes_keep_their_lines_and_quotes(read, tmp_path, ending):
    text = csv_text("discharge", [note(1), note(2)]).replace("\n", ending)
    assert [row["text"] for row in read(write_text(tmp_path / "discharge.csv.gz", text))] == [NOTE, NOTE]


@given(st.lists(st.text(st.sampled_from('a,;"\\\n\t #é\U0001f600'), min_size=1), min_size=5, max_size=20))
@settings(max_examples=15)
def test_any_text_survives(read, tmp_path_factory, texts):
    text = csv_text("discharge", [note(n, text=text) for n, text in enumerate(texts)])
    path = write_text(tmp_path_factory.getbasetemp() / "discharge.csv", text)
    assert [row["text"] for row in read(path)] == texts


@pytest.mark.parametrize(
    ("column", "value", "cause"),
    [
        ("hadm_id", "7001.5", "not a whole number"),
        ("hadm_id", "7.0E+03", "not a whole number"),
        ("valuenum", "1,5", "not a number"),
        ("hadm_id", "2.9E+07", "may have been rounded"),
        ("hadm_id", "2.90001e+07", "may have been rounded"),
        ("valuenum", "#N/A", "Leave missing values empty"),
        ("charttime", "03/10/2150 12:00", "ambiguous"),
        ("charttime", "2150-02-30 12:00:00", "not a time"),
        ("charttime", "2150-03-10 01:00:00 PM", "not a time"),
    ],
)
def test_a_bad_value_names_file_line_and_column(read, tmp_path, column, value, cause):
    text = "Title\n" + csv_text("labevents", [lab(1, comments="two\nlines"), lab(2, **{column: value})])
    message = refusal(read, write_text(tmp_path / "labevents.csv.gz", text))
    assert f"line 5, column {column}: {value!r}" in message
    assert cause in message


def test_a_bad_value_is_found_after_spaced_commas(read, tmp_path):
    text = SAME["space after commas"].replace("1.1,", "high,")
    assert "line 2, column valuenum: 'high'" in refusal(read, write_text(tmp_path / "labevents.csv", text))


def test_a_bad_value_in_parquet_names_its_row(read, tmp_path):
    frame().assign(hadm_id=[7001, 7001.5]).to_parquet(path := tmp_path / "labevents.parquet")
    assert "row 2, column hadm_id: '7001.5'" in refusal(read, path)


def test_a_bad_value_stops_a_file_that_is_still_being_read(read, tmp_path):
    header, row = csv_text("labevents", [lab(1, comments="x" * 1000)]).splitlines(keepends=True)
    path = write_text(tmp_path / "labevents.csv.gz", header + row.replace("7001", "?") + row * 100_000)
    assert "line 2, column hadm_id" in refusal(read, path)


PACKED = gzip.compress(csv_text("labevents", [lab(n) for n in range(5000)]).encode())
BROKEN = {
    "truncated gzip": ("csv.gz", PACKED[: len(PACKED) // 2], "is truncated"),
    "gzip without its trailer": ("csv.gz", PACKED[:-4], "is truncated"),
    "wrong checksum": ("csv.gz", PACKED[:-8] + bytes(4) + PACKED[-4:], "is damaged"),
    "a login page": ("csv.gz", b"<html>Log in</html>", "is damaged"),
    "empty": ("csv", b"", "is empty"),
    "not text": ("csv", bytes(range(256)) * 9, "is not text"),
    "missing column": ("csv", CLEAN.replace("valuenum", "number").encode(), "lacks the column valuenum,"),
    "repeated column": ("csv", CLEAN.replace("comments", "comments,FLAG").encode(), "one column named flag"),
    "short row": ("csv", f"{CLEAN}3,901,70".encode(), "line 4: the row has 3 of 16 columns"),
    "row of spaces": ("csv", f"{CLEAN}  \n".encode(), "line 4: the row is blank"),
    "long row": ("csv", f"{CLEAN.rstrip()},late\n".encode(), "line 3: the row has 17 of 16 columns"),
    "open quote": ("csv", f'{CLEAN.rstrip()}"cut off'.encode(), "line 3: a quote is not closed"),
    "huge row": ("csv", f"{CLEAN.rstrip()}{'x' * 2 * MAX_ROW_BYTES}\n".encode(), "line 3: .* over 2,000,000"),
    "not Parquet": ("parquet", CLEAN.encode(), "as Parquet"),
}


@pytest.mark.parametrize("fault", BROKEN)
def test_a_broken_file_is_refused_with_its_cause(read, tmp_path, fault):
    suffix, data, cause = BROKEN[fault]
    (path := tmp_path / f"labevents.{suffix}").write_bytes(data)
    assert re.search(cause, refusal(read, path))


def test_numbers_that_have_lost_digits_are_refused(read, tmp_path):
    labs = frame().assign(hadm_id=20000001).astype({"hadm_id": "float32"})
    labs.to_parquet(path := tmp_path / "labevents.parquet")
    assert "column hadm_id: 32-bit floats" in refusal(read, path)
    codes = pd.DataFrame({"icd_code": [389], "icd_version": [9], "long_title": ["Septicemia"]})
    codes.to_parquet(path := tmp_path / "d_icd_diagnoses.parquet")
    assert "column icd_code: the codes are stored as numbers" in refusal(read, path)
