"""What ICU nurses chart besides vital signs: assessments, care, fluids and urine."""

# ruff: noqa: E501
from collections.abc import Mapping
from datetime import datetime
from functools import cache
from math import gcd
from typing import NamedTuple

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.background.physiology import Body
from chartaudit.synthetic.background.vitals import chart_all, on_the_hour
from chartaudit.synthetic.noise import deviates, factor, luck, minute_of
from chartaudit.synthetic.stay import IcuStay
from chartaudit.synthetic.terms import Item
from chartaudit.synthetic.vocabulary import items

Options = tuple[float | str, ...]


class Line(NamedTuple):
    item: Item
    every: int
    """In hours, which divide 24."""
    usual: Options
    unless: Mapping[str, Options] = {}
    """By the first of these signs that the patient shows. No options leave the line blank."""


def _item(itemid: int, label: str, category: str, unit: str | None = None) -> Item:
    return Item(itemid, label, "chartevents", category, unit)


# fmt: off
UNWELL: dict[str, Options] = {"ventilated": (), "impaired": (), "confused": (), "dying": ()}
BASES: dict[str, Options] = {"wet": ("Crackles", "Crackles", "Diminished"), "chest": ("Rhonchi", "Diminished", "Crackles"), "wheeze": ("Exp Wheeze", "Diminished")}
LINES = (
    Line(items.HEART_RHYTHM, 1, ("SR (Sinus Rhythm)",), {"fibrillating": ("AF (Atrial Fibrillation)",), "fast": ("ST (Sinus Tachycardia) ",), "slow": ("SB (Sinus Bradycardia)",)}),
    Line(_item(224650, "Ectopy Type 1", "Routine Vital Signs"), 1, ("None",) * 6 + ("PVC's", "PAC's")),
    Line(_item(224080, "Head of Bed", "Treatments"), 2, ("30 Degrees", "30 Degrees", "45 Degrees")),
    Line(_item(224093, "Position", "Treatments"), 2, ("Right Side", "Left Side", "Supine")),
    Line(_item(224082, "Turn", "Treatments"), 2, ("Side to Side",)),
    Line(_item(228868, "Assistance", "Treatments"), 2, ("2 Person Assist", "1 Person Assist")),
    Line(_item(224087, "Therapeutic Bed", "Treatments"), 4, ("AtmosAir Mattress",)),
    Line(_item(224088, "Pressure Reducing Device", "Treatments"), 4, ("None", "Heels elevated")),
    Line(_item(224089, "Anti Embolic Device", "Treatments"), 4, ("Compression sleeve",)), Line(_item(225054, "Anti Embolic Device Status", "Treatments"), 4, ("On ", "On ", "Off")),
    Line(_item(223999, "Oral Cavity", "GI/GU"), 4, ("Teeth/Tissue WNL",)),
    Line(_item(223991, "Cough Effort", "Pulmonary"), 4, ("Strong",), UNWELL),
    Line(_item(227121, "Pupil Response Right", "Neurological"), 4, ("Brisk ",), UNWELL), Line(_item(227288, "Pupil Response Left", "Neurological"), 4, ("Brisk ",), UNWELL),
    Line(_item(228305, "ST Segment Monitoring On", "Alarms"), 4, (1,)),
    Line(items.GCS_EYE, 4, (4, 4, 4, 4, 3), UNWELL), Line(items.GCS_VERBAL, 4, (5,), UNWELL), Line(items.GCS_MOTOR, 4, (6,), UNWELL),
    Line(items.RASS, 4, (0, 0, 0, 0, -1), UNWELL),
    Line(_item(223781, "Pain Present", "Pain/Sedation"), 4, ("No", "No", "No", "Yes"), UNWELL),
    Line(_item(223907, "Pupil Size Right", "Neurological"), 4, ("3mm",), UNWELL), Line(_item(224733, "Pupil Size Left", "Neurological"), 4, ("3mm",), UNWELL),
    Line(items.OXYGEN_DEVICE, 4, ("None",), {"ventilated": ("Endotracheal tube",), "masked": ("Bipap mask ",), "wet": ("Nasal cannula",), "chest": ("Nasal cannula",), "wheeze": ("Nasal cannula",)}),
    Line(_item(223986, "RUL Lung Sounds", "Pulmonary"), 4, ("Clear",), {"wheeze": ("Exp Wheeze",)}), Line(_item(223988, "LUL Lung Sounds", "Pulmonary"), 4, ("Clear",), {"wheeze": ("Exp Wheeze",)}),
    Line(_item(223987, "RLL Lung Sounds", "Pulmonary"), 4, ("Clear", "Clear", "Diminished"), BASES), Line(_item(223989, "LLL Lung Sounds", "Pulmonary"), 4, ("Clear", "Clear", "Diminished"), BASES),
    Line(_item(224003, "Abdominal Assessment", "GI/GU"), 4, ("Soft",), {"ileus": ("Firm Distended", "Soft Distended")}),
    Line(_item(224004, "Bowel Sounds", "GI/GU"), 4, ("Present", "Present", "Hypoactive"), {"ileus": ("Hypoactive", "Absent")}),
    Line(_item(223934, "Dorsal PedPulse R", "Cardiovascular (Pulses)"), 8, ("Easily Palpable",)), Line(_item(223943, "Dorsal PedPulse L", "Cardiovascular (Pulses)"), 8, ("Easily Palpable",)),
    Line(_item(224027, "Skin Temperature", "Skin - Assessment"), 8, ("Warm",), {"dying": ("Cool",)}),
    Line(_item(224860, "Skin Condition", "Skin - Assessment"), 8, ("Dry ",)),
    Line(_item(226168, "Oral Care", "Treatments"), 8, ("Swab", "Teeth brushed")),
    Line(_item(227944, "Side Rails", "Restraint/Support Systems"), 4, ("3 rails up",)),
    Line(_item(227969, "Safety Measures", "Restraint/Support Systems"), 2, ("Adequate lighting", "Bed locked in low position", "Call light within reach")),
    Line(_item(224641, "Alarms On", "Alarms"), 8, (1,)), Line(_item(224168, "Parameters Checked", "Alarms"), 8, (1,)),
    Line(_item(220046, "Heart rate Alarm - High", "Alarms", "bpm"), 12, (120, 130)), Line(_item(220047, "Heart Rate Alarm - Low", "Alarms", "bpm"), 12, (50, 60)),
    Line(_item(224055, "Braden Moisture", "Skin - Assessment"), 12, ("Occasionally Moist", "Rarely Moist")),
    Line(_item(224058, "Braden Nutrition", "Skin - Assessment"), 12, ("Probably Inadequate", "Adequate")),
    Line(_item(224059, "Braden Friction/Shear", "Skin - Assessment"), 12, ("Potential Problem", "No Apparent Problem")),
)
# fmt: on
SIGNS = ("fibrillating", "wet", "chest", "wheeze", "ileus", "confused", "impaired", "anuric", "oliguric")
SUPPORTS = {items.INVASIVE_VENTILATION.itemid: "ventilated", items.NONINVASIVE_VENTILATION.itemid: "masked"}
MIND = (items.GCS_EYE, items.GCS_VERBAL, items.GCS_MOTOR, items.RASS)


