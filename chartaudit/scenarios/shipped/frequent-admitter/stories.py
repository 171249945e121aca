"""Do the repeated admissions share a diagnostic theme, and a cause that could be acted on?"""

from collections.abc import Collection, Sequence

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.problems.illnesses import (
    ASCITES,
    ASPIRATION,
    BLEED,
    CELLULITIS,
    COPD,
    ENCEPHALOPATHY,
    HEART_FAILURE,
    KETOACIDOSIS,
    OBSTRUCTION,
    PANCREATITIS,
    PNEUMONIA,
    PYELONEPHRITIS,
    VARICES,
    Illness,
    suffer,
)
from chartaudit.synthetic.story import story
from chartaudit.synthetic.terms import Condition
from chartaudit.synthetic.vocabulary import conditions, drugs

NOT_TAKING = Condition(
    "Nonadherence",
    "V1581 Personal history of noncompliance with medical treatment, presenting hazards to health",
    "Z9114 Patient's other noncompliance with medication regimen",
)
HOMELESS = Condition("Homelessness", "V600 Lack of housing", "Z590 Homelessness")
PAST_ALCOHOL = Condition(
    "Alcohol use disorder, in remission",
    "30393 Other and unspecified alcohol dependence, in remission",
    "F1021 Alcohol dependence, in remission",
)
UNREMARKABLE = (
    "No single precipitant stood out on history or testing. Home medications were reviewed with pharmacy, "
    "and warning signs were gone over before discharge.",
    "The team went back over the days before admission and found no clear trigger. Case management saw the "
    "patient, and a clinic appointment was requested.",
    "It is not clear what set off this episode. Nursing reviewed the medication list and the plan for home, "
    "and questions were answered.",
    "Records from prior stays were reviewed. Nothing new was identified this time, and the outpatient team "
    "was updated by phone.",
)


def admissions(
    p: Patient,
    illnesses: Sequence[Illness],
    missing: Collection[int] = (),
    apart: tuple[int, int] = (35, 110),
) -> list[Admission]:
    """One admission for each illness, oldest first. Those at the `missing` positions have no summary."""
    p.reserve("other_admissions", "social", "alcohol", "opioids", "follow_up")
    p.without("earlier")
    stays: list[Admission] = []
    days = 0.0
    for number, illness in reversed(list(enumerate(illnesses))):
        length = p.between(3, 5)
        a = (
            p.earlier(days, illness.complaint, days=length)
            if stays
            else p.admit(illness.complaint, days=length)
        )
        recurs = illnesses.count(illness) > 1
        suffer(a, illness, role="theme" if recurs and number not in missing else None)
        if number in missing:
            a.no_summary()
        stays.append(a)
        days += p.between(*apart, 2)
    return stays[::-1]


def run_of(p: Patient, illness: Illness) -> list[Admission]:
    """Three or four admissions for one illness, and sometimes one for another."""
    other = [BLEED] if p.chance(0.5) else []
    stays = admissions(p, illnesses := p.shuffled([illness] * p.integer(3, 4) + other))
    return [a for a, reason in zip(stays, illnesses, strict=True) if reason is illness]


def explain(p: Patient, stays: Sequence[Admission], *passages: str, at: Sequence[int] = ()) -> None:
    """Put the passages, in order, into some of the summaries. The rest get as many words that say nothing."""
    places = at or sorted(p.shuffled(range(len(stays)))[: len(passages)])
    told, fillers = dict(zip(places, passages, strict=True)), p.shuffled(UNREMARKABLE)
    for number, a in enumerate(stays):
        text, role = told.get(number, fillers[number % len(fillers)]), "driver" if number in told else None
        if p.chance(0.5):
            a.write("course", text, role=role)
        else:
            a.problem(p.pick("Precipitant", "Contributing factors", "Disposition"), text, role=role)


def heart_failure(p: Patient) -> None:
    p.history(conditions.HYPERTENSION)
    p.takes(drugs.TORSEMIDE, drugs.CARVEDILOL)


def diabetes(p: Patient) -> None:
    p.age = p.integer(24, 44)
    p.history(conditions.DIABETES_1)
    p.takes(drugs.INSULIN)


def cirrhosis(p: Patient) -> None:
    p.age = p.integer(48, 68)
    p.history(conditions.CIRRHOSIS)
    p.takes(drugs.LACTULOSE)


def after_a_stroke(p: Patient) -> None:
    p.age = p.integer(76, 88)
    p.history(conditions.HYPERTENSION)
    p.takes(drugs.ASPIRIN)


