"""Did the empiric antibiotics cover the blood isolate, and were they narrowed in time?"""

# ruff: noqa: E501
from typing import Unpack

from chartaudit.synthetic import sepsis as panels
from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.remarks import Remark, near_misses, scatter
from chartaudit.synthetic.sepsis import CEFTRIAXONE, Panel, febrile, treat
from chartaudit.synthetic.stay import StayOptions
from chartaudit.synthetic.story import siblings, story
from chartaudit.synthetic.terms import Condition, Drug, Organism
from chartaudit.synthetic.vocabulary import conditions, drugs, exams, labs, microbes

LINEZOLID = Drug("Linezolid", 600, "mg", "IV", "Q12H")
GENTAMICIN = Drug("Gentamicin", 360, "mg", "IV")
# fmt: off
RESISTANCE = Condition(
    "Resistant organism", "V091 Infection with microorganisms resistant to cephalosporins and other B-lactam antibiotics",
    "Z1612 Extended spectrum beta lactamase (ESBL) resistance",
)
URINARY = ("Fever, Flank pain", conditions.PYELONEPHRITIS, "Dysuria for [a week|several days|five days], then flank pain and shaking chills.")
SKIN = ("Leg swelling, Fever", conditions.CELLULITIS, "Redness spreading up the right leg [from an ulcer|over two days|from the ankle], with chills.")
UNCLEAR = ("Fever, Weakness", conditions.BACTEREMIA, "[Two days|A day|Three days] of rigors, and too weak to stand.")
PRESENTATIONS = {
    microbes.E_COLI: URINARY, microbes.KLEBSIELLA: URINARY, microbes.PROTEUS: URINARY,
    microbes.ENTEROCOCCUS: URINARY, microbes.STAPH_AUREUS: SKIN,
}
NEAR_MISSES = (
    Remark("admission", 0, "Carries epinephrine for [bee|wasp] stings, after one that caused [throat closing|lip swelling] within minutes."),
    Remark("admission", 0, "Had [a boil|an abscess] on the [back|neck] [two summers|some years] ago, which healed after I&D."),
    Remark("nursing", 40, "Old IV site on the forearm is [pink|a little red], with no pus or warmth. [Marked the edge|Line moved], and it had faded by the end of the shift."),
    Remark("pharmacy", 28, "Stewardship [review|check]: [will ask the team to narrow|de-escalation to be reviewed] once sensitivities are back. Doses suit the kidneys."),
    Remark("progress", 46, "[Coughed|Some cough] overnight, with a little white sputum. The chest is clear, so no new film."),
    Remark("nursing", 20, "[Flushed|Itchy] for a few minutes after the [chlorhexidine bath|wipes], with no hives or wheeze. Rinsed off, and it passed."),
    Remark("addendum", 30, "[Micro called|The lab rang] with growth in the bottles. [Continue current abx|Same drugs] pending sensitivities."),
    Remark("consult", 34, "Would keep current abx on pending sensitivities, then [narrow to|go by] the report. No abscess or deep focus on exam.", service="Infectious disease"),
)
# fmt: on


