"""The notes that doctors write during a stay."""

# ruff: noqa: E501
import re

from chartaudit.synthetic.notes import facts, history, plan
from chartaudit.synthetic.notes.exam import examination, with_vitals
from chartaudit.synthetic.notes.pen import Pen, joined, page, part
from chartaudit.synthetic.prose import said_once

# fmt: off
SERVICES = {
    "MED": "MEDICINE", "CMED": "MEDICINE", "OMED": "MEDICINE", "NMED": "NEUROLOGY", "NSURG": "NEUROSURGERY",
    "ORTHO": "ORTHOPAEDICS", "CSURG": "CARDIOTHORACIC", "TSURG": "CARDIOTHORACIC", "GU": "UROLOGY",
    "GYN": "OBSTETRICS/GYNECOLOGY", "PSYCH": "PSYCHIATRY",
}
SUBJECTIVE = (
    "@able [Slept|Got|Managed] [about|maybe|roughly] <3-7> hours[, woken for blood draws|, broken by the roommate's alarms| between interruptions|].",
    "@eats [Ate|Finished|Got through] [half of|most of|a little of|about a third of] [dinner|breakfast|last night's tray][, dislikes the food|, without nausea|].",
    "@able @follow_up [Asks|Wants to know|Keeps asking] [how long {he} will be here|what the plan is for today|when the blood draws will stop|what the tests have shown].",
    "@walks [Walked to|Got as far as|Made it to] the [bathroom|door|nurses' station|window] [with the aide|with a nurse|holding the IV pole] [yesterday|last evening|after supper].",
    "@kin @able {His} {proxy} [visited|called|stopped by] [last evening|after work|yesterday afternoon][ and brought clothes| with a list of questions|].",
    "@able [Feels|Says {he} is|Reports being] [tired|stiff from the bed|washed out|bored and tired][ this morning| today|].",
    "@able [Tape is itching at the IV|Finds the room too cold|Bothered by the pump alarms|Sore where blood was drawn].",
    "[Discussed with|Sign-out taken from|Spoke with] [the bedside nurse|night float|the covering intern] at 0<6-7>:<10-55>.",
)
ATTESTATIONS = (
    "[Seen and examined with|Discussed on rounds with|Staffed with] Dr. ___[, attending| this morning|].",
    "[Plan reviewed with|Rounded with|Went over the orders with] [the bedside nurse|the charge nurse|nursing and the pharmacist].",
)
IN_THE_DEPARTMENT = (
    "[Seen in|Roomed in|Evaluated in] [bay|room|bed] <2-34>[ and placed on the monitor|, on the monitor|].",
    "[Sign-out given to|Discussed with|Accepted by] the admitting [resident|team|physician][ by phone|, Dr. ___|].",
    "[Nursing and triage notes|The triage note and old chart|Prior records] [reviewed|were read|looked over].",
    "@kin {His} {proxy} [knows that {he} is being admitted|was told of the admission|has the unit's number].",
)
CONSULTED = (
    "[Chart, orders and results reviewed|Reviewed the record and spoke with the nurse|History taken from the chart and the team].",
    "[Seen at the bedside|Evaluated on the unit|Seen on afternoon rounds] [at the team's request|with the fellow|today].",
)
SIGN_OFFS = (
    "[Thank you for the consult|Thanks for involving us|We appreciate the referral]. [Page ___ with questions|Call with any change|Relayed to the primary team].",
)
PREPARATION = (
    "[Time-out performed|Pre-procedure pause done|Identity and site verified] with [the nurse|the team|two identifiers].",
    "[Results, allergies and orders|The chart and latest results|Relevant studies] were [reviewed|checked] [beforehand|first|before starting].",
)
# fmt: on
_LATER = re.compile(r"\b(ED|ICU|floor|ward|[Aa]dmi\w+|emergency)\b")


def service(pen: Pen) -> str:
    return SERVICES.get(pen.a.plan.get("service", "MED"), "SURGERY")


