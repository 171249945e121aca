"""The jobs that the command line, the UI and the schedule launch."""

import dagster as dg

from assets.attempts import ATTEMPTS, GRADES, JUDGMENTS, PANEL_VOTES, check_models, panel, systems
from assets.cases import cases
from assets.failures import Reported
from assets.monitor import check_monitored, monitored_cases, worklist
from assets.results import check_finished, results
from assets.run_scope import RunScope
from assets.sources import source_tables
from assets.steps import WAREHOUSE_POOL, as_job
from assets.warehouse import warehouse
from chartaudit.study.collector import collecting_seldom
from chartaudit.study.errors import ChartauditError
from orchestration.liveness import while_alive
from orchestration.quick_sqlite import quick_sqlite

PREPARATION = (source_tables, warehouse, cases)

prepare_cases = as_job(
    "prepare_cases", PREPARATION, "From source files to charts. It calls no model.", WAREHOUSE_POOL
)
score = as_job("score", [results], "References, the leaderboard and the report. It calls no model.")
refresh = as_job(
    "refresh",
    [*PREPARATION, check_models, panel, systems, results, check_finished],
    "Does all that is not done yet. From the UI or the schedule, it calls models only if [schedule] allows.",
)
monitor = as_job(
    "monitor",
    [monitored_cases, worklist, check_monitored],
    "Runs validated systems on the new cases of the period that its tags give. It calls models.",
)
update_worklist = as_job(
    "update_worklist", [worklist], "Reads the spot checks that are back. It calls no model."
)
run_panel = dg.define_asset_job(
    "run_panel", [PANEL_VOTES.key], description="The panel's votes. It calls models."
)
run_systems = dg.define_asset_job(
    "run_systems",
    [ATTEMPTS.key, JUDGMENTS.key, GRADES.key],
    description="Attempts, judgments and grades. It calls models.",
)


def run_here(job: dg.JobDefinition, scope: RunScope, instance: dg.DagsterInstance) -> None:
    """Run a job in this process, and raise the error that it fails with."""
    try:
        with collecting_seldom(), quick_sqlite():
            job.execute_in_process(
                {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}},
                instance,
                tags={"chartaudit/launched_from": "command line"},
                resources={"scope": while_alive(lambda _: scope)},
            )
    except Reported as failure:
        raise failure.error from None
    except (KeyboardInterrupt, dg.DagsterExecutionInterruptedError):
        raise ChartauditError("Interrupted. What was finished is kept, and the next run goes on.") from None
