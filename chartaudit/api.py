"""What `import chartaudit` offers."""

import os
from collections.abc import Sequence
from pathlib import Path

from chartaudit.episode import Episode
from chartaudit.grading.grade import Grade
from chartaudit.outside import OutsideSystem, admit
from chartaudit.prepared import ListedCase, Prepared
from chartaudit.stored_episode import StoredEpisode
from chartaudit.study.cases import Split
from chartaudit.study.errors import BadInput, ChartauditError
from chartaudit.study.folder import DEFAULT_STUDY, Study

__all__ = [
    "BadInput",
    "ChartauditError",
    "Episode",
    "Grade",
    "ListedCase",
    "PreparedStudy",
    "StoredEpisode",
    "open",
]


def open(folder: str | os.PathLike[str] = DEFAULT_STUDY) -> "PreparedStudy":
    """Open a study that `chartaudit prepare` or `chartaudit run` has made. It builds nothing.

    Raises BadInput if there is no study, or if its cases are missing or out of date.
    """
    return PreparedStudy(Prepared(Study(Path(folder).expanduser().resolve())))


class PreparedStudy:
    """A study's cases as they were when it was opened. Threads may share it."""

    def __init__(self, prepared: Prepared) -> None:
        self._prepared = prepared
        self._systems: dict[tuple[str, bool], OutsideSystem] = {}

    def __repr__(self) -> str:
        return f"<chartaudit study in {self._prepared.study.root}, with {len(self.cases())} cases>"

    def cases(
        self,
        *,
        scenario: str | Sequence[str] | None = None,
        split: Split | None = None,
        per_scenario: int | None = None,
    ) -> list[ListedCase]:
        """The cases, in an order that says nothing of their verdicts. None of them holds its answer."""
        return self._prepared.cases(scenario=scenario, split=split, per_scenario=per_scenario)

    def episode(
        self, case_id: str, *, system: str | None = None, trial: int | None = None, rewarded: bool = False
    ) -> Episode:
        """Open one case for calls. Without `system` nothing is stored, and each episode starts afresh.

        With it, this is that outside system's attempt: its first unfinished trial unless one is named, or
        else its last. Give `rewarded` if grades go back to the system, which is then not ranked on this case.
        """
        if system is not None:
            return self.system(system, rewarded=rewarded).episode(case_id, trial)
        if trial is not None or rewarded:
            raise BadInput("trial and rewarded describe a stored attempt, so they need a system.")
        return self._prepared.episode(case_id)

    def system(self, name: str, *, rewarded: bool = False) -> OutsideSystem:
        """An outside system's attempts. Its settings are read again, so a withdrawn approval holds."""
        settings, known = admit(self._prepared, name), self._systems.get((name, rewarded))
        if known is None or known.settings != settings:
            known = OutsideSystem(self._prepared, name, settings, rewarded=rewarded)
            self._systems[name, rewarded] = known
        return known
