"""Reading attempts back."""

import os
from collections.abc import Iterator, Sequence

from agents.models.prices import prices_of, total_dollars
from agents.sweep.reuse import inherited
from agents.systems.rereading import reread
from chartaudit.planned import Plan, Planned
from chartaudit.study.attempts import Attempt
from chartaudit.study.errors import BadInput
from chartaudit.study.files import digest
from chartaudit.study.folder import Study
from chartaudit.study.store import SUFFIX, AttemptStore, attempt_ids, attempt_stores
from chartaudit.study.systems import BUILT_IN_SYSTEMS, SystemSettings


def load_attempt(study: Study, planned: Planned) -> Attempt | None:
    """The stored attempt, else its latest failure, else None. A stale attempt is not this attempt."""
    attempt = AttemptStore(study, planned.stored_under).load(planned.attempt_id)
    return attempt and reread(attempt)


def attempts_token(study: Study, plan: Plan) -> str:
    """A value that changes with the stored files that `load_attempt` reads for this plan."""
    used = (AttemptStore(study, name) for name in {planned.stored_under for planned in plan.attempts})
    folders = {store.system: (str(store.finished), str(store.failures)) for store in used}

    def version(attempt_id: str, stored_under: str) -> tuple[int, int] | None:
        for folder in folders[stored_under]:
            try:
                found = os.stat(f"{folder}/{attempt_id}{SUFFIX}")  # noqa: PTH116 - Path objects cost ten times more.
            except FileNotFoundError:
                continue
            return found.st_size, found.st_mtime_ns
        return None

    return digest([(p.attempt_id, version(p.attempt_id, p.stored_under)) for p in plan.attempts])


def find_attempts(
    study: Study, id_prefixes: Sequence[str] = (), systems: Sequence[str] = (), *, by_chart: bool = False
) -> Iterator[Attempt]:
    """Every finished attempt or, given prefixes, those whose ids start with one, failures included.

    They come by system, or `by_chart` for a reader of their charts. That reads each attempt twice.
    """
    prefixes = tuple(prefix.strip().lower() for prefix in id_prefixes)
    found = []
    by_system = {store.system: store for store in attempt_stores(study)}
    names = []
    for system in systems or by_system:
        had = [system, *sorted(name for name, _ in inherited(study, system))]
        if not (stocked := [name for name in had if name in by_system]):
            raise BadInput(f"{study.root} has no attempt of a system called {system!r}.")
        names += stocked
    for store in (by_system[name] for name in dict.fromkeys(names)):
        ids = {
            *attempt_ids(store.finished),
            *(attempt_ids(store.failures) if prefixes else ()),
        }
        found += [(store, attempt_id) for attempt_id in sorted(ids) if attempt_id.startswith(prefixes or "")]
    for prefix in prefixes:
        if not any(attempt_id.startswith(prefix) for _, attempt_id in found):
            raise BadInput(f"No attempt in {study.root} has an id that starts with {prefix!r}.")
    if by_chart:
        found.sort(key=lambda one: attempt.chart if (attempt := one[0].load(one[1])) else "")
    return (reread(attempt) for store, attempt_id in found if (attempt := store.load(attempt_id)))


def cost_usd(attempt: Attempt, system_settings: SystemSettings | None) -> float | None:
    """What an attempt costs at the system's present prices. None where they or its usage are unknown."""
    if attempt.system in BUILT_IN_SYSTEMS:
        return 0.0
    prices = prices_of(system_settings) if system_settings else None
    return total_dollars(attempt.outcome.usage, attempt.outcome.calls, prices)
