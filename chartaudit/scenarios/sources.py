"""The study's source: the user's MIMIC-IV folders, or else the synthetic hospital."""

from collections.abc import Mapping, Sequence

from chartaudit.scenarios.listings import read_listing, split_by_source
from chartaudit.scenarios.rulings import write_given_cases
from chartaudit.scenarios.spec import Spec, load_specs
from chartaudit.sources.ingest import ingest
from chartaudit.sources.source import Source
from chartaudit.study.folder import Study
from chartaudit.study.progress import Progress, silent
from chartaudit.study.settings import Settings
from chartaudit.synthetic.build import build_hospital, built_scenarios, planted_cases


def load_source(
    study: Study, settings: Settings, specs: Sequence[Spec], progress: Progress = silent
) -> Source:
    """Bring the typed tables up to date, and the cases that the rules are given with them."""
    # Read first, so that a bad row does not wait for a long ingest.
    listed = {spec.id: read_listing(study, spec, settings.cases) or [] for spec in load_specs().values()}
    given: list[tuple[str, Mapping[str, str]]] = []
    if settings.data.mimic:
        folders = [study.locate(folder) for folder in settings.data.mimic]
        source = ingest(study, folders, synthetic=False, progress=progress)
    else:
        numbers = _hospital_scenarios(study, specs)
        source = ingest(study, [build_hospital(study, numbers, progress)], synthetic=True, progress=progress)
        planted = planted_cases(study)
        given += [(name, case.parameters) for name in numbers for case in planted[name]]
    for name, cases in listed.items():
        given += [(name, case.parameters) for case in split_by_source(study, cases)[0]]
    write_given_cases(study, given)
    return source


def _hospital_scenarios(study: Study, specs: Sequence[Spec]) -> dict[str, int]:
    # Scenarios that are there already stay, so that a run of one does not undo a run of all.
    wanted = {spec.id for spec in specs} | built_scenarios(study)
    # A study's own scenario has no stories, and samples from everyone else's patients.
    everyone = not specs or not all(spec.shipped for spec in specs)
    return {spec.id: spec.number for spec in load_specs().values() if everyone or spec.id in wanted}
