"""In severe sepsis, was the source found and controlled, and were antibiotics adjusted to the findings?"""

# ruff: noqa: E501
from dataclasses import dataclass
from typing import Unpack

from chartaudit.synthetic import sepsis as panels
from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.remarks import Remark, near_misses, scatter
from chartaudit.synthetic.sepsis import CEFTRIAXONE, Panel, febrile, treat
from chartaudit.synthetic.stay import StayOptions
from chartaudit.synthetic.story import siblings, story
from chartaudit.synthetic.terms import Condition, Drug, Exam, Organism, Procedure
from chartaudit.synthetic.vocabulary import conditions, drugs, exams, labs, microbes

INTERVENTION = ("Radiology", "Interventional Radiology")


@dataclass(frozen=True)
class Focus:
    """A source that needs a procedure."""

    complaint: str
    history: str
    condition: Condition
    impression: str
    order: tuple[str, str]
    procedure: Procedure
    remedy: str
    """What a note calls the procedure."""


# fmt: off
DUCT = Focus(
    "Abdominal pain, Fever", "Right upper abdominal pain, rigors and dark urine for [two days|a day].",
    conditions.CHOLANGITIS, "Choledocholithiasis, with the common duct dilated to [13|15] mm.",
    ("Consults", "Gastroenterology"),
    Procedure(
        "ERCP with stent", "5187 Endoscopic insertion of stent (tube) into bile duct",
        "0F798DZ Dilation of Common Bile Duct with Intraluminal Device, Via Natural or Artificial Opening Endoscopic",
    ),
    "ERCP with a biliary stent",
)
URETER = Focus(
    "Fever, Flank pain", "Colicky right flank pain for [three|two] days, then shaking chills.",
    conditions.PYELONEPHRITIS, "Obstructing [8|9] mm right ureteral stone, with hydronephrosis.",
    INTERVENTION,
    Procedure(
        "Right percutaneous nephrostomy", "5503 Percutaneous nephrostomy without fragmentation",
        "0T9030Z Drainage of Right Kidney with Drainage Device, Percutaneous Approach",
    ),
    "a right nephrostomy",
)
ABSCESS = Focus(
    "Abdominal pain, Fever", "Left lower abdominal pain for [a week|five days], now with fever and vomiting.",
    Condition("Diverticular abscess", "5695 Abscess of intestine", "K630 Abscess of intestine"),
    "Sigmoid diverticulitis with a [6|7] cm abscess, amenable to drainage.",
    ("Radiology", "Cross-Sectional Interventional Radiology"),
    Procedure(
        "CT-guided abscess drainage", "5491 Percutaneous abdominal drainage",
        "0W9G30Z Drainage of Peritoneal Cavity with Drainage Device, Percutaneous Approach",
    ),
    "a percutaneous drain",
)
LINE_REMOVAL = Procedure(
    "Removal of tunneled line",
    "8605 Incision with removal of foreign body or device from skin and subcutaneous tissue",
    "0JPT0XZ Removal of Tunneled Vascular Access Device from Trunk Subcutaneous Tissue and Fascia, Open Approach",
)
NEAR_MISSES = (
    Remark("admission", 0, "Had [a boil|an abscess on the back] drained [three|five|six] years ago. No hardware or prosthetic valve."),
    Remark("nursing", 34, "[Declined|Would not sign for|Said no to] a [PICC|midline] for now, after the IV nurse went over the risks and the form. Peripheral access is holding."),
    Remark("nursing", 46, "IV site has no pus or [redness|drainage]. Could not lie flat for long [for the linen change|for turning], from a stiff back."),
    Remark("pharmacy", 28, "Antibiotic doses [checked against|are right for] weight and clearance. Sensitivities are not back, and stewardship will follow."),
    Remark("progress", 20, "Other sources were [considered|gone over]: no [neck stiffness|hot joint], no diarrhea, and no skin abscess to drain."),
    Remark("therapy", 80, "Seen [late|in the afternoon], as our morning list was full. Stairs can wait until {he} is off the IV pole."),
    Remark("addendum", 26, "[Went over|Looked at] the day's results with the attending. [Will look again|Same plan, and reassess] in two or three days."),
    Remark("nursing", 100, "Asks how long the antibiotics will go on, and whether {he} can finish them at home. [Passed to|Left a message for] the resident."),
)
SUSPECTS = (
    (exams.CHEST_XRAY, "Right lower lobe opacity, possibly pneumonia.", "the right base"),
    (exams.CT_ABDOMEN, "Mild thickening of the right colon, possibly colitis. No abscess.", "the colon"),
)
COURSE = (
    "Was resuscitated with fluids.", "Lactate cleared within a day.", "Spent the first days in the ICU.",
    "Fevers eased over some days.", "Did well on the floor.",
)
ADVICE = ("Blood cultures stay negative.", "Has responded well.", "Ceftriaxone is a fair choice.", "No need to see us in clinic.")
# fmt: on
VAGUE = "[Two days|A day|Three days] of fever and weakness, with little else in the history."


