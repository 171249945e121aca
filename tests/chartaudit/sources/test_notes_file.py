"""`notes` is a table, and also what people call any file of remarks."""

import pytest

from chartaudit.sources.discover import discover


@pytest.mark.parametrize(
    ("name", "text", "is_table"),
    [
        ("notes.csv", "note_id,subject_id,hadm_id,note_type,charttime,author_role,text\n", True),
        ("notes.csv", "date,remark\n2024-01-01,downloaded\n", False),
        ("Notes.txt", "Downloaded on Monday.\n", False),
        ("notes.xlsx", "PK", False),
    ],
)
def test_a_file_called_notes_is_the_table_only_with_its_columns(tmp_path, name, text, is_table):
    for file, content in {"patients.csv": "subject_id\n", "admissions.csv": "hadm_id\n", name: text}.items():
        (tmp_path / file).write_text(content)
    found = discover([tmp_path], skip=tmp_path / "study")
    assert ("notes" in found.tables, name in found.unread.values()) == (is_table, not is_table)
