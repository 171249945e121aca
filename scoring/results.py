"""From an evaluation's cases and attempts to its tables."""

import pandas as pd

from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.study.cases import Reference
from scoring.adjudication.overlap import overlap_table
from scoring.adjudication.panel import panel_of
from scoring.adjudication.references import references_of
from scoring.adjudication.tables import panel_tables
from scoring.attempt_scores import all_judgments
from scoring.attempt_tables import write_attempt_tables
from scoring.case_tables import cases_table, missing_table, references_table
from scoring.partitions import all_partitions
from scoring.review.selection import keep_selection
from scoring.review.tables import review_tables
from scoring.scorecard.stored import context_of, write_scorecard
from scoring.tables import read_table, write_table
from scoring.twins import twin_tables


def write_references(evaluation: Evaluation) -> pd.DataFrame:
    ballots = panel_of(evaluation).ballots
    tables = {
        "cases": cases_table(evaluation.asked()),
        "missing_cases": missing_table(evaluation.cohorts.values()),
        "references": references_table(_all_references(evaluation)),
        **panel_tables(evaluation.cases, ballots),
        **review_tables(evaluation, ballots),
    }
    for name, table in tables.items():
        write_table(evaluation.study, name, table)
    keep_selection(evaluation)
    return tables["references"]


def write_leaderboard(evaluation: Evaluation) -> pd.DataFrame:
    """Every system that has begun, scored on every case of the evaluation."""
    study = evaluation.study
    by_system = {system: all_partitions(evaluation, [system]) for system in evaluation.settings.system_names}
    verdicts = {case_id: reference.verdict for case_id, reference in _all_references(evaluation).items()}
    write_attempt_tables(study, by_system, all_judgments(evaluation), verdicts)
    attempts = read_table(study, "attempts")
    write_table(study, "family_overlap", overlap_table(evaluation, attempts))
    twins = [(spec.twins.text, evaluation.twins[spec.id]) for spec in evaluation.twinned if spec.twins]
    for name, table in twin_tables(twins, attempts).items():
        write_table(study, name, table)
    write_scorecard(study, context_of(evaluation))
    return read_table(study, "leaderboard")


def _all_references(evaluation: Evaluation) -> dict[str, Reference]:
    """A twin's is always the rule's: a panel or a clinician is never shown one."""
    twins = (case for made in evaluation.twins.values() for case in made.cases)
    return references_of(evaluation) | {case.case_id: case.reference for case in twins if case.reference}
