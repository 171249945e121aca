"""The review's tables: every label, the cases that need one, and how far clinicians agree."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any

import pandas as pd

from chartaudit.study.answers import DEFINITE
from chartaudit.study.cases import Case, Reference
from chartaudit.study.siblings import count_clusters, siblings_of
from scoring.adjudication.agreement import Pair, agreement
from scoring.adjudication.ballots import Ballot
from scoring.adjudication.references import disputed, resolve
from scoring.adjudication.tables import AGREEMENT
from scoring.review.labels import Labelled, Review
from scoring.tables import TEXT, frame

LABELS = dict.fromkeys(("case_id", "reviewer", "verdict", "comment", "state"), TEXT)
QUEUE = dict.fromkeys(("case_id", "scenario", "reason"), TEXT)
REVIEW_AGREEMENT = {**dict.fromkeys(("comparison", "first", "second", "subset"), TEXT), **AGREEMENT}
REFERENCE, CLINICIANS = "reference_clinician", "clinician_clinician"

Comparison = tuple[str, str | None, str | None]
"""Its kind and its two sides. None pools all sources, or all reviewers."""


def review_tables(
    cases: Sequence[Case], ballots: Mapping[str, Ballot], review: Review
) -> dict[str, pd.DataFrame]:
    return {
        "review_labels": frame(_labels(review), LABELS),
        "review_queue": frame(queue(cases, ballots, review.current), QUEUE),
        # Against the final references, clinicians would only be agreeing with themselves.
        "review_agreement": agreement_table(resolve(cases, ballots, {}), review.current, siblings_of(cases)),
    }


def queue(cases: Sequence[Case], ballots: Mapping[str, Ballot], labels: Labelled) -> Iterator[dict[str, str]]:
    open_cases = disputed(labels)
    for case in cases:
        said, ballot = labels.get(case.case_id), ballots.get(case.case_id)
        if case.case_id in open_cases or (not said and ballot and ballot.outcome == "split"):
            reason = "reviewers_disagree" if said else "panel_split"
            yield {"case_id": case.case_id, "scenario": case.scenario, "reason": reason}


def agreement_table(
    references: Mapping[str, Reference], labels: Labelled, siblings: Mapping[str, str]
) -> pd.DataFrame:
    pairs: dict[Comparison, dict[str, list[Pair]]] = {}

    def add(comparison: Comparison, case_id: str, pair: Pair) -> None:
        pairs.setdefault(comparison, {}).setdefault(case_id, []).append(pair)

    for case_id, said in labels.items():
        if reference := references.get(case_id):
            for reviewer, verdict in said.items():
                for source, who in ((None, None), (reference.source, None), (None, reviewer)):
                    add((REFERENCE, source, who), case_id, (reference.verdict, verdict))
        for one, other in combinations(sorted(said), 2):
            add((CLINICIANS, None, None), case_id, (said[one], said[other]))
            add((CLINICIANS, one, other), case_id, (said[one], said[other]))

    definite = {case_id for case_id, reference in references.items() if reference.verdict in DEFINITE}
    rows: list[dict[str, Any]] = []
    for comparison in sorted(pairs, key=lambda key: (key[0] != REFERENCE, key[1] or "", key[2] or "")):
        by_case = pairs[comparison]
        subsets = {
            "all": by_case,
            "definite": {case_id: found for case_id, found in by_case.items() if case_id in definite},
            "both_definite": {c: [p for p in by_case[c] if set(p) <= set(DEFINITE)] for c in by_case},
        }
        names = dict(zip(("comparison", "first", "second"), comparison, strict=True))
        for name, some in subsets.items():
            clusters = count_clusters(filter(some.get, some), siblings)
            rows.append(names | {"subset": name} | agreement(some.values(), clusters)._asdict())
    return frame(rows, REVIEW_AGREEMENT)


def _labels(review: Review) -> Iterator[dict[str, Any]]:
    last = {label.slot: label for label in review.labels}
    for label in review.labels:
        if shown := review.now.get(label.shown.case_id):
            current = "current" if shown == label.shown else "stale"
            state = current if last[label.slot] is label else "corrected"
            yield dict(label) | {"case_id": shown.case_id, "state": state}
