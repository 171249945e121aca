"""Judged by eGFR, is kidney function declining over the patient's admissions?"""

from collections.abc import Sequence

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.problems.illnesses import BLEED, CELLULITIS, COPD, PNEUMONIA, PYELONEPHRITIS, suffer
from chartaudit.synthetic.story import siblings, story
from chartaudit.synthetic.terms import Drug, Procedure
from chartaudit.synthetic.vocabulary import conditions, drugs, labs, procedures

KIDNEY_TRANSPLANT = Procedure(
    "Kidney transplant",
    "5569 Other kidney transplantation",
    "0TY00Z0 Transplantation of Right Kidney, Allogeneic, Open Approach",
)
POUNDS = 2.2046
WOMAN = 0.78
"""Levels below are a man's. A woman has about the same eGFR at this share of his creatinine."""
STABLE = "[Creatinine was near its recent level|Kidney function was at baseline|No new kidney issues]."
WORSE = "[Carries a diagnosis of progressive CKD|Kidney function is said to be worsening|CKD, advancing]."
INJURED = "Likely tubular injury. It has plateaued, and [this may be a new baseline|may not recover]."
THIGHS = "[thighs and shoulders|arms and legs|legs, hands and temples]"


def level(p: Patient, creatinine: float) -> float:
    return round(creatinine * (WOMAN if p.sex == "F" else 1), 1)


def begin(p: Patient, age: int | None = None) -> None:
    """Only the story gives creatinine and weights."""
    p.reserve("kidney", "weight", "other_admissions", "outpatient")
    p.age = age or p.integer(58, 80)
    p.without("earlier", "outpatient", labs.CREATININE)
    p.history(*p.pick((conditions.HYPERTENSION,), (conditions.HYPERTENSION, conditions.DIABETES_2)))
    p.takes(drugs.AMLODIPINE)


def draws(p: Patient, a: Admission, lowest: float, peak: float) -> None:
    """Creatinine on arrival and each morning. It is lowest on the third."""
    low, high = level(p, lowest), level(p, peak)
    mornings = [a.clock(day, p.between(5.7, 6.3, 2)) for day in range(1, int(a.end / 24) + 2)]
    for step, hour in enumerate([0.5, *(hour for hour in mornings if hour < a.end - 1)]):
        settling = low + (high - low) * (1, 0.7, 0.3, 0)[min(step, 3)]
        a.lab(labs.CREATININE, settling + p.pick(0, 0, 0.1) * (step > 3), hour)


def stay(
    p: Patient, days_before: float, lowest: float, peak: float | None = None, weight: float = 1
) -> Admission:
    """An admission whose creatinine settles from `peak`, with a clinic weight at a share of the usual."""
    illness, days = p.pick(PNEUMONIA, COPD, BLEED, CELLULITIS, PYELONEPHRITIS), p.between(4.3, 5.8)
    a = (
        p.earlier(days_before, illness.complaint, days=days)
        if days_before
        else p.admit(illness.complaint, days=days)
    )
    suffer(a, illness)
    if p.chance(0.6):
        a.icu(end=p.between(50, 75))
    draws(p, a, lowest, peak or lowest + p.pick(0.1, 0.2, 0.3))
    pounds = p.weight * POUNDS * weight + p.between(-1.5, 1.5)
    role = "context" if weight < 0.85 else None
    p.omr("Weight (Lbs)", f"{pounds:.1f}", p.day(-days_before - p.integer(8, 20)), role=role)
    if peak:
        a.diagnose(conditions.AKI)
    return a


