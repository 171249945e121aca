"""Did ketoacidosis resolve in the first 24 hours of the ICU stay, with no major breach?

Hours here count from ICU admission.
"""

from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.story import story
from chartaudit.synthetic.terms import Drug, Item, Lab
from chartaudit.synthetic.vocabulary import conditions, drugs, exams, items, labs


class Draw(NamedTuple):
    glucose: int
    bicarbonate: int
    gap: int
    ph: float | None
    potassium: float = 4.2


KETONES = Lab(51567, "Beta Hydroxybutyrate", "mmol/L", 0, 0.4, 1)
D5_HALF_SALINE = Item(225823, "D5 1/2NS", "inputevents", "Fluids/Intake", "mL")
GLARGINE = Item(223260, "Insulin - Glargine", "inputevents", "Medications", "units")
DRIP = Drug("Insulin Human Regular", 100, "UNIT", "IV DRIP", "INFUSION", item=items.INSULIN_REGULAR)
FLUID = Drug("D5 1/2NS", 1000, "mL", "IV", "INFUSION", item=D5_HALF_SALINE)
BASAL = Drug("Insulin Glargine", 24, "UNIT", "SC", "Q24H")
ARRIVAL = Draw(560, 8, 29, 7.08, 5.1)
EARLY: dict[float, Draw] = {1: Draw(430, 9, 26, 7.14, 4.7), 5: Draw(305, 11, 21, 7.21, 4.3)}
PROMPT = EARLY | {
    9: Draw(228, 14, 17, 7.27),
    13: Draw(172, 18, 11, 7.34),
    17: Draw(158, 20, 10, None),
    22: Draw(176, 22, 9, None),
}
SLOW = EARLY | {9: Draw(232, 11, 20, 7.22), 13: Draw(176, 12, 19, 7.24), 18.5: Draw(164, 13, 17, 7.26)}
RECOVERED: dict[float, Draw] = {34: Draw(168, 20, 11, 7.36), 46: Draw(152, 23, 10, None)}
CAUSES = (
    ("Nausea, Vomiting", "Ran out of insulin [three|four] days ago, then began to vomit.", "missed insulin"),
    ("Hyperglycemia", "Thirst and polyuria for days, with the meter reading high.", "an expired insulin pen"),
    ("Abdominal pain", "Stopped insulin while unable to eat during a stomach bug.", "a viral illness"),
)
COURSES = (
    "Treated in the ICU with fluids and an insulin drip, and moved to injections once the gap had closed.",
    "Managed on the unit's insulin protocol. The acidosis cleared, and a diet was started.",
    "Given saline, electrolytes and IV insulin, with frequent labs. Later changed to basal-bolus insulin.",
)


