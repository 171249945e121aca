"""A run with nothing to do prints the last one's summary, and so never loads Dagster or a record."""

from collections.abc import Mapping

from chartaudit.study.cache import Cached
from chartaudit.study.files import digest
from chartaudit.study.folder import Study
from chartaudit.study.settings import Settings
from scoring.inputs import input_versions, last_refresh


def keep_summary(study: Study, settings: Settings, inputs: Mapping[str, str], summary: str) -> None:
    # A program's version is part of its attempts' keys, and only a run asks for it.
    if not any(system.is_program for system in settings.paid.values()):
        _entry(study, inputs).write(summary.encode(errors="replace"))


def unchanged_summary(study: Study) -> str | None:
    inputs = input_versions(study, study.read_settings())
    summary = _entry(study, inputs).read()
    # If Dagster's history is gone, a run tells it everything again.
    if summary and (study.cache / "dagster").exists() and last_refresh(study, inputs).read() == b"paid":
        return summary.decode()
    return None


def _entry(study: Study, inputs: Mapping[str, str]) -> Cached:
    return Cached(study.cache / "summary", digest([digest(bytes(study.root)), dict(inputs)]))
