"""Paid work on the terminal: what it will cost, what it did cost, and what remains."""

from collections.abc import Sequence

from agents.sweep import Estimate, Plan, estimate
from assets.run_scope import RunScope
from chartaudit.scenarios.evaluation import Evaluation
from orchestration.terminal import complain, say
from scoring.judge.judge_queue import label
from scoring.pending import Pending
from scoring.report.words import dollars


def print_forecast(evaluation: Evaluation, pending: Pending, *, dry_run: bool) -> None:
    if dry_run:
        say("\nDry run: no model was called.")
        for found in (estimate(evaluation.study, plan) for plan in pending.plans if not plan.outside):
            cost = f" for {_about(found.to_do_usd)} ({found.basis})" if found.to_do else ""
            stored = f"{found.stored} of {found.planned} attempts stored"
            say(f"{found.system}: {stored}, {found.to_do} to run{cost}.")
            if found.stale:
                say(_stale(found))
        _print_outside(pending.plans)
    for queue, (attempts, usd, basis) in pending.judges:
        who = label(evaluation.settings, queue.name)
        cost = f" for {_about(usd)} ({basis})" if attempts else ""
        if dry_run or attempts:
            say(f"{who}: {queue.judged} attempts judged, {attempts} to judge{cost}.")
        if dry_run and queue.stale:
            say(_waiting(who, len(queue.stale)))


def print_spending(scope: RunScope) -> bool:
    """Returns whether every system, panel member and judge finished."""
    plans = scope.pending.plans if scope.pending and not scope.rerun_stale else []
    left = [
        _stale(estimate(scope.study, plan)) for plan in plans if plan.having("stale") and not plan.outside
    ]
    _print_outside(scope.pending.plans if scope.pending else [])
    for summary in scope.summaries.values():
        if summary.done and summary.system in scope.settings.paid:
            say(f"{summary.system} made {summary.done} attempts, at {dollars(summary.spend_usd)}.")
        if count := summary.failed + summary.pending:
            left.append(
                f"{summary.message or summary.system + ':'} {count} attempts remain for the next run."
            )
    for summary in scope.judges.values():
        if summary.done or summary.spend_usd:
            say(f"{summary.system} judged {summary.done} attempts, at {dollars(summary.spend_usd)}.")
        if count := summary.failed + summary.pending:
            left.append(f"{summary.message} {count} attempts remain for the next run to judge.")
        if summary.stale:
            left.append(_waiting(summary.system, summary.stale))
    for line in left:
        complain(line)
    return not left and all(summary.complete for summary in scope.summaries.values())


def _print_outside(plans: Sequence[Plan]) -> None:
    """What they have yet to do is not this run's work, so it fails no run."""
    for plan in (plan for plan in plans if plan.outside and plan.having("to_do", "stale")):
        line = (
            f"{plan.system} is an outside system, with {len(plan.having('stored'))} of {len(plan.attempts)}"
        )
        stale = f" Stale: {len(plan.having('stale'))}, because of a change in {', '.join(plan.causes)}."
        say(f"{line} attempts stored.{stale if plan.causes else ''}")


def _stale(found: Estimate) -> str:
    return (
        f"{found.system}: {found.stale} paid attempts are stale, and unscored, because of a change in "
        f"{', '.join(found.causes)}. --rerun-stale runs them again, for {_about(found.stale_usd)}."
    )


def _waiting(who: str, count: int) -> str:
    return (
        f"{who}: {count} attempts wait, because chartaudit was upgraded, or its cache deleted, "
        "since this judge was paid. Give --rerun-stale to pay for them, with --dry-run to see the cost."
    )


def _about(amount: float | None) -> str:
    return f"about {dollars(amount)}" if amount else dollars(amount)
