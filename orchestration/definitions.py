"""The one pipeline: its assets, and the jobs that the command line and the UI run."""

from collections.abc import Sequence
from functools import partial

import dagster as dg

from agents.paid.spending import Spending
from assets.attempts import ATTEMPTS, GRADES, JUDGMENTS, by_system_and_scenario
from assets.cases import cases_of, charts, policies
from assets.judge import judgments_of
from assets.panel import PANEL_VOTES, panel_asset
from assets.results import leaderboard, references, report
from assets.run_scope import RERUN_STALE, RunScope
from assets.sources import source_tables
from assets.twins import twins
from assets.warehouse import warehouse
from chartaudit.scenarios.catalogue import catalogue
from chartaudit.scenarios.custom.folders import ID
from chartaudit.scenarios.spec import load_specs
from chartaudit.study.files import digest
from chartaudit.study.folder import Study
from orchestration.automation import SCENARIOS, SYSTEMS, refresh_schedule, sensors
from orchestration.liveness import BACKFILL, while_alive
from orchestration.refresh import refresh

AHEAD_OF_BACKFILLS = {"dagster/priority": "1"}
RESULTS = dg.AssetSelection.assets(references, leaderboard, report)
PANEL = dg.AssetSelection.assets(PANEL_VOTES)
SWEEP = dg.AssetSelection.assets(ATTEMPTS, JUDGMENTS, GRADES)


def study_definitions(study: Study) -> dg.Definitions:
    """They load whatever is wrong in the study, so that a mistake fails a run and not the UI."""
    found = catalogue(study.scenarios)
    unreadable = [name for name in found.unreadable if ID.fullmatch(name) and name not in load_specs()]
    scenarios, systems = (dg.DynamicPartitionsDefinition(name=name) for name in (SCENARIOS, SYSTEMS))
    return dg.Definitions(
        assets=[
            source_tables,
            warehouse(found.specs, unreadable),
            *after_dbt([*(spec.id for spec in found.specs), *unreadable]),
            *sweep_assets(scenarios, systems),
            panel_asset(scenarios),
            *result_assets(),
        ],
        jobs=[
            dg.define_asset_job(
                "prepare_cases",
                dg.AssetSelection.all() - SWEEP - PANEL - RESULTS,
                description="From source files to charts, building only what has changed. It calls no model.",
                run_tags=AHEAD_OF_BACKFILLS,
            ),
            dg.define_asset_job("run_panel", PANEL, description="The panel's votes. It calls models."),
            dg.define_asset_job(
                "run_systems", SWEEP, description="Attempts and their grades. It calls models."
            ),
            dg.define_asset_job(
                "score",
                RESULTS,
                description="References, the leaderboard and the report. It calls no model.",
                run_tags=AHEAD_OF_BACKFILLS,
            ),
            refresh,
        ],
        schedules=[refresh_schedule(study)],
        sensors=list(sensors(study)),
        resources={"scope": while_alive(partial(_scope_of, study))},
        # A process a step would spend longer importing than working.
        executor=dg.in_process_executor,
    )


def _scope_of(study: Study, run: dg.DagsterRun) -> RunScope:
    """One cap covers a whole backfill."""
    launch = run.tags.get(BACKFILL) or run.run_id
    spending = Spending(study.cache / "spending" / digest(launch)[:16])
    return RunScope(study, study.read_settings, run.tags.get(RERUN_STALE) == "true", spending=spending)


def after_dbt(scenarios: Sequence[str]) -> list[dg.AssetsDefinition]:
    return [cases_of(scenarios), charts, twins, policies]


def sweep_assets(
    scenarios: dg.PartitionsDefinition, systems: dg.PartitionsDefinition
) -> list[dg.AssetsDefinition]:
    partitions = dg.MultiPartitionsDefinition({"scenario": scenarios, "system": systems})
    return [*by_system_and_scenario(partitions), judgments_of(partitions)]


def result_assets() -> list[dg.AssetsDefinition]:
    return [references, leaderboard, report]
