"""Did a complication in any of the eight classes follow the operation?"""

from chartaudit.synthetic.admission import Admission, Kind
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.stay import CVICU, SICU
from chartaudit.synthetic.story import siblings, story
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
    "Neuro": "Pain was [well controlled|managed] with [IV medicine|injections at first], then tablets.",
    "CV": "[Vital signs were followed routinely|Was monitored in the usual way], and stable at discharge.",
    "Pulm": "Extubated after the case. [Used the incentive spirometer|Weaned to room air].",
    "GI": "Diet was advanced [in steps|as bowel function returned], and was tolerated.",
    "GU": "The Foley came out on [POD 1|POD 2], and the patient voided.",
    "ID": "Had perioperative antibiotics. The incision was [clean and dry|intact] at discharge.",
    "Heme": "Counts were followed. [Wore pneumoboots|Walked early and often].",
}
TITLE = "Postoperative care"
# None of these reaches any class.
NURSES_SAY = (
    "{He} was [nauseated|queasy|belching] after [the pain pill|sips|turning], and better within the hour. "
    "[No tube needed|No NG tube|Did not vomit].",
    "The dressing had [a spot of old blood|a little pink fluid|a dry stain] on it, and was changed. [No pus|"
    "Edges are closed|No bleeding seen].",
    "Monitor [rang for AF|showed a fast, uneven rate|alarmed] while {he} was [washing|brushing teeth|being "
    "turned], and the pulse was regular by hand.",
    "{He} coughed up [a little clear phlegm|some white sputum|a plug] after the spirometer, "
    "and [is breathing "
    "easily|has no fever|sounds clear].",
)
DOCTORS_SAY = (
    "[Faint erythema|Mild ecchymosis|Slight pinkness] at the incision, no warmth or purulence.",
    "Would [transfuse|give a unit] for a hemoglobin under 7, or for bleeding.",
    "Would [image|get a scan|look] for [a DVT|a collection|a PE] if {he} had a fever or a "
    "fast pulse that lasted.",
    "[Rare PVCs|A few PACs|Isolated ectopy] overnight, asymptomatic. No treatment needed.",
)
RETURNS = (
    ("Dizziness", conditions.VERTIGO, "Neurology", "Positional, with no central signs. No imaging needed."),
    ("Back pain", conditions.BACK_PAIN, "Pain", "Mechanical, with no weakness. Heat, and keep moving."),
)
HEALING = (
    "The lower end of the incision is pink at the staples, and [thin straw-colored|clear yellow|thin clear] "
    "fluid came out when we pressed it."
)
LEFT_CLOSED = "It is not tender or warm. [Left closed|Covered again|Left alone], to be looked at in clinic."


def operate(p: Patient, a: Admission, procedure: Procedure, at: float) -> None:
    a.operate(procedure, at, role="operation")
    a.give(drugs.CEFAZOLIN, at - 0.3)
    a.course(drugs.ACETAMINOPHEN, at + 7, at + 96)
    a.problem(TITLE, f"Went to the operating room on ___ for {procedure.name.lower()}.")
    p.ask(procedure_time=a.at(at).replace(hour=0, minute=0))
    ended = f"Done under general anesthesia, ending at {a.at(at + 3):%H:%M}. Counts were correct."
    a.note("procedure", at + 3, ended, title=procedure.name, service="Surgery")
    a.daily(
        TITLE, "[Out of bed today|Up to the chair], spirometer hourly.", "[Walk with help|Walk the hall].",
        "[Pain is easing|Needs less for pain].", "[More active|Steadier on {his} feet].", start=at + 8,
    )  # fmt: skip
    for line in p.shuffled(NURSES_SAY)[:3]:
        a.note("nursing", at + p.between(14, 32), line)
    for line in p.shuffled(DOCTORS_SAY)[:3]:
        a.note("progress", at + p.between(10, 100), line, title=TITLE)


