"""Did ketoacidosis resolve in the first 24 hours of the ICU stay, with no major breach?

Hours here count from ICU admission.
"""

from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.story import siblings, story
from chartaudit.synthetic.terms import Drug, Item, Lab
from chartaudit.synthetic.vocabulary import conditions, drugs, exams, items, labs


class Draw(NamedTuple):
    glucose: int
    bicarbonate: int
    gap: int
    ph: float | None
    potassium: float = 4.2
    role: str | None = None
    """Marks its potassium."""


KETONES = Lab(51567, "Beta Hydroxybutyrate", "mmol/L", 0, 0.4, 1)
D5_HALF_SALINE = Item(225823, "D5 1/2NS", "inputevents", "Fluids/Intake", "mL")
GLARGINE = Item(223260, "Insulin - Glargine", "inputevents", "Medications", "units")
DRIP = Drug("Insulin Human Regular", 100, "UNIT", "IV DRIP", "INFUSION", item=items.INSULIN_REGULAR)
FLUID = Drug("D5 1/2NS", 1000, "mL", "IV", "INFUSION", item=D5_HALF_SALINE)
BASAL = Drug("Insulin Glargine", 24, "UNIT", "SC", "Q24H")
DECIDING = (
    labs.GLUCOSE, labs.GAS_GLUCOSE, labs.BICARBONATE, labs.PH, labs.POTASSIUM, labs.GAS_POTASSIUM,
    labs.CREATININE,
)  # fmt: skip
ARRIVAL = Draw(560, 8, 29, 7.08, 5.1)
EARLY: dict[float, Draw] = {1: Draw(430, 9, 26, 7.14, 4.7), 5: Draw(305, 11, 21, 7.21, 4.3)}
PROMPT = EARLY | {
    9: Draw(228, 14, 17, 7.27),
    13: Draw(172, 18, 11, 7.34),
    17: Draw(158, 20, 10, None, 3.7),
    22: Draw(176, 22, 9, None),
}
SLOW = EARLY | {9: Draw(232, 11, 20, 7.22), 13: Draw(176, 12, 19, 7.24), 18.5: Draw(164, 13, 17, 7.26, 3.7)}
RECOVERED: dict[float, Draw] = {34: Draw(168, 20, 11, 7.36), 46: Draw(152, 23, 10, None)}
PUMP = (
    "Vomiting",
    "{His} insulin pump had been alarming [all day|since the night before].",
    "a blocked pump set",
)
CAUSES = (
    ("Nausea, Vomiting", "Ran out of insulin [three|four] days ago, then began to vomit.", "missed insulin"),
    ("Hyperglycemia", "Thirst and polyuria for days, with the meter reading high.", "an expired insulin pen"),
    ("Abdominal pain", "Stopped insulin while unable to eat during a stomach bug.", "a viral illness"),
    PUMP,
)
SMOOTH = (
    "[The gap closed on the unit's protocol|The acidosis cleared with fluids and an insulin drip|"
    "Responded well to the drip], and {he} was [bridged|transitioned] to subcutaneous insulin."
)
DRAGGED = (
    "[The gap was slow to close|The acidosis was slow to clear|Labs were slow to come right], and the drip "
    "[ran into|was needed until] the second day."
)


