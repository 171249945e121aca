"""Was every test that an altered mental status called for carried out?"""

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.screens import liver_tests, toxicology, urinalysis
from chartaudit.synthetic.story import story
from chartaudit.synthetic.terms import Drug, Lab
from chartaudit.synthetic.vocabulary import conditions, drugs, exams, labs, microbes, procedures

DECIDING = (
    "mental_state", "screening", "imaging", "infection", "liver", "anticoagulation", "falls", "alcohol",
    "opioids", "sedation", "vital_signs", "goals_of_care", "sodium", "glucose", "acid_base",
)  # fmt: skip
CSF_CELLS = Lab(52286, "Total Nucleated Cells, CSF", "#/uL", 0, 5, 0, "Cerebrospinal Fluid", "Hematology")
ACYCLOVIR = Drug("Acyclovir", 700, "mg", "IV", "Q8H")
CODES = (conditions.ALTERED_MENTAL_STATUS, conditions.DELIRIUM, conditions.METABOLIC_ENCEPHALOPATHY)
ONSETS = (
    "Usually [sharp|independent, and does the bills]. **Over two days became muddled and drowsy.**",
    "**Found [this morning|last night] disoriented and making little sense,** though well the day before.",
    "Family describe **a day of inattention and wandering speech,** which is [new|quite out of character].",
)
FALL = "[Fell in the bathroom|Slipped on the stairs], and has a bruise over the [left|right] temple."
STIFF_NECK = "Headache and fever since yesterday. **Resists flexion of the neck.**"
SHAKING = "[A neighbor|The aide] saw **a minute of rhythmic jerking, and the tongue is bitten.**"
NO_CAUSE = (
    "[No single explanation emerged|The cause remained unclear]. Attention improved only in part, "
    "[with reorientation and sleep|with supportive care]."
)


def confused(p: Patient, *skip: str, history: str = "", fever: bool = False) -> Admission:
    """An admission for confusion, with every core test except those to `skip`."""
    p.reserve(*DECIDING)
    p.age = p.integer(58, 88)
    a = p.admit("[Altered mental status|Confusion|Lethargy]", days=p.between(4, 7))
    a.diagnose(p.pick(*CODES))
    a.write("hpi", p.pick(*ONSETS), role="indication")
    a.write("hpi", history or "No fall, shaking or [headache|new medicine] is reported.", role="indication")
    a.write(
        "exam",
        "NEURO: [Inattentive, oriented to self|Drowsy, wrong on place and date]. Face and limbs symmetric.",
    )
    if fever:
        a.triage(temperature=p.between(101.2, 102.6), heartrate=p.integer(98, 114), role="indication")
    if "urine" not in skip:
        urinalysis(p, a, voided := p.between(1.2, 2.8))
        if p.chance(0.5):
            a.culture(microbes.URINE, voided)
    if "tsh" not in skip:
        a.lab(labs.TSH, p.between(0.8, 3.6, 2), p.between(10, 30))
    if "toxicology" not in skip:
        toxicology(a, p.between(1, 2.5))
    if "gas" not in skip:
        gas: dict[Lab, float] = {
            labs.PH: p.between(7.36, 7.43, 2),
            labs.PCO2: p.integer(37, 45),
            labs.PO2: p.integer(76, 98),
        }
        a.panel(p.between(0.8, 2.5), gas)
    a.order("Cardiology", "ECG", p.between(0.3, 2), role="tracing")
    if p.chance(0.5):
        a.write("results", "ECG ___: Sinus rhythm, [normal intervals|no ischemic change].")
    if "ct" not in skip:
        a.image(exams.CT_HEAD, p.between(1, 2.8), role="head_ct")
    if fever and "cultures" not in skip:
        a.culture(microbes.BLOOD, p.between(0.6, 1.5), role="result")
    if "chest" not in skip and (fever or p.chance(0.5)):
        a.image(exams.CHEST_XRAY, p.between(1, 2.8))
    return a


def unexplained(p: Patient, a: Admission) -> None:
    a.problem("Mental status", p.word(NO_CAUSE), role="indication")
    a.write(
        "condition", "Mental Status: Confused - sometimes.\nLevel of Consciousness: Alert and interactive."
    )


def urinary_infection(p: Patient, a: Admission, role: str = "indication") -> None:
    urinalysis(p, a, 1.8, infected=True)
    a.culture(
        microbes.URINE,
        1.8,
        p.pick(microbes.E_COLI, microbes.KLEBSIELLA),
        {microbes.CEFTRIAXONE: "S"},
        role="result",
    )
    a.course(drugs.CEFTRIAXONE, a.admitted + 1, 90)
    a.diagnose(conditions.UTI)
    a.problem(
        "Mental status",
        "Due to a urinary infection, with dysuria. **Back to [baseline|the usual self] after two days "
        "of ceftriaxone.**",
        role=role,
    )


