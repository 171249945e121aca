"""After an opioid overdose, was acute care suitable, and was anything done to prevent another?"""

# ruff: noqa: E501
from typing import Unpack

from chartaudit.synthetic.admission import Admission, Kind
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.stay import StayOptions
from chartaudit.synthetic.story import siblings, story
from chartaudit.synthetic.terms import Condition, Drug, Item
from chartaudit.synthetic.vocabulary import conditions, drugs, exams, items, labs

# fmt: off
PILL_POISONING = Condition("Oxycodone overdose", "96509 Poisoning by other opiates and related narcotics", "T402X1A Poisoning by other opioids, accidental (unintentional), initial encounter")
FENTANYL_POISONING = Condition("Fentanyl overdose", "96509 Poisoning by other opiates and related narcotics", "T404X1A Poisoning by other synthetic narcotics, accidental (unintentional), initial encounter")
COUNSELLING = Condition("Drug counselling", "V6542 Counseling on substance use and abuse", "Z7151 Drug abuse counseling and surveillance of drug abuser")
ANOXIC_INJURY = Condition("Anoxic brain injury", "3481 Anoxic brain damage", "G931 Anoxic brain damage, not elsewhere classified")
OPIOIDS = (
    (conditions.HEROIN_POISONING, "[injecting|snorting] heroin"),
    (PILL_POISONING, "taking [a handful of|several crushed] oxycodone tablets bought on the street"),
    (FENTANYL_POISONING, "using [fentanyl|pills sold as fentanyl]"),
)
# Each has the protocol's words, and none is a measure.
NEAR_MISSES: tuple[tuple[Kind, str], ...] = (
    ("nursing", "[Naloxone|Narcan|Rescue naloxone] is [kept in the room|at the bedside|on the unit's cart] for staff use."),
    ("admission", "State PDMP shows no [Suboxone|buprenorphine] fills [this month|in the last 30 days|in recent weeks]."),
    ("admission", "Was given [buprenorphine|methadone|Suboxone] for a week in a detox unit [four|six|three] years ago."),
    ("ed", "Per EMS, [no Narcan was given before arrival|nobody at the scene had a naloxone kit|no bystander gave naloxone]."),
    ("progress", "[PCP|The outpatient team|Clinic] [to consider naltrexone|could refer to addiction medicine|may wish to discuss take-home naloxone] [at follow-up|after discharge|once {he} is established there]."),
    ("pharmacy", "Our urine opiate screen does not pick up [fentanyl, methadone or buprenorphine|buprenorphine or methadone|fentanyl or Suboxone], which need their own assays."),
    ("nursing", "[Naloxone|Narcan|IV naloxone] to be given by RN if RR under 8. [Parameters reviewed|Reviewed at handoff|Charge RN aware]."),
)
SMALL_TALK = (
    "MD offered {him} [a cream for {his} itching|something to help {him} sleep|a tablet for the cramps], and {he} said [no|not now|{he} would think about it].",
    "Gave {him} a [salt water spray for {his} dry nose|lozenge to keep under the tongue for {his} throat|tube of balm for {his} lips] to take with {him}.",
    "{He} was told that [using again could kill {him}|{he} was lucky to be found|{he} has to stop], and [nodded|said that {he} knows|looked away].",
    "{He} turned down [the flu shot|the shot to prevent clots|a visit from the chaplain] when it was offered.",
)
COURSE = (
    "Came in by ambulance.", "There was no sign of injury.", "Was kept on oximetry at first.",
    "Remembers little of the day.", "Denied any intent to do harm.", "Was fully awake by the next morning.",
)
ERRANDS = (
    "The unit paged me this morning.", "The address on file is current.", "Found {him} in {his} room.",
    "The nurse knows that I came by.", "The form has gone to the office.", "No other request is open.",
)
OFFERS = (
    ("to start {him} on [bupe for OUD|Zubsolv|SL bupe for cravings]",
     "to start {him} on [Zofran for withdrawal nausea|Bentyl for cramps|Imodium for withdrawal diarrhea]"),
    ("{him} [monthly Vivitrol|XR-NTX for OUD|Sublocade]",
     "{him} [Twinrix|IM Toradol for aches|HBV vaccine]"),
    ("{him} [an OD rescue kit, to keep at home|Kloxxado, to carry with {him}|IN reversal spray, to take home]",
     "{him} [Flonase, to keep at home|an inhaler for the cough, to carry with {him}|a spirometer to take home]"),
)
# fmt: on
NALOXONE_DRIP = Item(222021, "Naloxone (Narcan)", "inputevents", "Medications", "mg")
BUPRENORPHINE = Drug("Buprenorphine-Naloxone (8mg-2mg)", 1, "TAB", "SL", "DAILY")
METHADONE = Drug("Methadone", 10, "mg", "PO/NG", "TID")
KIT = "Naloxone Nasal Spray 4 mg [IH|NU] ONCE MR1"
CONCLUDED = "[Accidental opioid overdose|Unintentional opioid toxicity|This was an opioid overdose]"


