"""run_shell: commands in a sandbox that holds Python, the attempt's earlier results, and nothing else."""

import importlib.util
import os
import shutil
import sys
import sysconfig
import threading
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from chartaudit.environment.arguments import text
from chartaudit.environment.sandbox import Ended, Jail, Limits, Run, Scratch, require_sandbox
from chartaudit.environment.sandbox.jail import INSTALLED_IN, INTERPRETER, MIB, Limit
from chartaudit.environment.sandbox.preloaded import STAND_IN, Preloaded
from chartaudit.environment.tool import Tool
from chartaudit.study.attempts import Step

LIMITS = Limits(
    seconds=180, cpu_seconds=60, memory=2048 * MIB, processes=64, disk=256 * MIB, files=2000, output=MIB
)
STDOUT_SHOWN = 16_000
STDERR_SHOWN = 4_000
LIBRARIES = ("numpy", "pandas", "scipy", "dateutil", "six", "tzdata")
SETTINGS = {
    "LANG": "C.UTF-8",
    "TZ": "UTC",
    "PYTHONDONTWRITEBYTECODE": "1",
    "PYTHONHASHSEED": "0",
    "PYTHONUNBUFFERED": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
}

DESCRIPTION = (
    "Run a bash command, to compute. `python` has pandas, numpy and scipy. The result of each earlier call "
    "is in results/N.json, where N is its step. The chart itself is not here, and there is no network. "
    "You can write only in the working folder, whose files last the attempt; processes end with the command. "
    f"A command may use {LIMITS.cpu_seconds} seconds of CPU and {LIMITS.memory // MIB} MB of memory."
)
RUN_SHELL = Tool("run_shell", "shell", DESCRIPTION, (text("command", "What bash is to run.").needed(),))


class Shell:
    """One attempt's shell. Nothing is set up until its first command."""

    def __init__(self, limits: Limits = LIMITS) -> None:
        self._limits = limits
        self._workspace: _Workspace | None = None
        self._running: Run | None = None
        self._closed = False
        self._turn = threading.Lock()

    def run(self, command: str, results: Sequence[Step]) -> dict[str, Any]:
        backend = require_sandbox()
        with self._turn:
            workspace = self._workspace = self._workspace or _Workspace(self._limits)
            workspace.add(results)
            words = ["/bin/bash", "-c", command, "bash"]
            self._running = Run(backend, workspace.jail, words, preloaded=_preloaded(os.getpid()))
            if self._closed:  # `close` came too early to see this command.
                self._running.stop()
            ended = self._running.wait()
            if self._closed or ended.limit == "disk":
                self._discard()
            return _reply(ended, workspace, self._limits)

    def close(self) -> None:
        self._closed = True
        if self._running:
            self._running.stop()
        with self._turn:
            self._discard()

    def _discard(self) -> None:
        if self._workspace:
            self._workspace.scratch.close()
            self._workspace = None


class _Workspace:
    """After this is set up, we never write where a command can: it could have left a link there."""

    def __init__(self, limits: Limits) -> None:
        self.scratch = Scratch()
        home, self._results, programs, modules = map(
            self.scratch.folder, ("home", "results", "bin", "python")
        )
        (home / "results").symlink_to("../results")
        for name in ("python", "python3"):
            (programs / name).symlink_to(INTERPRETER)
        shutil.copyfile(STAND_IN, modules / "sitecustomize.py")
        # Python imports through these links, so no folder that holds site-packages need be listed.
        for module in (*_standard_library(), *_libraries()):
            if not os.path.lexists(modules / module.name):
                (modules / module.name).symlink_to(module)
        environment = {
            "HOME": str(home),
            "TMPDIR": str(home),
            "PATH": f"{programs}:/usr/bin:/bin",
            "PYTHONPATH": str(modules),
            **SETTINGS,
        }
        readable = (self._results, programs, modules, *_libraries())
        self.jail = Jail(home, readable, (INSTALLED_IN, *_package_folders()), environment, limits)
        self._written: set[int] = set()

    def add(self, results: Sequence[Step]) -> None:
        for step in results:
            if step.number not in self._written:
                (self._results / f"{step.number}.json").write_text(step.result, encoding="utf-8")
                self._written.add(step.number)

    def without_host_paths(self, output: str) -> str:
        """They differ from run to run, so a reply that held them would not replay."""
        names = {self.jail.folder: "~", self.scratch.root: "~/..", INTERPRETER: "python"}
        names |= {library: f"~/../python/{library.name}" for library in _libraries()}
        names[Path(sysconfig.get_path("stdlib"))] = "~/../python"
        for path in sorted(names, key=lambda path: -len(str(path))):
            output = output.replace(str(path), names[path])
        return output.replace(self.scratch.root.name, "sandbox")


@cache
def _preloaded(_process_id: int) -> Preloaded:
    return Preloaded(_libraries(), SETTINGS)


@cache
def _standard_library() -> list[Path]:
    return [path for path in Path(sysconfig.get_path("stdlib")).iterdir() if path.name != "site-packages"]


@cache
def _libraries() -> list[Path]:
    found = []
    for name in LIBRARIES:
        if (spec := importlib.util.find_spec(name)) and spec.origin:
            path = Path(spec.origin).parent if spec.submodule_search_locations else Path(spec.origin)
            found += [path, path.with_name(f"{name}.libs")]
    return [path.resolve() for path in found if path.exists()]


@cache
def _package_folders() -> list[Path]:
    """Any of these could hold another copy of the specs and stories."""
    return [
        folder
        for prefix in ("/usr", sys.base_prefix)
        for folder in Path(prefix).glob("lib*/python*/*-packages")
    ]


def _reply(ended: Ended, workspace: _Workspace, limits: Limits) -> dict[str, Any]:
    stdout, stderr = map(workspace.without_host_paths, (ended.stdout, ended.stderr))
    notices = [f"The command was stopped: {_passed(ended.limit, limits)}."] if ended.limit else []
    if len(stdout) > STDOUT_SHOWN:
        notices.append(f"Only the first {STDOUT_SHOWN:,} characters of stdout are shown.")
    if len(stderr) > STDERR_SHOWN:
        notices.append(f"Only the last {STDERR_SHOWN:,} characters of stderr are shown.")
    if "MemoryError" in stderr:
        notices.append(f"A command may use {limits.memory // MIB} MB of memory.")
    reply = {"exit_status": ended.status, "stdout": stdout[:STDOUT_SHOWN], "stderr": stderr[-STDERR_SHOWN:]}
    return reply | {"notice": " ".join(notices)} if notices else reply


def _passed(limit: Limit, limits: Limits) -> str:
    return {
        "time": f"it ran for over {limits.seconds} seconds",
        "cpu": f"it used over {limits.cpu_seconds} seconds of CPU",
        "memory": f"it used over {limits.memory // MIB} MB of memory",
        "processes": f"it ran over {limits.processes} processes and threads at once",
        "disk": f"it kept over {limits.disk // MIB} MB or {limits.files:,} files, so its folder was emptied",
        "output": f"it printed over {limits.output // MIB} MB",
    }[limit]
