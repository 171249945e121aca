"""The history as it is taken on arrival: the present illness, and the patient's life."""

# ruff: noqa: E501
from chartaudit.synthetic.admission import Section
from chartaudit.synthetic.notes import facts
from chartaudit.synthetic.notes.pen import Pen, joined, worded
from chartaudit.synthetic.prose import Passage, listed
from chartaudit.synthetic.treatments import GIVEN

# fmt: off
BEFORE = (
    "@able @outpatient @social [Last saw|Was seen by|Had a routine visit with] {his} [PCP|primary doctor|internist] <2-9> [months|weeks] ago[, when nothing was changed| and felt well then|, with no new concerns].",
    "@unplanned @kin @able {His} {proxy} [urged {him} to come in|thought {he} looked worse today|insisted on the hospital|talked {him} into coming].",
    "@kin [Part of the history is from|Some details come from|Collateral is from] {his} {proxy}, [reached by phone|who came in later|at the bedside].",
    "@walks @home [At baseline|Ordinarily|When well] {he} [does {his} own shopping|manages {his} own housework|gets out most days|runs {his} own errands].",
    "@unplanned @able @social {He} [called|phoned|messaged] the [clinic|office|nurse line] [this morning|yesterday|earlier in the day] and was [told to come in|sent here|advised not to wait].",
    "@able @medication_lists @social [Brought|Carries|Came with] [a pharmacy printout|a handwritten list of {his} pills|{his} pill bottles in a bag].",
    "@unplanned @eats @weight @sodium Appetite has been [off|poor|down|so-so] for <2-5> days[, though {he} is still drinking|, mostly toast and soup|].",
    "@unplanned @able {He} [slept badly|was up much of the night|got little sleep] [before coming in|last night|the night before].",
    "@able @infection [Nobody around {him} has been ill|No sick contacts|No recent travel][ that {he} knows of|, as far as {he} knows|].",
    "@outpatient [Primary care is|Usual care is|{He} is followed] [with Dr. ___|at the ___ clinic|at a practice near ___][, for <3-20> years now||, outside our system].",
    "@infection [Had|Got|Received] [the flu shot|a flu vaccine|the pneumococcal vaccine] [last fall|this season|<2-9> months ago][ by the registry||, per the clinic].",
    "[Records|Notes|Clinic letters] from ___ [were reviewed|were available|came over by fax][ on admission|, <4-30> pages in all|].",
)
# The beginning of a code, and what a patient tells of that long-standing condition.
LONG_STANDING = {
    "E78": ("[Cholesterol|The lipid panel|LDL] was last [checked|measured|drawn] <3-14> months ago[ in clinic|, and was near goal|].", "High cholesterol was [found|picked up|first noted] on screening <4-20> years ago."),
    "E03": ("{His} thyroid [has been underactive|has needed replacement|has been followed] for [about|some|over] <5-25> years.", "[No goiter or thyroid surgery in the past|Never had neck radiation|Thyroid disease is followed by the PCP]."),
    "K21": ("[Heartburn|Reflux|Acid taste] [comes|bothers {him}|flares] [after late meals|with coffee|when lying flat], <2-4> times a month.", "Reflux [dates back|goes back|has been present for] <3-15> years[ and is unchanged||, mostly at night]."),
    "M10": ("The last [gout flare|attack of gout|bout of podagra] was <7-30> months ago, in the [left|right] [great toe|midfoot|ankle].", "Gout has [never left tophi|been quiet this year|not needed a joint tap]."),
    "E55": ("Vitamin D was <11-19> when [first checked|screened|found low] <2-6> years ago.",),
    "H40": ("[Eye pressures were|Visual fields were|The optic discs were] [stable|unchanged|acceptable] at the eye clinic <2-11> months ago.", "Glaucoma is worse in the [left|right] eye[ and has not needed surgery||, by the clinic letter]."),
    "M19": ("[Arthritis|Joint stiffness|Wear and tear] is mostly in the [knees|hands|hips], [worse in cold weather|worse by evening|for <4-15> years now].", "Had a [steroid injection|course of therapy|set of films] for arthritis <2-5> years ago."),
    "J30": ("[Hay fever|Nasal allergy|Sneezing] is [seasonal|worst in spring|set off by dust], and [quiet at present|no different lately|mild this year].",),
    "M81": ("[Bone density|A DEXA scan|The last bone scan] <2-4> years ago gave a T-score of -2.<5-9>.",),
    "N40": ("Gets up <1-3> times a night to void, [as for years|which is usual|no more than before].",),
    "I10": ("Has been treated for high blood pressure [for|for about|for more than] <4-25> years.",),
}
REVIEW = (
    "@able [No|Denies] [ear pain or sore throat|change in hearing|mouth sores].",
    "@able @infection [No|Denies] [night sweats|new rash or itch|swollen glands].",
    "@able @weight Weight has been [steady|about the same|stable] [this year|for months|lately].",
    "@able @arteries [No|Denies] [double vision|change in vision|calf pain on walking].",
    "@able @social [Mood has been fair|Has been worried about this|Feels run down].",
    "@able [No|Denies] [heat or cold intolerance|hoarseness|morning stiffness of the hands].",
)
FAMILY = (
    "Mother [had hypertension|had thyroid disease|had osteoporosis|had rheumatoid arthritis][ in later life| from middle age|].",
    "@arteries Father [had a heart attack|had a stroke|had bypass surgery] in his [sixties|seventies|fifties].",
    "@glucose [An aunt has|A grandmother had|An uncle has] [diabetes|type 2 diabetes].",
    "[An uncle|A grandfather|A cousin] had [prostate cancer|emphysema|Parkinson disease|melanoma].",
)
# fmt: on


