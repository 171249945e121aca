"""Was a bleed on an oral anticoagulant reversed with the right agent and dose, in time?"""

from chartaudit.synthetic.admission import Admission, Kind
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.record import Row
from chartaudit.synthetic.stay import NEURO_ICU
from chartaudit.synthetic.story import siblings, story
from chartaudit.synthetic.terms import Drug
from chartaudit.synthetic.vocabulary import conditions, drugs, exams, items, labs, procedures

DABIGATRAN = Drug("Dabigatran Etexilate", 150, "mg", "PO", "BID")
KCENTRA = Drug("Kcentra", 2000, "Units", "IV")
IDARUCIZUMAB = Drug("Idarucizumab", 5, "g", "IV")
HEAD_BLEEDS = (
    (
        "Headache", conditions.SUBDURAL_HEMORRHAGE,
        "A day of worsening headache and unsteadiness, with no fall recalled.",
        "Acute [left|right] convexity subdural hematoma, [7|8|9] mm thick, with 2 mm of midline shift.",
    ),
    (
        "Left sided weakness", conditions.INTRACEREBRAL_HEMORRHAGE,
        "Sudden weakness of the left arm and slurred speech [at the table|while watching television].",
        "Acute right [thalamic|putaminal] hemorrhage, [1.8|2.2|2.6] cm across, with a rim of edema.",
    ),
)  # fmt: skip
TITLE = "Anticoagulation"
HELD = "The anticoagulant was [held from admission|stopped on arrival], to be revisited in clinic."
REVERSED = "[Received|Reversed with|Promptly given] Kcentra and vitamin K, and the INR came down."
CONSULTED = 3.0
"""The hour at which the specialist sees everyone."""
# None of these bears on what was given on arrival.
NURSES_SAY = (
    "{He} [refused|declined|would not have] the [compression boots|bath|second IV] at first, and agreed once "
    "it was explained.",
    "[Oozing|A little blood|A spreading bruise] at an old IV site. Held pressure, MD aware, no new orders.",
    "[A pressure in the 80s|A low reading|A systolic of 78] on the machine was from a loose cuff, and was "
    "[normal by hand|fine when repeated|not charted].",
)
DOCTORS_SAY = (
    "{He} [stopped|was off|went without] the blood thinner for a few days [last year|two years ago|last "
    "spring] for [dental work|a cataract|a skin biopsy], and went back on it afterwards.",
    "{His} own doctors [disagree|differ|are not of one mind] on how many weeks to wait before the blood "
    "thinner is started again.",
    "Would [ask hematology about|think about|discuss] [Kcentra|PCC|a concentrate] for any new bleed from "
    "here on, weighing the risk of a clot.",
    "Went over the risk of [a clot|a stroke|an embolus] while {he} is off the blood thinner, which is "
    "[the lesser danger for now|small over a few weeks|accepted for now].",
)


def arrive(p: Patient, complaint: str, drug: Drug, inr: float, *, ed: float, emar: bool = True) -> Admission:
    """An admission of someone whose list has an anticoagulant, which is held."""
    p.reserve("anticoagulation", "blood", "vital_signs", "imaging", "clots", "goals_of_care", "life_support")
    p.age = p.integer(64, 88)
    a = p.admit(complaint, days=p.between(5, 8), ed=ed, emar=emar)
    a.home(drug, inpatient=False, discharge=False, role="anticoagulant")
    a.lab(labs.INR, inr, 0.4, delay=0.4, role="anticoagulant")
    a.panel(0.4, {labs.PT: inr * 11.2, labs.PTT: 58 if drug == DABIGATRAN else 27 + 3.5 * inr})
    p.history(conditions.ATRIAL_FIBRILLATION, conditions.HYPERTENSION)
    a.bill(conditions.ON_ANTICOAGULANT)
    a.write("hpi", f"[Takes|On|Is prescribed] {named(drug)} for atrial fibrillation.")
    for line in p.shuffled(NURSES_SAY)[:2]:
        a.note("nursing", p.between(26, 70), line)
    for line in p.shuffled(DOCTORS_SAY)[:3]:
        a.note("progress", p.between(26, 90), line, title=TITLE)
    a.daily(
        TITLE, *p.shuffled([f"[Hold|Holding|Off] {named(drug)}.", "Boots only for now.", "No restart yet."])
    )
    return a


