"""A validation summary's figures. Each count passes through `shown` once, and all else follows from that."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from scoring.scorecard.acceptance import flawless_needed
from scoring.scorecard.intervals import wilson
from scoring.scorecard.rows import ALL
from scoring.validation.criteria import accuracy_of, assess, measure_of
from scoring.validation.groups import AGE_BANDS, NOT_RECORDED, OTHERS
from scoring.validation.ranges import Range, Shown, banded, exact, rate
from scoring.validation.tallies import Tally

Json = dict[str, Any]
MOST_FAILURES = 5
TERMS = ("threshold", "bound", "errors", "summary", "shortfall")


def summaries(tallies: Sequence[Tally], criteria: Mapping[str, float], *, hide: bool) -> list[Json]:
    """With `hide`, no count under 11 can be read or worked out."""
    found = [_figures(tally, hide) for tally in tallies]
    by_system = defaultdict(list)
    for summary in found:
        if summary["scenario"] != ALL:
            by_system[summary["system"]].append(summary)
    for summary, tally in zip(found, tallies, strict=True):
        parts = by_system[tally.system]
        pooled = tally.scenario == ALL and len(parts) > 1
        least = flawless_needed(tally.ruling["target"])
        # A pass of the whole, beside a miss of a part, could give away that part's errors.
        withheld = hide and pooled and any(part["counts"]["patients"].high >= least for part in parts)
        summary |= _decision(tally.ruling, hide, withheld)
        summary["criteria"] = _criteria(summary, parts if tally.scenario == ALL else [summary], criteria)
        summary["passed"] = _all([one["met"] for one in summary["criteria"]])
    return found


def _figures(tally: Tally, hide: bool) -> Json:
    shown = banded if hide else exact
    counts = {name: shown(count) for name, count in tally.counts.items()}
    failures = [(text, shown(count)) for text, count in (tally.unworded if hide else tally.failures).items()]
    # Chosen and ordered by what is shown, since an order by the exact counts would tell more.
    commonest = sorted((one for one in failures if one[1].low), key=lambda one: (-one[1].low, one[0]))
    return {
        "system": tally.system,
        "scenario": tally.scenario,
        "counts": counts,
        **_accuracy(counts["patients"], counts["wrong"]),
        "measure": measure_of(counts),
        "groups": {name: _groups(groups, shown, hide) for name, groups in tally.groups.items()},
        "failures": commonest[:MOST_FAILURES],
        "sources": {source: shown(count) for source, count in sorted(tally.sources.items())},
    }


def _accuracy(patients: Range, wrong: Range) -> Json:
    right = accuracy_of(patients, wrong)
    ends = right and [_wilson(share, patients.low)[end] for end, share in enumerate(right)]
    return {"accuracy": right, "interval": ends}


@lru_cache(maxsize=4096)
def _wilson(share: float, size: float) -> tuple[float, float]:
    """Thousands of small groups have the same few counts."""
    low, high = wilson(share, size)
    return float(low), float(high)


def _groups(groups: Mapping[str, tuple[int, int, int]], shown: Shown, hide: bool) -> list[Json]:
    """A small group's very name would say that it has a patient, so it joins the others."""
    named = {name: counts for name, counts in groups.items() if name != OTHERS and shown(counts[0]).low}
    order = [*reversed(AGE_BANDS.values()), NOT_RECORDED]
    names = sorted(named, key=lambda name: (order.index(name) if name in order else -1, name))
    rows: list[tuple[str, Sequence[int]]] = [(name, named[name]) for name in names]
    rest = [counts for name, counts in groups.items() if name not in named]
    if rest or hide:
        rows.append((OTHERS, [sum(counts[place] for counts in rest) for place in range(3)]))
    return [
        {"group": name, "patients": patients, "wrong": wrong, "defective": defective}
        | _accuracy(patients, wrong)
        for name, counts in rows
        for patients, wrong, defective in [map(shown, counts)]
    ]


def _decision(ruling: Mapping[str, Any], hide: bool, withheld: bool) -> Json:
    """The bound gives the errors, and the reason for a miss brackets them, so `hide` leaves out both."""
    if withheld:
        return {"target": ruling["target"], "met": None, "withheld": True, "preview": False, "accepted": None}
    met = ruling["result"] == "meets_target"
    waits = ruling["result"] == "not_yet_judged"
    return {
        **{name: ruling[name] for name in ("target", "preview", "to_change")},
        "met": None if waits else met,
        "accepted": (banded if hide else exact)(ruling["accepted"]) if met else None,
        # With the cases that lack a reference, where the delegation table counts them.
        "among": (banded if hide else exact)(ruling["patients"]) if met else None,
        **({"threshold": ruling["threshold"] if met else None} if hide else {n: ruling[n] for n in TERMS}),
    }


def _criteria(summary: Json, parts: Sequence[Json], limits: Mapping[str, float]) -> list[Json]:
    accepted = summary["accepted"] and rate(summary["accepted"], summary["among"])
    share, bound = exact(0) if summary["met"] is False else accepted, summary.get("bound")
    target = {"name": "target_error", "limit": summary["target"], "found": bound and Range(bound, bound)}
    others = assess(limits, summary["counts"], [part["counts"] for part in parts], share)
    return [target | {"met": summary["met"]}, *others]


def _all(answers: Sequence[bool | None]) -> bool | None:
    return False if False in answers else None if None in answers else True
