"""Telling the cases that a user asked for from those that an upgrade or a new name put in their place."""

from collections.abc import Sequence

import orjson

from agents.sweep.cards import Card, short
from chartaudit.chart.database import connect, parquet
from chartaudit.scenarios.custom.folders import COHORT, own_ids
from chartaudit.scenarios.spec import load_specs
from chartaudit.sources.source import table_file
from chartaudit.study.attempts import Draw
from chartaudit.study.files import digest_files, write_once
from chartaudit.study.folder import Study
from chartaudit.study.release import release
from chartaudit.study.settings import CaseSettings, Settings
from chartaudit.study.store import AttemptStore, attempt_ids

REDRAWN = "the cases that this release of chartaudit selects"
RENAMED = "the scenario's name, which the agent is told"


def draw_of(study: Study, settings: Settings, scenario: str, cases: int) -> Draw:
    cohort = [path for path in [study.scenarios / scenario / COHORT] if path.is_file()]
    request = [settings.data.mimic, settings.cases.sampling, settings.cases.twins, digest_files(cohort)]
    return Draw(release=release(), request=short(request), size=settings.cases.per_scenario, cases=cases)


def was_renamed(study: Study, wanted: Card, history: Sequence[Card]) -> bool:
    """Whether the system was asked this very question in a scenario that is gone."""
    asked = {card.scenario for card in history if card.wording == wanted.wording}
    begun = any(card.scenario == wanted.scenario for card in history)
    return not begun and bool(asked) and bool(asked - {*load_specs(), *own_ids(study)})


def finished_draw(study: Study, settings: Settings, now: Draw, cards: Sequence[Card]) -> Draw | None:
    """The draw of another release that the system has finished, if the user has asked for no more since.

    `cards` are the system's in one scenario.
    """
    draws = [(Draw(**card.draw), card) for card in cards if card.draw]
    if unmarked := [card for card in cards if not card.draw]:
        first = _first_releases_draw(study, settings, now, unmarked)
        draws += [(first, card) for card in unmarked if first]
    draws = [(draw, card) for draw, card in draws if draw.request == now.request]
    if not draws or any(draw.release == now.release and draw.size >= now.size for draw, _ in draws):
        return None
    largest = max((draw for draw, _ in draws), key=lambda draw: (draw.size, draw.cases))
    begun = len({card.case for _, card in draws})
    return largest if now.size <= largest.size and begun >= largest.cases else None


def _first_releases_draw(study: Study, settings: Settings, now: Draw, cards: Sequence[Card]) -> Draw | None:
    """Its records do not say what was asked for, so that is read from what it left around them."""
    if not (cards := _of_this_source(study, cards)):
        return None
    count = len({card.case for card in cards})
    # With no note of the size, a sample that is full and has grown was asked to.
    unnoted = settings.cases.model_copy(update={"per_scenario": count if now.cases >= now.size else now.size})
    then = _first_selection(study) or unnoted
    stores = [AttemptStore(study, name) for name in {card.stored_under for card in cards}]
    interrupted = any(store.journalled() or attempt_ids(store.failures) for store in stores)
    size = max(count, then.per_scenario)
    draw = draw_of(study, settings.model_copy(update={"cases": then}), cards[0].scenario, count)
    return draw.model_copy(update={"release": "", "size": size, "cases": size if interrupted else count})


def _first_selection(study: Study) -> CaseSettings | None:
    """Copied at first sight, since the next scoring writes over it."""
    last, kept = study.cache / "selection.json", study.cache / "first_selection.json"
    if last.exists():
        write_once(kept, last.read_bytes())
    return CaseSettings.model_validate(orjson.loads(kept.read_bytes())) if kept.exists() else None


def _of_this_source(study: Study, cards: Sequence[Card]) -> Sequence[Card]:
    if not (patients := table_file(study, "patients")).exists():
        return cards
    query = (
        f"select subject_id::varchar as id from {parquet(patients)} where id in (select unnest(?::text[]))"
    )
    with connect() as database:
        rows = database.execute(query, [[card.subject_id for card in cards]]).fetchall()
    known = {None, *(subject_id for (subject_id,) in rows)}
    return [card for card in cards if card.subject_id in known]
