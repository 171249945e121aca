"""Do the repeated admissions share a diagnostic theme, and a cause that could be acted on?"""

# ruff: noqa: E501
from collections.abc import Collection, Sequence

from chartaudit.synthetic.admission import Admission, Kind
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
from chartaudit.synthetic.prose import lowered
from chartaudit.synthetic.story import siblings, story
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
OLD_STROKE = Condition(
    "Stroke, with dysphagia",
    "43882 Other late effects of cerebrovascular disease, dysphagia",
    "I69391 Dysphagia following cerebral infarction",
)
# fmt: off
UNREMARKABLE = (
    "Home medications were reviewed with pharmacy, and warning signs were gone over before discharge.",
    "Case management saw the patient, and a clinic appointment was requested.",
    "Nursing reviewed the medication list and the plan for home, and questions were answered.",
    "Records from prior stays were reviewed, and the outpatient team was updated by phone.",
    "This is one of several stays. The importance of adherence and follow-up was stressed.",
)
# Each comes near a driver, and none bears on an illness.
NEAR_MISSES: tuple[tuple[Kind, str], ...] = (
    ("admission", "Had to move a routine visit with {his} PCP by [a few days|a week] [for want of a ride|when the office was closed|over a clash of dates], and was seen then."),
    ("social work", "Money is tight, and {he} [is worried about|asked for help with|has been putting off] the hospital's bill. Referred to financial counseling."),
    ("nursing", "Missed [a dental|an eye|a hearing aid] appointment by being here, and [asked us to rebook it|has called to move it|wants a note for them]."),
    ("pharmacy", "{His} refills fall due on different days, which [means extra trips|{he} finds a nuisance|is hard to keep track of]. Asked the drugstore to line them up."),
    ("nursing", "[Anxious|Low in mood|Tearful] about being back in hospital, [better after a call home|settled by evening|brighter after lunch]."),
    ("pharmacy", "{His} [copays go up|plan changes|deductible starts again] next year. Ninety-day fills would cost less, and [{he} has the form|we sent the request|{he} will think about it]."),
    ("nursing", "[Would not take|Put off|Turned down] {his} morning pills until [{he} had washed|the doctors had been|{he} was properly awake], then took them all."),
    ("social work", "The friend who was to drive {him} from here [is away|has been laid up|now works days]. [Cab voucher|A chair car|A ride] arranged for discharge."),
)
NO_CAUSE = "[No single trigger stood out|It is not clear what set this off|No cause was found] this time."
SMALL_TALK = (
    "{He} told me that the week before {he} came in was [much like any other|a long one|mostly spent indoors], and that {he} [had been meaning to call the clinic|watched a lot of baseball|had put off a haircut].",
    "{He} says that {he} is tired of coming back here, and [knows half of the staff by name|has had this same room before|keeps a bag packed].",
    "{He} talked about [a dog that {he} once had|the street where {he} grew up|a trip that {he} hopes to take] while I did {his} care.",
    "{He} says that [the bus|the ride|the trip] to the hospital takes most of an hour, and that [the parking is worse|{he} brings a book|{he} is used to it].",
)
# fmt: on


def admissions(
    p: Patient,
    illnesses: Sequence[Illness],
    missing: Collection[int] = (),
    apart: tuple[int, int] = (35, 85),
) -> list[Admission]:
    """One admission for each illness, oldest first. Those at the `missing` positions have no notes."""
    p.reserve("other_admissions", "social", "alcohol", "opioids", "follow_up")
    p.without("earlier")
    stays: list[Admission] = []
    days, near, plain = 0.0, p.shuffled(NEAR_MISSES), p.shuffled(UNREMARKABLE)
    crowded = p.complicates("many_events")
    for number, illness in reversed(list(enumerate(illnesses))):
        length = p.between(3, 5)
        a = (
            p.earlier(days, illness.complaint, days=length)
            if stays
            else p.admit(illness.complaint, days=length)
        )
        suffer(a, illness)
        # Two admissions are enough to show a theme.
        alike = [n for n, other in enumerate(illnesses) if other is illness and n not in missing]
        if len(alike) > 1 and number in alike[-2:]:
            reason = (
                f"The [main problem|reason for the stay|diagnosis] was {lowered(illness.condition.name)}."
            )
            a.write(p.pick("hpi", "course", "course"), reason, role="theme")
        a.daily(
            illness.condition.name,
            "[Much as on arrival|A little better|Early days]. Continue treatment.",
            "[Improving|Responding|Better again]. Same plan today.",
            "[Near baseline|Nearly ready|Doing well]. Plan for discharge.",
        )
        a.problem("[Disposition|Transitions|Planning]", plain[number % len(plain)])
        for kind, text in near[number::5] if crowded else near[number : number + 1]:
            remark(p, a, kind, text, role=None)
        if crowded:
            remark(p, a, "nursing", SMALL_TALK[number % len(SMALL_TALK)], role=None)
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


