"""The judges' part in `chartaudit run`: what they have to do, and what they did."""

from collections.abc import Sequence

from assets.scope import Scope
from chartaudit.scenarios.evaluation import Evaluation
from orchestration.terminal import complain, say
from scoring.grades import all_audits
from scoring.judge.docket import dockets_of, forecast, label
from scoring.report.words import dollars


def look_ahead(
    evaluation: Evaluation, systems: Sequence[str], *, dry_run: bool, rerun_stale: bool
) -> list[str]:
    """The systems whose stored attempts wait for a judge. A judge with work is checked before any spend."""
    if not evaluation.settings.all_judges:
        return []
    several = all_audits(evaluation, systems)
    dockets = dockets_of(evaluation, several, rerun_stale=rerun_stale)
    for docket in dockets:
        attempts, usd, basis = forecast(docket, several, rerun_stale=rerun_stale)
        if dry_run or attempts:
            cost = f" for {'about ' * bool(usd)}{dollars(usd)} ({basis})" if attempts else ""
            who = label(evaluation, docket.name)
            say(f"{who}: {docket.judged} attempts judged, {attempts} to judge{cost}.")
        if docket.stale:
            complain(
                f"{label(evaluation, docket.name)}: {docket.stale} attempts were judged on a misread report "
                "or without a long protocol, so they count as not yet judged. "
                "Pass --rerun-stale to pay for judging them again."
            )
        if attempts:
            # Imported here, so that a run with nothing to judge loads no HTTP library.
            from scoring.judge.running import checked_gate

            checked_gate(evaluation, docket.name)
    return list(dict.fromkeys(job.planned.system for docket in dockets for job in docket.jobs))


def print_judging(scope: Scope) -> bool:
    """Returns whether every judge finished."""
    for summary in scope.judges.values():
        if summary.done or summary.spend_usd:
            say(f"{summary.system} judged {summary.done} attempts, at {dollars(summary.spend_usd)}.")
        if left := summary.failed + summary.pending:
            complain(f"{summary.message} {left} attempts remain for the next run to judge.")
    return all(summary.complete for summary in scope.judges.values())
