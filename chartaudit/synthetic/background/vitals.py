"""Vital signs: in the emergency department, in the ICU, and on the wards, where only notes quote them."""

from datetime import datetime
from functools import cache, partial

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.background.physiology import PLACES, VITALS, Body, within
from chartaudit.synthetic.measurements import observation, vital_items
from chartaudit.synthetic.noise import luck
from chartaudit.synthetic.record import Row
from chartaudit.synthetic.stay import IcuStay
from chartaudit.synthetic.terms import Item
from chartaudit.synthetic.vocabulary import items

FEVER = 101.2
CALM = 0.65
"""Vital signs vary less outside the ICU."""
SETTLES = 18
"""The hours over which unreserved vital signs leave those that the story gave."""


def add_vitals(a: Admission, body: Body) -> None:
    if a.ed_stay_id:
        # The first hours in the department resemble triage, unless the story gave them a trend.
        fever = {"temperature": FEVER} if "Fever" in a.complaint else {}
        arriving = fever | {name: a.triaged[name] for name in VITALS if name in a.triaged}
        a.trends.insert(0, (0, a.admitted, arriving))  # type: ignore[arg-type]
        routine = {} if a.silent("vitals", 0) else _measure(a, body, 0)
        pain = None if body.reserves(items.PAIN_LEVEL) else _pain(a.arrival)
        a.triaged.update(routine | {"acuity": 2, "pain": pain} | a.triaged)
        hour = 0.6 + luck(a.arrival, 11)
        while hour < a.admitted - 0.1:
            time = a.at(hour)
            if _due(a, hour):
                vitals = _measure(a, body, hour) | {"pain": pain and _pain(time)}
                a.chart_vitals(time, vitals | ({"temperature": None} if luck(time, 12) < 0.3 else {}))
            hour += 0.7 + 1.4 * luck(time, 11)
    for stay in a.icu_stays:
        _add_icu(a, body, stay)
    a.vitals_at = cache(partial(_quoted, a, body))


def _pain(time: datetime) -> str:
    return "00000234568"[int(11 * luck(time, 13))]


def _due(a: Admission, hour: float) -> bool:
    return not a.silent("vitals", hour) and all(abs(hour - told) > 1 for told, _ in a.told_vitals)


def _quoted(a: Admission, body: Body, hour: float) -> Row:
    """As charted, where a set was charted nearby."""
    if a.silent("vitals", hour):
        return dict.fromkeys(VITALS)
    if hour < 0.5 and a.ed_stay_id:
        return {name: a.triaged.get(name) for name in VITALS}
    if a.icu_at(hour):
        hour = a.hour(a.at(hour).replace(minute=0))
    vitals = _measure(a, body, hour)
    for told, given in a.told_vitals:
        vitals |= given if abs(told - hour) <= 1 else {}
    return vitals


def _measure(a: Admission, body: Body, hour: float) -> Row:
    noise = body.noise(a.at(hour), 9, len(VITALS))
    felt = noise if a.icu_at(hour) else ([CALM * x for x in noise[0]], [CALM * x for x in noise[1]])
    levels: Row = {name: body.level(name, hour, felt) for name in VITALS}
    own_sbp = levels["sbp"]
    centres: Row = {}
    for start, end, trend in a.trends:
        if start <= hour <= end:
            centres.update(trend)
        elif end < hour < end + SETTLES and "vital_signs" not in body.topics:
            for name, centre in trend.items():
                if isinstance(centre, float | int):
                    levels[name] += (centre - levels[name]) * 0.8 * (1 - (hour - end) / SETTLES)
    for name, centre in centres.items():
        room = {"temperature": 0.3, "o2sat": 1.5}.get(name)
        if isinstance(centre, float | int):
            levels[name] = centre + (room or 0.03 * centre) * within(noise[1][PLACES[name]] / 1.5, -1, 1)
        else:
            levels[name] = None
    if "dbp" not in centres and levels["sbp"]:
        # The diastolic follows the systolic, except within the limits of a reserved one.
        usual = own_sbp if "dbp" in body.reserved else VITALS["sbp"].median
        levels["dbp"] = min(levels["dbp"] * (0.1 + 0.9 * levels["sbp"] / usual), levels["sbp"] * 0.76)
    vitals = {name: level and round(level) for name, level in levels.items()}
    vitals["temperature"] = levels["temperature"] and round(levels["temperature"], 1)
    vitals["o2sat"] = vitals["o2sat"] and min(100, vitals["o2sat"])
    return vitals


def on_the_hour(a: Admission, stay: IcuStay) -> list[float]:
    return a.every(1, stay.start + (60 - stay.intime.minute) / 60, stay.end)


def _add_icu(a: Admission, body: Body, stay: IcuStay) -> None:
    if _due(a, stay.start):
        a.chart(items.ADMISSION_WEIGHT, a.weight, stay.start)
    hours = on_the_hour(a, stay)
    extra = [hour + 0.1 + 0.8 * luck(a.at(hour), 14) for hour in hours[:-1] if luck(a.at(hour), 15) < 0.12]
    for hour in hours + extra:
        if not _due(a, hour):
            continue
        time, vitals = a.at(hour), _measure(a, body, hour)
        if time.minute and luck(time, 16) < 0.4:
            vitals = {"temperature": vitals["temperature"]}
        elif time.hour % 4 or time.minute:
            vitals["temperature"] = None
        values = vital_items(vitals)
        if items.TEMPERATURE_F in values and luck(time, 17) < 0.15:
            values[items.TEMPERATURE_C] = round((values.pop(items.TEMPERATURE_F) - 32) / 1.8, 1)
        chart_all(a, time, values)


def chart_all(a: Admission, time: datetime, values: dict[Item, float] | dict[Item, float | str]) -> None:
    """There are so many that it bypasses `record.add`."""
    shared = a.charting(time, items.HEART_RATE) | {"subject_id": a.record.subject_id}
    a.record.terms.update(dict.fromkeys(values))
    a.record.tables["chartevents"] += [shared | observation(item, value) for item, value in values.items()]
