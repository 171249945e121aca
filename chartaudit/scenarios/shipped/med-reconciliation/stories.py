"""Between home, the last day in hospital and the discharge list, was a drug lost or changed by mistake?"""

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.problems import illnesses
from chartaudit.synthetic.story import siblings, story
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
# What each is taken for, and its brand.
HOME = {
    drugs.APIXABAN: (conditions.ATRIAL_FIBRILLATION, "Eliquis"),
    LEVETIRACETAM: (EPILEPSY, "Keppra"),
    CLOPIDOGREL: (conditions.CORONARY_DISEASE, "Plavix"),
    METOPROLOL: (conditions.CORONARY_DISEASE, "Toprol"),
    drugs.LISINOPRIL: (conditions.HYPERTENSION, "Zestril"),
    drugs.LOSARTAN: (conditions.HYPERTENSION, "Cozaar"),
    drugs.AMLODIPINE: (conditions.HYPERTENSION, "Norvasc"),
    drugs.METFORMIN: (conditions.DIABETES_2, "Glucophage"),
    drugs.SERTRALINE: (conditions.DEPRESSION, "Zoloft"),
    drugs.LEVOTHYROXINE: (conditions.HYPOTHYROIDISM, "Synthroid"),
    drugs.ALLOPURINOL: (conditions.GOUT, "Zyloprim"),
}
BYSTANDERS = (
    LEVETIRACETAM, METOPROLOL, drugs.AMLODIPINE, drugs.SERTRALINE, drugs.LEVOTHYROXINE, drugs.ALLOPURINOL,
)  # fmt: skip
# Drugs that the background never gives, with the line of the past history that goes with each.
UNCOMMON = (
    (Drug("Methimazole", 10, "mg", "PO", "DAILY"), "Thyroid disease"),
    (Drug("Entecavir", 0.5, "mg", "PO", "DAILY"), "Hepatitis B"),
    (Drug("Pyridostigmine Bromide", 60, "mg", "PO", "TID"), "Ocular myasthenia"),
)
# Each is said of a home drug that is given throughout and kept at discharge.
NEAR_MISSES = (
    "{He} asked whether DRUG could be [stopped|cut in half|dropped], and after talking it over we are "
    "[leaving it as it is|making no change|keeping the same dose].",
    "Fill history has [a lower|a smaller|another] strength of DRUG last [spring|winter|year]. The newest "
    "fill is what we are giving.",
    "{He} [did not recognize|queried|was wary of] our DRUG, which comes from another maker, and took it once "
    "{he} saw the label.",
    "The draft of {his} list had DRUG twice, by brand and generic. One entry was "
    "[discontinued|cancelled|taken off], and the home dose stands.",
    "The office [confirms|has faxed|read out] the dose of DRUG, which [matches ours|is what we are giving|"
    "has not changed in a year].",
)


def admit(
    p: Patient,
    drug: Drug,
    *,
    duration: bool = True,
    emar: bool = True,
    medrecon: bool = True,
    listed: bool = True,
) -> Admission:
    """An infection, finished by mouth, in someone who takes this drug and others that carry on.

    The story says what became of this one.
    """
    p.reserve("medication_lists")
    illness, oral = p.pick(*INFECTIONS)
    a = p.admit(illness.complaint, days=p.between(4.6, 5.6), emar=emar)
    illnesses.suffer(a, illness)
    a.course(oral, 74)
    a.problem("Antibiotics", f"[Changed|Stepped down] to oral {named(oral)} to finish the course at home.")
    a.daily(
        illness.condition.name,
        f"[Continue|On|Day 2 of] {named(illness.drug)}, [follow the fever curve|trend the white count].",
        "[Better today|Improving|Feels stronger], [same antibiotic|no change in cover].",
        "[Afebrile|Fever has settled|Still improving], [tablets next|can finish by mouth].",
    )
    a.discharge_on(
        oral, "Duration: [3|4] Days" if duration else "", role=None if duration else "discharge_list"
    )
    a.home(drug, inpatient=False, discharge=False, medrecon=medrecon, listed=listed, role="home_list")
    others = [other for other in p.shuffled(BYSTANDERS) if HOME[other][0] != HOME[drug][0]]
    others = others[: 4 if p.complicates("many_events") else 2]
    for other in others:
        a.home(other, medrecon=medrecon)
    a.problem(title(others[0]), f"[Continued|Stayed on] home {named(others[0])}.")
    for line, other in zip(p.shuffled(NEAR_MISSES), others, strict=False):
        written(p, a, other, p.between(20, a.end - 30), line.replace("DRUG", called(p, other)))
    for other in others[-2:]:
        goes_home_on(p, a, other)
    if p.complicates("stale_line"):
        a.carry(title(others[1]), f"[Holding|Hold] {named(others[1])} until the dose is confirmed.")
        fixed = f"Our notes still have {named(others[1])} on hold, but it has been given since admission."
        a.note("addendum", a.rounds[-2] + 3, fixed)
    p.history(*(HOME[one][0] for one in (drug, *others)))
    if drug == drugs.APIXABAN:
        a.bill(conditions.ON_ANTICOAGULANT)
    return a