def septic(
    p: Patient, complaint: str, history: str, *named: Condition, **plan: Unpack[StayOptions]
) -> Admission:
    p.reserve("infection", "imaging", "plain_imaging", "procedures")
    plan["days"] = p.between(7.5, 9)
    a = p.admit(complaint, **plan)
    a.icu(end=p.between(44, 70))
    shock = p.chance(0.5)
    a.diagnose(conditions.SEPSIS, conditions.SEPTIC_SHOCK if shock else conditions.SEVERE_SEPSIS, *named)
    a.write("hpi", history)
    febrile(p, a, p.integer(78, 88) if shock else None)
    a.labs(
        labs.LACTATE,
        {0.5: p.between(2.8, 4.8), p.between(3.5, 5.5): p.between(2.1, 2.7), 20: p.between(1, 1.7)},
    )
    if shock:
        a.trend(a.admitted, a.admitted + 1, sbp=84)
        a.infuse(
            drugs.NOREPINEPHRINE, a.admitted + 0.5, p.between(22, 40), p.between(0.05, 0.2, 2), "mcg/kg/min"
        )
    a.course(drugs.HEPARIN_SC, a.admitted + 3)
    a.note("admission", 0, "[Follow|Trend] lactate and urine output, MAP goal 65.", title="Sepsis")
    a.daily(
        "Sepsis",
        "[Perfusing better|Warm, making urine], lactate [down|clearing].",
        "[Fever curve about the same|Low-grade fever overnight].",
        "[White count falling|Looks a little better].",
        "[Eating and stronger|Continues to improve]. Plan [two weeks|ten days] of treatment in all.",
        start=12,
    )
    if p.complicates("stale_line"):
        a.carry("Sepsis", "[Work-up in progress|Results pending], on empiric cover.", start=30, end=110)
        a.note(
            "progress",
            112,
            "The line on empiric cover was [copied forward|left over from earlier notes]: see the MAR for what is given.",
            title="Sepsis",
        )
    near_misses(p, a, NEAR_MISSES, 6)
    return a


def blood(p: Patient, a: Admission, organism: Organism | None = None, panel: Panel | None = None) -> float:
    """Two sets on arrival, and the hour of their report."""
    report, drawn = p.between(54, 68), p.between(0.3, 0.6)
    if organism:
        a.culture(
            microbes.BLOOD, drawn, organism, panel or panels.SUSCEPTIBLE_ROD, resulted=report, role="source"
        )
        a.culture(microbes.BLOOD, drawn + 0.2, organism, resulted=report)
    else:
        a.culture(microbes.BLOOD, drawn, role="source")
        a.culture(microbes.BLOOD, drawn + 0.2)
    if p.complicates("many_events"):
        a.culture(microbes.MRSA_SCREEN, a.admitted + 1)
        for day in (1, 2, 3):
            a.culture(microbes.BLOOD, 24 * day + p.between(2, 12))
    return report


def scan(p: Patient, a: Admission, exam: Exam, impression: str | None) -> None:
    a.image(
        exam, p.between(1.8, 2.8), impression, indication="sepsis, eval for [source|abscess]", role="source"
    )


def recount(p: Patient, a: Admission, *lines: str, role: str) -> None:
    """The summary's paragraph on the sepsis, with these lines at no set place after the first."""
    rest = p.shuffled([*lines[1:], *p.shuffled(COURSE)[: p.integer(1, 5)]])
    a.problem("Sepsis", " ".join([lines[0], *rest]), role=role)


