"""The tables of cases and their references."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from chartaudit.chart.own_ids import OWN_COLUMNS, own_ids
from chartaudit.scenarios.cases import Cohort
from chartaudit.scenarios.concept_coverage import SourceCoverage
from chartaudit.scenarios.spec import load_specs
from chartaudit.study.cases import Case, Reference
from scoring.tables import FLAG, TEXT, WHOLE, frame

CASES = {
    **dict.fromkeys(("case_id", "scenario"), TEXT),
    **dict.fromkeys(("subject_id", "hadm_id"), WHOLE),
    **dict.fromkeys(("parameters", "rule_verdict", "rule_reason"), TEXT),
    "settled": FLAG,
    **dict.fromkeys(("story", "twin_of", "twin_kind", "task_id"), TEXT),
    "comparable": FLAG,
    **dict.fromkeys(("split", "sibling_of", "complications"), TEXT),
}
MISSING = dict.fromkeys(("scenario", "place", "task_id", "reason"), TEXT)
REFERENCES = dict.fromkeys(("case_id", "verdict", "source"), TEXT) | {"provisional": FLAG}
COVERAGE = {"concept": TEXT, "status": TEXT, "rows_mapped": WHOLE, "rows_left_over": WHOLE, "scenarios": TEXT}


def cases_table(cases: Sequence[Case]) -> pd.DataFrame:
    def row(case: Case) -> dict[str, Any]:
        return dict(case) | {
            "parameters": ", ".join(f"{name}={value}" for name, value in case.parameters.items()),
            "complications": ", ".join(case.complications) or None,
            "comparable": not load_specs()[case.scenario].decisions if case.published else None,
        }

    return frame(map(row, cases), CASES)


def with_own_ids_in(table: pd.DataFrame, cache: Path) -> pd.DataFrame:
    """Rows of an adapted source, with its own ids, which are text. Others' tables have no need of it."""
    names = [name for name in (*OWN_COLUMNS, "parameters", "rule_reason") if name in table]
    texts = table[names].astype("string")
    own = own_ids(cache, texts.to_numpy().flat)
    return table.assign(**{name: texts[name].map(own, na_action="ignore").astype("string") for name in names})


def missing_table(cohorts: Iterable[Cohort]) -> pd.DataFrame:
    return frame(({"scenario": c.scenario, **dict(case)} for c in cohorts for case in c.missing), MISSING)


def coverage_table(coverage: SourceCoverage) -> pd.DataFrame:
    return frame((row._asdict() for row in coverage.concepts), COVERAGE)


def references_table(references: Mapping[str, Reference]) -> pd.DataFrame:
    return frame(({"case_id": case_id, **dict(found)} for case_id, found in references.items()), REFERENCES)
