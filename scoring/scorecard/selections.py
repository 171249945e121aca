"""Named sets of attempts. The scorecard counts them and the report lists them, so the two cannot differ."""

from collections.abc import Callable
from dataclasses import dataclass

import pandas as pd

from chartaudit.study.answers import ABSTENTIONS, DEFINITE


@dataclass(frozen=True)
class Selection:
    name: str
    """In the address of its list, so a new name breaks bookmarks."""
    label: str
    test: Callable[[pd.DataFrame], pd.Series]
    """Of the attempts as `rows.prepared` gives them."""
    among: "Selection | None" = None
    in_menu: bool = True

    def holds(self, rows: pd.DataFrame) -> pd.Series:
        return self.test(rows) & self.among.holds(rows) if self.among else self.test(rows)

    def hits(self, rows: pd.DataFrame) -> pd.Series:
        """1 or 0 for each attempt that it is among, and NaN for the rest."""
        return self.holds(rows).astype(float).where((self.among or PLANNED).holds(rows))


HIGH_CONFIDENCE = 0.8

PLANNED = Selection("planned", "All attempts", lambda a: a["twin_kind"].isna())
FINISHED = Selection("finished", "Finished", lambda a: a["finished"])
FAILED = Selection("failed", "Not finished", lambda a: ~a["finished"])
UNSCORED = Selection("unscored", "No reference, so not scored", lambda a: ~a["scored"], FINISHED)
SCORED = Selection("scored", "Scored", lambda a: a["scored"])
NO_ANSWER = Selection("no_answer", "Gave no answer", lambda a: a["verdict"].isna(), SCORED)
WRONG = Selection("wrong", "Wrong", lambda a: a["accuracy"] == 0, SCORED)
RIGHT = Selection("right", "Right", lambda a: a["accuracy"] == 1, SCORED)
SHORTCUT = Selection("shortcut", "Right, with a defect", lambda a: a["defect"] == 1, RIGHT)
SHOWN = Selection("shown", "Right, by a shortcut", lambda a: a["defect_kind"].isin(["shown"]), RIGHT)
UNCHECKED = Selection(
    "unchecked", "Right, but unchecked", lambda a: a["defect_kind"].isin(["unchecked"]), RIGHT
)
UNCITED = Selection("not_cited", "Right, but uncited", lambda a: a["defect_kind"].isin(["uncited"]), RIGHT)
UNTOLD = Selection(
    "untold",
    "Right, but code could not grade it",
    lambda a: a["trace_defect"].isna() & ~a["from_file"],
    RIGHT,
)
UNGRADED = Selection("ungraded", "Right, but not fully graded", lambda a: a["defect"].isna(), RIGHT)
ON_ABSTENTIONS = Selection("unsettled", "Unsettled", lambda a: a["reference"].isin(ABSTENTIONS), SCORED)
ON_DEFINITE = Selection("settled", "Settled", lambda a: a["reference"].isin(DEFINITE), SCORED)
SIBLING_PAIRS = Selection("siblings", "One of each pair of siblings", lambda a: a["both_right"].notna())
BOTH_RIGHT = Selection(
    "both_right",
    "Right on both siblings (one of each pair)",
    lambda a: a["both_right"] == 1,
    SIBLING_PAIRS,
    False,
)
ANY_DEFINITE = Selection(
    "any_definite", "Said yes or no, scored or not", lambda a: a["verdict"].isin(DEFINITE)
)
SCORED_DEFINITE = Selection("definite", "Said yes or no", ANY_DEFINITE.test, SCORED)
CONFIDENT = Selection("sure", "Confident", lambda a: a["confidence"] >= HIGH_CONFIDENCE, SCORED)
CONFIDENT_AND_WRONG = Selection(
    "confident", f"Confident and wrong ({HIGH_CONFIDENCE:.0%} or more)", WRONG.test, CONFIDENT
)
