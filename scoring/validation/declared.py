"""When the intended use and the pass criteria were first seen, so that "set beforehand" can be true."""

from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import takewhile
from typing import Any, Literal

from filelock import FileLock

from chartaudit.study.answers import Frozen
from chartaudit.study.files import write_once
from chartaudit.study.folder import Study
from chartaudit.study.settings import Settings
from chartaudit.study.store import read_record
from chartaudit.study.systems import MEMBER_PREFIX

Part = Literal["use", "criteria"]
ATTEMPT_FOLDERS = ("attempts", "journals", "begun", "set_aside")


class Declared(Frozen):
    format: Literal[1] = 1
    seen_at: datetime
    first_attempt_at: datetime | None
    """None if the store held no attempt then. That decides, since copying changes files' times."""
    use: str | None
    criteria: dict[str, float]


def note_declared(study: Study, settings: Settings) -> None:
    """Keeps what the settings declare, if that is new. It must be called before any attempt is made."""
    use, criteria = settings.validation.intended_use, criteria_of(settings)
    with FileLock(study.cache / "declared.lock"):
        records = read_declared(study)
        if (use, criteria) != ((records[-1].use, records[-1].criteria) if records else (None, {})):
            first = _first_attempt(study)
            record = Declared(seen_at=datetime.now(UTC), first_attempt_at=first, use=use, criteria=criteria)
            path = study.store / "declared" / f"{record.seen_at:%Y%m%dT%H%M%S%f}.json"
            write_once(path, record.model_dump_json().encode())


def criteria_of(settings: Settings) -> dict[str, float]:
    """The default target is among them only once the user has declared something."""
    given = settings.validation.model_dump(exclude_none=True)
    if not given and "target_error" not in settings.delegation.model_fields_set:
        return {}
    given.pop("intended_use", None)
    return {"target_error": settings.delegation.target_error, **given}


def read_declared(study: Study) -> list[Declared]:
    return [read_record(path, Declared) for path in sorted((study.store / "declared").glob("[0-9]*.json"))]


def timing(records: Sequence[Declared], part: Part) -> dict[str, Any]:
    """`when` is never, before, after or changed. To go back to an earlier value is a change."""
    if not records or not (now := getattr(records[-1], part)):
        return {"when": "never"}
    unchanged = list(takewhile(lambda record: getattr(record, part) == now, reversed(records)))
    since, earlier = unchanged[-1], records[: -len(unchanged)]
    late = "changed" if any(getattr(record, part) for record in earlier) else "after"
    first = since.first_attempt_at
    return {
        "when": late if first else "before",
        "seen": since.seen_at.date().isoformat(),
        "first_attempt": first and first.date().isoformat(),
    }


def _first_attempt(study: Study) -> datetime | None:
    """Of any system, since a new name must not make an old system's results unseen."""
    systems = (path for folder in ATTEMPT_FOLDERS for path in (study.store / folder).glob("[!.]*"))
    tested = (path for path in systems if not path.name.startswith(MEMBER_PREFIX))
    times = [file.stat().st_mtime for system in tested for file in system.glob("[!.]*")]
    return datetime.fromtimestamp(min(times), UTC) if times else None
