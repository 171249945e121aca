"""The judges' part in `chartaudit run`: what they have to do, and what they did."""

from collections.abc import Sequence

from assets.run_scope import RunScope
from chartaudit.scenarios.evaluation import Evaluation
from orchestration.terminal import complain, say
from scoring.judge.judge_queue import forecast, judge_queues, label
from scoring.judge.records import Judgments
from scoring.partitions import all_partitions
from scoring.report.words import dollars
from scoring.trace_checks import TRACE_CHECKS


def look_ahead(
    evaluation: Evaluation, systems: Sequence[str], *, dry_run: bool, rerun_stale: bool
) -> list[str]:
    """The systems whose stored attempts wait for a judge. A judge with work is checked before any spend."""
    if not evaluation.settings.all_judges:
        return []
    several = TRACE_CHECKS.update(all_partitions(evaluation, systems))
    dockets = judge_queues(evaluation, several, rerun_stale=rerun_stale)
    for docket in dockets:
        attempts, usd, basis = forecast(docket, several, rerun_stale=rerun_stale)
        if dry_run or attempts:
            cost = f" for {'about ' * bool(usd)}{dollars(usd)} ({basis})" if attempts else ""
            who = label(evaluation, docket.name)
            say(f"{who}: {docket.judged} attempts judged, {attempts} to judge{cost}.")
        if dry_run and docket.stale:
            say(_waiting(label(evaluation, docket.name), len(docket.stale)))
        if attempts:
            # Imported here, so that a run with nothing to judge loads no HTTP library.
            from scoring.judge.running import checked_client

            checked_client(evaluation, docket.name)
    jobs = (job for docket in dockets for job in (*docket.jobs, *docket.stale))
    return list(dict.fromkeys(job.planned.system for job in jobs))


def print_judging(scope: RunScope) -> bool:
    """Returns whether every judge finished."""
    for summary in scope.judges.values():
        if summary.done or summary.spend_usd:
            say(f"{summary.system} judged {summary.done} attempts, at {dollars(summary.spend_usd)}.")
        if left := summary.failed + summary.pending:
            complain(f"{summary.message} {left} attempts remain for the next run to judge.")
        if summary.stale:
            complain(_waiting(summary.system, summary.stale))
    _settle_upgrade(scope.evaluation())
    return all(summary.complete for summary in scope.judges.values())


def _waiting(who: str, count: int) -> str:
    return (
        f"{who}: {count} attempts wait, because chartaudit was upgraded, or its cache deleted, "
        "since this judge was paid. Give --rerun-stale to pay for them, with --dry-run to see the cost."
    )


def _settle_upgrade(evaluation: Evaluation) -> None:
    """Only a run over all of the study's cases shows that the upgrade has left nothing waiting."""
    study, settings = evaluation.study, evaluation.settings
    if not any(Judgments(study, judge).predate_release() for judge in settings.all_judges.values()):
        return
    saved = study.read_settings()
    if (settings.cases, settings.data) != (saved.cases, saved.data):
        return
    several = TRACE_CHECKS.update(all_partitions(evaluation, settings.system_names))
    # A built-in system that has yet to run again may still reopen questions.
    if any(part.plan.having("to_do") for part in several if not part.plan.settings):
        return
    for docket in judge_queues(evaluation, several):
        if not docket.stale:
            docket.judgments.settle()
