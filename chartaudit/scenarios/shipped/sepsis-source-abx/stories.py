"""In severe sepsis, was the source found and controlled, and were antibiotics adjusted to the findings?"""

from dataclasses import dataclass
from typing import Unpack

from chartaudit.synthetic import sepsis as panels
from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.sepsis import CEFTRIAXONE, Panel, febrile, treat
from chartaudit.synthetic.stay import StayOptions
from chartaudit.synthetic.story import story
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
        "0F798DZ Dilation of Common Bile Duct with Intraluminal Device, Via Natural or Artificial Opening Endoscopic",  # noqa: E501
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
    "0JPT0XZ Removal of Tunneled Vascular Access Device from Trunk Subcutaneous Tissue and Fascia, Open Approach",  # noqa: E501
)
# fmt: on
VAGUE = "[Two days|A day] of fever and confusion, with little else in the history."


def septic(
    p: Patient, complaint: str, history: str, *named: Condition, **plan: Unpack[StayOptions]
) -> Admission:
    p.reserve("infection", "imaging", "plain_imaging", "procedures")
    plan["days"] = p.between(7.5, 9.5)
    a = p.admit(complaint, **plan)
    a.icu(end=p.between(44, 70))
    shock = p.each(False, True)
    a.diagnose(conditions.SEPSIS, conditions.SEPTIC_SHOCK if shock else conditions.SEVERE_SEPSIS, *named)
    a.write("hpi", history)
    febrile(p, a, p.integer(78, 88) if shock else None)
    a.labs(labs.LACTATE, {0.5: p.between(2.8, 4.8), 4.5: p.between(2.1, 2.7), 20: 1.4})
    if shock:
        a.trend(a.admitted, a.admitted + 1, sbp=84)
        a.infuse(drugs.NOREPINEPHRINE, a.admitted + 0.5, p.between(22, 40), 0.1, "mcg/kg/min")
    a.course(drugs.HEPARIN_SC, a.admitted + 3)
    return a


def blood(p: Patient, a: Admission, organism: Organism | None = None, panel: Panel | None = None) -> float:
    """Two sets on arrival, and the hour of their report."""
    report = p.between(54, 68)
    if organism:
        a.culture(
            microbes.BLOOD, 0.4, organism, panel or panels.SUSCEPTIBLE_ROD, resulted=report, role="source"
        )
        a.culture(microbes.BLOOD, 0.6, organism, resulted=report)
    else:
        a.culture(microbes.BLOOD, 0.4, role="source")
        a.culture(microbes.BLOOD, 0.6)
    return report


def scan(p: Patient, a: Admission, exam: Exam, impression: str | None, summarised: bool = True) -> None:
    a.image(
        exam, p.between(1.8, 2.8), impression, indication="sepsis, eval for [source|abscess]",
        summarised=summarised, role="source",
    )  # fmt: skip


def tailored(
    p: Patient, a: Admission, report: float, to: Drug = CEFTRIAXONE, start: float | None = None
) -> None:
    """Two broad drugs, then a narrow one soon after the report."""
    start, change = start or p.between(1.1, 2.4), report + p.between(4, 30)
    treat(a, drugs.PIPERACILLIN_TAZOBACTAM, start, change, role="antibiotic")
    treat(a, drugs.VANCOMYCIN, start + 0.5, report + 2)
    treat(a, to, change + 1, role="antibiotic")
    if ABSCESS.condition in a.billed:
        treat(a, drugs.METRONIDAZOLE, change + 1)
    a.problem(
        "Antibiotics",
        f"Began on vancomycin and Zosyn, [narrowed|changed] to {to.name.lower()} [per|with] sensitivities.",
    )


def with_focus(p: Patient, focus: Focus, impression: str | None = None) -> tuple[Admission, float]:
    """Gram-negative sepsis whose focus a CT finds on arrival, and the hour of the culture's report."""
    a = septic(p, focus.complaint, focus.history, focus.condition)
    a.image(exams.CHEST_XRAY, 1.2)
    scan(p, a, exams.CT_ABDOMEN, impression or focus.impression)
    a.problem(
        "Sepsis", f"[Attributed to|The source was] {focus.condition.name.lower()}, seen on CT.", role="source"
    )
    a.order(*focus.order, a.admitted + 1)
    if focus is DUCT:
        a.labs(labs.BILIRUBIN, {0.5: p.between(3.8, 6.2), 170: 1.4})
    return a, blood(p, a, p.pick(microbes.E_COLI, microbes.KLEBSIELLA))


def control(a: Admission, focus: Focus, at: float) -> None:
    a.operate(focus.procedure, at, role="source_control")
    if focus is ABSCESS:
        a.image(exams.CT_DRAINAGE, at, ordered="never", role="source_control")
        a.culture(microbes.ABSCESS, at, microbes.BACTEROIDES)


