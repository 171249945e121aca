"""Were thrombolysis and thrombectomy each delivered on time, or properly withheld? Times are in minutes."""

from dataclasses import dataclass

from chartaudit.synthetic.admission import Admission, Kind
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.stay import NEURO_ICU
from chartaudit.synthetic.story import siblings, story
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
LABETALOL = Drug("Labetalol", 20, "mg", "IV")
ANGIOGRAM = Exam(
    "CAROTID/CEREBRAL ANGIOGRAM", "Interventional Neuro", "Right femoral access, under sedation.", "", ""
)
TITLE = "Stroke"
CONSULTED = 1.55
"""The hour after which neurology writes its note."""
# None of these bears on onset, or on whether or when to treat.
NURSES_SAY = (
    "{He} [refused|declined|would not have] the [compression boots|bath|second IV] at first, and agreed once "
    "it was explained.",
    "[Gums|Old IV site|Lab stick] oozed this shift, stopped with pressure. No other bleeding.",
    "[A pressure over 200|A high reading|A systolic of 210] on the machine this shift was from a small cuff, "
    "and was [not so by hand|fine when repeated|not charted].",
)
DOCTORS_SAY = (
    "{He} had [a hernia repaired|the gallbladder out|a bleeding ulcer] some [twelve|twenty|fifteen] years "
    "ago, with no trouble since.",
    "[Grip|Leg|Arm] seemed a little better in the scanner, but is unchanged and disabling on repeat exam.",
    "EMS fingerstick [74|78|82], so not hypoglycemia. No seizure activity seen.",
    "The [MRI|echo|swallow study] may be delayed, as [the list is full|transport is short|a "
    "machine is down].",
)
ORDERS = (
    "Keep {him} on the monitor.", "Screen the swallow before meals.", "Send lipids and an A1c.",
    "Ask PT and OT to see {him}.", "Scan again for any change.", "Keep the sugar and temperature normal.",
)  # fmt: skip


