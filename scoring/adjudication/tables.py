"""The panel's tables: its votes, how far its members agree, and how it does where the verdict is known."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import pandas as pd

from chartaudit.study.answers import Verdict
from chartaudit.study.cases import Case
from chartaudit.study.siblings import count_clusters, siblings_of
from scoring.adjudication.agreement import Agreement, agreement, fleiss_kappa
from scoring.adjudication.ballots import Ballot
from scoring.tables import FLAG, REAL, TEXT, WHOLE, frame

AGREEMENT = {"cases": WHOLE, **dict.fromkeys(Agreement._fields[1:], REAL)}
VOTES = {
    **dict.fromkeys(("case_id", "scenario", "member", "family", "verdict"), TEXT),
    "awaited": FLAG,
    **dict.fromkeys(("outcome", "panel_verdict"), TEXT),
}
PANEL = {
    "scenario": TEXT,
    **dict.fromkeys(("cases", "decided", "split", "waiting", "all_voted"), WHOLE),
    **dict.fromkeys(("unanimity", "fleiss_kappa"), REAL),
}
PANEL_AGREEMENT = {**dict.fromkeys(("scenario", "rater", "against"), TEXT), "no_verdict": WHOLE, **AGREEMENT}
MAJORITY = "panel"

Ballots = Mapping[str, Ballot]
Rows = Iterator[dict[str, Any]]


def panel_tables(cases: Sequence[Case], ballots: Ballots) -> dict[str, pd.DataFrame]:
    """Without a panel they are empty, which also clears those of an earlier one."""
    asked = [case for case in cases if case.case_id in ballots]
    groups: dict[str | None, list[Case]] = {}
    for case in asked:
        for scenario in (None, case.scenario):
            groups.setdefault(scenario, []).append(case)
    return {
        "panel_votes": frame(_votes(asked, ballots), VOTES),
        "panel": frame((_summary(name, some, ballots) for name, some in groups.items()), PANEL),
        "panel_agreement": frame(
            (row for name, some in groups.items() for row in _vetting(name, some, ballots)), PANEL_AGREEMENT
        ),
    }


def _votes(cases: Sequence[Case], ballots: Ballots) -> Rows:
    for case in cases:
        ballot = ballots[case.case_id]
        shared = dict(case) | {"outcome": ballot.outcome, "panel_verdict": ballot.verdict}
        yield from (shared | {"member": member} | vars(vote) for member, vote in ballot.votes.items())


def _summary(scenario: str | None, cases: Sequence[Case], ballots: Ballots) -> dict[str, Any]:
    held = [ballots[case.case_id] for case in cases]
    outcomes = Counter(str(ballot.outcome) for ballot in held)
    full = [ballot for ballot in held if ballot.unanimous is not None]
    return {
        "scenario": scenario,
        "cases": len(held),
        **{outcome: outcomes[outcome] for outcome in ("decided", "split", "waiting")},
        "all_voted": len(full),
        "unanimity": sum(bool(ballot.unanimous) for ballot in full) / len(full) if full else None,
        "fleiss_kappa": fleiss_kappa([ballot.cast for ballot in full]),
    }


def _vetting(scenario: str | None, cases: Sequence[Case], ballots: Ballots) -> Rows:
    compared: dict[tuple[str, str], dict[str, tuple[Verdict, Verdict | None]]] = {}
    for case in cases:
        ballot = ballots[case.case_id]
        said = {MAJORITY: ballot.verdict} | {member: vote.verdict for member, vote in ballot.votes.items()}
        for against, known in _known(case).items():
            for rater, verdict in said.items():
                compared.setdefault((against, rater), {})[case.case_id] = known, verdict
    siblings = siblings_of(cases)
    for (against, rater), pairs in sorted(compared.items()):
        rated = {case_id: [(known, verdict)] for case_id, (known, verdict) in pairs.items() if verdict}
        found = agreement(rated.values(), count_clusters(rated, siblings))
        names = {"scenario": scenario, "rater": rater, "against": against}
        yield names | {"no_verdict": len(pairs) - found.cases} | found._asdict()


def _known(case: Case) -> dict[str, Verdict]:
    known: dict[str, Verdict] = {case.reference.source: case.reference.verdict} if case.reference else {}
    # The rule follows the local protocol, which is withheld from published cases.
    if case.rule_verdict and not case.published:
        known["rule" if case.settled else "unsettled_rule"] = case.rule_verdict
    return known