def unmarked(pen: Pen, section: Section) -> list[Passage]:
    """The summary's passages that other notes may repeat."""
    return [passage for passage in pen.a.passages[section] if not passage.role]


def long_standing(pen: Pen, section: str) -> list[tuple[str, str]]:
    """What is known of the chronic conditions. Each sentence falls to the history or to the course."""
    past, said = {passage.text for passage in unmarked(pen, "pmh")}, []
    for condition in sorted(pen.a.billed, key=lambda one: pen.p.roll("known", one.name)):
        if condition.name in past and pen.free(condition) and pen.a is pen.p.index:
            told = [
                worded(pen.p.fork("known", line), line)
                for line in LONG_STANDING.get(condition.icd10[:3], ())
                if (pen.p.roll("told in", line) < 0.6) == (section == "history")
            ]
            said += [(condition.name, " ".join(told))] * bool(told)
    return said


def present_illness(pen: Pen, told: list[str], lines: int) -> str:
    """An opening, then the passages among other things that the patient said."""
    context = pen.some(BEFORE, lines, pen.p.fork("before", pen.a.arrival))
    context += [line for _, line in long_standing(pen, "history")][: 3 * lines]
    if pen.p.life.language != "English" and "able" in pen.allows:
        context.append("Seen with a {language} interpreter.")
    return joined(
        facts.one_liner(pen, "[presenting with|who presents with|who came in with]"),
        *pen.mingled(context, told),
    )


def emergency_course(pen: Pen) -> str:
    a = pen.a
    if not a.ed_stay_id:
        return ""
    left = Pen(pen.p, a, "left", a.admitted)
    signs = facts.vitals_line(a.triaged, pen.style)
    taken = [
        facts.named(d)
        for _, d, event in a.given_between(0, a.admitted)
        if event in GIVEN and pen.free(d) and facts.notable(d)
    ]
    return joined(
        signs
        and pen.word("[In the emergency department, initial vitals were|Triage vitals:|On arrival:] ")
        + f"{signs}.",
        *facts.lab_remarks(left, 3),
        *facts.studies(left, a.admitted),
        f"Treatment there included {listed(list(dict.fromkeys(taken)))}." if taken else "",
        pen.word("[Left the department|Went upstairs|Was admitted] ") + f"at {a.admittime:%H:%M}.",
    )


def review(pen: Pen) -> str:
    return pen.say(REVIEW, 3)


def family(pen: Pen) -> str:
    return "" if pen.a.passages["family"] else " ".join(pen.lasting(FAMILY, 2))


def household(pen: Pen) -> str:
    life = pen.p.life
    if "kin" not in pen.allows:
        return ""
    if life.residence != "home":
        home = f"Lives in {'a nursing home' if life.residence == 'nursing home' else life.residence}."
    elif life.partner:
        home = (
            "Lives with {his} {partner}"
            + pen.lasting(("[ in a two-story house| in an apartment| in a ranch house].",))[0]
        )
    else:
        home = f"{life.marital_status.capitalize()}, and lives alone."
    counts = [(life.children.count(child), child) for child in ("daughter", "son")]
    children = [f"a {child}" if n == 1 else f"{n} {child}s" for n, child in counts if n]
    return joined(home, f"Has {listed(children)}." if children else "")


def social(pen: Pen) -> str:
    p, life = pen.p, pen.p.life
    if pen.a.passages["social"]:
        return ""
    smoking = {
        "never": "[Never smoked|Lifelong nonsmoker|No tobacco, ever].",
        "former": "[Quit smoking|Former smoker, stopped|Gave up cigarettes] after [about|some] <12-30> years.",
        "current": "[Still smokes|Smokes|Smokes cigarettes] daily.",
    }
    drinking = {
        "none": "@alcohol [No alcohol|Does not drink|No alcohol at present].",
        "light": "@alcohol [<1-3> drinks a month|A drink on holidays|Wine or beer now and then].",
        "heavy": "@alcohol [Long history of heavy drinking|Has drunk heavily for years].",
    }
    work = "Retired {work}." if p.age >= 65 else "Has worked as a {work}."
    habits = [*pen.lasting((smoking[life.tobacco],)), *pen.lasting((drinking[life.alcohol],))]
    return joined(household(pen), work if "kin" in pen.allows else "", *habits)