def arrive(p: Patient, **plan: Unpack[StayOptions]) -> Admission:
    p.reserve("opioids", "alcohol", "social", "vital_signs", "sedation", "life_support")
    p.age = p.integer(24, 61)
    plan.setdefault("days", p.between(3.2, 5))
    plan["ed"] = p.between(4.5, 7)
    a = p.admit("[Overdose|Unresponsive|Overdose, Altered mental status|Found down]", **plan)
    p.ask(stay_id=a.ed_stay_id)
    for kind, text in p.shuffled(NEAR_MISSES)[: 4 if p.hard else 1]:
        a.note(kind, 0 if kind in ("admission", "ed") else a.admitted + p.between(2, 14), text)
    return a


def amid(p: Patient, text: str, remarks: tuple[str, ...]) -> str:
    """The evidence among other remarks, at no set place."""
    others, before = p.shuffled(remarks)[: p.integer(2, 6)], p.integer(0, 4)
    return " ".join([*others[:before], f"**{text}**", *others[before:]])


def naloxone(a: Admission, at: float) -> None:
    a.dispense(drugs.NALOXONE, at - 0.03)
    a.give(drugs.NALOXONE, at, role="acute_care")


def reverse(p: Patient, a: Admission) -> None:
    a.triage(acuity=1, resprate=p.integer(5, 8), o2sat=p.integer(80, 88), role="acute_care")
    naloxone(a, at := p.between(0.1, 0.25, 2))
    a.note(
        "ed", 0, "[Barely breathing|Slow, shallow breaths|Hypopneic] at triage, and given naloxone 0.4 mg IV."
    )
    a.trend(at, a.admitted, resprate=15, o2sat=95)


def relapse(p: Patient, a: Admission, *, unroused: bool) -> None:
    """Breathing slows twice more before a second dose. It recovers in between, unless `unroused`."""
    start, pace = p.between(1.3, 2.8, 2), p.between(0.72, 1, 2)
    readings = ((-0.15, False), (0, True), (0.2, True), (0.4, unroused), (0.7, unroused), (1, True))
    for after, slow in (*readings, (1.3, False)):
        low, usual, pulse = p.integer(6, 8), p.integer(12, 15), p.integer(62, 84)
        rate, role = low if slow else usual, "acute_care" if 0 <= after <= 1 else None
        a.vitals(start + after * pace, resprate=rate, o2sat=82 + rate, heartrate=pulse, role=role)
    naloxone(a, start + 1.1 * pace)
    a.note(
        "ed",
        0,
        "[Grew drowsy again|Got sleepy again|Nodded off] as the naloxone wore off, with RR dipping under 10. Watched on the monitor, and later redosed.",
    )


