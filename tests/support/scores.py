"""Invented result tables, to score."""

import numpy as np
import pandas as pd

from chartaudit.study.answers import VERDICTS
from scoring.attempt_columns import ATTEMPTS, RUBRIC
from scoring.scorecard.build import score
from scoring.scorecard.rows import ALL, Context

REAL = Context(
    systems={"a": ("tool-loop", "openai/a")},
    patients={},
    provisional=(),
    judged=True,
    corpus="corpus",
    synthetic=False,
    stratified=False,
    listed=(),
    target_error=0.05,
)
USUAL = {
    "system": "a",
    "scenario": "s",
    "trial": 1,
    "status": "answered",
    "reference": "yes",
    "verdict": "yes",
    "trace_defect": False,
    "defect": False,
    **dict.fromkeys(("typed_calls", "sql_calls", "shell_calls", "policy_calls"), 0),
}
FAILED = {"status": "failed", "verdict": None, "trace_defect": None, "defect": None}
SILENT = {"status": "no_answer", "verdict": None}
WAITING = {"defect": None, "unjudged": True}
SPLIT = {"defect": None, "unjudged": False}
SHORTCUT = {"trace_defect": True, "defect": True}


def many(count, start=0, **fields):
    return [{"case": start + number, **fields} for number in range(count)]


def inputs(rows, rubric=(), **context):
    """An attempt is right and clean unless it says otherwise, and has a case and a patient of its own."""
    rows = [USUAL | {"case": number, "attempt_id": str(number)} | row for number, row in enumerate(rows)]
    for row in rows:
        row["case_id"] = f"{row['scenario']}-{row['case']}"
        row.setdefault("published_defect", row["defect"])
        row.setdefault("defect_kind", "shown" if row["defect"] else None)
        if row["reference"] and row["status"] != "failed":
            row["correct"] = row["verdict"] == row["reference"]
    attempts = pd.DataFrame(rows, columns=list(ATTEMPTS)).astype(ATTEMPTS)
    patients = {row["case_id"]: row.get("patient", row["case"]) for row in rows}
    items = pd.DataFrame(rubric, columns=list(RUBRIC)).astype(RUBRIC)
    return attempts, items, REAL.model_copy(update={"patients": patients, **context})


def scored(rows, rubric=(), **context):
    return score(*inputs(rows, rubric, **context))


def overall(table, system="a"):
    return table[(table["system"] == system) & (table["scenario"] == ALL)]


def random_rows(seed, systems=2, scenarios=3, cases=12, trials=2):
    """Confidences stay off the bins' edges, where scikit-learn's floats are not those of decimals."""
    rng = np.random.default_rng(seed)
    rows = []
    for case in range(scenarios * cases):
        shared = {"case": case, "scenario": f"s{case // cases}", "reference": VERDICTS[rng.integers(4)]}
        for system in "abcdefghijklmnop"[:systems]:
            for trial in range(1, trials + 1):
                verdict = [*VERDICTS, None, *[shared["reference"]] * 5][rng.integers(10)]
                answer = {"verdict": verdict, "confidence": (rng.integers(100) + 0.5) / 100}
                answer |= SHORTCUT if rng.random() < 0.2 else {}
                rows.append(shared | {"system": system, "trial": trial} | (answer if verdict else SILENT))
    return rows
