"""Each attempt's score: its trace checks, its stored judgments and the rubric's weights, put together.

No model is called here. A score knows nothing of the reference, so a new one changes none.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from agents.models.prices import dollars, prices_of, total_dollars
from agents.sweep import Plan, Planned
from chartaudit.grading.shortcuts import Mark, Result
from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.scenarios.spec import MustDo, MustNot
from chartaudit.study.answers import Verdict
from chartaudit.study.attempts import Status
from scoring.judge.questions import Kind, Question, Questions
from scoring.judge.records import Judged, Judgments
from scoring.judge.votes import majority
from scoring.partitions import Partition
from scoring.trace_checks import TraceChecks, read_checks

NO_ANSWER = "There is no answer."
BARE = "The answer is a bare verdict, with no call and no finding."
SPLIT = "The judges have no majority."
SUPPORT_COLUMNS = {
    "claim": "supported_claims",
    "finding": "addressed_findings",
    "policy": "supported_policy_citations",
}


class Item(NamedTuple):
    """One question, graded. For a must-not item, met means that the shortcut was taken."""

    item: str
    kind: Kind
    weight: int | None
    """None outside the rubric."""
    result: Result | None
    graded_by: Literal["code", "judge"]
    step: int | None
    reason: str | None
    votes: Sequence[Result | None] = ()
    """Each judge's, in the order of the settings."""


class AttemptScore(NamedTuple):
    attempt_id: str
    system: str
    scenario: str
    case_id: str
    twin_kind: str | None
    trial: int
    status: Status
    stop_reason: str
    verdict: Verdict | None
    confidence: float | None
    corpus: str | None
    figures: dict[str, Any]
    """By column of the attempts table. One that is left out is unknown."""
    rubric: list[Item]
    support: list[Item]
    """The claims, required findings and policy citations that are for a judge."""

    @property
    def shortcuts(self) -> list[Item]:
        return [item for item in self.rubric if item.result == "met" and item.kind == "must_not"]


def all_judgments(evaluation: Evaluation) -> dict[str, Judgments]:
    judges = evaluation.settings.all_judges
    return {name: Judgments(evaluation.study, judge) for name, judge in judges.items()}


def scores_of(partition: Partition, judges: Mapping[str, Judgments]) -> list[AttemptScore]:
    if not (attempts := partition.plan.attempts):
        return []
    scorer = _Scorer(partition.plan, Questions(attempts[0]), list(judges.values()))
    checked = read_checks(partition)
    sharing = Counter(checks.content for checks in checked)
    scores = [scorer.score(p, c, sharing[c.content]) for p, c in zip(attempts, checked, strict=True)]
    # Attempts that score 0 need no judge, so a mean taken before the rest are judged would be too low.
    for score in scores if scorer.waiting else ():
        for column in ("process_score", *SUPPORT_COLUMNS.values()):
            score.figures.pop(column, None)
    return scores


def process_score(rubric: Sequence[Item]) -> float | None:
    """The weights earned less those forfeited, as a share of those that could be earned."""
    if any(item.result is None for item in rubric):
        return None
    possible = sum(i.weight or 0 for i in rubric if i.kind == "must_do" and i.result != "not_applicable")
    earned = sum(item.weight or 0 for item in rubric if item.result == "met")
    return max(0, earned) / possible if possible else None


def defect(rubric: Sequence[Item]) -> bool | None:
    results = {item.result for item in rubric if item.kind == "must_not"}
    return True if "met" in results else None if None in results else False


def unjudged(rubric: Sequence[Item]) -> bool:
    """Whether a judge has yet to rule on a shortcut. Judges who split have ruled, and are not asked again."""
    return any(item.kind == "must_not" and item.result is None and not all(item.votes) for item in rubric)


