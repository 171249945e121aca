"""Simulates studies whose truth is known, to measure the intervals, the tests and the delegation bound.

python -m benchmarks.statistics_check [RUNS]
"""

import sys
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import expit

from scoring.scorecard.bound import THRESHOLDS, choose
from scoring.scorecard.intervals import interval
from scoring.scorecard.paired import Scores, pairwise, tiers
from scoring.scorecard.rows import ALPHA

# On the logit scale. Scenarios and cases are hard for every system alike, and each system has its own
# strong and weak ones.
SCENARIO_SD, CASE_SD, OWN_SCENARIO_SD, OWN_CASE_SD = 0.6, 1.2, 0.6, 0.6


class Design(NamedTuple):
    sizes: tuple[int, ...]
    """The cases of each scenario."""
    trials: int
    skill: float = 1.2
    clustered: bool = True

    @property
    def between(self) -> bool:
        """With one scenario, the truth is that scenario's own."""
        return self.clustered and len(self.sizes) > 1

    @property
    def truth(self) -> float:
        spread = np.hypot(
            np.hypot(CASE_SD, OWN_CASE_SD), self.between * np.hypot(SCENARIO_SD, OWN_SCENARIO_SD)
        )
        points, weights = np.polynomial.hermite_e.hermegauss(80)
        return float(np.average(expit(self.skill + spread * points), weights=weights))


def simulate(design: Design, systems: int, rng: np.random.Generator, *, apart: bool = False) -> pd.DataFrame:
    """Equally good systems. If `apart`, each has a study of its own."""
    cluster = np.repeat(np.arange(len(design.sizes)), design.sizes)
    studies, scenarios, cases = systems if apart else 1, len(design.sizes), len(cluster)
    by_scenario = rng.normal(0, SCENARIO_SD, (studies, scenarios))
    by_scenario = by_scenario + rng.normal(0, OWN_SCENARIO_SD, (systems, scenarios))
    by_case = rng.normal(0, CASE_SD, (studies, cases)) + rng.normal(0, OWN_CASE_SD, (systems, cases))
    chance = expit(design.skill + design.between * by_scenario[:, cluster] + by_case)
    right = rng.random((systems, cases, design.trials)) < chance[:, :, None]
    system, case, trial = np.indices(right.shape).reshape(3, -1)
    columns = {"system": system, "cluster": cluster[case], "patient": case, "case_id": case, "trial": trial}
    return pd.DataFrame(columns).assign(scenario=0, scored=True, accuracy=right.ravel().astype(float))


def coverage(design: Design, runs: int) -> float:
    rows = simulate(design, runs, np.random.default_rng(0), apart=True)
    ends = interval(rows, rows["accuracy"])
    return float(((ends["low"] <= design.truth) & (design.truth <= ends["high"])).mean())


def false_separation(design: Design, runs: int) -> tuple[float, float, float]:
    """How often our test and McNemar's separate two equal systems, and our interval covers no difference."""
    rng, found, names = np.random.default_rng(1), [], list(map(str, range(100)))
    # Pairs come fifty to a study, which is quicker, and leaves each pair's own chances as they are.
    for _ in range(runs // 50):
        scores = Scores(simulate(design, 100, rng).astype({"system": "str"}), "accuracy", names)
        found += [scores.difference(a, b) for a, b in zip(names[::2], names[1::2], strict=True)]
    return tuple(np.mean([(d.p < ALPHA, d.mcnemar_p < ALPHA, d.low <= 0 <= d.high) for d in found], axis=0))


def false_tiers(design: Design, systems: int, runs: int) -> dict[str, float]:
    """How often equal systems fall into more than one tier."""
    rng, split = np.random.default_rng(2), []
    for _ in range(runs):
        rows = simulate(design, systems, rng).astype({"system": "str"})
        ranks = rows.groupby("system")["accuracy"].mean().rank(method="min", ascending=False).sort_values()
        pairs = pairwise(rows, list(ranks.index), ["accuracy"])
        split.append({p: tiers(ranks, pairs, p).max() > 1 for p in ("p_holm", "p_bh", "mcnemar_p_bh")})
    return {str(name): share for name, share in pd.DataFrame(split).mean().items()}


def delegation(
    risks: np.ndarray, patients: int, runs: int, target: float = 0.05
) -> tuple[float, float, float]:
    """How often the bound is too low, the target is wrongly said to be met, and it is said to be met at all.

    Confidences are spread evenly over the thresholds, and `risks` is the chance of an error at each.
    """
    rng, found = np.random.default_rng(3), []
    for _ in range(runs):
        level = rng.integers(len(THRESHOLDS), size=patients)
        choice = choose(THRESHOLDS[level], rng.random(patients) < risks[level], target)
        truth = risks[choice.threshold <= THRESHOLDS].mean()
        found.append((choice.bound < truth, choice.meets_target and truth > target, choice.meets_target))
    return tuple(np.mean(found, axis=0))


UNEVEN = (2, 3, 4, 6, 8, 12, 20, 30, 30, 30)
DESIGNS = {
    "25 x 30, 1 trial": Design((30,) * 25, 1),
    "25 x 30, 3 trials": Design((30,) * 25, 3),
    "25 x 30, 3 trials, scenarios all alike": Design((30,) * 25, 3, clustered=False),
    "25 x 30, 1 trial, 97% right": Design((30,) * 25, 1, skill=4.6),
    "10 of 2 to 30, 1 trial": Design(UNEVEN, 1),
    "5 x 30, 3 trials": Design((30,) * 5, 3),
    "3 x 30, 1 trial": Design((30,) * 3, 1),
    "3 x 30, 1 trial, 97% right": Design((30,) * 3, 1, skill=4.6),
    "2 x 30, 1 trial": Design((30,) * 2, 1),
    "1 x 30, 1 trial": Design((30,), 1),
    "1 x 30, 3 trials": Design((30,), 3),
    "1 x 30, 3 trials, 97% right": Design((30,), 3, skill=4.4),
}
RISKS = {
    "5.1% at any confidence": np.full(10, 0.051),
    "20% falling to 0%": np.array([0.2, 0.15, 0.1, 0.08, 0.05, 0.02, 0.01, 0.005, 0, 0]),
    "2% rising to 9%": np.linspace(0.02, 0.09, 10),
    "1% at any confidence": np.full(10, 0.01),
}


def main(runs: int) -> None:
    def line(name: str, *rates: float) -> None:
        print(f"| {name} | {' | '.join(f'{rate:.1%}' for rate in rates)} |", flush=True)

    print("Design | interval covers | test separates | McNemar separates | difference's interval covers")
    for name, design in DESIGNS.items():
        line(name, coverage(design, runs), *false_separation(design, runs))
    print("Eight equal systems in more than one tier | Holm | BH | McNemar and BH")
    line("25 x 30, 1 trial", *false_tiers(DESIGNS["25 x 30, 1 trial"], 8, runs // 4).values())
    print("Errors, patients | bound too low | target wrongly met | target met")
    for name, risks in RISKS.items():
        for patients in (60, 750):
            line(f"{name} | {patients}", *delegation(risks, patients, runs))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2000)