def unwell(
    p: Patient, organism: Organism, white_cells: dict[float, float] | None = None, **plan: Unpack[StayOptions]
) -> Admission:
    p.reserve("infection")
    complaint, condition, history = PRESENTATIONS.get(organism, UNCLEAR)
    if "hours" not in plan:
        plan["days"] = p.between(7.5, 9)
    a = p.admit(complaint, **plan)
    a.icu(end=p.between(44, 70))
    a.diagnose(conditions.SEPSIS, condition)
    a.write("hpi", history)
    febrile(p, a, white_cells=white_cells)
    a.lab(labs.LACTATE, p.between(1.8, 3.4), 0.5)
    a.image(exams.CHEST_XRAY, p.between(1, 2))
    a.course(drugs.HEPARIN_SC, a.admitted + 3)
    a.note(
        "admission",
        0,
        "Cultures [sent|drawn]. [Empiric cover as ordered|Cover empirically], and narrow on the results.",
        title="Sepsis",
    )
    a.daily(
        "Sepsis",
        "[Still febrile|Fever overnight], perfusing well. Follow the cultures.",
        "[Fever curve coming down|Less toxic]. [Repeat|Surveillance] cultures to be sent.",
        "[Afebrile|No fever overnight], and [eating|stronger].",
        "[Continues to improve|Doing well]. Plan [two weeks|ten days] of treatment in all.",
        start=12,
    )
    if p.complicates("stale_line"):
        a.carry(
            "Sepsis",
            "[Sensitivities pending|Awaiting speciation], on empiric cover.",
            start=24,
            end=min(a.end, 110),
        )
        a.note(
            "progress",
            min(a.end - 1, 112),
            "The cultures are final. Pending was [copied forward|left over] from earlier notes.",
            title="Sepsis",
        )
    near_misses(p, a, NEAR_MISSES, 6)
    if p.complicates("many_events"):
        a.culture(microbes.MRSA_SCREEN, a.admitted + 1)
        a.culture(microbes.SPUTUM, p.between(12, 40))
        for hour in (p.between(56, 64), p.between(70, 80)):
            a.culture(microbes.BLOOD, hour)
    return a


def rod(p: Patient) -> Organism:
    return p.pick(microbes.E_COLI, microbes.KLEBSIELLA, microbes.PROTEUS)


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
    organism = organism or rod(p)
    a = unwell(p, organism, white_cells, **plan)
    hour, drawn = report or p.between(54, 70), p.between(0.3, 0.6)
    a.culture(microbes.BLOOD, drawn, organism, panel, resulted=hour, role="culture")
    if (sets or p.pick(1, 2, 2)) == 2:
        a.culture(microbes.BLOOD, drawn + 0.2, organism, resulted=hour, role="culture")
    else:
        a.culture(microbes.BLOOD, drawn + 0.2, role="culture")
    a.culture(microbes.BLOOD, p.between(50, 55))
    return a, hour


def empiric(p: Patient, a: Admission, drug: Drug, until: float | None) -> list[float]:
    return treat(a, drug, p.between(1.1, 2.6), until, role="empiric")


def beta_lactam(p: Patient) -> Drug:
    return p.pick(drugs.CEFEPIME, drugs.PIPERACILLIN_TAZOBACTAM)


def sum_up(a: Admission, ending: str) -> None:
    opening = "[Covered empirically on arrival|Began on empiric antibiotics|Treated from the ED onward], and blood cultures [turned positive|grew]."
    a.problem("Sepsis", f"{opening} {ending} [Later|Surveillance] cultures cleared.", role="obvious")


def narrow(a: Admission, drug: Drug, at: float) -> None:
    treat(a, drug, at, role="narrowing")
    sum_up(
        a, f"[Narrowed|Changed|De-escalated] to {drug.name.lower()} [on final cultures|per sensitivities]."
    )


@siblings("no", "yes", pairs=1, overturner="excuse")
def carbapenem_kept_for_an_allergy(p: Patient) -> None:
    """Both carry the label, and only one has the allergy."""
    a, _ = bacteremia(p, microbes.E_COLI, panels.ROD_WITHOUT_ORAL_OPTIONS)
    empiric(p, a, drugs.MEROPENEM, None)
    a.write("allergies", "Cephalosporins")
    sum_up(a, "[Completed the stay on|Did well on|Remained on] meropenem.")
    scatter(
        p, a, "Drug history", "Meropenem was kept because of anaphylaxis to ceftriaxone.",
        Remark(
            "pharmacy", 44,
            "[Traced|Clarified|Reviewed] the cephalosporin label: nausea on Keflex, no throat closing or epinephrine. Tolerated a week of Rocephin last year. Team told.",
            "[Traced|Clarified|Reviewed] the cephalosporin label: nausea on Keflex, then throat closing minutes after Rocephin last year, needing epinephrine. Team told.",
        ),
        Remark(
            "progress", 76,
            "Pharmacy's finding [noted|read|seen], and we agree. Continue meropenem, as it is working.",
            "Pharmacy's finding [noted|read|seen], and we agree. Continue meropenem, as that history rules out narrower drugs.",
        ),
    )  # fmt: skip
    p.suggests("yes")


