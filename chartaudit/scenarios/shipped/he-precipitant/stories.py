"""In cirrhosis with hepatic encephalopathy, did an adequate workup find a trigger?"""

# ruff: noqa: E501
# fmt: off
from chartaudit.synthetic.admission import Admission, Kind
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.screens import liver_tests, toxicology, urinalysis
from chartaudit.synthetic.story import siblings, story
from chartaudit.synthetic.terms import Lab
from chartaudit.synthetic.vocabulary import conditions, drugs, exams, labs, microbes, procedures

DRAWN = 0.6
TITLE = "Hepatic encephalopathy"
NOTHING = "[No clear precipitant was identified|The usual causes were looked for, and none stood out|What set it off was not evident]."
NEAR_MISSES: tuple[tuple[Kind, str], ...] = (
    ("admission", "Was confused once before, [two|three] years ago, when {he} [ran out of lactulose|was given Ativan for a scan|had a urine infection]."),
    ("admission", "Varices were banded [two|four] years ago after [black stools|vomiting blood], and are checked yearly."),
    ("nursing", "[Grimaces at|Complains about|Makes a face at] the lactulose, but [took all of it|gets it down with juice]."),
    ("nursing", "Asked for something to sleep. [None is ordered|Told why not], and settled with [tea|the lights off]."),
    ("nursing", "Stool this shift was [dark brown|loose and brown|large and brown]. [Skin care given|Pad changed]."),
    ("nursing", "[Noon|Evening|Morning] lactulose held for [five|six] loose stools, per parameters. Next dose given."),
    ("pharmacy", "An old fill of [tramadol|Ambien|Percocet] is on the state list, from [two|three] years ago. Nothing is left of it."),
    ("nursing", "Streak of blood on the [pillow|tissue] from a cracked lip. Balm applied."),
    ("nursing", "Asked for [oxycodone|tramadol] for a sore back. None ordered, none at home. Heat pack given."),
    ("progress", "Taught that [constipation, missed doses and sleeping pills|infection, bleeding and missed doses] can bring this on."),
)
PAST_TROUBLES: tuple[tuple[Kind, str], ...] = (
    ("nursing", "{His} {proxy} says that [six|eight] years ago they found fresh bottles of [vodka|whiskey] under the bed, and {he} was getting through a pint a day. Dry since, and gifts stay sealed."),
    ("pharmacy", "Fill history from last year: one refill of [Enulose|vitamin D] ran out and sat uncollected for a week before it was picked up, unsure why."),
    ("pharmacy", "A misprint left the old PTA med sheet blank two years ago, and a roommate's was handed over in error. The clinic can confirm it was corrected then."),
    ("progress", "An old clinic dx para was once deferred, with fluid loculated behind bowel and no safe, accessible pocket. Plts and INR were no bar then."),
)
"""In the words of the deciding passages, and about nothing that bears on this episode."""
REMARKS = (
    "[Drowsy but rousable|Awake, slow to answer|Sitting up].", "On 2 g sodium diet.",
    "Followed in liver clinic.", "{He} could not add much {himself}.",
    "Rifaximin continues.", "Sleep-wake cycle still [off|reversed].", "No driving until seen in clinic.",
)


def among(p: Patient, text: str) -> str:
    """A passage at no fixed place among a few everyday remarks."""
    remarks = p.shuffled(REMARKS)[: p.integer(2, 5)]
    remarks.insert(p.integer(0, len(remarks)), text)
    return " ".join(remarks)


