"""The secret behind a restricted study's case ids, which is stored when its first cases are drawn."""

import secrets
from pathlib import Path

import orjson
from filelock import FileLock

from chartaudit.study.files import write_once


def salt_file(store: Path) -> Path:
    return store / "salt.json"


def secret_salt(cache: Path, store: Path) -> str:
    """Without it, anyone with MIMIC-IV could try every patient against a case's id."""
    path = salt_file(store)
    if not path.exists():
        with FileLock(cache / "salt.lock"):
            write_once(path, orjson.dumps({"format": 1, "salt": secrets.token_hex(32), "pools": True}))
    return str(orjson.loads(path.read_bytes())["salt"])


def drew_before_pools(store: Path) -> bool:
    """Such a study may have paid for cases that no pool holds."""
    return salt_file(store).exists() and "pools" not in orjson.loads(salt_file(store).read_bytes())
