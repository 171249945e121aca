"""Was the patient screened for delirium and, after a positive screen, managed with the bundle?

Hours here count from ICU admission.
"""

from collections.abc import Callable

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.story import story
from chartaudit.synthetic.terms import Condition, Item
from chartaudit.synthetic.vocabulary import conditions, drugs, items

PAIN = Item(223781, "Pain Present", "chartevents", "Pain/Sedation")
MOBILITY = Item(229321, "Activity / Mobility (JH-HLM)", "chartevents", "Treatments")
FAMILY = Item(224024, "Family Communication", "chartevents", "Restraint/Support Systems")
WITHDRAWAL = Condition(
    "Alcohol withdrawal", "29181 Alcohol withdrawal", "F10239 Alcohol dependence with withdrawal, unspecified"
)
IN_BED = ("1 - Bedrest - Only lying", "2b - Turning in bed")
ACTIVE = ("2a - Passive or Active ROM", "3 - Bed - Sit at edge of bed", "4 - Chair - Transfer to chair/bed")
CONTACTS = ("Family Visited", "Family Talked to RN", "Family Called", "Family Talked to MD")
PRESENTATIONS = (
    (
        "Dyspnea",
        conditions.PNEUMONIA,
        drugs.CEFTRIAXONE,
        "[Three|Four] days of cough, fever and breathlessness.",
    ),
    (
        "Wheezing",
        conditions.COPD_EXACERBATION,
        drugs.PREDNISONE,
        "A week of wheeze and sputum, despite inhalers.",
    ),
    (
        "Respiratory distress",
        conditions.ASPIRATION_PNEUMONIA,
        drugs.PIPERACILLIN_TAZOBACTAM,
        "Choked on a meal.",
    ),
)
CLEAR = "[Slept poorly|Was anxious at times] in the unit, and was oriented and conversant at discharge."
CONFUSED = "[Became confused and inattentive|Had fluctuating confusion] in the ICU, which later cleared."
Result = bool | str | None
"""Positive, negative, the words of a screen that was not completed, or no entry."""


def ventilated(p: Patient, *, extubated: float | None = None, hours: float | None = None) -> Admission:
    """An ICU stay of about four days that begins on a ventilator."""
    p.reserve(
        "mental_state", "sedation", "icu_care", "alcohol", "procedures", "imaging", "goals_of_care",
        "life_support",
    )  # fmt: skip
    complaint, condition, drug, history = p.pick(*PRESENTATIONS)
    a = p.admit(complaint, days=p.between(7.5, 10))
    start = a.admitted
    a.icu(end=start + (hours or p.between(98, 116)))
    off = start + (extubated or p.between(17, 22))
    a.diagnose(condition, conditions.RESPIRATORY_FAILURE)
    a.triage(acuity=1, heartrate=p.integer(108, 126), resprate=p.integer(30, 38), o2sat=p.integer(82, 88))
    a.write("hpi", f"{history} Tired in the emergency department and was intubated.")
    a.problem(
        condition.name,
        "Ventilated in the ICU while treatment took effect, then [extubated|weaned] to room air.",
    )
    a.course(drug, start + 1, start + 110)
    a.perform(items.INVASIVE_VENTILATION, start, off)
    a.perform(items.EXTUBATION, off)
    a.prescribe(drugs.PROPOFOL, start, off)
    a.infuse(drugs.PROPOFOL, start + 0.2, off - 1, p.integer(15, 40), "mcg/kg/min")
    for hour in a.every(p.between(4, 7), start + 1, off):
        a.push(items.FENTANYL, hour, 0.05)
    return a


def shifts(a: Admission, interval: float, first: float) -> list[float]:
    """Charting times through the ICU stay, each a little late."""
    stay = a.icu_stays[0]
    return [
        hour - stay.start + a.dice.between(0, 0.4, 2)
        for hour in a.every(interval, stay.start + first, stay.end - 0.5)
    ]


def sedation(
    a: Admission, *, deep: tuple[float, float] = (0, 3), restless: tuple[float, float] = (0, 0)
) -> None:
    """RASS and pain every four hours."""
    for hour in shifts(a, 4, 1):
        scores = (
            (-4, -4, -5)
            if deep[0] <= hour < deep[1]
            else (1, -1, 2)
            if restless[0] <= hour < restless[1]
            else (0, 0, -1)
        )
        a.chart(items.RASS, a.dice.pick(*scores), a.admitted + hour)
        a.chart(PAIN, a.dice.pick("No", "No", "Yes"), a.admitted + hour)


