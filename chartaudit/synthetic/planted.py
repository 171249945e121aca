"""The cases that are planted in the synthetic hospital, as it was last built."""

from collections.abc import Collection
from functools import lru_cache
from pathlib import Path

from pydantic import ValidationError

from chartaudit.study.answers import Evidence, Frozen, Verdict
from chartaudit.study.cache import last_made
from chartaudit.study.cases import Split
from chartaudit.study.errors import BadInput, ChartauditError
from chartaudit.study.settings import SyntheticSettings

MANIFEST = "planted.json"


class Planted(Frozen):
    """A case, and what its story was written to show."""

    parameters: dict[str, str]
    verdict: Verdict
    story: str
    evidence: tuple[Evidence, ...]
    absences: tuple[str, ...]
    split: Split
    sibling_of: int | None
    """The sibling's position among the scenario's cases."""
    complications: tuple[str, ...]
    suggested: Verdict
    obvious: tuple[Evidence, ...]

    @property
    def subject_id(self) -> int:
        return int(self.parameters["subject_id"])


class Manifest(Frozen):
    settings: SyntheticSettings = SyntheticSettings()
    toolkit: str = ""
    """The digest of the code that wrote the patients."""
    sizes: dict[str, int] = {}
    """How many patients each scenario was to have."""
    cases: dict[str, list[Planted]] = {}
    """In the order of casting."""
    mistakes: dict[str, str] = {}
    """Why a scenario's stories cannot be told. That stops it alone."""


def planted_cases(cache: Path, scenario: str) -> list[Planted]:
    manifest = read_manifest(cache)
    if scenario in manifest.mistakes:
        raise BadInput(manifest.mistakes[scenario])
    if scenario not in manifest.cases:
        raise ChartauditError(f"The synthetic hospital has no patients for {scenario} yet.", public=True)
    return manifest.cases[scenario]


def all_planted(cache: Path) -> Collection[list[Planted]]:
    """Each scenario's."""
    return read_manifest(cache).cases.values()


def read_manifest(cache: Path) -> Manifest:
    made = last_made(cache / MANIFEST)
    return _parse(made[1]) if made else Manifest()


@lru_cache(maxsize=1)
def _parse(manifest: bytes) -> Manifest:
    """Every scenario asks, in every asset."""
    try:
        return Manifest.model_validate_json(manifest)
    except ValidationError:  # Another release wrote it.
        return Manifest()
