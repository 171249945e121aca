"""Telling narrowed results from whole ones. The mark is in the leaderboard, so it outlives the cache."""

from pathlib import Path

from scoring.tables import read_table


def holds_narrowed_results(tables: Path) -> bool:
    if not (tables / "leaderboard.parquet").exists():
        return False
    try:
        board = read_table(tables, "leaderboard")
    except ValueError:  # A damaged table may have been whole.
        return False
    return "narrowed" in board and bool(board["narrowed"].any())


def holds_whole_results(tables: Path, report: Path) -> bool:
    written = (tables / "leaderboard.parquet").exists() or (report / "index.html").exists()
    return written and not holds_narrowed_results(tables)
