"""Between home, the last day in hospital and the discharge list, was a drug lost or changed by mistake?"""

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.problems import illnesses
from chartaudit.synthetic.story import story
from chartaudit.synthetic.terms import Condition, Drug
from chartaudit.synthetic.vocabulary import conditions, drugs, labs

EPILEPSY = Condition(
    "Epilepsy",
    "34590 Epilepsy, unspecified, without mention of intractable epilepsy",
    "G40909 Epilepsy, unspecified, not intractable, without status epilepticus",
)
CLOPIDOGREL = Drug("Clopidogrel", 75, "mg", "PO/NG", "DAILY")
CEFPODOXIME = Drug("Cefpodoxime Proxetil", 200, "mg", "PO/NG", "Q12H")
CEPHALEXIN = Drug("Cephalexin", 500, "mg", "PO/NG", "Q6H")
FISH_OIL = Drug("Fish Oil (Omega 3)", 1000, "mg", "PO", "DAILY")
LEVETIRACETAM = drugs.LEVETIRACETAM.but(1000)
METOPROLOL = drugs.METOPROLOL_SUCCINATE.but(100)
INFECTIONS = (
    (illnesses.PNEUMONIA, CEFPODOXIME),
    (illnesses.PYELONEPHRITIS, CEFPODOXIME),
    (illnesses.CELLULITIS, CEPHALEXIN),
)
TAKEN_FOR = {
    drugs.APIXABAN: conditions.ATRIAL_FIBRILLATION,
    LEVETIRACETAM: EPILEPSY,
    CLOPIDOGREL: conditions.CORONARY_DISEASE,
    METOPROLOL: conditions.CORONARY_DISEASE,
    drugs.LISINOPRIL: conditions.HYPERTENSION,
    drugs.LOSARTAN: conditions.HYPERTENSION,
    drugs.AMLODIPINE: conditions.HYPERTENSION,
    drugs.TORSEMIDE: conditions.DIASTOLIC_HEART_FAILURE,
    drugs.METFORMIN: conditions.DIABETES_2,
    drugs.SERTRALINE: conditions.DEPRESSION,
}
BYSTANDERS = (LEVETIRACETAM, METOPROLOL, drugs.AMLODIPINE, drugs.SERTRALINE)


def admit(
    p: Patient,
    drug: Drug,
    *,
    duration: bool = True,
    emar: bool = True,
    medrecon: bool = True,
    listed: bool = True,
) -> Admission:
    """An infection, finished by mouth, in someone who takes this drug and two others that carry on.

    The story says what became of this one.
    """
    p.reserve("medication_lists")
    illness, oral = p.pick(*INFECTIONS)
    a = p.admit(illness.complaint, days=p.between(4, 5), emar=emar)
    illnesses.suffer(a, illness)
    a.course(oral, 74)
    a.problem("Antibiotics", f"[Changed|Stepped down] to oral {named(oral)} to finish the course at home.")
    a.discharge_on(oral, "Duration: [3|4] Days" if duration else "", role="discharge_list")
    a.home(drug, inpatient=False, discharge=False, medrecon=medrecon, listed=listed, role="home_list")
    others = [other for other in p.shuffled(BYSTANDERS) if TAKEN_FOR[other] != TAKEN_FOR[drug]][:2]
    for other in others:
        a.home(other, medrecon=medrecon)
    a.problem(TAKEN_FOR[others[0]].name, f"[Continued|Stayed on] home {named(others[0])}.")
    p.history(*(TAKEN_FOR[one] for one in (drug, *others)))
    if drug == drugs.APIXABAN:
        a.bill(conditions.ON_ANTICOAGULANT)
    return a


def named(drug: Drug) -> str:
    return drug.name.split()[0].lower()


def given(p: Patient, a: Admission, drug: Drug, first: int = 1, last: int | None = None) -> None:
    """From the morning of one day of the stay to that of another, or to discharge."""
    doses = a.course(drug, a.clock(first, p.between(8, 8.9)), last and a.clock(last, 11))
    p.cite(a.prescribed[-1][1], "inpatient_order")
    if doses and not last:
        p.cite(doses[-1], "last_day")


def carried_on(p: Patient, a: Admission, drug: Drug) -> None:
    given(p, a, drug)
    a.discharge_on(drug, role="discharge_list")


def held_for_the_kidneys(p: Patient, a: Admission, drug: Drug) -> None:
    a.labs(labs.CREATININE, {0.5: p.between(1.7, 2.1), 40: 1.3, 80: 0.9})
    a.follow(labs.CREATININE)
    a.diagnose(conditions.AKI)
    a.problem(
        "AKI",
        f"[Prerenal|From poor intake]. **Home {named(drug)} was held on admission.** "
        "**[Resolved, with creatinine back at baseline|Creatinine returned to normal by the fourth day].**",
        role="intent",
    )


@story("yes", cases=3)
def given_to_the_last_morning_and_left_off(p: Patient) -> None:
    drug = p.each(drugs.APIXABAN, LEVETIRACETAM, CLOPIDOGREL)
    a = admit(p, drug, emar=p.each(True, True, False))
    given(p, a, drug)
    account = p.each(
        "Rate controlled. [Anticoagulation was continued|Remains anticoagulated].",
        "No seizures [during the stay|since ___].",
        "Stented four months ago. Clopidogrel must continue without a break.",
    )
    a.problem(TAKEN_FOR[drug].name, account, role="intent")


