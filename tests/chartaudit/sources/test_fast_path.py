"""The quick way gives what the careful way gives, or steps aside."""

import re
from contextlib import suppress

import duckdb
import pyarrow as pa
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from chartaudit.chart.database import connect
from chartaudit.chart.schemas import TABLES, Column, Table
from chartaudit.sources import convert, csv_file, typed_parquet
from chartaudit.sources.csv_file import CsvFile
from chartaudit.sources.fast_path import NotPlain, plain_values
from chartaudit.sources.values import typed_sql
from tests.support.sources import NOTE, csv_text, lab, note, read_parquet, write_text

PAIRS = Table("pairs", "hosp", (Column("a", "VARCHAR"), Column("b", "VARCHAR")))
WELL_FORMED = ["", "x", " ", "é", "\ufeff", '""', '"x"', '"x,\r\n""y"""', '"\n"']
MALFORMED = ['5"', '"x"y', ' "x"', '"', "x,"]


def some_rows(cells):
    cell = st.sampled_from(cells)
    return st.lists(st.tuples(cell, cell, st.sampled_from(["\n", "\r\n", "\r", "\n\n"])), max_size=3)


@pytest.fixture(scope="module")
def database():
    with connect() as connection:
        yield connection


def rows_of(batches):
    return [row for batch in batches for row in batch.to_pylist()]


def compare_both_ways(database, folder, rows, chunk, ended):
    text = "Title\r\na,b\r\n" + "".join(f"{a},{b}{ending}" for a, b, ending in rows)
    file = CsvFile(write_text(folder / "pairs.csv", text if ended else text.rstrip("\r\n")), PAIRS, database)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(csv_file, "CHUNK", chunk)
        fast = rows_of(file.plain_batches(lambda done: None))
        assert fast == rows_of(file.batches(lambda done: None))
    return fast


@given(some_rows(WELL_FORMED), st.integers(1, 30), st.booleans())
@example([("\ufeff", "", "\n")], 1, False)
@settings(max_examples=75)
def test_the_fast_path_takes_every_well_formed_file(database, tmp_path_factory, rows, chunk, ended):
    assert len(compare_both_ways(database, tmp_path_factory.getbasetemp(), rows, chunk, ended)) == len(rows)


@given(some_rows(WELL_FORMED + MALFORMED), st.integers(1, 30), st.booleans())
@example([("x", '"', "\n"), ("x", '"x"', "\n")], 30, True)
@settings(max_examples=100)
def test_a_malformed_file_is_declined_or_read_alike(database, tmp_path_factory, rows, chunk, ended):
    with suppress(NotPlain):
        compare_both_ways(database, tmp_path_factory.getbasetemp(), rows, chunk, ended)


def agree(database, kind, text):
    """Whether the quick way took the value. If it did, the careful way must find the same."""
    column = Column("cell", kind)
    plain = plain_values(column, pa.chunked_array([[None], [text]], pa.string()))
    if plain is not None:
        query = f"select {typed_sql(column)} from (select unnest([null, ?::varchar]) as cell)"
        assert plain.to_pylist() == [value for (value,) in database.execute(query, [text]).fetchall()]
    return plain is not None


@given(st.text("0123456789.-+ex \t", min_size=1, max_size=4), st.sampled_from(["BIGINT", "DOUBLE"]))
@settings(max_examples=200)
def test_plain_numbers_are_the_careful_numbers(database, text, kind):
    taken = agree(database, kind, text)
    assert taken or not re.fullmatch(r"-?\d+", text)


@pytest.mark.parametrize(
    ("kind", "plain", "doubtful"),
    [
        ("BIGINT", ["-7", "007"], ["0x10", "1.5", "9" * 20]),
        ("DOUBLE", ["0.1", "-.5", "0.30000001192092896"], ["nan", "inf", "9" * 400, "1_0"]),
        ("DATE", ["2150-03-10"], ["2150-02-30", "2150-03-10 08:00:00"]),
        (
            "TIMESTAMP",
            ["2150-03-10 12:00:59", "2150-03-10T12:00:00"],
            ["2150-03-10 12", "2150-03-10 12+01:00", "2150-03-10 12:00+01", "2150-02-30 12:00:00"],
        ),
    ],
)
def test_only_plain_values_are_taken(database, kind, plain, doubtful):
    assert [text for text in plain + doubtful if agree(database, kind, text)] == plain


def test_a_clean_file_never_takes_the_careful_way(database, tmp_path, monkeypatch):
    table = TABLES["discharge"]
    path = write_text(tmp_path / "discharge.csv.gz", csv_text("discharge", [note(1), note(2)]))
    file = CsvFile(path, table, database)
    monkeypatch.setattr(CsvFile, "batches", lambda *_: pytest.fail("DuckDB split the rows"))
    monkeypatch.setattr(convert, "typed_sql", lambda *_: pytest.fail("DuckDB typed a column"))
    convert.convert(database, file, table, tmp_path / "typed", lambda done: None)
    assert [row["text"] for row in read_parquet(tmp_path / "typed")] == [NOTE, NOTE]


def test_the_same_rows_make_the_same_file_either_way(database, tmp_path, monkeypatch):
    monkeypatch.setattr(typed_parquet, "ROWS_PER_GROUP", 7)
    monkeypatch.setattr(csv_file, "CHUNK", 100)
    labs = [lab(number) for number in range(30)] + [lab(30, comments='5" wide')]
    clean = csv_text("labevents", labs)
    written, table = set(), TABLES["labevents"]
    for text in (clean, clean.replace('"5"" wide"', '5" wide'), clean.replace("7001", "7001.0", 9)):
        file = CsvFile(write_text(tmp_path / "labevents.csv", text), table, database)
        convert.convert(database, file, table, tmp_path / "typed", lambda done: None)
        written.add((tmp_path / "typed").read_bytes())
    assert len(written) == 1
    assert [row["labevent_id"] for row in read_parquet(tmp_path / "typed")] == list(range(31))


def test_an_open_quote_does_not_swallow_the_next_note(database, tmp_path):
    text = csv_text("discharge", [note(1, text="cut, off"), note(2, text="whole, here")])
    path = write_text(tmp_path / "discharge.csv", text.replace('off"', "off"))
    file = CsvFile(path, TABLES["discharge"], database)
    with pytest.raises(NotPlain):
        rows_of(file.plain_batches(lambda done: None))
    with pytest.raises(duckdb.Error):
        rows_of(file.batches(lambda done: None))
