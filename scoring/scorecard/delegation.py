"""What each system can be trusted with, or what must change before that can be said."""

import math
from collections.abc import Iterator
from typing import Any

import pandas as pd

from chartaudit.study.systems import BUILT_IN_SYSTEMS
from scoring.coverage import PROVISIONAL_BELOW
from scoring.scorecard.acceptance import flawless_needed, one_a_patient
from scoring.scorecard.bound import Choice, choose
from scoring.scorecard.rows import SCOPE, Context
from scoring.scorecard.selections import ANY_DEFINITE, UNGRADED
from scoring.tables import frame

COLUMNS = {
    **dict.fromkeys(SCOPE, "string"),
    "target": "Float64",
    **dict.fromkeys(("patients", "definite", "ungraded"), "Int64"),
    "threshold": "Float64",
    **dict.fromkeys(("accepted", "errors"), "Int64"),
    **dict.fromkeys(("share", "bound"), "Float64"),
    "patients_needed": "Int64",
    "result": "string",
    **dict.fromkeys(("counts_unreferenced", "preview", "recommended"), "boolean"),
    **dict.fromkeys(("summary", "to_change"), "string"),
    **dict.fromkeys(("trace_clean_threshold", "trace_clean_share", "trace_clean_bound"), "Float64"),
}
NEED_THE_JUDGE = ("threshold", "accepted", "errors", "share", "bound", "patients_needed")
UNSETTLED = "Have clinicians settle the cases without a reference: the target is missed if those are wrong."


def delegation(rows: pd.DataFrame, context: Context) -> pd.DataFrame:
    rows = rows[[*SCOPE, "cluster", "case_id", "patient", "trial", "finished", "reference"]].assign(
        confidence=rows["confidence"],
        definite=ANY_DEFINITE.holds(rows),
        bad=(rows["accuracy"] != 1) | (rows["defect"] != 0),
        ungraded=UNGRADED.holds(rows),
        trace_bad=rows["trace_clean_accuracy"] != 1,
        referenced=rows["reference"].notna(),
        provisional=rows["case_id"].isin(context.provisional),
        listed=rows["cluster"].isin(context.listed),
        unjudged=rows["unjudged"],
        rewarded=rows["rewarded"] == 1,
        from_file=rows["from_file"],
    )
    shares = ["finished", "referenced", "provisional", "listed", "unjudged", "rewarded", "from_file"]
    states = rows.groupby(SCOPE)[shares].mean().reset_index()
    samples = dict(list(one_a_patient(rows[rows["referenced"]]).groupby(SCOPE)))
    everyone = {} if rows["referenced"].all() else dict(list(one_a_patient(rows).groupby(SCOPE)))
    found = []
    for state in states.to_dict("records"):
        system, scenario = state["system"], state["scenario"]
        row = _figures(samples.get((system, scenario), rows[:0]), context.target_error)
        if state["unjudged"]:
            row |= dict.fromkeys(NEED_THE_JUDGE) | {"result": "not_yet_judged"}
        if state["from_file"]:
            row = {name: row[name] for name in ("target", "patients", "definite")}
            row |= {"ungraded": None, "result": "route_unknown"}
        changes = list(_changes(system, state, row["ungraded"], context))
        if row["result"] == "meets_target" and PROVISIONAL_BELOW <= state["referenced"] < 1:
            # Cases without a reference tend to be the hardest, so a recommendation counts them as errors.
            cautious = _figures(everyone[system, scenario], context.target_error)
            if cautious["result"] == "meets_target":
                row = cautious | {"counts_unreferenced": True}
            else:
                changes.append(UNSETTLED)
        row = {"counts_unreferenced": False} | row
        row |= {"system": system, "scenario": scenario, "to_change": " ".join(changes) or None}
        row |= {"preview": bool(changes), "recommended": row["result"] == "meets_target" and not changes}
        found.append(row | {"summary": _summary(row)})
    return frame(found, COLUMNS)


