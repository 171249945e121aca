"""A patient's true levels at any time: their own norm, their illnesses, a slow wander and a quick one."""

# ruff: noqa: E501
from collections.abc import Iterable, Mapping
from datetime import datetime
from functools import cache
from typing import NamedTuple

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.background.effects import CRITICAL_ILLNESS, LASTING, SURGERY, Effect, effects_of
from chartaudit.synthetic.noise import deviates, factor, minute_of, wander
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.terms import Condition, Lab
from chartaudit.synthetic.topics import Thing, topics_of
from chartaudit.synthetic.vocabulary import labs as t


class Norm(NamedTuple):
    """Spreads are standard deviations, as shares of the median."""

    median: float
    between: float
    slow: float
    quick: float
    low: float = 0
    high: float = 1e6
    """A reserved measurement stays from `low` to `high`, where it decides nothing."""


# fmt: off
ANALYTES = {
    t.SODIUM: Norm(138.5, .019, .018, .012, 135, 144), t.POTASSIUM: Norm(4.1, .05, .06, .055, 3.5, 4.9),
    t.BICARBONATE: Norm(25.3, .09, .08, .045, 22, 30), t.ANION_GAP: Norm(13.2, .13, .12, .13, 8, 15),
    t.CREATININE: Norm(.9, .24, .1, .065, .6, 1.1), t.BUN: Norm(17, .3, .24, .08, 8, 19),
    t.GLUCOSE: Norm(114, .12, .12, .17, 78, 165), t.CALCIUM: Norm(8.8, .035, .025, .02, 8.3, 10.1),
    t.MAGNESIUM: Norm(2.02, .05, .06, .05), t.PHOSPHATE: Norm(3.35, .11, .15, .1),
    t.WBC: Norm(7.8, .28, .2, .11, 4.4, 10.6), t.HEMOGLOBIN: Norm(11.4, .12, .04, .035, 11, 15.5),
    t.MCV: Norm(90.5, .055, .008, .007), t.MCHC: Norm(32.7, .03, .014, .012), t.RDW: Norm(14.4, .1, .02, .01),
    t.PLATELETS: Norm(215, .34, .1, .045, 152, 420), t.NEUTROPHILS: Norm(65, .09, .07, .05),
    t.MONOCYTES: Norm(7, .2, .2, .15), t.EOSINOPHILS: Norm(1.4, .6, .4, .3), t.BASOPHILS: Norm(.4, .3, .3, .3),
    t.INR: Norm(1.12, .07, .04, .03, .9, 1.2), t.PTT: Norm(30.5, .11, .07, .06, 24, 36),
    t.ALT: Norm(25, .65, .25, .1, 8, 40), t.AST: Norm(27, .4, .22, .1, 11, 40),
    t.ALKALINE_PHOSPHATASE: Norm(84, .33, .11, .04, 42, 125), t.BILIRUBIN: Norm(.52, .45, .22, .14, .2, 1.2),
    t.ALBUMIN: Norm(3.6, .11, .05, .045), t.LDH: Norm(215, .24, .14, .08),
    t.LACTATE: Norm(1.35, .2, .2, .16, .6, 1.9), t.PCO2: Norm(40, .08, .07, .06, 35, 45),
    t.PO2: Norm(105, .15, .2, .2, 80, 190), t.LIPASE: Norm(32, .4, .2, .1), t.CK: Norm(105, .5, .3, .1),
    t.TROPONIN_T: Norm(.004, .3, .15, .08, 0, .01), t.NT_PRO_BNP: Norm(140, .5, .2, .1),
    t.A1C: Norm(5.5, .05, .01, .01), t.TSH: Norm(1.9, .4, .15, .1), t.LDL: Norm(96, .25, .08, .04),
    t.HDL: Norm(51, .22, .06, .04), t.TRIGLYCERIDES: Norm(118, .35, .15, .1), t.IRON: Norm(58, .3, .2, .1),
    t.FERRITIN: Norm(160, .6, .1, .05), t.TRANSFERRIN: Norm(230, .15, .04, .03),
}
VITALS = {
    "temperature": Norm(98.25, .0028, .0035, .0025, 97.2, 99.3), "heartrate": Norm(80, .13, .09, .05, 61, 90),
    "resprate": Norm(17.8, .11, .12, .13, 12, 20), "o2sat": Norm(97.2, .01, .011, .009, 94, 100),
    "sbp": Norm(121, .1, .085, .07, 104, 156), "dbp": Norm(65, .1, .07, .08, 62, 92),
}
# fmt: on
NORMS: dict[Lab | str, Norm] = {**VITALS, **ANALYTES}  # type: ignore[dict-item]
PLACES = {name: place for place, name in enumerate(NORMS)}
WOMEN: dict[Lab | str, float] = {t.CREATININE: 0.84, t.HEMOGLOBIN: 0.94, t.HDL: 1.15}
MEN: dict[Lab | str, float] = {t.CREATININE: 1.1, t.HEMOGLOBIN: 1.05}
LIVELIER: dict[Lab | str, float] = {t.CREATININE: 0.025, t.INR: 0.035}
"""Added to the quick spread where it decides nothing, since rounding to a tenth hides a small one."""
UNTRANSFUSED = 7.2
"""A lower hemoglobin would call for an answer, which only a story or a problem can give."""
STEADY = 0.04
"""How far reserved results stray from a level that the story set."""


