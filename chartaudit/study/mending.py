"""Removing what a power cut left empty or cut short, so that whatever reads it next makes it again."""

import os
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from pathlib import Path

import orjson
from filelock import FileLock, Timeout
from isal import igzip, isal_zlib

from chartaudit.study.files import read_stamped, write_stamped

BOOT = Path("/proc/sys/kernel/random/boot_id")
STAMPED = re.compile(rb"\w+:\d+\n")
DUCKDB_HEADER, DUCKDB_BLOCK = 12_288, 262_144
RUN_ID_LENGTH = 36
RESULTS = (".parquet", ".js")
# What vouches for the files of a folder, and so must go with any one of them.
ALSO = {"hospital": "hospital", "dbt": "dbt/shared.stamp", "charts": "twins"}


def remove_damaged(cache: Path, *results: Path) -> None:
    """A file is looked at once after it changes, and again after the machine has restarted."""
    note, boot = cache / "checked.stamp", BOOT.read_text().strip() if BOOT.exists() else ""
    since = note.stat().st_mtime_ns if read_stamped(note, boot) is not None else 0
    # People keep notes of their own beside the results.
    written = (path for folder in results for path in _changed(folder, since) if path.suffix in RESULTS)
    changed = [*_changed(cache, since), *written]
    if not changed:
        return
    with suppress(Timeout), ExitStack() as held:
        # dbt and Dagster write in place, so their files are not whole while they work.
        for pattern in ("dbt/warehouse.lock", "dbt/*/parse.lock", "dagster/open.lock"):
            for lock in cache.glob(pattern):
                held.enter_context(FileLock(lock, timeout=0))
        for path in filter(_is_damaged, changed):
            _remove(path)
            if path.is_relative_to(cache) and (also := ALSO.get(path.relative_to(cache).parts[0])):
                _remove(cache / also)
        # A full disk must not keep a study from being read.
        with suppress(OSError):
            write_stamped(note, boot, b"")


def _changed(folder: Path | str, since: int) -> Iterator[Path]:
    with suppress(FileNotFoundError), os.scandir(folder) as entries:
        for entry in entries:
            if entry.name[0] == ".":
                continue
            if entry.is_dir(follow_symlinks=False):
                yield from _changed(entry.path, since)
            elif entry.name.rpartition(".")[2] in WHOLE and entry.stat().st_ctime_ns >= since:
                yield Path(entry.path)


def _is_damaged(path: Path) -> bool:
    try:
        return not WHOLE[path.name.rpartition(".")[2]](path)
    except FileNotFoundError:
        return False
    except (ValueError, EOFError, igzip.BadGzipFile, isal_zlib.error):
        return True


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path, ignore_errors=True)
    else:
        path.unlink(missing_ok=True)


def _ends(path: Path, ending: bytes) -> bool:
    with path.open("rb") as file:
        start = file.seek(max(0, path.stat().st_size - len(ending)))
        return start > 0 and file.read() == ending


def _json(path: Path) -> bool:
    """A stamped file is checked whenever it is read."""
    return bool(STAMPED.match(data := path.read_bytes())) or orjson.loads(data) is not None


def _duckdb(path: Path) -> bool:
    return (blocks := path.stat().st_size - DUCKDB_HEADER) >= 0 and not blocks % DUCKDB_BLOCK


def _sqlite(path: Path) -> bool:
    """Its header counts its pages. SQLite itself mends one that has a log, and Dagster a run's empty one."""
    with path.open("rb") as file:
        header = file.read(100)
    if any(Path(f"{path}-{log}").exists() for log in ("wal", "journal")):
        return True
    if not header:
        return len(path.stem) == RUN_ID_LENGTH
    return 0 < int.from_bytes(header[16:18]) * int.from_bytes(header[28:32]) <= path.stat().st_size


WHOLE: dict[str, Callable[[Path], bool]] = {
    "json": _json,
    "parquet": lambda path: _ends(path, b"PAR1"),
    "gz": lambda path: bool(igzip.decompress(path.read_bytes())),
    "duckdb": _duckdb,
    "db": _sqlite,
    "txt": lambda path: path.stat().st_size > 0,
    # The others of these two kinds are compared with their originals before each use.
    "csv": lambda path: path.parents[1].name != "hospital" or _ends(path, b"\n"),
    "js": lambda path: path.parent.name == "report" or _ends(path, b'")'),
}
