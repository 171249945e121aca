"""Was a CT, an MRI or a guided procedure carried out during the first ICU stay?"""

# ruff: noqa: E501
# fmt: off
from dataclasses import dataclass, replace

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.record import Row
from chartaudit.synthetic.stay import MICU, NEURO_ICU, SICU, IcuStay
from chartaudit.synthetic.story import siblings, story
from chartaudit.synthetic.terms import Condition, Exam, Procedure
from chartaudit.synthetic.vocabulary import conditions, drugs, exams, items

BILLED_HEAD_CT = Procedure("CT of the head", "8703 Computerized axial tomography of head", "B020ZZZ Computerized Tomography (CT Scan) of Brain")
BILLED_ABDOMINAL_CT = Procedure("CT of the abdomen", "8801 Computerized axial tomography of abdomen", "BW21ZZZ Computerized Tomography (CT Scan) of Abdomen and Pelvis")
BEDSIDE_DRAINAGE = replace(exams.CT_DRAINAGE, name="US INTERVENTIONAL PROCEDURE", technique="Portable grey scale images of the abdomen.")
THORACENTESIS = Exam("THORACENTESIS NEEDLE/CATH W IMAGING", "Ultrasound", "The radiologist placed a catheter under ultrasound guidance.", "Clear fluid was drained from the left pleural space.", "Successful image-guided drainage.")


@dataclass(frozen=True)
class Illness:
    complaint: str
    condition: Condition
    unit: str
    history: str
    course: str
    days: tuple[str, ...]
    exam: Exam
    impression: str
    billed_as: Procedure


BLEED = Illness(
    "Headache, Weakness", conditions.INTRACEREBRAL_HEMORRHAGE, NEURO_ICU,
    "Sudden headache [at breakfast|while gardening|in the shower], then a heavy left arm.",
    "Hourly checks and pressure control in the ICU. The examination [held steady|slowly improved].",
    ("Arm drift [unchanged|no worse]. Checks every hour, head of bed up.", "Headache [easing|dull now]. Stat CT for any change in the exam.", "Grip a little stronger. Checks spaced to every [two|four] hours."),
    exams.CT_HEAD, "Right [basal ganglia|thalamic] hemorrhage of 2 cm. No midline shift.", BILLED_HEAD_CT,
)
FITS = Illness(
    "Seizure", conditions.SEIZURE, MICU,
    "[Two|Three] witnessed convulsions, with slow recovery between them.",
    "Watched in the ICU while drowsy. [No further events|Back to baseline before discharge].",
    ("Slow to wake, no [twitching|further events]. Levetiracetam, rails padded.", "[Brighter|More awake]. Stat CT for any change in the exam.", "No events. Same dose; no driving for six months."),
    exams.CT_HEAD, "No hemorrhage or mass. [Mild|Moderate] small vessel change.", BILLED_HEAD_CT,
)
PANCREAS = Illness(
    "Abdominal pain", conditions.PANCREATITIS, MICU,
    "[Two days|A day] of epigastric pain going through to the back, with vomiting.",
    "Resuscitated in the ICU. [Pain eased and diet was advanced|Eating before discharge].",
    ("Still [tender|sore] across the upper abdomen. Follow urine output.", "Pain [easing|no worse]. Stat CT for any change in the exam.", "Belly softer. Sips, then [clears|a low fat tray] if wanted."),
    exams.CT_ABDOMEN, "Acute pancreatitis with [peripancreatic|lesser sac] fluid.", BILLED_ABDOMINAL_CT,
)
COLON = Illness(
    "Abdominal pain, Fever", conditions.DIVERTICULITIS, SICU,
    "Left lower quadrant pain for [three|four] days, now with rigors.",
    "Observed in the ICU with serial examinations. [Settled|Improved] without an operation.",
    ("Tender low on the left, no [rebound|guarding]. Serial exams.", "Pain [easing|no worse]. Stat CT for any change in the exam.", "Belly softer, passing gas. Same antibiotic."),
    exams.CT_ABDOMEN, "Sigmoid diverticulitis with an adjacent [4|5] cm collection.", BILLED_ABDOMINAL_CT,
)
HEAD = (BLEED, FITS)
NOT_THE_STUDY = (
    "The [swallow study|echo|bedside swallow test] was [not done|called off|put off] today, as {he} was [too sleepy|being washed].",
    "[Declined|Would not have|Turned down] the [second|extra|morning] blood draw, and the team did without it.",
    "[Travel monitor|Transport bag|Portable O2] checked and at the bedside, in case of a stat CT.",
    "[Radiology|X-ray tech] at the bedside for a portable film. Tolerated [well|the board|sitting up].",
    "{His} {proxy} [asked whether|wondered if|wants to know if] another scan is needed. Question passed to the team.",
    "A disc of old [spine|hip|shoulder] images from ___ was [brought in|left at the desk|sent over], and is in the front of the chart.",
)


