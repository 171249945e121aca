"""get_lab_timeline. A blood test's bare name means blood, and the result says what that left out."""

from collections import Counter
from functools import lru_cache
from itertools import compress

from chartaudit.environment.arguments import Arguments
from chartaudit.environment.call_filter import CallFilter
from chartaudit.environment.chart_index import ChartIndex
from chartaudit.environment.names import lab_meanings, matcher, words
from chartaudit.environment.rows import Filter, listing, matching
from chartaudit.environment.timeline import Hits, Selection
from chartaudit.environment.tool import Found

LABS = ("labs",)
ANY_FLUID = ("any", "all")
BLOOD = ("blood", "serum", "plasma", "whole blood", "arterial", "venous")
# Cell counts, albumin and ketones are not here, since who asks for them often wants another fluid.
BLOOD_TESTS = {
    *("creatinine", "urea nitrogen", "glucose", "potassium", "sodium", "chloride", "bicarbonate"),
    *("total co2", "anion gap", "calcium", "magnesium", "phosphate", "lactate", "ph", "bilirubin"),
    *("hemoglobin", "hematocrit"),
}
OTHER_FLUIDS = ("urine", "ascites", "pleural", "cerebrospinal", "csf", "fluid", "stool", "marrow")
OTHER_TESTS = ("dehydrogenase", "methemoglobin", "carboxyhemoglobin", "a1c", "glycated")
LEFT_OUT = "For the tests in left_out, give their names, or a fluid."


def lab_timeline(index: ChartIndex, given: Arguments) -> Found:
    wanted = Filter(given.get("lab_name", ()), LABS, given.get("itemid", ()))
    scope, fluids = CallFilter(index, given), given.get("fluid", ())
    hits, header = matching(index, ("labevents",), scope, wanted)
    if not wanted.terms and not fluids:
        return listing(index, ("labevents",), hits, header, scope)
    line, positions = index.timeline("labevents"), hits.selections[0].positions if hits else ()
    tests = line.kinds("itemid", "label", "fluid", "category")
    codes = [tests.codes[at] for at in positions]
    passing, left_out = set(), Counter[str]()
    for code, count in Counter(codes).items():
        itemid, label, fluid, _ = test = tests.values[code]
        by_name = not wanted.terms or itemid in wanted.itemids
        named = by_name or any(_means(term, test[1:], bool(fluids)) for term in wanted.terms)
        if named and _is_of(fluid, fluids):
            passing.add(code)
        elif wanted.terms or wanted.itemids:
            left_out[f"{label} ({fluid})" if fluid else str(label)] += count
    if left_out:
        header |= {"left_out": dict(left_out), "notice": LEFT_OUT}
    kept = Selection(line, list(compress(positions, map(passing.__contains__, codes))))
    return listing(index, ("labevents",), Hits([kept]), header, scope)


@lru_cache(maxsize=4096)
def _means(term: str, names: tuple[str | None, ...], fluid_given: bool) -> bool:
    """The term and the row alone decide, so a call treats an invented row as it would a real one."""
    name = " ".join(filter(None, names))
    if not matcher(term, LABS)(name):
        return False
    if not BLOOD_TESTS.issuperset(lab_meanings(term)):
        return True
    return set(words(name).split()).isdisjoint(OTHER_TESTS if fluid_given else (*OTHER_TESTS, *OTHER_FLUIDS))


def _is_of(fluid: str | None, wanted: tuple[str, ...]) -> bool:
    """A result whose fluid is not recorded could be of any."""
    if not wanted or not fluid or any(one in ANY_FLUID for one in wanted):
        return True
    return any(matcher("blood" if one in BLOOD else one, LABS)(fluid) for one in wanted)
