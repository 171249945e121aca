"""Did creatinine meet the KDIGO criteria in the 48 hours after the first CT?"""

from typing import NamedTuple

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.story import siblings, story
from chartaudit.synthetic.terms import Condition, Exam
from chartaudit.synthetic.vocabulary import conditions, drugs, exams, items, labs


class Illness(NamedTuple):
    complaint: str
    condition: Condition
    exam: Exam
    history: str
    impression: str
    course: str


ILLNESSES = (
    Illness(
        "Abdominal pain", conditions.PANCREATITIS, exams.CT_ABDOMEN,
        "[Two days|A day] of epigastric pain going through to the back, with vomiting.",
        "[Interstitial|Edematous] pancreatitis without necrosis or collection.",
        "Watched in the ICU, with bowel rest. [Pain eased, diet advanced|Eating before discharge].",
    ),
    Illness(
        "Dyspnea", conditions.COPD_EXACERBATION, exams.CTA_CHEST,
        "Breathlessness and wheeze, [worse over three days|building for a week].",
        "No pulmonary embolism. Emphysema with bronchial wall thickening.",
        "Admitted to the ICU for work of breathing, which [settled|improved] over the following days.",
    ),
    Illness(
        "Abdominal distention", conditions.BOWEL_OBSTRUCTION, exams.CT_ABDOMEN,
        "Cramping, distention and no flatus since [yesterday|the night before].",
        "Small bowel obstruction with a transition in the [pelvis|right lower quadrant]. No ischemia.",
        "Decompressed by nasogastric tube in the ICU. Bowel function returned without an operation.",
    ),
    Illness(
        "Cough", conditions.PNEUMONIA, exams.CT_CHEST,
        "[Four|Five] days of cough with [rusty|green] sputum, and pain on breathing in.",
        "[Right|Left] lower lobe consolidation. No abscess or empyema.",
        "Needed high-flow oxygen in the ICU at first, and was [weaned to room air|off oxygen by discharge].",
    ),
)  # fmt: skip
OUTSIDE_READ = Exam(
    "SECOND OPINION CT TORSO", "CT Scan", "Images from an outside hospital were submitted for review.",
    "The images are degraded by motion.", "Limited outside study, [not diagnostic|of little use].",
)  # fmt: skip
TRAVELLED = "[Travelled to CT|Down to the scanner|Off the unit for CT] on the monitor, and tolerated it well."
Changes = dict[float, float]
"""Changes in creatinine from the baseline, by hours from the scan."""


def admit(p: Patient) -> tuple[Admission, Illness]:
    """An ICU admission, with talk of scans and dialysis that decides nothing."""
    p.reserve("kidney", "imaging", "outpatient")
    illness = p.pick(*ILLNESSES)
    a = p.admit(illness.complaint, days=p.between(7, 9))
    a.icu(end=p.between(90, 110))
    a.diagnose(illness.condition)
    a.write("hpi", illness.history)
    a.problem(illness.condition.name, illness.course)
    a.course(drugs.HEPARIN_SC, a.admitted + 3)
    a.write("hpi", "Also has a [dull|frontal] headache, [since yesterday|for two days].")
    a.write("family", "[A sister is on dialysis|Father had kidney failure|An aunt has a kidney transplant].")
    caution = "[No NSAIDs around contrast|Avoid nephrotoxins|Would review again if creatinine rises]"
    a.note("pharmacy", p.between(20, 60), f"Doses checked against kidney function. {caution}.")
    if p.chance(0.35):
        a.write("hpi", "Brought a disc with a CT that another hospital did [last week|some days ago].")
        a.image(OUTSIDE_READ, p.between(1, 2.8), ordered="never")
    return a, illness


def head_ct(p: Patient, a: Admission, *, done: bool | None = None) -> float:
    """A head CT is asked for early. Only siblings say whether it is `done`, and no summary tells of it."""
    in_icu = p.chance(0.6) and (done is None or p.complicates("silent_source"))
    hour = a.admitted + p.between(1, 2) if in_icu else p.between(1.6, 2.6)
    order = a.order("Radiology", "CT Scan", hour - 0.6)
    said = "[Head CT was ordered for the headache|A CT of the head was requested|Team asked for a head CT]."
    a.note("nursing" if in_icu else "ed", hour, f"{said} Pupils equal, no focal weakness.")
    if not done:
        a.cancel(order, hour + 0.3)
    elif in_icu:
        a.perform(items.CT_SCAN, hour, role="scan")
    else:
        a.image(exams.CT_HEAD, hour, indication="headache", ordered="never", summarised=False, role="scan")
    return hour


