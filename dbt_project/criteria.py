"""A scenario's codes and thresholds, as its seed lists them."""

import csv
from typing import Literal

from chartaudit.scenarios.spec import SHIPPED, Spec
from chartaudit.study.answers import Frozen


class Criterion(Frozen):
    name: str
    kind: Literal["number", "itemid", "icd9", "icd10", "pattern"]
    value: str
    meaning: str
    """For an itemid, its label in MIMIC-IV's dictionary."""
    policy: str
    wording: str
    """The words of that policy which tell an agent the threshold."""


def read_criteria(spec: Spec) -> list[Criterion]:
    with (SHIPPED / spec.id / "criteria.csv").open(encoding="utf-8") as file:
        return [Criterion.model_validate(row) for row in csv.DictReader(file)]
