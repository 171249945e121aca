"""Which attempts go to review: as many that a grader flagged as that none did."""

from collections.abc import Mapping
from itertools import chain, zip_longest
from typing import NamedTuple

from chartaudit.planned import Planned
from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.study.files import digest
from chartaudit.study.systems import BUILT_IN_SYSTEMS
from scoring.attempt_scores import scores_of
from scoring.judge.judge_queue import all_judgments
from scoring.partitions import all_partitions
from scoring.review.rulings import Drawn, Stratum


class Candidate(NamedTuple):
    planned: Planned
    flagged: bool


def candidates(evaluation: Evaluation) -> dict[str, Candidate]:
    """By content: the answers with a trace, of real systems or, with none, of the scripted ones."""
    judges, names = all_judgments(evaluation), evaluation.settings.system_names
    found: dict[str, Candidate] = {}
    for scripted in (False, True):
        systems = [name for name in names if (name in BUILT_IN_SYSTEMS) == scripted]
        for partition in all_partitions(evaluation, systems):
            for planned, score in zip(partition.plan.attempts, scores_of(partition, judges), strict=True):
                if score.content and not score.twin_kind:
                    flagged = score.as_graded.figures["defect"] is True
                    found.setdefault(score.content, Candidate(planned, flagged))
        if found:
            break
    return found


def draw(among: Mapping[str, Candidate], size: int) -> list[Drawn]:
    """At random within each stratum. Rulings play no part, and a smaller sample is a subset of a larger."""
    strata: dict[Stratum, list[str]] = {"flagged": [], "unflagged": []}
    for content in sorted(among):
        strata["flagged" if among[content].flagged else "unflagged"].append(content)
    sample = digest(strata)[:16]

    sizes = {name: len(members) for name, members in strata.items()}

    def shuffled(stratum: Stratum) -> list[Drawn]:
        ordered = sorted(strata[stratum], key=lambda content: digest(["draw", sample, content]))[:size]
        return [
            Drawn(
                sample=sample,
                stratum=stratum,
                flagged=sizes["flagged"],
                unflagged=sizes["unflagged"],
                case_id=among[one].planned.case.case_id,
                content=one,
            )
            for one in ordered
        ]

    in_turn = chain.from_iterable(zip_longest(*map(shuffled, strata)))
    # A version is a hash, so its order hides the stratum.
    return sorted([one for one in in_turn if one][:size], key=lambda one: one.version)
