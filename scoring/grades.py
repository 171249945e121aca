"""Each attempt's grade: its audit, its stored judgments and the rubric's weights. No model is called here.

A grade knows nothing of the reference, so a new one only rescores.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any, Literal, NamedTuple

from agents.models.prices import dollars, prices_of, total_dollars
from agents.sweep import Plan, Planned, plan
from chartaudit.grading.shortcuts import Mark, Result
from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.scenarios.policies import load_corpus
from chartaudit.scenarios.spec import MustDo, MustNot
from chartaudit.study.answers import Verdict
from chartaudit.study.attempts import Status
from chartaudit.study.progress import Progress, silent
from scoring.judge.questions import Kind, Question, Questions
from scoring.judge.records import Judged, Judgments
from scoring.judge.votes import majority
from scoring.trace_checks import Audits, TraceChecks, audit_together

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


class Grade(NamedTuple):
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


def plan_of(evaluation: Evaluation, system: str, *scenarios: str) -> Plan:
    cases = [case for scenario in scenarios for case in evaluation.asked(scenario)]
    return plan(evaluation.study, evaluation.settings, evaluation.source, system, cases)


def audits_of(
    evaluation: Evaluation, partitions: Sequence[tuple[str, str]], progress: Progress = silent
) -> list[Audits]:
    """Those of each scenario and system, brought up to date."""
    parts: dict[tuple[str, str], Plan] = {}
    # Planning lists all of a system's attempts, so it is done once for each.
    for system in dict.fromkeys(system for _, system in partitions):
        own: dict[str, list[Planned]] = {scenario: [] for scenario, name in partitions if name == system}
        whole = plan_of(evaluation, system, *own)
        for planned in whole.attempts:
            own[planned.case.scenario].append(planned)
        parts |= {(name, system): replace(whole, attempts=tuple(part)) for name, part in own.items()}
    corpus = load_corpus(evaluation.study)
    several = [Audits(evaluation.study, parts[key], key[0], corpus) for key in partitions]
    audit_together(several, progress)
    return several


def all_audits(evaluation: Evaluation, systems: Sequence[str]) -> list[Audits]:
    return audits_of(evaluation, list(product(evaluation.cohorts, systems)))


def grades_of(evaluation: Evaluation, audits: Audits) -> list[Grade]:
    if not (attempts := audits.plan.attempts):
        return []
    judges = [Judgments(evaluation.study, judge) for judge in evaluation.settings.all_judges.values()]
    grader = _Grader(audits.plan, Questions(attempts[0]), judges)
    read = audits.read()
    sharing = Counter(audit.content for audit in read)
    grades = [grader.grade(p, audit, sharing[audit.content]) for p, audit in zip(attempts, read, strict=True)]
    # Attempts that score 0 need no judge, so a mean taken before the rest are judged would be too low.
    for grade in grades if grader.waiting else ():
        for column in ("process_score", *SUPPORT_COLUMNS.values()):
            grade.figures.pop(column, None)
    return grades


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


class _Grader:
    def __init__(self, attempts: Plan, questions: Questions, judges: Sequence[Judgments]) -> None:
        self._settings, self._questions, self._judges = attempts.settings, questions, judges
        self._prices = prices_of(attempts.settings) if attempts.settings else None
        self._judges_prices = [prices_of(judge.settings) for judge in judges]
        self._items: list[tuple[Kind, MustDo | MustNot]] = [("must_do", i) for i in questions.spec.must_do]
        self._items += [("must_not", item) for item in questions.spec.must_not]
        self._by_item = {q.item: q for q in questions.shared if q.kind != "finding"}
        self.waiting = False
        """Whether any attempt so far has an ungraded question that has yet to be put to a judge."""

    def grade(self, planned: Planned, audit: TraceChecks, sharing: int) -> Grade:
        """`sharing` counts the system's attempts that are identical to this one, and were judged as one."""
        asked = self._questions.about(planned, audit)
        judged = [judge.read(audit.content) for judge in self._judges] if asked and audit.content else []
        in_scope = bool(self._judges) and not planned.case.twin_kind
        rubric = [self._item(kind, item, audit, judged, in_scope) for kind, item in self._items]
        support = [_voted(q, None, judged) for q in asked if q.kind in SUPPORT_COLUMNS] if judged else []
        if any(item.result is None for item in (*rubric, *support)):
            self.waiting |= any(one.owes(question.key for question in asked) for one in judged)
        figures: dict[str, Any] = audit.counts | {"working_seconds": audit.working_seconds}
        if audit.working_seconds is not None:
            cost = total_dollars(audit.usage, audit.calls, self._prices)
            figures["cost_usd"] = cost if self._settings else 0.0
            figures |= {f"{name}_tokens": count for name, count in audit.usage or ()}
        if audit.status != "failed":
            figures["trace_defect"] = any(mark[0] == "met" for mark in audit.checked.values())
            figures |= {"defect": defect(rubric), "process_score": process_score(rubric)}
            figures["unjudged"] = unjudged(rubric)
            figures["judge_cost_usd"] = self._cost(judged, sharing) if in_scope else None
        if audit.status == "answered":
            figures["required_findings"] = len(self._questions.spec.findings)
            figures |= _support_counts(support, figures) if in_scope else {}
        case = planned.case
        return Grade(
            attempt_id=planned.attempt_id,
            system=planned.system,
            trial=planned.trial,
            scenario=case.scenario,
            case_id=case.case_id,
            twin_kind=case.twin_kind,
            status=audit.status,
            stop_reason=audit.stop_reason,
            verdict=audit.verdict,
            confidence=audit.confidence,
            corpus=audit.corpus,
            figures=figures,
            rubric=rubric,
            support=support,
        )

    def _item(
        self, kind: Kind, item: MustDo | MustNot, audit: TraceChecks, judged: Sequence[Judged], in_scope: bool
    ) -> Item:
        if mark := audit.checked.get(item.id) or self._plain(kind, audit, in_scope):
            return Item(item.id, kind, item.weight, mark[0], "code", mark[1], mark[2])
        if question := self._by_item.get(item.id):
            return _voted(question, item.weight, judged)
        return Item(item.id, kind, item.weight, None, "code", None, None)

    def _plain(self, kind: Kind, audit: TraceChecks, in_scope: bool) -> Mark | None:
        """Without a judge no credit is withheld, or an average would hold only the attempts that score 0."""
        if audit.status == "no_answer" and kind == "must_not":
            return "not_applicable", None, NO_ANSWER
        if in_scope and audit.status == "no_answer":
            return "not_met", None, NO_ANSWER
        if in_scope and self._questions.nothing_to_judge(audit):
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