def named(drug: Drug) -> str:
    return drug.name.split()[0].lower()


def title(drug: Drug) -> str:
    return HOME[drug][0].name


def called(p: Patient, drug: Drug) -> str:
    return HOME[drug][1] if p.complicates("other_words") else named(drug)


def written(p: Patient, a: Admission, drug: Drug, at: float, text: str, role: str | None = None) -> None:
    """A clinician's words about a drug, which the summary leaves out."""
    kind = p.pick("progress", "progress", "pharmacy", "consult")
    if kind == "consult":
        a.note("consult", at, text, role, "Long-term medicines", "Medicine")
    elif kind == "pharmacy":
        a.note("pharmacy", at, text, role)
    else:
        a.note("progress", at, text, role, title(drug))


def goes_home_on(p: Patient, a: Admission, drug: Drug, role: str | None = None) -> None:
    text = f"[{{He}} will go home on|For discharge,|To leave on] {called(p, drug)} [as before|as at home]."
    written(p, a, drug, a.end - p.between(26, 50), text, role)


def intent(p: Patient, a: Admission, drug: Drug, at: float, seen: str, concluded: str) -> None:
    """What came up and what was made of it: together, or in a nurse's note and a later one."""
    if p.complicates("split_fact"):
        a.note("nursing", at - 12, seen, "intent")
        written(p, a, drug, at, concluded, "intent")
    else:
        written(p, a, drug, at, f"{seen} {concluded}", "intent")


def given(p: Patient, a: Admission, drug: Drug, first: int = 1, last: int | None = None) -> None:
    """From the morning of one day of the stay to that of another, or to discharge."""
    doses = a.course(drug, a.clock(first, p.between(8, 8.9)), last and a.clock(last, 11))
    p.cite(a.prescribed[-1][1], "inpatient_order")
    if doses and not last:
        p.cite(doses[-1], "last_day")


def carried_on(p: Patient, a: Admission, drug: Drug, *, quoted: bool = True) -> None:
    given(p, a, drug)
    a.discharge_on(drug, role="discharge_list" if quoted else None)


def halved(p: Patient, a: Admission, drug: Drug) -> None:
    given(p, a, drug, last=2)
    given(p, a, drug.but(drug.dose / 2), first=3)
    a.discharge_on(drug.but(drug.dose / 2), role="discharge_list")
    p.suggests("yes")


@siblings("yes", "no", pairs=2, overturner="explanation")
def given_to_the_last_morning_and_left_off(p: Patient) -> None:
    drug = p.each(CLOPIDOGREL, drugs.SERTRALINE)
    a = admit(p, drug, emar=p.each(True, False))
    given(p, a, drug)
    name = called(p, drug)
    if p.overturned:
        seen = p.each(
            "Per {his} stent card, the DES was placed [over a year|fourteen months|two years] ago.",
            "{He} says that {his} own doctor has been [weaning|tapering|bringing down] Zoloft.",
        )
        meant = f"Per outpatient MD, {name} [ends with|is not needed after|can finish with] this stay."
    else:
        seen = p.each(
            "Per {his} stent card, the DES was placed [ten weeks|four months|three months] ago.",
            "{He} says that {his} own doctor has been [pleased with|renewing|glad of] Zoloft.",
        )
        meant = f"Per outpatient MD, {name} [continues after|is still needed after|is to run past] this stay."
    intent(p, a, drug, a.end - p.between(28, 44), seen, meant)


