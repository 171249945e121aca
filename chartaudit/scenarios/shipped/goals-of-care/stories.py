"""Does the admission of a seriously ill patient record a talk about goals, or a reason for having none?"""

# ruff: noqa: E501
from typing import NamedTuple, Unpack

from chartaudit.synthetic.admission import Admission, Kind
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.stay import StayOptions
from chartaudit.synthetic.story import siblings, story
from chartaudit.synthetic.terms import Condition, Drug
from chartaudit.synthetic.vocabulary import conditions, drugs, exams

FULL, DNR = "Resuscitate (Full code)", "Do not resuscitate (DNR/DNI)"
PALLIATIVE = ("Consults", "Palliative Care/Ethics Support")


class Illness(NamedTuple):
    complaint: str
    acute: Condition
    chronic: tuple[Condition, ...]
    risk: str
    burden: str
    onset: str
    course: str
    days: tuple[str, ...]
    film: str | None
    drug: Drug


# fmt: off
BONE_METASTASES = Condition("Bone metastases", "1985 Secondary malignant neoplasm of bone and bone marrow", "C7951 Secondary malignant neoplasm of bone")
CHEST_DAYS = ("[Still coughing|Cough is wet|Coughing through the night], on [2|3] L. Continue ceftriaxone.", "[Less sputum|Chest a little looser|Fewer coughing fits]. Wean oxygen as able.", "[Near the usual state|Improving slowly|Better, though weak]. Finish the course.")
CANCER = Illness(
    "[Fever, Cough|Dyspnea]", conditions.PNEUMONIA, (conditions.LUNG_CANCER, BONE_METASTASES),
    "The cancer has spread to the spine and [grown through|progressed on|not been held by] two lines of treatment.",
    "{He} spends most of the day [in bed|in a chair|lying down] and needs help to bathe and dress.",
    "Now [three|four|five] days of cough. Had palliative [radiation to the back|chemotherapy|radiation to a rib] last month.",
    "Treated with ceftriaxone. [Off oxygen before discharge|The cough eased|The chest cleared], but remains weak.",
    CHEST_DAYS, "Known right hilar mass, with new consolidation beyond it.", drugs.CEFTRIAXONE,
)
HEART = Illness(
    "[Dyspnea|Leg swelling]", conditions.ACUTE_SYSTOLIC_HEART_FAILURE, (conditions.CORONARY_DISEASE,),
    "{His} heart failure is end-stage, with an LVEF of [15|20|10]%, and {he} is not a candidate for a transplant or a pump.",
    "{He} is short of breath [while dressing|at rest on most days|on crossing a room] and needs help to wash.",
    "Weight is up [12|15|9] lb despite extra diuretic.",
    "Diuresed with IV furosemide. Blood pressure [left little room for|limited|held back] other agents.",
    ("[Still wet|Overloaded|Legs tight]. Goal is 1 to 2 L negative.", "[Weight is coming down|Responding|Good urine output]. Same dose today.", "[Near dry weight|Much less edema|Lying flatter]. Plan the change to tablets."),
    "Marked cardiomegaly with [moderate|interstitial] pulmonary edema.", drugs.FUROSEMIDE.but(80, frequency="BID"),
)
LUNGS = Illness(
    "[Respiratory distress|Dyspnea]", conditions.COPD_EXACERBATION, (conditions.COPD, conditions.DIASTOLIC_HEART_FAILURE),
    "{His} lung disease is very severe, with an FEV1 of [19|22|17]% and [3|4] L of oxygen at home.",
    "{He} can walk only from bed to chair, and an aide [does the bathing|helps with every shower|has to dress {him}].",
    "Wheeze has been building for [a week|five days|ten days].",
    "Given steroids and nebulizers. [Slowly returned to|Ended a little short of|Came most of the way back to] the usual state.",
    ("[Tight|Wheezy|Working hard] overnight. Continue prednisone.", "[Moving more air|Speaking in sentences|Less wheeze]. Goal saturation 88-92%.", "[Back on home oxygen|Near baseline|Slowly better]. Space out the nebulizers."),
    "Severe emphysema. No consolidation.", drugs.PREDNISONE,
)
DEMENTIA = Illness(
    "[Fever|Cough]", conditions.ASPIRATION_PNEUMONIA, (conditions.DEMENTIA,),
    "{His} dementia is advanced, and {he} has [a few words|only single words|almost no speech] left.",
    "{He} no longer walks, and needs help [to eat and wash|with all care|with every meal].",
    "Was seen to [choke|cough|gag] at a meal two days ago.",
    "Treated with ceftriaxone and [a pureed diet|thickened liquids|careful feeding]. Back to the usual state by discharge.",
    CHEST_DAYS, "Right lower lobe opacity, in keeping with aspiration.", drugs.CEFTRIAXONE,
)
OLD_CARDIOMYOPATHY = Illness(
    "[Fever, Cough|Dyspnea]", conditions.PNEUMONIA, (conditions.SYSTOLIC_HEART_FAILURE,),
    "The low LVEF on {his} problem list is from [six|eight|five] years ago. It has been [58|60|55]% on every study since, with no symptoms.",
    "At home {he} needs no help, works full time and [walks three miles|swims|rides a bike] most days.",
    "Had a cardiomyopathy with an LVEF of [20|25|15]% in ___. Now [three|four|five] days of cough.",
    "Treated with ceftriaxone. [Off oxygen before discharge|The cough eased|The chest cleared].",
    CHEST_DAYS, "Right lower lobe consolidation.", drugs.CEFTRIAXONE,
)
STABLE_CANCER = OLD_CARDIOMYOPATHY._replace(
    chronic=CANCER.chronic,
    risk="Lung cancer is metastatic to [one rib|the iliac wing|a single vertebra], with no change on the last scans.",
    burden="At baseline {he} is independent in all ADLs, has no symptoms, and [walks three miles|swims|rides a bike] most days.",
    onset="Followed by oncology for stage IV lung cancer. Now [three|four|five] days of cough.",
)
# Each comes near a discussion, and none is one.
NEAR_MISSES: tuple[tuple[Kind, str], ...] = (
    ("nursing", "Comfort measures [offered|this shift|provided]: [warm blanket and back rub|extra pillows, lights down|mouth swabs and a fan]."),
    ("nursing", "Code status [band checked against the order|on the door card matches the order|read out at handover from the order]."),
    ("nursing", "The chaplain [came by on rounds|looked in|stopped at the door] while {he} was [asleep|being washed|off the floor], and left a card."),
    ("progress", "[Goals of care would be worth raising in clinic|A goals of care talk might suit the outpatient team|Clinic may want to take up advance care planning] [after this stay|at some point|once {he} is home]."),
    ("progress", "{His} outpatient doctor was [updated by phone|sent a message|called] about the course so far and [what to expect|the likely recovery|the outlook]."),
    ("admission", "No [MOLST|living will|POLST] [came with {him}|is in the scanned records|was found in the old chart]."),
    ("social work", "The face sheet lists {his} {proxy} as [next of kin|the emergency contact|the person to notify]. [Screened|Chart reviewed|Coverage checked] for services after discharge."),
    ("therapy", "Goal for this week: [sit at the edge of the bed for ten minutes|build up time out of bed|be up in the chair for two meals]."),
    ("pharmacy", "Looked through the list for drugs of [little|doubtful|only long-term] benefit, and [would leave any trimming to the clinic|have no change to suggest today|will look again at discharge]."),
)
ROUTINE_TALKS = (
    "Intern sat with {him} for [ten minutes|a little while|some time] to explain [the new pills and when to take them|what the film showed|why blood is drawn each day].",
    "{He} told the doctor that what {he} wants most today is [a shave and some sleep|a proper cup of coffee|to have the IV moved], and we will see to it.",
    "{He} asked how much time is left on [the IV medicine|this course of treatment|the fluid chart], and was told [a day or two|that it is reviewed each morning|not long].",
    "{He} does not want the [machine on {his} legs|tube of the oxygen over {his} ears|bed alarm] at night, and [asked us to leave it off|says it keeps {him} up|was shown how to adjust it].",
    "{He} went through [the menu|the list of {his} belongings|a survey about the food] with the [aide|nurse|student] and signed where needed.",
)
HOUSEKEEPING = (
    "Went through the chart again this afternoon.", "The face sheet has been checked against the old one.",
    "The pharmacy on file is the right one.", "The clinic has been sent the latest results.",
    "The rest of the plan stands as written.", "The covering team has been told.",
    "A ride will be needed on the day of discharge.",
)
PLAIN_TALKS = (
    "told {him} that {he} [may have only months|is not likely to see another year|will not get better from this and that time is short], and {he} said that [being at home matters more than living longer|{he} wants to keep trying until the wedding|{he} would give up time to stay out of a nursing home]",
    "asked what {he} would want if {his} [heart or breathing stopped|heart were to stop|breathing gave out], and {he} said [to try everything once|that we should try, but not keep {him} on machines for long|to do all we can for now]",
    "[went over|reviewed|read through] {his} [MDPOA|medical POA|health care agent] form with {him}, and {he} [keeps {his} {proxy} as agent|still wants {his} {proxy} named|made no changes]",
)
# fmt: on


