"""After an opioid overdose, was acute care suitable, and was anything done to prevent another?"""

from typing import Unpack

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.stay import StayOptions
from chartaudit.synthetic.story import story
from chartaudit.synthetic.terms import Condition, Drug, Item
from chartaudit.synthetic.vocabulary import conditions, drugs, exams, items, labs

# fmt: off
PILL_POISONING = Condition("Oxycodone overdose", "96509 Poisoning by other opiates and related narcotics", "T402X1A Poisoning by other opioids, accidental (unintentional), initial encounter")  # noqa: E501
FENTANYL_POISONING = Condition("Fentanyl overdose", "96509 Poisoning by other opiates and related narcotics", "T404X1A Poisoning by other synthetic narcotics, accidental (unintentional), initial encounter")  # noqa: E501
COUNSELLING = Condition("Drug counselling", "V6542 Counseling on substance use and abuse", "Z7151 Drug abuse counseling and surveillance of drug abuser")  # noqa: E501
ANOXIC_INJURY = Condition("Anoxic brain injury", "3481 Anoxic brain damage", "G931 Anoxic brain damage, not elsewhere classified")  # noqa: E501
HYPOGLYCEMIA = Condition("Hypoglycemia", "2512 Hypoglycemia, unspecified", "E162 Hypoglycemia, unspecified")
COCAINE_POISONING = Condition("Cocaine toxicity", "97081 Poisoning by cocaine", "T405X1A Poisoning by cocaine, accidental (unintentional), initial encounter")  # noqa: E501
OPIOIDS = (
    (conditions.HEROIN_POISONING, "[injecting|snorting] heroin"),
    (PILL_POISONING, "taking [a handful of|several crushed] oxycodone tablets bought on the street"),
    (FENTANYL_POISONING, "using [fentanyl|pressed pills that held fentanyl]"),
)
# fmt: on
NALOXONE_DRIP = Item(222021, "Naloxone (Narcan)", "inputevents", "Medications", "mg")
BUPRENORPHINE = Drug("Buprenorphine-Naloxone (8mg-2mg)", 1, "TAB", "SL", "DAILY")
METHADONE = Drug("Methadone", 10, "mg", "PO/NG", "TID")
KIT = "[Narcan (naloxone) 4 mg/actuation nasal|Naloxone Nasal Spray 4 mg IH] ONCE MR1"
BY_AMBULANCE = "Paramedics gave 2 mg of nasal naloxone, and breathing had recovered by arrival."


def arrive(p: Patient, **plan: Unpack[StayOptions]) -> Admission:
    p.reserve("opioids", "alcohol", "social", "vital_signs", "sedation", "life_support")
    p.age = p.integer(24, 61)
    plan.setdefault("days", p.between(2.5, 5))
    a = p.admit("[Overdose|Unresponsive|Overdose, Altered mental status|Found down]", **plan)
    p.ask(stay_id=a.ed_stay_id)
    return a


def reverse(p: Patient, a: Admission, at: float) -> None:
    """Slow breathing from arrival until naloxone at this hour."""
    a.triage(acuity=1, resprate=p.integer(5, 8), o2sat=p.integer(80, 88), role="acute_care")
    a.dispense(drugs.NALOXONE, at - 0.03)
    a.give(drugs.NALOXONE, at, role="acute_care")
    a.trend(0, at, resprate=6, o2sat=84)
    a.trend(at, a.admitted, resprate=15, o2sat=95)


