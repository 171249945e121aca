"""Was every charted unit of red cells justified, by its hemoglobin or by a recorded reason?

Most patients have several units. All but one follow a hemoglobin under 7, and the story is about that one.
"""

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.stay import CVICU, SICU
from chartaudit.synthetic.story import siblings, story
from chartaudit.synthetic.terms import Condition, Item
from chartaudit.synthetic.vocabulary import conditions, drugs, items, labs, procedures

DECIDING = (
    "blood",
    "arteries",
    "heart_failure",
    "vital_signs",
    "life_support",
    "fluids",
    "procedures",
    "falls",
)
LEUKEMIA = Condition(
    "Acute myeloid leukemia",
    "20500 Acute myeloid leukemia, without mention of having achieved remission",
    "C9200 Acute myeloblastic leukemia, not having achieved remission",
)
CHEST_TUBE = Item(226588, "Chest Tube #1", "outputevents", "Output", "mL")
OR_CRYSTALLOID = Item(226364, "OR Crystalloid Intake", "inputevents", "Fluids/Intake", "mL")
ILLNESSES = (
    (
        "Cough, Fever", conditions.PNEUMONIA, drugs.CEFTRIAXONE,
        "[Four days|A week] of productive cough and chills.",
        "Needed high-flow oxygen at first, and was weaned to room air on ceftriaxone.",
    ),
    (
        "Flank pain, Fever", conditions.PYELONEPHRITIS, drugs.CEFTRIAXONE,
        "[Two|Three] days of dysuria, then rigors and [left|right] flank pain.",
        "Watched in the ICU for high fevers, which [settled|cleared] on ceftriaxone.",
    ),
    (
        "Abdominal pain", conditions.PANCREATITIS, drugs.ACETAMINOPHEN,
        "[Two days|A day] of epigastric pain going through to the back, with vomiting.",
        "Managed in the ICU with fluids and bowel rest. Eating before discharge.",
    ),
)  # fmt: skip
EVENTS = (
    (
        "[was lightheaded and short of breath on standing|nearly fainted getting to the chair|"
        "was winded and dizzy just sitting up]",
        "[Lungs are clear and {he} is not dry, so likely from the low Hgb|"
        "No cause found but the low Hgb|Attribute this to the low crit, exam otherwise unchanged]",
        "Dizziness on getting up has resolved.",
    ),
    (
        "[had brisk epistaxis|soaked through two nasal packs|had epistaxis, about 300 mL]",
        "[Epistaxis ongoing despite Afrin and packing|Still brisk around the new pack|"
        "Epistaxis not controlled by pressure and packing]",
        "Epistaxis has stopped with packing, which stays in for now.",
    ),
    (
        "[passed a large maroon stool with clots|filled the bedpan with dark red stool|passed clots twice]",
        "[More BRBPR while I was in the room|Ongoing, with red blood on rectal|Hematochezia continues]",
        "Maroon stool has stopped. GI aware, scope as an outpatient.",
    ),
)
"""What a nurse saw, what the doctor who was called made of it, and the next progress note's line."""
ASIDES = (
    "Awake and answering questions.",
    "The monitor shows no new rhythm.",
    "Went over the morning's results and orders.",
    "The line is working well.",
    "Discussed with the attending by phone.",
    "The nurse will page with any change.",
)
HUNG = (
    "[checked with a second RN|through the larger IV|band and bag matched]"
    "[, no reaction|, tolerated|. Resting in bed at the time|. Dozed through most of it|. No fever or rash]"
)
Schedule = list[tuple[float, bool]]
"""The hour of each unit, with whether it is the one that the story is about."""


