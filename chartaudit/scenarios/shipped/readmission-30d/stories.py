"""Did an unplanned inpatient admission begin within 30 days after the index discharge?"""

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
from chartaudit.synthetic.story import story
from chartaudit.synthetic.terms import Condition, Procedure
from chartaudit.synthetic.vocabulary import conditions, exams, labs, procedures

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


def index_stay(p: Patient, illness: Illness | None = None, **plan: Unpack[StayOptions]) -> Admission:
    """A stay with ICU care and imaging. Some patients had another shortly before, which is not the index."""
    p.reserve("follow_up", "imaging", "plain_imaging", "procedures")
    illness = illness or p.pick(*GRAVE)
    plan.setdefault("disposition", p.pick("HOME", "HOME HEALTH CARE", "SKILLED NURSING FACILITY"))
    a = p.admit(illness.complaint, **(StayOptions(days=p.between(6, 9)) | plan))
    a.icu(end=None if a.died else p.between(40, 70))
    suffer(a, replace(illness, course="Treated in the ICU from the first day.") if a.died else illness)
    a.image(exams.CHEST_XRAY, p.between(20, 34), "No significant change.", summarised=False)
    if p.chance(0.4):
        before = p.pick(*COMMON)
        suffer(p.earlier(p.between(14, 32), before.complaint, days=3), before)
    return a


def falls_ill(
    p: Patient, gap: float, illness: Illness | None = None, **plan: Unpack[StayOptions]
) -> Admission:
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


def cholecystectomy(a: Admission) -> None:
    a.diagnose(GALLSTONES)
    a.drg("418", "LAPAROSCOPIC CHOLECYSTECTOMY W/O C.D.E. W CC")
    a.operate(procedures.CHOLECYSTECTOMY, 5)
    a.problem(
        "Gallstones", "The operation was [uneventful|straightforward]. Eating [the next day|by morning]."
    )


def chemotherapy(p: Patient, days: float, kind: str) -> None:
    p.history(LYMPHOMA)
    a = p.later(days, "Lymphoma", days=4, ed=0, type=kind, location="CLINIC REFERRAL", service="OMED")
    a.diagnose(CHEMOTHERAPY)
    a.drg("847", "CHEMOTHERAPY W/O ACUTE LEUKEMIA AS SECONDARY DIAGNOSIS W CC")
    a.operate(procedures.CHEMOTHERAPY, 6)
    a.write("hpi", "Here for cycle [2|3|4] of EPOCH. [Tired since the ICU stay|Some fatigue], but no fever.")
    a.problem("Lymphoma", "The infusion ran over four days with [mild nausea only|no reaction].")


def observed(p: Patient, days: float) -> None:
    complaint, condition = p.pick(("Chest pain", conditions.CHEST_PAIN), ("Syncope", conditions.SYNCOPE))
    a = p.later(days, complaint, hours=p.between(16, 30), type="EU OBSERVATION")
    a.diagnose(condition)
    a.lab(labs.TROPONIN_T, "<0.01", 1)
    a.without("orders")
    a.no_summary()


@story("yes", cases=2)
def back_through_the_emergency_department(p: Patient) -> None:
    index_stay(p)
    falls_ill(p, p.between(4, 22), type=p.each("EW EMER.", "OBSERVATION ADMIT"))
    if p.each(True, False):
        followed(p)


@story("yes", cases=2)
def back_in_the_last_hours_of_the_window(p: Patient) -> None:
    index_stay(p)
    falls_ill(p, p.each(29.6, 29.9))
    followed(p)


@story("yes", cases=2)
def booked_but_for_a_complication(p: Patient) -> None:
    a = gallstone_pancreatitis(p)
    a.operate(procedures.CHOLECYSTECTOMY, 110)
    a.problem("Gallstones", "The gallbladder was removed once the pain had [settled|eased].")
    kind = p.each("ELECTIVE", "SURGICAL SAME DAY ADMISSION")
    back = p.later(p.between(10, 20), "Wound drainage", days=3, ed=0, type=kind, service="SURG")
    back.diagnose(WOUND_INFECTION, role="context")
    back.drg("857", "POSTOPERATIVE OR POST-TRAUMATIC INFECTIONS W O.R. PROC W CC")
    back.operate(DEBRIDEMENT, 4)
    back.write(
        "hpi",
        "Seen in clinic [two|three] days ago with pus from the umbilical port, and scheduled for washout.",
    )
    back.problem("Wound", "Opened and debrided down to intact fascia, then packed.")
    followed(p)


@story("yes", cases=2)
def chemotherapy_and_then_an_emergency(p: Patient) -> None:
    index_stay(p)
    chemotherapy(p, p.between(6, 10), p.each("ELECTIVE", "DIRECT EMER."))
    falls_ill(p, p.between(21, 27), PNEUMONIA)
    followed(p)


@story("yes", cases=1)
def home_and_back_the_same_evening(p: Patient) -> None:
    index_stay(p, disposition="HOME")
    a = falls_ill(p, 5.5 / 24, BLEED, ed=2.8)
    a.write("hpi", "Left this hospital earlier today. The family called an ambulance from the house.")
    followed(p)


@story("yes", cases=1)
def survives_palliative_codes_and_returns(p: Patient) -> None:
    a = index_stay(p, HEART_FAILURE)
    a.bill(conditions.PALLIATIVE_CARE, conditions.DNR)
    a.problem("Goals", "Met with palliative care. DNR/DNI, but would want to come back to hospital.")
    falls_ill(p, p.between(9, 20), HEART_FAILURE)


