"""A private folder that does not outlive this process, since it holds patient records."""

import subprocess
import tempfile
from pathlib import Path

# Waits for its input to close, which happens even if this process is killed outright.
REMOVE_WHEN_RELEASED = 'read -r _; rm -rf "$0" || { sleep 1; chmod -R u+rwx "$0"; rm -rf "$0"; }'


class Scratch:
    def __init__(self) -> None:
        self.root = Path(tempfile.mkdtemp(prefix="chartaudit-")).resolve()
        self._remover = subprocess.Popen(
            ["/bin/sh", "-c", REMOVE_WHEN_RELEASED, self.root],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env={},
            start_new_session=True,
        )

    def folder(self, name: str) -> Path:
        (self.root / name).mkdir()
        return self.root / name

    def close(self) -> None:
        if self._remover.returncode is None:
            self._remover.communicate(b"\n")
