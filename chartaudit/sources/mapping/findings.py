"""What mapping found: each code, unit and word, and what became of it. Labels can quote a record."""

from pathlib import Path
from typing import Literal

from chartaudit.study.answers import Frozen

OTHER = "other"
"""In the sheet: it is none of the things that rules read."""


class Entry(Frozen):
    kind: str
    code: str
    label: str = ""
    rows: int
    status: Literal["own", "standard", "confirmed", "left_over"]
    concepts: tuple[str, ...] = ()
    """What it is or, if it is left over, what it may be."""
    maps_to: str = ""
    """A suggestion, if it is left over."""
    drug: str = ""
    """The drug that an input's label looks like, since rules know an infusion by that."""
    problem: str = ""
    """Completes "3 rows ...", and quotes no record."""
    found_by: dict[str, tuple[str, str]] = {}
    """By table as it was read: some SQL, and the value that it has in these rows."""

    @property
    def left_over(self) -> bool:
        return self.status == "left_over"


class Loss(Frozen):
    """Rows of one code that an adapter left out, or kept in a form that a rule could misread."""

    key: str
    table: str
    reason: str
    code: str = ""
    """Of an item, as the sheet writes it."""
    rows: int
    label: str = ""
    concepts: tuple[str, ...] = ()
    """What they may be."""
    means: str = ""
    """The chart's word or the ICD code that they may stand for."""


class Findings(Frozen):
    entries: tuple[Entry, ...]
    files: dict[str, str]
    """The tables as they were read, from the cache's folder."""
    billed: dict[str, str]
    """By table of codes, SQL that is true of the rows that came as ICD."""
    losses: tuple[Loss, ...] = ()
    lost_files: dict[str, str] = {}
    """Those that say whose the losses are, each with its version."""


def findings_file(cache: Path) -> Path:
    return cache / "mimic" / "findings.json"


def read_findings(cache: Path) -> Findings:
    return Findings.model_validate_json(findings_file(cache).read_bytes())
