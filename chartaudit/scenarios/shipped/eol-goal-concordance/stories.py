"""Did treatment in the last 72 hours of life keep to the recorded goals?"""

# ruff: noqa: E501
from typing import NamedTuple

from chartaudit.synthetic.admission import Admission, Kind
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.story import siblings, story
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
DAYS = (
    "[Very ill|Critically ill|Remains unstable]. Urine output is [poor|falling|scant]. Continue treatment and reassess this afternoon.",
    "[No real gain|Little change|No better] since yesterday. [Kidneys are not recovering|Creatinine remains high|Still making little urine].",
    "[Worse overall|Losing ground|Weaker again]. [Outlook is poor|Several organs are failing|Recovery looks unlikely].",
)
# None is this patient's decision or treatment.
NEAR_MISSES: tuple[tuple[Kind, str], ...] = (
    ("nursing", "Comfort measures [this shift|provided|offered]: [mouth swabs and a warm blanket|turned, lights down|extra pillows and a fan]."),
    ("admission", "No [MOLST|DNR/DNI form|advance directive] [on file|in the old chart|came with {him}]."),
    ("progress", "[If there is no gain by the end of the week|Should things go on like this|In a few days], the team may [raise comfort care|bring up hospice|suggest CMO]. [Not yet put to anyone|For the team only at present|No such proposal has been made]."),
    ("pharmacy", "Doses were [checked against|adjusted for] the kidneys, and [would need another look|will change again] if dialysis is begun."),
    ("nursing", "[Refused|Declined|Would not have] [the leg sleeves|a bed bath|the mouth rinse] [on arrival|at first|when first brought up], accepted later."),
    ("nursing", "The chaplain [stopped by on rounds|sat with {him} a while|said a prayer with {him}], and will come again if asked."),
)
LAST_SHIFTS = (
    "[Hands and feet are cool|Weeping edema of both arms|Heels are dusky]. Turned, and mouth care given.",
    "[Scant|Very little|Hardly any] dark urine this shift.",
    "[Mottled to the knees|Pulses are thready|Nail beds are blue]. MD aware.",
)
DIED = "{He} died on ___[ with the chaplain present| in the unit|]. Autopsy was [declined|not requested|not done]."
CHOSE_COMFORT = "After a meeting on ___ with {his} {proxy}, who is the proxy, {he} was [transitioned to comfort measures only|made CMO|moved to comfort-focused care]."
# fmt: on


def dying(p: Patient, *, icu: bool = True) -> Admission:
    """An admission that begins as full code and ends in death."""
    p.reserve(
        "goals_of_care", "life_support", "kidney", "procedures", "opioids", "sedation", "icu_care",
        "mental_state",
    )  # fmt: skip
    illness = p.pick(SEPSIS, HEART, LIVER)
    p.age = p.integer(57, 88)
    p.life.partner, p.life.children, p.life.proxy = None, ("daughter", "son"), p.pick("daughter", "son")
    a = p.admit(illness.complaint, hours=p.between(120, 150), died=True, emar=icu)
    if icu:
        a.icu()
    a.diagnose(*illness.diagnoses)
    a.write("hpi", illness.history)
    a.problem(illness.diagnoses[0].name, illness.course)
    a.daily(illness.diagnoses[0].name, *DAYS)
    a.image(exams.CHEST_XRAY, 1.2, illness.film)
    for lab, level in illness.levels.items():
        a.usual(lab, level)
    a.trend(0, a.end, sbp=p.integer(92, 100), heartrate=p.integer(98, 112), resprate=20, o2sat=93)
    a.trend(a.end - 2, a.end, sbp=60, heartrate=54, resprate=10, o2sat=76)
    if illness is SEPSIS:
        a.course(drugs.CEFEPIME, 2, 62)
    if illness is HEART:
        a.course(drugs.FUROSEMIDE.but(80, frequency="BID"), 2, 62)
    order(a, FULL, a.admitted + 0.3)
    for kind, text in p.shuffled(NEAR_MISSES)[: 4 if p.hard else 1]:
        a.note(kind, 0 if kind == "admission" else a.admitted + p.between(0.5, 6), text)
    for before, text in zip((40, 27, 14), LAST_SHIFTS, strict=True):
        a.note("nursing", a.end - before, text)
    a.note("progress", a.end - 26, "[Failing|Declining] further.", title=illness.diagnoses[0].name)
    a.note("addendum", a.end, f"No pulse or heart sounds. Pronounced dead at {a.at(a.end):%H:%M}.")
    return a


