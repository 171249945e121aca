"""Was every test that an altered mental status called for carried out?"""

# ruff: noqa: E501
# fmt: off
from chartaudit.synthetic.admission import Admission, Kind
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.screens import liver_tests, toxicology, urinalysis
from chartaudit.synthetic.story import siblings, story
from chartaudit.synthetic.terms import Drug
from chartaudit.synthetic.vocabulary import conditions, drugs, exams, labs, microbes

DECIDING = (
    "mental_state", "screening", "imaging", "infection", "liver", "anticoagulation", "falls", "alcohol",
    "opioids", "sedation", "vital_signs", "goals_of_care", "sodium", "glucose", "acid_base",
)
TITLE = "Mental status"
ACYCLOVIR = Drug("Acyclovir", 700, "mg", "IV", "Q8H")
CODES = (conditions.ALTERED_MENTAL_STATUS, conditions.DELIRIUM, conditions.METABOLIC_ENCEPHALOPATHY)
ONSET = "[Usually sharp, but over two days became muddled and drowsy|Found this morning disoriented and making little sense, though well last week|Family describe a day of inattention and wandering speech, which is new]."
FALL = "[Fell in the bathroom|Slipped on the stairs|Went down in the kitchen] yesterday, and has a bruise over the [left|right] temple."
NEAR_MISSES: tuple[tuple[Kind, str], ...] = (
    ("nursing", "[High fall risk|Fall precautions in place|Scores high for falls]: bed alarm on, [floor mat down|room near the desk]."),
    ("nursing", "[Knees buckled|Lost balance] on the way to the commode, steadied by staff. No fall, no head strike."),
    ("nursing", "Felt warm, but no fever on recheck. Blanket off."),
    ("admission", "Had a head CT at ___ [three|six|ten] years ago for [headaches|sinus trouble], said to be normal."),
    ("admission", "Had an EEG [in {his} forties|some twenty years ago|as a young adult] after a faint, and was told that it was normal."),
    ("pharmacy", "Took [warfarin|Eliquis|Xarelto] for a month after a knee operation years ago, and none since."),
    ("nursing", "[Refused|Would not have|Turned down] the [bath|breakfast tray|compression boots], and {his} {proxy} asked us not to press."),
    ("therapy", "Home has [loose rugs|no rail in the bathroom|a steep back stair], and a fall there is a worry."),
)


def confused(p: Patient, *skip: str, history: str = "", fever: bool = False) -> Admission:
    """An admission for confusion, with every core test except those to `skip`."""
    p.reserve(*DECIDING)
    p.age = p.integer(58, 88)
    a = p.admit("[Altered mental status|Confusion|Lethargy]", days=p.between(4.5, 7))
    a.diagnose(p.pick(*CODES))
    a.write("hpi", ONSET)
    a.write("hpi", history or "{He} can give [little|no useful] history.")
    a.write("exam", "NEURO: [Inattentive, oriented to self|Drowsy, wrong on place and date]. Moves all four limbs.")
    a.lab(labs.CALCIUM, p.between(8.7, 9.8), 0.6, role="result")
    if fever:
        a.triage(temperature=p.between(100.8, 102.4), heartrate=p.integer(98, 114), role="indication")
    else:
        a.triage(temperature=p.between(97.8, 100))
    if "urine" not in skip:
        urinalysis(p, a, voided := p.between(1.2, 2.8))
        if p.chance(0.5):
            a.culture(microbes.URINE, voided)
    if "tsh" not in skip:
        a.lab(labs.TSH, p.between(0.8, 3.6, 2), p.between(10, 60))
    if "toxicology" not in skip:
        toxicology(a, p.between(1, 2.5))
    if "gas" not in skip:
        a.panel(p.between(0.8, 2.5), {labs.PH: p.between(7.36, 7.43, 2), labs.PCO2: p.integer(37, 45), labs.PO2: p.integer(76, 98)})
    a.order("Cardiology", "ECG", p.between(0.3, 2), role="tracing")
    if "ct" not in skip:
        a.image(exams.CT_HEAD, p.between(1, 2.8), role="head_ct")
    if fever and "cultures" not in skip:
        a.culture(microbes.BLOOD, p.between(0.6, 1.5), role="result")
    if fever or p.chance(0.5):
        a.image(exams.CHEST_XRAY, p.between(1, 2.8))
    p.clinic_lab(labs.TSH, p.between(1, 3.4, 2), p.day(-p.integer(20, 300)))
    for kind, text in p.shuffled(NEAR_MISSES)[: 5 if p.hard else 2]:
        a.note(kind, 0 if kind == "admission" else p.between(10, 50), text)
    a.note("admission", 0, "[New|Acute], and [not like {him}|far from {his} usual]. Reorient, and keep sedatives off the list.", title=TITLE)
    if p.complicates("stale_line"):
        a.carry(TITLE, "[Workup under way|Still looking for a cause], more to follow.")
    a.note("nursing", p.between(8, 20), "[Pulling at the IV|Calling out|Trying to get up] overnight, and [thinks {he} is at work|does not know the place].")
    return a


