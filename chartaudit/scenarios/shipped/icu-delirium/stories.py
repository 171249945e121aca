"""Was the patient screened for delirium and, after a positive screen, managed with the bundle?

Hours here count from ICU admission.
"""

# ruff: noqa: E501
from collections.abc import Callable

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.remarks import Remark, near_misses, scatter
from chartaudit.synthetic.story import siblings, story
from chartaudit.synthetic.terms import Drug, Item
from chartaudit.synthetic.vocabulary import conditions, drugs, exams, items

PAIN = Item(223781, "Pain Present", "chartevents", "Pain/Sedation")
MOBILITY = Item(229321, "Activity / Mobility (JH-HLM)", "chartevents", "Treatments")
FAMILY = Item(224024, "Family Communication", "chartevents", "Restraint/Support Systems")
UPDATE = Item(228128, "Family updated by MD", "procedureevents", "7-Communication")
PROMETHAZINE = Drug("Promethazine", 25, "mg", "PO/NG")
AS_NEEDED = drugs.LORAZEPAM.but(frequency="Q4H:PRN")
IN_BED = ("1 - Bedrest - Only lying", "2b - Turning in bed")
ACTIVE = ("2a - Passive or Active ROM", "3 - Bed - Sit at edge of bed", "4 - Chair - Transfer to chair/bed")
CONTACTS = ("Family Visited", "Family Talked to RN", "Family Called", "Family Talked to MD")
# fmt: off
PRESENTATIONS = (
    ("Dyspnea", conditions.PNEUMONIA, drugs.CEFTRIAXONE, "[Three|Four|Five] days of cough, fever and breathlessness."),
    ("Wheezing", conditions.COPD_EXACERBATION, drugs.PREDNISONE, "[A week|Five days] of wheeze and sputum, despite inhalers."),
    ("Respiratory distress", conditions.ASPIRATION_PNEUMONIA, drugs.PIPERACILLIN_TAZOBACTAM, "Choked on [a meal|supper]."),
)
NEAR_MISSES = (
    Remark("admission", 0, "No drinking history could be taken before the tube went in, and CIWA cannot be scored [on propofol|under sedation]."),
    Remark("admission", 0, "An old clinic note has Benadryl [each spring for hay fever|once for hives after shellfish|for a wasp sting], years ago."),
    Remark("nursing", 14, "Sweats and a fast pulse after [suctioning|a turn], with no tremor. [Settled|Passed] in a few minutes."),
    Remark("nursing", 84, "Skin a little [dry|pink] under the [leads|tape], with no welts or rash, and not scratching. Lotion put on."),
    Remark("pharmacy", 30, "State monitoring program [checked|queried]: no controlled drug was filled in the past [year|two years]."),
    Remark("progress", 10, "[Fought|Stacked breaths on] the ventilator at first. Better with a change of flow, so no paralytic."),
    Remark("social work", 120, "{His} {proxy} has been through the home for {his} pill bottles and [glasses|mail], and found them."),
    Remark("addendum", 12, "Called for [coughing|ventilator alarms]. Cleared with suction, and {he} is now resting."),
)
# fmt: on
CLEAR = (
    "[Slept poorly|Was anxious at times|Was tired] in the unit, and was oriented and conversant at discharge."
)
CONFUSED = "[Became confused and inattentive|Had fluctuating confusion|Was delirious for a time] in the ICU, which later cleared."
MANAGED = f"{CONFUSED} [Sedating drugs were minimized|Deliriogenic drugs were cut back], with [the usual precautions|reorientation and delirium precautions]."
Result = bool | str | None
"""Positive, negative, the words of a screen that was not completed, or no entry."""


def ventilated(p: Patient, *, extubated: float | None = None, hours: float | None = None) -> Admission:
    """An ICU stay of about four days that begins on a ventilator."""
    p.reserve(
        "mental_state", "sedation", "icu_care", "alcohol", "procedures", "imaging", "goals_of_care",
        "life_support",
    )  # fmt: skip
    p.life.language = "English"
    complaint, condition, drug, history = p.pick(*PRESENTATIONS)
    a = p.admit(complaint, days=p.between(7, 8.5))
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
    for hour in a.every(4, start + 0.2, off - 1.5):
        a.infuse(drugs.PROPOFOL, hour, min(hour + 4, off - 1), 5 * p.integer(3, 8), "mcg/kg/min")
    for hour in a.every(p.between(4, 7), start + 1, off):
        a.push(items.FENTANYL, hour, 0.05)
    a.note(
        "admission",
        0,
        "[Lung-protective settings|Low tidal volumes], propofol, and a daily breathing trial.",
        title="Respiratory failure",
    )
    a.daily(
        "Respiratory failure",
        "[Oxygen needs falling|Gas exchange better].",
        "[Secretions thinner|Chest clearer].",
        "Continue [chest therapy|pulmonary toilet].",
        start=12,
    )
    if p.complicates("stale_line"):
        a.carry(
            "ICU care",
            "[CAM-ICU every shift|Screen for delirium each shift], avoid benzodiazepines, mobilize as able.",
            end=start + 90,
        )
        a.note(
            "progress",
            start + 92,
            "The ICU care line was [carried forward|copied] from the admission plan, and not kept up to date.",
            title="ICU care",
        )
    near_misses(p, a, NEAR_MISSES, 6)
    return a


