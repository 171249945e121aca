"""What a suite of checks found."""

from collections.abc import Iterator
from contextlib import contextmanager

from chartaudit.study.answers import Frozen
from chartaudit.study.spared_imports import hiding, postponing


@contextmanager
def importing_checks() -> Iterator[None]:
    """Great Expectations would load libraries for charts, statistics, clouds and databases. We use none."""
    with postponing("altair", "scipy.stats"), hiding("azure.identity", "boto3", "botocore", "sqlalchemy"):
        yield


class CheckReport(Frozen):
    passed: bool
    failures: tuple[str, ...]
    """One sentence for each expectation that was not met."""
    oddities: dict[str, int]
    """How often each thing that real records have was found. These never fail a check."""
    expectations: int
    """How many could have failed."""
