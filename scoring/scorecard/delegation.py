"""What each system can be trusted with, or what must change before that can be said."""

import math
from collections import Counter, defaultdict
from typing import Any

import pandas as pd
from numpy.typing import NDArray

from chartaudit.study.systems import BUILT_IN_SYSTEMS
from scoring.coverage import PROVISIONAL_BELOW
from scoring.scorecard.acceptance import flawless_needed, is_error, one_a_patient
from scoring.scorecard.bound import Choice, choose
from scoring.scorecard.obstacles import NO_JUDGE, UNSETTLED, State, obstacles, reference_words
from scoring.scorecard.rows import ALL, SCOPE, Context
from scoring.scorecard.selections import ANY_DEFINITE, UNGRADED
from scoring.tables import frame
from scoring.validation.criteria import Counts, assess, unmet_words
from scoring.validation.ranges import Range, exact
from scoring.validation.tallies import counts_of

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
    **dict.fromkeys(("summary", "to_change", "shortfall", "unmet", "references"), "string"),
    **dict.fromkeys(("trace_clean_threshold", "trace_clean_share", "trace_clean_bound"), "Float64"),
}
COUNTED = ("verdict", "accuracy", "defect")
SAMPLED = ("definite", "confidence", "bad", "trace_bad", "ungraded", "source", "accuracy", "defect")
Sample = dict[str, NDArray[Any]]
NEED_THE_JUDGE = ("threshold", "accepted", "errors", "share", "bound", "patients_needed")


def delegation(rows: pd.DataFrame, context: Context) -> pd.DataFrame:
    kept = ["cluster", "case_id", "patient", "trial", "finished", "reference", *COUNTED]
    rows = rows[[*SCOPE, *kept]].assign(
        confidence=rows["confidence"],
        definite=ANY_DEFINITE.holds(rows),
        bad=is_error(rows),
        ungraded=UNGRADED.holds(rows),
        trace_bad=rows["trace_clean_accuracy"] != 1,
        referenced=rows["reference"].notna(),
        provisional=rows["case_id"].isin(context.provisional),
        listed=rows["cluster"].isin(context.listed),
        sampled=~rows["cluster"].isin([*context.listed, *context.declared]),
        source=rows["case_id"].astype("string").map(context.sources),
        unjudged=rows["unjudged"],
        rewarded=rows["rewarded"] == 1,
        from_file=rows["from_file"],
    )
    shares = [
        "finished",
        "referenced",
        "provisional",
        "listed",
        "sampled",
        "unjudged",
        "rewarded",
        "from_file",
    ]
    states = rows.groupby(SCOPE)[shares].mean().reset_index()
    samples = _samples(rows[rows["referenced"]])
    everyone = {} if rows["referenced"].all() else _samples(rows)
    scopes = states[SCOPE].itertuples(index=False, name=None)
    counts = {scope: _counts(samples[scope]) for scope in scopes if context.criteria}
    found = []
    for state in states.to_dict("records"):
        system, scenario = state["system"], state["scenario"]
        row = _figures(sample := samples[system, scenario], context.target_error)
        if state["unjudged"]:
            row |= dict.fromkeys(NEED_THE_JUDGE) | {"result": "not_yet_judged"}
        if state["from_file"]:
            row = {name: row[name] for name in ("target", "patients", "definite")}
            row |= {"ungraded": None, "result": "route_unknown"}
        flags = {"scripted": system in BUILT_IN_SYSTEMS, "ungraded": bool(row["ungraded"])}
        changes = obstacles(State(**{name: state[name] for name in shares}, **flags), context)
        if row["result"] == "meets_target" and PROVISIONAL_BELOW <= state["referenced"] < 1:
            # Cases without a reference tend to be the hardest, so a recommendation counts them as errors.
            cautious = _figures(everyone[system, scenario], context.target_error)
            if cautious["result"] == "meets_target":
                row = cautious | {"counts_unreferenced": True}
            else:
                changes.append(UNSETTLED)
        row = {"counts_unreferenced": False} | row
        row |= {
            "system": system,
            "scenario": scenario,
            "to_change": " ".join(c.text for c in changes) or None,
        }
        row |= {"references": reference_words(Counter(sample["source"]))}
        row["unmet"] = _unmet(row, counts, context.criteria) if context.criteria else None
        passes = row["result"] == "meets_target" and not row["unmet"]
        row |= {"preview": bool(changes), "recommended": passes and not changes}
        found.append(row | {"summary": _summary(row), "shortfall": _shortfall(row)})
    return frame(found, COLUMNS)


