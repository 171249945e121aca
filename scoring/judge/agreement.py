"""How far several judges agree."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any

from chartaudit.grading.shortcuts import Result
from scoring.adjudication.agreement import fleiss_kappa
from scoring.attempt_scores import AttemptScore
from scoring.judge.votes import as_vote


def tally_rows(scores: Iterable[AttemptScore]) -> Iterator[dict[str, Any]]:
    """How often each set of votes was cast, on the questions that all of several judges answered."""
    tallies = Counter(
        (
            item.kind,
            score.scenario,
            item.item if item.kind in ("must_do", "must_not") else None,
            tuple(as_vote(item.kind, vote) for vote in item.votes),
            item.result is None,
        )
        for score in scores
        for item in (*score.rubric, *score.support)
        if len(item.votes) > 1 and all(item.votes)
    )
    for (kind, scenario, name, votes, split), count in tallies.items():
        row = {"kind": kind, "scenario": scenario, "item": name, "votes": " ".join(map(str, votes))}
        yield row | {"split": split, "count": count}


def agreement_rows(tallies: Iterable[Mapping[Any, Any]]) -> Iterator[dict[str, Any]]:
    """Over all questions, by kind, and by rubric item."""
    groups: dict[tuple[str | None, ...], list[Mapping[Any, Any]]] = defaultdict(list)
    for tally in tallies:
        groups[None, None, None].append(tally)
        groups[tally["kind"], None, None].append(tally)
        if tally["item"]:
            groups[tally["kind"], tally["scenario"], tally["item"]].append(tally)
    for (kind, scenario, name), group in groups.items():
        votes = [cast for tally in group for cast in [tally["votes"].split()] * tally["count"]]
        pairs = [one == other for cast in votes for one, other in combinations(cast, 2)]
        yield {
            "kind": kind,
            "scenario": scenario,
            "item": name,
            "judges": len(votes[0]),
            "questions": len(votes),
            "split": sum(tally["count"] for tally in group if tally["split"]),
            "unanimity": sum(len(set(cast)) == 1 for cast in votes) / len(votes),
            "pair_agreement": sum(pairs) / len(pairs),
            "fleiss_kappa": fleiss_kappa(votes),
        }


def vote_rows(scores: Iterable[AttemptScore], judges: Sequence[str]) -> Iterator[dict[str, Any]]:
    """Each judge's marks on each system's rubric items, from which a leaning toward one can be read."""
    groups: dict[tuple[str, str, str], list[tuple[Result, Result | None]]] = defaultdict(list)
    for score in scores:
        for item in score.rubric:
            for judge, vote in zip(judges, item.votes, strict=False):
                if cast := as_vote(item.kind, vote):
                    groups[judge, score.system, item.kind].append((cast, as_vote(item.kind, item.result)))
    for (judge, system, kind), marks in groups.items():
        yield {
            "judge": judge,
            "system": system,
            "kind": kind,
            "votes": len(marks),
            "met": sum(vote == "met" for vote, _ in marks),
            "decided": sum(result is not None for _, result in marks),
            "with_majority": sum(vote == result for vote, result in marks),
        }
