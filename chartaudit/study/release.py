"""Which chartaudit is installed. Its version would not tell two commits apart."""

from functools import cache

from chartaudit.study.cache import INSTALLED
from chartaudit.study.files import digest_files

PACKAGES = ("chartaudit", "dbt_project", "agents", "scoring")
SOURCES = (".py", ".sql", ".csv", ".yaml", ".md")


@cache
def release() -> str:
    """The digest of all that selects cases, and of all that an agent or a judge is shown."""
    files = (path for package in PACKAGES for path in (INSTALLED / package).rglob("*"))
    return digest_files(path for path in files if path.suffix in SOURCES)[:24]
