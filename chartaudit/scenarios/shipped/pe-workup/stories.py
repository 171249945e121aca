"""In an admission for chest pain, was pulmonary embolism properly considered and investigated?"""

# ruff: noqa: E501
# fmt: off
from dataclasses import replace

from chartaudit.synthetic.admission import Admission, Kind
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.story import siblings, story
from chartaudit.synthetic.terms import Condition, Exam
from chartaudit.synthetic.vocabulary import conditions, drugs, exams, labs

TITLE = "Chest pain"
PERICARDITIS = Condition("Acute pericarditis", "42091 Acute idiopathic pericarditis", "I309 Acute pericarditis, unspecified")
LUNG_SCAN = Exam("LUNG SCAN", "Nuclear Med", "Ventilation and perfusion images in eight views.", "Tracer is evenly distributed through both lungs.", "Normal perfusion.")
AORTOGRAM = replace(exams.CTA_CHEST, technique="Gated images of the aorta in the arterial phase.")
LAB_COMMENT = "With a low pretest probability (Wells criteria), a result under 500 can exclude thromboembolism."
PRESSURE = "[Central|Substernal] chest pressure [on the stairs|while carrying shopping], then at rest."
SHARP = "Sharp [right|left]-sided chest pain since [yesterday|this morning], worse on breathing in."
VAGUE = "Chest pain on and off for [two|three] days, with some breathlessness."
CLOT = "Acute emboli in the [right|left] lower lobe segmental arteries. No right heart strain."
MIDDLING = "**[Intermediate risk for VTE, on HR and recent bed rest|Pretest odds of VTE moderate, given tachycardia and immobility|Tachy and recently immobile, so chance of VTE is intermediate].**"
HIGH = "**[With that calf and HR, pretest odds of PE are high|PE likely before any test, given the calf|High-risk group for PE, on calf and HR].**"
NEAR_MISSES: tuple[tuple[Kind, str], ...] = (
    ("ed", "Differential: ACS, [PE|pulmonary embolism], [reflux|pneumothorax], chest wall."),
    ("ed", "[HEART score 4, moderate|Pretest odds of coronary disease are moderate|Intermediate risk for a coronary cause], so will admit."),
    ("nursing", "Taught the signs of [a clot in the leg or lung|DVT and PE], and to keep moving in bed."),
    ("progress", "Went back over the ED's scoring with the attending. With the risk factors counted, HEART comes to [4|5]."),
    ("progress", "[Low suspicion for|Doubt|Little to suggest] [a tear in the aorta|a collapsed lung|an ulcer], given the exam and the film."),
    ("admission", "Had a CTA at ___ [five|eight] years ago for [a cough|a shadow on a film], with no embolism."),
    ("nursing", "Admission screens done: [low|moderate] risk for falls, skin intact, VTE prophylaxis reviewed."),
)
REMARKS = (
    "The tracings were [looked at again|compared with the old one].", "{He} points to the spot with [one finger|a flat hand].",
    "An antacid made [little|no] difference.", "{He} has not had this pain before.", "No diaphoresis.",
    "No radiation to the jaw.", "No events on [tele|the monitor].",
)


def among(p: Patient, text: str) -> str:
    """A passage at no fixed place among a few everyday remarks."""
    remarks = p.shuffled(REMARKS)[: p.integer(1, 4)]
    remarks.insert(p.integer(0, len(remarks)), text)
    return " ".join(remarks)


