"""A source's files as the raw tables that an adapter's models read."""

import re
import shutil
from collections.abc import Callable, Collection, Mapping, Sequence
from difflib import get_close_matches
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter

from chartaudit.sources.adapters.identifying import is_identifying
from chartaudit.sources.adapters.left_out import LeftOut
from chartaudit.sources.discover import data_files, discover
from chartaudit.sources.file_names import format_of
from chartaudit.study.cache import cached
from chartaudit.study.errors import BadInput
from chartaudit.study.files import digest
from chartaudit.study.folder import Study
from chartaudit.study.progress import Progress
from chartaudit.study.settings import DataSettings

ACCOUNT = TypeAdapter(list[LeftOut])


class Raw(NamedTuple):
    version: str
    finish: Callable[[], list[LeftOut]]
    """Makes the tables that are not there yet, and returns what was left out of them."""


def adapter_cache(cache: Path) -> Path:
    return cache / "adapter"


def source_files(study: Study, data: DataSettings) -> list[Path]:
    """Every file that the source is made from, whatever its kind. It reads no record."""
    folders = [study.locate(folder) for folder in data.folders]
    if data.kind == "mimic":
        found = discover(folders, skip=study.root)
        return [*found.unread, *(path for table in found.tables for path in found.files(table))]
    if data.kind == "custom":
        return list(data_files(folders, study.root))
    return list(import_module(_reader(data)).find(folders, study.root)) if data.kind else []


def read_shipped(study: Study, data: DataSettings, progress: Progress) -> Raw:
    """With the reader of an adapter that we ship, unless its files are as they were."""
    files, raw = source_files(study, data), adapter_cache(study.cache) / "raw"
    entry = cached(raw / "all.receipt", _reader(data), _marks(files))

    def finish() -> list[LeftOut]:
        if (account := entry.read()) is None:
            shutil.rmtree(raw, ignore_errors=True)
            raw.mkdir(parents=True)
            account = ACCOUNT.dump_json(import_module(_reader(data)).read(files, raw, progress))
            entry.write(account, raw.glob("*/*.parquet"))
        return ACCOUNT.validate_json(account)

    return Raw(entry.version, finish)


def read_custom(
    study: Study, data: DataSettings, readers: Mapping[str, Path], sql: str, progress: Progress
) -> Raw:
    """Only the tables that a model reads, each given with such a model's file.

    A column that seems to identify a patient is copied only if the SQL names it.
    """
    # Imported here, since a run with nothing to do lists the source's files and needs no pandas.
    from chartaudit.sources.adapters.flat_files import columns_of, copy_table, tables_of

    files, raw = source_files(study, data), adapter_cache(study.cache) / "raw"
    tables = tables_of([path for path in files if format_of(path)])
    named = set(re.findall(r"\w+", re.sub(r"--.*|/\*(?s:.*?)\*/", "", sql).lower()))
    versions = {}
    for name, model in readers.items():
        if name not in tables:
            raise BadInput(_no_table(name, model, tables), public=True)
        found = dict.fromkeys(column for path in tables[name] for column in columns_of(path))
        columns = [column for column in found if column in named or not is_identifying(name, column)]
        entry = cached(raw / f"{name}.receipt", __name__, _marks(tables[name]), columns)
        if not entry.current:
            progress(f"reading {name}")
            entry.path.unlink(missing_ok=True)
            shutil.rmtree(raw / name, ignore_errors=True)
            copy_table(tables[name], raw / name, columns)
            entry.write(files=(raw / name).iterdir())
        versions[name] = entry.version
    for path in [path for path in raw.glob("*") if path.stem not in readers]:
        (shutil.rmtree if path.is_dir() else partial(Path.unlink, missing_ok=True))(path)
    read = {path.with_name(path.name.split(".")[0]) for name in readers for path in tables[name]}
    unread = [path for path in files if path.with_name(path.name.split(".")[0]) not in read]
    return Raw(digest(versions), lambda: [LeftOut(path.name, _why_unread(path), 0) for path in unread])


def _why_unread(path: Path) -> str:
    return "since no model reads it" if format_of(path) else "since it is neither CSV nor Parquet"


def _no_table(name: str, model: Path, tables: Collection[str]) -> str:
    choices = get_close_matches(name.lower(), tables) or sorted(tables)[:20]
    there = f"It has {', '.join(choices)}." if choices else "It has no CSV or Parquet file."
    return f"{model} reads {name}, but data.custom has no file of that name. {there}"


def _reader(data: DataSettings) -> str:
    return f"chartaudit.sources.{data.kind}.reader"


def _marks(files: Sequence[Path]) -> list[tuple[str, int, int, int]]:
    stats = [(path.resolve().as_uri(), path.stat()) for path in files]
    return [(path, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns) for path, stat in stats]
