"""A scenario's pairs of twins, as cases, and their place in the cache."""

from pathlib import Path

from chartaudit.scenarios.cases import Cohort
from chartaudit.scenarios.prompts import render_question
from chartaudit.scenarios.rulings import Ruling, rulings_version
from chartaudit.scenarios.spec import Spec, spec_digest
from chartaudit.scenarios.twins.scratch import served_key
from chartaudit.study.answers import Frozen
from chartaudit.study.cache import Cached, cached
from chartaudit.study.cases import Case, Reference, TwinKind
from chartaudit.study.files import digest

ID_LENGTH = 12


class Twins(Frozen):
    scenario: str
    eligible: int
    unmade: int
    """Eligible cases with nothing to remove, or with too few irrelevant rows."""
    unconfirmed: int
    """Pairs to which the rule did not give the two verdicts."""
    cases: tuple[Case, ...]

    @property
    def pairs(self) -> int:
        return len(self.cases) // 2


def eligible(cohort: Cohort) -> list[Case]:
    """The cases with a definite verdict that the rule settles, and that no label disputes."""
    return [
        case
        for case in cohort.cases
        if case.settled
        and case.rule_verdict in ("yes", "no")
        and case.reference
        and case.reference.verdict == case.rule_verdict
        and not case.published
    ]


def confirmed(case: Case, control: Ruling, removed: Ruling) -> bool:
    verdicts = (control.verdict, removed.verdict)
    return control.settled and removed.settled and verdicts == (case.rule_verdict, "lack_of_data")


def twin_id(case: Case, kind: TwinKind) -> str:
    return f"{case.scenario}-{digest([case.case_id, kind])[:ID_LENGTH]}"


def twin_case(spec: Spec, case: Case, kind: TwinKind, ruling: Ruling, chart: str) -> Case:
    assert ruling.verdict
    return Case(
        case_id=twin_id(case, kind),
        scenario=spec.id,
        parameters=case.parameters,
        subject_id=case.subject_id,
        hadm_id=case.hadm_id,
        split=case.split,
        question=render_question(spec, case.parameters, has_notes=False),
        rule_verdict=ruling.verdict,
        rule_reason=ruling.reason,
        settled=True,
        reference=Reference(verdict=ruling.verdict, source="rule"),
        key=served_key(ruling.key),
        twin_of=case.case_id,
        twin_kind=kind,
        chart=chart,
    )


def read_twins(cache: Path, spec: Spec, cohort: Cohort) -> Twins | None:
    """None if they have not been made from these cases, this source and this rule."""
    data = twins_entry(cache, spec, cohort).read()
    return Twins.model_validate_json(data) if data else None


def twins_entry(cache: Path, spec: Spec, cohort: Cohort) -> Cached:
    """One for each size or part of a sample, so that a run of fewer cases leaves the study's twins alone."""
    cases = [case.model_dump_json() for case in eligible(cohort)]
    part = digest([case.case_id for case in cohort.cases])[:ID_LENGTH] if cohort.left_out else cohort.wanted
    path = cache / "twins" / f"{cohort.scenario}.{part}.json"
    return cached(path, __name__, rulings_version(cache, spec), spec_digest(spec), cases)