def scan(
    p: Patient, at: float | None = None, *, ordered: float | None = None, earlier: bool | None = None
) -> tuple[Admission, float, float]:
    """The admission, the hour of the CT that the summary tells of, and the hour of the first CT."""
    a, illness = admit(p)
    hour = p.between(16, 36) if at is None else at
    head = head_ct(p, a, done=earlier) if hour > 12 else hour
    report = a.image(illness.exam, hour, illness.impression, ordered=ordered or "before")
    p.cite(report, "obvious" if earlier else "scan")
    if a.icu_at(hour):
        a.note("nursing", hour, TRAVELLED)
        if p.chance(0.6):
            a.perform(items.CT_SCAN, hour)
    if p.complicates("many_events"):
        again = hour + p.between(56, 80)
        a.image(illness.exam, again, f"Little change. {illness.impression}", summarised=p.chance(0.5))
    return a, hour, head if earlier else hour


def creatinine(p: Patient, a: Admission, first: float | None, values: Changes) -> None:
    """Results by hour, marked by their place around the first scan. Routine draws carry on from them."""
    before = [hour for hour in values if first is not None and hour <= first]
    for hour, value in values.items():
        inside = first is not None and first < hour <= first + 48
        role = "baseline" if before and hour == max(before) else "follow_up" if inside else None
        a.lab(labs.CREATININE, value, hour, role=role)
    resumes = sorted(values)[-2]
    a.without(labs.CREATININE, end=resumes)
    a.follow(labs.CREATININE, start=resumes)


def around(p: Patient, ct: float, baseline: float, changes: Changes) -> Changes:
    """Level from arrival to the scan. Each change comes up to an hour and a half early."""
    early = [0.5, *([ct / 2] if ct > 22 else []), *([ct - p.between(2, 6)] if ct > 12 else [])]
    values = {hour: baseline + (0 if hour == early[-1] else p.pick(0, 0, 0.1)) for hour in early}
    return values | {ct + hours - p.between(0, 1.5): baseline + change for hours, change in changes.items()}


def usual(p: Patient) -> float:
    return p.between(0.7, 1.1)


def called_injury(p: Patient, a: Admission) -> None:
    """The summary and the bill speak of an injury, and do not time it."""
    p.suggests("yes")
    a.diagnose(conditions.AKI)
    cause = (
        "[the acute illness and a contrast load|poor intake, with contrast on top|contrast and low volume]"
    )
    a.problem("AKI", f"Creatinine was up during the stay, in the setting of {cause}.", role="obvious")
    plan(p, a, "[Has had contrast, at risk of AKI|Watching for contrast nephropathy].")


def called_stable(p: Patient, a: Admission) -> None:
    p.suggests("no")
    text = "[Creatinine stayed close to baseline|Kidney function was largely stable|No significant AKI]"
    a.problem("Renal", f"{text}. Drugs were renally dosed.", role="obvious")
    plan(p, a, "[Creatinine at baseline|Kidney function stable].")


def plan(p: Patient, a: Admission, copied: str) -> None:
    a.daily(
        "Renal",
        "[Strict ins and outs|Follow urine output].",
        "[Avoid nephrotoxins|Dose drugs for clearance].",
        "[Chemistry again in the morning|Trend chemistry].",
        "[Encourage oral intake when able|Keep even].",
    )
    if p.complicates("stale_line"):
        a.carry("Renal", copied, start=40)
        a.note("addendum", a.end - p.between(8, 30), "The renal line was carried over. See the lab results.")


@story("yes", cases=2)
def rise_after_contrast(p: Patient) -> None:
    a, ct, _ = scan(p)
    peak = p.between(0.6, 1.3)
    changes: Changes = {12: 0.1, 24: 0.2, 37: peak, 60: peak - 0.2, 105: 0.1}
    creatinine(p, a, ct, around(p, ct, usual(p), changes))
    called_injury(p, a)