def unexplained(a: Admission) -> None:
    a.problem(TITLE, "[A broad workup was unrevealing|Metabolic and infectious studies gave no answer|No single explanation emerged from testing]. Attention improved only in part.", role="obvious")
    a.daily(TITLE, "Still [inattentive|muddled]. Reorient, lights on by day.", "Comes and goes. No cause [so far|yet].", "A little better, but not {himself}.")
    a.write("condition", "Mental Status: Confused - sometimes.\nLevel of Consciousness: Alert and interactive.")


def cleared(a: Admission, text: str, role: str) -> None:
    a.problem(TITLE, text, role=role)
    a.daily(TITLE, "Still [inattentive|muddled]. Reorient, lights on by day.", "Comes and goes, but [clearer|brighter] with treatment.", "Close to {himself} today.")


def urinary_infection(p: Patient, a: Admission, role: str = "indication") -> None:
    urinalysis(p, a, 1.8, infected=True)
    a.culture(microbes.URINE, 1.8, p.pick(microbes.E_COLI, microbes.KLEBSIELLA), {microbes.CEFTRIAXONE: "S"}, role="result")
    a.course(drugs.CEFTRIAXONE, a.admitted + 1, 90)
    a.diagnose(conditions.UTI)
    cleared(a, "Due to a urinary infection, with dysuria. **[Back to baseline|Cleared fully|{His} usual self] after three days of ceftriaxone.**", role)


def low_sodium(p: Patient, a: Admission, role: str = "indication") -> None:
    a.labs(labs.SODIUM, {0.6: p.integer(118, 121), 26: 126, 76: 134})
    a.follow(labs.SODIUM)
    a.diagnose(conditions.HYPONATREMIA)
    cleared(a, "Due to hyponatremia from [excess water|a poor diet]. **[Back to baseline|Cleared fully|{His} usual self] as the sodium rose.**", role)


def explained(p: Patient, *skip: str, history: str = "", role: str = "indication") -> Admission:
    """A cause was found, and its treatment cleared the confusion."""
    infected = p.chance(0.5)
    a = confused(p, *skip, *["urine"] * infected, p.pick("gas", "tsh", ""), history=history)
    (urinary_infection if infected else low_sodium)(p, a, role)
    return a


def cirrhosis(p: Patient, a: Admission) -> None:
    p.history(conditions.CIRRHOSIS)
    p.usual(labs.PLATELETS, p.integer(70, 110))
    liver_tests(p, a, 0.6)
    p.clinic_lab(labs.AMMONIA, p.integer(40, 60), p.day(-p.integer(4, 30)), role="context")
    a.problem("Cirrhosis", "Compensated, with liver tests at their usual level. No ascites.", role="indication")


@siblings("yes", "no", pairs=2, overturner="presentation")
def a_cause_found_at_once(p: Patient) -> None:
    """The overturner is a blow to the head that only a visitor knew of."""
    a = explained(p, "ct", role="indication" if p.overturned else "head_ct")
    kind: Kind = p.pick("nursing", "therapy", "social work")
    hour, blow = a.clock(1, p.between(10, 15)), p.word("[slipped in the bathroom and struck {his} occiput on the tub|missed the back step and struck {his} forehead on the rail|tipped out of a chair and struck {his} temple on the table]")
    when = "[the day before {he} came in|the night before {he} came in|two days before this admission]" if p.overturned else "[three winters ago|the year {he} moved house, long ago|some five years back]"
    p.complicates("other_words", always=True)
    if p.complicates("split_fact"):
        a.note(kind, hour, f"A neighbor who visited says **{{he}} {blow} on the day the power was out.**", "indication")
        a.note("nursing", hour + 14, f"Per {{his}} {{proxy}}, **the power cut that the neighbor spoke of was {when}.**", "indication")
    else:
        a.note(kind, hour, f"A neighbor who visited says **{{he}} {blow} {when}.**", "indication")
    if p.overturned:
        p.absent("head_ct")


