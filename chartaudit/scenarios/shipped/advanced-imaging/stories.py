"""Was a CT, an MRI or a guided procedure carried out during the first ICU stay?"""

from dataclasses import dataclass, replace

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.record import Row
from chartaudit.synthetic.stay import MICU, NEURO_ICU, SICU, IcuStay
from chartaudit.synthetic.story import story
from chartaudit.synthetic.terms import Condition, Exam, Procedure
from chartaudit.synthetic.vocabulary import conditions, drugs, exams, items

BILLED_HEAD_CT = Procedure(
    "CT of the head",
    "8703 Computerized axial tomography of head",
    "B020ZZZ Computerized Tomography (CT Scan) of Brain",
)
BILLED_ABDOMINAL_CT = Procedure(
    "CT of the abdomen",
    "8801 Computerized axial tomography of abdomen",
    "BW21ZZZ Computerized Tomography (CT Scan) of Abdomen and Pelvis",
)
ULTRASOUND_DRAINAGE = replace(
    exams.CT_DRAINAGE,
    name="PERC IMAGE GUID FLUID COLLECT DRAIN W CATH",
    technique="A pigtail catheter was placed by the radiologist under continuous ultrasound guidance.",
)


@dataclass(frozen=True)
class Illness:
    complaint: str
    condition: Condition
    unit: str
    history: str
    course: str
    exam: Exam
    impression: str
    billed_as: Procedure


BLEED = Illness(
    "Headache, Weakness", conditions.INTRACEREBRAL_HEMORRHAGE, NEURO_ICU,
    "Sudden headache [at breakfast|while gardening], then a heavy left arm.",
    "Hourly checks and pressure control in the ICU. The examination [held steady|slowly improved].",
    exams.CT_HEAD, "Right [basal ganglia|thalamic] hemorrhage of 2 cm. No midline shift.", BILLED_HEAD_CT,
)  # fmt: skip
FITS = Illness(
    "Seizure", conditions.SEIZURE, MICU,
    "[Two|Three] witnessed convulsions, with slow recovery between them.",
    "Watched in the ICU while drowsy. [No further events|Back to baseline before discharge].",
    exams.CT_HEAD, "No hemorrhage or mass. [Mild|Moderate] small vessel change.", BILLED_HEAD_CT,
)  # fmt: skip
PANCREAS = Illness(
    "Abdominal pain", conditions.PANCREATITIS, MICU,
    "[Two days|A day] of epigastric pain going through to the back, with vomiting.",
    "Resuscitated in the ICU. [Pain eased and diet was advanced|Eating before discharge].",
    exams.CT_ABDOMEN, "Acute pancreatitis with [peripancreatic|lesser sac] fluid.", BILLED_ABDOMINAL_CT,
)  # fmt: skip
COLON = Illness(
    "Abdominal pain, Fever", conditions.DIVERTICULITIS, SICU,
    "Left lower quadrant pain for [three|four] days, now with rigors.",
    "Observed in the ICU with serial examinations. [Settled|Improved] without an operation.",
    exams.CT_ABDOMEN, "Sigmoid diverticulitis with an adjacent [4|5] cm collection.", BILLED_ABDOMINAL_CT,
)  # fmt: skip


@dataclass(frozen=True)
class Stay:
    """An admission, its illness and its first ICU stay."""

    p: Patient
    a: Admission
    illness: Illness
    icu: IcuStay

    def scan(self, at: float, role: str | None = None, ordered: float | None = None) -> Row:
        when = max(0.1, at - self.p.between(0.4, 2)) if ordered is None else ordered
        return self.a.image(self.illness.exam, at, self.illness.impression, ordered=when, role=role)

    def scan_on_arrival(self) -> None:
        self.scan(self.p.between(1, 2))

    def midway(self) -> float:
        return self.icu.start + self.p.between(10, 34)

    def return_to_icu(self) -> IcuStay:
        start = self.icu.end + self.p.between(26, 40)
        self.a.problem(
            "Return to ICU", "[Became drowsy|Had a hypotensive spell] on the floor, and recovered."
        )
        return self.a.icu(start, start + self.p.between(30, 44), self.illness.unit)


def intensive_care(p: Patient, *illnesses: Illness, reported: bool = True) -> Stay:
    """An ICU admission with bedside films, and no other imaging yet."""
    p.reserve("imaging", "plain_imaging")
    illness = p.pick(*(illnesses or (BLEED, FITS, PANCREAS, COLON)))
    # Worded once, so that a repeat scan finds the same lesion.
    illness = replace(illness, impression=p.word(illness.impression))
    a = p.admit(illness.complaint, days=p.between(7.5, 10))
    icu = a.icu(end=a.admitted + p.between(46, 76), unit=illness.unit)
    a.diagnose(illness.condition)
    a.write("hpi", illness.history)
    a.problem(illness.condition.name, illness.course)
    if illness.condition is COLON.condition:
        a.course(drugs.PIPERACILLIN_TAZOBACTAM, a.admitted + 1, a.admitted + 96)
    if illness.condition is FITS.condition:
        a.course(drugs.LEVETIRACETAM, a.admitted + 1)
    for hour in (p.between(4, 9), p.between(24, 40))[: p.integer(1, 2)]:
        if reported:
            a.image(exams.CHEST_XRAY, icu.start + hour, summarised=False)
        else:
            a.order("Radiology", "General Xray", icu.start + hour)
    return Stay(p, a, illness, icu)


