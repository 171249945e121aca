"""What the pages are told about attempts and metrics, so that they decide nothing themselves."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from scoring.report.about import Json
from scoring.report.complication_words import COMPLICATION_WORDS
from scoring.scorecard import selections
from scoring.scorecard.acceptance import accepted, flawless_needed, is_error
from scoring.scorecard.calibration import bin_of
from scoring.scorecard.measures import Computed, Metric, Share
from scoring.scorecard.metrics import METRICS
from scoring.scorecard.rows import ALL, of_cases, prepared
from scoring.scorecard.selections import Selection
from scoring.twins import TWIN_LISTS, twin_lists

ACCEPTED = Selection("accepted", "Accepted", lambda a: a["accepted"] & (a["scenario"] != ALL), in_menu=False)
POOLED = Selection("pooled", "Accepted", lambda a: a["accepted"] & (a["scenario"] == ALL), in_menu=False)
LISTED = [
    selections.PLANNED,
    selections.SHORTCUT,
    selections.CONFIDENT_AND_WRONG,
    selections.SCORED,
    selections.RIGHT,
    selections.WRONG,
    selections.UNGRADED,
    selections.UNTOLD,
    *(metric.measure.opens for metric in METRICS.values() if metric.words),
    selections.SCORED_DEFINITE,
    selections.ANY_DEFINITE,
    selections.NO_ANSWER,
    selections.FAILED,
    selections.UNSCORED,
    ACCEPTED,
    POOLED,
    Selection("accepted_errors", "Errors among the accepted", is_error, ACCEPTED, in_menu=False),
    Selection("pooled_errors", "Errors among the accepted", is_error, POOLED, in_menu=False),
]
# The pages get the flags in place of these, and so cannot count in a way of their own.
GRADES = ["correct", "trace_defect", "defect", "defect_kind", "published_defect", "unjudged"]
# The lists that the first page counts. These counts are published.
TALLIED = ("right", "shortcut", "shown", "unchecked", "not_cited", "ungraded", "sure", "confident")


def flags_of(tables: Mapping[str, pd.DataFrame], about: Json) -> tuple[pd.DataFrame, Json]:
    """The attempts with their flags, and the page's own, none of which is a patient's."""
    attempts = flagged(tables["attempts"], tables["cases"], tables["delegation"], bool(about["judges"]))
    return attempts, page_flags(tallies_of(attempts), about)


def tallies_of(attempts: pd.DataFrame) -> Json:
    """By system, from its flagged attempts."""
    tallies = attempts.groupby("system")[[f"in_{name}" for name in TALLIED]].sum().set_axis(TALLIED, axis=1)
    return {str(system): counts for system, counts in tallies.to_dict("index").items()}


def page_flags(tallies: Json, about: Json) -> Json:
    lists = {one.name: {"label": one.label, "in_menu": one.in_menu} for one in LISTED}
    for name, label in TWIN_LISTS.items():
        lists[name] = {"label": label, "in_menu": name == "twins", "of_twins": True}
    return {
        "metrics": {name: _shown_as(name, m) | m.words._asdict() for name, m in METRICS.items() if m.words},
        "complications": {name: words._asdict() for name, words in COMPLICATION_WORDS.items()},
        "lists": lists,
        "tallies": tallies,
        "high_confidence": selections.HIGH_CONFIDENCE,
        "flawless_needed": flawless_needed(about["target_error"]),
    }


def flagged(
    attempts: pd.DataFrame, cases: pd.DataFrame, delegation: pd.DataFrame, judged: bool
) -> pd.DataFrame:
    """With each one's `outcome`, `bin` of confidence and `complications`, and `in_NAME` for each list."""
    numbered = attempts.assign(number=attempts.index)
    rows, twins = (prepared(numbered, *of_cases(cases), judged=judged, twins=kind) for kind in (False, True))
    rows["accepted"] = accepted(rows, delegation)
    # An attempt has a row under its scenario, and one under all.
    held = pd.DataFrame({one.name: one.holds(rows) for one in (*LISTED, selections.CONFIDENT)})
    lists = held.groupby(rows["number"].astype(int)).any().reindex(attempts.index, fill_value=False)
    lists = lists.assign(**twin_lists(attempts, cases)).add_prefix("in_")
    once = pd.concat([rows, twins]).drop_duplicates("number").sort_values("number").set_axis(attempts.index)
    had = cases.set_index("case_id").reindex(columns=["complications"])["complications"]
    added = {
        "outcome": _outcomes(once, judged),
        "bin": bin_of(once),
        "complications": attempts["case_id"].map(had),
    }
    return attempts.drop(columns=GRADES).join(lists).assign(**added)


def _outcomes(rows: pd.DataFrame, judged: bool) -> pd.Series:
    """The first that holds."""
    outcomes = {
        "failed": selections.FAILED.holds(rows),
        "unscored": selections.UNSCORED.holds(rows),
        "no_answer": selections.NO_ANSWER.holds(rows),
        "wrong": selections.WRONG.holds(rows),
        "route_unknown": rows["from_file"],
        "shortcut": selections.SHOWN.holds(rows),
        "unchecked": selections.UNCHECKED.holds(rows),
        "uncited": selections.UNCITED.holds(rows),
        "unjudged": rows["unjudged"],
        "ungraded": (selections.UNGRADED if judged else selections.UNTOLD).holds(rows),
    }
    clean = "defect_free" if judged else "trace_clean"
    return pd.Series(np.select(list(outcomes.values()), list(outcomes), clean), rows.index)


def _shown_as(name: str, metric: Metric) -> Json:
    measure = metric.measure
    shown: Json = {"opens": measure.opens.name, "unit": measure.unit, "place": metric.place}
    shown |= {"format": "share", "over": f"{name}_n"}
    if isinstance(measure, Share):
        return shown | {"over": measure.interval_over or shown["over"], "needs_judge": measure.needs_judge}
    if isinstance(measure, Computed):
        return shown | {"over": measure.over or shown["over"], "format": measure.format}
    return shown