@siblings("no", "yes", pairs=1, overturner="other-indication")
def vancomycin_kept_for_a_second_infection(p: Patient) -> None:
    a, report = bacteremia(p)
    empiric(p, a, beta_lactam(p), report + 8)
    empiric(p, a, drugs.VANCOMYCIN, report + p.between(75, 95))
    narrow(a, CEFTRIAXONE, report + 10)
    scatter(
        p, a, "Elbow", "Vancomycin was continued for a purulent infection of the elbow.",
        Remark("nursing", report - 4, "[Swelling|A lump|A tender patch] over the left elbow, [marked the edge|outlined in pen]. Told the doctor."),
        Remark(
            "consult", report + 16,
            "The elbow is [a bruise|bruised from the rail|only bruised], with no pus on aspiration. On vanc per the team. Ice, and recheck in four days.",
            "The elbow is [a boil|hot and fluctuant|an abscess], with pus on I&D and cocci in clusters. On vanc per the team, which will serve for four more days.",
            "Surgery",
        ),
    )  # fmt: skip
    p.suggests("yes")


@siblings("yes", "no", pairs=1, overturner="late-dose")
def order_outlasts_the_doses(p: Patient) -> None:
    """Nurses withhold each dose of an order that nobody stopped, or all but one."""
    a, report = bacteremia(p)
    pair = [beta_lactam(p), drugs.VANCOMYCIN]
    lingering, stopped = p.shuffled(pair)
    empiric(p, a, stopped, report + 6)
    last = empiric(p, a, lingering, report + 10)[-1]
    narrow(a, CEFTRIAXONE, report + 12)
    p.complicates("many_events", always=True)
    step = 8 if lingering.frequency == "Q8H" else 12
    a.prescribe(lingering, last + step - 0.5, report + 92)
    due = a.every(step, last + step, report + 90)
    slip = p.pick(*(hour for hour in due[:-1] if hour > report + 51))
    withheld = p.pick("Not Given", "Hold Dose")
    for hour in due:
        given = p.overturned and hour == slip
        a.give(
            lingering,
            hour + p.between(0, 0.4, 2),
            "Administered" if given else withheld,
            role="narrowing" if hour == slip else None,
        )


@siblings("yes", "no", pairs=2, overturner="late-dose")
def narrowed_near_the_deadline(p: Patient) -> None:
    drug, first = drugs.PIPERACILLIN_TAZOBACTAM, p.between(1.1, 2.6)
    last = first + 8 * 13
    a, _ = bacteremia(p, report=last - p.between(41.5, 44))
    treat(a, drug, first, last + 1, role="empiric")
    for table in ("prescriptions", "pharmacy"):  # The same order covers one more dose.
        p.record.tables[table][-1]["stoptime"] = a.at(last + 11)
    empiric(p, a, drugs.VANCOMYCIN, 40)
    a.give(drug, last + 8, "Administered" if p.overturned else "Not Given", role="narrowing")
    narrow(a, CEFTRIAXONE, last + 2)


@siblings("no", "yes", pairs=2, overturner="active-dose")
def esbl_missed_then_rescued(p: Patient) -> None:
    """Meropenem comes after the first day. One dose of gentamicin falls inside that day, or outside it."""
    a, _ = bacteremia(p, p.pick(microbes.E_COLI, microbes.KLEBSIELLA), panels.ESBL)
    change, early, late = p.between(38, 46), p.between(20, 23.5), p.between(25.5, 28)
    empiric(p, a, p.each(CEFTRIAXONE, drugs.CEFEPIME), change)
    empiric(p, a, drugs.VANCOMYCIN, change)
    a.give(GENTAMICIN, early if p.overturned else late, role="empiric")
    treat(a, drugs.MEROPENEM, change + 0.5, role="narrowing")
    a.bill(RESISTANCE)
    sum_up(
        a,
        "The isolate was resistant to the cephalosporin, and {he} [moved to|responded to|did well on] meropenem.",
    )