@story("yes", cases=3)
def repeat_scan_from_the_unit(p: Patient) -> None:
    s = intensive_care(p)
    s.scan_on_arrival()
    s.scan(hour := s.midway(), "study")
    if p.each(True, True, False):
        s.a.perform(items.CT_SCAN, hour)
    if p.each(True, False, False):
        s.a.operate(s.illness.billed_as, hour)


@story("yes", cases=2)
def mri_that_the_summary_leaves_out(p: Patient) -> None:
    s = intensive_care(p, FITS)
    s.scan_on_arrival()
    s.a.image(exams.MRI_HEAD, s.midway(), summarised=False, role="study")


@story("yes", cases=2)
def collection_drained_by_radiology(p: Patient) -> None:
    s = intensive_care(p, COLON)
    s.scan_on_arrival()
    s.a.image(p.each(exams.CT_DRAINAGE, ULTRASOUND_DRAINAGE), s.midway(), role="study")


@story("yes", cases=2)
def ordered_in_the_emergency_department_and_done_from_the_unit(p: Patient) -> None:
    s = intensive_care(p, FITS, PANCREAS)
    s.scan(s.icu.start + p.each(0.75, 2.5), "study", ordered=s.icu.start - 1.5)


@story("yes", cases=1)
def signed_after_the_patient_left_the_unit(p: Patient) -> None:
    s = intensive_care(p, FITS, BLEED)
    s.scan_on_arrival()
    s.a.image(
        exams.MRI_HEAD, s.icu.end - 1.5, "No underlying mass or vascular lesion.", delay=14, role="study"
    )


@story("yes", cases=2)
def scanned_in_the_first_of_two_stays(p: Patient) -> None:
    s = intensive_care(p, FITS, PANCREAS)
    s.scan(s.midway(), "study")
    second = s.return_to_icu()
    s.scan(p.each(second.start + 5, second.start - 6))


@story("no", cases=2)
def scanned_only_before_the_unit(p: Patient) -> None:
    """Billed on the day of the ICU admission."""
    s = intensive_care(p)
    s.scan(hour := s.icu.start - p.each(0.75, 1.8), "context")
    s.a.operate(s.illness.billed_as, hour)


@story("no", cases=2)
def ordered_in_the_unit_and_done_from_the_ward(p: Patient) -> None:
    s = intensive_care(p)
    s.scan_on_arrival()
    s.scan(s.icu.end + p.each(0.8, 7), "context", ordered=s.icu.end - p.between(3, 9))


@story("no", cases=3)
def scanned_only_in_the_second_stay(p: Patient) -> None:
    s = intensive_care(p)
    s.scan_on_arrival()
    s.scan(hour := s.return_to_icu().start + p.between(4, 20), "context")
    if p.each(True, False, True):
        s.a.perform(items.CT_SCAN, hour)


@story("no", cases=2)
def outside_images_read_again(p: Patient) -> None:
    s = intensive_care(p)
    s.a.write("hpi", "First seen at ___, imaged there, and sent on for intensive care.")
    reread = replace(
        s.illness.exam,
        name=p.each(f"SECOND OPINION {s.illness.exam.name}", s.illness.exam.name),
        technique="**[Images acquired at ___ before transfer were submitted for interpretation"
        "|Review of a study performed at the referring hospital on ___]**.",
    )
    s.a.image(reread, s.midway(), s.illness.impression, ordered="never", role="context")
    p.absent("study")


@story("no", cases=1)
def ultrasound_only_in_the_unit(p: Patient) -> None:
    s = intensive_care(p, PANCREAS)
    s.scan_on_arrival()
    s.a.image(
        exams.LIVER_ULTRASOUND, s.midway(), "Gallstones. If pain persists, MRI or CT could be considered."
    )


@story("no", cases=1)
def mri_called_off(p: Patient) -> None:
    s = intensive_care(p, FITS)
    s.scan_on_arrival()
    s.a.order("Radiology", "MRI", s.midway(), role="context")
    s.a.problem(
        "Work-up",
        "**MRI could not be done because of a metal fragment near the orbit**, from an old injury.",
        role="context",
    )
    p.absent("study")


@story("no", cases=1)
def mri_abandoned_before_any_image(p: Patient) -> None:
    s = intensive_care(p, FITS, BLEED)
    s.scan_on_arrival()
    s.a.image(
        replace(exams.MRI_HEAD, technique="See below."),
        s.midway(),
        "The patient could not lie flat, and was returned to the unit. **No images were acquired.**",
        summarised=False,
        role="context",
    )
    p.absent("study")


@story("lack_of_data", cases=2)
def ordered_with_no_trace_of_the_outcome(p: Patient) -> None:
    s = intensive_care(p)
    s.scan_on_arrival()
    s.a.order("Radiology", p.each("CT Scan", "MRI"), s.midway(), role="context")
    p.absent("study")


@story("lack_of_data", cases=1)
def no_reports_were_kept(p: Patient) -> None:
    s = intensive_care(p, reported=False)
    s.a.order("Radiology", "CT Scan", hour := s.midway(), role="context")
    s.a.operate(s.illness.billed_as, hour)
    p.absent("study")


@story("ambiguous", cases=2)
def scanned_on_the_way_to_the_unit(p: Patient) -> None:
    s = intensive_care(p)
    s.scan(s.icu.start + p.each(-0.15, 0.2), "context")


@story("ambiguous", cases=1)
def scanned_on_the_way_to_the_ward(p: Patient) -> None:
    s = intensive_care(p)
    s.scan_on_arrival()
    s.scan(s.icu.end - 0.1, "context")
