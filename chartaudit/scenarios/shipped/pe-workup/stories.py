"""In an admission for chest pain, was pulmonary embolism properly considered and investigated?"""

from dataclasses import replace

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.story import story
from chartaudit.synthetic.terms import Condition, Exam
from chartaudit.synthetic.vocabulary import conditions, drugs, exams, labs

PERICARDITIS = Condition(
    "Acute pericarditis", "42091 Acute idiopathic pericarditis", "I309 Acute pericarditis, unspecified"
)
LUNG_SCAN = Exam(
    "LUNG SCAN",
    "Nuclear Med",
    "Ventilation and perfusion images in eight views.",
    "Tracer is evenly distributed through both lungs.",
    "Normal perfusion.",
)
AORTOGRAM = replace(exams.CTA_CHEST, technique="Gated images of the aorta in the arterial phase.")
LAB_COMMENT = (
    "With a low pretest probability (Wells criteria), a result under 500 can exclude thromboembolism."
)
PRESSURE = "[Central|Substernal] chest pressure [on the stairs|while carrying shopping], then at rest."
SHARP = "Sharp [right|left]-sided chest pain since [yesterday|this morning], worse on breathing in."
VAGUE = "Chest discomfort on and off for [two|three] days, with some breathlessness."
CLOT = "Acute emboli in the [right|left] lower lobe segmental arteries. No right heart strain."


def chest_pain(
    p: Patient, history: str, diagnosis: Condition, pulse: int | None = None, prophylaxis: bool = True
) -> Admission:
    p.reserve("clots", "anticoagulation", "imaging", "vital_signs")
    a = p.admit("[Chest pain|Chest pain|Chest pain, Dyspnea|CP|Chest pressure]", days=p.between(3, 5.5))
    a.triage(heartrate=pulse or p.integer(68, 92))
    a.trend(0, a.admitted, heartrate=pulse or 80)
    a.write("hpi", history)
    a.diagnose(diagnosis)
    infarct = diagnosis is conditions.NSTEMI
    a.labs(
        labs.TROPONIN_T, {0.6: 0.14 if infarct else 0.01, 7.5: p.between(0.4, 0.9, 2) if infarct else 0.01}
    )
    opacity = "Lower lobe consolidation." if diagnosis is conditions.PNEUMONIA else None
    a.image(exams.CHEST_XRAY, p.between(0.7, 1.3), opacity)
    if infarct:
        a.give(drugs.HEPARIN, a.admitted + 0.5, "Started")
        a.course(drugs.ASPIRIN, a.admitted + 1)
        a.discharge_on(drugs.ASPIRIN)
        a.problem(
            "NSTEMI", "Troponin rose, with [lateral|inferior] ST depression. Heparin drip for 48 hours."
        )
    elif prophylaxis:
        a.course(drugs.HEPARIN_SC, a.admitted + 3)
    if diagnosis is conditions.CHEST_PAIN:
        a.problem("Cardiac", "Serial troponins were flat, and [the ECG was unchanged|telemetry was quiet].")
    return a


def d_dimer(a: Admission, value: int) -> None:
    a.lab(labs.D_DIMER, value, 0.6, comment=LAB_COMMENT, role="test")


def angiogram(p: Patient, a: Admission, impression: str | None = None) -> None:
    a.image(exams.CTA_CHEST, p.between(2.3, 2.9), impression, ordered=2, role="test")


def weigh(p: Patient, a: Admission, reasoning: str, conclusion: str | None = None) -> None:
    a.problem(p.word("[Chest pain|Chest discomfort|Presenting symptoms]"), reasoning, role="reasoning")
    if conclusion:
        a.write("course", conclusion, role="conclusion")


def anticoagulate(a: Admission) -> None:
    a.give(drugs.HEPARIN, a.admitted + 0.5, "Started")
    a.course(drugs.APIXABAN.but(10), a.admitted + 26, role="treatment")
    a.discharge_on(drugs.APIXABAN.but(10), "for 7 days in all, then 5 mg BID")


def swollen_leg(p: Patient, diagnosis: Condition, prophylaxis: bool = True) -> Admission:
    """A presentation that scores over 6 on Wells."""
    a = chest_pain(p, SHARP, diagnosis, p.integer(106, 118), prophylaxis)
    a.write("exam", "[Right|Left] calf swollen and tender.")
    return a


def after_bed_rest(p: Patient, diagnosis: Condition, prophylaxis: bool = True) -> Admission:
    """A presentation that scores 3 on Wells."""
    history = f"{SHARP} In bed for most of the past week with [a bad back|a heavy cold]."
    return chest_pain(p, history, diagnosis, p.integer(103, 112), prophylaxis)


