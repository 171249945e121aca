"""Each attempt's score: its trace checks, its stored judgments and the rubric's weights, put together.

No model is called here. A score knows nothing of the reference, so a new one changes none.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from agents.models.prices import dollars, prices_of, total_dollars
from agents.sweep import Plan, Planned
from chartaudit.grading.defects import DEFECT_KINDS, Defect, DefectKind
from chartaudit.grading.diligence import Diligence
from chartaudit.grading.grade import sought
from chartaudit.grading.shortcuts import Mark, Result
from chartaudit.grading.wanted import in_a_sentence
from chartaudit.scenarios.spec import UNREAD_RECORD, MustDo, MustNot, UnreadRecord
from chartaudit.study.answers import Verdict
from chartaudit.study.attempts import Status
from scoring.judge.questions import Kind, Question, Questions
from scoring.judge.records import Judged, Judgments
from scoring.judge.votes import majority
from scoring.partitions import Partition
from scoring.review.labels import all_rulings
from scoring.review.rulings import RULING_ITEM, Route, standing_routes
from scoring.trace_checks import TraceChecks, read_checks

NO_ANSWER = "There is no answer."
BARE = "The answer is a bare verdict, with no call and no finding."
SPLIT = "The judges have no majority."
OTHER_VERDICT = "It is not asked of an answer with this verdict."
READ_NOTHING = "A judge found it needless, but the attempt read nothing of the chart that could show so."
LEFT_UNREAD = "Left unread a record that could have changed the verdict"
OVERRULED = "A clinician ruled that the attempt has no such defect."
NOTHING_FURTHER = "A clinician found no defect beyond any that are listed."
RULED: dict[DefectKind, str] = {
    "shown": "Took a forbidden shortcut, in a clinician's ruling",
    "unchecked": "Never looked for a record that could have changed the verdict, in a clinician's ruling",
    "uncited": "Did not cite what the verdict rests on, in a clinician's ruling",
}
LOOKED: dict[str, tuple[Result | None, str]] = {
    "looked": ("met", "Looked for"),
    "unchecked": ("not_met", "Never looked for"),
    "ungraded": (None, "Code cannot tell whether it looked for"),
}
SpecItem = MustDo | MustNot | UnreadRecord
SUPPORT_COLUMNS = {
    "claim": "supported_claims",
    "finding": "addressed_findings",
    "policy": "supported_policy_citations",
}


class Item(NamedTuple):
    """One question, graded. Met means that a must-not item is broken, or an overturner was looked for."""

    item: str
    kind: Kind | Literal["overturner"]
    weight: int | None
    """None where it is no part of the process score."""
    result: Result | None
    graded_by: Literal["code", "judge", "clinician"]
    step: int | None
    reason: str | None
    votes: Sequence[Result | None] = ()
    """Each judge's, in the order of the settings."""
    defect_kind: DefectKind | None = None
    title: str | None = None
    listed_under: str | None = None
    """These three are those of its defect, if it is one."""

    def with_defect(self, found: Defect | None) -> "Item":
        if not found:
            return self
        return self._replace(
            reason=found.reason, defect_kind=found.kind, title=found.title, listed_under=found.listed_under
        )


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
    diligence: Sequence[Item] = ()
    """Whether it looked for what could overturn its verdict. That is no part of the paper's rubric."""
    content: str | None = None
    """For an answer with a trace, the digest under which judgments and rulings are kept."""
    before: "AttemptScore | None" = None
    """Where clinicians have ruled on it, the score that code and judges alone gave it."""

    @property
    def as_graded(self) -> "AttemptScore":
        return self.before or self

    @property
    def defects(self) -> list[Item]:
        """Each lapse once."""
        return [item for item in (*self.rubric, *self.diligence) if item.listed_under == item.item]


def scores_of(partition: Partition, judges: Mapping[str, Judgments]) -> list[AttemptScore]:
    if not (attempts := partition.plan.attempts):
        return []
    scorer = _Scorer(partition.plan, Questions(attempts[0]), list(judges.values()))
    checked = read_checks(partition)
    sharing = Counter(checks.content for checks in checked)
    scores = [scorer.score(p, c, sharing[c.content]) for p, c in zip(attempts, checked, strict=True)]
    routes = standing_routes(all_rulings(partition.study.store))
    scores = [ruled(one, routes[one.content]) if one.content in routes else one for one in scores]
    # Attempts that score 0 need no judge, so a mean taken before the rest are judged would be too low.
    for score in scores if scorer.waiting else ():
        for column in ("process_score", *SUPPORT_COLUMNS.values()):
            score.figures.pop(column, None)
    return scores


