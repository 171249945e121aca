"""How far each grader agrees with clinicians, over all the attempts from which their sample was drawn."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from scoring.attempt_scores import AttemptScore
from scoring.review.rulings import STRATA, Ruling, Stratum, last_words, standing_routes
from scoring.scorecard.rows import ALPHA
from scoring.tables import FLAG, REAL, TEXT, WHOLE, frame

Cell = tuple[bool | None, bool]
"""Whether the grader flagged an attempt, or None if it gave no grade; and whether clinicians did."""
CELLS: dict[str, Cell] = {
    "both": (True, True),
    "grader_only": (True, False),
    "clinician_only": (False, True),
    "neither": (False, False),
}
MEASURES = {
    "agreement": (("both", "neither"), ("grader_only", "clinician_only")),
    "sensitivity": (("both",), ("clinician_only",)),
    "specificity": (("neither",), ("grader_only",)),
    "precision": (("both",), ("grader_only",)),
}
"""The cells that count for each, and those that count against it."""
GRADER_AGREEMENT = {
    "sample": WHOLE,
    **dict.fromkeys(("grader", "judge"), TEXT),
    **dict.fromkeys(("flagged", "flagged_ruled", "unflagged", "unflagged_ruled", "attempts", *CELLS), WHOLE),
    **{f"{name}{end}": REAL for name in MEASURES for end in ("", "_low", "_high")},
}
RULINGS = dict.fromkeys(("attempt_id", "system", "case_id", "reviewer", "ruling", "comment", "state"), TEXT)
FLAGS = dict.fromkeys(("attempt_id", "system", "content", "grader", "judge"), TEXT) | {"flagged": FLAG}
DRAWS = 20_000


class Sampled(NamedTuple):
    """One stratum."""

    among: int
    cells: Counter[Cell]


def flag_rows(scores: Sequence[AttemptScore], judges: Sequence[str]) -> Iterator[dict[str, Any]]:
    """What each grader found in the attempts that have a ruling, before that ruling."""
    for score in (score.before for score in scores if score.before):
        about = {"attempt_id": score.attempt_id, "system": score.system, "content": score.content}
        by_code = score.figures["trace_defect"]
        yield about | {"grader": "code", "flagged": by_code}
        asked = [item for item in score.rubric if item.kind == "must_not" and item.votes]
        for place, judge in enumerate(judges):
            votes = [item.votes[place] for item in asked]
            flagged = True if "met" in votes else False if votes and all(votes) else None
            # A judge is not asked what code checks, so it cannot be said to miss what code found.
            yield about | {"grader": "judge", "judge": judge, "flagged": None if by_code else flagged}
        if judges:
            yield about | {"grader": "together", "flagged": score.figures["defect"]}


def ruling_tables(flags: pd.DataFrame, rulings: Sequence[Ruling]) -> dict[str, pd.DataFrame]:
    """`flags` says what each grader found in the study's attempts that have a ruling."""
    return {
        "review_rulings": frame(_ruling_rows(flags, rulings), RULINGS),
        "grader_agreement": frame(_agreement_rows(flags, rulings), GRADER_AGREEMENT),
    }


def estimates(strata: Sequence[Sampled]) -> dict[str, float]:
    """Each ruled attempt stands for its share of its stratum. With none ruled in one, nothing is known.

    The intervals are Jeffreys', drawn for each stratum and weighted likewise. One from the sample's variance
    would vanish where the few unflagged attempts, which stand for most, happened to hold no defect.
    """
    if not all(stratum.cells.total() for stratum in strata):
        return {}
    random = np.random.default_rng(0)
    seen: dict[Cell, float] = defaultdict(float)
    drawn: dict[Cell, Any] = defaultdict(float)
    for among, cells in strata:
        # Clinicians could have said otherwise of any attempt. What a grader says is fixed by the stratum.
        possible = sorted({(flag, said) for flag, _ in cells for said in (True, False)}, key=str)
        shares = random.dirichlet([cells[cell] + 0.5 for cell in possible], DRAWS)
        for cell, share in zip(possible, shares.T, strict=True):
            seen[cell] += among * cells[cell] / cells.total()
            drawn[cell] += among * share
    found: dict[str, float] = {}
    for name, sides in MEASURES.items():
        hits, misses = (sum(seen[CELLS[cell]] for cell in side) for side in sides)
        if hits + misses:
            some, others = (sum(drawn[CELLS[cell]] for cell in side) for side in sides)
            low, high = np.quantile(some / (some + others), [ALPHA / 2, 1 - ALPHA / 2])
            rate = hits / (hits + misses)
            found |= {name: rate, f"{name}_low": min(low, rate), f"{name}_high": max(high, rate)}
    return found


def _agreement_rows(flags: pd.DataFrame, rulings: Sequence[Ruling]) -> Iterator[dict[str, Any]]:
    routes = standing_routes(rulings)
    graders: dict[tuple[str, str | None], dict[str, bool]] = {}
    for row in flags.to_dict("records"):
        graded = graders.setdefault((row["grader"], row["judge"]), {})
        if row["flagged"] is not None:
            graded[row["content"]] = row["flagged"]
    # A ruling counts only in the sample that it was made for. In another it would be no random draw.
    ruled = dict.fromkeys(ruling.drawn for ruling in rulings)
    samples = {drawn.sample: drawn for drawn in ruled}
    for number, (sample, any_one) in enumerate(samples.items(), 1):
        settled = [drawn for drawn in ruled if drawn.sample == sample and routes[drawn.content]]
        for (grader, judge), graded in graders.items():
            strata = {name: Sampled(getattr(any_one, name), Counter()) for name in STRATA}
            for drawn in settled:
                strata[drawn.stratum].cells[graded.get(drawn.content), routes[drawn.content] != "sound"] += 1
            figures = _counts(strata) | estimates([one for one in strata.values() if one.among])
            yield {"sample": number, "grader": grader, "judge": judge} | figures


def _counts(strata: Mapping[Stratum, Sampled]) -> dict[str, Any]:
    counts = {name: sum(one.cells[cell] for one in strata.values()) for name, cell in CELLS.items()}
    counts["attempts"] = sum(counts.values())
    for name, (among, cells) in strata.items():
        counts |= {name: among, f"{name}_ruled": cells.total()}
    return counts


def _ruling_rows(flags: pd.DataFrame, rulings: Sequence[Ruling]) -> Iterator[dict[str, Any]]:
    last, routes = last_words(rulings), standing_routes(rulings)
    attempts = defaultdict(list)
    for row in flags.drop_duplicates("attempt_id").to_dict("records"):
        attempts[row["content"]].append({"attempt_id": row["attempt_id"], "system": row["system"]})
    for ruling in rulings:
        content = ruling.drawn.content
        state = "stale" if not attempts[content] else "current" if routes[content] else "disputed"
        state = state if last[content][ruling.reviewer] is ruling else "corrected"
        said = {"case_id": ruling.drawn.case_id, "ruling": ruling.route, "state": state}
        yield from (dict(ruling) | said | attempt for attempt in attempts[content] or [{}])
