"""Did treatment in the 4 hours after a raised potassium follow the guidelines?"""

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.story import siblings, story
from chartaudit.synthetic.terms import Condition, Drug, Item, Lab
from chartaudit.synthetic.vocabulary import conditions, drugs, exams, items, labs, procedures

INSULIN = Drug("Insulin (Regular) for Hyperkalemia", 10, "UNIT", "IV", item=items.INSULIN_REGULAR)
COMBINED_NEB = Drug("Ipratropium-Albuterol Neb", 1, "NEB", "NEB")
DIGOXIN = Drug("Digoxin", 0.25, "mg", "PO/NG", "DAILY")
DIGOXIN_LEVEL = Lab(50917, "Digoxin", "ng/mL", 0.5, 2, 1)
BLOOD_FLOW = Item(224144, "Blood Flow (ml/min)", "chartevents", "Dialysis", "ml/min")
OR_SENT = Item(225470, "OR Sent", "procedureevents", "3-Significant Events")
OR_RECEIVED = Item(225469, "OR Received", "procedureevents", "3-Significant Events")
OR_FLUID = Item(226364, "OR Crystalloid Intake", "inputevents", "Fluids/Intake", "mL")
RHABDOMYOLYSIS = Condition("Rhabdomyolysis", "72888 Rhabdomyolysis", "M6282 Rhabdomyolysis")
PRESENTATIONS = (
    (
        "Weakness", conditions.DEHYDRATION,
        "[Four|Five] days of diarrhea and poor intake, with little urine since yesterday.",
        "Volume was replaced in the ICU. Stool studies were unrevealing and the diarrhea [settled|stopped].",
    ),
    (
        "Weakness after a fall", RHABDOMYOLYSIS,
        "Found on the floor by a [neighbor|relative], unable to get up since the night before.",
        "No fracture. Given fluids in the ICU, and the thigh pain [eased|improved] over several days.",
    ),
    (
        "Abdominal pain", conditions.DIVERTICULITIS,
        "Left lower abdominal pain for [three|four] days, treated at home with ibuprofen.",
        "Had ceftriaxone and metronidazole, with surgery following. Diet was advanced [slowly|in steps].",
    ),
)  # fmt: skip
TALL = "the T waves [are tall and narrow|are tented|are tall and pointed] in V2-V4"
OLD = "[as they were on a tracing last year, so this is not from|just as on an old tracing, and not from]"
NEW = "[as they were not on a tracing last year, so this is from|unlike on an old tracing, and this is from]"
USUAL = (
    "[Treated with calcium, insulin and dextrose|Temporized in the usual way|Had the usual cocktail], "
    "[with good effect|and it came down]."
)
VAGUE = "[Managed medically|Followed closely], with nephrology [advising|involved]."


def episode(
    p: Patient, *, glucose: int | None = None, emar: bool = True, surgical: bool = False
) -> tuple[Admission, float]:
    """An ICU stay with failing kidneys, and the hour of the audited draw."""
    p.reserve("potassium", "glucose", "kidney", "rhythm")
    complaint, condition, history, course = PRESENTATIONS[2] if surgical else p.pick(*PRESENTATIONS)
    a = p.admit(complaint, days=p.between(6, 9), emar=emar)
    a.icu(end=p.between(80, 110))
    a.diagnose(condition, conditions.AKI)
    a.write("hpi", history)
    a.problem(condition.name, course)
    a.course(drugs.HEPARIN_SC, a.admitted + 2)
    if condition == conditions.DIVERTICULITIS:
        a.image(exams.CT_ABDOMEN_PLAIN, 2, "Sigmoid diverticulitis, with no abscess.", indication="LLQ pain")
        for drug in (drugs.CEFTRIAXONE, drugs.METRONIDAZOLE):
            a.course(drug, a.admitted + 1)
    hour, peak = p.between(24, 44), p.between(2.6, 4.4)
    a.labs(labs.CREATININE, {0.5: peak - 0.8, hour: peak, a.end - 9: p.between(1.2, 1.6)})
    a.follow(labs.CREATININE)
    a.problem(
        "Kidney injury", f"Creatinine peaked near {peak:.1f} and was [falling|recovering] by discharge."
    )
    for at, low, high in ((0.5, 4.5, 5), (hour - 11, 5, 5.4), (hour + 27, 4.6, 5), (a.end - 9, 4, 4.4)):
        serum(p, a, p.between(low, high), at)
    a.follow(labs.POTASSIUM, start=hour + 27)
    a.without(labs.POTASSIUM, labs.GAS_POTASSIUM, start=hour - 13, end=hour + 24)
    a.draw(labs.GLUCOSE, glucose or p.integer(104, 178), a.at(hour))
    a.draw(labs.BICARBONATE, p.integer(18, 22), a.at(hour))
    if p.chance(0.6):
        a.bill(conditions.HYPERKALEMIA)
    near_misses(p, a, hour)
    p.ask(k_anchor_time=a.at(hour))
    return a, hour