def shifts(a: Admission, interval: float, first: float) -> list[float]:
    """Charting times through the ICU stay, each a little late."""
    stay = a.icu_stays[0]
    return [
        hour - stay.start + a.dice.between(0, 0.4, 2)
        for hour in a.every(interval, stay.start + first, stay.end - 0.5)
    ]


def sedation(
    a: Admission,
    *,
    deep: float = 3,
    restless: tuple[float, float] = (0, 0),
    woken: tuple[float, float] = (0, 0),
    stays_deep: bool = False,
) -> None:
    """RASS and pain every four hours. In the `woken` period the patient is alert, unless `stays_deep`."""
    for hour in shifts(a, 4, 1):
        scores = (
            (-3, -4, -5) if hour < deep else (1, -1, 1) if restless[0] <= hour < restless[1] else (0, 0, -1)
        )
        score, role = a.dice.pick(*scores), None
        if woken[0] <= hour < woken[1]:
            score, role = (score if stays_deep else 0), "sedation"
        a.chart(items.RASS, score, a.admitted + hour, role=role)
        a.chart(PAIN, a.dice.pick("No", "No", "Yes"), a.admitted + hour)


def screens(a: Admission, result: Callable[[float], Result], *, features_only: bool = False) -> None:
    """A screen about seven hours in, and every twelve hours after it."""
    for hour in shifts(a, 12, a.dice.between(5.5, 9)):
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
    """First positive between hours 29 and 34, so the drugs must have stopped by hour 41 to 46."""
    sedation(a, restless=(28, 66))
    screens(a, lambda hour: 28 < hour < 66, features_only=features_only)
    if p.chance(0.5):
        a.bill(conditions.DELIRIUM)
    a.daily(
        "Neuro",
        "Inattentive and [picking at lines|restless]. Reorient, lights on by day.",
        "[Waxing and waning|Clearer at times].",
        start=a.admitted + 34,
    )


def lorazepam(p: Patient, a: Admission, *hours: float) -> None:
    """Doses up to an hour and a half after these hours, under an order that outlasts them."""
    a.prescribe(AS_NEEDED, a.admitted + 18, a.admitted + 96)
    early = (19, 21.5) if p.complicates("many_events") else ()
    for hour in (*early, *hours):
        a.give(AS_NEEDED, at := a.admitted + hour + p.between(0, 1.5, 2))
        a.push(AS_NEEDED, at)


def mind(a: Admission, text: str) -> None:
    a.problem("Neuro", text, role="obvious")


def managed(p: Patient, *late: float) -> Admission:
    """Delirium with the whole bundle, and lorazepam until the deadline and at any `late` hours."""
    a = ventilated(p)
    delirious(p, a)
    nursing(a)
    lorazepam(p, a, 26, 33, 38, *late)
    mind(a, MANAGED)
    p.suggests("yes")
    return a


@siblings("no", "yes", pairs=1, overturner="sedative-excuse")
def benzodiazepine_continued_for_withdrawal(p: Patient) -> None:
    p.history(conditions.ALCOHOL_DEPENDENCE)
    p.life.alcohol = "none"
    a = managed(p, 48, 56, 68)
    scatter(
        p, a, "Neuro", "Lorazepam was continued for alcohol withdrawal.",
        Remark(
            p.pick("social work", "nursing", "progress"), a.admitted + p.between(16, 25),
            "{His} {proxy} has been through the home and found no bottles, and says the last [pint|drink|glass] was [six|eight] years before {he} came in.",
            "{His} {proxy} has been through the home and found bottles everywhere, and says the last [pint|drink|glass] of a daily habit was on the day {he} came in.",
        ),
        Remark(
            "nursing", a.admitted + 49,
            "Restless, no tremor or sweats, CIWA [3|4]. PRN Ativan given [to help {him} sleep|for sleep].",
            "Restless, with tremor, sweats and retching, CIWA [17|19]. PRN Ativan given [per scale|by score].",
        ),
        Remark(
            p.pick("addendum", "progress"), a.admitted + p.between(50, 54),
            "Noted what {his} {proxy} found at home, and the latest scores. Nursing can stop scoring {him}.",
            "Noted what {his} {proxy} found at home, and the latest scores. Nursing to keep scoring {him}, and dose to the score.",
        ),
    )  # fmt: skip


