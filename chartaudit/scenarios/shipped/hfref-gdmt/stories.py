"""At discharge, was each class of heart failure drug prescribed or validly withheld?"""

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.problems.illnesses import HEART_FAILURE, suffer
from chartaudit.synthetic.story import story
from chartaudit.synthetic.terms import Drug, Exam
from chartaudit.synthetic.vocabulary import conditions, drugs, labs

EPLERENONE = Drug("Eplerenone", 25, "mg", "PO", "DAILY")
EMPAGLIFLOZIN = Drug("Empagliflozin", 10, "mg", "PO", "DAILY")
ISOSORBIDE = Drug("Isosorbide Dinitrate", 20, "mg", "PO", "TID")
ATENOLOL = Drug("Atenolol", 50, "mg", "PO/NG", "DAILY")
PERFUSION_SCAN = Exam(
    "CARDIAC PERFUSION PHARM", "Nuclear Med", "Gated SPECT at rest and after a vasodilator.",
    "Uptake is uniform.", "Normal myocardial perfusion.",
)  # fmt: skip


def admit(p: Patient, pressure: int | None = None, pulse: int | None = None) -> Admission:
    """Decompensated heart failure, with these vital signs at discharge. The story gives the rest."""
    p.reserve("heart_failure", "potassium", "kidney", "vital_signs", "rhythm", "goals_of_care")
    a = p.admit(HEART_FAILURE.complaint, days=p.between(5, 8), service=p.pick("CMED", "MED"))
    suffer(a, HEART_FAILURE)
    p.history(p.pick(conditions.CORONARY_DISEASE, conditions.HYPERTENSION))
    a.lab(labs.NT_PRO_BNP, p.integer(3200, 14000), 0.5)
    a.course(drugs.TORSEMIDE, a.clock(4, 8))
    sbp = pressure or p.integer(112, 134)
    a.write(
        "discharge_exam",
        f"VS: BP {sbp}/{round(sbp * 0.6)} HR {pulse or p.integer(66, 88)}\n"
        "[JVP flat, lungs clear|Lungs clear, no edema]. [Warm and well perfused|Extremities warm].",
    )
    return a


def echo(p: Patient, a: Admission, fraction: str | None = None) -> None:
    figure = fraction or p.pick("20", "25", "25-30", "30", "30-35", "35")
    a.order("Cardiology", "Echo", a.admitted + 2)
    a.write(
        "results",
        "TTE ___: The left atrium is [mildly|moderately] dilated. [Global|Regional] left ventricular "
        f"hypokinesis, **[LVEF = |LVEF |with an ejection fraction of ]{figure}%**. [Mild|Moderate] mitral "
        "regurgitation.",
        role="ejection_fraction",
    )


def usual_drugs(p: Patient) -> tuple[Drug, Drug, Drug]:
    """One each of the first three classes."""
    return (
        p.pick(drugs.LISINOPRIL, drugs.LISINOPRIL.but(5), drugs.LOSARTAN),
        p.pick(drugs.CARVEDILOL, drugs.CARVEDILOL.but(6.25), drugs.METOPROLOL_SUCCINATE),
        p.pick(drugs.SPIRONOLACTONE, drugs.SPIRONOLACTONE, EPLERENONE),
    )


def leaves_on(p: Patient, a: Admission, *regimen: Drug) -> None:
    """A diuretic and these. Some came from home, and the rest were started in hospital."""
    a.discharge_on(drugs.TORSEMIDE)
    for drug in regimen:
        if drug not in (drugs.HYDRALAZINE, ISOSORBIDE) and p.chance(0.65):
            a.home(drug, discharge=False)
        else:
            a.course(drug, a.clock(3, 8))
        a.discharge_on(drug, role="discharge_list")


def stopped(a: Admission, drug: Drug, day: int = 0) -> None:
    """A home drug, last given on the morning of this day of the stay, or never."""
    a.home(drug, inpatient=False, discharge=False)
    if day:
        a.course(drug, a.clock(1, 8), a.clock(day, 11))


def named(drug: Drug) -> str:
    return drug.name.split()[0].lower()


@story("yes", cases=2)
def on_every_class_of_the_day(p: Patient) -> None:
    p.era = "2017 - 2019"
    a = admit(p)
    echo(p, a, p.each("40", None))
    renin, beta, mra = usual_drugs(p)
    leaves_on(p, a, beta, mra, *p.each([renin], [drugs.SACUBITRIL_VALSARTAN, EMPAGLIFLOZIN]))
    p.history(conditions.DIABETES_2)
    a.problem("Follow-up", "Doses [are below target and will be raised|will be titrated] in clinic.")


