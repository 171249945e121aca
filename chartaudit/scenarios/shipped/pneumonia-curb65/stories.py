"""Did the first level of care for pneumonia fit the CURB-65 score on arrival?"""

# ruff: noqa: E501
from typing import Literal

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.remarks import Remark, near_misses, scatter
from chartaudit.synthetic.story import siblings, story
from chartaudit.synthetic.vocabulary import conditions, drugs, exams, items, labs, microbes

STEP_DOWN = "Medicine/Cardiology Intermediate"
LUCID = "On arrival in the emergency department {he} [was alert and oriented|knew the place and the day|knew the year and the place], and gave {his} own history."
MUDDLED = "On arrival in the emergency department {he} [did not know the place or the day|was confused|did not know the year or the place], which {his} {proxy} says is new."
TO_WARD = "[Admitted to the medical floor|Went from the ED to a general ward|Came up to the floor]."
TO_ICU = "[Admitted to the ICU|Went from the ED to the unit|Came up to the MICU]."
# fmt: off
DECIDING = (
    "infection", "vital_signs", "kidney", "mental_state", "plain_imaging", "imaging", "life_support", "goals_of_care",
    "rhythm", "arteries",
)
NEAR_MISSES = (
    Remark("admission", 0, "ICU was [considered|discussed] in the ED in case of later decline, with no need for a tube or pressors."),
    Remark("admission", 0, "Family [asked about|raised] DNR/DNI and ICU care in general terms, and no new MOLST was signed."),
    Remark("nursing", 56, "Woke [muddled|unsure of the place] from a nap, and took the room for [a hotel|home]. Was {his} usual self within minutes."),
    Remark("nursing", 30, "Coughed up [a fleck|a thin streak] of blood in the sputum, once. No trouble with the airway."),
    Remark("social work", 48, "{His} {proxy} [helps with|has been doing] the bills while {he} is here, and will [bring in|look for] any papers that are at home."),
    Remark("progress", 70, "[Updated|Spoke with] {his} {proxy}, who asked what the ICU and intubation would have meant. No change in {his} wishes."),
    Remark("addendum", 36, "Bed control [rang|called] about [beds upstairs|a room change], as the house is full. No move for now."),
    Remark("therapy", 76, "Breathing rose to [30|32] on walking, and settled with a rest."),
)
# fmt: on


def course(p: Patient, a: Admission, start: float) -> None:
    a.daily(
        "Pneumonia",
        "[Still febrile|Fever overnight], cough productive. Continue antibiotics.",
        "[Sputum thinner|Coughing less]. Cultures [negative so far|without growth].",
        "[Afebrile|No fever overnight]. [Spirometer hourly|Mobilize].",
        "[Improving|Much better], mentation at baseline. Film to be repeated in six weeks.",
        start=start,
    )
    near_misses(p, a, NEAR_MISSES, 6)


