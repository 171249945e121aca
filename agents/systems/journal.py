"""An unfinished attempt's replies and results, so that a later run continues it and pays for none twice."""

from collections import deque
from pathlib import Path
from typing import Literal

from agents.models.client import Completion
from chartaudit.study.answers import Frozen
from chartaudit.study.attempts import Step, Usage
from chartaudit.study.journal import append_line, recover_lines


class Entry(Frozen):
    format: Literal[1] = 1
    completion: Completion | None = None
    step: Step | None = None
    discarded: Usage | None = None
    """A reply that was billed and is no turn, such as one that the server broke off."""
    keep: tuple[int, int] | None = None
    """Takes back all but so many completions and steps. The rest count as discarded."""


class Journal:
    """One entry a line. `completions`, `steps` and `discarded` hold what earlier runs left, oldest first."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.completions: deque[Completion] = deque()
        self.steps: deque[Step] = deque()
        self.discarded: list[Usage] = []
        for entry in recover_lines(path, Entry):
            self.completions += [entry.completion] if entry.completion else []
            self.steps += [entry.step] if entry.step else []
            self.discarded += [entry.discarded] if entry.discarded else []
            if entry.keep:
                self._take_back(*entry.keep)

    def add(self, entry: Entry) -> None:
        append_line(self._path, entry)

    def _take_back(self, completions: int, steps: int) -> None:
        while len(self.completions) > completions:
            if usage := self.completions.pop().usage:
                self.discarded.append(usage)
        while len(self.steps) > steps:
            self.steps.pop()
