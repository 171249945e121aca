"""Lines and progress on the terminal. Text is never read as markup."""

import io
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from chartaudit.study.progress import Progress

LOG_SECONDS = 10
TABLE_WIDTH, UNLIMITED_WIDTH = 100, 200


def console(*, stderr: bool = False) -> Console:
    stream = sys.stderr if stderr else sys.stdout
    if isinstance(stream, io.TextIOWrapper):
        # A name or a κ that the locale cannot write must not end a command.
        stream.reconfigure(errors="backslashreplace")
    return Console(
        file=stream,
        markup=False,
        emoji=False,
        highlight=False,
        width=None if stream.isatty() else UNLIMITED_WIDTH,
    )


def say(line: str = "") -> None:
    console().print(line, soft_wrap=True)


def complain(line: str) -> None:
    console(stderr=True).print(line, soft_wrap=True)


@contextmanager
def step(title: str) -> Iterator[Progress]:
    """A spinner on a terminal. In a log, a line now and then."""
    errors = console(stderr=True)
    if errors.is_terminal:
        with errors.status(Text(title)) as status:
            yield lambda line: status.update(Text(f"{title}: {line}"))
        return
    last = time.monotonic()

    def log(line: str) -> None:
        nonlocal last
        if time.monotonic() - last >= LOG_SECONDS:
            last = time.monotonic()
            complain(f"{title}: {line}")

    yield log


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    first, *others = headings
    columns = [
        Column(first, overflow="fold"),
        *(Column(heading, justify="right", no_wrap=True) for heading in others),
    ]
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for row in rows:
        table.add_row(*map(str, row))
    say()
    console().print(table, width=TABLE_WIDTH)
    say()