def course(
    p: Patient,
    levels: Sequence[float],
    peaks: Sequence[float | None] = (),
    *,
    weight: float | None = None,
    after: Sequence[float] | None = None,
) -> list[Admission]:
    """Admissions some months apart, oldest first, and the clinic's results `after` the last.

    `weight` is the last weight, as a share of the first.
    """
    stays, days, last = [], 0.0, len(levels) - 1
    for number in reversed(range(len(levels))):
        share = 1 if number == 0 else weight if weight and number == last else p.between(0.92, 1.03, 2)
        stays.append(stay(p, days, levels[number], peaks[number] if peaks else None, share))
        if days and p.complicates("many_events"):
            clinic(p, p.between(20, 60) - days, levels[number])
        days += p.between(170, 380)
    for day, creatinine in zip((22, 108, 160), [levels[-1]] * 3 if after is None else after, strict=False):
        clinic(p, day + p.integer(0, 12), creatinine, None if after is None else "outpatient")
    return stays[::-1]


def clinic(p: Patient, day: float, creatinine: float, role: str | None = None) -> None:
    p.clinic_lab(labs.CREATININE, level(p, creatinine), p.day(day).replace(hour=p.integer(8, 15)), role=role)


def tell(p: Patient, a: Admission, said: str, *, wasted: bool | None = None, worried: bool = True) -> None:
    """The last admission's account of the kidneys, and words on muscle and dialysis for every chart."""
    a.problem("Renal", f"{said} Drugs were renally dosed.", role="obvious")
    p.suggests("no" if said == STABLE else "yes")
    a.daily(
        "Renal",
        "[Avoid nephrotoxins|No NSAIDs].",
        "[Dose drugs for eGFR|Doses checked with pharmacy].",
        "[Chemistry in the morning|Trend creatinine].",
        "[Repeat labs in clinic|Outpatient labs after discharge].",
    )
    if p.complicates("stale_line"):
        a.carry(
            "Renal", "[Baseline creatinine as in the old problem list|Baseline per an old clinic letter]."
        )
        a.note("addendum", a.end - p.between(4, 20), "The baseline cited in the plan has not been checked.")
    found = (
        f"has [lost most of the muscle in|marked loss of muscle in|very little muscle left in] the {THIGHS}"
        if wasted
        else f"has [kept most of the muscle in|no loss of muscle in|good muscle left in] the {THIGHS}"
    )
    seen = f"Appetite is fair. **On exam today {{he}} {found}.** Tires after a few days in bed."
    hour, role = p.between(30, 80), None if wasted is None else "context"
    if p.chance(0.5):
        a.note("consult", hour, seen, role, "Intake", "Nutrition")
    else:
        a.note("therapy", hour, seen, role)
    if worried and p.chance(0.7):
        asked = "[Asked if|Worried that] {he} will need [dialysis|a cycler at home|PD exchanges] long term."
        a.note(p.pick("social work", "nursing", "pharmacy"), p.between(20, 70), f"{asked} Team to discuss.")


def home_dialysis(p: Patient, a: Admission, *, begun: bool) -> None:
    """A catheter is in and the patient is trained. Only one who has `begun` uses it."""
    what = "[the cycler|PD|CCPD]" if p.complicates("other_words") else "peritoneal dialysis"
    since = "[three months ago|ten weeks ago|about two months ago]"
    use = "has run it nightly since, long term" if begun else "has not needed to start it yet"
    text = f"**{{He}} trained on {what} at home {since}, and {use}.**"
    a.note(p.pick("social work", "nursing", "pharmacy"), p.between(20, 70), text, "context")
    night = "Home exchanges run overnight by family" if begun else "Capped, no exchanges at home or here"
    a.note("nursing", p.between(24, 56), f"Tenckhoff site clean. {night}.", "context")


def dialyse(a: Admission) -> None:
    a.operate(procedures.HEMODIALYSIS, 30)
    for hour in (28, 76):
        a.order("Hemodialysis", "Hemodialysis", hour)


def injury(p: Patient, after: Sequence[float]) -> None:
    """A last admission that ends far above the earlier ones."""
    begin(p)
    before = [p.between(1, 1.1) for _ in range(p.integer(2, 3))]
    peaks = [*(None for _ in before), p.between(3.2, 4.2)]
    *_, last = course(p, [*before, p.between(2, 2.3)], peaks, after=after)
    tell(p, last, INJURED)


