"""What the three sepsis scenarios' stories share: panels, a septic arrival and antibiotic courses."""

from collections.abc import Mapping
from typing import Literal

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.terms import DOSES_A_DAY, Antibiotic, Drug
from chartaudit.synthetic.vocabulary import drugs, labs
from chartaudit.synthetic.vocabulary import microbes as m

Panel = Mapping[Antibiotic, Literal["S", "I", "R"]]


def _panel(susceptible: tuple[Antibiotic, ...], resistant: tuple[Antibiotic, ...] = ()) -> Panel:
    return {drug: "S" if drug in susceptible else "R" for drug in (*susceptible, *resistant)}


_CEPHALOSPORINS = (m.CEFAZOLIN, m.CEFTRIAXONE, m.CEFTAZIDIME, m.CEFEPIME)
_RESERVE = (m.PIPERACILLIN_TAZOBACTAM, m.MEROPENEM, m.GENTAMICIN)
_ORAL = (m.CIPROFLOXACIN, m.TRIMETHOPRIM_SULFA)
_STAPH = (m.GENTAMICIN, m.TRIMETHOPRIM_SULFA)
SUSCEPTIBLE_ROD = _panel((*_CEPHALOSPORINS, *_RESERVE, *_ORAL), (m.AMPICILLIN,))
ROD_WITHOUT_ORAL_OPTIONS = _panel((*_CEPHALOSPORINS, *_RESERVE), (m.AMPICILLIN, *_ORAL))
ESBL = _panel((m.MEROPENEM, m.GENTAMICIN), (m.AMPICILLIN, *_CEPHALOSPORINS, *_ORAL))
OXACILLIN_SUSCEPTIBLE = _panel((*_STAPH, m.OXACILLIN, m.CLINDAMYCIN, m.LEVOFLOXACIN))
OXACILLIN_RESISTANT = _panel((*_STAPH, m.VANCOMYCIN), (m.OXACILLIN, m.CLINDAMYCIN, m.LEVOFLOXACIN))
VRE = _panel((m.LINEZOLID, m.DAPTOMYCIN), (m.AMPICILLIN, m.PENICILLIN, m.VANCOMYCIN))
CEFTRIAXONE = drugs.CEFTRIAXONE.but(2)


def febrile(
    p: Patient, a: Admission, sbp: float | None = None, white_cells: dict[float, float] | None = None
) -> None:
    """Fever, a fast pulse and a high white count on arrival, which settle over some days."""
    a.triage(
        temperature=p.between(101.4, 103.2),
        heartrate=p.integer(106, 128),
        resprate=p.integer(22, 28),
        sbp=sbp or p.integer(104, 122),
    )
    a.trend(a.admitted, 20, temperature=100.8, heartrate=104, resprate=22)
    a.labs(labs.WBC, white_cells or {0.5: p.between(14, 22), 80: p.between(7, 10)})
    a.follow(labs.WBC)


def treat(
    a: Admission, drug: Drug, start: float, end: float | None = None, role: str | None = None
) -> list[float]:
    """A course as each place records it: eMAR, the emergency cabinet and the ICU. Returns its hours."""
    a.course(drug, start, end, role=role)
    hours = a.every(24 / DOSES_A_DAY[drug.frequency], start, a.end if end is None else end)
    for hour in hours:
        if a.in_ed(hour):
            a.dispense(drug, hour - 0.1)
        elif a.icu_at(hour) and drug.item and drug.route == "IV":
            a.push(drug, hour)
    return hours
