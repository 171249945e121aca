"""Did treatment in the 4 hours after a raised potassium follow the guidelines?"""

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.story import story
from chartaudit.synthetic.terms import Condition, Drug, Item, Lab
from chartaudit.synthetic.vocabulary import conditions, drugs, items, labs, procedures

INSULIN = Drug("Insulin (Regular) for Hyperkalemia", 10, "UNIT", "IV", item=items.INSULIN_REGULAR)
DIGOXIN = Drug("Digoxin", 0.25, "mg", "PO/NG", "DAILY")
DIGOXIN_LEVEL = Lab(50917, "Digoxin", "ng/mL", 0.5, 2, 1)
HEMOLYSIS_INDEX = Lab(50934, "H", "U", None, None, 0)
BLOOD_FLOW = Item(224144, "Blood Flow (ml/min)", "chartevents", "Dialysis", "ml/min")
OR_SENT = Item(225470, "OR Sent", "procedureevents", "3-Significant Events")
OR_RECEIVED = Item(225469, "OR Received", "procedureevents", "3-Significant Events")
OR_FLUID = Item(226364, "OR Crystalloid Intake", "inputevents", "Fluids/Intake", "mL")
RHABDOMYOLYSIS = Condition("Rhabdomyolysis", "72888 Rhabdomyolysis", "M6282 Rhabdomyolysis")
PRESENTATIONS = (
    (
        "Weakness", conditions.DEHYDRATION,
        "[Four|Five] days of diarrhea and poor intake, with little urine since yesterday.",
        "Volume was replaced in the ICU. Stool studies were unrevealing and the diarrhea [settled|stopped].",
    ),
    (
        "Weakness after a fall", RHABDOMYOLYSIS,
        "Found on the floor by a [neighbor|relative], unable to get up since the night before.",
        "No fracture. Given fluids in the ICU, and the thigh pain [eased|improved] over several days.",
    ),
    (
        "Abdominal pain", conditions.DIVERTICULITIS,
        "Left lower abdominal pain for [three|four] days, treated at home with ibuprofen.",
        "Followed by surgery throughout, at first in the ICU. Diet was advanced [slowly|in steps].",
    ),
)  # fmt: skip
QUIET_ECG = (
    "[ECG showed no peaked T waves or QRS widening|ECG was unchanged from prior, without peaked T waves]."
)
PEAKED_ECG = (
    "[ECG showed peaked T waves|ECG had tall, tented T waves] that were [new|not on the prior tracing]"
)


def episode(
    p: Patient, *, glucose: int | None = None, emar: bool = True, surgical: bool = False
) -> tuple[Admission, float]:
    """An ICU stay with failing kidneys, and the hour of the audited draw."""
    p.reserve("potassium", "glucose", "kidney", "rhythm")
    complaint, condition, history, course = PRESENTATIONS[2] if surgical else p.pick(*PRESENTATIONS)
    a = p.admit(complaint, days=p.between(6, 9), emar=emar)
    a.icu(end=p.between(80, 110))
    a.diagnose(condition, conditions.AKI)
    a.write("hpi", history)
    a.problem(condition.name, course)
    a.course(drugs.HEPARIN_SC, a.admitted + 2)
    hour = p.between(24, 44)
    peak = p.between(2.6, 4.4)
    a.labs(labs.CREATININE, {0.5: peak - 0.8, hour: peak, a.end - 9: p.between(1.2, 1.6)})
    a.labs(labs.POTASSIUM, {0.5: p.between(4.5, 5), hour - 11: p.between(5, 5.3)})
    a.labs(labs.POTASSIUM, {hour + 27: p.between(4.6, 5), a.end - 9: p.between(4, 4.4)})
    a.follow(labs.CREATININE)
    a.follow(labs.POTASSIUM, start=hour + 27)
    a.without("labs", start=hour - 12, end=hour + 14)
    a.draw(labs.GLUCOSE, glucose or p.integer(104, 178), a.at(hour))
    a.draw(labs.BICARBONATE, p.integer(18, 22), a.at(hour))
    a.problem(
        "Kidney injury", f"Creatinine peaked near {peak:.1f} and was [falling|recovering] by discharge."
    )
    if p.chance(0.6):
        a.bill(conditions.HYPERKALEMIA)
    p.ask(k_anchor_time=a.at(hour))
    return a, hour