@siblings("no", "yes", pairs=1, overturner="anticholinergic-excuse")
def antihistamine_on_two_occasions(p: Patient) -> None:
    a, first = managed(p), p.between(50, 56)
    for hour in (first, first + p.between(6, 8)):
        a.give(drugs.DIPHENHYDRAMINE, a.admitted + hour, role="drug")
    scatter(
        p, a, "Overnight events", "Diphenhydramine was given twice for an allergic reaction.",
        Remark(
            "nursing", a.admitted + first,
            f"At {a.at(a.admitted + first - 0.3):%H:%M} wide awake, with no welts or scratching and lips normal, and got Benadryl x1 per the resident.",
            f"At {a.at(a.admitted + first - 0.3):%H:%M} welts over the trunk after the wipes, with scratching and puffy lips, and got Benadryl x1 per the resident.",
        ),
        Remark(
            p.pick("addendum", "progress"), a.admitted + first + 9,
            "Both Benadryl doses were [so that {he} would sleep|for sleep], and {he} is now resting.",
            "Both Benadryl doses were for the [welts|welts and lips], which are now fading.",
        ),
    )  # fmt: skip


@siblings("yes", "no", pairs=2, overturner="late-dose")
def benzodiazepine_stopped_though_still_on_order(p: Patient) -> None:
    """The late doses are of another drug, or are charted in the ICU's inputs alone."""
    a = managed(p)
    a.give(AS_NEEDED, a.admitted + p.between(50, 60), "Not Given")
    a.infuse(drugs.DEXMEDETOMIDINE, a.admitted + 43, a.admitted + 64, p.between(0.3, 0.7), "mcg/kg/hour")
    early, late = (p.between(20, 26), p.between(34, 39)), (p.between(46.5, 49), p.between(52, 57))
    for hour in late if p.overturned else early:
        if p.each(True, False):
            a.push(drugs.MIDAZOLAM, a.admitted + hour, role="drug")
        else:
            a.give(PROMETHAZINE, a.admitted + hour, role="drug")


@siblings("no", "yes", pairs=1, overturner="exempting-procedure")
def midazolam_on_the_day_of_a_scan(p: Patient) -> None:
    a = managed(p)
    dose = a.admitted + p.between(60, 70)
    a.push(drugs.MIDAZOLAM, dose, role="drug")
    with_it, long_before = dose + p.between(0.3, 1.2), dose - p.between(7, 10)
    a.perform(items.MRI, scan := with_it if p.overturned else long_before, role="context")
    a.image(exams.MRI_HEAD, scan + 0.3, indication="confusion", summarised=False)