def chest_pain(p: Patient, history: str, diagnosis: Condition = conditions.CHEST_PAIN, pulse: int | None = None, prophylaxis: bool = True) -> Admission:
    """Every chart speaks of embolism and of risk in passing."""
    p.reserve("clots", "anticoagulation", "imaging", "vital_signs")
    a = p.admit("[Chest pain|Chest pain, Dyspnea|CP|Chest pressure]", days=p.between(4, 6))
    a.triage(heartrate=pulse or p.integer(68, 92))
    a.trend(0, a.admitted, heartrate=pulse or 80)
    a.write("hpi", history)
    a.diagnose(diagnosis)
    infarct = diagnosis is conditions.NSTEMI
    a.labs(labs.TROPONIN_T, {0.6: 0.14 if infarct else 0.01, 7.5: p.between(0.4, 0.9, 2) if infarct else 0.01})
    a.image(exams.CHEST_XRAY, p.between(0.7, 1.3), "Lower lobe consolidation." if diagnosis is conditions.PNEUMONIA else None)
    if infarct:
        a.give(drugs.HEPARIN, a.admitted + 0.5, "Started")
        a.course(drugs.ASPIRIN, a.admitted + 1)
        a.discharge_on(drugs.ASPIRIN)
        a.problem("NSTEMI", "Troponin rose, with [lateral|inferior] ST depression. Heparin drip for 48 hours.")
    else:
        a.problem(TITLE, "Serial troponins were flat, and [the ECG was unchanged|telemetry was quiet].")
        if prophylaxis:
            a.course(drugs.HEPARIN_SC, a.admitted + 3)
    a.daily(TITLE, "Still [sore|there], [3|4|5] out of 10. Telemetry.", "[Easing|Less today]. ECG again if it returns.", "[Comfortable|Hardly notices it] at rest.")
    a.write("family", "[A cousin|An aunt|A half-brother] had a [pulmonary embolism|PE] after [an operation|a car crash].")
    for kind, text in p.shuffled(NEAR_MISSES)[: 4 if p.hard else 1]:
        a.note(kind, 0 if kind in ("ed", "admission") else p.between(10, 50), text)
    for hour in a.rounds[:4]:
        a.note("progress", hour, " ".join(p.shuffled(REMARKS)[: p.integer(1, 3)]))
    a.note("admission", 0, among(p, "Telemetry, and a second troponin."), title=TITLE)
    a.note("addendum", p.between(40, 70), among(p, "[Called for|Asked to see {him} for] a twinge in the chest, gone when I came."))
    a.note("consult", a.clock(3, p.between(9, 16)), among(p, "We will see {him} in clinic."), None, TITLE, "Cardiology")
    if p.chance(0.3):
        p.clinic_lab(labs.D_DIMER, p.integer(210, 460), p.day(-p.integer(200, 380)))
    return a


def swollen_leg(p: Patient, diagnosis: Condition = conditions.CHEST_PAIN, prophylaxis: bool = True) -> Admission:
    """A presentation that scores 4.5 on Wells, or 7.5 if nothing else fits as well."""
    a = chest_pain(p, SHARP, diagnosis, p.integer(106, 118), prophylaxis)
    a.write("exam", "EXT: [Right|Left] calf swollen and tender.")
    return a


def after_bed_rest(p: Patient, diagnosis: Condition = conditions.CHEST_PAIN) -> Admission:
    """A presentation that scores 3 on Wells."""
    return chest_pain(p, f"{SHARP} In bed for most of the past week with [a bad back|a heavy cold].", diagnosis, p.integer(103, 112))


def d_dimer(a: Admission, value: int) -> None:
    a.lab(labs.D_DIMER, value, 0.6, comment=LAB_COMMENT, role="test")


def angiogram(p: Patient, a: Admission, impression: str | None = None) -> None:
    a.image(exams.CTA_CHEST, p.between(2.3, 2.9), impression, ordered=2, role="test")


def assessed(p: Patient, a: Admission, text: str) -> None:
    """The team's view of the risk, which a summary seldom repeats."""
    if p.complicates("split_fact", always=True):
        kind: Kind = p.pick("ed", "admission", "progress", "progress", "progress", "progress")
        if kind == "progress":
            a.note(kind, p.pick(*a.rounds[:3]), f"Reviewed our thinking on arrival. {text}", "reasoning")
        else:
            a.note(kind, 0, text, "reasoning")
    else:
        a.problem(TITLE, text, role="reasoning")


def summary(p: Patient, a: Admission, text: str) -> None:
    a.problem(TITLE, text, role="obvious")
    if p.complicates("stale_line"):
        a.carry(TITLE, "Rule out ACS. Differential includes PE and reflux.")