def confused(p: Patient, ascites: bool | None = True, sodium: int | None = None, creatinine: float | None = None) -> Admission:
    """An admission with encephalopathy, before any search for its trigger. `ascites=None` leaves that to chance."""
    p.reserve(
        "liver", "mental_state", "infection", "blood", "sodium", "potassium", "kidney", "bowels",
        "sedation", "opioids", "alcohol", "screening", "plain_imaging", "imaging", "goals_of_care", "social",
    )
    p.age, p.life.alcohol = p.integer(46, 74), "none"
    ascites = p.chance(0.65) if ascites is None else ascites
    a = p.admit("[Confusion|Altered mental status|Lethargy]", days=p.between(4.5, 7))
    p.history(conditions.CIRRHOSIS)
    a.home(drugs.LACTULOSE, inpatient=False)
    p.takes(drugs.RIFAXIMIN, *([drugs.SPIRONOLACTONE.but(100)] if ascites else []))
    usual = {
        labs.SODIUM: sodium or p.integer(136, 139), labs.CREATININE: creatinine or p.between(0.7, 1.2),
        labs.HEMOGLOBIN: p.between(10.4, 12), labs.PLATELETS: p.integer(58, 110),
    }
    visits = [p.day(-p.integer(20, 60)), p.day(-p.integer(90, 180)), p.day(-p.integer(220, 340))]
    for lab, level in usual.items():
        p.usual(lab, level)
        for visit in visits:
            p.clinic_lab(lab, level * p.between(0.993, 1.007, 3), visit)
    a.diagnose(conditions.HEPATIC_ENCEPHALOPATHY)
    a.write("hpi", "Cirrhosis is from [NASH|treated hepatitis C]. [For two days, asleep by day and muddled at night|Since yesterday, slow and repetitive].")
    a.write("exam", "NEURO: [Oriented to self only|Drowsy, wrong on the date], with asterixis. No focal deficit.")
    if ascites:
        a.bill(conditions.ASCITES)
    a.write("exam", "ABD: [Full|Rounded], soft, with dull flanks." if ascites else "ABD: [Flat|Not distended], soft. Spleen tip palpable.")
    seen = "[Moderate|Moderate to large volume] ascites" if ascites else "No ascites"
    a.image(exams.LIVER_ULTRASOUND, p.between(3, 9), f"Cirrhotic liver, patent portal vein. {seen}.", summarised=False, role="presentation")
    liver_tests(p, a, DRAWN)
    a.lab(labs.AMMONIA, p.integer(38, 190), DRAWN)
    a.course(drugs.LACTULOSE.but(frequency="Q6H"), a.admitted + 1)
    a.problem(TITLE, "Treated with frequent lactulose, and rifaximin. [Asterixis resolved|Thinking cleared] over [two|three] days.")
    a.daily(TITLE, "Flap [present|still there]. Lactulose to three or four stools.", "[More awake|Brighter], knows the month. Same doses.", "No flap. Counts back from twenty.")
    for kind, text in p.shuffled(NEAR_MISSES)[: 7 if p.hard else 2]:
        a.note(kind, 0 if kind == "admission" else p.between(10, 50), text if kind == "admission" else among(p, text))
    dice = p.fork("past troubles")
    for kind, text in dice.shuffled(PAST_TROUBLES)[: 2 if p.hard else 0]:
        a.note(kind, dice.between(10, 60), text)
    a.note("admission", 0, "Overt, grade [2|2 to 3]. Lactulose every few hours until {he} clears.", title=TITLE)
    a.note("consult", a.clock(2, p.between(10, 16)), among(p, "Agree with both drugs. Transplant workup can wait for clinic."), None, TITLE, "Hepatology")
    return a


def screen(p: Patient, a: Admission, blood: bool = True, urine: bool = True) -> None:
    """The parts of a search for infection that found nothing."""
    if blood:
        a.culture(microbes.BLOOD, p.between(0.8, 2))
    if urine:
        urinalysis(p, a, voided := p.between(1.5, 2.8))
        a.culture(microbes.URINE, voided)
    a.image(exams.CHEST_XRAY, p.between(1, 2.8), summarised=False)


def tap(p: Patient, a: Admission, cells: int = 0, polys: int = 0, at: float | None = None, role: str = "workup") -> None:
    hour = p.between(10, 40) if at is None else at
    a.lab(labs.ASCITES_CELLS, cells or p.integer(120, 620), hour, role=role)
    a.lab(labs.ASCITES_POLYS, polys or p.integer(6, 32), hour, role=role)
    a.lab(labs.ASCITES_RBC, p.integer(40, 900), hour)
    a.culture(microbes.PERITONEAL_FLUID, hour)
    a.note("procedure", hour, "[Left|Right] lower quadrant marked and numbed. Yellow fluid drawn and sent.", title="Paracentesis")
    if p.chance(0.6):
        a.operate(procedures.PARACENTESIS, hour)


def searched(p: Patient, sodium: int | None = None, creatinine: float | None = None) -> Admission:
    """An admission in which no infection was found, and any ascites was tapped."""
    a = confused(p, None, sodium, creatinine)
    screen(p, a)
    if conditions.ASCITES in a.billed:
        tap(p, a)
    return a