@story("yes", cases=3)
def dismissed_for_a_better_explanation(p: Patient) -> None:
    history, diagnosis, cause = p.each(
        (PRESSURE, conditions.NSTEMI, "the pain was exertional and the ECG ischemic"),
        (
            SHARP,
            PERICARDITIS,
            "there was a rub with diffuse ST elevation, and sitting forward eased the pain",
        ),
        (VAGUE, conditions.CHEST_PAIN, "pressing on the ribs reproduced the pain exactly"),
    )
    a = chest_pain(p, history, diagnosis)
    name = p.each("PE", "Pulmonary embolism", "A clot in the lung")
    weigh(
        p,
        a,
        f"{name} was thought about and not pursued: {cause}, with no hypoxia, tachycardia or leg swelling.",
    )
    p.absent("d_dimer", "imaging")


@story("yes", cases=1)
def ruled_out_by_perc(p: Patient) -> None:
    p.age = p.integer(42, 47)
    a = chest_pain(p, VAGUE, conditions.CHEST_PAIN)
    weigh(p, a, "Low suspicion for PE and PERC negative, so no D-dimer was sent.")
    p.absent("d_dimer", "imaging")


@story("yes", cases=2)
def flagged_d_dimer_under_the_limit_for_age(p: Patient) -> None:
    p.age = p.integer(74, 84)
    a = after_bed_rest(p, conditions.CHEST_PAIN)
    d_dimer(a, value := p.age * 10 - p.integer(30, 140))
    weigh(
        p,
        a,
        "[Wells score 3|Pretest probability of PE was moderate], given the pulse and time in bed.",
        f"D-dimer was {value}, which the team took as excluding embolism at this age.",
    )


@story("yes", cases=2)
def embolism_found_and_treated(p: Patient) -> None:
    a = swollen_leg(p, conditions.PULMONARY_EMBOLISM, prophylaxis=False)
    angiogram(p, a, CLOT)
    weigh(
        p,
        a,
        p.each(
            "Wells 7.5, so went straight to CTA.", "Pretest probability of PE was high, and CTA was obtained."
        ),
        "This showed segmental PE. Heparin was started and changed to apixaban.",
    )
    anticoagulate(a)


@story("yes", cases=1)
def raised_d_dimer_then_a_clear_scan(p: Patient) -> None:
    a = after_bed_rest(p, conditions.CHEST_PAIN)
    d_dimer(a, p.integer(1100, 1900))
    angiogram(p, a)
    weigh(p, a, "Intermediate probability of PE (Wells 3).", "D-dimer was high, but CTA excluded embolism.")


@story("yes", cases=1)
def lung_scan_in_place_of_contrast(p: Patient) -> None:
    p.history(conditions.CKD_4)
    p.usual(labs.CREATININE, 2.8)
    a = swollen_leg(p, conditions.CHEST_PAIN)
    a.image(LUNG_SCAN, 12, role="test")
    a.image(exams.LEG_ULTRASOUND, 13)
    weigh(
        p,
        a,
        "PE was felt likely at first. Contrast was avoided because of the kidneys.",
        "V/Q scan and leg dopplers were normal, which ruled it out.",
    )


@story("yes", cases=1)
def raised_d_dimer_explained(p: Patient) -> None:
    a = chest_pain(p, f"{SHARP} Fever and green sputum.", conditions.PNEUMONIA)
    a.course(drugs.CEFTRIAXONE, a.admitted + 1)
    d_dimer(a, p.integer(950, 1200))
    weigh(
        p,
        a,
        "Wells score 0. A D-dimer was sent from triage, before the film was back.",
        "Its elevation was put down to the lobar pneumonia, which lay under the pain. With no hypoxia "
        "and prompt relief on antibiotics, CTA for PE was judged unnecessary.",
    )
    p.absent("imaging")


@story("yes", cases=1)
def filter_because_of_bleeding(p: Patient) -> None:
    a = swollen_leg(p, conditions.PULMONARY_EMBOLISM, prophylaxis=False)
    a.write("hpi", "Treated at ___ nine days ago for a subdural hematoma after a fall.")
    angiogram(p, a, CLOT)
    a.order("Radiology", "Interventional Radiology", 9)
    weigh(p, a, "High clinical probability of PE.", "CTA confirmed it.")
    a.write(
        "course",
        "Neurosurgery advised against blood thinners, so an IVC filter was placed.",
        role="treatment",
    )


@story("no", cases=2)
def never_mentioned(p: Patient) -> None:
    a = chest_pain(p, p.each(PRESSURE, SHARP), p.each(conditions.NSTEMI, conditions.CHEST_PAIN))
    a.problem("Chest pain", "Free of pain by the second day, and walking the halls. To see cardiology.")
    p.absent("mention", "d_dimer", "imaging")


