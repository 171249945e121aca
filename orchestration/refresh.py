"""The schedule's job: what `chartaudit run` does, within the limits under [schedule]."""

import io
from contextlib import redirect_stderr, redirect_stdout

import dagster as dg

from assets.failures import kept_apart, redact_errors
from assets.run_scope import RunScope
from orchestration.automation import REFRESH
from orchestration.flags import Flags


@dg.op
@redact_errors
def bring_up_to_date(context: dg.OpExecutionContext, scope: dg.ResourceParam[RunScope]) -> None:
    # Imported here, since it reads the definitions that hold this job.
    from orchestration.commands.run import run_study

    flags = Flags([], None, None, [], [], None, scheduled=True)
    with redirect_stdout(io.StringIO()) as said, redirect_stderr(said):
        done = run_study(
            scope.study,
            flags,
            dry_run=False,
            rerun_stale=False,
            instance=context.instance,
            spending=scope.spending,
        )
    if not done:
        cause = kept_apart(scope.study, said.getvalue())
        raise dg.Failure(f"The results are refreshed, but work remains for the next refresh. {cause}")


@dg.job(name=REFRESH)
def refresh() -> None:
    """Brings cases, grades, tables and the report up to date. It calls models only if [schedule] allows."""
    bring_up_to_date()