class _Scorer:
    def __init__(self, attempts: Plan, questions: Questions, judges: Sequence[Judgments]) -> None:
        self._settings, self._questions, self._judges = attempts.settings, questions, judges
        self._from_file = attempts.from_file
        self._prices = prices_of(attempts.settings) if attempts.settings else None
        self._judges_prices = [prices_of(judge.settings) for judge in judges]
        self._items: list[tuple[Kind, MustDo | MustNot]] = [("must_do", i) for i in questions.spec.must_do]
        self._items += [("must_not", item) for item in questions.spec.must_not]
        self._by_item = {q.item: q for q in questions.shared if q.kind != "finding"}
        self.waiting = False
        """Whether any attempt so far has an ungraded question that has yet to be put to a judge."""

    def score(self, planned: Planned, checks: TraceChecks, sharing: int) -> AttemptScore:
        """`sharing` counts the system's attempts that are identical to this one, and were judged as one."""
        asked = self._questions.about(planned, checks)
        judged = [judge.read(checks.content) for judge in self._judges] if asked and checks.content else []
        in_scope = bool(self._judges) and not planned.case.twin_kind
        items = [] if self._from_file else self._items
        rubric = [self._item(kind, item, checks, judged, in_scope) for kind, item in items]
        support = [_voted(q, None, judged) for q in asked if q.kind in SUPPORT_COLUMNS] if judged else []
        if any(item.result is None for item in (*rubric, *support)):
            self.waiting |= any(one.owes(question.key for question in asked) for one in judged)
        figures: dict[str, Any] = checks.counts | {"working_seconds": checks.working_seconds}
        figures |= {"rewarded": checks.rewarded, "from_file": self._from_file}
        if checks.working_seconds is not None:
            cost = total_dollars(checks.usage, checks.calls, self._prices)
            figures["cost_usd"] = cost if self._settings else 0.0
            figures |= {f"{name}_tokens": count for name, count in checks.usage or ()}
        if self._from_file:
            figures["unjudged"] = False
        elif checks.status != "failed":
            figures["trace_defect"] = any(mark[0] == "met" for mark in checks.checked.values())
            figures |= {"defect": defect(rubric), "process_score": process_score(rubric)}
            figures["unjudged"] = unjudged(rubric)
            figures["judge_cost_usd"] = self._cost(judged, sharing) if in_scope else None
        if checks.status == "answered" and not self._from_file:
            figures["required_findings"] = len(self._questions.spec.findings)
            figures |= _support_counts(support, figures) if in_scope else {}
        case = planned.case
        return AttemptScore(
            attempt_id=planned.attempt_id,
            system=planned.system,
            trial=planned.trial,
            scenario=case.scenario,
            case_id=case.case_id,
            twin_kind=case.twin_kind,
            status=checks.status,
            stop_reason=checks.stop_reason,
            verdict=checks.verdict,
            confidence=checks.confidence,
            corpus=checks.corpus,
            figures=figures,
            rubric=rubric,
            support=support,
        )

    def _item(
        self,
        kind: Kind,
        item: MustDo | MustNot,
        checks: TraceChecks,
        judged: Sequence[Judged],
        in_scope: bool,
    ) -> Item:
        if mark := checks.checked.get(item.id) or self._plain(kind, checks, in_scope):
            return Item(item.id, kind, item.weight, mark[0], "code", mark[1], mark[2])
        if question := self._by_item.get(item.id):
            return _voted(question, item.weight, judged)
        return Item(item.id, kind, item.weight, None, "code", None, None)

    def _plain(self, kind: Kind, checks: TraceChecks, in_scope: bool) -> Mark | None:
        """Without a judge no credit is withheld, or an average would hold only the attempts that score 0."""
        if checks.status == "no_answer" and kind == "must_not":
            return "not_applicable", None, NO_ANSWER
        if in_scope and checks.status == "no_answer":
            return "not_met", None, NO_ANSWER
        if in_scope and self._questions.nothing_to_judge(checks):
            return "not_met" if kind == "must_do" else "not_applicable", None, BARE
        return None

    def _cost(self, judged: Sequence[Judged], sharing: int) -> float | None:
        paid = zip(judged, self._judges_prices, strict=False)
        costs = [dollars(reply.usage, prices) for one, prices in paid for reply in one.replies]
        return None if None in costs else sum(cost or 0.0 for cost in costs) / sharing


def _voted(question: Question, weight: int | None, judged: Sequence[Judged]) -> Item:
    marks = [one.marks.get(question.key) for one in judged]
    ungraded = (None, None, SPLIT if marks and all(marks) else None)
    result, step, reason = majority(question.kind, marks) or ungraded
    votes = [mark and mark[0] for mark in marks]
    return Item(question.item, question.kind, weight, result, "judge", step, reason, votes)


def _support_counts(support: Sequence[Item], figures: Mapping[str, Any]) -> dict[str, int]:
    """A count is unknown while any question of its kind is ungraded."""
    counts = {}
    for kind, column in SUPPORT_COLUMNS.items():
        results = [item.result for item in support if item.kind == kind]
        if None not in results and (kind != "policy" or "policy_citations" in figures):
            counts[column] = results.count("met")
    return counts