@story("yes", cases=3)
def held_and_never_resumed(p: Patient) -> None:
    drug = p.each(drugs.LISINOPRIL, drugs.TORSEMIDE, drugs.METFORMIN)
    held_for_the_kidneys(p, admit(p, drug), drug)


@story("yes", cases=3)
def an_antibiotic_with_no_end(p: Patient) -> None:
    drug = p.pick(*BYSTANDERS)
    a = admit(p, drug, duration=False)
    carried_on(p, a, drug)
    a.write("instructions", "[Keep taking the antibiotic at home|Take the antibiotic with food].")


@story("yes", cases=3)
def miscopied_onto_the_discharge_list(p: Patient) -> None:
    drug, written = p.each(
        (LEVETIRACETAM, LEVETIRACETAM.but(250)),
        (drugs.APIXABAN, drugs.APIXABAN.but(frequency="DAILY")),
        (METOPROLOL, METOPROLOL.but(frequency="BID")),
    )
    a = admit(p, drug)
    given(p, a, drug)
    a.discharge_on(written, role="discharge_list")
    a.write("instructions", "[Your usual medicines are unchanged|We did not change your other medicines].",
            role="intent")  # fmt: skip


@story("no", cases=2)
def only_a_supplement_and_a_laxative_differ(p: Patient) -> None:
    drug = p.each(drugs.APIXABAN, LEVETIRACETAM)
    a = admit(p, drug, emar=p.each(True, False))
    carried_on(p, a, drug)
    a.home(p.each(FISH_OIL, drugs.DOCUSATE), inpatient=False, discharge=False)
    a.course(drugs.SENNA, a.clock(1, 8))
    a.write("instructions", "[Your usual medicines are unchanged|We did not change your other medicines].")


@story("no", cases=2)
def the_end_of_the_course_is_told_elsewhere(p: Patient) -> None:
    drug = p.pick(*BYSTANDERS)
    a = admit(p, drug, duration=False)
    carried_on(p, a, drug)
    a.write(
        p.each("instructions", "transitional"),
        p.each("Take the antibiotic for three more days, then stop.", "- Antibiotics end on ___, day 10."),
        role="intent",
    )


@story("no", cases=3)
def stopped_for_a_reason_told_once(p: Patient) -> None:
    drug = p.each(drugs.AMLODIPINE, CLOPIDOGREL, drugs.LISINOPRIL)
    a = admit(p, drug)
    if p.each(True, False, True):
        given(p, a, drug, last=2)
    else:
        given(p, a, drug)
    reason = p.each(
        "Stop your Norvasc (amlodipine): it was making your ankles swell.",
        "- Cardiology confirmed that a year has passed since the stent, so Plavix ends at discharge.",
        "# Cough: A dry cough of many months was put down to the ACE inhibitor, which was stopped.",
    )
    a.write(p.each("instructions", "transitional", "course"), reason, role="intent")


@story("no", cases=2)
def held_then_resumed_or_handed_over(p: Patient) -> None:
    drug = p.each(drugs.LOSARTAN, drugs.METFORMIN)
    a = admit(p, drug)
    held_for_the_kidneys(p, a, drug)
    if p.each(True, False):
        a.discharge_on(drug, role="discharge_list")
    else:
        a.write("transitional", "- PCP to repeat chemistry in a week and then restart metformin.",
                role="intent")  # fmt: skip


@story("no", cases=2)
def a_dose_lowered_on_purpose(p: Patient) -> None:
    drug = p.each(METOPROLOL, drugs.APIXABAN)
    p.age, p.weight = p.integer(80, 86), 57
    a = admit(p, drug)
    lower = drug.but(drug.dose / 2)
    given(p, a, drug, last=2)
    given(p, a, lower, first=3)
    a.discharge_on(lower, role="discharge_list")
    why = p.each("a pulse in the 40s overnight", "age and low body weight, on pharmacy's advice")
    a.problem(TAKEN_FOR[drug].name, f"The dose of {named(drug)} was halved for {why}.", role="intent")


@story("no", cases=1)
def the_emergency_list_was_out_of_date(p: Patient) -> None:
    a = admit(p, CLOPIDOGREL, listed=False)
    a.write(
        "hpi",
        "Pharmacy confirmed that **clopidogrel was ended by cardiology last year**, though lists show it.",
        role="intent",
    )


@story("lack_of_data", cases=2)
def no_home_list_was_taken(p: Patient) -> None:
    drug = p.pick(*BYSTANDERS)
    a = admit(p, drug, medrecon=False)
    a.without("comorbidities")
    carried_on(p, a, drug)
    if p.each(True, False):
        a.write("hpi", "Could not recall the doses of home medicines, and the pharmacy was closed.")
    p.absent("home_list")


@story("lack_of_data", cases=1)
def no_summary_was_written(p: Patient) -> None:
    a = admit(p, drugs.APIXABAN)
    given(p, a, drugs.APIXABAN, last=2)
    a.no_summary()
    p.absent("summary")


@story("ambiguous", cases=2)
def stopped_in_mid_stay_without_a_word(p: Patient) -> None:
    drug = p.each(drugs.AMLODIPINE, drugs.LOSARTAN)
    given(p, admit(p, drug), drug, last=2)


@story("ambiguous", cases=1)
def changed_in_mid_stay_without_a_word(p: Patient) -> None:
    a = admit(p, METOPROLOL)
    given(p, a, METOPROLOL, last=2)
    given(p, a, METOPROLOL.but(50), first=3)
    a.discharge_on(METOPROLOL.but(50), role="discharge_list")
