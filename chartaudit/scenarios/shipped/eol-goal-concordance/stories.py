"""Did treatment in the last 72 hours of life keep to the recorded goals?"""

from typing import NamedTuple

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.story import story
from chartaudit.synthetic.terms import Condition, Lab
from chartaudit.synthetic.vocabulary import conditions, drugs, exams, items, labs, procedures

FULL, DNR = "Resuscitate (Full code)", "Do not resuscitate (DNR/DNI)"


class Illness(NamedTuple):
    complaint: str
    diagnoses: tuple[Condition, ...]
    history: str
    course: str
    film: str
    levels: dict[Lab, float]


# fmt: off
SEPSIS = Illness(
    "[Fever, Hypotension|Dyspnea]", (conditions.SEPSIS, conditions.PNEUMONIA, conditions.LUNG_CANCER),
    "Has advanced lung cancer. [Three|Two] days of fever and cough, then too weak to stand.",
    "Due to pneumonia behind the tumor. Lungs and kidneys [worsened|kept failing] despite antibiotics.",
    "Right hilar mass with multifocal consolidation.", {labs.WBC: 19, labs.CREATININE: 2.9},
)
HEART = Illness(
    "[Dyspnea|Weakness]", (conditions.ACUTE_SYSTOLIC_HEART_FAILURE, conditions.AKI),
    "Has an LVEF of [10|15]%. A week of worsening breathlessness and little urine.",
    "Low output with failing kidneys. [Not a candidate for|Too frail for] mechanical support.",
    "Cardiomegaly with severe pulmonary edema.", {labs.SODIUM: 129, labs.CREATININE: 3.4},
)
LIVER = Illness(
    "[Abdominal distention|Jaundice]", (conditions.ALCOHOLIC_CIRRHOSIS, conditions.ASCITES, conditions.AKI),
    "Has end-stage liver disease. [Ten days|Two weeks] of swelling and deepening jaundice.",
    "Decompensated, with hepatorenal physiology. [Turned down for|Not eligible for] transplant.",
    "Low lung volumes with a right pleural effusion.", {labs.PLATELETS: 58, labs.CREATININE: 3.1},
)
# fmt: on
CHOSE_COMFORT = (
    "The team met the [spouse|daughter], who is the proxy, and explained that recovery was not expected. "
    "**The decision was made to [focus on comfort alone|move to comfort measures only].**"
)
DIED = "The patient died on ___ [with family at the bedside|with the chaplain present]. Autopsy was declined."


def dying(p: Patient, illness: Illness | None = None, *, icu: bool = True, emar: bool = True) -> Admission:
    """An admission that begins as full code and ends in death."""
    p.reserve(
        "goals_of_care", "life_support", "kidney", "procedures", "opioids", "sedation", "icu_care",
        "mental_state",
    )  # fmt: skip
    illness = illness or p.pick(SEPSIS, HEART, LIVER)
    p.age = p.integer(57, 88)
    a = p.admit(illness.complaint, hours=p.between(112, 150), died=True, emar=emar)
    if icu:
        a.icu()
    a.diagnose(*illness.diagnoses)
    a.write("hpi", illness.history)
    a.problem(illness.diagnoses[0].name, illness.course)
    a.image(exams.CHEST_XRAY, 1.2, illness.film)
    for lab, level in illness.levels.items():
        a.usual(lab, level)
    a.trend(0, a.end, sbp=p.integer(92, 100), heartrate=p.integer(98, 112), resprate=22, o2sat=93)
    a.trend(a.end - 2, a.end, sbp=60, heartrate=54, resprate=10, o2sat=76)
    if illness is SEPSIS:
        a.course(drugs.CEFEPIME, 2, 62 if icu else 48)
    order(a, FULL, a.admitted + 0.3)
    return a


def order(a: Admission, status: str, at: float, role: str | None = None) -> None:
    a.order("General Care", "Code status", at, {"Code status": status}, role=role)


def tell(a: Admission, text: str) -> None:
    a.problem("[Goals of care|Course and communication|Final days]", f"{text} {DIED}", role="goal")