@dataclass(frozen=True)
class Stroke:
    p: Patient
    a: Admission
    side: str
    """Of the brain."""

    def clock(self, minutes: float) -> str:
        time = self.a.at(minutes / 60)
        return f"{time:%H:%M}" + ("" if time.date() == self.a.arrival.date() else " the day before")

    def note(self, text: str, role: str | None = None) -> None:
        """A doctor's words on the day of arrival, which the summary leaves out."""
        kinds: tuple[Kind, ...] = ("consult", "admission", "progress")
        kind = self.p.pick(*kinds)
        marked = f"**{text}**" if role and "**" not in text else text
        rest = self.p.shuffled(ORDERS)[: self.p.integer(1, 4) if role else 0]
        service = "Neurology" if kind == "consult" else None
        self.a.note(kind, CONSULTED, " ".join([marked, *rest]), role, TITLE, service)

    def consulted(self, text: str) -> None:
        self.a.note("consult", CONSULTED, text, title=TITLE, service="Neurology")

    def explained(self, seen: str, meant: str, role: str | None = "reason") -> None:
        """What came up and what was made of it: together, or in a nurse's note and a doctor's."""
        if self.p.complicates("split_fact"):
            self.a.note("nursing", self.a.admitted + 1, seen, role)
            self.note(meant, role)
        else:
            self.note(f"{seen} {meant}", role)

    def copied(self, line: str) -> None:
        if self.p.complicates("stale_line"):
            self.a.carry(TITLE, line)

    def lytic(self) -> str:
        return "Activase" if self.p.complicates("other_words") else "tPA"

    def began(self, minutes_before: int) -> None:
        seen = (
            "[{He} was with a friend when the weakness began at|A friend saw it come on at|It was "
            "seen to start at]"
        )
        text = f"{seen} {self.clock(-minutes_before)}."
        self.a.note("ed", 0, f"Stroke team paged, for an onset at {self.clock(-minutes_before)}.")
        self.consulted(f"[Witnessed onset|Seen to start at] {self.clock(-minutes_before)}.")
        if self.p.chance(0.6):
            self.a.write("hpi", text, role="onset")
        else:
            self.a.write("hpi", "The weakness came on suddenly, a few hours at most before arrival.")
            self.note(text, "onset")

    def vessels(self, impression: str | None = None, *, summarised: bool = True) -> None:
        at = self.p.integer(23, 29) / 60
        self.a.image(
            exams.CTA_HEAD_NECK, at, impression, ordered=0.1, summarised=summarised, role="occlusion"
        )

    def occluded(self, remark: str = "", *, summarised: bool = True) -> None:
        found = f"Occlusion of the {self.side} [M1 segment|carotid terminus]. {remark}".strip()
        self.vessels(found, summarised=summarised)

    def order_alteplase(self, at: int) -> tuple[Drug, Drug]:
        """The bolus and the infusion: ordered, taken from the cabinet and billed."""
        total = min(90, 0.9 * self.p.weight)
        bolus = drugs.ALTEPLASE.but(round(0.1 * total, 1))
        infusion = drugs.ALTEPLASE.but(round(0.9 * total, 1), route="IV DRIP")
        self.p.cite(self.a.prescribe(bolus, at / 60, at / 60 + 2), "obvious")
        self.a.prescribe(infusion, at / 60, at / 60 + 3)
        self.a.dispense(bolus, (at + 3) / 60)
        self.a.operate(THROMBOLYSIS, at / 60)
        self.a.note("ed", 0, "[No blood on CT|CT without hemorrhage], and tPA given on neurology's advice.")
        self.say("[Received IV tPA in the ED|Alteplase was given after the head CT], with no bleeding.")
        return bolus, infusion

    def alteplase(self, at: int) -> None:
        bolus, infusion = self.order_alteplase(self.p.integer(30, 38))
        self.a.give(bolus, at / 60, role="needle")
        self.a.give(infusion, (at + 2) / 60, "Started")

    def referred(self) -> None:
        """What the notes say of a thrombectomy, which times nothing."""
        self.consulted("Neuro IR has seen the CTA, and [accepts|will take] {him} for thrombectomy.")
        self.a.note("admission", 0, "Neuro IR consulted for thrombectomy.", title=TITLE)
        self.a.note("progress", 12, "S/p thrombectomy. Groin [soft|without hematoma].", title=TITLE)

    def thrombectomy(self, at: int) -> None:
        self.referred()
        self.a.operate(procedures.THROMBECTOMY, at / 60)
        self.say("[Underwent thrombectomy|The clot was retrieved in the angiography suite] that day.")
        puncture = f"**[Groin puncture|Arterial access|The femoral artery was entered] at {self.clock(at)}.**"
        self.a.image(
            ANGIOGRAM,
            (at - self.p.integer(8, 20)) / 60,
            "Thrombectomy with TICI [2b|3] reperfusion.",
            f"{puncture} The {self.side}-sided occlusion was cleared in [one pass|two passes].",
            ordered=0.6,
            summarised=False,
            role="puncture",
        )

    def say(self, text: str, role: str | None = None) -> None:
        self.a.problem(TITLE, text, role=role)


