"""How later attempts differ from the validation's. It needs no label, so it warns before a check is back."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from chartaudit.study.answers import VERDICTS
from scoring.monitor.records import Traits

FEWEST_CASES = 20
CHANCE = 0.01
"""That a period like the validation is flagged. Its measures share it."""
LEAST_SHARE, LEAST_CONFIDENCE = 0.1, 0.05


class Shift(NamedTuple):
    kind: str
    measure: str
    validation: float
    value: float
    p_value: float
    shifted: bool = False


def periods_of(by_month: Mapping[str, Sequence[Traits]]) -> Iterator[tuple[list[str], list[Traits]]]:
    """Months in order, joined until they hold enough cases. Shifted dates leave a case or two in each."""
    months, cases = list[str](), list[Traits]()
    for month in sorted(by_month):
        months, cases = [*months, month], [*cases, *by_month[month]]
        if len(cases) >= FEWEST_CASES:
            yield months, cases
            months, cases = [], []
    if cases:
        yield months, cases


def shifts_of(before: Sequence[Traits], now: Sequence[Traits]) -> list[Shift]:
    # Imported here, since every job is defined with monitoring's steps and few have a use for it.
    from scipy.stats import fisher_exact, mannwhitneyu

    def share(kind: str, measure: str, holds: Callable[[Traits], bool]) -> Shift:
        then, later = sum(map(holds, before)), sum(map(holds, now))
        chance = fisher_exact(np.array([[then, len(before) - then], [later, len(now) - later]])).pvalue
        return Shift(kind, measure, then / len(before), later / len(now), float(chance))

    def verdict(name: str | None) -> Shift:
        return share("verdict", name or "no_answer", lambda one: one.verdict == name)

    def table(name: str) -> Shift:
        return share("coverage", name, lambda one: name in one.tables)

    found = [*map(verdict, (*VERDICTS, None)), share("diligence", "no_defect", lambda one: one.diligent)]
    found += map(table, sorted({name for one in (*before, *now) for name in one.tables} - {"patients"}))
    found.append(share("coverage", "all_mapped", lambda one: one.mapped))
    # As where it is accepted, a verdict with no confidence has 0.
    then, later = ([one.confidence or 0 for one in some if one.verdict] for some in (before, now))
    if then and later:
        chance = mannwhitneyu(then, later).pvalue if len({*then, *later}) > 1 else 1
        found.append(Shift("confidence", "mean", fmean(then), fmean(later), float(chance)))

    def is_shifted(one: Shift) -> bool:
        least = LEAST_CONFIDENCE if one.kind == "confidence" else LEAST_SHARE
        return one.p_value <= CHANCE / len(found) and round(abs(one.value - one.validation), 9) >= least

    return [one._replace(shifted=is_shifted(one)) for one in found]
