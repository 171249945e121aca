"""Deterministic sampling. A smaller sample is always a subset of a larger one."""

from collections import Counter, deque
from collections.abc import Container, Iterable, Iterator, Mapping
from itertools import islice

from chartaudit.study.answers import Verdict
from chartaudit.study.files import digest

# Of ten cases, where the cohort has them: a fifth are abstentions.
SHARES: dict[Verdict | None, int] = {"yes": 4, "no": 4, "lack_of_data": 1, "ambiguous": 1, None: 2}
OTHERS_A_GATED_CASE = 9


def sample(
    verdicts: Mapping[str, Verdict | None], size: int, *, stratified: bool, gated: Container[str] = ()
) -> list[str]:
    """The first `size` candidates of one fixed order. An exhausted stratum leaves its places to the rest.

    `gated` are those that end at the first gate. They are at most a tenth of a stratified sample.
    """
    order = sorted(verdicts, key=digest)
    if not stratified:
        return order[:size]
    taken: Counter[Verdict | None] = Counter()
    turn = {}
    for candidate in order:
        verdict = verdicts[candidate]
        turn[candidate] = (taken[verdict] + 0.5) / SHARES[verdict]
        taken[verdict] += 1
    return list(islice(_rationed(sorted(order, key=turn.__getitem__), gated), size))


def _rationed(order: Iterable[str], gated: Container[str]) -> Iterator[str]:
    """A gated case waits until enough others have gone before it, and is left out if they never do."""
    waiting: deque[str] = deque()
    others = 0
    for candidate in order:
        if candidate in gated:
            waiting.append(candidate)
        else:
            others += 1
            yield candidate
        while waiting and others >= OTHERS_A_GATED_CASE:
            others -= OTHERS_A_GATED_CASE
            yield waiting.popleft()
