"""From an evaluation's cases and attempts to its tables."""

import pandas as pd

from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.study.cache import cached
from chartaudit.study.siblings import joined_patients
from chartaudit.study.views import results_cache
from scoring.adjudication.overlap import overlap_table
from scoring.adjudication.panel import panel_of
from scoring.adjudication.references import all_references
from scoring.adjudication.tables import panel_tables
from scoring.attempt_tables import write_attempt_tables
from scoring.case_tables import cases_table, coverage_table, missing_table, references_table, with_own_ids_in
from scoring.judge.judge_queue import all_judgments
from scoring.partitions import BySystem, partitions_by_system
from scoring.review.labels import review_of
from scoring.review.selection import keep_selection
from scoring.review.tables import review_tables
from scoring.scorecard.stored import context_of, write_scorecard
from scoring.tables import keep_tables, read_table, table_digest, write_table
from scoring.twins import twin_tables


def write_references(evaluation: Evaluation) -> pd.DataFrame:
    tables = {
        "cases": cases_table(evaluation.asked()),
        "missing_cases": missing_table(evaluation.cohorts.values()),
        "coverage": coverage_table(evaluation.coverage),
        "references": references_table(all_references(evaluation)),
    }
    if evaluation.settings.data.adapted:
        tables["cases"] = with_own_ids_in(tables["cases"], evaluation.study.cache)
    for name, table in tables.items():
        write_table(evaluation.study.tables, name, table)
    # Cached, so that an unchanged run does not load statsmodels for their kappas.
    cases, ballots, review = evaluation.cases, panel_of(evaluation).ballots, review_of(evaluation)
    inputs = [case.model_dump_json(exclude={"key"}) for case in cases], ballots, review.model_dump()
    entry = cached(results_cache(evaluation.study) / "agreement.written", __name__, inputs)
    keep_tables(
        evaluation.study.tables,
        entry,
        lambda: panel_tables(cases, ballots) | review_tables(cases, ballots, review),
    )
    keep_selection(evaluation)
    return tables["references"]


def write_leaderboard(evaluation: Evaluation, by_system: BySystem | None = None) -> pd.DataFrame:
    """Every system that has begun, scored on every case of the evaluation.

    Planning takes long in a large study, so a caller that also writes the report gives both its partitions.
    """
    study, by_system = evaluation.study, by_system or partitions_by_system(evaluation)
    verdicts = {case_id: reference.verdict for case_id, reference in all_references(evaluation).items()}
    write_attempt_tables(study, by_system, all_judgments(evaluation), verdicts)
    attempts = read_table(study.tables, "attempts")
    write_table(study.tables, "family_overlap", overlap_table(evaluation, attempts))
    twins = [(spec.twins.text, evaluation.twins[spec.id]) for spec in evaluation.twinned if spec.twins]
    made = [(text, one.model_dump_json()) for text, one in twins]
    scored, context = table_digest(study.tables, "attempts"), context_of(evaluation)
    joined = joined_patients(context.patients, context.siblings)
    entry = cached(results_cache(study) / "twins.written", __name__, made, scored, list(joined.items()))
    keep_tables(study.tables, entry, lambda: twin_tables(twins, attempts, joined))
    write_scorecard(study, context)
    return read_table(study.tables, "leaderboard")
