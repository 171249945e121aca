"""Was every SEP-1 element that applied delivered on time, counting from arrival?"""

from typing import Unpack

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.sepsis import CEFTRIAXONE, febrile, treat
from chartaudit.synthetic.stay import StayOptions
from chartaudit.synthetic.story import story
from chartaudit.synthetic.terms import Item
from chartaudit.synthetic.vocabulary import conditions, drugs, exams, items, labs, microbes

EMERGENCY_TOTAL = Item(226361, "Pre-Admission/Non-ICU Intake", "inputevents", "Fluids/Intake", "mL")
PRESENTATIONS = (
    (
        "Fever, Cough", conditions.PNEUMONIA, "[Three|Four] days of productive cough, then rigors.",
        "[Right|Left] lower lobe consolidation, concerning for pneumonia.",
    ),
    (
        "Fever, Flank pain", conditions.PYELONEPHRITIS,
        "Dysuria for [a week|several days], then flank pain and shaking chills.", None,
    ),
    (
        "Leg swelling, Fever", conditions.CELLULITIS,
        "Redness spreading up the right leg [since a scrape|over two days], with chills.", None,
    ),
)  # fmt: skip
COURSES = (
    "[Cultured and started|Started] on broad antibiotics [promptly|early], and admitted to the MICU.",
    "Managed in the MICU on the sepsis pathway. [Fever settled over two days|Improved steadily].",
    "[Worked up and treated|Treatment was begun] in the ED. Called out to the floor once stable.",
)


def arrive(p: Patient, low_until: float = 0, **plan: Unpack[StayOptions]) -> Admission:
    """An infection that goes from the emergency department to the MICU, hypotensive until `low_until`."""
    p.reserve(
        "infection", "vital_signs", "acid_base", "fluids", "life_support", "kidney", "liver",
        "anticoagulation", "heart_failure",
    )  # fmt: skip
    complaint, condition, history, film = p.pick(*PRESENTATIONS)
    plan.setdefault("ed", p.between(2.2, 2.8) if low_until or p.chance(0.3) else p.between(3.5, 5.5))
    a = p.admit(complaint, **plan)
    a.icu()
    a.diagnose(conditions.SEPSIS, condition)
    a.bill(conditions.SEPTIC_SHOCK if low_until > 3 else conditions.SEVERE_SEPSIS)
    a.write("hpi", history)
    a.problem("Sepsis", p.pick(*COURSES))
    a.image(exams.CHEST_XRAY, p.between(0.8, 1.6), film)
    febrile(p, a, p.integer(78, 86) if low_until else None)
    if low_until:
        a.trend(0, low_until, sbp=82)
        a.trend(low_until + 0.01, 20, sbp=112)
        for hour in (0.7, 1.6, *((3.4, 4.3, 5.6) if low_until > 3 else (3.4, 4.3))):
            low = hour < low_until
            a.vitals(
                hour,
                heartrate=p.integer(102, 122),
                sbp=p.integer(76, 86) if low else p.integer(102, 114),
                dbp=p.integer(40, 48) if low else p.integer(58, 66),
            )
    if plan.get("emar", True):
        a.dispense(drugs.ACETAMINOPHEN, 0.6)
        a.give(drugs.ACETAMINOPHEN, p.between(0.7, 1.1))
    a.course(drugs.HEPARIN_SC, a.admitted + 5)
    if p.chance(0.3):
        p.ed_visit(p.day(-p.between(3, 20)), "[Back pain|Suture removal|Wrist injury]")
    return a


def lactate(p: Patient, a: Admission, first: float | None = None, again: float | None = None) -> None:
    """A raised lactate on arrival, repeated at the hour `again`, and once more when it has cleared."""
    first = first or p.between(2.4, 3.6)
    a.lab(labs.LACTATE, first, p.between(0.3, 0.9), role="element")
    a.lab(labs.LACTATE, first * 0.75, again or p.between(3.2, 5.2), role="element")
    a.lab(labs.LACTATE, p.between(0.9, 1.6), p.between(18, 26))


def cultures(p: Patient, a: Admission, at: float | None = None) -> None:
    hour = at or p.between(0.3, 0.7)
    a.culture(microbes.BLOOD, hour, role="element")
    a.culture(microbes.BLOOD, hour + 0.2)


def antibiotics(p: Patient, a: Admission, at: float | None = None, ordered: float | None = None) -> None:
    """A broad-spectrum drug, with vancomycin after it."""
    drug = p.pick(drugs.CEFEPIME, drugs.PIPERACILLIN_TAZOBACTAM, CEFTRIAXONE)
    hour = at or p.between(1.2, 2.5)
    if ordered:
        a.prescribe(drug.but(frequency="ONCE"), ordered)
    treat(a, drug, hour, role="antibiotic")
    treat(a, drugs.VANCOMYCIN, hour + p.between(0.6, 1.2), 44)


