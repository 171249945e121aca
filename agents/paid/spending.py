"""What has been spent against `budget.max_run_usd`, by everything that one cap covers."""

from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from chartaudit.study.files import write_atomically


@dataclass
class Spending:
    shared: Path | None = None
    """Where the total is kept when several processes add to it, as the runs of a backfill do."""
    _usd: float = 0.0

    @property
    def usd(self) -> float:
        return float(self.shared.read_text() or 0) if self.shared and self.shared.exists() else self._usd

    def add(self, usd: float) -> None:
        if not self.shared:
            self._usd += usd
        elif usd:
            with FileLock(f"{self.shared}.lock"):
                write_atomically(self.shared, repr(self.usd + usd).encode())
