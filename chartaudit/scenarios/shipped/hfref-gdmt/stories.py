"""At discharge, was each class of heart failure drug prescribed or validly withheld?"""

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.problems.illnesses import CELLULITIS, HEART_FAILURE, suffer
from chartaudit.synthetic.story import siblings, story
from chartaudit.synthetic.terms import Drug, Exam
from chartaudit.synthetic.vocabulary import conditions, drugs, labs

EPLERENONE = Drug("Eplerenone", 25, "mg", "PO", "DAILY")
ISOSORBIDE = Drug("Isosorbide Dinitrate", 20, "mg", "PO", "TID")
ATENOLOL = Drug("Atenolol", 50, "mg", "PO/NG", "DAILY")
PERFUSION_SCAN = Exam(
    "CARDIAC PERFUSION PHARM", "Nuclear Med", "Gated SPECT at rest and after a vasodilator.",
    "Uptake is uniform.", "Normal myocardial perfusion.",
)  # fmt: skip
TITLE = "Cardiomyopathy"
# None of these is a reason to withhold any class.
NURSES_SAY = (
    "[Asks about|Wanted to review|Brought up] the [angioedema|bradycardia|hyperkalemia] warning in the CHF "
    "booklet. No symptoms at present. Teaching done.",
    "[Refused|Declined|Would not have] the [early weight|fluid limit|low-salt tray] at first, and [agreed "
    "once it was explained|came round later|changed {his} mind after we talked].",
    "[A pressure in the 80s|A low reading|Hypotension] on the machine was from [the wrong cuff|a loose "
    "hose|a cuff over the sleeve]. [Normal by hand|Fine when repeated|Manual check was normal], not dizzy.",
    "Monitor [rang for a pause|alarmed for bradycardia|showed a flat stretch] while {he} was [washing|being "
    "turned|changing gowns]. [Stickers replaced|New leads put on|Battery changed].",
)
DOCTORS_SAY = (
    "[Avoid|Stay off|No more] [ibuprofen|naproxen|over-the-counter anti-inflammatories], which [hold on to "
    "salt|are contraindicated with this heart|work against the diuretic].",
    "Would hold the diuretic for [hypotension|a systolic under 90|dizziness on standing], or if the "
    "[potassium|creatinine] [moves much|changes sharply|drifts] after {he} leaves.",
    "[Stopped|Gave up|Came off] [fish oil|a herbal tonic|red yeast rice] years ago because of [a rash|"
    "headaches|the cost], and [does not want it back|has not missed it|will stay off it].",
    "[Not keen on|Declines for now|Wants time to think about] [a defibrillator|cardiac rehab|a home "
    "monitor], to be [raised again|revisited|talked over] in clinic.",
)
ADVICE = (
    "Weigh {him} each morning.", "Keep to a low-salt diet.", "Repeat the chemistry in a week.",
    "Go over the pill box with {him}.", "Heart failure clinic will call {him}.",
)  # fmt: skip


def admit(p: Patient, pressure: int | None = None, pulse: int | None = None) -> Admission:
    """Decompensated heart failure, with these vital signs at discharge. The story gives the rest."""
    p.reserve("heart_failure", "potassium", "kidney", "vital_signs", "rhythm", "goals_of_care")
    a = p.admit(HEART_FAILURE.complaint, days=p.between(5.5, 8), service=p.pick("CMED", "MED"))
    suffer(a, HEART_FAILURE)
    p.history(p.pick(conditions.CORONARY_DISEASE, conditions.HYPERTENSION))
    a.lab(labs.NT_PRO_BNP, p.integer(3200, 14000), 0.5)
    a.course(drugs.TORSEMIDE, 76)
    a.discharge_on(drugs.TORSEMIDE)
    sbp = pressure or p.integer(106, 132)
    a.write(
        "discharge_exam",
        f"VS: BP {sbp}/{round(sbp * 0.6)} HR {pulse or p.integer(64, 86)}\n"
        "[JVP flat, lungs clear|Lungs clear, no edema]. [Warm and well perfused|Extremities warm].",
    )
    a.daily(
        HEART_FAILURE.condition.name,
        "[Still wet|JVP still up|Crackles persist], goal [1.5|2] L negative on IV furosemide.",
        "[Good output|Diuresing well|Weight is down], [continue|same dose today|keep going].",
        "[Lying flatter|Legs are softer|Breathing is easier]. Strict intake and output.",
        "[Near dry weight|Close to euvolemic|Little fluid left], [oral torsemide from here|on to tablets].",
    )
    for line in p.shuffled(NURSES_SAY)[:3]:
        a.note("nursing", p.between(10, a.end - 14), line)
    first, second, third = p.shuffled(DOCTORS_SAY)[:3]
    a.note("progress", p.between(12, 90), first, title=TITLE)
    for line in (second, third):
        a.note("consult", consulted(a), line, title=TITLE, service="Cardiology")
    return a