def near_misses(p: Patient, a: Admission, hour: float) -> None:
    """A spoiled sample, calcium at other times, an ECG and a nebuliser that does not count."""
    if p.complicates("many_events"):
        spoiled = hour - p.between(3, 8)
        a.lab(labs.POTASSIUM, p.between(6.2, 7.4), spoiled, comment=labs.HEMOLYZED)
        a.draw(labs.HEMOLYSIS_INDEX, p.integer(140, 320), a.at(spoiled))
        a.note("nursing", spoiled, f"The {a.at(spoiled):%H:%M} [chemistry tube|potassium] hemolyzed.")
        for at in (hour - p.between(9, 14), hour + p.between(19, 30)):
            a.lab(labs.FREE_CALCIUM, p.between(1.01, 1.09, 2), at - 1)
            dose(p, a, drugs.CALCIUM_GLUCONATE, at)
    if a.plan["emar"] and p.chance(0.4):
        a.give(COMBINED_NEB, hour + p.between(5, 11))
    a.note("ed", 1, "ECG has [no widening of the QRS|a narrow QRS], and no sign of hyperkalemia.")
    held = "[Hold potassium supplements and NSAIDs|No potassium in the fluids]"
    a.note("pharmacy", hour + p.between(14, 30), f"{held}. Calcium and bicarbonate cannot share a line.")


def serum(p: Patient, a: Admission, value: float, at: float) -> None:
    a.lab(labs.POTASSIUM, value, at)
    a.draw(labs.HEMOLYSIS_INDEX, p.integer(2, 70), a.at(at))


def potassium(
    p: Patient, a: Admission, hour: float, anchor: float, changes: dict[float, float], spoiled: bool = False
) -> None:
    """The audited result, then changes from it by hours after it."""
    comment = p.pick(None, None, "___", "VERIFIED.")
    a.lab(labs.POTASSIUM, anchor, hour, comment=comment, delay=p.between(0.3, 0.6), role="anchor")
    index = p.integer(8, 85) + 150 * spoiled
    a.draw(labs.HEMOLYSIS_INDEX, index, a.at(hour), role="context" if spoiled else None)
    for hours, change in changes.items():
        at = hour + hours + p.between(0, 0.2, 2)
        if p.chance(0.3):
            a.lab(labs.GAS_POTASSIUM, anchor + change, at)
        else:
            serum(p, a, anchor + change, at)


def severe(p: Patient) -> float:
    return p.between(6.5, 7.1)


def falling(p: Patient) -> dict[float, float]:
    return {2.5: -p.between(0.5, 0.7), 5.5: -p.between(0.8, 0.9), 13: -1.4}


def dose(p: Patient, a: Admission, drug: Drug, at: float) -> None:
    """Charted in eMAR, in the ICU's inputs, or in both."""
    where = p.pick("both", "emar", "inputs") if a.plan["emar"] else "inputs"
    if where == "inputs":
        a.prescribe(drug, at - 0.2, at + 1)
    else:
        a.give(drug, at)
    if where != "emar":
        a.push(drug, at, 50 if drug == drugs.DEXTROSE_50 else None)


def calcium(p: Patient, a: Admission, hour: float) -> None:
    dose(p, a, drugs.CALCIUM_GLUCONATE, hour + p.between(0.6, 1))


def shift(p: Patient, a: Admission, at: float) -> None:
    dose(p, a, drugs.DEXTROSE_50, at)
    dose(p, a, INSULIN, at + 0.05)
    a.chart(items.FINGERSTICK, p.integer(110, 190), at + 1)