def comfort(p: Patient, a: Admission, hours_before: float, *, relief: bool = True) -> float:
    """A comfort decision this long before death, and its hour."""
    at = a.end - hours_before
    order(a, DNR, at - 0.1)
    a.without("labs", "drugs", "orders", start=at)
    a.bill(conditions.DNR, *p.each((conditions.PALLIATIVE_CARE,), (), (conditions.PALLIATIVE_CARE,)))
    if a.icu_at(at):
        a.chart(items.CODE_STATUS, "Comfort measures only", at, role="goal")
        if relief:
            a.infuse(p.pick(drugs.HYDROMORPHONE, drugs.MORPHINE), at + 0.4, a.end, 2, role="relief")
            a.push(drugs.LORAZEPAM, at + p.between(0.6, 3))
    elif relief:
        a.course(drugs.HYDROMORPHONE.but(frequency="Q4H"), at + 1, role="relief")
    return at


def ventilate(p: Patient, a: Admission, start: float, end: float) -> None:
    a.perform(items.INTUBATION, start, role="treatment")
    a.perform(items.INVASIVE_VENTILATION, start, end, role="treatment")
    a.operate(procedures.INTUBATION, start)
    a.infuse(drugs.PROPOFOL, start, end, p.integer(15, 35), "mcg/kg/min")
    for hour in a.every(4, start + 0.2, end):
        a.chart(items.VENTILATOR_MODE, "CMV/ASSIST/AutoFlow", hour)
    if end < a.end:
        a.perform(items.EXTUBATION, end)


def pressor(p: Patient, a: Admission, end: float) -> None:
    """From the first day, at a rate that rises twice."""
    start, rate = a.admitted + p.between(4, 16), p.between(0.05, 0.12, 2)
    step = (end - start) / 3
    for n in range(3):
        until, role = (end, "treatment") if n == 2 else (start + (n + 1) * step, None)
        a.infuse(
            drugs.NOREPINEPHRINE, start + n * step, until, round(rate * (n + 1), 2), "mcg/kg/min", role=role
        )


def dialyse(a: Admission, start: float, end: float) -> None:
    a.order("Consults", "Nephrology", start - 3)
    a.perform(items.CRRT, start, end, role="treatment")


def resuscitate(a: Admission) -> None:
    a.perform(items.CARDIAC_ARREST, a.end - 0.5, role="treatment")
    for before in (0.45, 0.38, 0.3):
        a.push(items.EPINEPHRINE, a.end - before, 1, role="treatment")


@story("yes", cases=3)
def support_withdrawn_after_the_decision(p: Patient) -> None:
    a = dying(p)
    at = comfort(p, a, p.between(9, 16))
    ventilate(p, a, a.end - p.between(50, 68), at + p.each(1.2, 5.4, 2.5))
    pressor(p, a, at + p.each(0.8, 5.2, 2.4))
    if p.each(True, False, False):
        dialyse(a, at - 20, at + 0.5)
    if p.each(False, False, True):
        # Ordered and never run.
        a.order("Hemodialysis", "Hemodialysis", at + 3)
    tell(a, f"Needed a ventilator and rising doses of norepinephrine. {CHOSE_COMFORT}")


@story("yes", cases=2)
def vasopressors_and_dialysis_under_dnr(p: Patient) -> None:
    a = dying(p)
    order(a, DNR, at := a.end - p.between(55, 80), "goal")
    a.chart(items.CODE_STATUS, "DNR / DNI", at + 1)
    a.bill(conditions.DNR)
    pressor(p, a, a.end)
    dialyse(a, a.end - p.between(25, 40), a.end - 1)
    tell(a, p.each(
        "**The patient chose to be DNR/DNI.** Comfort care was described, but the patient was not ready for "
        "it. Shock deepened, and CRRT was begun for acidosis.",
        "**After a talk about prognosis, the patient declined CPR and intubation**, and set no other limit. "
        "A line was placed for CRRT, and pressors were raised to no avail.",
    ))  # fmt: skip


@story("yes", cases=2)
def everything_was_asked_for(p: Patient) -> None:
    a = dying(p)
    a.order("Consults", "Palliative Care/Ethics Support", 40)
    a.bill(*p.each((conditions.PALLIATIVE_CARE,), ()))
    ventilate(p, a, a.end - p.between(30, 60), a.end)
    pressor(p, a, a.end)
    resuscitate(a)
    tell(
        a,
        "Palliative care recommended comfort measures. **The patient, fully alert, [wanted every treatment, "
        "CPR included|asked that everything be tried, even CPR]**, and the proxy later upheld this. Was "
        "intubated, then had a PEA arrest that did not respond to [25|30] minutes of ACLS.",
    )


