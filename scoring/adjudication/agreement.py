"""How far raters agree. Each figure is None where it is undefined."""

from collections.abc import Iterable, Sequence
from importlib import import_module
from types import ModuleType
from typing import NamedTuple

import numpy as np

from chartaudit.study.answers import VERDICTS, Verdict
from chartaudit.study.spared_imports import postponing

Pair = tuple[Verdict, Verdict]


class Agreement(NamedTuple):
    """Low and high bound a 95% interval."""

    cases: int
    agreement: float | None = None
    agreement_low: float | None = None
    agreement_high: float | None = None
    kappa: float | None = None
    kappa_low: float | None = None
    kappa_high: float | None = None


def agreement(cases: Iterable[Sequence[Pair]], clusters: int | None = None) -> Agreement:
    """Cohen's kappa, from each case's pairs of verdicts. A case weighs 1 however many pairs it has.

    `clusters` is how many of the rated cases are independent, if some are siblings.
    """
    if not (rated := [pairs for pairs in cases if pairs]):
        return Agreement(0)
    from scoring.scorecard.intervals import wilson

    table = np.zeros((len(VERDICTS), len(VERDICTS)))
    for pairs in rated:
        for one, other in pairs:
            table[VERDICTS.index(one), VERDICTS.index(other)] += 1 / len(pairs)
    share = sum(sum(one == other for one, other in pairs) / len(pairs) for pairs in rated) / len(rated)
    shares = np.array([share, *wilson(share, clusters or len(rated))])
    if share == 1 and np.count_nonzero(table) == 1:
        return Agreement(len(rated), *shares.tolist())
    chance = table.sum(axis=0) @ table.sum(axis=1) / table.sum() ** 2
    # The usual large-sample and bootstrap intervals shrink to a point when a small sample agrees throughout.
    kappas = _kappas().cohens_kappa(table, return_results=False) + (shares - share) / (1 - chance)
    return Agreement(len(rated), *shares.tolist(), *kappas.clip(-1, 1).tolist())


def fleiss_kappa(ratings: Sequence[Sequence[str]]) -> float | None:
    """From one row a subject. Each row has the same number of ratings, and at least two."""
    given = sorted({rating for row in ratings for rating in row})
    if len(given) < 2:
        return None
    return float(_kappas().fleiss_kappa([[row.count(rating) for rating in given] for row in ratings]))


def _kappas() -> ModuleType:
    """Loaded only when there is something to compare, and without scipy.stats, which takes half a second."""
    with postponing("scipy.stats"):
        return import_module("statsmodels.stats.inter_rater")