def arrives(
    p: Patient,
    place: Literal["ward", "icu", "step-down", "passing ward"],
    *,
    old: bool,
    urea: int | None,
    fast: bool | int = False,
    low: bool | tuple[int, int] = False,
    mind: str | None = LUCID,
    verbal: int = 5,
    summary: str = "",
) -> Admission:
    """Pneumonia on arrival. `fast` and `low` say whether the breathing and the pressure score, or give them.

    `mind` is in one of the early notes, `verbal` is the first GCS in an ICU, and `summary` tells of the arrival.
    """
    p.reserve(*DECIDING)
    p.age = p.integer(65, 88) if old else p.integer(48, 64)
    a = p.admit(
        "[Dyspnea|Cough, Fever|Fever, Weakness|Productive cough]", days=p.between(5, 7), ed=p.between(3.5, 5),
        ward=STEP_DOWN if place == "step-down" else "Medicine",
    )  # fmt: skip
    a.diagnose(conditions.PNEUMONIA)
    breaths = (p.integer(30, 34) if fast else p.integer(20, 28)) if isinstance(fast, bool) else fast
    drawn_pressure = (p.integer(98, 116), p.integer(52, 60) if low else p.integer(63, 74))
    systolic, diastolic = drawn_pressure if isinstance(low, bool) else low
    a.triage(
        temperature=p.between(100.2, 102.4), heartrate=p.integer(92, 116), resprate=breaths,
        o2sat=p.integer(92, 95), sbp=systolic, dbp=diastolic, role="vitals",
    )  # fmt: skip
    drawn = p.between(0.4, 0.9)
    if urea:
        a.lab(labs.BUN, urea, drawn, role="urea")
        a.lab(labs.BUN, p.integer(15, 18) if urea > 19 else p.integer(22, 28), p.between(14, 22))
        a.lab(labs.BUN, p.integer(12, 17), p.between(96, 110))
        a.follow(labs.BUN, start=24)
    a.labs(labs.WBC, {drawn: p.between(11, 18), 115: p.between(6, 9.5)})
    a.follow(labs.WBC)
    lobe = p.word("[right lower|left lower|right middle|right upper] lobe")
    a.image(
        exams.CHEST_XRAY,
        p.between(1, 2.5),
        f"[Consolidation|Opacity] in the {lobe}, in keeping with pneumonia.",
    )
    a.culture(microbes.BLOOD, drawn)
    a.dispense(drugs.CEFTRIAXONE, 2)
    a.course(drugs.CEFTRIAXONE, 2.2, 118)
    a.course(drugs.AZITHROMYCIN, a.admitted + 1, 72)
    a.write("hpi", "[Three|Four|Five] days of [cough with green sputum|cough, chills and breathlessness].")
    a.write("exam", f"LUNGS: Crackles over the {lobe}.")
    a.write("exam", "NEURO: [Face symmetric, moves all limbs|No focal weakness].")
    if mind:
        match p.pick("ed", "admission", "nursing", "hpi"):
            case "hpi":
                a.write("hpi", mind, role="confusion")
            case "nursing":
                a.note("nursing", a.admitted + 2, mind, "confusion")
            case kind:
                a.note("ed" if kind == "ed" else "admission", 0.5, mind, "confusion")
    if place in ("icu", "passing ward"):
        stay = a.icu(a.admitted + (0 if place == "icu" else p.between(0.4, 0.8)), p.between(44, 70))
        a.gcs(stay.start + 0.1, verbal=verbal)
        a.gcs(stay.start + 24)
    told = summary or (TO_ICU if place == "icu" else TO_WARD)
    a.problem("Pneumonia", f"{told} Treated with ceftriaxone and azithromycin.", role="obvious")
    a.note(
        "admission",
        0,
        "[Community-acquired|From the community]. Ceftriaxone and azithromycin, follow cultures.",
        title="Pneumonia",
    )
    if p.complicates("stale_line"):
        a.carry("Pneumonia", "[Azithromycin day 1|First day of antibiotics], cultures pending.", end=80)
        a.note(
            "progress",
            82,
            "The day count above was [copied forward|never updated]: azithromycin is finished.",
            title="Pneumonia",
        )
    course(p, a, start=12)
    return a


def high(p: Patient) -> int:
    return p.integer(21, 38)


def normal(p: Patient) -> int:
    return p.integer(12, 18)


def worsens(p: Patient, a: Admission, at: float) -> None:
    """Values that would score, long after arrival."""
    a.vitals(
        at,
        resprate=p.integer(31, 36),
        sbp=p.integer(92, 100),
        dbp=p.integer(50, 58),
        heartrate=p.integer(110, 122),
        o2sat=p.integer(90, 92),
    )


@siblings("no", "yes", pairs=2, overturner="organ-support")
def low_score_but_ventilated(p: Patient) -> None:
    """The mask goes on inside the unit's first six hours, or soon after them."""
    a = arrives(p, "icu", old=p.each(True, False), urea=normal(p))
    early, late = p.between(4, 5.6), p.between(6.6, 8.5)
    start = a.admitted + (early if p.overturned else late)
    a.perform(items.NONINVASIVE_VENTILATION, start, start + p.between(5, 9), role="reason")
    a.note(
        "nursing", start, "[Tiring|Working harder to breathe], so RT put {him} on BiPAP. NPO while it is on."
    )
    a.problem(
        "Work of breathing",
        "[Had a spell on|Needed some hours of|Was briefly on] BiPAP during the stay.",
        role="obvious",
    )
    p.suggests("yes")


@siblings("no", "yes", pairs=2, overturner="emergency-instability")
def one_poor_reading_after_triage(p: Patient) -> None:
    a = arrives(p, "icu", old=p.each(False, True), urea=normal(p))
    a.without("comorbidities")  # They would go on with a drug that lowers the pressure.
    count = 8 if p.complicates("many_events", always=True) else 3
    by_pressure = p.each(True, False)
    for hour, odd in a.occasions(count, 0.6, a.admitted - 0.3, apart=0.25):
        sbp, sat = p.integer(92, 108), p.integer(91, 95)
        poor = (p.integer(82, 88), sat) if by_pressure else (sbp, p.integer(85, 88))
        sbp, sat = poor if odd and p.overturned else (sbp, sat)
        a.vitals(
            hour, sbp=sbp, dbp=p.integer(61, 66), o2sat=sat, resprate=p.integer(20, 27), heartrate=p.integer(94, 114),
            role="reason" if odd and p.overturned else None,
        )  # fmt: skip