def overdose(
    p: Patient, *, slow: bool | None = None, presumed: bool = False, **plan: Unpack[StayOptions]
) -> Admission:
    """An overdose with aspiration. `slow` asks for a relapse, and says whether it went untreated."""
    a = arrive(p, **plan)
    poisoning, use = OPIOIDS[2] if presumed else p.pick(*OPIOIDS)
    (a.bill if presumed else a.diagnose)(poisoning)
    a.diagnose(conditions.ASPIRATION_PNEUMONIA)
    a.bill(*p.pick((conditions.OPIOID_DEPENDENCE,), (conditions.OPIOID_DEPENDENCE, COUNSELLING), ()))
    a.write("pmh", "[Opioid use disorder|Opioid misuse for several years]")
    reverse(p, a)
    if again := p.complicates("many_events") or slow is not None:
        relapse(p, a, unroused=bool(slow))
    a.write(
        "hpi",
        f"Found by [a friend|a roommate|a passer-by] with pinpoint pupils, {'possibly ' * presumed}after {use}. Denies any wish to die. "
        f"{'Roused slowly after' if presumed else 'Woke with'} naloxone in the ED{', and needed a second dose' * again}.",
    )
    a.lab(labs.URINE_OPIATE, "NEG" if poisoning is FENTANYL_POISONING else "POS", 2)
    a.image(exams.CHEST_XRAY, 4.3, "[Right lower lobe|Bibasilar] opacity, likely aspiration.")
    a.course(drugs.CEFTRIAXONE, a.admitted + 1)
    cause = "Handled as a presumed overdose" if presumed else CONCLUDED
    a.problem("Aspiration", "[Seen on the first film|Present on arrival], and treated with ceftriaxone.")
    a.problem("Overdose", amid(p, f"{cause}.", COURSE), role="overdose")
    a.daily(
        "Overdose",
        "[Awake this morning|Rouses easily|More alert]. Keep on oximetry, and continue ceftriaxone for the aspiration.",
        "[Aches and sweats|Yawning, with cramps|Restless], mild. [Cough is looser|Chest is clearing|Less sputum].",
        "[Eating again|Up and about|Feels more like {himself}]. Nearing discharge.",
    )
    if p.complicates("other_words"):
        for text in p.shuffled(SMALL_TALK)[:2]:
            a.note("nursing", p.between(a.admitted + 12, a.end - 6), text)
    return a


def summarise(a: Admission, text: str = "", role: str = "obvious") -> None:
    usual = "Withdrawal was [mild|slight|not severe], and the risks of further use were explained."
    a.problem("[Substance use|Opioid use|Ongoing care]", text or usual, role=role)


def drip(p: Patient, a: Admission, end: float) -> None:
    """An infusion in the ICU, which is turned down step by step."""
    a.icu(end=a.end)
    steps = p.integer(5, 8) if p.hard else 1
    start = a.admitted + 0.3
    length = (end - start) / steps
    for n in range(steps):
        rate, role = round(0.05 * (steps - n + 1), 2), "acute_care" if n == steps - 1 else None
        a.infuse(NALOXONE_DRIP, start + n * length, start + (n + 1) * length, rate, role=role)
    a.note(
        "admission",
        0,
        "Drowsy again on reaching the unit, so a naloxone infusion was started.",
        title="Overdose",
    )
    a.carry("Overdose", "Naloxone drip is running. [Wean as RR allows|Turn down by steps].", start, end)
    a.note("nursing", end, "Naloxone drip [weaned to off|turned off|stopped] this shift.")
    a.problem("Sedation", "[Needed|Was kept on] a naloxone infusion in the ICU, which was weaned off.")


def with_kit(p: Patient, a: Admission) -> Admission:
    summarise(a)
    if p.chance(0.4):
        a.write("discharge_medications", KIT, role="measure")
    else:
        a.problem("Overdose", "Was [given|sent home with|handed] a naloxone kit to keep.", role="measure")
    return a


@siblings("no", "yes", pairs=1, overturner="measure-in-summary")
def treatment_offered_and_declined(p: Patient) -> None:
    a = overdose(p)
    summarise(a)
    measure, other = p.each(*OFFERS)
    p.complicates("other_words", always=True)
    a.note(
        p.pick("nursing", "nursing", "pharmacy"),
        a.clock(p.integer(1, 2), p.between(11, 12)),
        f"MD offered {measure if p.overturned else other}, and {{he}} [said no|did not want it|turned it down].",
        "measure",
    )