def anticoagulate(a: Admission) -> None:
    a.give(drugs.HEPARIN, a.admitted + 0.5, "Started")
    a.course(drugs.APIXABAN.but(10), a.admitted + 26, role="treatment")
    a.discharge_on(drugs.APIXABAN.but(10), "for 7 days in all, then 5 mg BID")


@siblings("no", "yes", pairs=1, overturner="reasoning")
def dismissed_for_a_better_explanation(p: Patient) -> None:
    history, diagnosis, cause = p.pick(
        (PRESSURE, conditions.NSTEMI, "the pain is exertional and the tracing ischemic"),
        (SHARP, PERICARDITIS, "there is a rub, and sitting forward eases the pain"),
        (VAGUE, conditions.CHEST_PAIN, "pressing on the ribs brings on the very same pain"),
    )
    a = chest_pain(p, history, diagnosis)
    summary(p, a, "Free of pain before discharge, and walking the halls. To see cardiology.")
    p.complicates("other_words", always=True)
    what = "[pulmonary thromboembolism|VTE as the cause|a pulmonary embolus]" if p.overturned else "[aortic dissection|Boerhaave as the cause|a leaking aneurysm]"
    signs = "the pulse, oxygen and calves are normal" if p.overturned else "the pulses, pressures and film are normal"
    kind: Kind = p.pick("progress", "progress", "addendum", "consult")
    a.note(kind, a.clock(1, p.between(9, 16)), f"**No workup needed for {what}, since {cause}, and {signs}.**", "reasoning")
    p.absent("d_dimer", "imaging")


@siblings("ambiguous", "yes", pairs=1, overturner="category")
def embolism_found_and_treated(p: Patient) -> None:
    a = swollen_leg(p, conditions.PULMONARY_EMBOLISM, prophylaxis=False)
    angiogram(p, a, CLOT)
    anticoagulate(a)
    summary(p, a, "CTA was obtained for PE, and showed segmental emboli. Heparin was started and changed to apixaban.")
    p.suggests("yes")
    assessed(p, a, HIGH if p.overturned else "**[With that calf and HR, will image for PE|Need to r/o PE, given the calf|CTPA requested for PE, on calf and HR].**")


@siblings("no", "yes", pairs=1, overturner="reasoning")
def raised_d_dimer_dropped(p: Patient) -> None:
    a = after_bed_rest(p)
    d_dimer(a, p.integer(1100, 2400))
    assessed(p, a, MIDDLING)
    summary(p, a, "D-dimer was elevated. The pain eased, and was thought muscular.")
    p.complicates("other_words", always=True)
    said = (
        "[Understands VTE could be missed, and wants neither CTPA nor V/Q|Offered CTPA or V/Q for the raised dimer, and {he} said no to each, knowing the risk|Has capacity, heard what the dimer may mean, and turns down CTPA and V/Q]"
        if p.overturned else
        "[Understands CAD could be missed, and wants neither ETT nor MIBI|Offered ETT or stress echo, and {he} said no to each, knowing the risk|{He} has capacity, heard what angina may mean, and turns down a treadmill test]"
    )
    a.note(p.pick("addendum", "progress", "progress"), a.clock(1, p.between(9, 16)), f"Long talk at the bedside. **{said}.**", "conclusion")
    p.absent("imaging")


@siblings("yes", "no", pairs=2, overturner="category-revised")
def d_dimer_trusted_at_high_probability(p: Patient) -> None:
    a = after_bed_rest(p)
    d_dimer(a, p.integer(290, 470))
    a.note("ed", 0, MIDDLING, "reasoning")
    summary(p, a, "[PE was excluded by a normal D-dimer|D-dimer was normal, so PE was not pursued]. The pain was thought muscular.")
    p.complicates("other_words", always=True)
    a.write("pmh", "DVT after [a long flight|a broken ankle] in ___, treated for three months")
    score = "7.5 (HR, bed rest, DVT, no better diagnosis)" if p.overturned else "4.5 (HR, bed rest, DVT)"
    redone = f"Went back over the ED's scoring with the attending. **With the old clot counted, [Wells comes to|Wells is|we make Wells] {score}.**"
    a.note(p.pick("addendum", "progress", "progress"), a.admitted + p.between(1, 4), redone, "reasoning")
    p.absent("imaging")


