"""What a suite of checks found."""

from chartaudit.study.answers import Frozen

UNUSED_BY_CHECKS = ("altair", "scipy.stats")
"""Great Expectations imports them for expectations and charts that we have no use for."""


class CheckReport(Frozen):
    passed: bool
    failures: tuple[str, ...]
    """One sentence for each expectation that was not met."""
    oddities: dict[str, int]
    """How often each thing that real records have was found. These never fail a check."""
    expectations: int
    """How many could have failed."""