def overdose(
    p: Patient, naloxone: float | None = 0.1, coded: bool = True, **plan: Unpack[StayOptions]
) -> Admission:
    """An overdose with aspiration. Naloxone comes at this hour, or else only before arrival."""
    a = arrive(p, **plan)
    poisoning, use = p.pick(*OPIOIDS)
    a.diagnose(poisoning, conditions.ASPIRATION_PNEUMONIA)
    if coded:
        a.bill(conditions.OPIOID_DEPENDENCE)
    a.write("pmh", "[Opioid use disorder|Opioid misuse for several years]")
    if naloxone is None:
        a.triage(acuity=1, resprate=p.integer(14, 18))
    else:
        reverse(p, a, naloxone + p.between(0, 0.15, 2))
    a.write(
        "hpi",
        f"Found by [a friend|a roommate|a passer-by] with pinpoint pupils after {use}. "
        "Denies any wish to die. " + (BY_AMBULANCE if naloxone is None else "Woke with naloxone in the ED."),
    )
    a.lab(labs.URINE_OPIATE, "NEG" if poisoning is FENTANYL_POISONING else "POS", 2)
    a.image(exams.CHEST_XRAY, 2.2, "[Right lower lobe|Bibasilar] opacity, likely aspiration.")
    a.course(drugs.CEFTRIAXONE, a.admitted + 1)
    a.problem(
        "Overdose",
        "**[Accidental opioid overdose|Unintentional opioid toxicity]**, complicated by aspiration, which "
        "was treated with ceftriaxone.",
        role="overdose",
    )
    return a


def tell(a: Admission, text: str, *, role: str = "measure") -> None:
    a.problem("[Substance use|Opioid use|Ongoing care]", text, role=role)


def kit(a: Admission) -> None:
    a.write("discharge_medications", KIT, role="measure")


def watch_withdrawal(a: Admission) -> None:
    tell(
        a,
        "Has used [most days|on and off] for years. Withdrawal was mild, with [aches and sweats|yawning and "
        "cramps] that passed without treatment. The risks of further use were explained.",
        role="context",
    )


def drip(p: Patient, a: Admission, end: float) -> None:
    a.icu(end=min(end + 12, a.end))
    a.infuse(NALOXONE_DRIP, a.admitted + 0.3, end, p.between(0.2, 0.4), role="acute_care")


@story("yes", cases=2)
def buprenorphine_started(p: Patient) -> None:
    a = overdose(p, coded=p.each(True, False))
    a.course(BUPRENORPHINE, p.between(28, 36), role="measure")
    a.discharge_on(BUPRENORPHINE)
    tell(
        a,
        "Wants to stop using. Once withdrawal set in, **[Suboxone|buprenorphine] was begun** and the "
        "cravings eased. Has a supply to last until the clinic visit on ___.",
    )


@story("yes", cases=2)
def treatment_offered_and_declined(p: Patient) -> None:
    tell(overdose(p, coded=p.each(False, True)), p.each(
        "No medication was started. **We went over agonist therapy and offered to begin either agent "
        "here**, but the patient is not ready and prefers to try meetings.",
        "Not on any treatment at discharge. **Turned down our offer of a monthly naltrexone injection**, "
        "saying that a cousin had done badly on it.",
    ))  # fmt: skip


@story("yes", cases=3)
def naloxone_only_on_the_discharge_list(p: Patient) -> None:
    a = overdose(
        p,
        coded=p.each(False, True, False),
        **p.each(StayOptions(), StayOptions(), StayOptions(hours=p.between(26, 32))),
    )
    if p.each(False, False, True):
        drip(p, a, a.end - p.between(5, 6))
    watch_withdrawal(a)
    kit(a)


@story("yes", cases=2)
def seen_about_the_drug_use(p: Patient) -> None:
    a = overdose(p, p.each(0.1, None), coded=False)
    if p.each(True, False):
        a.order("Consults", "Social Work", p.between(14, 30))
    tell(a, p.each(
        "Relapsed after losing a job. **SW met with the patient about the relapse** and went through day "
        "programs. The patient will call one after discharge.",
        "Has never been in treatment. **Dr. ___ from the addiction service spent an hour at the bedside**, "
        "and booked an intake for the week after discharge.",
    ))  # fmt: skip


@story("yes", cases=2)
def maintenance_continued_and_no_naloxone_needed(p: Patient) -> None:
    a = overdose(p, None)
    dose = METHADONE.but(p.each(60, 85), frequency="DAILY")
    a.home(dose)
    a.course(dose, p.between(26, 32), role="measure")
    tell(
        a,
        "Had been using on top of daily dosing at the ___ clinic. **Methadone was held for a day, then "
        "resumed at the dose that the clinic verified.** A last-dose letter was supplied.",
    )


