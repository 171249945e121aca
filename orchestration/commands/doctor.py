"""`chartaudit doctor`."""

import asyncio
from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal

from agents.models.privacy import Privacy
from agents.models.reachability import reach
from agents.sweep import preflight
from chartaudit.chart.database import connect
from chartaudit.chart.schemas import TABLES
from chartaudit.environment.sandbox import find_backend
from chartaudit.scenarios.custom.folders import custom_ids, recorded_mistakes
from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.scenarios.policies import load_corpus
from chartaudit.sources.adapters.readers import source_files
from chartaudit.sources.convert import open_file
from chartaudit.sources.discover import discover
from chartaudit.sources.source import Source, read_source, source_file, unread_notice
from chartaudit.sources.table_checks import check_tables
from chartaudit.study.errors import BadInput, ChartauditError
from chartaudit.study.folder import Study
from chartaudit.study.settings import ClusterSettings, Settings
from chartaudit.study.systems import SystemSettings
from chartaudit.study.terminal_text import escape_terminal
from dbt_project.adapter_models import load_adapter
from orchestration.cluster import require_postgres, require_redis
from orchestration.terminal import say
from scoring.judge.running import checked_client

Finding = tuple[Literal["ok", "note"], str]
Check = Callable[[], Finding]
"""Raises ChartauditError, whose message says how to mend the fault."""


def examine(study: Study) -> bool:
    """Returns whether there is nothing to mend."""
    settings = study.read_settings()
    faults = 0

    def passes(topic: str, check: Check) -> bool:
        nonlocal faults
        try:
            mark, text = check()
        except ChartauditError as error:
            say(escape_terminal(f"MEND  {topic:<10} {error}"))
            faults += 1
            return False
        say(escape_terminal(f"{mark:<5} {topic:<10} {text}"))
        return True

    source = _source(study, settings)
    passes("settings", partial(_settings, study, settings))
    passes("data", partial(_data, study, settings, source))
    passes("scenarios", partial(_scenarios, study, settings))
    passes("sandbox", partial(_sandbox, settings))
    for name, system, check in _callers(study, settings, source):
        # An endpoint that the privacy rule forbids is not contacted at all.
        if passes("keys", partial(_ready, name, check)):
            passes("endpoint", partial(_endpoint, name, system, Privacy.of(settings, source)))
    for name, system in settings.outside.items():
        passes("outside", partial(_outside, name, system, source))
    if settings.cluster:
        passes("cluster", partial(_cluster, settings.cluster))
    say(f"\n{faults or 'Nothing'} to mend. No record was sent, and no model was called.")
    return not faults


def _source(study: Study, settings: Settings) -> Source:
    """The source as last read. Files that have not been read yet count as restricted."""
    known = read_source(study.cache) if source_file(study.cache).exists() else None
    if known and (known.kind != "synthetic") == bool(settings.data.folders):
        return known
    return Source(kind="restricted" if settings.data.folders else "synthetic", tables={})


def _settings(study: Study, settings: Settings) -> Finding:
    if settings.schedule.model_fields_set:
        # Imported here, since it loads Dagster and every step.
        from orchestration.automation import require_sound_schedule

        require_sound_schedule(settings.schedule)
    return "ok", f"{study.settings_file} is valid."


def _data(study: Study, settings: Settings, source: Source) -> Finding:
    if settings.data.adapted:
        load_adapter(study, settings.data)
        count = len(source_files(study, settings.data))
        return "note", f"{count:,} files are there, and restricted. `chartaudit source check` reads them."
    if not settings.data.mimic:
        return "ok", "The synthetic hospital needs no files. For real records: chartaudit run --mimic PATH"
    files = discover([study.locate(folder) for folder in settings.data.mimic], skip=study.root)
    with connect() as database:
        for name in files.tables:
            for path in files.files(name):
                open_file(database, path, TABLES[name])
    mimic = {name for name, table in TABLES.items() if not table.extra}
    found = (
        f"{len(mimic & set(files.tables))} of MIMIC-IV's {len(mimic)} tables are there, with their columns."
    )
    if files.unread:
        found += f" {unread_notice(list(files.unread.values()))}"
    if not source.tables:
        return "note", f"{found} They count as restricted until `chartaudit run` has checked their rows."
    if failures := [text for one in check_tables(study.cache, source).values() for text in one.failures]:
        raise BadInput(f"When last read, the data failed its checks. {' '.join(failures)}")
    return "ok", f"{found} When last read, they were {source.kind} and passed their checks."


def _scenarios(study: Study, settings: Settings) -> Finding:
    evaluation = Evaluation(study, settings)
    readable = {spec.id for spec in evaluation.selected}
    faulty = load_corpus(study).mistakes
    own = [name for name in custom_ids(study.scenarios) if name in (settings.cases.scenarios or [name])]
    if settings.cases.cohort_file:
        own = [name for name in own if name in readable]
    if broken := [
        name for name in own if name not in readable or name in faulty or recorded_mistakes(study.cache, name)
    ]:
        raise BadInput(
            f"There are mistakes in {', '.join(broken)}. `chartaudit scenario check` explains them."
        )
    return "ok", f"{len(readable)} selected. They and the policies can be read."


def _sandbox(settings: Settings) -> Finding:
    try:
        backend = find_backend("Only systems with shell = false, and no command or preset, can do without.")
    except BadInput as error:
        if any(
            system.shell or system.command or system.preset
            for system in (settings.paid | settings.outside).values()
        ):
            raise
        return "note", str(error)
    if backend != "bubblewrap":
        return "note", f"{backend} works. To run a command or preset on restricted data, install bubblewrap."
    return "ok", f"{backend} works."


def _callers(
    study: Study, settings: Settings, source: Source
) -> Iterator[tuple[str, SystemSettings, Callable[[], object]]]:
    """Each system, panel member and judge, with the check that a run makes before it spends."""
    for name, system in settings.paid.items():
        yield name, system, partial(preflight, study, settings, source, name)
    evaluation = Evaluation(study, settings)
    evaluation.source = source
    for name, judge in settings.all_judges.items():
        yield name, judge, partial(checked_client, evaluation, name)


def _ready(name: str, check: Callable[[], object]) -> Finding:
    check()
    return "ok", f"{name}: it has any key that its settings call for, and may see the data as last read."


def _outside(name: str, system: SystemSettings, source: Source) -> Finding:
    if source.restricted and not system.approved:
        return "note", f"{name}: the data is restricted, so it is given no case without approved = true."
    return "ok", f"{name}: it may see the data as last read."


def _endpoint(name: str, system: SystemSettings, privacy: Privacy) -> Finding:
    served, text = asyncio.run(reach(name, system, privacy))
    return "ok" if served else "note", text


def _cluster(cluster: ClusterSettings) -> Finding:
    require_postgres(cluster)
    require_redis(cluster)
    return "ok", "Postgres and Redis answer."
