"""Which client has which attempt. That is stored before the attempt begins, so it outlives the server."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from chartaudit.outside import OutsideSystem, admit
from chartaudit.prepared import ListedCase, Prepared
from chartaudit.server.messages import Opening, Refused
from chartaudit.stored_episode import StoredEpisode
from chartaudit.study.answers import Frozen
from chartaudit.study.errors import BadInput
from chartaudit.study.files import write_once
from chartaudit.study.store import SUFFIX, AttemptStore, attempt_ids, read_record, try_lock


class Ticket(Frozen):
    format: Literal[1] = 1
    attempt_id: str
    case_id: str
    trial: int
    client: str


class Tickets:
    """Those of one system, on the cases that are served. One thread at a time may call `issue`."""

    def __init__(self, prepared: Prepared, name: str, cases: Sequence[ListedCase], *, rewards: bool) -> None:
        self.system = OutsideSystem(prepared, name, admit(prepared, name), rewarded=rewards)
        self.cases, self.rewards = {case.case_id: case for case in cases}, rewards
        self.folder = prepared.study.store / "served" / name
        self._prepared, self._store = prepared, AttemptStore(prepared.study, name)
        self._tickets: dict[str, Ticket] = {}
        self._last_repeated: Counter[str] = Counter()
        self._settings_read: bytes | None = None

    @contextmanager
    def held(self) -> Iterator[None]:
        """Take the system's tickets from the store, and keep any other server from them."""
        self.folder.mkdir(parents=True, exist_ok=True)
        folder = os.open(self.folder, os.O_RDONLY)
        try:
            if not try_lock(folder):
                raise BadInput(f"Another server is serving {self.system.name} from this study.")
            for attempt_id in attempt_ids(self.folder):
                self._tickets[attempt_id] = read_record(self._path(attempt_id), Ticket)
            yield
        finally:
            os.close(folder)

    def require_same_settings(self) -> None:
        """A withdrawn approval holds at once, and no attempt is begun under a revision that has passed."""
        path = self._prepared.study.settings_file
        if (text := path.read_bytes() if path.exists() else b"") != self._settings_read:
            if admit(self._prepared, self.system.name) != self.system.settings:
                raise BadInput(f"The settings of {self.system.name} have changed. Start the server again.")
            self._settings_read = text

    def find(self, attempt_id: str) -> Ticket | None:
        """None also for an attempt that has gone stale, or whose case is not served now."""
        ticket = self._tickets.get(attempt_id)
        if not ticket or ticket.case_id not in self.cases:
            return None
        return ticket if self._id(ticket.case_id, ticket.trial) == attempt_id else None

    def of(self, client: str) -> list[Ticket]:
        return [t for t in list(self._tickets.values()) if t.client == client and self.find(t.attempt_id)]

    def ended(self, ticket: Ticket) -> bool:
        return self._store.path(ticket.attempt_id).exists()

    def open(self, ticket: Ticket) -> StoredEpisode:
        return self.system.episode(ticket.case_id, ticket.trial, shared=True)

    def issue(self, client: str, asked: Opening, no_room: Refused | None) -> Ticket:
        """The client's ticket for what it asks. With `no_room`, that is raised rather than a new one made."""
        with self.system.handing_out():
            case_id, trial = self._choose(client, asked)
            attempt_id = self._id(case_id, trial)
            if attempt_id in self._tickets:
                return self._tickets[attempt_id]
            if no_room:
                raise no_room
            ticket = Ticket(attempt_id=attempt_id, case_id=case_id, trial=trial, client=client)
            write_once(self._path(attempt_id), ticket.model_dump_json().encode())
            try:
                # Begun within the lock, so that `play` does not take it too.
                self.system.begin(case_id, trial)
            except BaseException:
                self._path(attempt_id).unlink()
                raise
            self._tickets[attempt_id] = ticket
            return ticket

    def _choose(self, client: str, asked: Opening) -> tuple[str, int]:
        if asked.case_id is None:
            free = self.system.free(list(self.cases.values()))
            if not (found := next((one for one in free if one.attempt_id not in self._tickets), None)):
                raise Refused(410, "No cases are left to take. GET /episodes lists yours, ended or not.")
            return found.case.case_id, found.trial
        if asked.case_id not in self.cases:
            raise Refused(404, f"There is no case {asked.case_id[:80]!r} here. GET /cases lists them.")
        if asked.repeat:
            return asked.case_id, self._fresh_trial(asked.case_id)
        return asked.case_id, self._own_trial(client, asked.case_id, asked.trial)

    def _own_trial(self, client: str, case_id: str, trial: int | None) -> int:
        most = self.system.settings.trials
        if trial and trial > most:
            raise Refused(400, f"There is no trial {trial}: the system's settings say trials = {most}.")
        trials = [trial] if trial else range(1, most + 1)
        tickets = (self._tickets.get(self._id(case_id, number)) for number in trials)
        own = [ticket for ticket in tickets if ticket and ticket.client == client]
        choices = [ticket.trial for ticket in own if not self.ended(ticket)]
        choices += [number for number in trials if not self._taken(case_id, number)]
        choices += [ticket.trial for ticket in reversed(own)]
        if not choices:
            raise Refused(409, f"{case_id} was taken by another client, or outside this server.")
        return choices[0]

    def _fresh_trial(self, case_id: str) -> int:
        if not self.rewards:
            raise Refused(403, "An attempt is made once. Only a server with --rewards repeats a case.")
        while self._taken(case_id, self._last_repeated[case_id] + 1):
            self._last_repeated[case_id] += 1
        return self._last_repeated[case_id] + 1

    def _taken(self, case_id: str, trial: int) -> bool:
        attempt_id = self._id(case_id, trial)
        # In this order, since an attempt is stored before its journal is removed.
        paths = self._store.journal_path(attempt_id), self._store.path(attempt_id)
        return attempt_id in self._tickets or any(path.exists() for path in paths)

    def _id(self, case_id: str, trial: int) -> str:
        return self.system.planned(case_id, trial).attempt_id

    def _path(self, attempt_id: str) -> Path:
        return self.folder / f"{attempt_id}{SUFFIX}"
