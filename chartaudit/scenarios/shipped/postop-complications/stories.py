"""Did a complication in any of the eight classes follow the operation?"""

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.stay import CVICU, SICU
from chartaudit.synthetic.story import story
from chartaudit.synthetic.terms import Condition, Procedure
from chartaudit.synthetic.vocabulary import (
    conditions,
    drugs,
    exams,
    items,
    labs,
    microbes,
    procedures,
)

DECIDING = (
    "kidney", "infection", "clots", "blood", "rhythm", "bowels", "life_support", "procedures", "follow_up",
    "outpatient",
)  # fmt: skip
WOUND_INFECTION = Condition(
    "Wound infection", "99859 Other postoperative infection",
    "T814XXA Infection following a procedure, initial encounter",
)  # fmt: skip
LEAK = Condition(
    "Anastomotic leak", "99749 Other digestive system complications",
    "K9189 Other postprocedural complications and disorders of digestive system",
)  # fmt: skip
PERFORATED_APPENDIX = Condition(
    "Perforated appendicitis", "5400 Acute appendicitis with generalized peritonitis",
    "K352 Acute appendicitis with generalized peritonitis",
)  # fmt: skip
ATELECTASIS = Condition("Atelectasis", "5180 Pulmonary collapse", "J9811 Atelectasis")

Operation = tuple[str, Condition, Procedure, str, str]
COLON: Operation = (
    "Colon mass", conditions.COLON_CANCER, procedures.RIGHT_COLECTOMY, "SURG",
    "Screening colonoscopy found an adenocarcinoma of the [cecum|ascending colon], with no spread.",
)  # fmt: skip
SIGMOID: Operation = (
    "Recurrent diverticulitis", conditions.DIVERTICULITIS, procedures.SIGMOIDECTOMY, "SURG",
    "[Three|Four] attacks of diverticulitis in two years, the last treated with antibiotics in ___.",
)  # fmt: skip
HIP: Operation = (
    "Right hip pain", conditions.OSTEOARTHRITIS, procedures.HIP_REPLACEMENT, "ORTHO",
    "Years of hip pain that now limits walking, despite injections and therapy.",
)  # fmt: skip
HEART: Operation = (
    "Exertional angina", conditions.CORONARY_DISEASE, procedures.CABG, "CSURG",
    "Catheterization for angina showed [left main|three-vessel] disease, with a normal ventricle.",
)  # fmt: skip
ROUTINE = {
    "Neuro": "Pain was [well controlled|managed] with [a PCA|IV hydromorphone], then tablets.",
    "CV": "[Vital signs were followed routinely|Telemetry was unremarkable], and no treatment was needed.",
    "Pulm": "Extubated after the case. [Used the incentive spirometer|Weaned to room air].",
    "GI": "Diet was advanced [in steps|as bowel function returned], and was tolerated.",
    "GU": "The Foley came out on [POD 1|POD 2], and the patient voided.",
    "ID": "Had perioperative antibiotics. The incision [stayed clean and dry|was intact, without drainage].",
    "Heme": "Counts were followed, with no sign of bleeding. [Wore pneumoboots|Walked early and often].",
}


def operate(p: Patient, a: Admission, procedure: Procedure, at: float) -> None:
    a.operate(procedure, at, role="operation")
    a.give(drugs.CEFAZOLIN, at - 0.3)
    a.course(drugs.ACETAMINOPHEN, at + 7, at + 96)
    a.write(
        "course", f"Went to the operating room on ___ for {procedure.name.lower()}; see the operative note."
    )
    p.ask(procedure_time=a.at(at).replace(hour=0, minute=0))


def elective(p: Patient, *choices: Operation, tested: int | None = None) -> tuple[Admission, float]:
    """Surgery on the morning of admission, and the creatinine of the clinic visit before it."""
    p.reserve(*DECIDING)
    complaint, condition, procedure, service, history = p.pick(*(choices or (COLON, SIGMOID, HIP)))
    a = p.admit(
        complaint, hour=7, ed=0, days=p.between(7, 10), service=service, type="SURGICAL SAME DAY ADMISSION"
    )
    a.diagnose(condition)
    a.write("hpi", f"{history} Admitted for a planned operation.")
    operate(p, a, procedure, 1.5)
    if service == "CSURG":
        a.icu(6, 78, CVICU)
        a.perform(items.INVASIVE_VENTILATION, 6, p.between(10, 13))
    baseline = p.between(0.8, 1.1)
    p.clinic_lab(
        labs.CREATININE, baseline, p.day(-(tested or p.integer(4, 24))), role=None if tested else "baseline"
    )
    p.usual(labs.CREATININE, baseline)
    p.usual(labs.HEMOGLOBIN, p.between(11, 12.4))
    a.without("labs", end=16)
    return a, baseline