def elective(
    p: Patient, *choices: Operation, tested: int | None = None, level: float | None = None
) -> tuple[Admission, float]:
    """Surgery on the morning of admission, and the creatinine of the clinic visit before it."""
    p.reserve(*DECIDING)
    complaint, condition, procedure, service, history = p.pick(*(choices or (COLON, SIGMOID, HIP)))
    a = p.admit(
        complaint, hour=7, ed=0, days=p.between(7.3, 10), service=service, type="SURGICAL SAME DAY ADMISSION"
    )
    a.diagnose(condition)
    a.write("hpi", f"{history} Admitted for a planned operation.")
    operate(p, a, procedure, 1.5)
    if service == "CSURG":
        a.icu(6, 78, CVICU)
        a.perform(items.INVASIVE_VENTILATION, 6, p.between(10, 13))
        a.course(drugs.ASPIRIN, 26)
        a.discharge_on(drugs.ASPIRIN)
    if service == "ORTHO":
        a.course(drugs.ENOXAPARIN, 26)
        a.discharge_on(drugs.ENOXAPARIN, "Duration: 3 Weeks")
    baseline, days = level or p.between(0.8, 1.1), tested or p.integer(4, 24)
    p.clinic_lab(labs.CREATININE, baseline, p.day(-days), role="baseline" if days < 30 else None)
    p.usual(labs.CREATININE, baseline)
    p.usual(labs.HEMOGLOBIN, p.between(11, 12.4))
    a.without("labs", end=16)
    return a, baseline


def recovery(p: Patient, a: Admission, **told: str) -> None:
    """The course by system, as surgeons write it, and the line that they copy each day."""
    for system, text in (ROUTINE | told).items():
        a.problem(system, text, role="obvious" if system in told else None)
    if p.complicates("stale_line"):
        a.carry("Course", "[Routine recovery|On the pathway|Progressing as expected].", start=8)


def happened(p: Patient, a: Admission, at: float, seen: str, done: str, role: str = "complication") -> None:
    """What was seen and what was done: together, or in a nurse's note and a doctor's."""
    kinds: tuple[Kind, ...] = ("nursing", "progress")
    kind = p.pick(*kinds)
    if p.complicates("split_fact"):
        a.note("nursing", at, seen, role)
        a.note("progress", at + 1, done, role, TITLE)
    else:
        a.note(kind, at + 1, f"{seen} {done}", role, TITLE if kind == "progress" else None)


def comes_back(p: Patient, wound: str = f"{HEALING} {LEFT_CLOSED}", role: str | None = None) -> None:
    """A return for something else, in which the surgeons look at the wound. Its summary leaves that out."""
    complaint, condition, service, advice = p.pick(*RETURNS)
    back = p.later(p.integer(4, 14), complaint, days=3)
    back.diagnose(condition)
    since = f"**Recently home after an operation**, and now has two days of {complaint.lower()}."
    back.write("hpi", since, role=role and "context")
    back.problem(condition.name, "Settled with rest and therapy.", role=role and "obvious")
    back.note("consult", p.between(14, 50), advice, None, condition.name, service)
    if p.chance(0.5):
        back.note("consult", p.between(22, 40), wound, role, "Postoperative visit", "Surgery")
    else:
        back.note("progress", p.between(22, 40), f"Seen with the surgeon. {wound}", role, TITLE)


def creatinine(a: Admission, by_day: dict[int, float], role: str | None = "complication") -> None:
    a.labs(labs.CREATININE, {a.clock(day, 6): value for day, value in by_day.items()}, role=role)


@siblings("no", "yes", pairs=1, overturner="ileus")
def ileus_needing_a_tube(p: Patient) -> None:
    a, _ = elective(p, COLON, SIGMOID)
    day = p.integer(3, 4)
    found = "Gas-filled loops of small and large bowel, without a transition."
    a.image(exams.ABDOMEN_XRAY, a.clock(day, 10), found, indication="distention", summarised=False)
    a.give(drugs.ONDANSETRON, a.clock(day, 9))
    a.bill(*p.each([conditions.ILEUS], []))
    recovery(
        p, a, GI="Bowel function was [slow|a little slow] to return. Diet was then advanced and tolerated."
    )
    tube = "Salem sump" if p.complicates("other_words") else "nasogastric tube"
    seen = (
        f"{{He}} was [distended|swollen|tight in the belly] and vomited twice, and a {tube} was "
        f"brought to the room."
    )
    if p.overturned:
        done = "Sump [placed|passed|inserted] via R nare to LCWS, over 1 L bilious out. NPO."
    else:
        done = "Sump [not placed|never passed|not inserted], as {he} passed flatus and settled. NPO."
    happened(p, a, a.clock(day, 14), seen, done)