@story("yes", cases=1)
def left_against_advice_with_a_kit(p: Patient) -> None:
    a = overdose(p, hours=p.between(22, 30), disposition="AGAINST ADVICE")
    drip(p, a, a.end - 1.5)
    tell(
        a,
        "Insisted on leaving soon after the naloxone infusion came off, understood the danger, and signed "
        "out against advice. **Was handed a rescue kit at the door, and a partner was shown how to use it.**",
    )


@story("no", cases=2)
def advice_billed_as_counselling(p: Patient) -> None:
    a = overdose(p)
    a.bill(COUNSELLING)
    watch_withdrawal(a)
    a.write(
        "instructions",
        "**[Please do not use drugs again|We strongly urge you to stop using]**.",
        role="context",
    )


@story("no", cases=2)
def nothing_but_more_naloxone(p: Patient) -> None:
    a = overdose(p, coded=p.each(True, False))
    a.give(drugs.NALOXONE, p.between(1.2, 2))
    drip(p, a, p.between(18, 26))
    a.prescribe(drugs.NALOXONE.but(frequency="Q1H:PRN"), a.admitted + 1)
    tell(
        a,
        "Grew sleepy again and needed a second dose, then an infusion. **Naloxone was [kept at the "
        "bedside|left on the inpatient orders] as a rescue medication** until discharge, and was not needed "
        "again.",
        role="context",
    )


@story("no", cases=2)
def measures_only_after_an_earlier_overdose(p: Patient) -> None:
    a = overdose(p)
    before = p.earlier(p.between(150, 330), "Overdose", days=3)
    before.diagnose(conditions.HEROIN_POISONING, conditions.OPIOID_DEPENDENCE)
    reverse(p, before, 0.2)
    before.order("Consults", "Social Work", 20)
    before.course(BUPRENORPHINE, 30)
    before.discharge_on(BUPRENORPHINE)
    before.write("discharge_medications", KIT)
    before.problem("Overdose", "Reversed with naloxone. Seen by social work and started on buprenorphine.")
    tell(
        a,
        "**After the overdose in ___, was seen by social work and sent home with [Suboxone|buprenorphine] "
        "and a naloxone kit.** Stopped the tablets within weeks and lost the kit. Withdrawal this time was "
        "mild.",
        role="context",
    )


@story("no", cases=2)
def left_for_the_clinic(p: Patient) -> None:
    a = overdose(p, coded=p.each(True, False))
    watch_withdrawal(a)
    a.write("transitional", p.each(
        "- PCP: please consider raising buprenorphine or a naloxone prescription at the next visit.",
        "- May benefit from addiction medicine as an outpatient. Will leave this for the PCP to bring up.",
    ), role="context")  # fmt: skip


@story("no", cases=1)
def methadone_for_pain_alone(p: Patient) -> None:
    a = overdose(p, coded=False)
    a.home(METHADONE.but(5))
    a.course(METHADONE.but(5), 30)
    a.give(Drug("Methylnaltrexone", 12, "mg", "SUBCUT"), 44)
    a.problem(
        "Chronic pain",
        "**Takes methadone from the pain clinic solely for neuropathy of the leg.** It was held for a day "
        "and then resumed. Constipation cleared after one dose of methylnaltrexone.",
        role="context",
    )


@story("no", cases=1)
def social_work_only_for_a_ride(p: Patient) -> None:
    a = overdose(p)
    a.order("Consults", "Social Work", a.end - 3)
    tell(
        a,
        "Withdrawal was mild and passed without treatment. The wallet was lost at the scene, so **social "
        "work's one contact was to drop off a taxi voucher** on the last day.",
        role="context",
    )


@story("no", cases=1)
def sent_home_too_soon_with_a_kit(p: Patient) -> None:
    a = overdose(p, hours=p.between(26, 32))
    drip(p, a, a.end - p.between(1.6, 2.4))
    watch_withdrawal(a)
    kit(a)


