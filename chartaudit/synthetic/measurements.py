"""What was measured in an admission: labs, vital signs, ICU charting and cultures."""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from functools import cached_property, lru_cache
from typing import Literal, TypedDict, Unpack

from chartaudit.synthetic.noise import luck
from chartaudit.synthetic.record import Record, Row, after
from chartaudit.synthetic.stay import FOREVER, Stay, When
from chartaudit.synthetic.terms import Antibiotic, Item, Lab, Organism, Specimen
from chartaudit.synthetic.vocabulary import items

VITAL_ITEMS = {
    "temperature": items.TEMPERATURE_F,
    "heartrate": items.HEART_RATE,
    "resprate": items.RESPIRATORY_RATE,
    "o2sat": items.SPO2,
    "sbp": items.SYSTOLIC,
    "dbp": items.DIASTOLIC,
}


class Vitals(TypedDict, total=False):
    """Temperature is in Fahrenheit. None leaves a value out."""

    temperature: float | None
    heartrate: float | None
    resprate: float | None
    o2sat: float | None
    sbp: float | None
    dbp: float | None


def flag(number: float | None, low: float | None, high: float | None) -> str | None:
    if number is None:
        return None
    return "abnormal" if (low is not None and number < low) or (high is not None and number > high) else None


@lru_cache(maxsize=20_000)
def result(lab: Lab, value: float | str | None) -> Row:
    """The columns of labevents that follow from a value. They are shared, so copy them."""
    number = None if value is None or isinstance(value, str) else float(round(value, lab.digits)) + 0.0
    return {
        "itemid": lab.itemid, "value": value if number is None else f"{number:.{lab.digits}f}",
        "valuenum": number, "valueuom": lab.unit, "ref_range_lower": lab.low, "ref_range_upper": lab.high,
        "flag": flag(number, lab.low, lab.high),
    }  # fmt: skip


def lab_row(
    record: Record, lab: Lab, value: float | str | None, time: datetime, role: str | None, **columns: object
) -> Row:
    record.terms[lab] = None
    return record.add("labevents", role, charttime=time, **result(lab, value), **columns)


@lru_cache(maxsize=5_000)
def observation(item: Item, value: float | str) -> Row:
    """The columns of chartevents that follow from a value. They are shared, so copy them."""
    if isinstance(value, str):
        return {"itemid": item.itemid, "value": value, "valuenum": None, "valueuom": item.unit}
    words = items.SCALES[item][int(value)] if item in items.SCALES else f"{value:g}"
    return {"itemid": item.itemid, "value": words, "valuenum": float(value), "valueuom": item.unit}


def vital_items(vitals: Row) -> dict[Item, float]:
    values = {VITAL_ITEMS[name]: value for name, value in vitals.items() if value is not None}
    if vitals.get("sbp") and vitals.get("dbp"):
        values[items.MEAN_PRESSURE] = round((vitals["sbp"] + 2 * vitals["dbp"]) / 3)
    return values