def remark(
    p: Patient, a: Admission, kind: Kind, text: str, role: str | None = "driver", service: str | None = None
) -> None:
    at = 0 if kind == "admission" else a.clock(p.integer(1, 2), p.between(11, 15))
    a.note(kind, at, text, role, service=service)


def summarise(a: Admission, text: str, role: str = "obvious") -> None:
    a.problem(next(iter(a.billed)).name, text, role=role)


def confide(
    p: Patient, stays: Sequence[Admission], kind: Kind, driver: str, harmless: str, cause: str = ""
) -> None:
    """What one note of an earlier stay says of the days before it. No summary repeats it.

    The summaries may give a `cause` that could be acted on, and is none of the six drivers.
    """
    p.complicates("other_words", always=True)
    remark(p, p.pick(*stays[:-1]), kind, driver if p.overturned else harmless)
    if cause:
        p.suggests("yes")
        for a in stays[-2:]:
            summarise(a, cause)
        return
    summarise(stays[-1], NO_CAUSE)


def blame(p: Patient, stays: Sequence[Admission], code: Condition, cause: str, looked_into: str) -> None:
    """One summary gives a cause, and a note of the next stay goes back over it."""
    place = p.integer(0, len(stays) - 2)
    summarise(stays[place], cause, "driver")
    stays[place].bill(code)
    if p.complicates("stale_line"):
        for a in stays[place + 1 :]:
            a.write("pmh", code.name)
    remark(p, stays[place + 1], p.pick("addendum", "progress"), looked_into)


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
    p.history(conditions.HYPERTENSION, OLD_STROKE)
    p.takes(drugs.ASPIRIN)


@siblings("no", "yes", pairs=2, overturner="driver")
def diuretic_not_taken(p: Patient) -> None:
    heart_failure(p)
    why = p.each(
        "[the torsemide copay went up to $90|{his} plan dropped Demadex|torsemide now costs too much]",
        "[torsemide is hard to manage on {his} long bus ride|torsemide has {him} up all night|torsemide gives {him} urgency]",
    )
    confide(
        p,
        run_of(p, HEART_FAILURE),
        p.pick("nursing", "pharmacy"),
        f"Pt reports that {why}, so {{he}} [went without it for ten days|left it in the drawer for two weeks|did without it for a week], and the edema followed.",
        f"Pt reports that {why}, but {{he}} [took it every day all the same|never let a day go without it|kept on with it], through the week that the edema began.",
        "[Set off by|Precipitated by|Due to] a high-salt diet of [canned soup|deli meat|takeout], as before. Has never seen a dietitian.",
    )


@siblings("no", "yes", pairs=1, overturner="driver")
def drinking_before_each_attack(p: Patient) -> None:
    confide(
        p,
        run_of(p, PANCREATITIS),
        "progress",
        "Seen alone, reports [a pint of vodka a day|a case of beer each weekend|a bottle of rum a night] right up to the pain, and I think that is what set it off.",
        "Seen alone, reports [a pot of tea a day|a case of seltzer each week|a bag of mints a night] right up to the pain, and I doubt that it played any part.",
    )


@siblings("no", "yes", pairs=1, overturner="driver")
def nowhere_to_live(p: Patient) -> None:
    p.age = p.integer(42, 62)
    confide(
        p,
        run_of(p, CELLULITIS),
        "nursing",
        "Since [the landlord changed the locks|{he} lost the apartment|{his} building was sold] {he} has slept sitting up in {his} car with nowhere to wash, and that is how the leg swelled and broke open.",
        "Since [the landlord put in a shower|{he} changed apartments|{his} building got an elevator] {he} has found it easy to wash and keep the leg up, and still it swelled and broke open.",
        "The portal of entry is [again|once more|as before] tinea pedis, for which nothing has ever been prescribed.",
    )


