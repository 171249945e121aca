"""Where judgments are kept: a record for each reply, in a folder for each judge and attempt."""

import os
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, NamedTuple

from chartaudit.grading.shortcuts import Mark
from chartaudit.study.answers import Answer, Frozen
from chartaudit.study.attempts import Attempt, Usage
from chartaudit.study.cache import Cached
from chartaudit.study.files import digest, write_once
from chartaudit.study.judges import JudgeSettings
from chartaudit.study.release import release
from chartaudit.study.store import read_record, try_lock

REMEDY = "Restore it, or move it away to have its items judged again."

Note = tuple[int | None, str]
"""What one part of a long trace shows: a step, and words."""


class Reply(Frozen):
    format: Literal[1] = 1
    model: str
    usage: Usage | None
    marks: dict[str, Mark] = {}
    """By question key."""
    notes: dict[str, Note] = {}
    """By question key and part."""
    unusable: str | None = None
    """What was wrong with the reply, or with the rest of it."""
    unanswered: tuple[str, ...] = ()
    """The keys of the questions that it was asked, and gave nothing usable for."""


class Judged(NamedTuple):
    """All that one judge has said of one attempt."""

    replies: list[Reply]
    marks: dict[str, Mark]

    def owes(self, keys: Iterable[str]) -> bool:
        """Whether any of these questions lacks a mark, other than for a reply that could not be used."""
        put = {key for reply in self.replies for key in reply.unanswered}
        return any(key not in self.marks and key not in put for key in keys)


class Asked(Frozen):
    """The words behind a question's key, which later rubrics may no longer have."""

    format: Literal[1] = 1
    id: str
    text: str


def judged_content(attempt: Attempt, answer: Answer) -> str:
    """The digest of all that a judge could be shown, and so the address of an attempt's judgments.

    Not the attempt's id: a scripted system gets a new one for the same steps whenever code changes.
    """
    seen = [attempt.question, attempt.chart, attempt.corpus or "", answer.model_dump_json()]
    steps = [text for step in attempt.trace for text in (step.tool, str(step.arguments), step.result)]
    return digest(b"\0".join(map(str.encode, [*seen, *steps])))[:32]


class Judgments:
    """One judge's, by the digest of what it was shown of an attempt. Its name is no part of the address."""

    def __init__(self, cache: Path, store: Path, settings: JudgeSettings) -> None:
        self.settings = settings
        self.folder = store / "judgments" / digest(settings.identity)[:16]
        self._questions = store / "questions"
        self._settled = Cached(cache / "settled_judges" / self.folder.name, release())

    def predate_release(self) -> bool:
        """Whether an upgrade may be why a question is open. Where that is not known, it may."""
        if not self._settled.current and not any(self.folder.glob("*/*.json")):
            self.settle()
        return not self._settled.current

    def settle(self) -> None:
        """From here on, a new question under this release is the user's own doing."""
        self._settled.write()

    def names(self, content: str) -> list[str]:
        """Records are written once, so their names tell whether anything has changed."""
        try:
            found = os.listdir(f"{self.folder}/{content}")  # noqa: PTH208 - Path objects cost more than this.
        except FileNotFoundError:
            return []
        return sorted(name for name in found if name.endswith(".json") and name[0] != ".")

    def read(self, content: str) -> Judged:
        replies = [
            read_record(f"{self.folder}/{content}/{name}", Reply, REMEDY) for name in self.names(content)
        ]
        return Judged(replies, {key: mark for reply in replies for key, mark in reply.marks.items()})

    def add(self, content: str, reply: Reply) -> None:
        name = f"{len(self.names(content)):04}-{uuid.uuid4().hex[:8]}.json"
        write_once(self.folder / content / name, reply.model_dump_json().encode())

    def keep_question(self, key: str, asked: Asked) -> None:
        write_once(self._questions / f"{key}.json", asked.model_dump_json().encode())

    @contextmanager
    def claim(self, content: str) -> Iterator[bool]:
        """Yield whether this run may judge the attempt, as no other is. A claim ends with its process."""
        (self.folder / content).mkdir(parents=True, exist_ok=True)
        folder = os.open(self.folder / content, os.O_RDONLY)
        try:
            yield try_lock(folder)
        finally:
            os.close(folder)
