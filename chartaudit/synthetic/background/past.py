"""The years before the story: minor conditions, admissions and clinic visits."""

# ruff: noqa: E501
from datetime import datetime
from typing import NamedTuple

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.background.draws import file_results
from chartaudit.synthetic.background.panels import PANEL_OF, PANELS, Sample
from chartaudit.synthetic.background.physiology import Body
from chartaudit.synthetic.noise import luck
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.record import Row, after
from chartaudit.synthetic.terms import Condition, Exam, Lab
from chartaudit.synthetic.vocabulary import conditions as c
from chartaudit.synthetic.vocabulary import exams


class OldIllness(NamedTuple):
    complaint: str
    conditions: tuple[Condition, ...]
    history: str
    course: str
    exam: Exam | None = None
    impression: str | None = None


# fmt: off
ON_THE_WARD = (
    OldIllness("Vomiting, Diarrhea", (c.GASTROENTERITIS, c.DEHYDRATION), "[Two|Three] days of vomiting and loose stools, [unable to keep fluids down|lightheaded on standing].", "Rehydrated, and [diet was advanced slowly|eating again by discharge]."),
    OldIllness("Back pain", (c.BACK_PAIN,), "Low back pain after [lifting a box|a day of yard work], and now unable to get out of bed.", "No weakness or sphincter trouble. [Slowly mobilized|Walking again] with physical therapy.", exams.LUMBAR_XRAY),
    OldIllness("[Leg redness|Leg swelling]", (c.CELLULITIS,), "The right [shin|calf] has been red and hot for [two|three] days.", "[The redness receded|Improved steadily] with treatment and elevation.", exams.LEG_ULTRASOUND),
    OldIllness("[Flank pain|Dysuria]", (c.PYELONEPHRITIS,), "Burning on urination, then [left|right] flank pain and chills.", "[Fever and pain settled|Improved] with treatment. No obstruction was seen.", exams.RENAL_ULTRASOUND),
    OldIllness("Abdominal pain", (c.DIVERTICULITIS,), "Left lower abdominal pain for [two|four] days, worse on moving.", "Managed without surgery. [Diet was advanced as the pain eased|Pain had gone by discharge].", exams.CT_ABDOMEN, "Sigmoid diverticulitis, with no abscess or free air."),
    OldIllness("[Cough|Productive cough]", (c.PNEUMONIA,), "[Four|Five] days of cough with [yellow|green] sputum and chills.", "[Improved with treatment|Responded within days], and was comfortable on room air.", exams.CHEST_XRAY, "[Right|Left] lower lobe consolidation."),
)
IN_THE_ICU = (
    OldIllness("Dyspnea", (c.PNEUMONIA, c.RESPIRATORY_FAILURE), "Cough and chills for [three|five] days, and now breathless at rest.", "Needed oxygen in the ICU, [but no ventilation|and was weaned to room air].", exams.CHEST_XRAY, "Multifocal consolidation."),
    OldIllness("Flank pain", (c.SEPSIS, c.PYELONEPHRITIS), "Rigors and flank pain since [yesterday|the night before], and too weak to stand.", "Watched in the ICU at first, and [never needed vasopressors|recovered steadily].", exams.RENAL_ULTRASOUND),
    OldIllness("Epigastric pain", (c.PANCREATITIS,), "A day of [severe|constant] epigastric pain with vomiting.", "Watched in the ICU for the first days. [No cause was found|Eating by discharge].", exams.CT_ABDOMEN, "Interstitial pancreatitis. No necrosis."),
)
MINOR = {c.HYPERLIPIDEMIA: 0.55, c.REFLUX: 0.45, c.OSTEOARTHRITIS: 0.35, c.VITAMIN_D_DEFICIENCY: 0.35, c.HYPOTHYROIDISM: 0.25, c.ALLERGIC_RHINITIS: 0.2, c.GOUT: 0.15, c.GLAUCOMA: 0.1}
"""Each with the share of patients who have it at 60."""
AT_THE_CLINIC = {"chemistry": 0.8, "count": 0.7, "differential": 0.4, "liver": 0.4, "lipids": 0.3, "a1c": 0.2, "thyroid": 0.2, "minerals": 0.2, "iron": 0.1}
# fmt: on
ALLERGIES = ("Latex", "Shellfish", "Adhesive tape", "Bee stings", "Nickel", "Ibuprofen", "Metoclopramide")
"""The background orders none of them."""
QUIET_DAYS = 400
"""The background's own admissions precede the story's by this much, beyond any scenario's look-back."""
LASTING_TOPICS = frozenset({"kidney", "heart_failure", "anticoagulation"})
"""Reserved, these are left alone even in an old admission."""
ADULT = 18


def minor_conditions(p: Patient) -> list[Condition]:
    return [one for one, share in MINOR.items() if p.roll("minor", one.name) < share * p.age / 60]


def add_allergy(p: Patient) -> None:
    """The same in every admission, unless the story has its own."""
    dice = p.fork("allergy")
    if dice.chance(0.35) and not any(a.passages["allergies"] or "llerg" in a.told for a in p.admissions):
        allergy = dice.pick(*ALLERGIES)
        for a in p.admissions:
            a.write("allergies", allergy)