@siblings("no", "yes", pairs=1, overturner="driver")
def clinic_visits_never_kept(p: Patient) -> None:
    heart_failure(p)
    stays = run_of(p, HEART_FAILURE)
    for a in stays:
        a.write("transitional", "- Needs heart failure clinic within a week, to titrate the diuretic.")
    confide(
        p,
        stays,
        "social work",
        "The van [never came|was not booked|went to the wrong door] for either of {his} HF clinic visits, so nobody saw the weight climb or raised the dose before this admission.",
        "The van [came late|was hard to book|went the long way] for both of {his} HF clinic visits, but {he} was seen each time and the dose was raised before this admission.",
        "[Set off by|Precipitated by|Due to] [3|4] L of water and soda a day. Has never been taught a fluid limit.",
    )


@siblings("no", "yes", pairs=1, overturner="driver")
def no_one_to_help_at_meals(p: Patient) -> None:
    after_a_stroke(p)
    p.life.children, p.life.partner = ("daughter",), None
    confide(
        p,
        run_of(p, ASPIRATION),
        "social work",
        "{His} daughter, who used to blend {his} food and feed {him}, [now works days|has moved away|has been laid up], so {he} was alone with ordinary food when {he} aspirated.",
        "{His} daughter, who blends {his} food and feeds {him}, [now works from home|has moved in|has taken leave], so {he} was with her and on {his} puree when {he} aspirated.",
        "Reflux at night [adds to it|plays a part|contributes], as before. A wedge or a hospital bed has never been ordered.",
    )


@siblings("no", "yes", pairs=1, overturner="driver")
def still_smoking(p: Patient) -> None:
    p.life.tobacco = "current"
    p.history(conditions.COPD)
    confide(
        p,
        run_of(p, COPD),
        "pharmacy",
        "Inhalers [not filled|not picked up|left at the pharmacy] last month over the copay. Had none for two weeks, and this flare followed.",
        "Inhalers [filled|picked up|collected] last month despite the copay. Had them for the two weeks before this flare, and used them daily.",
        "[Set off by|Precipitated by|Due to] smoking, still [a pack|a pack and a half|30 cigarettes] a day. Has never been offered help to quit.",
    )


@siblings("yes", "no", pairs=1, overturner="other-account")
def blamed_on_missed_doses(p: Patient) -> None:
    heart_failure(p)
    found = "{He} did go without torsemide that week, [and nobody had told {him} to|of {his} own accord|and the office had given no such advice]."
    if p.overturned:
        found = "{He} went without torsemide that week [only because they had told {him} to|on their own written order|because cardiology had put it on hold], so our attribution was wrong."
    blame(
        p,
        run_of(p, HEART_FAILURE),
        NOT_TAKING,
        "This episode was [put down to|attributed to|blamed on] nonadherence, as {he} had been off torsemide for a week.",
        f"I called the heart clinic about the last CHF admission. **{found}**",
    )


@siblings("yes", "no", pairs=1, overturner="other-account")
def blamed_on_drink(p: Patient) -> None:
    found = "[was {his} own, and the level was right|has been checked, and did belong to {him}|was indeed {his}], so the cause that we gave then stands"
    if p.overturned:
        found = "[was another patient's, and {his} own had none|had been mislabeled, and {his} own was clear|came from the next bed, and {his} own showed nothing], so the cause that we gave then was wrong"
    blame(
        p,
        run_of(p, PANCREATITIS),
        conditions.ALCOHOL_DEPENDENCE,
        "This attack was [put down to|attributed to|blamed on] alcohol, on the strength of a high level at the clinic that sent {him} in.",
        f"The clinic wrote to us about the blood that they drew before {{his}} last attack. **The tube {found}.**",
    )


@siblings("yes", "ambiguous", pairs=1, overturner="other-account")
def pump_or_missed_insulin(p: Patient) -> None:
    diabetes(p)
    found = "The educator reads it as endocrine did, [and {he} now agrees|and {he} does not argue|and {he} has owned up to it]."
    if p.overturned:
        found = "The educator is sure that {he} gave every dose and the device failed, endocrine [still holds that {he} did not|will not change its view|reads it as before], and we cannot tell who is right."
    blame(
        p,
        run_of(p, KETOACIDOSIS),
        NOT_TAKING,
        "Endocrine [concluded|judged|took the view] from the pen's memory that this episode came of skipped insulin.",
        f"We went back over the log of {{his}} pen from the last episode. **{found}**",
    )