def low_sodium(p: Patient, a: Admission, role: str = "indication") -> None:
    a.labs(labs.SODIUM, {0.6: p.integer(117, 121), 26: 126, 76: 134})
    a.follow(labs.SODIUM)
    a.diagnose(conditions.HYPONATREMIA)
    a.problem(
        "Mental status",
        "Due to hyponatremia from [excess water|a poor diet]. **Cleared fully as the sodium rose.**",
        role=role,
    )


def course(p: Patient, a: Admission, explained: bool) -> None:
    if explained:
        low_sodium(p, a)
    else:
        unexplained(p, a)


def cirrhosis(p: Patient, a: Admission) -> None:
    p.history(conditions.CIRRHOSIS)
    p.usual(labs.PLATELETS, p.integer(70, 110))
    liver_tests(p, a, 0.6)
    a.course(drugs.LACTULOSE, a.admitted + 1)
    a.discharge_on(drugs.LACTULOSE)
    a.problem(
        "Cirrhosis", "**Asterixis was present, and lactulose was begun.** No ascites.", role="indication"
    )


def covered_for_meningitis(a: Admission, hours: float) -> None:
    for drug in (drugs.CEFTRIAXONE.but(2, frequency="Q12H"), drugs.VANCOMYCIN, ACYCLOVIR):
        a.course(drug, a.admitted + 1, hours)


@story("yes", cases=2)
def every_core_test_and_no_cause(p: Patient) -> None:
    a = confused(p, history=p.each(FALL, "No trauma. Had seizures as a child, and none for fifty years."))
    unexplained(p, a)


@story("yes", cases=2)
def fever_with_a_plain_source_needs_no_lumbar_puncture(p: Patient) -> None:
    a = confused(p, "urine", "gas", *p.each(("ct", "tsh"), ("toxicology",)), fever=True)
    a.write("exam", "No meningismus. Suprapubic tenderness.")
    urinary_infection(p, a, p.each("head_ct", "indication"))


@story("yes", cases=1)
def a_cause_found_at_once(p: Patient) -> None:
    low_sodium(p, confused(p, "ct", "toxicology", "gas"), "head_ct")


@story("yes", cases=2)
def scanned_at_the_referring_hospital(p: Patient) -> None:
    a = confused(p, "ct", history=FALL)
    a.write(
        "hpi",
        "Taken first to ___, where **a [non-contrast head CT|head CT without contrast] showed no bleed.**",
        role="head_ct",
    )
    if p.each(True, False):
        a.image(exams.CT_HEAD_CONTRAST, 30, "No enhancing lesion.", indication="question of a mass")
    course(p, a, explained=p.each(False, True))


@story("yes", cases=2)
def meningitis_suspected(p: Patient) -> None:
    a = confused(p, history=STIFF_NECK, fever=True)
    if p.each(True, False):
        a.panel(4, {CSF_CELLS: 96, labs.CSF_PROTEIN: 74, labs.CSF_GLUCOSE: 61}, role="result")
        a.culture(microbes.CSF, 4)
        a.operate(procedures.LUMBAR_PUNCTURE, 4)
        told = "Spinal fluid was lymphocytic and sterile. Thought viral; antimicrobials were stopped."
    else:
        p.history(conditions.ATRIAL_FIBRILLATION)
        a.home(drugs.WARFARIN, inpatient=False)
        a.labs(labs.INR, {0.6: 3.9, 28: 3.4, 76: 2.7})
        told = (
            "**A spinal tap was judged unsafe at this INR,** and reversal too risky after a recent stroke. "
            "To finish a full empirical course."
        )
    covered_for_meningitis(a, p.each(60, a.end))
    a.problem("Fever and headache", told, role="indication")


@story("yes", cases=2)
def seizure_suspected_and_eeg_ordered(p: Patient) -> None:
    a = confused(p, history=SHAKING)
    a.order("Neurology", "EEG", p.between(8, 20), role="tracing")
    a.course(drugs.LEVETIRACETAM, a.admitted + 2)
    a.diagnose(conditions.SEIZURE)
    a.problem(
        "Spell",
        p.each("EEG showed slowing only.", "No recurrence.") + " Started levetiracetam.",
    )


@story("yes", cases=1)
def cirrhosis_with_ammonia(p: Patient) -> None:
    a = confused(p)
    cirrhosis(p, a)
    a.lab(labs.AMMONIA, p.integer(80, 130), 0.6, role="result")


@story("no", cases=2)
def no_scan_despite_a_cause_that_cleared(p: Patient) -> None:
    a = confused(p, "ct", "urine", history=p.each(FALL, "No trauma. **Takes apixaban twice a day.**"))
    urinary_infection(p, a)
    if p.each(True, False):
        a.image(exams.CT_ABDOMEN_PLAIN, 2.5, indication="flank pain")
    else:
        p.history(conditions.ATRIAL_FIBRILLATION)
        p.takes(drugs.APIXABAN)
    p.absent("head_ct")