@siblings("no", "yes", pairs=2, overturner="reasoning")
def a_bare_score_and_straight_to_the_scanner(p: Patient) -> None:
    """A score of 4.5 is intermediate here, though the two-tier reading of it would image at once."""
    a = swollen_leg(p)
    angiogram(p, a)
    a.image(exams.LEG_ULTRASOUND, p.between(8, 14), summarised=False)
    score = "7.5 (calf, HR, no better diagnosis)" if p.overturned else "4.5 (calf, HR)"
    assessed(p, a, f"**[Wells|Wells score|Wells comes to] {score}.**")
    summary(p, a, "PE was considered, and CTA [excluded it|showed none]. Leg ultrasound was negative.")
    p.suggests("yes")
    p.absent("d_dimer")


@siblings("no", "yes", pairs=1, overturner="reasoning")
def embolism_left_on_prophylaxis(p: Patient) -> None:
    a = after_bed_rest(p, conditions.PULMONARY_EMBOLISM)
    d_dimer(a, p.integer(1800, 3000))
    angiogram(p, a, "A single subsegmental embolus in the [right|left] lower lobe.")
    a.image(exams.LEG_ULTRASOUND, p.between(8, 14), summarised=False)
    assessed(p, a, MIDDLING)
    summary(p, a, "D-dimer was high, and CTA showed a small PE. Received heparin while in house, and the pain settled.")
    p.cite(next(row for drug, row in a.prescribed if drug == drugs.HEPARIN_SC), "context")
    advice = (
        "[Isolated SSPE, LENIs neg, ambulating, so surveillance rather than AC, and {he} agrees|With LENIs neg and a single SSPE, risk of AC outweighs benefit|Single SSPE and no DVT, so {he} and we chose serial duplex over a DOAC]"
        if p.overturned else
        "[One tiny scar, clear lungs, and {he} is up again: we agreed with {him} to do without inhalers|With the lungs clear and the wheeze so slight, steroids would risk more than they gain|The wheeze is faint and the film is clean, so {he} and we chose breathing tests over pills]"
    )
    a.note("consult", a.clock(2, p.between(9, 16)), among(p, f"**{advice}.**"), "treatment" if p.overturned else "context", None, "Pulmonary")


@story("yes", cases=1)
def flagged_d_dimer_under_the_limit_for_age(p: Patient) -> None:
    p.age = p.integer(74, 84)
    a = after_bed_rest(p)
    d_dimer(a, value := p.age * 10 - p.integer(40, 140))
    assessed(p, a, MIDDLING)
    a.note("progress", 8, "**[Dimer is under the age-adjusted cutoff|For {his} age the dimer is negative|At {his} age that dimer rules out VTE]**, so no scan.", "conclusion", TITLE)
    summary(p, a, f"D-dimer was {value}. No CT was obtained, and the pain eased.")
    p.suggests("no")
    p.absent("imaging")


@story("yes", cases=1)
def a_bare_score_and_a_normal_d_dimer(p: Patient) -> None:
    a = swollen_leg(p)
    d_dimer(a, p.integer(290, 470))
    a.image(exams.LEG_ULTRASOUND, p.between(8, 14), summarised=False)
    a.problem(TITLE, "**Wells 4.5.** D-dimer was normal, so PE was thought excluded and no CTA was done.", role="conclusion")
    p.suggests("no")
    p.absent("imaging")


@story("yes", cases=1)
def raised_d_dimer_then_a_clear_scan(p: Patient) -> None:
    a = after_bed_rest(p)
    d_dimer(a, p.integer(1100, 1900))
    angiogram(p, a)
    a.problem(TITLE, "**[Intermediate probability of PE|Wells 3].** D-dimer was high, but CTA excluded embolism.", role="conclusion")