def fluid(p: Patient, a: Admission, per_kg: float, bolus: float = 0) -> None:
    """The emergency total, charted on reaching the ICU, and any bolus there."""
    total = a.push(EMERGENCY_TOTAL, a.admitted + 0.1, round(per_kg * p.weight / 250) * 250, role="element")
    total["ordercategoryname"] = "16-Pre Admission/Non-ICU"
    if bolus:
        a.push(p.pick(items.SALINE, items.LACTATED_RINGERS), a.admitted + 0.4, bolus, role="element")


def vasopressor(p: Patient, a: Admission, at: float) -> None:
    a.prescribe(drugs.NOREPINEPHRINE, at - 0.2, 30)
    a.infuse(
        drugs.NOREPINEPHRINE, at, p.between(22, 29), p.between(0.06, 0.2, 2), "mcg/kg/min", role="element"
    )


def first_steps(p: Patient, a: Admission, first_lactate: float | None = None) -> None:
    lactate(p, a, first_lactate)
    cultures(p, a)
    antibiotics(p, a)


@story("yes", cases=3)
def prompt_care_without_shock(p: Patient) -> None:
    """A small volume of fluid is no miss when none was called for."""
    a = arrive(p)
    lactate(p, a, p.each(2.6, 3.9, 3.1), again=p.each(4.0, 4.6, 5.9))
    cultures(p, a)
    antibiotics(p, a, p.each(1.4, 2.9, 2.1))
    fluid(p, a, 12)


@story("yes", cases=2)
def shock_met_with_fluid_and_a_vasopressor(p: Patient) -> None:
    a = arrive(p, low_until=5.8)
    first_steps(p, a, p.between(4.4, 6.2))
    fluid(p, a, p.each(34, 22), bolus=p.each(0, 1000))
    vasopressor(p, a, p.between(5.0, 5.6))


@story("yes", cases=2)
def pressure_recovers_with_fluid(p: Patient) -> None:
    a = arrive(p, low_until=2.6)
    first_steps(p, a)
    fluid(p, a, p.between(32, 38))


@story("yes", cases=1)
def kidney_injury_with_a_normal_lactate(p: Patient) -> None:
    a = arrive(p)
    a.lab(labs.LACTATE, 1.6, 0.5, role="element")
    p.clinic_lab(labs.CREATININE, 0.9, p.day(-50))
    a.lab(labs.CREATININE, 2.7, 0.5, role="severity")
    a.lab(labs.CREATININE, 1.1, 90)
    a.follow(labs.CREATININE)
    a.diagnose(conditions.AKI)
    cultures(p, a)
    antibiotics(p, a)
    fluid(p, a, 18)


@story("yes", cases=2)
def fluid_limited_for_a_failing_heart(p: Patient) -> None:
    p.history(conditions.SYSTOLIC_HEART_FAILURE)
    a = arrive(p, low_until=p.each(4.0, 2.6))
    first_steps(p, a)
    fluid(p, a, 10)
    vasopressor(p, a, p.each(3.5, 2.9))
    a.problem(
        "Heart failure",
        "EF is [15|20]%. **[Boluses were kept small|The team stopped boluses early] because "
        "of [a distended IVC and B-lines|crackles and a raised JVP]**, and norepinephrine was used.",
        role="context",
    )


@story("yes", cases=1)
def antibiotics_not_held_for_a_difficult_draw(p: Patient) -> None:
    a = arrive(p)
    lactate(p, a)
    antibiotics(p, a, 1.3)
    cultures(p, a, 2.4)
    fluid(p, a, 15)
    a.write(
        "hpi",
        "Several attempts at venipuncture for cultures failed, and **given how ill the patient looked, the "
        "first dose was not held for them.**",
        role="context",
    )


@story("yes", cases=1)
def vasopressor_declined(p: Patient) -> None:
    a = arrive(p, low_until=11)
    first_steps(p, a, 4.3)
    fluid(p, a, 33, bolus=500)
    a.problem(
        "Goals",
        "Alert and with capacity, **the patient accepted fluid and antibiotics but declined pressors** and a "
        "central line. Pressure came up overnight.",
        role="context",
    )


@story("no", cases=3)
def ordered_early_and_given_late(p: Patient) -> None:
    a = arrive(p)
    lactate(p, a)
    cultures(p, a)
    antibiotics(p, a, p.each(4.1, 4.5, 4.9), ordered=p.between(1, 2))
    fluid(p, a, p.between(12, 32))
    if p.each(False, False, True):
        a.write("hpi", "The department was crowded, and the first doses were slow to come from pharmacy.")


