"""Monitoring: each month's new cases, and the worklist that is made of them."""

from collections import Counter
from collections.abc import Iterator

import dagster as dg
import pandas as pd

from assets.failures import what_remains
from assets.ledger import MONTHS, Made
from assets.previews import table
from assets.results import LEADERBOARD, WorkRemains
from assets.run_scope import RunScope
from chartaudit.study.errors import BadInput
from chartaudit.study.files import digest, digest_files
from scoring.monitor.new_cases import period_of
from scoring.monitor.planning import one_at_a_time, plan_monitoring, systems_for
from scoring.monitor.records import History
from scoring.monitor.routing import decide, keep_validations, pay
from scoring.monitor.spot_checks import export_spot_checks
from scoring.monitor.tables import write_monitor_tables
from scoring.pending import require_ready

FROM, TO = "chartaudit/from", "chartaudit/to"
"""The tags that give a run of the UI or the schedule its period."""
MONITORED_CASES = dg.AssetSpec(
    "monitored_cases",
    deps=[LEADERBOARD],
    description="A validated system's attempts on a month's new cases, each with its route. It calls models.",
    # Shifted dates span a century, so only the months that are asked for become partitions.
    partitions_def=dg.DynamicPartitionsDefinition(name=MONTHS),
    group_name="monitor",
)
WORKLIST = dg.AssetSpec(
    "worklist",
    deps=[MONITORED_CASES],
    description="Each monitored case: accepted, for review, or for a blind spot check.",
    kinds={"parquet"},
    group_name="monitor",
)
NO_SHIFT, NOT_STOPPED = WORKLIST_CHECKS = [
    dg.AssetCheckSpec(name, asset=WORKLIST.key, description=about)
    for name, about in {
        "nothing_has_shifted": "Verdicts, confidence, diligence and coverage are as in the validation.",
        "acceptance_goes_on": "Spot checks have neither stopped nor paused acceptance.",
    }.items()
]


def monitored_cases(scope: RunScope) -> Iterator[Made]:
    """Runs the monitored systems on the period's new cases, routes each, and exports the spot checks."""
    if not (asked := [*scope.partitions] * 2 if scope.partitions else scope.period):
        raise BadInput(f"Give the run the tags {FROM} and {TO}, each a date or a month.", public=True)
    study, period = scope.study, period_of(asked[0], asked[-1])
    systems = systems_for(study, scope.settings, scope.only)
    with one_at_a_time(study):
        monitoring = plan_monitoring(study, scope.settings.under_monitor(), systems, period, scope.progress)
        scope.notices += monitoring.notices
        scope.pending = monitoring.pending()
        require_ready(monitoring.paying, scope.pending, rerun_stale=scope.rerun_stale)
        keep_validations(monitoring, systems)
        paid = pay(monitoring, scope.spending, scope.progress, rerun_stale=scope.rerun_stale)
        scope.summaries, scope.judges = paid
        decide(monitoring)
        sheets = export_spot_checks(monitoring.records, scope.progress)
        scope.notices += [f"For blind review, with its folder of charts: {sheet}" for sheet in sheets]
    entries = {(one.system, e.case_id): e for one in History(study).rounds for e in one.entries}.values()
    for month in scope.partitions or sorted(monitoring.months):
        days = period_of(month, month)
        its = [entry for entry in entries if days.holds(entry.ended)]
        if period.first <= days.first and days.last <= period.last and all(entry.traits for entry in its):
            routes = Counter(str(entry.route) for entry in its)
            yield Made(MONITORED_CASES, digest([e.attempt_id for e in its]), routes, partition=month)
    if scope.selected:
        yield from worklist(scope)


def worklist(scope: RunScope) -> Iterator[Made]:
    """Reads the spot checks that are back, stops acceptance if they call for it, and writes the worklist."""
    if not (tables := write_monitor_tables(scope.study, scope.settings.monitor.return_days)):
        yield Made(WORKLIST, "nothing is monitored")
        return
    states = tables["monitor"][tables["monitor"]["latest"]]
    checks = [
        _result(NO_SHIFT, states[states["shifted"].notna()], "shifted"),
        _result(NOT_STOPPED, states[states["state"].isin(["stopped", "paused"])], "state"),
    ]
    shown = ["system", "scenario", "state", "cases", "accepted", "drawn", "wrong", "unreturned"]
    about = {"dagster/row_count": len(tables["worklist"]), "systems": table(shown, states[shown].to_numpy())}
    version = digest_files(scope.study.tables / f"{name}.parquet" for name in tables)
    yield Made(WORKLIST, version, about, checks)


def check_monitored(scope: RunScope) -> Iterator[Made]:
    """Fails the run if work remains. It comes last, so that what did finish is on the worklist."""
    if left := what_remains(scope):
        raise WorkRemains(f"The worklist is written, but work remains. {left}", public=True)
    yield from ()


def _result(check: dg.AssetCheckSpec, failing: pd.DataFrame, column: str) -> dg.AssetCheckResult:
    lines = [f"{row['system']} in {row['scenario']}: {row[column]}." for row in failing.to_dict("records")]
    return dg.AssetCheckResult(
        asset_key=WORKLIST.key, check_name=check.name, passed=not lines, description=" ".join(lines) or None
    )
