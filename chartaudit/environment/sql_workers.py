"""Starting and ending SQL workers. Each is forked from one process, which has DuckDB open and no chart."""

import os
import signal
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path

WORKER = Path(__file__).with_name("sql_worker.py")


class Worker:
    """It shares its socket with no other process, so its parent never sees what it is sent."""

    def __init__(self) -> None:
        (self._talk, its_talk), (self._leash, its_leash) = socket.socketpair(), socket.socketpair()
        self._replies = self._talk.makefile("rb")
        self._status: int | None = None
        try:
            with its_talk, its_leash:
                _parent(os.getpid(), WORKER).fork(its_talk, its_leash)
        except OSError:
            self.end()
            raise

    @property
    def waiting(self) -> bool:
        """Whether it lives. Between requests it sends nothing, so only its end can be read."""
        try:
            return bool(self._talk.recv(1, socket.MSG_PEEK | socket.MSG_DONTWAIT))
        except OSError as error:
            return isinstance(error, BlockingIOError)

    def ask(self, line: bytes) -> bytes | None:
        """None if it ended before it had answered."""
        with suppress(ConnectionError):
            self._talk.sendall(line + b"\n")
            if (reply := self._replies.readline()).endswith(b"\n"):
                return reply
        return None

    def kill(self) -> None:
        """Make `ask` return. Any thread may call it."""
        for one, side in ((self._leash, socket.SHUT_WR), (self._talk, socket.SHUT_RDWR)):
            with suppress(OSError):
                one.shutdown(side)

    def end(self) -> int:
        """Returns its exit status, which is negative for a signal."""
        if self._status is None:
            self.kill()
            self._status = -signal.SIGKILL
            with self._talk, self._replies, self._leash, suppress(ConnectionError, ValueError):
                self._status = int(self._leash.recv(16))
        return self._status


class _Parent:
    """It ends, with all its workers, when this process does."""

    def __init__(self, script: Path) -> None:
        self._script, self._lock = script, threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None

    def fork(self, talk: socket.socket, leash: socket.socket) -> None:
        with self._lock:
            if not self._process or self._process.poll() is not None:
                self._start()
            socket.send_fds(self._requests, [b"."], [talk.fileno(), leash.fileno()])

    def _start(self) -> None:
        environment = {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "TZ": "UTC"}
        # Some builds of Python find their own library only through this.
        environment |= {name: os.environ[name] for name in ("LD_LIBRARY_PATH",) if name in os.environ}
        if self._process:
            self._requests.close()
        self._requests: socket.socket
        self._requests, theirs = socket.socketpair()
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-B", self._script],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=environment | {"OPENBLAS_NUM_THREADS": "1"},
                # Ctrl-C would otherwise end a worker first, and go into the trace as a failed query.
                start_new_session=True,
            )


@cache
def _parent(_process_id: int, script: Path) -> _Parent:
    return _Parent(script)
