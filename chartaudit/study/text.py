"""The text of the small files that people save."""

from pathlib import Path

from charset_normalizer import from_bytes

from chartaudit.study.errors import BadInput

# What Excel and Notepad write. Among all code pages, a short file is often given the wrong one.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def decode(data: bytes, path: Path) -> str:
    # The threshold is off because tables of codes and numbers look like noise beside prose.
    found = from_bytes(data, cp_isolation=ENCODINGS, threshold=100, preemptive_behaviour=False).best()
    if found is None or "\0" in str(found):
        raise BadInput(f"{path} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return str(found)


def read_text(path: Path) -> str:
    try:
        return decode(path.read_bytes(), path)
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None
