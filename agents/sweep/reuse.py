"""Finding what was paid for under another name or case id. A record is used where it lies.

Attempts pass to a system if they were made with its settings, under a name that no longer has those.
Systems that are configured alike each keep their own, and take what is left over in the settings' order.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import orjson

from agents.sweep.attempt_index import IndexEntry, entry_of, index_of, short_digest
from chartaudit.planned import Planned, changed_parts, id_of, keyed_settings
from chartaudit.study.cache import Cached
from chartaudit.study.files import digest
from chartaudit.study.folder import Study
from chartaudit.study.settings import Settings
from chartaudit.study.store import AttemptStore, attempt_stores


class EarlierAttempts:
    """The paid attempts of a study, as one system may use them."""

    def __init__(self, study: Study, settings: Settings, system: str) -> None:
        self._study, self._system, self._members = study, system, settings.members
        digests = {name: short_digest(keyed_settings(one)) for name, one in settings.paid.items()}
        self._settings = digests[system]
        self._alike = {name: one for name, one in settings.paid.items() if digests[name] == self._settings}
        self._inherited, self._taken = inherited(study, system), set[str]()
        stores = [store for store in attempt_stores(study) if store.paid]
        self._journals = {store.system: set(ids) for store in stores if (ids := store.journalled())}
        entries = [entry for store in stores for entry in index_of(store)]
        self.history = [entry for entry in entries if self._is_own(entry) or self._is_left_over(entry)]
        """All that this system has begun, under any of its names."""
        self._by_slot: dict[tuple[str, str, int], list[IndexEntry]] = defaultdict(list)
        for entry in entries:
            self._by_slot[entry.slot].append(entry)

    def reuse(self, attempts: Sequence[Planned]) -> tuple[list[Planned], set[str]]:
        """The attempts, each led to its earlier record if it has one, and the ids of the cases that do."""
        wanted = [entry_of(self._system, planned.heading) for planned in attempts]
        current = {entry.key for entry in wanted}
        found = [self._find(planned, entry, current) for planned, entry in zip(attempts, wanted, strict=True)]
        begun = {planned.case.case_id for planned in found if planned}
        return [earlier or planned for earlier, planned in zip(found, attempts, strict=True)], begun

    def _find(self, planned: Planned, wanted: IndexEntry, current: set[str]) -> Planned | None:
        if planned.state == "stored":
            return planned
        slot = self._by_slot.get(wanted.slot, [])
        same = [e for e in (*slot, *self._journalled(planned, wanted)) if e.key == wanted.key]
        free = sorted((e for e in same if e.attempt_id not in self._taken), key=lambda e: not e.finished)
        if entry := next((e for e in free if e.stored_under == self._system), self._share(free, planned)):
            self._take(entry)
            planned = planned._replace(attempt_id=entry.attempt_id, stored_under=entry.stored_under)
            return planned._replace(state="stored", causes=()) if entry.finished else planned
        if planned.state == "stale":
            return planned
        # One whose key is current belongs to a twin of this case.
        outdated = [entry for entry in slot if entry.finished and entry.key not in current]
        if entry := next(filter(self._is_own, outdated), self._share(outdated, planned)):
            before = AttemptStore(self._study, entry.stored_under).key_parts(entry.attempt_id)
            return planned._replace(state="stale", causes=changed_parts(planned.key_parts, before))
        return None

    def _journalled(self, planned: Planned, wanted: IndexEntry) -> Iterable[IndexEntry]:
        """A journal of release 0.1.0 is not in the index, and is known by the id that it would have had."""
        for name, journalled in self._journals.items():
            parts = planned.key_parts | {"system": digest(name)}
            if (attempt_id := id_of(name, planned.case, planned.trial, parts)) in journalled:
                yield wanted._replace(stored_under=name, attempt_id=attempt_id)

    def _share(self, entries: list[IndexEntry], planned: Planned) -> IndexEntry | None:
        """The left-over one that falls to this system, among the systems that want it and have none."""
        left_over: dict[str, IndexEntry] = {}
        for entry in filter(self._is_left_over, entries):
            left_over.setdefault(entry.stored_under, entry)
        served = {entry.stored_under for entry in entries} - {self._system}
        waiting = [
            name
            for name, settings in self._alike.items()
            if name not in served and settings.trials >= planned.trial
            # A panel member is told the verdict rules, except under the published ones.
            if planned.case.published or (name in self._members) == (self._system in self._members)
        ]
        return dict(zip(waiting, left_over.values(), strict=False)).get(self._system)

    def _is_left_over(self, entry: IndexEntry) -> bool:
        return entry.settings == self._settings and entry.stored_under not in self._alike

    def _is_own(self, entry: IndexEntry) -> bool:
        """Those that it used before its settings changed go stale, as they would under one name."""
        used = (entry.stored_under, entry.settings) in self._inherited and entry.settings != self._settings
        return used or entry.stored_under == self._system

    def _take(self, entry: IndexEntry) -> None:
        self._taken.add(entry.attempt_id)
        if entry.stored_under != self._system and (entry.stored_under, entry.settings) not in self._inherited:
            self._inherited.add((entry.stored_under, entry.settings))
            _inheritance(self._study, self._system).write(orjson.dumps(sorted(self._inherited)))


def inherited(study: Study, system: str) -> set[tuple[str, str]]:
    """The other names whose attempts this system has used, each with the digest of their settings."""
    return {(name, settings) for name, settings in orjson.loads(_inheritance(study, system).read() or b"[]")}


def _inheritance(study: Study, system: str) -> Cached:
    # Its version is fixed, since an upgrade must not make a system forget its earlier names.
    return Cached(study.cache / "inherited" / f"{system}.json", "1")
