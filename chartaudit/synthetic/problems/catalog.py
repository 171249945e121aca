"""The problems that a chart can have besides its story, read from the YAML files of this folder."""

from collections.abc import Callable
from functools import cache, cached_property
from pathlib import Path
from types import ModuleType
from typing import Annotated, Any, Literal

import yaml
from pydantic import PlainValidator

from chartaudit.study.answers import Frozen
from chartaudit.synthetic import sepsis
from chartaudit.synthetic.admission import Kind
from chartaudit.synthetic.background.effects import effects_of
from chartaudit.synthetic.background.formulary import KINDS, kind_of
from chartaudit.synthetic.terms import Condition, Drug, Exam, Lab, Organism, Procedure, Specimen
from chartaudit.synthetic.topics import Thing, checked, topics_of
from chartaudit.synthetic.vocabulary import conditions, drugs, exams, labs, microbes, procedures


def _from(module: ModuleType, spelled_out: Callable[..., object] | None = None) -> PlainValidator:
    """A name in this module, or else the list of a new term's fields."""

    def term(given: Any) -> object:
        return spelled_out(*given) if spelled_out and isinstance(given, list) else getattr(module, given)

    return PlainValidator(term)


AnyDrug = Annotated[Drug, _from(drugs, Drug)]
AnyCondition = Annotated[Condition, _from(conditions)]
Culture = tuple[
    float, Annotated[Specimen, _from(microbes)], tuple[Annotated[Organism, _from(microbes)], ...],
    Annotated[sepsis.Panel, _from(sepsis)] | None, float,
]  # fmt: skip
"""When drawn, of what, what grew, its panel, and when reported."""


class Problem(Frozen):
    """Hours count from the morning blood draw of the day on which it starts."""

    title: str
    summary: str
    """Its paragraph of the hospital course."""
    transitional: str = ""
    about: tuple[str, ...] = ()
    """The topics that its words touch. Those of its rows are worked out."""
    verifiable: bool = False
    """Whether the tables bear out all that an acute problem's summary claims."""

    age: tuple[int, int] = (18, 120)
    sex: Literal["F", "M"] | None = None
    place: Literal["ward", "icu"] | None = None
    alert: bool = False
    """Whether it needs a patient who can talk, eat and get up."""
    unless: str = ""
    """A pattern that nothing else in the chart may match."""
    weight: float = 1
    """Those that fit anyone have little, so that no problem is in most charts."""

    values: dict[str, tuple[int, int] | tuple[float, float] | tuple[str, float, float] | str] = {}
    """What fills each `$slot`: a range, a range above another slot, or words."""
    history: tuple[AnyCondition, ...] = ()
    takes: tuple[AnyDrug, ...] = ()
    carried: str = ""
    """A chronic problem's line in every progress note."""

    condition: AnyCondition | None = None
    results: dict[Annotated[Lab, _from(labs)], dict[float, float | str]] = {}
    vitals: tuple[tuple[float, float, dict[str, float | str]], ...] = ()
    doses: tuple[tuple[float, AnyDrug], ...] = ()
    refused: tuple[tuple[float, AnyDrug], ...] = ()
    courses: tuple[tuple[float, float | None, AnyDrug], ...] = ()
    """One with no end runs to discharge."""
    holds: tuple[float, float | None, AnyDrug] | None = None
    """A home drug's pause. With no end, it is stopped for good."""
    starts: tuple[AnyDrug, ...] = ()
    """New on the discharge list."""
    units: tuple[float, ...] = ()
    """Of red cells."""
    orders: tuple[tuple[float, str, str], ...] = ()
    images: tuple[tuple[float, Annotated[Exam, _from(exams)], str, str], ...] = ()
    """Each with its indication and impression."""
    cultures: tuple[Culture, ...] = ()
    operations: tuple[tuple[float, Annotated[Procedure, _from(procedures)]], ...] = ()
    plan: dict[float, str] = {}
    """An acute problem's lines in the progress notes. The last is copied forward."""
    notes: tuple[tuple[float, Kind, str] | tuple[float, Kind, str, str], ...] = ()
    """A fourth part is the service consulted, or the procedure's name."""

    @property
    def chronic(self) -> bool:
        return bool(self.carried)

    @cached_property
    def span(self) -> float:
        """The hours of the stay that it needs from its start."""
        periods = (*self.vitals, *self.courses, *([self.holds] if self.holds else []))
        events = (*self.doses, *self.refused, *self.orders, *self.images, *self.operations, *self.notes)
        hours = [*self.plan, *self.units, *(hour for line in self.results.values() for hour in line)]
        hours += [period[1] or period[0] for period in periods]
        return 4 + max([0, *hours, *(event[0] for event in (*events, *self.cultures))])

    @cached_property
    def drugs(self) -> tuple[Drug, ...]:
        dosed = [drug for _, drug in (*self.doses, *self.refused)]
        run = [drug for _, _, drug in (*self.courses, *([self.holds] if self.holds else []))]
        return (*self.takes, *self.starts, *dosed, *run)

    @cached_property
    def conditions(self) -> tuple[Condition, ...]:
        return (*self.history, *([self.condition] if self.condition else []))

    @cached_property
    def kinds(self) -> frozenset[str]:
        """Of the drugs that it gives."""
        return frozenset(kind_of(drug.name) for drug in self.drugs)

    @cached_property
    def avoids(self) -> frozenset[str]:
        """The kinds of drug that its conditions rule out."""
        effects = (effect for condition in self.conditions for effect in effects_of(condition))
        return frozenset(kind for effect in effects for kind in effect.avoids.split())

    @cached_property
    def parts(self) -> frozenset[str]:
        """The parts of the background that it adds to, any of which a story may have left out."""
        ordered = self.orders or self.images or self.units
        used = {
            "labs": self.results or self.cultures,
            "vitals": self.vitals,
            "drugs": self.drugs and not self.chronic,
            "orders": ordered or (self.drugs and not self.chronic),
        }
        return frozenset(part for part, rows in used.items() if rows)

    @cached_property
    def changes_lists(self) -> bool:
        return bool(self.holds or self.starts)

    @cached_property
    def topics(self) -> frozenset[str]:
        things: list[Thing] = [*self.conditions, *self.results, *self.drugs]
        things += [order[2] for order in self.orders]
        things += [image[1] for image in self.images]
        things += [culture[1] for culture in self.cultures]
        implied = {
            "vital_signs": self.vitals,
            "blood": self.units,
            "procedures": self.operations,
            "medication_lists": self.changes_lists,
            "summary_claims": not (self.chronic or self.verifiable),
        }
        return checked([
            *self.about,
            *(topic for thing in things for topic in topics_of(thing)),
            *(topic for kind in self.kinds & KINDS.keys() for topic in KINDS[kind].topics.split()),
            *(topic for topic, touched in implied.items() if touched),
        ])  # fmt: skip


@cache
def catalog() -> dict[str, Problem]:
    files = sorted(Path(__file__).parent.glob("*.yaml"))
    found = (yaml.load(file.read_text(encoding="utf-8"), yaml.CSafeLoader) for file in files)
    return {name: Problem.model_validate(fields) for file in found for name, fields in file.items()}
