"""Source files into the study's typed Parquet.

Tables are converted into a staging folder, where they outlast a failure, and move into place together.
Then their codes, units and words are mapped.
"""

import shutil
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import duckdb
from filelock import FileLock
from pydantic import ValidationError

from chartaudit.chart.database import connect
from chartaudit.chart.schemas import TABLES, Table
from chartaudit.sources.convert import convert, open_file
from chartaudit.sources.discover import Copy, Found, discover
from chartaudit.sources.file_names import format_of
from chartaudit.sources.icd_zeros import DICTIONARY_OF, restore_zeros
from chartaudit.sources.mapping.as_read import AsRead
from chartaudit.sources.mapping.step import map_source
from chartaudit.sources.open_demo import first_unlike_demo
from chartaudit.sources.pieces import join, require_same_rows
from chartaudit.sources.releases import refuse_v3_0
from chartaudit.sources.source import Source, SourceTable
from chartaudit.sources.time_zones import Clock, one_clock
from chartaudit.sources.typed_parquet import count_rows, write_rows
from chartaudit.study.answers import Frozen
from chartaudit.study.cache import Cached, cached
from chartaudit.study.errors import ChartauditError
from chartaudit.study.files import replacing, sha256_of, write_atomically
from chartaudit.study.folder import Study
from chartaudit.study.progress import Progress, silent

DISK_PER_BYTE = {"csv": 0.3, "txt": 0.3, "csv.gz": 1.5, "parquet": 1.5}
"""Generous estimates of the Parquet that a byte of each format becomes."""
AS_READ = "as_read"
"""In the cache. A table that mapping does not change is the same file in both places."""
SPARE_DISK = 50_000_000

Files = Mapping[str, Sequence[Path]]


class Converted(Frozen):
    """What the cache knows of a converted table, whose file it vouches for."""

    table: SourceTable
    clock: Clock


def ingest(study: Study, folders: Sequence[Path], *, synthetic: bool, progress: Progress = silent) -> Source:
    """Bring the study's tables up to date with the files under `folders`."""
    found = discover(folders, skip=study.root)
    try:
        (study.cache / AS_READ).mkdir(parents=True, exist_ok=True)
        with FileLock(study.cache / "ingest.lock"):
            source = _ingest(study.cache, found, synthetic, progress)
            files = {name: _table_as_read(study.cache, name) for name in TABLES}
            return map_source(study, AsRead(study.cache, source, files), progress)
    except OSError as error:
        raise ChartauditError(f"Cannot ingest into {study.cache}: {error}") from None


def _ingest(cache: Path, found: Found, synthetic: bool, progress: Progress) -> Source:
    staging = cache / "ingesting"
    passed_over = () if synthetic else tuple(found.unread.values())
    paths = {name: _table_as_read(cache, name) for name in TABLES}
    origins = {name: [synthetic, _origins(name, found)] for name in TABLES}

    def entry(name: str) -> Cached:
        return cached(_entry_file(paths[name]), __name__, origins[name])

    changed = [name for name in TABLES if not entry(name).current]
    if not changed:
        with suppress(FileNotFoundError, ValidationError):
            known = Source.model_validate_json(_source_as_read(cache).read_bytes())
            if (source := known.model_copy(update={"unread": passed_over})) != known:
                write_atomically(_source_as_read(cache), source.model_dump_json().encode())
            return source

    staging.mkdir(exist_ok=True)
    for leftover in staging.glob(".*.partial"):
        leftover.unlink()
    paths |= {name: staging / paths[name].name for name in changed}
    unread = {name: found.files(name) for name in changed if not entry(name).current}
    _require_disk(staging, unread)
    with connect(staging / "spill") as database:
        # A missing column in the last table should not wait for an hour of converting the others.
        for name, files in unread.items():
            for path in files:
                open_file(database, path, TABLES[name])
        meter = _Meter(unread, progress)
        for name in sorted(
            unread, key=lambda name: (name not in DICTIONARY_OF.values(), _size(unread[name]))
        ):
            # An earlier entry must not come to vouch for other rows.
            entry(name).path.unlink(missing_ok=True)
            with replacing(paths[name]) as scratch:
                copies = found.tables.get(name, ())
                clock = _convert_copies(database, TABLES[name], copies, scratch, paths, meter)
                if unread[name] and not synthetic:
                    refuse_v3_0(database, name, scratch, unread[name][0])
            entry(name).write(_describe(paths[name], clock).model_dump_json().encode(), [paths[name]])
        converted = {name: Converted.model_validate_json(entry(name).read() or b"") for name in found.tables}
        clock = one_clock(converted[name].clock for name in found.tables)
        unlike = "" if synthetic else first_unlike_demo(database, paths, found)
    source = Source(
        kind="synthetic" if synthetic else "restricted" if unlike else "open-demo",
        tables={name: converted[name].table for name in found.tables},
        unread=passed_over,
        unlike_demo=unlike,
        clock=clock,
    )

    # Without this file the tables are no source, so a crash among the moves leaves nothing to mistake.
    _source_as_read(cache).unlink(missing_ok=True)
    for name in changed:
        _entry_file(_table_as_read(cache, name)).unlink(missing_ok=True)
        paths[name].replace(_table_as_read(cache, name))
        entry(name).path.replace(_entry_file(_table_as_read(cache, name)))
    write_atomically(_source_as_read(cache), source.model_dump_json().encode())
    shutil.rmtree(staging)
    return source


