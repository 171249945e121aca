"""`chartaudit monitor`: it launches the monitor job, and prints where each system stands."""

from collections.abc import Sequence
from contextlib import suppress

from assets.results import WorkRemains
from assets.run_scope import RunScope
from chartaudit.study.folder import Study
from chartaudit.study.settings import Settings
from chartaudit.study.terminal_text import escape_terminal
from orchestration.instance import open_instance
from orchestration.jobs import monitor, run_here, update_worklist
from orchestration.spending import print_forecast, print_spending
from orchestration.terminal import say, step
from scoring.monitor.new_cases import period_of
from scoring.monitor.planning import one_at_a_time, plan_monitoring, systems_for
from scoring.monitor.tables import sheets_folder
from scoring.monitor.validation import plain_rows
from scoring.pending import require_ready
from scoring.tables import read_table

STATES = {
    "accepting": "Acceptance goes on.",
    "paused": "ACCEPTANCE IS PAUSED.",
    "stopped": "ACCEPTANCE HAS STOPPED.",
    "not_validated": "Nothing is accepted, so every case goes to review.",
}


def monitor_study(
    study: Study,
    systems: Sequence[str],
    scenarios: Sequence[str],
    dates: tuple[str, str],
    *,
    dry_run: bool,
    rerun_stale: bool,
) -> bool:
    """Returns whether all is done."""
    period, settings = period_of(*dates), study.read_settings().under_monitor()
    if scenarios:
        chosen = settings.monitor.model_copy(update={"scenarios": tuple(scenarios)})
        settings = settings.model_copy(update={"monitor": chosen})
    if dry_run:
        with one_at_a_time(study), step("New cases") as progress:
            monitoring = plan_monitoring(
                study, settings, systems_for(study, settings, systems), period, progress
            )
            pending = monitoring.pending()
        for line in monitoring.notices:
            say(escape_terminal(line))
        for work in monitoring.work:
            plan, standing = work.partition.plan, work.standing
            say(f"{plan.system}, {work.scenario}: {len(plan.attempts)} new cases.")
            say(f"  {STATES[standing.state]} {standing.why}")
        if not monitoring.work:
            say("The period has no new case.")
        print_forecast(monitoring.paying, pending, dry_run=True)
        require_ready(monitoring.paying, pending, rerun_stale=rerun_stale)
        return True
    scope = RunScope(
        study, lambda: settings, systems, rerun_stale, period=dates, watch=lambda _: step("Monitoring")
    )
    with open_instance(study) as instance, suppress(WorkRemains):
        run_here(monitor, scope, instance)
    if not (scope.pending and scope.pending.plans):
        say("The period has no new case.")
    finished = print_spending(scope)
    for line in scope.notices:
        say(escape_terminal(line))
    print_standing(study)
    return finished


def read_spot_checks(study: Study, settings: Settings) -> None:
    with open_instance(study) as instance:
        run_here(
            update_worklist, RunScope(study, lambda: settings, watch=lambda _: step("Spot checks")), instance
        )
    print_standing(study)


def print_standing(study: Study) -> None:
    if not (study.tables / "monitor.parquet").exists():
        return
    for row in (row for row in plain_rows(read_table(study.tables, "monitor")) if row["latest"]):
        say(f"\n{row['system']}, {row['scenario']}: {STATES[row['state']]} {row['why']}")
        review = row["cases"] - row["accepted"] + row["recalled"]
        routes = f"{row['cases'] - review - row['drawn']} accepted, {row['drawn']} drawn for spot checks"
        recalled = f" ({row['recalled']} of them recalled)" if row["recalled"] else ""
        say(f"  Of {row['cases']} cases so far: {routes}, {review} for review{recalled}.")
        if row["accepted"]:
            say(
                f"  Spot checks: {row['wrong']} wrong, {row['unreturned']} not back, which count as wrong. "
                f"With 95% confidence, at most {row['bound']:.1%} of all that was ever accepted is wrong."
            )
        if row["shifted"]:
            say(f"  SHIFTED since the validation: {row['shifted']}.")
    say(f"\nWorklist: {sheets_folder(study) / 'worklist.csv'}")
    say(f"Report: {study.report / 'index.html'}, under Monitor")
