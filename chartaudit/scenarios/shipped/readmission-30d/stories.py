"""Did an unplanned inpatient admission begin within 30 days after the index discharge?"""

# ruff: noqa: E501
# fmt: off
from dataclasses import replace
from typing import Unpack

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.problems.illnesses import (
    BLEED,
    COMMON,
    COPD,
    HEART_FAILURE,
    PANCREATITIS,
    PNEUMONIA,
    Illness,
    suffer,
)
from chartaudit.synthetic.record import after
from chartaudit.synthetic.stay import StayOptions
from chartaudit.synthetic.story import siblings, story
from chartaudit.synthetic.terms import Condition, Procedure
from chartaudit.synthetic.vocabulary import conditions, exams, labs, microbes, procedures

CHEMOTHERAPY = Condition(
    "Admission for chemotherapy",
    "V5811 Encounter for antineoplastic chemotherapy",
    "Z5111 Encounter for antineoplastic chemotherapy",
)
LYMPHOMA = Condition(
    "Diffuse large B-cell lymphoma",
    "20280 Other malignant lymphomas, unspecified site, extranodal and solid organ sites",
    "C8330 Diffuse large B-cell lymphoma, unspecified site",
)
GALLSTONES = Condition(
    "Cholelithiasis",
    "57420 Calculus of gallbladder without mention of cholecystitis, without mention of obstruction",
    "K8020 Calculus of gallbladder without cholecystitis without obstruction",
)
WOUND_INFECTION = Condition(
    "Surgical wound infection",
    "99859 Other postoperative infection",
    "T814XXA Infection following a procedure, initial encounter",
)
DEBRIDEMENT = Procedure(
    "Wound debridement",
    "8622 Excisional debridement of wound, infection, or burn",
    "0JB80ZZ Excision of Abdomen Subcutaneous Tissue and Fascia, Open Approach",
)
GRAVE = (HEART_FAILURE, PNEUMONIA, COPD, BLEED)


PLANS = (
    "An elective [colonoscopy|cataract operation|hernia repair] is to be scheduled once {he} has recovered.",
    "High risk of readmission: a nurse will [call|visit] within the week.",
    "A planned admission for [a sleep study|a knee replacement] was called off, and is not yet rebooked.",
)


def index_stay(p: Patient, illness: Illness | None = None, *, seen: bool = True, **plan: Unpack[StayOptions]) -> Admission:
    """A stay with ICU care and imaging. If `seen`, visits follow in the first days that are no admission."""
    p.reserve("follow_up", "imaging", "plain_imaging", "procedures")
    illness = illness or p.pick(*GRAVE, PANCREATITIS)
    plan.setdefault("disposition", p.pick("HOME", "HOME HEALTH CARE"))
    a = p.admit(illness.complaint, **(StayOptions(days=p.between(6, 9)) | plan))
    a.icu(end=None if a.died else p.between(40, 70))
    suffer(a, replace(illness, course="Treated in the ICU from the first day.") if a.died else illness)
    a.daily(illness.condition.name, "[No worse|Holding steady] overnight. Same treatment.", "[Still needs|Not ready to leave] close watching.")
    a.image(exams.CHEST_XRAY, p.between(20, 34), "No significant change.", summarised=False)
    if p.chance(0.4):
        before = p.pick(*COMMON)
        suffer(p.earlier(p.between(14, 32), before.complaint, days=3), before)
    if seen:
        a.write("transitional", p.pick(*PLANS))
        clinic(p, 3)
        if p.complicates("many_events"):
            p.ed_visit(after(a.dischtime, p.between(20, 40)), "[Dizziness|Nausea|Medication refill]")
    return a


def falls_ill(p: Patient, gap: float, illness: Illness | None = None, **plan: Unpack[StayOptions]) -> Admission:
    illness = illness or p.pick(*COMMON)
    plan.setdefault("days", p.between(3, 4))
    a = p.later(gap, illness.complaint, **plan)
    suffer(a, illness)
    return a


def clinic(p: Patient, days: float, role: str | None = None) -> None:
    """Blood tests this many days after the index discharge."""
    time = after(p.index.dischtime, 24 * days).replace(hour=p.integer(8, 15))
    p.clinic_lab(labs.SODIUM, p.integer(137, 142), time)
    p.clinic_lab(labs.CREATININE, p.between(0.7, 1.1), time, role=role)


