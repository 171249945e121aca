"""Which of a sample's cases a run keeps: those of its split, or those that `run --case` names."""

import re
from collections.abc import Mapping

from chartaudit.scenarios.cases import Cohort
from chartaudit.scenarios.twins.pairs import twin_id
from chartaudit.study.cases import TWIN_KINDS, Case
from chartaudit.study.errors import BadInput
from chartaudit.study.settings import CaseSettings

CASE_ID = re.compile(r"(.+)-[0-9a-f]{12}")
WHERE = "`chartaudit export cases` lists the ids."


def scenario_of(case_id: str) -> str:
    if not (found := CASE_ID.fullmatch(case_id)):
        hint = "For a number of cases, give --cases." if case_id.isdecimal() else WHERE
        raise BadInput(
            f"{case_id!r} is not a case's id, which is its scenario and 12 more characters. {hint}"
        )
    return found[1]


def kept(sampled: Mapping[str, Cohort], settings: CaseSettings) -> dict[str, Cohort]:
    """The sample is drawn first, so that every choice of its cases reuses the same attempts."""
    named = {_named(sampled, settings, case_id).case_id for case_id in settings.only}

    def cut(cohort: Cohort) -> Cohort:
        cases = [case for case in cohort.cases if settings.split in (case.split, "both")]
        cases = [case for case in cases if case.case_id in named] if named else cases
        return cohort.model_copy(update={"cases": tuple(cases), "left_out": len(cohort.cases) - len(cases)})

    return {scenario: cut(cohort) for scenario, cohort in sampled.items()}


def _named(sampled: Mapping[str, Cohort], settings: CaseSettings, case_id: str) -> Case:
    """A twin's id names the case that it was made from."""
    cohort = sampled.get(scenario_of(case_id))
    for case in cohort.cases if cohort else ():
        if case_id in (case.case_id, *(twin_id(case, kind) for kind in TWIN_KINDS if settings.twins)):
            if settings.split not in (case.split, "both"):
                raise BadInput(
                    f"{case_id} is in the {case.split} split, and cases.split is {settings.split!r}."
                )
            return case
    raise BadInput(f"The study has no case {case_id}. {WHERE}")