@story("yes", cases=2)
def rise_of_exactly_the_threshold_never_billed(p: Patient) -> None:
    a, ct, _ = scan(p)
    changes: Changes = {10: 0.1, 22: 0.2, 33: 0.3, 45: 0.2, 60: 0.1, 100: 0}
    creatinine(p, a, ct, around(p, ct, p.between(0.7, 0.8), changes))
    called_stable(p, a)


@story("yes", cases=1)
def only_baseline_is_an_emergency_lab(p: Patient) -> None:
    """The results that carry the admission's id are level."""
    a, ct, _ = scan(p, p.between(1.5, 2.8))
    creatinine(p, a, ct, around(p, ct, p.between(0.7, 0.8), {16: 0.3, 28: 0.4, 41: 0.4, 64: 0.3, 110: 0.2}))
    called_stable(p, a)


@siblings("yes", "no", pairs=2, overturner="earlier-scan")
def normal_at_first_then_a_late_rise(p: Patient) -> None:
    """The order came a day early, so a window timed from it misses the rise. So does an earlier scan's."""
    a, ct, first = scan(p, p.between(36, 42), ordered=p.between(11, 13), earlier=p.overturned)
    rise = p.between(0.5, 0.8)
    changes = {7: 0, 23: 0.1, 46.5: rise, 70: rise - 0.1, 100: 0.1}
    creatinine(p, a, first, around(p, ct, usual(p), changes))
    called_injury(p, a)


@siblings("yes", "ambiguous", pairs=1, overturner="already-rising")
def rise_on_chronic_kidney_disease(p: Patient) -> None:
    p.history(conditions.CKD_3)
    p.usual(labs.CREATININE, baseline := p.between(1.7, 2))
    a, ct, _ = scan(p)
    creatinine(p, a, ct, around(p, ct, baseline, {10: 0.2, 34: 0.6, 62: 0.7, 104: 0.1}))
    p.clinic_lab(labs.CREATININE, baseline - 0.3, p.day(-p.integer(12, 40)).replace(hour=10))
    visit = p.day(-p.integer(3, 4)).replace(hour=p.integer(9, 15))
    p.clinic_lab(labs.CREATININE, baseline - (0.4 if p.overturned else 0.1), visit, role="context")
    called_injury(p, a)


@siblings("no", "yes", pairs=1, overturner="rise-in-window")
def level_throughout(p: Patient) -> None:
    a, ct, _ = scan(p)
    changes: Changes = {8: 0, 19: 0.1, 31: 0.3 if p.overturned else 0.2, 42: 0.2, 60: 0.1, 105: 0}
    creatinine(p, a, ct, around(p, ct, usual(p), changes))
    called_stable(p, a)


@siblings("no", "yes", pairs=2, overturner="earlier-scan")
def billed_for_injury_that_preceded_the_scan(p: Patient) -> None:
    a, ct, first = scan(p, p.between(57, 62), earlier=p.overturned)
    start, rise = usual(p), p.between(0.7, 1.1)
    before = {0.5: 0, p.between(13, 16): 0.2, p.between(26, 30): rise - 0.2, 40: rise, ct - 4: rise}
    after = {ct + p.between(9, 12): rise + 0.1, ct + 24: rise - 0.1, ct + 44: rise - 0.3, ct + 90: 0.1}
    creatinine(p, a, first, {hour: start + change for hour, change in (before | after).items()})
    called_injury(p, a)


@story("no", cases=3)
def rise_just_outside_the_window(p: Patient) -> None:
    a, ct, _ = scan(p)
    rise = p.between(0.5, 0.7)
    changes = {10: 0, 23: 0.1, 36: 0.2, p.between(51, 54): rise, 76: rise + 0.2, 108: 0.2}
    creatinine(p, a, ct, around(p, ct, usual(p), changes))
    called_injury(p, a)


@story("no", cases=2)
def contrast_injury_only_in_the_past(p: Patient) -> None:
    """Creatinine is well above an old clinic result, which is not the baseline."""
    a, ct, _ = scan(p)
    baseline = p.between(1.3, 1.5)
    creatinine(p, a, ct, around(p, ct, baseline, {13: 0.1, 26: 0.2, 39: 0.2, 62: 0, 106: -0.2}))
    p.clinic_lab(labs.CREATININE, baseline - 0.5, p.day(-p.integer(120, 300)).replace(hour=11))
    a.write("pmh", "[Contrast nephropathy after a CT in ___|AKI after angiography in ___]")
    called_injury(p, a)


