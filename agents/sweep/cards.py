"""An index of paid attempts by what they were, whatever name or case id they were made under."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

import orjson
from pydantic import ValidationError

from agents.systems.rereading import misjudged, reader_digest
from chartaudit.study.attempts import Attempt
from chartaudit.study.files import digest, read_stamped, write_stamped
from chartaudit.study.store import AttemptStore, attempt_ids

LENGTH = 24


class Card(NamedTuple):
    stored_under: str
    attempt_id: str
    finished: bool
    settings: str
    key: str
    scenario: str
    case: str
    """Shared by a case and its twins."""
    subject_id: str | None
    trial: int
    wording: str
    """The question, but for the scenario's name and the case's parameters."""
    draw: dict[str, Any] | None
    misjudged: bool = False

    @property
    def slot(self) -> tuple[str, str, int]:
        return self.scenario, self.case, self.trial


def card_of(stored_under: str, record: Mapping[str, Any], *, finished: bool) -> Card:
    """From the fields of an attempt that are known before it is made."""
    particular = {f"{name}={value}" for name, value in record["parameters"].items()}
    wording = [line for line in record["question"].splitlines()[1:] if line not in particular]
    return Card(
        stored_under=stored_under,
        attempt_id=record["attempt_id"],
        finished=finished,
        settings=short(record["settings"]),
        key=short({name: part for name, part in record["key_parts"].items() if name != "system"}),
        scenario=record["scenario"],
        case=short(record["parameters"]),
        subject_id=record["parameters"].get("subject_id"),
        trial=record["trial"],
        wording=short(wording),
        draw=record.get("draw"),
    )


def short(content: object) -> str:
    return digest(content)[:LENGTH]


def cards_on(store: AttemptStore) -> list[Card]:
    """Each finished record is read once, since it never changes. A damaged one has no card."""
    path = store.study.cache / "cards" / f"{store.system}.json"
    stamp = digest([Card._fields, reader_digest()])
    known = {row[1]: Card(*row) for row in orjson.loads(read_stamped(path, stamp) or b"[]")}
    finished = {}
    for name in attempt_ids(store.finished):
        card = known.get(name)
        # A misjudged record may have been set aside, and a new one made in its place.
        if card and card.misjudged and store.was_set_aside(name):
            card = None
        if card := card or _read(store, name, finished=True):
            finished[name] = card
    if finished != known:
        write_stamped(path, stamp, orjson.dumps(list(map(tuple, finished.values()))))
    begun = (_read(store, name, finished=False) for name in attempt_ids(store.begun) if name not in finished)
    return [*finished.values(), *filter(None, begun)]


def _read(store: AttemptStore, attempt_id: str, *, finished: bool) -> Card | None:
    path = store.path(attempt_id) if finished else store.begun_path(attempt_id)
    with suppress(FileNotFoundError, orjson.JSONDecodeError, KeyError, ValidationError):
        record = orjson.loads(path.read_bytes())
        card = card_of(store.system, record, finished=finished)
        return card._replace(misjudged=finished and misjudged(Attempt.model_validate(record)))
    return None
