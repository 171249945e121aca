"""Laboratory panels, whose values add up whichever of them a story gave."""

# ruff: noqa: E501
from collections.abc import Callable, Mapping
from datetime import datetime

from chartaudit.synthetic.background.physiology import ANALYTES, Body, within
from chartaudit.synthetic.noise import luck
from chartaudit.synthetic.terms import Lab
from chartaudit.synthetic.vocabulary import labs as t

COUNTS = {
    t.NEUTROPHIL_COUNT: t.NEUTROPHILS, t.LYMPHOCYTE_COUNT: t.LYMPHOCYTES, t.MONOCYTE_COUNT: t.MONOCYTES,
    t.EOSINOPHIL_COUNT: t.EOSINOPHILS, t.BASOPHIL_COUNT: t.BASOPHILS,
}  # fmt: skip
DIPSTICK = (
    t.URINE_LEUKOCYTES, t.URINE_NITRITE, t.URINE_BLOOD, t.URINE_PROTEIN, t.URINE_GLUCOSE, t.URINE_KETONE,
    t.URINE_BILIRUBIN, t.UROBILINOGEN,
)  # fmt: skip
PANELS: dict[str, tuple[Lab, ...]] = {
    "chemistry": (t.SODIUM, t.POTASSIUM, t.CHLORIDE, t.BICARBONATE, t.ANION_GAP, t.BUN, t.CREATININE, t.GLUCOSE),
    "minerals": (t.CALCIUM, t.MAGNESIUM, t.PHOSPHATE),
    "indices": (t.HEMOLYSIS_INDEX, t.ICTERUS_INDEX, t.LIPEMIA_INDEX),
    "count": (t.WBC, t.RBC, t.HEMOGLOBIN, t.HEMATOCRIT, t.MCV, t.MCH, t.MCHC, t.RDW, t.RDW_SD, t.PLATELETS),
    "differential": (*COUNTS.values(), *COUNTS),
    "clotting": (t.INR, t.PT, t.PTT),
    "liver": (t.ALT, t.AST, t.ALKALINE_PHOSPHATASE, t.BILIRUBIN),
    "albumin": (t.ALBUMIN,), "ldh": (t.LDH,), "lactate": (t.LACTATE,), "lipase": (t.LIPASE,), "ck": (t.CK,),
    "troponin": (t.TROPONIN_T,), "bnp": (t.NT_PRO_BNP,), "a1c": (t.A1C,), "thyroid": (t.TSH,),
    "gas": (t.PCO2, t.PH, t.PO2, t.TOTAL_CO2, t.BASE_EXCESS, t.GAS_SPECIMEN_TYPE),
    "lipids": (t.CHOLESTEROL, t.HDL, t.LDL, t.TRIGLYCERIDES),
    "iron": (t.IRON, t.FERRITIN, t.TRANSFERRIN),
    "urine": (
        *DIPSTICK, t.URINE_COLOR, t.URINE_APPEARANCE, t.URINE_GRAVITY, t.URINE_PH, t.URINE_RBC, t.URINE_WBC,
        t.URINE_BACTERIA, t.URINE_YEAST, t.URINE_EPITHELIAL,
    ),
}  # fmt: skip
"""A panel belongs to the topics of its first test."""
PANEL_OF = {lab: name for name, members in PANELS.items() for lab in members}
ROUTINE = ("chemistry", "count")
"""These are drawn even when reserved."""
BETRAYED_BY = {
    t.HEMOGLOBIN: (t.HEMATOCRIT, t.RBC), t.HEMATOCRIT: (t.HEMOGLOBIN, t.RBC), t.INR: (t.PT,),
    t.BICARBONATE: (t.ANION_GAP,), t.WBC: tuple(COUNTS),
}  # fmt: skip
"""What must be left out with an analyte, since it would give the value away."""


class Sample:
    """The patient's blood and urine at one time."""

    def __init__(
        self, body: Body, time: datetime, hour: float, told: Mapping[Lab, float | str | None]
    ) -> None:
        self.body, self.time, self.hour, self.told = body, time, hour, told
        self._noise = body.noise(time, 60)
        self._values = {lab: value for lab, value in told.items() if isinstance(value, float | int)}

    def __getitem__(self, lab: Lab) -> float:
        if (value := self._values.get(lab)) is None:
            derive = DERIVED.get(lab)
            level = derive(self) if derive and lab not in self.body.set_levels else self.own(lab)
            value = self._values[lab] = round(level, lab.digits)
        return value

    def own(self, lab: Lab) -> float:
        """Its level, before the other analytes have their say."""
        if lab not in ANALYTES:
            return self.body.set_levels[lab]
        return self.body.level(lab, self.hour, self._noise)

    def report(self, lab: Lab) -> float | str:
        if lab.fluid == "Urine":
            return _urine(self, lab)
        if lab is t.GAS_SPECIMEN_TYPE:
            return "ART."
        return "<0.01" if lab is t.TROPONIN_T and self[lab] < 0.01 else self[lab]


def _gap(s: Sample) -> float:
    if t.CHLORIDE in s.told:
        return s[t.SODIUM] - s[t.CHLORIDE] - s[t.BICARBONATE]
    # Within the normal range, a low bicarbonate is no acidosis.
    return s.own(t.ANION_GAP) + 0.9 * max(0, 22 - s[t.BICARBONATE])


def _urea(s: Sample) -> float:
    """It rises with creatinine, though less steeply in failed kidneys."""
    creatinine, urea = s[t.CREATININE], s.own(t.BUN)
    if creatinine <= 1.2:
        return urea
    return max(urea, urea / 2 + 8) * (1 + 4.4 * (creatinine - 1.1) / (creatinine + 2.6))


