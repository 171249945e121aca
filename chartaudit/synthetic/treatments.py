"""Drugs, fluids and blood: ordered, dispensed and given."""

from datetime import datetime
from functools import cached_property
from operator import itemgetter

from chartaudit.synthetic.measurements import Measurements
from chartaudit.synthetic.noise import luck
from chartaudit.synthetic.record import PlantedRow, Row, after
from chartaudit.synthetic.stay import When
from chartaudit.synthetic.terms import DOSES_A_DAY, Drug, Item
from chartaudit.synthetic.vocabulary import items

GIVEN = ("Administered", "Started", "Delayed Administered", "Administered Bolus from IV Drip", "Applied")
LATE = 0.4
"""The most hours by which a scheduled dose is late."""
CATEGORIES = {
    "Antibiotics": ("08-Antibiotics (IV)", "Drug Push"),
    "Blood Products/Colloids": ("07-Blood Products", "Continuous IV"),
    "Fluids/Intake": ("03-IV Fluid Bolus", "Bolus"),
}


class Treatments(Measurements):
    @cached_property
    def prescribed(self) -> list[tuple[Drug, Row]]:
        return []

    @cached_property
    def doses(self) -> list[tuple[datetime, Drug, str]]:
        """Each eMAR entry, with its event."""
        return []

    def given_between(self, start: When, end: When) -> list[tuple[float, Drug, str]]:
        first, last = self.at(start), self.at(end)
        found = [(self.hour(time), drug, event) for time, drug, event in self.doses if first <= time < last]
        return sorted(found, key=itemgetter(0))

    def active_drugs(self, at: When) -> list[Drug]:
        """Those whose order covers this time, by name."""
        time = self.at(at)
        active = {drug.name: drug for drug, r in self.prescribed if r["starttime"] <= time < r["stoptime"]}
        return [active[name] for name in sorted(active)]

    def prescribe(self, drug: Drug, at: When, until: When | None = None, *, role: str | None = None) -> Row:
        """An order alone, in poe, pharmacy and prescriptions. It runs to discharge, unless for one dose."""
        start = self.during(at)
        usual = min(after(start, 6), self.dischtime) if drug.frequency == "ONCE" else self.dischtime
        stop = usual if until is None else self.during(until)
        order = self.order("Medications", None, start)
        shared: Row = {
            "pharmacy_id": self.record.new_id("pharmacy"), "poe_id": order["poe_id"], "starttime": start,
            "stoptime": stop, "route": drug.route, "doses_per_24_hrs": DOSES_A_DAY.get(drug.frequency),
            "hadm_id": self.hadm_id,
        }  # fmt: skip
        ended = "Discontinued via patient discharge" if stop == self.dischtime else "Discontinued"
        self.record.insert("pharmacy", None, shared | {
            "medication": drug.name, "frequency": drug.frequency, "entertime": start, "verifiedtime": start,
            "proc_type": "IV Piggyback" if drug.route == "IV DRIP" else "Unit Dose",
            "status": "Expired" if drug.frequency == "ONCE" else ended, "dispensation": "Omnicell",
        })  # fmt: skip
        row = self.record.insert("prescriptions", role, shared | {
            "order_provider_id": order["order_provider_id"], "drug_type": "MAIN", "drug": drug.name,
            "dose_val_rx": f"{drug.dose:g}", "dose_unit_rx": drug.unit,
        })  # fmt: skip
        self.prescribed.append((drug, row))
        return row

    def give(self, drug: Drug, at: When, event: str = "Administered", *, role: str | None = None) -> Row:
        """One eMAR entry, with an order for one dose if none covers it. `event` can be "Not Given"."""
        if not self.plan.get("emar", True):
            raise ValueError("this admission has no eMAR: use prescribe, push or infuse")
        time = self.during(at)
        covering = (r for d, r in self.prescribed if d == drug and r["starttime"] <= time <= r["stoptime"])
        order = next(covering, None) or self.prescribe(
            drug.but(frequency="ONCE"), max(self.arrival, after(time, -0.1 - 0.3 * luck(time)))
        )
        return self.administer(order, drug, time, event, role)

    def administer(self, order: Row, drug: Drug, time: datetime, event: str, role: str | None = None) -> Row:
        """An eMAR entry under this order. There are so many that it bypasses `record.add`."""
        record, dose, given = self.record, f"{drug.dose:g}", event in GIVEN
        emar_id, details = record.draft_id("emar"), record.tables["emar_detail"]
        kind = "IV Infusion" if drug.route == "IV DRIP" else "Standard Maintenance Medication"
        details.append({
            "subject_id": record.subject_id, "emar_id": emar_id, "dose_due": dose, "dose_due_unit": drug.unit,
            "route": drug.route, "administration_type": kind,
            "complete_dose_not_given": "No" if given else None,
        })  # fmt: skip
        if given:
            details.append({
                "subject_id": record.subject_id, "emar_id": emar_id, "pharmacy_id": order["pharmacy_id"],
                "parent_field_ordinal": "1.1", "barcode_type": "if", "dose_given": dose,
                "dose_given_unit": drug.unit, "product_description": f"{drug.name} {dose} {drug.unit}",
            })  # fmt: skip
        due = max(order["starttime"], after(time, -time.minute / 60)) if order["doses_per_24_hrs"] else time
        row = {
            "subject_id": record.subject_id, "hadm_id": self.hadm_id, "emar_id": emar_id,
            "pharmacy_id": order["pharmacy_id"], "poe_id": order["poe_id"], "charttime": time,
            "scheduletime": due, "storetime": after(time, luck(time) / 10), "medication": drug.name,
            "event_txt": event,
        }  # fmt: skip
        record.tables["emar"].append(row)
        if role:
            record.marks.append(PlantedRow("emar", row, role))
        self.doses.append((time, drug, event))
        return row

    def course(
        self,
        drug: Drug,
        start: When,
        end: When | None = None,
        event: str = "Administered",
        *,
        role: str | None = None,
    ) -> list[Row]:
        """An order and its doses, the first at `start` and the rest a little late. `role` marks the first.

        In an admission without eMAR, there is only the order.
        """
        if drug.frequency not in DOSES_A_DAY:
            raise ValueError(f"{drug.name} has no schedule: use give, or .but(frequency=...)")
        last = self.end if end is None else end
        order = self.prescribe(drug, max(0, self.hour(start) - 0.1 - 0.3 * luck(self.at(start))), last)
        if not self.plan.get("emar", True):
            return []
        times = [self.at(hour) for hour in self.every(24 / DOSES_A_DAY[drug.frequency], start, last)]
        times[1:] = [min(after(time, LATE * luck(time)), order["stoptime"]) for time in times[1:]]
        return [self.administer(order, drug, t, event, None if n else role) for n, t in enumerate(times)]

    def dispense(self, drug: Drug, at: When, *, role: str | None = None) -> Row:
        """Taken from the emergency department's cabinet, which does not show that it was given."""
        if not self.in_ed(at):
            raise ValueError(f"hour {self.hour(at):.1f} is outside the emergency visit")
        number = 1 + sum(row["stay_id"] == self.ed_stay_id for row in self.record.tables["pyxis"])
        return self.row(
            "pyxis",
            role,
            stay_id=self.ed_stay_id,
            charttime=self.at(at),
            med_rn=number,
            name=drug.name,
            gsn_rn=1,
        )

    def push(
        self, what: Drug | Item, at: When, amount: float | None = None, *, role: str | None = None
    ) -> Row:
        """A bolus in inputevents, in the item's unit. A drug's own dose serves when its unit is that one."""
        item = _item(what)
        if amount is None:
            if item.category == "Antibiotics":
                amount = 1
            elif isinstance(what, Drug) and _unit(what.unit) == item.unit:
                amount = what.dose
            else:
                raise ValueError(f"give the amount of {item.label} in {item.unit}")
        kind = CATEGORIES.get(item.category, ("05-Med Bolus", "Drug Push"))
        return self._input(item, at, self.hour(at) + 1 / 60, amount, None, None, kind, role)

    def infuse(
        self,
        what: Drug | Item,
        start: When,
        end: When,
        rate: float,
        unit: str | None = None,
        *,
        role: str | None = None,
    ) -> Row:
        """An infusion in inputevents. `unit` is the item's unit an hour, or such as "mcg/kg/min"."""
        item = _item(what)
        unit = unit or f"{item.unit}/hour"
        amount = rate * (self.hour(end) - self.hour(start)) * (60 if unit.endswith("/min") else 1)
        amount *= self.weight if "/kg/" in unit else 1
        amount /= 1000 if unit.startswith("mcg") and item.unit == "mg" else 1
        fluid = item.category == "Fluids/Intake"
        kind = ("02-Fluids (Crystalloids)", "Continuous IV") if fluid else ("01-Drips", "Continuous Med")
        return self._input(item, start, end, round(amount, 3), rate, unit, kind, role)

    def transfuse(
        self,
        at: When,
        item: Item = items.RED_CELLS,
        ml: float = 350,
        hours: float = 1,
        *,
        role: str | None = None,
    ) -> Row:
        """One unit in inputevents. An operating-room or PACU item is a total, charted at one moment."""
        if item.label.startswith(("OR ", "PACU ")):
            kind = ("16-Pre Admission/Non-ICU", "Bolus")
            return self._input(item, at, self.hour(at) + 1 / 60, ml, None, None, kind, role)
        kind = CATEGORIES["Blood Products/Colloids"]
        return self._input(item, at, self.hour(at) + hours, ml, round(ml / hours, 1), "mL/hour", kind, role)

    def _input(
        self,
        item: Item,
        start: When,
        end: When,
        amount: float,
        rate: float | None,
        rate_unit: str | None,
        kind: tuple[str, str],
        role: str | None,
    ) -> Row:
        order = self.record.new_id("order")
        return self.record.add(
            "inputevents", role, **self.icu_columns(start, item, "inputevents"), starttime=self.at(start),
            endtime=self.during(end), storetime=after(self.at(start), luck(self.at(start)) / 2),
            amount=amount, amountuom="ml" if item.unit == "mL" else item.unit, rate=rate, rateuom=rate_unit,
            orderid=order, linkorderid=order, ordercategoryname=kind[0], ordercategorydescription=kind[1],
            ordercomponenttypedescription="Main order parameter", patientweight=self.weight, isopenbag=0,
            continueinnextdept=0, statusdescription="FinishedRunning", originalamount=amount,
            originalrate=rate or amount,
        )  # fmt: skip


def _item(what: Drug | Item) -> Item:
    if isinstance(what, Item):
        return what
    if what.item is None:
        raise ValueError(f"{what.name} has no ICU item")
    return what.item


def _unit(prescribed: str) -> str:
    return {"g": "grams", "gm": "grams", "UNIT": "units"}.get(prescribed, prescribed)
