"""An admission's frame: its clock, where the patient was, its orders and its bill."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Literal, TypedDict, get_args

from chartaudit.synthetic.dice import Dice
from chartaudit.synthetic.noise import luck, shift_luck
from chartaudit.synthetic.record import CAREGIVERS, COLUMNS, PROVIDERS, Record, Row, after
from chartaudit.synthetic.terms import Condition, Item, Lab, Procedure

When = float | datetime
"""Hours from arrival, or a time."""
Part = Literal["labs", "vitals", "drugs", "orders", "comorbidities", "earlier", "outpatient"]
Source = Literal["emar", "labevents", "chartevents", "inputevents", "outputevents", "vitalsign"]
MICU = "Medical Intensive Care Unit (MICU)"
SICU = "Surgical Intensive Care Unit (SICU)"
CCU = "Coronary Care Unit (CCU)"
CVICU = "Cardiac Vascular Intensive Care Unit (CVICU)"
NEURO_ICU = "Neuro Surgical Intensive Care Unit (Neuro SICU)"
TRAUMA_ICU = "Trauma SICU (TSICU)"
FOREVER = 1e6
PROCEDURE_ORDERS = {
    "2-Ventilation": "Ventilation",
    "5-Imaging": "Imaging",
    "1-Intubation/Extubation": "Intubation/Extubation",
    "3-Significant Events": "Significant Events",
    "Access Lines - Invasive": "Invasive Lines",
    "Dialysis": "Dialysis",
}


class StayOptions(TypedDict, total=False):
    days: float
    """The least length from arrival. Discharge follows in the next afternoon."""
    hours: float
    """The exact length from arrival."""
    ed: float
    """Hours in the emergency department. 0 means that there was no visit."""
    type: str
    location: str
    service: str
    ward: str
    disposition: str
    died: bool
    emar: bool


@dataclass(frozen=True)
class IcuStay:
    stay_id: int
    start: float
    end: float
    unit: str
    intime: datetime
    outtime: datetime


class Stay:
    def __init__(
        self, record: Record, dice: Dice, arrival: datetime, complaint: str, plan: StayOptions
    ) -> None:
        self.record, self.dice, self.arrival, self.plan = record, dice, arrival, plan
        self.complaint = dice.word(complaint)
        self.hadm_id = record.new_id("hadm")
        self.admitted = plan["ed"]
        """The hour of admission, at which the emergency visit ends."""
        self.ed_stay_id = record.new_id("stay") if self.admitted else None
        self.died = plan.get("died", False)
        self.disposition = "DIED" if self.died else plan.get("disposition", "HOME")
        self.end = plan["hours"] if "hours" in plan else self._discharge_hour(plan.get("days"))
        """The hour of discharge or death."""
        self.admittime, self.dischtime = self.at(self.admitted), self.at(self.end)
        self.weight = 0.0
        self.icu_stays: list[IcuStay] = []
        self.moves: list[tuple[float, str]] = []
        self.billed: dict[Condition, str | None] = {}
        self.ed_diagnoses: list[Condition] = []
        self.operations: list[Procedure] = []
        self.onsets: dict[Condition, float] = {}
        self.gaps: list[tuple[Source, float, float]] = []
        self.silences: list[tuple[Part | Lab, float, float]] = []

    def _discharge_hour(self, days: float | None) -> float:
        least = after(self.arrival, 24 * (self.dice.between(4, 8) if days is None else days))
        leaves = least.replace(hour=self.dice.integer(12, 18), minute=5 * self.dice.integer(0, 11))
        return self.hour(leaves if leaves >= least else leaves + timedelta(days=1))

    def at(self, when: When) -> datetime:
        return when if isinstance(when, datetime) else after(self.arrival, when)

    def hour(self, when: When) -> float:
        if isinstance(when, datetime):
            return (when - self.arrival).total_seconds() / 3600
        return round(when * 60) / 60

    def clock(self, day: int, hour: float) -> float:
        """The hours from arrival to this time of day. Day 0 is the day of arrival."""
        return (round((24 * day + hour) * 60) - 60 * self.arrival.hour - self.arrival.minute) / 60

    def during(self, when: When) -> datetime:
        if not self.arrival <= (time := self.at(when)) <= self.dischtime:
            raise ValueError(f"hour {self.hour(when):.1f} is outside the stay, which ends at {self.end:.1f}")
        return time

    def in_ed(self, when: When) -> bool:
        return self.arrival <= self.at(when) < self.admittime

    def icu_at(self, when: When) -> IcuStay | None:
        for stay in self.icu_stays:
            if stay.intime <= self.at(when) <= stay.outtime:
                return stay
        return None

    def icu_columns(self, when: When, item: Item, table: str) -> Row:
        if item.table != table:
            raise ValueError(f"{item.label} belongs in {item.table}, not {table}")
        if not (stay := self.icu_at(when)):
            raise ValueError(f"{item.label} at hour {self.hour(when):.1f} is outside every ICU stay")
        self.record.terms[item] = None
        return {
            "hadm_id": self.hadm_id,
            "stay_id": stay.stay_id,
            "caregiver_id": CAREGIVERS[int(len(CAREGIVERS) * shift_luck(self.at(when)))],
            "itemid": item.itemid,
        }

    def icu(self, start: When | None = None, end: When | None = None, unit: str = MICU) -> IcuStay:
        """An ICU stay: by default from admission, for about three days or until death."""
        first = self.admitted if start is None else self.hour(start)
        usual = self.end if self.died else min(first + self.dice.between(60, 84), self.end)
        last = usual if end is None else self.hour(end)
        if not self.admittime <= self.at(first) < self.during(last):
            raise ValueError(f"an ICU stay must start after admission, at hour {self.admitted}")
        if any(first < other.end and other.start < last for other in self.icu_stays):
            raise ValueError("two ICU stays overlap")
        stay_id = self.record.new_id("stay")
        self.icu_stays.append(IcuStay(stay_id, first, last, unit, self.at(first), self.at(last)))
        return self.icu_stays[-1]

    def transfer(self, at: When, unit: str) -> None:
        """A move to another ward."""
        self.moves.append((self.hour(self.during(at)), unit))

    def without(self, *parts: Part | Lab, start: When = -FOREVER, end: When = FOREVER) -> None:
        """Keep these parts of the background, or these analytes, out of a period."""
        self.silences += [(part, self.hour(start), self.hour(end)) for part in parts]

    def silent(self, part: Part | Lab, hour: float) -> bool:
        return bool(self.silences) and any(
            start <= hour <= end and part == quiet for quiet, start, end in self.silences
        )

    def stops(self, source: Source, start: When, end: When = FOREVER) -> None:
        """This table holds nothing of a period, the story's own rows included, while the others carry on."""
        if source not in get_args(Source):
            raise ValueError(f"{source} cannot stop: choose from {', '.join(get_args(Source))}")
        self.gaps.append((source, self.hour(start), self.hour(end)))

    def occasions(self, count: int, start: When, end: When, apart: float = 1) -> list[tuple[float, bool]]:
        """Irregular hours for like events, at least `apart`, each with whether it is the odd one out.

        One is odd, and it is neither the first nor the last.
        """
        first = self.hour(start)
        slack = self.hour(end) - first - apart * (count - 1)
        if count < 3 or slack < 0:
            raise ValueError(
                f"occasions needs at least 3 events, and room for {count} at {apart} hours apart"
            )
        shares, odd = sorted(self.dice.random() for _ in range(count)), self.dice.integer(1, count - 2)
        return [(round(first + n * apart + slack * share, 2), n == odd) for n, share in enumerate(shares)]

    def onset(self, condition: Condition, at: When) -> None:
        """A billed illness that began in hospital. Others are there on arrival."""
        self.onsets[condition] = self.hour(self.during(at))

    def order(
        self,
        kind: str,
        subtype: str | None,
        at: When,
        details: dict[str, str] | None = None,
        *,
        role: str | None = None,
    ) -> Row:
        poe_id, time = self.record.draft_id("poe"), self.during(at)
        for name, value in (details or {}).items():
            self.record.add("poe_detail", poe_id=poe_id, field_name=name, field_value=value)
        return self.record.insert("poe", role, {
            "hadm_id": self.hadm_id, "poe_id": poe_id, "ordertime": time, "order_type": kind,
            "order_subtype": subtype, "transaction_type": "New", "order_status": "Inactive",
            "order_provider_id": PROVIDERS[int(len(PROVIDERS) * shift_luck(time))],
        })  # fmt: skip

    def cancel(self, order: Row, at: When, *, role: str | None = None) -> Row:
        """Discontinue an order that `order` returned."""
        ending = self.order(order["order_type"], order["order_subtype"], at, role=role)
        ending.update(transaction_type="D/C", discontinue_of_poe_id=order["poe_id"])
        order["discontinued_by_poe_id"] = ending["poe_id"]
        return ending

    def perform(self, item: Item, at: When, until: When | None = None, *, role: str | None = None) -> Row:
        """A procedure charted in the ICU."""
        start = self.at(at)
        end = start + timedelta(minutes=1) if until is None else self.during(until)
        amount, order = (end - start) // timedelta(minutes=1), self.record.new_id("order")
        return self.record.add(
            "procedureevents", role, **self.icu_columns(at, item, "procedureevents"), starttime=start,
            endtime=end, storetime=after(end, luck(end)), value=amount,
            valueuom="None" if until is None else "min", orderid=order, linkorderid=order,
            ordercategoryname=PROCEDURE_ORDERS.get(item.category, "Procedures"),
            ordercategorydescription="Task" if until is None else "ContinuousProcess",
            patientweight=self.weight, isopenbag=0, continueinnextdept=0, statusdescription="FinishedRunning",
            originalamount=amount, originalrate=0,
        )  # fmt: skip

    def bill(self, *conditions: Condition, role: str | None = None) -> None:
        """Diagnosis codes that the summary does not list. The first billed is the principal one."""
        for condition in conditions:
            self.billed[condition] = role or self.billed.get(condition)

    def ed_diagnose(self, *conditions: Condition) -> None:
        """The emergency department's codes, in place of the principal diagnosis."""
        self.ed_diagnoses += conditions

    def operate(self, procedure: Procedure, at: When, *, role: str | None = None) -> Row:
        """A billed procedure, which has a date but no time. The summary lists it."""
        self.record.terms[procedure] = None
        self.operations.append(procedure)
        version = self.record.icd_version
        return self.row(
            "procedures_icd", role, seq_num=len(self.operations), chartdate=self.during(at).date(),
            icd_code=procedure.code(version)[0], icd_version=version,
        )  # fmt: skip

    def drg(self, code: str, description: str, *, role: str | None = None) -> Row:
        return self.row("drgcodes", role, drg_type="HCFA", drg_code=code, description=description)

    def row(self, table: str, role: str | None = None, **columns: Any) -> Row:
        """Any row. It gets this patient's and this admission's ids, unless `hadm_id` is given."""
        if "hadm_id" in COLUMNS[table]:
            columns.setdefault("hadm_id", self.hadm_id)
        return self.record.insert(table, role, columns)