def recovery(a: Admission, **told: str) -> None:
    """The course by system, as surgeons write it. Words between ** marks are evidence."""
    for system, text in (ROUTINE | told).items():
        a.write("course", f"{system}: {text}", role="complication" if "**" in text else None)


def creatinine(a: Admission, by_day: dict[int, float], role: str | None = "complication") -> None:
    a.labs(labs.CREATININE, {a.clock(day, 6): value for day, value in by_day.items()}, role=role)


@story("yes", cases=2)
def kidney_injury_that_nobody_named(p: Patient) -> None:
    a, baseline = elective(p)
    rise = p.each(0.3, 0.7)
    creatinine(a, {1: baseline + 0.1, 2: baseline + rise, 3: baseline + rise - 0.1, 5: baseline})
    recovery(a, GU="Urine output was low on POD 1 and picked up with fluid. The Foley came out on POD 3.")


@story("yes", cases=2)
def ileus_needing_a_tube(p: Patient) -> None:
    a, _ = elective(p, COLON, SIGMOID)
    a.image(
        exams.ABDOMEN_XRAY, a.clock(4, 10), "Diffusely dilated small and large bowel, without a transition."
    )
    a.bill(*p.each([conditions.ILEUS], []))
    recovery(
        a,
        GI="Distended and vomiting on POD 4. **[An NG tube was placed|A nasogastric tube went in] and "
        "drained [1.4|1.8] L.** It came out on POD 6 with flatus, and diet was advanced.",
    )


@story("yes", cases=2)
def wound_infection_on_a_return(p: Patient) -> None:
    elective(p, COLON, SIGMOID)
    recovery(p.index)
    back = p.later(p.each(5, 16), "Wound eval", days=3, service="SURG")
    back.diagnose(WOUND_INFECTION)
    back.write("hpi", "Recently home after a colectomy, with two days of pain at the incision.")
    back.problem(
        "Wound", "**Staples were removed and pus was let out of the lower incision.** The fascia was intact.",
        role="complication",
    )  # fmt: skip
    back.culture(microbes.WOUND, 2, p.each(microbes.STAPH_AUREUS, microbes.E_COLI), role="complication")
    back.course(drugs.CEFAZOLIN, back.admitted + 1)


@story("yes", cases=1)
def clot_on_ultrasound(p: Patient) -> None:
    a, _ = elective(p, HIP)
    a.image(
        exams.LEG_ULTRASOUND, a.clock(4, 11), "Acute occlusive thrombus in the right femoral vein.",
        indication="calf swelling after surgery", summarised=False, role="complication",
    )  # fmt: skip
    a.course(enoxaparin := drugs.ENOXAPARIN.but(round(p.weight, -1), frequency="Q12H"), a.clock(4, 16))
    a.discharge_on(enoxaparin)
    recovery(
        a, Heme="The right calf was swollen on POD 4 and was imaged. Lovenox will go on for three months."
    )


@story("yes", cases=2)
def new_fibrillation_treated(p: Patient) -> None:
    a, _ = elective(p, HEART)
    onset = p.between(44, 56)
    a.trend(onset, onset + 7, heartrate=134)
    a.chart(items.HEART_RHYTHM, "SR (Sinus Rhythm)", onset - 4)
    a.chart(items.HEART_RHYTHM, "AF (Atrial Fibrillation)", onset, role="complication")
    a.chart(items.HEART_RHYTHM, "SR (Sinus Rhythm)", onset + 8)
    a.push(drugs.AMIODARONE, onset + 0.5, role="complication")
    a.infuse(drugs.AMIODARONE, onset + 0.7, onset + 6.7, 1, "mg/min")
    a.bill(*p.each([conditions.ATRIAL_FIBRILLATION], []))
    recovery(a, CV="**Went into rapid AF on POD 2, a first episode, and converted on amiodarone.**")


@story("yes", cases=1)
def leak_drained(p: Patient) -> None:
    a, _ = elective(p, SIGMOID)
    found = (
        "A 6 cm collection of gas and contrast beside the colorectal staple line, with which it communicates."
    )
    a.image(exams.CT_ABDOMEN, a.clock(4, 14), found, indication="fever after surgery", role="complication")
    a.image(exams.CT_DRAINAGE, a.clock(5, 10), indication="a pelvic collection")
    a.culture(microbes.ABSCESS, a.clock(5, 10), [microbes.E_COLI, microbes.BACTEROIDES])
    a.course(drugs.PIPERACILLIN_TAZOBACTAM, a.clock(4, 16))
    a.bill(LEAK)
    recovery(
        a, ID="Febrile on POD 4. **A pelvic collection was drained by IR**, and the fever settled on Zosyn."
    )


