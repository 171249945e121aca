"""Were thrombolysis and thrombectomy each delivered on time, or properly withheld? Times are in minutes."""

from dataclasses import dataclass

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.stay import NEURO_ICU
from chartaudit.synthetic.story import story
from chartaudit.synthetic.terms import Condition, Drug, Exam, Procedure
from chartaudit.synthetic.vocabulary import conditions, drugs, exams, labs, procedures

THROMBOLYSIS = Procedure(
    "Intravenous thrombolysis",
    "9910 Injection or infusion of thrombolytic agent",
    "3E03317 Introduction of Other Thrombolytic into Peripheral Vein, Percutaneous Approach",
)
_ELSEWHERE = (
    "Status post administration of tPA (rtPA) in a different facility within the last 24 hours prior to "
    "admission to current facility"
)
TREATED_ELSEWHERE = Condition("tPA before transfer", f"V4588 {_ELSEWHERE}", f"Z9282 {_ELSEWHERE}")
LINE_CLEARANCE = Drug("Alteplase 1mg/2mL ( Clearance ie. PICC, tunneled access line )", 1, "mg", "IV")
ANGIOGRAM = Exam(
    "CAROTID/CEREBRAL ANGIOGRAM", "Interventional Neuro", "Right femoral access, under sedation.", "", ""
)


@dataclass(frozen=True)
class Stroke:
    p: Patient
    a: Admission
    side: str
    """Of the brain."""

    def clock(self, minutes: float) -> str:
        time = self.a.at(minutes / 60)
        return f"{time:%H:%M}" + ("" if time.date() == self.a.arrival.date() else " the day before")

    def began(self, minutes_before: int) -> None:
        words = "[Symptoms began in front of family at|Last known well, by a witness, at|Witnessed onset at]"
        self.a.write("hpi", f"{words} {self.clock(-minutes_before)}.", role="onset")

    def vessels(self, impression: str | None = None) -> None:
        self.a.image(exams.CTA_HEAD_NECK, 26 / 60, impression, ordered=0.1, role="occlusion")

    def occluded(self, remark: str = "") -> None:
        self.vessels(f"Occlusion of the {self.side} [M1 segment|carotid terminus]. {remark}".strip())

    def order_alteplase(self, at: int) -> tuple[Drug, Drug]:
        """The bolus and the infusion: ordered, taken from the cabinet and billed."""
        total = min(90, 0.9 * self.p.weight)
        bolus = drugs.ALTEPLASE.but(round(0.1 * total, 1))
        infusion = drugs.ALTEPLASE.but(round(0.9 * total, 1), route="IV DRIP")
        self.a.prescribe(bolus, at / 60)
        self.a.prescribe(infusion, at / 60)
        self.a.dispense(bolus, (at + 3) / 60)
        self.a.operate(THROMBOLYSIS, at / 60)
        return bolus, infusion

    def alteplase(self, at: int, ordered: int | None = None) -> None:
        bolus, infusion = self.order_alteplase(ordered or self.p.integer(28, 34))
        self.a.give(bolus, at / 60, role="needle")
        self.a.give(infusion, (at + 2) / 60, "Started")
        self.say(
            "[Received IV tPA in the ED|Alteplase was given after the head CT], with no bleeding afterwards."
        )

    def thrombectomy(self, at: int) -> None:
        self.a.operate(procedures.THROMBECTOMY, at / 60)
        self.say("[Underwent thrombectomy|The clot was retrieved in the angiography suite].")
        puncture = f"**[Groin puncture|Arterial access] at {self.clock(at)}.**"
        self.a.image(
            ANGIOGRAM,
            (at - self.p.integer(8, 20)) / 60,
            "Thrombectomy with TICI [2b|3] reperfusion.",
            f"{puncture} The {self.side}-sided occlusion was cleared in [one pass|two passes].",
            ordered=0.6,
            role="puncture",
        )

    def say(self, text: str, role: str | None = None) -> None:
        self.a.write("course", text, role=role)


