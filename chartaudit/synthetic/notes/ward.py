"""The notes of nurses, pharmacists, social workers and therapists."""

# ruff: noqa: E501
from chartaudit.synthetic.notes import facts, history, plan
from chartaudit.synthetic.notes.pen import Pen, joined, page, part
from chartaudit.synthetic.prose import listed
from chartaudit.synthetic.terms import DOSES_A_DAY
from chartaudit.synthetic.treatments import GIVEN
from chartaudit.synthetic.vocabulary import labs

# fmt: off
CARE = (
    "@able [Alert and oriented|Oriented x3|Awake and appropriate], [uses the call light|makes needs known|pleasant with care].",
    "@icu [Turned|Repositioned|Turned and skin checked] every 2 hours, [heels floated|heels off the bed|wedge in use].",
    "@icu [Monitor alarms checked|Alarm limits reviewed|Leads changed] at [the start of the shift|handover|the safety check].",
    "@eats [Ate|Took|Finished] [25|50|75|about 60]% of [{his} meal|the tray|the last meal][, tray set up by staff|, no help needed|].",
    "@walks [Up to the bathroom|Out of bed to the chair|Walked in the room] [twice|<3-4> times|once] with [standby help|one assist|supervision].",
    "@able @kidney @infection [Voiding|Voided] [without difficulty|in the bathroom|<2-5> times].",
    "@able @opioids @icu_care [Rates discomfort|Aches from the bed, rated|Soreness rated] <1-3>/10, [better after repositioning|eased by a warm pack|declines anything for it].",
    "[Bathed|Washed|Partial bath given] and [linens changed|gown changed|lotion applied][ with the aide||, mouth care done].",
    "Braden [score |]<15-19>, [barrier cream applied|preventive foam to the sacrum|pressure points checked].",
    "@kin {His} {proxy} [called for an update|visited for <2-3> hours|was in briefly|phoned the desk][, questions passed to the team| and will call again|].",
    "@able [Teaching done on|Went over|Reinforced] [the day's tests|calling before getting up|what {his} pills are for|use of the spirometer][, with teach-back|, needs repeating|].",
    "@icu @life_support @vital_signs [Cuff cycling|Pressures taken|Vitals charted] [hourly|every hour|per unit routine], [cuff site rotated|oximeter probe moved|skin under the probe checked].",
    "@able [Slept|Dozed|Napped] [on and off|between checks|for a few hours], [door closed for quiet|earplugs offered|care clustered].",
    "@able @social [In fair spirits|A little anxious about the stay|Quiet, watching television], [reassurance given|questions answered|likes to be told the plan].",
    "[Bed low and locked|Side rails up x2|Bed in the lowest position], [ID band checked|hourly rounds done|room kept clear].",
)
PHARMACY = (
    "[Profile|Order profile|The active list] [reviewed|screened|checked] on hospital day {day}, dosing weight {weight} kg.",
    "@medication_lists [Sources were|History drawn from|Checked against] [pharmacy fill records|a call to the pharmacy|insurance claims] and the clinic list.",
    "@medication_lists @social [Fills|Gets {his} prescriptions] at [one retail pharmacy|a mail-order pharmacy|the pharmacy near home], in [30|90]-day supplies.",
    "@able @medication_lists [Uses a weekly pill box|Keeps {his} pills in their bottles|Sets a phone alarm for {his} pills].",
)
THERAPY = (
    "[Cleared by the nurse|Nurse agreed to the session|Chart reviewed and nurse consulted] [beforehand|before the visit|first].",
    "@walks [Supine to sit|Bed mobility] with [supervision|the rail|minimal help], sit to stand with [contact guard|standby assist|minimal assist].",
    "@walks [Walked|Ambulated|Covered] <4-16>0 feet with [a rolling walker|hand-held assist|contact guard], [one standing rest|slow cadence|short steps].",
    "@walks [Sitting balance good, standing fair|Steady once upright|Mild sway on turning].",
    "@able [Taught|Practiced|Went through] [ankle pumps and quad sets|seated leg raises|pacing and rest breaks], <8-12> repetitions.",
    "[Session lasted|Treatment time|Time spent:] <18-42> minutes.",
    "[Left with|Ended with] [lines intact and the nurse aware|the bed low and the nurse informed|all lines as found].",
)
SOCIAL = (
    "[Chart reviewed|Record reviewed|Case screened] and [discussed at rounds|discussed with the nurse|raised with the team] on hospital day {day}.",
    "@kin [Main contact is|First call goes to|The number on file is for] {his} {proxy}[, confirmed today|, who is local|].",
    "@able @social [No trouble paying for food or heat|Reports no money worries|Housing is secure].",
    "@able @kin @home [{His} {proxy} can drive {him} home|Has a ride for discharge|Will need a taxi voucher].",
    "[Contact card left|Card left at the bedside|Number left with the unit].",
)
# fmt: on


