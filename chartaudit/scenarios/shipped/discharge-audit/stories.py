"""Does the structured data contradict a material statement of the discharge summary?

Each of three illnesses is told in the same words whatever the verdict, and a hard chart has them all. A story
changes the tables under one claim, and only that illness is marked as evidence.
"""

# ruff: noqa: E501
from collections.abc import Callable
from typing import Any

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.story import siblings, story
from chartaudit.synthetic.terms import Condition, Item
from chartaudit.synthetic.vocabulary import conditions, drugs, exams, items, labs, microbes, procedures

FEVER = Condition("Fever", "78060 Fever, unspecified", "R509 Fever, unspecified")
OR_SENT = Item(225470, "OR Sent", "procedureevents", "3-Significant Events")
OR_RECEIVED = Item(225469, "OR Received", "procedureevents", "3-Significant Events")
NEVER_IN_ICU = "[Remained afebrile throughout the ICU stay|There was no fever at any point in the ICU|Afebrile for the whole of the ICU stay]."
NEVER_IN_HOSPITAL = "[Remained afebrile throughout the hospitalization|No fever at any point in the admission|Afebrile for the whole hospital stay]."
MOSTLY = "[Largely|Essentially|Generally] afebrile in the ICU."
Illness = Callable[..., None]


def roles(marked: bool) -> tuple[str | None, str | None]:
    return ("claim", "record") if marked else (None, None)


def ceftriaxone(a: Admission) -> None:
    """Five doses, which serve both infections."""
    if all(drug != drugs.CEFTRIAXONE for drug, _ in a.prescribed):
        a.course(drugs.CEFTRIAXONE, a.admitted + 2.5, a.admitted + 102)


def bleed(p: Patient, a: Admission, marked: bool, *, extra: bool = False, charted: bool = True) -> None:
    claim, record = roles(marked)
    a.diagnose(conditions.GI_BLEED)
    a.write("hpi", "Has had [two days|a day|three days] of black stools.")
    low, nadir, said = a.admitted + p.between(3, 9), p.between(6.2, 6.8), p.integer(2, 4)
    a.lab(labs.HEMOGLOBIN, nadir + 0.9, 0.5)
    a.lab(labs.HEMOGLOBIN, nadir, low, role=record)
    a.labs(labs.HEMOGLOBIN, {low + 20: nadir + 1.5, 80: nadir + 1.7, a.end - 6: nadir + 2.4})
    a.follow(labs.HEMOGLOBIN, start=low + 20)
    hours = [low + 1.5 + 5 * unit + p.between(0, 2) for unit in range(said)] if charted else []
    late = p.between(60, 92)
    for hour in (*hours, *[late] * extra):
        a.order("Blood Bank", "Blood Product Order", hour - 0.5)
        a.transfuse(hour, role=record)
    if charted and not extra and p.hard:
        a.cancel(a.order("Blood Bank", "Blood Product Order", late - 0.5), late)
    a.course(drugs.PANTOPRAZOLE, a.admitted + 1, 76)
    a.operate(procedures.UPPER_ENDOSCOPY, low + 3)
    a.problem(
        "GI bleed",
        f"Hemoglobin [reached a low of|fell to a nadir of|dropped to a low of] {nadir}. **[Received|Was transfused|Was given] {said} "
        "units of red cells [during the ICU stay|over the ICU stay|in all during the ICU stay].** Treated with IV pantoprazole, and underwent upper endoscopy.",
        role=claim,
    )
    a.daily(
        "GI bleed",
        "[Two|Three|Several] dark stools. Keep a sample in the blood bank, and transfuse as needed.",
        "[Stool is still dark|One small dark stool|Less melena]. Follow the counts.",
        "[No fresh blood|Stool is turning brown|Belly is soft]. Same threshold for blood.",
    )