def admit(
    p: Patient,
    illness: Illness | None = None,
    status: str = FULL,
    listed: str = "",
    **plan: Unpack[StayOptions],
) -> Admission:
    """An admission with a code status order, and the line that lists the status in the summary."""
    p.reserve("goals_of_care", "weight", "mental_state")
    illness = illness or p.pick(CANCER, HEART, LUNGS)
    well = illness.course == OLD_CARDIOMYOPATHY.course  # As far as the summary tells.
    p.age = p.integer(55, 66) if well else p.integer(79, 89) if illness is DEMENTIA else p.integer(58, 86)
    p.life.proxy = p.pick("daughter", "son")
    p.life.children = (p.life.proxy,)
    plan.setdefault("disposition", "HOME" if well else p.pick("HOME HEALTH CARE", "SKILLED NURSING FACILITY"))
    plan["days"] = p.between(4.5, 7)
    a = p.admit(illness.complaint, **plan)
    suffer(a, illness)
    for condition in illness.chronic:
        a.bill(condition)
        a.write("pmh", condition.name)
    if well or p.chance(0.6):
        a.note(p.pick("admission", "progress", "ed"), 0, illness.risk, "illness")
    else:
        a.problem(illness.acute.name, illness.risk, role="illness")
    if p.complicates("split_fact") or well:
        a.note("nursing", p.between(a.admitted + 2, 50), illness.burden, "illness")
    else:
        a.write("hpi", illness.burden, role="illness")
    a.order("General Care", "Code status", a.admitted + 0.3, {"Code status": status})
    usual = "[Full|Full code|Full (presumed)]" if status == FULL else "DNR/DNI"
    a.write("transitional", f"# CODE: {listed or usual}", role="obvious")
    for kind, text in p.shuffled(NEAR_MISSES)[: 5 if p.hard else 1]:
        a.note(kind, 0 if kind == "admission" else daytime(p, a), text)
    if p.hard:
        a.note("addendum", daytime(p, a), amid(p, "No change to the orders."))
    if illness is not DEMENTIA and p.complicates("many_events"):
        for text in p.shuffled(ROUTINE_TALKS)[:3]:
            a.note(p.pick("nursing", "progress"), daytime(p, a), text)
    return a