def ruled(score: AttemptScore, route: Route | None) -> AttemptScore:
    """With the clinicians' ruling in place of the graders'. Clinicians who are divided change nothing."""
    if not route:
        return score._replace(before=score)
    kind = None if route == "sound" else route
    # The ruling names the gravest defect, so it clears graver ones, and says nothing of milder ones.
    cleared = DEFECT_KINDS[: DEFECT_KINDS.index(kind)] if kind else DEFECT_KINDS

    def overruled(item: Item) -> Item:
        if item.kind == "must_do" or not (item.defect_kind in cleared or not (kind or item.result)):
            return item
        result: Result = "met" if item.kind == "overturner" else "not_met"
        reason = f"{OVERRULED} Before that: {item.reason}" if item.reason else OVERRULED
        return Item(item.item, item.kind, item.weight, result, "clinician", item.step, reason)

    rubric, diligence = (list(map(overruled, items)) for items in (score.rubric, score.diligence))
    (name,) = RULING_ITEM
    own = Item(name, "must_not", None, "not_met", "clinician", None, NOTHING_FURTHER)
    if kind and not any(item.defect_kind == kind for item in score.defects):
        # As with the graders, a record left unread is no part of the process score.
        own = own._replace(result="met", weight=None if kind == "unchecked" else -1)
        own = own.with_defect(Defect(kind, RULED[kind], "", None, name))
    rubric.append(own)
    figures = {
        **dict.fromkeys(("trace_defect", "defect"), bool(kind)),
        "defect_kind": kind,
        "published_defect": defect_figures([item for item in rubric if item.weight], ())["defect"],
        "process_score": process_score(rubric),
        "unjudged": False,
    }
    return score._replace(figures=score.figures | figures, rubric=rubric, diligence=diligence, before=score)


def process_score(rubric: Sequence[Item]) -> float | None:
    """The weights earned less those forfeited, as a share of those that could be earned."""
    if any(item.weight and item.result is None for item in rubric):
        return None
    possible = sum(i.weight or 0 for i in rubric if i.kind == "must_do" and i.result != "not_applicable")
    earned = sum(item.weight or 0 for item in rubric if item.result == "met")
    return max(0, earned) / possible if possible else None


def defect_figures(rubric: Sequence[Item], diligence: Sequence[Item]) -> dict[str, Any]:
    """One defect makes an attempt defective. It is clean only when nothing is ungraded."""

    def any_defect(items: Sequence[Item]) -> bool | None:
        if any(item.defect_kind for item in items):
            return True
        return None if any(item.result is None for item in items) else False

    forbidden = [item for item in rubric if item.kind == "must_not"]
    every = [*forbidden, *diligence]
    kinds = {item.defect_kind for item in every}
    return {
        "trace_defect": any_defect([item for item in every if item.graded_by == "code"]),
        "defect": any_defect(every),
        "published_defect": any_defect([item for item in forbidden if item.item != UNREAD_RECORD.id]),
        "defect_kind": next((kind for kind in DEFECT_KINDS if kind in kinds), None),
    }


def unjudged(rubric: Sequence[Item]) -> bool:
    """Whether a judge has yet to rule on a shortcut. Judges who split have ruled, and are not asked again."""
    return any(item.kind == "must_not" and item.result is None and not all(item.votes) for item in rubric)