def consulted(a: Admission) -> float:
    """Cardiology sees everyone, the day before discharge."""
    return a.rounds[-1] - 20


def decide(p: Patient, a: Admission, text: str, role: str = "reason") -> None:
    """A clinician's words near the end of the stay, which the summary leaves out."""
    kind = p.pick("consult", "consult", "progress", "progress", "pharmacy")
    text = " ".join([f"**{text}**", *p.shuffled(ADVICE)[: p.integer(0, 3)]])
    if kind == "consult":
        a.note("consult", consulted(a), text, role, TITLE, "Cardiology")
    elif kind == "progress":
        a.note("progress", a.rounds[-1] - 0.01, text, role, TITLE)
    else:
        a.note("pharmacy", consulted(a) + 2, text, role)


def observed(p: Patient, a: Admission, at: float, seen: str, concluded: str) -> None:
    """What happened and what was made of it: together, or in a nurse's note and a later one."""
    if p.complicates("split_fact"):
        a.note("nursing", at, seen, "reason")
        decide(p, a, concluded)
    else:
        decide(p, a, f"{seen} {concluded}")


def copied(p: Patient, a: Admission, line: str) -> None:
    """A line that the progress notes repeat until the day before the last word on it."""
    if p.complicates("stale_line"):
        a.carry("Heart failure regimen", line, end=consulted(a))


def called(p: Patient, drug: Drug, nickname: str) -> str:
    return nickname if p.complicates("other_words") else named(drug)


def echo(p: Patient, a: Admission, figure: str | None = None) -> None:
    figure = figure or p.pick("20", "25", "25-30", "30", "30-35", "35", "35-40")
    a.order("Cardiology", "Echo", a.admitted + 2)
    found = f"**[an LVEF of|an ejection fraction of|an EF of] {figure}%**"
    text = " ".join(p.shuffled([
        f"[TTE|An echo|The echocardiogram] this admission showed [global|regional] hypokinesis with {found}.",
        *p.shuffled([
            "The left atrium was [mildly|moderately] dilated on echo.",
            "There was [mild|moderate] mitral regurgitation.",
            "The right ventricle was of normal size.",
        ])[: p.integer(0, 3)],
    ]))  # fmt: skip
    if (place := p.pick("course", "course", "course", "results", "hpi")) == "course":
        a.problem(p.pick(TITLE, HEART_FAILURE.condition.name), text, role="ejection_fraction")
    else:
        a.write("hpi" if place == "hpi" else "results", text, role="ejection_fraction")


def scan(a: Admission, at: float, figure: int | None) -> None:
    """A gated scan that the summary does not repeat."""
    gated = f"**[The ejection fraction is|Calculated LVEF is|Gating gives an LVEF of] {figure}%.**"
    a.image(
        PERFUSION_SCAN, at, f"No reversible defect. {gated if figure else 'The images could not be gated.'}",
        indication="chest pressure", summarised=False, role="ejection_fraction" if figure else "context",
    )  # fmt: skip


