"""What the daemon does by itself: two sensors, which spend nothing, and the schedule."""

from collections.abc import Iterator
from contextlib import suppress

import dagster as dg
from dagster._core.execution.backfill import BulkActionsFilter, BulkActionStatus

from assets.ledger import Ledger
from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.study.errors import BadInput, ChartauditError
from chartaudit.study.files import digest
from chartaudit.study.folder import Study
from chartaudit.study.settings import ScheduleSettings
from orchestration.following import show_undone_as_missing, update_partitions
from orchestration.jobs import refresh
from orchestration.liveness import end_lost_runs
from scoring.inputs import input_versions, last_refresh

BACKFILLING = BulkActionsFilter(statuses=[BulkActionStatus.REQUESTED])
# The daemon looks at sensors every 5 seconds, so this is each time.
SENSOR_SECONDS = 4
UNFINISHED = [
    dg.DagsterRunStatus.QUEUED,
    dg.DagsterRunStatus.STARTING,
    dg.DagsterRunStatus.STARTED,
    dg.DagsterRunStatus.CANCELING,
]


def sensors(study: Study) -> Iterator[dg.SensorDefinition]:
    running = dg.DefaultSensorStatus.RUNNING

    @dg.sensor(default_status=running, minimum_interval_seconds=SENSOR_SECONDS)
    def follow_settings(context: dg.SensorEvaluationContext) -> dg.SkipReason:
        """Gives systems and scenarios their partitions, and shows what is left undone. It starts no run."""
        instance, ledger = context.instance, Ledger(context.instance)
        try:
            evaluation = Evaluation(study, study.read_settings())
            inputs = input_versions(study, evaluation.settings)
            # Each run may have changed what is green.
            seen = digest([inputs, [run.run_id for run in instance.get_runs(limit=1)]])
            if seen == context.cursor:
                return dg.SkipReason("Nothing has changed.")
            idle = not (busy(instance) or instance.get_backfills(BACKFILLING, limit=1))
            update_partitions(evaluation, instance, idle=idle)
            if not idle:
                return dg.SkipReason("What is undone is shown once the runs have ended.")
            ledger.observe(inputs)
            show_undone_as_missing(evaluation, ledger)
        except ChartauditError as error:
            return dg.SkipReason(why_not(error))
        context.update_cursor(seen)
        return dg.SkipReason("Dagster now shows what is undone.")

    @dg.sensor(default_status=running, minimum_interval_seconds=SENSOR_SECONDS)
    def find_lost_runs(context: dg.SensorEvaluationContext) -> dg.SkipReason:
        """Ends each run whose process was killed, so that others do not wait for it."""
        return dg.SkipReason(f"Lost runs: {end_lost_runs(study, context.instance)}.")

    yield from (follow_settings, find_lost_runs)


def refresh_schedule(study: Study) -> dg.ScheduleDefinition:
    """With a mistake in the settings, it keeps the default times, and each tick names the mistake."""
    settings = ScheduleSettings()
    with suppress(BadInput):
        settings = require_sound_schedule(study.read_settings().schedule)

    def tick(context: dg.ScheduleEvaluationContext) -> dg.RunRequest | dg.SkipReason:
        try:
            now = study.read_settings()
            require_sound_schedule(now.schedule)
            if busy(context.instance, refresh.name):
                return dg.SkipReason("The last refresh is still at work.")
            last = last_refresh(study, input_versions(study, now)).read()
            if last is not None and (last or not now.schedule.call_models):
                return dg.SkipReason("Nothing has changed.")
        except ChartauditError as error:
            return dg.SkipReason(why_not(error))
        return dg.RunRequest()

    return dg.ScheduleDefinition(
        name="refresh_results",
        description="Starts a refresh if anything has changed. [schedule] in the settings says when.",
        job_name=refresh.name,
        cron_schedule=settings.cron,
        execution_timezone=settings.timezone,
        execution_fn=tick,
        default_status=dg.DefaultScheduleStatus.RUNNING,
    )


def require_sound_schedule(settings: ScheduleSettings, table: str = "schedule") -> ScheduleSettings:
    try:
        dg.ScheduleDefinition(
            job_name=refresh.name, cron_schedule=settings.cron, execution_timezone=settings.timezone
        )
    except (dg.DagsterInvalidDefinitionError, ValueError):
        raise BadInput(
            f'{table}: cron must have five fields, such as "0 6 * * *", and timezone be a name such as '
            '"Europe/Paris".',
            public=True,
        ) from None
    return settings


def busy(instance: dg.DagsterInstance, job: str | None = None) -> bool:
    return bool(instance.get_runs(dg.RunsFilter(job_name=job, statuses=UNFINISHED), limit=1))


def why_not(error: ChartauditError) -> str:
    return str(error) if error.public else "The study has a mistake, which `chartaudit doctor` explains."