def say_narrowed(a: Admission, to: Drug = CEFTRIAXONE) -> None:
    text = f"[Began on|Was covered with|Had] broad antibiotics, [narrowed|changed] to {to.name.lower()} [per|with] sensitivities."
    a.problem("Antibiotics", text, role="obvious")


def tailored(
    p: Patient, a: Admission, report: float, to: Drug = CEFTRIAXONE, start: float | None = None
) -> None:
    """Two broad drugs, then a narrow one late in the two days after the report."""
    start, change = start or p.between(1.1, 2.4), report + p.between(30, 45)
    treat(a, p.pick(drugs.PIPERACILLIN_TAZOBACTAM, drugs.CEFEPIME), start, change, role="antibiotic")
    treat(a, drugs.VANCOMYCIN, start + 0.5, report + 2)
    treat(a, to, change + 1, role="antibiotic")
    if ABSCESS.condition in a.billed:
        treat(a, drugs.METRONIDAZOLE, start + 1)
    say_narrowed(a, to)


def with_focus(p: Patient, focus: Focus) -> Admission:
    """Gram-negative sepsis, well treated, whose focus a CT finds on arrival."""
    a = septic(p, focus.complaint, focus.history, focus.condition)
    a.image(exams.CHEST_XRAY, p.between(0.8, 1.6))
    scan(p, a, exams.CT_ABDOMEN, focus.impression)
    named = f"**[Attributed to|The source was|Arose from] {focus.condition.name.lower()}, seen on CT.**"
    recount(p, a, named, role="obvious")
    a.order(*focus.order, a.admitted + 1)
    if focus is DUCT:
        a.labs(labs.BILIRUBIN, {0.5: p.between(3.8, 6.2), 170: p.between(1.1, 1.8)})
    tailored(p, a, blood(p, a, p.pick(microbes.E_COLI, microbes.KLEBSIELLA)))
    return a


def service(focus: Focus) -> str:
    return "Gastroenterology" if focus is DUCT else "Interventional radiology"


def overdue(p: Patient, a: Admission) -> float:
    """An hour that misses the end of the day after the scan's report by a morning."""
    return a.clock((a.at(8).date() - a.arrival.date()).days + 2, p.between(8, 11))


def control(a: Admission, focus: Focus, at: float) -> None:
    a.operate(focus.procedure, at, role="source_control")
    text = "Pus [came back|drained] freely, and {he} [tolerated it well|left the suite stable]."
    a.note("procedure", at, text, title=focus.procedure.name, service=service(focus))
    a.problem(
        "Procedure", f"[Had|Underwent|Was treated with] {focus.remedy} without complication.", role="obvious"
    )


def urinary(p: Patient, panel: Panel | None = None, **plan: Unpack[StayOptions]) -> tuple[Admission, float]:
    """Pyelonephritis with nothing to drain on arrival, and the hour of the cultures' report."""
    history = "Dysuria for [a week|several days|five days], then flank pain and chills."
    a = septic(p, "Fever, Flank pain", history, conditions.PYELONEPHRITIS, **plan)
    a.image(exams.CHEST_XRAY, p.between(0.8, 1.6))
    scan(p, a, exams.CT_ABDOMEN, "Left pyelonephritis. No abscess, obstructing stone or hydronephrosis.")
    report = blood(p, a, microbes.E_COLI, panel)
    a.culture(microbes.URINE, 0.9, microbes.E_COLI, panel or panels.SUSCEPTIBLE_ROD, resulted=report)
    named = "[From the kidney|Urinary in origin|Due to pyelonephritis], with E. coli in blood and urine."
    clear = "**CT on arrival showed [no obstruction or collection|nothing to drain].**"
    recount(p, a, named, clear, role="source_control")
    return a, report


@siblings("yes", "no", pairs=2, overturner="late-procedure")
def focus_relieved(p: Patient) -> None:
    a = with_focus(p, focus := p.pick(DUCT, URETER, ABSCESS))
    scanned = (a.at(1.8).date() - a.arrival.date()).days
    prompt, late = a.clock(scanned + 1, p.between(17, 22)), overdue(p, a)
    control(a, focus, late if p.overturned else prompt)
    a.note(
        "consult",
        a.admitted + 3,
        "Images reviewed. Needs [drainage|decompression], and we will add {him} to our list.",
        service=service(focus),
    )


