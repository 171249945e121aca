"""Which chartaudit is installed. Its version would not tell two commits apart."""

from functools import cache

from chartaudit.study.cache import installed_digest

PACKAGES = ("chartaudit", "dbt_project", "agents", "scoring")
SOURCES = (".py", ".sql", ".csv", ".yaml", ".md")


@cache
def release() -> str:
    """The digest of all that selects cases, and of all that an agent or a judge is shown."""
    return installed_digest(PACKAGES, SOURCES)[:24]
