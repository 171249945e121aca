"""Was every charted unit of red cells justified, by its hemoglobin or by a recorded reason?"""

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.record import Row
from chartaudit.synthetic.stay import CVICU, SICU
from chartaudit.synthetic.story import story
from chartaudit.synthetic.terms import Condition, Drug, Item
from chartaudit.synthetic.vocabulary import conditions, drugs, items, labs, procedures

DECIDING = ("blood", "arteries", "heart_failure", "vital_signs", "life_support", "fluids", "procedures")
LEUKEMIA = Condition(
    "Acute myeloid leukemia",
    "20500 Acute myeloid leukemia, without mention of having achieved remission",
    "C9200 Acute myeloblastic leukemia, not having achieved remission",
)
CHEST_TUBE = Item(226588, "Chest Tube #1", "outputevents", "Output", "mL")
OR_CRYSTALLOID = Item(226364, "OR Crystalloid Intake", "inputevents", "Fluids/Intake", "mL")

Illness = tuple[str, Condition, Drug, str, str]
PNEUMONIA = (
    "Cough, Fever", conditions.PNEUMONIA, drugs.CEFTRIAXONE,
    "[Four days|A week] of productive cough and chills.",
    "Needed high-flow oxygen at first, and was weaned to room air on ceftriaxone.",
)  # fmt: skip
KIDNEY_INFECTION = (
    "Flank pain, Fever", conditions.PYELONEPHRITIS, drugs.CEFTRIAXONE,
    "[Two|Three] days of dysuria, then rigors and [left|right] flank pain.",
    "Watched in the ICU for high fevers, which [settled|cleared] on ceftriaxone.",
)  # fmt: skip
PANCREATITIS = (
    "Abdominal pain", conditions.PANCREATITIS, drugs.ACETAMINOPHEN,
    "[Two days|A day] of epigastric pain going through to the back, with vomiting.",
    "Managed in the ICU with fluids and bowel rest. Eating before discharge.",
)  # fmt: skip
ONE_UNIT = "[Received|Was given|Was transfused] [one unit of red cells|1u pRBC|a unit of packed cells]"
BUMPED = "[Counts rose as expected and held|The count responded, and stayed there|Appropriate bump]."
WELL = (
    "[Comfortable, with no chest pain, dyspnea or lightheadedness|"
    "Denied dizziness, angina and breathlessness on exertion|Up in a chair without symptoms]"
)


def medical(p: Patient, illness: Illness | None = None) -> tuple[Admission, float]:
    """A medical ICU admission, and the hour of its transfusion."""
    p.reserve(*DECIDING)
    complaint, condition, drug, history, course = illness or p.pick(PNEUMONIA, KIDNEY_INFECTION, PANCREATITIS)
    a = p.admit(complaint, days=p.between(6.5, 9))
    a.icu(end=p.between(90, 115))
    a.diagnose(condition)
    if "Fever" in complaint:
        a.triage(temperature=p.between(101.2, 103), heartrate=p.integer(96, 112))
    a.write("hpi", history)
    a.problem(condition.name, course)
    a.course(drug, a.admitted + 1, 120)
    return a, p.between(54, 66)


def heart_failure(p: Patient) -> tuple[Admission, float]:
    p.history(conditions.SYSTOLIC_HEART_FAILURE)
    return medical(p)


def bypass(p: Patient) -> tuple[Admission, float]:
    p.reserve(*DECIDING)
    p.history(conditions.CORONARY_DISEASE)
    a = p.admit(
        "Exertional angina", hour=7, ed=0, days=p.between(6.5, 9), service="CSURG",
        type="SURGICAL SAME DAY ADMISSION",
    )  # fmt: skip
    a.icu(6, p.between(90, 115), CVICU)
    a.diagnose(conditions.CORONARY_DISEASE, conditions.BLOOD_LOSS_ANEMIA)
    a.operate(procedures.CABG, 1.5, role="limit")
    a.transfuse(7, OR_CRYSTALLOID, 100 * p.integer(22, 32))
    for hour in a.every(2, 7, 40):
        a.output(CHEST_TUBE, 10 * p.integer(1, 5), hour)
    a.lab(labs.HEMOGLOBIN, p.between(11.2, 12.6), 0.5)
    a.write("hpi", "Catheterization for angina showed [left main|three-vessel] disease. Admitted for bypass.")
    a.problem("CABG", "Extubated on the evening of surgery. Chest tubes came out on the second day.")
    return a, p.between(54, 66)