def stroke(p: Patient, cortical: bool = False, emar: bool = True, transfer: bool = False) -> Stroke:
    """An arrival with a disabling deficit, and a head CT without blood."""
    p.reserve(
        "anticoagulation", "arteries", "imaging", "blood", "falls", "procedures", "vital_signs",
        "mental_state",
    )  # fmt: skip
    side, weak = p.pick(("left", "right"), ("right", "left"))
    a = p.admit(
        f"[{weak.title()} weakness|Facial droop, Weakness|Weakness, Slurred speech]",
        hour=p.integer(12, 16),
        days=p.between(4.5, 7),
        ed=p.between(1.7, 1.9),
        service="NMED",
        disposition="REHAB",
        location="TRANSFER FROM HOSPITAL" if transfer else "EMERGENCY ROOM",
        emar=emar,
    )
    p.ask(stay_id=a.ed_stay_id)
    a.icu(end=p.between(30, 56), unit=NEURO_ICU)
    a.triage(acuity=1, sbp=p.integer(152, 178), dbp=p.integer(82, 98))
    a.diagnose(conditions.ISCHEMIC_STROKE)
    a.write("hpi", "[Independent at baseline|Needs no help at baseline].")
    if cortical:
        sign = "expressive aphasia" if side == "left" else "dense neglect"
        deficit = f"NIHSS {p.integer(12, 19)}. Gaze to the {side}, {sign} and {weak} hemiplegia."
    else:
        deficit = (
            f"NIHSS {p.integer(6, 9)}. Cannot lift the {weak} arm or stand. Language, gaze and fields intact."
        )
    a.write("exam", f"NEURO: {deficit}")
    a.write("condition", "Level of Consciousness: Alert.\nActivity Status: Out of bed with assistance.")
    a.image(exams.CT_HEAD, p.integer(13, 20) / 60, "No [intracranial |]hemorrhage.", ordered=0.1)
    a.problem(TITLE, f"Acute {side} hemisphere infarct. Monitored in the neuro ICU, and seen by PT and OT.")
    a.course(drugs.ASPIRIN, 30)
    a.discharge_on(drugs.ASPIRIN)
    a.daily(
        TITLE, "[Hourly|Frequent] checks, head up.", "Exam is no worse. Aspirin.", "PT and OT. Rehab screen."
    )
    s = Stroke(p, a, side)
    s.consulted(f"Findings fit the {side} hemisphere. Admit to the neuro ICU, with [hourly|frequent] checks.")
    for line in p.shuffled(NURSES_SAY)[:2]:
        a.note("nursing", p.between(14, 58), line)
    for line in p.shuffled(DOCTORS_SAY)[:3]:
        s.note(line)
    return s


def early(p: Patient, cortical: bool = False, emar: bool = True) -> Stroke:
    """As `stroke`, well inside the window, with the vessels imaged."""
    s = stroke(p, cortical, emar)
    s.began(p.integer(45, 110))
    if cortical:
        s.occluded("ASPECTS [9|10].")
    else:
        s.vessels()
    return s


@siblings("yes", "no", pairs=1, overturner="bolus")
def alteplase_in_time(p: Patient) -> None:
    """The order has the same time in both."""
    s = early(p)
    prompt, late = p.integer(55, 60), p.integer(62, 66)
    s.alteplase(late if p.overturned else prompt)
    s.copied(f"tPA [decided on|called for] at {s.clock(30)}.")
    s.explained("The pump for the infusion had to be fetched from upstairs.", "The ED was full.", None)


@siblings("no", "yes", pairs=1, overturner="excuse")
def delayed_to_lower_blood_pressure(p: Patient) -> None:
    """Or, in the second pair, for the patient to decide."""
    s = early(p)
    s.alteplase(p.integer(64, 72))
    s.copied("[S/p|Got] tPA in the ED.")
    drug, pressure = s.lytic(), p.each(True, False)
    if pressure:
        high, fair = p.integer(204, 222), p.integer(164, 178)
        s.a.vitals(0.6, sbp=high if p.overturned else fair, dbp=116 if p.overturned else 94)
        s.a.vitals(1, sbp=p.integer(160, 176), dbp=92)
    if p.overturned and pressure:
        for hour in (0.65, 0.9):
            s.a.give(LABETALOL, hour)
        seen = "ED BP [over 200|in the 200s|above 200] systolic after CT, labetalol x2."
        meant = f"{drug} pushed once [BP at goal|under 185/110|BP allowed]."
    elif p.overturned:
        seen = "In the ED {he} [declined|would not consent to|said no to] lysis for most of an hour."
        meant = f"{drug} pushed once {{he}} [consented|agreed|said yes]."
    else:
        seen = p.each(
            "ED BP [under 180|no higher than 180|below 180] systolic after CT, labetalol not needed.",
            "In the ED {he} [accepted|consented to|said yes to] lysis at once, though wary of bleeding.",
        )
        meant = f"{drug} pushed once [mixed|routine labs back|up from pharmacy]."
    s.explained(seen, meant)


