"""Where a study keeps its own scenarios, and what was found wrong with each."""

import re
from collections.abc import Sequence
from pathlib import Path

from chartaudit.scenarios.spec import load_specs
from chartaudit.study.errors import BadInput
from chartaudit.study.files import write_atomically
from chartaudit.study.folder import Study
from chartaudit.study.text import read_text

SPEC, COHORT = "spec.yaml", "cohort.sql"
LISTS = ("cases.csv", "cases.xlsx")
MAX_MEGABYTES = 1
# An id becomes a folder, a partition key and the name of a dbt model.
ID = re.compile(r"(?=.{1,48}$)[a-z][a-z0-9]*(-[a-z0-9]+)*")


class Mistakes(BadInput):
    """What is wrong with one scenario, a line each. It stops that scenario alone."""

    def __init__(self, lines: Sequence[str]) -> None:
        super().__init__("\n".join(lines))


def own_ids(study: Study) -> list[str]:
    folders = (path for path in study.scenarios.glob("*") if path.is_dir())
    return sorted(path.name for path in folders if path.name[0] not in "._")


def require_free_id(name: str) -> None:
    if not ID.fullmatch(name):
        raise BadInput(
            f"{name!r} cannot be a scenario's id. Use up to 48 lower-case letters, digits and hyphens, "
            "such as vte-prophylaxis."
        )
    if name in (*load_specs(), "all"):
        raise BadInput(f"The id {name} is taken by chartaudit. Choose another.")


def find_file(study: Study, scenario: str, *names: str) -> Path | None:
    """The scenario's file of one of these names, in any letter case."""
    found = sorted(path for path in (study.scenarios / scenario).glob("*") if path.name.lower() in names)
    if len(found) > 1:
        raise BadInput(f"{found[0]} and {found[1].name} are both there. Keep one.")
    return found[0] if found else None


def read_own_text(path: Path) -> str:
    return read_text(path, MAX_MEGABYTES)


def _record(study: Study, scenario: str) -> Path:
    return study.cache / "mistakes" / f"{scenario}.txt"


def record_mistakes(study: Study, scenario: str, mistakes: str | None) -> None:
    if mistakes:
        write_atomically(_record(study, scenario), mistakes.encode())
    else:
        _record(study, scenario).unlink(missing_ok=True)


def recorded_mistakes(study: Study, scenario: str) -> str | None:
    """What the last build of the scenario's cohort found."""
    path = _record(study, scenario)
    return path.read_text(encoding="utf-8") if path.exists() else None