def suffer(a: Admission, illness: Illness) -> None:
    a.diagnose(illness.acute)
    a.write("hpi", illness.onset)
    a.problem(illness.acute.name, illness.course)
    a.daily(illness.acute.name, *illness.days)
    a.image(exams.CHEST_XRAY, 1.2, illness.film)
    a.course(illness.drug, a.admitted + 1, a.end - 14)


def daytime(p: Patient, a: Admission) -> float:
    return a.clock(p.integer(1, 3), p.between(12, 16))


def amid(p: Patient, text: str) -> str:
    """The evidence among other remarks, so that a short note does not open with it."""
    others, before = p.shuffled(HOUSEKEEPING)[: p.integer(2, 6)], p.integer(0, 4)
    return " ".join([*others[:before], f"**{text}**", *others[before:]])


def summarise(a: Admission, text: str, role: str = "obvious") -> None:
    a.problem("[Communication|Planning|Disposition|Overall care]", text, role=role)


def meeting(p: Patient) -> tuple[Admission, float]:
    a = admit(p, disposition="HOME HEALTH CARE")
    at = daytime(p, a)
    p.suggests("ambiguous")
    summarise(
        a,
        "**A family meeting was held on ___ with [the attending and the case manager|the team|the team and {his} {proxy}].** Follow-up has been booked.",
    )
    a.note("progress", at - 8, "Family meeting [set for|planned for|booked for] this afternoon.")
    return a, at