@siblings("no", "yes", pairs=1, overturner="excuse")
def procedure_waited_for_a_slot(p: Patient) -> None:
    a = with_focus(p, ABSCESS)
    control(a, ABSCESS, done := overdue(p, a))
    scatter(
        p, a, "Drain", "The drain waited, since at first there was no safe path to the collection.",
        Remark(
            "consult", p.between(10, 18),
            "On our read there is a good window, clear of bowel and the iliacs. [The list is full|We are short a room] for a day or two.",
            "On our read there is no window, with bowel and the iliacs overlying. [One may open|May have one] in a day or two, and surgery agrees to wait.",
            service(ABSCESS),
        ),
        Remark("addendum", done - 3, "[IR called|Heard from IR]: now able to place the drain, and will take {him} today."),
        role="source_control",
    )  # fmt: skip
    p.suggests("yes")


@siblings("no", "yes", pairs=1, overturner="excuse")
def procedure_refused(p: Patient) -> None:
    a = with_focus(p, focus := p.pick(DUCT, URETER))
    control(a, focus, done := overdue(p, a))
    scatter(
        p, a, "Consent", "With capacity, the patient declined the procedure until the day it was done.",
        Remark(
            "consult", p.between(10, 18),
            "{He} heard the risks of waiting, repeated them back, and [signed the form|is ready to sign]. No room on our list yet.",
            "{He} heard the risks of waiting, repeated them back, and [will not sign the form|would not sign]. We have room on our list whenever {he} will.",
            service(focus),
        ),
        Remark(
            "nursing", done - 5,
            "Had consented to go down when first asked, and [now has a slot|is now on the list].",
            "Had declined to go down each time {he} was asked, and [now consents|has now signed].",
        ),
        role="source_control",
    )  # fmt: skip
    p.suggests("yes")


def requested(p: Patient, focus: Focus) -> Admission:
    a = with_focus(p, focus)
    a.problem(
        "Procedure", f"IR was [asked for|consulted for|called about] {focus.remedy}.", role="source_control"
    )
    p.absent("procedure")
    p.suggests("yes")
    return a


@siblings("lack_of_data", "yes", pairs=1, overturner="excuse")
def collection_that_may_not_have_been_drained(p: Patient) -> None:
    scatter(
        p, requested(p, ABSCESS), "Abscess", "IR found no safe path, and surgery advised antibiotics alone.",
        Remark(
            "consult", p.between(10, 20),
            "On our read there is a good window, clear of bowel and the iliacs. [Booked for later today|We mean to take {him} today], and surgery agrees.",
            "On our read there is no window, with bowel and the iliacs overlying. [Abx alone|Medical management only], and surgery agrees.",
            service(ABSCESS),
        ),
        role="source_control",
    )  # fmt: skip


@siblings("yes", "no", pairs=1, overturner="focus-on-imaging")
def second_scan_never_read_to_the_end(p: Patient) -> None:
    """The team goes by a preliminary read, and the summary by the first scan."""
    a, report = urinary(p)
    tailored(p, a, report)
    at, size = p.between(70, 96), p.integer(5, 7)
    new, none = p.pick(
        (f"A {size} cm perinephric abscess has formed, amenable to drainage.", "No perinephric abscess amenable to drainage."),
        (f"An obstructing {size + 3} mm stone now lies in the left ureter, with hydronephrosis.", "No obstructing stone in the left ureter, and no hydronephrosis."),
    )  # fmt: skip
    impression = f"1. Left pyelonephritis, as before.\n2. Small pleural effusions.\n3. **{new if p.overturned else none}**"
    a.image(
        exams.CT_ABDOMEN, at, impression, indication="flank pain, follow-up", summarised=False, role="source"
    )
    a.note(
        "progress",
        at + 1,
        "Repeat CT [unchanged|much the same] on the [overnight|preliminary] read.",
        title="Sepsis",
    )
    if p.overturned:
        p.absent("procedure")


@siblings("yes", "no", pairs=1, overturner="resistant-organism")
def second_isolate_in_a_later_set(p: Patient) -> None:
    a, report = urinary(p)
    tailored(p, a, report)
    panel = panels.ESBL if p.overturned else panels.SUSCEPTIBLE_ROD
    a.culture(
        microbes.BLOOD,
        p.between(9, 16),
        microbes.KLEBSIELLA,
        panel,
        resulted=report + p.between(8, 16),
        role="source",
    )