def stroke(
    p: Patient, cortical: bool = False, minor: bool = False, emar: bool = True, transfer: bool = False
) -> Stroke:
    """An arrival with a deficit, and a head CT without blood."""
    p.reserve(
        "anticoagulation", "arteries", "imaging", "blood", "falls", "procedures", "vital_signs",
        "mental_state",
    )  # fmt: skip
    side, weak = p.pick(("left", "right"), ("right", "left"))
    a = p.admit(
        f"[{weak.title()} weakness|Code stroke|Weakness, Slurred speech]",
        hour=p.integer(9, 17),
        days=p.between(4.5, 7),
        ed=p.between(1.6, 1.9),
        service="NMED",
        disposition="HOME" if minor else "REHAB",
        location="TRANSFER FROM HOSPITAL" if transfer else "EMERGENCY ROOM",
        emar=emar,
    )
    p.ask(stay_id=a.ed_stay_id)
    a.icu(end=p.between(30, 56), unit=NEURO_ICU)
    a.triage(acuity=1)
    a.diagnose(conditions.ISCHEMIC_STROKE)
    a.write("hpi", "[Independent at baseline|Lives at home and needs no help].")
    if minor:
        deficit = f"NIHSS 1. Slight flattening of the {weak} nasolabial fold, with full strength."
    elif cortical:
        sign = "global aphasia" if side == "left" else "dense neglect"
        deficit = f"NIHSS {p.integer(14, 21)}. Gaze to the {side}, {sign} and {weak} hemiplegia."
    else:
        deficit = (
            f"NIHSS {p.integer(6, 9)}. Cannot lift the {weak} arm or stand. Language, gaze and fields intact."
        )
    a.write("exam", f"NEURO: {deficit}")
    if not minor:
        a.write("condition", "Level of Consciousness: Alert.\nActivity Status: Out of bed with assistance.")
    a.image(exams.CT_HEAD, p.integer(13, 20) / 60, "No [intracranial |]hemorrhage.", ordered=0.1)
    a.problem(
        "Stroke", f"Acute {side} hemisphere infarct. Monitored in the neuro ICU, and seen by PT and OT."
    )
    a.course(drugs.ASPIRIN, 30)
    a.discharge_on(drugs.ASPIRIN)
    return Stroke(p, a, side)


def early(p: Patient, cortical: bool = False, minor: bool = False, emar: bool = True) -> Stroke:
    """As `stroke`, well inside the window, with the vessels imaged."""
    s = stroke(p, cortical, minor, emar)
    s.began(p.integer(45, 110))
    if cortical:
        s.occluded("ASPECTS [9|10].")
    else:
        s.vessels()
    return s


@story("yes", cases=2)
def alteplase_in_time(p: Patient) -> None:
    early(p).alteplase(p.each(44, 60))


@story("yes", cases=2)
def alteplase_and_thrombectomy_in_time(p: Patient) -> None:
    s = early(p, cortical=True)
    s.alteplase(p.integer(40, 56))
    s.thrombectomy(p.integer(120, 170))


@story("yes", cases=1)
def dose_timed_only_in_the_summary(p: Patient) -> None:
    s = early(p, emar=False)
    s.order_alteplase(33)
    s.say(f"The tPA bolus was pushed at {s.clock(p.integer(42, 54))}, and the infusion followed.", "needle")


@story("yes", cases=1)
def delayed_to_lower_blood_pressure(p: Patient) -> None:
    s = early(p)
    s.a.triage(acuity=1, sbp=218, dbp=118)
    s.a.trend(0, 1.2, sbp=206, dbp=114)
    s.say(
        "Pressure stayed above 200 despite labetalol, and needed nicardipine before lysis was safe.", "reason"
    )
    s.alteplase(p.integer(78, 88))


@story("yes", cases=2)
def withheld_for_a_contraindication(p: Patient) -> None:
    s = early(p)
    if p.each(True, False):
        p.history(conditions.ATRIAL_FIBRILLATION)
        s.a.home(drugs.WARFARIN, inpatient=False, discharge=False)
        s.a.lab(labs.INR, 2.4, 0.2, role="reason")
        s.say("No tPA, with an INR of 2.4 on warfarin. Anticoagulation is to resume in two weeks.", "reason")
    else:
        s.say("Lysis was felt too dangerous, ten days after a bleeding ulcer was clipped at ___.", "reason")


@story("yes", cases=1)
def too_mild_to_treat(p: Patient) -> None:
    early(p, minor=True).say("tPA was not given, as the deficit did not limit any activity.", "reason")


@story("yes", cases=1)
def woke_with_it_and_had_tissue_to_save(p: Patient) -> None:
    s = stroke(p, cortical=True)
    s.a.write("hpi", f"Found in bed by family. Last seen well at {s.clock(-780)}.", role="onset")
    s.occluded("Perfusion shows a core of 14 mL and a penumbra of 110 mL, a favorable mismatch.")
    s.thrombectomy(p.integer(120, 150))


@story("yes", cases=1)
def late_with_a_completed_infarct(p: Patient) -> None:
    """The only alteplase clears a line."""
    s = stroke(p, cortical=True)
    s.began(p.integer(290, 320))
    s.occluded("Perfusion shows a core of 130 mL with little penumbra.")
    s.say("Outside the window for tPA, and the core was too large for thrombectomy to help.", "reason")
    s.a.give(LINE_CLEARANCE, 21)


