"""What Dagster is told of a failure.

A bad value, a database's error and an endpoint's refusal can each quote a record, and Dagster's storage
may be shared. So with restricted data, a message goes there only if it is known to quote none.
"""

import traceback
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import dagster as dg

from assets.run_scope import RERUN_STALE, RunScope
from chartaudit.study.errors import ChartauditError
from chartaudit.study.files import write_atomically
from scoring.inputs import forget_refresh


class Reported(dg.Failure):
    """Stands in for `error`, which the command line raises again."""

    def __init__(self, description: str, error: Exception) -> None:
        super().__init__(description, allow_retries=False)
        self.error = error


@contextmanager
def redact_errors(scope: RunScope, *, reading_source: bool = False) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        # So that the next run is not passed over, and shows as current again what still is.
        forget_refresh(scope.study.cache)
        if isinstance(error, ChartauditError):
            shown = str(error) if error.public else _shown(scope, str(error), reading_source=reading_source)
            raise Reported(shown, error) from None
        place = traceback.extract_tb(error.__traceback__)[-1]
        fault = f"{type(error).__name__} at {Path(place.filename).name}:{place.lineno}"
        cause = _shown(scope, traceback.format_exc(), reading_source=reading_source)
        raise Reported(f"{fault}. {cause}", error) from None


def what_remains(scope: RunScope) -> str:
    """What this run's systems, panel and judges left undone, and why. Empty if they finished."""
    unfinished = [s for s in (*scope.summaries.values(), *scope.judges.values()) if not s.complete]
    lines = [f"{s.system}: {s.failed} failed, {s.pending} pending, {s.stale} stale." for s in unfinished]
    if any(summary.stale for summary in unfinished):
        lines.append(f"To pay for stale ones again, launch run_systems or run_panel with {RERUN_STALE}=true.")
    lines += [summary.public_cause for summary in unfinished if summary.public_cause]
    if causes := [s.message for s in unfinished if s.message and s.message != s.public_cause]:
        lines.append(_shown(scope, "\n".join(causes)))
    return " ".join(lines)


def _shown(scope: RunScope, text: str, *, reading_source: bool = False) -> str:
    """The text itself, or a sentence that says where in the study it is saved."""
    # Where the settings or the source cannot be read, the data counts as restricted.
    with suppress(ChartauditError, OSError, ValueError):
        settings = scope.settings
        restricted = settings.data.folders if reading_source else scope.evaluation().source.restricted
        # A cohort file names real patients, whatever the source.
        if not (restricted or settings.cases.cohort_file):
            return text
    path = scope.study.cache / "errors" / f"{uuid.uuid4().hex[:12]}.txt"
    try:
        write_atomically(path, f"{text}\n".encode(errors="replace"))
    except OSError as error:
        return f"The cause may quote a record, and could not be saved in {path.parent}: {error.strerror}."
    return f"The cause may quote a record, so it is kept out of Dagster. Read it in {path}"
