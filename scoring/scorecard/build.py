"""From the attempts to every table of figures."""

import pandas as pd

from scoring.leaderboard import leaderboard
from scoring.scorecard import calibration, outcome
from scoring.scorecard.complications import by_complication
from scoring.scorecard.delegation import delegation
from scoring.scorecard.figures import common_shortcuts, scorecard
from scoring.scorecard.measures import Inputs
from scoring.scorecard.repeats import repeats
from scoring.scorecard.rows import Context, prepared, typed


def score(attempts: pd.DataFrame, rubric: pd.DataFrame, context: Context) -> dict[str, pd.DataFrame]:
    rows = prepared(attempts, context.patients, context.siblings, judged=context.judged)
    matrix = outcome.confusion(rows)
    classes = outcome.classes(matrix)
    bins, curve = calibration.reliability_bins(rows), calibration.risk_coverage(rows)
    card = scorecard(Inputs(rows, classes, bins, curve))
    board, pairs = leaderboard(card, rows, context)
    tables = {
        "leaderboard": board,
        "scorecard": card,
        "pairwise": pairs,
        "confusion": matrix,
        "classes": classes,
        "reliability_bins": bins,
        "risk_coverage": curve,
        "repeats": repeats(rows),
        "common_shortcuts": common_shortcuts(rows, rubric),
        "complications": by_complication(rows, context.complications),
        "delegation": delegation(rows, context),
    }
    return {name: typed(table) for name, table in tables.items()}
