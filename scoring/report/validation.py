"""What the Delegation page and the validation summary are given, beside the tables."""

from collections.abc import Mapping
from datetime import UTC, datetime

import pandas as pd

from agents.sweep.attempt_index import entry_of
from agents.sweep.revisions import NAME_LENGTH
from chartaudit.scenarios.evaluation import Evaluation
from scoring.partitions import BySystem
from scoring.report.about import Json
from scoring.report.summaries import plain, shown_summaries, tallies_and_summaries
from scoring.scorecard.obstacles import SOURCES
from scoring.scorecard.stored import context_of
from scoring.validation.declared import criteria_of, read_declared, timing
from scoring.validation.needs import needs_of
from scoring.validation.tallies import Tally


def today() -> str:
    return datetime.now(UTC).date().isoformat()


def validation_of(
    evaluation: Evaluation, by_system: BySystem, tables: Mapping[str, pd.DataFrame]
) -> tuple[Json, Json]:
    """Returns what a publication is made from, and what the study's own pages get. Both count exactly."""
    study, settings, context = evaluation.study, evaluation.settings, context_of(evaluation)
    counted, summaries = tallies_and_summaries(evaluation, tables, context)
    records, board = read_declared(study), tables["leaderboard"]
    measured = board.set_index("system")["cost_usd_per_attempt"].dropna().to_dict()
    lists = {spec.id: evaluation.list_kind(spec) for spec in evaluation.specs}
    stated = {
        "dated": today(),
        "use": settings.validation.intended_use,
        "timing": {"use": timing(records, "use"), "criteria": timing(records, "criteria")},
        "drawn": {name: kind or settings.cases.sampling for name, kind in lists.items()},
        "sources": SOURCES,
        "scripted": sorted(board.loc[board["scripted"], "system"]),
        "harnesses": {name: harness for name, (harness, _) in context.systems.items()},
        "revisions": {
            name: entry_of(name, planned.heading).revision[:NAME_LENGTH]
            for name in settings.systems
            for planned in [one for part in by_system[name] for one in part.plan.attempts[:1]][:1]
        },
    }
    needs = needs_of(evaluation, {str(name): usd for name, usd in measured.items()})
    validation = plain({"needs": needs, "criteria": criteria_of(settings), "stated": stated})
    return {"tallies": counted, **validation}, _given(validation, summaries, hide=False)


def as_published(validation: Json, *, hide: bool) -> Json:
    """With `hide`, for a publication of restricted data."""
    counted = [Tally(**tally) for tally in validation["tallies"]]
    return _given(validation, shown_summaries(counted, validation["criteria"], hide=hide), hide=hide)


def _given(validation: Json, summaries: list[Json], *, hide: bool) -> Json:
    needs = {} if hide else {"needs": validation["needs"]}
    return {**validation["stated"], "hidden": hide, "summaries": summaries, **needs}