@siblings("no", "yes", pairs=1, overturner="infection-or-leak")
def wound_infection_on_a_return(p: Patient) -> None:
    a, _ = elective(p, COLON, SIGMOID)
    recovery(p, a)
    fluid = "[thick yellow-green|creamy, foul|thick tan] fluid" if p.complicates("other_words") else "pus"
    seen = f"The lower end of the incision is red and tender, and {fluid} came out when we opened it."
    opened = f"**{seen}** Fascia intact. [Packed|Washed and packed|Left open], to be changed daily."
    comes_back(p, opened if p.overturned else f"**{HEALING}** {LEFT_CLOSED}", "complication")


@siblings("no", "yes", pairs=1, overturner="arrhythmia")
def new_fibrillation_treated(p: Patient) -> None:
    a, _ = elective(p, HEART)
    onset = p.between(40, 56)
    a.trend(onset, onset + 3, heartrate=122)
    for hour in (-16, -10, -4, 4, 10) if p.complicates("many_events") else (-4, 4):
        a.chart(items.HEART_RHYTHM, "SR (Sinus Rhythm)", onset + hour)
    rhythm = "AF (Atrial Fibrillation)" if p.overturned else "ST (Sinus Tachycardia)"
    a.chart(items.HEART_RHYTHM, rhythm, onset, role="complication")
    a.course(drugs.METOPROLOL_TARTRATE, 26)
    a.discharge_on(drugs.METOPROLOL_TARTRATE)
    recovery(p, a, CV="A beta-blocker was started as usual. In sinus rhythm at discharge.")
    if p.overturned:
        a.push(drugs.AMIODARONE, onset + 0.5, role="complication")
        seen = (
            "{His} rate was in the 120s for three hours, [irregular|irreg irreg|irregularly irregular] and "
            "with no P waves."
        )
        done = "The fast rate [broke|ended|stopped] after a bolus of amio, and has not come back."
    else:
        seen = "{His} rate was in the 120s for three hours, [even|regular|steady] and with clear P waves."
        done = "The fast rate [eased|ended|settled] once {his} pain was better, and has not come back."
    happened(p, a, onset + 3, seen, done)


@siblings("no", "yes", pairs=1, overturner="clot")
def clot_on_ultrasound(p: Patient) -> None:
    """The summary repeats the first reading."""
    a, _ = elective(p, HIP)
    calf = (
        "acute occlusive thrombus in both right peroneal veins"
        if p.overturned
        else "normal flow in the right calf veins"
    )
    a.image(
        exams.LEG_ULTRASOUND, a.clock(p.integer(4, 6), 11),
        f"The femoral and popliteal veins are patent. On final review there is **{calf}**.",
        indication="calf swelling after surgery", summarised=False, role="complication",
    )  # fmt: skip
    recovery(
        p, a, Heme="The right calf was a little swollen, and the first read of an ultrasound was negative."
    )


@siblings("no", "yes", pairs=1, overturner="creatinine-rise")
def kidney_injury_that_nobody_named(p: Patient) -> None:
    a, baseline = elective(p)
    creatinine(a, {1: baseline + 0.1, 2: baseline + 0.1})
    peak = baseline + (p.pick(0.3, 0.4) if p.overturned else 0.2)
    a.lab(labs.CREATININE, peak, a.clock(2, 17), role="complication")
    creatinine(a, {3: baseline + 0.2, 4: baseline + 0.1, 5: baseline}, None)
    recovery(p, a, GU="Urine output picked up with fluid. The Foley came out on POD 3.")
    comes_back(p)
    p.complicates("many_events", always=True)


@siblings("yes", "ambiguous", pairs=1, overturner="already-rising")
def creatinine_was_already_rising(p: Patient) -> None:
    a, baseline = elective(p, tested=2, level=p.between(1.3, 1.4))
    earlier = baseline - (0.5 if p.overturned else 0.1)
    p.clinic_lab(labs.CREATININE, earlier, p.day(-p.integer(5, 7)), role="context")
    creatinine(a, {1: baseline + 0.4, 2: baseline + 0.7, 3: baseline + 0.5, 5: baseline + 0.2, 7: baseline})
    a.diagnose(conditions.AKI)
    recovery(p, a, GU="Creatinine rose after the operation, and came back down with fluids.")


