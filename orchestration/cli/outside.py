"""The commands by which an outside system takes cases and hands in answers."""

from pathlib import Path
from typing import Annotated

import typer

from chartaudit.study.errors import BadInput
from chartaudit.study.folder import DEFAULT_STUDY, Study
from orchestration.cli.options import StudyFolder


def play(
    action: Annotated[str, typer.Argument(metavar="brief|next|call")],
    system: Annotated[str, typer.Option(metavar="NAME", help="The outside system that you play as.")],
    case: Annotated[str | None, typer.Argument(metavar="[CASE]", help="For call: the id from next.")] = None,
    study: StudyFolder = DEFAULT_STUDY,
    scenario: Annotated[list[str] | None, typer.Option(metavar="ID", help="Only this scenario.")] = None,
    split: Annotated[str | None, typer.Option(metavar="dev|test", help="Only this split.")] = None,
    cases: Annotated[int | None, typer.Option(min=1, metavar="N", help="At most N cases a scenario.")] = None,
) -> None:
    """Work cases from a shell, blind. Start with brief. call reads lines of TOOL {json} on standard input."""
    from orchestration.commands.play import Narrowing, Player

    if action not in (("brief", "next") if case is None else ("call",)):
        raise BadInput("Give brief, or next, or call with the id of a case.")
    player = Player(study, system, Narrowing(scenario or [], split, cases))
    if case is not None:
        player.call(case)
    elif action == "next":
        player.next()
    else:
        player.brief()


def serve(
    system: Annotated[str, typer.Option(metavar="NAME", help="The outside system that its clients are.")],
    study: StudyFolder = DEFAULT_STUDY,
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes a free one.")] = 8750,
    scenario: Annotated[list[str] | None, typer.Option(metavar="ID", help="Only this scenario.")] = None,
    split: Annotated[str | None, typer.Option(metavar="dev|test", help="Only this split.")] = None,
    cases: Annotated[int | None, typer.Option(min=1, metavar="N", help="At most N cases a scenario.")] = None,
    rewards: Annotated[
        bool, typer.Option("--rewards", help="Serve rewards and repeats. Such attempts are never ranked.")
    ] = False,
    token_file: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Holds the token. Default: one made in the study.")
    ] = None,
    max_episodes: Annotated[int, typer.Option(min=1, max=2048, metavar="N", help="Open at once.")] = 512,
    idle_minutes: Annotated[
        int, typer.Option(min=1, metavar="N", help="Until an unused episode gives up its place.")
    ] = 30,
) -> None:
    """Serve many episodes at once to an outside system, over MCP and plain HTTP, on loopback."""
    from chartaudit.server.open_episodes import Limits
    from orchestration.commands.play import Narrowing
    from orchestration.commands.serve import serve_episodes

    narrowing, limits = Narrowing(scenario or [], split, cases), Limits(max_episodes, 60 * idle_minutes)
    serve_episodes(study, system, narrowing, limits, port=port, token_file=token_file, rewards=rewards)


def export_cases(
    out: Annotated[Path, typer.Argument(metavar="OUT", help="A new or empty folder.")],
    study: StudyFolder = DEFAULT_STUDY,
    kind: Annotated[str, typer.Option("--format", metavar="json|harbor")] = "json",
    system: Annotated[
        str | None, typer.Option(metavar="NAME", help="Whom it is for. Needed for restricted data.")
    ] = None,
    scenario: Annotated[list[str] | None, typer.Option(metavar="ID", help="Only this scenario.")] = None,
    split: Annotated[str | None, typer.Option(metavar="dev|test", help="Only this split.")] = None,
) -> None:
    """Write questions, charts and policies for a vendor, with no reference, or tasks for Harbor."""
    from orchestration.commands.answer_files import write_cases

    write_cases(Study.existing(study), out, kind, system, scenario or [], split)


def import_answers(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="CSV, xlsx, JSON or JSON lines.")],
    system: Annotated[str, typer.Option(metavar="NAME", help="The outside system that answered.")],
    study: StudyFolder = DEFAULT_STUDY,
) -> None:
    """Store a file of case_id, verdict, and optionally confidence and summary, and rescore."""
    from orchestration.commands.answer_files import read_file

    read_file(Study.existing(study), file, system)