@siblings("yes", "no", pairs=1, overturner="explanation")
def held_and_never_resumed(p: Patient) -> None:
    drug = p.pick(drugs.LISINOPRIL, drugs.LOSARTAN, drugs.METFORMIN)
    a = admit(p, drug)
    a.labs(labs.CREATININE, {0.5: p.between(1.7, 2.0), 40: 1.3, 80: 0.9})
    a.follow(labs.CREATININE)
    a.diagnose(conditions.AKI)
    a.problem(
        "AKI",
        f"[Prerenal|From poor intake]. Home {named(drug)} was held on admission. "
        "**[Resolved, with creatinine back at baseline|Creatinine returned to normal by the fourth day].**",
        role="intent",
    )
    then = "check a BMP and decide when to" if p.overturned else "be sent a letter. {He} can now"
    text = f"[Dr. ___|{{His}} PCP|The clinic] will {then} [go back on|resume|restart] {called(p, drug)}."
    written(p, a, drug, 84, text, "intent")


@siblings("ambiguous", "yes", pairs=2, overturner="oversight")
def stopped_in_mid_stay_without_a_word(p: Patient) -> None:
    drug = p.each(drugs.AMLODIPINE, drugs.LOSARTAN)
    a = admit(p, drug)
    given(p, a, drug, last=2)
    name = called(p, drug)
    seen = f"{{He}} [asked about|wondered about|had a question on] {name}, and the team was told."
    if p.overturned:
        meant = f"The order for {name} [ran out|lapsed|fell off] by itself, and {{he}} is to take it at home."
    else:
        meant = f"The question on {name} was about [its price|the copay|the cost] when {{he}} began it."
    intent(p, a, drug, a.end - p.between(26, 36), seen, meant)
    p.suggests("yes")


@siblings("ambiguous", "no", pairs=2, overturner="explanation")
def changed_in_mid_stay_without_a_word(p: Patient) -> None:
    a = admit(p, METOPROLOL)
    halved(p, a, METOPROLOL)
    name = called(p, METOPROLOL)
    if p.overturned:
        seen = "HR [in the 40s|down to 44|46] after AM meds, c/o fatigue."
        meant = f"Given HR 40s, [going to|settled on|will stay with] half-dose {name}."
    else:
        seen = (
            "{He} finds the morning pills [hard to swallow|too many at once|a mouthful], and takes "
            "them slowly."
        )
        meant = f"{{He}} was [told|reminded|taught] that {name} is swallowed whole, and never crushed."
    intent(p, a, METOPROLOL, a.clock(2, 23), seen, meant)


@siblings("no", "yes", pairs=2, overturner="home-list")
def known_only_to_the_emergency_list(p: Patient) -> None:
    """The summary's two lists agree. In one sibling both lack a drug that was given to the end."""
    drug = p.pick(*BYSTANDERS)
    a = admit(p, drug)
    carried_on(p, a, drug, quoted=False)
    lost, illness = p.pick(*UNCOMMON)
    a.write("pmh", illness)
    a.write(
        "instructions",
        "[Apart from the antibiotic, nothing is new|Only the antibiotic is new].",
        role="obvious",
    )
    if p.overturned:
        a.home(lost, inpatient=False, discharge=False, listed=False, role="home_list")
        given(p, a, lost)


@story("yes", cases=1)
def paused_for_a_problem_that_passed(p: Patient) -> None:
    """The summary gives the reason for the pause, and not that it ended."""
    drug, cause = p.each((drugs.APIXABAN, "a nosebleed"), (drugs.AMLODIPINE, "a low pressure"))
    a = admit(p, drug)
    given(p, a, drug, last=1)
    a.note("nursing", a.clock(1, 12), f"Had {cause} after the morning pills, and the team was told.")
    a.problem(title(drug), f"Home {named(drug)} was [held|paused] because of {cause}.", role="obvious")
    seen = p.each(
        "No [epistaxis|further epistaxis|bleeding from the nares] for over 24h.",
        "BP [at baseline|normal|stable] for 24h, orthostatics negative.",
    )
    meant = f"Reason for hold [is over|has passed|has cleared]. To resume {called(p, drug)} at home."
    intent(p, a, drug, a.end - p.between(20, 26), seen, meant)
    p.suggests("no")