class Measurements(Stay):
    vitals_at: Callable[[float], Row]
    """The vital signs at an hour, on the wards too, once the background is in. None was not measured."""

    @cached_property
    def drawn(self) -> dict[datetime, dict[Lab, Row]]:
        """Every result of the stay, by the time of its draw."""
        return {}

    @cached_property
    def measured(self) -> dict[Lab, list[tuple[float, float]]]:
        """The story's own results by analyte, as hour and value."""
        return {}

    @cached_property
    def followed(self) -> list[tuple[Lab, float, float]]:
        return []

    @cached_property
    def levels(self) -> dict[Lab, float]:
        return {}

    @cached_property
    def trends(self) -> list[tuple[float, float, Vitals]]:
        return []

    @cached_property
    def told_vitals(self) -> list[tuple[float, Row]]:
        return []

    @cached_property
    def triaged(self) -> Row:
        return {}

    @cached_property
    def _specimens(self) -> dict[tuple[datetime, str, str], Row]:
        return {}

    def lab(
        self,
        lab: Lab,
        value: float | str | None,
        at: When,
        *,
        comment: str | None = None,
        delay: float | None = None,
        linked: bool | None = None,
        role: str | None = None,
    ) -> Row:
        """One result, which the background puts in a whole panel. Routine draws follow it if that is safe.

        It is stored `delay` hours later. In the emergency department it has no hadm_id unless `linked`.
        """
        points = self.measured.setdefault(lab, [])
        if isinstance(value, float | int):
            points.append((self.hour(at), value))
        return self.draw(lab, value, self.during(at), comment, delay, linked, role)

    def labs(self, lab: Lab, values: Mapping[float, float], *, role: str | None = None) -> list[Row]:
        """A series of one analyte, by hour."""
        return [self.lab(lab, value, at, role=role) for at, value in values.items()]

    def panel(self, at: When, values: Mapping[Lab, float | str], *, role: str | None = None) -> list[Row]:
        """Several analytes drawn together."""
        return [self.lab(lab, value, at, role=role) for lab, value in values.items()]

    def draw(
        self,
        lab: Lab,
        value: float | str | None,
        time: datetime,
        comment: str | None = None,
        delay: float | None = None,
        linked: bool | None = None,
        role: str | None = None,
    ) -> Row:
        """A result that leaves the background's own results of the analyte in place."""
        columns = self.tube(lab, time) | {"comments": comment}
        if linked is not None:
            columns["hadm_id"] = self.hadm_id if linked else None
        if delay is not None:
            columns["storetime"] = after(time, delay)
        row = lab_row(self.record, lab, value, time, role, **columns)
        self.drawn.setdefault(time, {})[lab] = row
        return row

    def tube(self, lab: Lab, time: datetime) -> Row:
        """The columns that the results of one specimen share."""
        if (tube := (time, lab.fluid, lab.category)) not in self._specimens:
            share, in_ed = luck(time, len(lab.fluid + lab.category)), time < self.admittime
            wait = 0.05 + 0.1 * share if lab.category == "Blood Gas" else 0.5 + 0.7 * share
            self._specimens[tube] = {
                "specimen_id": self.record.new_id("specimen"),
                "hadm_id": None if in_ed else self.hadm_id,
                "storetime": after(time, wait),
                "priority": "ROUTINE" if 4 <= time.hour < 8 and not in_ed else "STAT",
            }
        return self._specimens[tube]

    def results_between(self, start: When, end: When) -> list[tuple[float, dict[Lab, Row]]]:
        """Each draw of a period, with its hour, in order."""
        first, last = self.at(start), self.at(end)
        return [(self.hour(time), self.drawn[time]) for time in sorted(self.drawn) if first <= time < last]

    def follow(self, *labs: Lab, start: When = -FOREVER, end: When = FOREVER) -> None:
        """Let routine draws in a period include these analytes, on the line through the story's values."""
        self.followed.extend((lab, self.hour(start), self.hour(end)) for lab in labs)

    def usual(self, lab: Lab, value: float) -> None:
        """Centre this admission's routine results on a value: within 4%, if the analyte is reserved."""
        self.levels[lab] = value

    def triage(self, *, acuity: int = 2, role: str | None = None, **vitals: Unpack[Vitals]) -> None:
        """Vital signs at triage. Those not given are the background's."""
        self.triaged.update(vitals, acuity=acuity, role=role)

    def trend(self, start: When, end: When, **vitals: Unpack[Vitals]) -> None:
        """Centre the background's vital signs in a period on these: within 3%, or 0.3 degrees."""
        self.trends.append((self.hour(start), self.hour(end), vitals))

    def vitals(self, at: When, *, role: str | None = None, **vitals: Unpack[Vitals]) -> None:
        """Exact vital signs, in the emergency department or the ICU. MIMIC-IV has none from the wards."""
        self.told_vitals.append((self.hour(at), dict(vitals)))
        self.chart_vitals(self.at(at), dict(vitals), role)

    def chart_vitals(self, time: datetime, vitals: Row, role: str | None = None) -> None:
        if self.in_ed(time):
            self.record.add("vitalsign", role, stay_id=self.ed_stay_id, charttime=time, **vitals)
        elif values := vital_items(vitals):
            shared = self.charting(time, items.HEART_RATE)
            for item, value in values.items():
                self.record.add("chartevents", role, **shared | observation(item, value))

    def charting(self, at: When, item: Item) -> Row:
        """The columns that the ICU's observations of one moment share."""
        time = self.at(at)
        stored = after(time, luck(time) / 2)
        shared = self.icu_columns(time, item, "chartevents")
        return shared | {"charttime": time, "storetime": stored, "warning": 0}

    def chart(
        self,
        item: Item,
        value: float | str,
        at: When,
        *,
        number: float | None = None,
        role: str | None = None,
    ) -> Row:
        """An ICU observation. A score is given as its number, and charted in MIMIC-IV's words."""
        columns = self.charting(at, item) | observation(item, value)
        return self.record.add(
            "chartevents", role, **columns | ({} if number is None else {"valuenum": number})
        )

    def every(self, hours: float, start: When, end: When) -> list[float]:
        """Hours at this interval from `start`, up to but not including `end`."""
        first, last = self.hour(start), self.hour(end)
        steps = (first + step * hours for step in range(int((last - first) / hours) + 1))
        return [hour for hour in steps if hour < last]

    def gcs(
        self, at: When, eye: int = 4, verbal: int = 5, motor: int = 6, *, role: str | None = None
    ) -> None:
        for item, score in ((items.GCS_EYE, eye), (items.GCS_VERBAL, verbal), (items.GCS_MOTOR, motor)):
            self.chart(item, score, at, role=role)

    def cam_icu(self, at: When, positive: bool, *, role: str | None = None) -> Row:
        """A delirium screen: its features, then its result, which is the row returned."""
        if positive:
            self.chart(items.CAM_MS_CHANGE, "Yes (Continue)", at, number=1)
            self.chart(items.CAM_INATTENTION, "Yes (3 or more errors, then Continue)", at, number=1)
            self.chart(items.CAM_ALTERED_LOC, "Yes", at, number=1)
        else:
            self.chart(items.CAM_MS_CHANGE, "No (Stop - Not delirious)", at, number=0)
        return self.chart(items.DELIRIUM_ASSESSMENT, "Positive" if positive else "Negative", at, role=role)

    def output(self, item: Item, ml: float, at: When, *, role: str | None = None) -> Row:
        return self.record.add(
            "outputevents", role, **self.icu_columns(at, item, "outputevents"), charttime=self.at(at),
            storetime=after(self.at(at), luck(self.at(at)) / 2), value=ml, valueuom="ml",
        )  # fmt: skip

    def culture(
        self,
        specimen: Specimen,
        at: When,
        organism: Organism | Sequence[Organism] = (),
        panel: Mapping[Antibiotic, Literal["S", "I", "R"]] | None = None,
        *,
        resulted: When | None = None,
        comment: str | None = None,
        role: str | None = None,
    ) -> list[Row]:
        """One specimen. Without an organism nothing grew. The panel is the first organism's."""
        time = self.during(at)
        grown = [organism] if isinstance(organism, Organism) else organism
        wait = 48 + 24 * luck(time) if grown or specimen.name != "BLOOD CULTURE" else 130
        stored = after(time, wait) if resulted is None else self.at(resulted)
        shared: Row = {
            "hadm_id": None if self.in_ed(at) else self.hadm_id,
            "micro_specimen_id": self.record.new_id("specimen"),
            "chartdate": time.replace(hour=0, minute=0), "charttime": time,
            "storedate": stored.replace(hour=0, minute=0), "storetime": stored,
            "spec_itemid": specimen.itemid, "spec_type_desc": specimen.name, "test_seq": 1,
            "test_itemid": specimen.test_itemid, "test_name": specimen.test,
            "comments": comment or (None if grown else specimen.negative),
        }  # fmt: skip
        results: list[Row] = []
        for number, microbe in enumerate(grown, 1):
            isolate = {"org_itemid": microbe.itemid, "org_name": microbe.name, "isolate_num": number}
            tests = [_susceptibility(*test) for test in panel.items()] if panel and number == 1 else [{}]
            results += [isolate | test for test in tests]
        return [self.record.add("microbiologyevents", role, **shared, **row) for row in results or [{}]]


def _susceptibility(drug: Antibiotic, reading: str) -> Row:
    dilution = {"S": drug.susceptible, "I": drug.intermediate, "R": drug.resistant}[reading]
    comparison, value = re.split(r"(?=\d)", dilution, maxsplit=1)
    return {
        "ab_itemid": drug.itemid,
        "ab_name": drug.name,
        "dilution_text": dilution,
        "dilution_comparison": comparison or "=",
        "dilution_value": float(value),
        "interpretation": reading,
    }
