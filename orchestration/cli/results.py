"""The commands that show, compare, review and share what was stored."""

from pathlib import Path
from typing import Annotated

import typer

from chartaudit.study.errors import BadInput
from chartaudit.study.folder import DEFAULT_STUDY, Study
from orchestration.cli.options import StudyFolder
from orchestration.terminal import say


def replay(
    attempts: Annotated[
        list[str] | None, typer.Argument(metavar="[ATTEMPT]...", help="Default: all.")
    ] = None,
    study: StudyFolder = DEFAULT_STUDY,
) -> None:
    """Make the calls of stored attempts again, without a model, and report any result that differs."""
    from orchestration.commands.attempts import replay_attempts

    if not replay_attempts(Study.existing(study), attempts or []):
        raise typer.Exit(1)


def show(
    attempt: Annotated[str, typer.Argument(metavar="ATTEMPT", help="An attempt's id, or its start.")],
    study: StudyFolder = DEFAULT_STUDY,
) -> None:
    """Print one attempt: its question, every call and result, its answer, its grade and its judgments."""
    from orchestration.commands.attempts import show_attempt

    show_attempt(Study.existing(study), attempt)


def compare(
    a: Annotated[str, typer.Argument(metavar="A", help="A system, or a revision such as mine@3fa2c19.")],
    b: Annotated[
        str | None, typer.Argument(metavar="[B]", help="Another. Default: A's previous revision.")
    ] = None,
    study: StudyFolder = DEFAULT_STUDY,
    every_case: Annotated[bool, typer.Option("--all", help="List every case that differs.")] = False,
) -> None:
    """Show the paired difference between two systems or revisions, and the cases behind it."""
    from orchestration.commands.compare import compare_systems

    compare_systems(Study.existing(study), a, b, every_case=every_case)


def revisions(
    system: Annotated[str | None, typer.Argument(metavar="[SYSTEM]", help="Default: all.")] = None,
    study: StudyFolder = DEFAULT_STUDY,
    prompt: Annotated[
        str | None, typer.Option(metavar="REVISION", help="Print this revision's system prompt instead.")
    ] = None,
) -> None:
    """List the prompts and settings that each system has run with, by the names that compare takes."""
    from orchestration.commands.revisions import list_revisions, print_prompt

    if prompt:
        print_prompt(Study.existing(study), prompt)
    else:
        list_revisions(Study.existing(study), system)


def export_atif(
    out: Annotated[Path | None, typer.Argument(metavar="[OUT]", help="Default: atif, in the study.")] = None,
    study: StudyFolder = DEFAULT_STUDY,
    system: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Only this system.")] = None,
    attempt: Annotated[list[str] | None, typer.Option(metavar="ID", help="Only this attempt.")] = None,
) -> None:
    """Write attempts as ATIF trajectories, for other viewers. Restricted data stays in the study."""
    from agents.atif import DEFAULT_FOLDER, export_trajectories

    opened = Study.existing(study)
    folder = (out or opened.root / DEFAULT_FOLDER).expanduser().resolve()
    count = export_trajectories(opened, folder, system or [], attempt or [])
    say(f"Wrote {count} trajector{'y' if count == 1 else 'ies'} to {folder}.")


def review_export(
    sheet: Annotated[Path, typer.Argument(metavar="FILE", help="A new .xlsx or .csv file.")],
    study: StudyFolder = DEFAULT_STUDY,
    cases: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="The sample's size, splits apart. 100 by default.")
    ] = None,
    attempts: Annotated[
        int | None, typer.Option(min=2, metavar="N", help="Send N attempts instead, to check the graders.")
    ] = None,
) -> None:
    """Write a blinded sample and the panel's splits: a sheet to fill in, and a page for each chart."""
    from orchestration.commands.review import export_attempt_sheet, export_sheet

    if attempts is None:
        export_sheet(Study.existing(study), sheet, 100 if cases is None else cases)
    elif cases is None:
        export_attempt_sheet(Study.existing(study), sheet, attempts)
    else:
        raise BadInput(
            "Give --cases or --attempts, not both: an agent's answer would unblind a case's reviewer."
        )


def review_import(
    sheets: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="Saved verdicts, or filled-in sheets.")
    ],
    study: StudyFolder = DEFAULT_STUDY,
    reviewer: Annotated[str | None, typer.Option(metavar="NAME", help="For a sheet that names none.")] = None,
) -> None:
    """Store reviewers' verdicts, rescore, and report their agreement."""
    from orchestration.commands.review import import_sheets

    import_sheets(Study.existing(study), sheets, reviewer)


def publish(
    out: Annotated[Path, typer.Argument(metavar="OUT", help="A new folder, or an earlier publication.")],
    study: StudyFolder = DEFAULT_STUDY,
) -> None:
    """Write the aggregates, and nothing of any patient, as a site with CSV and JSON."""
    from orchestration.commands.sharing import publish_study

    publish_study(Study.existing(study), out)


def export(
    table: Annotated[str, typer.Argument(metavar="TABLE", help="Such as leaderboard or attempts.")],
    study: StudyFolder = DEFAULT_STUDY,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Default: in the study's exports folder. - prints it.")
    ] = None,
    kind: Annotated[
        str | None, typer.Option("--format", metavar="csv|json", help="Default: FILE's ending, or csv.")
    ] = None,
) -> None:
    """Write one result table as CSV or JSON."""
    from orchestration.commands.sharing import export_table

    export_table(Study.existing(study), table, out, kind)