def _said(pen: Pen, lines: tuple[str, ...], count: int, *more: str) -> str:
    stock = pen.some(lines, count)
    text = " ".join(pen.mingled([*stock[:1], *more, *stock[1:]], pen.passages))
    return text.replace("{day}", str(max(1, pen.day))).replace("{weight}", f"{pen.a.weight:.0f}")


def nursing(pen: Pen) -> str:
    shift = "0700-1900" if 7 < pen.time.hour < 20 else "1900-0700"
    signs = facts.vitals(pen, max(0, pen.hour - 2))
    routine = {
        facts.named(d): None
        for _, d, event in pen.a.given_between(pen.hour - 12, pen.hour)
        if event in GIVEN and d.frequency in DOSES_A_DAY and pen.free(d) and facts.notable(d)
    }
    given = list(routine)[:5] if "medication_lists" in pen.open else []
    drawn = [
        hour
        for hour, draw in pen.a.results_between(pen.hour - 12, pen.hour)
        if labs.MCV in draw and not pen.a.in_ed(hour)
    ]
    events = [
        *facts.moves(pen, 12),
        pen.word("[Scheduled doses included|Routine medications included|Gave scheduled] ")
        + f"{listed(given)}."
        if given
        else "",
        *facts.doses(pen, 12),
        *(
            pen.word("[Labs drawn|Blood sent|Phlebotomy came] ") + f"at {pen.a.at(hour):%H:%M}."
            for hour in drawn[-1:]
        ),
        pen.word(f"[IV|Peripheral line|PIV], {plan.access(pen)}, [flushes well|patent|dressing intact]."),
    ]
    return page(
        (f"NURSING NOTE {shift}", f"Nursing shift summary, {shift}", f"RN note, {shift}")[pen.style],
        f"{('Admitted with', 'Situation: here with', 'Reason for stay:')[pen.style]} {facts.complaint(pen)}."
        + (signs and f"\nVS: {signs}"),
        _said(pen, CARE, 6, *events),
        pen.word("[Report given to the oncoming nurse|Handed over at the bedside|Continue the plan of care].")
        + "\n___, RN",
    )


def pharmacy(pen: Pen) -> str:
    return page(
        ("PHARMACY NOTE", "Clinical pharmacy review", "Pharmacist's note")[pen.style],
        joined(facts.one_liner(pen), facts.allergies(pen), by="\n"),
        "" if pen.told else facts.drug_list(pen),
        part("Comments", _said(pen, PHARMACY, 3, *facts.doses(pen, 24))),
        "___, PharmD",
    )


def therapy(pen: Pen) -> str:
    service = next((entry.service for entry in pen.told if entry.service), "Physical therapy")
    signs = facts.vitals(pen)
    lines = THERAPY if service.lower() == "physical therapy" else (THERAPY[0], *THERAPY[-2:])
    return page(
        f"{service.upper()} {('EVALUATION', 'NOTE', 'VISIT')[pen.style]}",
        joined(facts.one_liner(pen), history.household(pen)),
        signs and f"At rest: {signs}",
        # What a passage says of the patient's strength must stand alone.
        part("Session", _said(pen, tuple(line for line in lines if not (pen.told and "@walks" in line)), 7)),
        f"___, {service}",
    )


def social_work(pen: Pen) -> str:
    service = next(
        (entry.service for entry in pen.told if entry.service),
        "Social work" if pen.told else "Case management",
    )
    insurance = pen.p.life.insurance.replace("Other", "a commercial plan")
    return page(
        f"{service.upper()} {('ASSESSMENT', 'NOTE', 'INITIAL SCREEN')[pen.style]}",
        joined(facts.one_liner(pen), history.household(pen), f"Insured by {insurance}. Speaks {{language}}."),
        _said(pen, SOCIAL, 5),
        f"___, {service}",
    )
