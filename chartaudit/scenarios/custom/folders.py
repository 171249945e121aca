"""The scenarios in a study's folder, and what was found wrong with each."""

import re
from pathlib import Path

from chartaudit.scenarios.spec import Spec, load_specs, read_spec
from chartaudit.study.errors import BadInput
from chartaudit.study.files import write_atomically

STARTER = Path(__file__).with_name("starter")
# An id becomes a folder, a partition key and the name of a dbt model.
ID = re.compile(r"(?=.{1,48}$)[a-z][a-z0-9]*(-[a-z0-9]+)*")


def custom_ids(scenarios: Path) -> list[str]:
    return sorted(path.name for path in scenarios.glob("*") if path.is_dir() and path.name[0] not in "._")


def require_free_id(name: str) -> None:
    if not ID.fullmatch(name):
        raise BadInput(
            f"{name!r} cannot be a scenario's id. Use up to 48 lower-case letters, digits and hyphens, "
            "such as vte-prophylaxis."
        )
    if name in (*load_specs(), "all"):
        raise BadInput(f"The id {name} is taken by chartaudit. Choose another.")


def read_custom_spec(folder: Path) -> Spec:
    require_free_id(folder.name)
    return read_spec(folder)


def record_mistakes(cache: Path, scenario: str, mistakes: str | None) -> None:
    if mistakes:
        write_atomically(_record(cache, scenario), mistakes.encode())
    else:
        _record(cache, scenario).unlink(missing_ok=True)


def recorded_mistakes(cache: Path, scenario: str) -> str | None:
    """What the last build of the scenario found."""
    path = _record(cache, scenario)
    return path.read_text(encoding="utf-8") if path.exists() else None


def _record(cache: Path, scenario: str) -> Path:
    return cache / "mistakes" / f"{scenario}.txt"
