"""A study as some runs see it: with certain folders moved, so that they cannot replace its own."""

from dataclasses import dataclass
from pathlib import Path

from chartaudit.study.folder import Study


@dataclass(frozen=True)
class Narrowed(Study):
    """For a run that leaves out some of the study's cases. Its results are marked, and join no history."""

    apart: bool
    """Whether its results are kept apart from the study's."""

    @property
    def tables(self) -> Path:
        return results_cache(self) / "tables" if self.apart else super().tables

    @property
    def report(self) -> Path:
        return results_cache(self) / "report" if self.apart else super().report


@dataclass(frozen=True)
class Rehearsal(Study):
    """For a dry run on a source that is not the study's."""

    scratch: Path

    @property
    def cache(self) -> Path:
        return self.scratch / "cache"

    @property
    def store(self) -> Path:
        return self.scratch / "store"


@dataclass(frozen=True)
class Monitored(Study):
    """For the monitor's reading of the source, which grows while the validation's must not."""

    @property
    def cache(self) -> Path:
        return super().cache / "monitor"


def is_apart(study: Study) -> bool:
    return isinstance(study, Narrowed) and study.apart


def results_cache(study: Study) -> Path:
    """For the records that say what the tables and the report were made from."""
    return study.cache / "narrowed" if is_apart(study) else study.cache