@cache
def _reserved_analytes(topics: frozenset[str]) -> frozenset[Lab | str]:
    vitals = VITALS if "vital_signs" in topics else ()
    return frozenset([*(lab for lab in ANALYTES if topics_of(lab) & topics), *vitals])


def within(value: float, low: float, high: float) -> float:
    """Reflected at the limits, where clipping would give one value again and again."""
    if value < low:
        return min(high, low + (low - value) / 2)
    return max(low, high - (value - high) / 2) if value > high else value


class Illness(NamedTuple):
    effect: Effect
    onset: float
    ends: float
    fatal: bool

    def strength(self, hour: float, name: Lab | str) -> float:
        """From 0 to about 1. Vital signs recover before results do."""
        if hour < self.onset:
            return max(0.0, 1 - (self.onset - hour) / 12) * 0.8
        passed = (hour - self.onset) / (self.ends - self.onset)
        if self.fatal:
            return 0.8 + 0.5 * passed
        if name in LASTING:
            return min(1.0, 0.7 + passed)
        if isinstance(name, str):
            return max(0.0, 1 - 1.3 * passed)
        return 0.85 + passed if passed < 0.15 else max(0.08, 1 - (passed - 0.15) * 1.15)


def _is_active(p: Patient, a: Admission, condition: Condition) -> bool:
    """An acute illness in the past history is over, and a reserved code that stands alone may be false."""
    principal = next(iter(a.billed))
    if condition == principal or condition in a.onsets:
        return True
    doubtful = (topics_of(condition) & p.reserved) - topics_of(principal)
    diagnosed = any(passage.text == condition.name for passage in a.passages["diagnosis"])
    return diagnosed or not (doubtful or condition in p.chronic)


def illnesses_in(p: Patient, a: Admission) -> list[Illness]:
    starts = [
        (effect, a.onsets.get(c, 0.0))
        for c in a.billed
        for effect in effects_of(c)
        if not effect.days or _is_active(p, a, c)
    ]
    starts += [(CRITICAL_ILLNESS, stay.start - 3) for stay in a.icu_stays[:1]]
    operated = (row for row in a.record.tables["procedures_icd"] if row["hadm_id"] == a.hadm_id)
    for row in list(operated)[:1]:
        starts.append((SURGERY, max(12.0, a.clock((row["chartdate"] - a.arrival.date()).days, 20))))
    found = []
    for effect, onset in starts:
        ends = a.end if a.died or not effect.days else min(onset + 24 * effect.days, a.end)
        found.append(Illness(effect, onset, max(ends, onset + 12), a.died))
    return found


class _Known(NamedTuple):
    """What holds for one measurement throughout."""

    norm: Norm
    place: int
    fixed: float | None
    level: float
    reserved: bool
    passing: list[tuple[Illness, float]] | None
    lasting: bool
    livelier: float


