"""What a sweep did for one system."""

from dataclasses import dataclass


@dataclass
class Summary:
    """`done`, `reused`, `failed`, `pending` and `stale` add up to `planned`."""

    system: str
    planned: int
    reused: int
    """Stored before this sweep, or by another run during it."""
    stale: int
    """Waiting for --rerun-stale."""
    done: int = 0
    """Finished in this sweep, with an answer or without."""
    failed: int = 0
    """Started, and left for the next run to continue."""
    spend_usd: float | None = 0.0
    """What this sweep spent. None where the price or some usage is unknown."""
    message: str | None = None
    """Why the system was stopped or, if it was not, why its last failed attempt failed. Names the system."""

    @property
    def pending(self) -> int:
        """Not started."""
        return self.planned - self.reused - self.stale - self.done - self.failed

    @property
    def complete(self) -> bool:
        return self.done + self.reused == self.planned
