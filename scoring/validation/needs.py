"""How many patients, labels and dollars the target needs, known before any model is paid."""

import math
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from agents.sweep import Plan, estimate, plan
from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.study.answers import DEFINITE
from chartaudit.study.cases import Case, Reference
from chartaudit.study.files import digest
from chartaudit.study.siblings import joined_patients
from scoring.adjudication.references import references_of
from scoring.judge.judge_queue import cost_afresh
from scoring.scorecard.acceptance import flawless_needed
from scoring.scorecard.bound import needed_at
from scoring.scorecard.obstacles import Obstacle, State, obstacles
from scoring.scorecard.rows import ALL, Context
from scoring.scorecard.stored import context_of

# Few systems are flawless, so the plan also allows for errors at this part of the target.
SOME_ERRORS = 0.2


class Size(NamedTuple):
    patients: int
    labels: int
    """The cases that would lack a reference, at the present rate."""
    usd: float | None
    """For all of them, with what is already paid. None if a price is unknown, or there is no model."""


class Need(NamedTuple):
    scenario: str
    patients: int
    """Those that the study has."""
    available: int
    """The cases that the source or the list could supply."""
    flawless: Size | None
    """None where no case is expected to have a yes or a no."""
    with_errors: Size | None
    reachable: bool


class Needs(NamedTuple):
    target: float
    verdicts: int
    error_rate: float
    """That of `with_errors`."""
    rows: list[Need]
    costs: str
    """What the dollars cover."""
    obstacles: list[Obstacle]


def needs_of(evaluation: Evaluation, measured: Mapping[str, float]) -> Needs:
    """`measured` has the dollars an attempt of the systems for which the results give that."""
    context, references = context_of(evaluation), references_of(evaluation)
    target, (usd, costs) = context.target_error, _usd_a_case(evaluation, measured)
    verdicts = flawless_needed(target), needed_at(target * SOME_ERRORS, target)
    cohorts = {name: (one.cases, one.candidates) for name, one in evaluation.cohorts.items() if one.cases}
    if len(cohorts) > 1:
        cohorts = {ALL: (tuple(evaluation.cases), sum(count for _, count in cohorts.values())), **cohorts}
    rows = [need(name, *cohort, references, context, verdicts, usd) for name, cohort in cohorts.items()]
    found = obstacles(_state(evaluation, references, context), context)
    if rows and (short := _too_few(rows[0], context)):
        found.insert(0, short)
    return Needs(target, verdicts[0], target * SOME_ERRORS, rows, costs, found)


def need(
    scenario: str,
    cases: Sequence[Case],
    available: int,
    references: Mapping[str, Reference],
    context: Context,
    verdicts: tuple[int, int | None],
    usd_a_case: float | None,
) -> Need:
    joined = joined_patients(context.patients, context.siblings)
    # The case that `one_a_patient` takes of each.
    ordered = sorted(cases, key=lambda case: digest(case.case_id), reverse=True)
    patients = len({joined.get(case.subject_id, case.subject_id) for case in cases})
    referenced = [case for case in ordered if case.case_id in references]
    counted = {joined.get(case.subject_id, case.subject_id): case for case in referenced}
    known = [references[case.case_id].verdict for case in counted.values()]
    # A rule's unsettled verdict is the only guess before any label. With no rule either, all may be definite.
    guessed = known or [case.rule_verdict for case in cases if case.rule_verdict] or ["yes"]
    definite = sum(verdict in DEFINITE for verdict in guessed)

    def size(wanted: int | None) -> Size | None:
        if not (wanted and definite):
            return None
        people = math.ceil(wanted * len(guessed) / definite)
        asked = math.ceil(people * len(cases) / patients)
        labels = math.ceil(asked * (len(cases) - len(referenced)) / len(cases))
        return Size(people, labels, None if usd_a_case is None else asked * usd_a_case)

    least = size(verdicts[0])
    # The synthetic hospital makes as many patients as it is asked for.
    enough = context.synthetic or not least or least.patients * len(cases) / patients <= available
    return Need(scenario, patients, available, least, size(verdicts[1]), bool(least and enough))


def _too_few(row: Need, context: Context) -> Obstacle | None:
    if not row.flawless:
        return Obstacle("Use cases that the record can settle: none of these is a yes or a no.")
    if row.patients >= row.flawless.patients:
        return None
    sizes = (
        f"the study has {row.patients:,}, and even a flawless system needs about {row.flawless.patients:,}"
    )
    if not row.reachable:
        return Obstacle(f"Add records or listed cases, or allow more errors: {sizes} patients.")
    return Obstacle(
        f"Take more patients: {sizes}.", "a longer list" if context.listed else "cases.per_scenario"
    )


def _state(evaluation: Evaluation, references: Mapping[str, Reference], context: Context) -> State:
    systems, asked = evaluation.settings.systems.values(), {case.scenario for case in evaluation.cases}
    return State(
        referenced=len(references) / max(len(evaluation.cases), 1),
        provisional=bool(context.provisional),
        listed=bool(asked & set(context.listed)),
        sampled=bool(asked - {*context.listed, *context.declared}),
        ungraded=True,
        scripted=not systems,
        from_file=bool(systems) and all(system.answer_files for system in systems),
    )


def _usd_a_case(evaluation: Evaluation, measured: Mapping[str, float]) -> tuple[float | None, str]:
    study, settings, cases = evaluation.study, evaluation.settings, max(len(evaluation.cases), 1)
    if not (settings.paid or settings.outside):
        return None, "Dollars are unknown until a model is added."
    firsts = [case for cohort in evaluation.cohorts.values() for case in cohort.cases[:1]]
    scenarios = max(len(firsts), 1)

    @cache
    def first_plan(name: str) -> Plan:
        return plan(study, settings, evaluation.source, name, firsts)

    each: dict[str, float | None] = {}
    for name, system in settings.paid.items():
        usd = measured[name] if name in measured else estimate(study, first_plan(name)).usd_per_attempt
        # Systems answer twins too, and the panel does not.
        attempts = system.trials * (len(evaluation.asked()) / cases if name in settings.systems else 1)
        each[name] = None if usd is None else usd * attempts
    for name, judge in settings.all_judges.items():
        usd = cost_afresh(judge, list(map(first_plan, settings.system_names)))
        each[f"the judge {name}" if settings.judges else "the judge"] = (
            None if usd is None else usd / scenarios
        )
    if unpriced := [name for name, usd in each.items() if usd is None]:
        return None, f"Dollars are unknown until there is a price for {', '.join(unpriced)}."
    if not each:
        return None, "Dollars are unknown, since an outside system pays for its own model."
    extra = "" if settings.all_judges else " A judge will add to them."
    covers = f"Dollars are an estimate of the whole cost, with what is already paid, for: {', '.join(each)}."
    return sum(usd or 0 for usd in each.values()), covers + extra
