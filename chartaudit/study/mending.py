"""Removing what a power cut left cut short, among the files that no entry of the cache vouches for."""

import shutil
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

import orjson
from filelock import FileLock, Timeout
from isal import igzip, isal_zlib

from chartaudit.study.cache import Cached

BOOT = Path("/proc/sys/kernel/random/boot_id")
RUN_ID_LENGTH = 36


def remove_damaged(root: Path) -> None:
    """A file is looked at once after it changes, and again after the machine has restarted."""
    checked = Cached(root / "cache" / "checked", BOOT.read_text().strip() if BOOT.exists() else "")
    since = checked.path.stat().st_mtime_ns if checked.current else 0
    # A full disk must not keep a study from being read. Dagster's files are not whole while it creates them.
    with suppress(Timeout, OSError), FileLock(root / "cache" / "dagster.lock", timeout=0):
        files = ((path, is_whole) for pattern, is_whole in WHOLE.items() for path in root.glob(pattern))
        for path, is_whole in files:
            with suppress(FileNotFoundError):
                if path.stat().st_ctime_ns >= since and _is_damaged(path, is_whole):
                    path.unlink()
                    # A twin's chart is made again only with its twins.
                    if path.suffix == ".gz":
                        shutil.rmtree(root / "cache" / "twins", ignore_errors=True)
        checked.write()


def _is_damaged(path: Path, is_whole: Callable[[Path], object]) -> bool:
    try:
        return not is_whole(path)
    except (ValueError, EOFError, igzip.BadGzipFile, isal_zlib.error):
        return True


def _sqlite(path: Path) -> bool:
    """SQLite itself mends one that has a log, and Dagster a run's empty one."""
    if any(Path(f"{path}-{log}").exists() for log in ("wal", "journal")):
        return True
    if not path.stat().st_size:
        return len(path.stem) == RUN_ID_LENGTH
    # Only SQLite may open it: closing a file drops every lock that this process's connections hold on it.
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", uri=True)) as connection:
            connection.execute("select count(*) from sqlite_master").fetchall()
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorcode not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    return True


WHOLE: dict[str, Callable[[Path], object]] = {
    **dict.fromkeys(
        (
            "cache/attempts/*/*.json",
            "cache/failures/*/*.json",
            "cache/mimic/source.json",
            "cache/selection.json",
        ),
        lambda path: orjson.loads(path.read_bytes()) is not None,
    ),
    "cache/charts/*.gz": lambda path: igzip.decompress(path.read_bytes()),
    "cache/*/*.txt": Path.read_bytes,
    "cache/dagster/**/*.db": _sqlite,
    "tables/*.parquet": lambda path: path.read_bytes()[4:].endswith(b"PAR1"),
}