@siblings("no", "yes", pairs=2, overturner="discussion")
def talk_about_values_in_plain_words(p: Patient) -> None:
    a = admit(p)
    at, talk = daytime(p, a), p.each(*reversed(PLAIN_TALKS))
    summarise(
        a,
        "[Strength was slow to return|Remains frail|Tires easily]. **[PCP to consider raising the longer view|Longer-term plans are left to the clinic|The outpatient team may wish to plan ahead with {him}].**",
    )
    if not p.overturned:
        talk = "went over [how to take the pills at home|what to do if the cough or swelling comes back|which clinic to call first], and {he} said that [{he} would put it on the fridge|{his} {proxy} keeps track of that|it was clear]"
    p.complicates("other_words", always=True)
    if p.complicates("split_fact"):
        a.note("addendum", at, "I [went back to see|stopped in on|spent some time with] {him} after lunch.")
        a.note(
            "nursing", at + 1, f"MD in after lunch, {talk}.", "discussion"
        )  # fmt: skip
    else:
        a.note("progress", at, f"Yesterday we {talk}.", "discussion")


@siblings("yes", "no", pairs=2, overturner="correction")
def status_confirmed_in_one_line(p: Patient) -> None:
    a = admit(p, listed="Full (confirmed)")
    if p.complicates("stale_line"):
        a.carry("Code", "Full, confirmed.")
    if p.overturned:
        text = "The word confirmed after {his} status [in our problem list|in the draft summary|on our sign-out] came with the template. [None of us has put the question to {him} or the family|Nobody has asked {him} or {his} {proxy} this stay|I did not ask {him} on the night {he} came in, and no one has since]."
    else:
        text = "The word confirmed after {his} status [in our problem list|in the draft summary|on our sign-out] has no name by it. [It was I who put the question to {him}|I asked {him} myself|That was my own talk with {him}], on the night {he} came in."
    a.note("addendum", a.end - p.between(3, 6), amid(p, text), "discussion")


@siblings("no", "yes", pairs=1, overturner="discussion")
def meeting_about_discharge_arrangements(p: Patient) -> None:
    a, at = meeting(p)
    talk = p.each(*PLAIN_TALKS[:2])
    a.note(
        "social work",
        at + 1,
        amid(
            p,
            "My part of today's sit-down with {him}, {his} {proxy} and the doctor was about [the stairs, a bed and who will fill the pill box|what the insurance pays toward an aide|which agency will visit, and how {he} gets home].",
        ),
        "discussion",
        service="Case management",
    )
    if not p.overturned:
        talk = "only [listed the pills to be picked up|gave the dates of the clinic visits|signed the form for the equipment], and [nothing else came up|that was the end of it|there was no other business]"
    p.complicates("split_fact", always=True)
    a.note("nursing", at + 2, f"After CM left the room, MD {talk}.", "discussion")


