"""Whether two systems differ on the cases that both were scored on."""

import gc
import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, product
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import special

from chartaudit.study.spared_imports import postponing
from scoring.scorecard.rows import ALPHA

# It takes half a second to import, and the corrections do not use it.
with postponing("scipy.stats"):
    from statsmodels.stats.multitest import multipletests

Floats = NDArray[np.float64]

# With fewer, even the smallest p-value of a sign-flip test could not pass Holm's correction for 20 systems.
ENOUGH_SCENARIOS = 14
# Sums are counted in parts of a case. This many lose nothing for any two numbers of trials up to 100.
MOST_PARTS = 10_000
DEFECT_COLUMNS = {"trace_clean_accuracy": "trace_defect", "defect_free_accuracy": "defect"}


class Difference(NamedTuple):
    cases: int
    scenarios: int
    rate_a: float = np.nan
    rate_b: float = np.nan
    difference: float = np.nan
    low: float = np.nan
    high: float = np.nan
    test: str | None = None
    p: float = np.nan
    only_a: int = 0
    only_b: int = 0
    mcnemar_p: float = np.nan
    better_a: int = 0
    better_b: int = 0


class Scores:
    """One accuracy, by case and system. `rows` holds each attempt once."""

    def __init__(self, rows: pd.DataFrame, metric: str, systems: Sequence[str]) -> None:
        keys, defect = ["cluster", "patient", "case_id", "system"], DEFECT_COLUMNS.get(metric)
        read = dict.fromkeys([*keys, "trial", "accuracy", metric, defect or metric])
        rows = rows.loc[rows["scored"], list(read)].sort_values("trial")
        cases = rows.groupby(keys)
        self.means = cases[metric].mean().unstack().reindex(columns=list(systems))
        self._means = self._at_best = _by_system(self.means, systems)
        self._firsts = _by_system(cases[metric].first().unstack(), systems)
        self._scenario, self._patient = (self.means.index.codes[level] for level in (0, 1))  # type: ignore[attr-defined]
        if defect:
            hopeful = rows.assign(clean=rows["accuracy"] * (rows[defect] != 1)).groupby(keys)["clean"]
            self._at_best = _by_system(hopeful.mean().unstack(), systems)

    def difference(self, a: str, b: str) -> Difference:
        """A judge's backlog is no difference, so `p` allows for the trailing system's ungraded answers."""
        found = self._difference(a, b, self._means)
        trailing = b if found.difference > 0 else a
        if not found.cases or np.array_equal(self._at_best[trailing], self._means[trailing], equal_nan=True):
            return found
        least = self._difference(a, b, self._means | {trailing: self._at_best[trailing]})
        return found._replace(p=max(found.p, least.p if least.difference * found.difference > 0 else 1.0))

    def _difference(self, a: str, b: str, means: Mapping[str, Floats]) -> Difference:
        ours, theirs = means[a], means[b]
        shared = ~np.isnan(ours - theirs)
        if not shared.any():
            return Difference(0, 0)
        gaps = (ours - theirs)[shared]
        scenarios, patients = _totals(gaps, self._scenario[shared]), _totals(gaps, self._patient[shared])
        first = (self._firsts[a] - self._firsts[b])[shared]
        only_a, only_b = int((first > 0).sum()), int((first < 0).sum())
        mean = float(gaps.mean())
        low, high = _patient_interval(*patients)
        if (count := len(scenarios[0])) == 1:
            plain = len(patients[0]) == len(gaps) and np.array_equal(first, gaps)
            test, p = "mcnemar" if plain else "patient sign-flip", sign_flip(patients[0])
        else:
            error, freedom = _clustered_error(*scenarios)
            half = error * float(special.stdtrit(freedom, 1 - ALPHA / 2))
            low, high = min(low, mean - half), max(high, mean + half)
            if count >= ENOUGH_SCENARIOS:
                test, p = "scenario sign-flip", sign_flip(scenarios[0])
            else:
                # A few scenarios can agree by chance, so the patients must show the difference too.
                by_scenario = 2 * special.stdtr(freedom, -abs(mean) / error) if error else 0
                test, p = "scenario t", max(float(by_scenario), sign_flip(patients[0]))
        rates = float(ours[shared].mean()), float(theirs[shared].mean())
        ends = max(min(low, mean), -1.0), min(max(high, mean), 1.0)
        mcnemar_p = mcnemar(only_a, only_b)
        better = int((gaps > 0).sum()), int((gaps < 0).sum())
        return Difference(len(gaps), count, *rates, mean, *ends, test, p, only_a, only_b, mcnemar_p, *better)


def pairwise(rows: pd.DataFrame, ranked: Sequence[str], metrics: Sequence[str]) -> pd.DataFrame:
    """Each pair of ranked systems, the higher first. The pairs of one metric are corrected together."""
    found: list[tuple[Any, ...]] = []
    for metric in metrics if len(ranked) > 1 else ():
        scores = Scores(rows, metric, ranked)
        found += [(metric, a, b, *scores.difference(a, b)) for a, b in combinations(ranked, 2)]
    types = dict.fromkeys(("metric", "system_a", "system_b"), "str") | {
        name: kind if kind in (int, float) else "str" for name, kind in Difference.__annotations__.items()
    }
    table = pd.DataFrame(found, columns=list(types)).astype(types)
    for name in ("p", "mcnemar_p"):
        by_metric = table[name].fillna(1).groupby(table["metric"])
        for suffix, method in (("holm", "holm"), ("bh", "fdr_bh")):
            table[f"{name}_{suffix}"] = by_metric.transform(_corrected, method)
    return table.join(findings(table))