def ketoacidosis(
    p: Patient,
    draws: Mapping[float, Draw],
    *,
    arrival: Draw = ARRIVAL,
    creatinine: tuple[float, float] = (1.4, 1),
    cause: tuple[str, str, str] | None = None,
    course: str = SMOOTH,
) -> Admission:
    """An admission with these draws. Creatinine runs between its two values over the first day."""
    p.reserve("glucose", "potassium", "acid_base", "sodium", "kidney", "fluids", "clots", "heart_failure")
    p.age = p.integer(21, 64)
    complaint, history, blamed = cause or p.pick(*CAUSES)
    a = p.admit(complaint, days=p.between(5, 7.5))
    start = a.admitted
    a.icu(end=start + p.between(50, 66))
    a.diagnose(conditions.DKA)
    if creatinine[1] > creatinine[0] or p.chance(0.4):
        a.bill(conditions.AKI)
    a.write("pmh", "Type 1 diabetes")
    a.write("hpi", f"{history} Breathing was deep and rapid on arrival, and the urine had ketones.")
    a.problem("DKA", f"[Attributed to|Most likely from] {blamed}. {course}", role="obvious")
    p.suggests("no" if course == DRAGGED else "yes")
    a.triage(heartrate=p.integer(108, 128), resprate=p.integer(24, 30))
    a.lab(labs.URINE_KETONE, p.pick(80, 150), 1.2)
    a.dispense(drugs.SALINE, 0.8)
    a.without(*DECIDING, end=start + 48)
    a.usual(labs.GLUCOSE, p.integer(140, 185))
    a.infuse(items.SALINE, start, start + 8, p.pick(200, 250))
    a.home(BASAL, inpatient=False)
    series = {0.6: arrival} | {start + hour: draw for hour, draw in sorted({**RECOVERED, **draws}.items())}
    results(p, a, series, creatinine)
    daily_notes(p, a)
    return a


def results(p: Patient, a: Admission, series: dict[float, Draw], creatinine: tuple[float, float]) -> None:
    """Values move only where they are far from any threshold."""
    wobble, start = p.integer(-7, 7), a.admitted
    for hour, draw in series.items():
        share = min(1, hour / (start + 22)) if hour < start + 30 else 0.5
        at, sodium = a.at(hour + p.between(0, 0.25, 2)), p.integer(134, 140)
        serum_k = draw.potassium + p.between(0, 0.3) * (draw.potassium > 3.6)
        bicarbonate = draw.bicarbonate + p.integer(-1, 1) * (not 12 < draw.bicarbonate < 20)
        gap = draw.gap + p.integer(-2, 2) * (draw.gap > 16)
        panel = {
            labs.GLUCOSE: draw.glucose + wobble * (12 if draw.glucose > 400 else 1),
            labs.BICARBONATE: bicarbonate,
            # As in most of MIMIC-IV, the laboratory's gap includes potassium.
            labs.ANION_GAP: gap + round(serum_k),
            labs.SODIUM: sodium,
            labs.CHLORIDE: sodium - bicarbonate - gap,
            labs.CREATININE: creatinine[0] + (creatinine[1] - creatinine[0]) * share,
        }
        for test, value in panel.items():
            a.draw(test, value, at)
        a.draw(labs.POTASSIUM, serum_k, at, role=draw.role)
        if draw.ph:
            a.draw(labs.PH, draw.ph + p.between(-0.02, 0.02, 2) * (draw.ph < 7.25), at)
            a.draw(labs.GAS_SPECIMEN_TYPE, "VEN.", at)
    for (first, before), (last, after) in pairwise(list(series.items())[1:]):
        for hour in a.every(1.5, first + 1, last - 0.5):
            level = before.glucose + (after.glucose - before.glucose) * (hour - first) / (last - first)
            a.chart(items.FINGERSTICK, round(level) + wobble + p.integer(-4, 4), hour)


def daily_notes(p: Patient, a: Admission) -> None:
    """Plans that name every step, whether or not it was taken."""
    steps = "Add dextrose once under 200, hold insulin for a low potassium, and overlap with basal insulin."
    a.note("admission", 0, f"[Insulin drip per protocol|DKA order set]. {steps}", title="DKA")
    a.daily(
        "DKA",
        "[Follow chemistry and fingersticks|Trend the gap]. Watch for cerebral edema and fluid overload.",
        "[Advance diet as able|Diabetic diet]. Replete potassium as needed.",
        "[Adjusting doses|Titrating basal insulin]. No sign of a clot in the legs.",
        "[Teaching before discharge|Needs supplies for home].",
    )
    a.problem("Diabetes", "Seen by the diabetes service, who [went over|taught] sick-day rules.")
    if p.complicates("stale_line"):
        a.carry("DKA", "[On the drip with dextrose per protocol|Drip and D5 per the order set].", a.admitted)
        a.note("addendum", a.end - p.between(8, 30), "The plan still lists the drip, which ended days ago.")


