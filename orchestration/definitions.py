"""What Dagster's UI shows of a study: its assets, jobs, schedule and sensors."""

import os
from functools import partial

import dagster as dg

from agents.paid.spending import Spending
from assets.attempts import ATTEMPTS, GRADES, JUDGMENTS, PANEL_VOTES, panel, systems
from assets.cases import CASES, CHARTS, POLICIES, TWINS, cases, cases_from
from assets.checks import suite_check
from assets.coverage import COVERAGE, COVERAGE_CHECK
from assets.ledger import INPUTS
from assets.monitor import FROM, MONITORED_CASES, TO, WORKLIST, WORKLIST_CHECKS, monitored_cases, worklist
from assets.results import LEADERBOARD, REFERENCES, REPORT, results
from assets.run_scope import RERUN_STALE, RunScope
from assets.sources import source_graph, source_tables
from assets.steps import WAREHOUSE_POOL, as_assets
from assets.warehouse import needed_scenarios, warehouse, warehouse_graph
from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.study.errors import ChartauditError
from chartaudit.study.files import digest
from chartaudit.study.folder import Study
from chartaudit.study.settings import Settings
from orchestration.automation import refresh_schedule, sensors
from orchestration.jobs import monitor, prepare_cases, refresh, run_panel, run_systems, score, update_worklist
from orchestration.liveness import BACKFILL, while_alive
from orchestration.monitor_schedule import monitor_schedule
from orchestration.report_server import ADDRESS_VARIABLE
from scoring.monitor.records import folder_of


def study_definitions(study: Study) -> dg.Definitions:
    """They load whatever is wrong in the study, so that a mistake fails a run and not the UI."""
    try:
        scenarios = needed_scenarios(Evaluation(study, settings := study.read_settings()))
    except ChartauditError:
        scenarios = needed_scenarios(Evaluation(study, settings := Settings()))
    link = {"open": dg.MetadataValue.url(url)} if (url := os.environ.get(ADDRESS_VARIABLE)) else {}
    monitoring = []
    # Until then, Materialize all would meet an asset with no month and no system.
    if settings.monitor.systems or folder_of(study).exists():
        monitoring = [
            as_assets(monitored_cases, [MONITORED_CASES]),
            as_assets(worklist, [WORKLIST], WORKLIST_CHECKS),
        ]
    return dg.Definitions(
        assets=[
            *INPUTS.values(),
            as_assets(source_tables, *source_graph(study, settings.data), WAREHOUSE_POOL),
            # The source may support none of the selected scenarios.
            *([as_assets(warehouse, *warehouse_graph(scenarios), WAREHOUSE_POOL)] if scenarios else []),
            as_assets(
                cases,
                [cases_from(scenarios), CHARTS, TWINS, POLICIES, COVERAGE],
                [suite_check(CASES), COVERAGE_CHECK],
                WAREHOUSE_POOL,
            ),
            as_assets(panel, [PANEL_VOTES]),
            as_assets(systems, [ATTEMPTS, JUDGMENTS, GRADES]),
            as_assets(results, [REFERENCES, LEADERBOARD, REPORT.merge_attributes(metadata=link)]),
            *monitoring,
        ],
        jobs=[prepare_cases, run_panel, run_systems, score, refresh, monitor, update_worklist],
        schedules=[refresh_schedule(study), monitor_schedule(study)],
        sensors=list(sensors(study)),
        resources={"scope": while_alive(partial(scope_of, study))},
        # A process a step would spend longer importing than working.
        executor=dg.in_process_executor,
    )


def scope_of(study: Study, run: dg.DagsterRun) -> RunScope:
    """One cap covers a whole backfill. A refresh never pays for stale attempts."""
    launch, scheduled = run.tags.get(BACKFILL) or run.run_id, run.job_name == refresh.name
    return RunScope(
        study,
        study.read_settings,
        rerun_stale=run.tags.get(RERUN_STALE) == "true" and not scheduled,
        scheduled=scheduled,
        spending=Spending(study.cache / "spending" / digest(launch)[:16]),
        period=(run.tags[FROM], run.tags[TO]) if {FROM, TO} <= run.tags.keys() else None,
    )