def admit(p: Patient, *, marrow: bool = False, litres: int | None = None) -> Admission:
    """A medical ICU admission, with some fluid in its first hours."""
    p.reserve(*DECIDING)
    if marrow or p.chance(0.5):
        p.history(LEUKEMIA)
        p.usual(labs.PLATELETS, p.between(55, 90))
    complaint, condition, drug, history, course = p.pick(*ILLNESSES)
    a = p.admit(complaint, days=p.between(7.5, 9))
    a.icu(end=p.between(120, 128))
    a.diagnose(condition, conditions.ANEMIA)
    if "Fever" in complaint:
        a.triage(temperature=p.between(101.2, 103), heartrate=p.integer(96, 112))
    a.write("hpi", history)
    a.problem(condition.name, course)
    a.course(drug, a.admitted + 1, 120)
    for bag in range(litres or p.integer(1, 2)):
        start = a.admitted + 2 + 1.2 * bag
        a.infuse(drugs.LACTATED_RINGERS, start, start + 1, 1000, role="context" if litres else None)
    if p.chance(0.35):
        a.bill(conditions.BLOOD_LOSS_ANEMIA)
        a.write("pmh", "[Upper GI bleed with shock in ___, ulcer since healed|Diverticular bleed in ___]")
    a.write(
        "family",
        "[Father|A brother] [had heart failure|has been taking aspirin since a cath at another hospital "
        "showed [a tight LAD|an occluded RCA|two tight vessels|a tight circumflex], stented|had a stroke].",
    )
    return a


def bypass(p: Patient) -> Admission:
    p.reserve(*DECIDING)
    p.history(conditions.CORONARY_DISEASE)
    a = p.admit(
        "Exertional angina", hour=7, ed=0, days=p.between(7.5, 9), service="CSURG",
        type="SURGICAL SAME DAY ADMISSION",
    )  # fmt: skip
    a.icu(6, p.between(120, 128), CVICU)
    a.diagnose(conditions.CORONARY_DISEASE, conditions.BLOOD_LOSS_ANEMIA)
    a.operate(procedures.CABG, 1.5, role="limit")
    a.transfuse(7, OR_CRYSTALLOID, 100 * p.integer(22, 28))
    for hour in a.every(2, 7, 40):
        a.output(CHEST_TUBE, 10 * p.integer(1, 5), hour)
    a.lab(labs.HEMOGLOBIN, p.between(10.2, 11.4), 0.5)
    a.write("hpi", "Catheterization for angina showed [left main|three-vessel] disease. Admitted for bypass.")
    a.problem("CABG", "Extubated on the evening of surgery. Chest tubes came out on the second day.")
    return a


def hip(p: Patient) -> Admission:
    p.reserve(*DECIDING)
    p.age = p.integer(72, 88)
    a = p.admit("Fall, Hip pain", days=p.between(7.5, 9), service="ORTHO", disposition="REHAB")
    a.icu(12, p.between(120, 128), SICU)
    a.diagnose(conditions.HIP_FRACTURE, conditions.BLOOD_LOSS_ANEMIA)
    a.operate(procedures.HIP_REPLACEMENT, 9, role="limit")
    a.transfuse(12.5, OR_CRYSTALLOID, 100 * p.integer(12, 20))
    a.lab(labs.HEMOGLOBIN, p.between(9.8, 10.8), 0.5)
    a.write("hpi", "Tripped [on a rug|on the stairs] and could not bear weight on the right leg.")
    a.problem(
        "Hip fracture", "Replaced without difficulty. Kept in the ICU for oxygen. The wound stayed dry."
    )
    return a


def unit(p: Patient, a: Admission, at: float, role: str | None = None) -> None:
    a.order("Blood Bank", "Red Cell Product Order", at - p.between(0.3, 0.7))
    a.transfuse(at, ml=p.pick(350, 350, 375, 282), hours=p.pick(1, 1.5, 2), role=role)
    a.note("nursing", at, f"[Unit of red cells hung|PRBC x1 up|Blood started] at {a.at(at):%H:%M}, {HUNG}.")


def low(p: Patient) -> float:
    return p.between(6.4, 6.9)


