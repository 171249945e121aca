"""Simulates spot checks whose truth is known, to measure the running bound and when acceptance stops.

python -m benchmarks.monitoring [RUNS]
"""

import sys
from collections.abc import Sequence

import numpy as np

from scoring.monitor.sequential import Batch, first_alarm, running_bounds

TARGET, MONTHS, ACCEPTED, GOOD, BAD = 0.05, 36, 300, 0.02, 0.15
STEADY = [0.1] * MONTHS
DESIGNS = {
    "2%": ([GOOD] * MONTHS, STEADY),
    "5%": ([TARGET] * MONTHS, STEADY),
    "15%": ([BAD] * MONTHS, STEADY),
    "2%, then 15% from month 25": ([GOOD] * 24 + [BAD] * 12, STEADY),
    "5%, with a share of 30% and then 10%": ([TARGET] * MONTHS, [0.3] * 6 + STEADY[6:]),
}
"""Each month's rate of errors and share of spot checks."""


def bounds_and_truth(
    rates: Sequence[float], shares: Sequence[float], rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """After each month: the bound, and the share that is really wrong of all accepted so far."""
    errors = rng.binomial(ACCEPTED, rates)
    found, cleared = rng.binomial(errors, shares), rng.binomial(ACCEPTED - errors, shares)
    batches = [Batch(ACCEPTED, f + c, f, s) for f, c, s in zip(found, cleared, shares, strict=True)]
    return np.array([*running_bounds(batches)]), errors.cumsum() / ACCEPTED / np.arange(1, len(errors) + 1)


def stop_after(rates: np.ndarray, rng: np.random.Generator) -> float:
    """The number of checks, each wrong at its rate, after which acceptance stops."""
    alarm = first_alarm((rng.random(len(rates)) < rates).tolist(), TARGET)
    return alarm.at + 1 if alarm else np.inf


def main(runs: int) -> None:
    rng = np.random.default_rng(0)
    print("Errors | bound holds at every reading | median bound after 3, 12 and 36 months")
    for name, (rates, shares) in DESIGNS.items():
        bounds, truth = np.array([bounds_and_truth(rates, shares, rng) for _ in range(runs)]).swapaxes(0, 1)
        medians = ", ".join(f"{bound:.1%}" for bound in np.median(bounds, axis=0)[[2, 11, -1]])
        print(f"{name} | {(bounds >= truth).all(axis=1).mean():.1%} | {medians}")
    print("\nGood checks before a rise to 15% | checks to the stop: median, 90th centile")
    for before in (0, 100, 1000):
        delays = np.array(
            [stop_after(np.repeat([GOOD, BAD], [before, 1000]), rng) - before for _ in range(runs)]
        )
        print(f"{before} | {np.median(delays[delays > 0]):.0f}, {np.quantile(delays[delays > 0], 0.9):.0f}")
    print("\nSteady errors | stopped within 100, 360 and 1,080 checks")
    for rate in (0.01, GOOD, 0.03, 0.04, TARGET, 0.07, 0.1):
        stops = np.array([stop_after(np.full(1080, rate), rng) for _ in range(runs)])
        print(f"{rate:.0%} | {', '.join(f'{(stops <= n).mean():.1%}' for n in (100, 360, 1080))}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 2000)
