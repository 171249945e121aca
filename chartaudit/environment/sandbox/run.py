"""Starts a program in a jail, on whichever backend works here."""

import json
import os
import socket
import subprocess
import sys
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Literal, get_args

from chartaudit.environment.sandbox import bubblewrap, landlock
from chartaudit.environment.sandbox.jail import INTERPRETER, MIB, Ended, Jail, Limits
from chartaudit.environment.sandbox.preloaded import Preloaded
from chartaudit.environment.sandbox.scratch import Scratch
from chartaudit.environment.sandbox.seccomp import compiled_filter
from chartaudit.study.errors import BadInput, ChartauditError

Backend = Literal["bubblewrap", "landlock"]

KEEPER = Path(__file__).with_name("keeper.py")
MOST_DESCRIPTORS = 16
PROBE_LIMITS = Limits(
    seconds=60, cpu_seconds=10, memory=256 * MIB, processes=8, disk=MIB, files=8, output=MIB
)


class SandboxFailed(ChartauditError):
    """The fault is ours or the machine's, never the program's."""


class Run:
    """One confined program, started at once. `command[0]` is a full path. Call `wait` exactly once."""

    def __init__(
        self,
        backend: Backend,
        jail: Jail,
        command: Sequence[str],
        stdin: str = "",
        preloaded: Preloaded | None = None,
    ) -> None:
        # Under Landlock, no process can join a jail that has begun.
        self._preloaded = preloaded if backend == "bubblewrap" else None
        self._listens = backend == "bubblewrap" and jail.port is not None
        self._control, keepers_end = socket.socketpair()
        try:
            with keepers_end, ExitStack() as opened:
                if backend == "bubblewrap":
                    start, keeper, ruleset = bubblewrap.command(jail, KEEPER), bubblewrap.KEEPER_INSIDE, None
                else:
                    start, keeper, ruleset = [], KEEPER, landlock.ruleset(jail)
                    opened.callback(os.close, ruleset)
                program = compiled_filter(
                    namespaces=ruleset is None,
                    signals=ruleset is None or landlock.version() >= landlock.VERSION_WITH_SIGNALS,
                    network=jail.port is not None,
                )
                self._keeper = subprocess.Popen(
                    [*start, str(INTERPRETER), "-I", "-S", "-X", "utf8", str(keeper)],
                    stdin=keepers_end.fileno(),
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.PIPE,
                    pass_fds=() if ruleset is None else (ruleset,),
                    env={},
                    cwd="/",
                    start_new_session=True,
                )
        except OSError as error:
            self._control.close()
            raise SandboxFailed(f"{backend} failed: {error}") from None
        self._backend = backend
        # Sent on the socket, since any user can read a command line.
        self._order = {
            "command": command,
            "stdin": stdin,
            "environment": dict(jail.environment),
            "folder": str(jail.folder),
            "limits": asdict(jail.limits),
            "port": jail.port,
            "listen": self._listens,
            "door": self._preloaded is not None,
            "ruleset": ruleset,
            "filter": program.hex(),
        }
        with suppress(ConnectionError):  # `wait` gives the cause.
            self._control.sendall(json.dumps(self._order).encode() + b"\n")

    def listener(self) -> socket.socket | None:
        """The jail's port, if the jail has a network of its own. Call it before `wait`."""
        with suppress(ConnectionError):
            if self._listens and (received := socket.recv_fds(self._control, 1, 1)[1]):
                os.set_inheritable(received[0], False)
                return socket.socket(fileno=received[0])
        return None

    def stop(self) -> None:
        """Make `wait` return soon. Any thread may call it, at any time."""
        with suppress(OSError):
            self._control.shutdown(socket.SHUT_WR)

    def wait(self) -> Ended:
        report = b""
        with self._control, self._control.makefile("rb") as stream, suppress(ConnectionError):
            if self._preloaded:
                report, descriptors, *_ = socket.recv_fds(self._control, 1, MOST_DESCRIPTORS)
                with ExitStack() as opened:
                    for descriptor in descriptors:
                        opened.callback(os.close, descriptor)
                    if descriptors:
                        self._preloaded.send_into(self._order, descriptors)
            report += stream.read()
        complaint = self._keeper.communicate()[1].decode(errors="replace").strip()
        if self._keeper.returncode or not report.strip():
            cause = complaint.rpartition("\n")[2] or f"exit status {self._keeper.returncode}"
            raise SandboxFailed(f"{self._backend} failed: {cause}")
        return Ended(**json.loads(report))


def probe(backend: Backend) -> str | None:
    """Why the backend does not work here, or None if it does."""
    if sys.platform != "linux":
        return f"{backend} needs Linux"
    with closing(Scratch()) as scratch:
        try:
            ended = Run(
                backend, Jail(scratch.root, (), (), {}, PROBE_LIMITS), ["/bin/bash", "-c", ":"]
            ).wait()
        except SandboxFailed as failure:
            return str(failure)
    return None if ended.status == 0 else f"{backend} could not run bash: {ended.stderr.strip()}"


@cache
def find_backend(otherwise: str) -> Backend:
    """The first backend that works. If none does, raises BadInput, ending with the advice in `otherwise`."""
    problems = []
    for backend in get_args(Backend):
        if not (problem := probe(backend)):
            return backend  # type: ignore[no-any-return]
        problems.append(problem)
    raise BadInput(
        f"No sandbox works on this machine ({'; '.join(problems)}). "
        f"On Linux, install bubblewrap and libseccomp. {otherwise}"
    )


def require_sandbox() -> Backend:
    return find_backend("Or set shell = false for each system, and it runs without the shell.")
