"""Was every SEP-1 element that applied delivered on time, counting from arrival?"""

# ruff: noqa: E501
from typing import Unpack

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.remarks import Remark, near_misses, scatter
from chartaudit.synthetic.sepsis import CEFTRIAXONE, febrile, treat
from chartaudit.synthetic.stay import StayOptions
from chartaudit.synthetic.story import siblings, story
from chartaudit.synthetic.terms import Drug, Item
from chartaudit.synthetic.vocabulary import conditions, drugs, exams, items, labs, microbes

EMERGENCY_TOTAL = Item(226361, "Pre-Admission/Non-ICU Intake", "inputevents", "Fluids/Intake", "mL")
BROAD = (drugs.CEFEPIME, drugs.PIPERACILLIN_TAZOBACTAM, CEFTRIAXONE)
# fmt: off
PRESENTATIONS = (
    ("Fever, Cough", conditions.PNEUMONIA, "[Three|Four|Five] days of productive cough, then rigors.",
     "[Right|Left] lower lobe consolidation, concerning for pneumonia."),
    ("Fever, Flank pain", conditions.PYELONEPHRITIS, "Dysuria for [a week|several days|five days], then flank pain and shaking chills.", None),
    ("Leg swelling, Fever", conditions.CELLULITIS, "Redness spreading up the right leg [since a scrape|over two days|from the ankle], with chills.", None),
)
NEAR_MISSES = (
    Remark("admission", 0, "[Called|Rang] an urgent care before coming in and was sent straight here, so had no [antibiotic|treatment] at an outside facility."),
    Remark("pharmacy", 26, "[Rang|Called] {his} PCP: [Rocephin|ceftriaxone] IV was [talked about|considered] by phone this week, and never given."),
    Remark("nursing", 32, "[Refused|Declined|Said no to] the [compression boots|bed bath]. Heard the risks, repeated them back and [would not budge|has not changed {his} mind]."),
    Remark("nursing", 44, "Lost IV access, and [three|four] sticks [got no blood|found no vein]. [Draw delayed an hour for|Waited for] the ultrasound nurse, who got it."),
    Remark("progress", 52, "No more [bags|boluses] needed now that {he} is drinking. [POCUS today shows|On POCUS,] a normal IVC, no B-lines and no overload."),
    Remark("progress", 70, "Asked about the future: {he} would [accept|agree to|want] a central line and Levophed, if needed from here on."),
    Remark("nursing", 54, "[Pump|Tubing] had to be [sent up|fetched] from supply, so the line was capped for a while. [Resident aware|Told the doctor]."),
    Remark("addendum", 60, "[Went back over|Reread] the first hours with the [ED attending|night resident] for the sepsis [huddle|registry]. [No change to today's plan|Orders stand]."),
)
# fmt: on


def arrive(
    p: Patient, low_until: float = 0, creatinine: float | None = None, **plan: Unpack[StayOptions]
) -> Admission:
    """An infection that goes from the emergency department to the MICU, hypotensive until `low_until`."""
    p.reserve(
        "infection", "vital_signs", "acid_base", "fluids", "life_support", "kidney", "liver",
        "anticoagulation", "heart_failure",
    )  # fmt: skip
    complaint, condition, history, film = p.pick(*PRESENTATIONS)
    plan.setdefault("ed", p.between(2.2, 2.7) if low_until or p.chance(0.4) else p.between(3.5, 5.3))
    plan["days"] = p.between(4.5, 6.5)
    a = p.admit(complaint, **plan)
    a.icu()
    a.diagnose(conditions.SEPSIS, condition)
    a.bill(conditions.SEPTIC_SHOCK if low_until > 3 else conditions.SEVERE_SEPSIS)
    a.write("hpi", history)
    a.image(exams.CHEST_XRAY, p.between(0.8, 1.6), film)
    febrile(p, a, p.integer(78, 86) if low_until else None)
    a.lab(labs.BICARBONATE, p.integer(18, 22), 0.5)
    a.lab(labs.CREATININE, creatinine or p.between(1.3, 1.7), 0.5, role="severity" if creatinine else None)
    a.panel(p.between(60, 80), {labs.BICARBONATE: p.integer(23, 27), labs.CREATININE: p.between(0.8, 1.1)})
    a.follow(labs.BICARBONATE, labs.CREATININE)
    if low_until:
        hypotensive(p, a, low_until)
    if plan.get("emar", True):
        a.dispense(drugs.ACETAMINOPHEN, 0.6)
        a.give(drugs.ACETAMINOPHEN, p.between(0.7, 1.1))
    a.course(drugs.HEPARIN_SC, a.admitted + 5)
    if p.chance(0.5):
        p.ed_visit(p.day(-p.between(4, 20)), "[Back pain|Suture removal|Chills|Weakness]")
    write_up(p, a)
    return a


