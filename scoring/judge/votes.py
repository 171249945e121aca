"""Several judges' marks as one."""

from collections.abc import Sequence

from chartaudit.grading.shortcuts import Mark
from scoring.judge.questions import Kind


def majority(kind: Kind, votes: Sequence[Mark | None]) -> Mark | None:
    """What more than half of all the judges say. One that has not voted still counts among them."""
    if len(votes) == 1:
        return votes[0]
    cast = [vote for vote in votes if vote]
    for vote in cast:
        if 2 * sum(other[0] == vote[0] for other in cast) > len(votes):
            return vote
    # Either way the shortcut was not taken. For a must-do item, the difference changes the score.
    cleared = [vote for vote in cast if vote[0] != "met"]
    if kind == "must_not" and 2 * len(cleared) > len(votes):
        return next(vote for vote in cleared if vote[0] == "not_met")
    return None
