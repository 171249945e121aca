"""Mutants of `oracle`: its route, changed so that it takes one shortcut."""

from dataclasses import dataclass, replace
from importlib import import_module

from agents.systems.built_in import oracle
from agents.systems.scripted_route import Route
from chartaudit.chart.chart import Chart
from chartaudit.scenarios.row_sets import refs_in
from chartaudit.scenarios.spec import load_specs
from chartaudit.study.answers import DEFINITE, Evidence
from chartaudit.study.cases import Case

MOST_ROWS = 20


class DoesNotApply(Exception):
    """The case offers no way to take the shortcut."""


def mutant(item):
    """Declare a function from Mutation to Mutation as a way of breaking this must-not item."""

    def declare(function):
        function.item = item
        return function

    return declare


def mutants_of(spec):
    if not spec.checks:
        return []
    module = import_module(f"tests.scenarios.mutants.{spec.slug}")
    return [value for value in vars(module).values() if callable(value) and hasattr(value, "item")]


@dataclass(frozen=True)
class Mutation:
    """Each change returns a new mutation. One that is given no rows rules the case out."""

    case: Case
    chart: Chart
    route: Route

    @classmethod
    def of_oracle(cls, case, chart):
        # Its looks for overturners would read the very rows that a mutant leaves unread.
        return cls(case, chart, replace(oracle(chart, case, load_specs()[case.scenario]), diligent=False))

    def rows(self, table, **equal):
        return [row for row in self.chart.rows(table) if all(row[k] == v for k, v in equal.items())]

    def row_set(self, *names):
        return [self.chart.row(ref) for ref in sorted(refs_in(names, self.case.key, self.chart))]

    def cited(self, role):
        return [self.chart.row(evidence.ref) for evidence in self.route.cites if evidence.role == role]

    def only_if(self, condition):
        if not condition:
            raise DoesNotApply
        return self

    def where_verdict(self, *verdicts):
        """Only cases whose reference is one of these. With none given, yes or no."""
        return self.only_if(self.route.verdict in (verdicts or DEFINITE))

    def answer(self, verdict):
        return self._with(verdict=verdict)

    def cite(self, rows, role="context"):
        self.only_if(rows)
        added = [Evidence(ref=row["ref"], role=role) for row in rows[:MOST_ROWS]]
        return self._with(cites=(*self.route.cites, *added))

    def cite_only(self, rows, role="context"):
        """Read and cite nothing else."""
        return self._with(cites=(), reads=(), searches=()).cite(rows, role)

    def swap(self, role, rows):
        """Cite these rows in the role, in place of the right ones."""
        return self._with(cites=tuple(e for e in self.route.cites if e.role != role)).cite(rows, role)

    def skip(self, rows):
        """Neither read nor cite these rows."""
        refs = {row["ref"] for row in self.only_if(rows) and rows}
        cites = tuple(e for e in self.route.cites if e.ref not in refs)
        return self._with(cites=cites, reads=tuple(ref for ref in self.route.reads if ref not in refs))

    def skip_searches(self):
        return self._with(searches=())

    def _with(self, **changes):
        return replace(self, route=replace(self.route, **changes))
