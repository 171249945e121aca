"""Whether a problem suits a patient, and when in a stay it could happen."""

import re
from collections.abc import Sequence
from copy import copy
from functools import cache

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.background.effects import effects_of
from chartaudit.synthetic.background.formulary import kind_of, kinds_in
from chartaudit.synthetic.background.panels import PANEL_OF
from chartaudit.synthetic.background.past import minor_conditions
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.problems.catalog import Problem
from chartaudit.synthetic.terms import Lab
from chartaudit.synthetic.topics import Thing, topics_of

SHARED = frozenset({
    "summary_claims", "medication_lists", "follow_up", "imaging", "plain_imaging", "procedures", "screening",
    "fluids", "icu_care", "social",
})  # fmt: skip
"""Unless reserved, two problems may both touch these without contradicting each other."""
SETTLED_IN = 12
"""No problem starts in these first hours, in which most scenarios are decided."""
LAST_DAYS = 48
"""Nor does one run into these last hours of a life."""
LISTS = frozenset({"home_medications", "discharge_medications"})
_FAILING = re.compile(r"hospice|\bcmo\b|comfort[- ](?:care|meas|foc|only)")
_NOT_ALERT = re.compile(r"bed-?bound|tracheostomy|nonverbal|anoxic|aphasi")


@cache
def _pattern(unless: str) -> re.Pattern[str]:
    return re.compile(unless.lower())


class Room:
    """What the story has left free. It is given both siblings, so that they get the same problems."""

    def __init__(self, patients: Sequence[Patient], old: Sequence[Admission] = ()) -> None:
        """The `old` admissions are too long ago to limit the story's."""
        self.p = patients[0]
        self.stays = [a for p in patients for a in p.admissions if a not in old]
        self.reserved = frozenset(topic for p in patients for topic in p.reserved)
        conditions = [c for p in patients for c in p.chronic] + [c for a in self.stays for c in a.billed]
        drugs = [drug for p in patients for drug in p.drugs]
        drugs += [drug for a in self.stays for drug, _ in (*a.prescribed, *a.home_drugs)]
        measured = [lab for a in self.stays for lab in (*a.measured, *a.levels)]
        measured += [lab for p in patients for lab in p.levels]
        quiet = [part for a in self.stays for part, _, _ in a.silences]
        quiet += [part for p in patients for part in p.left_out]
        measured += [part for part in quiet if isinstance(part, Lab)]
        things: list[Thing] = [*conditions, *drugs, *measured]
        effects = [effect for condition in conditions for effect in effects_of(condition)]
        words = [c.name for c in (*conditions, *minor_conditions(self.p))]
        words += [f"{a.complaint}\n{a.told}" for a in self.stays]
        self.text = "\n".join(words).lower()
        self.taken = {topic for thing in things for topic in topics_of(thing)}
        self.taken |= {"infection"} if any(p.record.tables["microbiologyevents"] for p in patients) else set()
        self.given = {kind_of(drug.name) for drug in drugs}
        self.barred = {*kinds_in(self.text), *(kind for effect in effects for kind in effect.avoids.split())}
        self.conditions, self.measured = set(conditions), set(measured)
        # Another analyte of the same panel would bring a deciding one with it, or a gap where it should be.
        self.closed = {PANEL_OF.get(lab, lab.label) for lab in measured if topics_of(lab) & self.reserved}
        self.bare = "comorbidities" in quiet
        self.listed = not any(LISTS & a.replaced for a in self.stays)
        self.left_out = {str(part) for p in patients for part in p.left_out}
        self.failing = any(p.index.died for p in patients) or bool(_FAILING.search(self.text))
        dulled = any(effect.signs in ("confused", "impaired") and not effect.days for effect in effects)
        self.alert = not (self.failing or dulled or _NOT_ALERT.search(self.text))
        self.muddled = max([24 * e.days for e in effects if e.signs in ("confused", "impaired")], default=0)
        """The hours for which the story's illness leaves the patient unable to speak for themselves."""

    def fits(self, problem: Problem) -> bool:
        lists = problem.takes or problem.changes_lists
        return not (
            problem.topics & self.reserved
            or problem.topics & self.taken - SHARED
            or not problem.age[0] <= self.p.age <= problem.age[1]
            or problem.sex not in (None, self.p.sex)
            or problem.kinds & (self.given | self.barred)
            or problem.avoids & self.given
            or self.conditions.intersection(problem.conditions)
            or any(lab in self.measured or PANEL_OF.get(lab) in self.closed for lab in problem.results)
            or (self.bare and (problem.history or lists))
            or not problem.parts.isdisjoint(self.left_out)
            or (lists and not self.listed)
            or (problem.alert and not self.alert)
            or (self.failing and (problem.changes_lists or "follow_up" in problem.topics))
            or (problem.drugs and "summary_claims" in self.reserved and not self._all_charted())
            or (problem.unless and _pattern(problem.unless).search(self.text))
        )

    def _all_charted(self) -> bool:
        quiet = (part == "drugs" for a in self.stays for part, _, _ in a.silences)
        return all(a.plan.get("emar", True) and not a.gaps for a in self.stays) and not any(quiet)

    def beside(self, a: Admission) -> "Room":
        """For an earlier admission, which has its own illness and repeats no problem of the index one."""
        room, effects = copy(self), [effect for condition in a.billed for effect in effects_of(condition)]
        room.taken = self.taken.union(*map(topics_of, a.billed))
        room.barred = self.barred | {kind for effect in effects for kind in effect.avoids.split()}
        room.given, room.conditions, room.measured = set(self.given), set(self.conditions), set(self.measured)
        room.text, room.failing = f"{self.text}\n{a.told.lower()}", False
        return room

    def take(self, problem: Problem) -> None:
        self.taken |= problem.topics
        self.given |= problem.kinds
        self.barred |= problem.avoids
        self.conditions.update(problem.conditions)
        self.measured.update(problem.results)
        self.text += "\n".join(["", problem.title, *(c.name for c in problem.conditions)]).lower()

    def starts(self, a: Admission, problem: Problem) -> list[float]:
        """The mornings on which it could start."""
        alike = [other for other in self.stays if other.arrival == a.arrival] or [a]
        draw = 5.3 + 0.5 * self.p.roll("problems", a.arrival)
        mornings = (a.clock(day, draw) for day in range(1, int(a.end / 24) + 2))
        return [hour for hour in mornings if all(self._free(one, problem, hour) for one in alike)]

    def _free(self, a: Admission, problem: Problem, start: float) -> bool:
        end = start + problem.span
        if start < a.admitted + SETTLED_IN or end > a.end - LAST_DAYS * self.failing:
            return False
        # A line of results begins the morning before, and an order outlasts a pause in drugs.
        first = start - 24 * bool(problem.results)
        last = a.end if problem.holds or any(course[1] is None for course in problem.courses) else end
        paused = [
            (since, a.end if part == "drugs" else until)
            for part, since, until in a.silences
            if part in problem.parts
        ]
        paused += [(since, until) for _, since, until in a.gaps if problem.parts]
        if any(since <= last and until >= first for since, until in paused):
            return False
        if problem.vitals and any(since <= end and until >= start for since, until, _ in a.trends):
            return False
        inside = any(stay.start <= start and end <= stay.end for stay in a.icu_stays)
        outside = all(end < stay.start or stay.end < start for stay in a.icu_stays)
        if problem.place == "icu":
            return inside
        if problem.alert and start < self.muddled:
            return False
        return outside or not (problem.place == "ward" or problem.alert)
