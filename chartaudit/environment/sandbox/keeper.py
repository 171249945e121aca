"""A script that starts one confined program, holds it to its limits, and ends every process it leaves.

It runs on the standard library alone. Its standard input is a socket, on which it reads one order and
writes one report. When the other end closes, even because that process was killed, the program ends.
"""

import ctypes
import json
import os
import resource
import select
import signal
import socket
import struct
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

SET_DEATH_SIGNAL, SET_DUMPABLE, SET_SECCOMP, SET_SUBREAPER, SET_NO_NEW_PRIVILEGES = 1, 4, 22, 36, 38
SECCOMP_FILTER = 2
LANDLOCK_RESTRICT_SELF = 446
CAPABILITIES_VERSION = 0x20080522
CANNOT_RUN = 127
SECONDS_BETWEEN_CHECKS = 0.02
ROUNDS_BETWEEN_FULL_CHECKS = 5
OPEN_FILES = 1024
SPARE_PROCESSES = 1024
NICENESS = 5
DOOR = 1000
NAMESPACES = ("mnt", "pid", "net", "ipc", "uts", "cgroup", "user")

libc = ctypes.CDLL(None, use_errno=True)


def call(function: Any, *arguments: Any) -> None:
    if function(*(ctypes.c_long(value) if isinstance(value, int) else value for value in arguments)):
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))


def restrict(order: dict[str, Any]) -> None:
    limits = order["limits"]
    os.setsid()
    os.chdir(order["folder"])
    os.umask(0o077)
    os.nice(NICENESS)
    # The kernel's limits back up the checks below. Its count of processes covers all of the user's.
    running = int(Path("/proc/loadavg").read_text().split()[3].partition("/")[2])
    ceilings = {
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_NOFILE: OPEN_FILES,
        resource.RLIMIT_FSIZE: limits["disk"] + 1,
        resource.RLIMIT_NPROC: running + limits["processes"] + SPARE_PROCESSES,
    }
    if not order["port"]:  # An agent's runtime may reserve far more addresses than it uses.
        ceilings[resource.RLIMIT_AS] = limits["memory"]
    for kind, ceiling in ceilings.items():
        hard = resource.getrlimit(kind)[1]
        ceiling = ceiling if hard == resource.RLIM_INFINITY else min(ceiling, hard)
        resource.setrlimit(kind, (ceiling, ceiling))
    call(libc.prctl, SET_NO_NEW_PRIVILEGES, 1, 0, 0, 0)
    call(libc.capset, ctypes.create_string_buffer(struct.pack("Ii", CAPABILITIES_VERSION, 0)), bytes(24))
    call(libc.prctl, SET_DEATH_SIGNAL, signal.SIGKILL, 0, 0, 0)
    if order["ruleset"] is not None:
        call(libc.syscall, LANDLOCK_RESTRICT_SELF, order["ruleset"], 0)
        os.close(order["ruleset"])


