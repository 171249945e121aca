"""Reading a source that may not become the study's, without losing the one that the study has."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from chartaudit.sources.source import source_file
from chartaudit.study.errors import BadInput
from chartaudit.study.folder import Study
from chartaudit.study.settings import Settings
from chartaudit.study.views import Rehearsal


def is_other_source(study: Study, saved: Settings, asked: Settings) -> bool:
    return set(map(study.locate, saved.data.folders)) != set(map(study.locate, asked.data.folders))


@contextmanager
def rehearsal(study: Study) -> Iterator[Rehearsal]:
    """The study with a cache that is thrown away. It reads the store, but a salt that it makes goes too."""
    with _scratch(study.cache / "dry-run") as scratch:
        view = Rehearsal(study.root, scratch)
        view.cache.mkdir()
        view.store.mkdir()
        for entry in study.store.iterdir():
            (view.store / entry.name).symlink_to(entry)
        _link_tables(source_file(study.cache).parent, source_file(view.cache).parent)
        yield view


@contextmanager
def restored_if_refused(study: Study) -> Iterator[None]:
    """A source is checked once its tables are in place, so a refusal must put the earlier ones back."""
    tables = source_file(study.cache).parent
    with _scratch(study.cache / "earlier-source") as scratch:
        had_source = source_file(study.cache).exists()
        _link_tables(tables, scratch / "kept")
        try:
            yield
        except BadInput:
            if had_source:
                tables.rename(scratch / "refused")
                (scratch / "kept").rename(tables)
            else:
                # Without this file the tables are no source, but the sound ones need not be converted again.
                source_file(study.cache).unlink(missing_ok=True)
            raise


@contextmanager
def _scratch(folder: Path) -> Iterator[Path]:
    with FileLock(folder.with_suffix(".lock")):
        # A run that was killed leaves one behind.
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)


def _link_tables(tables: Path, target: Path) -> None:
    """Ingest replaces files and never edits one, so a link is as good as a copy, and takes no room."""

    def link(file: str, to: str) -> None:
        try:
            os.link(file, to)
        except OSError:  # Some file systems have no links.
            shutil.copy2(file, to)

    if tables.exists():
        shutil.copytree(tables, target, copy_function=link)
