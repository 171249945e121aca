"""Did the first level of care for pneumonia fit the CURB-65 score on arrival?"""

from typing import Literal

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.story import story
from chartaudit.synthetic.vocabulary import conditions, drugs, exams, items, labs, microbes

DECIDING = (
    "infection", "vital_signs", "kidney", "mental_state", "plain_imaging", "imaging", "life_support",
    "goals_of_care",
)  # fmt: skip
DRAWN = 0.6
STEP_DOWN = "Medicine/Cardiology Intermediate"
LUCID = "[Alert and fully oriented|Oriented to person, place and date, gives a clear history]."
MUDDLED = "[Does not know the place or the month|Disoriented and inattentive], which family say is new."
TO_WARD = "[Admitted to the medical floor|Went from the ED to a general ward]."
TO_ICU = "[Admitted to the ICU for monitoring|Sent from the ED to the unit to be watched overnight]."


def arrives(
    p: Patient,
    place: Literal["ward", "icu", "step-down"],
    age: int,
    urea: int | None,
    breaths: int,
    pressure: tuple[int, int] | None = None,
    mind: str = LUCID,
    verbal: int = 5,
    why: str | None = None,
) -> Admission:
    """Pneumonia on arrival. `verbal` is the first GCS in an ICU, and `why` what is said of the placement."""
    p.reserve(*DECIDING)
    p.age = age
    a = p.admit(
        "[Dyspnea|Cough, Fever|Fever, Weakness|Productive cough]", days=p.between(5, 8), ed=p.between(3, 5),
        ward=STEP_DOWN if place == "step-down" else "Medicine",
    )  # fmt: skip
    a.diagnose(conditions.PNEUMONIA)
    systolic, diastolic = pressure or (p.integer(112, 142), p.integer(66, 82))
    a.triage(
        temperature=p.between(100.2, 102.4), heartrate=p.integer(92, 116), resprate=breaths,
        o2sat=p.integer(93, 95), sbp=systolic, dbp=diastolic, role="vitals",
    )  # fmt: skip
    if urea:
        a.lab(labs.BUN, urea, DRAWN, role="urea")
        a.lab(labs.BUN, p.integer(12, 17), p.between(96, 110))
        a.follow(labs.BUN)
    a.labs(labs.WBC, {DRAWN: p.between(11, 18), 115: p.between(6, 9.5)})
    a.follow(labs.WBC)
    lobe = p.word("[right lower|left lower|right middle|right upper] lobe")
    a.image(
        exams.CHEST_XRAY,
        p.between(1, 2.5),
        f"[Consolidation|Opacity] in the {lobe}, in keeping with pneumonia.",
    )
    a.culture(microbes.BLOOD, 1)
    a.dispense(drugs.CEFTRIAXONE, 2)
    a.course(drugs.CEFTRIAXONE, 26, 118)
    a.course(drugs.AZITHROMYCIN, a.admitted + 1, 72)
    a.write("hpi", "[Three|Four] days of [cough with green sputum|cough, chills and breathlessness].")
    a.write("exam", f"LUNGS: Crackles over the {lobe}.\nNEURO: **{mind}**", role="confusion")
    if place == "icu":
        stay = a.icu(end=p.between(40, 70))
        a.gcs(stay.start + 0.4, verbal=verbal)
        a.gcs(stay.start + 24)
    placed = why or (TO_ICU if place == "icu" else TO_WARD)
    a.problem("Pneumonia", f"**{placed}** Treated with ceftriaxone and azithromycin.", role="reason")
    return a


def old(p: Patient) -> int:
    return p.integer(68, 88)


def young(p: Patient) -> int:
    return p.integer(38, 62)


def high(p: Patient) -> int:
    return p.integer(26, 46)


def worsens(a: Admission, at: float) -> None:
    """Values that would score, long after arrival."""
    a.lab(labs.BUN, 34, at)
    a.vitals(at, resprate=34, sbp=98, dbp=54, heartrate=118, o2sat=92)


@story("yes", cases=2)
def mild_and_on_a_ward(p: Patient) -> None:
    a = arrives(p, "ward", p.each(young(p), old(p)), p.integer(10, 17), p.integer(18, 24))
    if p.each(True, False):
        a.bill(conditions.SEPSIS)


@story("yes", cases=2)
def on_a_ward_until_a_later_decline(p: Patient) -> None:
    a = arrives(p, "ward", old(p), p.each(16, 24), p.integer(20, 26))
    stay = a.icu(start=p.between(20, 30), end=90)
    worsens(a, stay.start + 0.5)
    a.gcs(stay.start + 0.5, verbal=4)
    a.diagnose(conditions.RESPIRATORY_FAILURE)
    a.problem("Hypoxemia", "The next day, grew breathless and muddled, and moved to the ICU.", role="context")


@story("yes", cases=1)
def just_short_of_three_thresholds(p: Patient) -> None:
    arrives(p, "ward", old(p), 19, 29, (90, 61), MUDDLED)


@story("yes", cases=2)
def severe_and_in_intensive_care(p: Patient) -> None:
    arrives(p, "icu", old(p), high(p), p.integer(30, 36), p.each((104, 56), None), MUDDLED, verbal=4)


@story("yes", cases=1)
def severe_and_in_step_down(p: Patient) -> None:
    arrives(p, "step-down", old(p), high(p), 32, (102, 54), why="Admitted to a monitored bed.")


@story("yes", cases=1)
def low_score_but_ventilated(p: Patient) -> None:
    p.history(conditions.COPD)
    a = arrives(p, "icu", young(p), 14, 26)
    a.panel(2, {labs.PH: 7.24, labs.PCO2: 72})
    a.perform(items.NONINVASIVE_VENTILATION, a.admitted + 0.3, a.admitted + 14, role="reason")
    a.problem("COPD", "Retained CO2, and came off the mask by the next day.")