@story("yes", cases=1)
def measured_only_in_an_earlier_admission(p: Patient) -> None:
    a = admit(p)
    before = p.earlier(p.integer(70, 160), HEART_FAILURE.complaint)
    suffer(before, HEART_FAILURE)
    echo(p, before)
    leaves_on(p, a, *usual_drugs(p))
    a.problem("Imaging", "The echocardiogram from the last admission was not repeated.")


@story("yes", cases=2)
def angioedema_and_a_substitute(p: Patient) -> None:
    a = admit(p)
    echo(p, a)
    leaves_on(p, a, *usual_drugs(p)[1:], drugs.HYDRALAZINE, ISOSORBIDE)
    a.write("allergies", "lisinopril / losartan")
    a.write(
        p.each("pmh", "hpi"),
        "[Angioedema|Swelling of the tongue and lips] on lisinopril in ___, and again on losartan.",
        role="reason",
    )


@story("yes", cases=2)
def potassium_too_high_for_spironolactone(p: Patient) -> None:
    """In one the summary says so, and in the other only the results do."""
    a = admit(p)
    echo(p, a)
    renin, beta, mra = usual_drugs(p)
    leaves_on(p, a, renin.but(renin.dose / 2), beta)
    stopped(a, mra, day=2)
    a.labs(labs.POTASSIUM, {0.5: 4.9, a.clock(2, 10): 5.7})
    a.lab(labs.POTASSIUM, p.each(4.8, 5.2), a.end - 5, role="reason")
    a.follow(labs.POTASSIUM)
    if p.each(True, False):
        a.diagnose(conditions.HYPERKALEMIA)
        a.problem(
            "Potassium",
            f"Rose to 5.7, the second such episode on {named(mra)}, which was stopped for good.",
            role="reason",
        )


@story("yes", cases=2)
def no_beta_blocker_for_a_reason(p: Patient) -> None:
    a = admit(p, pulse=p.each(52, 94))
    echo(p, a, p.each(None, "15"))
    renin, beta, mra = usual_drugs(p)
    leaves_on(p, a, renin, mra)
    stopped(a, beta, day=1)
    why = p.each(
        "pauses and second-degree block on telemetry. Stay off it until seen about a pacemaker",
        "a low-output state, and output is still too marginal to try it again",
    )
    a.write("transitional", f"- Home {named(beta)} was stopped because of {why}.", role="reason")


@story("yes", cases=2)
def pressure_too_low_for_any_vasodilator(p: Patient) -> None:
    a = admit(p, pressure=p.integer(88, 94))
    a.triage(sbp=98, dbp=60)
    echo(p, a)
    renin, _, mra = usual_drugs(p)
    leaves_on(p, a, drugs.METOPROLOL_SUCCINATE.but(12.5), mra)
    stopped(a, renin, day=2)
    a.write("discharge_medications", f"HELD- {renin.sig} This medication was held. Do not restart it yet.")
    a.problem(
        "Blood pressure",
        f"[Lightheaded|Nearly fainted] with systolic pressures in the 80s, so **{named(renin)} remains on "
        "hold for hypotension**. There is no room for [other afterload reduction|any vasodilator].",
        role="reason",
    )


@story("yes", cases=1)
def kidneys_too_poor_for_two_classes(p: Patient) -> None:
    p.history(conditions.CKD_4)
    p.usual(labs.CREATININE, 3.1)
    a = admit(p)
    a.image(PERFUSION_SCAN, 70, "Fixed inferior defect. **The ejection fraction is 28%.**",
            summarised=False, role="ejection_fraction")  # fmt: skip
    leaves_on(p, a, usual_drugs(p)[1], drugs.HYDRALAZINE, ISOSORBIDE)
    a.lab(labs.CREATININE, 3.1, a.end - 5, role="reason")
    a.follow(labs.CREATININE)
    a.problem("CKD", "At baseline. **ACE inhibitors and ARBs are avoided on renal's advice.**", role="reason")


@story("no", cases=3)
def spironolactone_never_considered(p: Patient) -> None:
    """What looks like an excuse is a hemolysed sample, mild kidney disease or an unrelated allergy."""
    a = admit(p)
    echo(p, a, p.each(None, None, "35-40"))
    leaves_on(p, a, *usual_drugs(p)[:2])
    match p.each("sample", "kidneys", "allergy"):
        case "sample":
            a.labs(labs.POTASSIUM, {0.5: 4.2, a.end - 28: 4.1}, role="reason")
            a.follow(labs.POTASSIUM, end=a.end - 28)
            a.lab(labs.POTASSIUM, 5.6, a.end - 5, comment=labs.HEMOLYZED, role="context")
        case "kidneys":
            p.history(conditions.CKD_3)
            p.usual(labs.CREATININE, 1.3)
            a.problem("CKD", "Creatinine stayed at its baseline through diuresis.")
        case _:
            a.write("allergies", "Penicillins / codeine")