@siblings("yes", "no", pairs=1, overturner="presentation")
def pills_missing_from_the_bottle(p: Patient) -> None:
    a = explained(p, "toxicology")
    p.complicates("other_words", always=True)
    a.note("pharmacy", hour := a.clock(1, p.between(9, 14)), "{His} {proxy} brought in a bottle of [Tylenol PM|sleep aid] bought last week, and it is nearly empty. Resident told.")
    a.note("addendum", hour + 3, (
        "About the bottle: **[c/f diphenhydramine OD PTA|now suspect {he} took most of it PTA, anticholinergic picture|likely supratherapeutic use PTA, contributing].**"
        if p.overturned else
        "About the bottle: **[the rest were found in the pill box, and {he} swallowed none of it|they were spilled in the sink this week, and {he} took none|it is a visitor's, who took them all, and is no part of the picture].**"
    ), "indication")


@siblings("yes", "no", pairs=1, overturner="presentation")
def seizure_suspected_and_no_eeg(p: Patient) -> None:
    a = confused(p)
    unexplained(a)
    p.complicates("other_words", always=True)
    a.note("nursing", 12, "{His} {proxy} showed a phone video from the morning {he} came in, with [the right arm|both arms] jerking.")
    a.note("consult", a.clock(2, p.between(9, 16)), (
        "Watched the video. **[This looks ictal to me, and the confusion may be its aftermath|The movements are clonic, and I suspect they are epileptic|It is most likely a convulsion, with a slow recovery].**"
        if p.overturned else
        "Watched the video. **[This is shivering, and nothing about it is ictal|The movements stop when {he} is spoken to, and are not epileptic|It is {his} old tremor, and no convulsion].**"
    ) + " Can see us in clinic.", "indication", TITLE, "Neurology")
    if p.overturned:
        p.absent("eeg")


@siblings("no", "yes", pairs=1, overturner="result-or-excuse")
def scanned_at_the_referring_hospital(p: Patient) -> None:
    a = explained(p, "ct", history=f"{FALL} Spent a few hours at ___ before coming here.")
    kind: Kind = p.pick("addendum", "progress", "nursing")
    hour, scan = a.clock(1, p.between(10, 16)), p.word("[NCHCT|noncon CTH|CTH w/o contrast]")
    when = "[the day they sent {him} here|the hours before {he} came to us|this week's visit, after the bruise]" if p.overturned else "[a visit there last year|an old visit, two summers ago|a stay there long before this illness]"
    p.complicates("other_words", always=True)
    if p.complicates("split_fact"):
        a.note(kind, hour, f"A fax came from ___. **It has one {scan}, read as showing no blood.** The date is cut off.", "head_ct" if p.overturned else "context")
        a.note("addendum", hour + 48, f"Called their records office. **The one study on the fax is from {when}.** They have no other.", "context")
    else:
        a.note(kind, hour, f"A fax came from ___. **It has one {scan}, from {when}, read as showing no blood.** They have no other.", "head_ct" if p.overturned else "context")
    if not p.overturned:
        p.absent("head_ct")


