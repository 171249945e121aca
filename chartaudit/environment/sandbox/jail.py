"""What a confined program may see and use."""

import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

MIB = 2**20
MAX_LINKS = 40

INTERPRETER = Path(sys.executable).resolve()
if not INTERPRETER.is_relative_to(Path(sys.base_prefix).resolve()):
    # A virtual environment made with copies. The copy would look for that environment's packages.
    INTERPRETER = Path(sys.base_prefix, "bin", f"python3.{sys.version_info.minor}").resolve()

# Not all of /usr: containers keep projects and data in /usr/src and /usr/local.
SYSTEM = (
    *map(Path, ("/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/libexec")),
    *map(Path, ("/usr/share/zoneinfo", "/etc/alternatives", "/etc/ld.so.cache")),
    INTERPRETER,
    Path(sys.base_prefix, "lib"),
    Path(sys.base_prefix, sys.platlibdir),
)

INSTALLED_IN = Path(__file__).resolve().parents[3]
"""The checkout, or site-packages."""
OUR_PACKAGES = tuple(
    INSTALLED_IN / name
    for name in ("chartaudit", "dbt_project", "agents", "scoring", "assets", "orchestration")
)

Limit = Literal["time", "cpu", "memory", "processes", "disk", "output"]


@dataclass(frozen=True)
class Limits:
    """Each is a total over all of a program's processes. Sizes are in bytes."""

    seconds: float | None
    cpu_seconds: float | None
    memory: int
    processes: int
    """Threads count."""
    disk: int
    files: int
    output: int
    """For stdout, and again for stderr."""


@dataclass(frozen=True)
class Jail:
    folder: Path
    """Where the program starts, and the only place where it can write."""
    readable: tuple[Path, ...]
    """Besides the system's programs and libraries."""
    hidden: tuple[Path, ...]
    """Where these and the readable paths nest, the innermost decides."""
    environment: Mapping[str, str]
    limits: Limits
    port: int | None = None
    """Given for an agent, which may reach this port on loopback. Otherwise there are no sockets."""

    def boundaries(self) -> dict[Path, bool]:
        """The real paths at which sight begins (True) or ends, outermost first."""
        wanted = dict.fromkeys(_real((*SYSTEM, *self.readable)), True)
        wanted |= dict.fromkeys(_real((*OUR_PACKAGES, *self.hidden)), False)
        found: dict[Path, bool] = {}
        for path in sorted(wanted):
            if wanted[path] != in_sight(path, found):
                found[path] = wanted[path]
        return found


@dataclass(frozen=True)
class Ended:
    status: int | None
    """The exit status, as a shell gives it. None if the program was stopped."""
    limit: Limit | None
    stdout: str
    stderr: str


def in_sight(path: Path, boundaries: Mapping[Path, bool]) -> bool:
    return next((boundaries[place] for place in (path, *path.parents) if place in boundaries), False)


def _real(paths: Iterable[Path]) -> list[Path]:
    return [path.resolve() for path in paths if path.exists()]


def links_on_the_way(path: Path) -> list[Path]:
    """Every symbolic link that opening `path` follows."""
    links: list[Path] = []
    here, ahead = Path("/"), list(path.parts)
    while ahead and len(links) < MAX_LINKS:
        step = here / ahead.pop(0)
        if step.is_symlink():
            links.append(step)
            ahead[:0] = step.readlink().parts
        else:
            here = step.resolve()
    return links
