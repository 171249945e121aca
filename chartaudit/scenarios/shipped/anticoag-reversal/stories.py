"""Was a bleed on an oral anticoagulant reversed with the right agent and dose, in time?"""

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.record import Row
from chartaudit.synthetic.stay import NEURO_ICU
from chartaudit.synthetic.story import story
from chartaudit.synthetic.terms import Drug
from chartaudit.synthetic.vocabulary import conditions, drugs, exams, items, labs, procedures

DABIGATRAN = Drug("Dabigatran Etexilate", 150, "mg", "PO", "BID")
KCENTRA = Drug("Kcentra", 2000, "Units", "IV")
IDARUCIZUMAB = Drug("Idarucizumab", 5, "g", "IV")
HEAD_BLEEDS = (
    (
        "Headache", conditions.SUBDURAL_HEMORRHAGE,
        "A day of worsening headache and unsteadiness, with no fall recalled.",
        "Acute [left|right] convexity subdural hematoma, [7|8|9] mm thick, with 2 mm of midline shift.",
    ),
    (
        "Left sided weakness", conditions.INTRACEREBRAL_HEMORRHAGE,
        "Sudden weakness of the left arm and slurred speech [at the table|while watching television].",
        "Acute right [thalamic|putaminal] hemorrhage, [1.8|2.2|2.6] cm across, with a rim of edema.",
    ),
)  # fmt: skip
HELD = "The anticoagulant was [held from admission|stopped on arrival], to be revisited in clinic."
WATCHED = "Neurosurgery advised against an operation. [Hourly checks were unchanged|The exam held steady]."


def arrive(p: Patient, complaint: str, drug: Drug, inr: float, *, ed: float, emar: bool = True) -> Admission:
    """An admission on an anticoagulant, which is held."""
    p.reserve("anticoagulation", "blood", "vital_signs", "imaging", "clots", "goals_of_care", "life_support")
    p.age = p.integer(64, 88)
    a = p.admit(complaint, days=p.between(5, 8), ed=ed, emar=emar)
    a.home(drug, inpatient=False, discharge=False, role="anticoagulant")
    a.lab(labs.INR, inr, 0.4, delay=0.4, role="anticoagulant")
    a.panel(0.4, {labs.PT: inr * 11.2, labs.PTT: 58 if drug == DABIGATRAN else 27 + 3.5 * inr})
    return a


def for_fibrillation(p: Patient, a: Admission, drug: Drug) -> None:
    p.history(conditions.ATRIAL_FIBRILLATION, conditions.HYPERTENSION)
    a.bill(conditions.ON_ANTICOAGULANT)
    taken = "[last taken a few hours before arrival|with no missed doses]"
    a.write("hpi", f"Takes {drug.name.split()[0].lower()} for atrial fibrillation, {taken}.")


def head(
    p: Patient, drug: Drug, inr: float, *, ed: float | None = None, emar: bool = True, usual: bool = True
) -> tuple[Admission, float]:
    """An intracranial bleed, and the hour of the scan that shows it."""
    complaint, condition, history, impression = p.pick(*HEAD_BLEEDS)
    a = arrive(p, complaint, drug, inr, ed=ed or p.between(5.5, 7), emar=emar)
    a.icu(unit=NEURO_ICU)
    a.diagnose(condition)
    a.write("hpi", history)
    a.image(exams.CT_HEAD, scan := p.between(0.5, 0.9), impression, delay=0.3, role="severity")
    a.image(exams.CT_HEAD, p.between(14, 22), "The hemorrhage is [unchanged|stable in size].")
    a.problem(condition.name, WATCHED)
    if usual:
        for_fibrillation(p, a, drug)
    return a, scan


