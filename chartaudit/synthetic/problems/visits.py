"""Consultants, pharmacists and covering doctors on the other problems, so that no kind of note is a clue."""

# ruff: noqa: E501
from collections.abc import Sequence
from typing import NamedTuple

from chartaudit.synthetic.admission import Kind
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.problems.catalog import Problem
from chartaudit.synthetic.problems.telling import Wording
from chartaudit.synthetic.prose import lowered
from chartaudit.synthetic.remarks import set_in

# fmt: off
# A service, the topics that its visit could decide, and the problems that it is asked about.
SERVICES = (
    ("Cardiology", "heart_failure rhythm arteries", "new_fibrillation demand_ischemia fluid_overload orthostasis diastolic_failure coronary_disease chronic_fibrillation"),
    ("Nephrology", "kidney potassium", "prerenal_injury high_potassium low_potassium high_sodium low_magnesium chronic_kidney_disease"),
    ("Endocrinology", "glucose", "low_glucose high_glucose sick_thyroid diabetes osteoporosis"),
    ("Hematology", "blood anticoagulation", "unit_of_blood iron_deficiency"),
    ("Gastroenterology", "blood liver bowels", "liver_tests nausea"),
    ("Infectious disease", "infection", "urinary_infection contaminant bacteriuria phlebitis thrush"),
    ("Pulmonary", "life_support", "lung_nodule atelectasis copd sleep_apnea"),
    ("Rheumatology", "", "gout_flare rheumatoid_arthritis"),
    ("Urology", "kidney", "urinary_retention prostate"),
    ("Neurology", "mental_state arteries", "neuropathy"),
    ("Dermatology", "", "rash pressure_injury"),
    ("Geriatrics", "goals_of_care mental_state", "night_of_delirium fall deconditioning sleeping_pill_stopped oversedation"),
    ("Tobacco treatment", "alcohol opioids", "tobacco"),
)
# fmt: on


class Told(NamedTuple):
    name: str
    problem: Problem
    start: float = 0


def add_visits(p: Patient, told: Sequence[Told], end: float) -> None:
    """Each says where a problem stands. `end` is the earlier of the siblings' discharges."""
    services = {
        name: service
        for service, topics, names in SERVICES
        if p.reserved.isdisjoint(topics.split())
        for name in names.split()
    }
    dice = p.fork("visits")
    asked = {services[one.name]: one for one in told if one.name in services}
    for service, one in list(asked.items())[: dice.integer(2, 3)]:
        _visit(p, one, "consult", end, service)
    for one in dice.shuffled(one for one in told if one.problem.drugs)[:2]:
        _visit(p, one, "pharmacy", end)
    for one in dice.shuffled(told)[: dice.integer(2, 3)]:
        _visit(p, one, "addendum", end)


def _visit(p: Patient, one: Told, kind: Kind, end: float, service: str | None = None) -> None:
    a, problem, dice = p.index, one.problem, p.fork("visit", one.name, kind)
    if any(note[1] == kind for note in problem.notes) or not (problem.chronic or problem.plan):
        return
    if problem.chronic:
        # Its numbers are drawn as they were when it was told.
        say, line = Wording(problem, p.fork("problem", one.name)), problem.carried
        clock = dice.between(0, 24, 2) if kind == "addendum" else dice.between(8.5, 17, 2)
        hours = [a.clock(day, clock) for day in dice.shuffled(range(5))]
    else:
        say, last = Wording(problem, p.fork("problem", one.name, a.arrival)), max(problem.plan)
        line, first = problem.plan[last], one.start + last + 2.5
        hours = [first + dice.between(0, 14 if kind == "addendum" else 8, 2), first]
    say.dice = dice
    text = set_in(dice, kind, say(line))
    opening = f"{say('[Regarding|About|As to]')} {lowered(say.title)}. " * (kind != "consult")
    for hour in [hour for hour in hours if a.admitted + 3 < hour < end - 1][:1]:
        a.note(kind, hour, opening + text, title=say.title if service else None, service=service)
