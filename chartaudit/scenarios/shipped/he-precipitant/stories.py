"""In cirrhosis with hepatic encephalopathy, did an adequate workup find a trigger?"""

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.screens import liver_tests, toxicology, urinalysis
from chartaudit.synthetic.story import story
from chartaudit.synthetic.terms import Lab
from chartaudit.synthetic.vocabulary import conditions, drugs, exams, labs, microbes, procedures

DRAWN = 0.6
ADHERENT = (
    "[Family give the lactulose and report no missed doses|Lactulose has been taken as prescribed], with "
    "[three|three or four] stools a day."
)
CLEARED = (
    "[Lactulose was given every two hours at first|Treated with frequent lactulose, and rifaximin]. "
    "[Asterixis resolved|Thinking cleared] over [two|three] days."
)


def confused(
    p: Patient,
    ascites: bool = True,
    lactulose: str = ADHERENT,
    ammonia: int | None = None,
    sodium: int | None = None,
) -> Admission:
    """An admission with encephalopathy, before any search for its trigger."""
    p.reserve(
        "liver", "mental_state", "infection", "blood", "sodium", "potassium", "kidney", "bowels",
        "sedation", "opioids", "alcohol", "screening", "plain_imaging", "imaging", "goals_of_care",
        "social",
    )  # fmt: skip
    p.age = p.integer(46, 74)
    a = p.admit("[Confusion|Altered mental status|Lethargy]", days=p.between(4.5, 7))
    alcoholic = ascites and p.chance(0.4)
    p.history(conditions.ALCOHOLIC_CIRRHOSIS if alcoholic else conditions.CIRRHOSIS)
    a.home(drugs.LACTULOSE, inpatient=False)
    p.takes(drugs.RIFAXIMIN, *([drugs.SPIRONOLACTONE.but(100)] if ascites else []))
    usual = {
        labs.SODIUM: sodium or p.integer(135, 138),
        labs.CREATININE: p.between(0.7, 1.0),
        labs.HEMOGLOBIN: p.between(10.4, 12),
        labs.PLATELETS: p.integer(58, 110),
    }
    clinic = p.day(-p.integer(30, 90))
    for lab, level in usual.items():
        p.usual(lab, level)
        p.clinic_lab(lab, level, clinic)
    a.diagnose(conditions.HEPATIC_ENCEPHALOPATHY)
    a.write(
        "hpi",
        "Cirrhosis is from "
        + ("alcohol, with none for [four|six] years. " if alcoholic else "[NASH|treated hepatitis C]. ")
        + "[For two days, asleep by day and muddled at night|Since yesterday, slow and repetitive]. "
        + lactulose,
    )
    a.write(
        "exam",
        "NEURO: **[Oriented to self only|Drowsy, wrong on the date], with asterixis.** No focal deficit.",
        role="presentation",
    )
    if ascites:
        a.bill(conditions.ASCITES)
        a.write("exam", "ABD: **Distended, with [shifting dullness|a fluid wave].**", role="presentation")
    else:
        a.write("exam", "ABD: [Flat|Not distended], soft. Spleen tip palpable.")
    seen = "[Moderate|Moderate to large volume] ascites" if ascites else "No ascites"
    a.image(exams.LIVER_ULTRASOUND, p.between(3, 16), f"Cirrhotic liver, patent portal vein. {seen}.")
    liver_tests(p, a, DRAWN)
    a.lab(labs.AMMONIA, ammonia or p.integer(68, 150), DRAWN)
    a.course(drugs.LACTULOSE.but(frequency="Q6H"), a.admitted + 1)
    a.problem("Hepatic encephalopathy", CLEARED)
    return a


def screen(p: Patient, a: Admission, blood: bool = True, urine: bool = True, chest: bool = True) -> None:
    """The parts of a search for infection that found nothing."""
    if blood:
        a.culture(microbes.BLOOD, p.between(0.8, 2))
    if urine:
        urinalysis(p, a, voided := p.between(1.5, 2.8))
        a.culture(microbes.URINE, voided)
    if chest:
        a.image(exams.CHEST_XRAY, p.between(1, 2.8))


def tap(
    p: Patient, a: Admission, cells: int = 0, polys: int = 0, at: float | None = None, role: str = "workup"
) -> None:
    hour = p.between(2, 20) if at is None else at
    a.lab(labs.ASCITES_CELLS, cells or p.integer(60, 220), hour, role=role)
    a.lab(labs.ASCITES_POLYS, polys or p.integer(4, 22), hour, role=role)
    a.lab(labs.ASCITES_RBC, p.integer(40, 900), hour)
    a.culture(microbes.PERITONEAL_FLUID, hour)
    if p.chance(0.6):
        a.operate(procedures.PARACENTESIS, hour)


