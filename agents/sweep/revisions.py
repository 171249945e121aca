"""A system's revisions: each set of settings, prompt and program with which it has made attempts."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from agents.sweep.attempt_index import IndexEntry, entry_of, index_of, revision_parts
from agents.sweep.planning import setups_of
from agents.sweep.reuse import inherited
from chartaudit.planned import Plan, case_parts, shared_parts
from chartaudit.sources.source import read_source
from chartaudit.study.attempts import Attempt
from chartaudit.study.errors import BadInput
from chartaudit.study.folder import Study
from chartaudit.study.settings import Settings
from chartaudit.study.store import REMEDY, AttemptStore, read_record
from chartaudit.study.systems import SystemSettings

MARK, CURRENT, PREVIOUS = "@", "current", "previous"
NAME_LENGTH = 7


@dataclass(frozen=True)
class Revision:
    study: Study
    system: str
    entries: Sequence[IndexEntry]
    """Its finished attempts."""
    current: bool

    @property
    def name(self) -> str:
        """It follows from the content, so no later revision or other machine changes it."""
        return f"{self.system}{MARK}{self.entries[0].revision[:NAME_LENGTH]}"

    @cached_property
    def last_made(self) -> float:
        stores = {name: AttemptStore(self.study, name) for name in {e.stored_under for e in self.entries}}
        return max(stores[e.stored_under].path(e.attempt_id).stat().st_mtime for e in self.entries)

    @cached_property
    def example(self) -> Attempt:
        first = self.entries[0]
        return read_record(
            AttemptStore(self.study, first.stored_under).path(first.attempt_id), Attempt, REMEDY
        )


def revisions_of(study: Study, settings: Settings, now: Plan) -> list[Revision]:
    """Those of the system whose present plan is `now`, in the order in which they were last run."""
    grouped = defaultdict(list)
    for entry in _entries(study, settings, now.system):
        grouped[entry.revision].append(entry)
    current = [entry_of(now.system, planned.heading).revision for planned in now.attempts[:1]]
    found = (Revision(study, now.system, entries, name in current) for name, entries in grouped.items())
    return sorted(found, key=lambda revision: revision.last_made)


def previous(revisions: Sequence[Revision]) -> Revision | None:
    return next((revision for revision in reversed(revisions) if not revision.current), None)


def find_revision(revisions: Sequence[Revision], name: str) -> Revision:
    """By SYSTEM, SYSTEM@current, SYSTEM@previous, or its own name."""
    system, _, which = name.partition(MARK)
    if which in ("", CURRENT):
        found = next((revision for revision in revisions if revision.current), None)
        lack = f"{system} has no attempt as it is set now. `chartaudit run --rerun-stale` makes them."
    elif which == PREVIOUS:
        found = previous(revisions)
        lack = f"{system} has no earlier revision. Change it, and give `chartaudit run --rerun-stale`."
    else:
        found = next((revision for revision in revisions if revision.name == name), None)
        lack = f"There is no revision {name!r}. `chartaudit revisions {system}` lists them."
    if not found:
        raise BadInput(lack)
    return found


def plan_as_of(revision: Revision, now: Plan) -> Plan:
    """The present cases under that revision: the attempts that would count if it were put back."""
    keyed, own = revision.example.settings, revision_parts(revision.example.key_parts)
    trials = max(entry.trial for entry in revision.entries)
    settings = SystemSettings.model_validate(keyed).model_copy(update={"trials": trials})
    firsts = [planned for planned in now.attempts if planned.trial == 1]
    cases, source = {p.case.scenario: p.case for p in firsts}, read_source(revision.study.cache)
    setups = setups_of(revision.study, source, settings, cases, member=False)
    shared = {name: shared_parts(now.system, keyed, setup) | own for name, setup in setups.items()}
    # Where a system and one of its earlier names both have an attempt, its own counts, as in a plan.
    entries = sorted(revision.entries, key=lambda entry: entry.stored_under == now.system)
    stored, attempts = {entry.key: entry for entry in entries}, []
    for first in firsts:
        scenario = first.case.scenario
        for trial in range(1, trials + 1):
            parts = shared[scenario] | case_parts(first.case, first.chart, trial)
            planned = first._replace(trial=trial, key_parts=parts, settings=keyed, setup=setups[scenario])
            if entry := stored.get(entry_of(now.system, planned.heading).key):
                planned = planned._replace(attempt_id=entry.attempt_id, stored_under=entry.stored_under)
                attempts.append(planned._replace(system=revision.name, state="stored", causes=()))
    return Plan(revision.name, settings, tuple(attempts))


def _entries(study: Study, settings: Settings, system: str) -> Iterator[IndexEntry]:
    """With those of the names that it had. Of a name that is in use again, only what it took over."""
    taken = inherited(study, system)
    for name in {system, *(name for name, _ in taken)}:
        for entry in index_of(AttemptStore(study, name)):
            if entry.finished and (
                name == system or name not in settings.paid or (name, entry.settings) in taken
            ):
                yield entry