def urinary(p: Patient, panel: Panel | None = None, **plan: Unpack[StayOptions]) -> tuple[Admission, float]:
    """Pyelonephritis with nothing to drain, and the hour of the cultures' report."""
    history = "Dysuria for [a week|several days], then flank pain and chills."
    a = septic(p, "Fever, Flank pain", history, conditions.PYELONEPHRITIS, **plan)
    a.image(exams.CHEST_XRAY, 1.2)
    scan(p, a, exams.CT_ABDOMEN, "Left pyelonephritis. No abscess, obstructing stone or hydronephrosis.")
    report = blood(p, a, microbes.E_COLI, panel)
    a.culture(microbes.URINE, 0.8, microbes.E_COLI, panel or panels.SUSCEPTIBLE_ROD, resulted=report)
    a.problem(
        "Sepsis",
        "[From the kidney|Urinary in origin], with E. coli in blood and urine. "
        "**CT showed [no obstruction or collection|nothing to drain].**",
        role="source_control",
    )
    return a, report


@story("yes", cases=3)
def focus_relieved_promptly(p: Patient) -> None:
    focus = p.each(DUCT, URETER, ABSCESS)
    a, report = with_focus(p, focus)
    control(a, focus, p.between(10, 20))
    tailored(p, a, report)
    a.problem("Procedure", f"[Had|Underwent] {focus.remedy} without complication.", role="source_control")


@story("yes", cases=2)
def nothing_to_drain(p: Patient) -> None:
    a, report = urinary(p)
    tailored(p, a, report)


@story("yes", cases=1)
def broadened_for_a_resistant_organism(p: Patient) -> None:
    """The change came on clinical grounds, before the report."""
    a, _ = urinary(p, panels.ESBL)
    treat(a, CEFTRIAXONE, 1.4, 30, role="antibiotic")
    treat(a, drugs.MEROPENEM, 31, role="antibiotic")
    a.problem(
        "Antibiotics", "Still febrile on ceftriaxone, so moved to meropenem. The isolate proved an ESBL."
    )


@story("yes", cases=2)
def collection_that_could_not_be_drained(p: Patient) -> None:
    impression, reason = p.each(
        ("Sigmoid diverticulitis with a 1.6 cm abscess.", "judged the collection too small for a catheter"),
        (
            "Sigmoid diverticulitis with a 3 cm abscess.",
            "found no safe path past bowel and the iliac vessels",
        ),
    )
    a, report = with_focus(p, ABSCESS, impression)
    tailored(p, a, report)
    a.problem("Abscess", f"**IR {reason}**, and surgery advised antibiotics alone.", role="source_control")


@story("yes", cases=1)
def procedure_refused(p: Patient) -> None:
    a, report = with_focus(p, DUCT)
    tailored(p, a, report)
    a.problem(
        "Bile duct",
        "ERCP was urged. **The patient understood the risks, had capacity, and declined any drainage.**",
        role="source_control",
    )


@story("yes", cases=1)
def searched_without_finding_a_source(p: Patient) -> None:
    a = septic(p, "Fever, Confusion", VAGUE)
    blood(p, a)
    a.culture(microbes.URINE, 0.8, role="source")
    a.image(exams.CHEST_XRAY, 1.2, role="source")
    scan(p, a, exams.CT_ABDOMEN, None)
    treat(a, drugs.CEFEPIME, 1.3, 160, role="antibiotic")
    treat(a, drugs.VANCOMYCIN, 1.9, 50)
    a.problem(
        "Sepsis",
        "**Cultures, chest film and CT turned up no focus.** Vancomycin was dropped on day 2, and a week of "
        "cefepime completed in view of the response.",
        role="source_control",
    )


@story("yes", cases=2)
def first_suspect_dropped_for_an_infected_line(p: Patient) -> None:
    a = septic(p, "Fever", "Rigors after flushing the tunneled line used for home infusions. Slight cough.")
    scan(p, a, exams.CHEST_XRAY, "Left basilar opacity, atelectasis or pneumonia. Tunneled line in place.")
    a.culture(microbes.URINE, 0.8, microbes.YEAST)
    report = blood(p, a, microbes.STAPH_AUREUS, panels.OXACILLIN_SUSCEPTIBLE)
    a.image(exams.CHEST_XRAY, 30)
    a.order(*INTERVENTION, a.admitted + 1)
    a.operate(LINE_REMOVAL, p.between(10, 20), role="source_control")
    tailored(p, a, report, drugs.CEFAZOLIN)
    a.problem(
        "Sepsis",
        "Pneumonia was considered, but the film cleared, and the urine's yeast was colonization. "
        "**The line was the source, with pus at its exit site, and IR removed it.**",
        role="source_control",
    )


@story("no", cases=3)
def procedure_waited_for_a_slot(p: Patient) -> None:
    focus, wait = p.each(
        (DUCT, ", once the endoscopy list had room"), (URETER, ""), (ABSCESS, ", after being bumped twice")
    )
    a, report = with_focus(p, focus)
    control(a, focus, a.clock(p.each(3, 3, 4), 14))
    tailored(p, a, report)
    a.problem(
        "Procedure", f"[Had|Underwent] {focus.remedy} without complication{wait}.", role="source_control"
    )


