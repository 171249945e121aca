"""The tables that are read straight from the store. They need no run, and include what has gone stale."""

from collections.abc import Callable

import pandas as pd

from chartaudit.study.folder import Study
from scoring.history import history_table
from scoring.judge.stored import judgment_rows
from scoring.review.labels import all_labels
from scoring.tables import TEXT, WHOLE, frame

JUDGMENTS = {
    **dict.fromkeys(("attempt_id", "system", "scenario", "judge", "judge_id", "question", "text"), TEXT),
    "result": TEXT,
    "step": WHOLE,
    "reason": TEXT,
}
LABELS = dict.fromkeys(("case_id", "question", "chart", "reviewer", "verdict", "comment"), TEXT)

STORED_TABLES: dict[str, Callable[[Study], pd.DataFrame]] = {
    "history": lambda study: history_table(study.store),
    "stored_judgments": lambda study: frame(judgment_rows(study), JUDGMENTS),
    "stored_labels": lambda study: frame((dict(x.shown) | dict(x) for x in all_labels(study.store)), LABELS),
}