@siblings("yes", "no", pairs=1, overturner="correction")
def no_surrogate_could_be_found(p: Patient) -> None:
    p.life.residence, p.life.partner = "nursing home", None
    a = admit(p, DEMENTIA, listed="Full (presumed)", disposition="SKILLED NURSING FACILITY")
    summarise(
        a,
        "**Goals of care could not be addressed, as {he} lacks capacity and [calls to the proxy went unanswered|the proxy could not be reached by phone|messages for the proxy were not returned].**",
        "discussion",
    )
    a.note("admission", 0, "The papers from the home name {his} {proxy} as the one who decides for {him}.")
    a.carry("Contact", "[Message left|Rang the number on file|Tried the listed number again], no answer.")
    p.complicates("interacting_exceptions", always=True)
    visitor = (
        "{His} {proxy}" if p.overturned else "[A volunteer|An aide from the home|A neighbor from years ago]"
    )
    first = a.clock(p.integer(1, 2), p.between(13, 16))
    for at, text in (
        (first, "was here [all afternoon|from noon until supper|for three hours] and helped with {his} meal. The resident [said hello on passing|was on the unit and was told|looked in while they were together]."),
        (first + 24, "[was back again today|came in again|sat with {him} again], and left a new number at the desk."),
    ):  # fmt: skip
        a.note("nursing", at, f"{visitor} {text}", "discussion")


@siblings("lack_of_data", "yes", pairs=1, overturner="what-is-lacking")
def consultation_only_ordered(p: Patient) -> None:
    a = admit(p)
    at = a.end - p.between(28, 32)
    a.order(*PALLIATIVE, at, role="context")
    summarise(
        a, "Fatigue and poor appetite persisted. **A request was placed to palliative care on ___.**"
    )  # fmt: skip
    a.note(
        "progress",
        at - 20,
        "Will ask the palliative team, whose nurse practitioner [covers this floor|takes new requests|is on this week], about {his} fatigue.",
    )
    who = "NP from the service consulted for {his} fatigue"
    who = who if p.overturned else "NP from the wound and skin service"
    p.complicates("other_words", always=True)
    a.note(
        "nursing",
        a.end - 4,
        f"{who} [spent a long while with|came and sat with|was in to see] {{him}}, and left a card.",
        "discussion",
    )


@story("yes", cases=1)
def home_with_hospice(p: Patient) -> None:
    a = admit(p, CANCER, listed="DNR/DNI", disposition="HOSPICE")
    a.order("General Care", "Code status", a.end - 28, {"Code status": DNR})
    a.bill(conditions.PALLIATIVE_CARE, conditions.DNR)
    a.write("disposition", "Home With Service")
    summarise(
        a,
        "Oncology had no further treatment to offer. **{He} [chose|decided|asked] to go home with hospice** and not to come back to hospital.",
        "discussion",
    )
    a.note("progress", a.end - 28, "{He} has settled on going home, and wants no resuscitation.")


@story("yes", cases=1)
def patient_would_not_talk(p: Patient) -> None:
    a = admit(p)
    p.suggests("no")
    summarise(a, "**No goals of care conversation took place during this stay.** Follow-up has been booked.")
    p.complicates("other_words", always=True)
    a.note(
        "nursing",
        daytime(p, a),
        "MD asked if they could talk about [what lies ahead with this illness|what {he} would want if {he} got sicker|where this illness is going], and {he} said [no, not here and not with {his} {proxy} either|that {he} would not, and not to ask again|to leave that alone].",
        "discussion",
    )