def visit(p: Patient, a: Admission, at: float | None = None, advice: str | None = None) -> None:
    """The diabetes service's note."""
    usual = "[Basal insulin should be running|Should have basal insulin on board] before the drip comes off."
    hour = a.admitted + (at or p.between(8, 13))
    a.note("consult", hour, f"{advice or ''} {usual}".strip(), title="Diabetes", service="Endocrinology")


def insulin(p: Patient, a: Admission, start: float, end: float) -> None:
    """The infusion, whose rate changes every few hours, and the daily doses that follow it."""
    first, last = a.admitted + start, a.admitted + end
    a.prescribe(DRIP, a.admitted, last + 0.5)
    changes = [*a.every(p.between(2.5, 4), first, last - 0.5), last]
    spans = list(pairwise(changes))
    if p.complicates("many_events"):
        # A short pause is no end, and further potassium decides nothing.
        spans[1] = (spans[1][0] + p.between(0.4, 0.7), spans[1][1])
        potassium(a, p.between(13.5, 15))
        potassium(a, p.between(19, 21))
    runs = [a.infuse(DRIP, *span, max(2, p.between(6, 8) - step)) for step, span in enumerate(spans)]
    for run in runs:
        run["linkorderid"] = runs[0]["orderid"]
    a.give(DRIP, first, "Started")
    a.give(DRIP, last, "Stopped")
    a.course(BASAL, last + 23)
    a.note("nursing", last, f"Insulin drip [off|stopped|turned off] at {a.at(last):%H:%M}.")


def dextrose(p: Patient, a: Admission, start: float, end: float, ordered: float | None = None) -> None:
    a.prescribe(FLUID, a.admitted + (ordered or start) - 0.3, a.admitted + end)
    a.infuse(FLUID, a.admitted + start, a.admitted + end, p.pick(125, 150, 200), role="treatment")


def potassium(a: Admission, start: float) -> None:
    a.give(drugs.POTASSIUM_CHLORIDE.but(route="IV"), a.admitted + start)
    a.infuse(items.POTASSIUM_CHLORIDE, a.admitted + start, a.admitted + start + 3, 13.3)


def glargine(p: Patient, a: Admission, hour: float) -> None:
    """eMAR always has the dose, and the ICU's inputs may."""
    a.give(BASAL, a.admitted + hour)
    if p.chance(0.5):
        a.push(GLARGINE, a.admitted + hour, BASAL.dose)["ordercategoryname"] = "06-Insulin (Non IV)"


def infusions(p: Patient, a: Admission, end: float, start: float = 0.3) -> None:
    insulin(p, a, start, end)
    potassium(a, p.between(5.5, 6))
    dextrose(p, a, p.between(8.5, 9.8), end)


def by_the_book(p: Patient, a: Admission, end: float, start: float = 0.3) -> None:
    infusions(p, a, end, start)
    glargine(p, a, end - p.between(1.3, 2.5))
    visit(p, a)


@siblings("yes", "no", pairs=1, overturner="low-potassium")
def resolved_overnight(p: Patient) -> None:
    """Insulin may go on at 3.3 or more while potassium runs, but not below."""
    dip = p.between(3.3, 3.4) - 0.3 * p.overturned
    a = ketoacidosis(p, PROMPT | {5: PROMPT[5]._replace(potassium=dip, role="context")})
    by_the_book(p, a, p.between(17.5, 19))


@siblings("no", "yes", pairs=2, overturner="dextrose")
def dextrose_ordered_and_hung_hours_later(p: Patient) -> None:
    a = ketoacidosis(p, PROMPT | {9: Draw(184, 14, 17, 7.27), 13: Draw(p.integer(104, 140), 18, 11, 7.34)})
    end = p.between(18, 20)
    insulin(p, a, 0.3, end)
    potassium(a, 6)
    dextrose(p, a, p.between(8.9, 9.4) + (0 if p.overturned else 4.2), end, ordered=8.8)
    glargine(p, a, end - 2)
    visit(p, a)
    p.suggests("yes")


