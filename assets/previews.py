"""Aggregates as Dagster metadata: tables, and a picture of the leaderboard."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from typing import Any

import dagster as dg
import jinja2
import pandas as pd

from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.study.answers import VERDICTS
from scoring.report.words import NARROWED, percent
from scoring.scorecard.rows import NOT_YET_JUDGED

# Dagster shows images but runs no script, and plotting libraries need a browser to draw one.
BARS = jinja2.Template(
    """<svg xmlns="http://www.w3.org/2000/svg" width="560" height="{{ 44 + 30 * rows | length }}"
    font-family="sans-serif" font-size="13"><rect width="100%" height="100%" fill="white"/>
    <rect x="200" y="10" width="12" height="12" fill="#1f5fa8"/><text x="217" y="21">{{ strict }}</text>
    <rect x="320" y="10" width="12" height="12" fill="#b9d0ea"/><text x="337" y="21">accuracy</text>
    {% for name, right, clean, label in rows %}<g transform="translate(200 {{ 6 + 30 * loop.index }})">
    <text x="-8" y="15" text-anchor="end">{{ name | truncate(28, true) }}</text>
    <rect width="{{ 230 * right }}" height="20" fill="#b9d0ea"/>
    <rect width="{{ 230 * clean }}" height="20" fill="#1f5fa8"/>
    <text x="{{ 230 * right + 8 }}" y="15">{{ label }}</text></g>{% endfor %}</svg>""",
    autoescape=True,
)


def table(headings: Sequence[str], rows: Iterable[Iterable[Any]]) -> dg.TableMetadataValue:
    return dg.MetadataValue.table(
        records=[dg.TableRecord(dict(zip(headings, row, strict=True))) for row in rows],
        schema=dg.TableSchema([dg.TableColumn(heading) for heading in headings]),
    )


def cases_preview(evaluation: Evaluation) -> dict[str, Any]:
    rows = (
        [
            name,
            cohort.candidates,
            len(cohort.cases),
            *map([c.rule_verdict for c in cohort.cases].count, VERDICTS),
        ]
        for name, cohort in evaluation.cohorts.items()
    )
    return {
        "dagster/row_count": len(evaluation.cases),
        "by the rule's verdict": table(["scenario", "candidates", "cases", *VERDICTS], rows),
        "skipped": table(["scenario", "because"], evaluation.skipped.items())
        if evaluation.skipped
        else "none",
    }


def leaderboard_preview(board: pd.DataFrame) -> dict[str, Any]:
    apart = board["ranked_by"] == "accuracy"
    return _traced_preview(board[~apart]) | _answer_files_preview(board[apart])


def _answer_files_preview(board: pd.DataFrame) -> dict[str, Any]:
    if board.empty:
        return {}
    rows, numbers = [], {}
    for row in board.to_dict("records"):
        rank, scored = str(row["file_rank"] or row["unranked_because"]), f"{row['scored']}/{row['planned']}"
        rows.append([rank, row["system"], scored, percent(row["accuracy"])])
        if row["file_rank"]:
            numbers[f"{row['system']}: accuracy"] = dg.MetadataValue.float(round(row["accuracy"], 4))
    shown = {
        "answer files, ranked apart: route unknown": table(["rank", "system", "scored", "accuracy"], rows)
    }
    return shown | ({"narrowed": NARROWED} if board["narrowed"].any() else numbers)


def _traced_preview(board: pd.DataFrame) -> dict[str, Any]:
    if board.empty:
        return {}
    metric = str(board["ranked_by"].iloc[0])
    strict = metric.replace("_accuracy", "").replace("_", "-")
    rows, bars, numbers = [], [], {}
    for row in board.to_dict("records"):
        name, right, clean = f"{row['system']}{' (scripted)' * row['scripted']}", row["accuracy"], row[metric]
        rank, scored = str(row["rank"] or row["unranked_because"]), f"{row['scored']}/{row['planned']}"
        shown = NOT_YET_JUDGED if row["unjudged"] else percent(clean)
        rows.append([rank, name, scored, percent(right), shown])
        if row["rank"] or (row["scripted"] and clean is not None):
            bars.append((name, right, clean, f"{percent(clean)} / {percent(right)}"))
            # Dagster plots each number over time.
            numbers[f"{row['system']}: {strict} accuracy"] = dg.MetadataValue.float(round(clean, 4))
    image = b64encode(BARS.render(rows=bars, strict=strict).encode()).decode()
    return {
        "preview": table(["rank", "system", "scored", "accuracy", strict], rows),
        "plot": dg.MetadataValue.md(f"![Each system's accuracy](data:image/svg+xml;base64,{image})"),
        # Figures from a few of the cases are no point on the study's line.
        **({"narrowed": NARROWED} if board["narrowed"].any() else numbers),
    }