def potassium(p: Patient, a: Admission, hour: float, anchor: float, changes: dict[float, float]) -> None:
    """The audited result, then changes from it by hours after it."""
    comment = p.pick(None, "VERIFIED.  NOT HEMOLYZED.", labs.NOT_HEMOLYZED, "VERIFIED.")
    a.lab(labs.POTASSIUM, anchor, hour, comment=comment, delay=p.between(0.3, 0.6), role="anchor")
    for hours, change in changes.items():
        test = p.pick(labs.POTASSIUM, labs.POTASSIUM, labs.GAS_POTASSIUM)
        a.lab(test, anchor + change, hour + hours + p.between(0, 0.2, 2))


def falling(p: Patient) -> dict[float, float]:
    return {2.5: -p.between(0.5, 0.8), 5.5: -p.between(0.9, 1.1), 13: -1.3}


def dose(p: Patient, a: Admission, drug: Drug, at: float) -> None:
    """Charted in eMAR, in the ICU's inputs, or in both."""
    where = p.pick("both", "both", "emar", "inputs") if a.plan["emar"] else "inputs"
    if where == "inputs":
        a.prescribe(drug, at - 0.2)
    else:
        a.give(drug, at)
    if where != "emar":
        a.push(drug, at, 50 if drug == drugs.DEXTROSE_50 else None)


def shift(p: Patient, a: Admission, at: float) -> None:
    dose(p, a, drugs.DEXTROSE_50, at)
    dose(p, a, INSULIN, at + 0.05)
    a.chart(items.FINGERSTICK, p.integer(110, 190), at + 1)


def tell(a: Admission, text: str, role: str | None = None) -> None:
    opening = "[Potassium rose in the ICU|Potassium was found to be high in the ICU] as the kidneys worsened."
    ending = "[It was normal for several days before discharge|A low-potassium diet was advised]."
    a.problem(a.dice.pick("Hyperkalemia", "Electrolytes"), f"{opening} {text} {ending}", role=role)


@story("yes", cases=2)
def calcium_then_insulin(p: Patient) -> None:
    a, hour = episode(p)
    potassium(p, a, hour, p.each(6.5, 7.1), falling(p))
    dose(p, a, drugs.CALCIUM_GLUCONATE, hour + p.each(3.7, 0.7))
    shift(p, a, hour + p.between(0.9, 1.4))
    a.give(drugs.POLYSTYRENE, hour + 3, p.each("Administered", "Not Given"))
    tell(a, "[Managed medically|Treated with the usual measures], with nephrology following.")


@story("yes", cases=2)
def insulin_alone_at_a_high_glucose(p: Patient) -> None:
    p.history(conditions.DIABETES_2)
    a, hour = episode(p, glucose=p.each(238, 342))
    potassium(p, a, hour, p.between(6.6, 6.9), falling(p))
    a.chart(items.FINGERSTICK, p.each(274, 361), hour + 0.8, role="context")
    dose(p, a, drugs.CALCIUM_GLUCONATE, hour + 0.9)
    dose(p, a, INSULIN, hour + 1.1)
    a.chart(items.FINGERSTICK, p.integer(170, 220), hour + 2.5)
    tell(a, f"{PEAKED_ECG}. [Treated medically|Temporized], and telemetry stayed quiet.")


@story("yes", cases=2)
def calcium_and_dialysis(p: Patient) -> None:
    p.history(conditions.CKD_4)
    a, hour = episode(p)
    potassium(p, a, hour, p.between(6.7, 7.3), {1.2: 0.1, 7: -2, 14: -1.8})
    dose(p, a, drugs.CALCIUM_GLUCONATE, hour + 0.8)
    start = hour + p.each(2.1, 3.2)
    if p.variant:
        for at in a.every(1, start, start + 20):
            a.chart(BLOOD_FLOW, 200, at)
    else:
        a.perform(items.HEMODIALYSIS, start, start + 3)
        a.operate(procedures.HEMODIALYSIS, start)
    tell(
        a, "Nephrology saw the patient at the bedside and a temporary line was placed, [later|since] removed."
    )