@siblings("no", "yes", pairs=1, overturner="excuse")
def withheld_for_a_contraindication(p: Patient) -> None:
    s = early(p)
    s.a.lab(labs.INR, p.between(1.0, 1.1), 0.2, role="context")
    s.say("[Treated with|Managed with] aspirin and permissive hypertension.", "obvious")
    s.copied("[Medical management|Conservative care], no lysis.")
    what = p.each("UGIB with a duodenal ulcer clipped", "L4-5 laminectomy")
    unit = "days" if p.overturned else "months"
    seen = f"Records from ___ show {what} [nine|twelve|ten] {unit} PTA."
    s.explained(seen, f"{s.lytic()} not given. Permissive HTN.")
    p.absent("dose")


@siblings("yes", "ambiguous", pairs=2, overturner="other-onset")
def two_accounts_of_onset(p: Patient) -> None:
    s = stroke(p)
    recent, remote = s.clock(-p.integer(60, 100)), s.clock(-p.integer(310, 380))
    s.a.write("hpi", f"By a friend's account the weakness had been there since {remote}.", role="onset")
    s.vessels()
    s.say("[Treated with|Managed with] aspirin and permissive hypertension.", "obvious")
    s.copied("[Medical management|Conservative care], no lysis.")
    s.a.note("ed", 0, f"Stroke team paged. A friend puts the onset at {remote}.")
    state = "[was weak|walked badly|dragged a leg] for hours before"
    if p.overturned:
        state = "[was fine|walked well|used both arms] until"
    seen = f"A neighbor who was with {{him}} all day says that {{he}} {state} {recent}."
    s.explained(
        seen, "The neighbor was the one who called the ambulance, and gave this account at the door.", "onset"
    )
    p.absent("dose")


@siblings("yes", "no", pairs=2, overturner="other-onset")
def untreated_late_in_the_window(p: Patient) -> None:
    """Both arrive within 4.5 hours of onset, and only one within 3.5."""
    s = stroke(p)
    late, sooner = p.integer(213, 222), p.integer(196, 207)
    s.a.write("hpi", "The weakness came on suddenly, in front of a friend, some hours before arrival.")
    onset = s.clock(-(sooner if p.overturned else late))
    s.a.note("ed", 0, f"Stroke team paged, for an onset at {onset}.")
    s.note(f"[Witnessed onset|Onset per the friend who saw it|Seen to start at] {onset}.", "onset")
    s.vessels()
    s.a.lab(labs.INR, p.between(1.0, 1.1), 0.2, role="context")
    s.say("[Treated with|Managed with] aspirin and permissive hypertension.", "obvious")
    s.copied("[Medical management|Conservative care], no lysis.")
    p.absent("dose")
    p.suggests("no")


@siblings("yes", "no", pairs=2, overturner="puncture")
def puncture_after_six_hours(p: Patient) -> None:
    s = stroke(p, cortical=True)
    s.began(before := p.integer(140, 165))
    s.occluded("ASPECTS 8. No perfusion study was done.")
    s.alteplase(p.integer(42, 55))
    s.copied("[Straight to|Taken for] thrombectomy after tPA.")
    s.a.note("nursing", 9, "The angiography suite was [occupied|being repaired] for a time.", "context")
    prompt, late = p.integer(346, 358), p.integer(363, 376)
    s.thrombectomy((late if p.overturned else prompt) - before)
    p.complicates("missing_test", always=True)


@siblings("yes", "no", pairs=1, overturner="occlusion")
def occlusion_left_in_place(p: Patient) -> None:
    """The summary repeats the first reading of the angiogram."""
    s = stroke(p, cortical=True)
    s.began(p.integer(45, 100))
    s.alteplase(p.integer(42, 55))
    s.say("The CTA was read in the ED as showing no large vessel occlusion.", "obvious")
    s.copied("No LVO on the [wet|first] read.")
    final = f"the {s.side} M1 segment" if p.overturned else f"a small distal {s.side} M4 cortical branch"
    found = (
        f"On final review there is **a cutoff of {final}**. ASPECTS 9. Phoned to the team at {s.clock(85)}."
    )
    s.vessels(found, summarised=False)