class _Meter:
    """Progress by the bytes of source files read."""

    def __init__(self, files: Files, progress: Progress) -> None:
        self.total = sum(map(_size, files.values()))
        self.done = 0
        self.shown = ""
        self.progress = progress

    def start(self, table: str, path: Path) -> Callable[[int], None]:
        before = self.done
        self.done += _size([path])

        def on_read(position: int) -> None:
            share = 100 * (before + position) // self.total
            if (line := f"reading {table} ({share}% of {_megabytes(self.total)})") != self.shown:
                self.shown = line
                self.progress(line)

        on_read(0)
        return on_read


def _convert_copies(
    database: duckdb.DuckDBPyConnection,
    table: Table,
    copies: Sequence[Copy],
    target: Path,
    paths: Mapping[str, Path],
    meter: _Meter,
) -> Clock:
    clocks = []
    if not copies:
        write_rows(table, [], target)
    for position, copy in enumerate(copies):
        joined = target.with_suffix(".copy.partial") if position else target
        converted = {piece: target.with_suffix(f".{n}.partial") for n, piece in enumerate(copy)}
        try:
            for piece, scratch in converted.items():
                file = open_file(database, piece.path, table)
                clocks.append(convert(database, file, table, scratch, meter.start(table.name, piece.path)))
                restore_zeros(database, table, scratch, piece.path, paths)
            join(database, table, converted, joined)
            if position:
                require_same_rows(database, table, (copies[0][0].path, target), (copy[0].path, joined))
        finally:
            for scratch in {*converted.values(), joined} - {target}:
                scratch.unlink(missing_ok=True)
    return one_clock(clocks)


def _require_disk(folder: Path, files: Files) -> None:
    estimates = [[_size([p]) * DISK_PER_BYTE[format_of(p) or ""] for p in paths] for paths in files.values()]
    # Pieces and copies lie beside their table until it is whole.
    joined = max((sum(sizes) for sizes in estimates if len(sizes) > 1), default=0)
    needed, free = sum(map(sum, estimates)) + joined + SPARE_DISK, shutil.disk_usage(folder).free
    if needed > free:
        raise ChartauditError(
            f"Ingest needs about {_megabytes(needed)} in {folder.parent}, which has {_megabytes(free)} free. "
            "Make room, or keep the study on another disk."
        )


def _origins(name: str, found: Found) -> list[tuple[str, int, int, int]]:
    # Lost zeros are put back from the dictionary, so a change in that counts too.
    files = [*found.files(name), *found.files(DICTIONARY_OF.get(name, ""))]
    stats = [(path.resolve().as_uri(), path.stat()) for path in files]
    # The change time gives away a rewrite that kept the size and put the modification time back.
    return [(path, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns) for path, stat in stats]


def _describe(converted: Path, clock: Clock) -> Converted:
    # By content, so that a file that was only touched or moved reruns nothing downstream.
    return Converted(
        table=SourceTable(rows=count_rows(converted), fingerprint=sha256_of(converted)), clock=clock
    )


def _table_as_read(cache: Path, table: str) -> Path:
    return cache / AS_READ / f"{table}.parquet"


def _source_as_read(cache: Path) -> Path:
    return cache / AS_READ / "source.json"


def _entry_file(converted: Path) -> Path:
    return converted.with_suffix(".receipt.json")


def _size(paths: Sequence[Path]) -> int:
    return sum(path.stat().st_size for path in paths)


def _megabytes(size: float) -> str:
    return f"{size / 1e6:,.0f} MB"