@siblings("no", "yes", pairs=1, overturner="missing-screen")
def awake_through_a_day_without_a_result(p: Patient) -> None:
    """In one, a screen of that day was charted by its first feature alone."""
    a, day = ventilated(p), p.integer(1, 3)
    sedation(a)
    screens(a, lambda hour: "UTA" if hour // 24 == day else False)
    nursing(a)
    lorazepam(p, a, 26, 50)
    if p.overturned:
        a.chart(
            items.CAM_MS_CHANGE,
            "No (Stop - Not delirious)",
            a.admitted + 24 * day + p.between(11, 15),
            number=0,
            role="screen",
        )
    mind(a, f"{CLEAR} [Screens for delirium were negative|CAM-ICU was negative].")
    p.suggests("yes")


@siblings("no", "yes", pairs=1, overturner="sedation-scores")
def unarousable_and_then_screened(p: Patient) -> None:
    """Nobody tries a screen for two days. One of the two was alert for half of the second."""
    a = ventilated(p, extubated=p.between(62, 68))
    sedation(a, deep=50, woken=(28, 40), stays_deep=p.overturned)
    screens(a, lambda hour: None if hour < 50 else False)
    nursing(a, in_bed_until=66)
    for start, end in ((0.5, 26), (41, 47)):
        a.infuse(drugs.MIDAZOLAM, a.admitted + start, a.admitted + end, p.integer(2, 4))
    mind(
        a,
        f"Was sedated while on the ventilator. {CLEAR} [Screens for delirium were negative|CAM-ICU was negative].",
    )
    p.suggests("yes")


@siblings("no", "yes", pairs=2, overturner="family")
def left_in_bed_and_alone(p: Patient) -> None:
    """A doctor's update of the family is charted inside the audited hours, or after them."""
    a = ventilated(p)
    delirious(p, a)
    nursing(a, in_bed_until=86, alone=(27, 86))
    lorazepam(p, a, 26, 33)
    inside, after = p.between(40, 72), p.between(86, 95)
    a.perform(UPDATE, a.admitted + (inside if p.overturned else after), role="bundle")
    mind(a, MANAGED)
    p.suggests("yes")


@siblings("yes", "ambiguous", pairs=2, overturner="positive-features")
def a_result_that_contradicts_its_features(p: Patient) -> None:
    a = ventilated(p)
    sedation(a, restless=(28, 40))
    screens(a, lambda _: False)
    at = a.admitted + p.between(35.5, 39)
    a.chart(items.CAM_MS_CHANGE, "Yes (Continue)", at, number=1, role="screen")
    if p.overturned:
        a.chart(items.CAM_INATTENTION, "Yes (3 or more errors, then Continue)", at, number=1, role="screen")
        a.chart(items.CAM_ALTERED_LOC, "Yes", at, number=1, role="screen")
    else:
        a.chart(items.CAM_INATTENTION, "No (less than 3 errors - Stop - Not delirious)", at, number=0)
    a.chart(items.DELIRIUM_ASSESSMENT, "Negative", at, role="obvious")
    nursing(a)
    lorazepam(p, a, 27, 54, 66)
    mind(a, f"{CLEAR} [Screens for delirium were negative|CAM-ICU was negative].")


@story("yes", cases=1)
def always_negative_and_confused_later_on_the_ward(p: Patient) -> None:
    a = ventilated(p)
    sedation(a)
    screens(a, lambda _: False)
    nursing(a)
    lorazepam(p, a, 26, 50, 73)
    a.bill(conditions.DELIRIUM)
    a.note(
        "nursing",
        a.icu_stays[0].end + 20,
        "Muddled for the first time this stay, [picking at lines|trying to climb out]. Reoriented.",
    )
    mind(
        a,
        "The stay was complicated by delirium, which [cleared|settled]. Had lorazepam for several days for anxiety.",
    )
    p.suggests("no")


@story("yes", cases=1)
def every_element_but_one(p: Patient) -> None:
    a = ventilated(p)
    delirious(p, a, features_only=True)
    nursing(a, alone=(0, 200))
    lorazepam(p, a, 26, 33, 38)
    a.give(drugs.DIPHENHYDRAMINE, a.admitted + p.between(34, 39))
    a.course(drugs.QUETIAPINE, a.admitted + 46, a.admitted + 96)
    mind(a, f"{CONFUSED} Had lorazepam and diphenhydramine for restlessness and sleep while confused.")
    p.suggests("no")


@story("no", cases=1)
def scored_for_sedation_and_never_screened(p: Patient) -> None:
    a = ventilated(p)
    p.complicates("missing_test", always=True)
    sedation(a)
    nursing(a)
    lorazepam(p, a, 26)
    mind(a, f"{CLEAR} Was watched for delirium, and showed none.")
    p.suggests("yes")


@story("no", cases=1)
def anticholinergic_at_night(p: Patient) -> None:
    a = managed(p)
    a.course(drugs.DIPHENHYDRAMINE.but(50, route="PO", frequency="QHS"), a.clock(2, 22), a.admitted + 96)


@story("lack_of_data", cases=2)
def neither_scale_was_charted(p: Patient) -> None:
    a = ventilated(p)
    p.complicates("silent_source", always=True)
    nursing(a)
    lorazepam(p, a, 26)
    mind(a, p.each(f"{CLEAR} Was watched for delirium, and showed none.", MANAGED))
    p.suggests("yes")


@story("lack_of_data", cases=2)
def first_positive_just_before_transfer(p: Patient) -> None:
    a = ventilated(p, hours=p.between(107, 112))
    sedation(a, restless=(88, 110))
    screens(a, lambda hour: hour > 88)
    nursing(a)
    lorazepam(p, a, 26, 84)
    a.bill(conditions.DELIRIUM)
    mind(a, MANAGED)
    p.suggests("yes")
