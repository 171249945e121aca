"""An export's files as batches of resources, one a line, whether they were NDJSON or bundles."""

import codecs
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

import numpy as np
import orjson
import pyarrow as pa
import pyarrow.compute as pc
from isal import igzip, isal_zlib

from chartaudit.study.errors import BadInput

BLOCK_BYTES = 4_000_000
"""The memory of so small a block is used again. A large one would come fresh from the system each time."""
SCANNED_BYTES = 1 << 18
"""So few stay in the processor's cache."""
MAX_WHOLE_BYTES = 250_000_000
"""Of a bundle, or of one line. Either is parsed whole, in several times its size."""
DELETED = "Deleted"
"""The type of the stand-in for a bundle's entry that deletes a resource."""
BILLS = ("Claim", "ExplanationOfBenefit")
"""What these contain, such as a referral, is there for the insurer, and is no part of the record."""
SCHEMA = pa.schema({"kind": pa.string(), "line": pa.large_string(), "place": pa.string()})
NAMED_JSON = re.compile(r"\.(nd)?jsonl?(\.gz)?$", re.I)
NAMED_LINES = re.compile(r"\.(ndjson|jsonl)(\.gz)?$", re.I)
TYPE = re.compile(rb'"resourceType" *: *"([A-Za-z]+)"')
REFERENCE = re.compile(rb'"reference":"([^"\\]*)"')
BROKEN = "is not whole JSON in UTF-8. Mend the line, or export the file again."

Row = tuple[str | None, bytes, str]
"""A resource's type, its JSON and its place. JSON that is no resource has no type."""


class NotJson(Exception):
    """A file that is neither named as JSON nor starts as it."""


def read_file(path: Path, name: str) -> Iterator[pa.Table]:
    """`name` stands for the file in each row's place."""
    try:
        with path.open("rb") as raw:
            zipped = raw.peek(2)[:2] == b"\x1f\x8b"
            yield from _read(igzip.GzipFile(fileobj=raw) if zipped else raw, path, name)
    except (EOFError, zlib.error, isal_zlib.error, igzip.BadGzipFile):
        raise BadInput(f"{path} is cut short or damaged. Copy it again.") from None
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None


def parse(line: bytes | str, place: str) -> Any:
    try:
        return orjson.loads(line)
    except orjson.JSONDecodeError:
        raise BadInput(f"{place} {BROKEN}") from None


def _read(file: IO[bytes], path: Path, name: str) -> Iterator[pa.Table]:
    head = file.read(1 << 16).removeprefix(codecs.BOM_UTF8)
    first = head.lstrip().partition(b"\n")[0].rstrip()
    if not first:
        return
    if not first.startswith((b"{", b"[")) and not NAMED_JSON.search(path.name):
        raise NotJson
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise BadInput(f"{path} is in UTF-16, and FHIR's JSON is in UTF-8. Save it as UTF-8.")
    if first.startswith(b"[") or (first.endswith((b"{", b"[", b",")) and not NAMED_LINES.search(path.name)):
        yield _document(head + file.read(MAX_WHOLE_BYTES), path, name)
        return
    number = 1
    while block := b"".join([head, file.read(BLOCK_BYTES), rest := file.readline(MAX_WHOLE_BYTES)]):
        if len(rest) == MAX_WHOLE_BYTES:
            raise _too_large(f"A line of {path}")
        lines, head = _split(block), b""
        yield _lines(block, lines, number, name)
        number += len(lines)


def _document(data: bytes, path: Path, name: str) -> pa.Table:
    if len(data) >= MAX_WHOLE_BYTES:
        raise _too_large(str(path))
    try:
        document = orjson.loads(data)
    except orjson.JSONDecodeError as error:
        raise BadInput(f"{path}, line {error.lineno} {BROKEN}") from None
    if isinstance(document, list):
        document = {"resourceType": "Bundle", "entry": [{"resource": one} for one in document]}
    return _table(list(_resources(document, name, {})))


def _split(block: bytes) -> pa.Array:
    data, starts = np.frombuffer(block, np.uint8), range(0, len(block), SCANNED_BYTES)
    ends = [np.flatnonzero(data[at : at + SCANNED_BYTES] == ord("\n")) + at + 1 for at in starts]
    offsets = np.concatenate([[0], *ends, [] if block.endswith(b"\n") else [len(block)]]).astype(np.int64)
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(block)]
    return pa.Array.from_buffers(pa.large_binary(), len(offsets) - 1, buffers)