def hypotensive(p: Patient, a: Admission, until: float) -> None:
    a.trend(0, until, sbp=82)
    a.trend(until + 0.01, 20, sbp=112)
    for about in (0.7, 1.6, 3.4, 4.3, 5.5):
        low = (hour := about + p.between(0, 0.2, 2)) < until
        a.vitals(
            hour,
            heartrate=p.integer(102, 122),
            sbp=p.integer(76, 86) if low else p.integer(102, 114),
            dbp=p.integer(40, 48) if low else p.integer(58, 66),
        )


def write_up(p: Patient, a: Admission) -> None:
    """The team's account, which is as smooth whatever happened."""
    a.problem(
        "Sepsis",
        "[Cultured and started on broad antibiotics|Pan-cultured, then covered broadly|Cultures were sent and antibiotics begun] "
        "[on presentation|early|promptly], and [resuscitated|given fluid] on the sepsis pathway. "
        "[Lactate was trended|Lactates were followed], and [fever settled over two days|{he} improved steadily] in the MICU.",
        role="obvious",
    )
    a.note(
        "admission",
        0,
        "[Sepsis order set in use|On the sepsis pathway]. Follow cultures, trend lactate, MAP goal 65.",
        title="Sepsis",
    )
    a.daily(
        "Sepsis",
        "[Perfusing better|Warm, making urine]. Cultures [pending|in the lab], same antibiotics today.",
        "Fever curve [coming down|improving]. Blood cultures [negative so far|without growth to date].",
        "[White count falling|Looks better]. [Nothing has grown|No growth].",
        "[Afebrile|No fever overnight]. Antibiotics to finish [a week|seven days] in all.",
        start=12,
    )
    if p.complicates("stale_line"):
        a.carry(
            "Sepsis",
            "[S/p cultures, antibiotics and fluid on arrival|Cultures, antibiotics and bolus all done in the ED].",
            end=70,
        )
        a.note(
            "progress",
            72,
            "The line on first-day care was [copied from the order set|taken from sign-out], and not from the MAR.",
            title="Sepsis",
        )
    near_misses(p, a, NEAR_MISSES, 6)


def lactate(p: Patient, a: Admission, first: float | None = None, again: float | None = None) -> None:
    """A raised lactate on arrival, repeated at the hour `again`, and followed until it has cleared."""
    first, again = first or p.between(2.4, 3.8), again or p.between(3.2, 5.7)
    a.lab(labs.LACTATE, first, p.between(0.3, 0.9), role="element")
    a.lab(labs.LACTATE, first * p.between(0.7, 0.85, 2), again, role="element")
    if p.complicates("many_events"):
        for step in (1, 2, 3):
            a.lab(labs.LACTATE, 1.4 + (first * 0.7 - 1.4) / (step + 1), again + 3 * step + p.between(0, 1.5))
    a.lab(labs.LACTATE, p.between(0.9, 1.4), p.between(24, 30))


def cultures(p: Patient, a: Admission, at: float | None = None) -> None:
    hour = at or p.between(0.3, 0.7)
    a.culture(microbes.BLOOD, hour, role="element")
    a.culture(microbes.BLOOD, hour + p.between(0.05, 0.2, 2))
    a.culture(microbes.BLOOD, p.between(22, 40))


def antibiotics(p: Patient, a: Admission, at: float | None = None, ordered: float | None = None) -> None:
    """A broad-spectrum drug, with vancomycin after it."""
    drug, hour = p.pick(*BROAD), at or p.between(1.3, 2.8)
    if ordered:
        a.prescribe(drug.but(frequency="ONCE"), ordered, role="obvious")
    treat(a, drug, hour, role="antibiotic")
    treat(a, drugs.VANCOMYCIN, hour + p.between(0.6, 1.6), 44)


def fluid(p: Patient, a: Admission, per_kg: float, *boluses: float) -> None:
    """The emergency total, charted on reaching the ICU, and any boluses there, in mL/kg."""
    total = a.push(EMERGENCY_TOTAL, a.admitted + 0.1, round(per_kg * p.weight / 250) * 250, role="element")
    total["ordercategoryname"] = "16-Pre Admission/Non-ICU"
    for n, bolus in enumerate(boluses):
        bag = p.pick(items.SALINE, items.LACTATED_RINGERS)
        a.push(bag, a.admitted + 0.3 + 0.7 * n, round(bolus * p.weight / 250) * 250, role="element")