@siblings("no", "yes", pairs=1, overturner="result-or-excuse")
def stiff_neck_and_no_spinal_fluid(p: Patient) -> None:
    a = confused(p, history="Headache and fever since yesterday.", fever=True)
    a.write("exam", "NECK: **[Resists flexion|Stiff, and painful to flex|Cannot bring chin to chest].**", role="indication")
    for drug in (drugs.CEFTRIAXONE.but(2, frequency="Q12H"), drugs.VANCOMYCIN, ACYCLOVIR):
        a.course(drug, a.admitted + 1)
    a.problem(TITLE, "Covered for meningitis without spinal fluid, and slowly improved. To finish an empirical course.", role="obvious")
    a.daily(TITLE, "Still [inattentive|muddled]. Same three drugs.", "Comes and goes. Headache less.", "A little better, but not {himself}.")
    if p.complicates("stale_line"):
        a.carry(TITLE, "LP when the procedure team can come.")
    a.note("consult", a.clock(1, p.between(10, 16)), (
        "Came with the tray. **[HCP ({proxy}) heard risks and benefits, and declines the tap|{His} {proxy}, as health care agent, said no to the tap, today or later|Consent was withheld by {his} {proxy}, who speaks for {him}].**"
        if p.overturned else
        "Came with the tray. **[HCP ({proxy}) declined at first, then signed, but we were called away and our list is full|{His} {proxy}, as health care agent, said yes, but we have no time today or later|Consent was given by {his} {proxy}, but we are short of staff this week].**"
    ), "indication", None, "Procedure service")
    p.absent("spinal_fluid")


@siblings("lack_of_data", "yes", pairs=1, overturner="result-or-excuse")
def scan_ordered_and_never_heard_of_again(p: Patient) -> None:
    a = explained(p, "ct", history=FALL)
    a.order("Radiology", "CT Scan", 2, role="order")
    a.write("hpi", "A head CT was [ordered|requested] in the ED.", role="obvious")
    p.complicates("silent_source", always=True)
    a.note("addendum", a.admitted + p.between(2, 6), (
        "Dictation is down in radiology. **[Their resident phoned: NCHCT shows no blood|Verbal read of today's noncon CTH is no bleed|Wet read by phone of CTH w/o contrast is negative].**"
        if p.overturned else
        "Dictation is down in radiology. **[Their resident has not phoned about the NCHCT|No word on whether today's noncon CTH has happened|By phone, nobody could say where the CTH stands].**"
    ), "head_ct" if p.overturned else "context")
    p.suggests("no")
    if not p.overturned:
        p.absent("head_ct")


@story("yes", cases=1)
def every_core_test_and_no_cause(p: Patient) -> None:
    """The plain images are the first part of an angiogram."""
    a = confused(p, "ct", history=FALL)
    seen = "**[Images of the head were first taken without contrast|A non-contrast series of the head came first|Unenhanced images of the head preceded the injection]**, and show no hemorrhage. The major arteries are patent."
    a.image(exams.CTA_HEAD_NECK, p.between(1, 2.8), "No large vessel occlusion.", seen, role="head_ct")
    unexplained(a)


@story("yes", cases=1)
def fever_with_a_plain_source_needs_no_lumbar_puncture(p: Patient) -> None:
    a = confused(p, "urine", "gas", "ct", "tsh", "toxicology", fever=True)
    a.write("exam", "NECK: Supple.")
    urinary_infection(p, a, "head_ct")
    a.problem("Fever", "No imaging of the head or spinal tap was pursued.", role="obvious")
    p.suggests("no")


@story("yes", cases=2)
def seizure_suspected_and_eeg_ordered(p: Patient) -> None:
    a = confused(p, history="[A neighbor|The aide] saw a minute of rhythmic jerking, and the tongue is bitten.")
    a.order("Neurology", "EEG", p.between(8, 20), role="tracing")
    a.course(drugs.LEVETIRACETAM, a.admitted + 2)
    a.diagnose(conditions.SEIZURE)
    a.problem("Spell", "Probably a seizure. Started levetiracetam, and neurology will take it further in clinic.", role="obvious")
    a.daily("Spell", "No more jerking. Rails padded.", "No events. Same dose.")
    p.suggests("no")


@story("yes", cases=1)
def cirrhosis_with_ammonia(p: Patient) -> None:
    a = explained(p)
    cirrhosis(p, a)
    a.lab(labs.AMMONIA, p.integer(30, 55), p.between(20, 50), role="result")


@story("no", cases=1)
def no_scan_despite_a_cause_that_cleared(p: Patient) -> None:
    """The anticoagulant is in the lists of drugs alone."""
    a = explained(p, "ct", role="obvious")
    p.history(conditions.ATRIAL_FIBRILLATION)
    a.home(p.pick(drugs.APIXABAN, drugs.RIVAROXABAN), role="indication")
    p.suggests("yes")
    p.absent("head_ct")