def over(p: Patient) -> float:
    return p.between(7.2, 7.8)


def transfusions(
    p: Patient,
    a: Admission,
    level: float | None,
    *,
    schedule: Schedule | None = None,
    start: float | None = None,
    reason: int | None = None,
    explained: bool = False,
    superseded: bool = False,
    fell: bool = False,
) -> float:
    """The units and their results. Returns the hour of the one that follows a hemoglobin of `level`.

    Something happens before the last unit, or before this one if it is `explained`. `reason` says what.
    If it `fell`, the result of the first evening is evidence.
    """
    schedule = schedule or a.occasions(p.integer(4, 5), 30, 112, apart=18)
    (odd,) = (hour for hour, is_odd in schedule if is_odd)
    if not p.complicates("many_events"):
        schedule = [(odd, True), schedule[-1]]
    start = start or p.between(7.7, 8.3)
    if labs.HEMOGLOBIN not in a.measured:
        a.lab(labs.HEMOGLOBIN, start + p.between(0.2, 0.5), 0.5)
    a.lab(labs.HEMOGLOBIN, start, p.between(21, 23), role="context" if fell else None)
    for hour, is_odd in schedule:
        before, drawn = level if is_odd else low(p), hour - p.between(2.2, 3.8)
        if before:
            a.lab(
                labs.HEMOGLOBIN, before, drawn, role="pre_transfusion" if is_odd and not superseded else None
            )
        unit(p, a, hour, "transfusion" if is_odd else None)
        a.lab(labs.HEMOGLOBIN, (before or 7) + p.between(0.7, 1), hour + p.between(3.5, 4.5))
    last = schedule[-1][0]
    a.lab(labs.HEMOGLOBIN, p.between(8, 8.5), last + 45)
    a.without(labs.HEMOGLOBIN, end=last + 5)
    a.without(labs.GAS_HEMOGLOBIN)
    a.follow(labs.HEMOGLOBIN, start=last + 5)
    event = p.integer(0, 2) if reason is None else reason
    bedside(p, a, odd if explained else last, event, "reason" if explained else None)
    tell(p, a, "[Transfused as needed|Given red cells for counts under goal|Supported with red cells]")
    return odd


def bedside(p: Patient, a: Admission, unit_at: float, event: int, role: str | None) -> None:
    """A sound reason for the unit that follows it."""
    saw, found, outcome = EVENTS[event]
    hour = unit_at - p.between(1, 1.8)
    seen = f"At {a.at(hour):%H:%M} {{he}} {saw}"
    if p.complicates("split_fact"):
        a.note("nursing", hour, f"**{seen}, and the resident was called to the bedside.**", role)
        seen = "Called to the bedside by the nurse"
    asides = p.shuffled(ASIDES)
    before, after = asides[: p.integer(0, 3)], asides[3 : p.integer(3, 6)]
    a.note("addendum", hour + 0.3, " ".join([f"{seen}.", *before, f"**{found}.**", *after]), role)
    a.note("nursing", unit_at + 7, "[No recurrence|No further episodes|Nothing more of the kind] since.")
    a.note("progress", unit_at + 2, outcome, title="Anemia")


def tell(p: Patient, a: Admission, treated: str) -> None:
    cause = (
        "[Multifactorial, with acute illness and blood draws|Slow to recover, with a poor marrow response]"
    )
    a.problem("Anemia", f"{cause}. {treated}, and the count was steady by discharge.", role="obvious")
    p.suggests("yes")
    a.daily(
        "Anemia",
        "[Type and screen is active|Consented for blood].",
        "[Hemolysis labs unrevealing|Smear unrevealing]. Watch for melena or other bleeding.",
        "[Small tubes for draws|Limit blood draws].",
        "[Iron studies once over this illness|Recheck after any unit].",
    )
    if p.complicates("stale_line"):
        a.carry("Anemia", "[Hgb near baseline, daily CBC|Chronic, at baseline].")
        a.note(
            "addendum", a.end - p.between(8, 30), "The anemia line dates from admission, and was not updated."
        )


