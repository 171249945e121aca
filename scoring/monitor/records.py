"""What monitoring keeps in the store. Each record is written once, so no rerun can change a decision."""

import hmac
import secrets
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from pathlib import Path
from typing import Literal

from filelock import FileLock

from chartaudit.study.answers import Frozen, Verdict
from chartaudit.study.files import write_once
from chartaudit.study.folder import Study
from chartaudit.study.store import Record, read_record

Route = Literal["accept", "review", "spot_check"]


class Terms(Frozen):
    """Digests of what a validation holds for, by the name under which a change is told."""

    series: str
    """Covers all that makes attempts stale. So a new series has none of an earlier one's attempts."""
    parts: dict[str, str]


class Traits(Frozen):
    """What is compared between the validation's attempts and later ones."""

    verdict: Verdict | None
    confidence: float | None
    diligent: bool
    tables: tuple[str, ...]
    """Those with a row of the case's admission."""
    mapped: bool


class Validation(Frozen):
    """One system's result in one scenario. It outlives the tables, which a longer export would resample."""

    format: Literal[1] = 1
    system: str
    scenario: str
    terms: Terms
    evidence: str
    """The digest of the results that it was read from."""
    obstacle: str | None
    """Why it supports no acceptance."""
    target: float
    threshold: float | None
    cases: tuple[str, ...]
    traits: tuple[Traits, ...]


class Entry(Frozen):
    case_id: str
    identity: str
    ended: date
    subject_id: int | str
    hadm_id: int | str | None
    parameters: str
    """These three have the user's own ids, which a later export may no longer hold."""
    attempt_id: str
    route: Route
    reason: str
    traits: Traits | None
    """None while the attempt or its judgment is unfinished. A later entry then replaces this one."""
    summary: str = ""
    evidence: str = ""
    defects: str = ""

    @property
    def month(self) -> str:
        return self.ended.isoformat()[:7]


class Round(Frozen):
    """One run's decisions on one system's cases in one scenario."""

    format: Literal[1] = 1
    time: datetime
    system: str
    scenario: str
    terms: Terms
    share: float
    entries: tuple[Entry, ...]


class Stop(Frozen):
    format: Literal[1] = 1
    series: str
    time: datetime
    why: str
    recalled: tuple[str, ...]
    """The accepted cases that go to review after all."""


class _Secret(Frozen):
    format: Literal[1] = 1
    secret: str


def folder_of(study: Study) -> Path:
    return study.store / "monitor"


def deciding(study: Study) -> FileLock:
    """Held while records are added, or tables are made of them."""
    return FileLock(study.cache / "monitor.lock")


@dataclass
class History:
    """Each part is read on first use, oldest first."""

    study: Study

    @cached_property
    def validations(self) -> list[Validation]:
        return self._read("validations", Validation)

    @cached_property
    def rounds(self) -> list[Round]:
        return self._read("rounds", Round)

    @cached_property
    def stops(self) -> list[Stop]:
        return self._read("stops", Stop)

    def add(self, record: Validation | Round | Stop) -> None:
        """Under the lock. A number orders it, since clocks can go back."""
        kind = f"{type(record).__name__.lower()}s"
        earlier, folder = getattr(self, kind), folder_of(self.study) / kind
        number = max((int(path.stem) for path in folder.glob("[0-9]*.json")), default=0) + 1
        write_once(folder / f"{number:06}.json", record.model_dump_json().encode())
        earlier.append(record)

    def validation_for(self, system: str, scenario: str, terms: Terms) -> Validation | None:
        """The latest of this series or, failing that, of this name."""
        named = [one for one in self.validations if (one.system, one.scenario) == (system, scenario)]
        found = [one for one in self.validations if one.terms.series == terms.series]
        found = [one for one in found if one.system == system] or found or named
        return found[-1] if found else None

    def decided(self, system: str, series: str | None = None) -> set[str]:
        """The cases that it has finished, under this name or as this very system."""
        rounds = (one for one in self.rounds if one.system == system or one.terms.series == series)
        return {entry.case_id for one in rounds for entry in one.entries if entry.traits}

    def is_drawn(self, case_id: str, share: float) -> bool:
        """Nothing that a system is, says or sees bears on it."""
        toss = hmac.digest(self._secret, case_id.encode(), "sha256")
        return int.from_bytes(toss[:6]) < share * 256**6

    @cached_property
    def _secret(self) -> bytes:
        path = folder_of(self.study) / "secret.json"
        write_once(path, _Secret(secret=secrets.token_hex(32)).model_dump_json().encode())
        return read_record(path, _Secret).secret.encode()

    def _read(self, kind: str, model: type[Record]) -> list[Record]:
        return [read_record(p, model) for p in sorted((folder_of(self.study) / kind).glob("[0-9]*.json"))]