@siblings("yes", "no", pairs=1, overturner="not-narrowed")
def vancomycin_reordered_on_the_ward(p: Patient) -> None:
    a, report = urinary(p)
    tailored(p, a, report)
    a.prescribe(drugs.VANCOMYCIN, start := report + p.between(26, 32), start + 70)
    for n, hour in enumerate(a.every(12, start + 0.5, start + 66)):
        given = p.overturned and n in (2, 3, 4)
        a.give(
            drugs.VANCOMYCIN,
            hour + p.between(0, 0.4, 2),
            "Administered" if given else "Not Given",
            role="antibiotic" if n == 3 else None,
        )


@siblings("ambiguous", "yes", pairs=2, overturner="source-settled")
def two_sources_left_open(p: Patient) -> None:
    """The summary names no source, so the team's last word is in its other notes."""
    exam, impression, suspect = p.each(*SUSPECTS)
    a = septic(p, "Fever, Weakness", VAGUE)
    a.bill(conditions.UTI)
    scan(p, a, exam, impression)
    report = blood(p, a)
    a.culture(
        microbes.URINE, 0.9, microbes.KLEBSIELLA, panels.SUSCEPTIBLE_ROD, resulted=report, role="source"
    )
    tailored(p, a, report)
    clear = "**[Nothing needed draining|No procedure was called for].**"
    recount(p, a, "Urine grew Klebsiella, and blood nothing.", clear, role="source_control")
    a.note("progress", 20, f"Either the urine or {suspect} could be behind this.", title="Sepsis")
    last = (
        f"In retrospect urinary in origin, and {suspect} [had no part in it|was a bystander|played no role]."
        if p.overturned
        else f"In retrospect from the urine vs {suspect}, and we [cannot tell which|have settled on neither|will not know which]."
    )
    if p.complicates("split_fact", always=True):
        advice = " ".join(p.shuffled([f"**{last}**", *p.shuffled(ADVICE)[: p.integer(2, 4)]]))
        a.note("consult", at := p.between(120, 150), advice, "source", service="Infectious disease")
        a.note(
            "progress",
            at + 1,
            "We [share|agree with] ID's view of the origin, and have nothing to add.",
            title="Sepsis",
        )
    else:
        a.problem("Source", last, role="source")
    p.suggests("yes")


@story("yes", cases=1)
def broadened_for_a_resistant_organism(p: Patient) -> None:
    """The change came on clinical grounds before the report, and the summary dates it loosely."""
    a, _ = urinary(p, panels.ESBL)
    treat(a, CEFTRIAXONE, p.between(1.1, 2.4), change := p.between(30, 46), role="antibiotic")
    treat(a, drugs.MEROPENEM, change + 1, role="antibiotic")
    a.problem(
        "Antibiotics",
        "Stayed febrile for days on ceftriaxone, to which the isolate was resistant, and [finished on|was eventually put on] meropenem.",
        role="obvious",
    )
    p.suggests("no")


@story("yes", cases=1)
def searched_without_finding_a_source(p: Patient) -> None:
    a = septic(p, "Fever, Weakness", VAGUE)
    blood(p, a)
    a.culture(microbes.URINE, 0.9, role="source")
    a.image(exams.CHEST_XRAY, p.between(0.8, 1.6), role="source")
    scan(p, a, exams.CT_ABDOMEN, None)
    treat(a, drugs.CEFEPIME, p.between(1.1, 1.8), 160, role="antibiotic")
    treat(a, drugs.VANCOMYCIN, p.between(1.9, 2.6), 50)
    a.problem(
        "Sepsis",
        "**No focus [turned up|was found].** Vancomycin was dropped, and a week of cefepime completed in view of the response.",
        role="source_control",
    )


