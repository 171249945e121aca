"""A jail as a Landlock ruleset, which needs no namespaces. seccomp.py closes what it leaves open."""

import ctypes
import os
import struct
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from chartaudit.environment.sandbox.jail import Jail

# The same on every architecture.
CREATE_RULESET, ADD_RULE = 444, 445
ASK_VERSION = 1
PATH_RULE, PORT_RULE = 1, 2

EXECUTE, WRITE_FILE, READ_FILE, READ_DIR = 1, 2, 4, 8
FIRST_RIGHTS = (1 << 13) - 1
MOVE = 1 << 13
BIND_AND_CONNECT, CONNECT = 3, 2
SOCKETS_AND_SIGNALS = 3
VERSION_WITH_MOVE, VERSION_WITH_PORTS, VERSION_WITH_SIGNALS = 2, 4, 6


def version() -> int:
    try:
        return _call(CREATE_RULESET, None, 0, ASK_VERSION)
    except OSError:
        raise OSError("this kernel does not offer it") from None


def ruleset(jail: Jail) -> int:
    """A file descriptor, which the caller closes."""
    known = version()
    everything = FIRST_RIGHTS | (MOVE if known >= VERSION_WITH_MOVE else 0)
    ports = BIND_AND_CONNECT if known >= VERSION_WITH_PORTS else 0
    handled = struct.pack(
        "QQQ", everything, ports, SOCKETS_AND_SIGNALS if known >= VERSION_WITH_SIGNALS else 0
    )
    rules = _call(CREATE_RULESET, handled, len(handled), 0)
    try:
        for path, rights in [*_read_rights(jail), (jail.folder, everything)]:
            _allow(rules, path, rights)
        if ports and jail.port:
            _call(ADD_RULE, rules, PORT_RULE, struct.pack("QQ", CONNECT, jail.port), 0)
    except OSError:
        os.close(rules)
        raise
    return rules


def _read_rights(jail: Jail) -> Iterator[tuple[Path, int]]:
    boundaries = jail.boundaries()
    hidden = {path for path, seen in boundaries.items() if not seen}
    holding_hidden = {parent for path in hidden for parent in path.parents}
    # A right covers all that is under a folder, so one that holds something hidden is given piece by piece.
    ahead = [path for path, seen in boundaries.items() if seen]
    while ahead:
        path = ahead.pop()
        if path not in holding_hidden:
            yield path, EXECUTE | READ_FILE | READ_DIR
            continue
        ahead += [child for child in path.iterdir() if child not in hidden and not child.is_symlink()]
        if jail.port:
            # An agent's Python must list its own folder to import from it.
            yield path, READ_DIR
    yield Path("/dev/null"), READ_FILE | WRITE_FILE
    yield from ((Path("/dev", name), READ_FILE) for name in ("zero", "random", "urandom"))
    if jail.port:
        # Runtimes read /proc/self. Landlock withholds other processes' memory, environment and files.
        yield Path("/proc"), READ_FILE | READ_DIR


def _allow(rules: int, path: Path, rights: int) -> None:
    with suppress(FileNotFoundError):
        opened = os.open(path, os.O_PATH | os.O_NOFOLLOW)
        try:
            rights &= rights if path.is_dir() else EXECUTE | READ_FILE | WRITE_FILE
            _call(ADD_RULE, rules, PATH_RULE, struct.pack("=Qi", rights, opened), 0)
        finally:
            os.close(opened)


def _call(*arguments: int | bytes | None) -> int:
    if sys.platform != "linux":
        raise OSError("this is not Linux")
    words = [ctypes.c_long(value) if isinstance(value, int) else value for value in arguments]
    result: int = ctypes.CDLL(None, use_errno=True).syscall(*words)
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result
