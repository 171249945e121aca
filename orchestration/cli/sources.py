"""The commands about a hospital's own records."""

import typer

from chartaudit.study.folder import DEFAULT_STUDY, Study
from orchestration.cli.options import StudyFolder

source_app = typer.Typer(help="Adapt and check your own records.", no_args_is_help=True)


@source_app.command("check")
def source_check(study: StudyFolder = DEFAULT_STUDY) -> None:
    """Say what was mapped and which scenarios can run, and draft the mapping sheet."""
    from orchestration.commands.source_check import check_source

    check_source(Study.open(study))
