"""The verdict that counts as right. The first source that exists wins."""

from collections.abc import Mapping, Sequence

from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.study.answers import Verdict
from chartaudit.study.cases import Case, Reference
from scoring.adjudication.ballots import Ballot, Vote
from scoring.adjudication.panel import panel_of
from scoring.review.labels import Labelled, current_labels


def references_of(evaluation: Evaluation) -> dict[str, Reference]:
    """By case id, for the cases that have one. It reads the store, so ask once and pass the result on."""
    return resolve(evaluation.cases, panel_of(evaluation).ballots, current_labels(evaluation))


def all_references(evaluation: Evaluation) -> dict[str, Reference]:
    """A twin's is always the rule's: a panel or a clinician is never shown one."""
    twins = (case for made in evaluation.twins.values() for case in made.cases)
    return references_of(evaluation) | {case.case_id: case.reference for case in twins if case.reference}


def resolve(cases: Sequence[Case], ballots: Mapping[str, Ballot], labels: Labelled) -> dict[str, Reference]:
    found = {}
    for case in cases:
        # What it had before is no stand-in for a disputed case: every reviewer may have rejected that.
        if said := labels.get(case.case_id):
            if verdict := majority(said):
                found[case.case_id] = Reference(verdict=verdict, source="clinician")
        elif reference := _before_review(case, ballots.get(case.case_id)):
            found[case.case_id] = reference
    return found


def disputed(labels: Labelled) -> set[str]:
    """The ids of the labelled cases on which no verdict has more than half of the reviewers."""
    return {case_id for case_id, said in labels.items() if said and not majority(said)}


def majority(said: Mapping[str, Verdict]) -> Verdict | None:
    return Ballot({reviewer: Vote(verdict) for reviewer, verdict in said.items()}).verdict


def _before_review(case: Case, ballot: Ballot | None) -> Reference | None:
    if ballot is None or (case.reference and case.reference.source != "rule"):
        return case.reference
    # The rule stands in for neither a split nor a missing vote, which could overturn it.
    if ballot.verdict is None:
        return None
    return Reference(verdict=ballot.verdict, source="panel", provisional=ballot.provisional)