def usual_drugs(p: Patient) -> tuple[Drug, Drug, Drug]:
    """One each of the first three classes."""
    return (
        p.pick(drugs.LISINOPRIL, drugs.LISINOPRIL.but(5), drugs.LOSARTAN),
        p.pick(drugs.CARVEDILOL, drugs.CARVEDILOL.but(6.25), drugs.METOPROLOL_SUCCINATE),
        p.pick(drugs.SPIRONOLACTONE, drugs.SPIRONOLACTONE, EPLERENONE),
    )


def leaves_on(p: Patient, a: Admission, *regimen: Drug, quoted: bool = False) -> None:
    """Some came from home, and the rest were started in hospital. `quoted` marks the first."""
    for drug in regimen:
        if drug not in (drugs.HYDRALAZINE, ISOSORBIDE) and p.chance(0.65):
            a.home(drug, discharge=False)
        else:
            a.course(drug, a.clock(3, 8))
        a.discharge_on(drug, role="discharge_list" if quoted and drug == regimen[0] else None)


def stopped(a: Admission, drug: Drug, day: int = 2) -> None:
    """A home drug, last given on the morning of this day of the stay."""
    a.home(drug, inpatient=False, discharge=False)
    a.course(drug, a.clock(1, 8), a.clock(day, 11))


def named(drug: Drug) -> str:
    return drug.name.split()[0].lower()


@siblings("no", "yes", pairs=1, overturner="reason")
def no_beta_blocker_for_a_reason(p: Patient) -> None:
    a = admit(p)
    echo(p, a)
    renin, beta, mra = usual_drugs(p)
    leaves_on(p, a, renin, mra)
    stopped(a, beta)
    copied(p, a, f"[On|Home regimen is|Takes] {named(renin)} and {named(beta)}, titrate as able.")
    drug = called(p, beta, "Coreg" if "Carv" in beta.name else "Toprol")
    if p.overturned:
        seen = p.each(
            "[HR 30s on tele|HR down to 34|HR 36 on tele] with dropped beats while {he} was "
            "awake, and {he} felt faint.",
            "{He} was [cool and drowsy|cold to the knees|gray and cool] with little urine after the morning "
            "pills, and the team came to see {him}.",
        )
        why = p.each("the dropped beats, which are still seen", "the poor output, which is still marginal")
        verdict = (
            f"With {why}, {{he}} [should go home without|is not to go back on|cannot yet take] the {drug}."
        )
    else:
        seen = p.each(
            "HR [read in the 30s|read 34|showed as 36] with dropped beats while {he} was awake, but was 70 "
            "at the wrist and a lead was off.",
            "{He} was [cool and drowsy|cold to the knees|chilly and tired] after a poor night by the window, "
            "and was {himself} again by lunch.",
        )
        why = p.each("no true dropped beats at any time", "good output throughout")
        verdict = f"With {why}, {{he}} [should go home with|is fit to go back on|can now take] the {drug}."
    observed(p, a, a.clock(2, 11), seen, verdict)


@siblings("yes", "no", pairs=1, overturner="lapsed-reason")
def paused_on_the_ward(p: Patient) -> None:
    a = admit(p)
    echo(p, a)
    renin, beta, mra = usual_drugs(p)
    paused, kept, cause = p.each((beta, mra, "bradycardia"), (mra, beta, "orthostasis"))
    leaves_on(p, a, renin, kept)
    stopped(a, paused)
    a.problem(TITLE, f"Home {named(paused)} was [held|paused] for {cause}.", role="obvious")
    copied(p, a, f"[Hold|Holding] {named(paused)} if there is {cause}.")
    drug = called(p, paused, "Aldactone" if paused == drugs.SPIRONOLACTONE else f"home {named(paused)}")
    if p.overturned:
        seen = p.each(
            "HR has been [in the 70s|70 to 85|above 65] day and night since the one slow spell, which came "
            "while {he} was retching.",
            "{He} has [stood and walked|been up in the hall|done the stairs] with no drop in pressure since "
            "the IV diuretic was stopped.",
        )
        verdict = f"The {cause} [has resolved|is over|has cleared], and {{he}} can go back on {drug}."
    else:
        seen = p.each(
            "HR has been [in the 30s|35 to 45|under 40] at times each day since the first slow spell, even "
            "while {he} is awake.",
            "{He} has [stood and walked|been up in the hall|done the stairs] with a drop in pressure to the "
            "80s each time, even since the IV diuretic was stopped.",
        )
        verdict = f"The {cause} [is ongoing|continues|persists], and {{he}} cannot go back on {drug}."
    observed(p, a, consulted(a) - 14, seen, verdict)