def tracing(p: Patient, a: Admission, hour: float, *, changed: bool = False, role: str | None = None) -> None:
    """The ECG that the result prompted, and who read it."""
    taken = hour + p.between(0.6, 0.9)
    a.perform(items.EKG, taken)
    a.note("nursing", taken, f"Lab called the potassium. 12-lead done at {a.at(taken):%H:%M}, team aware.")
    which = "the ECG for the high potassium"
    if p.complicates("split_fact"):
        which = f"the tracing of {a.at(taken):%H:%M}"
    reading = f"On {which} {TALL}, {NEW if changed else OLD} the [potassium|high K|K that the lab called]."
    if not role and p.chance(0.6):
        reading = f"On {which} [there are no peaked T waves|the T waves are not tall], and the QRS is narrow."
    if p.chance(0.5):
        a.note("addendum", taken + 0.6, f"Seen at the bedside. **{reading}** Stays on the monitor.", role)
    else:
        a.note("consult", taken + 1.5, f"**{reading}** Follow urine output.", role, service="Nephrology")


def tell(p: Patient, a: Admission, hour: float, claim: str) -> None:
    """The summary and the daily plans, which go by what was meant to happen."""
    opening = "[Potassium rose in the ICU|Potassium was found to be high in the ICU] as the kidneys worsened."
    ending = "[No arrhythmia was seen|It was normal by discharge|A low-potassium diet was advised]."
    a.problem("Hyperkalemia", f"{opening} {claim} {ending}", role="obvious")
    a.daily(
        "Hyperkalemia",
        "[From the kidney injury|Not clearing it]. Telemetry, and repeat levels.",
        "[Low-potassium diet|Renal diet]. Calcium and insulin if it passes 6.5 or the ECG changes.",
        "[Can space out the checks|Daily levels now].",
        start=hour + 1,
    )
    if p.complicates("stale_line"):
        a.carry("Hyperkalemia", "[Being temporized per the order set|Order set is active].", start=hour + 1)
        a.note("addendum", a.end - p.between(8, 30), "The potassium order set in the plan lapsed days ago.")


@siblings("yes", "lack_of_data", pairs=2, overturner="hemolysis-index")
def calcium_then_insulin(p: Patient) -> None:
    a, hour = episode(p)
    potassium(p, a, hour, severe(p), falling(p), spoiled=p.overturned)
    calcium(p, a, hour)
    shift(p, a, hour + p.between(1, 1.4))
    a.give(drugs.POLYSTYRENE, hour + 3, p.pick("Administered", "Not Given"))
    tracing(p, a, hour)
    tell(p, a, hour, USUAL)


@siblings("no", "yes", pairs=1, overturner="calcium-dose")
def calcium_ordered_and_not_given(p: Patient) -> None:
    """eMAR has it as not given. In one sibling the ICU charted a dose later in the window."""
    a, hour = episode(p)
    potassium(p, a, hour, severe(p), falling(p))
    a.prescribe(drugs.CALCIUM_GLUCONATE, hour + 0.7)
    a.give(drugs.CALCIUM_GLUCONATE, hour + p.between(1.2, 1.8), "Not Given", role="treatment")
    shift(p, a, hour + 1)
    if p.overturned:
        a.push(drugs.CALCIUM_GLUCONATE, hour + p.between(2.6, 3.7), role="treatment")
    tracing(p, a, hour)
    tell(p, a, hour, VAGUE)


@siblings("no", "yes", pairs=1, overturner="excuse")
def calcium_withheld_for_digoxin(p: Patient) -> None:
    p.history(conditions.ATRIAL_FIBRILLATION)
    a, hour = episode(p)
    a.home(DIGOXIN, inpatient=False, discharge=False)
    a.lab(DIGOXIN_LEVEL, p.between(0.7, 1.2) + 2.8 * p.overturned, hour)
    potassium(p, a, hour, severe(p), falling(p))
    shift(p, a, hour + 1.2)
    advice = (
        "[is far too high, so we asked the team not to give calcium for now|"
        "is in the toxic range, and calcium should be left out for now|is toxic, so no calcium for this]"
        if p.overturned
        else "[is not high, so the team can give calcium as usual|is in range, and does not limit treatment]"
    )
    text = f"**The level of {{his}} home digoxin {advice}.** Keep it on hold while the kidneys recover."
    a.note(p.pick("pharmacy", "addendum"), hour + 1, text, "context")
    tracing(p, a, hour)
    tell(p, a, hour, VAGUE)
    p.absent("calcium")


@siblings("yes", "no", pairs=1, overturner="ecg-changes")
def moderate_without_calcium(p: Patient) -> None:
    a, hour = episode(p)
    potassium(p, a, hour, p.between(6.1, 6.4), falling(p))
    shift(p, a, hour + p.between(1, 1.8))
    tracing(p, a, hour, changed=p.overturned, role="context")
    tell(p, a, hour, "[Came down with insulin and dextrose|Shifted with insulin and D50, with good effect].")
    if p.overturned:
        p.absent("calcium")