def ketoacidosis(
    p: Patient,
    draws: Mapping[float, Draw],
    *,
    arrival: Draw = ARRIVAL,
    creatinine: tuple[float, float] = (1.4, 1),
) -> Admission:
    """An admission with these draws. Creatinine runs between its two values over the first day."""
    p.reserve("glucose", "potassium", "acid_base", "sodium", "kidney", "fluids", "clots", "heart_failure")
    p.age = p.integer(21, 64)
    complaint, history, cause = p.pick(*CAUSES)
    a = p.admit(complaint, days=p.between(5, 7.5))
    start = a.admitted
    a.icu(end=start + p.between(50, 66))
    a.diagnose(conditions.DKA)
    if creatinine[1] > creatinine[0] or p.chance(0.4):
        a.bill(conditions.AKI)
    a.write("pmh", "Type 1 diabetes")
    a.write("hpi", f"{history} Breathing was deep and rapid on arrival, and the urine had ketones.")
    a.problem("DKA", f"[Attributed to|Most likely from] {cause}. {p.pick(*COURSES)}")
    a.triage(heartrate=p.integer(108, 128), resprate=p.integer(24, 30))
    a.lab(labs.URINE_KETONE, p.pick(80, 150), 1.2)
    a.dispense(drugs.SALINE, 0.8)
    a.without("labs", end=start + 48)
    a.usual(labs.GLUCOSE, p.integer(140, 185))
    a.infuse(items.SALINE, start, start + 8, 250)
    a.prescribe(DRIP, start, start + 40)
    a.course(BASAL, start + 56)
    a.home(BASAL, inpatient=False)
    wobble = p.integer(-7, 7)
    series = {0.6: arrival} | {start + hour: draw for hour, draw in sorted({**RECOVERED, **draws}.items())}
    for hour, draw in series.items():
        share = min(1, hour / (start + 22)) if hour < start + 30 else 0.5
        at, sodium = a.at(hour + p.between(0, 0.25, 2)), p.integer(134, 140)
        serum_k = draw.potassium + p.between(0, 0.2) * (draw.potassium > 3.6)
        panel = {
            labs.GLUCOSE: draw.glucose + wobble * (12 if draw.glucose > 400 else 1),
            labs.BICARBONATE: draw.bicarbonate,
            # As in most of MIMIC-IV, the laboratory's gap includes potassium.
            labs.ANION_GAP: draw.gap + round(serum_k),
            labs.SODIUM: sodium,
            labs.CHLORIDE: sodium - draw.bicarbonate - draw.gap,
            labs.POTASSIUM: serum_k,
            labs.CREATININE: creatinine[0] + (creatinine[1] - creatinine[0]) * share,
        }
        for test, value in panel.items():
            a.draw(test, value, at)
        if draw.ph:
            a.draw(labs.PH, draw.ph, at)
            a.draw(labs.GAS_SPECIMEN_TYPE, "VEN.", at)
    for (first, before), (last, after) in pairwise(list(series.items())[1:]):
        for hour in a.every(1.5, first + 1, last - 0.5):
            level = before.glucose + (after.glucose - before.glucose) * (hour - first) / (last - first)
            a.chart(items.FINGERSTICK, round(level) + wobble + p.integer(-4, 4), hour)
    return a


def insulin(p: Patient, a: Admission, start: float, end: float) -> None:
    """The infusion, whose rate changes every few hours."""
    changes = [*a.every(p.between(2.5, 4), a.admitted + start, a.admitted + end - 0.5), a.admitted + end]
    runs = [
        a.infuse(DRIP, first, last, max(2, p.between(6, 8) - step))
        for step, (first, last) in enumerate(pairwise(changes))
    ]
    for run in runs:
        run["linkorderid"] = runs[0]["orderid"]
    a.give(DRIP, a.admitted + start, "Started")
    a.give(DRIP, a.admitted + end, "Stopped")


def dextrose(a: Admission, start: float, end: float, ordered: float | None = None) -> None:
    a.prescribe(FLUID, a.admitted + (ordered or start) - 0.3, a.admitted + end)
    a.infuse(FLUID, a.admitted + start, a.admitted + end, a.dice.pick(125, 150, 200))


def potassium(a: Admission, start: float) -> None:
    a.give(drugs.POTASSIUM_CHLORIDE.but(route="IV"), a.admitted + start)
    a.infuse(items.POTASSIUM_CHLORIDE, a.admitted + start, a.admitted + start + 3, 13.3)


def glargine(a: Admission, hour: float) -> None:
    a.give(BASAL, a.admitted + hour)
    a.push(GLARGINE, a.admitted + hour, BASAL.dose)["ordercategoryname"] = "06-Insulin (Non IV)"


def by_the_book(p: Patient, a: Admission, end: float, start: float = 0.3) -> None:
    insulin(p, a, start, end)
    potassium(a, p.between(5.5, 6.5))
    dextrose(a, p.between(8.5, 9.8), end)
    glargine(a, end - p.between(1.3, 2.5))


def remark(a: Admission, text: str, role: str | None = None) -> None:
    a.problem(
        "Diabetes", f"{text} Seen by the diabetes service, who [went over|taught] sick-day rules.", role=role
    )