@siblings("no", "yes", pairs=2, overturner="last-potassium")
def potassium_too_high_for_spironolactone(p: Patient) -> None:
    """The last result is the same in both, and hemolysed in one."""
    a = admit(p)
    echo(p, a)
    leaves_on(p, a, *usual_drugs(p)[:2])
    a.labs(labs.POTASSIUM, {0.5: p.between(4.1, 4.5), a.end - 30: p.between(4.4, 4.7)})
    a.follow(labs.POTASSIUM, end=a.end - 30)
    if p.complicates("many_events"):
        a.draw(labs.POTASSIUM, p.between(5.0, 5.2), a.at(a.clock(2, 16)))
    a.without(labs.POTASSIUM, start=a.end - 29)
    copied(p, a, "[Potassium in the 4s|Potassium is fine], [check daily|follow with diuresis].")
    comment = None if p.overturned else labs.HEMOLYZED
    p.cite(a.lab(labs.POTASSIUM, p.between(5.0, 5.2), a.end - 5, comment=comment, role="reason"), "obvious")
    p.suggests("yes")


@siblings("no", "yes", pairs=3, overturner="reason")
def kidney_injury_and_no_substitute(p: Patient) -> None:
    a = admit(p, pressure=p.integer(128, 144))
    echo(p, a)
    renin, beta, mra = usual_drugs(p)
    leaves_on(p, a, beta)
    for drug in (renin, mra):
        stopped(a, drug)
    a.labs(labs.CREATININE, {0.5: 1.2, 60: p.between(2.1, 2.4), a.end - 5: p.between(1.7, 1.9)})
    a.follow(labs.CREATININE)
    a.diagnose(conditions.AKI)
    held = f"Creatinine is not yet back to baseline, so {named(renin)} and {named(mra)} remain on hold."
    a.problem("AKI", held, role="obvious")
    copied(p, a, "[Afterload reduction|Vasodilators] [per cardiology|to be discussed].")
    pair = "BiDil" if p.complicates("other_words") else "hydralazine with a nitrate"
    if p.overturned:
        seen = f"{{He}} once had [a lupus-like illness|blinding headaches|fainting spells] on {pair}."
        verdict = f"After {{his}} old reaction we [will not use|cannot try|have ruled out] {pair} instead."
    else:
        seen = "{He} once had [gum overgrowth|blinding headaches|ankle edema] on nifedipine."
        verdict = "After {his} old reaction we [will not use|cannot try|have ruled out] nifedipine."
    observed(p, a, p.between(60, 80), seen, verdict)
    p.suggests("yes")


@siblings("yes", "lack_of_data", pairs=2, overturner="recovered-fraction")
def the_ventricle_has_recovered(p: Patient) -> None:
    """The last figure is in the report of a scan, in a stay for something else."""
    a = admit(p)
    first = p.earlier(p.integer(290, 380), HEART_FAILURE.complaint)
    suffer(first, HEART_FAILURE)
    figure = p.pick("25", "30", "30-35")
    echo(p, first, figure)
    suffer(between := p.earlier(p.integer(50, 130), CELLULITIS.complaint), CELLULITIS)
    low, high = p.integer(29, 38), p.integer(42, 48)
    scan(between, p.between(50, 80), high if p.overturned else low)
    leaves_on(p, a, *usual_drugs(p), quoted=True)
    a.problem(TITLE, "Known HFrEF. [The echo was not repeated|No new echo was done].", role="obvious")
    copied(p, a, f"HFrEF, EF {figure}% on the echo of [last year|an old admission].")
    p.complicates("missing_test", always=True)