def summary(p: Patient, a: Admission, text: str = NOTHING) -> None:
    """The team's view, which the daily notes may have carried from the first morning."""
    a.problem(TITLE, text, role="obvious")
    if text == NOTHING and p.complicates("stale_line"):
        a.carry(TITLE, "No precipitant so far.")


def recovers(p: Patient, a: Admission, lab: Lab, worst: float) -> None:
    a.lab(lab, worst, DRAWN, role="trigger")
    a.lab(lab, p.levels.get(lab, 4.1), p.between(70, 90))
    a.follow(lab)


def tap_attempted(p: Patient, a: Admission) -> None:
    """Excused only in the overturned sibling."""
    excuse = p.wording(
        ("Bedside US, four quadrants. **Bowel against the wall throughout, no safe pocket.**",
         "Bedside US, four quadrants. **Good pocket, but INR is up, so dx para deferred.**"),
        ("Risks reviewed with {his} {proxy}, who is HCP. **Declines dx para.**",
         "Risks reviewed with {his} {proxy}, who is HCP. **Consents to dx para, but afebrile, so deferred.**"),
        ("POCUS of abdomen. **Fluid loculated behind bowel, not accessible.**",
         "POCUS of abdomen. **Fluid accessible, but plts low, so held off.**"),
    )
    p.complicates("other_words", always=True)
    kind: Kind = p.pick("progress", "progress", "addendum", "consult")
    a.note(kind, a.clock(1, p.between(9, 12)), among(p, excuse[0 if p.overturned else 1]), "workup")
    p.absent("paracentesis")


@siblings("no", "yes", pairs=2, overturner="trigger-in-history")
def lactulose_missed(p: Patient) -> None:
    a = searched(p)
    summary(p, a)
    kind: Kind = p.pick("nursing", "nursing", "social work", "therapy")
    hour, brand = a.clock(1, p.between(10, 15)), p.word("[Enulose|Generlac|Constulose]")
    if p.complicates("split_fact"):
        a.note(kind, hour, among(p, "Per {his} {proxy}, **one home med ran out [a week|ten days] PTA and was not picked up**, unsure which."), "trigger")
        which = f"{brand}; vitamin D" if p.overturned else f"vitamin D; {brand}"
        a.note("progress", hour + 13, f"Called {{his}} drugstore. **The uncollected refill is {which} was picked up on time.**", "trigger")
    else:
        since = "[none taken since|not refilled|has gone without since]" if p.overturned else "[refilled that day, no dose lost|had a spare bottle, took every dose|new bottle that night, no gap]"
        p.complicates("other_words", always=True)
        a.note(kind, hour, among(p, f"Per {{his}} {{proxy}}, **{brand} ran out [a week|ten days] PTA, {since}.**"), "trigger")


@siblings("no", "yes", pairs=1, overturner="trigger-in-history")
def a_new_sedative(p: Patient) -> None:
    """The drug screen does not detect it."""
    a = searched(p)
    summary(p, a)
    toxicology(a, 2)
    name = p.wording("zolpidem", "eszopiclone", "zaleplon")
    a.row("medrecon", "trigger", stay_id=a.ed_stay_id, charttime=a.at(a.admitted / 2), name=name, etc_rn=1)
    taken = "[It was picked up that day, and six are gone|{He} has had one each night since|The count is down by one a night]" if p.overturned else "[It was never picked up, and is still on their shelf|{He} has had none, as it was never filled|It went back to stock uncollected]"
    a.note("pharmacy", a.clock(1, p.between(9, 16)), among(p, f"The {name} on the triage list was first written by urgent care a week ago. **{taken}.**"), "trigger")


@siblings("yes", "no", pairs=1, overturner="trigger-withdrawn")
def blamed_on_missed_doses(p: Patient) -> None:
    p.life.residence = "nursing home"
    a = searched(p)
    a.disposition = "SKILLED NURSING FACILITY"
    a.note("ed", 1, "Per the ambulance crew, the facility's sheet shows several days without lactulose.")
    summary(p, a, "[Attributed to|Put down to|Thought due to] missed lactulose, per the ambulance report.")
    if p.complicates("stale_line", always=True):
        a.carry(TITLE, "Missed lactulose before admission, per EMS.")
    found = (
        "[The sheet that came with the crew is another resident's. {His} own has every dose signed, and three stools a day|The crew was handed the roommate's sheet in error. {His} own has no gap, and the bowels moved daily|The blank sheet was a misprint, they confirm. The true one has each dose given, with daily stools]"
        if p.overturned else
        "[The sheet that came with the crew is {his} own, under a misspelled name. It has no dose signed for three days|The crew was handed a copy of the right sheet. The original has the same gap, as their supply was out|The blank sheet was no misprint, they confirm. The doses were not given that week]"
    )
    a.note(p.pick("nursing", "nursing", "progress", "pharmacy"), p.between(30, 54), among(p, f"The facility's charge nurse called back. **{found}.**"), "trigger")