def vasopressor(p: Patient, a: Admission, at: float, ordered: float | None = None) -> None:
    a.prescribe(drugs.NOREPINEPHRINE, ordered or at - 0.2, 30)
    a.infuse(
        drugs.NOREPINEPHRINE, at, p.between(22, 29), p.between(0.06, 0.2, 2), "mcg/kg/min", role="element"
    )
    a.problem(
        "Shock",
        "[Needed|Was on|Required] norepinephrine for about a day, [weaned without trouble|then held {his} own pressure].",
    )


def first_steps(p: Patient, a: Admission, first_lactate: float | None = None) -> None:
    lactate(p, a, first_lactate)
    cultures(p, a)
    antibiotics(p, a)


@siblings("no", "yes", pairs=1, overturner="excuse")
def fluid_limited_for_a_failing_heart(p: Patient) -> None:
    p.history(conditions.SYSTOLIC_HEART_FAILURE)
    low = p.chance(0.5)
    a = arrive(p, low_until=2.6 if low else 0, ed=p.between(2.2, 2.7))
    first_steps(p, a, p.between(2.6, 3.6) if low else p.between(4.2, 5.2))
    fluid(p, a, p.between(12, 18))
    a.problem(
        "Heart failure", "[Chronic|Known], EF [35|40]%. [Euvolemic at discharge|Left at {his} usual weight]."
    )
    scatter(
        p, a, "Volume", "Boluses were stopped early because of pulmonary edema.",
        Remark(
            "ed", 1.5,
            "After the first bolus, POCUS shows [a flat IVC|an IVC that collapses|a small IVC] and no B-lines, and the bases are clear.",
            "After the first bolus, POCUS shows [a full IVC|an IVC that does not move|a wide IVC] and new B-lines, and the bases are wet.",
        ),
        Remark(
            "addendum", 5,
            "[Spoke with|Heard from|Went over it with] the ED attending: the rest of the LR was meant to run after POCUS, and was missed at handoff.",
            "[Spoke with|Heard from|Went over it with] the ED attending: the rest of the LR was held for the POCUS findings, and we agree.",
        ),
    )  # fmt: skip


@siblings("no", "yes", pairs=1, overturner="excuse")
def antibiotics_not_held_for_a_difficult_draw(p: Patient) -> None:
    a = arrive(p, ed=p.between(3.5, 5))
    lactate(p, a)
    antibiotics(p, a, dose := p.between(1.2, 1.6))
    cultures(p, a, dose + p.between(0.6, 1.1))
    fluid(p, a, p.between(12, 20))
    scatter(
        p, a, "Access", "Cultures could not be drawn at first, and the first dose was not held for them.",
        Remark(
            "ed", 1,
            "[Good veins|Easy stick|Blood came easily], but no bottles were on the cart.",
            "[Three|Four|Five] more sticks got no blood for the bottles.",
        ),
        Remark(
            "addendum", 6,
            "Per the ED nurse, abx were [run|hung|started] by a colleague who thought BCx had been sent.",
            "Per the ED nurse, the attending had abx [run|hung|started] before BCx were sent, as {he} was too ill to wait for a stick.",
        ),
    )  # fmt: skip


@siblings("no", "yes", pairs=1, overturner="excuse")
def vasopressor_declined(p: Patient) -> None:
    start = p.between(7.4, 8.6)
    a = arrive(p, low_until=start + 0.3)
    first_steps(p, a, p.between(4.2, 5.4))
    fluid(p, a, p.between(27, 30), 7)
    vasopressor(p, a, start, ordered=p.between(4, 5))
    when, begun = f"{a.at(4.6):%H:%M}", f"{a.at(start):%H:%M}"
    scatter(
        p, a, "Wishes", "With capacity, the patient declined pressors for some hours before agreeing.",
        Remark(
            "nursing", start,
            f"At {when} {{he}} heard the risks and [said no to|would not have|turned down] the Foley, but agreed to Levophed. No pump came until {begun}.",
            f"At {when} {{he}} heard the risks and [said no to|would not have|turned down] Levophed, by any line. Changed {{his}} mind at {begun}.",
        ),
        Remark("addendum", 5, "{He} is [clear|fully awake|alert] at the bedside, heard the risks and repeated them back, and can decide for {himself}."),
    )  # fmt: skip


