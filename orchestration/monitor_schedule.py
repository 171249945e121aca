"""The schedule that monitors a month. It spends money, so it is off until it is turned on."""

from collections.abc import Collection
from contextlib import suppress
from datetime import date, timedelta

import dagster as dg

from assets.monitor import FROM, MONITORED_CASES, TO
from chartaudit.study.errors import BadInput, ChartauditError
from chartaudit.study.folder import Study
from chartaudit.study.settings import MonitorSettings, ScheduleSettings, Settings
from orchestration.automation import busy, require_sound_schedule, why_not
from orchestration.jobs import monitor
from scoring.monitor.new_cases import period_of


def months_due(today: date, done: Collection[str]) -> tuple[str, str]:
    """The last whole month, and for late records the two before it, if monitoring had begun by then.

    Shifted dates lie in the future, and go on by a month at each tick.
    """
    last = today.replace(day=1) - timedelta(days=1)
    days = [period_of(month, month) for month in done]
    if days and (latest := max(days)).first > today:
        last = latest.last + timedelta(days=1)
    first = max(min([last, *(one.first for one in days)]), last.replace(day=15) - timedelta(days=60))
    return first.isoformat()[:7], last.isoformat()[:7]


def monitor_schedule(study: Study) -> dg.ScheduleDefinition:
    times = ScheduleSettings(cron=MonitorSettings().cron)
    with suppress(BadInput):
        times = _times(study.read_settings())

    def tick(context: dg.ScheduleEvaluationContext) -> dg.RunRequest | dg.SkipReason:
        try:
            _times(settings := study.read_settings())
            if not (settings.monitor.systems and settings.monitor.max_usd):
                return dg.SkipReason(
                    "Set monitor.systems, and monitor.max_usd, the most that one run may spend."
                )
            if busy(context.instance, monitor.name):
                return dg.SkipReason("The last run is still at work.")
            done = context.instance.get_materialized_partitions(MONITORED_CASES.key)
            first, last = months_due(context.scheduled_execution_time.date(), done)
        except ChartauditError as error:
            return dg.SkipReason(why_not(error))
        return dg.RunRequest(tags={FROM: first, TO: last})

    return dg.ScheduleDefinition(
        name="monitor_monthly",
        description="Monitors the last whole month. It calls models. [monitor] in the settings says when.",
        job_name=monitor.name,
        cron_schedule=times.cron,
        execution_timezone=times.timezone,
        execution_fn=tick,
        default_status=dg.DefaultScheduleStatus.STOPPED,
    )


def _times(settings: Settings) -> ScheduleSettings:
    return require_sound_schedule(
        settings.schedule.model_copy(update={"cron": settings.monitor.cron}), "monitor"
    )