@story("no", cases=2)
def scanned_only_with_contrast(p: Patient) -> None:
    a = confused(p, "ct", history=p.each(FALL, ""))
    a.image(exams.CT_HEAD_CONTRAST, p.between(2, 20), "No enhancing lesion.", indication="question of a mass", summarised=False, role="context")
    unexplained(a)
    a.problem(TITLE, "[Head CT|A CT of the head] showed nothing acute.")
    p.suggests("yes")
    p.absent("head_ct")


@story("no", cases=1)
def cirrhosis_with_ammonia_only_from_an_earlier_visit(p: Patient) -> None:
    cirrhosis(p, explained(p, role="obvious"))
    p.complicates("missing_test", always=True)
    p.suggests("yes")
    p.absent("ammonia")


@story("no", cases=1)
def fever_without_blood_cultures(p: Patient) -> None:
    a = confused(p, "urine", "cultures", fever=True)
    a.write("exam", "NECK: Supple.")
    urinary_infection(p, a, "obvious")
    a.problem("Fever", "Cultures guided the antibiotic.")
    p.complicates("missing_test", always=True)
    p.suggests("yes")
    p.absent("blood_culture")


@story("no", cases=2)
def unexplained_and_thyroid_never_tested(p: Patient) -> None:
    a = confused(p, "tsh")
    unexplained(a)
    a.note("progress", 20, "**Thyroid was normal in clinic**, before this began.", "context", TITLE)
    p.complicates("missing_test", always=True)
    p.suggests("yes")
    p.absent("tsh")


@story("lack_of_data", cases=1)
def billed_for_confusion_that_was_not_new(p: Patient) -> None:
    p.reserve(*DECIDING)
    p.age = p.integer(74, 88)
    p.history(conditions.DEMENTIA)
    a = p.admit("Leg redness", days=p.between(4.5, 7))
    a.diagnose(conditions.CELLULITIS)
    a.bill(conditions.ALTERED_MENTAL_STATUS)
    a.course(drugs.CEFAZOLIN, a.admitted + 1, 80)
    a.culture(microbes.BLOOD, 1)
    a.write("hpi", "Three days of spreading redness of the right shin after a scratch.")
    a.problem("Cellulitis", "Receded from the marked border on cefazolin.")
    a.daily("Cellulitis", "Border marked. Leg raised.", "Less red. Same antibiotic.", "Well inside the line.")
    a.problem(TITLE, "Confused, and oriented to self only. Managed with reorientation.", role="obvious")
    a.note("nursing", p.between(10, 40), "{His} {proxy} says **[this is just how {he} has been for two years|{he} is no different from any day at home|nothing about {his} thinking has changed].**", "indication")
    for kind, text in p.shuffled(NEAR_MISSES)[:5]:
        a.note(kind, 0 if kind == "admission" else p.between(10, 50), text)
    p.suggests("no")


@story("ambiguous", cases=2)
def a_droop_that_may_be_old(p: Patient) -> None:
    a = explained(p, "ct", role="obvious")
    a.note("progress", 14, "**The [left|right] corner of the mouth [droops|sits lower|lags on smiling].** Grips are equal.", "indication", TITLE)
    a.note("nursing", p.between(26, 36), "{His} {proxy} visited, and says **{his} smile was [even|straight|not crooked] until the day {he} came in.**", "indication")
    a.note("nursing", p.between(48, 60), "A neighbor who sees {him} daily came by, and says **{his} smile has been [uneven|crooked|lopsided] like that for years.**", "indication")
    p.suggests("yes")
    p.absent("head_ct")


@story("ambiguous", cases=1)
def a_fall_that_may_not_have_happened(p: Patient) -> None:
    p.life.residence = "nursing home"
    a = explained(p, "ct", role="obvious")
    a.disposition = "SKILLED NURSING FACILITY"
    a.note("ed", 1, "**The facility's night aide told EMS that {he} [fell from bed|fell in the hall|fell by the toilet] last night.** No marks.", "indication")
    a.note("nursing", p.between(10, 30), "Called the facility for {his} usual diet and routine. **The charge nurse, who was on that night, says {he} [has had no falls|did not fall|never fell] there.**", "indication")
    p.suggests("yes")
    p.absent("head_ct")
