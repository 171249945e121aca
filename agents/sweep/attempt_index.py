"""An index of paid attempts by what they were, whatever name or case id they were made under."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from agents.systems.rereading import misjudged
from chartaudit.study.attempts import Attempt
from chartaudit.study.cache import cached
from chartaudit.study.files import digest
from chartaudit.study.store import AttemptStore, attempt_ids

DIGEST_LENGTH = 24
FIRST_BYTES = 32_000
TRACE = b',"trace":['
# The parts of a key that follow from the study, the case or the release.
NOT_THE_SYSTEMS = {"system", "instructions", "policies", "tools", "question", "chart", "trial"}


class IndexEntry(NamedTuple):
    stored_under: str
    attempt_id: str
    settings: str
    revision: str
    """The settings, with the program's files and version."""
    key: str
    """The attempt's key, but for the system's name."""
    scenario: str
    case: str
    """The case's parameters, which its twins share."""
    subject_id: str | None
    trial: int
    wording: str
    """The question, but for the scenario's name and the case's parameters."""
    draw: dict[str, Any] | None
    finished: bool = False
    misjudged: bool = False

    @property
    def slot(self) -> tuple[str, str, int]:
        return self.scenario, self.case, self.trial


def entry_of(stored_under: str, heading: Mapping[str, Any]) -> IndexEntry:
    """From the fields of an attempt that are known before it is made."""
    particular = {f"{name}={value}" for name, value in heading["parameters"].items()}
    return IndexEntry(
        stored_under=stored_under,
        attempt_id=heading["attempt_id"],
        settings=short_digest(heading["settings"]),
        revision=short_digest([heading["settings"], revision_parts(heading["key_parts"])]),
        key=short_digest({name: part for name, part in heading["key_parts"].items() if name != "system"}),
        scenario=heading["scenario"],
        case=short_digest(heading["parameters"]),
        subject_id=heading["parameters"].get("subject_id"),
        trial=heading["trial"],
        wording=short_digest(
            [line for line in heading["question"].splitlines()[1:] if line not in particular]
        ),
        draw=heading.get("draw"),
    )


def revision_parts(key_parts: Mapping[str, str]) -> dict[str, str]:
    return {name: part for name, part in key_parts.items() if name not in NOT_THE_SYSTEMS}


def short_digest(content: object) -> str:
    return digest(content)[:DIGEST_LENGTH]


def index_of(store: AttemptStore) -> list[IndexEntry]:
    """The finished attempts, then those that were begun. A record that is cut short has no entry."""
    index = cached(store.study.cache / "attempt_index" / f"{store.system}.json", __name__)
    known = {row[1]: IndexEntry(*row) for row in orjson.loads(index.read() or b"[]")}
    entries = (known.get(name) or _read(store, name, finished=True) for name in attempt_ids(store.finished))
    found = {entry.attempt_id: entry for entry in entries if entry}
    # A record never changes, except that a misjudged one can be set aside and made again.
    if (lasting := [tuple(entry) for entry in found.values() if not entry.misjudged]) != list(known.values()):
        index.write(orjson.dumps(lasting))
    begun = (_read(store, name, finished=False) for name in attempt_ids(store.begun) if name not in found)
    return [*found.values(), *filter(None, begun)]


def misjudged_in(store: AttemptStore) -> set[str]:
    """The ids of those that are. Where none is, that holds until the store has other records."""
    path, ids = store.study.cache / "attempt_index" / f"{store.system}.sound", attempt_ids(store.finished)
    if not ids or (sound := cached(path, __name__, ids)).current:
        return set()
    entries = index_of(store)
    if [entry.attempt_id for entry in entries if entry.finished and not entry.misjudged] == ids:
        sound.write()
    return {entry.attempt_id for entry in entries if entry.misjudged}


def _read(store: AttemptStore, attempt_id: str, *, finished: bool) -> IndexEntry | None:
    with suppress(FileNotFoundError, KeyError, ValueError):
        if not finished:
            return entry_of(store.system, orjson.loads(store.begun_path(attempt_id).read_bytes()))
        record = _without_trace(store.path(attempt_id))
        # That rests on how it ended, and not on the answer that was stored.
        wrong = misjudged(Attempt.model_validate(record | {"answer": None}))
        return entry_of(store.system, record)._replace(finished=True, misjudged=wrong)
    return None


def _without_trace(path: Path) -> dict[str, Any]:
    """The trace comes last, and is nearly all of a record. One that is laid out otherwise is read whole."""
    with path.open("rb", buffering=0) as file:
        data = file.read(FIRST_BYTES)
        data += b"" if TRACE in data else file.read()
        if TRACE in data and os.pread(file.fileno(), 2, os.fstat(file.fileno()).st_size - 2) == b"]}":
            # It fails if that was a key of something within the record.
            with suppress(orjson.JSONDecodeError):
                return dict(orjson.loads(data[: data.index(TRACE)] + TRACE + b"]}"))
    return dict(orjson.loads(path.read_bytes()))
