"""Deterministic sampling. A smaller sample is always a subset of a larger one."""

from collections import Counter, deque
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice

from chartaudit.study.answers import Verdict
from chartaudit.study.files import digest

# Of ten cases, where the cohort has them: a fifth are abstentions.
SHARES: dict[Verdict | None, int] = {"yes": 4, "no": 4, "lack_of_data": 1, "ambiguous": 1, None: 2}
OTHERS_A_GATED_CASE = 9
FIRST_POOL, POOLED_A_CASE = 300, 10


def seeded_order(candidates: Iterable[str]) -> list[str]:
    return sorted(candidates, key=digest)


def sample(
    verdicts: Mapping[str, Verdict | None],
    size: int,
    *,
    stratified: bool,
    gated: Container[str] = (),
    begun: Sequence[str] = (),
) -> list[str]:
    """The first `size` candidates of one fixed order. An exhausted stratum leaves its places to the rest.

    `gated` are those that end at the first gate. They are at most a tenth of a stratified sample.
    `begun` is a smaller sample to go on from.
    """
    order, chosen = seeded_order(verdicts), set(begun)
    rest = [candidate for candidate in order if candidate not in chosen]
    if not stratified:
        return [*begun, *rest][:size]
    taken: Counter[Verdict | None] = Counter()
    turn = {}
    for candidate in order:
        verdict = verdicts[candidate]
        turn[candidate] = (taken[verdict] + 0.5) / SHARES[verdict]
        taken[verdict] += 1
    others = sum(-OTHERS_A_GATED_CASE if candidate in gated else 1 for candidate in begun)
    return list(islice(chain(begun, _rationed(sorted(rest, key=turn.__getitem__), gated, others)), size))


def pool_for(size: int) -> int:
    """How many candidates a sample of this size needs at the least. Each pool is twice the one before."""
    pool = FIRST_POOL
    while pool < size * POOLED_A_CASE:
        pool *= 2
    return pool


def sample_pools(
    ruled: Sequence[str],
    candidates: int,
    verdicts: Mapping[str, Verdict | None],
    size: int,
    *,
    stratified: bool,
    gated: Container[str] = (),
) -> list[str] | None:
    """A sample from `ruled`, the first of all `candidates` in seeded order. None if it needs more of them.

    Each pool fills a fixed number of places, so the sample does not depend on how many were ruled on.
    """
    chosen, pool = list[str](), FIRST_POOL
    while min(pool, candidates) <= len(ruled):
        places = size if pool >= candidates else min(size, pool // POOLED_A_CASE)
        pooled = {name: verdicts[name] for name in ruled[:pool] if name in verdicts}
        chosen = sample(pooled, places, stratified=stratified, gated=gated, begun=chosen)
        if pool >= candidates or len(chosen) == size:
            return chosen
        pool *= 2
    return None


def _rationed(order: Iterable[str], gated: Container[str], others: int) -> Iterator[str]:
    """A gated case waits until enough others have gone before it, and is left out if they never do."""
    waiting: deque[str] = deque()
    for candidate in order:
        if candidate in gated:
            waiting.append(candidate)
        else:
            others += 1
            yield candidate
        while waiting and others >= OTHERS_A_GATED_CASE:
            others -= OTHERS_A_GATED_CASE
            yield waiting.popleft()
