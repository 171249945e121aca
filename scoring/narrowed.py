"""Telling narrowed results from whole ones. The mark is in the leaderboard, so it outlives the cache."""

from chartaudit.study.folder import Study
from scoring.tables import read_table


def holds_narrowed_results(study: Study) -> bool:
    if not (study.tables / "leaderboard.parquet").exists():
        return False
    try:
        board = read_table(study, "leaderboard")
    except ValueError:  # A damaged table may have been whole.
        return False
    return "narrowed" in board and bool(board["narrowed"].any())


def holds_whole_results(study: Study) -> bool:
    written = (study.tables / "leaderboard.parquet").exists() or (study.report / "index.html").exists()
    return written and not holds_narrowed_results(study)