@siblings("no", "yes", pairs=1, overturner="measure-in-summary")
def social_work_only_for_a_ride(p: Patient) -> None:
    a = overdose(p)
    p.suggests("yes")
    a.order("Consults", "Social Work", at := a.end - p.between(8, 26))
    summarise(a, "Withdrawal was mild. **[Social work was consulted|Social work was involved].**")
    rest = "[That was all that was asked of me, and all that we spoke of|I was there two minutes, and nothing else came up|We spoke of nothing else]."
    if p.overturned:
        rest = "[We went on to what led {him} back to using, and where {he} could get help to stop|I stayed to talk about {his} using, and which day programs would take {him}|Then {he} opened up about the drugs, and we called a program together]."
    errand = p.each("a taxi voucher, as {his} wallet was lost", "a coat and shoes, as {his} own were cut off")
    a.note("social work", at + 3, amid(p, f"Brought {{him}} {errand}. {rest}", ERRANDS), "measure")


@siblings("yes", "no", pairs=3, overturner="slow-breathing")
def naloxone_came_late(p: Patient) -> None:
    p.complicates("many_events", always=True)
    with_kit(p, overdose(p, slow=p.overturned))


@siblings("yes", "no", pairs=3, overturner="late-naloxone")
def sent_home_too_soon_with_a_kit(p: Patient) -> None:
    a = with_kit(p, overdose(p, days=p.between(1.6, 2.2)))
    drip(p, a, a.end - p.between(9, 12))
    before = p.between(1.6, 3) if p.overturned else p.between(5, 7)
    a.give(drugs.NALOXONE.but(0.1), a.end - before, role="acute_care")


@siblings("lack_of_data", "yes", pairs=2, overturner="visit-besides-consultation")
def consultation_only_ordered(p: Patient) -> None:
    a = overdose(p)
    p.suggests("no")
    a.order("Consults", "Social Work", a.end - p.between(24, 30), role="context")
    summarise(a)
    who = "The clerk from admitting sat with {him} to [check {his} address|go over {his} insurance|take a copy of {his} card]"
    if p.overturned:
        who = "The LICSW sat with {him} to [talk about {his} using|go over where {he} can get help to stop|talk through the relapse]"
    a.note("nursing", a.end - p.between(8, 16), f"{who}, and left a number.", "measure")


@siblings("yes", "lack_of_data", pairs=1, overturner="other-cause")
def not_an_opioid_overdose(p: Patient) -> None:
    a = with_kit(p, overdose(p, presumed=True))
    found = "a high level of fentanyl and no other drug, which explains the presentation"
    if p.overturned:
        found = "a high level of [clonidine|tizanidine|baclofen] and no trace of fentanyl or any drug of that class, so the first explains the presentation"
    a.note(
        "addendum",
        a.end - p.between(1, 4),
        f"The outside lab [called|rang|sent word] about the blood from arrival. It has {found}.",
        "overdose",
    )


@story("yes", cases=1)
def buprenorphine_started(p: Patient) -> None:
    a = overdose(p)
    p.suggests("no")
    a.course(BUPRENORPHINE, at := p.between(26, 32), at + 26, role="measure")
    summarise(a, "Withdrawal was managed on the ward. **{He} left on no medication for it.**")
    a.note(
        "progress", at, "Started on sublingual treatment for {his} opioid use disorder.", title="Opioid use"
    )  # fmt: skip
    a.note("nursing", at + 26, "{He} does not like the taste of the new tablet, and wants no more of it.")


@story("yes", cases=1)
def left_against_advice_with_a_kit(p: Patient) -> None:
    a = overdose(p, days=p.between(1.6, 2.2), disposition="AGAINST ADVICE")
    p.suggests("no")
    drip(p, a, a.end - p.between(1.2, 2.5))
    summarise(
        a, "**Left against advice soon after the naloxone infusion came off, before any plan was made.**"
    )
    p.complicates("interacting_exceptions", always=True)
    a.note(
        "nursing",
        a.end - 0.3,
        "At the door I [put in {his} bag|handed {him}|gave {him}] a two-pack of Kloxxado, and showed how they work.",
        "measure",
    )


