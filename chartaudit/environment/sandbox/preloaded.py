"""The process of preloader.py, which every shell of this process shares."""

import fcntl
import json
import os
import socket
import subprocess
import sys
import sysconfig
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from chartaudit.environment.sandbox.jail import INTERPRETER

PRELOADER = Path(__file__).with_name("preloader.py")
STAND_IN = Path(__file__).with_name("stand_in.py")


class Preloaded:
    """It ends when this process does. Wherever it fails, a jail's Python imports for itself."""

    def __init__(self, libraries: Sequence[Path], environment: Mapping[str, str]) -> None:
        self._libraries, self._environment = libraries, environment
        self._asked_before = False
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()

    def send_into(self, order: Mapping[str, Any], descriptors: Sequence[int]) -> None:
        """Send a Python into the jail whose keeper has this order, and handed out these descriptors."""
        with self._lock, suppress(OSError), os.fdopen(os.memfd_create("order"), "w") as file:
            # A process that runs one command would gain nothing.
            if not self._asked_before:
                self._asked_before = True
                return
            # One that was killed may do better next time, but not one that gave up.
            if not self._process or (self._process.poll() or 0) < 0:
                self._start()
            json.dump({key: value for key, value in order.items() if key != "command"}, file)
            file.flush()
            socket.send_fds(self._requests, [b"."], [file.fileno(), *descriptors])

    def _start(self) -> None:
        self._requests, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self._requests.setblocking(False)
        paths = {"PYTHONPATH": sysconfig.get_path("stdlib"), "LD_LIBRARY_PATH": f"{sys.base_prefix}/lib"}
        # A jail can open /proc/self/exe, which must not lead to a file outside that it could then write.
        with theirs, os.fdopen(os.memfd_create("python", os.MFD_ALLOW_SEALING), "wb") as copy:
            copy.write(INTERPRETER.read_bytes())
            copy.flush()
            seals = fcntl.F_SEAL_WRITE | fcntl.F_SEAL_GROW | fcntl.F_SEAL_SHRINK | fcntl.F_SEAL_SEAL
            fcntl.fcntl(copy, fcntl.F_ADD_SEALS, seals)
            self._process = subprocess.Popen(
                [INTERPRETER, "-P", "-S", PRELOADER, *self._libraries],
                executable=f"/proc/self/fd/{copy.fileno()}",
                pass_fds=[copy.fileno()],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env={**self._environment, **paths},
                cwd="/",
                start_new_session=True,
            )