@siblings("lack_of_data", "no", pairs=1, overturner="reduced-fraction")
def measured_only_in_an_earlier_admission(p: Patient) -> None:
    a = admit(p)
    suffer(before := p.earlier(p.integer(70, 300), CELLULITIS.complaint), CELLULITIS)
    low = p.integer(24, 37)
    scan(before, p.between(50, 80), low if p.overturned else None)
    leaves_on(p, a, *usual_drugs(p)[:2], quoted=True)
    a.problem(TITLE, "HFrEF, followed at ___. The outside echo could not be obtained.", role="obvious")
    copied(p, a, "HFrEF by history, outside echo [requested|awaited].")
    p.complicates("missing_test", always=True)
    if not p.overturned:
        p.absent("ejection_fraction")


@story("yes", cases=1)
def on_every_class_of_the_day(p: Patient) -> None:
    a = admit(p)
    echo(p, a, p.pick("40", "35-40", "38"))
    renin, beta, mra = usual_drugs(p)
    leaves_on(p, a, p.pick(renin, drugs.SACUBITRIL_VALSARTAN), beta, mra, quoted=True)
    copied(p, a, "[Regimen is incomplete|Not yet on full therapy], build up before discharge.")
    decide(
        p, a, "Doses [are below target and can be raised|will be titrated|can go up] in clinic.", "context"
    )


@story("yes", cases=1)
def angioedema_and_a_substitute(p: Patient) -> None:
    a = admit(p)
    echo(p, a)
    leaves_on(p, a, drugs.HYDRALAZINE, ISOSORBIDE, *usual_drugs(p)[1:])
    a.write("allergies", "[Penicillins|codeine|Sulfa]")
    copied(p, a, "[Why no ACE inhibitor is unclear|Not on an ACE inhibitor], ask the PCP.")
    what = "{his} lips and tongue swelled" if p.complicates("other_words") else "{he} had angioedema"
    seen = f"[Recalls|Now tells us|Says] that {what} on lisinopril years ago, and again on losartan."
    observed(
        p,
        a,
        50,
        seen,
        "After the swelling {he} [cannot have|must not get|is never to have] an ACE or an ARB.",
    )
    p.suggests("no")


@story("yes", cases=1)
def pressure_too_low_for_any_vasodilator(p: Patient) -> None:
    a = admit(p, pressure=p.integer(100, 108))
    echo(p, a)
    renin, _, mra = usual_drugs(p)
    leaves_on(p, a, drugs.METOPROLOL_SUCCINATE.but(12.5), mra)
    stopped(a, renin)
    a.problem(TITLE, "[Oral therapy was adjusted|The regimen was revised] on the ward.", role="obvious")
    copied(p, a, f"[Home regimen includes|Came in on] {named(renin)}, titrate as able.")
    seen = (
        "{He} [is still in the 70s and 80s|still drops to the low 80s|goes down to 78] when {he} stands up."
    )
    drug = called(p, renin, "Cozaar" if renin == drugs.LOSARTAN else "Zestril")
    verdict = (
        f"Standing pressures [leave no room for|will not allow|rule out] {drug} or anything in its place."
    )
    observed(p, a, consulted(a) - 14, seen, verdict)
    p.suggests("no")


@story("yes", cases=1)
def kidneys_too_poor_for_two_classes(p: Patient) -> None:
    p.history(conditions.CKD_4)
    p.usual(labs.CREATININE, level := p.between(2.9, 3.4))
    a = admit(p)
    scan(a, p.between(60, 90), p.integer(22, 36))
    leaves_on(p, a, drugs.HYDRALAZINE, ISOSORBIDE, usual_drugs(p)[1], quoted=True)
    a.lab(labs.CREATININE, level, a.end - 5, role="reason")
    a.follow(labs.CREATININE)
    copied(p, a, "[Pump function not yet measured|No recent echo], [study to be arranged|will image].")
    kind = "RAAS blockade" if p.complicates("other_words") else "an ACE inhibitor or an ARB"
    decide(p, a, f"The kidneys [will not stand|are too poor for|rule out] {kind}, as renal has advised.")
    p.suggests("lack_of_data")


