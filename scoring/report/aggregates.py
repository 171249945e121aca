"""The tables that hold no row of one patient, and so may be shared. What is not listed here is never."""

import pandas as pd

SCOPE = ("system", "scenario")
COVERS = ("split", "benchmark_edition")
AGGREGATES: dict[str, tuple[str, ...]] = {
    "leaderboard": ("system", "ranked_by", "unranked_because", "harness", "model", "corpus", *COVERS),
    "scorecard": SCOPE,
    "pairwise": ("metric", "system_a", "system_b", "test"),
    "confusion": (*SCOPE, "reference", "verdict"),
    "classes": (*SCOPE, "verdict"),
    "reliability_bins": SCOPE,
    "risk_coverage": SCOPE,
    "repeats": SCOPE,
    "common_shortcuts": (*SCOPE, "item", "kind", "title"),
    "complications": (*SCOPE, "complication"),
    "delegation": (*SCOPE, "result", "summary", "to_change", "shortfall", "unmet", "references"),
    "coverage": ("concept", "status", "scenarios"),
    "panel": ("scenario",),
    "panel_agreement": ("scenario", "rater", "against"),
    "review_agreement": ("comparison", "first", "second", "subset"),
    "grader_agreement": ("grader", "judge"),
    "family_overlap": ("system", "family", "members", "judges"),
    "judge_agreement": ("kind", "scenario", "item"),
    "judge_votes": ("judge", "system", "kind"),
    "twins": SCOPE,
    "twin_pairs": ("scenario",),
    "history": ("source", "cohort", *COVERS, "system", "ranked_by", "unranked_because"),
}
"""Each with its columns of text. Its figures and flags go with them."""
# A model chooses its confidence, and more places could spell out a patient's id.
PLACES = 6


def shareable(name: str, table: pd.DataFrame) -> pd.DataFrame:
    if name == "review_agreement":
        # The other rows name a reviewer.
        table = table[table["second"].isna()]
    figures = [column for column in table if table[column].dtype.kind in "bif" and not _is_id(str(column))]
    kept = table[[column for column in table if column in figures or column in AGGREGATES[name]]]
    return kept.round(PLACES)


def _is_id(column: str) -> bool:
    return column.endswith("_id")
