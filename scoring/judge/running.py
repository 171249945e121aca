"""The judges' queues, as jobs for the runner of paid work."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from functools import lru_cache, partial

from agents.models.client import ModelClient
from agents.models.privacy import Privacy
from agents.paid.runner import Limits, Meter, Runner, explaining_disk_errors, require_price, run_together
from agents.paid.spending import Spending
from agents.paid.summary import Summary, progress_line
from agents.sweep import load_attempt
from chartaudit.chart.chart import Chart
from chartaudit.grading.grounding import Grounding
from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.sources.charts import load_chart
from chartaudit.study.errors import ChartauditError, quoting_no_record
from chartaudit.study.progress import Progress, silent
from scoring.judge.blinding import Blindfold
from scoring.judge.judge_input import JudgeInput
from scoring.judge.judge_queue import Job, JudgeQueue, label
from scoring.judge.judge_request import JudgeRequest

CHARTS_KEPT = 4


@quoting_no_record()
def checked_client(evaluation: Evaluation, name: str) -> ModelClient:
    """Raise BadInput for whatever can be known to be wrong with a judge. Calls no model."""
    settings, who = evaluation.settings, label(evaluation.settings, name)
    client = ModelClient(who, settings.all_judges[name], Privacy.of(settings, evaluation.source))
    require_price(who, settings.all_judges[name], settings.budget)
    return client


def run_judges(
    evaluation: Evaluation,
    queues: Sequence[JudgeQueue],
    *,
    spending: Spending | None = None,
    progress: Progress = silent,
) -> dict[str, Summary]:
    """A summary by judge. One that fails stops alone. `spending` is shared by all under one cap."""
    limits = Limits(evaluation.study.cache, evaluation.settings.budget, spending or Spending())
    chart = lru_cache(CHARTS_KEPT)(partial(load_chart, evaluation.study.cache, evaluation.study.store))
    runners = [JudgeRunner(evaluation, queue, chart, limits) for queue in queues if queue.jobs or queue.stale]
    summaries = [runner.summary for runner in runners]
    with explaining_disk_errors():
        run_together(runners, lambda: progress(progress_line(summaries, "judgments")))
    return {summary.system: summary for summary in summaries}


class JudgeRunner(Runner[Job]):
    harmless_failures = ("context_overflow", "content_filter")

    def __init__(
        self, evaluation: Evaluation, queue: JudgeQueue, chart: Callable[[str], Chart], limits: Limits
    ) -> None:
        self._study, self._systems, self._chart = evaluation.study, evaluation.settings.systems, chart
        self._judge, self._client = queue, checked_client(evaluation, queue.name)
        planned = queue.judged + len(queue.jobs) + len(queue.stale)
        who = label(evaluation.settings, queue.name)
        summary = Summary(who, planned, reused=queue.judged, stale=len(queue.stale))
        # By chart, so that each is loaded once and a cap leaves all systems equally judged. Earlier failures
        # go last, so that a few attempts that always fail cannot hold up the rest.
        jobs = sorted(queue.jobs, key=lambda job: (job.troubled, job.planned.chart))
        super().__init__(summary, queue.judgments.settings, jobs, limits)

    def claim(self, job: Job) -> AbstractContextManager[bool]:
        return self._judge.judgments.claim(job.content)

    def is_done(self, job: Job) -> bool:
        return not self._judge.what_is_left(job)

    async def do(self, job: Job, meter: Meter) -> None:
        given, background = self._input(job), job.questions.background
        request = JudgeRequest(self._judge.judgments, job.content, given, background, self._client, meter)
        await request.ask_all((self._judge.what_is_left(job) or job).open)

    async def close(self) -> None:
        await self._client.close()

    def _input(self, job: Job) -> JudgeInput:
        planned = job.planned
        attempt = load_attempt(self._study, planned)
        if not attempt or not attempt.answer:
            raise ChartauditError(f"Attempt {planned.attempt_id} was removed while it was being judged.")
        chart = self._chart(planned.chart)
        grounding = Grounding(attempt.answer, attempt.trace, planned.case, chart, planned.setup.policies)
        return JudgeInput(grounding, Blindfold(planned.system, self._systems.get(planned.system)))