@siblings("yes", "no", pairs=2, overturner="confusion-in-summary")
def confusion_only_in_the_note_makes_four(p: Patient) -> None:
    """Both have dementia, and are muddled on arrival. Whether that is their usual level is in another note."""
    p.history(conditions.DEMENTIA)
    fast = p.each(True, False)
    a = arrives(p, "ward", old=True, urea=high(p), fast=fast, low=not fast, mind=None)
    scatter(
        p, a, "Mental state", "Newly confused on arrival.",
        Remark("ed", 0.5, "Gives the year as [1985|1992|1978] and takes the room for [a hotel|a station|an office]."),
        p.each(
            Remark(
                "nursing", 10,
                "{His} {proxy} says {he} has not known the year or the place for [two|three] years, and was just {his} usual self in the ED.",
                "{His} {proxy} says {he} forgets names but has always known the year and the place, and until the day {he} came in was nothing like {he} was in the ED.",
            ),
            Remark(
                "social work", 26,
                "{His} {proxy} has done the bills for [two|three] years, since {he} lost track of dates and places. How {he} was in the ED is how {he} is at home.",
                "{His} {proxy} has done the bills for [two|three] years, but {he} kept track of dates and places until the day {he} came in. How {he} was in the ED is not how {he} is at home.",
            ),
        ),
        role="confusion",
    )  # fmt: skip


@siblings("no", "yes", pairs=1, overturner="reason-in-summary")
def severe_but_intensive_care_was_declined(p: Patient) -> None:
    a = arrives(p, "ward", old=True, urea=high(p), fast=True, low=p.chance(0.5), mind=MUDDLED)
    scatter(
        p, a, "Goals", "Went to the floor because a living will declined intensive care.",
        Remark(
            "admission", 0,
            "{His} {proxy} says {he} has always wanted full treatment, ICU and intubation included.",
            "{His} {proxy} says {he} has always declined ICU care and intubation, and speaks for {him}.",
        ),
        Remark(
            "consult", a.admitted - 0.8,
            "Would accept to MICU, but [the house is full|we have no bed], so {he} goes to the floor.",
            "Would accept to MICU, but {his} {proxy} [holds to|stands by] {his} prior wishes, so {he} goes to the floor.",
            "Critical care",
        ),
        role="reason",
    )  # fmt: skip


@siblings("no", "yes", pairs=1, overturner="reason-in-summary")
def low_score_with_a_reason_only_in_the_note(p: Patient) -> None:
    a = arrives(p, "icu", old=p.chance(0.5), urea=normal(p))
    scatter(
        p, a, "Hemoptysis", "Went to the ICU because brisk hemoptysis put the airway at risk.",
        Remark(
            "ed", 2,
            "Coughed up [a fleck|a thin streak] of blood in the sputum, once, and none since.",
            "Coughed up [a cupful|half a basin] of blood, twice, and choked on it.",
        ),
        Remark(
            "addendum", a.admitted + 1,
            "Hemoptysis in the ED is of no concern. In the MICU because [the house is full|the floor had none].",
            "Hemoptysis in the ED is the concern. In the MICU in case it recurs and [a tube is needed|{he} needs intubation].",
        ),
        role="reason",
    )  # fmt: skip


@siblings("lack_of_data", "no", pairs=1, overturner="urea")
def urea_would_decide(p: Patient) -> None:
    """The first urea is drawn inside the six hours, or after them."""
    a = arrives(p, "ward", old=True, urea=None, fast=True, low=True)
    early, late = p.between(2, a.admitted - 0.3), p.between(7.5, 10)
    a.without(labs.BUN, end=14)
    a.lab(labs.BUN, high(p), early if p.overturned else late, role="urea" if p.overturned else "context")
    a.lab(labs.BUN, normal(p), p.between(30, 40))
    a.follow(labs.BUN, start=30)
    p.complicates("missing_test", always=True)
    p.suggests("no")
    if not p.overturned:
        p.absent("urea")


@story("yes", cases=1)
def mild_and_on_a_ward(p: Patient) -> None:
    told = f"[Severe pneumonia with sepsis|Septic and ill-looking|Severely ill] on arrival. {TO_WARD} No ICU bed was free."
    arrives(p, "ward", old=True, urea=normal(p), summary=told).bill(conditions.SEPSIS)
    p.suggests("no")


@story("yes", cases=1)
def on_a_ward_until_a_later_decline(p: Patient) -> None:
    told = f"{TO_WARD} Was soon confused, breathing in the 30s with soft pressures and a raised BUN, and needed the ICU."
    a = arrives(p, "ward", old=True, urea=normal(p), summary=told)
    stay = a.icu(start=p.between(14, 22), end=90)
    worsens(p, a, stay.start + 0.5)
    a.gcs(stay.start + 0.5, verbal=4)
    a.diagnose(conditions.RESPIRATORY_FAILURE)
    p.suggests("no")