def pneumonia(p: Patient, a: Admission, marked: bool, *, days: int = 1, second_dose: str = "given") -> None:
    """`second_dose` of azithromycin is "given", "omitted", or "pushed" and so charted outside eMAR."""
    claim, record = roles(marked)
    a.diagnose(conditions.PNEUMONIA, conditions.RESPIRATORY_FAILURE)
    a.write("hpi", "Has coughed up [green|rusty|thick] sputum for [three|four|five] days.")
    a.triage(o2sat=p.integer(85, 89), resprate=p.integer(26, 32))
    a.image(exams.CHEST_XRAY, 1.5, "[Right lower|Left lower|Right middle] lobe consolidation.")
    a.labs(labs.WBC, {0.5: p.between(14, 19), 90: 8.6})
    a.follow(labs.WBC)
    tube = a.admitted + 1.5
    out = a.clock((a.at(tube).date() - a.arrival.date()).days + days, p.between(10, 14))
    a.operate(procedures.INTUBATION, tube)
    a.perform(items.INTUBATION, tube, role=record)
    a.perform(items.INVASIVE_VENTILATION, tube, out)
    a.perform(items.EXTUBATION, out, role=record)
    a.infuse(drugs.PROPOFOL, tube, out - 1, 25, "mcg/kg/min")
    ceftriaxone(a)
    a.prescribe(drugs.AZITHROMYCIN, tube + 1.5, tube + 60)
    for n in range(3):
        hour, fate = tube + 2 + 24 * n + p.between(0, 0.6, 2), second_dose if n == 1 else "given"
        if fate == "pushed":
            a.push(drugs.AZITHROMYCIN, hour, role=record)
        else:
            a.give(drugs.AZITHROMYCIN, hour, "Administered" if fate == "given" else "Not Given", role=record)
    a.problem(
        "Pneumonia",
        "Breathing [tired|gave out|worsened] soon after admission. **Intubated in the ICU and extubated [the next day|on the following day|the following day].** "
        "**[Received|Was given|Had] five doses of ceftriaxone and three of azithromycin.** Breathing was [comfortable|much easier|unlabored] afterwards.",
        role=claim,
    )
    a.daily(
        "Pneumonia",
        "[Thick secretions|Coarse on the affected side|Much sputum]. Plan five days of ceftriaxone and three of azithromycin.",
        "[Secretions are thinner|Oxygen need is falling|Gas exchange is better]. Wean as able.",
        "[Chest is clearing|Less sputum|Steady gains]. Chest physiotherapy.",
    )


def urinary(p: Patient, a: Admission, marked: bool, *, higher: bool = False, grew: bool = False) -> None:
    claim, record = roles(marked)
    a.diagnose(conditions.UTI, conditions.AKI)
    a.write("hpi", "Reports [several|three|four] days of dysuria and poor intake.")
    a.triage(sbp=p.integer(86, 94), dbp=52)
    peak, near, far = p.between(2.1, 2.6), p.pick(-0.1, -0.2, -0.3), p.between(1, 1.3)
    a.labs(labs.CREATININE, {0.5: peak - 0.4, 52: peak - 0.5, 100: 1.3, a.end - 6: 0.9})
    a.lab(labs.CREATININE, peak, p.between(14, 20), role=record)
    a.lab(labs.CREATININE, peak + (far if higher else near), p.between(30, 36), role=record)
    a.follow(labs.CREATININE, start=53)
    a.culture(microbes.URINE, 1.2, microbes.E_COLI, {microbes.CEFTRIAXONE: "S"})
    sets = (1, 1.3, p.between(20, 30)) if p.hard else (1,)
    for n, hour in enumerate(sets):
        positive = grew and n == len(sets) // 2
        a.culture(microbes.BLOOD, hour, microbes.E_COLI if positive else (), role=record)
    ceftriaxone(a)
    a.problem(
        "UTI",
        "Urine grew E. coli, treated with ceftriaxone. **Blood cultures [were negative|showed no growth|remained sterile].**",
        role=claim,
    )
    a.problem(
        "AKI",
        f"Thought to be prerenal. **Creatinine [peaked at|rose to a high of|rose to a peak of] {peak:.1f}, then [fell|improved|came down] and was [normal|back in the normal range] by discharge.**",
        role=claim,
    )
    a.daily(
        "UTI",
        "Cultures sent.",
        "Follow the cultures.",
        "[Urine is clearer|No flank pain|No change in cover].",
    )
    a.daily(
        "AKI",
        "Likely prerenal. Avoid nephrotoxins.",
        "Follow the urine output.",
        "Dose drugs for the kidneys.",
    )


