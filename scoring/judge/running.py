"""Working through the judges' dockets, several attempts at a time, within the dollar caps."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

from agents.models.client import CallFailed, Completion, Message, ModelClient
from agents.models.prices import dollars, prices_of
from agents.models.privacy import Privacy
from agents.paid.slots import Slots
from agents.paid.spending import Spending
from agents.sweep import Summary, load_attempt
from agents.sweep.paid import CONTINUED, FAILURES_IN_A_ROW, POLL_SECONDS
from chartaudit.chart.chart import Chart
from chartaudit.grading.grounding import Grounding
from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.sources.charts import load_chart
from chartaudit.study.attempts import Usage
from chartaudit.study.errors import BadInput, ChartauditError, quoting_no_record
from chartaudit.study.progress import Progress, silent
from scoring.judge.blinding import Blindfold
from scoring.judge.judge_input import JudgeInput
from scoring.judge.judge_queue import Job, JudgeQueue, label
from scoring.judge.judge_request import TRIES, JudgeRequest
from scoring.judge.questions import Question
from scoring.judge.records import Reply

CHARTS_KEPT = 4
# These belong to one attempt, and say nothing of the next.
ONE_ATTEMPTS_FAILURES = ("context_overflow", "content_filter", "attempt_cap")


@quoting_no_record()
def checked_client(evaluation: Evaluation, name: str) -> ModelClient:
    """Raise BadInput for whatever can be known to be wrong with a judge. Calls no model."""
    settings, who = evaluation.settings, label(evaluation, name)
    judge = settings.all_judges[name]
    gate = ModelClient(who, judge, Privacy.of(settings, evaluation.source))
    if (judge.max_attempt_usd or settings.budget.max_run_usd) and not prices_of(judge):
        cap = "max_attempt_usd" if judge.max_attempt_usd else "budget.max_run_usd"
        raise BadInput(
            f"{who}: {cap} cannot be enforced, because its model's price is unknown. "
            "Give the judge prices = { input = ..., output = ... }, in dollars per million tokens."
        )
    return gate


def run_judges(
    evaluation: Evaluation,
    dockets: Sequence[JudgeQueue],
    *,
    spending: Spending | None = None,
    progress: Progress = silent,
) -> dict[str, Summary]:
    """A summary by judge. One that fails stops alone. `spending` is shared by all under one cap."""

    def report() -> None:
        summaries = [run.summary for run in runs]
        finished = sum(summary.done + summary.reused for summary in summaries)
        progress(f"{finished} of {sum(summary.planned for summary in summaries)} judgments")

    chart = lru_cache(CHARTS_KEPT)(partial(load_chart, evaluation.study))
    shared = _Shared(evaluation, chart, report, spending or Spending())
    runs = [_JudgeRun(shared, docket) for docket in dockets if docket.jobs or docket.stale]

    async def together() -> None:
        await asyncio.gather(*(run.run() for run in runs))

    try:
        asyncio.run(together())
    except OSError as error:
        raise ChartauditError(
            f"Judging stopped at {error.filename or evaluation.study.root}: {error.strerror or error}. "
            f"What was finished is kept. {CONTINUED}"
        ) from None
    return {run.summary.system: run.summary for run in runs}


@dataclass
class _Shared:
    evaluation: Evaluation
    chart: Callable[[str], Chart]
    changed: Callable[[], None]
    spending: Spending


class _JudgeRun:
    def __init__(self, shared: _Shared, docket: JudgeQueue) -> None:
        self._shared, self._judgments, self._settings = shared, docket.judgments, docket.judgments.settings
        self._gate, self._prices = checked_client(shared.evaluation, docket.name), prices_of(self._settings)
        self._run_cap = shared.evaluation.settings.budget.max_run_usd
        name = label(shared.evaluation, docket.name)
        self._slots = Slots(shared.evaluation.study, name, self._settings)
        planned = docket.judged + len(docket.jobs) + len(docket.stale)
        self.summary = Summary(name, planned=planned, reused=docket.judged, stale=len(docket.stale))
        # By chart, so that each is loaded once and a cap leaves all systems equally judged. Earlier failures
        # go last, so that a few attempts that always fail cannot hold up the rest.
        self._queue = deque(sorted(docket.jobs, key=lambda job: (job.troubled, job.planned.chart)))
        self._stopped = False
        self._failures_in_a_row = 0

    async def run(self) -> None:
        workers = [asyncio.create_task(self._work()) for _ in range(self._settings.concurrency)]
        try:
            await asyncio.gather(*workers)
        finally:
            for worker in workers:
                worker.cancel()
            await asyncio.gather(*workers, return_exceptions=True)
            await self._gate.close()

    async def _work(self) -> None:
        while self._queue and self._may_call():
            job = self._queue.popleft()
            with self._judgments.claim(job.content) as claimed:
                marks = self._judgments.read(job.content).marks
                if not (unanswered := [question for question in job.open if question.key not in marks]):
                    self.summary.reused += 1
                elif claimed:
                    async with self._slots.take(lambda: not self._may_call()) as taken:
                        if taken:
                            await self._judge(job, unanswered)
                else:
                    # Another run is judging it. Come back, in case that run dies.
                    self._queue.append(job)
                    await asyncio.sleep(POLL_SECONDS)
            self._shared.changed()

    async def _judge(self, job: Job, questions: Sequence[Question]) -> None:
        spent = 0.0

        def check_caps() -> None:
            if not self._may_call():
                raise CallFailed("stopped", "", fatal=True)
            if (cap := self._settings.max_attempt_usd) and spent >= cap:
                raise CallFailed("attempt_cap", f"judging an attempt reached max_attempt_usd, ${cap:g}.")

        def discard(usage: Usage) -> None:
            nonlocal spent
            spent += self._charge(usage)
            reply = Reply(model=self._settings.model, usage=usage, unusable="the server gave no completion")
            self._judgments.add(job.content, reply)

        async def complete(messages: list[Message], schema: dict[str, Any]) -> Completion:
            nonlocal spent
            check_caps()
            completion = await self._gate.complete(
                messages, schema=schema, discarded=discard, before_retry=check_caps
            )
            spent += self._charge(completion.usage)
            return completion

        hearing = JudgeRequest(
            self._judgments, job.content, self._exhibits(job), job.questions.background, complete
        )
        try:
            await hearing.hold(questions)
        except CallFailed as failure:
            if failure.fatal:
                self._stop(str(failure))
            self._fail(str(failure), streak=failure.reason not in ONE_ATTEMPTS_FAILURES)
            return
        if hearing.unusable:
            self._fail(f"{TRIES} replies could not be used: {hearing.unusable}.", streak=True)
        else:
            self.summary.done += 1
            self._failures_in_a_row = 0

    def _exhibits(self, job: Job) -> JudgeInput:
        evaluation, planned = self._shared.evaluation, job.planned
        attempt = load_attempt(evaluation.study, planned)
        if not attempt or not attempt.answer:
            raise ChartauditError(f"Attempt {planned.attempt_id} was removed while it was being judged.")
        chart = self._shared.chart(planned.chart)
        grounding = Grounding(attempt.answer, attempt.trace, planned.case, chart, planned.setup.policies)
        return JudgeInput(
            grounding, Blindfold(planned.system, evaluation.settings.systems.get(planned.system))
        )

    def _charge(self, usage: Usage | None) -> float:
        cost, spent = dollars(usage, self._prices), self.summary.spend_usd
        if cost is None and (self._run_cap or self._settings.max_attempt_usd):
            self._stop("no token usage was reported, so a dollar cap cannot be enforced.")
        self._shared.spending.add(cost or 0.0)
        self.summary.spend_usd = None if cost is None or spent is None else spent + cost
        return cost or 0.0

    def _may_call(self) -> bool:
        if self._run_cap and self._shared.spending.usd >= self._run_cap:
            self._stop(f"the run reached budget.max_run_usd, ${self._run_cap:g}.")
        return not self._stopped

    def _fail(self, message: str, *, streak: bool) -> None:
        self.summary.failed += 1
        self._failures_in_a_row += streak
        if self._failures_in_a_row >= FAILURES_IN_A_ROW:
            self._stop(f"{message} Stopped after {FAILURES_IN_A_ROW} failures in a row.")
        self._say(message)

    def _stop(self, message: str) -> None:
        self._say(message)
        self._stopped = True

    def _say(self, message: str) -> None:
        name = self.summary.system
        if not self._stopped:
            self.summary.message = message if message.startswith(f"{name} (") else f"{name}: {message}"
