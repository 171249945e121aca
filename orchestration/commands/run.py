"""`chartaudit run`."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, nullcontext
from dataclasses import replace
from typing import TypeVar

import dagster as dg

from agents.paid.spending import Spending
from agents.replay import escape_terminal
from agents.sweep import Estimate, Plan, estimate, plan, preflight
from assets.run_scope import RunScope
from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.sources.table_checks import check_tables
from chartaudit.study.errors import BadInput, ChartauditError
from chartaudit.study.folder import Study
from chartaudit.study.systems import BUILT_IN_SYSTEMS
from chartaudit.study.views import is_apart
from orchestration.changes import inputs_mark, note_refreshed, store_mark
from orchestration.flags import Flags
from orchestration.instance import open_instance
from orchestration.judging import look_ahead, print_judging
from orchestration.narrowing import grows_hospital, narrowed, narrows
from orchestration.other_source import is_other_source, rehearsal
from orchestration.stages import Stages
from orchestration.summary import print_cases, print_leaderboard, print_narrowing
from orchestration.terminal import complain, say, step
from orchestration.twins import print_pairs, print_twins
from scoring.adjudication.panel import panel_of
from scoring.adjudication.words import overlap_in_brief, panel_in_brief, review_in_brief
from scoring.report.words import dollars

Result = TypeVar("Result")


def run_study(
    study: Study,
    flags: Flags,
    *,
    dry_run: bool,
    rerun_stale: bool,
    instance: dg.DagsterInstance | None = None,
    spending: Spending | None = None,
) -> bool:
    """Returns whether all is done."""
    settings, saved = flags.settings(study), study.read_settings()
    narrow, grows = narrows(study, saved, settings), grows_hospital(study, saved, settings)
    inputs, settings = inputs_mark(study, settings), flags.capped(settings)
    whole, spends = not (flags.systems or narrow), flags.may_spend(settings)
    if not spends:
        flags = replace(flags, systems=BUILT_IN_SYSTEMS)
    with ExitStack() as held:
        if dry_run and (grows or is_other_source(study, saved, settings)):
            seen: Study = held.enter_context(rehearsal(study))
            opened = held.enter_context(dg.DagsterInstance.ephemeral())
        else:
            seen = narrowed(study) if narrow else study
            opened = instance or held.enter_context(open_instance(study))
        scope = RunScope(seen, lambda: settings, rerun_stale, spending=spending or Spending())

        def stage(title: str, work: Callable[[Stages], Result]) -> Result:
            try:
                with step(title) as progress:
                    recorded = not (is_apart(scope.study) or (dry_run and settings.cases != saved.cases))
                    return work(Stages(replace(scope, progress=progress), opened, recorded))
            except (KeyboardInterrupt, dg.DagsterExecutionInterruptedError):
                raise ChartauditError(
                    "Interrupted. What was finished is kept, and the next run goes on."
                ) from None

        with nullcontext() if dry_run else flags.reading_source(study):
            stage("Source tables", Stages.sources)
        _print_source(scope.evaluation())
        if grows and is_apart(seen):
            # The whole results must stay open to review and rescoring, which need their charts.
            stage("The study's cases", lambda stages: stages.under(saved).cases())
        stage("Cases", Stages.cases)
        evaluation = scope.evaluation()
        members = [name for name in settings.members if name in (flags.systems or [name])]
        voting = [p.system for p in _member_plans(evaluation, members) if _has_work(p, rerun_stale)]
        # The panel is about to change the references.
        if dry_run or not voting:
            print_cases(evaluation)
        print_pairs(evaluation)

        names = [
            name for name in dict.fromkeys(flags.systems or settings.system_names) if name not in members
        ]
        plans = [plan(seen, settings, evaluation.source, name, evaluation.asked()) for name in names]
        busy = [p.system for p in plans if _has_work(p, rerun_stale)]
        if dry_run:
            _print_estimates(seen, [*plans, *_member_plans(evaluation, members)])
        for name in (*busy, *voting):
            preflight(seen, settings, evaluation.source, name)
        unjudged = look_ahead(evaluation, names, dry_run=dry_run, rerun_stale=rerun_stale) if spends else []
        if dry_run:
            return True
        flags.save(study)
        if voting:
            stage("Panel", lambda stages: stages.panel(members))
            print_cases(evaluation)
        if busy:
            stage("Attempts", lambda stages: stages.sweep(busy))
        if ungraded := list(dict.fromkeys([*busy, *unjudged])):
            stage("Grading", lambda stages: stages.grades(ungraded, judging=spends))
        stored = store_mark(study)
        if narrow:
            # Asked again, since a whole run may have finished meanwhile.
            scope = replace(scope, study=(seen := narrowed(study)))
        stage("Scoring", Stages.results)
    for line in (*panel_in_brief(seen), *review_in_brief(seen), *overlap_in_brief(seen)):
        say(line)
    print_leaderboard(seen)
    print_twins(seen)
    print_narrowing(seen)
    plans += _member_plans(evaluation, members)
    finished = _print_what_remains(scope, [] if rerun_stale else plans)
    finished &= print_judging(scope)
    if whole and finished:
        note_refreshed(study, inputs, stored)
    if evaluation.broken:
        raise BadInput(escape_terminal("\n".join(evaluation.broken.values())))
    return finished


def _has_work(planned: Plan, rerun_stale: bool) -> bool:
    return bool(planned.having("to_do") or (rerun_stale and planned.having("stale")))


def _member_plans(evaluation: Evaluation, members: Sequence[str]) -> list[Plan]:
    return [planned for planned in panel_of(evaluation).plans if planned.system in members]


def _print_source(evaluation: Evaluation) -> None:
    tables = evaluation.source.tables
    reports = check_tables(evaluation.study, evaluation.source).values()
    say(
        f"{sum(table.rows for table in tables.values()):,} rows in {len(tables)} tables passed "
        f"{sum(report.expectations for report in reports)} checks. "
        "Oddities of real records, listed in the report: "
        f"{sum(sum(report.oddities.values()) for report in reports):,}."
    )
    for notice in evaluation.source.notices:
        say(escape_terminal(notice))


def _print_estimates(study: Study, plans: Sequence[Plan]) -> None:
    say("\nDry run: no model was called.")
    for found in (estimate(study, planned) for planned in plans):
        cost = f" for {_about(found.to_do_usd)} ({found.basis})" if found.to_do else ""
        say(f"{found.system}: {found.stored} of {found.planned} attempts stored, {found.to_do} to run{cost}.")
        if found.stale:
            say(_stale(found))


def _print_what_remains(scope: RunScope, plans: Sequence[Plan]) -> bool:
    lines = [_stale(estimate(scope.study, planned)) for planned in plans if planned.having("stale")]
    for summary in scope.summaries.values():
        if summary.done and summary.system in scope.settings().paid:
            say(f"{summary.system} made {summary.done} attempts, at {dollars(summary.spend_usd)}.")
        if left := summary.failed + summary.pending:
            lines.append(
                f"{summary.message or summary.system + ':'} {left} attempts remain for the next run."
            )
    for line in lines:
        complain(line)
    return not lines


def _stale(found: Estimate) -> str:
    return (
        f"{found.system}: {found.stale} paid attempts are stale, and unscored, because of a change in "
        f"{', '.join(found.causes)}. --rerun-stale runs them again, for {_about(found.stale_usd)}."
    )


def _about(amount: float | None) -> str:
    return f"about {dollars(amount)}" if amount else dollars(amount)