def followed(p: Patient) -> None:
    clinic(p, p.between(48, 150), "follow_up")


def gallstone_pancreatitis(p: Patient) -> Admission:
    a = index_stay(p, PANCREATITIS)
    a.diagnose(GALLSTONES)
    return a


def back_for_the_gallbladder(p: Patient, kind: str) -> Admission:
    """A direct admission whose summary does not say how it came about."""
    gallstone_pancreatitis(p).problem("Gallstones", "The gallbladder should come out [at some point|once {he} is stronger].")
    a = p.later(p.between(12, 26), "Gallstones", days=2.2, ed=0, type=kind, location="PHYSICIAN REFERRAL", service="SURG")
    a.diagnose(GALLSTONES)
    a.drg("418", "LAPAROSCOPIC CHOLECYSTECTOMY W/O C.D.E. W CC")
    a.operate(procedures.CHOLECYSTECTOMY, 8)
    a.write("hpi", "Known gallstones, with pancreatitis [last month|some weeks ago].")
    a.problem("Gallstones", "The gallbladder was removed. Eating [the next day|by morning].", role="obvious")
    a.note("procedure", 8, "Four ports. Duct and artery clipped, and the specimen removed in a bag.", title="Laparoscopic cholecystectomy", service="Surgery")
    a.note("nursing", 14, "Back from recovery. Port sites dry, [sipping water|up to the chair].")
    followed(p)
    return a


def chemotherapy(p: Patient, days: float, kind: str) -> None:
    p.history(LYMPHOMA)
    a = p.later(days, "Fatigue", days=4, ed=0, type=kind, location="CLINIC REFERRAL", service="OMED")
    a.diagnose(CHEMOTHERAPY)
    a.drg("847", "CHEMOTHERAPY W/O ACUTE LEUKEMIA AS SECONDARY DIAGNOSIS W CC")
    a.operate(procedures.CHEMOTHERAPY, 6)
    a.write("hpi", "Sent up from clinic. [Tired since the ICU stay|Some fatigue], but no fever.")
    a.problem("Lymphoma", "EPOCH ran over four days with [mild nausea only|no reaction].")


def observed(p: Patient, days: float, *, nights: int = 1) -> Admission:
    """An observation stay with no DRG, which crosses this many midnights."""
    complaint, condition = p.pick(("Chest pain", conditions.CHEST_PAIN), ("Syncope", conditions.SYNCOPE))
    start = after(p.index.dischtime, 24 * days).replace(hour=p.integer(15, 20))
    gap = (start - p.index.dischtime).total_seconds() / 86_400
    a = p.later(gap, complaint, hours=24 * nights + p.between(-1, 1.5), ed=4, type="EU OBSERVATION")
    a.diagnose(condition)
    a.lab(labs.TROPONIN_T, "<0.01", 1)
    a.problem(condition.name, "Watched on telemetry, with no [event|recurrence].", role="obvious")
    return a


def inpatient_bill(a: Admission) -> None:
    a.drg(*(("312", "SYNCOPE & COLLAPSE") if conditions.SYNCOPE in a.billed else ("313", "CHEST PAIN")), role="context")


@siblings("yes", "no", pairs=1, overturner="booking-in-summary")
def booking_shown_only_in_the_notes(p: Patient) -> None:
    a = back_for_the_gallbladder(p, p.pick("URGENT", "DIRECT EMER."))
    p.complicates("other_words", always=True)
    when = (
        "[two weeks ago, for today's list|the week {he} went home, with today's date on it|well ahead, naming this day]"
        if p.overturned else
        "[this morning, when {he} called with new RUQ pain|only today, after {he} walked in with pain|hours ago, on hearing of a bad night of colic]"
    )
    if p.complicates("split_fact"):
        a.note("nursing", 1, "**Comes in on a slip from the surgeon's office**, and had no other date with us.", "context")
        a.note(p.pick("nursing", "progress"), 18, f"Papers checked. **The bed and OR request was made out {when}.**", "context")
    else:
        a.note(p.pick("progress", "nursing"), 1, f"**The surgeon's office requested the bed and OR slot {when}.** There was no other date.", "context")