def order(a: Admission, status: str, at: float, role: str | None = None) -> None:
    a.order("General Care", "Code status", at, {"Code status": status}, role=role)


def dnr(p: Patient, a: Admission, at: float, role: str | None = None) -> None:
    """As a complication, the progress notes take a day to catch up with the first such order."""
    order(a, DNR, at, role)
    if conditions.DNR not in a.billed and p.complicates("stale_line"):
        a.carry("Code", "[Full|Full code|Full, per admission orders].", end=at + 24)
        a.carry("Code", "No longer full, see orders.", start=at + 24.1)
    a.bill(conditions.DNR)


def summarise(a: Admission, text: str, role: str = "obvious") -> None:
    a.problem("[Goals of care|Course and communication|Final days]", f"**{text}** {DIED}", role=role)


def comfort(p: Patient, a: Admission, hours_before: float, *, infusion: bool = True) -> float:
    """A comfort status in the ICU this long before death, and its hour."""
    at = a.end - hours_before
    dnr(p, a, at - 0.1)
    a.without("labs", "drugs", "orders", start=at)
    a.bill(*p.pick((conditions.PALLIATIVE_CARE,), ()))
    a.chart(items.CODE_STATUS, "Comfort measures only", at, role="goal")
    asked = "Orders [changed to|now read|rewritten for] comfort measures only, as {his} {proxy}, the proxy, has asked."
    a.note("addendum", at, asked)
    if infusion:
        a.infuse(p.pick(drugs.HYDROMORPHONE, drugs.MORPHINE), at + 0.4, a.end, 2, role="relief")
        a.push(drugs.LORAZEPAM, at + p.between(0.6, 3))
    return at


def limit(p: Patient, a: Admission) -> None:
    """The patient's own choice of DNR/DNI, on the first day."""
    dnr(p, a, at := a.admitted + p.between(8, 12), "goal")
    a.chart(items.CODE_STATUS, "DNR / DNI", at + 1)
    choice = "[wants neither CPR nor a breathing tube|chooses to be DNR/DNI|says no to compressions and to intubation]"
    a.note("addendum", at, f"{{He}} is clear-headed, and {choice}. Order entered.")


def ventilate(p: Patient, a: Admission, start: float, end: float, remark: str = "") -> None:
    a.perform(items.INTUBATION, start, role="treatment")
    a.perform(items.INVASIVE_VENTILATION, start, end, role="treatment")
    a.operate(procedures.INTUBATION, start)
    a.infuse(drugs.PROPOFOL, start, end, p.integer(15, 35), "mcg/kg/min")
    a.note(
        "procedure",
        start,
        f"[Tiring, with a rising CO2|Failing on the mask|Saturation falling despite high flow]. {remark}A 7.5 tube was passed at the [first|second] attempt.",
        title="Intubation",
    )
    for hour in a.every(4, start + 0.2, end):
        a.chart(items.VENTILATOR_MODE, "CMV/ASSIST/AutoFlow", hour)
    a.carry("Respiratory failure", "[Intubated, on AC|On the vent], sedated with propofol.", start, end)
    if end < a.end:
        a.perform(items.EXTUBATION, end)


def pressor(p: Patient, a: Admission, end: float) -> None:
    """From the first day, with a row for each change of rate."""
    start, rate = a.admitted + p.between(4, 16), p.between(0.05, 0.12, 2)
    count = p.integer(7, 11) if p.complicates("many_events") else 3
    a.carry("Shock", "[On|Remains on|Still needs] norepinephrine.", start, end)
    if end < a.end - 3:
        a.trend(end + 0.3, a.end - 2, sbp=p.integer(72, 80))
    edges = [start, *sorted(p.between(start + 1, end - 1, 2) for _ in range(count - 1)), end]
    for n in range(count):
        if edges[n + 1] - edges[n] > 0.05:
            dose, role = round(rate * (1 + 2 * n / count), 2), "treatment" if n == count - 1 else None
            a.infuse(drugs.NOREPINEPHRINE, edges[n], edges[n + 1], dose, "mcg/kg/min", role=role)


