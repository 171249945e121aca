"""Holding back the cases that nobody asked for: those that an upgrade or a scenario's new name brought in."""

from collections.abc import Collection, Sequence

from agents.sweep.attempt_index import IndexEntry, entry_of, short_digest
from chartaudit.chart.database import connect, parquet
from chartaudit.planned import Planned
from chartaudit.scenarios.custom.folders import custom_ids
from chartaudit.scenarios.folder import COHORT
from chartaudit.scenarios.listings import read_listing
from chartaudit.scenarios.spec import load_specs
from chartaudit.sources.source import table_file
from chartaudit.study.attempts import Draw
from chartaudit.study.cases import SPLITS
from chartaudit.study.files import digest_files, write_once
from chartaudit.study.folder import Study
from chartaudit.study.release import release
from chartaudit.study.settings import CaseSettings, DataSettings, Settings
from chartaudit.study.store import AttemptStore, attempt_ids

REDRAWN = "the cases that this release of chartaudit selects"
RENAMED = "the scenario's name, which the agent is told"


def hold_back_unasked(
    study: Study,
    settings: Settings,
    attempts: Sequence[Planned],
    begun: Collection[str],
    history: Sequence[IndexEntry],
) -> list[Planned]:
    """One scenario's attempts. Those on cases not yet `begun` are stale unless the user brought them in."""
    first, scenario = attempts[0], attempts[0].case.scenario
    now = _draw(study, settings, scenario, len({p.case.case_id for p in attempts if not p.case.twin_kind}))
    new = {planned.case.case_id for planned in attempts if planned.case.case_id not in begun}
    then, cause = None, None
    if settings.cases.only:
        # The user named them. A draw of no size vouches for no other case.
        now = now.model_copy(update={"size": 0, "cases": 0})
    elif new and _was_renamed(study, entry_of(first.system, first.heading), history):
        cause = RENAMED
    elif new and read_listing(study, first.setup.spec, settings.cases) is None:
        entries = [entry for entry in history if entry.scenario == scenario]
        all_new = all(planned.case.case_id in new for planned in attempts)
        then = _finished_draw(study, settings, now, entries, all_new=all_new)
        cause = REDRAWN if then else None
    # The others keep the earlier draw, or making one of them would pass for accepting this one.
    return [
        planned._replace(draw=now, state="stale", causes=(cause,))
        if cause and planned.case.case_id in new
        else planned._replace(draw=then or now)
        for planned in attempts
    ]


def _draw(study: Study, settings: Settings, scenario: str, cases: int) -> Draw:
    cohort = [path for path in [study.scenarios / scenario / COHORT] if path.is_file()]
    request: list[object] = [
        settings.data.folders,
        settings.cases.sampling,
        settings.cases.twins,
        digest_files(cohort),
    ]
    # Left out at their defaults, as in the draws of releases that had no such settings.
    if patients := settings.synthetic.model_dump(exclude_defaults=True):
        request.append(patients)
    size, split = settings.cases.per_scenario, settings.cases.split
    return Draw(release=release(), request=short_digest(request), size=size, cases=cases, split=split)


def _was_renamed(study: Study, wanted: IndexEntry, history: Sequence[IndexEntry]) -> bool:
    """Whether the system was asked this very question in a scenario that is gone."""
    asked = {entry.scenario for entry in history if entry.wording == wanted.wording}
    begun = any(entry.scenario == wanted.scenario for entry in history)
    return not begun and bool(asked) and bool(asked - {*load_specs(), *custom_ids(study.scenarios)})


def _finished_draw(
    study: Study, settings: Settings, now: Draw, entries: Sequence[IndexEntry], *, all_new: bool
) -> Draw | None:
    """The draw of another release that the system has finished, if the user has asked for no more since.

    `entries` are the system's in one scenario. An unfinished draw counts too if the cases are `all_new`,
    since going on would then mean paying for the whole sample again.
    """
    draws = [(Draw(**entry.draw), entry) for entry in entries if entry.draw]
    if unmarked := [entry for entry in entries if not entry.draw]:
        first = _first_releases_draw(study, settings, now, unmarked)
        draws += [(first, entry) for entry in unmarked if first]
    draws = [(draw, entry) for draw, entry in draws if draw.request == now.request and draw.size]
    # A split that it has never been given is the user's doing, whatever the release.
    if not _covers([draw for draw, _ in draws], now):
        return None
    if _covers([draw for draw, _ in draws if draw.release == now.release and draw.size >= now.size], now):
        return None
    largest = max((d for d, _ in draws if _splits(d) & _splits(now)), key=lambda d: (d.size, d.cases))
    begun = len({entry.case for draw, entry in draws if _splits(draw) & _splits(largest)})
    return largest if now.size <= largest.size and (all_new or begun >= largest.cases) else None


def _covers(draws: Sequence[Draw], now: Draw) -> bool:
    """Whether they took in, between them, every split that `now` does."""
    return _splits(now) <= {split for draw in draws for split in _splits(draw)}


def _splits(draw: Draw) -> set[str]:
    return {split for split in SPLITS if draw.split in (split, "both")}


def _first_releases_draw(
    study: Study, settings: Settings, now: Draw, entries: Sequence[IndexEntry]
) -> Draw | None:
    """Its records do not say what was asked for, so that is read from what it left around them."""
    # A change of source is the user's doing. New synthetic patients are the upgrade's.
    if settings.data != DataSettings() and not (entries := _of_this_source(study, entries)):
        return None
    count = len({entry.case for entry in entries})
    # With no note of the size, a sample that is full and has grown was asked to.
    unnoted = settings.cases.model_copy(update={"per_scenario": count if now.cases >= now.size else now.size})
    then = _first_selection(study) or unnoted
    stores = [AttemptStore(study, name) for name in {entry.stored_under for entry in entries}]
    interrupted = any(store.journalled() or attempt_ids(store.failures) for store in stores)
    size = max(count, then.per_scenario)
    draw = _draw(study, settings.model_copy(update={"cases": then}), entries[0].scenario, count)
    cases = size if interrupted else count
    return draw.model_copy(update={"release": "", "size": size, "cases": cases, "split": "both"})


def _first_selection(study: Study) -> CaseSettings | None:
    """Copied at first sight, since the next scoring writes over it."""
    last, kept = study.cache / "selection.json", study.cache / "first_selection.json"
    if last.exists():
        write_once(kept, last.read_bytes())
    return CaseSettings.model_validate_json(kept.read_bytes()) if kept.exists() else None


def _of_this_source(study: Study, entries: Sequence[IndexEntry]) -> Sequence[IndexEntry]:
    if not (patients := table_file(study.cache, "patients")).exists():
        return entries
    query = (
        f"select subject_id::varchar as id from {parquet(patients)} where id in (select unnest(?::text[]))"
    )
    with connect() as database:
        rows = database.execute(query, [[entry.subject_id for entry in entries]]).fetchall()
    known = {None, *(subject_id for (subject_id,) in rows)}
    return [entry for entry in entries if entry.subject_id in known]