@siblings("yes", "no", pairs=2, overturner="outpatient-creatinine")
def injury_that_never_recovers(p: Patient) -> None:
    injury(p, (2, 1.4, 1.1) if p.overturned else (2, p.between(1.8, 2.1), p.between(1.9, 2.2)))


@siblings("lack_of_data", "yes", pairs=1, overturner="outpatient-creatinine")
def never_seen_after_an_injury(p: Patient) -> None:
    injury(p, (2, 2.1) if p.overturned else (2,))


@siblings("no", "yes", pairs=1, overturner="outpatient-creatinine")
def level_while_the_billed_stage_advances(p: Patient) -> None:
    begin(p)
    usual = p.between(1.6, 1.9)
    after = [usual * (1.9 if p.overturned else 1) + change for change in (0, 0.1, 0)]
    first, *_, last = course(p, (usual, usual + 0.1, usual - 0.1, usual), after=after)
    first.bill(conditions.CKD_3)
    last.bill(conditions.CKD_4)
    tell(p, last, STABLE)


@siblings("no", "yes", pairs=2, overturner="dialysis-in-summary")
def advanced_but_level(p: Patient) -> None:
    """One sibling has begun dialysis at home, under another hospital."""
    begin(p)
    usual = p.between(3.5, 4.1)
    stays = course(p, (usual, usual + 0.2, usual + 0.1))
    for a in stays:
        a.bill(conditions.CKD_4)
    stays[-1].problem("CKD", "Followed by nephrology at ___, whose regimen was continued.")
    tell(p, stays[-1], STABLE, worried=False)
    home_dialysis(p, stays[-1], begun=p.overturned)


@siblings("no", "ambiguous", pairs=1, overturner="wasting-in-summary")
def old_and_holding_weight(p: Patient) -> None:
    begin(p, p.integer(78, 88))
    *_, last = course(p, (1.1, 1.1, 1.0), weight=p.between(0.91, 0.95, 2))
    tell(p, last, STABLE, wasted=p.overturned)


@siblings("no", "ambiguous", pairs=1, overturner="weight-loss")
def level_while_weight_falls(p: Patient) -> None:
    begin(p)
    p.weight = p.between(84, 110)
    *_, last = course(p, (1.3, 1.3, 1.2, 1.3), weight=p.between(0.9, 0.92, 2) - 0.11 * p.overturned, after=())
    tell(p, last, STABLE)


@story("yes", cases=2)
def slow_decline(p: Patient) -> None:
    """Early injuries make the results on arrival look level, or better."""
    begin(p)
    levels = (p.between(1, 1.1), p.between(1.2, 1.3), p.between(1.6, 1.7), p.between(1.7, 1.9))
    *_, last = course(p, levels, (p.between(2.2, 2.6), p.between(2, 2.3), None, None))
    tell(p, last, STABLE)


@story("yes", cases=2)
def decline_close_to_the_normal_range(p: Patient) -> None:
    p.sex = "F"
    begin(p, p.integer(70, 76))
    *_, last = course(p, p.pick((0.8, 1.0, 1.3, 1.4), (0.8, 1.3, 1.4), (0.9, 1.0, 1.4, 1.4)))
    tell(p, last, STABLE)


@story("yes", cases=1)
def dialysis_begins(p: Patient) -> None:
    begin(p)
    *before, last = course(p, p.pick((3.4, 4.4, 4.1), (4.6, 4.2, 4.4)))
    for a in before:
        a.bill(conditions.CKD_4)
    last.diagnose(conditions.ESRD)
    dialyse(last)
    tell(p, last, "Uremic, with nausea and itch. Started hemodialysis by fistula, and has a chair at ___.")