def filter_calls(order: dict[str, Any]) -> None:
    code = bytes.fromhex(order["filter"])
    program = ctypes.create_string_buffer(code)
    call(
        libc.prctl,
        SET_SECCOMP,
        SECCOMP_FILTER,
        struct.pack("HP", len(code) // 8, ctypes.addressof(program)),
        0,
        0,
    )


class Door:
    """Where a program's Python asks for a preloaded one. Only the first to ask is heard."""

    def __init__(self) -> None:
        self.outside, inside = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with inside:
            os.dup2(inside.fileno(), DOOR)
        self._exits, self._to_exits = os.pipe()
        os.set_blocking(self._to_exits, False)

    def answer(self) -> None:
        """Hand out what it takes to join this jail. The request itself stays unread."""
        with self.outside, socket.socket(fileno=os.dup(0)) as control, suppress(OSError):
            if self.outside.recv(1, socket.MSG_PEEK):
                namespaces = [os.open(f"/proc/self/ns/{kind}", os.O_RDONLY) for kind in NAMESPACES]
                socket.send_fds(control, [b" "], [self.outside.fileno(), self._exits, *namespaces])

    def tell(self, pid: int, status: int) -> None:
        """The preloaded Python is our child, so the one that asked cannot wait for it."""
        if self.outside.fileno() < 0:
            with suppress(BlockingIOError):
                os.write(self._to_exits, f"{pid} {os.waitstatus_to_exitcode(status)}\n".encode())


def become_program(order: dict[str, Any], stdout: int, stderr: int, failure: int) -> NoReturn:
    try:
        stdin = os.memfd_create("stdin")
        os.pwrite(stdin, order["stdin"].encode(), 0)
        for number, source in enumerate((stdin, stdout, stderr)):
            os.dup2(source, number)
        for ignored in signal.valid_signals() - {signal.SIGKILL, signal.SIGSTOP}:
            signal.signal(ignored, signal.SIG_DFL)
        restrict(order)
        filter_calls(order)
        failure = 2  # From here on, the fault is the command's.
        os.execve(order["command"][0], order["command"], order["environment"])
    except Exception as error:
        os.write(failure, f"{error}\n".encode())
    finally:
        os._exit(CANNOT_RUN)


def processes(most: int) -> list[Path] | None:
    """The folder in /proc of each of our descendants, or None if they have too many threads in all."""
    found, threads = [Path("/proc/self")], -1
    for process in found:
        with suppress(FileNotFoundError, ProcessLookupError):
            for thread in (process / "task").iterdir():
                threads += 1
                found += [Path("/proc", child) for child in (thread / "children").read_text().split()]
        if max(threads, len(found) - 1) > most:
            return None
    return found[1:]


def over_disk(folder: str, used: int, limits: dict[str, Any]) -> bool:
    ahead, files = [folder], 0
    while ahead:
        try:
            with os.scandir(ahead.pop()) as entries:
                for entry in entries:
                    files += 1
                    with suppress(FileNotFoundError):
                        used += entry.stat(follow_symlinks=False).st_size
                    if files > limits["files"] or used > limits["disk"]:
                        return True
                    if entry.is_dir(follow_symlinks=False):
                        ahead.append(entry.path)
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError:  # Unreadable or too deep, so it could hold any amount.
            return True
    return bool(used > limits["disk"])


def limit_passed(order: dict[str, Any], running: list[Path]) -> str | None:
    limits = order["limits"]
    cpu, pages, deleted = sum(os.times()[2:4]), 0, {}
    for process in running:
        with suppress(OSError):
            fields = (process / "stat").read_bytes().rpartition(b")")[2].split()
            cpu += sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")
            pages += int(fields[21])
            for descriptor in (process / "fd").iterdir():
                with suppress(OSError):
                    if (file := descriptor.stat()).st_nlink == 0:
                        deleted[file.st_dev, file.st_ino] = file.st_blocks * 512
    if limits["cpu_seconds"] and cpu > limits["cpu_seconds"]:
        return "cpu"
    if pages * resource.getpagesize() > limits["memory"]:
        return "memory"
    return "disk" if over_disk(order["folder"], sum(deleted.values()), limits) else None


def watch(
    order: dict[str, Any], child: int, outputs: dict[int, bytearray], door: Door | None
) -> tuple[int | None, str | None]:
    """Wait for the program's exit status, for the limit that it passes, or to be told to stop."""
    limits, started = order["limits"], time.monotonic()
    open_pipes, next_check, rounds = list(outputs), started, 0
    doors = [door.outside.fileno()] if door else []
    while True:
        patience = SECONDS_BETWEEN_CHECKS if open_pipes else 0.002
        ready = select.select([0, *open_pipes, *doors], [], [], patience)[0]
        if 0 in ready:
            return None, None
        if door and doors and doors[0] in ready:
            ready.remove(doors.pop())
            door.answer()
        for pipe in ready:
            outputs[pipe] += (chunk := os.read(pipe, 2**16))
            if len(outputs[pipe]) > limits["output"]:
                return None, "output"
            if not chunk:
                open_pipes.remove(pipe)
        # The program stays unreaped, so that the number of its group cannot pass to another process.
        while ended := os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT):
            if ended.si_pid == child:
                return ended.si_status + (0 if ended.si_code == os.CLD_EXITED else 128), None
            orphan = os.waitpid(ended.si_pid, 0)
            if door:
                door.tell(*orphan)
        if time.monotonic() < next_check:
            continue
        if limits["seconds"] and time.monotonic() - started > limits["seconds"]:
            return None, "time"
        if (running := processes(limits["processes"])) is None:
            return None, "processes"
        rounds += 1
        if rounds % ROUNDS_BETWEEN_FULL_CHECKS == 0 and (limit := limit_passed(order, running)):
            return None, limit
        next_check = time.monotonic() + SECONDS_BETWEEN_CHECKS


def keep(order: dict[str, Any]) -> dict[str, Any]:
    (stdout, to_stdout), (stderr, to_stderr), (failure, to_failure) = os.pipe(), os.pipe(), os.pipe()
    door = Door() if order["door"] and os.sysconf("SC_OPEN_MAX") > DOOR else None
    child = os.fork()
    if not child:
        become_program(order, to_stdout, to_stderr, to_failure)
    for pipe in (to_stdout, to_stderr, to_failure):
        os.close(pipe)
    if problem := os.read(failure, 1000):
        raise SystemExit(problem.decode())
    outputs = {stdout: bytearray(), stderr: bytearray()}
    try:
        status, limit = watch(order, child, outputs, door)
    finally:
        # Under bubblewrap some may have left the group. They end with this process, which is process 1.
        with suppress(ProcessLookupError):
            os.killpg(child, signal.SIGKILL)
        with suppress(ChildProcessError):
            while True:
                os.waitpid(-child, 0)
    most = order["limits"]["output"]
    for pipe, output in outputs.items():
        os.set_blocking(pipe, False)
        with suppress(BlockingIOError):
            while len(output) <= most and (chunk := os.read(pipe, 2**16)):
                output += chunk
        if len(output) > most:
            limit = "output"
    if over_disk(order["folder"], 0, order["limits"]):
        limit = "disk"
    printed = [output[:most].decode(errors="replace") for output in outputs.values()]
    return {"status": None if limit else status, "limit": limit, "stdout": printed[0], "stderr": printed[1]}


def main() -> None:
    call(libc.prctl, SET_DUMPABLE, 0, 0, 0, 0)
    call(libc.prctl, SET_SUBREAPER, 1, 0, 0, 0)
    # As process 1, only a signal that has a handler could reach us.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if not Path(f"/proc/self/task/{os.getpid()}/children").exists():
        raise SystemExit("this kernel does not list a process's children")
    control = socket.socket(fileno=0)
    order = json.loads(control.makefile("rb").readline())
    if order["listen"]:
        # It belongs to the jail's network, in which nothing else exists, and is served from outside.
        with socket.create_server(("127.0.0.1", order["port"])) as listener:
            socket.send_fds(control, [b"."], [listener.fileno()])
    report = keep(order)
    with suppress(BrokenPipeError):
        control.sendall(json.dumps(report).encode())


if __name__ == "__main__":
    main()