@story("yes", cases=1)
def just_short_of_three_thresholds(p: Patient) -> None:
    told = f"Arrived confused and tachypneic, with [borderline|near] hypotension and [azotemia|a dry look]. {TO_WARD}"
    pressure = (p.integer(90, 94), p.integer(61, 63))
    arrives(
        p,
        "ward",
        old=True,
        urea=p.integer(18, 19),
        fast=p.integer(28, 29),
        low=pressure,
        mind=MUDDLED,
        summary=told,
    )
    p.suggests("no")


@story("yes", cases=2)
def severe_and_briefly_given_a_ward_bed(p: Patient) -> None:
    told = "[Admitted to the floor|Was first sent to the floor|Went to a ward bed], and later needed transfer to the ICU."
    arrives(
        p, "passing ward", old=True, urea=high(p), fast=True, low=True, mind=MUDDLED, verbal=4, summary=told
    )
    p.suggests("no")


@story("yes", cases=1)
def severe_and_in_step_down(p: Patient) -> None:
    arrives(
        p,
        "step-down",
        old=True,
        urea=high(p),
        fast=True,
        low=True,
        summary="[Admitted to medicine|Came to the medical service], and never went to the ICU.",
    )
    p.suggests("no")


@story("no", cases=1)
def exactly_at_four_thresholds_then_better(p: Patient) -> None:
    told = f"[Looked well|Was comfortable|Was stable] after treatment in the ED, with normal vital signs. {TO_WARD}"
    a = arrives(
        p,
        "ward",
        old=True,
        urea=p.integer(20, 21),
        fast=30,
        low=(p.integer(104, 118), p.integer(59, 60)),
        summary=told,
    )
    a.trend(0.9, a.admitted, resprate=22, sbp=118, dbp=68)
    p.suggests("yes")


@story("no", cases=1)
def mild_on_arrival_and_billed_as_severe(p: Patient) -> None:
    told = f"{TO_ICU} The course was marked by breathing in the 30s, soft pressures and a rise in BUN."
    a = arrives(p, "icu", old=True, urea=normal(p), summary=told)
    a.bill(p.pick(conditions.RESPIRATORY_FAILURE, conditions.SEVERE_SEPSIS))
    worsens(p, a, later := p.between(28, 36))
    a.note(
        "nursing",
        later,
        "Had been comfortable since arrival until a rigor this shift, which passed.",
        "context",
    )
    p.suggests("yes")


@story("lack_of_data", cases=1)
def pneumonia_began_in_hospital(p: Patient) -> None:
    p.reserve(*DECIDING)
    a = p.admit("Abdominal pain", days=p.between(6.5, 7.5))
    onset = p.between(76, 90)
    a.diagnose(conditions.PANCREATITIS, conditions.PNEUMONIA)
    a.onset(conditions.PNEUMONIA, onset)
    a.lab(labs.LIPASE, p.integer(900, 2400), 0.6)
    a.image(exams.CHEST_XRAY, p.between(1, 2.5), summarised=False, role="pneumonia")
    a.image(exams.CHEST_XRAY, onset + 2, "[Right|Left] lower lobe consolidation.", indication="fever")
    a.course(drugs.CEFEPIME, onset + 4)
    a.write("hpi", "A day of epigastric pain and vomiting.")
    a.note("ed", 0.5, LUCID)
    a.note("nursing", onset, "**First fever of the stay, and has begun to cough.**", "pneumonia")
    a.problem("Pancreatitis", "Settled with fluids and bowel rest.")
    a.problem("Pneumonia", "Treated on the floor with cefepime, and [did well|improved].", role="obvious")
    course(p, a, start=onset)
    p.suggests("yes")


@story("ambiguous", cases=1)
def the_gcs_and_the_notes_disagree(p: Patient) -> None:
    a = arrives(p, "icu", old=True, urea=high(p), verbal=4)
    a.note("admission", 0, "Fully oriented on reaching the unit, as in the ED.", "confusion")
    p.suggests("yes")


@story("ambiguous", cases=1)
def middling_and_in_intensive_care(p: Patient) -> None:
    arrives(
        p,
        "icu",
        old=True,
        urea=high(p),
        fast=p.integer(24, 26),
        summary=f"[Tachypneic and azotemic|Breathing fast, with a raised BUN]. {TO_ICU}",
    )
    p.suggests("yes")


@story("ambiguous", cases=1)
def breathing_quickens_after_triage(p: Patient) -> None:
    a = arrives(p, "icu", old=False, urea=normal(p))
    a.vitals(
        p.between(1.5, 3),
        resprate=p.integer(31, 34),
        sbp=p.integer(108, 120),
        dbp=p.integer(64, 72),
        o2sat=p.integer(92, 94),
        heartrate=p.integer(100, 114),
        role="reason",
    )
    p.suggests("no")