@siblings("no", "yes", pairs=1, overturner="high-glucose")
def insulin_without_dextrose(p: Patient) -> None:
    p.history(conditions.DIABETES_2)
    a, hour = episode(p, glucose=p.integer(214, 238))
    a.chart(items.FINGERSTICK, p.integer(280, 330), hour - p.between(5, 7))
    potassium(p, a, hour, severe(p), falling(p))
    calcium(p, a, hour)
    at = hour + p.between(1.2, 1.7)
    a.chart(items.FINGERSTICK, p.integer(196, 226) + 70 * p.overturned, at - 0.1, role="context")
    dose(p, a, INSULIN, at)
    a.chart(items.FINGERSTICK, p.integer(96, 150), at + 1.6)
    tracing(p, a, hour)
    tell(p, a, hour, "[Treated with calcium and insulin|Given calcium, then insulin], with good effect.")


@siblings("no", "yes", pairs=1, overturner="removal-dose")
def no_response_and_nothing_more(p: Patient) -> None:
    a, hour = episode(p)
    potassium(p, a, hour, p.between(6.2, 6.4), {3: -0.2, 7: -p.between(0.2, 0.3), 15: -0.2, 20: -0.9})
    calcium(p, a, hour)
    shift(p, a, hour + 1.1)
    diuretic = drugs.FUROSEMIDE.but(80)
    a.prescribe(diuretic, again := hour + p.between(8, 10.5))
    a.give(diuretic, again + 0.5, "Administered" if p.overturned else "Not Given", role="treatment")
    shift(p, a, hour + p.between(16, 17.5))
    tracing(p, a, hour)
    tell(p, a, hour, USUAL)
    p.suggests("yes")


@siblings("no", "yes", pairs=2, overturner="shifting-dose")
def calcium_and_a_nebuliser(p: Patient) -> None:
    """No insulin is given. Albuterol alone is shifting, and the combination is not."""
    a, hour = episode(p)
    potassium(p, a, hour, p.between(6.6, 6.9), falling(p))
    calcium(p, a, hour)
    early, late = hour + p.between(1, 2), hour + p.between(4.7, 5.3)
    a.give(COMBINED_NEB, late if p.overturned else early, role="context")
    a.give(drugs.ALBUTEROL.but(4), early if p.overturned else late, role="treatment")
    a.give(drugs.POLYSTYRENE, hour + p.between(2, 3))
    tracing(p, a, hour)
    tell(p, a, hour, "[Had calcium, albuterol and a binder|Came down with calcium, nebs and Kayexalate].")
    p.suggests("yes")


@story("yes", cases=1)
def moderate_with_a_diuretic_alone(p: Patient) -> None:
    """Removal is enough under 6.5, though the insulin and calcium that were ordered are never given."""
    a, hour = episode(p)
    potassium(p, a, hour, p.between(6.2, 6.4), {3.5: -0.2, 7: -p.between(0.6, 0.7), 13: -1.1})
    for drug in (drugs.CALCIUM_GLUCONATE, INSULIN, drugs.DEXTROSE_50):
        a.prescribe(drug, hour + 0.8)
        a.give(drug, hour + 2, "Not Given")
    dose(p, a, drugs.FUROSEMIDE.but(80), hour + p.between(2.2, 3.2))
    tracing(p, a, hour)
    tell(p, a, hour, "[Was slow to come down on Lasix|Had only furosemide, and fell slowly].")
    p.suggests("no")


@story("yes", cases=1)
def calcium_and_dialysis(p: Patient) -> None:
    """The drug records show nothing that would lower it."""
    p.history(conditions.CKD_4)
    a, hour = episode(p)
    potassium(p, a, hour, p.between(6.7, 7.1), {1.6: 0, 7: -1.7, 14: -1.8})
    calcium(p, a, hour)
    start = hour + p.between(2.2, 3.6)
    if p.each(True, False):
        for at in a.every(1, start, start + 20):
            a.chart(BLOOD_FLOW, 200, at)
    else:
        a.perform(items.HEMODIALYSIS, start, start + 3)
    a.note("nursing", start, "Temporary line placed by the renal fellow, [site dry|dressing intact].")
    tracing(p, a, hour)
    tell(p, a, hour, "[Given calcium|Had calcium gluconate], and nephrology took over its management.")
    p.suggests("no")