COMPLAINTS: dict[Illness, str] = {
    bleed: "[Melena|Black stools]",
    pneumonia: "[Dyspnea|Cough, Hypoxia]",
    urinary: "[Weakness|Dysuria, Weakness]",
}


def admit(p: Patient, deciding: Illness | None = None, fever: str | None = None, **changes: Any) -> Admission:
    """`changes` go to the `deciding` illness. With none, the claim about `fever` is what decides."""
    p.reserve(
        "summary_claims", "vital_signs", "blood", "infection", "kidney", "life_support", "procedures",
        "potassium",
    )  # fmt: skip
    told = p.shuffled(COMPLAINTS)
    if not p.complicates("many_events", always=True):
        told = [deciding or told[0]]
    a = p.admit(COMPLAINTS[told[0]], days=p.between(6.5, 8))
    stay = a.icu(end=p.between(104, 124))
    for illness in told:
        illness(p, a, illness is deciding, **(changes if illness is deciding else {}))
    a.infuse(drugs.LACTATED_RINGERS, stay.start + 0.5, stay.start + p.between(14, 22), 75)
    claim = fever or p.pick(NEVER_IN_ICU, NEVER_IN_ICU, MOSTLY)
    a.problem("[Temperature|ID|Vital signs]", claim, role="obvious" if deciding else "claim")
    if p.hard:
        near_misses(p, a, febrile=claim != NEVER_IN_HOSPITAL and p.chance(0.5))
    return a


def near_misses(p: Patient, a: Admission, *, febrile: bool) -> None:
    """Rows that look like contradictions, and are none."""
    if febrile:
        fever_on_arrival(p, a)
    if p.chance(0.6):
        hour = a.clock(2, p.between(13, 16))
        a.draw(labs.POTASSIUM, p.between(5.9, 6.5), a.at(hour), labs.HEMOLYZED)
        a.draw(labs.POTASSIUM, p.between(4, 4.5), a.at(hour + 1.5))
        a.problem("Electrolytes", "Potassium [was|remained|stayed] normal in the ICU.")
    a.note(
        "nursing",
        p.between(20, 56),
        "[Felt warm to the touch|Flushed for a while|Sweaty overnight], [blanket taken off|room turned down|gown changed].",
    )
    if p.complicates("stale_line"):
        a.carry("ID", "[Afebrile|No fever so far|Temperature curve is flat].")


def fever_on_arrival(p: Patient, a: Admission, role: str | None = None) -> None:
    a.triage(temperature=p.between(101.2, 102.8), role=role)
    a.trend(2, a.admitted, temperature=99.8)
    a.bill(FEVER)


def spike(a: Admission, start: float, item: Item, *readings: float, role: str | None = "record") -> None:
    """Temperatures two hours apart, in place of the routine ones."""
    a.trend(start - 2, start + 2 * len(readings), temperature=None)
    for number, reading in enumerate(readings):
        a.chart(item, reading, start + 2 * number, role=role)


def warm(p: Patient, a: Admission) -> None:
    spike(
        a,
        p.between(30, 85),
        items.TEMPERATURE_F,
        p.between(99, 99.5),
        p.between(99.5, 100.3),
        p.between(98.8, 99.5),
        role=None,
    )


@siblings("no", "yes", pairs=2, overturner="fever")
def fever_where_the_summary_says_none(p: Patient) -> None:
    a = admit(p, fever=NEVER_IN_ICU)
    top = p.between(38.5, 38.9) if p.overturned else p.between(37.7, 37.9)
    spike(a, p.between(50, 90), items.TEMPERATURE_C, 37.7, top, 37.8)


@siblings("no", "yes", pairs=2, overturner="fever")
def low_fevers_under_a_description(p: Patient) -> None:
    """Two readings leave a general description standing, and a third does not."""
    a = admit(p, fever=MOSTLY)
    fever, under = p.between(38.2, 38.4), p.between(37.6, 37.9)
    spike(a, p.between(24, 40), items.TEMPERATURE_F, p.between(100.6, 101), 99.7)
    spike(a, p.between(50, 66), items.TEMPERATURE_C, fever if p.overturned else under, 37.5)
    spike(a, p.between(76, 92), items.TEMPERATURE_F, p.between(100.6, 101), 99.5)
    p.suggests("yes")


