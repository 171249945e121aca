"""The routine of a hospital stay, added around a story. Nothing here may decide any scenario."""

from itertools import pairwise

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.dice import Dice
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.record import Row
from chartaudit.synthetic.terms import DOSES_A_DAY, Lab
from chartaudit.synthetic.vocabulary import conditions, drugs, exams, items, labs

ROUTINE_LABS = {
    labs.SODIUM: (139, 140), labs.POTASSIUM: (3.9, 4.5), labs.BICARBONATE: (24, 27), labs.ANION_GAP: (10, 12),
    labs.CHLORIDE: (100, 104), labs.CREATININE: (0.7, 1.0), labs.BUN: (10, 17), labs.GLUCOSE: (92, 124),
    labs.CALCIUM: (8.8, 9.6), labs.MAGNESIUM: (1.9, 2.2), labs.PHOSPHATE: (3.0, 4.0), labs.WBC: (5.5, 9.4),
    labs.HEMOGLOBIN: (11.8, 14.4), labs.HEMATOCRIT: (36, 43), labs.RBC: (4.0, 4.8), labs.MCV: (88, 93),
    labs.PLATELETS: (180, 330),
}  # fmt: skip
DRIFT = {labs.SODIUM: 0.012, labs.MCV: 0.01, labs.HEMOGLOBIN: 0.025}
ROUTINE_VITALS = {
    "temperature": (97.8, 98.6), "heartrate": (68, 88), "resprate": (15, 19), "o2sat": (96, 98),
    "sbp": (114, 138), "dbp": (68, 80),
}  # fmt: skip
FEVER_DEGREES = 3
COMORBIDITIES = (
    (conditions.HYPERLIPIDEMIA, drugs.ATORVASTATIN), (conditions.HYPOTHYROIDISM, drugs.LEVOTHYROXINE),
    (conditions.REFLUX, drugs.OMEPRAZOLE), (conditions.GOUT, drugs.ALLOPURINOL),
    (conditions.VITAMIN_D_DEFICIENCY, drugs.VITAMIN_D), (conditions.GLAUCOMA, drugs.LATANOPROST),
    (conditions.OSTEOARTHRITIS, None), (conditions.ALLERGIC_RHINITIS, drugs.LORATADINE),
)  # fmt: skip
MINOR_ILLNESSES = (
    ("Vomiting, Diarrhea", conditions.GASTROENTERITIS, None, "two days of vomiting and loose stools"),
    ("Back pain", conditions.BACK_PAIN, exams.LUMBAR_XRAY, "low back pain after lifting a box"),
    ("Dizziness", conditions.VERTIGO, None, "brief spinning on turning over in bed"),
    (
        "Knee pain",
        conditions.KNEE_PAIN,
        exams.KNEE_XRAY,
        "knee pain after gardening, unable to manage stairs",
    ),
)
ROUTINE_ORDERS = (
    ("General Care", "Vitals/Monitoring"), ("General Care", "Other"), ("IV therapy", "IV access"),
    ("Nutrition", "Diet Order"),
)  # fmt: skip
QUIET_DAYS = 400
"""The background's own visits precede the story's by this much, beyond any scenario's look-back."""


def add_background(p: Patient) -> None:
    dice = Dice(f"{p.seed}/background")
    levels = {lab: dice.between(*span, 2) for lab, span in ROUTINE_LABS.items()} | p.levels
    vitals = {name: dice.between(*span) for name, span in ROUTINE_VITALS.items()}
    comorbidities = dice.shuffled(COMORBIDITIES)[: dice.integer(1, 5)]
    _add_past(p, dice)
    for a in p.admissions:
        a.without(*p.left_out)
        if not a.billed:
            a.diagnose(conditions.MALAISE)
        incidental = [] if a.silent("comorbidities", 0) else comorbidities
        for condition in dict.fromkeys([*p.chronic, *(condition for condition, _ in incidental)]):
            a.bill(condition)
            a.write("pmh", condition.name)
        for drug in [*p.drugs, *(drug for _, drug in incidental if drug)]:
            # A drug that the story calls long-term stays on the lists when it is given in hospital too.
            told = [*a.home_drugs, *([] if drug in p.drugs else a.prescribed)]
            if drug.name not in [other.name for other, _ in told]:
                a.home(drug)
        _add_labs(a, dice, levels | a.levels)
        _add_vitals(a, dice, vitals)
        _add_drugs(a, dice)
        _add_orders(a, dice)