@story("no", cases=3)
def scanned_only_with_contrast(p: Patient) -> None:
    a = confused(p, "ct", history=p.each(FALL, "", FALL))
    a.image(
        exams.CT_HEAD_CONTRAST, p.between(2, 20), "No enhancing lesion.", indication="question of a mass",
        summarised=False, role="context",
    )  # fmt: skip
    a.problem("Imaging", "[Head CT|A CT of the head] showed no [mass|lesion].")
    course(p, a, explained=p.each(False, False, True))
    p.absent("head_ct")


@story("no", cases=2)
def stiff_neck_and_no_spinal_fluid(p: Patient) -> None:
    a = confused(p, history=STIFF_NECK, fever=True)
    covered_for_meningitis(a, 70)
    a.order("Lab", None, 6, role="order")
    told = p.each(
        "Covered for meningitis. **A spinal tap was planned, then dropped as the procedure team was busy.**",
        "**Covered for meningitis and encephalitis for three days.** No source of fever was found.",
    )
    a.problem("Fever and headache", told, role="indication")
    p.absent("spinal_fluid")


@story("no", cases=2)
def cirrhosis_with_ammonia_only_from_an_earlier_visit(p: Patient) -> None:
    a = confused(p)
    cirrhosis(p, a)
    p.clinic_lab(labs.AMMONIA, p.integer(50, 90), p.day(-p.each(9, 75)), role="context")
    p.absent("ammonia")


@story("no", cases=1)
def seizure_suspected_and_no_eeg(p: Patient) -> None:
    a = confused(p, history=SHAKING)
    a.course(drugs.LEVETIRACETAM, a.admitted + 2)
    a.diagnose(conditions.SEIZURE)
    a.problem("Spell", "Probably a seizure. Started levetiracetam; the outpatient doctor may arrange an EEG.")
    p.absent("eeg")


@story("no", cases=1)
def fever_without_blood_cultures(p: Patient) -> None:
    a = confused(p, "urine", "cultures", fever=True)
    a.write("exam", "No meningismus. Suprapubic tenderness.")
    urinary_infection(p, a)
    p.absent("blood_culture")


@story("no", cases=1)
def unexplained_and_thyroid_never_tested(p: Patient) -> None:
    unexplained(p, confused(p, "tsh"))
    p.clinic_lab(labs.TSH, 2.1, p.day(-p.integer(200, 340)), role="context")
    p.absent("tsh")


@story("lack_of_data", cases=2)
def scan_ordered_and_never_heard_of_again(p: Patient) -> None:
    a = confused(p, "ct", history=FALL)
    a.order("Radiology", "CT Scan", 2, role="order")
    a.write("hpi", "A head CT was [ordered|requested] in the ED.", role="context")
    course(p, a, explained=p.each(False, True))
    p.absent("head_ct")


@story("lack_of_data", cases=1)
def billed_for_confusion_that_was_not_new(p: Patient) -> None:
    p.reserve(*DECIDING)
    p.age = p.integer(74, 88)
    p.history(conditions.DEMENTIA)
    a = p.admit("Leg redness", days=p.between(4, 7))
    a.diagnose(conditions.CELLULITIS)
    a.bill(conditions.ALTERED_MENTAL_STATUS)
    a.course(drugs.CEFAZOLIN, a.admitted + 1, 80)
    a.culture(microbes.BLOOD, 1)
    a.image(exams.LEG_ULTRASOUND, 2.5)
    a.write("hpi", "Three days of spreading redness of the right shin after a scratch. No fever or fall.")
    a.problem("Cellulitis", "Receded from the marked border on cefazolin.")
    a.problem(
        "Dementia",
        "Oriented to self. **Family confirm no change from the usual at any point.**",
        role="indication",
    )
    a.write("condition", "Mental Status: Confused - always.\nLevel of Consciousness: Alert and interactive.")


@story("ambiguous", cases=2)
def shaking_that_may_have_been_a_seizure(p: Patient) -> None:
    a = confused(
        p, history="No fall. [The aide|A grandson] saw both arms tremble briefly, but is vague about it."
    )
    a.problem(
        "Trembling",
        "**One consultant thought this a seizure, and another mere shivering.** The witness could not "
        "be reached again, and the question was left open.",
        role="indication",
    )
    unexplained(p, a)
    p.absent("eeg")


@story("ambiguous", cases=1)
def a_fall_that_may_not_have_happened(p: Patient) -> None:
    history = (
        "**The facility's transfer sheet says found on floor; its nurse says that was another resident.** "
        "The patient cannot say, and we could not establish which is right. No marks of injury."
    )
    low_sodium(p, confused(p, "ct", history=history))
    p.absent("head_ct")