def _team(pen: Pen) -> str:
    return "ICU" if pen.a.icu_at(pen.hour) else service(pen)


def _untitled(pen: Pen) -> list[str]:
    return said_once(entry.passage.tagged for entry in pen.told if not entry.title)


def _repeated(pen: Pen, share: float) -> list[str]:
    """Not every passage is repeated, or the marked one would be the only one that is not."""
    return [one.plain for one in history.unmarked(pen, "hpi") if pen.chance(one.text, share)]


def _past(pen: Pen) -> list[str]:
    return sorted((passage.plain for passage in history.unmarked(pen, "pmh")), key=pen.place)


def _signature(pen: Pen) -> str:
    return ("___, MD\nPGY-1, pager ___", "___ MD, resident", "Signed electronically by ___, MD")[pen.style]


def emergency(pen: Pen) -> str:
    a = pen.a
    early = [text for text in _repeated(pen, 0.6) if not _LATER.search(text)]
    triage, last = facts.vitals_line(a.triaged, pen.style), facts.vitals(pen)
    course = [*pen.some(IN_THE_DEPARTMENT, 2), *facts.doses(pen, pen.hour), *facts.lab_remarks(pen, 3)]
    return page(
        f"EMERGENCY DEPARTMENT {('PHYSICIAN NOTE', 'VISIT', 'RECORD')[pen.style]}\nArrived {a.arrival:%H:%M}\nChief complaint: {a.complaint}",
        part("HPI", history.present_illness(pen, early, 1)),
        joined(part("PMH", "; ".join(_past(pen))), facts.allergies(pen), by="\n"),
        part("Exam", triage and f"Triage: {triage}", *examination(pen, history.unmarked(pen, "exam"), 6)),
        part(
            "Results",
            *facts.lab_lines(facts.results(pen, 0), pen.style, first=True),
            *facts.studies(pen, pen.hour),
        ),
        part(
            ("ED course", "Medical decision making", "Course and MDM")[pen.style],
            *pen.mingled(course, pen.passages),
            by=" ",
        ),
        joined(last and f"Vitals before transfer: {last}", "Disposition: admit", by="\n"),
        "___, MD, Emergency Medicine",
    )


def admission(pen: Pen) -> str:
    a = pen.a
    home = (
        [one.plain for one in history.unmarked(pen, "home_medications")]
        if "medication_lists" in pen.open
        else []
    )
    signs = facts.vitals(pen)
    return page(
        f"{_team(pen)} {('ADMISSION NOTE', 'HISTORY AND PHYSICAL', 'ADMISSION H&P')[pen.style]}\nCC: {a.complaint}",
        part(
            "History of present illness",
            history.present_illness(pen, [*_repeated(pen, 0.7), *_untitled(pen)], 3),
            history.emergency_course(pen),
            by="\n\n",
        ),
        part("Review of systems", history.review(pen)),
        part("Past medical history", *_past(pen)),
        part("Home medications", *(f"- {line}" for line in sorted(home))),
        facts.allergies(pen),
        part("Social history", history.social(pen), *(one.plain for one in history.unmarked(pen, "social"))),
        part("Family history", history.family(pen), *(one.plain for one in history.unmarked(pen, "family"))),
        part("Examination", signs and f"VS: {signs}", *examination(pen, history.unmarked(pen, "exam"))),
        part("Labs", *facts.lab_lines(facts.results(pen, 0), pen.style), *facts.other_labs(pen, pen.hour)),
        facts.drug_list(pen),
        part("Assessment and plan", facts.assessment(pen), *plan.by_problem(pen), by="\n\n"),
        joined(*plan.checklist(pen), by="\n"),
        _signature(pen),
    )