def _add_past(p: Patient, dice: Dice) -> None:
    first = min(a.arrival for a in p.admissions)
    days = (p.index.arrival - first).days + QUIET_DAYS
    if "outpatient" not in p.left_out:
        for _ in range(dice.integer(0, 6)):
            visit = p.day(-days - dice.integer(0, 700))
            p.omr("Weight (Lbs)", f"{p.weight * 2.2046 + dice.between(-3, 3):.1f}", visit)
            p.omr("Blood Pressure", f"{dice.integer(112, 138)}/{dice.integer(66, 84)}", visit)
    if "earlier" in p.left_out:
        return
    for complaint, condition, exam, onset in dice.shuffled(MINOR_ILLNESSES)[: dice.pick(0, 0, 1, 1, 2)]:
        days += dice.integer(20, 300)
        a = p.earlier(days + dice.random(), complaint, days=dice.between(1, 3), emar=dice.chance(0.6))
        a.diagnose(condition)
        a.triage(acuity=3)
        a.write("hpi", f"[Reports|Describes|Came in with] {onset}.")
        a.problem(condition.name, "[Settled|Improved steadily|Eased] with [rest and time|supportive care].")
        if exam:
            a.image(exam, 1.5)


def _on_line(points: list[tuple[float, float]], hour: float) -> float:
    ordered = sorted(points)
    for (start, first), (end, last) in pairwise(ordered):
        if start <= hour < end:
            return first + (last - first) * (hour - start) / (end - start)
    return ordered[0 if hour < ordered[0][0] else -1][1]


def _routine_results(a: Admission, dice: Dice, levels: dict[Lab, float], hour: float) -> dict[Lab, float]:
    told = {lab: _on_line(points, hour) for lab, points in a.measured.items() if points}
    results = {
        lab: level * (1 + DRIFT.get(lab, 0.04) * (2 * dice.random() - 1)) for lab, level in levels.items()
    }
    results |= told
    # These move with others, so a panel adds up whatever the story did to it.
    if labs.BICARBONATE in told and labs.ANION_GAP not in told:
        results[labs.ANION_GAP] += max(0, 22 - results[labs.BICARBONATE])
    derived = {
        labs.CHLORIDE: round(results[labs.SODIUM])
        - round(results[labs.BICARBONATE])
        - round(results[labs.ANION_GAP]),
        labs.HEMATOCRIT: results[labs.HEMOGLOBIN] * dice.between(2.95, 3.08, 2),
        labs.RBC: results[labs.HEMOGLOBIN] * 30 / results[labs.MCV],
    }
    if results[labs.CREATININE] > 1.2 and levels[labs.BUN] <= ROUTINE_LABS[labs.BUN][1]:
        derived[labs.BUN] = results[labs.BUN] * results[labs.CREATININE]
    return results | {lab: value for lab, value in derived.items() if lab not in told and lab not in a.levels}


def _add_labs(a: Admission, dice: Dice, levels: dict[Lab, float]) -> None:
    mornings = (a.clock(day, dice.between(4.5, 7.5, 2)) for day in range(1, int(a.end / 24) + 2))
    planned = [dice.between(0.3, 0.9, 2), *(hour for hour in mornings if hour > 8)]
    # A routine draw joins a nearby one of the story's, as it would on a ward.
    joinable = sorted(hour for lab in ROUTINE_LABS for hour, _ in a.measured.get(lab, ()))
    for hour in (next((told for told in joinable if abs(told - due) < 2), due) for due in planned):
        if hour >= a.end or a.silent("labs", hour):
            continue
        if not a.in_ed(hour):
            a.order("Lab", None, max(a.admitted, hour - dice.between(2, 9)))
        time = a.at(hour)
        for lab, value in _routine_results(a, dice, levels, hour).items():
            if lab in a.measured:
                followed = any(lab == other and start <= hour <= end for other, start, end in a.followed)
                if not followed or any(abs(hour - told) < 2 for told, _ in a.measured[lab]):
                    continue
            if not a.silent(lab, hour):
                a.draw(lab, value, time)


