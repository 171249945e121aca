"""Which cases go to review."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from chartaudit.study.cases import Case
from chartaudit.study.files import digest
from scoring.adjudication.ballots import Ballot
from scoring.adjudication.references import disputed, resolve
from scoring.review.labels import Labelled


def choose(cases: Sequence[Case], ballots: Mapping[str, Ballot], size: int) -> tuple[list[Case], list[Case]]:
    """A sample, and every split. Labels play no part, so a later reviewer gets the same cases.

    Each scenario and verdict has its share of the sample, so agreement on it estimates agreement on all.
    """
    references = resolve(cases, ballots, {})
    splits, strata = [], defaultdict(list)
    # Not the order of ids, which is the sheet's: there, the splits would stand out as the last.
    for case in sorted(cases, key=lambda case: digest(["review", case.case_id])):
        if (ballot := ballots.get(case.case_id)) and ballot.outcome == "split":
            splits.append(case)
        else:
            reference = references.get(case.case_id)
            stratum = reference.verdict if reference else f"rule says {case.rule_verdict}"
            strata[case.scenario, stratum].append(case)
    turns = []
    for name, members in strata.items():
        # A start of its own gives a stratum of one case the same chance as any other case.
        start = int(digest([name, members[0].case_id])[8:16], 16) / 16**8
        turns += [((start + place) / len(members), case) for place, case in enumerate(members)]
    return [case for _, case in sorted(turns, key=lambda turn: turn[0])[:size]], splits


def other_disputes(cases: Sequence[Case], labels: Labelled, chosen: Sequence[Case]) -> list[Case]:
    """The disputed cases that are not chosen already. Only another label can settle them."""
    wanted = disputed(labels) - {case.case_id for case in chosen}
    return [case for case in cases if case.case_id in wanted]
