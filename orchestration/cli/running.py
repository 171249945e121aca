"""The commands that fetch data, write scenarios and run the pipeline."""

from pathlib import Path
from typing import Annotated

import typer

from chartaudit.study.folder import DEFAULT_STUDY, Study
from chartaudit.study.settings import MAX_CASES_PER_SCENARIO
from orchestration.cli.options import StudyFolder
from orchestration.terminal import say, step

MimicFolders = Annotated[
    list[Path] | None, typer.Option("--mimic", metavar="PATH", help="A folder with MIMIC-IV's tables. Saved.")
]


def run(
    study: StudyFolder = DEFAULT_STUDY,
    mimic: MimicFolders = None,
    model: Annotated[
        str | None, typer.Option(metavar="NAME", help="Add a system with this litellm model. Saved.")
    ] = None,
    api_base: Annotated[str | None, typer.Option(metavar="URL", help="That model's endpoint. Saved.")] = None,
    system: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Run only this system.")] = None,
    scenario: Annotated[list[str] | None, typer.Option(metavar="ID", help="Only this scenario.")] = None,
    cases: Annotated[
        int | None, typer.Option(min=1, max=MAX_CASES_PER_SCENARIO, metavar="N", help="Cases a scenario.")
    ] = None,
    case: Annotated[list[str] | None, typer.Option(metavar="ID", help="Only this case.")] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Say what would run and cost. Call no model.")
    ] = False,
    rerun_stale: Annotated[
        bool, typer.Option("--rerun-stale", help="Pay again for attempts that went stale.")
    ] = False,
) -> None:
    """Run the pipeline from source files to leaderboard, doing only what is not done yet."""
    from orchestration.unchanged import unchanged_summary

    opened, flagged = Study.open(study), any((mimic, model, api_base, system, scenario, cases, case, dry_run))
    if not flagged and (summary := unchanged_summary(opened)):
        say(f"{summary}Nothing has changed since the last run.")
        return

    from orchestration.commands.run import run_study
    from orchestration.flags import Flags

    flags = Flags(mimic or [], model, api_base, system or [], scenario or [], cases, case or [])
    if not run_study(opened, flags, dry_run=dry_run, rerun_stale=rerun_stale):
        raise typer.Exit(1)


def prepare(study: StudyFolder = DEFAULT_STUDY, mimic: MimicFolders = None) -> None:
    """Turn source files into cases and charts. It makes no attempt, and calls no model."""
    from orchestration.commands.run import prepare_study

    prepare_study(Study.open(study), mimic or [])


def ui(
    study: StudyFolder = DEFAULT_STUDY, port: Annotated[int, typer.Option(min=1, max=65535)] = 3000
) -> None:
    """Serve Dagster's UI and daemon on loopback."""
    from orchestration.commands.ui import serve

    serve(Study.open(study), port)


def doctor(study: StudyFolder = DEFAULT_STUDY) -> None:
    """Check the data, sandbox, keys and endpoints, and say how to mend each. It spends nothing."""
    from orchestration.commands.doctor import examine

    if not examine(Study.open(study)):
        raise typer.Exit(2)


def worker(
    study: StudyFolder = DEFAULT_STUDY,
    runs: Annotated[int, typer.Option(min=1, max=256, metavar="N", help="Runs to take at once.")] = 2,
) -> None:
    """Work for a cluster: take the runs that its UI launches."""
    from orchestration.commands.worker import work

    work(Study.existing(study), runs)


def download_demo(
    folder: Annotated[Path, typer.Argument(help="Where to put it.")] = Path("mimic-iv-demo"),
) -> None:
    """Fetch PhysioNet's open MIMIC-IV and MIMIC-IV-ED demos, and verify their checksums."""
    from chartaudit.sources import download

    with step("Downloading") as progress:
        target = download.download_demo(folder, progress)
    say(f"The demo is in {target}. Next: chartaudit run --study demo-study --mimic {folder}")


def scenario_new(
    scenario: Annotated[str, typer.Argument(metavar="ID", help="Such as vte-prophylaxis.")],
    study: StudyFolder = DEFAULT_STUDY,
    listed: Annotated[bool, typer.Option("--list", help="Start from a list of cases, not from SQL.")] = False,
    original: Annotated[
        str | None, typer.Option("--from", metavar="ID", help="Copy this shipped scenario.")
    ] = None,
) -> None:
    """Write a small working scenario into the study, to edit into yours."""
    from orchestration.commands.scenario import new_scenario

    new_scenario(Study.open(study), scenario, listed=listed, original=original)


def scenario_check(
    scenarios: Annotated[list[str] | None, typer.Argument(metavar="[ID]...", help="Default: yours.")] = None,
    study: StudyFolder = DEFAULT_STUDY,
) -> None:
    """Explain each mistake in these scenarios, run their boundary tests and preview them."""
    from orchestration.commands.scenario import check_scenarios

    if not check_scenarios(Study.existing(study), scenarios or []):
        raise typer.Exit(2)
