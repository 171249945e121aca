"""The one cache. An entry is current while the code that made it and its inputs are the same."""

import os
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from filelock import FileLock

from chartaudit.study.files import digest, digest_files, write_atomically

INSTALLED = Path(__file__).parents[2]
PACKAGES = "chartaudit|dbt_project|agents|scoring|assets|orchestration"
IMPORT = re.compile(rf"^\s*from ((?:{PACKAGES})[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
DATA = (".yaml", ".json", ".csv", ".jinja")


@dataclass(frozen=True)
class Cached:
    path: Path
    version: str
    """The digest of the code and the inputs. It is also the asset's data version in Dagster."""

    def read(self) -> bytes | None:
        """None if the entry is missing, of another version or cut short, or a file that it lists is."""
        heading, listed, data = _parts(self.path)
        return data if self._vouches(heading, listed, len(data)) else None

    @property
    def current(self) -> bool:
        try:
            with self.path.open("rb") as file:
                lines = file.readline(), file.readline()
                length = os.fstat(file.fileno()).st_size - file.tell()
        except FileNotFoundError:
            return False
        heading, listed = (line[:-1].decode(errors="replace") for line in lines)
        return lines[1].endswith(b"\n") and self._vouches(heading, listed, length)

    def _vouches(self, heading: str, listed: str, length: int) -> bool:
        sizes = (entry.split(":", 1) for entry in listed.split("\0") if entry)
        home, whole = self.path.parent, heading == f"{self.version}:{length}"
        return whole and all(_size(f"{home}/{name}") == int(size) for size, name in sizes)

    def write(self, data: bytes = b"", files: Iterable[Path] = ()) -> None:
        """Keep `data`, and vouch for `files`, which were made with it in or under the entry's folder."""
        home = self.path.parent
        listed = "\0".join(f"{_size(str(file))}:{file.relative_to(home)}" for file in files)
        write_atomically(self.path, f"{self.version}:{len(data)}\n{listed}\n".encode() + data)

    def get(self, make: Callable[[], bytes], files: Callable[[], Iterable[Path]] = tuple) -> bytes:
        """The entry, made first if it is not current. Of several processes, only one makes it."""
        if (data := self.read()) is not None:
            return data
        with self.lock():
            if (data := self.read()) is None:
                self.write(data := make(), files())
            return data

    def lock(self) -> FileLock:
        return FileLock(self.path.with_name(f".{self.path.name}.lock"))


def cached(path: Path, module: str, *inputs: object) -> Cached:
    """The entry that `module`, usually `__name__`, makes from these inputs. JSON must hold them."""
    return Cached(path, digest([code_version(module), *inputs]))


def last_made(path: Path) -> tuple[str, bytes] | None:
    """An entry's version and data, for a reader that does not know its inputs."""
    heading, _, data = _parts(path)
    version, _, length = heading.partition(":")
    return (version, data) if length == str(len(data)) else None


@cache
def code_version(module: str) -> str:
    """The digest of a module, of all of ours that it imports, and of the data files beside them."""
    found = _code_files(module)
    return digest([*sorted(map(_code_digest, found)), *sorted(map(_data_digest, {f.parent for f in found}))])


def source_files(module: str) -> set[Path]:
    """The files that `code_version` covers."""
    found = _code_files(module)
    return found | {file for folder in {f.parent for f in found} for file in _data_files(folder)}


def _code_files(module: str) -> set[Path]:
    found, waiting = set[Path](), _files_of(module)
    while waiting:
        if (file := waiting.pop()) not in found:
            found.add(file)
            waiting += _imported_by(file)
    return found


def installed_digest(folders: Iterable[str], suffixes: tuple[str, ...]) -> str:
    """The digest of all such files in these folders of ours, for work that imports alone do not bound."""
    files = (path for folder in folders for path in (INSTALLED / folder).rglob("*"))
    return digest_files(path for path in files if path.suffix in suffixes)


def _files_of(module: str) -> list[Path]:
    place = INSTALLED.joinpath(*module.split("."))
    return [file for file in (place.with_suffix(".py"), place / "__init__.py") if file.is_file()]


@cache
def _imported_by(file: Path) -> list[Path]:
    # Parsing every module would take ten times as long, on every command.
    imports = IMPORT.findall(file.read_text(encoding="utf-8"))
    modules = {package for package, _ in imports}
    modules |= {
        f"{package}.{name}" for package, names in imports for name in re.findall(r"\b[a-z]\w*", names)
    }
    return [imported for module in modules for imported in _files_of(module)]


@cache
def _code_digest(file: Path) -> str:
    return digest_files([file])


@cache
def _data_digest(folder: Path) -> str:
    return digest_files(_data_files(folder))


def _data_files(folder: Path) -> list[Path]:
    return [file for file in folder.iterdir() if file.suffix in DATA]


def _parts(path: Path) -> tuple[str, str, bytes]:
    try:
        heading, listed, data = path.read_bytes().split(b"\n", 2)
    except (FileNotFoundError, ValueError):
        return "", "", b""
    return heading.decode(errors="replace"), listed.decode(errors="replace"), data


def _size(file: str) -> int:
    """A large study has thousands, and Path objects cost more than the disk does."""
    try:
        return os.stat(file).st_size  # noqa: PTH116
    except (FileNotFoundError, NotADirectoryError):
        return -1
