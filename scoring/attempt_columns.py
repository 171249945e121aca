"""The tables that are made of attempts' scores: their columns, and their rows."""

from collections.abc import Mapping, Sequence
from itertools import chain
from operator import attrgetter

import pandas as pd

from scoring.attempt_scores import AttemptScore, Item
from scoring.judge.agreement import agreement_rows, tally_rows, vote_rows
from scoring.review.grader_agreement import FLAGS, flag_rows
from scoring.tables import FLAG, REAL, TEXT, WHOLE, frame

ATTEMPTS = {
    **dict.fromkeys(("attempt_id", "system", "scenario", "case_id"), TEXT),
    "trial": WHOLE,
    **dict.fromkeys(("status", "stop_reason", "verdict"), TEXT),
    "confidence": REAL,
    "reference": TEXT,
    **dict.fromkeys(("correct", "trace_defect", "defect", "unjudged"), FLAG),
    **dict.fromkeys(("typed_calls", "sql_calls", "shell_calls", "policy_calls"), WHOLE),
    "cost_usd": REAL,
    **dict.fromkeys(("corpus", "twin_kind"), TEXT),
    **dict.fromkeys(("working_seconds", "process_score", "judge_cost_usd"), REAL),
    **dict.fromkeys(
        ("turns", "input_tokens", "cache_read_tokens", "cache_write_tokens", "output_tokens"), WHOLE
    ),
    **dict.fromkeys(("claims", "cited_claims", "supported_claims"), WHOLE),
    **dict.fromkeys(("cited_refs", "existing_refs", "retrieved_refs"), WHOLE),
    **dict.fromkeys(("quotes", "found_quotes", "valid_citations"), WHOLE),
    **dict.fromkeys(("required_tables", "read_tables", "decisive_rows", "seen_decisive_rows"), WHOLE),
    **dict.fromkeys(("required_findings", "addressed_findings"), WHOLE),
    **dict.fromkeys(("policy_citations", "resolved_policy_citations", "supported_policy_citations"), WHOLE),
    **dict.fromkeys(("cited_documents", "governing_documents", "cited_governing_documents"), WHOLE),
    "rewarded": FLAG,
    "from_file": FLAG,
    "defect_kind": TEXT,
    "published_defect": FLAG,
}
ITEM = dict.fromkeys(("attempt_id", "system", "scenario", "item"), TEXT)
GRADED = {"graded_by": TEXT, "step": WHOLE, "reason": TEXT, "defect_kind": TEXT, "title": TEXT}
RUBRIC = ITEM | {"kind": TEXT, "weight": WHOLE, "result": TEXT} | GRADED | {"listed_under": TEXT}
SUPPORT = ITEM | {"kind": TEXT, "result": TEXT, "graded_by": TEXT, "step": WHOLE, "reason": TEXT}
JUDGE_AGREEMENT = {
    **dict.fromkeys(("kind", "scenario", "item"), TEXT),
    **dict.fromkeys(("judges", "questions", "split"), WHOLE),
    **dict.fromkeys(("unanimity", "pair_agreement", "fleiss_kappa"), REAL),
}
JUDGE_VOTES = {
    **dict.fromkeys(("judge", "system", "kind"), TEXT),
    **dict.fromkeys(("votes", "met", "decided", "with_majority"), WHOLE),
}
JUDGE_TALLIES = dict.fromkeys(("kind", "scenario", "item", "votes"), TEXT) | {"split": FLAG, "count": WHOLE}
BY_SYSTEM = ("attempts", "shortcuts", "rubric", "support", "judge_votes", "judge_tallies", "grader_flags")


def system_tables(scores: Sequence[AttemptScore], judges: Sequence[str]) -> dict[str, pd.DataFrame]:
    """Those of BY_SYSTEM. They need no reference, and no other system."""
    graded = [score.as_graded for score in scores]
    defects = _items_frame(scores, [score.defects for score in scores], ITEM | GRADED)
    return {
        "attempts": frame((score._asdict() | score.figures for score in scores), ATTEMPTS),
        "shortcuts": defects.rename(columns={"defect_kind": "kind"}),
        "rubric": _items_frame(scores, [[*score.rubric, *score.diligence] for score in scores], RUBRIC),
        "support": _items_frame(scores, [score.support for score in scores], SUPPORT),
        "judge_votes": frame(vote_rows(graded, judges), JUDGE_VOTES),
        "judge_tallies": frame(tally_rows(graded), JUDGE_TALLIES),
        "grader_flags": frame(flag_rows(scores, judges), FLAGS),
    }


def with_references(attempts: pd.DataFrame, references: Mapping[str, str]) -> pd.DataFrame:
    """`references` gives each case's verdict."""
    reference = attempts["case_id"].map(references).astype("string")
    right = (attempts["verdict"] == reference).fillna(False).astype("boolean")
    correct = right.where(reference.notna() & (attempts["status"] != "failed"))
    return attempts.assign(reference=reference, correct=correct)


def judge_agreement(tallies: pd.DataFrame) -> pd.DataFrame:
    """From all systems' rows."""
    return frame(agreement_rows(tallies.to_dict("records")), JUDGE_AGREEMENT)


def _items_frame(
    scores: Sequence[AttemptScore], items: Sequence[Sequence[Item]], columns: Mapping[str, str]
) -> pd.DataFrame:
    """By column, since a large study has half a million rows."""
    every, counts = list(chain.from_iterable(items)), list(map(len, items))

    def column(name: str, kind: str) -> pd.Series:
        if name in Item._fields:
            return pd.Series(list(map(attrgetter(name), every)), dtype=kind)
        return (
            pd.Series(list(map(attrgetter(name), scores)), dtype=kind).repeat(counts).reset_index(drop=True)
        )

    return pd.DataFrame({name: column(name, kind) for name, kind in columns.items()})