@story("yes", cases=1)
def bleeding_on_the_night_of_surgery(p: Patient) -> None:
    """The units are on the day of the operation, and the summary shows that they followed it."""
    a, _ = elective(p, COLON)
    a.icu(11, 60, SICU)
    a.trend(11, 14, sbp=92, heartrate=114)
    a.labs(labs.HEMOGLOBIN, {5: 11.4, 10.5: 7.6, 22: 9.3}, role="complication")
    a.follow(labs.HEMOGLOBIN, start=24)
    for hour in (12, 13.5):
        a.transfuse(hour, role="complication")
    a.bill(conditions.BLOOD_LOSS_ANEMIA)
    recovery(
        a,
        CV="Tachycardic on the first night, which settled with volume.",
        Heme="**On the floor that evening, bled briskly per rectum from the staple line** and moved to "
        "the SICU for two units. It stopped by itself.",
    )


@story("yes", cases=1)
def pneumonia_treated(p: Patient) -> None:
    a, _ = elective(p)
    found = "New right lower lobe consolidation with air bronchograms."
    a.image(exams.CHEST_XRAY, a.clock(3, 9), found, indication="fever after surgery", role="complication")
    a.culture(microbes.SPUTUM, a.clock(3, 11), microbes.KLEBSIELLA)
    a.course(drugs.CEFEPIME, a.clock(3, 13), role="complication")
    a.bill(conditions.PNEUMONIA)
    recovery(a, Pulm="Fever and thick sputum on POD 3. **Began a week of cefepime** and came off oxygen.")


@story("no", cases=2)
def blood_given_during_surgery(p: Patient) -> None:
    a, _ = elective(p, HEART)
    a.transfuse(7, items.OR_RED_CELLS, p.each(700, 350), role="context")
    p.usual(labs.HEMOGLOBIN, p.between(9.2, 9.9))
    a.diagnose(conditions.BLOOD_LOSS_ANEMIA)
    recovery(
        a,
        CV="**Stayed in sinus rhythm**, with rare PVCs. Metoprolol was started to prevent AF.",
        Heme="Had red cells on bypass. **Chest tube output was scant, and no more blood was needed.**",
    )
    a.course(drugs.METOPROLOL_TARTRATE, 26)


@story("no", cases=2)
def slow_bowels_billed_as_ileus(p: Patient) -> None:
    a, _ = elective(p, COLON, SIGMOID)
    a.image(exams.ABDOMEN_XRAY, a.clock(2, 10), "Mild gaseous distention, as expected after surgery.")
    a.give(drugs.ONDANSETRON, a.clock(2, 9))
    a.bill(conditions.ILEUS)
    recovery(
        a,
        GI="Bloated on POD 2, and kept on sips. **An NG tube was [considered|discussed] but never "
        "needed.** Passed flatus on POD 3, and diet was advanced.",
    )


@story("no", cases=2)
def injury_billed_against_an_old_value(p: Patient) -> None:
    a, baseline = elective(p)
    p.clinic_lab(labs.CREATININE, baseline - 0.2, p.day(-p.integer(150, 330)))
    creatinine(a, {1: baseline + 0.1, 2: baseline + 0.2, 3: baseline + 0.1, 5: baseline})
    a.bill(conditions.AKI)
    recovery(a, GU="Creatinine edged up on POD 2, and ketorolac was avoided. **Urine output stayed good.**")


@story("no", cases=2)
def peritonitis_and_injury_came_first(p: Patient) -> None:
    p.reserve(*DECIDING)
    a = p.admit("Abdominal pain", hour=9, ed=5, days=p.between(7, 10), service="SURG")
    a.diagnose(PERFORATED_APPENDIX, conditions.AKI)
    a.write("hpi", "Four days of pain, vomiting and little to drink. **Rigid on arrival.**", role="operation")
    a.triage(temperature=101.9, heartrate=108)
    a.image(exams.CT_ABDOMEN_PLAIN, 2, "Perforated appendicitis, with free fluid and peritonitis.")
    a.lab(labs.CREATININE, high := p.between(1.7, 2.1), 0.5, role="baseline")
    a.labs(labs.WBC, {0.5: 18.4, 45: 12.1, 117: 8.2})
    a.follow(labs.WBC)
    operate(p, a, procedures.APPENDECTOMY, 6)
    a.course(drugs.PIPERACILLIN_TAZOBACTAM, 3, 100)
    creatinine(a, {1: high - 0.3, 2: high - 0.6, 3: 1.0, 5: 0.9})
    recovery(
        a,
        GU="AKI, thought prerenal, cleared with fluids. The Foley came out on POD 2.",
        ID="Had Zosyn for the pus found at surgery. **No fever afterwards, and the port sites healed.**",
    )


