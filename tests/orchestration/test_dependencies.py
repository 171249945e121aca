"""An install that ignores the lock must still work."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions, version

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from tests.support.cli import CHECKOUT

FILE = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())
OURS = FILE["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
EXTRAS = FILE["project"]["optional-dependencies"].values()
LISTED = [*FILE["project"]["dependencies"], *(one for extra in EXTRAS for one in extra)]
DECLARED = {canonicalize_name(one.name): one.specifier for one in map(Requirement, LISTED)}
USED_PRIVATELY = (
    "dagster",
    "dagster-celery",
    "dbt-common",
    "joblib",
    "litellm",
    "mashumaro",
    "uvicorn",
)


def imported():
    for path in (path for package in OURS for path in (CHECKOUT / package).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module


def test_every_imported_package_is_declared():
    others = {name.partition(".")[0] for name in imported()} - {*OURS, *sys.stdlib_module_names}
    given_by = packages_distributions()
    assert "duckdb" in others
    assert [name for name in others if not DECLARED.keys() & map(canonicalize_name, given_by[name])] == []


@pytest.mark.parametrize("name", USED_PRIVATELY)
def test_a_library_whose_private_parts_are_used_is_held_to_the_tested_series(name):
    tested = Version(version(name))
    assert f"{tested.major}.{tested.minor + 1}" not in DECLARED[name]
