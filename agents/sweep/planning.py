"""Which attempts a system needs, and which of them are stored. Planning loads no chart and no model."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from agents.sweep.attempt_index import misjudged_in
from agents.sweep.harnesses import harness_for
from agents.sweep.reuse import EarlierAttempts
from agents.sweep.unasked import hold_back_unasked
from agents.systems.built_in import built_in_key
from chartaudit.environment.setups import Setup, setup_for
from chartaudit.planned import (
    SLOT_LENGTH,
    Plan,
    Planned,
    State,
    case_parts,
    changed_parts,
    id_of,
    keyed_settings,
    shared_parts,
)
from chartaudit.scenarios.catalogue import spec_of
from chartaudit.scenarios.policies import load_corpus
from chartaudit.scenarios.prompts import own_prompt
from chartaudit.scenarios.spec import checks_digest
from chartaudit.sources.charts import chart_digests
from chartaudit.sources.source import Source
from chartaudit.study.cases import Case
from chartaudit.study.errors import ChartauditError
from chartaudit.study.folder import Study
from chartaudit.study.settings import Settings
from chartaudit.study.store import AttemptStore, attempt_ids
from chartaudit.study.systems import SystemSettings

MISJUDGED = "how replies are read (a fault of a server or of chartaudit was held against the model)"


def plan(study: Study, settings: Settings, source: Source, system: str, cases: Sequence[Case]) -> Plan:
    """The attempts of one system on these cases, by case and then by trial."""
    store = AttemptStore(study, system)
    # An outside system has no harness, and is known by its name alone: it takes over nobody's attempts.
    started = store.paid and system not in settings.outside
    harness_parts = harness_for(study, settings, source, system).key_parts() if started else {}
    chosen = settings.paid.get(system) or settings.outside.get(system)
    keyed = keyed_settings(chosen)
    setups = setups_of(
        study, source, chosen, {case.scenario: case for case in cases}, system in settings.members
    )
    shared = {name: shared_parts(system, keyed, setup) | harness_parts for name, setup in setups.items()}
    specs = {scenario: checks_digest(setup.spec) for scenario, setup in setups.items()}
    charts, slots = chart_digests(study.cache, source), stored_by_slot(store)
    attempts = []
    for case in cases:
        if not (chart := case.chart or charts.get(case.subject_id)):
            raise ChartauditError(f"The chart of case {case.case_id} is not cut yet. Run `chartaudit run`.")
        seen = dict(shared[case.scenario])
        if not store.paid:
            seen["script"] = built_in_key(system, case, specs[case.scenario])
        for trial in range(1, (chosen.trials if chosen else 1) + 1):
            parts = seen | case_parts(case, chart, trial)
            attempt_id, setup = id_of(system, case, trial, parts), setups[case.scenario]
            state, causes = _state(store, attempt_id, parts, slots.get(attempt_id[:SLOT_LENGTH], ()))
            attempts.append(
                Planned(attempt_id, system, case, trial, state, causes, parts, chart, setup, keyed, system)
            )
    if started and any(planned.state != "stored" for planned in attempts):
        attempts = _with_earlier(study, settings, system, attempts)
    return Plan(system, chosen, tuple(_misjudged_as_stale(study, attempts) if started else attempts))


def _with_earlier(
    study: Study, settings: Settings, system: str, attempts: Sequence[Planned]
) -> list[Planned]:
    """Reuse what was paid for under another name or case id, and hold back what nobody asked for."""
    earlier = EarlierAttempts(study, settings, system)
    attempts, begun = earlier.reuse(attempts)
    by_scenario = defaultdict(list)
    for planned in attempts:
        by_scenario[planned.case.scenario].append(planned)
    held = {
        scenario: iter(hold_back_unasked(study, settings, some, begun, earlier.history))
        for scenario, some in by_scenario.items()
    }
    return [next(held[planned.case.scenario]) for planned in attempts]


def _misjudged_as_stale(study: Study, attempts: Sequence[Planned]) -> list[Planned]:
    """They were paid for once, so making them again waits for the user."""
    used = {planned.stored_under for planned in attempts if planned.state == "stored"}
    ids = {attempt_id for name in used for attempt_id in misjudged_in(AttemptStore(study, name))}
    return [
        planned._replace(state="stale", causes=(MISJUDGED,)) if planned.attempt_id in ids else planned
        for planned in attempts
    ]


def stored_by_slot(store: AttemptStore) -> dict[str, list[str]]:
    slots = defaultdict(list)
    for attempt_id in attempt_ids(store.finished):
        slots[attempt_id[:SLOT_LENGTH]].append(attempt_id)
    return slots


def _state(
    store: AttemptStore, attempt_id: str, parts: Mapping[str, str], stored: Sequence[str]
) -> tuple[State, tuple[str, ...]]:
    if attempt_id in stored:
        return "stored", ()
    if not stored or not store.paid:
        return "to_do", ()
    latest = store.key_parts(max(stored, key=lambda other: store.path(other).stat().st_mtime_ns))
    return "stale", changed_parts(parts, latest)


def setups_of(
    study: Study, source: Source, system: SystemSettings | None, examples: Mapping[str, Case], member: bool
) -> dict[str, Setup]:
    """By scenario, from one case of each."""
    corpus, policies, shell = load_corpus(study), not system or system.policies, bool(system and system.shell)
    setups = {
        scenario: setup_for(
            case,
            spec_of(study.scenarios, case),
            corpus,
            policies=policies,
            shell=shell,
            panel=member,
            other_notes=source.has_other_notes,
        )
        for scenario, case in examples.items()
    }
    own = own_prompt(system.system_prompt if system else None)
    return {name: replace(setup, instructions=setup.instructions + own) for name, setup in setups.items()}