def searched(
    p: Patient, ascites: bool = True, lactulose: str = ADHERENT, ammonia: int | None = None
) -> Admission:
    """An admission in which no infection was found, and any ascites was tapped."""
    a = confused(p, ascites, lactulose, ammonia)
    screen(p, a)
    if ascites:
        tap(p, a)
    return a


def recovers(p: Patient, a: Admission, lab: Lab, worst: float, role: str = "trigger") -> None:
    a.lab(lab, worst, DRAWN, role=role)
    a.lab(lab, p.levels.get(lab, 4.1), p.between(70, 90))
    a.follow(lab)


@story("yes", cases=2)
def peritonitis_without_fever(p: Patient) -> None:
    a = confused(p)
    screen(p, a)
    tap(p, a, *p.each((1850, 78), (410, 64)), at=2.5, role="trigger")
    a.course(drugs.CEFTRIAXONE.but(2), a.admitted + 1, 100)
    a.problem("Ascites", "Sampled on arrival. Given ceftriaxone and albumin once the counts came back.")
    if p.each(True, False):
        a.diagnose(conditions.SBP)


@story("yes", cases=2)
def lactulose_missed_and_ammonia_normal(p: Patient) -> None:
    a = searched(p, ascites=p.each(True, False), lactulose="", ammonia=p.integer(38, 56))
    a.write(
        "hpi",
        p.each(
            "**The lactulose bottle ran out last week and was not refilled.** No stool for three days.",
            "Dislikes the taste of lactulose, and **has been pouring it away since a family visit.**",
        ),
        role="trigger",
    )


@story("yes", cases=2)
def gastrointestinal_bleeding(p: Patient) -> None:
    a = searched(p, ascites=p.each(False, True))
    a.lab(labs.HEMOGLOBIN, p.between(7.4, 8.2), DRAWN, role="trigger")
    a.lab(labs.HEMOGLOBIN, 8.6, 80)
    a.follow(labs.HEMOGLOBIN)
    a.operate(procedures.UPPER_ENDOSCOPY, 14)
    a.course(drugs.PANTOPRAZOLE, a.admitted + 1, 76)
    a.diagnose(conditions.GI_BLEED)
    a.problem(
        "Anemia", "**Passed [melena|black, tarry stool] in the ED.** Varices were banded.", role="trigger"
    )


@story("yes", cases=2)
def too_much_diuretic(p: Patient) -> None:
    a = searched(p)
    recovers(p, a, labs.POTASSIUM, p.each(2.7, 3.0))
    a.give(drugs.POTASSIUM_CHLORIDE, a.admitted + 1)
    a.home(drugs.FUROSEMIDE.but(80, route="PO", frequency="DAILY"), inpatient=False, discharge=False)
    a.write(
        "hpi", "Furosemide was [doubled|started] in clinic ten days ago for leg swelling.", role="context"
    )
    if p.each(True, False):
        recovers(p, a, labs.CREATININE, 1.8)
        a.diagnose(conditions.AKI)


@story("yes", cases=2)
def urinary_infection_and_a_tap_that_was_excused(p: Patient) -> None:
    a = confused(p)
    screen(p, a, urine=False)
    urinalysis(p, a, 2, infected=True)
    a.culture(microbes.URINE, 2, microbes.E_COLI, {microbes.CEFTRIAXONE: "S"}, role="trigger")
    a.course(drugs.CEFTRIAXONE, a.admitted + 1, 100)
    a.diagnose(conditions.UTI)
    a.problem("Dysuria", "With pyuria and suprapubic tenderness. Treated with ceftriaxone.")
    excuse = p.each(
        "The fluid is loculated behind bowel, and **radiology found no pocket that could be reached.**",
        "A diagnostic tap was advised twice. **The health care proxy declined it,** knowing the risks.",
    )
    a.problem("Ascites", excuse, role="workup")


@story("yes", cases=2)
def a_new_sedative(p: Patient) -> None:
    a = searched(p, ascites=p.each(False, True))
    drug = p.each(drugs.LORAZEPAM.but(route="PO", frequency="QHS"), drugs.OXYCODONE.but(10))
    a.home(drug, inpatient=False, discharge=False, role="trigger")
    # The opiate screen often misses oxycodone.
    toxicology(a, 2, p.each(labs.URINE_BENZODIAZEPINE, None), role="trigger")
    reason = p.each("lorazepam for sleep", "oxycodone after a dental extraction")
    a.write("hpi", f"**Five days ago an outside clinic prescribed {reason}.**", role="trigger")


@story("no", cases=3)
def nothing_found_despite_a_high_ammonia(p: Patient) -> None:
    a = searched(p, ascites=p.each(True, False, True), ammonia=p.integer(140, 210))
    a.write("hpi", "**No black stools, [new medicines|sleeping pills] or change in diet.**", role="trigger")
    if p.each(False, True, True):
        toxicology(a, 2)