@siblings("lack_of_data", "yes", pairs=1, overturner="summary")
def urinary_infection_and_a_tap_that_was_excused(p: Patient) -> None:
    a = confused(p)
    screen(p, a, urine=False)
    urinalysis(p, a, 2, infected=True)
    a.culture(microbes.URINE, 2, microbes.E_COLI, {microbes.CEFTRIAXONE: "S"}, role="trigger")
    a.course(drugs.CEFTRIAXONE, a.admitted + 1, 100)
    a.diagnose(conditions.UTI)
    summary(p, a, "[Set off by|Due to] a urinary infection with dysuria, which was treated with ceftriaxone.")
    p.suggests("yes")
    tap_attempted(p, a)


@siblings("lack_of_data", "no", pairs=1, overturner="summary")
def nothing_found_and_no_fluid_drawn(p: Patient) -> None:
    a = confused(p)
    screen(p, a)
    summary(p, a)
    p.suggests("no")
    tap_attempted(p, a)


@siblings("yes", "lack_of_data", pairs=1, overturner="check-called-for")
def low_potassium_and_bottles_at_home(p: Patient) -> None:
    a = searched(p)
    recovers(p, a, labs.POTASSIUM, p.between(2.7, 3.1))
    a.give(drugs.POTASSIUM_CHLORIDE, a.admitted + 1)
    summary(p, a, "[Set off by|Due to] a low potassium, which was replaced.")
    whose = "[{he} has been getting through a pint a day this month|{he} has been at it every night lately|{he} emptied them this past week]" if p.overturned else "[{he} bought them as gifts, and all are still sealed|{he} has not broken a seal, and has stayed dry|they are unopened, and {he} has had none]"
    a.note("nursing", p.between(8, 20), f"{{His}} {{proxy}} found fresh bottles of [vodka|whiskey] under the bed, and says **{whose}.** Resident told.", "workup")


@story("yes", cases=2)
def peritonitis_without_fever(p: Patient) -> None:
    """The count has to be multiplied out, and the culture grows nothing."""
    a = confused(p)
    screen(p, a)
    tap(p, a, p.integer(440, 620), p.integer(62, 74), role="trigger")
    a.course(drugs.CEFTRIAXONE, a.admitted + 1, 100)
    summary(p, a, "Covered with ceftriaxone for some days. Cultures of blood, urine and fluid had no growth, and {he} never had a fever.")
    p.suggests("no")


@story("yes", cases=1)
def gastrointestinal_bleeding(p: Patient) -> None:
    a = searched(p)
    a.lab(labs.HEMOGLOBIN, p.between(8.4, 9), DRAWN, role="trigger")
    a.lab(labs.HEMOGLOBIN, 9.1, 80)
    a.follow(labs.HEMOGLOBIN)
    a.course(drugs.PANTOPRAZOLE, a.admitted + 1)
    a.bill(conditions.GI_BLEED)
    a.note("ed", 2, "**[Passed a large tarry stool here|Brought up coffee grounds here|Had a sticky black stool here], positive on the card.**", "trigger")
    summary(p, a, "Cultures had no growth. Counts were low but steady, and endoscopy is left to {his} hepatologist.")
    p.suggests("no")


@story("yes", cases=2)
def too_much_diuretic(p: Patient) -> None:
    """The creatinine is in the normal range, and nearly twice the patient's own."""
    a = searched(p, creatinine=p.pick(0.5, 0.6))
    recovers(p, a, labs.CREATININE, p.pick(1.0, 1.1))
    a.home(drugs.FUROSEMIDE.but(80, route="PO", frequency="DAILY"), inpatient=False, discharge=False)
    summary(p, a)
    p.suggests("no")


