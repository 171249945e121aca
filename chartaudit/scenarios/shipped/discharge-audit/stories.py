"""Does the structured data contradict a material statement of the discharge summary?

Each of the three illnesses is told in the same words whatever the verdict. A story changes the chart.
"""

from collections.abc import Callable

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.story import story
from chartaudit.synthetic.terms import Condition, Item
from chartaudit.synthetic.vocabulary import (
    conditions,
    drugs,
    exams,
    items,
    labs,
    microbes,
    procedures,
)

FEVER = Condition("Fever", "78060 Fever, unspecified", "R509 Fever, unspecified")
OR_SENT = Item(225470, "OR Sent", "procedureevents", "3-Significant Events")
OR_RECEIVED = Item(225469, "OR Received", "procedureevents", "3-Significant Events")
NEVER_IN_ICU = (
    "[Remained afebrile throughout the ICU stay|There was no fever at any point in the ICU|"
    "Afebrile for the whole of the ICU stay]."
)
NEVER_IN_HOSPITAL = (
    "[Remained afebrile throughout the hospitalization|No fever at any point in the admission]."
)
MOSTLY = "[Largely|Essentially|Generally] afebrile in the ICU."


def admit(p: Patient, complaint: str, condition: Condition, history: str) -> Admission:
    p.reserve("summary_claims", "vital_signs", "blood", "infection", "kidney", "life_support", "procedures")
    a = p.admit(complaint, days=p.between(6.5, 9))
    stay = a.icu(end=p.between(104, 124))
    a.diagnose(condition)
    a.write("hpi", history)
    a.infuse(drugs.LACTATED_RINGERS, stay.start + 0.5, stay.start + p.between(14, 22), 75)
    return a


def temperature(a: Admission, claim: str = NEVER_IN_ICU) -> None:
    a.problem("[Temperature|ID|Vital signs]", claim, role="claim")


def bleed(p: Patient, said: int = 2, charted: int = 2) -> Admission:
    a = admit(
        p, "[Melena|Coffee-ground emesis]", conditions.GI_BLEED,
        "[Two days|A day] of black stools, and [lightheaded on standing|near-fainting at home].",
    )  # fmt: skip
    low, nadir = a.admitted + 3, p.between(6.2, 6.8)
    a.lab(labs.HEMOGLOBIN, nadir + 0.9, 0.5)
    a.lab(labs.HEMOGLOBIN, nadir, low, role="record")
    a.labs(
        labs.HEMOGLOBIN, {low + 20: nadir + 0.9 * max(charted, 1), a.end - 6: nadir + 0.9 * max(charted, 2)}
    )
    a.follow(labs.HEMOGLOBIN)
    for unit in range(charted):
        a.order("Blood Bank", "Blood Product Order", low + 1 + 4 * unit)
        a.transfuse(low + 1.5 + 4 * unit, role="record")
    a.course(drugs.PANTOPRAZOLE, a.admitted + 1, 76)
    a.operate(procedures.UPPER_ENDOSCOPY, low + 3)
    a.problem(
        "GI bleed",
        f"**Hemoglobin [reached a low of|fell to a nadir of] {nadir}.** **[Received|Was transfused] {said} "
        "units of red cells [in the ICU|during the ICU stay].** Treated with IV pantoprazole, and underwent "
        "upper endoscopy.",
        role="claim",
    )
    return a


