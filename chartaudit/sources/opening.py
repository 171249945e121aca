"""A CSV source file as text."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TextIO, cast

from isal import igzip, isal_zlib

from chartaudit.study.errors import BadInput
from chartaudit.study.text import decode

DELIMITERS = ",;\t|"
MAX_TITLE_LINES = 20
MAX_DECODED_BYTES = 100_000_000
"""Only UTF-8 is streamed. A file in another encoding is held in memory."""


def unpacked(raw: io.BufferedReader) -> BinaryIO:
    """By content, since a browser may unpack a .gz and keep its name. DuckDB's gzip skips the checksum."""
    return cast(BinaryIO, igzip.IGzipFile(fileobj=raw)) if raw.peek(2).startswith(b"\x1f\x8b") else raw


def as_utf8(path: Path) -> bytes:
    with open_text(path) as (text, _):
        data = text.buffer.read(MAX_DECODED_BYTES + 1)
    if len(data) > MAX_DECODED_BYTES:
        raise BadInput(
            f"{path} is not UTF-8 text, and other encodings are read only up to "
            f"{MAX_DECODED_BYTES // 10**6} MB. Save it as UTF-8, or copy it again."
        )
    return decode(data, path).encode()


@contextmanager
def open_text(path: Path, utf8: bytes | None = None) -> Iterator[tuple[TextIO, BinaryIO]]:
    """The file's text, or else `utf8`, with every kind of line end as a newline, and the file beneath it."""
    try:
        with path.open("rb") as raw:
            if utf8 is not None:
                raw.seek(0, io.SEEK_END)
            data = unpacked(raw) if utf8 is None else io.BytesIO(utf8)
            with io.TextIOWrapper(data, encoding="utf-8-sig") as text:
                yield text, raw
    except EOFError:
        raise BadInput(f"{path} is truncated. Download or copy it again.") from None
    except (igzip.BadGzipFile, isal_zlib.error) as error:
        raise BadInput(f"{path} is damaged ({error}). Download or copy it again.") from None
    except BrokenPipeError:
        raise
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None
