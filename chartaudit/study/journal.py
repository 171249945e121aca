"""An unfinished attempt's journal: one record a line, and whole after a kill."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from chartaudit.study.answers import Frozen
from chartaudit.study.attempts import Step
from chartaudit.study.store import Record


class StepLine(Frozen):
    format: Literal[1] = 1
    step: Step


def append_line(path: Path, line: BaseModel) -> None:
    with path.open("ab") as file:
        file.write(line.model_dump_json().encode() + b"\n")


def recover_lines(path: Path, model: type[Record]) -> list[Record]:
    """Read the whole lines, and cut off one that a kill or a full disk left unfinished."""
    lines, length = [], 0
    with path.open("a+b") as file:
        file.seek(0)
        for line in file:
            if not line.endswith(b"\n"):
                break
            try:
                lines.append(model.model_validate_json(line))
            except ValidationError:
                break
            length += len(line)
        file.truncate(length)
    return lines