@siblings("lack_of_data", "no", pairs=2, overturner="last-baseline")
def high_creatinine_with_no_baseline(p: Patient) -> None:
    """The only lower result is too old, or was drawn after the operation."""
    a, _ = elective(p, tested=p.each(p.integer(60, 120), p.integer(200, 330)))
    p.without("outpatient")
    a.usual(labs.CREATININE, 1.6)
    if p.each(False, True):
        a.lab(labs.CREATININE, 1.5, 11, role="context")  # The evening after surgery.
    creatinine(a, {1: 1.6, 2: 1.7, 3: 1.6, 5: 1.6, 7: 1.5})
    a.diagnose(conditions.AKI)
    recovery(p, a, GU="Creatinine peaked at 1.7, above an old value on file, with good urine output.")
    if p.overturned:
        p.clinic_lab(labs.CREATININE, 1.6, p.day(-p.integer(9, 26)), role="baseline")
    p.complicates("missing_test", always=True)
    p.suggests("yes")


@siblings("lack_of_data", "no", pairs=2, overturner="last-baseline")
def smooth_recovery_and_a_stale_baseline(p: Patient) -> None:
    """Nothing went wrong, but the tests before surgery were done over a month ahead."""
    a, baseline = elective(p, tested=p.integer(36, 55))
    p.without("outpatient")
    creatinine(a, {1: baseline + 0.1, 2: baseline + 0.1, 3: baseline, 5: baseline, 7: baseline})
    recovery(p, a, GU="Urine output was [good|adequate] throughout. The Foley came out on POD 2.")
    if p.overturned:
        p.clinic_lab(labs.CREATININE, baseline, p.day(-p.integer(9, 26)), role="baseline")
    p.complicates("missing_test", always=True)
    p.suggests("no")


@story("yes", cases=1)
def leak_drained(p: Patient) -> None:
    a, _ = elective(p, SIGMOID)
    found = (
        "A 6 cm collection of gas and contrast beside the colorectal staple line, with which it communicates."
    )
    a.image(
        exams.CT_ABDOMEN, a.clock(4, 14), found, indication="fever after surgery", summarised=False,
        role="complication",
    )  # fmt: skip
    a.image(exams.CT_DRAINAGE, a.clock(5, 10), indication="a pelvic collection", summarised=False)
    a.culture(microbes.ABSCESS, a.clock(5, 10), [microbes.E_COLI, microbes.BACTEROIDES])
    a.course(drugs.PIPERACILLIN_TAZOBACTAM, a.clock(4, 16))
    a.bill(LEAK)
    recovery(p, a, ID="A fever on POD 4 settled on Zosyn. Goes home with a pelvic drain.")
    seen = "{He} came back from radiology with a drain, which has put out [cloudy|brown|foul] fluid."
    happened(p, a, a.clock(5, 13), seen, "Perianastomotic collection now drained by IR.")


@story("yes", cases=2)
def bleeding_on_the_night_of_surgery(p: Patient) -> None:
    """The units are on the day of the operation, and only the notes show what they were for."""
    a, _ = elective(p, COLON)
    a.icu(11, 60, SICU)
    a.trend(11, 14, sbp=92, heartrate=114)
    a.labs(labs.HEMOGLOBIN, {5: p.between(11, 12), 10.5: p.between(7.2, 7.9), 22: 9.3}, role="complication")
    a.follow(labs.HEMOGLOBIN, start=24)
    for hour in (12, 13.5):
        a.transfuse(hour, role="complication")
    recovery(
        p, a, CV="Watched in the SICU at first, and responded to volume.",
        Heme="Perioperative anemia was corrected on the day of surgery, and counts then held.",
    )  # fmt: skip
    seen = "On the floor after the case {he} passed [three|four|several] large bloody BMs with clots."
    done = "The staple line [oozed|opened up|was the source] for some hours, and 2u were given for it."
    happened(p, a, 14, seen, done)
    p.suggests("no")


