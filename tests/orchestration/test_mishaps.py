"""Power cuts, full disks and a user's own dbt settings."""

import errno
import os
import shutil
import sqlite3
import subprocess

import pytest

from chartaudit.study.folder import Study
from chartaudit.study.mending import WHOLE
from orchestration import cli
from tests.support.cli import CHECKOUT, COMMAND, board, chartaudit

CHECKED = (".json", ".parquet", ".gz", ".db")


def derived(root):
    return sorted(
        p for name in ("cache", "tables", "report") for p in (root / name).rglob("*") if p.is_file()
    )


def cut(path, share):
    os.truncate(path, int(path.stat().st_size * share))


def test_opening_a_sound_study_removes_nothing(small):
    before = set(derived(small))
    Study.open(small)
    assert before <= set(derived(small))


@pytest.mark.parametrize("share", [0, 0.6])
def test_each_kind_of_damaged_file_is_removed_on_opening(small, share):
    Study.open(small)
    found = ([p for p in small.glob(pattern) if p.parent.name != "runs"] for pattern in WHOLE)
    damaged = [paths[0] for paths in found if paths]
    for path in damaged:
        cut(path, share)
    Study.open(small)
    assert {path.suffix for path in damaged} == set(CHECKED)
    assert [path for path in damaged if path.exists()] == []


@pytest.mark.slow
def test_a_run_rebuilds_whatever_was_damaged(small, monkeypatch):
    """From the last stage back, so that no earlier stage's rebuilding hides a later one's fault."""
    before, page = board(small), (small / "report" / "index.html").stat().st_size
    # A user's dbt settings would fail either way of running dbt.
    monkeypatch.setenv("DBT_TARGET", "theirs")
    late = (
        "tables",
        "report",
        "trace_checks",
        "details",
        "scores",
        "scores.written",
        "attempts",
        "dagster",
        "checks",
    )
    for share, folders in ((0.6, late), (0, ("cache", *late))):
        for path in derived(small):
            if set(folders) & set(path.relative_to(small).parts[:2]):
                cut(path, share)
        ran = chartaudit("run", "--study", small)
        assert (ran.status, "Traceback" in ran.err) == (0, False), ran.err
        assert board(small)["accuracy"].equals(before["accuracy"])
        assert (small / "report" / "index.html").stat().st_size > 0.9 * page
        assert all(path.read_bytes().endswith(b'")') for path in (small / "report" / "data").iterdir())
    assert os.environ["DBT_TARGET"] == "theirs"


@pytest.mark.parametrize(
    "error",
    [OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)), sqlite3.OperationalError("database or disk is full")],
)
def test_a_full_disk_is_known_behind_a_librarys_own_error(error, monkeypatch):
    def fail():
        raise RuntimeError("The step failed.") from error

    monkeypatch.setattr(cli, "app", fail)
    ran = chartaudit()
    assert (ran.status, ran.err) == (1, f"{cli.FULL_DISK}\n")


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("bwrap"), reason="bubblewrap mounts the small disk")
@pytest.mark.parametrize("kilobytes", [0, 300])
def test_a_disk_that_fills_during_a_run_gives_one_message(small, tmp_path, kilobytes):
    (disk := tmp_path / "disk").mkdir()
    # A moved study is ingested again, and ingest has a check of its own for room.
    fill = (
        f'cp -a {small} {disk}/s; "$@" --dry-run > /dev/null 2>&1; rm -r {disk}/s/cache/attempts; '
        f"cat /dev/zero > {disk}/f 2> /dev/null; truncate -s -{kilobytes}K {disk}/f"
    )
    mounted = ["bwrap", "--dev-bind", "/", "/", "--size", str(100 * 2**20), "--tmpfs", disk]
    command = [*mounted, "sh", "-c", f'{fill}; exec "$@"', "sh", *COMMAND, "run", "--study", disk / "s"]
    ran = subprocess.run(command, cwd=CHECKOUT, capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (1, f"{cli.FULL_DISK}\n")
