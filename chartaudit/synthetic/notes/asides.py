"""Consultations, procedures, stale lines and corrections that decide nothing, so that none is a clue."""

# ruff: noqa: E501
from chartaudit.synthetic.admission import Admission, Kind
from chartaudit.synthetic.notes import facts
from chartaudit.synthetic.notes.pen import Pen, worded
from chartaudit.synthetic.patient import Patient

# fmt: off
# A title, the line that is copied forward, and what turns out to be so.
STALE = (
    ("Outside records", "[Requested from|Waiting on the fax from|Still to come from] {his} [previous clinic|old practice|former PCP].",
     "The outside records [came the day they were requested|have been in the paper chart since admission|were scanned under the wrong tab]. [<8-40> pages, now read|Read through today|Gone through this afternoon]."),
    ("Immunization", "[Tetanus booster|Shingles vaccine|Tetanus shot] [overdue|not on file|due], [offer before {he} leaves|to be offered|order at discharge].",
     "[The state registry|The clinic's record|A pharmacy printout] shows the vaccine that we list as due was given <3-11> months ago. [No dose is needed|None ordered|Will not repeat it]."),
    ("Primary care", "[No PCP on file|Has no PCP listed|PCP unknown], [needs one assigned|ask the office to find one|registration to look into it].",
     "{He} [does have a PCP|is in fact followed by Dr. ___|has been with the same practice for <3-15> years]; [registration had an old entry|the face sheet was out of date|the field was left blank on arrival]."),
)
ADDENDA = (
    "[Went over|Rechecked|Read through] the [morning's orders|medication record|day's results] with [the attending|Dr. ___|the senior resident] after rounds. [Nothing further was ordered from that review|The note stands as written|No correction needed].",
    "The [morning note|note above|last note] [names the wrong attending|gives the wrong team pager|lists the wrong room]. [Dr. ___ is covering from today|The board has been corrected|Corrected in the header].",
    "[Left a message for|Sent a note to|Faxed the face sheet to] the outpatient office about this admission. [No reply yet|They will send their last note|Receipt confirmed].",
)
CANNULATION = (
    "[Two|Three] attempts by the nurses [had failed|were unsuccessful|had blown]. [Skin cleaned with chlorhexidine|Prepped in the usual way|Site prepped], and a [20|18|22]g catheter [placed in|advanced into|guided into] the [left|right] [basilic|cephalic|brachial] vein on the [first|second] pass. [Draws and flushes|Good flash, flushes freely|Flushes without swelling]. [Secured and dated|Dressed and labelled|Clear dressing applied]."
)
NUTRITION = (
    "[Screened for length of stay|Seen on a nursing screen|Asked to look at intake]. Weight {kg} kg. Needs are about {kcal} kcal and {protein} g of protein a day. "
    "[Intake has been short of that while in hospital|Meals have been interrupted by tests|Takes perhaps two thirds of that here]. [Suggest a supplement shake with lunch|Will send snacks between meals|Preferences passed to the kitchen], and [a weekly weight|will recheck in <3-5> days|a record of intake]."
)
# Visits that any patient may have: the kind of note, the service, what must be allowed, and its words.
ALLIED: tuple[tuple[Kind, str | None, set[str], str], ...] = (
    ("social work", "Case management", {"opioids", "living"}, "[Coverage was verified|Benefits were checked|The insurer was notified] [for this stay|through the portal|by phone], and [a clinical update was faxed|the next review is in <2-4> days|a reference number is on file]. [The face sheet had an old phone number, now corrected|A parking voucher was left at the desk|The billing office has the current address]."),
    ("therapy", "Occupational therapy", {"ward", "living", "icu_care", "unplanned"}, "[Screened on a nursing referral|Seen for a first look at self-care|Came by to check the room's setup]. [Right|Left|Right] hand dominant. [Tray table and call light moved to that side|A long-handled sponge was left in the room|Built-up grips were left for the utensils]. [Will check back in <2-4> days|Goals to be set at the next visit|Nursing may call us sooner]."),
    ("pharmacy", None, set(), "[Orders were screened for duplicates|Dose times were lined up with the ward's rounds|The bedside bin was checked against the orders]. [A label was reprinted|The cabinet was restocked|An expired cream was sent back], and [the nurse was told|the technician is aware|this was logged]."),
)
# fmt: on


def _stale_result(p: Patient, a: Admission, hour: float) -> tuple[str, str, str] | None:
    pen = Pen(p, a, "addendum", hour)
    free = [lab for lab in facts.WATCHED if pen.free(lab) and lab not in a.measured]
    if not free:
        return None
    lab = min(free, key=lambda lab: p.roll("stale lab", lab.itemid))
    name, rows = facts.WATCHED[lab].lower(), facts.results(pen, 0).get(lab.itemid, [])
    if not rows or rows[0]["value"] == rows[-1]["value"] or rows[0]["storetime"] > a.at(a.rounds[0]):
        return None
    old, new = rows[0]["value"], rows[-1]["value"]
    return (
        "Morning labs",
        f"[Today's|This morning's|Latest] {name} is {old}, [recheck with morning labs|will follow daily|to be repeated].",
        f"The {name} of {old} [in the plan|in today's note|under labs] [is the first one of the stay|was pulled from an old draw|dates from arrival]. [The last was|Most recent is|It is now] {new}.",
    )


def add_asides(p: Patient, a: Admission) -> None:
    dice = p.fork("asides", a.arrival)
    first, span = a.admitted + 3, a.end - a.admitted - 6
    if span < 12 or a is not p.index:
        return
    hours = [first + span * dice.random() for _ in range(2)]
    daytime = [min(a.end - 1, hour + 3) for hour in dice.shuffled(a.rounds)]
    cannulated, consulted, amended = dice.chance(0.35), dice.chance(0.35), dice.chance(0.15)
    if p.hard and a.rounds:
        usable = STALE if "able" in Pen(p, a, "addendum", daytime[0]).allows else STALE[:1]
        title, line, correction = dice.pick(*usable)
        if p.roll("stale result") < 0.75:
            title, line, correction = _stale_result(p, a, daytime[0]) or (title, line, correction)
        a.carry(title, worded(dice, line))
        a.note("addendum", daytime[0], worded(dice, correction))
    for kind, service, needed, words in ALLIED if p.hard else ():
        own = p.fork("allied", kind)
        visits = [a.clock(day, own.between(8.5, 16, 2)) for day in own.shuffled(range(5))]
        fitting = (h for h in visits if first < h < a.end - 1 and needed <= Pen(p, a, kind, h).allows)
        if visit := next(fitting, None):
            a.note(kind, visit, worded(own, words), service=service)
    if amended:
        a.note("addendum", daytime[-1] + 0.5 if daytime else hours[0], worded(dice, dice.pick(*ADDENDA)))
    if cannulated and not a.icu_at(hours[1]):
        a.note(
            "procedure",
            hours[1],
            worded(dice, CANNULATION),
            title="Ultrasound-guided peripheral IV",
            service="IV team",
        )
    if consulted and daytime and {"eats", "weight"} <= Pen(p, a, "consult", daytime[-1]).allows:
        needs = {"kg": round(a.weight), "kcal": round(a.weight / 2) * 50, "protein": round(a.weight)}
        a.note(
            "consult",
            daytime[-1],
            worded(dice, NUTRITION).format(**needs),
            title="Intake",
            service="Nutrition",
        )