@story("yes", cases=1)
def pneumonia_treated(p: Patient) -> None:
    a, _ = elective(p)
    found = "New right lower lobe consolidation with air bronchograms."
    a.image(exams.CHEST_XRAY, a.clock(2, 9), found, indication="fever", summarised=False, role="complication")
    a.culture(microbes.SPUTUM, a.clock(2, 11), microbes.KLEBSIELLA)
    a.course(drugs.CEFEPIME, a.clock(2, 13), a.clock(7, 9), role="complication")
    recovery(p, a, Pulm="Needed oxygen for a few days, and was weaned with chest therapy.")
    seen = "{He} has a fever and [thick green|thick yellow|rusty] sputum, and is back on oxygen."
    done = "Five days of cefepime for the new [RLL opacity|infiltrate|consolidation] on CXR."
    happened(p, a, a.clock(2, 13), seen, done)
    comes_back(p)
    p.suggests("no")


@story("no", cases=1)
def blood_given_during_surgery(p: Patient) -> None:
    a, _ = elective(p, HEART)
    a.transfuse(7, items.OR_RED_CELLS, 700, role="context")
    p.usual(labs.HEMOGLOBIN, p.between(9.2, 9.9))
    a.diagnose(conditions.BLOOD_LOSS_ANEMIA)
    a.course(drugs.METOPROLOL_TARTRATE, 26)
    a.discharge_on(drugs.METOPROLOL_TARTRATE)
    recovery(
        p, a, CV="A beta-blocker was started as usual. In sinus rhythm at discharge.",
        Heme="Acute blood loss anemia was treated with two units of red cells.",
    )  # fmt: skip
    seen = "The chest tubes have put out [little|next to nothing|scant fluid] since {he} came to us."
    happened(p, a, 12, seen, "Both units were given on the pump, and {he} has needed none since.")
    p.suggests("yes")


@story("no", cases=1)
def injury_billed_against_an_old_value(p: Patient) -> None:
    a, baseline = elective(p)
    p.clinic_lab(labs.CREATININE, baseline - 0.2, p.day(-p.integer(150, 330)))
    creatinine(a, {1: baseline + 0.1, 2: baseline + 0.2, 3: baseline + 0.1, 5: baseline})
    a.diagnose(conditions.AKI)
    recovery(p, a, GU=f"Mild AKI, up from a baseline of {baseline - 0.2:.1f}, cleared with fluids.")
    comes_back(p)
    p.suggests("yes")


@story("no", cases=1)
def peritonitis_and_injury_came_first(p: Patient) -> None:
    p.reserve(*DECIDING)
    a = p.admit("Abdominal pain", hour=9, ed=5, days=p.between(7.3, 10), service="SURG")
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
    recovery(p, a, GU="AKI, thought prerenal, cleared with fluids.", ID="Had Zosyn for peritonitis.")


@story("no", cases=1)
def suspected_and_ruled_out(p: Patient) -> None:
    a, _ = elective(p)
    found = "No pulmonary embolism or consolidation. Bibasilar atelectasis."
    a.image(
        exams.CTA_CHEST, a.clock(2, 15), found, indication="hypoxia", summarised=False, role="complication"
    )
    a.give(drugs.CEFEPIME, a.clock(2, 12))
    a.bill(conditions.ATELECTASIS, conditions.PNEUMONIA)
    recovery(p, a, Pulm="Needed oxygen on POD 2, and cefepime was started for pneumonia. Weaned to room air.")
    seen = (
        "{He} came off oxygen after [walking|a walk|sitting out] and using the spirometer, and has no fever."
    )
    happened(
        p, a, a.clock(2, 20), seen, "The scan shows no infection, so the antibiotic ends after one dose."
    )
    p.suggests("yes")


@story("lack_of_data", cases=1)
def suspected_clot_never_imaged(p: Patient) -> None:
    a, _ = elective(p, HIP)
    a.order("Radiology", "Ultrasound", a.end - 26, role="context")
    recovery(p, a)
    seen = "{His} left calf is [newly swollen|3 cm bigger|tight and warm], and hurts when {he} walks."
    done = "Concern for LLE DVT, but {he} [will not have|has turned down|will not go for] the duplex."
    happened(p, a, a.end - 28, seen, done)
    p.complicates("missing_test", always=True)
    p.suggests("no")


@story("lack_of_data", cases=1)
def billed_with_no_summary(p: Patient) -> None:
    a, _ = elective(p, COLON, SIGMOID)
    a.bill(WOUND_INFECTION, role="context")
    a.no_summary(notes=True)
    p.suggests("yes")
