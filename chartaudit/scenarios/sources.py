"""The study's source: the user's MIMIC-IV folders, or else the synthetic hospital."""

from collections.abc import Collection, Sequence
from contextlib import suppress

from chartaudit.chart.schemas import TABLES
from chartaudit.scenarios.catalogue import catalogue
from chartaudit.scenarios.listings import read_listing
from chartaudit.scenarios.spec import Spec, load_specs
from chartaudit.scenarios.stories import patients_needed, story_file
from chartaudit.sources.discover import discover
from chartaudit.sources.ingest import ingest
from chartaudit.sources.source import Source, SourceTable
from chartaudit.study.errors import BadInput
from chartaudit.study.folder import Study
from chartaudit.study.progress import Progress, silent
from chartaudit.study.settings import Settings
from chartaudit.synthetic.build import build_hospital
from chartaudit.synthetic.planted import read_manifest


def expected_source(study: Study, settings: Settings) -> Source:
    """Which tables it will have, from its files' names alone. Where those cannot be found, all."""
    tables: Collection[str] = TABLES
    with suppress(BadInput):
        if folders := [study.locate(folder) for folder in settings.data.mimic]:
            tables = discover(folders, skip=study.root).tables
    return Source(kind="restricted", tables=dict.fromkeys(tables, SourceTable(rows=0, fingerprint="")))


def require_readable_lists(study: Study, settings: Settings) -> None:
    """Asked first, so that a bad row of a cohort file does not wait for a long ingest."""
    for spec in load_specs().values():
        read_listing(study, spec, settings.cases)


def load_source(
    study: Study, settings: Settings, specs: Sequence[Spec], progress: Progress = silent
) -> Source:
    """Bring the typed tables up to date, for a source that needs no adapter."""
    assert not settings.data.adapted
    require_readable_lists(study, settings)
    if settings.data.mimic:
        folders = [study.locate(folder) for folder in settings.data.mimic]
        return ingest(study, folders, synthetic=False, progress=progress)
    # Scenarios that are there already stay, so that a run of one does not undo a run of all.
    built = read_manifest(study.cache).sizes
    files = filter(None, (story_file(spec) for spec in catalogue(study.scenarios).specs if spec.id in built))
    kept = {file: min(built.get(file.scenario, 1), settings.cases.per_scenario) for file in files}
    needed = kept | patients_needed(study, specs, settings.cases)
    cases = {file.scenario: size for file, size in needed.items()}
    hospital = build_hospital(study.cache, needed, progress, settings=settings.synthetic, cases=cases)
    return ingest(study, [hospital], synthetic=True, progress=progress)