@siblings("no", "yes", pairs=1, overturner="acute-in-summary")
def interval_surgery(p: Patient) -> None:
    a = back_for_the_gallbladder(p, p.pick("ELECTIVE", "SURGICAL SAME DAY ADMISSION"))
    p.complicates("other_words", always=True)
    why = (
        "[two days of chills and constant RUQ pain|a hot, tender gallbladder at yesterday's visit|{he} has been ill since the weekend, with rigors and RUQ tenderness]"
        if p.overturned else
        "[another patient dropped out, and they offered {him} the place|a gap in the list at yesterday's review|the surgeon is away next month, and {he} has been well]"
    )
    seen = "[acutely inflamed, with pus in it|tense and gangrenous at the tip|freshly inflamed, and full of pus]" if p.overturned else "[thin and pale, with stones in it|soft, with old adhesions at the tip|quiet, and full of stones]"
    a.note(p.pick("nursing", "progress"), 1, f"The date of the operation had been brought forward. **The reason given, per the office: {why}.**", "context")
    a.note("progress", 20, f"**At operation the gallbladder was {seen}.** Advance the diet.", "context", "Gallstones")


@siblings("lack_of_data", "no", pairs=3, overturner="follow-up")
def records_end_days_short(p: Patient) -> None:
    a = index_stay(p)
    observed(p, p.between(6, 18))
    clinic(p, p.integer(26, 28), "follow_up")
    a.write("followup", "Primary care in four weeks, and the specialist in [two|three] months.")
    p.suggests("no")
    time, weight = after(a.dischtime, 24 * p.between(33, 90)), f"{p.weight * 2.2:.0f}"
    weighed = p.chance(0.5)
    if p.overturned and weighed:
        p.omr("Weight (Lbs)", weight, time, role="follow_up")
    elif p.overturned:
        p.clinic_lab(labs.TSH, 2.1, time.replace(hour=10), role="follow_up")


@siblings("no", "yes", pairs=2, overturner="inpatient-bill")
def only_observed(p: Patient) -> None:
    index_stay(p)
    a = observed(p, p.between(6, 24), nights=2)
    followed(p)
    if p.overturned:
        inpatient_bill(a)


@siblings("no", "ambiguous", pairs=1, overturner="inpatient-bill")
def observed_for_one_night(p: Patient) -> None:
    index_stay(p)
    a = observed(p, p.between(6, 24))
    followed(p)
    if p.overturned:
        inpatient_bill(a)


@story("yes", cases=1)
def back_in_the_last_hours_of_the_window(p: Patient) -> None:
    index_stay(p)
    observed(p, p.between(6, 18))
    falls_ill(p, p.between(29.6, 29.9, 2))
    followed(p)


@story("yes", cases=1)
def booked_but_for_a_complication(p: Patient) -> None:
    a = gallstone_pancreatitis(p)
    a.operate(procedures.CHOLECYSTECTOMY, 110)
    a.problem("Gallstones", "The gallbladder was removed once the pain had [settled|eased].")
    back = p.later(p.between(10, 20), "Wound check", days=3, ed=0, type=p.each("ELECTIVE", "SURGICAL SAME DAY ADMISSION"), service="SURG")
    back.bill(WOUND_INFECTION, role="context")
    back.write("diagnosis", "Port site revision")
    back.drg("857", "POSTOPERATIVE OR POST-TRAUMATIC INFECTIONS W O.R. PROC W CC")
    back.operate(DEBRIDEMENT, 4)
    back.culture(microbes.WOUND, 4, microbes.STAPH_AUREUS)
    back.write("hpi", "Presents for a scheduled revision of the umbilical port site.", role="obvious")
    back.note("procedure", 4, "The port site held pus. Opened down to intact fascia, then packed.", title="Wound debridement", service="Surgery")
    followed(p)
    p.suggests("no")


@story("yes", cases=1)
def chemotherapy_and_then_an_emergency(p: Patient) -> None:
    index_stay(p)
    chemotherapy(p, p.between(6, 10), "DIRECT EMER.")
    falls_ill(p, p.between(21, 27), PNEUMONIA)
    followed(p)


