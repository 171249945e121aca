"""Did creatinine meet the KDIGO criteria in the 48 hours after the first CT?"""

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.story import story
from chartaudit.synthetic.vocabulary import conditions, drugs, exams, items, labs

PRESENTATIONS = (
    (
        "Abdominal pain", conditions.PANCREATITIS, exams.CT_ABDOMEN,
        "[Two days|A day] of epigastric pain going through to the back, with vomiting.",
        "[Interstitial|Edematous] pancreatitis without necrosis or collection.",
        "Watched in the ICU, with bowel rest. [Pain eased, diet advanced|Eating before discharge].",
    ),
    (
        "Dyspnea", conditions.COPD_EXACERBATION, exams.CTA_CHEST,
        "Breathlessness and wheeze, [worse over three days|building for a week].",
        "No pulmonary embolism. Emphysema with bronchial wall thickening.",
        "Admitted to the ICU for work of breathing, which [settled|improved] over the following days.",
    ),
    (
        "Abdominal distention", conditions.BOWEL_OBSTRUCTION, exams.CT_ABDOMEN,
        "Cramping, distention and no flatus since [yesterday|the night before].",
        "Small bowel obstruction with a transition in the [pelvis|right lower quadrant]. No ischemia.",
        "Decompressed by nasogastric tube in the ICU. Bowel function returned without an operation.",
    ),
)  # fmt: skip


def scan(
    p: Patient, at: float | None = None, ordered: float | None = None, done: bool = True
) -> tuple[Admission, float]:
    """An ICU admission with a CT, and the hour of the scan. Only the story gives creatinine."""
    p.reserve("kidney", "imaging", "outpatient")
    complaint, condition, exam, history, impression, course = p.pick(*PRESENTATIONS)
    a = p.admit(complaint, days=p.between(6.5, 9))
    a.icu(end=p.between(70, 110))
    a.without(labs.CREATININE)
    a.diagnose(condition)
    a.write("hpi", history)
    a.problem(condition.name, course)
    a.course(drugs.HEPARIN_SC, a.admitted + 3)
    hour = p.between(14, 36) if at is None else at
    if not done:
        a.order("Radiology", "CT Scan", hour)
        return a, hour
    a.image(exam, hour, impression, ordered="before" if ordered is None else ordered, role="scan")
    if a.icu_at(hour) and p.chance(0.6):
        a.perform(items.CT_SCAN, hour)
    return a, hour


def creatinine(p: Patient, a: Admission, ct: float, baseline: float, changes: dict[float, float]) -> None:
    """A baseline shortly before the scan, then changes from it by hours after the scan."""
    a.lab(labs.CREATININE, baseline, max(0.4, ct - p.between(2, 8)), role="baseline")
    for hours, change in changes.items():
        a.lab(labs.CREATININE, baseline + change, ct + hours, role="follow_up" if hours <= 48 else None)


def steady(
    p: Patient, a: Admission, ct: float, changes: dict[float, float], baseline: float | None = None
) -> None:
    """As `creatinine`, in a patient whose level had not moved since arrival."""
    baseline = baseline or p.between(0.7, 1.2)
    a.lab(labs.CREATININE, baseline + p.pick(0, 0, 0.1), 0.5)
    creatinine(p, a, ct, baseline, changes)


def near(p: Patient, hours: float) -> float:
    return hours + p.between(-3, 3)


@story("yes", cases=3)
def rise_after_contrast(p: Patient) -> None:
    a, ct = scan(p)
    peak = p.between(0.6, 1.3)
    steady(p, a, ct, {near(p, 12): 0.1, near(p, 36): peak, near(p, 60): peak - 0.2, near(p, 105): 0.1})
    if p.each(True, True, False):
        a.diagnose(conditions.AKI)
        a.problem("Renal", "Creatinine [climbed|rose] during the ICU stay and was coming down by discharge.")


@story("yes", cases=3)
def rise_of_exactly_the_threshold_never_billed(p: Patient) -> None:
    a, ct = scan(p)
    steady(
        p,
        a,
        ct,
        {near(p, 10): 0.1, near(p, 33): 0.3, near(p, 58): 0.2, near(p, 100): 0},
        p.each(0.9, 1.1, 0.8),
    )


@story("yes", cases=2)
def only_baseline_is_an_emergency_lab(p: Patient) -> None:
    a, ct = scan(p, at=p.between(1.5, 2.8))
    creatinine(
        p,
        a,
        ct,
        p.between(0.7, 1.1),
        {near(p, 16): 0.4, near(p, 40): 0.5, near(p, 64): 0.4, near(p, 110): 0.1},
    )


@story("yes", cases=2)
def normal_at_first_then_a_late_rise(p: Patient) -> None:
    """The order came a day early, so a window timed from it misses the rise."""
    a, ct = scan(p, at=p.between(32, 38), ordered=p.between(8, 11))
    steady(
        p,
        a,
        ct,
        {near(p, 6): 0, near(p, 22): 0.1, p.between(45, 47.5): 0.5, near(p, 72): 0.4, near(p, 100): 0.1},
    )