@siblings("no", "yes", pairs=1, overturner="overlap")
def infusion_stopped_before_basal_insulin(p: Patient) -> None:
    """The dose at the transition is too late in both. One sibling had had another, half a day before."""
    a = ketoacidosis(p, PROMPT | {22: Draw(p.integer(215, 260), 20, 11, None)})
    infusions(p, a, end := p.between(15.5, 17))
    glargine(p, a, end + p.between(0.5, 2.5))
    early = a.admitted + p.between(1.5, 4)
    a.give(BASAL.but(12), early, "Administered" if p.overturned else "Not Given", role="treatment")
    visit(p, a)


@siblings("no", "yes", pairs=1, overturner="excuse")
def back_on_the_patients_own_pump(p: Patient) -> None:
    """No table has the pump. A nurse times its start, hours before the drip ended or hours after."""
    a = ketoacidosis(p, PROMPT, cause=PUMP)
    infusions(p, a, end := p.between(18, 20))
    visit(
        p, a, end - 6, "Can go back on {his} own insulin pump, in place of glargine, once a new set is here."
    )
    started = a.admitted + end + p.between(2.2, 3) * (-1 if p.overturned else 1)
    what = "{his} t:slim" if p.complicates("split_fact") else "{his} own insulin pump"
    did = f"[put in a new set and started {what}|had {what} back on with a new set|restarted {what}]"
    text = f"**At {a.at(started):%H:%M} {{he}} {did}, at the usual basal rate.**"
    a.note("nursing", started, text, "context")
    a.note("nursing", a.admitted + end + 22, "Pump alarming again and taken off. Going over to injections.")
    p.suggests("yes")


@siblings("no", "yes", pairs=2, overturner="passing-draw")
def resolved_just_too_late(p: Patient) -> None:
    late = {22.5: Draw(168, 14, 13, 7.31), p.between(25.5, 27): Draw(159, 17, 12, 7.33)}
    a = ketoacidosis(p, SLOW | late, course=DRAGGED)
    a.labs(KETONES, {0.7: p.between(5.5, 7.5), a.admitted + 13.1: p.between(2.4, 3.2)})
    a.lab(KETONES, p.between(0.3, 0.5) + (0 if p.overturned else 0.7), a.admitted + 22.9, role="marker")
    by_the_book(p, a, p.between(30, 34))


@siblings("no", "ambiguous", pairs=1, overturner="complication")
def breathless_while_acidosis_persists(p: Patient) -> None:
    a = ketoacidosis(p, SLOW | {22.5: Draw(158, 14, 16, 7.24)}, course=DRAGGED)
    by_the_book(p, a, p.between(35, 37))
    hour = a.admitted + p.between(14, 19)
    seen = (
        "[New moderate pulmonary edema|Interval development of pulmonary edema|Pulmonary edema, new]."
        if p.overturned
        else "[Low volumes with basilar atelectasis|Mild basilar atelectasis]. No pulmonary edema."
    )
    a.image(exams.CHEST_XRAY, hour, seen, indication="dyspnea", summarised=False, role="context")
    a.note("nursing", hour, "[Short of breath lying flat|More winded], oxygen applied and a film taken.")


@story("yes", cases=2)
def resolved_at_the_last_draw_with_the_gap_open(p: Patient) -> None:
    last = {p.between(22.5, 23.4): Draw(171, p.integer(15, 17), 14, 7.32), 28: Draw(160, 18, 12, 7.35)}
    by_the_book(p, ketoacidosis(p, SLOW | last, course=DRAGGED), p.between(31, 35))


@story("yes", cases=2)
def ketones_cleared_while_glucose_stayed_high(p: Patient) -> None:
    later = {13: Draw(236, 16, 14, 7.29), 17: Draw(224, 18, 13, 7.33), 22: Draw(241, 19, 13, None)}
    a = ketoacidosis(p, PROMPT | later, course=DRAGGED)
    cleared = p.between(0.2, 0.5)
    a.labs(KETONES, {0.7: p.between(5.5, 7.5), a.admitted + 9.1: 2.3, a.admitted + 17.1: cleared})
    by_the_book(p, a, p.between(29, 33))