def hip(p: Patient) -> tuple[Admission, float]:
    p.reserve(*DECIDING)
    p.age = p.integer(72, 88)
    a = p.admit("Fall, Hip pain", days=p.between(6.5, 9), service="ORTHO", disposition="REHAB")
    a.icu(12, p.between(90, 115), SICU)
    a.diagnose(conditions.HIP_FRACTURE, conditions.BLOOD_LOSS_ANEMIA)
    a.operate(procedures.HIP_REPLACEMENT, 9, role="limit")
    a.lab(labs.HEMOGLOBIN, p.between(10.8, 11.8), 0.5)
    a.write("hpi", "Tripped [on a rug|on the stairs] and could not bear weight on the right leg.")
    a.problem(
        "Hip fracture", "Replaced without difficulty. Kept in the ICU for oxygen. The wound stayed dry."
    )
    return a, p.between(54, 66)


def unit(p: Patient, a: Admission, at: float) -> Row:
    a.order("Blood Bank", "Red Cell Product Order", at - p.between(0.3, 0.7))
    return a.transfuse(at, ml=p.pick(350, 350, 375, 282), hours=p.pick(1, 1.5, 2), role="transfusion")


def drift(p: Patient, a: Admission, at: float, level: float) -> None:
    """Hemoglobin sinks slowly to this level, which is last measured shortly before the hour."""
    if labs.HEMOGLOBIN not in a.measured:
        a.lab(labs.HEMOGLOBIN, level + p.between(1.3, 1.8), 0.5)
    a.labs(labs.HEMOGLOBIN, {14: level + p.between(0.9, 1.3), at - p.between(11, 16): level + 0.4})
    a.lab(labs.HEMOGLOBIN, level, at - p.between(1.2, 3.5), role="pre_transfusion")
    a.follow(labs.HEMOGLOBIN, end=at - 18)


def recover(p: Patient, a: Admission, at: float, level: float) -> None:
    a.labs(
        labs.HEMOGLOBIN, {at + p.between(3.5, 5): level, at + p.between(70, 80): level + p.between(0, 0.5)}
    )
    a.follow(labs.HEMOGLOBIN, start=at + 7)


def transfused(p: Patient, a: Admission, at: float, level: float) -> Row:
    """One unit at this hemoglobin, in a slow anemia."""
    drift(p, a, at, level)
    recover(p, a, at, level + p.between(0.8, 1.3))
    return unit(p, a, at)


def anemia(a: Admission, text: str, role: str | None = None) -> None:
    if conditions.BLOOD_LOSS_ANEMIA not in a.billed:
        a.diagnose(conditions.ANEMIA)
    a.problem("[Anemia|Heme]", text, role=role)


@story("yes", cases=2)
def under_the_general_limit(p: Patient) -> None:
    """One bag is split by a change of rate, with a higher result drawn in between."""
    a, at = medical(p)
    first = transfused(p, a, at, p.each(6.9, 6.5))
    if p.each(True, False):
        first |= {"endtime": a.at(at + 1), "amount": 150, "rate": 150, "statusdescription": "ChangeDose/Rate"}
        a.transfuse(at + 1, ml=200, hours=2)["linkorderid"] = first["linkorderid"]
        a.lab(labs.GAS_HEMOGLOBIN, 7.2, at + 0.9)
    anemia(a, f"Put down to inflammation and blood draws. {WELL}. {ONE_UNIT}. {BUMPED}")


@story("yes", cases=1)
def only_hemoglobin_is_an_emergency_lab(p: Patient) -> None:
    a, _ = medical(p)
    a.lab(labs.HEMOGLOBIN, p.between(5.6, 6.3), 0.6, role="pre_transfusion")
    a.without("labs", start=3, end=a.admitted + 6)
    unit(p, a, a.admitted + 1)
    unit(p, a, a.admitted + 3.2)
    recover(p, a, a.admitted + 3.2, p.between(7.8, 8.3))
    anemia(a, f"Long-standing, with low iron stores. Stool was brown. {WELL}. Given two units. {BUMPED}")


@story("yes", cases=3)
def under_a_higher_limit(p: Patient) -> None:
    setting, level = p.each((bypass, 7.3), (hip, 7.8), (heart_failure, 7.7))
    a, at = setting(p)
    transfused(p, a, at, level)
    anemia(a, f"Drifted down over several days without any sign of bleeding. {WELL}. {ONE_UNIT}. {BUMPED}")


