"""Where attempts are kept: one JSON file each, in a folder for each system."""

import fcntl
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import orjson
from pydantic import BaseModel, ValidationError

from chartaudit.study.attempts import Attempt
from chartaudit.study.errors import ChartauditError
from chartaudit.study.files import digest, write_atomically, write_once
from chartaudit.study.folder import Study
from chartaudit.study.systems import BUILT_IN_SYSTEMS

SUFFIX = ".json"
REMEDY = "Restore it, or move it away to have the attempt made again."

Record = TypeVar("Record", bound=BaseModel)


class _Key(BaseModel):
    key_parts: dict[str, str]


@dataclass(frozen=True)
class AttemptStore:
    """One system's attempts."""

    study: Study
    system: str

    @property
    def paid(self) -> bool:
        return self.system not in BUILT_IN_SYSTEMS

    @cached_property
    def finished(self) -> Path:
        return (self.study.store if self.paid else self.study.cache) / "attempts" / self.system

    @property
    def failures(self) -> Path:
        """The latest failure of each unfinished attempt. What it paid for is in its journal."""
        return self.study.cache / "failures" / self.system

    @property
    def journals(self) -> Path:
        return self.study.store / "journals" / self.system

    @property
    def begun(self) -> Path:
        """What each journal is of."""
        return self.study.store / "begun" / self.system

    def journalled(self) -> list[str]:
        return [path.stem for path in self.journals.glob("*.jsonl")]

    def journal_path(self, attempt_id: str) -> Path:
        return self.journals / f"{attempt_id}.jsonl"

    def begun_path(self, attempt_id: str) -> Path:
        return self.begun / f"{attempt_id}{SUFFIX}"

    def reward_mark(self, case_id: str) -> Path:
        """It is there once an outside system has been given this case with rewards on."""
        return self.study.store / "rewarded" / self.system / case_id

    def path(self, attempt_id: str) -> Path:
        return self.finished / f"{attempt_id}{SUFFIX}"

    def failure_path(self, attempt_id: str) -> Path:
        return self.failures / f"{attempt_id}{SUFFIX}"

    def save(self, attempt: Attempt) -> None:
        data = attempt.model_dump_json().encode()
        if attempt.outcome.status == "failed":
            write_atomically(self.failure_path(attempt.attempt_id), data)
        elif self.paid:
            write_once(self.path(attempt.attempt_id), data)
            self.failure_path(attempt.attempt_id).unlink(missing_ok=True)
        else:
            write_atomically(self.path(attempt.attempt_id), data)

    def begin(self, attempt_id: str, heading: Mapping[str, Any]) -> None:
        """Note what its journal is of. An earlier record, which was paid for, is set aside."""
        write_atomically(self.begun_path(attempt_id), orjson.dumps(heading))
        self.set_aside(attempt_id)

    def set_aside(self, attempt_id: str) -> None:
        if self.path(attempt_id).exists():
            data = self.path(attempt_id).read_bytes()
            aside = self.study.store / "set_aside" / self.system / attempt_id
            write_once(aside / f"{digest(data.decode())[:16]}{SUFFIX}", data)
            self.path(attempt_id).unlink()

    def load(self, attempt_id: str) -> Attempt | None:
        """The finished attempt, else its latest failure, else None."""
        return self.read(self.path(attempt_id)) or self.read(self.failure_path(attempt_id))

    def read(self, path: Path) -> Attempt | None:
        try:
            return read_record(path, Attempt, REMEDY)
        except FileNotFoundError:
            return None

    def key_parts(self, attempt_id: str) -> dict[str, str]:
        return read_record(self.path(attempt_id), _Key, REMEDY).key_parts

    @contextmanager
    def claim(self, attempt_id: str, *, wait: bool = False) -> Iterator[bool]:
        """Yield False while another run has the attempt's journal, or else `wait` for it."""
        path = self.journal_path(attempt_id)
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("ab") as journal:
            if wait:
                fcntl.flock(journal, fcntl.LOCK_EX)
            yield (claimed := try_lock(journal.fileno()))
            # Only once the attempt is stored, so that whoever locks the unlinked file has nothing to do.
            if claimed and self.path(attempt_id).exists():
                path.unlink(missing_ok=True)
                self.begun_path(attempt_id).unlink(missing_ok=True)


def attempt_stores(study: Study) -> list[AttemptStore]:
    """A store for every system that has attempts, whether or not the settings still name it."""
    stored = (study.store / "attempts", study.store / "journals")
    parents = (*stored, study.cache / "attempts", study.cache / "failures")
    names = {path.name for parent in parents for path in parent.glob("*") if path.is_dir()}
    return [AttemptStore(study, name) for name in sorted(names)]


def attempt_ids(folder: Path) -> list[str]:
    names = os.listdir(folder) if folder.is_dir() else []  # noqa: PTH208 - Path objects cost ten times more.
    return sorted(name.removesuffix(SUFFIX) for name in names if name.endswith(SUFFIX) and name[0] != ".")


def read_record(path: Path | str, model: type[Record], remedy: str = "Restore it.") -> Record:
    try:
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123
            return model.model_validate_json(file.read())
    except ValidationError:
        raise ChartauditError(f"{path} is damaged, or was written by a newer chartaudit. {remedy}") from None


def try_lock(descriptor: int) -> bool:
    """Lock an open file or folder, unless another has. The lock ends with its process."""
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