@story("yes", cases=1)
def treated_before_transfer(p: Patient) -> None:
    s = stroke(p, cortical=True, transfer=True)
    s.began(170)
    s.a.write("hpi", f"Given tPA at ___ at {s.clock(-85)}, then flown here.", role="needle")
    s.a.bill(TREATED_ELSEWHERE)
    s.occluded()
    s.thrombectomy(p.integer(115, 140))


@story("no", cases=3)
def ordered_in_time_and_given_late(p: Patient) -> None:
    early(p).alteplase(p.each(63, 74, 88), ordered=p.integer(36, 52))


@story("no", cases=2)
def delayed_by_logistics(p: Patient) -> None:
    s = early(p, cortical=p.each(False, True))
    s.say(
        p.each(
            "The team waited for routine coagulation results. No blood thinner or bleeding was suspected.",
            "The pharmacy took some time to send up the drug.",
        ),
        "context",
    )
    s.alteplase(p.integer(84, 94), ordered=p.each(72, 35))
    if p.each(False, True):
        s.thrombectomy(p.integer(130, 170))


@story("no", cases=1)
def late_by_the_summary(p: Patient) -> None:
    s = early(p, emar=False)
    s.order_alteplase(41)
    s.say(f"The tPA bolus was pushed at {s.clock(p.integer(76, 90))}, and the infusion followed.", "needle")


@story("no", cases=2)
def eligible_and_never_treated(p: Patient) -> None:
    p.age = p.each(p.age, p.integer(80, 84))
    s = early(p)
    if p.each(True, False):
        s.say("The page to neurology went astray, and they first saw the patient next morning.", "context")
    else:
        s.say("There was no bleeding history or blood thinner. tPA was not given, in view of age.", "context")
    s.a.lab(labs.INR, 1.0, 0.2, role="context")
    p.absent("dose")


@story("no", cases=2)
def puncture_after_six_hours(p: Patient) -> None:
    s = stroke(p, cortical=True, transfer=p.each(False, True))
    s.began(before := p.integer(140, 165))
    s.occluded("ASPECTS 8.")
    if p.each(True, False):
        s.alteplase(p.integer(42, 55))
    else:
        s.a.write("hpi", f"Given tPA at ___ at {s.clock(-70)}, then brought here.", role="needle")
        s.a.bill(TREATED_ELSEWHERE)
    s.say(
        "The angiography suite was [occupied|being repaired] for some hours. Imaging was not repeated.",
        "context",
    )
    s.thrombectomy(p.each(385, 440) - before)


@story("no", cases=2)
def occlusion_left_in_place(p: Patient) -> None:
    s = early(p, cortical=True)
    if p.each(True, False):
        s.alteplase(p.integer(42, 55))
        s.say("The occlusion was managed medically. The deficit was unchanged the next day.", "context")
    else:
        s.say("Not a candidate for tPA, two months after a craniotomy for a meningioma.", "reason")
        s.say("No interventionalist was on call, and the occlusion was managed medically.", "context")


@story("lack_of_data", cases=2)
def only_the_order_has_a_time(p: Patient) -> None:
    s = early(p, emar=False)
    s.order_alteplase(p.integer(32, 48))
    s.say(
        p.each("The tPA bolus was pushed at ___.", "Received IV tPA in the ED, with no bleeding."), "context"
    )
    p.absent("dose")


@story("lack_of_data", cases=1)
def only_the_bill_dates_the_thrombectomy(p: Patient) -> None:
    s = early(p, cortical=True)
    s.alteplase(p.integer(42, 55))
    s.a.operate(procedures.THROMBECTOMY, 3, role="context")
    s.say("Underwent thrombectomy on ___, with partial recovery.", "context")


@story("lack_of_data", cases=1)
def onset_never_addressed(p: Patient) -> None:
    s = stroke(p)
    s.a.write("hpi", "The weakness began at ___ on ___.", role="context")
    s.vessels()
    s.say("Treated with aspirin and permissive hypertension.")
    p.absent("dose")


@story("ambiguous", cases=2)
def two_accounts_of_onset(p: Patient) -> None:
    s = stroke(p)
    recent, remote = s.clock(-p.integer(60, 100)), s.clock(-p.integer(330, 400))
    s.a.write("hpi", f"[A neighbor|A coworker] saw the weakness come on at {recent}.", role="onset")
    s.vessels()
    s.say(f"The weakness had been present since {remote}. Treated with aspirin.", "onset")
    p.absent("dose")