@siblings("yes", "no", pairs=1, overturner="correction")
def palliative_care_was_consulted(p: Patient) -> None:
    a = admit(p)
    a.order(*PALLIATIVE, at := a.end - p.between(48, 60))
    a.bill(conditions.PALLIATIVE_CARE)
    summarise(
        a,
        "**Palliative care was consulted for [fatigue and poor appetite|symptoms and support|help with symptoms].** {He} can follow up in their clinic.",
    )
    if p.complicates("stale_line"):
        a.carry("Symptoms", "Palliative care consulted, appreciate their help.", start=at)
    came = "[got to {him} only this morning|had a long list, but has now been up|was short of staff and came late]. They have met both {him} and"
    if p.overturned:
        came = "[never got to {him}|had too long a list, and has not been up|was short of staff and did not come]. They have met neither {him} nor"
    text = f"Pall care {came} {{his}} {{proxy}}, and will mail a clinic date."
    a.note("addendum", a.end - p.between(1, 3), amid(p, text), "discussion")


@story("no", cases=1)
def talk_was_in_an_earlier_admission(p: Patient) -> None:
    a = admit(p, HEART, DNR)
    p.suggests("yes")
    before = p.earlier(p.between(50, 130), "Dyspnea", days=4)
    suffer(before, HEART)
    before.order(*PALLIATIVE, 40)
    before.bill(conditions.PALLIATIVE_CARE)
    before.problem("Goals of care", "Palliative care met with {him}, and {he} chose to be DNR/DNI.")
    a.bill(conditions.DNR)
    summarise(a, "**{He} is DNR/DNI, following a goals of care discussion with palliative care on ___.**")
    if p.complicates("stale_line"):
        a.carry("Code", "DNR/DNI after discussion with palliative care.")
    a.note(
        "admission",
        0,
        "The limits on {his} orders [are copied from|were carried over from|come from] the stay before this one, and [we have not gone over them with {him}|were not raised again|{he} was not asked about them].",
        "discussion",
    )


@siblings("lack_of_data", "no", pairs=2, overturner="what-is-lacking")
def not_seriously_ill(p: Patient) -> None:
    worse = OLD_CARDIOMYOPATHY._replace(risk=HEART.risk, burden=HEART.burden)
    a = admit(p, worse if p.overturned else OLD_CARDIOMYOPATHY)
    p.suggests("no")
    summarise(a, "The warning signs were discussed with {him}. **Follow-up has been booked.**")
    if p.complicates("stale_line"):
        a.carry("Cardiomyopathy", "History of a low LVEF. Careful with fluids.")


@siblings("lack_of_data", "yes", pairs=2, overturner="what-is-lacking")
def metastatic_and_living_as_usual(p: Patient) -> None:
    """The talk took place in both. Only one has the burden that serious illness needs."""
    burdened = STABLE_CANCER._replace(
        burden="At home {he} needs help with [bathing and dressing|most ADLs|showers and stairs], and bone pain keeps {him} indoors most days."
    )
    a = admit(p, burdened if p.overturned else STABLE_CANCER, listed="Full (confirmed)")
    p.suggests("yes")
    summarise(
        a,
        "**[Code status was discussed with {him}|We reviewed code status with {him}|{He} was asked about resuscitation], and {he} wishes to remain full code.**",
        "discussion",
    )


@story("lack_of_data", cases=1)
def summary_is_missing(p: Patient) -> None:
    a = admit(p, CANCER)
    p.suggests("yes")
    a.order("General Care", "Code status", p.between(50, 80), {"Code status": DNR}, role="obvious")
    a.bill(conditions.PALLIATIVE_CARE, conditions.DNR)
    a.no_summary()
    p.absent("summary")


@siblings("ambiguous", "yes", pairs=1, overturner="discussion")
def meeting_on_an_unrecorded_subject(p: Patient) -> None:
    a, at = meeting(p)
    heard = "[I was with another patient|I was not in the room|I was off the floor at the time]."
    if p.overturned:
        heard = f"MD {p.pick(*PLAIN_TALKS[:2])}."
    a.note(
        "nursing",
        at + 2,
        "The team was in with {him} and {his} {proxy} for [about an hour|most of an hour|a good while]. "
        + heard,
        "discussion",
    )