@story("yes", cases=2)
def an_antibiotic_with_no_end(p: Patient) -> None:
    drug = p.pick(*BYSTANDERS)
    a = admit(p, drug, duration=False)
    carried_on(p, a, drug, quoted=False)
    a.write(
        "instructions", "[Keep taking the antibiotic at home|Take the antibiotic with food].", role="obvious"
    )
    p.suggests("no")


@story("yes", cases=1)
def miscopied_onto_the_discharge_list(p: Patient) -> None:
    drug, miscopied = p.pick(
        (LEVETIRACETAM, LEVETIRACETAM.but(frequency="DAILY")),
        (drugs.APIXABAN, drugs.APIXABAN.but(frequency="DAILY")),
        (METOPROLOL, METOPROLOL.but(frequency="BID")),
    )
    a = admit(p, drug)
    given(p, a, drug)
    a.discharge_on(miscopied, role="discharge_list")
    goes_home_on(p, a, drug, "intent")


@story("no", cases=1)
def only_a_supplement_and_a_laxative_differ(p: Patient) -> None:
    drug = p.pick(drugs.APIXABAN, LEVETIRACETAM)
    a = admit(p, drug, emar=p.chance(0.7))
    carried_on(p, a, drug)
    a.home(p.pick(FISH_OIL, drugs.DOCUSATE), inpatient=False, discharge=False)
    a.course(drugs.SENNA, a.clock(1, 8))


@story("no", cases=1)
def the_end_of_the_course_is_told_elsewhere(p: Patient) -> None:
    drug = p.pick(*BYSTANDERS)
    a = admit(p, drug, duration=False)
    carried_on(p, a, drug, quoted=False)
    ends = "[Take the antibiotic for|The antibiotic goes on for|You need the antibiotic for] three more days."
    a.write("instructions", ends, role="intent")


@story("no", cases=1)
def a_dose_lowered_on_purpose(p: Patient) -> None:
    drug = p.each(LEVETIRACETAM, drugs.SERTRALINE)
    a = admit(p, drug)
    halved(p, a, drug)
    seen = p.each(
        "{He} says that {he} has been [sleepy|groggy|worn out] by day since Keppra was raised.",
        "{He} says that {he} has had [a tremor|night sweats|a dry mouth] since Zoloft was raised.",
    )
    meant = f"For side effects {{his}} own doctor [wants|asks for|advises] half as much {called(p, drug)}."
    intent(p, a, drug, a.clock(2, 20), seen, meant)


@story("no", cases=1)
def the_emergency_list_was_out_of_date(p: Patient) -> None:
    drug = p.each(CLOPIDOGREL, drugs.LISINOPRIL)
    a = admit(p, drug, listed=p.chance(0.7))
    p.cite(a.prescribed[0][1], "inpatient_order")
    seen = "One med on the ED list is [not in {his} bag|not among {his} bottles|news to {him}]."
    meant = f"{{His}} own doctor [d/c'd|took {{him}} off|ended] {called(p, drug)} for good last year."
    intent(p, a, drug, p.between(30, 60), seen, meant)
    p.suggests("yes")


@story("lack_of_data", cases=3)
def no_home_list_was_taken(p: Patient) -> None:
    drug = p.pick(*BYSTANDERS)
    a = admit(p, drug, medrecon=False)
    a.without("comorbidities")
    carried_on(p, a, drug, quoted=False)
    a.write(
        "instructions",
        "[Apart from the antibiotic, nothing is new|Only the antibiotic is new].",
        role="obvious",
    )
    p.absent("home_list")
    p.suggests("no")


@story("lack_of_data", cases=1)
def no_summary_was_written(p: Patient) -> None:
    a = admit(p, drugs.APIXABAN)
    given(p, a, drugs.APIXABAN, last=2)
    a.no_summary(notes=True)
    p.absent("summary")