@story("yes", cases=1)
def stepped_up_after_no_response(p: Patient) -> None:
    a, hour = episode(p)
    potassium(p, a, hour, p.between(6.3, 6.6), {3: -0.1, 7: -0.3, 13: -1.2})
    calcium(p, a, hour)
    shift(p, a, hour + 1.1)
    shift(p, a, again := hour + p.between(4.4, 9))
    dose(p, a, drugs.FUROSEMIDE.but(80), again + 0.3)
    tracing(p, a, hour)
    tell(p, a, hour, USUAL)


@story("no", cases=2)
def calcium_after_the_window(p: Patient) -> None:
    a, hour = episode(p)
    potassium(p, a, hour, p.between(6.7, 7.1), falling(p))
    shift(p, a, hour + 1.2)
    late = hour + p.between(4.4, 5.2)
    a.prescribe(drugs.CALCIUM_GLUCONATE, hour + 1)
    a.give(drugs.CALCIUM_GLUCONATE, late, "Delayed Administered")
    tracing(p, a, hour)
    tell(p, a, hour, USUAL)
    p.suggests("yes")


@story("no", cases=1)
def only_a_binder_to_lower_it(p: Patient) -> None:
    a, hour = episode(p)
    potassium(p, a, hour, p.between(6.6, 6.9), {3.5: -0.2, 7.3: -0.6, 14: -1.3})
    calcium(p, a, hour)
    a.give(drugs.POLYSTYRENE, hour + p.between(1.2, 2))
    for drug in (INSULIN, drugs.DEXTROSE_50):
        a.prescribe(drug, hour + 0.8)
        a.give(drug, hour + 2, "Not Given", role="treatment")
    tracing(p, a, hour)
    tell(p, a, hour, USUAL)
    p.suggests("yes")


@story("no", cases=2)
def second_bolus_without_dextrose(p: Patient) -> None:
    a, hour = episode(p)
    potassium(p, a, hour, p.between(6.7, 7.1), falling(p))
    calcium(p, a, hour)
    shift(p, a, hour + p.between(0.8, 1.1))
    dose(p, a, INSULIN, again := hour + p.between(3.1, 3.7))
    a.chart(items.FINGERSTICK, p.integer(72, 96), again + 1.5)
    tracing(p, a, hour)
    tell(p, a, hour, USUAL)
    p.suggests("yes")


@story("lack_of_data", cases=1)
def taken_to_surgery(p: Patient) -> None:
    a, hour = episode(p, surgical=True)
    potassium(p, a, hour, p.between(6.6, 6.9), {2: -0.9, 5: -1.6, 13: -1.5})
    a.perform(OR_SENT, hour + 0.4)
    a.perform(OR_RECEIVED, hour + 4.6)
    a.transfuse(hour + 4.7, OR_FLUID, 100 * p.integer(16, 28))
    a.without("vitals", "drugs", start=hour + 0.4, end=hour + 4.6)
    a.operate(procedures.SIGMOIDECTOMY, hour + 1)
    a.problem("Perforation", "Needed an urgent sigmoid resection, and recovered from it [slowly|well].")
    a.note("nursing", hour + 4.6, "Back from the OR, dressing dry.")
    tell(p, a, hour, VAGUE)
    p.suggests("no")


@story("lack_of_data", cases=1)
def ordered_in_an_admission_without_emar(p: Patient) -> None:
    a, hour = episode(p, emar=False)
    potassium(p, a, hour, p.between(6.6, 6.9), falling(p))
    calcium(p, a, hour)
    a.prescribe(drugs.ALBUTEROL.but(4), hour + 0.8, role="treatment")
    a.prescribe(drugs.POLYSTYRENE, hour + 0.9)
    tracing(p, a, hour)
    tell(p, a, hour, "[Calcium, albuterol and a binder were the treatment|Had calcium and albuterol].")
    p.suggests("yes")


@story("ambiguous", cases=2)
def normal_again_without_treatment(p: Patient) -> None:
    a, hour = episode(p)
    anchor = severe(p)
    repeats = {p.between(1.3, 2.8): p.between(4.8, 5.3) - anchor, 12: p.between(4.8, 5.1) - anchor}
    potassium(p, a, hour, anchor, repeats)
    tracing(p, a, hour)
    tell(p, a, hour, "[Followed closely|Levels were checked often], with nephrology [advising|involved].")
    p.suggests("no")
