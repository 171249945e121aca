"""A jail as bubblewrap's namespaces: what is not mounted does not exist."""

import shutil
from pathlib import Path

from chartaudit.environment.sandbox.jail import SYSTEM, Jail, in_sight, links_on_the_way

KEEPER_INSIDE = Path("/keeper.py")


def command(jail: Jail, keeper: Path) -> list[str]:
    """The start of a command line. What follows it runs as process 1, which no other can signal."""
    program = shutil.which("bwrap")
    if not program:
        raise OSError("bwrap is not installed")
    words: list[str | Path] = [program, "--unshare-all", "--unshare-user", "--cap-drop", "ALL", "--as-pid-1"]
    words += ["--hostname", "sandbox", "--proc", "/proc", "--dev", "/dev"]
    # Every folder that bubblewrap makes lives in memory, where writes would escape the limits.
    in_memory = [Path("/dev"), Path("/")]
    boundaries = jail.boundaries()
    for path, seen in boundaries.items():
        if seen:
            words += ["--ro-bind", path, path]
        elif path.is_dir():
            words += ["--tmpfs", path]
            in_memory.append(path)
        else:
            words += ["--ro-bind", "/dev/null", path]
    for link in sorted({link for path in (*SYSTEM, *jail.readable) for link in links_on_the_way(path)}):
        if not in_sight(link, boundaries):
            words += ["--symlink", link.readlink(), link]
    words += ["--ro-bind", keeper, KEEPER_INSIDE, "--bind", jail.folder, jail.folder]
    for path in in_memory:
        words += ["--remount-ro", path]
    return [str(word) for word in words]
