"""The panel's and the review's tables, in sentences for the terminal and the pages."""

from pathlib import Path
from typing import Any

import pandas as pd

from scoring.adjudication.tables import MAJORITY
from scoring.review.tables import CLINICIANS, REFERENCE
from scoring.tables import read_table

AGAINST = {
    "planted": "planted verdicts",
    "imported": "imported labels",
    "rule": "the rule where it settles a case",
}
GRADERS = {"code": "Code", "together": "Code and judges together"}
UNUSED_RULINGS = {"stale": "their attempt has changed", "disputed": "the reviewers are evenly divided"}
COMPARISONS = {REFERENCE: "Reference against clinicians", CLINICIANS: "Clinician against clinician"}


def panel_in_brief(tables: Path) -> list[str]:
    lines = []
    for row in _rows(tables, "panel", "scenario"):
        line = f"The panel decided {row['decided']} of {row['cases']} cases and split on {row['split']}."
        if row["waiting"]:
            line += f" {row['waiting']} wait for a vote."
        if row["all_voted"]:
            line += (
                f" Unanimous on {row['unanimity']:.1%} of the {row['all_voted']} on which all voted, "
                f"Fleiss' κ {_kappa(row['fleiss_kappa'])}."
            )
        lines.append(line)
    for row in _rows(tables, "panel_agreement", "scenario"):
        if row["rater"] == MAJORITY and row["against"] in AGAINST and row["cases"]:
            undecided = f" It has no verdict on {row['no_verdict']} more." * bool(row["no_verdict"])
            lines.append(f"Panel against {AGAINST[row['against']]}: {_agreement(row)}.{undecided}")
    return lines


def review_in_brief(tables: Path) -> list[str]:
    lines = []
    for row in _rows(tables, "review_agreement", "first", "second"):
        if row["subset"] != "both_definite" and row["cases"]:
            subset = ", where the reference is yes or no" * (row["subset"] == "definite")
            lines.append(f"{COMPARISONS[row['comparison']]}{subset}: {_agreement(row)}.")
    if stale := (read_table(tables, "review_labels")["state"] == "stale").sum():
        lines.append(f"Clinicians' labels not in use, since their chart or question has changed: {stale}.")
    if len(reasons := read_table(tables, "review_queue")["reason"]):
        splits = (reasons == "panel_split").sum()
        lines.append(
            f"Review queue: {splits} split by the panel, {len(reasons) - splits} disputed by reviewers. "
            "`chartaudit review export FILE` writes them out."
        )
    return lines


def rulings_in_brief(tables: Path) -> list[str]:
    rows, lines = _rows(tables, "grader_agreement"), []
    for row in (row for row in rows if row["sample"] == rows[-1]["sample"]):
        grader = GRADERS.get(row["grader"]) or f"The judge {row['judge']}"
        agreed = row["both"] + row["neither"]
        line = f"{grader} agreed with clinicians on {agreed} of {row['attempts']} attempts."
        if not pd.isna(row["agreement"]):
            line += (
                f" Weighted for the sampling, that is {row['agreement']:.1%} "
                f"(95% interval {row['agreement_low']:.0%} to {row['agreement_high']:.0%})."
            )
        lines.append(line)
    rulings = read_table(tables, "review_rulings")
    for state, why in UNUSED_RULINGS.items():
        if (rulings["state"] == state).any():
            lines.append(
                f"Some rulings are not in use, since {why}. The table review_rulings marks them {state}."
            )
    return lines


def overlap_in_brief(tables: Path) -> list[str]:
    lines, rows = [], _rows(tables, "family_overlap")
    for row in rows:
        if row["members"]:
            lines.append(
                f"{row['system']} shares a model family with {row['members']}. Accuracy: {_score(row, '')} "
                f"with the whole panel, and {_score(row, '_without')} with that family left out."
            )
        if row["judges"]:
            lines.append(f"{row['system']} shares a model family with its judge ({row['judges']}).")
    if unknown := [row["system"] for row in rows if None in (row["shares_panel"], row["shares_judge"])]:
        others = [who for who in ("panel", "judge") if any(row[f"shares_{who}"] is None for row in rows)]
        lines.append(
            f"Whether these share a model family with the {' or the '.join(others)} is unknown: "
            f"{', '.join(unknown)}. Set `family` where a model's name does not show it."
        )
    return lines


def _rows(tables: Path, name: str, *pooled: str) -> list[dict[Any, Any]]:
    """The rows that pool these columns, which is to say that they are null."""
    table = read_table(tables, name)
    return table[table[list(pooled)].isna().all(axis=1)].to_dict("records")


def _agreement(row: dict[Any, Any]) -> str:
    interval = "" if pd.isna(row["kappa"]) else f" ({row['kappa_low']:.2f} to {row['kappa_high']:.2f})"
    return (
        f"{row['agreement']:.1%} of {row['cases']} (95% interval {row['agreement_low']:.0%} to "
        f"{row['agreement_high']:.0%}), Cohen's κ {_kappa(row['kappa'])}{interval}"
    )


def _kappa(kappa: Any) -> str:
    return "undefined" if pd.isna(kappa) else f"{kappa:.2f}"


def _score(row: dict[Any, Any], suffix: str) -> str:
    scored = row[f"scored{suffix}"]
    return f"{row[f'accuracy{suffix}']:.1%} of {scored}" if scored else "unknown"