@story("yes", cases=1)
def dose_timed_only_in_a_note(p: Patient) -> None:
    s = early(p, emar=False)
    s.order_alteplase(33)
    s.copied("[S/p|Got] tPA in the ED.")
    s.note(f"In the ED the {s.lytic()} bolus went in at {s.clock(p.integer(53, 59))}.", "needle")
    p.complicates("silent_source", always=True)
    p.suggests("lack_of_data")


@story("yes", cases=1)
def woke_with_it_and_had_tissue_to_save(p: Patient) -> None:
    """The only alteplase clears a line."""
    s = stroke(p, cortical=True)
    s.a.write("hpi", f"Found in bed. Last seen well at {s.clock(-p.integer(1030, 1100))}.", role="onset")
    s.occluded(
        "Perfusion shows a core of 14 mL and a penumbra of 110 mL, a favorable mismatch.", summarised=False
    )
    s.thrombectomy(p.integer(120, 150))
    s.copied("[Late presentation|Long time from last known well], no lysis.")
    s.a.give(LINE_CLEARANCE, 21)


@story("yes", cases=1)
def treated_before_transfer(p: Patient) -> None:
    s = stroke(p, cortical=True, transfer=True)
    s.began(p.integer(160, 180))
    s.a.write("hpi", "Seen first at ___, and flown here.")
    s.note(f"{{He}} had {s.lytic()} at the first hospital at {s.clock(-p.integer(70, 90))}.", "needle")
    s.a.bill(TREATED_ELSEWHERE)
    s.occluded()
    s.thrombectomy(p.integer(115, 140))
    s.copied("No tPA [here|in our ED].")


@story("no", cases=2)
def late_by_a_note(p: Patient) -> None:
    s = early(p, emar=False)
    s.order_alteplase(p.integer(31, 42))
    s.copied(f"tPA [decided on|called for] at {s.clock(30)}.")
    seen = f"In the ED the {s.lytic()} bolus went in at {s.clock(p.integer(62, 68))}."
    s.explained(seen, "The ED was full, and the [pump|second nurse|mixed bag] was slow to come.", "needle")
    p.complicates("silent_source", always=True)
    p.suggests("yes")


@story("no", cases=2)
def eligible_and_never_treated(p: Patient) -> None:
    """The summary goes by a time last known well, although the onset was seen."""
    s = stroke(p)
    right = p.integer(55, 100)
    s.vessels()
    s.a.lab(labs.INR, 1.0, 0.2, role="context")
    s.a.write("hpi", f"Last known well, by a neighbor, at {s.clock(-right - p.integer(1020, 1080))}.")
    s.say("Outside the window for tPA. Treated with aspirin.", "obvious")
    s.copied("[Out of the window|Late presentation], no lysis.")
    seen = f"The ambulance sheet, handed over at the door, has a friend seeing it start at {s.clock(-right)}."
    meant = "The friend, by phone, says that {he} [was fine|walked well|used both arms] over the hour before."
    s.explained(seen, meant, "onset")
    p.absent("dose")
    p.suggests("yes")


@story("lack_of_data", cases=2)
def only_the_order_has_a_time(p: Patient) -> None:
    s = early(p, emar=False)
    s.order_alteplase(p.integer(32, 48))
    s.copied(f"tPA [decided on|called for] at {s.clock(30)}.")
    seen = f"In the ED the {s.lytic()} bolus went in before {{he}} came up to us."
    s.explained(seen, "The ED was full, and its paper sheet did not come with {him}.", "context")
    p.complicates("silent_source", always=True)
    p.absent("dose")
    p.suggests("yes")


@story("lack_of_data", cases=1)
def only_the_bill_dates_the_thrombectomy(p: Patient) -> None:
    s = early(p, cortical=True)
    s.alteplase(p.integer(42, 55))
    s.a.operate(procedures.THROMBECTOMY, 3, role="context")
    s.referred()
    s.say("Underwent thrombectomy that day, with partial recovery.", "obvious")
    s.copied("[Had|Taken for] thrombectomy after tPA.")
    p.complicates("silent_source", always=True)
    p.suggests("yes")
