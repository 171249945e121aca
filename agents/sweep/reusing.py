"""The second pass of planning, for the paid attempts that are not stored under their own id."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from agents.sweep.cards import Card, card_of, short
from agents.sweep.earlier import Earlier
from agents.sweep.planned import Planned, changed_parts, id_of, keyed_settings
from agents.sweep.redraws import REDRAWN, RENAMED, draw_of, finished_draw, was_renamed
from chartaudit.scenarios.listings import read_listing
from chartaudit.study.files import digest
from chartaudit.study.folder import Study
from chartaudit.study.settings import Settings
from chartaudit.study.store import AttemptStore


def with_earlier(study: Study, settings: Settings, system: str, attempts: Sequence[Planned]) -> list[Planned]:
    """Reuse what was paid for under another name or case id, and hold back what nobody asked for."""
    paid, members = settings.paid, settings.members
    earlier = Earlier(study, system, {name: short(keyed_settings(one)) for name, one in paid.items()})
    wanted = [card_of(system, planned.heading, finished=False) for planned in attempts]
    current = {card.key for card in wanted}
    # A journal of release 0.1.0 has no card, and is known by the id that it would have had.
    journals = {store.system: set(ids) for store in earlier.stores if (ids := store.journalled())}
    by_scenario: dict[str, list[Planned]] = defaultdict(list)
    begun: set[str] = set()
    first: dict[str, Card] = {}
    history = list(earlier.history())
    for planned, card in zip(attempts, wanted, strict=True):
        first.setdefault(card.scenario, card)
        if planned.state != "stored":
            for name, journalled in journals.items():
                parts = planned.key_parts | {"system": digest(name)}
                if (attempt_id := id_of(name, planned.case, planned.trial, parts)) in journalled:
                    earlier.add(card._replace(stored_under=name, attempt_id=attempt_id))
            # A panel member is told the verdict rules, except under the published ones.
            rivals = [
                name
                for name in earlier.alike
                if paid[name].trials >= planned.trial
                and (planned.case.published or (name in members) == (system in members))
            ]
            if same := earlier.same(card, rivals):
                planned = replace(planned, attempt_id=same.attempt_id, stored_under=same.stored_under)
                planned = replace(planned, state="stored", causes=()) if same.finished else planned
                begun.add(planned.case.case_id)
            elif planned.state == "to_do" and (old := earlier.outdated(card, rivals, current)):
                causes = changed_parts(
                    planned.key_parts, AttemptStore(study, old.stored_under).key_parts(old.attempt_id)
                )
                planned = replace(planned, state="stale", causes=causes)
        if planned.state != "to_do":
            begun.add(planned.case.case_id)
        by_scenario[card.scenario].append(planned)
    made = {
        (planned.case.case_id, planned.trial): planned
        for scenario, group in by_scenario.items()
        for planned in _asked_for(study, settings, group, begun, first[scenario], history)
    }
    return [made[planned.case.case_id, planned.trial] for planned in attempts]


def _asked_for(
    study: Study,
    settings: Settings,
    attempts: Sequence[Planned],
    begun: set[str],
    example: Card,
    history: Sequence[Card],
) -> list[Planned]:
    """One scenario's attempts, with those on new cases stale where the user did not bring them in."""
    cases = {planned.case.case_id for planned in attempts if not planned.case.twin_kind}
    now = draw_of(study, settings, example.scenario, len(cases))
    new = {planned.case.case_id for planned in attempts} - begun
    then, cause = None, None
    if new and was_renamed(study, example, history):
        cause = RENAMED
    elif new and read_listing(study, attempts[0].setup.spec, settings.cases) is None:
        then = finished_draw(study, settings, now, [c for c in history if c.scenario == example.scenario])
        cause = REDRAWN if then else None
    # The others keep the earlier draw, or making one of them would pass for accepting this one.
    return [
        replace(planned, draw=now, state="stale", causes=(cause,))
        if cause and planned.case.case_id in new
        else replace(planned, draw=then or now)
        for planned in attempts
    ]