@story("yes", cases=1)
def coronary_disease_only_in_the_history(p: Patient) -> None:
    p.takes(drugs.ASPIRIN)
    a, at = medical(p)
    transfused(p, a, at, p.between(7.4, 7.8))
    a.write("pmh", "CAD, with an inferior MI and a stent to the RCA in ___", role="limit")
    anemia(a, f"Thought to be from acute illness. No melena. {WELL}. {ONE_UNIT}. {BUMPED}")


@story("yes", cases=1)
def fast_fall_from_a_bleed(p: Patient) -> None:
    a, at = medical(p)
    a.labs(labs.HEMOGLOBIN, {0.5: 11.9, at - 12: 11.2})
    a.follow(labs.HEMOGLOBIN, end=at - 14)
    a.lab(labs.HEMOGLOBIN, 8.3, at - 1, role="pre_transfusion")
    a.trend(at - 3, at + 3, heartrate=112, sbp=104)
    unit(p, a, at)
    recover(p, a, at, 8.9)
    a.diagnose(conditions.GI_BLEED, conditions.BLOOD_LOSS_ANEMIA)
    a.operate(procedures.UPPER_ENDOSCOPY, at + 5)
    anemia(
        a, f"**Passed two large melenic stools in the ICU.** {ONE_UNIT}. Endoscopy found an ulcer.", "reason"
    )


@story("yes", cases=1)
def on_a_vasopressor(p: Patient) -> None:
    a, at = medical(p)
    transfused(p, a, at, p.between(7.4, 7.9))
    a.trend(at - 8, at + 1, sbp=84, heartrate=116)
    a.infuse(drugs.NOREPINEPHRINE, at - 5, at + 14, 0.12, "mcg/kg/min", role="reason")
    a.problem("Hypotension", "Pressures fell on the third day and needed support overnight.")
    anemia(a, f"Thought to be from acute illness. No source of bleeding was seen. {ONE_UNIT}. {BUMPED}")


@story("yes", cases=3)
def reason_only_in_the_summary(p: Patient) -> None:
    a, at = medical(p)
    transfused(p, a, at, p.each(7.4, 8.2, 7.7))
    reason = p.each(
        "On the third day **became lightheaded and breathless on standing, which the team put down "
        "to the low count**",
        "On the third day **had crushing chest pain with new lateral ST depressions, and cardiology treated "
        "it as an acute coronary syndrome** and asked for blood that day",
        "On the third day **a brisk posterior nosebleed ran for hours despite packing**, and had not "
        "stopped when blood was hung",
    )
    anemia(a, f"No melena or hemolysis. {reason}. {ONE_UNIT}. {BUMPED}", "reason")
    if p.each(False, True, False):
        a.labs(labs.TROPONIN_T, {at - 3: 0.21, at + 4: 0.48, at + 13: 0.39})
        a.course(drugs.ASPIRIN, at - 2)


@story("no", cases=2)
def leukemia_at_or_over_the_limit(p: Patient) -> None:
    p.history(LEUKEMIA)
    p.usual(labs.PLATELETS, p.between(55, 90))
    a, at = medical(p)
    transfused(p, a, at, p.each(7.0, 7.6))
    anemia(
        a, f"From marrow disease. No bleeding. **{WELL}.** {ONE_UNIT} to keep it near 8. {BUMPED}", "reason"
    )


@story("no", cases=3)
def bleed_billed_but_long_past(p: Patient) -> None:
    a, at = medical(p)
    transfused(p, a, at, p.between(7.3, 8.2))
    a.bill(conditions.BLOOD_LOSS_ANEMIA)
    past = p.each(
        "Had an upper GI bleed with shock last year, from an ulcer since healed",
        "GI bleeding was considered, given melena during an admission elsewhere in ___",
        "A retroperitoneal bleed was raised on rounds, and dismissed after examination",
    )
    anemia(a, f"{past}. **Stools were brown, and no bleeding was found.** {WELL}. {ONE_UNIT}.", "reason")


