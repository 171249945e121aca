"""Did the empiric antibiotics cover the blood isolate, and were they narrowed in time?"""

from typing import Unpack

from chartaudit.synthetic import sepsis as panels
from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.sepsis import CEFTRIAXONE, Panel, febrile, treat
from chartaudit.synthetic.stay import StayOptions
from chartaudit.synthetic.story import story
from chartaudit.synthetic.terms import Condition, Drug, Organism
from chartaudit.synthetic.vocabulary import conditions, drugs, exams, labs, microbes

LINEZOLID = Drug("Linezolid", 600, "mg", "IV", "Q12H")
RESISTANCE = Condition(
    "Resistant organism",
    "V091 Infection with microorganisms resistant to cephalosporins and other B-lactam antibiotics",
    "Z1612 Extended spectrum beta lactamase (ESBL) resistance",
)
URINARY = (
    "Fever, Flank pain", conditions.PYELONEPHRITIS,
    "Dysuria for [a week|several days], then flank pain and shaking chills.",
)  # fmt: skip
SKIN = (
    "Leg swelling, Fever", conditions.CELLULITIS,
    "Redness spreading up the right leg [from an ulcer|over two days], with chills.",
)  # fmt: skip
UNCLEAR = ("Fever, Weakness", conditions.BACTEREMIA, "[Two days|A day] of rigors, and too weak to stand.")
PRESENTATIONS = {
    microbes.E_COLI: URINARY, microbes.KLEBSIELLA: URINARY, microbes.PROTEUS: URINARY,
    microbes.ENTEROCOCCUS: URINARY, microbes.STAPH_AUREUS: SKIN,
}  # fmt: skip
COURSES = (
    "Started on empiric antibiotics and admitted to the ICU. [Fever settled|Improved] over the next days.",
    "Blood cultures turned positive, and [ID was consulted|the regimen was reviewed].",
    "Covered empirically on arrival. [Surveillance|Repeat] cultures stayed negative.",
)


def bacteremia(
    p: Patient,
    organism: Organism | None = None,
    panel: Panel | None = panels.SUSCEPTIBLE_ROD,
    report: float | None = None,
    sets: int | None = None,
    white_cells: dict[float, float] | None = None,
    **plan: Unpack[StayOptions],
) -> tuple[Admission, float]:
    """An ICU admission whose emergency blood cultures grow, and the hour of the report."""
    p.reserve("infection")
    organism = organism or p.pick(microbes.E_COLI, microbes.KLEBSIELLA, microbes.PROTEUS)
    complaint, condition, history = PRESENTATIONS.get(organism, UNCLEAR)
    if "hours" not in plan:
        plan["days"] = p.between(7.5, 9.5)
    a = p.admit(complaint, **plan)
    a.icu(end=p.between(44, 70))
    a.diagnose(conditions.SEPSIS, condition)
    a.write("hpi", history)
    a.problem("Sepsis", p.pick(*COURSES))
    febrile(p, a, white_cells=white_cells)
    a.lab(labs.LACTATE, p.between(1.8, 3.4), 0.5)
    a.image(exams.CHEST_XRAY, p.between(1, 2))
    a.course(drugs.HEPARIN_SC, a.admitted + 3)
    hour, drawn = report or p.between(54, 70), p.between(0.3, 0.6)
    a.culture(microbes.BLOOD, drawn, organism, panel, resulted=hour, role="culture")
    if (sets or p.pick(1, 2, 2)) == 2:
        a.culture(microbes.BLOOD, drawn + 0.2, organism, resulted=hour, role="culture")
    else:
        a.culture(microbes.BLOOD, drawn + 0.2, role="culture")
    a.culture(microbes.BLOOD, p.between(50, 60), resulted=min(185, a.end + 20))
    return a, hour


def empiric(p: Patient, a: Admission, drug: Drug, until: float | None) -> list[float]:
    return treat(a, drug, p.between(1.1, 2.6), until, role="empiric")


def beta_lactam(p: Patient) -> Drug:
    return p.pick(drugs.CEFEPIME, drugs.PIPERACILLIN_TAZOBACTAM)


def narrow(p: Patient, a: Admission, drug: Drug, at: float) -> None:
    treat(a, drug, at, role="narrowing")
    a.problem(
        "Antibiotics",
        f"[Narrowed|Changed|De-escalated] to {drug.name.lower()} [on final cultures|per sensitivities].",
    )