def named(drug: Drug) -> str:
    return drug.name.split()[0].lower()


def head(
    p: Patient, drug: Drug, inr: float, *, ed: float | None = None, emar: bool = True
) -> tuple[Admission, float]:
    """An intracranial bleed, and the hour of the scan that shows it."""
    complaint, condition, history, impression = p.pick(*HEAD_BLEEDS)
    a = arrive(p, complaint, drug, inr, ed=ed or p.between(5.5, 7), emar=emar)
    a.icu(unit=NEURO_ICU)
    a.diagnose(condition)
    a.write("hpi", history)
    a.image(exams.CT_HEAD, scan := p.between(0.5, 0.9), impression, delay=0.1, role="severity")
    for hour in (7, 19, 44) if p.complicates("many_events") else (19,):
        later = hour + p.between(0, 3)
        a.image(exams.CT_HEAD, later, "The hemorrhage is [unchanged|stable in size].", summarised=hour == 19)
    a.problem(condition.name, "Neurosurgery advised against an operation. The exam held steady.")
    a.daily(
        condition.name, "[Hourly|Frequent] checks, head up.", "Exam unchanged.", "Checks can be spaced out."
    )
    advice = "No operation is needed [at present|for now]. Keep the systolic under [140|160], and scan again."
    a.note("consult", CONSULTED, advice, title=condition.name, service="Neurosurgery")
    return a, scan


def gut(
    p: Patient, drug: Drug, inr: float, history: str, hemoglobin: dict[float, float], usual: float = 12.8
) -> Admission:
    """A gastrointestinal bleed, in a patient whose `usual` hemoglobin was last seen in clinic."""
    a = arrive(p, "[GI bleed|Blood in stool]", drug, inr, ed=p.between(2.5, 3.2))
    a.icu()
    a.diagnose(conditions.GI_BLEED)
    a.write("hpi", history)
    p.usual(labs.HEMOGLOBIN, usual)
    p.clinic_lab(labs.HEMOGLOBIN, usual, p.day(-p.integer(20, 80)), role="severity")
    a.labs(labs.HEMOGLOBIN, hemoglobin, role="severity")
    a.follow(labs.HEMOGLOBIN, start=26)
    a.course(drugs.PANTOPRAZOLE, 1.5, 72)
    a.daily("GI bleed", "[Serial counts|Trend the count], two IVs.", "Count is holding.", "Advance the diet.")
    advice = "Keep a current type and screen, and [call us|page the fellow] for any change."
    a.note("consult", CONSULTED, advice, title="GI bleed", service="Gastroenterology")
    return a


def shocked(p: Patient, drug: Drug, inr: float) -> Admission:
    history = "Black, then maroon, stools since the night before, and nearly fainted on standing."
    a = gut(p, drug, inr, history, {0.4: p.between(7.1, 7.9), 9: p.between(8.3, 8.7), 22: p.between(8.6, 9)})
    a.triage(sbp=p.integer(76, 86), dbp=48, heartrate=p.integer(112, 128), acuity=1, role="severity")
    a.diagnose(conditions.BLOOD_LOSS_ANEMIA)
    for hour in (0.3, 1.5):
        a.transfuse(a.admitted + hour)
    a.operate(procedures.UPPER_ENDOSCOPY, 12)
    a.problem("GI bleed", "Given two units of red cells. Endoscopy found a [duodenal|gastric] ulcer.")
    return a


