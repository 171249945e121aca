"""Every leaderboard that the study has had. They are kept in the store, since no run can make them again."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

import orjson
import pandas as pd
from filelock import FileLock

from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.study.answers import Frozen
from chartaudit.study.cases import Covered
from chartaudit.study.files import digest, write_once
from chartaudit.study.store import read_record
from chartaudit.study.views import Narrowed
from scoring.edition import EDITION, FIRST_EDITION
from scoring.tables import FLAG, REAL, TEXT, WHOLE, write_table

FIGURES = {
    "system": TEXT,
    "scripted": FLAG,
    "ranked_by": TEXT,
    "unranked_because": TEXT,
    **dict.fromkeys(("rank", "file_rank", "planned", "scored", "ungraded_right"), WHOLE),
    **dict.fromkeys(("accuracy", "trace_clean_accuracy", "defect_free_accuracy", "macro_f1"), REAL),
    **dict.fromkeys(("over_commitment", "over_abstention", "ece", "brier"), REAL),
}
COLUMNS = {"edition": WHOLE, "recorded_at": "datetime64[us, UTC]", "source": TEXT, "cohort": TEXT, **FIGURES}
COLUMNS |= {"split": TEXT, "benchmark_edition": TEXT}


class Entry(Frozen):
    format: Literal[1] = 1
    recorded_at: datetime
    source: str
    cohort: str
    """The digest of the cases. Figures from different cases are no trend."""
    split: Covered = "both"
    benchmark_edition: str = FIRST_EDITION
    rows: list[dict[str, str | bool | int | float | None]]


def history_folder(store: Path) -> Path:
    return store / "history"


def write_history(evaluation: Evaluation, board: pd.DataFrame) -> pd.DataFrame:
    """Keep this leaderboard unless it is narrowed or the same as the last, and write the `history` table."""
    study = evaluation.study
    now = Entry(
        recorded_at=datetime.now(UTC),
        source=evaluation.source.kind,
        cohort=digest(sorted(case.case_id for case in evaluation.cases))[:12],
        split=evaluation.split,
        benchmark_edition=EDITION,
        rows=orjson.loads(board[list(FIGURES)].sort_values("system").to_json(orient="records")),
    )
    with FileLock(study.cache / "history.lock"):
        entries = _entries(study.store)
        last = max(entries, default=0)
        is_new = not last or _content(entries[last]) != _content(now)
        if is_new and not isinstance(study, Narrowed):
            write_once(history_folder(study.store) / f"{last + 1:06}.json", now.model_dump_json().encode())
        write_table(study.tables, "history", table := history_table(study.store))
    return table


def history_table(store: Path) -> pd.DataFrame:
    rows = [dict(e) | row | {"edition": number} for number, e in _entries(store).items() for row in e.rows]
    return pd.DataFrame(rows, columns=list(COLUMNS)).astype(COLUMNS)


def _content(entry: Entry) -> object:
    """Without the reasons and `file_rank`, which follow from the figures, and which early entries lack."""
    derived = dict.fromkeys(("unranked_because", "file_rank"))
    return entry.benchmark_edition, entry.source, entry.cohort, [row | derived for row in entry.rows]


def _entries(store: Path) -> dict[int, Entry]:
    paths = sorted(history_folder(store).glob("[0-9]" * 6 + ".json"))
    return {int(path.stem): read_record(path, Entry, "Restore it, or move it away.") for path in paths}
