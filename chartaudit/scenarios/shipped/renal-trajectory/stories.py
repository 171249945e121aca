"""Judged by eGFR, is kidney function declining over the patient's admissions?"""

from collections.abc import Sequence

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.problems.illnesses import COMMON, suffer
from chartaudit.synthetic.story import story
from chartaudit.synthetic.terms import Procedure
from chartaudit.synthetic.vocabulary import conditions, drugs, labs, procedures

KIDNEY_TRANSPLANT = Procedure(
    "Kidney transplant",
    "5569 Other kidney transplantation",
    "0TY00Z0 Transplantation of Right Kidney, Allogeneic, Open Approach",
)
POUNDS = 2.2046
WOMAN = 0.78
"""Levels below are a man's. A woman has about the same eGFR at this share of his creatinine."""


def level(p: Patient, creatinine: float) -> float:
    return round(creatinine * (WOMAN if p.sex == "F" else 1), 1)


def begin(p: Patient, age: int | None = None) -> None:
    """Only the story gives creatinine and weights."""
    p.reserve("kidney", "weight", "other_admissions", "outpatient")
    p.age = age or p.integer(58, 74)
    p.without("earlier", "outpatient")
    p.history(*p.pick((conditions.HYPERTENSION,), (conditions.HYPERTENSION, conditions.DIABETES_2)))
    p.takes(drugs.AMLODIPINE)


def stay(
    p: Patient, days_before: float, lowest: float, peak: float | None = None, weight: float = 1
) -> Admission:
    """An admission whose creatinine settles from `peak`, with a clinic weight at a share of the usual."""
    illness, days = p.pick(*COMMON), p.between(4, 5.5)
    a = (
        p.earlier(days_before, illness.complaint, days=days)
        if days_before
        else p.admit(illness.complaint, days=days)
    )
    suffer(a, illness)
    low, high = level(p, lowest), level(p, peak or lowest + p.pick(0.1, 0.1, 0.2))
    a.labs(labs.CREATININE, {0.5: high, p.between(56, 68): low, a.end - 5: low + p.pick(0, 0, 0.1)})
    a.follow(labs.CREATININE)
    pounds = p.weight * POUNDS * weight + p.between(-3, 3)
    p.omr("Weight (Lbs)", f"{pounds:.1f}", p.day(-days_before - p.integer(8, 50)))
    if peak:
        a.diagnose(conditions.AKI)
    return a


def course(
    p: Patient, levels: Sequence[float], peaks: Sequence[float | None] = (), weights: Sequence[float] = ()
) -> list[Admission]:
    """Admissions some months apart, oldest first."""
    stays, days = [], 0.0
    for number in reversed(range(len(levels))):
        peak, weight = peaks[number] if peaks else None, weights[number] if weights else 1
        stays.append(stay(p, days, levels[number], peak, weight))
        days += p.between(170, 380)
    return stays[::-1]


def clinic(p: Patient, results: dict[int, float]) -> None:
    """Outpatient creatinine, by days from the latest admission."""
    for day, creatinine in results.items():
        time = p.day(day + p.integer(0, 6)).replace(hour=p.integer(8, 15))
        p.clinic_lab(labs.CREATININE, level(p, creatinine), time, role="outpatient")


def dialyse(a: Admission) -> None:
    a.operate(procedures.HEMODIALYSIS, 30)
    for hour in (28, 76):
        a.order("Hemodialysis", "Hemodialysis", hour)


@story("yes", cases=3)
def slow_decline(p: Patient) -> None:
    begin(p)
    *_, last = course(p, p.each((1.0, 1.3, 1.7, 2.0), (1.4, 2.2, 2.6), (1.1, 1.2, 1.8, 1.9)))
    if p.each(False, True, False):
        last.bill(conditions.CKD_4)
    last.problem(
        "Renal",
        "Creatinine [was near its recent level|changed little during the stay]. Drugs were renally dosed.",
    )


