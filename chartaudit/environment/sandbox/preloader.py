"""A script that imports pandas and scipy once, and forks a Python into each jail that asks for one.

It reads nothing but descriptors, so it never holds a command or a record. A fork joins the namespaces that
bubblewrap made, and is confined as the keeper confines a command, before it reads a byte from the jail.
It then becomes the keeper's child, so it counts towards the limits and ends with the command.
"""

import atexit
import fcntl
import gc
import importlib
import json
import linecache
import marshal
import os
import runpy
import signal
import site
import socket
import sys
import types
import warnings
from importlib.machinery import BuiltinImporter, ModuleSpec, PathFinder, SourceFileLoader
from itertools import pairwise
from pathlib import Path
from typing import Any

PRELOADED = ("numpy.random", "pandas", "scipy.stats")
SET_BY_BASH = ("PWD", "OLDPWD", "SHLVL", "_")
IGNORED_BY_PYTHON = {signal.SIGPIPE, signal.SIGXFSZ}
OWNER_OF_NAMESPACE = 0xB701
DROP_FROM_BOUNDING_SET = 24
# Before 3.12, `exec` counts towards the depth too.
OUR_FRAMES = 1 if sys.version_info >= (3, 12) else 2

keeper, stand_in = (
    types.SimpleNamespace(**runpy.run_path(str(Path(__file__).with_name(name))))
    for name in ("keeper.py", "stand_in.py")
)


def heed_signals() -> None:
    """As a command's Python does, even where chartaudit was started with `nohup` or in the background."""
    for number in signal.valid_signals() - IGNORED_BY_PYTHON - {signal.SIGKILL, signal.SIGSTOP}:
        signal.signal(number, signal.default_int_handler if number == signal.SIGINT else signal.SIG_DFL)


def preload(libraries: list[Path]) -> None:
    """Only what a jail has can be imported: pandas would behave otherwise if it found pyarrow."""
    folders = {library.name.removesuffix(".py"): [str(library.parent)] for library in libraries}

    def find_spec(name: str, *_: object) -> ModuleSpec | None:
        return PathFinder.find_spec(name, folders[name]) if name in folders else None

    sys.meta_path.append(finder := types.SimpleNamespace(find_spec=find_spec))
    atexit.register(spare, tuple(folders))  # Before any other, so that it runs last.
    gc.disable()
    for name in PRELOADED:
        importlib.import_module(name)
    sys.meta_path.remove(finder)
    for add_builtins in (site.setquit, site.setcopyright, site.sethelper):
        add_builtins()
    # A collection would write to every page, and so copy it.
    gc.freeze()
    gc.enable()
    if any(line.split()[1][1::2] == "ws" for line in Path("/proc/self/maps").read_text().splitlines()):
        raise SystemExit("A library made memory that its forks would share.")


def serve() -> list[int]:
    """Returns only in a fork, with the descriptors that it was sent."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    with socket.socket(fileno=os.dup(0)) as requests:
        while given := socket.recv_fds(requests, 1, 3 + len(keeper.NAMESPACES))[1]:
            if not os.fork():
                signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                return given
            for descriptor in given:
                os.close(descriptor)
    os._exit(0)


def join(namespaces: dict[str, int]) -> None:
    """For an ordinary user, bubblewrap nests the jail's user namespace in one that owns the others."""
    ours = {kind: Path("/proc/self/ns", kind).stat() for kind in namespaces}
    owner = fcntl.ioctl(namespaces["mnt"], OWNER_OF_NAMESPACE)
    keeper.call(keeper.libc.setns, owner, 0)
    ours["user"] = os.fstat(owner)
    for kind, namespace in namespaces.items():
        if not os.path.samestat(ours[kind], os.fstat(namespace)):
            keeper.call(keeper.libc.setns, namespace, 0)
    for capability in range(int(Path("/proc/sys/kernel/cap_last_cap").read_text()) + 1):
        keeper.call(keeper.libc.prctl, DROP_FROM_BOUNDING_SET, capability, 0, 0, 0)


def close_all_but(*kept: int) -> None:
    ends = [2, *sorted(kept), os.sysconf("SC_OPEN_MAX")]
    for after, before in pairwise(ends):
        os.closerange(after + 1, before)