@story("no", cases=1)
def an_allergy_entered_in_error(p: Patient) -> None:
    a = admit(p)
    echo(p, a)
    renin, beta, mra = usual_drugs(p)
    missing, kept = p.each((mra, beta), (beta, mra))
    leaves_on(p, a, renin, kept)
    a.write("allergies", named(missing))
    a.problem(TITLE, f"No {named(missing)}, given the listed allergy.", role="obvious")
    copied(p, a, f"[Listed as allergic to|Allergy to] {named(missing)}, [avoid|not ordered].")
    seen = (
        f"{{He}} says that {{he}} has [never taken|never been given|not once had] {named(missing)}, and that "
        "{he} has never had a drug rash."
    )
    verdict = (
        "The office confirms that the entry under allergies [was made in the wrong chart|belongs to "
        "someone else|was a clerk's mistake], so {he} is free to have the drug."
    )
    observed(p, a, p.between(50, 75), seen, verdict)
    p.suggests("yes")


@story("no", cases=1)
def refused_and_then_agreed(p: Patient) -> None:
    a = admit(p)
    echo(p, a)
    renin, beta, mra = usual_drugs(p)
    missing, kept, fear = p.each((mra, beta, "more blood tests"), (beta, mra, "feeling tired"))
    leaves_on(p, a, renin, kept)
    a.give(missing, a.clock(2, 9), "Not Given")
    a.problem(TITLE, f"[Declined|Did not want] {named(missing)} when it was offered.", role="obvious")
    a.note("nursing", a.clock(2, 9), f"Would not take the new {named(missing)}, for fear of {fear}.")
    copied(p, a, f"[Wary of|Reluctant to start] {named(missing)}, [will keep talking|revisit].")
    drug = named(missing)
    seen = f"{{He}} has [thought it over|read the sheet|slept on it] and now wants to take {drug}."
    verdict = f"{{He}} [has come round|now agrees|is now willing], so {named(missing)} can go on the list."
    observed(p, a, consulted(a) - 14, seen, verdict)
    p.suggests("yes")


@story("no", cases=1)
def given_in_hospital_and_left_off_the_list(p: Patient) -> None:
    a = admit(p)
    echo(p, a)
    renin, beta, mra = usual_drugs(p)
    lost, kept = p.pick((renin, mra), (mra, renin))
    leaves_on(p, a, beta, kept)
    p.cite(a.course(lost, a.clock(2, 8))[-1], "context")
    copied(p, a, f"[Aim for|Goal is] {named(renin)}, {named(beta)} and {named(mra)}.")
    a.problem(TITLE, "[Neurohormonal blockade was built up|Oral therapy was adjusted] on the ward.")
    decide(p, a, "{He} is [doing well on|tolerating|content with] current GDMT.", "context")


@story("no", cases=1)
def an_unproven_beta_blocker(p: Patient) -> None:
    a = admit(p)
    echo(p, a)
    renin, _, mra = usual_drugs(p)
    leaves_on(p, a, p.pick(drugs.METOPROLOL_TARTRATE, ATENOLOL), renin, mra, quoted=True)
    copied(p, a, "[Change to|Consolidate to] metoprolol succinate before discharge.")
    a.problem(TITLE, "[Tolerating|Doing well on] beta blockade and afterload reduction.")


@story("ambiguous", cases=2)
def listed_and_told_to_stop(p: Patient) -> None:
    a = admit(p)
    echo(p, a)
    renin, beta, _ = usual_drugs(p)
    leaves_on(p, a, drugs.SPIRONOLACTONE, renin, beta, quoted=True)
    copied(p, a, "[Build up|Titrate] the oral regimen as able.")
    drug = called(p, drugs.SPIRONOLACTONE, "Aldactone")
    a.write("instructions", f"[Please stop taking|Do not take any more|Leave off] {drug}.", role="context")
