"""The drugs of an admission that its story left unsaid: for its illnesses, from home, and by protocol."""

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.background import formulary
from chartaudit.synthetic.background.flowsheet import ventilator_times
from chartaudit.synthetic.background.formulary import KINDS, TAKEN_TOGETHER, kind_of, kinds_in
from chartaudit.synthetic.background.physiology import Body
from chartaudit.synthetic.noise import luck
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.record import after
from chartaudit.synthetic.terms import DOSES_A_DAY, Drug
from chartaudit.synthetic.treatments import LATE
from chartaudit.synthetic.vocabulary import drugs, labs

LIMITS = (
    (labs.POTASSIUM, 0, 5.4, "renin aldosterone potassium"),
    (labs.CREATININE, 0, 2, "renin aldosterone metformin potassium magnesium phosphate"),
    (labs.PLATELETS, 50, 1e6, "prophylaxis anticoagulant antiplatelet"),
    (labs.INR, 0, 2, "prophylaxis anticoagulant"),
    (labs.HEMOGLOBIN, 7.5, 1e6, "prophylaxis anticoagulant antiplatelet"),
)
"""A result outside its two limits rules out these kinds of drug."""
REPLETION = (
    (labs.POTASSIUM, 3.7, drugs.POTASSIUM_CHLORIDE),
    (labs.MAGNESIUM, 1.9, formulary.MAGNESIUM),
    (labs.PHOSPHATE, 2.6, formulary.PHOSPHATE),
)
LOW_PRESSURE = 95
STAY_OFF = ("anticoagulant", "antiplatelet")
"""Held in hospital, these are not resumed at discharge."""


class Prescriber:
    """Decides what is safe to add to one admission."""

    def __init__(self, p: Patient, a: Admission, body: Body, spoken_of: frozenset[str]) -> None:
        """`spoken_of` has the kinds of drug that are the story's business, allergies included."""
        self.p, self.a, self.body, self.spoken_of = p, a, body, spoken_of
        self.dice = p.fork("drugs", a.arrival)
        self.told = {drug.name for drug, _ in a.prescribed}
        self.has = {kind_of(drug.name) for drug, _ in (*a.prescribed, *a.home_drugs)}
        self.never = {k for one in body.illnesses if not one.effect.days for k in one.effect.avoids.split()}
        self.held = {kind for one in body.illnesses for kind in one.effect.avoids.split()} | {"metformin"}
        for lab, low, high, kinds in LIMITS:
            values = [rows[lab]["valuenum"] for rows in a.drawn.values() if lab in rows]
            if any(value is not None and not low <= value <= high for value in values):
                self.held.update(kinds.split())
        if any((trend.get("sbp") or LOW_PRESSURE) < LOW_PRESSURE for _, _, trend in a.trends):
            self.held.update(("renin", "beta_blocker", "calcium_blocker", "aldosterone", "diuretic"))
        # An order would outlast a pause, so routine drugs end at the first one.
        self.end = min([a.end, *(start for part, start, _ in a.silences if part == "drugs")])
        self._added: set[str] = set()
        self.ventilated = any(ventilator_times(a, stay) for stay in a.icu_stays)

    def reserves(self, drug: Drug) -> bool:
        kind = KINDS.get(kind_of(drug.name))
        return self.body.reserves(drug) or not self.body.topics.isdisjoint(
            kind.topics.split() if kind else ()
        )

    def may_add(self, drug: Drug) -> bool:
        kind = kind_of(drug.name)
        return not (
            kind in self.has or kind in self.spoken_of or kind in self.never or drug.name in self._added
            or self.reserves(drug)
        )  # fmt: skip

    def takes_on(self, drug: Drug) -> bool:
        """Whether it may be added, which then rules out others of its kind."""
        if allowed := self.may_add(drug):
            self._added.add(drug.name)
            if (kind := kind_of(drug.name)) not in TAKEN_TOGETHER:
                self.has.add(kind)
        return allowed

    def safe(self, drug: Drug) -> bool:
        useless = self.ventilated and any(word in drug.name.lower() for word in formulary.NOT_BY_TUBE)
        return kind_of(drug.name) not in self.held and not useless

    def run(self, drug: Drug, start: float, end: float | None = None, *, missed: float = 0.03) -> None:
        """An order from `start`, with doses on the ward's rounds, of which a share is missed."""
        a, stop = self.a, min(self.end, self.end if end is None else end)
        if not 0 <= start < stop:
            return
        order = a.prescribe(drug, start, None if drug.frequency == "ONCE" else stop)
        if not a.plan.get("emar", True):
            return
        for hour in self._rounds(drug, start, stop):
            due = a.at(hour)
            time, share = after(due, LATE * luck(due, len(drug.name))), luck(due, 20 + len(drug.name))
            if time <= order["stoptime"]:
                a.administer(order, drug, time, _event(drug, share / missed if missed else 1))

    def _rounds(self, drug: Drug, start: float, stop: float) -> list[float]:
        a = self.a
        if drug.frequency == "ONCE":
            return [start + 0.3]
        if drug.frequency not in DOSES_A_DAY:
            if drug.frequency == "PRN" or (need := self.dice.roll("need", drug.name) - 0.4) <= 0:
                return []
            days = (a.clock(day, 0) for day in range(int(stop / 24) + 2))
            asked = (d + (22 if "QHS" in drug.frequency else 24 * self.dice.roll(drug.name, d)) for d in days)
            return [hour for hour in asked if start < hour < stop and luck(a.at(hour), 21) < need]
        step = 24 / DOSES_A_DAY[drug.frequency]
        if drug.route == "IV" and drug.item:
            return a.every(step, start + 0.3, stop)
        hours = a.every(step, a.clock(-1, 22 if drug.frequency == "QHS" else 8), stop)
        return [hour for hour in hours if hour > start]