def leaves_out_zero(pairs: pd.DataFrame) -> pd.Series:
    return ((pairs["low"] > 0) | (pairs["high"] < 0)).fillna(False).astype(bool)


def findings(pairs: pd.DataFrame) -> pd.DataFrame:
    """Whether each pair is `clear`, with an interval that leaves out zero exactly if it is.

    The pair's own interval does not allow for the other pairs, so it is widened where the test finds
    nothing, which can only raise its coverage. A test that finds what the interval does not is `undercut`.
    """
    passes = (pairs["p_holm"] < ALPHA).fillna(False).astype(bool)
    clear = passes & leaves_out_zero(pairs)
    low, high = pairs["low"].astype(float), pairs["high"].astype(float)
    shown = {"shown_low": low.where(clear, low.clip(upper=0)), "shown_high": high.where(clear, high.clip(0))}
    return pd.DataFrame({"clear": clear, "undercut": passes & ~clear, **shown})


def tiers(ranks: pd.Series, pairs: pd.DataFrame, p: str) -> pd.Series:
    """Down the ranking, a system that does worse than its tier's leader starts the next tier."""
    worse = pairs[(pairs[p] < ALPHA) & (pairs["difference"] > 0)]
    apart = set(zip(worse["system_a"], worse["system_b"], strict=True))
    found: dict[str, int] = {}
    tier, leaders = 0, list[str]()
    for _, tied in ranks.dropna().groupby(ranks):
        if apart.issuperset(product(leaders, tied.index)):
            tier, leaders = tier + 1, list(tied.index)
        found |= dict.fromkeys(tied.index, tier)
    return pd.Series(found, ranks.index, dtype="Int64")


def mcnemar(only_a: int, only_b: int) -> float:
    """The exact test's p, from the cases that only one of the two got right."""
    return min(2 * float(special.bdtr(min(only_a, only_b), only_a + only_b, 0.5)), 1.0)


def sign_flip(totals: Floats) -> float:
    """The share of all ways of signing these totals whose sum is as far from zero as theirs."""
    parts = math.lcm(*map(_parts, set(totals.tolist())))
    steps = np.rint(totals * min(parts, MOST_PARTS)).astype(int)
    if not steps.sum():
        return 1.0
    steps = steps[steps != 0] // np.gcd.reduce(steps)
    # The sum of the steps that come up positive has a distribution whose transform is a product.
    length = int(abs(steps).sum()) + 1
    angles = -2j * np.pi * np.fft.rfftfreq(length)
    transform = np.ones_like(angles)
    for size, count in zip(*np.unique(abs(steps), return_counts=True), strict=True):
        transform *= ((1 + np.exp(angles * size)) / 2) ** count
    smaller = min(steps[steps > 0].sum(), -steps[steps < 0].sum())
    tail = np.fft.irfft(transform, length)[: smaller + 1].sum()
    return float(np.clip(2 * tail, max(2.0 ** (1 - len(steps)), 1e-12), 1))


@lru_cache(maxsize=4096)
def _parts(total: float) -> int:
    return Fraction(total).limit_denominator(MOST_PARTS).denominator


def _corrected(p: pd.Series, method: str) -> Any:
    # statsmodels collects garbage in each call of Holm's method, which takes long once Dagster is loaded.
    gc.freeze()
    try:
        return multipletests(p, method=method)[1]
    finally:
        gc.unfreeze()


def _by_system(table: pd.DataFrame, systems: Sequence[str]) -> dict[str, Floats]:
    return dict(zip(systems, table.reindex(columns=list(systems)).to_numpy(float).T, strict=True))


def _totals(gaps: Floats, cluster: NDArray[np.integer]) -> tuple[Floats, Floats]:
    sizes = np.bincount(cluster).astype(float)
    return np.bincount(cluster, gaps)[sizes > 0].astype(float), sizes[sizes > 0]


def _clustered_error(totals: Floats, sizes: Floats) -> tuple[float, float]:
    """The standard error of the mean, and its degrees of freedom."""
    weights = sizes / sizes.sum()
    residuals = (totals - weights * totals.sum()) / sizes.sum()
    return float((residuals**2 / (1 - weights)).sum() ** 0.5), max(1 / float((weights**2).sum()) - 1, 1)


def _patient_interval(totals: Floats, sizes: Floats) -> tuple[float, float]:
    """After Bonett and Price: with one more patient each way, it keeps its width when no case differs."""
    more = sizes.mean()
    totals, sizes = np.append(totals, [more, -more]), np.append(sizes, [more, more])
    mean = totals.sum() / sizes.sum()
    half = special.ndtri(1 - ALPHA / 2) * ((totals - mean * sizes) ** 2).sum() ** 0.5 / sizes.sum()
    return float(mean - half), float(mean + half)
