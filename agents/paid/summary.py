"""What a run did for one system, panel member or judge."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass
class Summary:
    """`done`, `reused`, `failed`, `pending` and `stale` add up to `planned`."""

    system: str
    planned: int = 0
    reused: int = 0
    """Stored before this run, or by another run during it."""
    stale: int = 0
    """Waiting for --rerun-stale."""
    done: int = 0
    """Finished in this run, with an answer or without."""
    failed: int = 0
    """Started, and left for the next run to continue."""
    spend_usd: float | None = 0.0
    """What this run spent. None where the price or some usage is unknown."""
    message: str | None = None
    """Why the system was stopped or, if it was not, why its last failed attempt failed. Names the system."""
    public_cause: str | None = None
    """As much of that as is known to quote no record."""

    @property
    def pending(self) -> int:
        """Not started."""
        return self.planned - self.reused - self.stale - self.done - self.failed

    @property
    def complete(self) -> bool:
        return self.done + self.reused == self.planned

    def add_cost(self, usd: float | None) -> None:
        self.spend_usd = None if usd is None or self.spend_usd is None else self.spend_usd + usd


def progress_line(summaries: Sequence[Summary], unit: str) -> str:
    finished = sum(summary.done + summary.reused for summary in summaries)
    line = f"{finished} of {sum(summary.planned - summary.stale for summary in summaries)} {unit}"
    if failed := sum(summary.failed for summary in summaries):
        line += f", {failed} failed"
    if spent := sum(summary.spend_usd or 0.0 for summary in summaries):
        unknown = any(summary.spend_usd is None for summary in summaries)
        line += f", {'at least ' * unknown}${spent:.2f}"
    return line