@story("no", cases=1)
def naloxone_came_late(p: Patient) -> None:
    a = overdose(p, 1.6)
    a.vitals(0.8, resprate=6, o2sat=84, heartrate=62, role="acute_care")
    a.order("Consults", "Social Work", 20)
    tell(
        a,
        "Wants help to stop. **Social work met with the patient about treatment programs**, and an intake "
        "is booked for the week after discharge.",
    )


@story("lack_of_data", cases=2)
def not_an_opioid_overdose(p: Patient) -> None:
    a = arrive(p)
    a.diagnose(p.each(HYPOGLYCEMIA, COCAINE_POISONING))
    a.bill(conditions.OPIOID_DEPENDENCE)
    a.write("pmh", "Opioid use disorder")
    a.dispense(drugs.NALOXONE, 0.1)
    a.give(drugs.NALOXONE, 0.15)
    a.lab(labs.URINE_OPIATE, "NEG", 2)
    if p.each(True, False):
        a.lab(labs.GLUCOSE, 28, 0.2, role="overdose")
        a.follow(labs.GLUCOSE, start=3)
        a.lab(labs.GLUCOSE, 112, 1.5)
        a.give(drugs.DEXTROSE_50, 0.4)
        kit(a)
    else:
        a.lab(labs.URINE_COCAINE, "POS", 2, role="overdose")
    a.write(
        "hpi", "Found unresponsive by a friend, who feared a heroin overdose. Was given naloxone in the ED."
    )
    a.problem("Unresponsiveness", p.each(
        "**Naloxone had no effect. Glucose was 28, and the patient woke at once with dextrose**, having "
        "taken a relative's glipizide by mistake. Sugars were steady by the third day.",
        "Pupils were wide, breathing was normal and naloxone had no effect. **This was a post-ictal state "
        "after a cocaine-induced seizure.** There were no more seizures.",
    ), role="overdose")  # fmt: skip
    tell(a, "Reports no opioid use for [two|five] months, and had no withdrawal here.", role="context")


@story("lack_of_data", cases=1)
def never_woke(p: Patient) -> None:
    a = arrive(p, days=5, disposition="CHRONIC/LONG TERM ACUTE CARE")
    a.diagnose(conditions.HEROIN_POISONING, ANOXIC_INJURY)
    a.bill(conditions.OPIOID_DEPENDENCE)
    reverse(p, a, 0.1)
    a.icu(end=a.end)
    a.perform(items.INVASIVE_VENTILATION, a.admitted, a.end)
    a.without("drugs")
    a.image(exams.MRI_HEAD, 80, "Diffuse cortical and deep gray injury, from severe hypoxia.")
    a.write("hpi", "Found pulseless after injecting heroin. Paramedics restored a pulse after 25 minutes.")
    a.problem(
        "Coma",
        "Did not wake off sedation. **Neurology found severe anoxic injury, with no prospect of recovery.** "
        "The family chose a tracheostomy and long-term care.",
        role="context",
    )
    a.write("condition", "Level of Consciousness: Unresponsive.\nActivity Status: Bedbound.")
    a.write("instructions", "___", replace=True)


@story("lack_of_data", cases=1)
def summary_is_missing(p: Patient) -> None:
    overdose(p).no_summary()
    p.absent("summary")


@story("lack_of_data", cases=1)
def consultation_only_ordered(p: Patient) -> None:
    a = overdose(p)
    a.order("Consults", "Social Work", a.end - p.between(18, 26), role="context")
    watch_withdrawal(a)


@story("ambiguous", cases=1)
def methadone_for_two_stated_purposes(p: Patient) -> None:
    a = overdose(p)
    a.course(METHADONE, 30, role="measure")
    a.discharge_on(METHADONE)
    a.problem(
        "Back pain",
        "Longstanding and severe. **Methadone was started for analgesia only, and not as maintenance.**",
        role="measure",
    )
    a.write("instructions", "**We started methadone to treat your opioid addiction.**", role="measure")
