"""The metrics, in the order of the scorecard's columns.

To add one, declare it as its neighbours are, and give it a line in docs/metrics.md. It then has a column in
the scorecard and the leaderboard, a line on each system's page and on Terms, and its list of attempts.
"""

from collections.abc import Callable

import pandas as pd

from chartaudit.study.answers import ABSTENTIONS, DEFINITE
from scoring.scorecard import calibration, outcome
from scoring.scorecard.measures import Computed, Inputs, Metric, Ratio, Share, Words
from scoring.scorecard.rows import mean_of, summed
from scoring.scorecard.selections import (
    BOTH_RIGHT,
    CONFIDENT_AND_WRONG,
    FINISHED,
    ON_ABSTENTIONS,
    ON_DEFINITE,
    RIGHT,
    SCORED,
    SHORTCUT,
    SHOWN,
    UNCHECKED,
    UNCITED,
    WRONG,
    Selection,
)

BY_JUDGE = "As a judge reads them."
BALANCED = "As it would be with as many cases of each verdict."
OVER_COMMITTED = Selection(
    "over_commitment", "Over-committed", lambda a: a["verdict"].isin(DEFINITE), ON_ABSTENTIONS
)
OVER_ABSTAINED = Selection(
    "over_abstention", "Over-abstained", lambda a: a["verdict"].isin(ABSTENTIONS), ON_DEFINITE
)


def _balanced(errors: Selection, over: str) -> Computed:
    return Computed(
        lambda t: outcome.balanced(t.rows, errors.hits(t.rows)), errors, over, "percent", "attempts"
    )


def _of_confidence(values: Callable[[Inputs], pd.Series]) -> Computed:
    return Computed(values, CONFIDENT_AND_WRONG, "with_confidence", unit="answers with a confidence")


def _gap(rows: pd.DataFrame, accuracy: str) -> pd.Series:
    return mean_of(rows, rows["accuracy"]) - mean_of(rows, rows[accuracy])