class Body:
    """One patient, in an admission or else at the clinic."""

    def __init__(self, p: Patient, a: Admission | None, topics: Iterable[str]) -> None:
        self.topics = frozenset(topics)
        self.reserved = _reserved_analytes(self.topics)
        self.start = minute_of(a.arrival if a else p.origin)
        self.set_levels: Mapping[Lab, float] = p.levels | (a.levels if a else {})
        chronic = [Illness(e, 0, 1, False) for c in p.chronic for e in effects_of(c) if not e.days]
        self.illnesses = illnesses_in(p, a) if a else chronic
        self.own = deviates(minute_of(p.origin), 1, len(NORMS))
        self._sex = WOMEN if p.sex == "F" else MEN
        self._lasting: dict[Lab | str, list[float]] = {}
        self._passing: dict[Lab | str, list[tuple[Illness, float]]] = {}
        self._known: dict[Lab | str, _Known] = {}
        severity = 1 + 0.13 * deviates(self.start, 2, 1)[0]
        for illness in self.illnesses:
            typicals: list[tuple[Lab | str, float]] = [*illness.effect.labs.items()]
            typicals += illness.effect.vitals.items()
            for name, typical in typicals:
                change = typical / NORMS[name].median - 1
                if illness.effect.days:
                    self._passing.setdefault(name, []).append((illness, max(-0.9, change * severity)))
                else:
                    self._lasting.setdefault(name, []).append(change)

    def reserves(self, thing: Thing) -> bool:
        return not topics_of(thing).isdisjoint(self.topics)

    def shows(self, sign: str, hour: float) -> bool:
        return sign in self.signs(hour)

    def signs(self, hour: float) -> set[str]:
        return {x.effect.signs for x in self.illnesses if not x.effect.days or x.onset <= hour <= x.ends}

    def noise(self, time: datetime, hours: int, count: int = len(NORMS)) -> tuple[list[float], list[float]]:
        """The slow and the quick deviates of this moment, by `PLACES`."""
        minute = minute_of(time)
        return wander(minute, hours, 3, count), deviates(minute, 4, count)

    def _norm(self, name: Lab | str) -> float:
        """The patient's level when nothing acute is wrong."""
        norm, own = NORMS[name], self.own[PLACES[name]]
        level = norm.median * self._sex.get(name, 1)
        if name in self.reserved:
            margin = (norm.high - norm.low) / 5 if norm.high < 1e6 else 0
            return within(level * factor(0.7 * norm.between * own), norm.low + margin, norm.high - margin)
        if changes := self._lasting.get(name):
            return level * factor(0.5 * norm.between * own) * (1 + max(0, *changes) + min(0, *changes))
        return level * factor(norm.between * own)

    def level(self, name: Lab | str, hour: float, noise: tuple[list[float], list[float]]) -> float:
        if not (known := self._known.get(name)):
            fixed = self.set_levels.get(name)  # type: ignore[arg-type]
            self._known[name] = known = _Known(
                NORMS[name], PLACES[name], fixed, self._norm(name), name in self.reserved,
                self._passing.get(name), name in self._lasting, LIVELIER.get(name, 0),
            )  # fmt: skip
        norm, place, fixed, level, reserved, passing, lasting, livelier = known
        stray = norm.slow * noise[0][place] + norm.quick * noise[1][place]
        if fixed is not None:
            return fixed * (1 + within(stray, -STEADY, STEADY) if reserved else factor(0.6 * stray))
        if reserved:
            # A creatinine or a hemoglobin decides by its change as well.
            stray = within(stray, -0.07, 0.07) if name is t.CREATININE or name is t.HEMOGLOBIN else stray
            return within(level * factor(stray), norm.low, norm.high)
        if passing:
            # Illnesses that overlap, as sepsis and septic shock do, count once.
            most = least = 0.0
            for illness, typical in passing:
                if (change := typical * illness.strength(hour, name)) > most:
                    most = change
                elif change < least:
                    least = change
            rise, fall = 1 + most, max(0.25, 1 + least)
            if lasting:
                rise, fall = 1 + (rise - 1) / 2, 1 + (fall - 1) / 2
            # A bleed is no milder in someone whose own level is high.
            pull = min(1.0, abs(rise * fall - 1) * 2) / 2 if not lasting else 0
            level = (level + (norm.median - level) * pull) * rise * fall
        level *= factor(stray + livelier * noise[1][place])
        return within(level, UNTRANSFUSED, 25) if name is t.HEMOGLOBIN else level