def screens(a: Admission, result: Callable[[float], Result], *, features_only: bool = False) -> None:
    """A screen at hour 7, and every twelve hours after it."""
    for hour in shifts(a, 12, 7):
        at, found = a.admitted + hour, result(hour)
        if isinstance(found, str):
            a.chart(items.DELIRIUM_ASSESSMENT, found, at)
        elif found is not None and not features_only:
            a.cam_icu(at, found)
        elif found is not None:
            a.chart(items.CAM_MS_CHANGE, "Yes" if found else "No", at, number=int(found))
            for item in (items.CAM_INATTENTION, items.CAM_DISORGANIZED) if found else ():
                a.chart(item, "Yes", at, number=1)


def nursing(a: Admission, *, in_bed_until: float = 20, alone: tuple[float, float] = (0, 0)) -> None:
    for hour in shifts(a, 8, 2):
        level = a.dice.pick(*(IN_BED if hour < in_bed_until else ACTIVE))
        a.chart(MOBILITY, level, a.admitted + hour, number=int(level[0]))
    for hour in shifts(a, 14, 4):
        if not alone[0] <= hour < alone[1]:
            a.chart(FAMILY, a.dice.pick(*CONTACTS), a.admitted + hour)


def delirious(p: Patient, a: Admission, *, features_only: bool = False) -> None:
    """First positive at hour 31."""
    sedation(a, restless=(28, 66))
    screens(a, lambda hour: 30 < hour < 66, features_only=features_only)
    if p.chance(0.5):
        a.bill(conditions.DELIRIUM)


def lorazepam(a: Admission, *hours: float) -> None:
    for hour in hours:
        a.give(drugs.LORAZEPAM, a.admitted + hour)
        a.push(drugs.LORAZEPAM, a.admitted + hour)


def mind(a: Admission, text: str, role: str | None = None) -> None:
    a.problem(a.dice.pick("Mental status", "Neuro"), text, role=role)


@story("yes", cases=3)
def always_negative_and_confused_later_on_the_ward(p: Patient) -> None:
    a = ventilated(p)
    sedation(a)
    screens(a, lambda _: False)
    nursing(a)
    lorazepam(a, 26, 50, 73)
    a.bill(conditions.DELIRIUM)
    mind(
        a,
        "Had a night of delirium on the ward, a day after leaving the ICU, which [cleared|settled] unaided.",
    )


@story("yes", cases=3)
def benzodiazepine_stopped_though_still_on_order(p: Patient) -> None:
    a = ventilated(p)
    delirious(p, a)
    nursing(a)
    a.prescribe(drugs.LORAZEPAM.but(frequency="Q4H:PRN"), a.admitted + 20, a.admitted + 96)
    for hour in (22, 28, p.each(30, 36, 42)):
        a.give(drugs.LORAZEPAM.but(frequency="Q4H:PRN"), a.admitted + hour)
        a.push(drugs.LORAZEPAM, a.admitted + hour)
    a.give(drugs.LORAZEPAM.but(frequency="Q4H:PRN"), a.admitted + 52, "Not Given")
    a.infuse(drugs.DEXMEDETOMIDINE, a.admitted + 43, a.admitted + 64, 0.4, "mcg/kg/hour")
    mind(a, f"{CONFUSED} Needed medication for agitation at first.")


@story("yes", cases=2)
def unarousable_and_then_screened(p: Patient) -> None:
    deep = p.each(26, 50)
    a = ventilated(p, extubated=deep + 14)
    sedation(a, deep=(0, deep))
    screens(a, lambda hour: p.each("UTA", None) if hour < deep else False)
    nursing(a, in_bed_until=deep + 14)
    a.infuse(drugs.MIDAZOLAM, a.admitted + 0.5, a.admitted + deep - 4, 2)
    mind(a, f"Needed heavy sedation at first to tolerate the ventilator. {CLEAR}")