def _lines(block: bytes, raw: pa.Array, first: int, name: str) -> pa.Table:
    """Nearly every line is one plain resource, whose type is found without parsing it."""
    numbers = pa.array(np.arange(first, first + len(raw))).cast(pa.string())
    places = pc.binary_join_element_wise(f"{name}, line ", numbers, "")
    try:
        lines = raw.cast(pa.large_string())
    except pa.ArrowInvalid:
        for line, place in zip(raw.to_pylist(), places.to_pylist(), strict=True):
            if line.strip():
                parse(line, place)
        raise
    table = pa.table([_types(block, raw), lines, places], schema=SCHEMA)
    if not table["kind"].null_count:
        return table
    others = table.filter(table["kind"].is_null())
    rows = [
        row
        for line, place in zip(others["line"].to_pylist(), others["place"].to_pylist(), strict=True)
        if line.strip()
        for row in _resources(parse(line, place), place, {})
    ]
    return pa.concat_tables([table.filter(table["kind"].is_valid()), _table(rows)])


def _types(block: bytes, raw: pa.Array) -> pa.Array:
    """A file is usually of one type, which counting shows sooner than a look at each line."""
    found = TYPE.search(block)
    if (
        found
        and found[1] != b"Bundle"
        and block.count(b'"resourceType"') == len(raw)
        and (pc.all(pc.starts_with(raw, b"{" + found[0])).as_py() or block.count(found[0]) == len(raw))
        and pc.min(pc.binary_length(raw)).as_py() > len(found[0])
    ):
        return pa.repeat(found[1].decode(), len(raw))
    return pa.array(list(map(_only_type, block.split(b"\n")[: len(raw)])), pa.string())


def _only_type(line: bytes) -> bytes | None:
    at = line.find(b'"resourceType"')
    if at < 0 or at != line.rfind(b'"resourceType"'):
        return None
    words = line[at + 14 : at + 64].split(b'"', 2)
    return words[1] if len(words) == 3 and words[1].isalpha() and words[1] != b"Bundle" else None


def _resources(resource: Any, place: str, addresses: dict[bytes, bytes]) -> Iterator[Row]:
    """A bundle's entries and contained resources each stand alone, and references are rewritten to match."""
    kind = resource.get("resourceType") if isinstance(resource, dict) else None
    if not isinstance(kind, str):
        yield None, b"{}", place
    elif kind == "Bundle":
        yield from _entries(_objects(resource, "entry"), place)
    else:
        inner = [] if kind in BILLS else _objects(resource, "contained")
        if inner:
            del resource["contained"]
            owner = f"{kind}.{resource.get('id') or place.replace('/', '.')}"
            addresses = addresses | {
                f"#{one.get('id')}".encode(): f"{owner}#{one.get('id')}".encode() for one in inner
            }
            shared = {key: resource[key] for key in ("meta", "subject", "encounter") if key in resource}
            for one in inner:
                yield from _resources(shared | one | {"id": f"{owner}#{one.get('id')}"}, place, addresses)
        line = orjson.dumps(resource)
        if addresses:
            line = REFERENCE.sub(lambda found: b'"reference":"%s"' % addresses.get(found[1], found[1]), line)
        yield kind, line, place


def _entries(entries: list[dict[str, Any]], place: str) -> Iterator[Row]:
    addresses = {}
    for entry in entries:
        if isinstance(resource := entry.get("resource"), dict):
            if isinstance(url := entry.get("fullUrl"), str):
                own = resource.setdefault("id", re.split("[:/]", url)[-1])
                addresses[url.encode()] = orjson.dumps(str(own))[1:-1]
            if resource.get("resourceType") == "Patient":
                place = _without_names(place, resource)
    for number, entry in enumerate(entries, 1):
        request, at = entry.get("request"), f"{place}, entry {number}"
        if "resource" in entry:
            yield from _resources(entry["resource"], at, addresses)
        elif isinstance(request, dict) and request.get("method") == "DELETE":
            yield DELETED, orjson.dumps({"id": request.get("url")}), at
        else:
            yield None, b"{}", at


def _without_names(place: str, patient: dict[str, Any]) -> str:
    """A patient's bundle is often named after them. What is left is a pattern that still finds the file."""
    parts = [name.get(part) for name in _objects(patient, "name") for part in ("family", "given", "text")]
    words = set(re.findall(r"[^\W\d_]{2,}", " ".join(str(part) for part in parts if part).lower()))
    return re.sub(r"[^\W\d_]+", lambda word: "*" if word[0].lower() in words else word[0], place)


def _objects(resource: dict[str, Any], key: str) -> list[dict[str, Any]]:
    listed = resource.get(key)
    return [one for one in listed if isinstance(one, dict)] if isinstance(listed, list) else []


def _table(rows: list[Row]) -> pa.Table:
    return pa.table(list(map(list, zip(*rows, strict=True))) or [[], [], []], schema=SCHEMA)


def _too_large(what: str) -> BadInput:
    return BadInput(f"{what} is over {MAX_WHOLE_BYTES // 10**6} MB. Export NDJSON, with one resource a line.")