def spotting(p: Patient, drug: Drug, inr: float, usual: float = 12.8) -> Admission:
    history = "[Three|Two] stools with bright red blood. No pain or vomiting."
    counts = {0.4: p.between(12, 12.5), 9: p.between(11.3, 11.9), 22: p.between(11.1, 11.7)}
    a = gut(p, drug, inr, history, counts, usual)
    a.problem("GI bleed", "Thought to be diverticular. No red cells were needed. Colonoscopy to follow.")
    if p.complicates("many_events"):
        for hour in (0.7, 1.7, 2.2):
            a.vitals(hour + p.between(0, 0.2, 2), sbp=p.integer(93, 106), dbp=p.integer(55, 64))
    return a


def by_weight(p: Patient, units_a_kg: int) -> Drug:
    return KCENTRA.but(round(min(p.weight, 100) * units_a_kg, -1))


def noted(a: Admission, name: str, at: float) -> None:
    text = f"[Received|Was given|Got] {name} IV."
    a.note("ed" if a.in_ed(at) else "nursing", 0 if a.in_ed(at) else at, text)


def reverse(a: Admission, agent: Drug, ordered: float, given: float) -> Row:
    noted(a, agent.name, given)
    a.prescribe(agent, ordered, ordered + 8)
    return a.give(agent, given, role="reversal")


def vitamin_k(p: Patient, a: Admission, at: float, later: dict[float, float]) -> None:
    a.give(drugs.VITAMIN_K, given := at + p.between(0.1, 0.3), role="reversal")
    noted(a, "vitamin K", given)
    clotting(a, later)


def clotting(a: Admission, inrs: dict[float, float]) -> None:
    for hour, inr in inrs.items():
        a.panel(hour, {labs.INR: inr, labs.PT: inr * 11.2})


def plasma(a: Admission, ml: float, bags: int, after: float = 0.2) -> None:
    a.order("Blood Bank", "Frozen Plasma Product Order", a.admitted + after - 0.5)
    for bag in range(bags):
        a.transfuse(a.admitted + after + 0.6 * bag, items.PLASMA, round(ml / bags), 0.5, role="reversal")


def told(a: Admission, text: str) -> None:
    a.problem(TITLE, f"{text} {HELD}", role="obvious")


def copied(p: Patient, a: Admission, line: str, end: float | None = None) -> None:
    if p.complicates("stale_line"):
        a.carry(TITLE, line, end=end)


def explained(p: Patient, a: Admission, at: float, seen: str, meant: str, role: str = "reasoning") -> None:
    """What came up and what was made of it: together, or in a nurse's note and a doctor's."""
    kinds: tuple[Kind, Kind] = ("admission" if at < a.admitted + 0.5 else "pharmacy", "progress")
    kind = p.pick(*kinds)
    if p.complicates("split_fact"):
        a.note("nursing", max(at, a.admitted), seen, role)
        a.note(kind, at, meant, role, None if kind == "pharmacy" else TITLE)
    else:
        a.note(kind, at, f"{seen} {meant}", role, None if kind == "pharmacy" else TITLE)


def concentrate(p: Patient) -> str:
    return "4F-PCC" if p.complicates("other_words") else "Kcentra"


@siblings("no", "yes", pairs=1, overturner="reason-or-dispute")
def vitamin_k_alone(p: Patient) -> None:
    a, scan = head(p, drugs.WARFARIN, p.between(2.5, 3.7))
    vitamin_k(p, a, scan + 0.5, {8: p.between(2, 2.3), 20: p.between(1.5, 1.7), 44: 1.2})
    told(a, "The INR was raised. [Reversed with|Treated with] IV vitamin K in the ED, and it came down.")
    copied(p, a, "INR [reversed|treated] in the ED.")
    agent = concentrate(p)
    card = "no red cells, and no fractions" if p.overturned else "no red cells, and fractions are allowed"
    echo = "a mobile LV thrombus last week" if p.overturned else "an LV thrombus years ago, gone since"
    view = "would rather do without" if p.overturned else "see no bar to"
    seen = p.each(f"Jehovah's Witness. {{His}} signed card reads {card}.", f"Echo from ___ shows {echo}.")
    meant = p.each(
        f"As {agent} is a plasma fraction, we went over the card and the scan. {{He}} follows it all, "
        "and [stands by|would not change|keeps to] what {he} signed.",
        f"With that echo, the attending and neurosurgery {view} [clotting factors|a factor concentrate].",
    )
    explained(p, a, 2, seen, meant)
    p.absent("concentrate")