@dataclass(frozen=True)
class Stay:
    """An admission, its illness and its first ICU stay."""

    p: Patient
    a: Admission
    illness: Illness
    icu: IcuStay
    midway: float

    def scan(self, at: float, role: str | None = None, ordered: float | None = None, linked: bool | None = None) -> Row:
        when = max(0.1, at - self.p.between(0.4, 2)) if ordered is None else ordered
        return self.a.image(self.illness.exam, at, self.illness.impression, ordered=when, role=role, linked=linked, summarised=False)

    def scan_on_arrival(self) -> None:
        self.a.image(self.illness.exam, self.p.between(1, 2), self.illness.impression)

    def summary(self, text: str) -> None:
        self.a.problem(self.illness.condition.name, text, role="obvious")

    def afterwards(self, *, returns: bool = False) -> None:
        """A CT well after the first stay, from the ward or from a second stay."""
        p, a, start = self.p, self.a, self.icu.end + self.p.between(26, 40)
        if p.chance(0.35) or returns:
            a.icu(start, start + p.between(24, 32), self.illness.unit)
            a.note("nursing", start, "Back to the unit after a [drowsy|hypotensive] spell on the floor. Settled since.")
            a.perform(items.CT_SCAN, start + 6)
        self.scan(start + 6, "context" if returns else None)


def intensive_care(p: Patient, *illnesses: Illness, reported: bool = True, transfer: bool = False) -> Stay:
    """An ICU admission with bedside studies, a cancelled CT and talk of scans, none of which counts."""
    p.reserve("imaging", "plain_imaging")
    illness = p.pick(*(illnesses or (*HEAD, PANCREAS, COLON)))
    # Worded once, so that a repeat scan finds the same lesion.
    illness = replace(illness, impression=p.word(illness.impression))
    a = p.admit(illness.complaint, days=p.between(7.5, 9), location="TRANSFER FROM HOSPITAL" if transfer else "EMERGENCY ROOM")
    icu = a.icu(end=a.admitted + p.between(46, 66), unit=illness.unit)
    a.diagnose(illness.condition)
    a.write("hpi", illness.history)
    a.problem(illness.condition.name, illness.course)
    a.note("admission", 0, "[To the unit for|Needs] close watching overnight.", title=illness.condition.name)
    a.daily(illness.condition.name, *illness.days)
    if illness.condition is COLON.condition:
        a.course(drugs.PIPERACILLIN_TAZOBACTAM, a.admitted + 1, a.admitted + 96)
    if illness.condition is FITS.condition:
        a.course(drugs.LEVETIRACETAM, a.admitted + 1)
    count = p.integer(5, 7) if p.complicates("many_events") else 3
    for hour, odd in a.occasions(count, icu.start + 0.2, icu.end + 20, apart=7):
        exam = p.pick(exams.LEG_ULTRASOUND, exams.RENAL_ULTRASOUND) if odd else exams.CHEST_XRAY
        if reported:
            a.image(exam, hour, exam.impression, exam.findings, summarised=False)
        else:
            a.order("Radiology", exam.order_subtype, hour)
    if p.chance(0.6):
        hour = icu.start + p.between(3, 8)
        a.cancel(a.order("Radiology", "CT Scan", hour), hour + p.between(0.3, 1.5))
    for text in p.shuffled(NOT_THE_STUDY)[:3]:
        a.note("nursing", icu.start + p.between(2, 44), text)
    if (dice := p.fork("an MRI of the past")).chance(0.4):
        a.note("nursing", icu.end + dice.between(4, 40), "Dislikes scanners. Says last year's clinic MR [brain|spine|brain] was [scrapped|put off|dropped] [at screening|on the day|after a wait for a slot], claustrophobic [without|even with] premed.")
    return Stay(p, a, illness, icu, icu.start + p.between(14, 34))


