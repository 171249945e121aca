"""An index of paid attempts by what they were, whatever name or case id they were made under."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

import orjson

from chartaudit.study.files import digest, read_stamped, write_atomically, write_stamped
from chartaudit.study.store import Shelf, attempt_ids

LENGTH = 24


class Card(NamedTuple):
    shelf: str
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

    @property
    def slot(self) -> tuple[str, str, int]:
        return self.scenario, self.case, self.trial


def card_of(shelf: str, record: Mapping[str, Any], *, finished: bool) -> Card:
    """From the fields of an attempt that are known before it is made."""
    particular = {f"{name}={value}" for name, value in record["parameters"].items()}
    wording = [line for line in record["question"].splitlines()[1:] if line not in particular]
    return Card(
        shelf=shelf,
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


def note_begun(shelf: Shelf, record: Mapping[str, Any]) -> None:
    """A journal does not say what it is of."""
    write_atomically(shelf.begun_path(record["attempt_id"]), orjson.dumps(record))


def cards_on(shelf: Shelf) -> list[Card]:
    """Each finished record is read once, since it never changes. A damaged one has no card."""
    path, stamp = shelf.study.cache / "cards" / f"{shelf.system}.json", digest(Card._fields)
    known = {row[1]: Card(*row) for row in orjson.loads(read_stamped(path, stamp) or b"[]")}
    finished = {}
    for name in attempt_ids(shelf.finished):
        if card := known.get(name) or _read(shelf, name, finished=True):
            finished[name] = card
    if finished.keys() != known.keys():
        write_stamped(path, stamp, orjson.dumps(list(map(tuple, finished.values()))))
    begun = (_read(shelf, name, finished=False) for name in attempt_ids(shelf.begun) if name not in finished)
    return [*finished.values(), *filter(None, begun)]


def _read(shelf: Shelf, attempt_id: str, *, finished: bool) -> Card | None:
    path = shelf.path(attempt_id) if finished else shelf.begun_path(attempt_id)
    with suppress(FileNotFoundError, orjson.JSONDecodeError, KeyError):
        return card_of(shelf.system, orjson.loads(path.read_bytes()), finished=finished)
    return None
