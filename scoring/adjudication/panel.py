"""The panel as it stands: the votes that are stored, and the attempts that it still needs. Calls no model."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import orjson

from agents.sweep import Plan, Planned, attempts_token, load_attempt, plan
from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.study.answers import Verdict
from chartaudit.study.cache import cached
from chartaudit.study.folder import Study
from scoring.adjudication.ballots import Ballot, Vote, one_vote
from scoring.adjudication.families import family_of

SPARE_TRIALS = 2
"""For a member that ended without an answer, on a case where its vote matters."""

Answers = Mapping[str, Verdict | None]
"""By the id of each stored attempt. None where it ended without an answer."""


@dataclass(frozen=True)
class Panel:
    ballots: dict[str, Ballot]
    """By case id. Empty where the study has no panel."""
    plans: list[Plan]
    """One a member."""

    def plans_in(self, scenarios: Collection[str]) -> list[Plan]:
        return [
            replace(whole, attempts=tuple(p for p in whole.attempts if p.case.scenario in scenarios))
            for whole in self.plans
        ]


def panel_of(evaluation: Evaluation) -> Panel:
    members = evaluation.settings.members
    votes: dict[str, dict[str, Vote]] = defaultdict(dict)
    wanted: dict[str, list[Planned]] = defaultdict(list)
    for name, member in members.items():
        possible = _with_spares(evaluation, name)
        answers, family = _answers(evaluation.study, possible), family_of(member.base_model, member.family)
        each = member.trials + SPARE_TRIALS
        for start in range(0, len(possible.attempts), each):
            attempts, trials = _trials(possible.attempts[start : start + each], member.trials, answers)
            votes[attempts[0].case.case_id][name] = one_vote(trials, family)
            wanted[name] += attempts
    ballots = {case_id: Ballot(cast) for case_id, cast in votes.items()}

    def needed(planned: Planned) -> bool:
        if planned.trial <= members[planned.system].trials or planned.state == "stored":
            return True
        ballot = ballots[planned.case.case_id]
        return ballot.outcome == "waiting" and ballot.votes[planned.system].awaited

    return Panel(
        ballots, [Plan(name, members[name], tuple(filter(needed, wanted[name]))) for name in members]
    )


def _with_spares(evaluation: Evaluation, name: str) -> Plan:
    settings = evaluation.settings
    more = {
        key: m.model_copy(update={"trials": m.trials + SPARE_TRIALS}) for key, m in settings.panel.items()
    }
    settings = settings.model_copy(update={"panel": more})
    return plan(evaluation.study, settings, evaluation.source, name, evaluation.cases)


def _trials(possible: Sequence[Planned], count: int, answers: Answers) -> tuple[list[Planned], list[Vote]]:
    """One case's attempts, with a spare for each that gave no answer, and the `count` that they come to."""
    attempts: list[Planned] = []
    trials: list[Vote] = []
    for planned in possible:
        if len(trials) == count:
            break
        attempts.append(planned)
        if planned.attempt_id not in answers:
            trials.append(Vote(None, awaited=True))
        elif verdict := answers[planned.attempt_id]:
            trials.append(Vote(verdict))
    return attempts, trials + [Vote(None)] * (count - len(trials))


def _answers(study: Study, possible: Plan) -> Answers:
    stored = replace(possible, attempts=tuple(possible.having("stored")))

    def read() -> bytes:
        attempts = filter(None, (load_attempt(study, planned) for planned in stored.attempts))
        return orjson.dumps({one.attempt_id: one.answer and one.answer.verdict for one in attempts})

    entry = cached(study.cache / "votes" / f"{possible.system}.json", __name__, attempts_token(study, stored))
    return dict(orjson.loads(entry.get(read)))