def enter(order: dict[str, Any], door: int, exits: int, namespaces: list[int]) -> int:
    """Returns in a confined child of the keeper, with a descriptor. Closing it kills that child."""
    join(dict(zip(keeper.NAMESPACES, namespaces, strict=True)))
    # Nothing opened outside may stay, least of all the socket on which other jails' descriptors come.
    nothing = os.open(os.devnull, os.O_RDWR)
    for number in range(3):
        os.dup2(nothing, number)
    close_all_but(door, exits)
    keeper.restrict(order)
    # No process of the jail may touch one whose calls are not yet filtered.
    keeper.call(keeper.libc.prctl, keeper.SET_DUMPABLE, 0, 0, 0, 0)
    # Only a child is among the jail's processes, and only its orphan passes to the keeper.
    if child := os.fork():
        os.waitpid(child, 0)
        os._exit(0)
    if os.fork():
        os._exit(0)
    os.setsid()
    watched, lifeline = os.pipe()
    fcntl.fcntl(watched, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(watched, fcntl.F_SETSIG, signal.SIGKILL)
    fcntl.fcntl(watched, fcntl.F_SETFL, os.O_ASYNC)
    os.dup2(watched, keeper.DOOR, inheritable=False)
    os.close(watched)
    keeper.filter_calls(order)
    # The keeper must see the files that it holds open.
    keeper.call(keeper.libc.prctl, keeper.SET_DUMPABLE, 1, 0, 0, 0)
    return lifeline


def alike(order: dict[str, Any], request: dict[str, Any], imports_from: str) -> bool:
    """Whether the libraries would have been imported just so by the Python that asks."""
    given = {name: value for name, value in request["environment"].items() if name not in SET_BY_BASH}
    shadowed = any(path.name.partition(".")[0] in sys.modules for path in Path(imports_from).iterdir())
    return given == order["environment"] and request["inherited"] == stand_in.inherited() and not shadowed


def take_over(order_file: int, door: int, exits: int, *namespaces: int) -> tuple[types.CodeType, Any]:
    """Become the Python that asked. Exits if it should run its program itself."""
    order = json.loads(os.pread(order_file, os.fstat(order_file).st_size, 0))
    lifeline = enter(order, door, exits, list(namespaces))
    with socket.socket(fileno=door) as knocked:
        reply, *streams = socket.recv_fds(knocked, 1, 4)[1]
    with socket.socket(fileno=reply) as asker, asker.makefile("rb") as stream:
        request = marshal.loads(stream.read())
        name = request["name"]
        imports_from = "" if name.startswith("<") else str(Path(name).resolve().parent)
        os.chdir(request["folder"])
        # What the compiler has to say of a program is best said by the Python that asked.
        with warnings.catch_warnings(action="error"):
            code = compile(request["text"], name, "exec", dont_inherit=True)
        if not alike(order, request, imports_from):
            os._exit(0)
        for number, source in enumerate(streams):
            os.dup2(source, number)
        if name == "<stdin>":
            os.lseek(0, 0, os.SEEK_END)
        main = adopt(request, imports_from)
        socket.send_fds(asker, [str(os.getpid()).encode()], [exits, lifeline])
    close_all_but(keeper.DOOR)
    return code, main


def adopt(request: dict[str, Any], imports_from: str) -> dict[str, Any]:
    """Take on the asker's arguments and surroundings. Returns the globals of a new `__main__`."""
    os.environ.clear()
    os.environ.update(request["environment"])
    vars(sys).update(request["sys"])
    sys.path.insert(0, imports_from)
    sys.path_importer_cache.clear()
    sys.setrecursionlimit(sys.getrecursionlimit() + OUR_FRAMES)
    sys.modules["numpy.random"].seed()
    name, main = request["name"], types.ModuleType("__main__")
    loader = BuiltinImporter if name.startswith("<") else SourceFileLoader("__main__", name)
    vars(main).update(__loader__=loader, __annotations__={}, __builtins__=sys.modules["builtins"])
    if name != "<string>":
        vars(main).update(__file__=name, __cached__=None)
    elif sys.version_info >= (3, 13):  # Its tracebacks quote the lines of a command.
        linecache.cache[name] = (0, None, os.fsdecode(request["text"] + b"\n").splitlines(True), name)
    sys.modules["__main__"] = main
    return vars(main)


def spare(libraries: tuple[str, ...]) -> None:
    """Python takes apart each module that is listed as it exits, which would copy all their pages."""
    for name in list(sys.modules):
        if name.partition(".")[0] in libraries:
            del sys.modules[name]


if __name__ == "__main__":
    heed_signals()
    preload([Path(library) for library in sys.argv[1:]])
    descriptors = serve()
    try:
        program, main_globals = take_over(*descriptors)
    except BaseException:
        os._exit(1)
    try:
        exec(program, main_globals)
    except BaseException as error:
        error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
        raise
    finally:
        del main_globals