@siblings("yes", "no", pairs=2, overturner="no-images-made-here")
def outside_images_read_again(p: Patient) -> None:
    s = intensive_care(p, transfer=True)
    s.a.write("hpi", "First seen and scanned at ___, and transferred here for intensive care.")
    s.summary("CT was read by our radiologists on the [second|next] day in the unit, and management did not change.")
    source = (
        "[The images were acquired at ___ before transfer, and loaded here for reading|The study was made at the first hospital, and came with the patient on a disc|These are the sending facility's images, taken the day the patient left it]"
        if p.overturned else
        "[The images were acquired here, as those from before transfer would not load|The study was made on our scanner, since no disc came with the patient|These are new images, the sending facility's being too poor to read]"
    )
    # As a second reading has no dose line, neither sibling's report has one.
    exam, why = replace(s.illness.exam, order_subtype="Reading"), f"{s.illness.complaint.lower()}, transferred from ___. **{source}.**"
    s.a.image(exam, s.midway, s.illness.impression, indication=why, ordered="never", role="context" if p.overturned else "study")
    s.afterwards()
    if p.overturned:
        p.absent("study")
    else:
        s.a.order("Radiology", "CT Scan", s.midway - 1.5)


@siblings("yes", "no", pairs=1, overturner="no-images-made-here")
def mri_abandoned_before_any_image(p: Patient) -> None:
    s = intensive_care(p, *HEAD)
    s.scan_on_arrival()
    s.summary("Went for MRI from the ICU, which added nothing new.")
    s.a.note("nursing", s.midway + 1, "Down to MRI with the monitor. [Restless|Anxious] on the table, and back early.")
    seen = (
        "**[The patient was taken off the table before the first sequence began|The patient sat up as the coil went on, and nothing was acquired|The scanner was never started, as the patient would not lie flat].**"
        if p.overturned else
        "**[The patient was taken off the table after the diffusion and FLAIR sequences|The patient sat up after three sequences were acquired|The scanner was stopped halfway, with the axial series complete].** These add nothing to the CT."
    )
    exam = replace(exams.MRI_HEAD, technique="Routine brain protocol was planned.")
    s.a.image(exam, s.midway, "Limited by patient tolerance. No new finding can be reported.", seen, role="context" if p.overturned else "study")
    s.afterwards()
    if p.overturned:
        p.absent("study")


@siblings("lack_of_data", "no", pairs=2, overturner="said-not-done")
def mri_called_off(p: Patient) -> None:
    s = intensive_care(p, *HEAD, PANCREAS)
    a, title = s.a, s.illness.condition.name
    s.scan_on_arrival()
    s.afterwards()
    a.order("Radiology", "MRI", s.midway, role="context")
    s.summary("The CT from the emergency department guided care in the unit.")
    p.suggests("no")
    if p.complicates("stale_line"):
        a.carry(title, "MRI requested.", s.midway, s.icu.end)
    if p.complicates("other_words", always=True):
        study = "MRCP" if s.illness.condition is PANCREAS.condition else "MR brain"
        dropped = f"{study} [scrapped|dropped by the team|off for good], [metal near the orbit on screening|too claustrophobic even with premed]"
        waiting = f"{study} [checklist faxed|awaiting a slot|still on the list], [no metal near the orbit on screening|claustrophobic but willing with premed]"
    else:
        dropped, waiting = "The MRI was not done, as {he} will not have it", "The MRI form is done, and {he} will have it"
    a.note(p.pick("nursing", "nursing", "progress"), s.midway + 3, f"**{dropped if p.overturned else waiting}.**", "context")
    p.absent("study")


@siblings("no", "yes", pairs=2, overturner="charted-study")
def scan_charted_and_never_reported(p: Patient) -> None:
    s = intensive_care(p)
    s.scan_on_arrival()
    s.a.order("Radiology", "CT Scan", s.midway - 2, role="context")
    s.summary("An interval CT, [some days after call-out|later in the stay], was unchanged.")
    s.afterwards()
    if p.overturned:
        s.a.perform(items.CT_SCAN, s.midway, role="study")
    else:
        p.absent("study")


@siblings("no", "lack_of_data", pairs=1, overturner="order-in-stay")
def ordered_with_no_trace_of_the_outcome(p: Patient) -> None:
    s = intensive_care(p, *HEAD, PANCREAS)
    s.scan_on_arrival()
    s.afterwards()
    s.summary("The CT from the emergency department guided care in the unit.")
    s.a.cancel(s.a.order("Radiology", "MRI", s.midway - 4, role="context"), s.midway - 3)
    if p.overturned:
        s.a.order("Radiology", "MRI", s.midway + 2, role="context")
    p.absent("study")


