"""Writing a problem's whole trace into an admission, through the interface that stories use."""

from string import Template

from chartaudit.synthetic import sepsis
from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.dice import Dice
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.problems.catalog import Problem
from chartaudit.synthetic.terms import DOSES_A_DAY, Drug

FIRST_DRAW = 0.6
"""A result from before a problem began is no earlier than this hour."""


class Wording:
    """One telling's numbers and words, so that its rows and its notes agree."""

    def __init__(self, problem: Problem, dice: Dice) -> None:
        self.dice = dice
        self.values: dict[str, float | str] = {}
        for name, rule in problem.values.items():
            match rule:
                case str():
                    self.values[name] = dice.pick(*rule.split("|"))
                case (int(low), int(high)):
                    self.values[name] = dice.integer(low, high)
                case (float(low), float(high)):
                    self.values[name] = dice.between(low, high)
                case (str(other), float(low), float(high)):
                    self.values[name] = round(self.number(other) + dice.between(low, high), 1)
        self.title = self(problem.title)

    def __call__(self, text: str) -> str:
        return Template(self.dice.word(text)).substitute(self.values)

    def number(self, given: float | str) -> float:
        return float(self.values[given] if isinstance(given, str) else given)


def tell_chronic(p: Patient, name: str, problem: Problem) -> None:
    """The history and drugs are the patient's, and each admission words the rest anew."""
    p.history(*problem.history)
    p.takes(*problem.takes)
    say = Wording(problem, p.fork("problem", name))
    for a in p.admissions:
        say.dice = p.fork("problem", name, a.arrival)
        a.note("admission", 0, say(problem.carried), title=say.title)
        a.carry(say.title, say(problem.carried))
        if a is p.index or say.dice.chance(0.6):
            _summarise(p, a, problem, say)


def tell_acute(p: Patient, a: Admission, name: str, problem: Problem, start: float) -> None:
    say = Wording(problem, p.fork("problem", name, a.arrival))
    p.history(*problem.history)
    if problem.condition:
        a.bill(problem.condition)
        a.onset(problem.condition, start)
    _measure(a, problem, say, start)
    _treat(a, problem, say, start)
    lines = list(problem.plan.items())
    for hour, line in lines[:-1]:
        a.note("progress", start + hour, say(line), title=say.title)
    for hour, line in lines[-1:]:
        a.carry(say.title, say(line), start + hour, start + hour + say.dice.pick(24, 48, 96))
    for hour, kind, text, *heading in problem.notes:
        title = heading[0] if kind == "procedure" else say.title if kind == "consult" else None
        a.note(kind, start + hour, say(text), title=title, service=heading[0] if kind == "consult" else None)
    _summarise(p, a, problem, say)


def _measure(a: Admission, problem: Problem, say: Wording, start: float) -> None:
    for lab, line in problem.results.items():
        for hour, value in line.items():
            a.lab(lab, say.number(value), max(FIRST_DRAW, start + hour))
        if min(line) < 0:
            a.follow(lab)
    for first, last, signs in problem.vitals:
        a.trend(start + first, start + last, **{sign: say.number(value) for sign, value in signs.items()})
    for hour, exam, indication, impression in problem.images:
        a.image(exam, start + hour, say(impression), indication=say(indication))
    for hour, specimen, grown, panel, reported in problem.cultures:
        a.culture(specimen, start + hour, grown, panel, resulted=start + reported)


def _treat(a: Admission, problem: Problem, say: Wording, start: float) -> None:
    def about(hour: float) -> float:
        return start + hour + say.dice.between(0, 0.3, 2)

    for hour, kind, subtype in problem.orders:
        a.order(kind, subtype, about(hour))
    for doses, event in ((problem.doses, "Administered"), (problem.refused, "Not Given")):
        for hour, drug in doses:
            if a.plan.get("emar", True):
                a.give(drug, about(hour), event)
            else:
                a.prescribe(drug, about(hour))
    for first, last, drug in problem.courses:
        _run(a, drug, about(first), None if last is None else start + last)
    if problem.holds:
        first, last, drug = problem.holds
        a.home(drug, inpatient=False, discharge=last is not None)
        due = a.clock(0, 22 if drug.frequency == "QHS" else 8.3)
        while due < a.admitted + 0.5:
            due += 24 / DOSES_A_DAY[drug.frequency]
        if due < start + first:
            _run(a, drug, due, start + first)
        if last is not None:
            _run(a, drug, about(last), None)
    for drug in problem.starts:
        a.discharge_on(drug)
    for hour in problem.units:
        a.order("Blood Bank", "Blood Product Order", start + hour - 1)
        if a.icu_at(hung := about(hour)):
            a.transfuse(hung, hours=1.5)
    for hour, procedure in problem.operations:
        a.operate(procedure, start + hour)


def _run(a: Admission, drug: Drug, start: float, end: float | None) -> None:
    if drug.frequency in DOSES_A_DAY:
        sepsis.treat(a, drug, start, end)
    else:
        a.prescribe(drug, start, end)


def _summarise(p: Patient, a: Admission, problem: Problem, say: Wording) -> None:
    if "course" not in a.replaced:
        a.problem(say.title, say(problem.summary))
    goes_on = not a.died and "HOSPICE" not in a.disposition and "transitional" not in a.replaced
    if problem.transitional and a is p.index and goes_on:
        a.write("transitional", f"- {say(problem.transitional)}")