@siblings("no", "yes", pairs=2, overturner="reason-or-dispute")
def ordered_at_once_and_given_late(p: Patient) -> None:
    drug = p.each(drugs.WARFARIN, drugs.APIXABAN)
    a, scan = head(p, drug, p.each(p.between(2.4, 3.6), 1.3))
    given = scan + p.between(2.2, 2.35, 2)
    reverse(a, by_weight(p, p.each(25, 50)), scan + 0.4, given)
    if drug == drugs.WARFARIN:
        vitamin_k(p, a, scan + 0.5, {given + 1: 1.3, 20: 1.2})
    told(a, p.each(REVERSED, "[Received|Reversed with] Kcentra in the ED for apixaban."))
    copied(p, a, "Reversed [on arrival|straight after the scan|promptly].")
    agent = concentrate(p)
    worry = f"In the ED {{he}} was [frightened|uneasy|worried] that {agent} could cause a stroke"
    if p.overturned:
        seen = f"{worry}, and would not have it before talking with {{his}} {{proxy}}."
        meant = "The bag was ready early, and was hung once {he} [had made that call and agreed|said yes]."
    else:
        seen = f"{worry}, but agreed on the spot and then talked with {{his}} {{proxy}}."
        meant = "The bag was made up in the main pharmacy, and was hung once it [came up|was sent over]."
    explained(p, a, given + 0.3, seen, meant)
    p.suggests("yes")


@siblings("yes", "lack_of_data", pairs=2, overturner="not-on-treatment")
def not_on_a_treatment_dose(p: Patient) -> None:
    """The summary repeats the list that came with the patient."""
    drug = p.each(drugs.APIXABAN, drugs.RIVAROXABAN)
    a, scan = head(p, drug, p.between(1.1, 1.2))
    reverse(a, by_weight(p, 50), scan + 0.4, scan + p.between(1.6, 1.9, 2))
    told(a, f"[Received|Reversed with] Kcentra in the ED for {named(drug)}.")
    name = p.each("Eliquis", "Xarelto") if p.complicates("other_words") else named(drug)
    copied(p, a, f"Bled on {named(drug)}, [per the list from home|by the triage list].")
    if p.overturned:
        seen = f"The drugstore last filled {name} [seven|five|nine] months ago, for thirty days."
        meant = f"{{He}} now tells us that {{he}} gave up {name} over the price, and has had none for months."
    else:
        seen = f"The drugstore last filled {name} [seven|five|nine] days before {{he}} came, for thirty days."
        meant = f"{{He}} now tells us that {{he}} nearly gave up {name} over the price, but has missed none."
    explained(p, a, p.between(30, 60), seen, meant, "anticoagulant")


@siblings("no", "yes", pairs=2, overturner="low-pressure")
def minor_bleed_reversed(p: Patient) -> None:
    a = spotting(p, drugs.WARFARIN, p.between(2.4, 3.6))
    low, fair = p.integer(78, 86), p.integer(92, 98)
    a.vitals(
        p.between(1.05, 1.3, 2), sbp=low if p.overturned else fair, dbp=52, heartrate=104, role="severity"
    )
    reverse(a, by_weight(p, 25), 1.4, p.between(3.4, 4.1))
    vitamin_k(p, a, 1.5, {6: 1.2, 22: 1.1})
    told(a, REVERSED)
    copied(p, a, "[Hemodynamically stable|Pressures are stable], INR reversed.")


@siblings("no", "yes", pairs=1, overturner="blood-loss")
def major_only_against_the_clinic_count(p: Patient) -> None:
    """The counts of the stay are the same in both, and look mild."""
    a = spotting(p, drugs.WARFARIN, p.between(2.4, 3.6), 14.7 if p.overturned else 12.8)
    reverse(a, by_weight(p, 25), 1.4, p.between(3.4, 4.1))
    vitamin_k(p, a, 1.5, {6: 1.2, 22: 1.1})
    told(a, REVERSED)
    copied(p, a, "[Hemodynamically stable|Pressures are stable], INR reversed.")