@story("yes", cases=3)
def resolved_overnight(p: Patient) -> None:
    """In one case only the true gap shows it. In another, insulin goes on at 3.4 while potassium runs."""
    draws = {
        5: PROMPT[5]._replace(potassium=p.each(4.3, 4.3, 3.4)),
        13: PROMPT[13]._replace(ph=p.each(7.34, None, 7.34)),
        22: Draw(p.each(176, 262, 238), 22, 9, None),
    }
    a = ketoacidosis(p, PROMPT | draws)
    by_the_book(p, a, p.between(17.5, 19))
    remark(a, "Sugars [ran high|were labile] once meals resumed, and the doses were raised.")


@story("yes", cases=2)
def resolved_at_the_last_draw_with_the_gap_open(p: Patient) -> None:
    a = ketoacidosis(p, SLOW | {23.3: Draw(171, p.each(15, 17), 14, 7.32), 28: Draw(160, 18, 12, 7.35)})
    by_the_book(p, a, p.between(31, 35))
    remark(a, "The gap was slow to close, and the drip [ran into|was needed until] the second day.")


@story("yes", cases=2)
def ketones_cleared_while_glucose_stayed_high(p: Patient) -> None:
    later = {
        13: Draw(236, 16, 14, 7.29),
        17: Draw(224, p.each(19, 18), 13, 7.33),
        22: Draw(241, 21, 11, None),
    }
    a = ketoacidosis(p, PROMPT | later)
    a.labs(KETONES, {0.7: p.between(5.5, 7.5), a.admitted + 9.1: 2.3, a.admitted + 17.1: p.each(0.3, 0.5)})
    by_the_book(p, a, p.between(20, 21.5))
    remark(a, "Sugars stayed [above goal|in the 200s] for the first days, and the doses were raised.")


@story("yes", cases=3)
def insulin_waited_for_potassium(p: Patient) -> None:
    low = p.each(3.1, 3.3, 2.9)
    first = {0.3: Draw(505, 8, 28, 7.1, low + 0.1), 2.6: Draw(470, 9, 27, 7.12, 3.8)}
    draws = {hour: draw for hour, draw in PROMPT.items() if hour > 5} | first | {6.3: Draw(350, 11, 22, 7.19)}
    a = ketoacidosis(p, draws, arrival=ARRIVAL._replace(potassium=low))
    potassium(a, 0.2)
    by_the_book(p, a, p.between(18, 20), start=p.between(4.1, 4.6))
    remark(a, "Potassium was low on arrival and needed [a good deal of|repeated] repletion.")


@story("yes", cases=2)
def bridged_by_the_patients_own_pump(p: Patient) -> None:
    a = ketoacidosis(p, PROMPT)
    end = p.between(18, 20)
    insulin(p, a, 0.3, end)
    potassium(a, 6)
    dextrose(a, 9, end)
    reason = p.each(
        "**A new insulin pump was placed and had been running for two hours "
        "when the drip came off, so no injection was given then.**",
        "**Endocrine started a loaner insulin pump three hours ahead of stopping the infusion, "
        "in place of a basal injection.**",
    )
    remark(a, f"{reason} It was later exchanged for pens.", "context")


@story("no", cases=2)
def resolved_just_too_late(p: Patient) -> None:
    late = {22.5: Draw(168, 14, 15, 7.28), p.each(25.5, 27): Draw(159, 17, 12, 7.33)}
    a = ketoacidosis(p, SLOW | late)
    by_the_book(p, a, p.between(30, 34))
    remark(a, "The gap closed after about a day. No cerebral edema, pulmonary edema or clot was seen.")


@story("no", cases=2)
def still_hyperglycemic_and_acidotic(p: Patient) -> None:
    stuck = {
        9: Draw(296, 11, 21, 7.21),
        14: Draw(274, 12, 20, 7.23),
        21: Draw(p.each(258, 226), 14, 17, 7.27),
    }
    a = ketoacidosis(p, EARLY | stuck | {28: Draw(214, 16, 14, 7.3)}, creatinine=p.each((1.4, 1), (1.3, 1.8)))
    insulin(p, a, 0.3, 38)
    potassium(a, 6)
    dextrose(a, 20, 38)
    glargine(a, 36)
    remark(a, "Responded [well|steadily] to treatment, although insulin needs were high at first.")