METRICS = {
    "accuracy": Metric(
        Words("Accuracy", "The verdict matches the reference."),
        Share(RIGHT, interval_over="scored"),
    ),
    "trace_clean_accuracy": Metric(
        Words("Trace-clean accuracy", "Right, with no defect that code can detect."),
        Share(
            Selection(
                "trace_clean", "Right and trace-clean", lambda a: a["trace_clean_accuracy"] == 1, SCORED
            ),
            known="trace_clean_accuracy",
            interval_over="scored",
        ),
        place=("process", 1),
    ),
    "defect_free_accuracy": Metric(
        Words(
            "Defect-free accuracy",
            "Right, and known to be free of every defect. It needs a judge.",
        ),
        Share(
            Selection(
                "defect_free", "Right and defect-free", lambda a: a["defect_free_accuracy"] == 1, SCORED
            ),
            needs_judge=True,
            interval_over="scored",
        ),
        place=("process", 2),
    ),
    "over_commitment": Metric(
        Words("Over-commitment", "Says yes or no where the record cannot settle the question."),
        Share(OVER_COMMITTED, unit="attempts that should abstain", interval_over="abstention_references"),
    ),
    "over_abstention": Metric(
        Words("Over-abstention", "Declines to decide where the record does settle it."),
        Share(OVER_ABSTAINED, unit="attempts that should decide", interval_over="definite_references"),
    ),
    "both_siblings_right": Metric(
        Words(
            "Both siblings right",
            "Of two synthetic cases that differ only in the record that decides them, it gets both right.",
        ),
        Share(BOTH_RIGHT, unit="pairs", interval_over="sibling_pairs"),
    ),
    "balanced_over_commitment": Metric(
        Words("Over-commitment, balanced", BALANCED),
        _balanced(OVER_COMMITTED, "abstention_references"),
        place=("balanced", 2),
    ),
    "balanced_over_abstention": Metric(
        Words("Over-abstention, balanced", BALANCED),
        _balanced(OVER_ABSTAINED, "definite_references"),
        place=("balanced", 3),
    ),
    "defect_gap": Metric(None, Computed(lambda t: _gap(t.rows, "defect_free_accuracy"))),
    "trace_gap": Metric(None, Computed(lambda t: _gap(t.rows, "trace_clean_accuracy"))),
    "macro_f1": Metric(
        Words("Macro-F1", "From 0 to 1, giving the four verdicts equal weight however rare."),
        Computed(lambda t: outcome.macro_f1(t.classes), over="scored"),
        place=("balanced", 1),
    ),
    "ece": Metric(
        Words("Calibration error", "How far stated confidence is from the share right (ECE). 0 is perfect."),
        _of_confidence(lambda t: calibration.calibration_error(t.bins)),
        place=("calibration", 1),
    ),
    "brier": Metric(
        Words("Brier score", "The mean squared error of its confidence. 0 is perfect."),
        _of_confidence(lambda t: calibration.brier(t.rows)),
        place=("calibration", 2),
    ),
    "aurc": Metric(
        Words("Area under the risk curve", "Low when its errors come with low confidence."),
        _of_confidence(lambda t: calibration.area_under_risk(t.curve)),
        place=("calibration", 3),
    ),
    "wrong_repeat_rate": Metric(
        Words(
            "Wrong answers that repeat",
            "Another trial of the case gives the same wrong verdict, so a rerun would not catch it.",
        ),
        Computed(lambda t: outcome.wrong_repeats(t.rows), WRONG, format="share", unit="pairs of trials"),
        place=("repeats", 1),
    ),
    "process_score": Metric(
        Words("Process score", "The rubric's weights earned, less those forfeited. It needs a judge."),
        Computed(
            lambda t: summed(t.rows, t.rows["process_score"]),
            Selection("graded", "Fully graded", lambda a: a["process_score"].notna(), SCORED),
            format="percent",
            unit="fully graded attempts",
        ),
        place=("process", 5),
    ),
    "right_with_defect": Metric(
        Words("Right, with any defect", "With those that the judge found. Ungraded answers may hide more."),
        Share(SHORTCUT, unit="right answers", needs_judge=True),
        place=("process", 4),
    ),
    "right_with_trace_defect": Metric(
        Words("Right, with a defect that code found", "Right answers that would not stand up to review."),
        Share(
            Selection(
                "trace_shortcut",
                "Right, with a defect that code found",
                lambda a: a["trace_defect"] == 1,
                RIGHT,
            ),
            unit="right answers",
            known="trace_defect",
        ),
        place=("process", 3),
    ),
    "right_with_shown": Metric(
        Words(SHOWN.label, "Shown: the trace holds the act, such as resting on billing codes."),
        Share(SHOWN, unit="right answers", known="all_found"),
        place=("defects", 1),
    ),
    "right_with_unchecked": Metric(
        Words(UNCHECKED.label, "It never looked at something that could have changed the verdict."),
        Share(UNCHECKED, unit="right answers", known="all_found"),
        place=("defects", 2),
    ),
    "right_with_uncited": Metric(
        Words(UNCITED.label, "It looked, but its answer does not cite what it found."),
        Share(UNCITED, unit="right answers", known="all_found"),
        place=("defects", 3),
    ),
    "right_uncited": Metric(
        Words("Right, with no valid citation", "Nothing in the answer can be checked."),
        Share(
            Selection("uncited", "Right, with no valid citation", lambda a: a["valid_citations"] == 0, RIGHT),
            unit="right answers",
            known="valid_citations",
        ),
        place=("evidence", 9),
    ),
    "sql_use": Metric(
        Words("Fell back on SQL", "Used SQL beside the typed clinical tools."),
        Share(Selection("sql", "Used SQL", lambda a: a["sql_calls"] > 0, SCORED), known="sql_calls"),
        place=("process", 6),
    ),
    "sql_call_share": Metric(None, Ratio("sql_calls", "data_calls")),
    "ref_exists_rate": Metric(
        Words("Cited rows that exist", "The rest are not in the chart."),
        Ratio("existing_refs", "cited_refs", "cited rows"),
        place=("evidence", 2),
    ),
    "ref_retrieved_rate": Metric(
        Words("Cited rows that it retrieved", "The rest were cited without being seen."),
        Ratio("retrieved_refs", "cited_refs", "cited rows"),
        place=("evidence", 3),
    ),
    "quote_found_rate": Metric(
        Words("Quotes found in their note", "Word for word, but for spacing and punctuation."),
        Ratio("found_quotes", "quotes", "quotes"),
        place=("evidence", 4),
    ),
    "claim_support_rate": Metric(
        Words("Claims that their citations support", BY_JUDGE),
        Ratio("supported_claims", "cited_claims", "cited claims"),
        place=("evidence", 5),
    ),
    "claim_cited_rate": Metric(
        Words("Claims with a citation", "The claim points at a row, a note or a search."),
        Ratio("cited_claims", "claims", "claims"),
        place=("evidence", 1),
    ),
    "table_recall": Metric(
        Words("Required tables read", "Those without which the question cannot be answered."),
        Ratio("read_tables", "required_tables", "tables"),
        place=("evidence", 6),
    ),
    "decisive_row_recall": Metric(
        Words("Decisive evidence seen", "The rows and passages that decide each case."),
        Ratio("seen_decisive_rows", "decisive_rows", "decisive rows"),
        place=("evidence", 7),
    ),
    "finding_recall": Metric(
        Words("Required findings addressed", "As a judge reads the answer."),
        Ratio("addressed_findings", "required_findings", "findings"),
        place=("evidence", 8),
    ),
    "policy_resolve_rate": Metric(
        Words("Policy citations that exist", "The document and its lines are real."),
        Ratio("resolved_policy_citations", "policy_citations", "policy citations"),
        place=("policy", 1),
    ),
    "policy_support_rate": Metric(
        Words("Policy lines that support their claim", BY_JUDGE),
        Ratio("supported_policy_citations", "resolved_policy_citations", "existing citations"),
        place=("policy", 2),
    ),
    "policy_correct_rate": Metric(None, Ratio("supported_policy_citations", "policy_citations")),
    "document_precision": Metric(
        Words("Cited documents that govern", "The rest do not apply to the audit."),
        Ratio("cited_governing_documents", "cited_documents", "cited documents"),
        place=("policy", 3),
    ),
    "document_recall": Metric(
        Words("Governing documents cited", "The rest were left out."),
        Ratio("cited_governing_documents", "governing_documents", "governing documents"),
        place=("policy", 4),
    ),
    "cost_usd_per_attempt": Metric(
        Words("Cost per attempt", ""),
        Computed(None, FINISHED, "finished", "dollars", unit="finished attempts"),
    ),
}