@story("yes", cases=2)
def mri_that_the_summary_leaves_out(p: Patient) -> None:
    """Its report is filed under no admission."""
    s = intensive_care(p, *HEAD)
    s.scan_on_arrival()
    s.afterwards()
    s.summary("An interval CT, [some days after call-out|later in the stay], was unchanged.")
    hour = p.each(s.midway, s.icu.end - p.between(0.9, 1.6))
    s.a.image(exams.MRI_HEAD, hour, "No underlying mass or vascular lesion.", delay=14, linked=not p.hard, summarised=False, role="study")
    p.suggests("no")


@story("yes", cases=2)
def collection_drained_by_radiology(p: Patient) -> None:
    s = intensive_care(p, COLON, PANCREAS)
    s.scan_on_arrival()
    s.afterwards()
    s.summary("The fluid was followed with bedside ultrasound in the unit, and by CT after call-out.")
    done = "**[Under real-time guidance the radiologist advanced an 18G needle into the collection, and aspirated|The radiologist entered the collection with a Yueh needle under sonographic guidance, and removed|The collection was punctured by the radiologist under real-time guidance, yielding] [40|55|70] mL.**"
    s.a.image(BEDSIDE_DRAINAGE, s.midway, "The walled collection is smaller at the end of the study.", done, summarised=False, role="study")
    p.suggests("no")


@story("yes", cases=1)
def ordered_in_the_emergency_department_and_done_from_the_unit(p: Patient) -> None:
    s = intensive_care(p, FITS, PANCREAS)
    s.scan(s.icu.start + p.between(0.75, 1.6), "study", ordered=s.icu.start - 1.5, linked=not p.hard)
    s.afterwards()
    s.summary("The CT from the emergency department guided care in the unit.")
    p.suggests("no")


@story("yes", cases=1)
def scanned_in_the_first_of_two_stays(p: Patient) -> None:
    s = intensive_care(p)
    s.scan_on_arrival()
    s.scan(s.midway, "study")
    s.a.perform(items.CT_SCAN, s.midway)
    s.a.operate(s.illness.billed_as, s.midway)
    s.afterwards(returns=True)


@story("no", cases=2)
def scanned_only_in_the_second_stay(p: Patient) -> None:
    s = intensive_care(p)
    s.scan_on_arrival()
    s.afterwards(returns=True)
    s.summary("CT was repeated [in the ICU|from the unit], and was unchanged.")
    p.suggests("yes")


@story("no", cases=1)
def ordered_in_the_unit_and_done_from_the_ward(p: Patient) -> None:
    s = intensive_care(p)
    s.scan_on_arrival()
    s.scan(hour := s.icu.end + p.between(0.8, 2), "context", ordered=s.icu.end - p.between(3, 9))
    s.a.operate(s.illness.billed_as, hour)
    s.afterwards()
    s.summary("The ICU team repeated the CT on {his} last day with them, and it was unchanged.")
    p.suggests("yes")


@story("no", cases=1)
def pleural_fluid_tapped_by_radiology(p: Patient) -> None:
    s = intensive_care(p, PANCREAS)
    s.scan_on_arrival()
    s.a.image(THORACENTESIS, s.midway, role="context")
    s.summary("Radiology drained fluid under image guidance in the unit.")
    p.suggests("yes")


@story("lack_of_data", cases=1)
def no_reports_were_kept(p: Patient) -> None:
    s = intensive_care(p, reported=False)
    p.complicates("silent_source", always=True)
    s.a.order("Radiology", "CT Scan", s.midway, role="context")
    s.a.operate(s.illness.billed_as, s.midway)
    s.summary("CT was requested [in the ICU|from the unit], and management did not change.")
    p.suggests("yes")
    p.absent("study")


@story("ambiguous", cases=2)
def scanned_on_the_way_to_the_unit(p: Patient) -> None:
    s = intensive_care(p)
    s.scan(s.icu.start + p.each(-1, 1) * p.between(0.1, 0.35, 2), "context")
    s.afterwards()
    s.summary(p.each("The CT from the emergency department guided care in the unit.", "CT was obtained on reaching the unit."))
    p.suggests(p.each("no", "yes"))


@story("ambiguous", cases=1)
def scanned_on_the_way_to_the_ward(p: Patient) -> None:
    s = intensive_care(p)
    s.scan_on_arrival()
    s.scan(s.icu.end - p.between(0.1, 0.35, 2), "context")
    s.afterwards()
    s.summary("The ICU team repeated the CT on {his} last day with them, and it was unchanged.")
    p.suggests("yes")