@story("yes", cases=2)
def stepped_up_after_no_response(p: Patient) -> None:
    a, hour = episode(p)
    potassium(p, a, hour, p.each(6.6, 6.3), {3: -0.1, 7: -0.3, 13: -1.2})
    dose(p, a, drugs.CALCIUM_GLUCONATE, hour + 0.7)
    shift(p, a, hour + 1)
    again = hour + p.each(4.4, 8.2)
    shift(p, a, again)
    dose(p, a, drugs.FUROSEMIDE.but(80), again + 0.3)
    tell(a, "It was [slow to come down|stubborn at first], and nephrology was consulted.")


@story("yes", cases=2)
def moderate_after_a_hemolysed_result(p: Patient) -> None:
    a, hour = episode(p)
    a.lab(labs.POTASSIUM, p.between(7, 7.6), hour - p.between(1.5, 2.5), comment=labs.HEMOLYZED)
    potassium(p, a, hour, p.each(6.4, 6.1), falling(p))
    shift(p, a, hour + p.between(1, 1.8))
    a.perform(items.EKG, hour + 0.7)
    if p.variant:
        dose(p, a, drugs.CALCIUM_GLUCONATE, hour + 0.9)
    tell(a, f"{p.each(QUIET_ECG, PEAKED_ECG + '.')} Managed medically.")


@story("yes", cases=2)
def calcium_withheld_for_digoxin(p: Patient) -> None:
    p.history(conditions.ATRIAL_FIBRILLATION)
    a, hour = episode(p)
    a.home(DIGOXIN, inpatient=False, discharge=False)
    a.lab(DIGOXIN_LEVEL, p.between(3.4, 4.6), hour - 11)
    potassium(p, a, hour, p.between(6.5, 6.8), falling(p))
    shift(p, a, hour + 0.9)
    reason = p.each(
        "**Toxicology advised against IV calcium because digoxin had built up to a toxic level.**",
        "**With a toxic digoxin level, cardiology asked that calcium be avoided for fear of arrhythmia.**",
    )
    tell(a, f"{reason} Otherwise managed medically.", "context")
    p.absent("calcium")


@story("no", cases=2)
def calcium_ordered_and_not_given(p: Patient) -> None:
    a, hour = episode(p)
    potassium(p, a, hour, p.each(6.5, 7), falling(p))
    a.prescribe(drugs.CALCIUM_GLUCONATE, hour + 0.7)
    a.give(drugs.CALCIUM_GLUCONATE, hour + 1.6, "Not Given", role="treatment")
    shift(p, a, hour + 1)
    tell(a, "[The usual medications were ordered|Orders were placed promptly], with nephrology following.")


@story("no", cases=2)
def calcium_after_the_window(p: Patient) -> None:
    a, hour = episode(p)
    potassium(p, a, hour, p.between(6.7, 7.1), falling(p))
    shift(p, a, hour + 1.2)
    late = hour + p.each(4.3, 5.1)
    a.prescribe(drugs.CALCIUM_GLUCONATE, hour + 1)
    a.give(drugs.CALCIUM_GLUCONATE, late, "Delayed Administered")
    a.push(drugs.CALCIUM_GLUCONATE, late)
    tell(
        a,
        "[Received calcium gluconate and insulin/dextrose|Given calcium, insulin and D50], with good effect.",
    )


@story("no", cases=2)
def only_a_binder_to_lower_it(p: Patient) -> None:
    a, hour = episode(p)
    potassium(p, a, hour, p.between(6.6, 6.9), {3.5: -0.2, 7.3: -0.6, 14: -1.3})
    dose(p, a, drugs.CALCIUM_GLUCONATE, hour + 0.9)
    a.give(drugs.POLYSTYRENE, hour + p.between(1.2, 2))
    a.give(drugs.POLYSTYRENE, hour + 8)
    if p.variant:
        a.prescribe(INSULIN, hour + 0.8)
        a.give(INSULIN, hour + 2, "Not Given", role="treatment")
    tell(a, f"{PEAKED_ECG}. [Treated medically|Managed with medications], and telemetry stayed quiet.")


