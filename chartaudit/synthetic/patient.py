"""The patient that a story is handed."""

from datetime import date, datetime, timedelta
from typing import Any, Literal, TypeVar, Unpack

from chartaudit.study.answers import VERDICTS, Verdict
from chartaudit.study.cases import PARAMETER_TYPES, Split
from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.complications import (
    COMPLICATIONS,
    Complication,
    completes_test_only,
    dealt_complications,
)
from chartaudit.synthetic.dice import Dice
from chartaudit.synthetic.life import Life
from chartaudit.synthetic.measurements import lab_row
from chartaudit.synthetic.record import PlantedRow, Record, Row, after
from chartaudit.synthetic.stay import Part, StayOptions
from chartaudit.synthetic.terms import Condition, Drug, Lab
from chartaudit.synthetic.topics import TOPICS, checked

T = TypeVar("T")
Era = Literal["2008 - 2010", "2011 - 2013", "2014 - 2016", "2017 - 2019"]
ICD_10_ERA = "2017 - 2019"
RACES = ("WHITE", "WHITE", "WHITE", "BLACK/AFRICAN AMERICAN", "HISPANIC OR LATINO", "ASIAN", "UNKNOWN")


class Patient(Dice):
    """Set `age`, `sex`, `weight` and `era` before the first admission, or leave them to chance."""

    def __init__(
        self, seed: str, place: int, variant: int, *, split: Split = "dev", hard: bool = True,
        overturned: bool = False,
    ) -> None:  # fmt: skip
        super().__init__(seed, held_out=split == "test")
        self.variant, self.split, self.hard = variant, split, hard
        self.overturned = overturned
        """Whether this is the sibling whose chart has the overturner."""
        self.complications: set[Complication] = set()
        self._dealt = dealt_complications(self.fork("complications"), split)
        self.suggested: Verdict | None = None
        self._reserved: frozenset[str] | None = None
        self.record = Record(seed, place)
        self.age = self.integer(42, 86)
        """At the index admission."""
        self.sex = self.pick("F", "M")
        self.weight = self.between(56, 104)
        """In kilograms."""
        self.era: Era = "2014 - 2016" if self.chance(0.4) else "2017 - 2019"
        self.race = self.pick(*RACES)
        self.origin = after(datetime(self.integer(2115, 2195), 1, 1), self.between(0, 24 * 364, 2))
        """The arrival of the index admission."""
        self.dod: date | None = None
        self.admissions: list[Admission] = []
        self.chronic: list[Condition] = []
        self.drugs: list[Drug] = []
        self.levels: dict[Lab, float] = {}
        self.left_out: list[Part | Lab] = []
        self.parameters: dict[str, str] = {}
        self.absences: list[str] = []
        self.life = Life(
            self, lambda: "\n".join([*(c.name for c in self.chronic), *(a.told for a in self.admissions)])
        )

    @property
    def index(self) -> Admission:
        if not self.admissions:
            raise ValueError("the story must call admit first")
        return self.admissions[0]

    def each(self, *options: T) -> T:
        """A different option for each of the story's cases, in turn."""
        return options[self.variant % len(options)]

    def complicates(self, name: Complication, *, always: bool = False) -> bool:
        """Whether to write this complication, which is then recorded. Never under `basic`."""
        if name not in COMPLICATIONS:
            raise ValueError(f"{name} is not one of {', '.join(COMPLICATIONS)}")
        # One that a story insisted on could complete a combination that dev must lack.
        held_out = self.split == "dev" and completes_test_only(self.complications, name)
        if self.hard and (always or (name in self._dealt and not held_out)):
            self.complications.add(name)
        return name in self.complications

    def suggests(self, verdict: Verdict) -> None:
        """The verdict that the obvious source would lead a hurried reader to."""
        if verdict not in VERDICTS:
            raise ValueError(f"{verdict} is not one of {', '.join(VERDICTS)}")
        self.suggested = verdict

    def reserve(self, *topics: str) -> None:
        """Keep the background and the other problems off the topics that decide this scenario."""
        self._reserved = checked([*(self._reserved or ()), *topics])

    @property
    def reserved(self) -> frozenset[str]:
        """All topics, for a story that named none."""
        return frozenset(TOPICS) if self._reserved is None else self._reserved

    def admit(self, complaint: str, *, hour: int | None = None, **plan: Unpack[StayOptions]) -> Admission:
        """The index admission, arriving in this `hour` of the day or in any."""
        if self.admissions:
            raise ValueError("there is one index admission: use earlier or later for the others")
        self.record.icd_version = 10 if self.era == ICD_10_ERA else 9
        if hour is not None:
            self.origin = self.origin.replace(hour=hour)
        plan.setdefault("ed", self.between(3, 7))
        return self._open(self.origin, complaint, plan)

    def earlier(self, days_before: float, complaint: str, **plan: Unpack[StayOptions]) -> Admission:
        """An admission that arrived this many days before the index one did."""
        plan.setdefault("ed", self.between(3, 7))
        return self._open(after(self.index.arrival, -24 * days_before), complaint, plan)

    def later(self, days_after: float, complaint: str, **plan: Unpack[StayOptions]) -> Admission:
        """An admission whose admittime is exactly this many days after the index discharge."""
        admittime = after(self.index.dischtime, 24 * days_after)
        return self._open(after(admittime, -plan.setdefault("ed", self.between(3, 7))), complaint, plan)

    def _open(self, arrival: datetime, complaint: str, plan: StayOptions) -> Admission:
        new = Admission(self.record, self, arrival, complaint, plan)
        if any(new.arrival < old.dischtime and old.arrival < new.dischtime for old in self.admissions):
            raise ValueError("two admissions overlap")
        new.weight = self.weight
        if new.died:
            self.dod = new.dischtime.date()
        self.admissions.append(new)
        return new

    def day(self, days: float) -> datetime:
        """The time this many days from the index arrival."""
        return after(self.index.arrival, 24 * days)

    def dies(self, days_after: float) -> None:
        """A death outside hospital, this many days after the index discharge."""
        self.dod = after(self.index.dischtime, 24 * days_after).date()

    def history(self, *conditions: Condition) -> None:
        """Chronic conditions: billed, and in the past history, of every admission."""
        self.chronic += conditions

    def takes(self, *drugs: Drug) -> None:
        """Home drugs that every admission lists, gives and continues."""
        self.drugs += drugs

    def usual(self, lab: Lab, value: float) -> None:
        """Centre the routine results of every admission on a value, within 4%."""
        self.levels[lab] = value

    def without(self, *parts: Part | Lab) -> None:
        """Keep these parts of the background, or these analytes, out of the whole chart."""
        self.left_out += parts

    def clinic_lab(self, lab: Lab, value: float | str, at: datetime, *, role: str | None = None) -> Row:
        return lab_row(
            self.record, lab, value, at, role, specimen_id=self.record.new_id("specimen"), priority="ROUTINE",
            storetime=after(at, self.between(1, 5)), order_provider_id=self.record.provider(),
        )  # fmt: skip

    def omr(self, name: str, value: str, at: datetime, *, role: str | None = None) -> Row:
        """A clinic measurement, such as "Weight (Lbs)"."""
        day, rows = at.date(), self.record.tables["omr"]
        nth = 1 + sum(row["chartdate"] == day and row["result_name"] == name for row in rows)
        return self.row("omr", role, chartdate=day, seq_num=nth, result_name=name, result_value=value)

    def ed_visit(self, at: datetime, complaint: str, *, role: str | None = None) -> Row:
        """An emergency visit that ended at home."""
        stay_id, left = self.record.new_id("stay"), at + timedelta(minutes=self.integer(150, 400))
        self.row("triage", stay_id=stay_id, acuity=3, chiefcomplaint=self.word(complaint))
        self.row(
            "transfers",
            transfer_id=stay_id,
            eventtype="ED",
            careunit="Emergency Department",
            intime=at,
            outtime=left,
        )
        return self.row(
            "edstays", role, stay_id=stay_id, intime=at, outtime=left, gender=self.sex, race=self.race,
            arrival_transport="WALK IN", disposition="HOME",
        )  # fmt: skip

    def row(self, table: str, role: str | None = None, **columns: Any) -> Row:
        """Any row, with no admission."""
        return self.record.insert(table, role, columns)

    def cite(self, row: Row, role: str) -> None:
        """Mark a row that another call returned."""
        table = next(name for name, rows in self.record.tables.items() if any(r is row for r in rows))
        self.record.marks.append(PlantedRow(table, row, role))

    def absent(self, *searches: str) -> None:
        """Name the spec's searches that come up empty."""
        self.absences += searches

    def ask(self, **parameters: int | str | datetime | None) -> None:
        """Set the case's parameters, such as `stay_id` or `k_anchor_time`."""
        for name, value in parameters.items():
            if name not in PARAMETER_TYPES or value is None:
                raise ValueError(f"{name}={value} is not a parameter")
            self.parameters[name] = str(value)