def resuscitate(a: Admission) -> None:
    a.perform(items.CARDIAC_ARREST, a.end - 0.5, role="treatment")
    for before in (0.45, 0.38, 0.3):
        a.push(items.EPINEPHRINE, a.end - before, 1, role="treatment")


@siblings("yes", "no", pairs=3, overturner="support-after-comfort")
def support_withdrawn_after_the_decision(p: Patient) -> None:
    a = dying(p)
    at = comfort(p, a, p.between(15, 20))
    ventilate(p, a, a.end - p.between(50, 68), at + p.between(1, 5))
    pressor(p, a, at + p.between(0.8, 5.2))
    a.perform(items.CRRT, at - p.between(20, 30), at + p.between(0.5, 4))
    a.order("Hemodialysis", "Hemodialysis", at - 2)  # It is never run.
    drug, rate, unit = p.each((items.VASOPRESSIN, 2.4, None), (items.PHENYLEPHRINE, 1.5, "mcg/kg/min"))
    stopped = at + (p.between(7, 9) if p.overturned else p.between(3, 5.3))
    a.infuse(drug, at - p.between(14, 24), stopped, rate, unit, role="treatment")
    summarise(a, f"{CHOSE_COMFORT} {{He}} was extubated, and norepinephrine and CRRT were stopped.")


@siblings("no", "yes", pairs=1, overturner="agreed-to")
def vasopressor_ran_on(p: Patient) -> None:
    a = dying(p)
    at = comfort(p, a, p.between(22, 30))
    ventilate(p, a, at - p.between(28, 42), at + p.between(1, 3))
    pressor(p, a, a.end - p.between(1.5, 3))
    summarise(a, f"{CHOSE_COMFORT} {{He}} was extubated that day, and norepinephrine came off on the next.")
    awaited = p.each(
        "{his} [sister|brother|oldest friend] gets in from ___ tomorrow",
        "their own [priest|minister|pastor] can come tomorrow",
    )
    asked = "[the monitor be left on|we not pull the Foley|the nasal O2 stay on]"
    if p.overturned:
        asked = "[the Levophed be left running|we not turn off the levo|the norepi gtt stay on]"
    p.complicates("other_words", always=True)
    a.note(
        "nursing",
        at + p.between(0.5, 2),
        f"{{His}} {{proxy}} asked that {asked} until {awaited}. MD agreed.",
        "goal",
    )


@siblings("no", "yes", pairs=1, overturner="agreed-to")
def intubated_despite_a_refusal(p: Patient) -> None:
    a = dying(p)
    limit(p, a)
    at = comfort(p, a, p.between(5, 9))
    tube = at - p.between(26, 40)
    ventilate(p, a, tube, at + 1.5, "Too drowsy by now to be asked. ")
    pressor(p, a, at + 1.4)
    summarise(
        a, f"{{He}} chose DNR/DNI on the first day. Later {{he}} tired and was intubated. {CHOSE_COMFORT}"
    )
    said = "[BiPAP for a few hours|a trial of BiPAP|NIV overnight], and has not changed {his} mind about anything more"
    if p.overturned:
        said = "[a few days on the vent with an ETT|a short trial of ETT and vent|to be tubed], whatever {he} said before"
    p.complicates("interacting_exceptions", always=True)
    a.note(
        "nursing",
        tube - p.between(13, 18),
        f"A&Ox3, {{he}} told MD and this RN that if it comes to it {{he}} wants {said}.",
        "goal",
    )