def pneumonia(p: Patient, days_ventilated: int = 1, azithromycin: str = "Administered") -> Admission:
    a = admit(
        p, "[Dyspnea|Cough, Hypoxia]", conditions.PNEUMONIA,
        "[Three|Four] days of cough with [green|rusty] sputum, and [worsening breathlessness|exhaustion].",
    )  # fmt: skip
    a.diagnose(conditions.RESPIRATORY_FAILURE)
    a.triage(o2sat=p.integer(85, 89), resprate=p.integer(26, 32))
    a.image(exams.CHEST_XRAY, 1.5, "[Right lower|Left lower|Right middle] lobe consolidation.")
    a.labs(labs.WBC, {0.5: p.between(14, 19), 90: 8.6})
    a.follow(labs.WBC)
    tube = a.admitted + 1.5
    day = (a.at(tube).date() - a.arrival.date()).days
    out = a.clock(day + days_ventilated, p.between(10, 14))
    a.operate(procedures.INTUBATION, tube)
    a.perform(items.INTUBATION, tube, role="record")
    a.perform(items.INVASIVE_VENTILATION, tube, out)
    a.perform(items.EXTUBATION, out, role="record")
    a.infuse(drugs.PROPOFOL, tube, out - 1, 25, "mcg/kg/min")
    a.course(drugs.CEFTRIAXONE, tube + 1, tube + 100, role="record")
    a.course(drugs.AZITHROMYCIN, tube + 2, tube + 60, azithromycin, role="record")
    a.problem(
        "Pneumonia",
        "**Intubated in the ICU and extubated [the next day|on the following day].** "
        "**[Received|Was given] five doses of ceftriaxone and three of azithromycin.** "
        "Breathing was [comfortable|much easier] afterwards.",
        role="claim",
    )
    return a


def urinary(p: Patient, last: float = 1.0, misquoted: float = 0, bacteremia: bool = False) -> Admission:
    a = admit(
        p, "[Weakness|Dysuria, Weakness]", conditions.UTI,
        "[Several|Three] days of dysuria and poor intake, and too [weak|dizzy] to stand this morning.",
    )  # fmt: skip
    a.diagnose(conditions.AKI)
    a.triage(sbp=p.integer(86, 94), dbp=52)
    peak = p.between(2.2, 2.9)
    a.labs(labs.CREATININE, {0.5: peak - 0.3, 100: 1.3})
    a.labs(labs.CREATININE, {20: peak, a.end - 6: last}, role="record")
    a.follow(labs.CREATININE)
    a.culture(microbes.URINE, 1.2, microbes.E_COLI, {microbes.CEFTRIAXONE: "S"}, role="record")
    a.culture(microbes.BLOOD, 1, microbes.E_COLI if bacteremia else (), role="record")
    a.course(drugs.CEFTRIAXONE, a.admitted + 1, 140)
    a.problem(
        "UTI",
        "Urine grew E. coli, treated with ceftriaxone. **Blood cultures [were negative|showed no growth].**",
        role="claim",
    )
    a.problem(
        "AKI",
        f"Creatinine [peaked at|rose to a high of] {peak + misquoted:.1f}, then [fell|improved] and was "
        "[normal|back in the normal range] by discharge.",
        role="claim",
    )
    return a


ILLNESSES: tuple[Callable[[Patient], Admission], ...] = (bleed, pneumonia, urinary)


def spike(a: Admission, start: float, item: Item, *readings: float) -> None:
    """Temperatures two hours apart, in place of the routine ones."""
    a.trend(start - 2, start + 2 * len(readings), temperature=None)
    for number, reading in enumerate(readings):
        a.chart(item, reading, start + 2 * number, role="record")


@story("yes", cases=3)
def fever_where_the_summary_says_none(p: Patient) -> None:
    """One is charted in Celsius only, and one summary also speaks for the wards, which nothing covers."""
    a = p.each(*ILLNESSES)(p)
    temperature(a, p.each(NEVER_IN_ICU, NEVER_IN_ICU, NEVER_IN_HOSPITAL))
    item, readings = p.each(
        (items.TEMPERATURE_F, (100.1, 101.7, 100.2)),
        (items.TEMPERATURE_C, (38.4, 39.1, 38.8, 37.9)),
        (items.TEMPERATURE_F, (101.2, 102.4, 101.5, 99.9)),
    )
    spike(a, p.between(50, 85), item, *readings)


@story("yes", cases=2)
def more_blood_than_the_summary_counts(p: Patient) -> None:
    temperature(bleed(p, said=p.each(2, 3), charted=4))


@story("yes", cases=2)
def creatinine_rose_again_before_discharge(p: Patient) -> None:
    temperature(urinary(p, last=p.each(2.1, 1.9)), p.each(NEVER_IN_ICU, MOSTLY))


