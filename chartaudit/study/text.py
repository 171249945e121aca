"""The text of the small files that people save."""

from contextlib import suppress
from pathlib import Path

from chartaudit.study.errors import BadInput

# What Excel and Notepad write. Among all code pages, a short file is often given the wrong one.
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252")
MEGABYTE = 1_000_000


def decode(data: bytes, path: Path) -> str:
    # Nearly every file is plain UTF-8, and importing chardet takes longer than reading them all.
    with suppress(UnicodeDecodeError):
        if b"\0" not in data:
            return data.decode("utf-8-sig")
    import chardet

    found = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data) + 1)["encoding"]
    with suppress(UnicodeDecodeError):
        if found and "\0" not in (text := data.decode(found)):
            return text
    raise BadInput(f"{path} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")


def read_text(path: Path, max_megabytes: int) -> str:
    """With every line ending as a line feed."""
    try:
        if path.stat().st_size > max_megabytes * MEGABYTE:
            raise BadInput(f"{path} is over {max_megabytes} MB.")
        return decode(path.read_bytes(), path).replace("\r\n", "\n").replace("\r", "\n")
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None