def gut(p: Patient, drug: Drug, inr: float, history: str, hemoglobin: dict[float, float]) -> Admission:
    """A gastrointestinal bleed, in a patient whose usual hemoglobin is 12.8."""
    a = arrive(p, "[GI bleed|Blood in stool]", drug, inr, ed=p.between(2.5, 3.2))
    a.icu()
    a.diagnose(conditions.GI_BLEED)
    a.write("hpi", history)
    for_fibrillation(p, a, drug)
    p.usual(labs.HEMOGLOBIN, 12.8)
    p.clinic_lab(labs.HEMOGLOBIN, 12.8, p.day(-p.integer(20, 80)), role="severity")
    a.labs(labs.HEMOGLOBIN, hemoglobin, role="severity")
    a.follow(labs.HEMOGLOBIN, start=26)
    a.course(drugs.PANTOPRAZOLE, 1.5, 72)
    return a


def shocked(p: Patient, drug: Drug, inr: float) -> Admission:
    history = "Black, then maroon, stools since the night before, and nearly fainted on standing."
    a = gut(p, drug, inr, history, {0.4: p.between(7.1, 7.9), 9: 8.6, 22: 8.8})
    a.triage(sbp=p.integer(76, 86), dbp=48, heartrate=p.integer(112, 128), acuity=1, role="severity")
    a.diagnose(conditions.BLOOD_LOSS_ANEMIA)
    for hour in (0.3, 1.5):
        a.transfuse(a.admitted + hour)
    a.operate(procedures.UPPER_ENDOSCOPY, 12)
    a.problem("GI bleed", "Given two units of red cells. Endoscopy found a [duodenal|gastric] ulcer.")
    return a


def spotting(p: Patient, drug: Drug, inr: float) -> Admission:
    history = "[Three|Two] stools streaked with bright red blood. No dizziness, pain or vomiting."
    a = gut(p, drug, inr, history, {0.4: p.between(12, 12.5), 9: p.between(11.5, 11.9), 22: 11.7})
    a.problem("GI bleed", "Thought to be [hemorrhoidal|diverticular]. No transfusion. Colonoscopy to follow.")
    return a


def by_weight(p: Patient, units_a_kg: int) -> Drug:
    return KCENTRA.but(round(min(p.weight, 100) * units_a_kg, -1))


def reverse(a: Admission, agent: Drug, ordered: float, given: float) -> Row:
    a.prescribe(agent, ordered, ordered + 8)
    return a.give(agent, given, role="reversal")


def vitamin_k(p: Patient, a: Admission, at: float, later: dict[float, float]) -> None:
    a.give(drugs.VITAMIN_K, at + p.between(0.1, 0.3), role="reversal")
    a.labs(labs.INR, later)


def plasma(a: Admission, ml: float, bags: int) -> None:
    a.order("Blood Bank", "Frozen Plasma Product Order", a.admitted - 0.3)
    for bag in range(bags):
        a.transfuse(a.admitted + 0.2 + 0.6 * bag, items.PLASMA, round(ml / bags), 0.5, role="reversal")


def told(a: Admission, text: str, role: str | None = None) -> None:
    a.problem("[Anticoagulation|Coagulopathy]", f"{text} {HELD}", role=role)


@story("yes", cases=3)
def warfarin_reversed_at_once(p: Patient) -> None:
    a, scan = head(p, drugs.WARFARIN, p.each(2.7, 4.6, 3.1))
    given = scan + p.each(0.7, 1.85, 1.2)
    reverse(a, p.each(by_weight(p, 25), by_weight(p, 35), KCENTRA.but(1500)), scan + 0.4, given)
    vitamin_k(p, a, scan + 0.5, {given + 1: 1.3, 20: 1.2})
    told(a, "The INR was raised. [Received|Reversed with] Kcentra and vitamin K, and it came down.")


@story("yes", cases=2)
def direct_anticoagulant_reversed_in_shock(p: Patient) -> None:
    p.era = "2017 - 2019"
    drug, agent = p.each((DABIGATRAN, IDARUCIZUMAB), (drugs.APIXABAN, KCENTRA))
    a = shocked(p, drug, 1.4)
    reverse(a, agent, 1, p.each(1.6, 3.5))
    told(a, f"Given the recent dose and the size of the bleed, received {agent.name}.")