def _event(drug: Drug, share: float) -> str:
    """A scheduled dose is missed when `share` is under 1."""
    missed = share < 1 and drug.frequency in DOSES_A_DAY
    if "Flush" in drug.name:
        return "Not Flushed" if missed else "Flushed"
    return ("Hold Dose" if share < 0.25 else "Not Given") if missed else "Administered"


def add_drugs(p: Patient, a: Admission, body: Body, spoken_of: frozenset[str]) -> None:
    doctor = Prescriber(p, a, body, spoken_of)
    admitted = a.admitted + 0.2 + luck(a.admittime, 22)
    _treat_acute(doctor, admitted)
    if not a.silent("comorbidities", 0):
        _list_chronic(doctor)
    for drug, inpatient in a.home_drugs:
        if inpatient and drug.name not in doctor.told:
            if _could_decide(doctor, drug):
                doctor.run(drug, admitted, missed=0)
            elif doctor.safe(drug) or kind_of(drug.name) in spoken_of:
                doctor.run(drug, admitted)
    _follow_protocols(doctor, admitted)


def _could_decide(doctor: Prescriber, drug: Drug) -> bool:
    """If so, a drug from home is given exactly as the story said."""
    return "medication_lists" in doctor.body.topics or doctor.reserves(drug)


def _treat_acute(doctor: Prescriber, admitted: float) -> None:
    a, treated = doctor.a, False
    for effect, onset, ends, _ in doctor.body.illnesses:
        if not effect.days:
            continue
        start = max(onset + 1, admitted)
        if not (treated and any(kind_of(drug.name) == "antibiotic" for drug in effect.gives)):
            for drug in effect.gives:
                if doctor.safe(drug) and doctor.may_add(drug):
                    treated |= kind_of(drug.name) == "antibiotic"
                    doctor.run(drug, start, max(ends, start + 24), missed=0)
                    if onset == 0 and a.admitted > 2 and doctor.end > a.admitted:
                        a.dispense(drug, a.admitted * (0.3 + 0.3 * doctor.dice.roll("cabinet", drug.name)))
                    if kind_of(drug.name) != "diuretic":  # It goes on by mouth, as a drug from home.
                        doctor.takes_on(drug)
                    else:
                        doctor.held.add("diuretic")
        for drug in () if "medication_lists" in doctor.body.topics else effect.then:
            if doctor.safe(drug) and doctor.takes_on(drug):
                doctor.run(drug, start, missed=0)
                if "discharge_medications" not in a.replaced and not a.died:
                    a.discharge_on(drug)


def _list_chronic(doctor: Prescriber) -> None:
    a = doctor.a
    if not {"home_medications", "discharge_medications"}.isdisjoint(a.replaced):
        return
    for illness in doctor.body.illnesses:
        for drug in () if illness.effect.days else illness.effect.gives:
            safe = doctor.safe(drug)
            if (safe or "medication_lists" not in doctor.body.topics) and doctor.takes_on(drug):
                a.home(drug, inpatient=safe, discharge=safe or kind_of(drug.name) not in STAY_OFF)


def _follow_protocols(doctor: Prescriber, admitted: float) -> None:
    a, roll = doctor.a, doctor.dice.roll
    if "anticoagulant" in doctor.has | doctor.spoken_of:
        doctor.held.add("prophylaxis")
    for share, drug in formulary.BY_PROTOCOL:
        if "medication_lists" in doctor.body.topics and drug.frequency in ("DAILY", "Q24H"):
            continue  # It would look like a lasting drug that the discharge list forgot.
        if roll("has", drug.name) < share and doctor.safe(drug) and doctor.takes_on(drug):
            later = 0 if share >= 0.7 else 60 * roll("from", drug.name) * roll("then", drug.name)
            stopped = admitted + later + 20 + 60 * roll("to", drug.name)
            early = share < 0.8 and roll("stopped", drug.name) < 0.2
            doctor.run(drug, admitted + later, stopped if early else None, missed=0.12)
    if doctor.body.shows("diabetic", 0):
        for drug in formulary.FOR_DIABETES:
            if not doctor.body.reserves(drug) and drug.name not in doctor.told:
                doctor.run(drug, admitted, missed=0.3)
    if doctor.safe(drugs.LACTATED_RINGERS) and doctor.may_add(drugs.LACTATED_RINGERS):
        doctor.run(drugs.LACTATED_RINGERS, admitted)
    for lab, low, drug in REPLETION:
        if doctor.safe(drug) and doctor.may_add(drug):
            draws = a.results_between(a.admitted, a.end - 4)
            for hour in [
                hour for hour, rows in draws if lab in rows and (rows[lab]["valuenum"] or low) < low
            ][:3]:
                doctor.run(drug, hour + 1.5 + 1.5 * luck(a.at(hour), 23))


def kinds_spoken_of(p: Patient) -> frozenset[str]:
    """The kinds of drug that the story names anywhere but in a list of those taken."""
    listed = {drug.sig for a in p.admissions for drug, _ in a.home_drugs}
    text = "\n".join(line for a in p.admissions for line in a.told.split("\n") if line not in listed)
    return frozenset(kinds_in("\n".join([text, *(row["name"] for row in p.record.tables["pyxis"])])))