@story("yes", cases=2)
def typed_as_observation_and_kept_for_days(p: Patient) -> None:
    index_stay(p)
    falls_ill(p, p.between(6, 24), type="OBSERVATION ADMIT", days=2.4).write("hpi", "Placed in observation.", role="obvious")
    followed(p)
    p.suggests("no")


@story("yes", cases=1)
def survives_palliative_codes_and_returns(p: Patient) -> None:
    a = index_stay(p, HEART_FAILURE)
    a.bill(conditions.PALLIATIVE_CARE, conditions.DNR)
    a.problem("Goals", "Met with palliative care. DNR/DNI, but would want to come back to hospital.")
    falls_ill(p, p.between(9, 20), HEART_FAILURE)


@story("no", cases=1)
def admitted_just_after_the_window(p: Patient) -> None:
    """The emergency visit begins inside the window, and the admission outside it."""
    index_stay(p)
    falls_ill(p, 30 + p.between(1.5, 3.5) / 24, ed=p.between(5, 7)).write("hpi", "Back within a month of the ICU stay.", role="obvious")
    p.suggests("yes")


@story("no", cases=1)
def chemotherapy_typed_as_urgent(p: Patient) -> None:
    index_stay(p)
    chemotherapy(p, p.between(8, 22), p.each("URGENT", "DIRECT EMER."))
    followed(p)
    p.suggests("yes")


@story("no", cases=2)
def back_through_the_emergency_department_to_psychiatry(p: Patient) -> None:
    index_stay(p)
    a = p.later(p.between(8, 24), p.each("Depression", "SI"), days=p.between(4, 6), service="PSYCH", ward="Psychiatry")
    a.diagnose(conditions.DEPRESSION)
    a.drg("881", "DEPRESSIVE NEUROSES")
    a.write("hpi", "Poor sleep, low mood and passive SI since the ICU stay. Medically cleared in the ED.", role="obvious")
    a.problem("Depression", "Mood [lifted|improved] with groups and daily therapy. No SI at discharge.")
    followed(p)
    p.suggests("yes")


@story("lack_of_data", cases=1)
def home_with_hospice(p: Patient) -> None:
    a = index_stay(p, HEART_FAILURE, seen=False, disposition="HOSPICE")
    a.bill(conditions.PALLIATIVE_CARE, conditions.DNR)
    a.problem("Goals", "After meeting palliative care, chose to leave with hospice services.", role="obvious")
    p.dies(p.between(45, 70))
    p.suggests("no")


@story("lack_of_data", cases=1)
def dies_in_the_index_stay(p: Patient) -> None:
    a = index_stay(p, PNEUMONIA, seen=False, died=True, disposition="DIED", days=4)
    a.bill(conditions.PALLIATIVE_CARE, conditions.DNR)
    a.problem("Goals", "Breathing worsened despite treatment. The family chose comfort, and were present at the end.")


@story("ambiguous", cases=1)
def a_new_number_minutes_later(p: Patient) -> None:
    index_stay(p, HEART_FAILURE, seen=False, disposition="HOME")
    a = p.later(p.between(0.3, 3) / 24, "Dyspnea", days=2, ed=0, type="URGENT")
    a.diagnose(HEART_FAILURE.condition)
    a.drg(*HEART_FAILURE.drg)
    a.write("hpi", "Breathless again after a recent ICU course.", role="obvious")
    a.problem("Heart failure", "Diuretic dosing was adjusted over two more days.")
    followed(p)
    p.suggests("yes")


@story("ambiguous", cases=1)
def sent_to_another_hospital_and_back(p: Patient) -> None:
    a = index_stay(p, BLEED, seen=False, disposition="ACUTE HOSPITAL")
    a.problem("Source", "Not found. Balloon enteroscopy is next, at ___.")
    back = p.later(p.between(2, 6), "Melena", days=3, ed=0, type="URGENT", location="TRANSFER FROM HOSPITAL")
    back.diagnose(BLEED.condition)
    back.drg(*BLEED.drg)
    back.usual(labs.HEMOGLOBIN, 9.2)
    back.write("hpi", "Black stool again overnight, after a jejunal vessel was cauterized.", role="obvious")
    back.problem("Bleeding", "Counts held, and the stool cleared.")
    followed(p)
    p.suggests("yes")