@story("no", cases=2)
def billed_for_a_urine_infection_that_was_not_there(p: Patient) -> None:
    a = searched(p, ascites=p.each(True, False))
    a.dispense(drugs.CEFTRIAXONE, 1.2)
    a.bill(conditions.UTI)
    a.problem(
        "Cloudy urine",
        "Given a dose of ceftriaxone in the ED before results. **It was not continued once the urine studies "
        "were back.** [No dysuria|Never febrile].",
        role="trigger",
    )


@story("no", cases=2)
def longstanding_low_sodium(p: Patient) -> None:
    a = confused(p, sodium=128)
    screen(p, a)
    tap(p, a)
    a.lab(labs.SODIUM, p.each(128, 129), DRAWN, role="context")
    a.follow(labs.SODIUM)
    a.bill(conditions.HYPONATREMIA)
    a.problem(
        "Sodium",
        "**Has run 127 to 129 for over a year,** and did not move as the mind cleared.",
        role="trigger",
    )


@story("no", cases=2)
def triggers_only_in_the_past(p: Patient) -> None:
    a = confused(p)
    screen(p, a)
    tap(p, a, *p.each((520, 12), (380, 30)))
    past = p.each(
        "SBP in ___, with encephalopathy", "Variceal bleed in ___, banded; confused then off lactulose"
    )
    a.write("pmh", past, role="context")
    a.write("exam", "RECTAL: Brown stool, guaiac negative.", role="trigger")
    if p.each(True, False):
        a.bill(conditions.SBP)
        a.home(drugs.CIPROFLOXACIN.but(frequency="DAILY"))


@story("no", cases=2)
def ascites_billed_but_gone(p: Patient) -> None:
    a = searched(p, ascites=False)
    a.bill(conditions.ASCITES)
    a.problem(
        "Ascites",
        "[Needed taps until ___|Troublesome in the past]. **Ultrasound now shows no fluid to sample.**",
        role="workup",
    )


@story("no", cases=1)
def a_contaminated_blood_culture(p: Patient) -> None:
    a = searched(p)
    a.culture(microbes.BLOOD, 2.2, microbes.COAGULASE_NEGATIVE_STAPH, role="context")
    a.culture(microbes.BLOOD, 40)
    a.bill(conditions.BACTEREMIA)
    a.problem(
        "Blood culture", "**One bottle of four grew skin flora.** Well without antibiotics.", role="trigger"
    )


@story("lack_of_data", cases=3)
def several_triggers_but_no_paracentesis(p: Patient) -> None:
    a = confused(p, lactulose="")
    a.write(
        "hpi",
        "**[Stopped taking lactulose|Gave up lactulose] a week ago** because of bloating.",
        role="trigger",
    )
    screen(p, a)
    recovers(p, a, labs.SODIUM, p.integer(124, 127))
    recovers(p, a, labs.POTASSIUM, p.between(2.8, 3.1))
    recovers(p, a, labs.CREATININE, p.between(1.7, 2.3))
    a.diagnose(conditions.AKI, conditions.HYPONATREMIA)
    a.problem(
        "Infectious workup",
        p.each(
            "Blood and urine cultures had no growth, and the chest film was clear.",
            "Negative, including cultures and chest film. Afebrile, so peritonitis was thought unlikely.",
            "Cultures of blood and urine stayed sterile. CXR clear. No needle procedures, given the INR.",
        ),
        role="workup",
    )
    a.problem("AKI", "Improved with albumin. Electrolytes were corrected.")
    p.absent("paracentesis")


@story("lack_of_data", cases=1)
def tapped_only_after_days_of_antibiotics(p: Patient) -> None:
    a = confused(p)
    screen(p, a)
    a.course(drugs.CEFTRIAXONE, a.admitted + 1, 100)
    tap(p, a, at=p.between(76, 90), role="context")
    a.problem("Ascites", "Covered with ceftriaxone from the start. The fluid, once sampled, was bland.")
    p.absent("paracentesis")


@story("lack_of_data", cases=1)
def febrile_and_never_cultured(p: Patient) -> None:
    a = confused(p, ascites=False)
    a.triage(temperature=100.9, role="context")
    screen(p, a, blood=False)
    a.problem("Fever", "A single reading in the ED, which did not recur. Urine and chest film were clear.")
    p.absent("blood_culture")


@story("ambiguous", cases=1)
def two_accounts_of_the_lactulose(p: Patient) -> None:
    a = searched(p, lactulose="")
    a.write("hpi", "**A daughter believes that lactulose was skipped most of last week.**", role="trigger")
    a.problem(
        "Home medicines",
        "**The spouse, who gives them, is sure that no dose was missed.** The patient cannot recall, "
        "and we could not reconcile the two accounts.",
        role="trigger",
    )