@story("yes", cases=2)
def the_emergency_blood_culture_grew(p: Patient) -> None:
    temperature(urinary(p, bacteremia=True), p.each(MOSTLY, NEVER_IN_ICU))


@story("yes", cases=1)
def extubated_days_later_than_told(p: Patient) -> None:
    temperature(pneumonia(p, days_ventilated=3))


@story("yes", cases=2)
def an_antibiotic_charted_as_not_given(p: Patient) -> None:
    temperature(pneumonia(p, azithromycin="Not Given"), p.each(NEVER_IN_ICU, MOSTLY))


@story("no", cases=3)
def every_claim_holds(p: Patient) -> None:
    a = bleed(p, said=3, charted=3) if p.each(True, False, False) else p.each(*ILLNESSES)(p)
    temperature(a)
    if p.each(False, True, True):
        a.bill(FEVER)


@story("no", cases=3)
def one_borderline_reading_under_a_description(p: Patient) -> None:
    a = p.each(*ILLNESSES)(p)
    temperature(a, MOSTLY)
    spike(a, p.between(30, 85), items.TEMPERATURE_F, p.between(100.5, 100.8), 99.4)


@story("no", cases=2)
def febrile_only_before_the_period_claimed(p: Patient) -> None:
    a = p.each(*ILLNESSES[1:])(p)
    a.triage(temperature=p.between(101.5, 102.8), role="record")
    a.trend(2, a.admitted, temperature=99.8)
    a.bill(FEVER)
    temperature(a)


@story("no", cases=1)
def warm_but_never_over_the_line(p: Patient) -> None:
    a = bleed(p)
    temperature(a)
    spike(a, p.between(30, 85), items.TEMPERATURE_F, 100.1, 100.4, 99.8)


@story("no", cases=2)
def a_peak_misquoted_by_a_tenth(p: Patient) -> None:
    temperature(urinary(p, misquoted=p.each(0.1, -0.1)))


@story("no", cases=1)
def a_hemolysed_potassium_under_a_claim_of_normal(p: Patient) -> None:
    a = pneumonia(p)
    temperature(a)
    a.draw(labs.POTASSIUM, 6.2, a.at(a.clock(2, 14)), labs.HEMOLYZED, role="record")
    a.draw(labs.POTASSIUM, 4.2, a.at(a.clock(2, 15.5)), role="record")
    a.problem("Electrolytes", "Potassium was normal at every check.", role="claim")


@story("lack_of_data", cases=2)
def afebrile_on_a_ward_that_charts_nothing(p: Patient) -> None:
    temperature(p.pick(*ILLNESSES)(p), NEVER_IN_HOSPITAL)


@story("lack_of_data", cases=1)
def no_temperature_was_charted(p: Patient) -> None:
    a = p.pick(*ILLNESSES)(p)
    a.trend(a.admitted, a.end, temperature=None)
    temperature(a)
    p.absent("temperature")


@story("lack_of_data", cases=1)
def blood_only_ordered_on_the_ward(p: Patient) -> None:
    a = bleed(p)
    temperature(a)
    a.order("Blood Bank", "Blood Product Order", a.icu_stays[0].end + 14, role="record")
    a.problem("Anemia", "One further unit was given on the ward.", role="claim")


@story("ambiguous", cases=1)
def two_thermometers_disagree(p: Patient) -> None:
    a = p.pick(*ILLNESSES)(p)
    temperature(a)
    spike(a, hour := p.between(40, 80), items.TEMPERATURE_C, 38.9)
    a.chart(items.TEMPERATURE_F, 98.4, hour, role="record")


@story("ambiguous", cases=1)
def blood_ordered_while_in_the_operating_room(p: Patient) -> None:
    a = bleed(p, charted=0)
    temperature(a)
    sent = a.admitted + 5
    a.perform(OR_SENT, sent, role="record")
    a.order("Blood Bank", "Blood Product Order", sent + 0.4, role="record")
    a.perform(OR_RECEIVED, sent + 3, role="record")
    a.without("vitals", start=sent, end=sent + 3)
    p.absent("transfusion")
