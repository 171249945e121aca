"""The server's token, and the narrower ones that are signed with it, which therefore outlive a restart."""

import hmac
import os
import re
import secrets
from pathlib import Path
from typing import Literal, NamedTuple

from chartaudit.study.errors import BadInput
from chartaudit.study.files import replacing

TOKEN_VARIABLE = "CHARTAUDIT_SERVER_TOKEN"
TOKEN = re.compile(r"[A-Za-z0-9._~+/=-]{16,512}")


class Holder(NamedTuple):
    """Whose a token is: a client's, by name, or one episode's, by id."""

    kind: Literal["client", "episode"]
    name: str


OPERATOR = Holder("client", "")
"""Holds the server's own token. It is a client too, and the only one that can add others."""


class Tokens:
    def __init__(self, token: str, system: str) -> None:
        self._token, self._system = token.encode(), system

    def of(self, holder: Holder) -> str:
        signed = f"{holder.kind}.{holder.name}"
        return f"{signed}.{hmac.new(self._token, f'{self._system} {signed}'.encode(), 'sha256').hexdigest()}"

    def holder(self, token: str) -> Holder | None:
        if hmac.compare_digest(token.encode(), self._token):
            return OPERATOR
        kind, name = [*token.split("."), ""][:2]
        claimed = Holder("episode" if kind == "episode" else "client", name)
        return claimed if hmac.compare_digest(token.encode(), self.of(claimed).encode()) else None


def token_in(path: Path) -> str:
    """The file's token. If there is no such file, it is made."""
    if not path.exists():
        with replacing(path) as scratch:
            scratch.touch(0o600)
            scratch.write_text(f"{secrets.token_hex(32)}\n")
    if path.stat().st_mode & 0o077 or path.stat().st_uid != os.getuid():
        raise BadInput(f"Other users may be able to read {path}. It must be yours, with mode 600.")
    return checked_token(path.read_text(encoding="utf-8-sig", errors="replace"), str(path))


def checked_token(text: str, place: str) -> str:
    if not TOKEN.fullmatch(text.strip()):
        raise BadInput(f"The token in {place} must be 16 to 512 letters, digits or any of . _ ~ + / = -")
    return text.strip()