def quiet_since(p: Patient) -> float:
    """The days before the index admission beyond which nothing can decide its scenario."""
    told = (p.index.arrival - min(a.arrival for a in p.admissions)).days
    # Not the nearest day that would do, since siblings may differ in an admission.
    return QUIET_DAYS * (2 + told // QUIET_DAYS)


def add_old_admissions(p: Patient, days: float) -> list[Admission]:
    if "earlier" in p.left_out:
        return []
    dice = p.fork("old admissions")
    critical = any(stay.start < p.index.admitted + 12 for stay in p.index.icu_stays)
    illnesses = dice.shuffled(ON_THE_WARD)[: dice.pick(2, 2, 3) if critical else dice.pick(2, 3, 3, 4)]
    if dice.chance(0.3 if critical else 0.7):
        illnesses.insert(dice.integer(0, 1), dice.pick(*IN_THE_ICU))
    added = []
    for illness in illnesses:
        days += dice.between(25, 300, 2)
        if p.age - days / 365 < ADULT:
            break
        severe = illness in IN_THE_ICU
        a = p.earlier(
            days,
            dice.word(illness.complaint),
            days=dice.between(3.5, 7) + 2 * severe,
            ed=dice.between(3, 8),
            emar=dice.chance(0.85),
        )
        if severe:
            a.icu(end=a.admitted + dice.between(56, 110))
        a.diagnose(*illness.conditions)
        a.triage(acuity=2 if severe else 3)
        a.write("hpi", dice.word(illness.history))
        a.problem(illness.conditions[0].name, dice.word(illness.course))
        if illness.exam:
            a.image(illness.exam, dice.between(1, 2.5), illness.impression and dice.word(illness.impression))
        added.append(a)
    return added


def add_clinic_visits(p: Patient, quiet: float) -> None:
    """Recent ones leave out whatever is reserved."""
    dice, body = p.fork("clinic"), Body(p, None, p.reserved)
    _complete_clinic_results(p, body)
    if "outpatient" in p.left_out:
        return
    height = round((64 if p.sex == "F" else 69) + dice.between(-4, 4))
    for _ in range(dice.integer(10, 24)):
        days = dice.between(20, quiet + 900)
        time = p.day(-days).replace(hour=dice.integer(8, 16))
        old = days > quiet
        away = any(a.arrival.date() <= time.date() <= a.dischtime.date() for a in p.admissions)
        if away or p.age - days / 365 < ADULT or not (old or "outpatient" not in p.reserved):
            continue
        noise, pounds = body.noise(time, 2_000), p.weight * 2.2046 + 8 * (luck(time, 29) - 0.5)
        p.omr("Blood Pressure", "/".join(str(round(body.level(x, 0, noise))) for x in ("sbp", "dbp")), time)
        if old or "weight" not in p.reserved:
            p.omr("Weight (Lbs)", f"{pounds:.1f}", time)
            p.omr("BMI (kg/m2)", f"{703 * pounds / height / height:.1f}", time)
            p.omr("Height (Inches)", str(height), time)
        panels = [
            PANELS[name] for name, odds in AT_THE_CLINIC.items() if luck(time, PANELS[name][0].itemid) < odds
        ]
        tests = [lab for panel in panels if old or not any(map(body.reserves, panel)) for lab in panel]
        _report(p, Sample(body, time, 0, {}), tests, {})


def _complete_clinic_results(p: Patient, body: Body) -> None:
    analytes = {term.itemid: term for term in p.record.terms if isinstance(term, Lab)}
    visits: dict[datetime, dict[Lab, Row]] = {}
    for row in p.record.tables["labevents"]:
        if row["itemid"] in analytes and not any(row["charttime"] in a.drawn for a in p.admissions):
            visits.setdefault(row["charttime"], {})[analytes[row["itemid"]]] = row
    for time, rows in visits.items():
        shared = ("specimen_id", "charttime", "storetime", "priority", "order_provider_id", "hadm_id")
        tubes = {
            (lab.fluid, lab.category): {name: row.get(name) for name in shared} for lab, row in rows.items()
        }
        panels = [PANELS[PANEL_OF[lab]] for lab in rows if lab in PANEL_OF and lab.fluid == "Blood"]
        sample = Sample(body, time, 0, {lab: row["valuenum"] for lab, row in rows.items()})
        _report(p, sample, [lab for panel in panels for lab in panel if lab not in rows], tubes)


def _report(p: Patient, sample: Sample, tests: list[Lab], tubes: dict[tuple[str, str], Row]) -> None:
    time = sample.time
    if "labs" in p.left_out:
        return
    values = {lab: sample.report(lab) for lab in tests if lab not in p.left_out}
    for lab in values:
        if (lab.fluid, lab.category) not in tubes:
            tubes[lab.fluid, lab.category] = {
                "specimen_id": p.record.new_id("specimen"), "charttime": time, "priority": "ROUTINE",
                "storetime": after(time, 1 + 4 * luck(time)), "order_provider_id": p.record.provider(time),
            }  # fmt: skip
    file_results(p.record, tubes, values, {})