@story("no", cases=2)
def suspected_and_ruled_out(p: Patient) -> None:
    a, _ = elective(p)
    found = "No pulmonary embolism or consolidation. Bibasilar atelectasis."
    a.image(
        exams.CTA_CHEST, a.clock(2, 15), found, indication="tachycardia after surgery", role="complication"
    )
    a.bill(ATELECTASIS, *p.each([conditions.PNEUMONIA], []))
    recovery(
        a,
        CV="Sinus tachycardia on POD 2 settled with pain control.",
        Pulm="On 2 L of oxygen on POD 2, raising concern for pneumonia or PE. **Improved with walking and "
        "spirometry, without antibiotics.**",
        ID="A little redness at the staples faded by itself. The wound stayed closed and dry.",
    )


@story("no", cases=1)
def fibrillation_and_clot_were_old(p: Patient) -> None:
    p.history(conditions.ATRIAL_FIBRILLATION)
    p.takes(drugs.METOPROLOL_TARTRATE)
    a, _ = elective(p)
    a.write("pmh", "DVT and wound infection after a hernia repair in ___")
    a.discharge_on(drugs.APIXABAN)
    a.write("home_medications", drugs.APIXABAN.sig)
    recovery(
        a, CV="**Remained in permanent AF, at the usual rate on home metoprolol.** Apixaban resumes at home."
    )


@story("no", cases=1)
def clot_just_after_the_period(p: Patient) -> None:
    a, _ = elective(p, COLON)
    recovery(a, Heme="Counts were followed, with no sign of bleeding. **The calves stayed soft and equal.**")
    back = p.later(35 - a.end / 24, "Leg swelling", days=2)
    back.diagnose(conditions.DVT)
    back.write("hpi", "Well since a colectomy, until the left calf swelled yesterday after a long drive.")
    back.image(exams.LEG_ULTRASOUND, 2, "Acute thrombus in the left popliteal vein.", role="context")
    back.course(drugs.APIXABAN.but(10), back.admitted + 1)
    back.problem("DVT", "Started on apixaban, and the swelling eased.")


@story("lack_of_data", cases=2)
def high_creatinine_with_no_baseline(p: Patient) -> None:
    """The only lower result is too old, or was drawn after the operation."""
    a, _ = elective(p, tested=p.each(45, 300))
    if p.each(False, True):
        a.lab(labs.CREATININE, 1.2, 11, role="context")  # The evening after surgery.
    creatinine(a, {1: 1.6, 2: 1.7, 3: 1.6, 5: 1.6, 7: 1.5})
    a.bill(*p.each([conditions.AKI], []))
    recovery(
        a, GU="Creatinine ran high, with good urine output. **Preoperative labs from ___ never arrived.**"
    )


@story("lack_of_data", cases=1)
def suspected_clot_never_imaged(p: Patient) -> None:
    a, _ = elective(p, HIP)
    a.order("Radiology", "Ultrasound", a.end - 5, role="context")
    recovery(
        a,
        Heme="The left calf was swollen on the last day, concerning for DVT. **The patient would not "
        "wait for the ultrasound**, which is to be done near home.",
    )


@story("lack_of_data", cases=1)
def billed_with_no_summary(p: Patient) -> None:
    a, _ = elective(p, COLON, SIGMOID)
    a.bill(WOUND_INFECTION, role="context")
    a.no_summary()


@story("ambiguous", cases=2)
def creatinine_was_already_rising(p: Patient) -> None:
    p.reserve(*DECIDING)
    a = p.admit("Abdominal pain", hour=14, days=p.between(8, 10), service="SURG")
    a.diagnose(conditions.CHOLECYSTITIS, conditions.AKI)
    a.write("hpi", "Three days of right upper quadrant pain, with fever and poor intake.")
    a.image(exams.LIVER_ULTRASOUND, 2, "Gallstones, with a thick, distended gallbladder.")
    a.course(drugs.CEFTRIAXONE, 3, a.clock(3, 9))
    a.lab(labs.CREATININE, first := p.between(0.8, 1.0), 0.5, role="context")
    a.lab(labs.CREATININE, first + 0.5, a.clock(1, 18), role="baseline")
    operate(p, a, procedures.CHOLECYSTECTOMY, a.clock(2, 9))
    a.without("labs", start=a.clock(2, 0), end=a.clock(3, 0))
    creatinine(a, {3: first + 0.9, 4: first + p.between(1, 1.3), 5: first + 0.7, 7: first + 0.2})
    recovery(a, GU="Creatinine climbed over the first days in hospital, and was coming down by discharge.")