@story("no", cases=2)
def focus_on_the_scan_never_taken_up(p: Patient) -> None:
    focus = p.each(URETER, ABSCESS)
    a = septic(p, focus.complaint, focus.history, conditions.UTI)
    a.image(exams.CHEST_XRAY, 1.2)
    scan(p, a, exams.CT_ABDOMEN, focus.impression, summarised=False)
    tailored(p, a, blood(p, a, microbes.E_COLI))
    a.problem(
        "Sepsis", "[Put down to|Treated as] a urinary infection. Fevers were slow to settle.", role="source"
    )
    p.absent("procedure")


@story("no", cases=3)
def never_narrowed(p: Patient) -> None:
    if focus := p.each(None, URETER, DUCT):
        a, report = with_focus(p, focus)
        control(a, focus, p.between(10, 20))
        a.problem("Procedure", f"[Had|Underwent] {focus.remedy} without complication.", role="source_control")
    else:
        a, report = urinary(p)
    if p.each(True, False, False):
        treat(a, drugs.CEFEPIME, 1.3, report + 6)
        treat(a, CEFTRIAXONE, report + 8)
        kept = drugs.VANCOMYCIN
        a.problem("Antibiotics", "Cefepime was [narrowed|changed] to ceftriaxone [per|with] sensitivities.")
    else:
        kept = p.each(drugs.CEFEPIME, drugs.MEROPENEM, drugs.PIPERACILLIN_TAZOBACTAM)
        a.problem("Antibiotics", f"[Completed a course of|Did well on] {kept.name.lower()}.")
    treat(a, kept, 1.8, report + 100, role="antibiotic")
    p.cite([row for row in a.record.tables["emar"] if row["medication"] == kept.name][-1], "antibiotic")


@story("no", cases=2)
def left_on_a_drug_reported_resistant(p: Patient) -> None:
    a, report = urinary(p, panels.ESBL)
    drug, change = p.each(CEFTRIAXONE, drugs.CEFEPIME), report + p.each(78, 62)
    treat(a, drug, 1.4, change, role="antibiotic")
    treat(a, drugs.MEROPENEM, change + 1, role="antibiotic")
    a.problem("Antibiotics", "Changed to meropenem [per|with] sensitivities, after which the fever broke.")


@story("no", cases=1)
def antibiotics_begun_on_the_second_day(p: Patient) -> None:
    a, report = urinary(p)
    tailored(p, a, report, start=31)
    a.write("hpi", "The ED and ICU each took it that the other had begun treatment.", role="context")


@story("no", cases=1)
def source_never_sought(p: Patient) -> None:
    a = septic(p, "Fever, Confusion", VAGUE)
    a.culture(microbes.MRSA_SCREEN, a.admitted + 1)
    treat(a, drugs.CEFEPIME, 1.3, 160, role="antibiotic")
    treat(a, drugs.VANCOMYCIN, 1.9, 50)
    a.problem("Sepsis", "Of unknown origin. Improved with a week of empiric cefepime.", role="source")
    p.absent("blood_culture")


@story("lack_of_data", cases=2)
def procedure_requested_and_not_heard_of_again(p: Patient) -> None:
    focus = p.each(ABSCESS, URETER)
    a, report = with_focus(p, focus)
    tailored(p, a, report)
    a.problem("Procedure", f"IR was [asked for|consulted for] {focus.remedy}.", role="source_control")
    p.absent("procedure")


@story("lack_of_data", cases=1)
def change_shown_only_by_orders(p: Patient) -> None:
    a, report = urinary(p, emar=False)
    treat(a, drugs.CEFEPIME, a.admitted + 1, report + 34)
    a.prescribe(CEFTRIAXONE, report + 35, role="antibiotic")
    a.problem("Antibiotics", "Treated with cefepime in the ICU, with a plan to narrow on the floor.")


@story("ambiguous", cases=3)
def two_sources_left_open(p: Patient) -> None:
    exam, impression, suspects = p.each(
        (exams.CHEST_XRAY, "Right lower lobe opacity, possibly pneumonia.", "the lung or the urine"),
        (
            exams.LIVER_ULTRASOUND,
            "Thick-walled gallbladder, equivocal for cholecystitis.",
            "biliary or urinary",
        ),
        (exams.CT_ABDOMEN, "Mild colitis. Stranding around both kidneys.", "the colon or the kidneys"),
    )
    a = septic(p, "Fever, Confusion", VAGUE, conditions.UTI)
    scan(p, a, exam, impression)
    report = blood(p, a)
    a.culture(
        microbes.URINE, 0.8, microbes.KLEBSIELLA, panels.SUSCEPTIBLE_ROD, resulted=report, role="source"
    )
    tailored(p, a, report)
    a.problem(
        "Sepsis",
        f"**The source could have been {suspects}**, and [consultants never agreed|neither was excluded].",
        role="source",
    )