@story("no", cases=2)
def second_unit_after_the_count_had_recovered(p: Patient) -> None:
    a, at = medical(p)
    drift(p, a, at, p.between(6.3, 6.8))
    unit(p, a, at)
    a.lab(
        p.each(labs.HEMOGLOBIN, labs.GAS_HEMOGLOBIN),
        level := p.between(7.6, 7.9),
        at + 4,
        role="pre_transfusion",
    )
    unit(p, a, second := at + p.between(6, 9))
    recover(p, a, second, level + 1)
    anemia(
        a,
        f"Reached a nadir under 7, with no bleeding. **{WELL}.** Given two units in all. {BUMPED}",
        "reason",
    )


@story("no", cases=3)
def over_a_surgical_limit(p: Patient) -> None:
    setting, level = p.each((bypass, 7.8), (bypass, 7.5), (hip, 8.3))
    a, at = setting(p)
    transfused(p, a, at, level)
    anemia(
        a, f"Expected after surgery, with no further loss. **{WELL}.** {ONE_UNIT} ahead of therapy.", "reason"
    )


@story("no", cases=2)
def shock_had_already_resolved(p: Patient) -> None:
    """Neither the rhythm nor the family history raises the limit."""
    p.history(conditions.HYPERTENSION, conditions.ATRIAL_FIBRILLATION)
    a, at = medical(p)
    transfused(p, a, at, p.between(7.3, 7.8))
    a.trend(0, a.admitted + 3, sbp=84, heartrate=114)
    a.infuse(drugs.NOREPINEPHRINE, a.admitted + 0.5, at - p.each(9, 22), 0.08, "mcg/kg/min")
    a.diagnose(conditions.SEPTIC_SHOCK)
    a.write("family", "[Father|A brother] had coronary disease and died of a myocardial infarction.")
    a.problem("Septic shock", "Needed norepinephrine from admission, and weaned off it steadily.")
    anemia(a, f"No bleeding. **Once off pressors and feeling well,** was given one unit. {BUMPED}", "reason")


@story("lack_of_data", cases=2)
def operating_room_total(p: Patient) -> None:
    """The last result before the entry suggests no in one case, and yes in the other."""
    a, _ = bypass(p)
    a.labs(labs.GAS_HEMOGLOBIN, p.each({3: 8.4, 5.2: 10.1}, {3: 8.8, 4.6: 7.2}))
    a.transfuse(7, items.OR_RED_CELLS, p.each(700, 350), role="transfusion")
    recover(p, a, 7, p.between(9.2, 9.9))
    anemia(a, f"Had red cells in the operating room; see the anesthesia record. {WELL} afterwards.")


@story("lack_of_data", cases=1)
def last_hemoglobin_too_old(p: Patient) -> None:
    a, at = medical(p)
    a.labs(labs.HEMOGLOBIN, {0.5: 7.9, at - p.between(26, 30): 7.2}, role="context")
    a.without("labs", start=at - 25, end=at + 2)
    unit(p, a, at)
    recover(p, a, at, 8.1)
    anemia(a, f"Put down to inflammation. Blood draws were difficult for a time. {ONE_UNIT}. {BUMPED}")
    p.absent("hemoglobin")


@story("lack_of_data", cases=1)
def ordered_but_not_charted(p: Patient) -> None:
    a, at = medical(p)
    a.labs(labs.HEMOGLOBIN, {0.5: 8.6, at - 2: 7.3, at + 50: 7.6})
    a.follow(labs.HEMOGLOBIN)
    a.order("Blood Bank", "Red Cell Product Order", at, role="context")
    anemia(a, f"Put down to inflammation and blood draws. {WELL}. Consented, and crossmatched for one unit.")
    p.absent("red_cells")


@story("ambiguous", cases=2)
def drawn_straight_after_litres_of_fluid(p: Patient) -> None:
    a, _ = medical(p, PANCREATITIS)
    drawn, level = a.admitted + p.between(7, 9), p.each(6.8, 6.7)
    a.lab(labs.HEMOGLOBIN, level + p.between(1.5, 1.8), 0.5, role="context")
    for bag in range(4):
        a.infuse(drugs.LACTATED_RINGERS, drawn - 5 + 1.2 * bag, drawn - 4 + 1.2 * bag, 1000, role="context")
    a.lab(labs.HEMOGLOBIN, level, drawn, role="pre_transfusion")
    unit(p, a, drawn + 1.5)
    recover(p, a, drawn + 1.5, level + 2)
    anemia(
        a, f"Chronic, and lower after the first hours in the ICU. No bleeding was seen. {ONE_UNIT}. {BUMPED}"
    )
