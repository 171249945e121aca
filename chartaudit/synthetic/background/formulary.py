"""Kinds of drug, and the drugs that any inpatient may be ordered."""

# ruff: noqa: E501
from functools import cache
from typing import NamedTuple

from chartaudit.synthetic.terms import Drug
from chartaudit.synthetic.vocabulary import drugs as d


class Kind(NamedTuple):
    """Nobody gets two drugs of a kind from the background, nor one of a kind that the story speaks of."""

    words: str
    """Parts of its drugs' names, and what a note or an allergy list calls it."""
    topics: str = ""
    """Topics that it could decide, beyond those that list it."""


# fmt: off
KINDS = {
    "antibiotic": Kind("cef, ceph, cillin, mycin, floxacin, penem, cycline, metronidazole, aztreonam, linezolid, sulfameth, nitrofurantoin, no antibiotic, off antibiotic, without antibiotic"),
    "anticoagulant": Kind("warfarin, coumadin, xaban, eliquis, xarelto, dabigatran, heparin sodium, anticoagula", "anticoagulation clots blood"),
    "prophylaxis": Kind("heparin, enoxaparin, lovenox", "anticoagulation clots"),
    "antiplatelet": Kind("aspirin, clopidogrel, plavix, ticagrelor", "anticoagulation"),
    "renin": Kind("ipril, opril, april, sartan, entresto, ace inhibitor, angioedema", "kidney potassium"),
    "beta_blocker": Kind("olol, carvedilol, labetalol, beta block, beta-block"),
    "calcium_blocker": Kind("dipine, diltiazem, verapamil"),
    "aldosterone": Kind("spironolactone, eplerenone", "potassium"),
    "diuretic": Kind("semide, lasix, bumetanide, thiazide, diuretic"),
    "statin": Kind("vastatin"),
    "metformin": Kind("metformin"),
    "insulin": Kind("insulin, glargine"),
    "acid": Kind("prazole, famotidine"),
    "steroid": Kind("predniso, dexamethasone, hydrocortisone"),
    "acetaminophen": Kind("acetaminophen, tylenol", "vital_signs screening"),
    "opioid": Kind("codone, morph, fentanyl, codeine, tramadol, methadone", "mental_state"),
    "sedative": Kind("trazodone, azepam, zolpidem", "mental_state"),
    "laxative": Kind("docusate, senna, bisacodyl, polyethylene", "bowels"),
    "potassium": Kind("potassium chloride"),
    "magnesium": Kind("magnesium"),
    "phosphate": Kind("neutra-phos"),
    "calcium": Kind("calcium carbonate"),
    "fluid": Kind("ringers, 0.9% sodium"),
}
TAKEN_TOGETHER = ("antibiotic", "laxative")
"""The background may give two of these."""
BY_PROTOCOL = (
    (0.97, d.SALINE_FLUSH.but(frequency="Q8H")),
    (0.9, d.HEPARIN_SC),
    (0.85, d.ACETAMINOPHEN.but(frequency="Q6H:PRN")),
    (0.7, d.DOCUSATE),
    (0.7, d.SENNA.but(frequency="BID:PRN")),
    (0.5, Drug("Bisacodyl", 10, "mg", "PR", "DAILY:PRN")),
    (0.45, Drug("Polyethylene Glycol", 17, "g", "PO/NG", "DAILY:PRN")),
    (0.75, d.ONDANSETRON.but(frequency="Q8H:PRN")),
    (0.3, d.OXYCODONE.but(frequency="Q6H:PRN")),
    (0.25, Drug("TraZODone", 25, "mg", "PO/NG", "QHS:PRN")),
    (0.4, Drug("Famotidine", 20, "mg", "PO/NG", "Q24H")),
    (0.7, Drug("Calcium Carbonate", 500, "mg", "PO/NG", "QID:PRN")),
    (0.65, d.MULTIVITAMINS),
    (0.65, Drug("Ramelteon", 8, "mg", "PO", "QHS:PRN")),
    (0.4, Drug("Influenza Vaccine Quadrivalent", 0.5, "mL", "IM")),
    (0.2, Drug("PNEUMOcoccal 23-valent polysaccharide vaccine", 0.5, "mL", "IM")),
    (0.55, Drug("Lidocaine 5% Patch", 1, "PTCH", "TD", "DAILY")),
    (0.6, Drug("Simethicone", 80, "mg", "PO/NG", "QID:PRN")),
    (0.55, Drug("Artificial Tears", 1, "DROP", "BOTH EYES", "Q4H:PRN")),
    (0.55, Drug("Miconazole Powder 2%", 1, "Appl", "TP", "TID:PRN")),
    (0.55, Drug("Sarna Lotion", 1, "Appl", "TP", "QID:PRN")),
    (0.55, Drug("Cepacol (Sore Throat Lozenge)", 1, "LOZ", "PO", "Q4H:PRN")),
    (0.5, Drug("Sodium Chloride Nasal", 1, "SPRY", "NU", "QID:PRN")),
    (0.45, Drug("Guaifenesin", 10, "mL", "PO/NG", "Q6H:PRN")),
    (0.5, Drug("Aluminum-Magnesium Hydrox.-Simethicone", 15, "mL", "PO/NG", "QID:PRN")),
    (0.4, Drug("Benzonatate", 100, "mg", "PO", "TID:PRN")),
    (0.35, Drug("Hydrocerin", 1, "Appl", "TP", "BID")),
    (0.3, Drug("Ascorbic Acid", 500, "mg", "PO/NG", "DAILY")),
    (0.3, Drug("Cyanocobalamin", 1000, "mcg", "PO/NG", "DAILY")),
    (0.3, d.CHLORHEXIDINE),
    (0.35, d.ALBUTEROL.but(frequency="Q6H:PRN")),
    (0.3, Drug("Ipratropium Bromide Neb", 1, "NEB", "IH", "Q6H:PRN")),
    (0.45, Drug("Lidocaine 1%", 5, "mL", "SC")),
    (0.35, Drug("Phenaseptic Throat Spray", 1, "SPRY", "PO", "Q4H:PRN")),
    (0.3, Drug("Hydrocortisone Cream 1%", 1, "Appl", "TP", "BID:PRN")),
    (0.3, Drug("Fluticasone Propionate NASAL", 2, "SPRY", "NU", "DAILY")),
)
"""Each with the share of admissions that have it."""
NOT_BY_TUBE = ("throat", "tiotropium", "inhaler", "benzonatate", "nasal", "guaifenesin", "ramelteon")
"""Parts of the names of drugs that are no use to a patient on a ventilator."""
FOR_DIABETES = (
    Drug("Insulin", 2, "UNIT", "SC", "TID"), Drug("Dextrose 50%", 12.5, "gm", "IV", "PRN"),
    Drug("Glucagon", 1, "mg", "IM", "PRN"), Drug("Glucose Gel", 15, "g", "PO", "PRN"),
)
MAGNESIUM = Drug("Magnesium Sulfate", 2, "gm", "IV")
PHOSPHATE = Drug("Neutra-Phos", 2, "PKT", "PO/NG")
# fmt: on


def kinds_in(text: str) -> list[str]:
    lowered = text.lower()
    return [name for name, kind in KINDS.items() if any(map(lowered.__contains__, kind.words.split(", ")))]


@cache
def kind_of(name: str) -> str:
    """A drug of no listed kind is a kind of its own."""
    return next(iter(kinds_in(name)), name.lower())