@story("yes", cases=2)
def diuretic_not_taken(p: Patient) -> None:
    heart_failure(p)
    told = p.each(
        "The copay for torsemide went up, and **the bottle had been empty for nine days when the swelling "
        "began**. Pharmacy applied for assistance.",
        "Drives a delivery route with no bathroom, so **leaves out the torsemide on work days, and the fluid "
        "built up over a run of shifts**. Dosing was moved to the afternoon.",
    )
    stays = run_of(p, HEART_FAILURE)
    explain(p, stays, told)
    if p.each(True, False):
        stays[0].bill(NOT_TAKING)


@story("yes", cases=2)
def drinking_before_each_attack(p: Patient) -> None:
    stays = run_of(p, PANCREATITIS)
    told = p.each(
        "No stones, and triglycerides were normal. On a second interview, **described a pint of vodka a day "
        "up to the night the pain began**, which is the likely cause.",
        "The ducts are clear. **This attack followed a weekend of 12 to 15 beers a day.** "
        "Declined to meet the addiction team.",
    )
    explain(p, stays, told)
    if p.each(True, False):
        stays[-1].bill(conditions.ALCOHOL_DEPENDENCE)


@story("yes", cases=2)
def nowhere_to_live(p: Patient) -> None:
    p.age = p.integer(42, 62)
    stays = run_of(p, p.each(CELLULITIS, COPD))
    told = p.each(
        "Since an eviction, **sleeps sitting up in a car, so the legs stay swollen and the skin keeps "
        "breaking down**. There is nowhere to wash or change dressings.",
        "Has moved between shelters and a bus station since the winter. **This flare came after several "
        "nights outdoors in the cold, with nowhere to plug in the nebulizer.**",
    )
    explain(p, stays, told)
    if p.each(False, True):
        stays[-1].bill(HOMELESS)


@story("yes", cases=1)
def depression_behind_ketoacidosis(p: Patient) -> None:
    diabetes(p)
    explain(
        p,
        run_of(p, KETOACIDOSIS),
        "Psychiatry found a major depressive episode. **In the days before admission had stayed in bed, "
        "unable to face meals, the meter or injections.** No wish to die.",
    )


@story("yes", cases=1)
def clinic_visits_never_kept(p: Patient) -> None:
    heart_failure(p)
    stays = run_of(p, HEART_FAILURE)
    for a in stays:
        a.write("transitional", "- Needs heart failure clinic within a week, to titrate the diuretic.")
    explain(
        p,
        stays,
        "Takes every pill, but **had no ride to either heart failure visit, so the dose was never raised as "
        "the weight climbed**. A van service was requested.",
        at=[len(stays) - 2],
    )


@story("yes", cases=2)
def no_one_to_help_at_meals(p: Patient) -> None:
    after_a_stroke(p)
    told = p.each(
        "Did well while a daughter prepared purees and sat through meals. **She now works days, and the "
        "patient was alone with ordinary food when this happened.**",
        "The spouse, who does all the feeding, is exhausted and has failing memory. **Thickening drinks has "
        "become too much to manage, which led to this aspiration.**",
    )
    explain(p, run_of(p, ASPIRATION), told)


@story("yes", cases=1)
def one_liver_under_three_codes(p: Patient) -> None:
    cirrhosis(p)
    explain(
        p,
        admissions(p, p.shuffled([VARICES, ASCITES, ENCEPHALOPATHY])),
        "Hepatology **attributes this decompensation to the six to eight drinks a night that have "
        "continued** since cirrhosis was diagnosed.",
    )


@story("yes", cases=1)
def plain_despite_missing_summaries(p: Patient) -> None:
    cirrhosis(p)
    first, _, third, _ = admissions(p, [ENCEPHALOPATHY] * 4, missing=(1, 3))
    third.bill(NOT_TAKING)
    explain(
        p,
        [first, third],
        "No infection or bleeding was found. Hates the taste of lactulose and **had been pouring it away "
        "for a week, with no stool for three days** before the confusion.",
    )


@story("no", cases=2)
def failing_heart_despite_every_dose(p: Patient) -> None:
    heart_failure(p)
    stays = run_of(p, HEART_FAILURE)
    told = p.each(
        "Missed doses were suspected at first, but **fill records and the visiting nurse confirm every "
        "dose**. This is progression of the cardiomyopathy.",
        "Had been off torsemide for a week **because the cardiologist held it for low blood pressure**, and "
        "followed that advice exactly. Has kept all visits.",
    )
    explain(p, stays, told)
    stays[0].bill(NOT_TAKING)


@story("no", cases=2)
def pancreatitis_long_after_the_last_drink(p: Patient) -> None:
    p.history(PAST_ALCOHOL)
    told = p.each(
        "Drank heavily when young, but **has had no alcohol for eleven years**, and PEth was negative. MRCP "
        "at ___ showed pancreas divisum, which explains the attacks.",
        "The emergency note says alcoholic pancreatitis. That is **an error: sober for eight years, with "
        "negative testing**. A duct stricture is the cause.",
    )
    explain(p, run_of(p, PANCREATITIS), told)