def last_dose_at(p: Patient, after_report: float) -> None:
    """Piperacillin-tazobactam every 8 hours, the last dose this many hours after the report."""
    a, _ = bacteremia(p, report=113.5 - after_report)
    treat(a, drugs.PIPERACILLIN_TAZOBACTAM, 1.5, 114, role="empiric")
    empiric(p, a, drugs.VANCOMYCIN, 40)
    narrow(p, a, CEFTRIAXONE, 120)


@story("yes", cases=2)
def narrowed_to_ceftriaxone(p: Patient) -> None:
    a, report = bacteremia(p)
    empiric(p, a, drugs.VANCOMYCIN, p.between(30, 60))
    empiric(p, a, beta_lactam(p), change := report + p.each(5, 26))
    narrow(p, a, CEFTRIAXONE, change + 2)


@story("yes", cases=1)
def narrowed_just_in_time(p: Patient) -> None:
    last_dose_at(p, 46.5)


@story("yes", cases=2)
def staph_aureus_narrowed_to_cefazolin(p: Patient) -> None:
    """Neither drug is on the panel, and one set of this organism is no contaminant."""
    a, report = bacteremia(p, microbes.STAPH_AUREUS, panels.OXACILLIN_SUSCEPTIBLE, sets=p.each(1, 2))
    empiric(p, a, drugs.VANCOMYCIN, report + 14)
    empiric(p, a, drugs.CEFEPIME, p.between(30, 50))
    narrow(p, a, drugs.CEFAZOLIN, report + 15)


@story("yes", cases=2)
def order_outlasts_the_doses(p: Patient) -> None:
    a, report = bacteremia(p)
    empiric(p, a, beta_lactam(p), report + 10)
    hours = empiric(p, a, drugs.VANCOMYCIN, report + 6)
    a.course(drugs.VANCOMYCIN, hours[-1] + 12, report + 80, p.each("Not Given", "Hold Dose"))
    narrow(p, a, CEFTRIAXONE, report + 12)


@story("yes", cases=2)
def resistant_staph_needs_its_vancomycin(p: Patient) -> None:
    organism = p.each(microbes.STAPH_AUREUS, microbes.COAGULASE_NEGATIVE_STAPH)
    a, report = bacteremia(p, organism, panels.OXACILLIN_RESISTANT, sets=2)
    empiric(p, a, drugs.VANCOMYCIN, None)
    empiric(p, a, drugs.CEFEPIME, report + 4)
    a.problem("Antibiotics", "Vancomycin [ran through the stay|continues], dosed by level.")


@story("yes", cases=1)
def narrow_from_the_start(p: Patient) -> None:
    a, _ = bacteremia(p)
    empiric(p, a, CEFTRIAXONE, None)
    a.problem("Antibiotics", "The admission regimen was left unchanged.")


@story("yes", cases=1)
def carbapenem_kept_for_an_allergy(p: Patient) -> None:
    a, _ = bacteremia(p, microbes.E_COLI, panels.ROD_WITHOUT_ORAL_OPTIONS)
    empiric(p, a, drugs.MEROPENEM, None)
    a.write("allergies", "Cephalosporins / Penicillins")
    a.problem(
        "Antibiotics",
        "With no oral option and **anaphylaxis to ceftriaxone last year, ID advised keeping meropenem.**",
        role="narrowing",
    )


@story("yes", cases=1)
def cefepime_kept_while_neutropenic(p: Patient) -> None:
    p.history(conditions.LUNG_CANCER)
    a, _ = bacteremia(p, white_cells={0.5: 0.4, 150: 0.6, 176: 2.4}, service="OMED")
    empiric(p, a, drugs.CEFEPIME.but(frequency="Q8H"), 178)
    a.write("hpi", "Last chemotherapy was nine days ago.")
    a.problem(
        "Neutropenia",
        "Fevers recurred with an ANC under 500, so **oncology kept cefepime on until the count recovered.**",
        role="narrowing",
    )


@story("no", cases=2)
def esbl_missed_then_rescued(p: Patient) -> None:
    """The active drug came before the final report, but after the first day."""
    a, _ = bacteremia(p, p.each(microbes.E_COLI, microbes.KLEBSIELLA), panels.ESBL)
    change = p.each(27, 44)
    empiric(p, a, p.each(CEFTRIAXONE, drugs.CEFEPIME), change)
    empiric(p, a, drugs.VANCOMYCIN, change)
    treat(a, drugs.MEROPENEM, change + 0.5, role="narrowing")
    a.bill(RESISTANCE)
    a.problem(
        "Antibiotics", "[Treated with|Responded well to] meropenem, to which the isolate was sensitive."
    )