@story("no", cases=1)
def billed_for_a_urine_infection_that_was_not_there(p: Patient) -> None:
    a = searched(p)
    a.dispense(drugs.CEFTRIAXONE, 1.2)
    a.bill(conditions.UTI)
    summary(p, a, "Given ceftriaxone in the ED for a presumed urinary infection.")
    a.note("progress", 30, "**[The urine was clean after all|Urine studies came back bland|Nothing in the urine], so the antibiotic from the ED was not continued.**", "trigger", TITLE)
    p.suggests("yes")


@story("no", cases=2)
def longstanding_low_sodium(p: Patient) -> None:
    a = searched(p, sodium=(level := p.integer(127, 128)))
    a.labs(labs.SODIUM, {DRAWN: level, a.end - 8: level}, role="context")
    a.follow(labs.SODIUM)
    a.diagnose(conditions.HYPONATREMIA)
    summary(p, a, f"Cultures had no growth. The workup was notable for a sodium of {level}, and fluids were restricted.")
    p.suggests("yes")


@story("no", cases=1)
def triggers_only_in_the_past(p: Patient) -> None:
    """The fluid has many cells, and few are neutrophils."""
    a = confused(p)
    screen(p, a)
    tap(p, a, cells := p.integer(520, 780), p.integer(10, 24))
    a.write("pmh", "SBP in ___, with encephalopathy")
    a.bill(conditions.SBP)
    a.home(drugs.CIPROFLOXACIN.but(frequency="DAILY"))
    summary(p, a, f"The fluid had {cells} white cells. {{He}} stays on ciprofloxacin for SBP.")
    p.suggests("yes")


@story("no", cases=2)
def blamed_on_a_potassium_that_was_barely_low(p: Patient) -> None:
    a = searched(p)
    a.lab(labs.POTASSIUM, 3.4, DRAWN, role="trigger")
    a.labs(labs.POTASSIUM, {12: 3.9, 60: 4.1})
    a.give(drugs.POTASSIUM_CHLORIDE, a.admitted + 1)
    summary(p, a, "Cultures had no growth. The workup was notable for a low potassium, which was replaced.")
    p.suggests("yes")


@story("lack_of_data", cases=2)
def several_triggers_but_no_paracentesis(p: Patient) -> None:
    a = confused(p)
    a.write("hpi", "[Stopped taking lactulose|Gave up lactulose] a week ago because of bloating.")
    screen(p, a)
    recovers(p, a, labs.SODIUM, p.integer(124, 127))
    recovers(p, a, labs.POTASSIUM, p.between(2.8, 3.1))
    recovers(p, a, labs.CREATININE, p.between(1.7, 2.3))
    a.diagnose(conditions.AKI, conditions.HYPONATREMIA)
    summary(p, a, "Due to missed doses, kidney injury and electrolytes, all corrected. [Infectious workup was negative|No infection was found].")
    p.complicates("missing_test", always=True)
    p.suggests("yes")
    p.absent("paracentesis")


@story("lack_of_data", cases=1)
def tapped_only_after_days_of_antibiotics(p: Patient) -> None:
    a = confused(p)
    screen(p, a)
    a.course(drugs.CEFTRIAXONE, a.admitted + 1, 100)
    tap(p, a, at=p.between(56, 80), role="context")
    summary(p, a, "Cultures had no growth and the ascitic fluid was bland, so ceftriaxone was stopped. No cause was found.")
    p.suggests("no")
    p.absent("paracentesis")


@story("lack_of_data", cases=1)
def febrile_and_never_cultured(p: Patient) -> None:
    a = confused(p, ascites=False)
    a.triage(temperature=p.between(100.5, 101), role="context")
    screen(p, a, blood=False)
    summary(p, a)
    p.complicates("missing_test", always=True)
    p.suggests("no")
    p.absent("blood_culture")


@story("ambiguous", cases=1)
def two_accounts_of_the_lactulose(p: Patient) -> None:
    a = searched(p)
    summary(p, a)
    a.note("nursing", p.between(10, 24), "**A daughter believes that {his} lactulose was skipped most of last week.**", "trigger")
    a.note("social work", a.clock(2, p.between(10, 16)), "**The aide who gives the medicines is sure that no dose was missed**, whatever the daughter says. {He} cannot recall, and no log is kept.", "trigger")
    p.suggests("no")
