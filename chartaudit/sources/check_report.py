"""What a suite of checks found."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from chartaudit.study.answers import Frozen
from chartaudit.study.spared_imports import hiding, postponing


@contextmanager
def importing_checks() -> Iterator[None]:
    """Great Expectations would load libraries for charts, statistics, clouds and databases. We use none."""
    clouds = ("azure.identity", "boto3", "botocore", "google.oauth2")
    with postponing("altair", "scipy.stats"), hiding(*clouds, "sqlalchemy"):
        yield


class CheckReport(Frozen):
    passed: bool
    failures: tuple[str, ...]
    """One sentence for each expectation that was not met."""
    oddities: dict[str, int]
    """How often each thing that real records have was found. These never fail a check."""
    expectations: int
    """How many could have failed."""


class Count(NamedTuple):
    """How many rows broke an expectation."""

    oddity: bool
    """Whether the expectation only counts, and can never fail."""
    name: str
    rows: int
    allowed: int
    """Up to this many are oddities, and more a failure."""
    failure: str


def report_on(counts: Sequence[Count]) -> CheckReport:
    limited = [count for count in counts if not count.oddity]
    failures = tuple(count.failure for count in limited if count.rows > count.allowed)
    oddities = {count.name: count.rows for count in counts if count.rows and count.failure not in failures}
    return CheckReport(passed=not failures, failures=failures, oddities=oddities, expectations=len(limited))
