"""What a command costs: wall time, CPU time, and the peaks of its whole process tree's memory and disk."""

import os
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

SAMPLE_SECONDS = 0.1
SAMPLES_PER_SEARCH = 10
"""Looking for new processes and files takes CPU time from the command, so it is done less often."""


@dataclass(frozen=True)
class Usage:
    seconds: float
    cpu_seconds: float
    peak_memory: int
    peak_disk: int
    disk: int
    output: str


def measure(command: Sequence[str | Path], folder: Path) -> Usage:
    """Run a command that writes under `folder`. Memory is the sum of resident sets, sampled."""
    memory = disk = samples = 0
    with tempfile.TemporaryFile("w+") as log:
        before, started = os.times(), time.perf_counter()
        with subprocess.Popen(command, stdout=log, stderr=log) as child:
            while child.poll() is None:
                if samples % SAMPLES_PER_SEARCH == 0:
                    tree, disk = process_tree(child.pid), max(disk, size_of(folder))
                memory = max(memory, resident(tree))
                samples += 1
                time.sleep(SAMPLE_SECONDS)
        seconds, after = time.perf_counter() - started, os.times()
        log.seek(0)
        output = log.read()
    if child.returncode:
        raise SystemExit(f"{output}\nThe command failed with status {child.returncode}: {command}")
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return Usage(seconds, cpu, memory, max(disk, left := size_of(folder)), left, output)


def process_tree(pid: int) -> list[psutil.Process]:
    with suppress(psutil.Error):
        root = psutil.Process(pid)
        return [root, *root.children(recursive=True)]
    return []


def resident(processes: Sequence[psutil.Process]) -> int:
    total = 0
    for process in processes:
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total


def size_of(folder: Path) -> int:
    """A file with several links counts once."""
    sizes = {}
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(FileNotFoundError):
                found = Path(parent, name).stat()
                sizes[found.st_ino] = found.st_size
    return sum(sizes.values())


def print_usage(runs: Mapping[str, Usage]) -> None:
    print_table(
        ["Run", "Wall time", "CPU time", "Peak memory", "Peak disk", "Disk after"],
        [
            [name, f"{run.seconds:,.0f} s", f"{run.cpu_seconds:,.0f} s"]
            + [gigabytes(size) for size in (run.peak_memory, run.peak_disk, run.disk)]
            for name, run in runs.items()
        ],
    )


def print_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(row)} |")
    print(flush=True)


def gigabytes(size: int) -> str:
    return f"{size / 1e9:.2f} GB"
