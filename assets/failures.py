"""What Dagster is told of a failure.

A bad value, a database's error and an endpoint's refusal can each quote a record, and Dagster's storage
may be shared. So a message goes there only if it is known to quote none. Any other stays in the study.
"""

import inspect
import traceback
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar, cast

import dagster as dg

from chartaudit.study.errors import ChartauditError
from chartaudit.study.files import write_atomically
from chartaudit.study.folder import Study

Compute = TypeVar("Compute", bound=Callable[..., Any])


class Reported(dg.Failure):
    """Stands in for `error`, which the command line raises again."""

    def __init__(self, description: str, error: Exception) -> None:
        super().__init__(description, allow_retries=False)
        self.error = error


def redact_errors(compute: Compute) -> Compute:
    """Goes under the decorator of every asset. A dg.Failure passes as it is, so it must quote no record."""

    @wraps(compute)
    def call(*arguments: Any, **named: Any) -> Any:
        with _reporting(named["scope"].study):
            return compute(*arguments, **named)

    @wraps(compute)
    def generate(*arguments: Any, **named: Any) -> Iterator[Any]:
        with _reporting(named["scope"].study):
            yield from compute(*arguments, **named)

    return cast(Compute, generate if inspect.isgeneratorfunction(compute) else call)


def kept_apart(study: Study, text: str) -> str:
    """Save text in the study, and return a sentence that says where."""
    path = study.cache / "errors" / f"{uuid.uuid4().hex[:12]}.txt"
    try:
        write_atomically(path, f"{text}\n".encode(errors="replace"))
    except OSError as error:
        return f"The cause may quote a record, and could not be saved in {path.parent}: {error.strerror}."
    return f"The cause may quote a record, so it is kept out of Dagster. Read it in {path}"


@contextmanager
def _reporting(study: Study) -> Iterator[None]:
    try:
        yield
    except ChartauditError as error:
        said = str(error) if error.public else kept_apart(study, str(error))
        raise Reported(said, error) from None
    except Exception as error:
        # Libraries raise subclasses of Failure, with their own words.
        if type(error) in (dg.Failure, Reported):
            raise
        place = traceback.extract_tb(error.__traceback__)[-1]
        fault = f"{type(error).__name__} at {Path(place.filename).name}:{place.lineno}"
        raise Reported(f"{fault}. {kept_apart(study, traceback.format_exc())}", error) from None