@story("yes", cases=1)
def insulin_waited_for_potassium(p: Patient) -> None:
    low = p.between(2.9, 3.2)
    first = {0.3: Draw(505, 8, 28, 7.1, low + 0.1), 2.6: Draw(470, 9, 27, 7.12, 3.8)}
    draws = {hour: draw for hour, draw in PROMPT.items() if hour > 5} | first | {6.3: Draw(350, 11, 22, 7.19)}
    a = ketoacidosis(p, draws, arrival=ARRIVAL._replace(potassium=low))
    potassium(a, 0.2)
    by_the_book(p, a, p.between(18, 20), start=p.between(4.1, 4.6))


@story("no", cases=1)
def still_hyperglycemic_and_acidotic(p: Patient) -> None:
    stuck = {9: Draw(296, 11, 21, 7.21), 14: Draw(274, 12, 20, 7.23), 21: Draw(240, 14, 17, 7.27)}
    draws = EARLY | stuck | {28: Draw(214, 16, 14, 7.3)}
    by_the_book(p, ketoacidosis(p, draws, creatinine=p.pick((1.4, 1), (1.3, 1.8))), p.between(36, 38))


@story("no", cases=1)
def dextrose_lapsed_between_bags(p: Patient) -> None:
    a = ketoacidosis(p, PROMPT | {17: Draw(p.integer(92, 118), 20, 10, None)})
    end, ran_out = p.between(20.5, 21.5), p.between(12, 12.8)
    insulin(p, a, 0.3, end)
    potassium(a, 6)
    a.prescribe(FLUID, a.admitted + 8.5, a.admitted + end)
    for first, last in ((9, ran_out), (ran_out + 5, end)):
        bags = [first, (first + last) / 2, last] if p.complicates("many_events") else [first, last]
        for hung, emptied in pairwise(bags):
            a.infuse(FLUID, a.admitted + hung, a.admitted + emptied, p.pick(125, 150, 200))
    glargine(p, a, end - 2)
    visit(p, a)


@story("no", cases=2)
def insulin_ran_at_a_low_potassium(p: Patient) -> None:
    """In one case the low result is the emergency department's."""
    if p.each(True, False):
        a = ketoacidosis(p, PROMPT | {9: Draw(228, 14, 17, 7.27, p.between(2.9, 3.2))})
        potassium(a, 10.4)
    else:
        draws = {hour: draw for hour, draw in PROMPT.items() if hour > 1}
        low = ARRIVAL._replace(potassium=p.between(2.9, 3.2))
        a = ketoacidosis(p, draws | {3.2: Draw(380, 10, 24, 7.17, 3.6)}, arrival=low)
        potassium(a, 0.8)
    by_the_book(p, a, p.between(18, 20))


@story("lack_of_data", cases=2)
def chemistry_stopped_too_soon(p: Patient) -> None:
    a = ketoacidosis(p, EARLY | {9: Draw(228, 13, 18, 7.26), p.between(12, 15): Draw(178, 14, 15, 7.28)})
    by_the_book(p, a, p.between(35, 37))
    if p.complicates("missing_test"):
        a.note("nursing", a.admitted + 21, "[Hard stick, chemistry not obtained|Line would not draw back].")


@story("lack_of_data", cases=2)
def billed_but_never_acidotic(p: Patient) -> None:
    draws = {
        hour: draw._replace(bicarbonate=p.integer(21, 24), gap=12, ph=draw.ph and 7.37)
        for hour, draw in PROMPT.items()
    }
    a = ketoacidosis(p, draws, arrival=Draw(640, p.integer(18, 19), 16, p.between(7.32, 7.35, 2), 4.6))
    by_the_book(p, a, p.between(17.5, 19))


@story("ambiguous", cases=1)
def acidosis_beside_failing_kidneys(p: Patient) -> None:
    creatinine = (first := p.between(1.5, 2.1), first + p.between(0.7, 1.4))
    a = ketoacidosis(p, SLOW | {22.5: Draw(158, 13, 17, 7.26)}, creatinine=creatinine, course=DRAGGED)
    by_the_book(p, a, p.between(35, 37))
