"""What a study's results are made from, as digests that take no record to be read."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from chartaudit.sources.adapters.readers import source_files
from chartaudit.study.cache import INSTALLED, PACKAGES, Cached
from chartaudit.study.errors import BadInput
from chartaudit.study.files import digest, digest_files
from chartaudit.study.folder import Study
from chartaudit.study.settings import Settings

ABOUT_RUNS = {"budget", "schedule", "monitor", "cluster"}
"""The settings that change no result."""
IN_USE = {
    "checked",
    "dagster",
    "endpoints",
    "errors",
    "monitor",
    "refreshed",
    "running",
    "spending",
    "summary",
}
"""What comes and goes in the cache while nothing changes."""


def input_versions(study: Study, settings: Settings) -> dict[str, str]:
    """Covers the source's files, all that users write, the store, and chartaudit itself."""
    files: list[Path] = []
    # Scoring needs no source file, and reading the source explains what is wrong with them.
    with suppress(BadInput):
        files = source_files(study, settings.data)
    cohorts = [study.locate(name) for name in (settings.cases.cohort_file, settings.cases.cohort_ids) if name]
    programs = [study.locate(file) for system in settings.paid.values() for file in system.files]
    code = digest_files(filter(Path.is_file, _files(INSTALLED / name for name in PACKAGES.split("|"))))
    # A default that is written out can matter: per_scenario then cuts a list of cases.
    cases = settings.cases.model_dump(mode="json", exclude_unset=True)
    models = settings.model_dump(mode="json", exclude={"data", "synthetic", "cases", *ABOUT_RUNS})
    return {
        "source_files": digest(
            [dict(settings.data), dict(settings.synthetic), _marks([*files, study.sources])]
        ),
        "case_settings": digest([cases, _marks([study.scenarios, study.policies, *cohorts]), code]),
        "model_settings": digest([models, _marks(programs)]),
        "store": store_version(study.store),
    }


def store_version(store: Path) -> str:
    """Records are written once, so their names are enough. Past leaderboards are no input."""
    walked = (one for path in store.iterdir() if path.name != "history" for one in os.walk(path))
    inside = len(str(store))
    return digest(sorted((folder[inside:], sorted(names)) for folder, _, names in walked if names))


def last_refresh(study: Study, inputs: Mapping[str, str]) -> Cached:
    """Current if a whole run finished on these inputs. It says `paid` if that run could call models."""
    # The results count too, since they can be removed, or replaced by a run of more cases.
    return Cached(study.cache / "refreshed", digest([dict(inputs), _marks([study.tables, study.report])]))


def forget_refresh(cache: Path) -> None:
    (cache / "refreshed").unlink(missing_ok=True)


def note_refreshed(study: Study, inputs: Mapping[str, str], *, paid: bool) -> None:
    made = (path for path in study.cache.iterdir() if path.name not in IN_USE)
    last_refresh(study, inputs).write(b"paid" * paid, filter(_is_kept, _files(made)))


def _files(paths: Iterable[Path]) -> Iterator[Path]:
    for path in paths:
        if path.is_file():
            yield path
        for root, folders, names in os.walk(path, followlinks=True):
            folders[:] = set(folders) - {"__pycache__"}
            yield from (Path(root, name) for name in names)


def _is_kept(path: Path) -> bool:
    return path.suffix not in (".lock", ".partial")


def _marks(paths: Iterable[Path]) -> list[tuple[str, int, int]]:
    stats = ((str(file), file.stat()) for file in _files(paths) if file.exists())
    return sorted((name, stat.st_size, stat.st_mtime_ns) for name, stat in stats)
