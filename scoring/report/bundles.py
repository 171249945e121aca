"""The report's data files. Each is named by a digest, so a browser never shows an old one.

A page on disk may not fetch a file, but it may run one. So each is a script that hands over compressed JSON.
"""

import base64
import os
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

import orjson
from isal import isal_zlib

from chartaudit.study.cache import Cached
from chartaudit.study.files import digest, write_atomically

NAME_LENGTH = 24


def bundle_name(content: object) -> str:
    return digest(content)[:NAME_LENGTH]


def as_script(name: str, data: bytes) -> bytes:
    return b'deliver("%s","%s")' % (name.encode(), base64.b64encode(isal_zlib.compress(data)))


def seen_from(entry: Cached, paths: Iterable[Path]) -> Iterator[Path]:
    """An entry names its files from its own folder."""
    (home := entry.path.parent).mkdir(exist_ok=True)
    real = home.resolve()
    way_to = cache(lambda folder: home / os.path.relpath(folder.resolve(), real))
    return (way_to(path.parent) / path.name for path in paths)


class Bundles:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.current: set[str] = set()

    def keep(self, name: str, script: bytes) -> str:
        self.current.add(name)
        if not (path := self.file(name)).exists() or path.read_bytes() != script:
            write_atomically(path, script)
        return name

    def add(self, content: object) -> str:
        name = bundle_name(data := orjson.dumps(content))
        return self.keep(name, as_script(name, data))

    def file(self, name: str) -> Path:
        return self.folder / f"{name}.js"

    def files(self) -> list[Path]:
        return list(map(self.file, sorted(self.current)))

    def remove_others(self) -> None:
        for path in self.folder.glob("*"):
            if path.is_file() and path.stem not in self.current:
                path.unlink()