@story("no", cases=1)
def mrsa_begun_on_cefazolin(p: Patient) -> None:
    a, _ = bacteremia(p, microbes.STAPH_AUREUS, panels.OXACILLIN_RESISTANT)
    empiric(p, a, drugs.CEFAZOLIN, 38)
    treat(a, drugs.VANCOMYCIN, 37, role="narrowing")
    a.problem("Antibiotics", "Vancomycin was given for the staphylococcus, dosed by level.")


@story("no", cases=1)
def only_intermediate_to_the_empiric_drug(p: Patient) -> None:
    panel: Panel = {**panels.SUSCEPTIBLE_ROD, microbes.PIPERACILLIN_TAZOBACTAM: "I", microbes.CEFAZOLIN: "R"}
    a, report = bacteremia(p, microbes.KLEBSIELLA, panel)
    empiric(p, a, drugs.PIPERACILLIN_TAZOBACTAM, report + 2)
    narrow(p, a, CEFTRIAXONE, report + 3)


@story("no", cases=1)
def enterococcus_resistant_to_both_drugs(p: Patient) -> None:
    a, report = bacteremia(p, microbes.ENTEROCOCCUS, panels.VRE, sets=2)
    empiric(p, a, drugs.VANCOMYCIN, report + 2)
    empiric(p, a, drugs.CEFEPIME, report + 2)
    narrow(p, a, LINEZOLID, report + 3)


@story("no", cases=3)
def one_drug_of_the_pair_runs_on(p: Patient) -> None:
    """The summary speaks only of the drug that was changed."""
    if p.each(True, True, False):
        a, report = bacteremia(p)
        changed, forgotten, narrower = beta_lactam(p), drugs.VANCOMYCIN, CEFTRIAXONE
    else:
        a, report = bacteremia(p, microbes.STAPH_AUREUS, panels.OXACILLIN_SUSCEPTIBLE)
        changed, forgotten, narrower = drugs.VANCOMYCIN, drugs.CEFEPIME, drugs.CEFAZOLIN
    empiric(p, a, changed, report + 8)
    empiric(p, a, forgotten, report + p.between(70, 90))
    narrow(p, a, narrower, report + 10)


@story("no", cases=2)
def narrowed_just_too_late(p: Patient) -> None:
    last_dose_at(p, p.each(49.5, 54))


@story("no", cases=2)
def kept_broad_because_it_was_working(p: Patient) -> None:
    a, _ = bacteremia(p)
    drug = p.each(drugs.MEROPENEM, drugs.PIPERACILLIN_TAZOBACTAM)
    empiric(p, a, drug, None)
    a.problem(
        "Antibiotics",
        f"**As the patient was [doing well|improving], {drug.name.lower()} was left in place.** "
        "[No drug allergies|A listed ceftriaxone allergy proved to be a relative's, and was removed].",
        role="narrowing",
    )


@story("lack_of_data", cases=2)
def only_orders_after_the_icu(p: Patient) -> None:
    a, report = bacteremia(p, emar=False)
    change = report + p.each(30, 75)
    empiric(p, a, beta_lactam(p), change)
    narrow(p, a, CEFTRIAXONE, change + 1)


@story("lack_of_data", cases=1)
def moved_to_another_hospital_on_broad_drugs(p: Patient) -> None:
    a, _ = bacteremia(p, report=66, hours=82, disposition="ACUTE HOSPITAL")
    empiric(p, a, drugs.CEFEPIME, None)
    a.problem("Transfer", "Moved nearer home, still on cefepime, for that team to review.", role="narrowing")


@story("lack_of_data", cases=1)
def no_panel_was_run(p: Patient) -> None:
    a, _ = bacteremia(p, microbes.BACTEROIDES, None, sets=2)
    empiric(p, a, drugs.PIPERACILLIN_TAZOBACTAM, None)


@story("ambiguous", cases=2)
def skin_or_mouth_organism_in_one_set(p: Patient) -> None:
    strep: Panel = {microbes.PENICILLIN: "S", microbes.CEFTRIAXONE: "S", microbes.VANCOMYCIN: "S"}
    organism, panel = p.each(
        (microbes.COAGULASE_NEGATIVE_STAPH, panels.OXACILLIN_RESISTANT), (microbes.VIRIDANS_STREP, strep)
    )
    a, report = bacteremia(p, organism, panel, sets=1)
    empiric(p, a, drugs.VANCOMYCIN, report + p.each(20, 70))
    empiric(p, a, drugs.CEFEPIME, report + 4)