def ventilator_times(a: Admission, stay: IcuStay) -> list[datetime]:
    """When the story shows a ventilator, whether as a procedure or only by its mode."""
    shown = (("procedureevents", items.INVASIVE_VENTILATION, ("starttime", "endtime")),
             ("chartevents", items.VENTILATOR_MODE, ("charttime",)))  # fmt: skip
    return [
        row[column]
        for table, item, columns in shown
        for row in a.record.tables[table]
        if row["itemid"] == item.itemid and row["stay_id"] == stay.stay_id
        for column in columns
    ]


def add_flowsheet(a: Admission, body: Body, stay: IcuStay, told: set[int]) -> None:
    """`told` has the itemids that the story charted, which are left to it."""
    tables = a.record.tables
    mine = {
        name: [r for r in tables[name] if r["stay_id"] == stay.stay_id]
        for name in ("procedureevents", "chartevents")
    }
    supports = [row for row in mine["procedureevents"] if row["itemid"] in SUPPORTS]
    pulses = {
        r["charttime"]: r["valuenum"] for r in mine["chartevents"] if r["itemid"] == items.HEART_RATE.itemid
    }
    left = told | {item.itemid for item in MIND if any(other.itemid in told for other in MIND)}
    lines = [
        line
        for line in LINES
        if line.item.itemid not in left
        if not body.reserves(line.item)
        # Only the rhythm's own topic keeps it from being charted.
        or (line.item.category == "Routine Vital Signs" and "rhythm" not in body.topics)
    ]
    urine = None if told & {items.FOLEY.itemid, items.VOID.itemid} or "kidney" in body.topics else items.FOLEY
    drinks = not body.reserves(items.ORAL_INTAKE)
    fasts = [(one.onset, one.ends) for one in body.illnesses if "K922" in one.effect.codes]
    if ventilated := ventilator_times(a, stay):
        fasts.append((a.hour(min(ventilated)) - 6, a.hour(max(ventilated)) + 12))
    if not a.silent("vitals", stay.start):
        a.perform(items.PERIPHERAL_LINE, stay.start, stay.end)
    shown: set[str] = set()

    @cache
    def due(clock: int, signs: frozenset[str], pulse: bool) -> list[tuple[Item, Options]]:
        offered = (
            (line.item, next((o for sign, o in line.unless.items() if sign in signs), line.usual))
            for line in lines
            if not clock % line.every and (pulse or line.item is not items.HEART_RHYTHM)
        )
        return [(item, options) for item, options in offered if options]

    for number, hour in enumerate(on_the_hour(a, stay)):
        time = a.at(hour)
        if a.silent("vitals", hour):
            continue
        if not number % 4:
            shown = body.signs(hour).intersection(SIGNS)
        pulse = pulses.get(time)
        signs = shown | {SUPPORTS[r["itemid"]] for r in supports if r["starttime"] <= time <= r["endtime"]}
        signs |= {"fast"} if pulse and pulse > 100 else {"slow"} if pulse and pulse < 60 else set()
        signs |= {"dying"} if a.died and hour > a.end - 72 else set()
        choice = int(luck(time, 18) * 2**52)
        asked = due(gcd(time.hour, 24), frozenset(signs), bool(pulse))
        chart_all(a, time, {item: options[choice // item.itemid % len(options)] for item, options in asked})
        if urine and not time.hour % 2 and "anuric" not in signs:
            ml = (
                a.weight
                * (1.1 if "oliguric" in signs else 2)
                * factor(0.3 * deviates(minute_of(time), 5, 1)[0])
            )
            a.output(urine, 5 * round(ml / 5), time)
        if (
            drinks
            and time.hour in (9, 13, 18)
            and signs.isdisjoint((*UNWELL, "ileus", "masked"))
            and hour < stay.end - 0.1
            and not any(first <= hour <= last for first, last in fasts)
        ):
            row = a.push(items.ORAL_INTAKE, time, 120 * (1 + choice % 3))
            row["ordercategoryname"] = "14-Oral/Gastric Intake"
    _add_fluid(a, body, stay, told)


def _add_fluid(a: Admission, body: Body, stay: IcuStay, told: set[int]) -> None:
    fluid = items.LACTATED_RINGERS if luck(stay.intime, 19) < 0.5 else items.SALINE
    if (
        body.reserves(fluid)
        or fluid.itemid in told
        or any(a.silent("drugs", h) for h in (stay.start, stay.end))
    ):
        return
    # The overloaded get only enough to keep the vein open.
    rate = 10 if any("fluid" in one.effect.avoids for one in body.illnesses) else 75
    for hour in a.every(13.3, stay.start + 0.5, min(stay.end - 1, stay.start + 40)):
        a.infuse(fluid, hour, min(stay.end, hour + 13.3), rate)