@story("yes", cases=2)
def support_kept_on_at_the_familys_wish(p: Patient) -> None:
    a = dying(p)
    at = comfort(p, a, p.between(18, 26))
    ventilate(p, a, at - p.between(30, 50), a.end - 1.5)
    pressor(p, a, a.end - 1.6)
    tell(a, f"{CHOSE_COMFORT} " + p.each(
        "**The proxy asked that nothing be turned off until a son had flown in from ___**, which he did "
        "next day.",
        "**At the proxy's request the tube and drips stayed until their own priest could come** the "
        "following day.",
    ))  # fmt: skip


@story("yes", cases=2)
def comfort_care_on_the_ward(p: Patient) -> None:
    a = dying(p, p.each(SEPSIS, LIVER), icu=False)
    at = comfort(p, a, p.between(44, 58))
    if drained := p.each(False, True):
        a.operate(procedures.PARACENTESIS, at + 20, role="treatment")
    tell(
        a,
        "Two days before death, **the patient declined transfer to the ICU and asked only to be kept "
        "comfortable**. "
        + (
            "Next day 4 L of ascites was drained to ease breathing, with good effect."
            if drained
            else "Blood draws were stopped, and hydromorphone settled the breathlessness."
        ),
    )


@story("yes", cases=1)
def patient_took_back_the_refusal(p: Patient) -> None:
    a = dying(p)
    order(a, DNR, 20)
    a.bill(conditions.DNR)
    ventilate(p, a, a.end - p.between(30, 50), a.end)
    pressor(p, a, a.end)
    tell(
        a,
        "Was made DNR/DNI early on. As breathing worsened, **the patient, still clear-headed, had a change "
        "of mind and asked for a trial of the ventilator**, though not for CPR. The shock could not be "
        "reversed.",
    )


@story("no", cases=3)
def vasopressor_ran_on(p: Patient) -> None:
    a = dying(p)
    at = comfort(p, a, p.each(12, 23, 33) + p.between(0, 2))
    ventilate(p, a, at - p.between(28, 45), at + p.between(1, 3))
    pressor(p, a, at + p.each(8.5, 20, 31))
    tell(a, f"Needed a ventilator and norepinephrine. {CHOSE_COMFORT} The proxy wanted all support stopped.")


@story("no", cases=2)
def dialysis_after_the_decision(p: Patient) -> None:
    a = dying(p)
    at = comfort(p, a, p.between(34, 46))
    pressor(p, a, at + 0.7)
    a.perform(items.HEMODIALYSIS, at - 26, at - 22.5)
    a.perform(items.HEMODIALYSIS, run := at + p.between(17, 22), run + 3, role="treatment")
    a.operate(procedures.HEMODIALYSIS, at - 26)
    tell(a, f"Needed norepinephrine, and dialysis was begun. {CHOSE_COMFORT} Pressors were turned off.")


@story("no", cases=2)
def intubated_despite_a_refusal(p: Patient) -> None:
    a = dying(p)
    order(a, DNR, p.between(15, 30), "goal")
    at = comfort(p, a, p.between(4, 8))
    ventilate(p, a, at - p.between(14, 30), at + 1.5)
    pressor(p, a, at + 1.4)
    tell(
        a,
        "Early in the stay **the patient [chose DNR/DNI|said no to CPR or a breathing tube under any "
        "circumstances]**. Later became obtunded overnight and was intubated by the covering team. The "
        "proxy was reached afterwards, and chose comfort measures.",
    )


@story("no", cases=2)
def resuscitated_despite_a_refusal(p: Patient) -> None:
    a = dying(p)
    order(a, DNR, at := a.end - p.between(20, 60), "goal")
    a.chart(items.CODE_STATUS, "DNR / DNI", at + 1)
    a.bill(conditions.DNR, *p.each((conditions.PALLIATIVE_CARE,), ()))
    pressor(p, a, a.end)
    resuscitate(a)
    tell(
        a,
        "**The patient chose to be DNR/DNI**, while going on with pressors. On the last day the rhythm "
        "changed to [PEA|asystole]. [Compressions and three rounds of epinephrine|Fifteen minutes of ACLS] "
        "did not bring back a pulse.",
    )


