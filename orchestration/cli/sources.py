"""The commands about a hospital's own records."""

from pathlib import Path
from typing import Annotated

import typer

from chartaudit.study.folder import DEFAULT_STUDY, Study
from orchestration.cli.options import StudyFolder

source_app = typer.Typer(help="Adapt and check your own records.", no_args_is_help=True)


@source_app.command("new")
def source_new(
    folders: Annotated[
        list[Path] | None, typer.Argument(metavar="FOLDER", help="Holds your CSV or Parquet files. Saved.")
    ] = None,
    study: StudyFolder = DEFAULT_STUDY,
) -> None:
    """Draft an adapter for your own files, in the study's sources/."""
    from orchestration.commands.source_new import new_source

    new_source(Study.open(study), folders or [])


@source_app.command("example")
def source_example(folder: Annotated[Path, typer.Argument(metavar="OUT", help="A new folder.")]) -> None:
    """Write the tutorial's small synthetic extract."""
    from orchestration.commands.source_new import write_example

    write_example(folder)


@source_app.command("check")
def source_check(study: StudyFolder = DEFAULT_STUDY) -> None:
    """Say what was mapped and which scenarios can run, and draft the mapping sheet."""
    from orchestration.commands.source_check import check_source

    check_source(Study.open(study))