@story("no", cases=2)
def cultures_drawn_after_the_first_dose(p: Patient) -> None:
    a = arrive(p, low_until=p.each(0, 2.6))
    lactate(p, a)
    a.order("Lab", None, 0.4)
    antibiotics(p, a, 1.2)
    cultures(p, a, p.each(1.6, 2.1))
    fluid(p, a, 34)


@story("no", cases=2)
def lactate_not_repeated_in_time(p: Patient) -> None:
    a = arrive(p)
    lactate(p, a, again=p.each(7.1, 11.5))
    cultures(p, a)
    antibiotics(p, a)
    fluid(p, a, p.between(12, 32))
    a.problem("Lactic acidosis", "Lactate [was trended and cleared|came down with treatment].")


@story("no", cases=1)
def only_vancomycin_in_time(p: Patient) -> None:
    a = arrive(p)
    lactate(p, a)
    cultures(p, a)
    treat(a, drugs.VANCOMYCIN, 1.4, 60, role="antibiotic")
    treat(a, drugs.CEFEPIME, 5.1, role="antibiotic")
    fluid(p, a, 20)


@story("no", cases=2)
def too_little_fluid(p: Patient) -> None:
    """In one, only the lactate calls for it. In the other, two liters fall short for the weight."""
    p.weight = p.each(74.0, 104.0)
    a = arrive(p, low_until=p.each(0, 2.6), ed=2.5)
    first_steps(p, a, p.each(4.0, 3.2))
    fluid(p, a, p.each(13, 19))
    a.problem("Volume", "[Resuscitated with crystalloid|Given IV fluid]. No history of heart failure.")


@story("no", cases=1)
def vasopressor_started_late(p: Patient) -> None:
    a = arrive(p, low_until=8)
    first_steps(p, a, 4.8)
    fluid(p, a, 35)
    vasopressor(p, a, 7.6)
    a.problem("Shock", "Needed norepinephrine for about a day after fluid resuscitation.")


@story("no", cases=1)
def first_lactate_drawn_late(p: Patient) -> None:
    """Low pressures show severe sepsis on arrival, so the lactate is late by SEP-1's clock too."""
    a = arrive(p, low_until=2.6)
    a.labs(labs.LACTATE, {3.9: 3.3, 5.6: 2.4}, role="element")
    cultures(p, a)
    antibiotics(p, a)
    fluid(p, a, 34)
    p.absent("lactate")


@story("lack_of_data", cases=1)
def transferred_after_treatment(p: Patient) -> None:
    a = arrive(p, location="TRANSFER FROM HOSPITAL")
    lactate(p, a)
    cultures(p, a)
    antibiotics(p, a, 7.5)
    a.write("hpi", "First went to ___ Hospital, where fluid and antibiotics were begun.", role="context")


@story("lack_of_data", cases=1)
def treated_elsewhere_by_the_summary_alone(p: Patient) -> None:
    a = arrive(p)
    lactate(p, a)
    cultures(p, a, 9)
    antibiotics(p, a, 8.2)
    fluid(p, a, 14)
    a.write(
        "hpi",
        "Sent in by a freestanding emergency center, **which drew blood cultures and gave a first dose of a "
        "broad-spectrum antibiotic.** Its records did not come along.",
        role="context",
    )


@story("lack_of_data", cases=1)
def emergency_doses_never_charted(p: Patient) -> None:
    a = arrive(p, emar=False, ed=4.6)
    lactate(p, a)
    cultures(p, a)
    a.prescribe(drugs.CEFEPIME.but(frequency="ONCE"), 1.2, role="context")
    a.dispense(drugs.CEFEPIME, 1.4)
    treat(a, drugs.CEFEPIME, 13.5)
    fluid(p, a, 25)


@story("lack_of_data", cases=1)
def billed_as_severe_with_no_organ_dysfunction(p: Patient) -> None:
    a = arrive(p)
    a.lab(labs.LACTATE, 1.4, 0.5, role="severity")
    cultures(p, a)
    antibiotics(p, a)
    fluid(p, a, 14)


@story("ambiguous", cases=2)
def back_within_a_day_of_being_sent_home(p: Patient) -> None:
    a = arrive(p)
    p.ed_visit(p.day(p.each(-0.5, -0.9)), "[Fever|Chills, Weakness]", role="arrival")
    a.write("hpi", "[Seen in our ED hours earlier|Had just been here] for the same illness, and went home.")
    lactate(p, a)
    cultures(p, a)
    antibiotics(p, a, p.each(1.5, 2.6))
    fluid(p, a, 22)