@story("yes", cases=2)
def minor_bleed_billed_as_blood_loss(p: Patient) -> None:
    a = spotting(p, *p.each((drugs.WARFARIN, 2.6), (drugs.RIVAROXABAN, 1.4)))
    a.bill(conditions.BLOOD_LOSS_ANEMIA)
    told(a, "Kcentra was discussed in the ED. **No reversal agent was given.**", "reversal")
    p.absent("concentrate")


@story("yes", cases=1)
def large_bleed_that_had_stopped(p: Patient) -> None:
    history = "Several maroon stools three days ago. Brown stool since, but tired, and sent in by the office."
    a = gut(p, drugs.APIXABAN, 1.2, history, {0.4: 9.9, 9: 9.8, 22: 9.9})
    a.diagnose(conditions.BLOOD_LOSS_ANEMIA)
    a.problem("GI bleed", "**Bleeding had stopped before arrival, and did not recur.**", role="reasoning")
    told(a, "No reversal agent was given.")
    p.absent("concentrate")


@story("yes", cases=2)
def withheld_for_a_reason_in_the_summary(p: Patient) -> None:
    a, _ = head(p, drugs.WARFARIN, p.between(2.2, 2.9))
    a.labs(labs.INR, {20: 2.1, 60: 1.6})
    reason = p.each(
        "Kcentra, plasma and vitamin K were each urged in the ED. **The patient, who had capacity and could "
        "repeat the risk of death, declined them all** after a stroke that followed an earlier reversal.",
        "A clot was seen on the mitral valve at ___ last week, with an embolus to the leg. **Neurosurgery "
        "and cardiology agreed that reversal was the greater danger**, and the INR was left to drift.",
    )
    told(a, reason, "reasoning")


@story("yes", cases=2)
def plasma_when_there_was_no_concentrate(p: Patient) -> None:
    early = p.each(True, False)
    p.era = "2008 - 2010" if early else "2017 - 2019"
    a, scan = head(p, drugs.WARFARIN, p.between(2.4, 3.2), ed=1.6)
    plasma(a, p.weight * 13, 4)
    vitamin_k(p, a, scan + 0.4, {6: 1.4, 20: 1.2})
    shortage = "" if early else "**Pharmacy had no Kcentra in stock that day.** "
    told(a, f"{shortage}Received four units of plasma and vitamin K.", None if early else "reasoning")


@story("no", cases=2)
def vitamin_k_alone(p: Patient) -> None:
    a, scan = head(p, drugs.WARFARIN, p.each(2.9, 3.6))
    vitamin_k(p, a, scan + 0.5, {8: 2.2, 20: 1.5, 44: 1.2})
    told(a, "The INR was raised. **Reversed with IV vitamin K in the ED**, and it came down.", "reversal")
    p.absent("concentrate")


@story("no", cases=3)
def ordered_at_once_and_given_late(p: Patient) -> None:
    drug = p.each(drugs.WARFARIN, drugs.APIXABAN, drugs.WARFARIN)
    a, scan = head(p, drug, p.each(3.2, 1.3, 2.5))
    given = scan + p.each(2.4, 3.6, 4.4)
    reverse(a, by_weight(p, p.each(25, 50, 25)), scan + 0.4, given)
    if drug == drugs.WARFARIN:
        vitamin_k(p, a, scan + 0.5, {given + 1: 1.3, 20: 1.2})
    told(a, p.each(
        "The INR was raised. Promptly reversed with Kcentra and vitamin K, and it came down.",
        "Kcentra was ordered as soon as the scan was read, and given in the ED.",
        "Received vitamin K, and Kcentra once it was found, having been sent to the wrong unit.",
    ))  # fmt: skip


