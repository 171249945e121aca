"""Several judges' marks as one."""

from collections.abc import Sequence

from chartaudit.grading.shortcuts import Mark, Result
from scoring.judge.questions import Kind


def as_vote(kind: str, result: Result | None) -> Result | None:
    """A shortcut that cannot arise was not taken. For a step or a finding, the difference changes a score."""
    return "not_met" if kind == "must_not" and result == "not_applicable" else result


def majority(kind: Kind, votes: Sequence[Mark | None]) -> Mark | None:
    """What more than half of all the judges say. One that has not voted still counts among them."""
    if len(votes) < 2:
        return votes[0] if votes else None
    cast = [vote for vote in votes if vote]
    for vote in cast:
        if 2 * sum(other[0] == vote[0] for other in cast) > len(votes):
            return vote
    cleared = [vote for vote in cast if as_vote(kind, vote[0]) == "not_met"]
    if 2 * len(cleared) > len(votes):
        return next(vote for vote in cleared if vote[0] == "not_met")
    return None