def progress(pen: Pen) -> str:
    since = min(24, pen.hour - pen.a.admitted)
    events = [
        *facts.moves(pen, since),
        *facts.support(pen),
        *facts.drug_changes(pen, since),
        *facts.doses(pen, since),
        *facts.studies(pen, since),
    ]
    interval = pen.mingled([*events, *pen.some(SUBJECTIVE, 3)], _untitled(pen))
    title, events_heading, plan_heading = (
        (f"{_team(pen)} PROGRESS NOTE\nHospital day {pen.day}", "Interval events", "Assessment and plan"),
        (
            f"{_team(pen).capitalize().replace('Icu', 'ICU')} daily note, HD {pen.day}",
            "Overnight and subjective",
            "Impression",
        ),
        (f"Resident progress note ({_team(pen)}), day {pen.day}", "S", "A/P"),
    )[pen.style]
    return page(
        title,
        part(
            events_heading, *([f"- {line}" for line in interval] if pen.style == 0 else [" ".join(interval)])
        ),
        part(("Exam", "Objective", "O")[pen.style], *with_vitals(pen, 9 - pen.style)),
        part(
            ("Labs", "Labs (previous in brackets)", "Data")[pen.style],
            *facts.recent_labs(pen),
            *facts.other_labs(pen, 24),
        ),
        facts.drug_list(pen),
        part(plan_heading, facts.assessment(pen), *plan.by_problem(pen), by="\n\n"),
        joined(*plan.checklist(pen), by="\n"),
        joined(pen.say(ATTESTATIONS), _signature(pen), by="\n"),
        _attending(pen) if pen.chance("attending", 0.3) else "",
    )


def _attending(pen: Pen) -> str:
    pen = Pen(pen.p, pen.a, "attending", pen.hour)
    seen = pen.word(
        "[I saw and examined {him} today|I was present for the key parts of the visit|I examined {him} on rounds] and [went over|reviewed|discussed] the [results and orders|day's data|plan] with the resident."
    )
    signs = [line.partition(": ")[2] for line in examination(pen, [], 4) if line.startswith("GEN")]
    return part(
        "Attending",
        seen,
        *signs,
        *facts.lab_remarks(pen, 2),
        pen.word("<25-50> minutes [spent|in all|on the unit]. ___, MD"),
        by=" ",
    )


def consult(pen: Pen) -> str:
    first = pen.told[0]
    reason = next((entry.title for entry in pen.told if entry.title), None)
    return page(
        joined(
            f"{(first.service or 'Medicine').upper()} CONSULTATION",
            f"Requested by: {_team(pen)}",
            f"Regarding: {reason}" if reason else "",
            by="\n",
        ),
        part(
            "History",
            facts.assessment(pen),
            f"Now hospital day {max(1, pen.day)}.",
            *_repeated(pen, 0.3),
            *facts.doses(pen, 24),
            by=" ",
        ),
        part("PMH", "; ".join(_past(pen))),
        part("Exam", *with_vitals(pen, 4)),
        part("Data", *facts.recent_labs(pen), *facts.studies(pen, 48)),
        part(
            ("Impression and recommendations", "Assessment", "Recommendations")[pen.style],
            *pen.mingled(pen.some(CONSULTED, 1), pen.passages),
            by=" ",
        ),
        f"{pen.say(SIGN_OFFS)}\n___, {first.service or 'Medicine'}",
    )


def procedure(pen: Pen) -> str:
    first, signs = pen.told[0], facts.vitals(pen)
    return page(
        joined(
            "PROCEDURE NOTE",
            f"Procedure: {first.title}" if first.title else "",
            f"Operator: ___, {first.service or _team(pen)}",
            by="\n",
        ),
        facts.one_liner(pen),
        part("Description", *pen.some(PREPARATION, 2), *pen.passages, by=" "),
        signs and f"Vitals afterwards: {signs}",
        "Signed electronically by ___",
    )


def addendum(pen: Pen) -> str:
    title = pen.told[0].title
    return page(
        pen.word("[ADDENDUM|Addendum to the team's note|Brief addendum]") + (f": {title}" if title else ""),
        joined(
            f"Hospital day {max(1, pen.day)}.",
            *pen.passages,
        ),
        _signature(pen),
    )