@story("no", cases=2)
def given_less_than_was_ordered(p: Patient) -> None:
    p.weight = p.between(78, 98)
    a, scan = head(p, drugs.WARFARIN, p.each(4.8, 3.4))
    dose, vials = reverse(a, by_weight(p, p.each(35, 25)), scan + 0.4, scan + 1.1), p.each("1000", "500")
    for detail in p.record.tables["emar_detail"]:
        if detail["emar_id"] == dose["emar_id"] and "dose_given" in detail:
            detail |= {"dose_given": vials, "product_description": "Kcentra 500 Units Vial"}
        elif detail["emar_id"] == dose["emar_id"]:
            detail["complete_dose_not_given"] = "Yes"
    vitamin_k(p, a, scan + 0.5, {scan + 2.2: 2.1, 20: 1.4, 44: 1.2})
    told(a, "The INR was raised. [Received|Reversed with] Kcentra and vitamin K, and it came down.")


@story("no", cases=1)
def ordered_and_marked_not_given(p: Patient) -> None:
    a = shocked(p, drugs.WARFARIN, 4.4)
    a.prescribe(agent := by_weight(p, 35), 1, 9)
    a.give(agent, 4.5, "Not Given", role="reversal")
    vitamin_k(p, a, 1.2, {9: 2.8, 22: 1.6})
    told(a, "Kcentra and vitamin K were ordered in the ED. The INR came down over the next day.")


@story("no", cases=2)
def plasma_for_a_direct_anticoagulant(p: Patient) -> None:
    p.era = "2017 - 2019"
    a = shocked(p, p.each(DABIGATRAN, drugs.RIVAROXABAN), 1.7)
    plasma(a, p.weight * 12, 3)
    vitamin_k(p, a, 1.2, {9: 1.6, 22: 1.3})
    told(a, "Given the recent dose and a raised INR, reversed with plasma and vitamin K.")


@story("no", cases=2)
def minor_bleed_reversed(p: Patient) -> None:
    a = spotting(p, drugs.WARFARIN, p.each(2.8, 3.3))
    a.bill(*p.each([conditions.BLOOD_LOSS_ANEMIA], []))
    reverse(a, by_weight(p, 25), 1, 1.6)
    vitamin_k(p, a, 1.2, {3: 1.2, 22: 1.1})
    told(a, "The INR was raised. [Received|Reversed with] Kcentra and vitamin K, and it came down.")


@story("lack_of_data", cases=2)
def not_on_a_treatment_dose(p: Patient) -> None:
    a, _ = head(p, p.each(drugs.RIVAROXABAN.but(10), drugs.APIXABAN), 1.1, usual=False)
    account = p.each(
        "Had a knee replaced at ___ three weeks ago, and **takes rivaroxaban 10 mg daily to prevent clots.**",
        "Apixaban is still on the medication list, but **the course, for a calf clot, ended four months "
        "ago**, as the family and the pharmacy confirm.",
    )
    a.write("hpi", account, role="anticoagulant")
    a.problem("Coagulation", "No reversal agent was given. Antithrombotics are to be avoided until clinic.")


@story("lack_of_data", cases=1)
def dispensed_with_no_record_of_giving(p: Patient) -> None:
    a, scan = head(p, drugs.APIXABAN, 1.3, emar=False)
    a.prescribe(KCENTRA, scan + 0.4, role="context")
    a.dispense(KCENTRA, scan + 0.7, role="context")
    told(a, "**Kcentra was requested in the ED**, before the move to the ICU.", "reversal")


@story("lack_of_data", cases=1)
def reversed_elsewhere_with_no_details(p: Patient) -> None:
    a, _ = head(p, drugs.RIVAROXABAN, 1.3)
    a.write("hpi", "Seen first at ___, and sent here for neurosurgical care.")
    told(
        a,
        "Said to have been reversed at ___. **The transfer papers give no agent, dose or time.**",
        "reversal",
    )


@story("ambiguous", cases=2)
def consultants_disagreed(p: Patient) -> None:
    a, _ = head(p, drugs.WARFARIN, p.between(2.3, 2.8))
    a.labs(labs.INR, {20: 2.1, 60: 1.6})
    clot = p.each("a mechanical mitral valve", "a pulmonary embolism five weeks ago")
    told(
        a,
        f"Also has {clot}. **Neurosurgery wanted full reversal, and [cardiology|hematology] advised against "
        "it. Each held to that view** through the stay. Nothing was given, and the INR drifted down.",
        "reasoning",
    )
