"""Whether a run leaves out any of the study's cases, and where its results then go."""

from contextlib import suppress

from chartaudit.scenarios.catalogue import catalogue
from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.scenarios.listings import read_listing
from chartaudit.scenarios.stories import lacks_patients
from chartaudit.study.errors import BadInput
from chartaudit.study.folder import Study
from chartaudit.study.settings import Settings
from chartaudit.study.views import Narrowed
from scoring.narrowed import holds_whole_results


def narrows(study: Study, saved: Settings, asked: Settings) -> bool:
    """More scenarios or cases than are saved leave nothing out, since a larger sample holds the smaller."""
    if asked.cases.only or asked.cases.per_scenario < saved.cases.per_scenario:
        return True
    whole = Evaluation(study, saved)
    named = asked.cases.scenarios
    if named and named != saved.cases.scenarios and any(spec.id not in named for spec in whole.selected):
        return True
    return _cuts_a_list(whole, asked)


def _cuts_a_list(whole: Evaluation, asked: Settings) -> bool:
    """A list of cases is used whole unless a number is given."""
    if "per_scenario" not in asked.cases.model_fields_set - whole.settings.cases.model_fields_set:
        return False
    for spec in whole.selected:
        with suppress(BadInput):  # The run itself explains a list's mistakes.
            if len(read_listing(whole.study, spec, whole.settings.cases) or ()) > asked.cases.per_scenario:
                return True
    return False


def narrowed(study: Study) -> Narrowed:
    """Its results take the usual place only where they replace no whole ones."""
    return Narrowed(study.root, apart=holds_whole_results(study.tables, study.report))


def grows_hospital(study: Study, saved: Settings, asked: Settings) -> bool:
    """Whether one run's scenarios or cases add patients to the synthetic hospital, making a new source."""
    more = asked.cases.per_scenario > saved.cases.per_scenario
    if asked.data.folders or not (more or asked.cases.scenarios != saved.cases.scenarios):
        return False
    return lacks_patients(study, catalogue(study.scenarios, asked.cases.scenarios).specs, asked.cases)
