"""Whether anything has changed since the last whole run, found without reading a record."""

from collections.abc import Iterable
from pathlib import Path

from chartaudit.sources.discover import discover
from chartaudit.study.files import digest, read_stamped, write_stamped
from chartaudit.study.folder import Study
from chartaudit.study.settings import Settings
from scoring.history import history_folder

INSTALLED = Path(__file__).parents[1]
PACKAGES = ("chartaudit", "dbt_project", "agents", "scoring")


def inputs_mark(study: Study, settings: Settings) -> str:
    """Covers all that users write, the source files, and chartaudit itself."""
    folders = [study.locate(folder) for folder in settings.data.mimic]
    named = [settings.cases.cohort_file, settings.cases.cohort_ids]
    named += [file for system in settings.paid.values() for file in system.files]
    paths = [study.scenarios, study.policies, *(INSTALLED / name for name in PACKAGES)]
    paths += [study.locate(name) for name in named if name]
    if folders:
        found = discover(folders, skip=study.root)
        paths += [*found.unread, *(path for table in found.tables for path in found.files(table))]
    # A default that is written out can matter: per_scenario then cuts a list of cases.
    return digest([settings.model_dump(mode="json", exclude_unset=True), _marks(paths)])


def store_mark(study: Study) -> str:
    """Covers what was paid for. Records are written once, so their names are enough."""
    folders = [path for path in study.store.iterdir() if path != history_folder(study)]
    return digest(sorted(str(path.relative_to(study.store)) for f in folders for path in f.rglob("*")))


def note_refreshed(study: Study, inputs: str, store: str) -> None:
    """The marks are taken before the work that reads them, so that a change during it is not missed."""
    write_stamped(_note(study), _stamp(study, inputs, store), b"")


def is_fresh(study: Study, settings: Settings) -> bool:
    stamp = _stamp(study, inputs_mark(study, settings), store_mark(study))
    return read_stamped(_note(study), stamp) is not None


def _note(study: Study) -> Path:
    return study.cache / "refreshed.stamp"


def _stamp(study: Study, inputs: str, store: str) -> str:
    # The results count too, since they can be removed, or replaced by a run of more cases.
    return digest([inputs, store, _marks([study.tables, study.report / "index.html"])])


def _marks(paths: Iterable[Path]) -> list[tuple[str, int, int]]:
    found = (file for path in paths for file in (path, *path.rglob("*")))
    stats = ((str(file), file.stat()) for file in found if "__pycache__" not in file.parts and file.is_file())
    return sorted((name, stat.st_size, stat.st_mtime_ns) for name, stat in stats)
