"""The history as it is taken on arrival: the present illness, and the patient's life."""

# ruff: noqa: E501
from chartaudit.synthetic.admission import Section
from chartaudit.synthetic.notes import facts
from chartaudit.synthetic.notes.pen import Pen, joined
from chartaudit.synthetic.prose import Passage, listed
from chartaudit.synthetic.treatments import GIVEN

# fmt: off
BEFORE = (
    "@able @outpatient @social [Last saw|Was seen by|Had a routine visit with] {his} [PCP|primary doctor|internist] <2-9> [months|weeks] ago[, when nothing was changed| and felt well then|, with no new concerns].",
    "@kin @able {His} {proxy} [urged {him} to come in|thought {he} looked worse today|insisted on the hospital|talked {him} into coming].",
    "@kin [Part of the history is from|Some details come from|Collateral is from] {his} {proxy}, [reached by phone|who came in later|at the bedside].",
    "@walks @home [At baseline|Ordinarily|When well] {he} [does {his} own shopping|manages {his} own housework|gets out most days|runs {his} own errands].",
    "@able @social {He} [called|phoned|messaged] the [clinic|office|nurse line] [this morning|yesterday|earlier in the day] and was [told to come in|sent here|advised not to wait].",
    "@able @medication_lists @social [Brought|Carries|Came with] [a pharmacy printout|a handwritten list of {his} pills|{his} pill bottles in a bag].",
    "@eats @weight @sodium Appetite has been [off|poor|down|so-so] for <2-5> days[, though {he} is still drinking|, mostly toast and soup|].",
    "@able {He} [slept badly|was up much of the night|got little sleep] [before coming in|last night|the night before].",
    "@able @infection [Nobody around {him} has been ill|No sick contacts|No recent travel][ that {he} knows of|, as far as {he} knows|].",
    "[Records|Notes|Clinic letters] from ___ [were reviewed|were available|came over by fax][ on admission|, <4-30> pages in all|].",
)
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


def present_illness(pen: Pen, told: list[str], lines: int) -> str:
    """An opening, then the passages among other things that the patient said."""
    context = pen.some(BEFORE, lines, pen.p.fork("before", pen.a.arrival))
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
