"""What `chartaudit run`'s flags do to a study's settings."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from chartaudit.scenarios.catalogue import catalogue
from chartaudit.scenarios.kept_cases import scenario_of
from chartaudit.study.errors import BadInput
from chartaudit.study.files import write_atomically
from chartaudit.study.folder import Study
from chartaudit.study.settings import Settings, edited, parse_settings, save_settings
from chartaudit.study.store import AttemptStore, attempt_ids
from chartaudit.study.systems import FIRST_LOOK
from orchestration.other_source import restored_if_refused

MAX_NAME = 60
MIMIC = ("data", "mimic")


@dataclass(frozen=True)
class Flags:
    mimic: Sequence[Path]
    model: str | None
    api_base: str | None
    systems: Sequence[str]
    scenarios: Sequence[str]
    cases: int | None
    case_ids: Sequence[str] = ()

    def settings(self, study: Study) -> Settings:
        """The settings for this run. Nothing is saved yet, so that a mistyped flag does not stay."""
        settings = parse_settings(edited(study.settings_file, self._lasting(study)), study.settings_file)
        if self.case_ids and self.scenarios:
            raise BadInput("A case's id names its scenario, so give --case without --scenario.")
        scenarios = self.scenarios or dict.fromkeys(map(scenario_of, self.case_ids))
        once = {"scenarios": tuple(scenarios), "per_scenario": self.cases, "only": tuple(self.case_ids)}
        cases = settings.cases.model_copy(update={key: value for key, value in once.items() if value})
        catalogue(study.scenarios, cases.scenarios)
        known = [*settings.system_names, *settings.members]
        for name in self.systems:
            if name == FIRST_LOOK and name not in known:
                raise BadInput(
                    f"{name} runs only on the synthetic hospital, whose stories tell it where to look."
                )
            if name not in known:
                raise BadInput(f"There is no system {name!r}. Choose from: {', '.join(known)}.")
        return settings.model_copy(update={"cases": cases})

    def save(self, study: Study) -> None:
        if changes := self._lasting(study):
            save_settings(study.settings_file, edited(study.settings_file, changes))

    @contextmanager
    def reading_source(self, study: Study) -> Iterator[None]:
        """Saves --mimic unless it is refused, so that the run after an interrupted one is not synthetic."""
        path, folders = study.settings_file, list(study.read_settings().data.mimic)
        before = path.read_bytes()
        replace(self, model=None, api_base=None).save(study)
        saved = path.read_bytes()
        try:
            with restored_if_refused(study) if saved != before else nullcontext():
                yield
        except BadInput:
            if saved != before:
                # An ingest is long, and what the user edited meanwhile stays.
                untouched = path.read_bytes() == saved
                write_atomically(path, before if untouched else edited(path, {MIMIC: folders}).encode())
            raise

    def _lasting(self, study: Study) -> dict[tuple[str, ...], Any]:
        if self.api_base and not self.model:
            raise BadInput("--api-base needs --model.")
        changes: dict[tuple[str, ...], Any] = {}
        if self.mimic:
            changes[MIMIC] = [str(path.expanduser().resolve()) for path in self.mimic]
        if self.model:
            name = _system_for(study, self.model, self.api_base)
            changes["systems", name, "model"] = self.model
            if self.api_base:
                changes["systems", name, "api_base"] = self.api_base
        return changes


def _system_for(study: Study, model: str, api_base: str | None) -> str:
    """The system that already runs this model in the tool loop, or else a free name made from it."""
    settings = study.read_settings()
    same = {n: s for n, s in settings.systems.items() if s.model == model and not (s.is_program or s.outside)}
    there = [name for name, system in same.items() if api_base in (None, system.api_base)]
    # A mistyped address can be corrected, but a key or a result belongs to its own server.
    movable = [
        n for n, s in same.items() if not s.api_key_env and not attempt_ids(AttemptStore(study, n).finished)
    ]
    if there or movable:
        return (there or movable)[0]
    stem = re.sub(r"[^A-Za-z0-9._-]+", "-", model.rpartition("/")[2]).strip("._-")[:MAX_NAME] or "model"
    names = (stem, *(f"{stem}-{number}" for number in range(2, len(settings.system_names) + 2)))
    return next(name for name in names if name not in settings.system_names)
