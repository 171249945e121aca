"""Fetching PhysioNet's two open demos, which need no account."""

import re
from collections.abc import Iterator
from pathlib import Path

import httpx

from chartaudit.study.errors import BadInput, ChartauditError
from chartaudit.study.files import replacing, sha256_of, write_atomically
from chartaudit.study.progress import Progress, silent

PHYSIONET = "https://physionet.org/files"
DEMOS = ("mimic-iv-demo", "mimic-iv-ed-demo")
VERSION = "2.2"
CHECKSUMS = "SHA256SUMS.txt"
MAX_LIST_BYTES = 50_000
MAX_FILE_BYTES = 100_000_000
TIMEOUT_SECONDS = 60
_ENTRY = re.compile(r"([0-9a-f]{64}) [ *]?(.+)")
# No part is empty or starts with a dot, so a name can neither be absolute nor climb.
_PLAIN_NAME = re.compile(r"\w[\w.-]*(/\w[\w.-]*)*", re.ASCII)
_AGAIN = "Run the command again: the files that are verified are kept."


def download_demo(target: Path, progress: Progress = silent, base_url: str = PHYSIONET) -> Path:
    """Put each demo in a folder of its own under `target`. Returns the folder to give to `--mimic`."""
    target = target.expanduser().resolve()
    # The checksums are of the files as they are stored, so nothing may be packed or unpacked on the way.
    headers = {"Accept-Encoding": "identity"}
    try:
        with httpx.Client(headers=headers, timeout=TIMEOUT_SECONDS, follow_redirects=True) as client:
            for demo in DEMOS:
                _download(client, f"{base_url.rstrip('/')}/{demo}/{VERSION}", target / demo, progress)
    except OSError as error:
        raise BadInput(f"Cannot keep the demo in {target}: {error.strerror}.") from None
    return target


def _download(client: httpx.Client, url: str, folder: Path, progress: Progress) -> None:
    listing = b"".join(_fetch(client, f"{url}/{CHECKSUMS}", MAX_LIST_BYTES))
    checksums = _parse(listing, f"{url}/{CHECKSUMS}")
    for position, (name, checksum) in enumerate(checksums.items(), 1):
        progress(f"{folder.name}: {name} ({position} of {len(checksums)})")
        path = folder / name
        if path.exists() and sha256_of(path) == checksum:
            continue
        with replacing(path) as scratch:
            with scratch.open("wb") as file:
                file.writelines(_fetch(client, f"{url}/{name}", MAX_FILE_BYTES))
            if sha256_of(scratch) != checksum:
                raise ChartauditError(f"{url}/{name} does not match its checksum. {_AGAIN}")
    write_atomically(folder / CHECKSUMS, listing)


def _parse(listing: bytes, url: str) -> dict[str, str]:
    lines = listing.decode(errors="replace").splitlines()
    entries = [_ENTRY.fullmatch(line) for line in lines if line]
    if not entries or not all(entries):
        raise ChartauditError(f"{url} is not a list of checksums. A proxy may have answered in its place.")
    checksums = {entry[2]: entry[1] for entry in entries if entry}
    for name in checksums:
        if not _PLAIN_NAME.fullmatch(name):
            raise ChartauditError(
                f"{url} lists {name!r}, which is not a plain name inside the demo's folder."
            )
    return checksums


def _fetch(client: httpx.Client, url: str, limit: int) -> Iterator[bytes]:
    try:
        with client.stream("GET", url) as response:
            if response.status_code != httpx.codes.OK:
                raise ChartauditError(f"Cannot download {url}: HTTP {response.status_code}. {_AGAIN}")
            for chunk in response.iter_raw():
                if response.num_bytes_downloaded > limit:
                    raise ChartauditError(f"{url} is over {limit:,} bytes, far more than the demo's file.")
                yield chunk
    except httpx.HTTPError as error:
        raise ChartauditError(f"Cannot download {url}: {str(error).rstrip('.')}. {_AGAIN}") from None