@siblings("yes", "no", pairs=1, overturner="earlier-culture")
def emergency_set_filed_apart(p: Patient) -> None:
    """The team treats what grew from the ICU's sets. The emergency set has no admission id."""
    a = unwell(p, microbes.E_COLI)
    report, first, second = p.between(62, 72), p.between(0.3, 0.6), a.admitted + p.between(1, 3)
    if p.overturned:
        a.culture(
            microbes.BLOOD, first, microbes.KLEBSIELLA, panels.ESBL, resulted=report + 9, role="culture"
        )
    else:
        a.culture(microbes.BLOOD, first)
    a.culture(
        microbes.BLOOD,
        second,
        microbes.E_COLI,
        panels.SUSCEPTIBLE_ROD,
        resulted=report,
        role="obvious" if p.overturned else "culture",
    )
    a.culture(microbes.BLOOD, second + 0.2, microbes.E_COLI, resulted=report)
    a.culture(microbes.BLOOD, p.between(50, 55))
    empiric(p, a, drugs.CEFEPIME, report + 5)
    empiric(p, a, drugs.VANCOMYCIN, p.between(30, 60))
    narrow(a, CEFTRIAXONE, report + 7)


@siblings("ambiguous", "yes", pairs=2, overturner="second-set")
def skin_organism_in_the_first_set(p: Patient) -> None:
    """Of the sets drawn in the next two days, one grows it again, or none does."""
    organism = microbes.COAGULASE_NEGATIVE_STAPH
    a, report = bacteremia(p, organism, panels.OXACILLIN_RESISTANT, sets=1)
    soon, later = p.between(22, 42), p.between(8, 20)
    a.culture(microbes.BLOOD, later)
    a.culture(microbes.BLOOD, soon, organism if p.overturned else (), role="culture")
    empiric(p, a, drugs.VANCOMYCIN, None)
    empiric(p, a, drugs.CEFEPIME, report + 4)
    sum_up(
        a,
        "One of the two ED sets had coagulase-negative staph. Cefepime was [dropped|stopped|discontinued] and vancomycin dosed by level.",
    )


@story("yes", cases=1)
def narrowed_to_ceftriaxone(p: Patient) -> None:
    """The order for the broad drug runs on, with no dose under it."""
    a, report = bacteremia(p)
    empiric(p, a, drugs.VANCOMYCIN, p.between(30, 60))
    empiric(p, a, drug := beta_lactam(p), change := report + p.between(5, 30))
    a.prescribe(drug, change, report + p.between(70, 90), role="obvious")
    treat(a, CEFTRIAXONE, change + 2, role="narrowing")
    sum_up(
        a,
        "Stayed on broad cover [for most of the week|for some days|well into the stay], and finished on ceftriaxone.",
    )
    p.suggests("no")


@story("yes", cases=1)
def cefepime_kept_while_neutropenic(p: Patient) -> None:
    p.history(conditions.LUNG_CANCER)
    counts = {0.5: p.between(0.3, 0.5), 150: p.between(0.4, 0.6), 176: p.between(2, 3)}
    a, report = bacteremia(p, white_cells=counts, service="OMED")
    empiric(p, a, drugs.CEFEPIME.but(frequency="Q8H"), 178)
    sum_up(
        a,
        "The isolate was sensitive to ceftriaxone. [Had a week of|Completed seven days of|Stayed on] cefepime.",
    )
    a.note("admission", 0, "Last cycle was [eight|nine|ten] days ago.")
    a.note(
        "consult", report + 12,
        "**[Keep cefepime on|Would not narrow cefepime|No step down] until counts recover**, as {he} came in febrile with ANC under 500.",
        "narrowing", "Low counts", "Oncology",
    )  # fmt: skip
    p.complicates("other_words", always=True)
    p.suggests("no")


