"""One invented patient's rows, their ids, and the rows that the story marked as evidence."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any

from chartaudit.chart.schemas import TABLES
from chartaudit.synthetic.dice import Dice
from chartaudit.synthetic.terms import Term

Row = dict[str, Any]
PROVIDERS = tuple(f"P{n * 37 % 100:02}{'KQXMB'[n % 5]}{'TZRH'[n % 4]}{n % 10}" for n in range(40))
CAREGIVERS = tuple(10_007 + n * 2_179 for n in range(40))
COLUMNS = {name: frozenset(table.column_names) for name, table in TABLES.items()}
ID_STARTS = {
    # Above the open demo's patients, so that the two are never confused.
    "subject": 10_100_000,
    "hadm": 20_000_000,
    "stay": 30_000_000,
    "pharmacy": 40_000_000,
    "specimen": 60_000_000,
    "order": 1_000_000,
}
MINUTE = timedelta(minutes=1)
IDS_A_PATIENT = 20_000
FEWER_IDS = {"subject": 1, "hadm": 40, "stay": 200}
"""So that the ids that agents must type stay about as short as MIMIC-IV's."""
OBVIOUS = "obvious"
"""The role of the source that a first look would find. It is no evidence."""


def after(time: datetime, hours: float) -> datetime:
    """MIMIC-IV charts to the minute."""
    return time + _minutes(round(hours * 60))


@lru_cache(maxsize=50_000)
def _minutes(count: int) -> timedelta:
    return MINUTE * count


@dataclass(frozen=True)
class PlantedRow:
    table: str
    row: Row
    role: str
    quote: str | None = None


class Record:
    def __init__(self, seed: str, place: int) -> None:
        """`place` is the patient's position in the whole hospital, and sets their range of ids."""
        self.place = place
        self.dice = Dice(f"{seed}/clerical")
        # Siblings share their seed, and must not share the ends of their ids.
        self._ids = self.dice.fork("ids", place)
        self.tables: defaultdict[str, list[Row]] = defaultdict(list)
        self.marks: list[PlantedRow] = []
        self.terms: dict[Term, None] = {}
        self._taken: defaultdict[str, set[int]] = defaultdict(set)
        self.subject_id = self.new_id("subject")
        self.icd_version = 10

    def new_id(self, kind: str) -> int:
        room, taken = FEWER_IDS.get(kind, IDS_A_PATIENT), self._taken[kind]
        if len(taken) == room:
            raise ValueError(f"a patient can have at most {room:,} {kind} ids")
        while (offset := int(room * self._ids.random())) in taken:
            pass
        taken.add(offset)
        return ID_STARTS[kind] + self.place * room + offset

    def add(self, table: str, role: str | None = None, /, **row: Any) -> Row:
        return self.insert(table, role, row)

    def insert(self, table: str, role: str | None, row: Row) -> Row:
        """As `add`, for a row that is built already."""
        if not COLUMNS[table].issuperset(row):
            raise ValueError(f"{table} has no column {min(row.keys() - COLUMNS[table])}")
        row["subject_id"] = self.subject_id
        self.tables[table].append(row)
        if role:
            self.marks.append(PlantedRow(table, row, role))
        return row

    def provider(self, *key: Hashable) -> str:
        """With a key, such as a time, it is the same whatever else was drawn."""
        return PROVIDERS[int(len(PROVIDERS) * (self.dice.roll(*key) if key else self.dice.random()))]

    def caregiver(self, *key: Hashable) -> int:
        return CAREGIVERS[int(len(CAREGIVERS) * (self.dice.roll(*key) if key else self.dice.random()))]

    def close(self) -> None:
        """Order and number the rows by time, so that nothing tells the story's from the background's."""
        for name, rows in self.tables.items():
            if time := TABLES[name].time:
                rows.sort(key=lambda row: (row.get(time) or row["chartdate"], row.get("itemid", 0)))
        for name in ("labevents", "microbiologyevents"):
            if len(self.tables[name]) >= IDS_A_PATIENT:
                raise ValueError(f"a patient must have fewer than {IDS_A_PATIENT:,} rows of {name}")
            key = str(TABLES[name].key)
            for number, row in enumerate(self.tables[name], self.place * IDS_A_PATIENT + 1):
                row[key] = number
        self._number("poe", "poe", "", ("poe_detail", "prescriptions", "pharmacy", "emar"))
        self._number("emar", "emar", "", ("emar_detail",))
        self._number("radiology", "note", "RR-", ("radiology_detail",))
        self._number("discharge", "note", "DS-", ("discharge_detail",))

    def _number(self, table: str, key: str, infix: str, followers: tuple[str, ...]) -> None:
        first, column, seq = self._ids.integer(2, 20), f"{key}_id", f"{key}_seq"
        numbers = {row[column]: number for number, row in enumerate(self.tables[table], first)}
        ids = {number: f"{self.subject_id}-{infix}{number}" for number in numbers.values()}
        for link in ("discontinue_of_poe_id", "discontinued_by_poe_id") if table == "poe" else ():
            for row in self.tables[table]:
                if link in row:
                    row[link] = f"{self.subject_id}-{numbers[row[link]]}"
        for name in (table, *followers):
            numbered = seq in COLUMNS[name]
            for row in self.tables[name]:
                if number := numbers.get(row.get(column)):
                    row[column] = ids[number]
                    if numbered:
                        row[seq] = number
            if not TABLES[name].time:
                self.tables[name].sort(key=lambda row: (len(row[column]), row[column]))

    def draft_id(self, table: str) -> str:
        """A stand-in for a numbered id, until `close`."""
        return f"draft-{len(self.tables[table])}"
