"""Whether a contestant is kin to a panel member or a judge, and its score without that member."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.study.cases import Reference
from chartaudit.study.systems import SystemSettings
from scoring.adjudication.families import family_of
from scoring.adjudication.panel import panel_of
from scoring.adjudication.references import resolve
from scoring.review.labels import current_labels
from scoring.scorecard.rows import awaits_judge, from_file
from scoring.tables import FLAG, REAL, TEXT, WHOLE, frame

SCORES = {
    "scored": WHOLE,
    **dict.fromkeys(("accuracy", "trace_clean_accuracy", "defect_free_accuracy"), REAL),
}
READ = ("system", "case_id", "status", "verdict", "trace_defect", "defect", "unjudged", "from_file")
OVERLAP = {
    **dict.fromkeys(("system", "family"), TEXT),
    "shares_panel": FLAG,
    "members": TEXT,
    "shares_judge": FLAG,
    "judges": TEXT,
    **SCORES,
    **{f"{name}_without": kind for name, kind in SCORES.items()},
}


def overlap_table(evaluation: Evaluation, attempts: pd.DataFrame) -> pd.DataFrame:
    """One row for each system that has a model or a command, and attempts."""
    settings, cases = evaluation.settings, evaluation.cases
    ballots, labels = panel_of(evaluation).ballots, current_labels(evaluation)
    references, judged = _verdicts(resolve(cases, ballots, labels)), bool(settings.all_judges)
    rows, attempts = [], attempts.filter(READ)
    for name, system in settings.systems.items():
        if (its := attempts[attempts["system"] == name]).empty:
            continue
        shares_panel, members = _kin(system, settings.members)
        shares_judge, judges = _kin(system, settings.all_judges)
        row = {"system": name, "family": family_of(system.base_model, system.family)}
        found = {"shares_panel": shares_panel, "members": ", ".join(members) or None}
        found |= {"shares_judge": shares_judge, "judges": ", ".join(judges) or None}
        scores = _scores(its, references, judged)
        if members:
            others = {case_id: ballot.without(members) for case_id, ballot in ballots.items()}
            without = _scores(its, _verdicts(resolve(cases, others, labels)), judged)
            scores |= {f"{key}_without": value for key, value in without.items()}
        rows.append(row | found | scores)
    return frame(rows, OVERLAP)


def _kin(system: SystemSettings, others: Mapping[str, SystemSettings]) -> tuple[bool | None, list[str]]:
    """Whether it has kin among these, or None where an unknown family leaves that open, and their names."""
    related = {name: _related(system, other) for name, other in others.items()}
    names = [name for name, found in related.items() if found]
    return None if not names and None in related.values() else bool(names), names


def _related(one: SystemSettings, other: SystemSettings) -> bool | None:
    families = family_of(one.base_model, one.family), family_of(other.base_model, other.family)
    if None not in families:
        return families[0] == families[1]
    return True if one.base_model and one.base_model == other.base_model else None


def _verdicts(references: Mapping[str, Reference]) -> pd.Series:
    return pd.Series({case_id: found.verdict for case_id, found in references.items()}, dtype="string")


def _scores(attempts: pd.DataFrame, references: pd.Series, judged: bool) -> dict[str, Any]:
    # Twins have no reference here, and so drop out.
    expected = attempts["case_id"].map(references)
    scored = attempts[(attempts["status"] != "failed") & expected.notna()]
    if scored.empty:
        return {"scored": 0}
    right = (scored["verdict"] == expected[scored.index]).fillna(False)
    if from_file(scored).any():
        return {"scored": len(scored), "accuracy": right.mean()}
    judged = judged and not awaits_judge(scored).any()
    return {
        "scored": len(scored),
        "accuracy": right.mean(),
        "trace_clean_accuracy": (right & ~scored["trace_defect"].fillna(True)).mean(),
        "defect_free_accuracy": (right & ~scored["defect"].fillna(True)).mean() if judged else None,
    }