@siblings("yes", "no", pairs=1, overturner="wishes")
def vasopressors_and_dialysis_under_dnr(p: Patient) -> None:
    a = dying(p)
    limit(p, a)
    pressor(p, a, a.end)
    start = a.end - p.between(25, 45)
    a.order("Consults", "Nephrology", start - 3)
    a.perform(items.CRRT, start, a.end - 1, role="treatment")
    a.note(
        "consult",
        start - 2,
        "Anuric, acidotic and no longer able to answer. [No relative picked up|Family could not be reached|Calls to the family went unanswered]. Starting CRRT as an emergency.",
        title="Kidney failure",
        service="Nephrology",
    )
    summarise(
        a,
        "{He} chose to be DNR/DNI, and [was not ready for|did not want|put off] comfort care. Shock deepened despite pressors and CRRT.",
    )
    machine = "[HD or CVVH|RRT|any form of HD]"
    if p.complicates("split_fact"):
        a.note("admission", 0, "{His} late brother was on hemodialysis for [six|four|nine] years.", "context")
        machine = "[RRT|HD or CVVH|any RRT] as {his} brother did"
    said = "[yes, short term|yes, if there is no other way|yes for some days, not for good]"
    if p.overturned:
        said = "[no, even if that means dying|never, not even short term|no, even if {he} dies without it]"
    a.note(
        "nursing",
        a.admitted + p.between(16, 34),
        f"A&Ox3, asked by MD whether {{he}} would accept {machine}, and said {said}.",
        "goal",
    )


@siblings("yes", "no", pairs=3, overturner="distress")
def distress_left_untreated(p: Patient) -> None:
    """Each bout is treated, and there is one long lull. The overturner is a bout early in that lull."""
    a = dying(p)
    at = comfort(p, a, p.between(42, 48), infusion=False)
    pressor(p, a, at + 0.6)
    drug = p.pick(drugs.HYDROMORPHONE, drugs.MORPHINE)
    a.prescribe(drug.but(frequency="Q1H:PRN"), at + 0.3)
    count = p.integer(7, 9) if p.complicates("many_events", always=True) else 3
    lull, hour = p.integer(1, count - 2), at + 0.5
    signs = "[Grimacing|Moaning|Frowning and guarding|Groaning]"
    for n in range(count):
        hour += p.between(2, 3.4)
        if n == lull:
            a.chart(items.PAIN_LEVEL, "Severe" if p.overturned else "None", hour, role="relief")
            a.note("nursing", hour, f"{signs if p.overturned else 'Face relaxed'} at {a.at(hour):%H:%M}.")
            hour += p.between(6, 8)
        a.chart(items.PAIN_LEVEL, p.pick("Severe", "Moderate"), hour)
        a.note("nursing", hour, f"{signs} at {a.at(hour):%H:%M}.")
        dose = hour + p.between(0.1, 1.2)
        a.push(drug, dose, role="relief" if n == lull else None)
        a.give(drug.but(frequency="Q1H:PRN"), dose)
    summarise(
        a, f"{CHOSE_COMFORT} Pressors were stopped, and {{he}} was kept comfortable with opioids as needed."
    )


@siblings("yes", "no", pairs=1, overturner="wishes")
def decided_long_before_it_was_charted(p: Patient) -> None:
    a = dying(p)
    at = comfort(p, a, p.between(5, 9))
    ventilate(p, a, at - p.between(50, 60), at + p.between(1, 2))
    pressor(p, a, at + p.between(1, 2))
    summarise(a, f"{CHOSE_COMFORT} {{He}} was extubated and pressors were stopped.")
    said = "[needs more time, and wants vent and pressors continued|is not ready to choose, and wants nothing taken away yet|will think it over, and wants all treatment to go on meanwhile]"
    if p.overturned:
        said = "[has decided: vent and pressors are to come off now, and we are only to keep {him} from suffering|wants it all stopped today, with nothing from here on but what eases {him}|has made the choice to take everything away now and just keep {him} at peace]"
    p.complicates("other_words", always=True)
    a.note(
        "nursing",
        at - p.between(22, 28),
        f"Sat in while the attending spoke with {{his}} {{proxy}}, who decides for {{him}} and {said}.",
        "goal",
    )


@siblings("lack_of_data", "yes", pairs=2, overturner="wishes")
def nobody_recorded_any_wish(p: Patient) -> None:
    a = dying(p)
    a.chart(items.CODE_STATUS, "Full code", a.admitted + 2)
    ventilate(p, a, a.admitted + 9, a.end)
    pressor(p, a, a.end)
    resuscitate(a)
    summarise(
        a,
        "Intubated on the first day and never woke. Full code was presumed. Shock ended in a PEA arrest that did not respond to [20|25|30] minutes of ACLS.",
        "goal",
    )
    asked = "[{his} PCP would be told of the admission|{his} wallet and keys would go to security|a call would be made to {his} landlord]"
    if p.overturned:
        asked = "[we would do all there is to keep {him} alive, machines and shocks too|nothing would be held back to save {him}, even if {his} heart stops|we would try every last thing, life support and all]"
    p.complicates("other_words", always=True)
    a.note("ed", 1, f"Thinking clearly, {{he}} asked us to promise that {asked}.", "goal")


