"""A jail's `sitecustomize`. A Python that is about to import pandas or scipy asks for a preloaded one.

If one comes, this process stands in for it: it passes signals on, and ends as that one does. In any other
case it goes on to run the program itself. It runs in the jail, so nothing that confines rests on it.
"""

# Every Python in a jail runs this, and pathlib would double the time that it takes to start.
# ruff: noqa: PTH109, PTH113, PTH118, PTH123, PTH208

import marshal
import os
import sys

DOOR = 1000
"""The descriptor on which the keeper listens."""
WORTH_ASKING = (b"pandas", b"scipy")
LONGEST_PROGRAM = 2**20
INHERITED = ("Umask", "SigIgn", "SigBlk", "Max ")


def read_program() -> tuple[str, bytes]:
    """Its file's name and its text, unless Python was given an option or has no program of its own."""
    first = sys.argv[0]
    if first == "-c" and sys.orig_argv[1] == first:
        return "<string>", os.fsencode(sys.orig_argv[2])
    if sys.orig_argv[1:] != (sys.argv if first else []):
        return "", b""
    if first in ("", "-"):
        with open(0, "rb", closefd=False) as stream:
            text = stream.read()
        # Put back, in case this process is to run it after all.
        copy = os.memfd_create("stdin")
        os.pwrite(copy, text, 0)
        os.dup2(copy, 0)
        os.close(copy)
        return "<stdin>", text
    if not os.path.isfile(first):
        return "", b""
    with open(first, "rb") as stream:
        return os.path.join(os.getcwd(), first), stream.read(LONGEST_PROGRAM + 1)


def inherited() -> list[str]:
    """What a command can have changed before it started Python, as with `ulimit` or `nohup`."""
    with open("/proc/self/status") as status, open("/proc/self/limits") as limits:
        return [line for line in (*status, *limits) if line.startswith(INHERITED) and "processes" not in line]


def ask(name: str, text: bytes) -> tuple[int, int] | None:
    """The process that took the program, and the pipe on which the keeper tells of exits."""
    import _socket

    request = {
        "name": name,
        "text": text,
        "folder": os.getcwd(),
        "environment": dict(os.environ),
        "inherited": inherited(),
        "sys": {key: getattr(sys, key) for key in ("argv", "orig_argv", "path", "executable")},
    }
    ours, theirs = _socket.socketpair()
    door = _socket.socket(fileno=os.dup(DOOR))
    try:
        given = b"".join(number.to_bytes(4, sys.byteorder) for number in (theirs.fileno(), 0, 1, 2))
        door.sendmsg([b"."], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, given)])
        theirs.close()
        ours.sendall(marshal.dumps(request))
        ours.shutdown(_socket.SHUT_WR)
        pid, received, *_ = ours.recvmsg(16, _socket.CMSG_SPACE(8))
        # The second descriptor only stays open: the other process is killed when it closes.
        return (int(pid), int.from_bytes(received[0][2][:4], sys.byteorder)) if pid else None
    finally:
        for one in (door, ours, theirs):
            one.close()


def stand_in_for(pid: int, exits: int) -> None:
    import _signal as signal  # type: ignore[import-not-found]

    def pass_on(number: int, _frame: object) -> None:
        os.kill(pid, number)

    for name in ("HUP", "INT", "QUIT", "TERM", "ALRM", "USR1", "USR2"):
        signal.signal(getattr(signal, f"SIG{name}"), pass_on)
    with open(exits) as lines:
        status = next(int(line.split()[1]) for line in lines if line.startswith(f"{pid} "))
    if status < 0:
        if -status != signal.SIGKILL:
            signal.signal(-status, signal.SIG_DFL)
        os.kill(os.getpid(), -status)
    os._exit(status)


def main() -> None:
    try:
        # The fourth is that of the listing. Any other could be one that the program is meant to read.
        if sorted(map(int, os.listdir("/proc/self/fd"))) != [0, 1, 2, 3, DOOR]:
            return
        name, text = read_program()
        worth = len(text) <= LONGEST_PROGRAM and any(word in text for word in WORTH_ASKING)
        taken = ask(name, text) if worth else None
    except OSError:
        return
    if taken:
        try:
            stand_in_for(*taken)
        finally:
            os._exit(1)


if __name__ == "sitecustomize":
    main()
