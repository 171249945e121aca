"""The command that puts a validated system to work."""

from typing import Annotated

import typer

from chartaudit.study.folder import DEFAULT_STUDY, Study
from orchestration.cli.options import StudyFolder


def monitor(
    first: Annotated[
        str, typer.Option("--from", metavar="DATE", help="The first day of discharge, or a month.")
    ],
    last: Annotated[str, typer.Option("--to", metavar="DATE", help="The last one, which is included.")],
    study: StudyFolder = DEFAULT_STUDY,
    system: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Default: monitor.systems.")
    ] = None,
    scenario: Annotated[list[str] | None, typer.Option(metavar="ID", help="Only this scenario.")] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Say what would run and cost. Call no model.")
    ] = False,
    rerun_stale: Annotated[
        bool, typer.Option("--rerun-stale", help="Pay again for undecided cases whose attempts went stale.")
    ] = False,
) -> None:
    """Run a validated system on a period's new cases, and write the worklist. For audits of past care."""
    opened = Study.existing(study)

    from orchestration.commands.monitor import monitor_study

    asked = system or [], scenario or [], (first, last)
    if not monitor_study(opened, *asked, dry_run=dry_run, rerun_stale=rerun_stale):
        raise typer.Exit(1)