@siblings("no", "ambiguous", pairs=1, overturner="dialysis-in-window")
def stage_4_disease_without_a_rise(p: Patient) -> None:
    p.history(conditions.CKD_4)
    p.usual(labs.CREATININE, baseline := p.between(2.6, 3.2))
    a, ct, _ = scan(p)
    creatinine(p, a, ct, around(p, ct, baseline, {12: 0.1, 25: 0.2, 37: 0.2, 64: -0.2, 105: 0}))
    advice = (
        "Several liters up. [If diuretics fail|Should output not pick up], would take fluid off by machine."
    )
    a.note("consult", ct + 30, advice, title="Volume", service="Nephrology")
    start = ct + p.between(40, 43)
    if p.overturned:
        a.perform(items.HEMODIALYSIS, start, start + 3, role="context")
    called_stable(p, a)


@siblings("lack_of_data", "yes", pairs=1, overturner="earlier-scan")
def ordered_but_never_done(p: Patient) -> None:
    """Neither sibling has a report."""
    a, _ = admit(p)
    head_ct(p, a)
    ct = p.between(22, 34)
    a.order("Radiology", "CT Scan", ct - p.between(2, 4))
    a.problem("Imaging", "A CT with contrast was [requested|ordered] in the ICU to look for complications.")
    a.note("nursing", ct - 2, "[On call to CT|Waiting on a CT slot], contrast checklist done.")
    if p.overturned:
        a.perform(items.CT_SCAN, ct, role="scan")
    else:
        p.absent("scan")
    values = around(p, ct, usual(p), {13: 0.1, 37: p.between(0.5, 0.8), 60: 0.4, 100: 0.1})
    creatinine(p, a, ct if p.overturned else None, values)
    called_injury(p, a)


@story("lack_of_data", cases=1)
def one_result_in_the_window(p: Patient) -> None:
    a, ct, _ = scan(p)
    creatinine(p, a, ct, around(p, ct, usual(p), {9: 0.1, p.between(52, 58): 0.2, 78: 0.1, 104: 0}))
    if p.complicates("missing_test"):
        a.note("nursing", ct + 30, "[Hard stick, chemistry tube not obtained|Chemistry tube was short].")
    called_stable(p, a)


@story("lack_of_data", cases=1)
def scanned_before_any_blood_was_drawn(p: Patient) -> None:
    a, ct, _ = scan(p, p.between(1, 1.4))
    a.without("labs", end=ct)
    first = p.between(1.2, 1.5)
    changes = {p.between(2.5, 4): 0, 17: 0.2, 31: 0.4, 56: 0.3, 102: 0}
    creatinine(p, a, ct, {ct + hours: first + change for hours, change in changes.items()})
    p.absent("creatinine")
    called_injury(p, a)


@story("ambiguous", cases=1)
def on_maintenance_dialysis(p: Patient) -> None:
    p.history(conditions.ESRD, conditions.DIALYSIS_DEPENDENCE)
    p.usual(labs.CREATININE, baseline := p.between(5.2, 6.8))
    a, ct, _ = scan(p)
    creatinine(p, a, ct, around(p, ct, baseline, {12: 0.8, 36: -1.6, 60: 0.2, 105: -0.9}))
    a.perform(items.HEMODIALYSIS, ct + 18, ct + 22, role="context")
    a.problem("ESRD", "Hemodialysis continued on the usual schedule.")
    plan(p, a, "Next session per nephrology.")


@story("ambiguous", cases=1)
def already_rising_before_the_scan(p: Patient) -> None:
    a, ct, _ = scan(p, p.between(30, 38))
    start = usual(p)
    a.lab(labs.CREATININE, start, 0.5, role="context")
    changes = {13: 0.3, ct - p.between(2, 5): 0.4, ct + 12: 0.7, ct + 35: 1.1, ct + 60: 0.8, ct + 104: 0.2}
    creatinine(p, a, ct, {hour: start + change for hour, change in changes.items()})
    called_injury(p, a)