@story("yes", cases=1)
def transplanted(p: Patient) -> None:
    """The graft works, so creatinine is far better than it was."""
    begin(p, p.integer(52, 66))
    first, second, last = course(p, (p.between(3.3, 3.9), p.between(4.3, 4.9), p.between(1.2, 1.4)))
    for a in (first, second):
        a.bill(conditions.CKD_4)
    day = (second.dischtime - last.arrival).days / 2 + 10
    graft = p.earlier(-day, "Kidney transplant", days=5, ed=0, type="ELECTIVE", service="SURG")
    graft.diagnose(conditions.CKD_5)
    graft.operate(KIDNEY_TRANSPLANT, 3)
    draws(p, graft, 1.4, 5.6)
    graft.problem("Graft", "A living donor kidney, with urine output on the table. Never needed dialysis.")
    last.home(Drug("Tacrolimus", 2, "mg", "PO", "Q12H"))
    last.write("pmh", "Living donor graft in ___")
    tell(p, last, STABLE)


@story("no", cases=1)
def injuries_that_recover_in_hospital(p: Patient) -> None:
    begin(p)
    usual = p.between(1.1, 1.3)
    peaks = (None, p.between(1.8, 2), p.between(2.3, 2.6), p.between(2.9, 3.4))
    *_, last = course(p, [usual] * 4, peaks, after=())
    last.bill(conditions.CKD_3)
    tell(p, last, f"{WORSE} This injury was the worst of several.")


@story("no", cases=1)
def dialysed_for_an_injury_that_recovers(p: Patient) -> None:
    begin(p)
    _, injured, last = course(p, (1.1, p.between(2.8, 3.4), 1.1), (None, p.between(5.8, 7), 2.2))
    dialyse(injured)
    injured.problem(
        "Kidney injury", "Anuric at first, and dialysed twice. Urine returned, and the line is out."
    )
    last.write("pmh", "Renal failure requiring hemodialysis in ___")
    tell(p, last, WORSE)


@story("no", cases=1)
def small_drift_across_a_category(p: Patient) -> None:
    p.sex = "M"
    begin(p, p.integer(63, 68))
    *_, last = course(p, p.pick((1.3, 1.4, 1.4, 1.4), (1.6, 1.7, 1.8)))
    last.diagnose(conditions.CKD_3)
    tell(p, last, WORSE)


@story("no", cases=2)
def a_quarter_lost_within_one_category(p: Patient) -> None:
    """From the high 80s to just over 60, which is neither a worse category nor under 60."""
    p.sex = "M"
    begin(p, p.integer(59, 61))
    *_, last = course(p, p.pick((1.0, 1.1, 1.2, 1.3), (1.0, 1.2, 1.3), (1.0, 1.1, 1.3, 1.3)))
    tell(p, last, WORSE)


@story("lack_of_data", cases=1)
def one_result_in_each_earlier_stay(p: Patient) -> None:
    begin(p)
    (last,) = course(p, [p.between(1.8, 2.1)])
    last.diagnose(conditions.CKD_3)
    for days, creatinine in ((p.integer(200, 330), 1.5), (p.integer(520, 700), 1.0)):
        a = p.earlier(days, "Chest pain", hours=p.between(18, 26), type="EU OBSERVATION")
        a.diagnose(conditions.CHEST_PAIN)
        a.lab(labs.CREATININE, level(p, creatinine), 0.5)
    tell(p, last, WORSE)


@story("lack_of_data", cases=1)
def three_stays_in_two_months(p: Patient) -> None:
    begin(p)
    usual = p.between(1.4, 1.7)
    stays = [stay(p, days, usual) for days in (0, p.integer(28, 36), p.integer(62, 76))]
    for a in stays:
        a.bill(conditions.CKD_3)
    tell(p, stays[0], STABLE)


@story("ambiguous", cases=1)
def a_steady_loss_within_stage_four(p: Patient) -> None:
    """About 30% is lost, and the category stays the same."""
    p.sex = "M"
    begin(p, p.integer(66, 72))
    stays = course(p, p.pick((2.5, 2.8, 3.1, 3.4), (2.6, 3.1, 3.5)))
    for a in stays:
        a.bill(conditions.CKD_4)
    tell(p, stays[-1], WORSE)