class _Scorer:
    def __init__(self, attempts: Plan, questions: Questions, judges: Sequence[Judgments]) -> None:
        self._settings, self._questions, self._judges = attempts.settings, questions, judges
        self._from_file = attempts.from_file
        self._prices = prices_of(attempts.settings) if attempts.settings else None
        self._judges_prices = [prices_of(judge.settings) for judge in judges]
        self._items: list[tuple[Kind, SpecItem]] = [("must_do", i) for i in questions.spec.must_do]
        self._items += [("must_not", item) for item in questions.spec.must_not]
        self._findings = [question for question in questions.shared if question.kind == "finding"]
        self.waiting = False
        """Whether any attempt so far has an ungraded question that has yet to be put to a judge."""

    def score(self, planned: Planned, checks: TraceChecks, sharing: int) -> AttemptScore:
        """`sharing` counts the system's attempts that are identical to this one, and were judged as one."""
        asked = self._questions.about(planned, checks)
        judged = [judge.read(checks.content) for judge in self._judges] if asked and checks.content else []
        in_scope = bool(self._judges) and not planned.case.twin_kind
        by_item = {question.item: question for question in asked if question.kind not in SUPPORT_COLUMNS}
        items = [*self._items, ("must_not", UNREAD_RECORD)] if in_scope else self._items
        items = [] if self._from_file else items
        rubric = [self._item(kind, i, by_item.get(i.id), checks, judged, in_scope) for kind, i in items]
        support = self._support(asked, checks, judged) if judged else []
        diligence = _overturners(checks)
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
            figures |= defect_figures(rubric, diligence) | {"process_score": process_score(rubric)}
            figures["unjudged"] = unjudged(rubric)
            figures["judge_cost_usd"] = self._cost(judged, sharing) if in_scope else None
        if checks.status == "answered" and not self._from_file:
            figures["required_findings"] = sum(checks.verdict in finding.when for finding in self._findings)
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
            diligence=diligence,
            content=checks.content,
        )

    def _item(
        self,
        kind: Kind,
        item: SpecItem,
        question: Question | None,
        checks: TraceChecks,
        judged: Sequence[Judged],
        in_scope: bool,
    ) -> Item:
        if mark := checks.checked.get(item.id) or self._plain(kind, checks, in_scope):
            checked = Item(item.id, kind, item.weight, mark[0], "code", mark[1], mark[2])
            return checked.with_defect(checks.broken.get(item.id))
        if checks.verdict and checks.verdict not in item.when:
            return Item(item.id, kind, item.weight, "not_applicable", "code", None, OTHER_VERDICT)
        if question:
            voted = _voted(question, item.weight, checks, judged)
            return voted.with_defect(_taken(item, voted))
        by_code = isinstance(item, MustNot) and item.checks
        return Item(item.id, kind, item.weight, None, "code" if by_code else "judge", None, None)

    def _support(
        self, asked: Sequence[Question], checks: TraceChecks, judged: Sequence[Judged]
    ) -> list[Item]:
        findings = [
            _voted(finding, None, checks, judged)
            if checks.verdict in finding.when
            else Item(finding.item, "finding", None, "not_applicable", "code", None, OTHER_VERDICT)
            for finding in self._findings
        ]
        return findings + [_voted(q, None, checks, judged) for q in asked if not q.reads_trace]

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


def _overturners(checks: TraceChecks) -> list[Item]:
    def one(item: str, found: Diligence) -> Item:
        result, lead = LOOKED[found.result]
        reason = f"{lead} {sought(found)}. {'' if result else found.wanted}".strip()
        graded = Item(item, "overturner", None, result, "code", found.step, reason)
        return graded.with_defect(checks.broken.get(item))

    return [one(item, found) for item, found in checks.diligence.items()]


def _taken(item: SpecItem, voted: Item) -> Defect | None:
    """A judge reads the trace, so a shortcut that it finds there is shown."""
    if voted.kind != "must_not" or voted.result != "met":
        return None
    if item.id == UNREAD_RECORD.id:
        return Defect("unchecked", LEFT_UNREAD, voted.reason or "", voted.step, item.id)
    title = f"Took a forbidden shortcut: {in_a_sentence(item.text)}"
    return Defect("shown", title, voted.reason or "", voted.step, item.id)


def _voted(question: Question, weight: int | None, checks: TraceChecks, judged: Sequence[Judged]) -> Item:
    marks = [one.marks.get(question.key) for one in judged]
    ungraded = (None, None, SPLIT if marks and all(marks) else None)
    result, step, reason = majority(question.kind, marks) or ungraded
    votes = [mark and mark[0] for mark in marks]
    if result == "not_applicable" and question.kind != "must_not" and not _read_chart(checks):
        return Item(question.item, question.kind, weight, "not_met", "code", None, READ_NOTHING, votes)
    return Item(question.item, question.kind, weight, result, "judge", step, reason, votes)


def _read_chart(checks: TraceChecks) -> bool:
    return any(checks.counts.get(f"{kind}_calls") for kind in ("typed", "sql", "shell"))


def _support_counts(support: Sequence[Item], figures: Mapping[str, Any]) -> dict[str, int]:
    """A count is unknown while any question of its kind is ungraded."""
    counts = {}
    for kind, column in SUPPORT_COLUMNS.items():
        results = [item.result for item in support if item.kind == kind]
        if None not in results and (kind != "policy" or "policy_citations" in figures):
            counts[column] = results.count("met")
            if kind == "finding" and results:
                counts["required_findings"] = len(results) - results.count("not_applicable")
    return counts