@story("no", cases=2)
def refusal_found_only_in_the_summary(p: Patient) -> None:
    a = dying(p)
    pressor(p, a, a.end)
    dialyse(a, a.end - p.between(30, 55), a.end - 3)
    order(a, DNR, a.end - 4)
    a.write("hpi", p.each(
        "On arrival, alert and oriented, **the patient said that dialysis of any kind was not wanted, even "
        "briefly or to save life**. Other intensive care was acceptable.",
        "**Having watched a brother go through it, the patient refuses any form of dialysis, even "
        "temporary**, and repeated this to the admitting attending with full understanding.",
    ), role="goal")  # fmt: skip
    a.problem(
        "Final days",
        "Became unresponsive and anuric, and renal began CRRT. The family, first reached on the last day, "
        "agreed "
        f"that CPR would not help. {DIED}",
    )


@story("no", cases=1)
def distress_left_untreated(p: Patient) -> None:
    a = dying(p)
    at = comfort(p, a, p.between(17, 22), relief=False)
    pressor(p, a, at + 0.6)
    a.prescribe(drugs.HYDROMORPHONE.but(frequency="Q1H:PRN"), at + 0.3)
    for hours in (3, 6, 9, 12):
        a.chart(items.PAIN_LEVEL, "Severe", at + hours, role="relief")
    a.push(drugs.HYDROMORPHONE, a.end - 1.5, role="relief")
    tell(a, f"Needed rising doses of norepinephrine. {CHOSE_COMFORT} Hydromorphone was ordered for pain.")


@story("lack_of_data", cases=2)
def nobody_recorded_any_wish(p: Patient) -> None:
    a = dying(p)
    a.chart(items.CODE_STATUS, "Full code", a.admitted + 2)
    a.bill(*p.each((), (conditions.PALLIATIVE_CARE,)))
    ventilate(p, a, a.admitted + 1, a.end)
    pressor(p, a, a.end)
    resuscitate(a)
    a.problem(
        "Final days",
        "Intubated on reaching the ICU and never woke. **Full code was presumed.** Shock worsened by the "
        "day, and ended in a PEA arrest that did not respond to [20|25] minutes of ACLS. The patient died "
        "on ___, and the admitting office was notified.",
        role="goal",
    )


@story("lack_of_data", cases=1)
def decision_cannot_be_timed(p: Patient) -> None:
    a = dying(p)
    order(a, DNR, a.admitted + 9)
    a.bill(conditions.DNR, conditions.PALLIATIVE_CARE)
    ventilate(p, a, a.admitted + 1, a.end)
    a.infuse(drugs.HYDROMORPHONE, a.admitted + 1, a.end, 1)
    pressor(p, a, a.end)
    tell(
        a,
        "Intubated on reaching the ICU, and made DNR soon afterwards. There were several meetings over the "
        "stay. **At one of them, on ___, the proxy chose comfort measures only.**",
    )


@story("lack_of_data", cases=1)
def ward_death_without_a_summary(p: Patient) -> None:
    a = dying(p, icu=False, emar=False)
    comfort(p, a, p.between(30, 50))
    a.no_summary()
    p.absent("summary")


@story("ambiguous", cases=2)
def surrogates_never_agreed(p: Patient) -> None:
    a = dying(p)
    ventilate(p, a, a.admitted + 1, a.end)
    pressor(p, a, a.end)
    a.order("Consults", "Palliative Care/Ethics Support", a.end - 60)
    order(a, DNR, a.end - 50)
    a.bill(conditions.DNR, *p.each((conditions.PALLIATIVE_CARE,), ()))
    tell(a, "Never able to speak, with no proxy or known wishes. " + p.each(
        "The next of kin are two children. **Both accepted DNR, but one asked for comfort measures and the "
        "other for full support**, and neither had moved after three meetings.",
        "Two sisters are the only kin. **They agreed on no CPR, but to the last the elder wanted the "
        "machines stopped and the younger refused.** Ethics could not bring them together.",
    ))  # fmt: skip