@siblings("no", "lack_of_data", pairs=1, overturner="excuse")
def treated_elsewhere(p: Patient) -> None:
    a = arrive(p)
    lactate(p, a)
    cultures(p, a)
    antibiotics(p, a, p.between(7, 9))
    fluid(p, a, p.between(12, 20))
    scatter(
        p, a, "Before arrival", "A freestanding emergency center gave ceftriaxone just before arrival.",
        Remark("ed", 1, "[Stopped at|Came on from|Was sent on by] the urgent care on ___ Street an hour before, with no papers."),
        Remark(
            "pharmacy", 20,
            "[Rang|Called|Reached] ___ Street: they took a swab and a temperature, and [drew up|ordered] 2 g of Rocephin IV, but {he} left before it was given.",
            "[Rang|Called|Reached] ___ Street: they took a swab and [ran in|gave] 2 g of Rocephin IV before {he} left, but sent no record.",
        ),
    )  # fmt: skip


@siblings("yes", "no", pairs=2, overturner="dose-before-culture")
def another_antibiotic_close_to_the_cultures(p: Patient) -> None:
    """The broad-spectrum drug follows the cultures in both."""
    a = arrive(p, ed=p.between(3.5, 5.3))
    lactate(p, a)
    cultures(p, a, drawn := p.between(1.0, 1.4))
    antibiotics(p, a, drawn + p.between(0.8, 1.4))
    fluid(p, a, p.between(12, 20))
    other = p.pick(Drug("Doxycycline Hyclate", 100, "mg", "PO"), Drug("Clindamycin", 600, "mg", "IV"))
    gap = p.between(0.35, 0.55, 2)
    a.dispense(other, drawn - 0.6)
    a.give(other, drawn - gap if p.overturned else drawn + gap, role="antibiotic")


@siblings("yes", "no", pairs=1, overturner="early-hypotension")
def pressure_dips_between_good_readings(p: Patient) -> None:
    """One low reading calls for no fluid, and two do."""
    a = arrive(p, ed=p.between(2.5, 2.8))
    first_steps(p, a)
    fluid(p, a, p.between(11, 17))
    count = 7 if p.complicates("many_events", always=True) else 3
    for n, (hour, odd) in enumerate(a.occasions(count, 0.3, 2.3, apart=0.2)):
        low, fair = p.integer(82, 88), p.integer(92, 106)
        dips = n == 0 or (odd and p.overturned)
        a.vitals(
            hour,
            sbp=low if dips else fair,
            dbp=p.integer(55, 60),
            heartrate=p.integer(104, 120),
            role="severity" if dips else None,
        )


@siblings("no", "yes", pairs=1, overturner="fluid")
def fluid_a_little_short(p: Patient) -> None:
    """The last bolus makes 28 mL/kg, which passes if it starts inside the six hours."""
    total = p.pick(1500, 1750, 2000, 2250)
    p.weight = round((total + 500) / p.between(27.8, 28.6), 1)
    a = arrive(p, ed=p.between(2.2, 2.7))
    first_steps(p, a, p.between(4.2, 5.2))
    fluid(p, a, total / p.weight)
    early, late = p.between(4.4, 5.6), p.between(7.5, 8.5)
    a.push(items.LACTATED_RINGERS, early if p.overturned else late, 500, role="element")
    p.suggests("yes")


@siblings("yes", "ambiguous", pairs=2, overturner="second-visit")
def back_after_being_sent_home(p: Patient) -> None:
    a = arrive(p, low_until=p.each(0, 2.6))
    first_steps(p, a)
    fluid(p, a, p.each(p.between(12, 20), p.between(32, 38)))
    within, before = p.between(0.5, 0.95, 2), p.between(1.6, 3, 2)
    p.ed_visit(
        p.day(-within if p.overturned else -before), "[Chills|Chills, Weakness|Malaise]", role="arrival"
    )
    a.note(
        "ed", 1, "[Was here|Had been seen here|Came in once already] earlier in this illness, and went home."
    )


@story("yes", cases=1)
def prompt_care_without_shock(p: Patient) -> None:
    """The first dose is in the ICU's inputs alone, and little fluid is no miss when none was called for."""
    a = arrive(p, ed=p.between(2.1, 2.4))
    lactate(p, a)
    cultures(p, a)
    fluid(p, a, p.between(10, 16))
    drug, first = p.pick(drugs.CEFEPIME, drugs.PIPERACILLIN_TAZOBACTAM), p.between(2.6, 2.85, 2)
    if p.complicates("silent_source", always=True):
        a.push(drug, first, role="antibiotic")
        treat(a, drug, first + 8, role="obvious")
        p.suggests("no")
    else:
        treat(a, drug, first, role="antibiotic")


