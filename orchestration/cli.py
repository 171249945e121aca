"""The command line."""

import sys
from contextlib import redirect_stderr
from pathlib import Path
from typing import Annotated, Any, TextIO, cast

import typer

from chartaudit.study.errors import BadInput, ChartauditError, disk_is_full
from chartaudit.study.folder import DEFAULT_STUDY, Study
from chartaudit.study.settings import MAX_CASES_PER_SCENARIO
from orchestration.terminal import complain, say, step

FULL_DISK = (
    "No space left on the disk. What was finished is kept: make room, and give the same command again."
)

app = typer.Typer(
    help="Measures whether a clinical AI agent reaches its chart-audit verdicts by a defensible route.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)
StudyFolder = Annotated[Path, typer.Option("--study", metavar="DIR", help="The study's folder.")]
MimicFolders = Annotated[
    list[Path] | None, typer.Option("--mimic", metavar="PATH", help="A folder with MIMIC-IV's tables. Saved.")
]
scenario_app = typer.Typer(help="Write and check scenarios of your own.", no_args_is_help=True)
app.add_typer(scenario_app, name="scenario")
review_app = typer.Typer(help="Have clinicians label a blinded sample of cases.", no_args_is_help=True)
app.add_typer(review_app, name="review")


@app.command()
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


@app.command()
def prepare(study: StudyFolder = DEFAULT_STUDY, mimic: MimicFolders = None) -> None:
    """Turn source files into cases and charts. It makes no attempt, and calls no model."""
    from orchestration.commands.run import prepare_study

    prepare_study(Study.open(study), mimic or [])


@app.command()
def ui(
    study: StudyFolder = DEFAULT_STUDY, port: Annotated[int, typer.Option(min=1, max=65535)] = 3000
) -> None:
    """Serve Dagster's UI and daemon on loopback."""
    from orchestration.commands.ui import serve

    serve(Study.open(study), port)


@app.command()
def doctor(study: StudyFolder = DEFAULT_STUDY) -> None:
    """Check the data, sandbox, keys and endpoints, and say how to mend each. It spends nothing."""
    from orchestration.commands.doctor import examine

    if not examine(Study.open(study)):
        raise typer.Exit(2)


@app.command()
def worker(
    study: StudyFolder = DEFAULT_STUDY,
    runs: Annotated[int, typer.Option(min=1, max=256, metavar="N", help="Runs to take at once.")] = 2,
) -> None:
    """Work for a cluster: take the runs that its UI launches."""
    from orchestration.commands.worker import work

    work(Study.existing(study), runs)


@app.command()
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


@app.command("serve")
def serve_system(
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


@app.command("export-cases")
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


@app.command("import-answers")
def import_answers(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="CSV, xlsx, JSON or JSON lines.")],
    system: Annotated[str, typer.Option(metavar="NAME", help="The outside system that answered.")],
    study: StudyFolder = DEFAULT_STUDY,
) -> None:
    """Store a file of case_id, verdict, and optionally confidence and summary, and rescore."""
    from orchestration.commands.answer_files import read_file

    read_file(Study.existing(study), file, system)


@app.command()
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


@app.command()
def show(
    attempt: Annotated[str, typer.Argument(metavar="ATTEMPT", help="An attempt's id, or its start.")],
    study: StudyFolder = DEFAULT_STUDY,
) -> None:
    """Print one attempt: its question, every call and result, its answer, its grade and its judgments."""
    from orchestration.commands.attempts import show_attempt

    show_attempt(Study.existing(study), attempt)


@app.command()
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


@app.command()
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


@app.command("export-atif")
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


@scenario_app.command("new")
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


@scenario_app.command("check")
def scenario_check(
    scenarios: Annotated[list[str] | None, typer.Argument(metavar="[ID]...", help="Default: yours.")] = None,
    study: StudyFolder = DEFAULT_STUDY,
) -> None:
    """Explain each mistake in these scenarios, run their boundary tests and preview them."""
    from orchestration.commands.scenario import check_scenarios

    if not check_scenarios(Study.existing(study), scenarios or []):
        raise typer.Exit(2)


@review_app.command("export")
def review_export(
    sheet: Annotated[Path, typer.Argument(metavar="FILE", help="A new .xlsx or .csv file.")],
    study: StudyFolder = DEFAULT_STUDY,
    cases: Annotated[int, typer.Option(min=0, metavar="N", help="The sample's size, splits apart.")] = 100,
) -> None:
    """Write a blinded sample and the panel's splits: a sheet to fill in, and a page for each chart."""
    from orchestration.commands.review import export_sheet

    export_sheet(Study.existing(study), sheet, cases)


@review_app.command("import")
def review_import(
    sheets: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Filled-in sheets.")],
    study: StudyFolder = DEFAULT_STUDY,
    reviewer: Annotated[str | None, typer.Option(metavar="NAME", help="For a sheet that names none.")] = None,
) -> None:
    """Store reviewers' verdicts, rescore, and report their agreement."""
    from orchestration.commands.review import import_sheets

    import_sheets(Study.existing(study), sheets, reviewer)


@app.command()
def publish(
    out: Annotated[Path, typer.Argument(metavar="OUT", help="A new folder, or an earlier publication.")],
    study: StudyFolder = DEFAULT_STUDY,
) -> None:
    """Write the aggregates, and nothing of any patient, as a site with CSV and JSON."""
    from orchestration.commands.sharing import publish_study

    publish_study(Study.existing(study), out)


@app.command()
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


@app.command("download-demo")
def download(
    folder: Annotated[Path, typer.Argument(help="Where to put it.")] = Path("mimic-iv-demo"),
) -> None:
    """Fetch PhysioNet's open MIMIC-IV and MIMIC-IV-ED demos, and verify their checksums."""
    from chartaudit.sources.download import download_demo

    with step("Downloading") as progress:
        target = download_demo(folder, progress)
    say(f"The demo is in {target}. Next: chartaudit run --study demo-study --mimic {folder}")


class _Stderr:
    """Dagster prints each event that a full disk kept it from storing. FULL_DISK says so once."""

    def __init__(self) -> None:
        self._stream = sys.stderr

    def write(self, text: str) -> int:
        unstored = text.startswith("Exception while writing logger call") and "disk" in text
        return len(text) if unstored else self._stream.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def main() -> None:
    try:
        with redirect_stderr(cast(TextIO, _Stderr())):
            app()
    except Exception as error:
        if disk_is_full(error):
            complain(FULL_DISK)
        elif isinstance(error, ChartauditError):
            complain(str(error))
            sys.exit(error.exit_status)
        elif isinstance(error, OSError):
            complain(f"{error.filename or 'A file'}: {error.strerror or error}.")
        else:
            raise
        sys.exit(1)