@story("no", cases=2)
def adhesions(p: Patient) -> None:
    p.history(conditions.DEPRESSION)
    p.takes(drugs.SERTRALINE)
    told = p.each(
        "Depression has been in remission for years on sertraline. **The episodes are due to dense "
        "adhesions**, and the patient has kept to the diet and every visit.",
        "Is the caregiver for a brother who was homeless and uses heroin, and is managing well. **Adhesions "
        "at the same point account for each episode.**",
    )
    explain(p, run_of(p, OBSTRUCTION), told)


@story("no", cases=2)
def unrelated_illnesses(p: Patient) -> None:
    stays = admissions(p, p.shuffled([BLEED, CELLULITIS, PNEUMONIA, p.each(OBSTRUCTION, PANCREATITIS)]))
    p.history(conditions.HYPERTENSION)
    p.takes(drugs.AMLODIPINE)
    told = p.each(
        "Blood pressure ran high, and **often forgets the amlodipine at home**. This was separate from the "
        "presenting illness. A pill box was provided.",
        "**Has been staying on a friend's couch since losing an apartment**, and met with social work about "
        "housing lists. Medications were filled before leaving.",
    )
    explain(p, stays, told)
    stays[-1].bill(p.each(NOT_TAKING, HOMELESS))


@story("no", cases=1)
def driver_of_another_illness(p: Patient) -> None:
    p.history(conditions.HYPERTENSION)
    explain(
        p,
        admissions(p, [OBSTRUCTION, BLEED, OBSTRUCTION, OBSTRUCTION]),
        "**The bleeding was put down to gastritis after a night of heavy drinking at a wedding.** Otherwise "
        "rarely drinks, and has no wish to again.",
        "Surgery reviewed the scans. **Adhesions from the old laparotomies are the cause**, and lysis will "
        "be offered if it happens again.",
        at=[1, 2],
    )


@story("no", cases=1)
def aspirates_despite_devoted_care(p: Patient) -> None:
    after_a_stroke(p)
    explain(
        p,
        run_of(p, ASPIRATION),
        "We asked whether the family was overwhelmed. **A daughter and an aide supervise every meal, with "
        "correct technique.** Even purees are silently aspirated.",
    )


@story("no", cases=1)
def ketoacidosis_years_apart(p: Patient) -> None:
    diabetes(p)
    p.age = 41
    explain(
        p,
        admissions(p, [KETOACIDOSIS, PYELONEPHRITIS, KETOACIDOSIS], apart=(500, 700)),
        "**Left the insulin at home on a weekend trip** and went two days without. Usually well controlled, "
        "and will carry a spare pen.",
        at=[0],
    )


@story("no", cases=1)
def flares_with_observation_stays_between(p: Patient) -> None:
    explain(
        p,
        admissions(p, [COPD] * 3, apart=(70, 110)),
        "Still smokes five cigarettes a day. **Uses every inhaler correctly and attends pulmonary clinic.** "
        "Flares follow colds caught from grandchildren.",
    )
    for days in (25, 50):
        a = p.earlier(days, "Chest pain", hours=18, type="EU OBSERVATION")
        a.diagnose(conditions.CHEST_PAIN)
        a.no_summary()


@story("lack_of_data", cases=2)
def codes_and_hardly_a_summary(p: Patient) -> None:
    heart_failure(p)
    stays = admissions(p, [HEART_FAILURE] * 4, missing=p.each((0, 1, 2), (0, 2, 3)))
    for a in stays[:3]:
        a.bill(NOT_TAKING)
    explain(p, stays)


@story("lack_of_data", cases=2)
def half_the_summaries_and_nothing_in_them(p: Patient) -> None:
    illness = p.each(PANCREATITIS, CELLULITIS)
    stays = admissions(p, [illness] * p.each(4, 5), missing=p.each((0, 2), (1, 2, 3)))
    stays[2].bill(p.each(conditions.ALCOHOL_DEPENDENCE, HOMELESS))
    explain(p, stays)
    p.absent("summary")


@story("ambiguous", cases=1)
def pump_or_missed_insulin(p: Patient) -> None:
    diabetes(p)
    explain(
        p,
        run_of(p, KETOACIDOSIS),
        "**Endocrine concludes from the pump log that boluses were skipped. The pump educator reads the "
        "same log as a device fault**, and the patient reports every dose. The two still disagree.",
    )


@story("ambiguous", cases=1)
def two_accounts_of_drinking(p: Patient) -> None:
    explain(
        p,
        run_of(p, PANCREATITIS),
        "**A sister reports daily drinking before each attack, and GI holds this to be the cause. The "
        "patient and spouse say there has been none**, and the attending favors microlithiasis. We could "
        "not reconcile these.",
    )