@story("no", cases=2)
def given_in_hospital_and_left_off_the_list(p: Patient) -> None:
    a = admit(p)
    echo(p, a)
    renin, beta, mra = usual_drugs(p)
    lost, kept = p.each((renin, mra), (mra, renin))
    leaves_on(p, a, beta, kept)
    p.cite(a.course(lost, a.clock(2, 8))[-1], "context")
    a.problem(
        "Cardiomyopathy", "[Neurohormonal blockade was built up|Oral therapy was adjusted] on the ward."
    )


@story("no", cases=2)
def paused_on_arrival_and_forgotten(p: Patient) -> None:
    a = admit(p)
    echo(p, a)
    renin, beta, mra = usual_drugs(p)
    leaves_on(p, a, renin, mra)
    stopped(a, beta)
    a.problem(
        "Cardiomyopathy",
        f"Home **{named(beta)} was held on arrival [while congested|during the first days of diuresis]**. "
        "[Fully compensated|Euvolemic and walking the halls] for the last two days.",
        role="reason",
    )


@story("no", cases=2)
def kidney_injury_and_no_substitute(p: Patient) -> None:
    a = admit(p, pressure=p.integer(136, 148))
    echo(p, a)
    renin, beta, mra = usual_drugs(p)
    leaves_on(p, a, beta, *p.each([], [drugs.HYDRALAZINE]))
    for drug in (renin, mra):
        stopped(a, drug, day=1)
    a.labs(labs.CREATININE, {0.5: 1.2, 60: 2.2, a.end - 5: 1.8})
    a.follow(labs.CREATININE)
    a.diagnose(conditions.AKI)
    a.problem(
        "AKI",
        f"Creatinine is not yet back to baseline, so {named(renin)} and {named(mra)} remain on hold.",
        role="reason",
    )


@story("no", cases=1)
def left_to_the_clinic(p: Patient) -> None:
    a = admit(p)
    echo(p, a)
    leaves_on(p, a, *usual_drugs(p)[:2])
    a.write("transitional", "- Spironolactone was not started. Consider it at follow-up.", role="reason")


@story("no", cases=2)
def an_unproven_beta_blocker(p: Patient) -> None:
    a = admit(p)
    echo(p, a)
    renin, _, mra = usual_drugs(p)
    leaves_on(p, a, renin, p.each(drugs.METOPROLOL_TARTRATE, ATENOLOL), mra)
    a.problem("Cardiomyopathy", "[Tolerating|Doing well on] beta blockade and afterload reduction.")


@story("lack_of_data", cases=2)
def the_ventricle_has_recovered(p: Patient) -> None:
    a = admit(p)
    a.write("pmh", "Cardiomyopathy, EF [25|30]% in ___")
    a.write(
        "results",
        f"TTE ___ (this admission): Wall motion is much improved, with **LVEF {p.each('55', '45-50')}%**.",
        role="ejection_fraction",
    )
    leaves_on(p, a, *usual_drugs(p)[: p.each(2, 3)])


@story("lack_of_data", cases=1)
def systolic_failure_by_label_alone(p: Patient) -> None:
    a = admit(p)
    leaves_on(p, a, *usual_drugs(p))
    a.problem(
        "HFrEF", "Followed at ___. **The outside echocardiogram could not be obtained.**", role="context"
    )
    p.absent("ejection_fraction")


@story("lack_of_data", cases=1)
def the_list_went_on_paper(p: Patient) -> None:
    a = admit(p)
    a.without("comorbidities")
    echo(p, a)
    for drug in usual_drugs(p):
        a.home(drug, discharge=False)
    a.write(
        "discharge_medications", "See the printed sheet sent with the patient.", role="context", replace=True
    )


@story("ambiguous", cases=2)
def listed_and_told_to_stop(p: Patient) -> None:
    a = admit(p)
    echo(p, a)
    renin, beta, mra = usual_drugs(p)
    leaves_on(p, a, renin, beta, mra)
    a.write("instructions", f"[Please STOP taking|Do not take any more] {named(p.each(mra, renin))}.",
            role="context")  # fmt: skip