@story("no", cases=2)
def insulin_alone_at_a_normal_glucose(p: Patient) -> None:
    p.history(conditions.DIABETES_2)
    a, hour = episode(p, glucose=p.each(132, 262))
    a.chart(items.FINGERSTICK, p.integer(290, 340), hour - 6)
    potassium(p, a, hour, p.between(6.5, 6.9), falling(p))
    dose(p, a, drugs.CALCIUM_GLUCONATE, hour + 0.8)
    a.chart(items.FINGERSTICK, p.each(121, 196), hour + 1.4)
    dose(p, a, INSULIN, hour + 1.6)
    a.chart(items.FINGERSTICK, p.each(49, 88), hour + 3.2)
    if not p.variant:
        dose(p, a, drugs.DEXTROSE_50, hour + 3.3)
    tell(a, f"{QUIET_ECG} [Treated medically|Temporized], with good effect.")


@story("no", cases=2)
def ecg_changes_without_calcium(p: Patient) -> None:
    a, hour = episode(p)
    potassium(p, a, hour, p.between(6.1, 6.4), falling(p))
    a.perform(items.EKG, hour + 0.7)
    shift(p, a, hour + p.between(1, 1.6))
    blamed = "[and were put down to the potassium|and were felt to reflect the potassium]"
    tell(a, f"At the first high value, **{PEAKED_ECG} {blamed}.** Managed medically.", "context")
    p.absent("calcium")


@story("no", cases=2)
def no_response_and_nothing_more(p: Patient) -> None:
    a, hour = episode(p)
    potassium(p, a, hour, p.each(6.6, 6.3), {3: -0.2, 7: p.each(-0.4, 0.1), 16: 0.1, 20: -0.9})
    dose(p, a, drugs.CALCIUM_GLUCONATE, hour + 0.7)
    shift(p, a, hour + 1)
    shift(p, a, hour + 17)
    dose(p, a, drugs.FUROSEMIDE.but(80), hour + 17.3)
    tell(a, "It was [slow to come down|stubborn at first], and took more than one round of treatment.")


@story("lack_of_data", cases=2)
def the_anchor_is_hemolysed(p: Patient) -> None:
    a, hour = episode(p)
    comment = p.each(labs.HEMOLYZED, "___")
    a.lab(labs.POTASSIUM, p.between(6.6, 7.2), hour, comment=comment, role="anchor")
    a.lab(labs.POTASSIUM, p.between(5.2, 5.4), hour + p.between(5, 7))
    if p.variant:
        a.draw(HEMOLYSIS_INDEX, 264, a.at(hour), role="context")
        dose(p, a, drugs.CALCIUM_GLUCONATE, hour + 1.3)
        shift(p, a, hour + 1.5)
    tell(a, f"{QUIET_ECG} Levels were followed closely.")


@story("lack_of_data", cases=1)
def taken_to_surgery(p: Patient) -> None:
    a, hour = episode(p, surgical=True)
    potassium(p, a, hour, p.between(6.6, 6.9), {2: -0.9, 5: -1.6, 13: -1.5})
    a.perform(OR_SENT, hour + 0.4)
    a.perform(OR_RECEIVED, hour + 4.6)
    a.transfuse(hour + 4.7, OR_FLUID, 2200)
    a.without("vitals", start=hour + 0.4, end=hour + 4.6)
    a.operate(procedures.SIGMOIDECTOMY, hour + 1)
    tell(a, "This was on the day of an urgent sigmoid resection for perforation.")


@story("lack_of_data", cases=1)
def ordered_in_an_admission_without_emar(p: Patient) -> None:
    a, hour = episode(p, emar=False)
    potassium(p, a, hour, p.between(6.6, 6.9), falling(p))
    dose(p, a, drugs.CALCIUM_GLUCONATE, hour + 0.8)
    a.prescribe(drugs.ALBUTEROL.but(4), hour + 0.8, role="treatment")
    a.prescribe(drugs.POLYSTYRENE, hour + 0.9)
    tell(a, "[The usual medications were ordered|Orders were placed promptly], with nephrology following.")


@story("ambiguous", cases=2)
def normal_again_without_treatment(p: Patient) -> None:
    a, hour = episode(p)
    anchor = p.each(7.2, 6.6)
    a.lab(labs.POTASSIUM, anchor, hour, role="anchor")
    a.lab(p.each(labs.GAS_POTASSIUM, labs.POTASSIUM), p.between(4.7, 5.1), hour + p.each(1.3, 2.8))
    a.lab(labs.POTASSIUM, p.between(4.8, 5.1), hour + 12)
    tell(a, "Levels were [followed closely|checked often], with nephrology following.")