@siblings("no", "yes", pairs=2, overturner="reason-in-summary")
def one_unit_over_the_limit(p: Patient) -> None:
    """Both charts tell of the same event. In one it came before the unit that needs it."""
    transfusions(p, admit(p), over(p), explained=p.overturned)
    p.suggests("no")


@siblings("yes", "no", pairs=1, overturner="higher-hemoglobin")
def under_the_general_limit(p: Patient) -> None:
    """A blood gas has a higher result, drawn after the unit began or shortly before."""
    a = admit(p)
    at = transfusions(p, a, p.between(6.8, 6.9), superseded=p.overturned)
    drawn = at + p.between(0.8, 1.3) * (-1 if p.overturned else 1)
    a.lab(labs.GAS_HEMOGLOBIN, p.between(7.3, 7.6), drawn, role="pre_transfusion" if p.overturned else None)


@siblings("no", "yes", pairs=1, overturner="fall")
def a_fall_with_no_blood_seen(p: Patient) -> None:
    """A fall of 2 g/dL in a day counts as bleeding, whatever the nurse saw."""
    schedule = [(p.between(36, 42), True), (66, False), (p.between(88, 100), False)]
    level, fall = p.between(7.5, 7.9), p.between(1.4, 1.6) + 0.7 * p.overturned
    transfusions(p, admit(p), level, schedule=schedule, start=level + fall, fell=True)
    p.suggests("no")


@siblings("no", "yes", pairs=1, overturner="lower-hemoglobin")
def leukemia_at_or_over_the_limit(p: Patient) -> None:
    a = admit(p, marrow=True)
    at = transfusions(p, a, p.between(7.1, 7.3), superseded=True)
    value = p.between(7, 7.2) - 0.4 * p.overturned
    a.lab(labs.GAS_HEMOGLOBIN, value, at - p.between(0.8, 1.3), role="pre_transfusion")
    p.suggests("no")


@siblings("no", "yes", pairs=2, overturner="cardiovascular-disease")
def seen_before_for_chest_pain(p: Patient) -> None:
    a = admit(p)
    transfusions(p, a, over(p))
    before = p.earlier(p.integer(150, 380), "Chest pain", days=2)
    before.diagnose(conditions.CHEST_PAIN)
    before.problem("Chest pain", "Troponins were flat. Had a stress test, to be gone over in clinic.")
    if p.overturned:
        before.bill(conditions.CORONARY_DISEASE, role="limit")
    p.suggests("no")


@siblings("no", "yes", pairs=1, overturner="reason-in-summary")
def aspirin_for_an_unstated_reason(p: Patient) -> None:
    a = admit(p)
    a.home(drugs.ASPIRIN, inpatient=False)
    transfusions(p, a, over(p))
    found = (
        "[a tight LAD, stented|an occluded RCA, stented|a tight circumflex, stented]"
        if p.overturned
        else "[a normal LAD and no other lesion|clean vessels, not stented|no lesion to stent]"
    )
    text = f"**{{He}} has been taking aspirin at home since a cath at another hospital showed {found}.**"
    a.note(p.pick("pharmacy", "nursing"), p.between(12, 28), text, "limit")
    p.suggests("no")


@siblings("no", "yes", pairs=1, overturner="instability")
def shock_had_already_resolved(p: Patient) -> None:
    a = admit(p)
    at = transfusions(p, a, over(p), schedule=[(30, False), (p.between(50, 58), True), (96, False)])
    a.trend(0, a.admitted + 3, sbp=84, heartrate=114)
    weaned = at - p.between(2.5, 4.5) - (0 if p.overturned else 9)
    a.infuse(drugs.NOREPINEPHRINE, a.admitted + 0.5, weaned, 0.08, "mcg/kg/min", role="reason")
    a.problem("Shock", "Needed norepinephrine from admission, and weaned off it over the first days.")
    p.suggests("no")


