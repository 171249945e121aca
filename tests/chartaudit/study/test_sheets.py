import csv
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from chartaudit.study.errors import BadInput
from chartaudit.study.sheets import read_sheet, read_verdict

COLUMNS = ("case_id", "verdict")
EXPECTED = [{"case_id": "a", "verdict": "yes"}, {"case_id": "b, c", "verdict": ""}]


def read(path):
    return [row.cells for row in read_sheet(path, COLUMNS)]


@pytest.mark.parametrize(
    "text",
    [
        'case_id,verdict\na,yes\n"b, c",\n',
        '\ufeff"Case ID";"VERDICT"\r\na;yes\r\n;\r\n\r\nb, c\r\n',
        'sep=;\n"Our" review, 2026;;\n\nverdict;case-id;\n yes ;a;\n;b, c;\n',
        "case_id\tverdict\ra\tyes\rcase_id\tverdict\rb, c\t",
        'case_id, verdict\na, yes\n "b, c",',
        '"","case_id","verdict"\n"1","a","yes"\n"2","b, c",NA\n',
        "case_id\tverdict\na\tyes\nb, c\t\\N\nNULL\tNULL\n",
    ],
)
def test_csv_as_people_save_it(tmp_path, text):
    (path := tmp_path / "sheet.CSV").write_bytes(text.encode())
    assert read(path) == EXPECTED


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_excels_plain_csv_and_unicode_text(tmp_path, encoding):
    (path := tmp_path / "sheet.txt").write_text(
        "case_id\tverdict\r\n5 µg à jeun\tné\r\n", encoding, newline=""
    )
    assert read(path) == [{"case_id": "5 µg à jeun", "verdict": "né"}]


def test_a_workbook_with_a_title_and_other_sheets(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet()
    for row in (["Title"], [], [None, "Case ID", "Verdict"], [None, "a", "yes "], [], [None, "b, c"]):
        sheet.append(row)
    book.save(path := tmp_path / "sheet.xlsx")
    assert read(path) == EXPECTED
    assert read_sheet(path, COLUMNS)[1].place == f"{path}, row 6"
    book.copy_worksheet(sheet)
    book.save(path)
    with pytest.raises(BadInput, match="more than one sheet"):
        read(path)


@given(
    st.lists(st.tuples(*[st.text('ab,;\t|"\n é', max_size=6).map(lambda text: f"x{text}x")] * 2)),
    st.sampled_from(",;\t|"),
)
def test_any_cells_come_back(tmp_path_factory, rows, delimiter):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows([COLUMNS, *rows])
    (path := tmp_path_factory.getbasetemp() / "any.csv").write_bytes(text.getvalue().encode())
    assert read(path) == [dict(zip(COLUMNS, row, strict=True)) for row in rows]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", b"case,verdict\n", "names the columns case_id, verdict"),
        ("a.csv", b"case_id,verdict,Verdict\n", "more than one column named verdict"),
        ("a.csv", b"case_id,verdict\na,b,yes\n", "row 2 has more cells"),
        ("a.csv", b'case_id,verdict\na,"yes\nb,no\n', "quote"),
        ("a.csv", b"case_id,verdict\n\0\1\2", "is not text"),
        ("a.xlsx", b"case_id,verdict\n", "not a workbook"),
    ],
)
def test_what_is_ambiguous_is_refused(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(BadInput, match=message):
        read(tmp_path / name)


def test_verdicts_in_every_published_spelling():
    spelled = [
        "YES",
        "No.",
        "Lack of data",
        "Indeterminate \u2013 lack of data",
        "INDETERMINATE_MEDICAL_AMBIGUITY",
    ]
    assert [read_verdict(text, "") for text in spelled] == ["yes", "no", *["lack_of_data"] * 2, "ambiguous"]
    for unclear in ("indeterminate", "ESCALATE", "yes/no", "yes?", "n/a"):
        with pytest.raises(BadInput, match=r"row 3: .* is not a verdict"):
            read_verdict(unclear, "row 3")
