"""Bringing the study's tables up to date, through an adapter where the source needs one."""

from collections.abc import Sequence
from dataclasses import replace

from filelock import FileLock

from chartaudit.scenarios.sources import load_source, require_readable_lists
from chartaudit.scenarios.spec import Spec
from chartaudit.sources.adapters.conform import Built, conform
from chartaudit.sources.adapters.publish import publish
from chartaudit.sources.adapters.readers import Raw, adapter_cache, read_custom, read_shipped
from chartaudit.sources.source import Source
from chartaudit.study.errors import BadInput, ChartauditError
from chartaudit.study.folder import Study
from chartaudit.study.progress import Progress, silent
from chartaudit.study.settings import Settings
from dbt_project.adapter_models import Adapter, load_adapter
from dbt_project.project import versions_of
from dbt_project.runner import DbtFailed, Report, Result, Warehouse
from dbt_project.scenario_models import locate_mistake


def prepare_source(
    study: Study,
    settings: Settings,
    specs: Sequence[Spec],
    progress: Progress = silent,
    report: Report = lambda _: None,
) -> Source:
    """`report` hears of each of the adapter's models and tests."""
    if not settings.data.adapted:
        return load_source(study, settings, specs, progress)
    require_readable_lists(study, settings)
    adapter = load_adapter(study, settings.data)
    warehouse = adapter_warehouse(study, adapter)

    def tell(result: Result) -> None:
        progress(f"adapting {result.model}")
        report(result)

    try:
        with FileLock(study.cache / "ingest.lock"), warehouse.lock:
            raw = _read(study, settings, adapter, progress)
            built = _build(warehouse, adapter, raw, tell)
            unread = raw.finish()
            unmapped = conform(
                study.cache, adapter.kind, built, adapter.timezone, warehouse.connect, progress
            )
            unmapped = replace(unmapped, left_out=(*unread, *unmapped.left_out))
            return publish(study, unmapped, progress)
    except OSError as error:
        raise ChartauditError(f"Cannot ingest into {study.cache}: {error}") from None


def adapter_warehouse(study: Study, adapter: Adapter) -> Warehouse:
    return Warehouse(adapter_cache(study.cache), adapter.frame)


def _read(study: Study, settings: Settings, adapter: Adapter, progress: Progress) -> Raw:
    if adapter.kind != "custom":
        return read_shipped(study, settings.data, progress)
    sql = "\n".join([*(model.text for model in adapter.models.values()), *adapter.macros.values()])
    return read_custom(study, settings.data, adapter.raw_tables, sql, progress)


def _build(warehouse: Warehouse, adapter: Adapter, raw: Raw, report: Report) -> dict[str, Built]:
    models = list(adapter.models.values())
    versions = versions_of(models, raw.version, adapter.frame)
    try:
        failures = warehouse.build(models, versions, list, report, meanwhile=raw.finish)
    except DbtFailed as error:
        files = [path for model in models for path in model.written_in if path.name in str(error)]
        raise BadInput(locate_mistake(files, adapter.folder, str(error))) from None
    if failures:
        raise BadInput("\n".join(_explain(adapter, failure) for failure in failures))
    own = adapter.kind == "custom"
    return {
        name: Built(
            versions[name], f"sources/{model.path.name}" if own else f"the {adapter.kind} adapter's {name}"
        )
        for name, model in adapter.models.items()
    }


def _explain(adapter: Adapter, failure: Result) -> str:
    files = adapter.models[failure.model].written_in
    if failure.test:
        return f"{files[0]}: The test {failure.test} fails. {failure.message}"
    return locate_mistake(files, adapter.folder, failure.message)
