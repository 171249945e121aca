"""The cases and attempts behind the figures, in bundles that a page loads when it needs them."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

import orjson
import pandas as pd

from chartaudit.grading.grounding import MEANINGS
from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.study.cache import cached
from chartaudit.study.errors import ChartauditError
from chartaudit.study.files import digest
from chartaudit.study.store import AttemptStore
from chartaudit.study.views import results_cache
from scoring.partitions import BySystem
from scoring.report.about import Json
from scoring.report.attempt_bundles import OUT_OF_STEP, Bundled, write_attempt_bundles
from scoring.report.bundles import Bundles, seen_from
from scoring.report.flags import flagged, tallies_of
from scoring.report.page import as_json
from scoring.tables import digests_by_system, read_table

Tables = Mapping[str, pd.DataFrame]
CASE_TABLES = ("cases", "references", "missing_cases", "panel_votes", "review_labels", "review_queue")


def write_records(
    evaluation: Evaluation, by_system: BySystem, tables: Tables, bundles: Bundles
) -> tuple[Json, Json]:
    """Returns the names of the bundles that list them, and each system's tallies."""
    study, attempts = evaluation.study, tables["attempts"]
    asked = {case.case_id for case in evaluation.asked()}
    stores = {system: AttemptStore(study, system) for system in attempts["system"].unique()}
    if set(tables["cases"]["case_id"]) != asked or not by_system.keys() >= stores.keys():
        raise ChartauditError(OUT_OF_STEP)
    bundled = write_attempt_bundles(study, {system: by_system[system] for system in stores}, bundles)
    lists = _write_lists(evaluation, tables, bundled, bundles)
    records = {
        "attempts": {system: name for system, (name, _) in lists.items()},
        "cases": bundles.add({name: as_json(read_table(study.tables, name)) for name in CASE_TABLES}),
        "stores": {
            system: os.path.relpath(store.finished, study.report.parent) for system, store in stores.items()
        },
        "statuses": MEANINGS,
    }
    return records, {system: tallies for system, (_, tallies) in lists.items()}


def _write_lists(
    evaluation: Evaluation,
    tables: Tables,
    bundled: Mapping[str, Mapping[str, Sequence[Any]]],
    bundles: Bundles,
) -> dict[str, tuple[str, Json]]:
    """By system, the bundle of its flagged attempts and their tallies. Only a changed system's are made."""
    attempts, cases, delegation = (tables[name] for name in ("attempts", "cases", "delegation"))
    judged, terms = bool(evaluation.settings.all_judges), digests_by_system(delegation)
    folder, shared = results_cache(evaluation.study) / "listed", [digest(as_json(cases)), judged]
    entries = {
        system: cached(folder / system, __name__, shared, rows, terms.get(system), bundled[system])
        for system, rows in digests_by_system(attempts).items()
    }
    kept = {system: entry.read() for system, entry in entries.items()}
    if stale := [system for system, data in kept.items() if data is None]:
        chosen = attempts[attempts["system"].isin(stale)].reset_index(drop=True)
        listed = flagged(chosen, cases, delegation, judged).drop(columns="corpus")
        for system, tallies in tallies_of(listed).items():
            name = bundles.add(as_json(_with_bundles(listed[listed["system"] == system], bundled[system])))
            kept[system] = data = orjson.dumps([name, tallies])
            entries[system].write(data, seen_from(entries[system], [bundles.file(name)]))
    lists = {system: tuple(orjson.loads(data or b"")) for system, data in sorted(kept.items())}
    bundles.current.update(name for name, _ in lists.values())
    return lists


def _with_bundles(attempts: pd.DataFrame, bundled: Mapping[str, Sequence[Any]]) -> pd.DataFrame:
    ids = attempts["attempt_id"].tolist()
    if not bundled.keys() >= set(ids):
        raise ChartauditError(OUT_OF_STEP)
    return attempts.join(
        pd.DataFrame([bundled[name] for name in ids], attempts.index, Bundled._fields, object)
    )