def _hemoglobin(s: Sample) -> float:
    return s[t.HEMATOCRIT] * s[t.MCHC] / 100 if s.told.get(t.HEMATOCRIT) else s.own(t.HEMOGLOBIN)


def _pco2(s: Sample) -> float:
    if s.told.get(t.PH):
        # Henderson's equation, with a Pade approximation of the power of ten.
        x = 2.3026 * (7.4 - s[t.PH])
        return s[t.BICARBONATE] * 39.8 / 24 * (12 + 6 * x + x * x) / (12 - 6 * x + x * x)
    return s.own(t.PCO2) * min(1.15, (1.3 * s[t.BICARBONATE] + 8) / 40)


def _ph(s: Sample) -> float:
    acid = 24 * s[t.PCO2] / s[t.BICARBONATE] / 39.8
    z = (acid - 1) / (acid + 1)
    return 7.4 - 0.8686 * (z + z * z * z / 3)


def _lymphocytes(s: Sample) -> float:
    return 100 - sum(s[cell] for cell in (t.NEUTROPHILS, t.MONOCYTES, t.EOSINOPHILS, t.BASOPHILS))


def _neutrophils(s: Sample) -> float:
    room = 97 - s[t.MONOCYTES] - s[t.EOSINOPHILS] - s[t.BASOPHILS]
    return within(s.own(t.NEUTROPHILS) + 1.6 * (s[t.WBC] - 8), 20, room)


def _count(cell: Lab) -> Callable[[Sample], float]:
    return lambda s: s[t.WBC] * s[cell] / 100


DERIVED: dict[Lab, Callable[[Sample], float]] = {
    t.ANION_GAP: _gap,
    t.CHLORIDE: lambda s: s[t.SODIUM] - s[t.BICARBONATE] - s[t.ANION_GAP],
    t.BUN: _urea,
    t.HEMOGLOBIN: _hemoglobin,
    t.HEMATOCRIT: lambda s: 100 * s[t.HEMOGLOBIN] / s[t.MCHC],
    t.RBC: lambda s: 10 * s[t.HEMATOCRIT] / s[t.MCV],
    t.MCH: lambda s: s[t.MCV] * s[t.MCHC] / 100,
    t.RDW_SD: lambda s: s[t.RDW] * s[t.MCV] / 27.5,
    t.NEUTROPHILS: _neutrophils,
    t.LYMPHOCYTES: _lymphocytes,
    **{count: _count(cell) for count, cell in COUNTS.items()},
    t.PT: lambda s: 10.9 * s[t.INR] + luck(s.time, 1) - 0.3,
    t.PCO2: _pco2,
    t.PH: _ph,
    t.PO2: lambda s: s.own(t.PO2) * (0.42 if s.told.get(t.GAS_SPECIMEN_TYPE) == "VEN." else 1),
    t.TOTAL_CO2: lambda s: s[t.BICARBONATE] + 0.03 * s[t.PCO2],
    t.BASE_EXCESS: lambda s: 0.93 * (s[t.BICARBONATE] - 24.4) + 13.8 * (s[t.PH] - 7.4),
    t.CHOLESTEROL: lambda s: s[t.LDL] + s[t.HDL] + s[t.TRIGLYCERIDES] / 5,
    t.HEMOLYSIS_INDEX: lambda s: 2 + 24 * luck(s.time, 2) * luck(s.time, 3),
    t.ICTERUS_INDEX: lambda s: 0.6 + s[t.BILIRUBIN],
    t.LIPEMIA_INDEX: lambda s: 4 + 16 * luck(s.time, 4),
}
# fmt: off
CLEAN_URINE: dict[Lab, tuple[float | str, ...]] = {
    t.URINE_COLOR: ("Yellow", "Yellow", "Straw"), t.URINE_APPEARANCE: ("Clear", "Clear", "Hazy"),
    t.URINE_GRAVITY: (1.008, 1.011, 1.014, 1.017, 1.021, 1.026), t.URINE_PH: (5.5, 6, 6, 6.5, 7),
    t.URINE_PROTEIN: ("NEG", "NEG", "TR", 30), t.URINE_BLOOD: ("NEG", "NEG", "NEG", "TR"),
    t.URINE_RBC: (0, 1, 1, 2, 3), t.URINE_WBC: (0, 1, 2, 3, 4), t.URINE_BACTERIA: ("NONE", "NONE", "FEW"),
    t.URINE_YEAST: ("NONE",), t.URINE_EPITHELIAL: (0, 0, 1, 3),
}
INFECTED_URINE: dict[Lab, tuple[float | str, ...]] = {
    t.URINE_APPEARANCE: ("Hazy", "Cloudy"), t.URINE_LEUKOCYTES: ("LG", "MOD"), t.URINE_NITRITE: ("POS", "NEG"),
    t.URINE_WBC: (38, 64, 91, 147), t.URINE_BACTERIA: ("MANY", "MOD"), t.URINE_BLOOD: ("SM", "TR"),
}
# fmt: on


def _urine(s: Sample, lab: Lab) -> float | str:
    if lab is t.URINE_GLUCOSE and s[t.GLUCOSE] > 220:
        return 1000 if s[t.GLUCOSE] > 300 else 300
    if lab is t.URINE_KETONE and s[t.GLUCOSE] > 250 and s[t.BICARBONATE] < 18:
        return 80
    options = (s.body.shows("pyuria", s.hour) and INFECTED_URINE.get(lab)) or CLEAN_URINE.get(lab, ("NEG",))
    return options[int(len(options) * luck(s.time, lab.itemid))]