@story("yes", cases=2)
def severe_but_intensive_care_was_declined(p: Patient) -> None:
    why = p.each(
        "The ICU team came, but the proxy, following a living will, chose treatment on the floor only.",
        "Has long said no to any intensive care, and the family held to that, so went to the ward.",
    )
    arrives(p, "ward", old(p), high(p), p.integer(31, 36), p.each(None, (100, 52)), MUDDLED, why=why)


@story("yes", cases=1)
def low_score_with_a_reason_only_in_the_note(p: Patient) -> None:
    why = "Coughed up a cupful of blood in the ED, and went to the ICU in case the airway needed securing."
    arrives(p, "icu", young(p), 15, 22, why=why)


@story("yes", cases=1)
def dementia_at_its_usual_level(p: Patient) -> None:
    p.history(conditions.DEMENTIA)
    a = arrives(
        p, "ward", old(p), high(p), 32, mind="Oriented to self only, exactly as usual per the daughter."
    )
    a.write("condition", "Mental Status: Confused - always.\nLevel of Consciousness: Alert and interactive.")


@story("no", cases=3)
def severe_and_on_a_ward(p: Patient) -> None:
    why = p.each(None, "The ICU was full, so went to the floor.", None)
    a = arrives(p, "ward", old(p), high(p), p.integer(31, 36), (p.integer(94, 104), 52), MUDDLED, why=why)
    if p.each(False, False, True):
        a.icu(start=p.between(16, 24), end=80)
        a.problem("Hypoxemia", "Moved to the ICU the next day as oxygen needs rose.", role="context")


@story("no", cases=2)
def exactly_at_four_thresholds_then_better(p: Patient) -> None:
    a = arrives(p, "ward", p.each(65, 71), 20, 30, (108, 60))
    a.trend(0.9, a.admitted, resprate=24, sbp=118, dbp=68)
    a.lab(labs.BUN, 16, p.between(9, 13))


@story("no", cases=2)
def confusion_only_in_the_note_makes_four(p: Patient) -> None:
    a = arrives(p, "ward", old(p), high(p), p.integer(30, 34), mind=MUDDLED)
    if p.each(True, False):
        a.bill(conditions.DNR)
        a.problem("Code status", "DNR, but wants every other treatment, the ICU included.", role="reason")


@story("no", cases=2)
def mild_and_in_intensive_care(p: Patient) -> None:
    a = arrives(p, "icu", p.each(young(p), old(p)), p.integer(10, 17), p.integer(18, 24))
    a.write("pmh", p.each("Pneumonia needing intubation in ___", "GI bleed in ___, with an ICU stay"))
    a.problem("Oxygenation", "[Comfortable on room air|Never needed more than 1 L]. Pressures were steady.")


@story("no", cases=2)
def mild_on_arrival_and_billed_as_severe(p: Patient) -> None:
    a = arrives(p, "icu", p.each(old(p), young(p)), p.integer(12, 18), p.integer(20, 24))
    a.bill(p.each(conditions.RESPIRATORY_FAILURE, conditions.SEVERE_SEPSIS))
    worsens(a, p.between(28, 36))
    a.problem(
        "Fever", "Comfortable for the first day. A rigor on the second passed with fluids.", role="context"
    )


@story("lack_of_data", cases=1)
def urea_would_decide_and_came_late(p: Patient) -> None:
    a = arrives(p, "ward", old(p), None, 32, (106, 56))
    a.without("labs", end=14)
    a.lab(labs.BUN, 22, 15, role="context")
    a.follow(labs.BUN, start=15)
    p.absent("urea")


@story("lack_of_data", cases=1)
def confusion_would_decide_and_there_is_no_summary(p: Patient) -> None:
    arrives(p, "ward", old(p), high(p), 32).no_summary()


@story("lack_of_data", cases=1)
def pneumonia_began_in_hospital(p: Patient) -> None:
    p.reserve(*DECIDING)
    a = p.admit("Abdominal pain", days=p.between(7, 8))
    a.diagnose(conditions.PANCREATITIS, conditions.PNEUMONIA)
    a.lab(labs.LIPASE, 1840, DRAWN)
    a.image(exams.CHEST_XRAY, 2, role="pneumonia")
    a.image(exams.CHEST_XRAY, 104, "New right lower lobe consolidation.", indication="new fever")
    a.course(drugs.CEFEPIME, 106)
    a.write("hpi", "A day of epigastric pain and vomiting. No cough or fever.")
    a.problem("Pancreatitis", "Settled with fluids and bowel rest.")
    a.problem(
        "Pneumonia", "**Fever and cough began on the fifth day.** Treated with cefepime.", role="pneumonia"
    )


@story("ambiguous", cases=1)
def the_gcs_and_the_summary_disagree(p: Patient) -> None:
    arrives(
        p, "icu", old(p), high(p), 24, mind="Fully oriented in the ED and on reaching the unit.", verbal=4
    )


@story("ambiguous", cases=1)
def middling_and_in_intensive_care(p: Patient) -> None:
    arrives(p, "icu", old(p), high(p), 22)


@story("ambiguous", cases=1)
def another_illness_that_may_have_been_the_reason(p: Patient) -> None:
    a = arrives(p, "icu", young(p), 15, 22)
    a.triage(heartrate=148, role="vitals")
    a.diagnose(conditions.ATRIAL_FIBRILLATION)
    a.ed_diagnose(conditions.PNEUMONIA, conditions.ATRIAL_FIBRILLATION)
    a.course(drugs.METOPROLOL_TARTRATE, a.admitted + 1)
    a.problem(
        "Atrial fibrillation", "**New, and rapid on arrival.** Slowed with oral metoprolol.", role="reason"
    )