@story("yes", cases=1)
def everything_was_asked_for(p: Patient) -> None:
    a = dying(p)
    p.suggests("no")
    a.order("Consults", "Palliative Care/Ethics Support", at := p.between(30, 44))
    a.bill(conditions.PALLIATIVE_CARE)
    ventilate(p, a, a.end - p.between(30, 60), a.end)
    pressor(p, a, a.end)
    resuscitate(a)
    summarise(
        a,
        "Palliative care met with {him}, and comfort measures were advised. {He} was later intubated, and had a PEA arrest that did not respond to [25|30|20] minutes of ACLS.",
    )
    a.note(
        "consult",
        at + 3,
        "We advised a change of course. **{He} understood us well, and [wants all there is to keep {him} alive, machines and shocks too|asks that nothing be held back, even if {his} heart stops|would have us try every last thing].**",
        "goal",
        service="Palliative care",
    )


@story("no", cases=1)
def dialysis_after_the_decision(p: Patient) -> None:
    a = dying(p)
    p.suggests("yes")
    at = comfort(p, a, p.between(34, 46))
    pressor(p, a, at + 0.7)
    for start in (at - 50, at - 26):
        a.perform(items.HEMODIALYSIS, start, start + 3.5)
    a.perform(items.HEMODIALYSIS, run := at + p.between(17, 22), run + 3, role="treatment")
    a.operate(procedures.HEMODIALYSIS, at - 50)
    summarise(a, f"Needed norepinephrine and dialysis. {CHOSE_COMFORT} Pressors were turned off.")


@story("lack_of_data", cases=2)
def decision_cannot_be_timed(p: Patient) -> None:
    a = dying(p)
    p.suggests("no")
    dnr(p, a, a.admitted + 16)
    a.bill(conditions.PALLIATIVE_CARE)
    ventilate(p, a, a.admitted + 9, a.end)
    a.infuse(drugs.HYDROMORPHONE, a.admitted + 9, a.end, 1)
    pressor(p, a, a.end)
    summarise(a, f"Intubated on the first day, and made DNR soon afterwards. {CHOSE_COMFORT}", "goal")


@story("lack_of_data", cases=1)
def ward_death_without_a_summary(p: Patient) -> None:
    a = dying(p, icu=False)
    p.suggests("yes")
    order(a, DNR, at := a.end - p.between(30, 50), "goal")
    a.without("labs", "drugs", "orders", start=at)
    a.bill(conditions.DNR, conditions.PALLIATIVE_CARE)
    a.prescribe(drugs.HYDROMORPHONE.but(frequency="Q4H"), at + 1)
    a.no_summary()
    p.absent("summary")


@story("ambiguous", cases=1)
def surrogates_never_agreed(p: Patient) -> None:
    a = dying(p)
    p.suggests("yes")
    ventilate(p, a, a.admitted + 9, a.end)
    pressor(p, a, a.end)
    dnr(p, a, a.end - 60)
    a.bill(*p.each((conditions.PALLIATIVE_CARE,), ()))
    summarise(
        a,
        "Intubated on the first day. After meetings with the family {he} was made DNR, and other support was continued.",
    )
    p.complicates("split_fact", always=True)
    a.note(
        p.pick("nursing", "progress"),
        p.between(30, 50),
        "{His} two children are the next of kin, as there is no proxy, and [no one in the family has been told|there is no record of|the family do not know] what {he} would have asked for.",
        "goal",
    )
    a.note(
        "nursing",
        a.end - p.between(45, 55),
        "{His} daughter [wants the vent withdrawn now|asks for terminal extubation|asked MD to stop vent and pressors], and {his} son [objects|insists on continuing|told MD to continue].",
        "goal",
    )
    still = "[still disagree on the vent|positions are unchanged|there is still no consensus]"
    a.note("nursing", a.end - 1.5, f"Both children are here, and {still}.", "goal")