@story("yes", cases=1)
def shock_met_with_fluid_and_a_vasopressor(p: Patient) -> None:
    """The emergency total falls short, and the ICU's boluses make it up."""
    a = arrive(p, low_until=5.8)
    first_steps(p, a, p.between(4.4, 6.2))
    fluid(p, a, 14, 7, 7, 7)
    vasopressor(p, a, p.between(5.0, 5.6))
    a.write(
        "hpi",
        "[Had only the first of {his} fluid|Fluid had barely been started] when {he} left the ED.",
        role="obvious",
    )
    p.suggests("no")


@story("yes", cases=1)
def kidney_injury_with_a_normal_lactate(p: Patient) -> None:
    a = arrive(p, creatinine=p.between(2.4, 3.1))
    a.lab(labs.LACTATE, p.between(1.3, 1.9), 0.5, role="element")
    p.clinic_lab(labs.CREATININE, p.between(0.8, 1.0), p.day(-p.between(30, 90)))
    a.diagnose(conditions.AKI)
    cultures(p, a)
    antibiotics(p, a)
    fluid(p, a, p.between(12, 20))


@story("no", cases=1)
def ordered_early_and_given_late(p: Patient) -> None:
    a = arrive(p, ed=p.between(5, 5.6))
    lactate(p, a)
    cultures(p, a)
    antibiotics(p, a, p.between(4.1, 4.8), ordered=p.between(1, 2))
    fluid(p, a, p.between(12, 32))
    p.suggests("yes")


@story("no", cases=1)
def lactate_not_repeated_in_time(p: Patient) -> None:
    a = arrive(p)
    lactate(p, a, again=p.between(7.1, 9))
    cultures(p, a)
    antibiotics(p, a)
    fluid(p, a, p.between(12, 32))
    a.note(
        "ed",
        2,
        "[Repeat lactate ordered|Lactate to be repeated|Second lactate requested] for the three-hour mark.",
    )
    p.suggests("yes")


@story("no", cases=1)
def only_vancomycin_in_time(p: Patient) -> None:
    a = arrive(p)
    lactate(p, a)
    cultures(p, a)
    treat(a, drugs.VANCOMYCIN, p.between(1.2, 2), 44, role="antibiotic")
    treat(a, p.pick(*BROAD), p.between(4.3, 5.4), role="antibiotic")
    fluid(p, a, p.between(12, 32))
    p.suggests("yes")


@story("no", cases=1)
def vasopressor_started_late(p: Patient) -> None:
    start = p.between(7.3, 8.4)
    a = arrive(p, low_until=start + 0.3)
    first_steps(p, a, p.between(4.2, 5.6))
    fluid(p, a, p.between(32, 37))
    vasopressor(p, a, start, ordered=p.between(4.5, 5.5))
    p.suggests("yes")


@story("lack_of_data", cases=1)
def transferred_after_treatment(p: Patient) -> None:
    a = arrive(p, location="TRANSFER FROM HOSPITAL")
    first_steps(p, a)
    fluid(p, a, p.between(12, 32))
    a.note("ed", 1, "[Sent over|Brought across|Accepted] from ___, where {he} had spent some hours.")
    p.suggests("yes")


@story("lack_of_data", cases=1)
def emergency_doses_never_charted(p: Patient) -> None:
    a = arrive(p, emar=False, ed=p.between(4.2, 5.2))
    p.complicates("silent_source", always=True)
    lactate(p, a)
    cultures(p, a)
    drug, ordered = p.pick(drugs.CEFEPIME, drugs.PIPERACILLIN_TAZOBACTAM), p.between(1, 1.8)
    a.prescribe(drug.but(frequency="ONCE"), ordered, role="context")
    a.dispense(drug, ordered + 0.2, role="obvious")
    treat(a, drug, p.between(10, 13))
    fluid(p, a, p.between(18, 28))
    p.suggests("yes")


@story("lack_of_data", cases=1)
def billed_as_severe_with_no_organ_dysfunction(p: Patient) -> None:
    """The lactate rises only after the first six hours."""
    a = arrive(p)
    a.lab(labs.LACTATE, p.between(1.4, 1.9), 0.5, role="severity")
    a.labs(labs.LACTATE, {p.between(9, 12): p.between(2.3, 2.9), p.between(20, 26): p.between(1, 1.5)})
    cultures(p, a)
    antibiotics(p, a)
    fluid(p, a, p.between(12, 20))
    p.suggests("yes")
