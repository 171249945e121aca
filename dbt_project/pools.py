"""The two scratch warehouses of a large source: one finds all candidates, and one rules on the pools."""

import os
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePath

from chartaudit.chart.database import literal
from chartaudit.scenarios.pools import candidates_file, write_candidates
from chartaudit.scenarios.spec import Spec
from chartaudit.sources.source import Source, table_file
from chartaudit.study.cache import Cached, cached
from chartaudit.study.files import scratch_folder
from dbt_project.batches import batches_of
from dbt_project.project import REF, Model, lineage, shared_models
from dbt_project.runner import DbtFailed, Report, Result, Warehouse
from dbt_project.scenario_models import model_name

AS_VIEWS = ("imaging_reports", "readmission_30d__stays")
"""Candidates need few of their rows and columns, and DuckDB works out only those of a view."""
WITHOUT_REFS = ("antibiotic_records", "cultures")
"""Several scenarios' candidates read these, and none reads their refs, which take longest to work out."""
WHOLE = "source_contents"


def scratch_cache(cache: Path) -> AbstractContextManager[Path]:
    return scratch_folder(cache / "pools", "dbt")


def candidates_entry(cache: Path, spec: Spec, versions: Mapping[str, str]) -> Cached:
    path = candidates_file(cache, spec).with_suffix(".version")
    return cached(path, __name__, versions[model_name(spec, "candidates")])


def find_candidates(
    cache: Path,
    source: Source,
    specs: Sequence[Spec],
    models: Mapping[str, Model],
    versions: Mapping[str, str],
    report: Report,
) -> None:
    """Leave each scenario's candidates among all patients in the cache."""
    named = {model_name(spec, "candidates"): spec for spec in specs}
    entries = {name: candidates_entry(cache, spec, versions) for name, spec in named.items()}
    if not (stale := [name for name in named if not entries[name].current]):
        return
    needed = list(map(_for_finding, lineage(models, stale)))
    read = source.only({table for model in needed for table in model.tables})

    def report_found(result: Result) -> None:
        if result.model in stale:
            report(result)

    with scratch_cache(cache) as scratch:
        table_file(scratch, "patients").parent.symlink_to(table_file(cache, "patients").parent.resolve())
        warehouse, batches = Warehouse(scratch), partial(batches_of, scratch, read)
        for failure in warehouse.build(needed, versions, batches, report_found):
            raise DbtFailed(f"{failure.model} {failure.test or ''}\n{failure.message}")
        with warehouse.connect() as database:
            for name in stale:
                entries[name].path.unlink(missing_ok=True)
                write_candidates(database, name, cache, named[name])
                entries[name].write(files=[candidates_file(cache, named[name])])


def _for_finding(model: Model) -> Model:
    if model.name in WITHOUT_REFS:
        return replace(model, text=f"select columns(lambda c: c not in ('ref', 'refs')) from ({model.text})")
    view = "{{ config(materialized='view') }}" if model.name in AS_VIEWS else ""
    return replace(model, text=view + model.text)


def pool_as_candidates(spec: Spec) -> dict[str, Model]:
    """In place of the scenario's own model, one that reads the candidates that its cache holds."""
    name, file = model_name(spec, "candidates"), candidates_file(Path("..", ".."), spec)
    sql = f"{{{{ config(materialized='view') }}}}select * from {literal(file)}"
    return {name: Model(PurePath("models", "scenarios", f"{name}.sql"), sql, scenario=spec.id)}


def whole_source_models(cache: Path, scratch: Path) -> dict[str, Model]:
    """An excerpt can lack what the source has, so the model that tells of that reads the source itself."""
    model, whole = shared_models()[WHOLE], Path(os.path.relpath(cache, Warehouse(scratch).project))
    text = model.text
    for name in model.reads:
        text = text.replace(f"{{{{ ref('{name}') }}}}", literal(table_file(whole, name.removeprefix("stg_"))))
    return {WHOLE: replace(model, text=text, reads=REF.findall(text))}
