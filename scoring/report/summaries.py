"""Each system's tallies, and their summaries as pages show them. Only a changed system's are made."""

from collections.abc import Mapping, Sequence
from typing import Any

import orjson
import pandas as pd

from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.study.cache import cached
from chartaudit.study.files import digest
from chartaudit.study.views import results_cache
from scoring.report.about import Json
from scoring.report.aggregates import PLACES
from scoring.scorecard.rows import Context, prepared
from scoring.tables import digests_by_system, read_table
from scoring.validation.declared import criteria_of
from scoring.validation.groups import groups_of
from scoring.validation.summary import summaries
from scoring.validation.tallies import SHORTCUT_COLUMNS, Tally, public_titles, tallies


def tallies_and_summaries(
    evaluation: Evaluation, tables: Mapping[str, pd.DataFrame], context: Context
) -> tuple[list[Json], list[Json]]:
    """Both with exact counts, in the order of the delegation table."""
    study, criteria = evaluation.study, criteria_of(evaluation.settings)
    read = {
        # A summary counts no other trial.
        "attempts": tables["attempts"][tables["attempts"]["trial"] == 1],
        "delegation": tables["delegation"],
        "shortcuts": read_table(study.tables, "shortcuts", SHORTCUT_COLUMNS),
    }
    public = public_titles(read["shortcuts"], [spec.id for spec in evaluation.specs if spec.shipped])
    # In place of the public ones, to which most new systems would add.
    hidden = sorted(set(read["shortcuts"]["title"].dropna().unique()) - public)
    groups, own = groups_of(study.cache, evaluation.cases), list(map(digests_by_system, read.values()))
    cases = context.model_dump(include={"patients", "siblings", "sources", "judged"})
    folder, shared = results_cache(study) / "summarised", digest([cases, groups, hidden, criteria])
    entries = {
        system: cached(folder / system, __name__, shared, [digests.get(system) for digests in own])
        for system in read["delegation"]["system"].unique()
    }
    kept = {system: entry.read() for system, entry in entries.items()}
    if stale := [system for system, data in kept.items() if data is None]:
        chosen = {name: table[table["system"].isin(stale)] for name, table in read.items()}
        rows = prepared(chosen["attempts"], context.patients, context.siblings, judged=context.judged)
        counted = list(tallies(rows, chosen, groups, context.sources, public))
        for system in stale:
            its = [tally for tally in counted if tally.system == system]
            made = [tally._asdict() for tally in its], shown_summaries(its, criteria, hide=False)
            kept[system] = data = orjson.dumps(made)
            entries[system].write(data)
    found = [orjson.loads(data or b"") for data in kept.values()]
    return [one for exact, _ in found for one in exact], [one for _, shown in found for one in shown]


def shown_summaries(counted: Sequence[Tally], criteria: Mapping[str, float], *, hide: bool) -> list[Json]:
    return list(plain(summaries(counted, criteria, hide=hide), PLACES))


def plain(value: Any, places: int | None = None) -> Any:
    """As JSON holds it. A named tuple becomes an object."""
    if value is None or isinstance(value, (int, str)):
        return value
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {key: plain(inner, places) for key, inner in value.items()}
    if isinstance(value, (list, tuple)):
        return [plain(inner, places) for inner in value]
    return round(value, places) if places and isinstance(value, float) else value
