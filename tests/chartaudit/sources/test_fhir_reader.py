import base64
import gzip

import orjson
import pytest
from hypothesis import given
from hypothesis import strategies as st

from chartaudit.sources.fhir import lines, reader
from chartaudit.sources.fhir.attachments import attachment_text
from chartaudit.sources.fhir.reader import find, read
from chartaudit.sources.typed_parquet import count_rows
from chartaudit.study.errors import BadInput
from chartaudit.study.progress import silent
from tests.support.fhir import PATIENT, at, attachment, encounter, write_lines
from tests.support.sources import write_text

STAY = encounter("stay", "IMP", at(1), at(9))


def read_export(folder):
    return read(find([folder / "export"], folder / "study"), folder / "raw", silent)


@pytest.mark.parametrize(
    "broken",
    [
        b'{"resourceType":"Patient","id":"Quillfeather',
        b'{"resourceType":"Claim","id":',
        b'{"resourceType":"Patient","id":"\xe9"}',
        b"Quillfeather",
    ],
)
def test_a_broken_line_is_named_and_not_quoted(tmp_path, broken):
    path = write_lines(tmp_path / "export" / "all.ndjson", PATIENT, STAY)
    path.write_bytes(path.read_bytes() + b"\r\n" + broken + b"\n")
    with pytest.raises(BadInput, match=r"all\.ndjson, line 4 is not whole JSON") as error:
        read_export(tmp_path)
    assert "Quillfeather" not in str(error.value)


def test_a_broken_bundle_is_named_with_its_line(tmp_path):
    write_text(tmp_path / "export" / "one.json", '{\n "resourceType": "Bundle",\n "entry": [}\n')
    with pytest.raises(BadInput, match=r"one\.json, line 3"):
        read_export(tmp_path)


def test_a_file_that_was_cut_short_is_refused(tmp_path):
    path = write_lines(tmp_path / "export" / "all.ndjson.gz", PATIENT, STAY)
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(BadInput, match="cut short"):
        read_export(tmp_path)


def test_an_export_needs_encounters(tmp_path):
    write_lines(tmp_path / "export" / "all.ndjson", PATIENT)
    with pytest.raises(BadInput, match="no Encounter"):
        read_export(tmp_path)


def test_two_copies_that_differ_are_refused_if_neither_is_later(tmp_path):
    write_lines(tmp_path / "export" / "a.ndjson", PATIENT, STAY)
    write_lines(tmp_path / "export" / "b.ndjson", STAY | {"status": "cancelled"})
    with pytest.raises(BadInput, match=r"a\.ndjson, line 2 and b\.ndjson, line 1 hold the same Encounter"):
        read_export(tmp_path)


def test_a_tables_first_piece_is_its_largest_so_that_joins_are_planned_for_its_size(tmp_path, monkeypatch):
    monkeypatch.setattr(reader, "BATCH_BYTES", 1)
    write_lines(tmp_path / "export" / "a.ndjson", PATIENT, STAY)
    write_lines(tmp_path / "export" / "b.ndjson", *(STAY | {"id": str(n)} for n in range(5)))
    read_export(tmp_path)
    assert list(map(count_rows, sorted((tmp_path / "raw" / "encounter").iterdir()))) == [5, 1]


def test_lines_keep_their_numbers_across_batches(tmp_path, monkeypatch):
    monkeypatch.setattr(lines, "BLOCK_BYTES", 10_000)
    text = b"\r\n".join(orjson.dumps({"id": str(n), "resourceType": "Patient"}) for n in range(1, 4001))
    (tmp_path / "any").write_bytes(gzip.compress(b"\xef\xbb\xbf" + text))
    tables = list(lines.read_file(tmp_path / "any", "any"))
    found = [(orjson.loads(row["line"])["id"], row["place"]) for t in tables for row in t.to_pylist()]
    assert len(tables) > 1
    assert found == [(str(n), f"any, line {n}") for n in range(1, 4001)]


@pytest.mark.parametrize(
    ("attached", "text"),
    [
        (attachment("Café\r\n5 µg", "text/plain; charset=ISO-8859-1", "latin-1"), "Café\n5 µg"),
        (attachment("Café", 'TEXT/PLAIN;charset="utf-16"', "utf-16"), "Café"),
        (attachment("<style>p{}</style><p>K &lt; 3<br>Give <b>KCl</b></p>", "text/html"), "K < 3\nGive KCl"),
        (attachment("%PDF-1.4"), None),
        (attachment("{\\rtf1 Well}", "text/rtf"), None),
        (attachment("<ClinicalDocument/>", "application/xml"), None),
        ({"contentType": "text/plain", "data": "not base64!"}, None),
    ],
)
def test_only_text_is_taken_from_an_attachment(attached, text):
    assert attachment_text(attached["contentType"], attached["data"]) == text


@given(st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=200))
def test_any_text_survives_base64_in_lines(text):
    data = base64.encodebytes(f"Note {text}".encode()).decode()
    assert attachment_text("text/plain; charset=utf-8", data) == f"Note {text}"