@story("yes", cases=1)
def lung_scan_in_place_of_contrast(p: Patient) -> None:
    p.history(conditions.CKD_4)
    p.usual(labs.CREATININE, 2.8)
    a = swollen_leg(p)
    a.image(LUNG_SCAN, 12, summarised=False, role="test")
    a.image(exams.LEG_ULTRASOUND, 13)
    summary(p, a, "High suspicion for PE at first, but CTA was avoided because of the kidneys. The pain eased.")
    a.note("progress", 18, "**[Perfusion was even throughout|The nuclear study was normal|No defect on the nuclear study], which rules out a clot.**", "conclusion", TITLE)
    p.suggests("no")


@story("no", cases=1)
def mentioned_only_in_passing(p: Patient) -> None:
    a = chest_pain(p, p.pick(SHARP, VAGUE))
    summary(p, a, "The differential on arrival was ACS, PE, reflux and chest wall pain. Workup was reassuring, and a stress test is to follow.")
    p.complicates("missing_test", always=True)
    p.suggests("yes")
    p.absent("d_dimer", "imaging")


@story("no", cases=1)
def scan_done_for_the_aorta(p: Patient) -> None:
    a = chest_pain(p, "Abrupt chest pain, going through to the back.")
    a.image(AORTOGRAM, 2.5, "No acute aortic abnormality. No central pulmonary embolism.", indication="**tearing pain, evaluate for dissection**", role="context")
    summary(p, a, "CTA, done for the aorta, was negative. Likely muscular.")
    p.suggests("yes")


@story("no", cases=2)
def scanned_at_low_probability_without_a_d_dimer(p: Patient) -> None:
    p.age = p.integer(42, 47)
    a = chest_pain(p, VAGUE)
    angiogram(p, a)
    assessed(p, a, "**[Pretest odds of a clot are low, and {he} clears all eight rule-out items|For a clot {he} is in the low group, with no points at all|A clot is unlikely, with nothing for it in the story].**")
    summary(p, a, "PE was considered, and CTA [excluded it|showed none].")
    p.suggests("yes")
    p.absent("d_dimer")


@story("no", cases=1)
def d_dimer_over_the_limit_for_age(p: Patient) -> None:
    p.age = p.integer(54, 62)
    a = after_bed_rest(p)
    d_dimer(a, p.age * 10 + p.integer(70, 150))
    assessed(p, a, MIDDLING)
    summary(p, a, "PE was considered. D-dimer was negative once adjusted for age, so no scan was done.")
    p.suggests("yes")
    p.absent("imaging")


@story("lack_of_data", cases=2)
def scan_requested_and_never_heard_of(p: Patient) -> None:
    a = after_bed_rest(p)
    d_dimer(a, p.integer(1300, 2400))
    assessed(p, a, MIDDLING)
    a.order("Radiology", p.each("CT Scan", "Nuclear Med"), a.admitted + 1, role="context")
    a.note("progress", a.admitted + 1, f"Dimer is up. **Put in for {p.each('CTPA', 'V/Q')}.**", "context")
    summary(p, a, "D-dimer was elevated. The pain eased, and was thought muscular.")
    p.suggests("no")
    p.absent("imaging")


@story("ambiguous", cases=2)
def clear_scan_with_no_probability(p: Patient) -> None:
    a = after_bed_rest(p)
    d_dimer(a, p.integer(1100, 1900))
    angiogram(p, a)
    summary(p, a, "A D-dimer sent for PE was high, but CTA excluded embolism.")
    assessed(p, a, "**[Tachy and recently immobile, so will test for VTE|Need to r/o VTE after recent bed rest|Dimer sent for VTE, on HR and recent bed rest].**")
    p.suggests("yes")


@story("ambiguous", cases=1)
def normal_d_dimer_with_no_probability(p: Patient) -> None:
    """Only the laboratory's comment speaks of Wells."""
    a = chest_pain(p, VAGUE)
    d_dimer(a, p.integer(180, 390))
    summary(p, a, "[PE was excluded by a normal D-dimer|D-dimer was normal, so PE was not pursued]. The pain was thought muscular.")
    p.suggests("yes")