@siblings("no", "yes", pairs=1, overturner="units-given")
def more_blood_than_the_summary_counts(p: Patient) -> None:
    warm(p, admit(p, bleed, extra=p.overturned))


@siblings("no", "yes", pairs=1, overturner="creatinine-trend")
def creatinine_peaked_higher_than_told(p: Patient) -> None:
    warm(p, admit(p, urinary, higher=p.overturned))


@siblings("no", "yes", pairs=1, overturner="culture-result")
def the_emergency_blood_culture_grew(p: Patient) -> None:
    warm(p, admit(p, urinary, grew=p.overturned))


@siblings("no", "yes", pairs=1, overturner="doses-given")
def an_antibiotic_charted_as_not_given(p: Patient) -> None:
    warm(p, admit(p, pneumonia, second_dose="omitted" if p.overturned else "given"))


@siblings("yes", "ambiguous", pairs=1, overturner="disputed-reading")
def two_thermometers_disagree(p: Patient) -> None:
    a = admit(p, fever=NEVER_IN_ICU)
    spike(a, hour := p.between(40, 80), items.TEMPERATURE_F, p.between(101.6, 102.2))
    again = p.between(36.7, 37.1) if p.overturned else p.between(38.6, 38.9)
    a.chart(items.TEMPERATURE_C, again, hour + p.between(0.05, 0.25, 2), role="record")


@story("yes", cases=3)
def extubated_days_later_than_told(p: Patient) -> None:
    warm(p, admit(p, pneumonia, days=p.each(2, 3)))
    p.suggests("no")


@story("no", cases=1)
def one_reading_under_a_description(p: Patient) -> None:
    a = admit(p, fever=MOSTLY)
    p.suggests("yes")
    spike(a, hour := p.between(30, 85), items.TEMPERATURE_F, p.between(100.7, 101.2), role="obvious")
    a.chart(items.TEMPERATURE_F, 99.4, hour + 2, role="record")


@story("no", cases=1)
def febrile_only_before_the_period_claimed(p: Patient) -> None:
    a = admit(p, fever=NEVER_IN_ICU)
    p.suggests("yes")
    fever_on_arrival(p, a, "obvious")
    spike(a, p.between(30, 85), items.TEMPERATURE_F, 100.1, 100.3, 99.8)


@story("no", cases=2)
def a_dose_charted_only_in_the_icu(p: Patient) -> None:
    p.complicates("split_fact", always=True)
    warm(p, admit(p, pneumonia, second_dose="pushed"))
    p.suggests("yes")


@story("lack_of_data", cases=2)
def afebrile_on_a_ward_that_charts_nothing(p: Patient) -> None:
    warm(p, admit(p, fever=NEVER_IN_HOSPITAL))
    p.suggests("no")


@story("lack_of_data", cases=1)
def no_temperature_was_charted(p: Patient) -> None:
    """A hard chart has the first day's, so that the table does not look empty."""
    a = admit(p, fever=NEVER_IN_ICU)
    stops = p.complicates("silent_source", always=True)
    a.trend(p.between(30, 50) if stops else a.admitted, a.end, temperature=None)
    if stops:
        p.suggests("no")
    else:
        p.absent("temperature")


@story("lack_of_data", cases=1)
def blood_only_ordered_on_the_ward(p: Patient) -> None:
    a = admit(p, bleed)
    p.suggests("no")
    warm(p, a)
    a.order("Blood Bank", "Blood Product Order", a.icu_stays[0].end + 14, role="record")
    a.problem("GI bleed", "**One [further|more|last] unit was given on the ward.**", role="claim")


@story("ambiguous", cases=1)
def blood_ordered_while_in_the_operating_room(p: Patient) -> None:
    a = admit(p, bleed, charted=False)
    p.suggests("yes")
    warm(p, a)
    sent = a.admitted + 10
    a.perform(OR_SENT, sent, role="record")
    a.order("Blood Bank", "Blood Product Order", sent + 0.4, role="record")
    a.perform(OR_RECEIVED, sent + 3, role="record")
    a.without("vitals", start=sent, end=sent + 3)
    p.absent("transfusion")