@story("yes", cases=2)
def decline_close_to_the_normal_range(p: Patient) -> None:
    p.sex = "F"
    begin(p, p.integer(70, 76))
    *_, last = course(p, p.each((0.8, 1.0, 1.3, 1.4), (0.8, 1.3, 1.4)))
    last.problem(
        "Renal", "[Chemistries were unremarkable|No acute kidney issues]. Home medications were continued."
    )


@story("yes", cases=2)
def injury_that_never_recovers(p: Patient) -> None:
    begin(p)
    *_, last = course(p, p.each((1.0, 1.0, 2.1), (1.1, 2.3)), p.each((None, None, 3.6), (None, 3.9)))
    last.problem(
        "Kidney injury", "Likely tubular injury. Improving, and [expected to recover|should go on improving]."
    )
    clinic(p, {25: 2.1, 120: 2.0, 230: 2.2})


@story("yes", cases=2)
def dialysis_begins(p: Patient) -> None:
    begin(p)
    *before, last = course(p, p.each((3.4, 4.4, 4.1), (4.6, 4.2)))
    for a in before:
        a.bill(conditions.CKD_4)
    last.diagnose(conditions.ESRD)
    dialyse(last)
    last.problem(
        "Renal", "Uremic, with nausea and itch. Started hemodialysis by fistula, and has a chair at ___."
    )


@story("yes", cases=1)
def transplanted(p: Patient) -> None:
    begin(p, 58)
    last = p.admit("Kidney transplant", days=6, ed=0, type="SURGICAL SAME DAY ADMISSION", service="SURG")
    last.diagnose(conditions.CKD_5)
    last.operate(KIDNEY_TRANSPLANT, 3)
    last.labs(labs.CREATININE, {0.5: level(p, 5.6), 40: level(p, 2.4), 90: level(p, 1.3)})
    last.follow(labs.CREATININE)
    last.problem("Graft", "A living donor kidney, with urine output on the table. Never needed dialysis.")
    for days, creatinine in ((260, 4.3), (610, 3.3)):
        stay(p, days, creatinine).bill(conditions.CKD_4)


@story("yes", cases=1)
def dialysis_began_elsewhere(p: Patient) -> None:
    begin(p)
    *before, last = course(p, (3.6, 3.9, 3.8))
    for a in (*before, last):
        a.bill(conditions.CKD_4)
    last.problem(
        "Renal",
        "**Began home peritoneal dialysis through ___ three months ago** as permanent therapy. The family "
        "brought in the cycler and ran the usual exchanges each night.",
        role="context",
    )


@story("yes", cases=1)
def decline_despite_weight_loss(p: Patient) -> None:
    begin(p)
    *_, last = course(p, (1.1, 1.7, 1.9), weights=(1, 0.9, 0.8))
    last.problem(
        "Nutrition", "Appetite has been poor for a year, with temporal wasting. Supplements were begun."
    )


@story("no", cases=3)
def level_while_the_billed_stage_advances(p: Patient) -> None:
    begin(p)
    first, *_, last = course(p, p.each((1.7, 1.8, 1.6, 1.7), (2.0, 1.9, 2.0), (1.5, 1.6, 1.5, 1.5)))
    first.bill(conditions.CKD_3)
    last.diagnose(conditions.CKD_4)
    last.problem(
        "Renal",
        "[Carries a diagnosis of progressive CKD|Dialysis was once discussed in clinic]. Drugs were renally "
        "dosed.",
    )


@story("no", cases=2)
def injuries_that_recover_in_hospital(p: Patient) -> None:
    begin(p)
    *_, last = course(
        p, p.each((1.0, 1.0, 1.1), (1.2, 1.1, 1.2, 1.2)), p.each((None, 2.0, 3.1), (None, 1.9, 2.4, 2.9))
    )
    last.problem(
        "Kidney injury", "[Prerenal|From poor intake], and the worst of several episodes. Given fluids."
    )


@story("no", cases=2)
def recovery_shown_only_in_clinic(p: Patient) -> None:
    begin(p)
    *_, last = course(p, p.each((1.0, 1.1, 2.1), (1.1, 2.3)), p.each((None, None, 3.6), (None, 3.9)))
    last.bill(conditions.CKD_3)
    last.problem(
        "Kidney injury",
        "Likely tubular injury. It has plateaued, and [this may be a new baseline|may not recover].",
    )
    clinic(p, {25: 1.6, 120: 1.1, 230: 1.1})


