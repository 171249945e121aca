from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chartaudit.study.errors import BadInput
from chartaudit.study.text import decode, read_text

WORDS = [
    "case_id,",
    "yes",
    "12,5",
    "Müller",
    "à",
    "µg",
    "\u2013",
    "\u2019",
    "°C",
    "½",
    "£5",
    "\n",
    "\t",
    "±",
    "ñ",
]


@given(
    st.lists(st.sampled_from(WORDS), max_size=30).map(lambda words: " ".join(["id", *words])),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_text_comes_back_from_every_encoding_that_windows_saves(text, encoding):
    assert decode(text.encode(encoding), Path("a.csv")) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_accent_at_the_end_of_a_long_file_decides(encoding):
    text = "a,yes\n" * 100_000 + "5 µg"
    assert decode(text.encode(encoding), Path("a.csv")) == text


def test_an_empty_file_is_empty_and_a_large_one_is_refused(tmp_path):
    (path := tmp_path / "a.txt").touch()
    assert read_text(path, 1) == ""
    path.write_bytes(b"a" * 1_000_001)
    with pytest.raises(BadInput, match="over 1 MB"):
        read_text(path, 1)
