"""Failures that users see as one message, with no traceback."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import ValidationError

NO_ROOM = (errno.ENOSPC, errno.EDQUOT)
# The system's words, which DuckDB, Arrow and dbt repeat, and SQLite's own.
NO_ROOM_WORDS = (*map(os.strerror, NO_ROOM), "database or disk is full")


class ChartauditError(Exception):
    """Work failed or remains. The message names the cause and what to do."""

    exit_status = 1

    def __init__(self, message: str, *, public: bool = False) -> None:
        super().__init__(message)
        self.public = public
        """Whether the message is known to quote no record, and so may be stored outside the study."""


class BadInput(ChartauditError):
    """Settings or input files are wrong."""

    exit_status = 2


@contextmanager
def quoting_no_record() -> Iterator[None]:
    """Decorates a function that reads no record, so that its errors are public."""
    try:
        yield
    except ChartauditError as error:
        error.public = True
        raise


def disk_is_full(error: BaseException | None) -> bool:
    """Whether that is behind this error, in whatever a library has wrapped it."""
    seen: list[BaseException] = []
    while error and error not in seen:
        seen.append(error)
        error = error.__cause__ or error.__context__
    return any(words in str(one) for one in seen for words in NO_ROOM_WORDS)


def explain(error: ValidationError, unknown: str = "unknown key") -> str:
    """Put a validation error on one line, without the offending values, which may be secrets."""
    problems = []
    for problem in error.errors(include_url=False, include_input=False):
        place = ".".join(str(part) for part in problem["loc"] if part != "[key]")
        cause = unknown if problem["type"] == "extra_forbidden" else problem["msg"]
        cause = cause.removeprefix("Value error, ")
        problems.append(f"{place}: {cause}" if place else cause)
    return "; ".join(problems)