def _figures(sample: pd.DataFrame, target: float) -> dict[str, Any]:
    definite, patients = sample["definite"].to_numpy(), len(sample)
    confidence, bad, trace_bad, ungraded = (
        sample[name].to_numpy()[definite] for name in ("confidence", "bad", "trace_bad", "ungraded")
    )
    row = {"target": target, "patients": patients, "definite": len(bad), "ungraded": int(ungraded.sum())}
    if not len(bad):
        return row | {"result": "no_definite_verdicts"}
    choice, by_code = choose(confidence, bad, target), choose(confidence, trace_bad, target)
    hopeful = choose(confidence, bad & ~ungraded, target) if ungraded.any() else choice
    return {
        **row,
        **choice._asdict(),
        "share": choice.accepted / patients,
        "patients_needed": choice.needed and math.ceil(choice.needed * patients / len(bad)),
        "result": _result(choice, hopeful),
        "trace_clean_threshold": by_code.threshold,
        "trace_clean_share": by_code.accepted / patients,
        "trace_clean_bound": by_code.bound,
    }


def _result(choice: Choice, hopeful: Choice) -> str:
    """`hopeful` is the choice if every ungraded answer turned out clean."""
    if choice.meets_target:
        return "meets_target"
    if hopeful.meets_target or (hopeful.needed and not choice.needed):
        return "ungraded"
    return "too_few_cases" if choice.needed else "too_many_errors"


def _changes(system: str, state: dict[Any, float], ungraded: int, context: Context) -> Iterator[str]:
    if system in BUILT_IN_SYSTEMS:
        yield "Evaluate a real system: this one is scripted."
    if state["from_file"]:
        yield "Have it work the cases through chartaudit's tools, so that its route is seen."
    if state["rewarded"]:
        yield "Evaluate it on cases whose rewards it could not see."
    if context.synthetic:
        yield "Use real records (under [data]): these patients are synthetic."
    if state["listed"]:
        yield "Let chartaudit sample the cases: a given list may not have the cohort's own mix."
    elif context.stratified:
        yield 'Set cases.sampling = "natural": a stratified sample does not have the cohort\'s own mix.'
    if state["referenced"] < PROVISIONAL_BELOW:
        yield f"Get references for {PROVISIONAL_BELOW:.0%} of the cases, from a panel or from clinicians."
    if state["provisional"]:
        yield "Replace provisional references: use a panel of three model families, or clinicians."
    if state["finished"] < 1:
        yield "Finish the attempts that failed or remain."
    if state["unjudged"]:
        yield "Let the judge finish: the next run goes on from where it stopped."
    if ungraded and not context.judged:
        yield "Add a [judge]: an ungraded answer is not known to be clean."


def _summary(row: dict[str, Any]) -> str:
    target = f"{row['target'] * 100:g}%"
    if row["result"] == "route_unknown":
        return (
            "Its verdicts came in a file, so its route is unknown, and none is known to be free of defects."
        )
    if row["result"] == "not_yet_judged":
        return f"Not yet judged. Whether it meets a target of {target} is unknown until the judge finishes."
    if row["result"] == "no_definite_verdicts":
        return (
            f"No definite verdict among {row['patients']} scored patients. "
            f"A target of {target} takes at least {flawless_needed(row['target'])}."
        )
    which = f"with a confidence of {row['threshold']:g} or more" if row["threshold"] else "of any confidence"
    bound = f"{row['bound']:.1%}"
    if row["result"] == "meets_target":
        start = "Accept" if row["recommended"] else "As a preview only, the target is met by"
        return (
            f"{start} its definite verdicts {which}: {row['accepted']} of {row['patients']} patients "
            f"({row['share']:.0%}). At most {bound} are wrong or defective, with 95% confidence."
        )
    seen = (
        f"{row['errors']} of its {row['accepted']} definite verdicts {which} are not known to be right and "
        f"clean, which bounds the error at {bound}."
    )
    if row["result"] == "ungraded":
        return f"{row['ungraded']} right answers are ungraded, so they count as errors. {seen}"
    if row["result"] == "too_few_cases":
        return (
            f"Too few cases. {seen} At these rates, {target} takes about {row['patients_needed']} patients."
        )
    return f"Too many errors for a target of {target}. {seen}"
