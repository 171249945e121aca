"""The kinds of word that stories are written in."""

from dataclasses import dataclass, replace
from typing import Self

DOSES_A_DAY = {
    "DAILY": 1, "QHS": 1, "Q24H": 1, "BID": 2, "Q12H": 2, "TID": 3, "Q8H": 3, "QID": 4, "Q6H": 4, "Q4H": 6,
}  # fmt: skip


@dataclass(frozen=True)
class Lab:
    itemid: int
    label: str
    unit: str | None = None
    low: float | None = None
    high: float | None = None
    digits: int = 0
    fluid: str = "Blood"
    category: str = "Chemistry"

    def __hash__(self) -> int:
        return self.itemid  # Every result looks its test up several times.


@dataclass(frozen=True)
class Item:
    """An entry of the ICU's dictionary, d_items."""

    itemid: int
    label: str
    table: str
    category: str
    unit: str | None = None

    def __hash__(self) -> int:
        return self.itemid


@dataclass(frozen=True)
class Drug:
    name: str
    dose: float
    unit: str
    route: str
    frequency: str = "ONCE"
    item: Item | None = None
    """How the ICU charts it."""

    def __hash__(self) -> int:
        return hash(self.name)

    def but(
        self,
        dose: float | None = None,
        *,
        unit: str | None = None,
        route: str | None = None,
        frequency: str | None = None,
    ) -> Self:
        return replace(
            self,
            dose=self.dose if dose is None else dose,
            unit=unit or self.unit,
            route=route or self.route,
            frequency=frequency or self.frequency,
        )

    @property
    def sig(self) -> str:
        """As a note's medication list gives it."""
        return f"{self.name} {self.dose:g} {self.unit} {self.route.removesuffix('/NG')} {self.frequency}"


@dataclass(frozen=True)
class Coded:
    name: str
    """What a note calls it."""
    icd9: str
    """The undotted code, a space, then its long title."""
    icd10: str

    def code(self, version: int) -> tuple[str, str]:
        code, _, title = (self.icd9 if version == 9 else self.icd10).partition(" ")
        return code, title


class Condition(Coded):
    """A diagnosis."""


class Procedure(Coded):
    """A billed procedure."""


@dataclass(frozen=True)
class Specimen:
    itemid: int
    name: str
    test_itemid: int
    test: str
    negative: str = "NO GROWTH.  "


@dataclass(frozen=True)
class Organism:
    itemid: int
    name: str


@dataclass(frozen=True)
class Antibiotic:
    """A drug on a susceptibility panel."""

    itemid: int
    name: str
    susceptible: str = "<=1"
    intermediate: str = "4"
    resistant: str = "=>16"


@dataclass(frozen=True)
class Exam:
    """A radiology examination, with the words of a normal report."""

    name: str
    order_subtype: str
    technique: str
    findings: str
    impression: str


Term = Lab | Item | Condition | Procedure
"""What MIMIC-IV keeps a dictionary of."""