@story("yes", cases=2)
def rise_on_chronic_kidney_disease(p: Patient) -> None:
    p.history(conditions.CKD_3)
    p.usual(labs.CREATININE, baseline := p.between(1.5, 1.8))
    a, ct = scan(p)
    early = p.each({near(p, 9): 0.2}, {})
    steady(p, a, ct, early | {near(p, 34): 0.6, near(p, 62): 0.7, near(p, 104): 0.2}, baseline)
    a.bill(conditions.AKI)


@story("no", cases=3)
def level_throughout(p: Patient) -> None:
    a, ct = scan(p)
    steady(p, a, ct, {near(p, 12): 0.1, near(p, 36): p.each(0, 0.2, -0.1), near(p, 60): 0, near(p, 105): 0})


@story("no", cases=3)
def billed_for_injury_that_preceded_the_scan(p: Patient) -> None:
    a, ct = scan(p)
    a.lab(labs.CREATININE, (baseline := p.between(1.6, 2.1)) + 0.4, 0.5)
    creatinine(
        p,
        a,
        ct,
        baseline,
        {near(p, 11): p.pick(0.1, -0.1), near(p, 35): -0.3, near(p, 60): -0.6, near(p, 104): -0.8},
    )
    p.clinic_lab(labs.CREATININE, 0.8, p.day(-p.integer(120, 300)))
    a.diagnose(conditions.AKI)
    a.problem("AKI", "[Thought prerenal, from poor intake|Likely volume depletion]. Improved over the stay.")


@story("no", cases=3)
def rise_just_outside_the_window(p: Patient) -> None:
    a, ct = scan(p)
    steady(
        p,
        a,
        ct,
        {near(p, 10): 0, near(p, 30): 0.2, p.between(49, 52): 0.5, near(p, 76): 0.7, near(p, 108): 0.2},
    )
    a.diagnose(conditions.AKI)
    a.problem("Renal", "Creatinine [climbed|rose] during the stay and was coming down by discharge.")


@story("no", cases=2)
def contrast_injury_only_in_the_past(p: Patient) -> None:
    a, ct = scan(p)
    steady(p, a, ct, {near(p, 14): 0.1, near(p, 38): 0.1, near(p, 62): 0, near(p, 106): 0})
    a.write(
        "pmh", "[Contrast nephropathy after a CT in ___, resolved|AKI after angiography in ___, recovered]"
    )


@story("no", cases=1)
def stage_4_disease_without_a_rise(p: Patient) -> None:
    p.history(conditions.CKD_4)
    p.usual(labs.CREATININE, 2.7)
    a, ct = scan(p)
    steady(p, a, ct, {near(p, 12): 0.1, near(p, 36): 0.2, near(p, 60): 0.1, near(p, 105): 0}, 2.7)


@story("lack_of_data", cases=2)
def ordered_but_never_done(p: Patient) -> None:
    a, order = scan(p, done=False)
    rise = p.each(0.6, 0.1)
    a.labs(
        labs.CREATININE, {0.5: 0.9, order - 4: 0.9, order + 14: 1.0, order + 37: 0.9 + rise, order + 90: 1.0}
    )
    p.absent("scan")


@story("lack_of_data", cases=1)
def one_result_in_the_window(p: Patient) -> None:
    a, ct = scan(p)
    steady(p, a, ct, {near(p, 9): 0.1, near(p, 66): 0.2, near(p, 104): 0})
    a.without("labs", start=ct + 13, end=ct + 60)


@story("lack_of_data", cases=1)
def scanned_before_any_blood_was_drawn(p: Patient) -> None:
    p.without("earlier")
    a, ct = scan(p, at=1.2)
    a.without("labs", end=ct)
    a.labs(labs.CREATININE, {ct + 7: 1.5, ct + 30: 1.6}, role="follow_up")
    a.labs(labs.CREATININE, {ct + 56: 1.5, ct + 102: 1.5})
    p.absent("creatinine")


@story("ambiguous", cases=1)
def on_maintenance_dialysis(p: Patient) -> None:
    p.history(conditions.ESRD, conditions.DIALYSIS_DEPENDENCE)
    p.usual(labs.CREATININE, 6.0)
    a, ct = scan(p)
    steady(p, a, ct, {near(p, 12): 0.8, near(p, 36): -1.6, near(p, 60): 0.2, near(p, 105): -0.9}, 5.8)
    a.perform(items.HEMODIALYSIS, ct + 18, ct + 22)
    a.problem("ESRD", "Hemodialysis continued on the usual schedule.", role="context")


@story("ambiguous", cases=1)
def already_rising_before_the_scan(p: Patient) -> None:
    a, ct = scan(p, at=p.between(30, 38))
    a.labs(labs.CREATININE, {0.5: 0.9, 13: 1.2}, role="context")
    creatinine(p, a, ct, 1.5, {near(p, 12): 0.3, near(p, 36): 0.6, near(p, 60): 0.4, near(p, 104): -0.2})
    a.diagnose(conditions.AKI)