@siblings("yes", "no", pairs=1, overturner="reversed-after-all")
def minor_bleed_billed_as_blood_loss(p: Patient) -> None:
    a = spotting(p, drugs.WARFARIN, p.between(2.4, 3.2))
    a.bill(conditions.BLOOD_LOSS_ANEMIA)
    vitamin_k(p, a, 1.5, {22: 1.5})
    told(a, "Kcentra was discussed in the ED and not given. The INR came down after vitamin K.")
    copied(p, a, "Vitamin K in the ED, [no Kcentra|PCC not needed].")
    if p.overturned:
        plasma(a, 560, 2, after=p.between(0.2, 0.6))
    p.absent("concentrate")


@siblings("no", "ambiguous", pairs=1, overturner="reason-or-dispute")
def consultants_disagreed(p: Patient) -> None:
    a, _ = head(p, drugs.WARFARIN, p.between(2.3, 2.8))
    clotting(a, {20: 2.1, 60: 1.6})
    a.write("pmh", "Mechanical mitral valve")
    told(a, "The INR drifted down over the first days.")
    copied(p, a, "Follow the INR, [consultants' notes seen|appreciate recommendations].")
    agent = concentrate(p)
    wanted = f"We [want|ask for|urge] {agent} now, whatever the risk to the valve."
    a.note("consult", CONSULTED, wanted, "reasoning", service="Neurosurgery")
    if p.overturned:
        view = f"This valve clots readily, and we [would not give|advise against|cannot support] {agent}."
    else:
        view = f"This valve clots readily, but we [would still give|also advise|can support] {agent}."
    after = "[Spoke with|Called|Heard from] both services again, and their advice is as before."
    a.note("consult", CONSULTED + 1.5, view, "reasoning", "Valve", "Cardiology")
    a.note("progress", 24, after, "reasoning", TITLE)
    p.absent("concentrate")


@story("yes", cases=1)
def warfarin_reversed_at_once(p: Patient) -> None:
    inr, agent = p.pick((2.7, by_weight(p, 25)), (4.6, by_weight(p, 35)), (3.1, KCENTRA.but(1500)))
    a, scan = head(p, drugs.WARFARIN, inr)
    reverse(a, agent, scan + 0.4, given := scan + p.between(1.7, 1.92, 2))
    vitamin_k(p, a, scan + 0.5, {given + 1: 1.3, 20: 1.2})
    told(a, REVERSED)
    copied(p, a, "Reversed [on arrival|in the ED].")


@story("yes", cases=1)
def direct_anticoagulant_reversed_in_shock(p: Patient) -> None:
    p.era = "2017 - 2019"
    drug, agent = p.pick((DABIGATRAN, IDARUCIZUMAB), (drugs.APIXABAN, KCENTRA))
    a = shocked(p, drug, 1.4)
    reverse(a, agent, 1, p.between(3.3, 3.8))
    told(a, f"Given the recent dose and the size of the bleed, received {agent.name}.")
    copied(p, a, "Reversed [on arrival|on day one].")


@story("yes", cases=1)
def large_bleed_that_had_stopped(p: Patient) -> None:
    history = "Several large maroon stools, and tired since. Sent in by the office."
    a = gut(p, drugs.APIXABAN, 1.2, history, {0.4: p.between(9.5, 9.9), 9: 9.7, 22: 9.8})
    a.diagnose(conditions.BLOOD_LOSS_ANEMIA)
    told(a, "The hemoglobin was three points below usual. No reversal agent was given.")
    copied(p, a, "GI bleed on apixaban, [not reversed|no PCC given].")
    seen = "{He} last saw blood [three|four|five] days before coming in, and has had brown stool since."
    explained(
        p, a, 2, seen, "The exam showed brown stool, so this [was over|had ended|had run its course] at home."
    )
    p.absent("concentrate")
    p.suggests("no")