@story("no", cases=2)
def measures_only_after_an_earlier_overdose(p: Patient) -> None:
    a = overdose(p)
    p.suggests("yes")
    before = p.earlier(p.between(150, 330), "Overdose", days=3)
    before.diagnose(conditions.HEROIN_POISONING, conditions.OPIOID_DEPENDENCE)
    before.give(drugs.NALOXONE, 0.2)
    before.order("Consults", "Social Work", 20)
    before.course(BUPRENORPHINE, 30)
    before.discharge_on(BUPRENORPHINE)
    before.write("discharge_medications", KIT)
    before.problem("Overdose", "Reversed with naloxone. Seen by social work and started on buprenorphine.")
    stale = "Started on [Suboxone|buprenorphine] on ___, and has a naloxone kit."
    summarise(a, f"**{stale}** Withdrawal was mild.")
    if p.complicates("stale_line"):
        a.carry("Opioid use", stale)
    a.note(
        "addendum",
        a.end - p.between(1, 4),
        "The line on {his} treatment [in our problem list|on our sign-out|in the draft summary] was pulled in from the stay before this one. **{He} [stopped bupe and lost the kit months ago|has had neither bupe nor a kit for months|ran out of both long ago], and we have not offered either.**",
        "measure",
    )


@story("no", cases=1)
def methadone_for_pain_alone(p: Patient) -> None:
    a = overdose(p)
    p.suggests("yes")
    a.home(METHADONE.but(5))
    a.course(METHADONE.but(5), 30)
    a.give(Drug("Methylnaltrexone", 12, "mg", "SUBCUT"), 44)
    summarise(a, "**Home methadone was held for a day, and then resumed.**")
    a.note(
        "pharmacy",
        p.between(20, 40),
        "The prescriber says that methadone 5 mg is [only|solely|just] for neuropathic leg pain, and that {he} is in no OTP.",
        "measure",
    )


@story("lack_of_data", cases=1)
def never_woke(p: Patient) -> None:
    a = arrive(p, days=4, disposition="CHRONIC/LONG TERM ACUTE CARE")
    p.suggests("no")
    a.diagnose(conditions.HEROIN_POISONING)
    a.bill(conditions.OPIOID_DEPENDENCE, ANOXIC_INJURY)
    reverse(p, a)
    a.icu(end=a.end)
    a.perform(items.INVASIVE_VENTILATION, a.admitted, a.end)
    a.image(
        exams.MRI_HEAD, 76, "Diffuse cortical and deep gray injury, from severe hypoxia.", summarised=False
    )
    a.write("hpi", "Found pulseless after injecting heroin. Paramedics restored a pulse.")
    a.problem(
        "Overdose",
        "**Opioid overdose. Could not be weaned from the ventilator, and goes to long-term care.**",
        role="obvious",
    )
    a.daily("Overdose", "Not waking.", "No response off sedation.", "Unchanged. Neurology to see.")
    a.note(
        "consult",
        84,
        "Hypoxic-ischemic injury [with no prospect of recovery|from which {he} will not recover|that is severe and permanent].",
        "context",
        service="Neurology",
    )
    a.write("condition", "Activity Status: Bedbound.")
    a.write("instructions", "___", replace=True)


@story("lack_of_data", cases=1)
def summary_is_missing(p: Patient) -> None:
    overdose(p).no_summary()
    p.suggests("no")
    p.absent("summary")


@story("ambiguous", cases=1)
def methadone_for_two_stated_purposes(p: Patient) -> None:
    a = overdose(p)
    p.suggests("yes")
    a.course(METHADONE, 30, role="measure")
    a.discharge_on(METHADONE)
    summarise(a, "**Methadone was started, and is continued at discharge.**")
    p.complicates("split_fact", always=True)
    a.note(
        "progress",
        30,
        "Started methadone 10 mg TID for OUD, and not for pain.",
        "measure",
    )
    a.note(
        "consult",
        34,
        "Methadone was started on our advice for back pain only, and is not for OUD.",
        "measure",
        service="Pain",
    )