@story("yes", cases=1)
def first_suspect_dropped_for_an_infected_line(p: Patient) -> None:
    a = septic(p, "Fever", "Rigors after flushing the tunneled line used for home infusions. Slight cough.")
    scan(p, a, exams.CHEST_XRAY, "Left basilar opacity, atelectasis or pneumonia. Tunneled line in place.")
    a.culture(microbes.URINE, 0.9, microbes.YEAST)
    report = blood(p, a, microbes.STAPH_AUREUS, panels.OXACILLIN_SUSCEPTIBLE)
    a.image(exams.CHEST_XRAY, 30)
    a.order(*INTERVENTION, a.admitted + 1)
    a.operate(LINE_REMOVAL, p.between(10, 20), role="source_control")
    tailored(p, a, report, drugs.CEFAZOLIN)
    a.problem(
        "Sepsis",
        "The chest, the urine and the line were all suspected on admission. Blood grew MSSA.",
        role="obvious",
    )
    a.note(
        "progress",
        report + 2,
        "**It began in the line, which had pus at its exit and is out.** The film has cleared, and the urine's yeast is a bystander.",
        "source",
        "Sepsis",
    )
    p.suggests("ambiguous")


@story("no", cases=2)
def never_narrowed(p: Patient) -> None:
    """The summary speaks only of the drug that was changed."""
    a, report = urinary(p)
    changed, kept = p.each(
        (drugs.CEFEPIME, drugs.VANCOMYCIN), (drugs.VANCOMYCIN, drugs.PIPERACILLIN_TAZOBACTAM)
    )
    treat(a, changed, p.between(1.1, 1.8), report + 6)
    treat(a, kept, p.between(1.9, 2.6), stop := report + p.between(62, 66), role="antibiotic")
    treat(a, CEFTRIAXONE, p.each(report + 8, stop))
    p.cite([row for row in a.record.tables["emar"] if row["medication"] == kept.name][-1], "antibiotic")
    say_narrowed(a)
    p.suggests("yes")


@story("no", cases=1)
def left_on_a_drug_reported_resistant(p: Patient) -> None:
    a, report = urinary(p, panels.ESBL)
    change = report + p.between(76, 90)
    treat(a, p.pick(CEFTRIAXONE, drugs.CEFEPIME), p.between(1.1, 2.4), change, role="antibiotic")
    treat(a, drugs.MEROPENEM, change + 1, role="antibiotic")
    a.problem(
        "Antibiotics", "[Changed|Moved|Switched] to meropenem [per|with] sensitivities.", role="obvious"
    )
    p.suggests("yes")


@story("no", cases=1)
def antibiotics_begun_on_the_second_day(p: Patient) -> None:
    a, report = urinary(p)
    a.prescribe(CEFTRIAXONE.but(frequency="ONCE"), ordered := p.between(1.2, 2), role="obvious")
    a.give(CEFTRIAXONE.but(frequency="ONCE"), ordered + 1, "Not Given", role="antibiotic")
    tailored(p, a, report, start=p.between(26, 28))
    p.suggests("yes")


@story("no", cases=1)
def source_never_sought(p: Patient) -> None:
    a = septic(p, "Fever, Weakness", VAGUE)
    p.complicates("missing_test", always=True)
    a.culture(microbes.MRSA_SCREEN, a.admitted + 1)
    treat(a, drugs.CEFEPIME, p.between(1.1, 1.8), 160, role="antibiotic")
    treat(a, drugs.VANCOMYCIN, p.between(1.9, 2.6), 50)
    a.problem(
        "Sepsis",
        "**No focus [turned up|was found].** Vancomycin was dropped, and a week of cefepime completed in view of the response.",
        role="source",
    )
    p.absent("blood_culture")
    p.suggests("yes")


@story("lack_of_data", cases=1)
def procedure_requested_and_not_heard_of_again(p: Patient) -> None:
    a = requested(p, URETER)
    a.note(
        "consult",
        p.between(10, 20),
        "Images reviewed. Needs [drainage|decompression], and we mean to take {him} today.",
        service=service(URETER),
    )


@story("lack_of_data", cases=1)
def change_shown_only_by_orders(p: Patient) -> None:
    a, report = urinary(p, emar=False)
    p.complicates("silent_source", always=True)
    treat(a, drugs.CEFEPIME, a.admitted + 1, change := report + p.between(24, 38))
    a.prescribe(CEFTRIAXONE, change + 1, role="antibiotic")
    a.problem(
        "Antibiotics",
        "Had cefepime in the ICU, and ceftriaxone was [ordered|chosen] [per|with] sensitivities.",
        role="obvious",
    )
    p.suggests("yes")
