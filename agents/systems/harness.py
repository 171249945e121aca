"""What a sweep asks of a harness: the tool loop, or a command."""

from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from agents.models.privacy import Privacy
from agents.paid.runner import Meter
from chartaudit.episode import Episode
from chartaudit.study.attempts import Outcome
from chartaudit.study.folder import Study
from chartaudit.study.systems import SystemSettings


@dataclass(frozen=True)
class System:
    """All that a harness is built from. Building one must be cheap and must not raise."""

    name: str
    settings: SystemSettings
    study: Study
    privacy: Privacy


@dataclass(frozen=True)
class Task:
    """One attempt to make. The sweep opens and closes the episode, and stores its trace and answer."""

    episode: Episode
    meter: Meter
    journal: Path
    """A file that outlives an unfinished attempt, for a harness that can resume one."""


class Harness(Protocol):
    system: System
    metered: bool
    """Whether it tells the meter what it uses. A dollar cap is refused for one that does not."""

    def key_parts(self) -> dict[str, str]:
        """Digests, by a name that users can read, of what else decides an attempt besides the settings.

        Planning calls this once for a system, with no preflight. It may raise BadInput.
        """

    def preflight(self) -> None:
        """Raise BadInput for whatever can be known to be wrong before any spend."""

    async def run(self, task: Task) -> Outcome:
        """Make one attempt. Many run at once on one event loop, and any may be cancelled.

        An `answered` outcome needs `task.episode.answer` set. A fatal CallFailed stops the system.
        """

    async def close(self) -> None:
        """Release what the attempts shared. The sweep calls this last, on the same event loop."""