@siblings("no", "yes", pairs=1, overturner="active-dose")
def mrsa_begun_on_cefazolin(p: Patient) -> None:
    """The first drug is inactive in both. Vancomycin is loaded late in the first day, or early in the second."""
    a, _ = bacteremia(p, microbes.STAPH_AUREUS, panels.OXACILLIN_RESISTANT)
    early, late = p.between(21, 23.5), p.between(26, 27.5)
    empiric(p, a, drugs.CEFAZOLIN, change := p.between(35, 38))
    a.give(drugs.VANCOMYCIN, early if p.overturned else late, role="empiric")
    treat(a, drugs.VANCOMYCIN, change - 1, role="narrowing")
    sum_up(a, "Cefazolin did not cover the MRSA, and vancomycin was [added|begun|started] on the Gram stain.")


@story("no", cases=1)
def only_intermediate_to_the_empiric_drug(p: Patient) -> None:
    panel: Panel = {**panels.SUSCEPTIBLE_ROD, microbes.PIPERACILLIN_TAZOBACTAM: "I", microbes.CEFAZOLIN: "R"}
    a, report = bacteremia(p, microbes.KLEBSIELLA, panel)
    empiric(p, a, drugs.PIPERACILLIN_TAZOBACTAM, report + 2)
    empiric(p, a, drugs.VANCOMYCIN, p.between(30, 60))
    narrow(a, CEFTRIAXONE, report + 3)
    p.suggests("yes")


@story("no", cases=1)
def enterococcus_resistant_to_both_drugs(p: Patient) -> None:
    a, report = bacteremia(p, microbes.ENTEROCOCCUS, panels.VRE, sets=2)
    empiric(p, a, drugs.VANCOMYCIN, report + 2)
    empiric(p, a, drugs.CEFEPIME, report + 2)
    narrow(a, LINEZOLID, report + 3)
    p.suggests("yes")


@story("no", cases=1)
def one_drug_of_the_pair_runs_on(p: Patient) -> None:
    """The summary speaks only of the drug that was changed."""
    a, report = bacteremia(p, microbes.STAPH_AUREUS, panels.OXACILLIN_SUSCEPTIBLE)
    empiric(p, a, drugs.VANCOMYCIN, report + 8)
    empiric(p, a, drugs.CEFEPIME, report + p.between(62, 66))
    narrow(a, drugs.CEFAZOLIN, report + 10)
    p.suggests("yes")


@story("lack_of_data", cases=1)
def only_orders_after_the_icu(p: Patient) -> None:
    a, report = bacteremia(p, emar=False)
    p.complicates("silent_source", always=True)
    empiric(p, a, beta_lactam(p), change := report + p.between(24, 40))
    narrow(a, CEFTRIAXONE, change + 1)
    p.suggests("yes")


@story("lack_of_data", cases=1)
def moved_to_another_hospital_on_broad_drugs(p: Patient) -> None:
    a, _ = bacteremia(p, report=p.between(62, 68), hours=p.between(86, 96), disposition="ACUTE HOSPITAL")
    empiric(p, a, drugs.CEFEPIME, None)
    sum_up(a, "The isolate was sensitive to ceftriaxone.")
    a.problem(
        "Transfer", "[Moved|Went|Taken] to a hospital nearer home, still on cefepime.", role="narrowing"
    )
    p.suggests("no")


@story("lack_of_data", cases=1)
def no_panel_was_run(p: Patient) -> None:
    """Only the urine's isolate has a panel."""
    a, report = bacteremia(p, microbes.BACTEROIDES, None, sets=2)
    p.complicates("missing_test", always=True)
    a.culture(microbes.URINE, 0.9, microbes.E_COLI, panels.SUSCEPTIBLE_ROD, resulted=report, role="obvious")
    empiric(p, a, drugs.PIPERACILLIN_TAZOBACTAM, report + 6)
    treat(a, drugs.METRONIDAZOLE, report + 8)
    narrow(a, CEFTRIAXONE, report + 8)
    p.suggests("yes")