@story("yes", cases=1)
def depression_behind_ketoacidosis(p: Patient) -> None:
    diabetes(p)
    p.suggests("no")
    stays = run_of(p, KETOACIDOSIS)
    summarise(stays[-1], "No infection or other trigger was found this time.")
    remark(
        p,
        p.pick(*stays[:-1]),
        "consult",
        "{He} is in a major depressive episode. **In the days before this {he} [lay in bed|stayed in the dark|did not get up], unable to face meals or needles, and that is how {he} came to be so ill.**",
        service="Psychiatry",
    )


@story("yes", cases=1)
def one_liver_under_three_codes(p: Patient) -> None:
    cirrhosis(p)
    p.suggests("no")
    stays = admissions(p, p.shuffled([VARICES, ASCITES, ENCEPHALOPATHY]))
    summarise(stays[-1], "Thought to reflect progression of the liver disease.")
    remark(
        p,
        p.pick(*stays[:-1]),
        "consult",
        "We put this setback down to the [six or eight beers|half bottle of whiskey|two bottles of wine] that {he} still has every night.",
        service="Hepatology",
    )


@story("yes", cases=1)
def plain_despite_missing_summaries(p: Patient) -> None:
    cirrhosis(p)
    p.suggests("lack_of_data")
    first, _, third, _ = admissions(p, [ENCEPHALOPATHY] * 4, missing=(1, 3))
    summarise(third, "No infection or bleeding was found.")
    remark(
        p,
        first,
        "nursing",
        "{He} hates the taste of lactulose, and had been [pouring it down the sink|leaving it in the cupboard|only pretending to swallow it] for a week when {he} became confused.",
    )


@story("no", cases=1)
def unrelated_illnesses(p: Patient) -> None:
    p.history(conditions.HYPERTENSION)
    p.takes(drugs.AMLODIPINE)
    p.suggests("yes")
    stays = admissions(p, p.shuffled([BLEED, CELLULITIS, PNEUMONIA, OBSTRUCTION]))
    summarise(
        stays[-1],
        "Has had repeated admissions this year. **Has been homeless on and off, and often misses {his} amlodipine.**",
        "driver",
    )
    stays[-1].bill(NOT_TAKING, HOMELESS)


@story("no", cases=1)
def driver_of_another_illness(p: Patient) -> None:
    p.suggests("yes")
    stays = admissions(p, [OBSTRUCTION, OBSTRUCTION, OBSTRUCTION, BLEED])
    summarise(stays[-1], "Back again, this time [after|following|on the heels of] a bout of heavy drinking.")
    remark(
        p,
        stays[-1],
        "admission",
        "The drinking was one weekend, at a wedding, and {he} had not touched it for years before.",
    )
    remark(
        p,
        p.pick(*stays[:-1]),
        "consult",
        "Scar tissue from the old operations is what blocks {him} each time.",
        service="Surgery",
    )


@story("no", cases=1)
def ketoacidosis_years_apart(p: Patient) -> None:
    diabetes(p)
    p.age = p.integer(30, 44)
    p.suggests("yes")
    stays = admissions(p, [KETOACIDOSIS, PYELONEPHRITIS, KETOACIDOSIS], apart=(220, 320))
    summarise(
        stays[-1],
        "Has been admitted with this before. **{He} [left the insulin at home on a trip|ran out of insulin|lost {his} insulin] and went two days without.**",
        "driver",
    )


@story("no", cases=1)
def flares_with_observation_stays_between(p: Patient) -> None:
    p.suggests("lack_of_data")
    p.history(PAST_ALCOHOL, conditions.COPD)
    stays = admissions(p, [COPD] * 3, apart=(70, 110))
    summarise(stays[-1], "Still smokes. **Each flare has followed a spell of heavier smoking.**", "driver")
    for days in (25, 50):
        a = p.earlier(days, "Chest pain", hours=18, type="EU OBSERVATION")
        a.diagnose(conditions.CHEST_PAIN)
        a.no_summary()


@story("lack_of_data", cases=1)
def codes_and_hardly_a_summary(p: Patient) -> None:
    heart_failure(p)
    p.suggests("yes")
    for a in admissions(p, [HEART_FAILURE] * 4, missing=p.pick((0, 1, 2), (0, 2, 3)))[:3]:
        a.bill(NOT_TAKING, role="obvious")


@story("lack_of_data", cases=2)
def half_the_summaries_and_nothing_in_them(p: Patient) -> None:
    p.suggests("no")
    p.complicates("silent_source", always=True)
    stays = admissions(p, [p.each(PANCREATITIS, CELLULITIS)] * 5, missing=p.each((0, 2), (1, 2)))
    summarise(stays[-1], NO_CAUSE)
    p.absent("summary")
