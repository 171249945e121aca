"""What the Delegation page and the validation summary are given, beside the tables."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

import pandas as pd

from agents.sweep.attempt_index import entry_of
from agents.sweep.revisions import NAME_LENGTH
from chartaudit.scenarios.evaluation import Evaluation
from scoring.report.about import Json
from scoring.report.aggregates import PLACES
from scoring.scorecard.obstacles import SOURCES
from scoring.scorecard.rows import prepared
from scoring.scorecard.stored import context_of
from scoring.tables import read_table
from scoring.validation.declared import criteria_of, read_declared, timing
from scoring.validation.groups import groups_of
from scoring.validation.needs import first_plans, needs_of
from scoring.validation.summary import summaries
from scoring.validation.tallies import SHORTCUT_COLUMNS, Tally, tallies


def today() -> str:
    return datetime.now(UTC).date().isoformat()


def validation_of(evaluation: Evaluation, tables: Mapping[str, pd.DataFrame]) -> Json:
    """With exact counts. Pages get it through `as_shown`."""
    study, settings, context = evaluation.study, evaluation.settings, context_of(evaluation)
    rows = prepared(tables["attempts"], context.patients, context.siblings, judged=context.judged)
    counted = tallies(
        rows,
        {
            "delegation": tables["delegation"],
            "shortcuts": read_table(study.tables, "shortcuts", SHORTCUT_COLUMNS),
        },
        groups_of(study.cache, evaluation.cases),
        context.sources,
        {spec.id for spec in evaluation.specs if spec.shipped},
    )
    plans, records, board = first_plans(evaluation), read_declared(study), tables["leaderboard"]
    measured = board.set_index("system")["cost_usd_per_attempt"].dropna().to_dict()
    lists = {spec.id: evaluation.list_kind(spec) for spec in evaluation.specs}
    return dict(
        _plain(
            {
                "tallies": list(counted),
                "needs": needs_of(evaluation, plans, {str(name): usd for name, usd in measured.items()}),
                "criteria": criteria_of(settings),
                "stated": {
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
                        for planned in plans[name].attempts[:1]
                    },
                },
            }
        )
    )


def as_shown(validation: Json, *, hide: bool) -> Json:
    """With `hide`, for a publication of restricted data."""
    counted = [Tally(**tally) for tally in validation["tallies"]]
    shown = {
        "hidden": hide,
        "summaries": _plain(summaries(counted, validation["criteria"], hide=hide), PLACES),
    }
    return {**validation["stated"], **shown, **({} if hide else {"needs": validation["needs"]})}


def _plain(value: Any, places: int | None = None) -> Any:
    """As JSON holds it. A named tuple becomes an object."""
    if value is None or isinstance(value, (int, str)):
        return value
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {key: _plain(inner, places) for key, inner in value.items()}
    if isinstance(value, (list, tuple)):
        return [_plain(inner, places) for inner in value]
    return round(value, places) if places and isinstance(value, float) else value