@story("yes", cases=1)
def sent_in_from_a_scheduled_visit(p: Patient) -> None:
    index_stay(p)
    a = falls_ill(p, p.between(7, 14), COPD, ed=0, location="CLINIC REFERRAL")
    a.write(
        "hpi",
        "Came to a scheduled follow-up visit, **was too breathless to go home**, and was sent up.",
        role="context",
    )
    followed(p)


@story("yes", cases=1)
def observed_and_later_admitted(p: Patient) -> None:
    index_stay(p)
    observed(p, p.between(3, 8))
    falls_ill(p, p.between(18, 27), type="URGENT", location="TRANSFER FROM HOSPITAL", ed=0)
    followed(p)


@story("no", cases=2)
def seen_in_the_emergency_department_and_sent_home(p: Patient) -> None:
    index_stay(p, HEART_FAILURE)
    p.ed_visit(after(p.index.dischtime, 24 * p.between(5, 20)), "[Dyspnea|Dizziness]", role="context")
    clinic(p, p.each(32, 75), "follow_up")


@story("no", cases=2)
def admitted_just_after_the_window(p: Patient) -> None:
    index_stay(p)
    falls_ill(p, p.each(31.2, 32.5))


@story("no", cases=2)
def chemotherapy_typed_as_urgent(p: Patient) -> None:
    index_stay(p)
    chemotherapy(p, p.between(8, 22), p.each("URGENT", "DIRECT EMER."))
    followed(p)


@story("no", cases=2)
def interval_surgery(p: Patient) -> None:
    a = gallstone_pancreatitis(p)
    a.problem("Gallstones", "Surgery will take out the gallbladder in [two to four|a few] weeks.")
    kind = p.each("ELECTIVE", "SURGICAL SAME DAY ADMISSION")
    back = p.later(p.between(15, 26), "Gallstones", days=1.5, ed=0, type=kind, service="SURG")
    back.write("hpi", "Recovered from severe acute pancreatitis last month. No pain or fever since.")
    cholecystectomy(back)
    followed(p)


@story("no", cases=2)
def booking_shown_only_in_the_summaries(p: Patient) -> None:
    a = gallstone_pancreatitis(p)
    a.problem(
        "Gallstones",
        "**Cholecystectomy [is on the calendar|has been arranged] for ___** with Dr. ___.",
        role="context",
    )
    back = p.later(
        p.between(15, 26), "Gallstones", days=1.5, ed=0, type=p.each("URGENT", "DIRECT EMER."), service="SURG"
    )
    back.write(
        "hpi",
        "Well since discharge, and **comes in from home for the operation arranged at that time**.",
        role="context",
    )
    cholecystectomy(back)
    followed(p)


@story("no", cases=1)
def only_observed(p: Patient) -> None:
    index_stay(p, HEART_FAILURE)
    observed(p, p.between(6, 24))
    followed(p)


@story("no", cases=1)
def admitted_elsewhere(p: Patient) -> None:
    index_stay(p, COPD)
    a = falls_ill(p, p.between(70, 120), COPD)
    a.write(
        "hpi",
        "Also spent three nights at ___ Hospital while visiting family, two weeks after the ICU stay here.",
    )


@story("lack_of_data", cases=1)
def records_end_days_short(p: Patient) -> None:
    index_stay(p)
    clinic(p, 9)
    clinic(p, 27, "follow_up")


@story("lack_of_data", cases=1)
def home_with_hospice(p: Patient) -> None:
    a = index_stay(p, HEART_FAILURE, disposition="HOSPICE")
    a.bill(conditions.PALLIATIVE_CARE, conditions.DNR)
    a.problem("Goals", "After meeting palliative care, chose to leave with hospice services.")
    p.dies(p.between(45, 70))


@story("lack_of_data", cases=1)
def dies_in_the_index_stay(p: Patient) -> None:
    a = index_stay(p, PNEUMONIA, died=True, disposition="DIED", days=4)
    a.bill(conditions.PALLIATIVE_CARE, conditions.DNR)
    a.problem(
        "Goals",
        "Breathing worsened despite treatment. The family chose comfort, and were present at the end.",
    )


@story("ambiguous", cases=1)
def observation_type_on_an_inpatient_bill(p: Patient) -> None:
    """Under a day, and so short of two midnights."""
    index_stay(p)
    falls_ill(p, p.between(6, 24), COPD, type="OBSERVATION ADMIT", days=0.9)
    followed(p)


@story("ambiguous", cases=1)
def a_new_number_minutes_later(p: Patient) -> None:
    index_stay(p, HEART_FAILURE, disposition="HOME")
    a = p.later(25 / 60 / 24, "Dyspnea", days=2, ed=0, type="URGENT")
    a.diagnose(HEART_FAILURE.condition)
    a.drg(*HEART_FAILURE.drg)
    a.write("hpi", "Please see the summary dated ___ for the recent ICU course.")
    a.problem("Heart failure", "Diuretic dosing was adjusted over two more days.")
    followed(p)


@story("ambiguous", cases=1)
def sent_to_another_hospital_and_back(p: Patient) -> None:
    a = index_stay(p, BLEED, disposition="ACUTE HOSPITAL")
    a.problem("Source", "Not found. Transferred to ___ for balloon enteroscopy, which is not offered here.")
    back = p.later(p.between(2, 4), "Melena", days=3, ed=0, type="URGENT", location="TRANSFER FROM HOSPITAL")
    back.diagnose(BLEED.condition)
    back.drg(*BLEED.drg)
    back.usual(labs.HEMOGLOBIN, 9.2)
    back.write(
        "hpi", "Transferred from ___, where a jejunal vessel was cauterized. Black stool again overnight."
    )
    back.problem("Bleeding", "Counts held, and the stool cleared.")
    followed(p)
