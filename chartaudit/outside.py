"""Outside systems: who is let in, and which attempt each gets. The API, `play` and the server share this."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import cache
from typing import NamedTuple

from filelock import FileLock

from chartaudit.environment.sandbox import require_sandbox
from chartaudit.environment.tool import ToolDefinition
from chartaudit.environment.toolbox import tool_definitions
from chartaudit.planned import Planned, case_parts, id_of, keyed_settings, shared_parts
from chartaudit.prepared import ListedCase, Prepared
from chartaudit.scenarios.policies import keep_policies
from chartaudit.sources.charts import keep_chart
from chartaudit.stored_episode import StoredEpisode
from chartaudit.study.errors import BadInput
from chartaudit.study.files import write_once
from chartaudit.study.folder import Study
from chartaudit.study.journal import StepLine, recover_lines
from chartaudit.study.settings import SYSTEM_NAME, edited, save_settings
from chartaudit.study.store import AttemptStore, attempt_ids
from chartaudit.study.systems import BUILT_IN_SYSTEMS, SystemSettings

UNLISTED = SystemSettings(outside=True)


def admit(prepared: Prepared, name: str, *, answer_files: bool = False) -> SystemSettings:
    """The settings of the outside system of this name, if it may see the study's data."""
    settings = settings_of(prepared.study, name, answer_files=answer_files)
    if prepared.restricted and not settings.approved:
        raise BadInput(
            f"This study's data is restricted, and {name} is not approved to see it. If it keeps no record, "
            "trains on none and shows none to a person who may not see it, attest that: write outside = true "
            f'and approved = true under [systems."{name}"] in {prepared.study.settings_file}.'
        )
    if settings.shell:
        require_sandbox()
    return settings


def settings_of(study: Study, name: str, *, answer_files: bool) -> SystemSettings:
    """If the name is free for this way of answering. One name never has both files and episodes."""
    if not SYSTEM_NAME.fullmatch(name):
        raise BadInput(
            f"The name {name[:80]!r} must be up to 64 letters, digits, dots, hyphens or underscores."
        )
    listed, store = study.read_settings().systems.get(name), AttemptStore(study, name)
    # A system that has left the settings keeps its name, since its attempts are there.
    first = next(filter(None, map(store.load, attempt_ids(store.finished)[:1])), None)
    was_started = bool(attempt_ids(store.begun) or (first and not first.settings.get("outside")))
    taken = not listed.outside if listed else was_started
    if taken or name in BUILT_IN_SYSTEMS:
        raise BadInput(f"{name} is the name of a system that chartaudit runs, or ran. Choose another name.")
    settings = listed or UNLISTED
    if not answer_files:
        if settings.answer_files or (first and first.from_file):
            raise BadInput(f"{name} hands in answer files, so it gets no episode. Choose another name.")
        return settings
    if store.journalled() or (first and not first.from_file):
        raise BadInput(f"{name} has worked episodes, so it cannot hand in answer files. Choose another name.")
    if settings.trials > 1 or settings.shell:
        raise BadInput(f"An answer file is one trial, with no shell. Remove those settings from {name}.")
    return settings.model_copy(update={"answer_files": True})


def enrol(study: Study, name: str, *, answer_files: bool = False) -> None:
    """Name an outside system in the settings, so that runs score it."""
    with FileLock(study.cache / "settings.lock"):
        listed, path = study.read_settings().systems.get(name), study.settings_file
        if not listed or (answer_files and not listed.answer_files):
            keys = ("outside", "answer_files") if answer_files else ("outside",)
            save_settings(path, edited(path, {("systems", name, key): True for key in keys}))


class Standing(NamedTuple):
    """A system's attempts on some cases, trial by trial. One that has gone stale is waiting again."""

    finished: list[Planned]
    open: list[Planned]
    waiting: list[Planned]


