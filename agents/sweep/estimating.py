"""What a sweep would do, and what it would probably cost."""

from dataclasses import dataclass
from statistics import fmean

from agents.models.prices import prices_of, total_dollars
from chartaudit.planned import Plan
from chartaudit.study.attempts import Usage
from chartaudit.study.folder import Study
from chartaudit.study.store import AttemptStore, attempt_ids

ASSUMED_USAGE = Usage(input=300_000, output=5_000)
SAMPLE_SIZE = 200


@dataclass(frozen=True)
class Estimate:
    system: str
    planned: int
    stored: int
    to_do: int
    stale: int
    causes: tuple[str, ...]
    """What made attempts stale."""
    usd_per_attempt: float | None
    basis: str
    """Where `usd_per_attempt` comes from, in words for the user."""

    @property
    def to_do_usd(self) -> float | None:
        return self._cost(self.to_do)

    @property
    def stale_usd(self) -> float | None:
        return self._cost(self.stale)

    def _cost(self, attempts: int) -> float | None:
        if not attempts:
            return 0.0
        return None if self.usd_per_attempt is None else attempts * self.usd_per_attempt


def estimate(study: Study, plan: Plan) -> Estimate:
    usd_per_attempt, basis = _usd_per_attempt(study, plan)
    return Estimate(
        system=plan.system,
        planned=len(plan.attempts),
        stored=len(plan.having("stored")),
        to_do=len(plan.having("to_do")),
        stale=len(plan.having("stale")),
        causes=tuple(plan.causes),
        usd_per_attempt=usd_per_attempt,
        basis=basis,
    )


def _usd_per_attempt(study: Study, plan: Plan) -> tuple[float | None, str]:
    if plan.settings is None:
        return 0.0, "scripted, with no model"
    if not (prices := prices_of(plan.settings)):
        return None, "its price is unknown"
    stores = [
        AttemptStore(study, name)
        for name in {plan.system, *(planned.stored_under for planned in plan.attempts)}
    ]
    stored = sorted((name, store.system) for store in stores for name in attempt_ids(store.finished))
    # Ids are digests, so the first of them are a fair sample.
    sample = (AttemptStore(study, store).load(attempt_id) for attempt_id, store in stored[:SAMPLE_SIZE])
    priced = [total_dollars(one.outcome.usage, one.outcome.calls, prices) for one in sample if one]
    if costs := [cost for cost in priced if cost is not None]:
        return fmean(costs), f"from the tokens of {len(costs)} stored attempt{'s' * (len(costs) > 1)}"
    assumption = (
        f"assuming {ASSUMED_USAGE.input:,} input and {ASSUMED_USAGE.output:,} output tokens an attempt"
    )
    return total_dollars(ASSUMED_USAGE, (), prices), assumption
