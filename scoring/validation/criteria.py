"""The pass criteria other than the target. Delegation, and so the monitor, and the summary all ask here."""

from collections.abc import Mapping, Sequence
from typing import Any

from scoring.validation.ranges import Range, complement, gap, rate, share_of

Counts = Mapping[str, Range]
# A figure that equals its limit meets it, whatever floats make of the two.
PLACES = 9
WORDS = {
    "min_accuracy": "right verdicts for at least {:g}% of patients",
    "min_share_accepted": "an accepted verdict for at least {:g}% of patients",
    "max_rate_gap": "a measure's rate within {:g} points of the references'",
}


def accuracy_of(patients: Range, wrong: Range) -> Range | None:
    return complement(rate(wrong, patients))


def measure_of(counts: Counts) -> dict[str, Range | None]:
    rates = {who: share_of(counts[f"{who}_yes"], counts[f"{who}_no"]) for who in ("system", "reference")}
    return rates | {"gap": gap(*rates.values())}


def assess(
    limits: Mapping[str, float], counts: Counts, scenarios: Sequence[Counts], accepted: Range | None
) -> list[dict[str, Any]]:
    """`scenarios` has the counts of each that `counts` covers. `met` is None where the figures cannot say."""
    figures = {
        "min_accuracy": accuracy_of(counts["patients"], counts["wrong"]),
        "min_share_accepted": accepted,
        "max_rate_gap": _widest([measure_of(one)["gap"] for one in scenarios]),
    }
    found = []
    for name, figure in figures.items():
        if (limit := limits.get(name)) is not None:
            sign = 1 if name.startswith("min") else -1
            ends = {sign * round(end - limit, PLACES) >= 0 for end in figure or ()}
            met = ends.pop() if len(ends) == 1 else None
            found.append({"name": name, "limit": limit, "found": figure, "met": met})
    return found


def unmet_words(assessed: Sequence[Mapping[str, Any]]) -> str | None:
    """One that is not shown to be met is unmet."""
    unmet = (one for one in assessed if not one["met"])
    return "; ".join(WORDS[one["name"]].format(one["limit"] * 100) for one in unmet) or None


def _widest(gaps: Sequence[Range | None]) -> Range | None:
    known = [one for one in gaps if one]
    if not known or len(known) < len(gaps):
        return None
    return Range(max(one.low for one in known), max(one.high for one in known))