@story("no", cases=3)
def mentioned_only_in_passing(p: Patient) -> None:
    a = chest_pain(p, p.pick(SHARP, VAGUE), conditions.CHEST_PAIN)
    if p.each(True, False, False):
        a.write("pmh", "Pulmonary embolism after knee surgery in ___, off warfarin since", role="context")
    if p.each(False, True, False):
        a.write("family", "Sister had a pulmonary embolism.", role="context")
        a.problem("DVT/PE prophylaxis", "Subcutaneous heparin.", role="context")
    if p.each(False, False, True):
        a.write("hpi", "Differential in the ED: ACS, PE, reflux, musculoskeletal.", role="context")
    a.problem("Chest pain", "[Faded|Resolved] over two days. A stress test is to be arranged by the PCP.")
    p.absent("d_dimer", "imaging")


@story("no", cases=1)
def scan_done_for_the_aorta(p: Patient) -> None:
    a = chest_pain(p, "Abrupt tearing pain between the shoulder blades.", conditions.CHEST_PAIN)
    a.image(
        AORTOGRAM,
        2.5,
        "No aortic dissection or aneurysm. No central pulmonary embolism.",
        indication="**tearing pain, evaluate for dissection**",
        role="context",
    )
    a.problem(
        "Chest pain", "The concern was dissection, which CTA excluded. Likely muscular.", role="context"
    )


@story("no", cases=2)
def raised_d_dimer_dropped(p: Patient) -> None:
    a = after_bed_rest(p, conditions.CHEST_PAIN)
    d_dimer(a, p.integer(1400, 2600))
    weigh(
        p,
        a,
        "[Wells score 3|Moderate pretest probability of PE], so a D-dimer was sent.",
        p.each("It was elevated. The pain eased and the patient went home.", None),
    )
    p.absent("imaging")


@story("no", cases=2)
def d_dimer_trusted_at_high_probability(p: Patient) -> None:
    a = swollen_leg(p, conditions.CHEST_PAIN)
    d_dimer(a, p.integer(320, 470))
    weigh(
        p,
        a,
        p.each(
            "Wells score 7.5 on arrival.", "Pretest probability of PE was high, with the leg and the pulse."
        ),
        "D-dimer was normal, so embolism was considered excluded.",
    )
    p.absent("imaging")


@story("no", cases=1)
def scanned_at_low_probability_without_a_d_dimer(p: Patient) -> None:
    p.age = p.integer(42, 47)
    a = chest_pain(p, VAGUE, conditions.CHEST_PAIN)
    angiogram(p, a)
    weigh(p, a, "Wells score 0 and PERC negative.", "CTA was obtained and showed no PE.")
    p.absent("d_dimer")


@story("no", cases=1)
def embolism_left_on_prophylaxis(p: Patient) -> None:
    a = after_bed_rest(p, conditions.PULMONARY_EMBOLISM)
    d_dimer(a, p.integer(1800, 3000))
    angiogram(p, a, CLOT)
    weigh(
        p,
        a,
        "Wells score 3, with a high D-dimer.",
        "CTA showed segmental PE. Received heparin while in house, and the pain settled with acetaminophen.",
    )
    p.cite(next(row for drug, row in a.prescribed if drug == drugs.HEPARIN_SC), "context")


@story("lack_of_data", cases=1)
def no_summary(p: Patient) -> None:
    a = after_bed_rest(p, conditions.CHEST_PAIN)
    d_dimer(a, p.integer(1100, 1900))
    angiogram(p, a)
    a.no_summary()
    p.absent("summary")


@story("lack_of_data", cases=2)
def scan_requested_and_never_heard_of(p: Patient) -> None:
    a = after_bed_rest(p, conditions.CHEST_PAIN)
    d_dimer(a, p.integer(1300, 2400))
    a.order("Radiology", p.each("CT Scan", "Nuclear Med"), a.admitted + 1, role="context")
    test = p.each("CTA of the chest", "a V/Q scan")
    weigh(p, a, "Intermediate probability of PE.", f"D-dimer was elevated, and {test} was ordered.")
    p.absent("imaging")


@story("ambiguous", cases=1)
def clear_scan_with_no_probability(p: Patient) -> None:
    a = chest_pain(p, SHARP, conditions.CHEST_PAIN)
    angiogram(p, a)
    weigh(
        p,
        a,
        "CTA was done in the ED to look for PE.",
        "It was negative, and the pain was felt to be muscular.",
    )


@story("ambiguous", cases=1)
def normal_d_dimer_with_no_probability(p: Patient) -> None:
    """Only the laboratory's comment speaks of Wells."""
    a = chest_pain(p, VAGUE, conditions.CHEST_PAIN)
    d_dimer(a, p.integer(180, 390))
    weigh(p, a, "A D-dimer was sent for PE.", "It was normal, and embolism was not pursued further.")


@story("ambiguous", cases=1)
def embolism_treated_with_no_probability(p: Patient) -> None:
    a = chest_pain(p, SHARP, conditions.PULMONARY_EMBOLISM, prophylaxis=False)
    angiogram(p, a, CLOT)
    weigh(p, a, "CTA was obtained to evaluate for PE.", "It showed segmental emboli, treated with apixaban.")
    anticoagulate(a)