@story("yes", cases=1)
def plasma_when_there_was_no_concentrate(p: Patient) -> None:
    p.era = "2017 - 2019"
    a, scan = head(p, drugs.WARFARIN, p.between(2.4, 3.2), ed=1.6)
    plasma(a, p.weight * 13, 4)
    vitamin_k(p, a, scan + 0.4, {6: 1.4, 20: 1.2})
    told(a, "Received four units of plasma and vitamin K.")
    copied(p, a, "INR [reversed|treated] with plasma.")
    seen = f"The ED asked for {concentrate(p)} when the scan was read."
    explained(
        p, a, 2.2, seen, "There [was not a vial|was none|were no vials] in the building until the next day."
    )
    p.suggests("no")


@story("no", cases=2)
def given_less_than_was_ordered(p: Patient) -> None:
    p.weight = p.between(78, 98)
    a, scan = head(p, drugs.WARFARIN, p.each(p.between(4.3, 5.5), p.between(2.8, 3.7)))
    dose = reverse(a, ordered := by_weight(p, p.each(35, 25)), scan + 0.4, scan + p.between(0.8, 1.6))
    for detail in p.record.tables["emar_detail"]:
        if detail["emar_id"] == dose["emar_id"] and "dose_given" in detail:
            detail |= {"dose_given": "1000", "product_description": "Kcentra 500 Units Vial"}
        elif detail["emar_id"] == dose["emar_id"]:
            detail["complete_dose_not_given"] = "Yes"
    vitamin_k(p, a, scan + 0.5, {scan + 2.6: 1.9, 20: 1.4, 44: 1.2})
    told(a, REVERSED)
    copied(p, a, f"Kcentra {ordered.dose:g} units [ordered in the ED|written for on arrival].")
    p.suggests("yes")


@story("no", cases=1)
def a_warfarin_dose_for_apixaban(p: Patient) -> None:
    """Prompt and as ordered, but under both the fixed dose and the one by weight."""
    p.weight = p.between(61, 67)
    a, scan = head(p, drugs.APIXABAN, 1.3)
    reverse(a, by_weight(p, 25), scan + 0.4, scan + p.between(0.7, 1.2))
    told(a, "[Received|Reversed with] Kcentra in the ED for apixaban.")
    copied(p, a, "Reversed [on arrival|straight after the scan|promptly].")
    p.suggests("yes")


@story("no", cases=1)
def plasma_for_a_direct_anticoagulant(p: Patient) -> None:
    p.era = "2017 - 2019"
    a = shocked(p, p.pick(DABIGATRAN, drugs.RIVAROXABAN), 1.7)
    plasma(a, p.weight * 12, 3)
    vitamin_k(p, a, 1.2, {9: 1.6, 22: 1.3})
    told(a, "Given the recent dose and a raised INR, [was reversed|had reversal] on reaching the ICU.")
    copied(p, a, "INR [reversed|treated] with plasma.")


@story("lack_of_data", cases=1)
def dispensed_with_no_record_of_giving(p: Patient) -> None:
    a, scan = head(p, drugs.APIXABAN, 1.3, emar=False)
    a.prescribe(KCENTRA, scan + 0.4, role="context")
    a.dispense(KCENTRA, scan + 0.7, role="context")
    told(a, "Kcentra was [requested|ordered] in the ED for apixaban.")
    copied(p, a, "Kcentra [per the ED|written for in the ED].")
    p.complicates("silent_source", always=True)
    p.suggests("yes")


@story("lack_of_data", cases=1)
def reversed_elsewhere_with_no_details(p: Patient) -> None:
    a, _ = head(p, drugs.RIVAROXABAN, 1.3)
    a.write("hpi", "Seen first at ___, and sent here for neurosurgical care.")
    told(a, "Was reversed at ___ before transfer.")
    copied(p, a, "Reversed [before transfer|at the first hospital].")
    seen = "The papers from the first hospital have no medication sheet."
    meant = "Nobody there [could say|could tell us|could find] what {he} was given, how much or when."
    explained(p, a, 2, seen, meant, "reversal")
    p.suggests("yes")