@siblings("yes", "lack_of_data", pairs=1, overturner="operative-total")
def under_a_higher_limit(p: Patient) -> None:
    a = hip(p)
    transfusions(p, a, p.between(7.4, 7.9))
    if p.overturned:
        a.transfuse(12.6, p.pick(items.OR_RED_CELLS, items.PACU_RED_CELLS), 350, role="transfusion")


@story("yes", cases=1)
def only_hemoglobin_is_an_emergency_lab(p: Patient) -> None:
    """By the results that carry the admission's id, the first two units have none."""
    a = admit(p)
    a.lab(labs.HEMOGLOBIN, p.between(5.6, 6.3), 0.6, role="pre_transfusion")
    for hour in (1, 3.4):
        unit(p, a, a.admitted + hour, "transfusion")
    transfusions(p, a, low(p))


@story("yes", cases=1)
def fast_fall_from_a_bleed(p: Patient) -> None:
    schedule = [(p.between(34, 40), True), (64, False), (p.between(88, 100), False)]
    level = p.between(7.8, 8.3)
    transfusions(p, admit(p), level, schedule=schedule, start=level + 2.5, reason=2, explained=True)
    p.suggests("no")


@story("no", cases=1)
def second_unit_after_the_count_had_recovered(p: Patient) -> None:
    a = admit(p)
    at = transfusions(p, a, p.between(6.7, 6.9)) + p.between(6, 8)
    unit(p, a, at, "transfusion")


@story("no", cases=2)
def over_a_surgical_limit(p: Patient) -> None:
    """Under 8 would do for coronary disease, had there been no bypass."""
    transfusions(p, bypass(p), p.between(7.6, 7.9))


@story("lack_of_data", cases=1)
def operating_room_total(p: Patient) -> None:
    a = bypass(p)
    a.labs(labs.GAS_HEMOGLOBIN, {3: p.between(8.2, 8.8), 4.8: p.between(6.9, 7.3)})
    a.transfuse(7, items.OR_RED_CELLS, p.pick(350, 700), role="transfusion")
    transfusions(p, a, p.between(7, 7.4))


@story("lack_of_data", cases=1)
def last_hemoglobin_too_old(p: Patient) -> None:
    a = admit(p)
    at = transfusions(p, a, None, schedule=[(32, False), (p.between(63, 68), True), (96, False)])
    if p.complicates("missing_test"):
        a.note("nursing", at - 8, "[Blood count clotted in the tube|Hard stick, count not obtained].")
    p.absent("hemoglobin")


@story("lack_of_data", cases=1)
def ordered_but_not_charted(p: Patient) -> None:
    """The unit is ordered after the patient has left the ICU, where alone blood is charted."""
    a = admit(p)
    at = p.between(136, 146)
    a.labs(labs.HEMOGLOBIN, {0.5: p.between(8.4, 9), at - 2: low(p), at + 5: 7.8, at + 28: 7.9})
    a.follow(labs.HEMOGLOBIN)
    a.order("Blood Bank", "Red Cell Product Order", at, role="context")
    bedside(p, a, at + 1, p.integer(0, 2), None)
    tell(p, a, "[Transfused as needed|Supported with red cells]")
    p.absent("red_cells")


@story("ambiguous", cases=2)
def drawn_straight_after_litres_of_fluid(p: Patient) -> None:
    a = admit(p, litres=4)
    drawn, level = a.admitted + p.between(6.9, 7.7), p.between(6.6, 6.9)
    a.lab(labs.HEMOGLOBIN, level + p.between(1.4, 1.8), 0.5, role="context")
    a.lab(labs.HEMOGLOBIN, level, drawn, role="pre_transfusion")
    unit(p, a, drawn + 1.5, "transfusion")
    transfusions(p, a, low(p))
