"""The command line, run in this process or in its own."""

import io
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

import pandas as pd
import pytest

from orchestration.cli import main

COMMAND = [sys.executable, "-c", "from orchestration.cli import main; main()"]
CHECKOUT = Path(__file__).parents[2]


@dataclass
class Ran:
    status: int
    out: str
    err: str


def chartaudit(*arguments, given=""):
    out, err = io.StringIO(), io.StringIO()
    argv = ["chartaudit", *map(str, arguments)]
    with (
        mock.patch("sys.argv", argv),
        mock.patch("sys.stdin", io.StringIO(given)),
        redirect_stdout(out),
        redirect_stderr(err),
        pytest.raises(SystemExit) as e,
    ):
        main()
    return Ran(e.value.code, out.getvalue(), err.getvalue())


def play(root, system, *words, given=""):
    return chartaudit("play", "--study", root, "--system", system, *words, given=given)


def start(*arguments, **options):
    return subprocess.Popen([*COMMAND, *map(str, arguments)], cwd=CHECKOUT, text=True, **options)


def table(root, name):
    return pd.read_parquet(root / "tables" / f"{name}.parquet")


def board(root):
    return table(root, "leaderboard").set_index("system")


def add_settings(root, text):
    with (root / "chartaudit.toml").open("a") as settings:
        settings.write(f"\n{text}\n")