class OutsideSystem:
    """Any number of threads and processes may work for one system. All that they share is in the store.

    `settings` come from `admit`. With `rewarded`, each case that it opens is marked for good: every attempt
    that the system then stores on that case, in any trial or revision, keeps it from being ranked.
    """

    def __init__(
        self, prepared: Prepared, name: str, settings: SystemSettings, *, rewarded: bool = False
    ) -> None:
        self.name, self.settings = name, settings
        self._prepared, self._rewarded = prepared, rewarded
        self._store, self._keyed = AttemptStore(prepared.study, name), keyed_settings(settings)
        self.planned = cache(self._plan)
        """The attempt of a case id and a trial, under the id that a run will look for."""
        self._enrolled = False

    @property
    def tools(self) -> Sequence[ToolDefinition]:
        policies, shell = self.settings.policies, self.settings.shell
        return tool_definitions(policies=policies, shell=shell, other_notes=self._prepared.other_notes)

    def episode(self, case_id: str, trial: int | None = None, *, shared: bool = False) -> StoredEpisode:
        """Begin or resume an attempt. By default, the case's open trial, else its next, else its last.

        With rewards, a trial may be past the settings' `trials`. Such a repeat is stored, and not scored.
        """
        if trial is None:
            trials = [self.planned(case_id, number) for number in range(1, self.settings.trials + 1)]
            left = [one for one in trials if not self._store.path(one.attempt_id).exists()]
            begun = [one for one in left if self._store.journal_path(one.attempt_id).exists()]
            trial = (begun or left or trials[-1:])[0].trial
        elif trial < 1 or (trial > self.settings.trials and not self._rewarded):
            raise BadInput(
                f"{self.name} has no trial {trial}: its settings say trials = {self.settings.trials}."
            )
        planned = self.planned(case_id, trial)
        self._make_ready(planned)
        return StoredEpisode(self._prepared, planned, shared=shared)

    def begin(self, case_id: str, trial: int) -> None:
        """Take an attempt, which `episode` then resumes. It reads no chart, so a lock may be held."""
        self._enrol()
        attempt_id = self.planned(case_id, trial).attempt_id
        with self._store.claim(attempt_id, wait=True):
            if not self._store.path(attempt_id).exists():
                recover_lines(self._store.journal_path(attempt_id), StepLine)

    def next(self, cases: Sequence[ListedCase] | None = None) -> StoredEpisode | None:
        """Begin an attempt that nobody has begun, on a case with none open. None if there is no such one."""
        with self.handing_out():
            free = self.free(cases)
            return self.episode(free[0].case.case_id, free[0].trial) if free else None

    def handing_out(self) -> AbstractContextManager[object]:
        """A lock to hold from choosing an attempt until it is begun, so that no two take the same."""
        return FileLock(self._prepared.study.cache / f"next-{self.name}.lock")

    def free(self, cases: Sequence[ListedCase] | None = None) -> list[Planned]:
        standing = self.standing(cases)
        busy = {planned.case.case_id for planned in standing.open}
        return [planned for planned in standing.waiting if planned.case.case_id not in busy]

    def standing(self, cases: Sequence[ListedCase] | None = None) -> Standing:
        # In this order, since an attempt is stored before its journal is removed.
        begun, finished = set(self._store.journalled()), set(attempt_ids(self._store.finished))
        found = Standing([], [], [])
        cases = self._prepared.cases() if cases is None else cases
        for trial in range(1, self.settings.trials + 1):
            for planned in (self.planned(case.case_id, trial) for case in cases):
                if planned.attempt_id in finished:
                    found.finished.append(planned)
                else:
                    (found.open if planned.attempt_id in begun else found.waiting).append(planned)
        return found

    def _plan(self, case_id: str, trial: int) -> Planned:
        case, chart = self._prepared.case(case_id), self._prepared.chart_digest(case_id)
        setup = self._prepared.setup(case_id, policies=self.settings.policies, shell=self.settings.shell)
        parts = shared_parts(self.name, self._keyed, setup) | case_parts(case, chart, trial)
        name = id_of(self.name, case, trial, parts)
        return Planned(name, self.name, case, trial, "to_do", (), parts, chart, setup, self._keyed, self.name)

    def _make_ready(self, planned: Planned) -> None:
        """Keep all that the attempt is scored and replayed from, before any of it is shown."""
        study, case_id = self._prepared.study, planned.case.case_id
        # Read first, so that a damaged chart is never kept.
        self._prepared.chart(case_id)
        keep_chart(study.cache, study.store, planned.chart)
        if planned.setup.policies is not None:
            keep_policies(study.store, planned.setup.policies)
        if self._rewarded:
            write_once(self._store.reward_mark(case_id), b"")
        self._enrol()

    def _enrol(self) -> None:
        if not self._enrolled:
            enrol(self._prepared.study, self.name)
            self._enrolled = True