@story("no", cases=1)
def dialysed_for_an_injury_that_recovers(p: Patient) -> None:
    begin(p)
    _, injured, last = course(p, (1.0, 3.2, 1.1), (None, 6.4, None))
    dialyse(injured)
    injured.problem(
        "Kidney injury", "Anuric at first, and dialysed twice. Urine returned and the line was removed."
    )
    last.write("pmh", "Renal failure requiring hemodialysis in ___")


@story("no", cases=2)
def small_drift_across_a_category(p: Patient) -> None:
    p.sex = "M"
    begin(p, p.each(64, 68))
    *_, last = course(p, p.each((1.3, 1.4, 1.4, 1.4), (1.6, 1.7, 1.8)))
    last.diagnose(conditions.CKD_3)
    last.problem(
        "Renal", "Creatinine is [a little above|slightly higher than] older values. For repeat in clinic."
    )


@story("no", cases=1)
def old_and_holding_weight(p: Patient) -> None:
    begin(p, 87)
    *_, last = course(p, (1.1, 1.0, 1.1, 1.1))
    last.problem(
        "Nutrition", "Screened because of age. Eats well, with no cachexia or muscle wasting on examination."
    )


@story("no", cases=1)
def better_after_an_obstruction_is_relieved(p: Patient) -> None:
    p.sex = "M"
    begin(p)
    first, second, _ = course(p, (2.2, 1.3, 1.2))
    first.diagnose(conditions.CKD_3)
    first.problem("Renal", "Long-standing retention from the prostate. Urology will see him.")
    second.problem("Renal", "Voiding well since a prostate resection at ___.")


@story("lack_of_data", cases=1)
def one_result_in_each_earlier_stay(p: Patient) -> None:
    begin(p)
    stay(p, 0, 1.9).diagnose(conditions.CKD_3)
    for days, creatinine in ((280, 1.5), (640, 1.0)):
        a = p.earlier(days, "Chest pain", hours=20, type="EU OBSERVATION")
        a.diagnose(conditions.CHEST_PAIN)
        a.lab(labs.CREATININE, level(p, creatinine), 0.5)
        a.no_summary()


@story("lack_of_data", cases=1)
def never_seen_after_an_injury(p: Patient) -> None:
    begin(p)
    *_, last = course(p, (1.0, 1.0, 2.1), (None, None, 3.6))
    last.problem(
        "Kidney injury", "Likely tubular injury. It has plateaued, and needs repeat testing in clinic."
    )
    clinic(p, {20: 2.0})


@story("lack_of_data", cases=1)
def three_stays_in_two_months(p: Patient) -> None:
    begin(p)
    for days, creatinine in ((0, 1.5), (31, 1.4), (66, 1.5)):
        stay(p, days, creatinine).bill(conditions.CKD_3)


@story("ambiguous", cases=1)
def wasting_found_only_in_the_summary(p: Patient) -> None:
    begin(p, 84)
    *_, last = course(p, (1.1, 1.1, 1.0), weights=(1, 0.95, 0.91))
    last.problem(
        "Nutrition",
        "Now **cachectic, with marked wasting of the thighs and temples**. Supplements were begun.",
        role="context",
    )


@story("ambiguous", cases=1)
def level_while_a_fifth_of_weight_is_lost(p: Patient) -> None:
    begin(p, 79)
    *_, last = course(p, (1.3, 1.3, 1.2, 1.3), weights=(1, 0.94, 0.86, 0.78))
    last.problem("Renal", "Creatinine was at its usual level. Drugs were renally dosed.")


@story("ambiguous", cases=1)
def on_dialysis_throughout(p: Patient) -> None:
    begin(p)
    p.history(conditions.ESRD, conditions.DIALYSIS_DEPENDENCE)
    for a in course(p, (4.6, 5.9, 6.8)):
        dialyse(a)
        a.problem("Renal", "Dialysed on the usual schedule, as for the past several years.")
