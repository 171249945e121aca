"""The cases and attempts behind the figures, in bundles that a page loads when it needs them."""

import os
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import pandas as pd

from chartaudit.grading.grounding import MEANINGS
from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.study.errors import ChartauditError
from chartaudit.study.store import AttemptStore
from scoring.partitions import all_partitions
from scoring.report.about import Json
from scoring.report.bundles import Bundles
from scoring.report.details import write_details
from scoring.report.page import as_json
from scoring.tables import read_table

CASE_TABLES = ("cases", "references", "missing_cases", "panel_votes", "review_labels", "review_queue")
OUT_OF_STEP = "The tables are of other cases or systems than the settings name. Run the whole pipeline."
MARKS = ("item", "kind", "weight", "result", "graded_by", "step", "reason")
DEFECT = ("defect_kind", "title", "listed_under")


def write_records(evaluation: Evaluation, attempts: pd.DataFrame, bundles: Bundles) -> Json:
    """Returns the names of the bundles that list them."""
    study, attempts = evaluation.study, attempts.drop(columns="corpus")
    asked = {case.case_id for case in evaluation.asked()}
    if set(read_table(study.tables, "cases")["case_id"]) != asked:
        raise ChartauditError(OUT_OF_STEP)
    stores = {system: AttemptStore(study, system) for system in attempts["system"].unique()}
    partitions = all_partitions(
        evaluation, [name for name in evaluation.settings.system_names if name in stores]
    )
    ids, details = _values(attempts["attempt_id"]), write_details(partitions, bundles)
    if not details.keys() >= set(ids):
        raise ChartauditError(OUT_OF_STEP)
    marks = _Marks(read_table(study.tables, "rubric"), read_table(study.tables, "support"))
    together = defaultdict(list)
    for attempt_id in ids:
        together[details[attempt_id]].append(attempt_id)
    marked = {name: bundles.add(marks.of(own)) for name, own in together.items()}
    names = {"details": [details[i] for i in ids], "marks": [marked[details[i]] for i in ids]}
    listed = attempts.assign(**names, defects=pd.Series([marks.defects.get(name) for name in ids]))
    return {
        "attempts": {system: bundles.add(as_json(rows)) for system, rows in listed.groupby("system")},
        "cases": bundles.add({name: as_json(read_table(study.tables, name)) for name in CASE_TABLES}),
        "stores": {
            system: os.path.relpath(store.finished, study.report.parent) for system, store in stores.items()
        },
        "statuses": MEANINGS,
    }


class _Marks:
    """Each attempt's marks. They can change while its trace does not, so they are bundled apart."""

    def __init__(self, rubric: pd.DataFrame, support: pd.DataFrame) -> None:
        self._rows: dict[str, list[tuple[Any, ...]]] = defaultdict(list)
        for table in (rubric, support):
            columns = [_values(table[n]) if n in table else [None] * len(table) for n in (*MARKS, *DEFECT)]
            for attempt_id, row in zip(_values(table["attempt_id"]), zip(*columns, strict=True), strict=True):
                self._rows[attempt_id].append(row)
        listed = rubric[(rubric["listed_under"] == rubric["item"]).fillna(False)]
        self.defects: dict[str, list[list[str]]] = defaultdict(list)
        for attempt_id, *defect in listed[["attempt_id", "item", "defect_kind", "title"]].to_numpy(object):
            self.defects[attempt_id].append(defect)

    def of(self, ids: Sequence[str]) -> Json:
        return {attempt_id: self._rows.get(attempt_id, []) for attempt_id in ids}


def _values(column: pd.Series) -> list[Any]:
    return list(column.to_numpy(object, na_value=None))  # type: ignore[call-overload]