@story("no", cases=3)
def dextrose_ordered_and_hung_hours_later(p: Patient) -> None:
    falling = {9: Draw(184, 14, 17, 7.27), 13: Draw(p.each(88, 112, 96), 18, 11, 7.34)}
    a = ketoacidosis(p, PROMPT | falling)
    end = p.between(18, 20)
    insulin(p, a, 0.3, end)
    potassium(a, 6)
    dextrose(a, p.each(13.8, 12.6, 14.4), end, ordered=9)
    glargine(a, end - 2)
    remark(a, "Fluids were changed to include dextrose as the sugars [came down|fell].")


@story("no", cases=3)
def infusion_stopped_before_basal_insulin(p: Patient) -> None:
    a = ketoacidosis(p, PROMPT | {22: Draw(p.each(284, 226, 312), 19, 12, None)})
    end = p.between(15.5, 17)
    insulin(p, a, 0.3, end)
    potassium(a, 6)
    dextrose(a, 9, end)
    a.prescribe(BASAL, a.admitted + end - 2.2, a.admitted + end + 6)
    glargine(a, end + p.each(3.5, -0.3, 1.5))
    remark(
        a, "[Transitioned|Bridged] to glargine. Used an insulin pump years ago, and does not want one again."
    )


@story("no", cases=2)
def insulin_ran_at_a_low_potassium(p: Patient) -> None:
    if p.variant:
        a = ketoacidosis(p, PROMPT | {5: Draw(305, 11, 21, 7.21, 3), 9: Draw(228, 14, 17, 7.27, 3.3)})
        potassium(a, 10.4)
    else:
        draws = {hour: draw for hour, draw in PROMPT.items() if hour > 1} | {
            3.5: Draw(380, 10, 24, 7.17, 3.3)
        }
        a = ketoacidosis(
            p, draws | {5: Draw(305, 11, 21, 7.21, 3.6)}, arrival=ARRIVAL._replace(potassium=3.1)
        )
        potassium(a, 1.5)
    by_the_book(p, a, p.between(18, 20))
    remark(a, "Potassium ran low and needed [a good deal of|repeated] repletion.")


@story("lack_of_data", cases=2)
def chemistry_stopped_too_soon(p: Patient) -> None:
    a = ketoacidosis(p, EARLY | {9: Draw(228, 13, 18, 7.26), p.each(12, 14): Draw(178, 14, 15, 7.28)})
    by_the_book(p, a, p.between(35, 37))
    remark(a, "The gap closed, and the sugars were [well controlled|at goal] from then on.")


@story("lack_of_data", cases=2)
def billed_but_never_acidotic(p: Patient) -> None:
    draws = {
        hour: draw._replace(bicarbonate=p.integer(21, 24), gap=12, ph=draw.ph and 7.37)
        for hour, draw in PROMPT.items()
    }
    a = ketoacidosis(p, draws, arrival=Draw(640, p.each(20, 22), 15, 7.35, 4.6))
    by_the_book(p, a, p.between(17.5, 19))
    remark(a, "Was [very dry|markedly dehydrated] on arrival, and improved quickly with fluids.")


@story("ambiguous", cases=1)
def acidosis_beside_failing_kidneys(p: Patient) -> None:
    a = ketoacidosis(p, SLOW | {22.5: Draw(158, 13, 17, 7.26)}, creatinine=(2.1, 3.9))
    by_the_book(p, a, 37)
    remark(a, "Doses were reduced for tubular injury, with oliguria over the first day that then recovered.")


@story("ambiguous", cases=1)
def acidosis_beside_pulmonary_edema(p: Patient) -> None:
    a = ketoacidosis(p, SLOW | {22.5: Draw(158, 14, 16, 7.24)})
    by_the_book(p, a, 37)
    a.image(
        exams.CHEST_XRAY,
        a.admitted + 16,
        "New moderate to severe pulmonary edema.",
        indication="hypoxia",
        role="context",
    )
    a.perform(items.NONINVASIVE_VENTILATION, a.admitted + 16.5, a.admitted + 27)
    a.lab(labs.LACTATE, 4.3, a.admitted + 22.5)
    remark(a, "Meals were delayed by a night on BiPAP for flash pulmonary edema, with a raised lactate.")
