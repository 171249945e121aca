"""Content digests and atomic writes."""

import hashlib
import os
import shutil
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import orjson


def digest(content: object) -> str:
    """The SHA-256 of bytes, or of anything that JSON can hold, whatever the order of its keys."""
    data = content if isinstance(content, bytes) else orjson.dumps(content, option=orjson.OPT_SORT_KEYS)
    return hashlib.sha256(data).hexdigest()


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def digest_files(paths: Iterable[Path]) -> str:
    """The digest of these files' names and contents, wherever they are installed."""
    return digest(sorted((path.name, digest(path.read_bytes())) for path in paths))


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that becomes `path` only if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def write_atomically(path: Path, data: bytes) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(data)


def write_once(path: Path, data: bytes) -> None:
    """Write a record that survives a power cut. One that is there already stays as it is."""
    if path.exists():
        return
    with replacing(path) as scratch, scratch.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def scratch_folder(path: Path, holding: str) -> Iterator[Path]:
    """A folder with one empty folder in it, which is removed afterwards."""
    # A run that was killed leaves one behind.
    shutil.rmtree(path, ignore_errors=True)
    (path / holding).mkdir(parents=True)
    try:
        yield path
    finally:
        shutil.rmtree(path, ignore_errors=True)
