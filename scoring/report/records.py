"""The cases and attempts behind the figures, in bundles that a page loads when it needs them."""

import os

import pandas as pd

from chartaudit.grading.grounding import MEANINGS
from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.study.errors import ChartauditError
from chartaudit.study.store import AttemptStore
from scoring.partitions import BySystem
from scoring.report.about import Json
from scoring.report.attempt_bundles import OUT_OF_STEP, Bundled, write_attempt_bundles
from scoring.report.bundles import Bundles
from scoring.report.page import as_json
from scoring.tables import read_table

CASE_TABLES = ("cases", "references", "missing_cases", "panel_votes", "review_labels", "review_queue")


def write_records(
    evaluation: Evaluation, by_system: BySystem, attempts: pd.DataFrame, bundles: Bundles
) -> Json:
    """Returns the names of the bundles that list them."""
    study, attempts = evaluation.study, attempts.drop(columns="corpus")
    asked = {case.case_id for case in evaluation.asked()}
    stores = {system: AttemptStore(study, system) for system in attempts["system"].unique()}
    if set(read_table(study.tables, "cases")["case_id"]) != asked or not by_system.keys() >= stores.keys():
        raise ChartauditError(OUT_OF_STEP)
    bundled = write_attempt_bundles(study, {system: by_system[system] for system in stores}, bundles)
    ids = attempts["attempt_id"].tolist()
    if not bundled.keys() >= set(ids):
        raise ChartauditError(OUT_OF_STEP)
    listed = attempts.join(
        pd.DataFrame([bundled[name] for name in ids], columns=Bundled._fields, dtype=object)
    )
    return {
        "attempts": {system: bundles.add(as_json(rows)) for system, rows in listed.groupby("system")},
        "cases": bundles.add({name: as_json(read_table(study.tables, name)) for name in CASE_TABLES}),
        "stores": {
            system: os.path.relpath(store.finished, study.report.parent) for system, store in stores.items()
        },
        "statuses": MEANINGS,
    }
