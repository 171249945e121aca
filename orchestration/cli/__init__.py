"""The command line. Its modules declare the options, and `orchestration.commands` does the work."""

import sys
from contextlib import redirect_stderr
from typing import Annotated, Any, TextIO, cast

import typer

from chartaudit.study.collector import as_a_command
from chartaudit.study.errors import ChartauditError, disk_is_full
from orchestration.cli import monitoring, outside, results, running
from orchestration.cli.sources import source_app
from orchestration.terminal import complain

FULL_DISK = (
    "No space left on the disk. What was finished is kept: make room, and give the same command again."
)

app = typer.Typer(
    help="Measures whether a clinical AI agent reaches its chart-audit verdicts by a defensible route.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)
for command in (
    *(running.run, running.prepare, monitoring.monitor, running.ui, running.doctor, running.worker),
    *(outside.play, outside.serve, outside.export_cases, outside.import_answers),
    *(results.replay, results.show, results.compare, results.revisions, results.export_atif),
    *(results.publish, results.export, running.download_demo),
):
    app.command()(command)
scenario_app = typer.Typer(help="Write and check scenarios of your own.", no_args_is_help=True)
scenario_app.command("new")(running.scenario_new)
scenario_app.command("check")(running.scenario_check)
app.add_typer(scenario_app, name="scenario")
app.add_typer(source_app, name="source")
review_app = typer.Typer(help="Have clinicians label a blinded sample of cases.", no_args_is_help=True)
review_app.command("export")(results.review_export)
review_app.command("import")(results.review_import)
app.add_typer(review_app, name="review")


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"chartaudit {version('chartaudit')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass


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
        with as_a_command(), redirect_stderr(cast(TextIO, _Stderr())):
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