def _routine_vitals(a: Admission, dice: Dice, usual: dict[str, float], hour: float) -> Row:
    centres: Row = dict(usual)
    for start, end, trend in a.trends:
        if start <= hour <= end:
            centres |= trend
    if centres["sbp"] and centres["dbp"] == usual["dbp"]:
        centres["dbp"] = usual["dbp"] * centres["sbp"] / usual["sbp"]
    vitals: Row = {}
    for name, centre in centres.items():
        wobble = 2 * dice.random() - 1
        if centre is None:
            vitals[name] = None
        elif name == "temperature":
            vitals[name] = round(centre + 0.3 * wobble, 1)
        elif name == "o2sat":
            vitals[name] = min(100, round(centre + 1.5 * wobble))
        else:
            vitals[name] = round(centre * (1 + (0.08 if centre == usual[name] else 0.03) * wobble))
    return vitals


def _add_vitals(a: Admission, dice: Dice, usual: dict[str, float]) -> None:
    def due(hour: float) -> bool:
        return not a.silent("vitals", hour) and all(abs(hour - told) > 1 for told in a.vital_hours)

    if a.ed_stay_id:
        # The first hours in the department resemble triage, unless the story gave them a trend.
        fever = {"temperature": usual["temperature"] + FEVER_DEGREES} if "Fever" in a.complaint else {}
        arriving = fever | {name: a.triaged[name] for name in usual if name in a.triaged}
        a.trends.insert(0, (0, a.admitted, arriving))  # type: ignore[arg-type]
        routine = {} if a.silent("vitals", 0) else _routine_vitals(a, dice, usual, 0)
        a.triaged.update(routine | {"acuity": 2, "pain": None} | a.triaged)
        for hour in filter(due, a.every(dice.between(1.2, 2.5), 1, a.admitted - 0.1)):
            a.chart_vitals(a.at(hour), _routine_vitals(a, dice, usual, hour))
    interval = dice.pick(1, 2, 2)
    for stay in a.icu_stays:
        if due(stay.start):
            a.chart(items.ADMISSION_WEIGHT, a.weight, stay.start)
        on_the_hour = stay.start + (60 - a.at(stay.start).minute) / 60
        for number, hour in enumerate(a.every(interval, on_the_hour, stay.end)):
            if due(hour):
                vitals = _routine_vitals(a, dice, usual, hour)
                if number * interval % 4:
                    vitals["temperature"] = None
                a.chart_vitals(a.at(hour), vitals)


def _add_drugs(a: Admission, dice: Dice) -> None:
    told = {drug.name for drug, _ in a.prescribed}
    routine = [
        drugs.SALINE_FLUSH,
        *dice.shuffled([drugs.MULTIVITAMINS, drugs.CHLORHEXIDINE])[: dice.integer(0, 1)],
    ]
    # An order would outlast a pause, so routine drugs end at the first one.
    end = min([a.end, *(start for part, start, _ in a.silences if part == "drugs")])
    for drug in [*(drug for drug, inpatient in a.home_drugs if inpatient), *routine]:
        due = a.clock(0, (22 if drug.frequency == "QHS" else 8) + dice.between(0, 0.9, 2))
        while due < a.admitted + 1:
            due += 24 / DOSES_A_DAY.get(drug.frequency, 1)
        if drug.name in told or due >= end:
            continue
        if drug.frequency in DOSES_A_DAY:
            a.course(drug, due, end)
        else:
            a.prescribe(drug, due, end)


def _add_orders(a: Admission, dice: Dice) -> None:
    if not a.silent("orders", a.admitted):
        a.order("ADT orders", "Admit", a.admitted, {"Admit category": "Admit to inpatient"})
    for hour in a.every(dice.between(5, 14), a.admitted, a.end):
        if not a.silent("orders", hour):
            a.order(*dice.pick(*ROUTINE_ORDERS), hour)
    if not a.died and not a.silent("orders", a.end):
        a.order("ADT orders", "Discharge", max(a.admitted, a.end - 2), {"Discharge When": "Discharge Now"})
