"""What each judge has yet to be asked, and what that would probably cost. No model is called here."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from agents.models.prices import prices_of, total_dollars
from agents.sweep import Planned
from chartaudit.planned import Plan
from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.study.attempts import CallTokens, Usage
from chartaudit.study.cache import cached
from chartaudit.study.judges import JudgeSettings
from chartaudit.study.settings import Settings
from scoring.judge import instructions
from scoring.judge.questions import Question, Questions
from scoring.judge.records import Judgments
from scoring.partitions import Partition
from scoring.trace_checks import TRACE_CHECKS, WORDLESS, TraceChecks, contents, read_checks

# Results are JSON that is dense with figures.
CHARACTERS_PER_TOKEN = 3
OUTPUT_TOKENS_PER_QUESTION = 100
CHARACTERS_PER_CLAIM = 2000
ASSUMED_CLAIMS = 10
ASSUMED_CHARACTERS = 120_000
ASSUMED_SCRIPTED_CHARACTERS = 10_000


class Job(NamedTuple):
    planned: Planned
    checks: TraceChecks
    questions: Questions
    open: list[Question]
    """Those that this judge has not answered."""
    marked: bool = False
    """Whether it has answered any others."""
    troubled: bool = False
    """Whether its last reply was unusable."""

    @property
    def content(self) -> str:
        return self.checks.content or ""


@dataclass
class JudgeQueue:
    """One judge's."""

    name: str
    judgments: Judgments
    rerun_stale: bool = False
    jobs: list[Job] = field(default_factory=list)
    judged: int = 0
    """The attempts on which it has answered every question."""
    stale: list[Job] = field(default_factory=list)
    """Those that an upgrade reopened. They wait for --rerun-stale."""

    def add(self, partition: Partition, *, upgraded: bool) -> None:
        """Take in one system's attempts in one scenario."""
        if not (attempts := partition.plan.attempts):
            return
        questions, checked = Questions(attempts[0]), TRACE_CHECKS.entry(partition)
        path = checked.path.with_suffix(f".judged-{self.judgments.folder.name}")
        replies = list(map(self.judgments.names, contents(partition)))
        all_judged = cached(path, __name__, checked.version, questions.version, replies)
        if (count := all_judged.read()) is not None:
            self.judged += int(count)
            return
        wanted = [
            Job(planned, checks, questions, asked)
            for planned, checks in zip(attempts, read_checks(partition), strict=True)
            if (asked := questions.about(planned, checks))
        ]
        if not (unjudged := list(filter(None, map(self.what_is_left, wanted)))):
            all_judged.write(b"%d" % len(wanted))
        self.judged += len(wanted) - len(unjudged)
        for job in unjudged:
            # An upgrade remakes the built-in systems' attempts, which then look new.
            reopened = upgraded and (job.marked or not partition.plan.settings)
            waits = not self.rerun_stale and (reopened or self._was_paid_for(job))
            (self.stale if waits else self.jobs).append(job)

    def what_is_left(self, job: Job) -> Job | None:
        """The job with only the questions that are still unanswered, or None if none is."""
        replies, marks = self.judgments.read(job.content)
        unanswered = [question for question in job.open if question.key not in marks]
        troubled = bool(replies and replies[-1].unusable)
        return job._replace(open=unanswered, marked=bool(marks), troubled=troubled) if unanswered else None

    def _was_paid_for(self, job: Job) -> bool:
        """Whether it has answered any of the open questions as release 0.1.0 put them."""
        marks = self.judgments.read(job.checks.misread_content or job.content).marks
        if not marks:
            return False
        former = Questions(job.planned, long_protocols=False).about(job.planned, job.checks)
        ids = {question.id for question in job.open}
        return any(question.id in ids and question.key in marks for question in former)


def all_judgments(evaluation: Evaluation) -> dict[str, Judgments]:
    study, judges = evaluation.study, evaluation.settings.all_judges
    return {name: Judgments(study.cache, study.store, judge) for name, judge in judges.items()}


def judge_queues(
    evaluation: Evaluation, partitions: Sequence[Partition], *, rerun_stale: bool = False
) -> list[JudgeQueue]:
    queues = [JudgeQueue(name, judged, rerun_stale) for name, judged in all_judgments(evaluation).items()]
    for queue in queues:
        upgraded = queue.judgments.predate_release()
        for partition in partitions:
            queue.add(partition, upgraded=upgraded)
    return queues


def label(settings: Settings, name: str) -> str:
    """A judge's table in the settings."""
    return name if settings.judge else f"judges.{name}"


class Forecast(NamedTuple):
    attempts: int
    usd: float | None
    basis: str


def forecast(queue: JudgeQueue, partitions: Sequence[Partition], *, rerun_stale: bool) -> Forecast:
    """For the stored attempts that wait, and for those that a run would make first."""
    usages = [
        _usage(job.questions, job.open, job.checks.characters, sum(not q.reads_trace for q in job.open))
        for job in queue.jobs
    ]
    plans = (partition.plan for partition in partitions)
    coming = [usage for plan in plans for usage in _assumed(plan, plan.to_make(rerun_stale=rerun_stale))]
    usages += coming
    if not prices_of(queue.judgments.settings):
        return Forecast(len(usages), None, "its price is unknown")
    basis = "from the length of stored traces"
    if coming:
        assumed = f"assuming {ASSUMED_CHARACTERS:,} characters for the trace of a model's new attempt"
        basis = f"{basis}, and {assumed}" if queue.jobs else assumed
    return Forecast(len(usages), _dollars(queue.judgments.settings, usages), basis)


def cost_afresh(judge: JudgeSettings, plans: Sequence[Plan]) -> float | None:
    """What judging all of their attempts would cost, if none had been made."""
    graded = (plan for plan in plans if not (plan.settings and plan.settings.answer_files))
    return _dollars(
        judge, [usage for plan in graded for one in plan.attempts for usage in _assumed(plan, [one])]
    )


def _dollars(judge: JudgeSettings, usages: Sequence[Usage]) -> float | None:
    if not (prices := prices_of(judge)):
        return None
    longest = judge.max_characters // CHARACTERS_PER_TOKEN
    calls = [call for usage in usages for call in _in_parts(usage, longest)]
    return total_dollars(sum(usages, Usage()), calls, prices)


def _in_parts(usage: Usage, longest: int) -> list[CallTokens]:
    """A long trace is sent in several requests."""
    parts = max(1, math.ceil(usage.input / longest))
    return [(usage.input // parts, 0, 0, usage.output // parts)] * parts


def _assumed(plan: Plan, unmade: Sequence[Planned]) -> Iterator[Usage]:
    if unmade and plan.system not in WORDLESS:
        questions = Questions(unmade[0])
        sizes = (ASSUMED_CHARACTERS, ASSUMED_CLAIMS) if plan.settings else (ASSUMED_SCRIPTED_CHARACTERS, 1)
        usage = _usage(questions, [*questions.shared, questions.unread(())], *sizes)
        yield from (usage for planned in unmade if not planned.case.twin_kind)


def _usage(questions: Questions, asked: Sequence[Question], trace: int, claims: int) -> Usage:
    items = [question for question in asked if question.reads_trace]
    characters = claims and len(instructions.SUPPORT) + claims * CHARACTERS_PER_CLAIM
    if items:
        characters += len(instructions.PROCESS) + len(str(questions.background)) + trace
        characters += sum(len(question.id + question.text) for question in items)
    output = OUTPUT_TOKENS_PER_QUESTION * (len(items) + claims)
    return Usage(input=characters // CHARACTERS_PER_TOKEN, output=output)
