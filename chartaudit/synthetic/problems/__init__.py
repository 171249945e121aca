"""The other problems in a chart: real ones, told as stories are, on topics that decide nothing."""

from collections.abc import Iterator, Sequence
from itertools import islice

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.problems.catalog import Problem, catalog
from chartaudit.synthetic.problems.fitting import Room
from chartaudit.synthetic.problems.telling import tell_acute, tell_chronic
from chartaudit.synthetic.problems.visits import Told, add_visits
from chartaudit.synthetic.stay import When

IN_THE_INDEX = {True: (4, 7), False: (2, 3)}
IN_AN_EARLIER = {True: (1, 2), False: (0, 1)}
"""How many problems an admission draws, by whether the hospital is hard."""
HOURS_EACH = 30
"""A short stay has fewer acute problems, and chronic ones in their place."""


def add_problem(p: Patient, name: str, a: Admission | None = None, at: When | None = None) -> None:
    """For a story: a problem of the catalog, on any topic. An acute one starts on the day of `at`."""
    if name not in catalog():
        raise ValueError(f"{name} is not a problem: choose from {', '.join(catalog())}")
    problem, a = catalog()[name], a or p.index
    if problem.chronic:
        tell_chronic(p, name, problem)
        return
    day = 1 if at is None else (a.at(at).date() - a.arrival.date()).days
    start = a.clock(day, 5.5)
    if start < a.admitted or start + problem.span > a.end:
        raise ValueError(f"{name} needs {problem.span:g} hours of the stay, from a morning after admission")
    tell_acute(p, a, name, problem, start)


def add_problems(p: Patient, sibling: Patient | None, old: Sequence[Admission] = ()) -> None:
    """Draw them for every admission. The `old` ones are the background's own."""
    room, dice = Room([p, *([sibling] if sibling else [])], old), p.fork("problems")
    wanted = dice.integer(*IN_THE_INDEX[p.hard])
    end = min(one.index.end for one in (p, sibling or p))
    most = max(2, int(end / HOURS_EACH))
    told = _add_acute(p, room, p.index, min(most, wanted - dice.integer(1, wanted // 2)))
    for name, problem in islice(_drawn(p, room, p.index, chronic=True), wanted - len(told)):
        room.take(problem)
        tell_chronic(p, name, problem)
        told.append(Told(name, problem))
    if p.hard:
        add_visits(p, told, end)
    for a in p.admissions:
        if a.arrival < p.index.arrival:
            _add_acute(p, room.beside(a), a, p.fork("problems", a.arrival).integer(*IN_AN_EARLIER[p.hard]))


def _add_acute(p: Patient, room: Room, a: Admission, wanted: int) -> list[Told]:
    told: list[Told] = []
    # With nothing billed, a problem would become the reason for the admission.
    for name, problem in _drawn(p, room, a, chronic=False) if a.billed and wanted else ():
        lasting = problem.history or problem.changes_lists or "follow_up" in problem.topics
        if (a is p.index or not lasting) and (starts := room.starts(a, problem)):
            room.take(problem)
            start = starts[int(len(starts) * p.roll("start", name, a.arrival))]
            tell_acute(p, a, name, problem, start)
            told.append(Told(name, problem, start))
            if len(told) == wanted:
                break
    return told


def _drawn(p: Patient, room: Room, a: Admission, *, chronic: bool) -> Iterator[tuple[str, Problem]]:
    """Those that still fit when their turn comes, in an order that no story can shift."""
    dice = p.fork("order of problems", a.arrival, chronic)
    turns = [(dice.random() / one.weight, name) for name, one in catalog().items() if one.chronic == chronic]
    return ((name, catalog()[name]) for _, name in sorted(turns) if room.fits(catalog()[name]))