def _samples(rows: pd.DataFrame) -> dict[Any, Sample]:
    """By scope. As arrays, since a large study has hundreds, and a table for each would take long."""
    picked = one_a_patient(rows)
    columns = {name: picked[name].to_numpy() for name in SAMPLED}
    columns |= {name: picked[name].to_numpy(object, na_value=None) for name in ("reference", "verdict")}  # type: ignore[call-overload]
    samples: dict[Any, Sample] = defaultdict(lambda: {name: values[:0] for name, values in columns.items()})
    for scope, places in picked.groupby(SCOPE).indices.items():
        samples[scope] = {name: values[places] for name, values in columns.items()}
    return samples


def _counts(sample: Sample) -> Counts:
    counted = counts_of([dict(zip(sample, row, strict=True)) for row in zip(*sample.values(), strict=True)])
    return {name: exact(count) for name, count in counted.items()}


def _unmet(row: dict[str, Any], counts: dict[Any, Counts], limits: dict[str, float]) -> str | None:
    """It stays out of `to_change`, which a restricted publication shows, since it could narrow a range."""
    system, scenario = row["system"], row["scenario"]
    parts = [
        counted
        for (name, part), counted in counts.items()
        if name == system and part != ALL and scenario in (ALL, part)
    ]
    share = Range(row["share"], row["share"]) if row["result"] == "meets_target" else None
    return unmet_words(assess(limits, counts[system, scenario], parts, share))


def _figures(sample: Sample, target: float) -> dict[str, Any]:
    definite, patients = sample["definite"], len(sample["definite"])
    confidence, bad, trace_bad, ungraded = (
        sample[name][definite] for name in ("confidence", "bad", "trace_bad", "ungraded")
    )
    row = {"target": target, "patients": patients, "definite": len(bad), "ungraded": int(ungraded.sum())}
    if not len(bad):
        return row | {"result": "no_definite_verdicts"}
    choice, by_code = choose(confidence, bad, target), choose(confidence, trace_bad, target)
    hopeful = choose(confidence, bad & ~ungraded, target) if ungraded.any() else choice
    needed = choice.needed or hopeful.needed
    return {
        **row,
        **choice._asdict(),
        "share": choice.accepted / patients,
        "patients_needed": needed and math.ceil(needed * patients / len(bad)),
        "result": _result(choice, hopeful),
        "hopeless": not (hopeful.meets_target or hopeful.needed),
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


def _shortfall(row: dict[str, Any]) -> str | None:
    """What the verdicts themselves lack. It is said at once, so that nobody pays a judge to learn it."""
    least, found = flawless_needed(row["target"]), []
    if row["definite"] < least:
        found.append(
            f"Take more patients: it has {row['definite']:,} yes or no verdicts, "
            f"and even a flawless system needs {least:,}."
        )
    elif row.get("patients_needed"):
        found.append(f"Take more patients: about {row['patients_needed']:,} in all, at these rates.")
    if row.get("hopeless"):
        found.append("Improve the system: at this rate of errors, more patients would still miss the target.")
    if row["result"] == "ungraded" and NO_JUDGE.text not in (row["to_change"] or ""):
        found.append("Have the ungraded answers graded: each counts as an error until then.")
    if row["unmet"]:
        found.append(f"Meet the other pass criteria: {row['unmet']}.")
    return " ".join(found) or None


def _summary(row: dict[str, Any]) -> str:
    target = f"{row['target'] * 100:g}%"
    if row["result"] == "route_unknown":
        return "Its verdicts came in a file, so its route is unknown. Approval needs the route."
    if row["result"] == "not_yet_judged":
        return f"Not yet judged. Whether it meets a target of {target} is unknown until the judge finishes."
    if row["result"] == "no_definite_verdicts":
        return f"It gave no yes or no verdict on {row['patients']} scored patients."
    sure = f" given with a confidence of {row['threshold']:.0%} or more" if row["threshold"] else ""
    bound = f"{row['bound']:.1%}"
    if row["result"] == "meets_target" and row["unmet"]:
        return (
            f"It meets the target of {target}, but has not shown {row['unmet']}. So nothing can be accepted."
        )
    if row["result"] == "meets_target":
        start = "Accept" if row["recommended"] else "As a preview only, the target is met by"
        return (
            f"{start} its yes and no verdicts{sure}: {row['accepted']} of {row['patients']} patients "
            f"({row['share']:.0%}). We can be 95% sure that at most {bound} of such verdicts are errors. "
            f"{row['references'] or ''}"
        ).strip()
    seen = (
        f"Of its {row['accepted']} yes and no verdicts{sure}, {row['errors']} "
        f"{'counts as an error' if row['errors'] == 1 else 'count as errors'}, "
        f"so the true rate could be as high as {bound}."
    )
    if row["result"] == "ungraded":
        return (
            f"Right answers count as errors until they are graded, and {row['ungraded']} await that. {seen}"
        )
    if row["result"] == "too_few_cases":
        return (
            f"Too few cases. {seen} At these rates, {target} takes about {row['patients_needed']} patients."
        )
    return f"Too many errors for a target of {target}. {seen}"