@story("yes", cases=2)
def benzodiazepine_continued_for_withdrawal(p: Patient) -> None:
    p.history(conditions.ALCOHOL_DEPENDENCE)
    a = ventilated(p)
    delirious(p, a)
    nursing(a)
    lorazepam(a, 27, 33, 39, 47, 56, 68)
    if p.variant:
        a.bill(WITHDRAWAL)
    reason = p.each(
        "**Tremor, sweats and tachycardia from the second day were treated as alcohol withdrawal, "
        "with lorazepam by CIWA score.**",
        "**Last drink was on the day of admission, and withdrawal set in after extubation, "
        "for which lorazepam was tapered over days.**",
    )
    mind(a, f"{CONFUSED} {reason}", "context")


@story("yes", cases=2)
def every_element_but_one(p: Patient) -> None:
    a = ventilated(p)
    delirious(p, a, features_only=True)
    if p.variant:
        nursing(a, in_bed_until=88)
    else:
        nursing(a, alone=(0, 200))
    a.give(drugs.DIPHENHYDRAMINE, a.admitted + 25)
    a.course(drugs.QUETIAPINE, a.admitted + 46, a.admitted + 96)
    mind(a, f"{CONFUSED} Was given something to help with sleep.")


@story("no", cases=2)
def scored_for_sedation_and_never_screened(p: Patient) -> None:
    a = ventilated(p)
    sedation(a, restless=p.each((28, 66), (0, 0)))
    nursing(a)
    if not p.variant:
        a.bill(conditions.DELIRIUM)
    mind(a, p.each(f"{CONFUSED} Delirium precautions were kept.", f"{CLEAR} There was no sign of delirium."))


@story("no", cases=2)
def awake_through_a_day_without_a_screen(p: Patient) -> None:
    a = ventilated(p)
    sedation(a)
    screens(a, lambda hour: p.each("UTA", None) if 48 < hour < 72 else False)
    nursing(a)
    mind(a, f"{CLEAR} There was no sign of delirium.")


@story("no", cases=3)
def benzodiazepine_continued_with_only_a_past_reason(p: Patient) -> None:
    a = ventilated(p)
    delirious(p, a)
    nursing(a)
    lorazepam(a, 27, 35, *p.each((45, 52, 63), (44.5,), (50, 58, 70)))
    past = p.each(
        "Had alcohol withdrawal in ___ and has not had a drink in six years. No signs of it this time.",
        "Withdrawal was considered and ruled out, as the family confirmed no alcohol or sedative use.",
        "Had febrile seizures as a child and none since. An EEG showed slowing and no epileptiform activity.",
    )
    mind(a, f"{CONFUSED} {past}")


@story("no", cases=2)
def anticholinergic_at_night(p: Patient) -> None:
    a = ventilated(p)
    delirious(p, a)
    nursing(a)
    lorazepam(a, 24)
    a.course(drugs.DIPHENHYDRAMINE.but(50, route="PO", frequency="QHS"), a.clock(1, 22), a.admitted + 96)
    mind(a, f"{CONFUSED} Benzodiazepines were stopped, and the patient was reoriented often.")


@story("no", cases=3)
def left_in_bed_and_alone(p: Patient) -> None:
    a = ventilated(p)
    delirious(p, a, features_only=p.variant == 1)
    nursing(a, in_bed_until=p.each(81, 90, 200), alone=(30, p.each(82, 200, 90)))
    lorazepam(a, 24)
    mind(a, f"{CONFUSED} Sedating drugs were avoided, and delirium precautions were ordered.")


@story("lack_of_data", cases=2)
def neither_scale_was_charted(p: Patient) -> None:
    a = ventilated(p)
    nursing(a)
    if p.variant:
        a.bill(conditions.DELIRIUM)
    mind(a, p.each(CLEAR, CONFUSED))


@story("lack_of_data", cases=2)
def first_positive_just_before_transfer(p: Patient) -> None:
    a = ventilated(p, hours=p.each(99, 106))
    sedation(a, restless=(88, 110))
    screens(a, lambda hour: hour > 90)
    nursing(a)
    lorazepam(a, 84)
    a.bill(conditions.DELIRIUM)
    mind(a, CONFUSED)


@story("ambiguous", cases=2)
def a_result_that_contradicts_its_features(p: Patient) -> None:
    a = ventilated(p)
    sedation(a, restless=(28, 36))
    screens(a, lambda hour: None if 30 < hour < 32 else False)
    a.cam_icu(a.admitted + 31, not p.variant)["value"] = p.each("Negative", "Positive")
    nursing(a)
    lorazepam(a, 27, 49, 61)
    mind(a, CLEAR)
