"""What a program sent to its model, and what came back, as lines of JSON in one zstd stream.

Each request repeats the conversation so far. The window is longer than any request, so a repeat costs a few
bytes, wherever it lies and whatever the API.
"""

import io
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import orjson
import zstandard

from agents.models.privacy import SECRET_NAME, redact
from agents.models.reasoning import json_object
from agents.models.replies import Event, tables
from agents.systems.conversation import as_json, parts_replied
from chartaudit.study.attempts import Usage
from chartaudit.study.errors import ChartauditError
from chartaudit.study.files import digest, sha256_of, write_once

WINDOW_BITS = 26
MAX_BYTES = 64 * 2**20


class RelayLog:
    """It is given no header and no query, which is where keys travel."""

    def __init__(self, secrets: Iterable[str | None]) -> None:
        self.secrets, self._calls, self._full = set(secrets), 0, False
        settings = zstandard.ZstdCompressionParameters.from_level(3, window_log=WINDOW_BITS, enable_ldm=True)
        self._data = io.BytesIO()
        self._stream = zstandard.ZstdCompressor(compression_params=settings).stream_writer(self._data)

    def sent(self, path: str, body: bytes, asked: Event) -> int:
        """`asked` is the body, parsed. Returns the call's number."""
        self._calls += 1
        # A program may have a key of its own among its files.
        fields = (field for holder in tables([asked, *asked.values()]) for field in holder.items())
        self.secrets |= {as_json(v)[1:-1] for k, v in fields if isinstance(v, str) and SECRET_NAME.search(k)}
        request = orjson.Fragment(b" ".join(body.splitlines()))
        self._add(orjson.dumps({"call": self._calls, "path": path, "request": request}).decode())
        return self._calls

    def replied(self, call: int, status: int, reply: list[Event], usage: Usage | None) -> None:
        """Put together first, since a stream can split a secret."""
        parts = [part._asdict() for part in parts_replied(reply)]
        self._add(as_json({"call": call, "status": status, "reply": parts, "usage": usage and dict(usage)}))

    def keep(self, store: Path) -> str | None:
        """Ends the log, and returns the digest under which it is stored. None if nothing was sent."""
        if not self._calls:
            return None
        self._stream.flush(zstandard.FLUSH_FRAME)
        name = digest(data := self._data.getvalue())
        write_once(log_file(store, name), data)
        return name

    def _add(self, line: str) -> None:
        if not self._full:
            self._full = self._data.tell() > MAX_BYTES
            kept = '{"cut": true}' if self._full else redact(line, *self.secrets)
            self._stream.write(f"{kept}\n".encode(errors="replace"))


def log_file(store: Path, name: str) -> Path:
    return store / "relayed" / f"{name}.jsonl.zst"


def read_log(store: Path, name: str) -> Iterator[dict[str, Any]]:
    if not (path := log_file(store, name)).is_file() or sha256_of(path) != name:
        raise ChartauditError(f"{path}, a record of what a program sent, is missing or damaged. Restore it.")
    with zstandard.open(path) as stream:
        yield from filter(None, map(json_object, io.BufferedReader(stream)))
