"""The files of a scenario's folder, which are the same whether we ship it or a user writes it."""

from collections.abc import Sequence
from pathlib import Path

from chartaudit.study.errors import BadInput
from chartaudit.study.text import read_text

SHIPPED = Path(__file__).with_name("shipped")
SPEC, PROTOCOL, CRITERIA, STORIES = "spec.yaml", "protocol.md", "criteria.csv", "stories.py"
CANDIDATES, RULE, BOUNDARIES = "candidates.sql", "rule.sql", "boundaries.yaml"
COHORT = "cohort.sql"
"""Candidates and rule in one query."""
LISTS = ("cases.csv", "cases.xlsx")
MAX_MEGABYTES = 1


class Mistakes(BadInput):
    """What is wrong with one scenario, a line each."""

    def __init__(self, lines: Sequence[str]) -> None:
        super().__init__("\n".join(lines))


def find_file(folder: Path, *names: str) -> Path | None:
    """The file of one of these names, in any letter case. A .yaml file may end in .yml."""
    found = sorted(path for path in folder.glob("*") if path.name.lower().replace(".yml", ".yaml") in names)
    if len(found) > 1:
        raise BadInput(f"{found[0]} and {found[1].name} are both there. Keep one.")
    return found[0] if found else None


def read_file(path: Path) -> str:
    return read_text(path, MAX_MEGABYTES)
