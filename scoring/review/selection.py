"""The cases behind the present results. A run's flags can select others than the settings do."""

from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.study.cases import Case
from chartaudit.study.errors import BadInput
from chartaudit.study.files import write_atomically
from chartaudit.study.folder import Study
from chartaudit.study.settings import CaseSettings
from chartaudit.study.views import Narrowed, results_cache
from scoring.narrowed import holds_narrowed_results
from scoring.tables import read_table

FILE = "selection.json"


def keep_selection(evaluation: Evaluation) -> None:
    selection = evaluation.settings.cases.model_dump_json(exclude_unset=True)
    write_atomically(results_cache(evaluation.study) / FILE, selection.encode())


def as_last_scored(study: Study) -> Evaluation:
    if not (path := study.cache / FILE).exists():
        raise BadInput(f"{study.root} has no cases to review yet. Run `chartaudit run` first.")
    cases = CaseSettings.model_validate_json(path.read_bytes())
    if holds_narrowed_results(study.tables):
        study = Narrowed(study.root, apart=False)
    return Evaluation(study, study.read_settings().model_copy(update={"cases": cases}))


def scored_cases(evaluation: Evaluation) -> list[Case]:
    """Those in the tables. Since then, a narrowed run may have built a new scenario or read a new source."""
    table = read_table(evaluation.study.tables, "cases")
    scored = set(table.loc[table["twin_kind"].isna(), "case_id"])
    if not scored <= {case.case_id for case in evaluation.cases}:
        raise BadInput("The cases have changed since they were scored. Run `chartaudit run` first.")
    return [case for case in evaluation.cases if case.case_id in scored]
